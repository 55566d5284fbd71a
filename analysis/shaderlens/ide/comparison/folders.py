"""Which shaders of a folder gained or lost a flag, a shader model or pressure."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from shaderlens.base.wording import plural, printable
from shaderlens.ide.reports.survey import Json, place_text

_NO_MODEL = "0.0"
_TITLES = (
    *("Gained a flag", "Higher shader model", "More pressure"),
    *("Lost a flag", "Lower shader model", "Less pressure"),
    *("Other changes", "Only in the old folder", "Only in the new folder", "Versions"),
)


class FolderDifferences(NamedTuple):
    paragraphs: list[str]
    """Plain text; none where the two agree."""
    summary: str


def folder_differences(old: Mapping[str, Json], new: Mapping[str, Json]) -> FolderDifferences:
    """Each maps a shader's name within its folder to its survey."""
    lines: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    both = [name for name in new if name in old]
    for name in both:
        changes = list(_changes(old[name], new[name]))
        if not changes and old[name]["hash"] != new[name]["hash"]:
            changes = [("Other changes", 0, _other_change(old[name], new[name]))]
        for title, size, text in changes:
            lines[title].append((-size, f"{name}: {text}"))
    lines["Only in the old folder"] = [(0, name) for name in old if name not in new]
    lines["Only in the new folder"] = [(0, name) for name in new if name not in old]
    versions = Counter(change for name in both for change in _versions(old[name], new[name]))
    lines["Versions"] = [
        (-count, f"{change}: {plural(count, 'shader')}") for change, count in versions.items()
    ]
    paragraphs = [
        "\n  ".join(
            [f"{title} ({len(lines[title]):,})", *(printable(text) for _, text in sorted(lines[title]))]
        )
        for title in _TITLES
        if lines[title]
    ]
    identical = sum(old[name]["code_hash"] == new[name]["code_hash"] for name in both)
    summary = f"the code of {identical:,} is identical, names and numbering aside"
    return FolderDifferences(paragraphs, f"{plural(len(both), 'shader')} compared; {summary}.")


def _changes(old: Json, new: Json) -> Iterator[tuple[str, int, str]]:
    """Each with its section, and a size that puts it first there."""
    for title, has, lacks in (("Gained a flag", new, old), ("Lost a flag", old, new)):
        for need in has["needs"]:
            if need["in_mask"] and not int(lacks["flags"], 16) >> need["bit"] & 1:
                yield title, 0, f"{need['flag']}, {_reason(need, has, lacks, old, new)}"
    for key, words in (("shader_model", "compiled for"), ("min_shader_model", "needs")):
        was, now = (tuple(map(int, (side[key] or _NO_MODEL).split("."))) for side in (old, new))
        if old[key] and new[key] and was != now:
            yield f"{'Higher' if now > was else 'Lower'} shader model", 0, f"{words} {old[key]} → {new[key]}"
    if rise := new["pressure"] - old["pressure"]:
        text = f"{old['pressure']:,} → {new['pressure']:,} lanes ({rise:+,})"
        yield f"{'More' if rise > 0 else 'Less'} pressure", abs(rise), text


def _reason(need: Json, has: Json, lacks: Json, old: Json, new: Json) -> str:
    # The side without the flag lists it too if its validator overlooks it.
    alike = [need, *(other for other in lacks["needs"] if other["bit"] == need["bit"])]
    if old["validator"] != new["validator"] and any(each["by_version"] for each in alike):
        return f"because of the version (validator {old['validator']} → {new['validator']}), not the code"
    if not need["places"]:
        return "as declared"
    first = need["places"][0]
    return f"{'for' if has is new else 'was for'} {first['reason']} ({place_text(first)})"


def _other_change(old: Json, new: Json) -> str:
    if old["code_hash"] == new["code_hash"]:
        return "its metadata"
    sizes = f"{old['instructions']:,} → {new['instructions']:,} instructions"
    return "its code" if old["instructions"] == new["instructions"] else f"its code, {sizes}"


def _versions(old: Json, new: Json) -> Iterator[str]:
    return (
        f"{key} {old[key] or 'none'} → {new[key] or 'none'}"
        for key in ("compiler", "validator")
        if old[key] != new[key]
    )
