"""Turns the surveys of many shaders into the report's data, which is also its JSON."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from shaderlens.base.version import VERSION
from shaderlens.ide.reports.survey import Json
from shaderlens.passes.flags.catalog import flags_in

FORMAT_VERSION = 1


def title(shader: Json) -> str:
    return str(shader["file"]) + (f" ({shader['name']})" if shader["name"] else "")


def severities(shader: Json) -> Counter[str]:
    return Counter(finding["severity"] for finding in shader["findings"])


def folder_report(paths: Sequence[str], shaders: list[Json], skipped: int, failures: list[str]) -> Json:
    """`flags` and `duplicates` name shaders by their places in `shaders`."""
    by_hash: defaultdict[str, list[int]] = defaultdict(list)
    by_bit: defaultdict[int, list[int]] = defaultdict(list)
    for index, shader in enumerate(shaders):
        by_hash[shader["hash"]].append(index)
        for need in shader["needs"]:
            by_bit[need["bit"]].append(index)
    duplicates = [{"hash": key, "shaders": group} for key, group in by_hash.items() if len(group) > 1]
    return {
        "format": "shaderlens-report",
        "version": FORMAT_VERSION,
        "shaderlens": VERSION,
        "paths": list(paths),
        "shaders": shaders,
        "flags": [
            {
                "bit": flag.bit,
                "names": list(dict.fromkeys((flag.dxc_name, flag.name))),
                "meaning": flag.meaning,
                "shaders": by_bit[flag.bit],
            }
            for flag in flags_in(sum(1 << bit for bit in by_bit))
        ],
        "duplicates": sorted(duplicates, key=lambda group: -len(group["shaders"])),
        "skipped": skipped,
        "failures": failures,
    }
