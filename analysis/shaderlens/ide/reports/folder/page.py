"""The report as one HTML page. It reads without its script, which only sorts and filters."""

import html
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from importlib.resources import files

from shaderlens.base.wording import plural, printable, shortened
from shaderlens.ide.reports.folder.summary import severities, title
from shaderlens.ide.reports.survey import Json, place_text

_FINDINGS_SHOWN = 20
_COLUMNS = ("Shader", "Stage", "Model", "Needs", "Flags", "Pressure", "Instructions", "Bytes", "Findings")
_NUMBER_COLUMNS = _COLUMNS[5:8]
_HINTS = {
    "Model": "The shader model that it is compiled for",
    "Needs": "The lowest shader model that its code runs on",
    "Pressure": "The most 32-bit lanes live at once",
}
_SEVERITY_WEIGHTS = {"error": 10**9, "warning": 10**6, "information": 10**3, "hint": 1}


class _Markup(str):
    """HTML. Any other string is text, and `_tag` escapes it."""


def _tag(name: str, /, *children: str | Iterable[str], **attributes: object) -> _Markup:
    """`class_` is `class`, and `data_key` is `data-key`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{html.escape(printable(str(value)))}"'
        for key, value in attributes.items()
        if value is not None
    )
    flat = (each for child in children for each in ([child] if isinstance(child, str) else child))
    inside = "".join(each if isinstance(each, _Markup) else html.escape(printable(each)) for each in flat)
    return _Markup(f"<{name}{written}>" + f"{inside}</{name}>" * (name not in ("meta", "input")))


def as_html(report: Json) -> str:
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    hashes = [b64encode(sha256(text.encode()).digest()).decode() for text in (style, script)]
    policy = "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'".format(*hashes)
    heading = f"Shaders in {shortened(', '.join(report['paths']), 100)}"
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", http_equiv="Content-Security-Policy", content=policy),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("title", heading),
        _tag("style", _Markup(style)),
        _tag("script", _Markup(script)),
    )
    body = _tag("body", _tag("h1", heading), _Page(report).sections())
    return f"<!doctype html>\n{_tag('html', head, body, lang='en')}\n"


class _Page:
    def __init__(self, report: Json) -> None:
        self._report, self._shaders = report, report["shaders"]
        # The heading names the folder, so the rows need not.
        folder = report["paths"][0].rstrip("/\\") if len(report["paths"]) == 1 else ""
        starts = (f"{folder}/", f"{folder}\\") if folder else ()
        titles = map(title, self._shaders)
        self._titles = [each[len(folder) + 1 :] if each.startswith(starts) else each for each in titles]
        self._copies = {index for group in report["duplicates"] for index in group["shaders"]}

    def sections(self) -> Iterator[str]:
        report = self._report
        yield self._totals()
        if report["failures"]:
            yield _section(
                "failures", "Not checked", _tag("ul", (_tag("li", text) for text in report["failures"]))
            )
        yield _section("shaders", "Shaders", self._filters(), _tag("div", self._table(), class_="scrolls"))
        yield _section("flags", "Who needs each flag", *map(self._flag, report["flags"]))
        groups = (
            _tag("li", _tag("code", g["hash"][:12]), " ", self._links(g["shaders"]))
            for g in report["duplicates"]
        )
        same = _tag("p", "The same code and metadata, whatever their names, comments and debug info.")
        yield _section("duplicates", "Duplicates", *(same, _tag("ul", groups)) * bool(report["duplicates"]))
        yield _tag(
            "footer", f"shaderlens {report['shaderlens']} · {plural(report['skipped'], 'other file')} skipped"
        )

    def _totals(self) -> str:
        counts = sum(map(severities, self._shaders), Counter[str]())
        totals = (
            (len(self._shaders), "shader", "shaders"),
            (counts["error"], "error", "shaders"),
            (counts["warning"], "warning", "shaders"),
            (len(self._report["flags"]), "flag", "flags"),
            (len(self._copies) - len(self._report["duplicates"]), "duplicate", "duplicates"),
        )
        return _tag(
            "nav",
            (_tag("a", plural(n, noun), href=f"#{to}", class_=noun if n else None) for n, noun, to in totals),
        )

    def _filters(self) -> str:
        stages = sorted({shader["stage"] for shader in self._shaders if shader["stage"]})
        choices = {
            "Any stage": [(f"stage:{stage}", stage) for stage in stages],
            "Any flag": [(f"bit:{flag['bit']}", flag["names"][0]) for flag in self._report["flags"]],
            "All shaders": [("error", "With errors"), ("warning", "With warnings"), ("copy", "Duplicates")],
        }
        menus = (
            _tag(
                "select",
                (_tag("option", text, value=key) for key, text in [("", label), *pairs]),
                aria_label=label,
            )
            for label, pairs in choices.items()
        )
        search = _tag("input", type="search", placeholder="Name, flag or rule", aria_label="Filter")
        return _tag(
            "form", search, menus, _tag("output"), _tag("button", "Show all", type="button"), hidden=""
        )

    def _table(self) -> str:
        headings = (
            _tag(
                "th",
                _tag("button", name),
                title=_HINTS.get(name),
                class_="number" if name in _NUMBER_COLUMNS else None,
            )
            for name in _COLUMNS
        )
        rows = map(self._row, range(len(self._shaders)))
        return _tag("table", _tag("thead", _tag("tr", headings)), _tag("tbody", rows))

    def _row(self, index: int) -> str:
        shader, counts = self._shaders[index], severities(self._shaders[index])
        marks = [f"stage:{shader['stage']}", *(f"bit:{need['bit']}" for need in shader["needs"]), *counts]
        numbers = (shader[key] for key in ("pressure", "instructions", "bytes"))
        return _tag(
            "tr",
            _tag("th", self._titles[index], title=shader["compiler"] or None),
            (_tag("td", shader[key] or "") for key in ("stage", "shader_model", "min_shader_model")),
            _tag("td", map(_chip, shader["needs"]), data_key=len(shader["needs"]), title=shader["flags"]),
            (_tag("td", f"{number:,}", data_key=number, class_="number") for number in numbers),
            _tag("td", _findings(shader), data_key=sum(_SEVERITY_WEIGHTS[s] * n for s, n in counts.items())),
            id=f"shader-{index}",
            data_marks=" ".join(marks + ["copy"] * (index in self._copies)),
        )

    def _flag(self, flag: Json) -> str:
        """One line of an include often makes hundreds of shaders need a flag, so they are grouped by it."""
        users: defaultdict[tuple[str, str], dict[int, str]] = defaultdict(dict)
        for index in flag["shaders"]:
            need = next(need for need in self._shaders[index]["needs"] if need["bit"] == flag["bit"])
            for place in need["places"]:
                source = place["source"]
                cause = (
                    (place_text(place), source["text"] or place["reason"])
                    if source
                    else ("", place["reason"])
                )
                users[cause][index] = "" if source else f":{place['line']}"
        rows = (
            _tag(
                "tr",
                _tag("td", _tag("b", where), " ", _tag("code", shortened(what, 160))),
                _tag("td", self._links(list(found), found)),
            )
            for (where, what), found in sorted(users.items(), key=lambda pair: -len(pair[1]))
        )
        summary = _tag(
            "summary", _tag("b", " or ".join(flag["names"])), f" {plural(len(flag['shaders']), 'shader')}"
        )
        return _tag(
            "details", summary, _tag("p", flag["meaning"]), _tag("table", rows), id=f"flag-{flag['bit']}"
        )

    def _links(self, indices: Sequence[int], lines: dict[int, str] | None = None) -> Iterator[str]:
        for index in indices:
            yield _tag("a", self._titles[index] + (lines[index] if lines else ""), href=f"#shader-{index}")
            yield " "


def _section(name: str, heading: str, *content: str) -> str:
    return _tag("section", _tag("h2", heading), content or _tag("p", "None."), id=name)


def _chip(need: Json) -> str:
    hint = None if need["in_mask"] else "The code needs it, but the compiler's mask lacks it"
    return _tag(
        "a",
        need["flag"],
        href=f"#flag-{need['bit']}",
        class_="chip overlooked" if hint else "chip",
        title=hint,
    )


def _findings(shader: Json) -> str:
    findings = sorted(shader["findings"], key=lambda finding: -_SEVERITY_WEIGHTS[finding["severity"]])
    if not findings:
        return ""
    counts = Counter(finding["severity"] for finding in findings)
    summary = (
        _tag("span", plural(n, "note" if s == "information" else s), class_=s) for s, n in counts.items()
    )
    items = [
        _tag(
            "li", _tag("b", place_text(f), class_=f["severity"]), f" {f['message']} ", _tag("code", f["code"])
        )
        for f in findings[:_FINDINGS_SHOWN]
    ]
    items += [_tag("li", f"and {len(findings) - len(items):,} more")] * (len(findings) > len(items))
    return _tag("details", _tag("summary", summary), _tag("ul", items))
