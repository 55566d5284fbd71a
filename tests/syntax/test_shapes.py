"""The short cut for common lines gives what the grammar gives."""

import pytest

from shaderlens.syntax.grammar.statements import parse_line
from tests.syntax.test_lossless import parts, statements_of

CALLS = [
    "  %a = call float @first(float %x)",
    "  %b = call float @second(float %a)",
    "  %c = call float @callee(float %b)",
    '  %d = call float @"\\01?third@@YAMM@Z"(float %c)  ; @first(',
    '  %e = call float @"plain"(float %d), !dbg !7',
    '  %f = call float @"100%x"(float %e)',
    "  call void @takes(ptr @takes, ptr @callee2)",
    "  tail call void @takes(ptr @takes, ptr @other)",
    '  call void @takes(ptr @"callee", ptr @"\\63allee")',
    '  call void asm "call @first(", ""()',
    "  call void bitcast (ptr @first to ptr)(ptr @second)",
    "  %g = call float @llvm.sqrt.f32(float %f)",
]


@pytest.mark.parametrize("lines", [CALLS, CALLS[::-1]])
def test_calls_that_differ_in_their_callee(lines):
    assert list(map(parts, statements_of("\n".join(lines)))) == [parts(parse_line(line)) for line in lines]


@pytest.mark.parametrize(
    "label",
    ["entry:", "for.body.i:   ; preds = %entry, %7", "store:", "7:", '"a b":', "x: ; *** note", "define:"],
)
def test_a_label_above_an_instruction(label):
    lines = [label, "  ret void"]
    assert list(map(parts, statements_of("\n".join(lines)))) == [parts(parse_line(line)) for line in lines]


def test_only_calls_of_own_functions_are_alike():
    first, second, *_, intrinsic = (statement.form for statement in statements_of("\n".join(CALLS)))
    assert first.like is second.like is not None
    assert intrinsic.like is None
