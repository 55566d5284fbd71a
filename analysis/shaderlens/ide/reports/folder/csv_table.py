"""The report as CSV, a row for each shader."""

import csv
import io

from shaderlens.base.wording import printable
from shaderlens.ide.reports.folder.summary import severities, title
from shaderlens.ide.reports.survey import Json, place_text

_COPIED = (
    "file", "name", "dialect", "stage", "shader_model", "min_shader_model", "validator", "compiler", "flags",
    "pressure", "instructions", "bytes", "hash",
)  # fmt: skip
_DERIVED = ("flag_names", "flag_sources", "errors", "warnings", "findings", "duplicate_of")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def as_csv(report: Json) -> str:
    shaders = report["shaders"]
    originals = {copy: group["shaders"][0] for group in report["duplicates"] for copy in group["shaders"][1:]}
    text = io.StringIO()
    # Quotes keep a semicolon in its cell, where a spreadsheet would split at it.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow((*_COPIED, *_DERIVED))
    for index, shader in enumerate(shaders):
        needs, counts = [need for need in shader["needs"] if need["in_mask"]], severities(shader)
        derived = (
            " ".join(need["flag"] for need in needs),
            " | ".join(
                f"{need['flag']}: {place_text(need['places'][0])}" for need in needs if need["places"]
            ),
            counts["error"],
            counts["warning"],
            " ".join(dict.fromkeys(finding["code"] for finding in shader["findings"])),
            title(shaders[originals[index]]) if index in originals else "",
        )
        writer.writerow(map(_cell, (*(shader[key] for key in _COPIED), *derived)))
    return text.getvalue()


def _cell(value: str | int | None) -> str | int:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    if isinstance(value, int):
        return value
    text = printable(value or "")
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
