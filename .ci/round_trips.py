"""On every module under a folder: the mask's quick fix holds, and written PIX numbers read back the same."""

import sys
from collections.abc import Iterator
from pathlib import Path

from shaderlens.base.settings import Settings
from shaderlens.model.source import Source
from shaderlens.passes.pix.annotate import annotated
from shaderlens.passes.pix.entry import PixEntry
from shaderlens.passes.pix.numbering import PixNumbering, pix_numbering
from shaderlens.rules.diagnose import Diagnostic, diagnose
from shaderlens.syntax.edits import apply_edits, located


def _errors(source: Source) -> list[Diagnostic]:
    return [found for found in diagnose(source, Settings()) if found.severity == "error"]


def _named(numbering: PixNumbering) -> set[tuple[str, PixEntry]]:
    return {(instruction.name, entry) for instruction, entry in numbering.entries() if instruction.name}


def _faults(source: Source) -> Iterator[str]:
    errors = _errors(source)
    for stale in (found for found in errors if found.code == "MetaFlagsUsage"):
        edits = [edit for fix in stale.fixes for edit in fix.edits]
        fixed = Source.parse(apply_edits(source.document, located(source.document, edits)))
        if [found.code for found in _errors(fixed)] != [found.code for found in errors if found is not stale]:
            yield "the quick fix does not remove exactly MetaFlagsUsage"
    if not errors and not any(module.is_fragment for module in source.modules):
        for before, after in zip(
            source.modules, Source.parse(annotated(source, replace=True)).modules, strict=True
        ):
            computed = PixNumbering(after, read_annotations=False)
            if list(pix_numbering(after).entries()) != list(computed.entries()):
                yield "annotations read back differently"
            if not _named(PixNumbering(before, read_annotations=False)) <= _named(computed):
                yield "annotating changes a value's numbers"
            if _errors(Source.parse("\n".join(after.document.lines(after.first_line, after.end_line)))):
                yield "annotating makes an error"


if __name__ == "__main__":
    paths = sorted(Path(sys.argv[1]).rglob("*.ll"))
    faults = [
        f"{path}: {fault}" for path in paths for fault in _faults(Source.parse(path.read_text("utf-8")))
    ]
    print(*faults, f"{len(faults)} faults in {len(paths)} modules", sep="\n")
    sys.exit(bool(faults or not paths))
