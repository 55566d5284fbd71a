"""Declares a validator rule with its two examples."""

import re
from inspect import cleandoc

from shaderlens.rules.rule import Rule, Severity
from shaderlens.rules.validator.matrices import MATRIX_PREFIX
from shaderlens.rules.validator.scaffold import scaffold

_CHOICE = re.compile(r"«(.*?)\|(.*?)»", re.DOTALL)


def validator_rule(name: str, validator_text: str, explanation: str, example: str) -> Rule:
    """In `example`, «wrong|right» marks what differs. `scaffold` says what an example may assume."""
    wrong, right = (_CHOICE.sub(side, cleandoc(example)) for side in (r"\1", r"\2"))
    # `Rule` takes the indentation from the lines after the first, which here may all be continuations.
    wrong, right = f"\n{wrong}", f"\n{right}"
    return Rule(name, Severity.ERROR, explanation, wrong, right, scaffold, validator_text=validator_text)


def example_call(result: str, function: str, *lines: str, profile: str = "") -> str:
    """A `dx.op` call whose operands are on lines of their own. `result` may leave out `%dx.types.`."""
    of = f"%dx.types.{result}" if result[0].isupper() else result
    head = f"{'' if result == 'void' else '%result = '}call {of} @dx.op.{function}("
    operands = ",\n  ".join(lines).replace("handle %", "%dx.types.Handle %")
    return (f"; {profile}" if profile else "") + f"\n{head}\n  {operands})"


def example_load(buffer: str, offset: str = "undef") -> str:
    return example_call("ResRet.f32", "bufferLoad.f32", f"i32 68, handle %{buffer}, i32 0, i32 {offset}")


def example_sample(
    texture: str = "texture",
    sampler: str = "sampler",
    y: str = "0.5",
    z: str = "undef",
    offset: str = "0, i32 undef",
) -> str:
    return example_call(
        "ResRet.f32",
        "sample.f32",
        f"i32 60, handle %{texture}, handle %{sampler}",
        f"float 0.5, float {y}, float {z}, float undef, i32 0, i32 {offset}, float undef",
    )


def _example_suffix(of: str) -> str:
    if of.startswith("<"):
        return ".v" + of[1:-1].replace(" x ", "").replace("half", "f16").replace("float", "f32")
    return ".m" + of.removeprefix(MATRIX_PREFIX) if of.startswith(MATRIX_PREFIX) else ""


def example_matrix(
    use: int | str, scope: int | str = 1, rows: int | str = 4, columns: int | str = 4, of: str = "8"
) -> str:
    """DXC's name for a matrix type spells out its metadata."""
    return f"{MATRIX_PREFIX}C{of}M{rows}N{columns}U{use}S{scope}"


def example_operation(name: str, opcode: int, result: str, *operands: str) -> str:
    """`opcode` counts within the experimental table."""
    suffix = "".join(map(_example_suffix, (result, *operands)))
    values = (
        f"{each} zeroinitializer" if " " not in each or each.endswith(">") else each for each in operands
    )
    return example_call(
        result, f"linAlg{name}{suffix}", f"i32 {opcode - (1 << 31)}", *values, profile="cs_6_10"
    )


def example_uav(
    kind: str = "2",
    flags: str = "i1 false, i1 false, i1 false",
    tags: str = "i32 0, i32 9",
    of: str = "%Resource",
) -> str:
    head = f'i32 0, {of}* undef, !"Output", i32 0, i32 0, i32 1'
    return f"!1 = !{{null, !{{!3}}, null, null}}\n!3 = !{{{head}, i32 {kind}, {flags}, !{{{tags}}}}}"


def example_signature(profile: str, side: int, *elements: str) -> str:
    """The inputs (0), outputs (1) or patch constants (2). Each element comes from `example_fields`."""
    names = [f"!{3 + position}" for position in range(len(elements))]
    lists = ", ".join(f"!{{{', '.join(names)}}}" if position == side else "null" for position in range(3))
    nodes = (
        f"{name} = !{{i32 {n}, {fields}}}"
        for n, (name, fields) in enumerate(zip(names, elements, strict=True))
    )
    return "\n".join([*[f"; {profile}"] * bool(profile), f"!2 = !{{{lists}}}", *nodes])


def example_fields(
    name: str = "TEXCOORD",
    kind: object = 0,
    *,
    of: object = 9,
    indices: object = "i32 0",
    mode: object = 2,
    rows: object = 1,
    columns: object = 1,
    row: object = 0,
    column: object = 0,
    extra: str = "null",
) -> str:
    """A signature element after its ID: by default one interpolated float in the first register."""
    shape = f"i32 {rows}, i8 {columns}, i32 {row}, i8 {column}"
    return f'!"{name}", i8 {of}, i8 {kind}, !{{{indices}}}, i8 {mode}, {shape}, {extra}'


def example_product(
    a: str = example_matrix(0), b: str = example_matrix(1), result: str = example_matrix(2)
) -> str:
    return example_operation("MatrixMultiply", 23, result, a, b)


def example_sum(addend: str = example_matrix(0), result: str = example_matrix(2)) -> str:
    return example_operation("MatrixAccumulate", 24, result, example_matrix(2), addend)


def example_threads(sizes: str, more: str = "", profile: str = "cs_6_8") -> str:
    return f"; {profile}\n!0 = !{{i32 4, !{{{sizes}}}{more}}}"
