"""What each operation and intrinsic does, and how HLSL writes it. The text is in the tables beside this file.

In a table's HLSL, `{bias}` is an operand, `{coord}` the operands `coord0` to `coord3` as one vector, `{a+b}`
several operands as one vector, `{?clamp}` a last argument that may be left out, and `{$element}` a phrase
of reading.py. A row `Name/raw` or `Name/multisampled` gives the HLSL for that kind of resource.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path

from shaderlens.base.lazy import lazy
from shaderlens.model.memo import memoized
from shaderlens.model.operations import Operand, Operation, operation_of, operations
from shaderlens.model.prototypes import function_stem
from shaderlens.syntax.names import has_prefix, plain_name
from shaderlens.syntax.statements import Form, Instruction
from shaderlens.syntax.values import Value

_LANE_SUFFIX = re.compile(r"(?:[0-3]|_?[XYZ]|(?<=^[ab])[xyzw])$")
_MOST_NAME_PARTS = 8


@dataclass(frozen=True, eq=False)
class Description:
    name: str
    """`SampleLevel`, or `resource.samplelevel` for an intrinsic."""
    operands: tuple[Operand, ...]
    """All of a call's, so a `dx.op` call's start with the opcode."""
    hlsl: dict[str, str]
    """By kind of resource; the key for all other kinds is empty."""
    meaning: str
    """Markdown."""
    operation: Operation | None
    """For an intrinsic, the one that it is lowered to."""
    is_intrinsic: bool = False

    @property
    def operation_name(self) -> str:
        return self.operation.name if self.operation else ""

    @lazy
    def groups(self) -> dict[str, list[int]]:
        """The indices of each operand by its name, and of a vector's lanes by the vector's."""
        groups: dict[str, list[int]] = {}
        for index, operand in enumerate(self.operands):
            for name in {operand.name, _LANE_SUFFIX.sub("", operand.name)}:
                groups.setdefault(name, []).append(index)
        return groups

    @lazy
    def arguments(self) -> list[list[int]]:
        """The indices after the opcode, with the lanes of each vector together."""
        indices = range(0 if self.is_intrinsic else 1, len(self.operands))
        vectors = groupby(indices, lambda index: _LANE_SUFFIX.sub("", self.operands[index].name))
        return [list(lanes) for _, lanes in vectors]

    @lazy
    def handles(self) -> list[int]:
        return [index for index, operand in enumerate(self.operands) if operand.type == "res"]

    def argument(self, call: Instruction, *names: str) -> Value | None:
        """The operand with the first of `names` that the operation has."""
        return next((call.operand(self.groups[name][0]) for name in names if name in self.groups), None)


def _rows(table: str, width: int) -> Iterator[list[str]]:
    for line in Path(__file__).with_name(table).read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            cells = [cell.strip() for cell in line.split("|")]
            yield cells + [""] * (width - len(cells))


@cache
def operation_descriptions() -> dict[str, Description]:
    by_name = {operation.name: operation for operation in operations().values()}
    opcode = Operand("opcode", "i32", True, "")
    found: dict[str, Description] = {}
    for key, hlsl, meaning in _rows("operations.txt", 3):
        name, _, kind = key.partition("/")
        if not kind:
            found[name] = Description(name, (opcode, *by_name[name].operands), {}, meaning, by_name[name])
        found[name].hlsl[kind] = hlsl
    return found


@cache
def intrinsic_descriptions() -> dict[str, list[Description]]:
    """Each intrinsic, as the versions of LLVM have it."""
    found: dict[str, list[Description]] = {}
    for signature, lowered_name, hlsl, meaning in _rows("intrinsics.txt", 4):
        name, _, parameters = signature.removesuffix(")").partition("(")
        typed = (parameter.partition(":") for parameter in parameters.split(", ") if parameter)
        operands = tuple(Operand(operand, of, False, "") for operand, _, of in typed)
        if lowered := operation_descriptions().get(lowered_name):
            templates = {"": hlsl} if hlsl else lowered.hlsl
            row = Description(name, operands, templates, meaning or lowered.meaning, lowered.operation, True)
        else:
            row = Description(name, operands, {"": hlsl}, meaning, None, True)
        found.setdefault(name, []).append(row)
    return found


def _intrinsic_versions(callee: str) -> list[Description]:
    """Goes by the longest known prefix of an `@name`, since type suffixes may be missing or wrong."""
    if not has_prefix(callee, "llvm.dx.", "llvm.spv."):
        return []
    parts = plain_name(callee).split(".", _MOST_NAME_PARTS + 2)[2:]
    prefixes = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next(filter(None, map(intrinsic_descriptions().get, prefixes)), [])


@cache
def _descriptions_by_function() -> dict[str, list[Description]]:
    found: dict[str, list[Description]] = {}
    for operation in operations().values():
        found.setdefault(function_stem(operation), []).append(operation_descriptions()[operation.name])
    return found


def descriptions_by_callee(callee: str) -> list[Description]:
    """The operations that share a `dx.op` function, or the versions of an intrinsic."""
    stem = "@" + ".".join(plain_name(callee).split(".", 3)[:3])
    return _descriptions_by_function().get(stem) or _intrinsic_versions(callee)


def best_version(versions: Sequence[Description], types: Sequence[str]) -> Description:
    """The first that fits operands of these types; failing that, the first."""

    def fits(version: Description) -> bool:
        pairs = zip(version.operands, types, strict=False)
        return len(version.operands) == len(types) and all(o.type in ("", "res", of) for o, of in pairs)

    return next(filter(fits, versions), versions[0])


@memoized
def description_of(form: Form) -> Description | None:
    if operation := operation_of(form):
        return operation_descriptions()[operation.name]
    versions = _intrinsic_versions(form.callee_name)
    return best_version(versions, [operand.type.text for operand in form.operands]) if versions else None


def lowered_name(form: Form) -> str:
    """Of the operation that a `dx.op` call performs, or that an intrinsic becomes."""
    description = description_of(form) if form.callee else None
    return description.operation_name if description else ""
