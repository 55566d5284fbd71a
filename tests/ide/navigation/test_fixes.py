"""The quick fixes that renumber a function and add a declaration."""

import re

import pytest

from shaderlens.base.settings import Settings
from shaderlens.ide.actions import actions
from shaderlens.rules.diagnose import diagnose
from shaderlens.syntax.document import Range
from shaderlens.syntax.edits import apply_edits
from tests.ide.navigation.samples import NUMBERED
from tests.support import codes_of, cursor_at, example, parse

TRIPLE = 'target triple = "spirv-unknown-vulkan-compute"\n'


def results(text, verb):
    """The text after each distinct action whose title starts with the verb."""
    source = parse(text)
    diagnostics = diagnose(source, Settings())
    offered = (action for found in diagnostics for action in actions(source, found.range, diagnostics))
    texts = (apply_edits(source.document, a.edits()) + "\n" for a in offered if a.title.startswith(verb))
    return list(dict.fromkeys(texts))


def shifted(text, first, by=1):
    return re.sub(r"(?<=[%:])\d+", lambda found: str(int(found[0]) + by * (int(found[0]) >= first)), text)


def inserted(text, before, line):
    return text.replace(f"  {before}", f"  {line}\n  {before}", 1)


@pytest.mark.parametrize("written", ["%4 = ", "%90 = ", ""])
@pytest.mark.parametrize("keeps_comments", [True, False])
def test_an_insertion_moves_later_values_and_blocks(written, keeps_comments):
    text = NUMBERED if keeps_comments else re.sub(r"; <label>.*\n", "", NUMBERED)
    expected = inserted(shifted(text, 4), "%5 = icmp", f"{written and '%4 = '}fadd float %3, %3")
    assert results(inserted(text, "%4 = icmp", f"{written}fadd float %3, %3"), "Renumber the") == [expected]
    assert codes_of(expected, "error") == codes_of(text, "error") == ["MetaRequired"]


def test_an_insertion_that_takes_the_number_of_a_block():
    expected = inserted(shifted(NUMBERED, 7), "br label %8", "%7 = fadd float %6, %6")
    assert results(inserted(NUMBERED, "br label %7", "%7 = fadd float %6, %6"), "Renumber") == [expected]


def test_a_deletion_closes_the_gap():
    longer = inserted(shifted(NUMBERED, 4), "%5 = icmp", "%4 = fadd float %3, %3")
    assert results(longer.replace("  %4 = fadd float %3, %3\n", ""), "Renumber") == [NUMBERED]


def test_a_use_of_a_deleted_value_does_not_slide_to_another():
    (after,) = results(NUMBERED.replace("  %3 = load float, float* %2, !tag !0\n", ""), "Renumber")
    assert "[ %deleted.3, %1 ]" in after


def test_either_of_two_equal_numbers_may_be_the_new_one():
    text = "define i8 @f() {\n  %1 = add i8 1, 1\n  %1 = add i8 2, 2\n  ret i8 %1\n}"
    assert [after.split("\n")[3] for after in results(text, "Renumber")] == ["  ret i8 %2", "  ret i8 %1"]


def test_a_use_keeps_a_definition_that_dominates_it():
    text = "define i8 @f(i1 %c) {\na:\n  %0 = add i8 1, 1\n  br i1 %c, label %b, label %z\nb:\n  %0 = add i8 2, 2\n  br label %z\nz:\n  ret i8 %0\n}\n"
    assert results(text, "Renumber") == [text.replace("%0 = add i8 2", "%1 = add i8 2")]


def test_a_phi_takes_the_definition_from_its_incoming_block():
    arms = "".join(f"{name}:\n  %0 = add i8 1, 1\n  br label %z\n" for name in "ab")
    text = f"define i8 @f(i1 %c) {{\ne:\n  br i1 %c, label %a, label %b\n{arms}z:\n  %p = phi i8 [ %0, %a ], [ %0, %b ]\n  ret i8 %p\n}}"
    (after,) = results(text, "Renumber")
    assert "[ %0, %a ], [ %1, %b ]" in after


def test_pasted_lines_keep_their_own_uses():
    paste = "  %1 = add i8 1, 1\n  %2 = mul i8 %1, %1\n"
    (after, *_) = results(
        f"define i8 @f() {{\n{paste}  %3 = sub i8 %2, %1\n{paste}  %4 = xor i8 %3, %2\n  ret i8 %4\n}}",
        "Renumber",
    )
    assert "%4 = add i8 1, 1\n  %5 = mul i8 %4, %4\n  %6 = xor i8 %3, %2\n" in after


@pytest.mark.parametrize("keeps_comments", [True, False])
def test_a_mistyped_label_is_not_guessed(keeps_comments):
    text = "define void @f(i1 %c) {\n  br i1 %c, label %9, label %2\n; <label>:1\n  ret void\n; <label>:2\n  ret void\n}"
    assert results(text if keeps_comments else re.sub(r"; <label>.*\n", "", text), "Renumber") == []


def test_a_function_with_a_syntax_error_is_left_alone():
    assert results(inserted(NUMBERED, "%4 = icmp", "%4 = add i8 1, 1\n  %x = add"), "Renumber") == []


@pytest.mark.parametrize(
    ("use", "declaration"),
    [
        ("%r = call spir_func float @g(i32 1, ptr null)", "declare spir_func float @g(i32, ptr)"),
        ("call void (i32, ...) @g(i32 1, i8 2)", "declare void @g(i32, ...)"),
        ("store i16 0, ptr addrspace(3) @g", "@g = external addrspace(3) global i16"),
        ("%r = load float, ptr @g", "@g = external global float"),
    ],
)
def test_a_declaration_follows_from_the_use(use, declaration):
    text = f"{TRIPLE}define void @f() {{\n  {use}\n  ret void\n}}\n"
    assert results(text, "Declare @g") == [f"{text}\n{declaration}\n"]
    assert codes_of(f"{text}\n{declaration}", "error") == []


def test_every_operation_and_type_of_an_example_can_be_put_back():
    text = example("blur.ll")
    lines = re.findall(r"^(?:declare|%dx\.types).*\n", text, re.MULTILINE)
    assert len(lines) > 10
    for line in lines:
        after = results(text.replace(line, ""), "Declare @" if line[0] == "d" else "Define")[0]
        assert line.partition(" #")[0] in after
        assert codes_of(after, "error") == []


@pytest.mark.parametrize(
    "call",
    [
        "call void @helper()",
        "call float @dx.op.unari.f32(i32 13, float 1.0)",
        "call float @dx.op.unary.f32(i32 13, i32 1)",
        "call float @dx.op.unary.f32(i32 9999, float 1.0)",
    ],
)
def test_no_declaration_that_the_validator_would_reject(call):
    text = inserted(example("blur.ll"), "ret void", call)
    assert "UndefinedGlobal" in codes_of(text)
    assert results(text, "Declare @") == []


def offered_at(marked):
    cursor = cursor_at(marked)
    where = Range(cursor.position, cursor.position)
    return list(actions(cursor.source, where, diagnose(cursor.source, Settings())))


def test_the_fix_at_the_cursor_comes_first():
    bugs = example("bugs.ll")
    assert offered_at(bugs.replace("float undef, i8 15", "float un<|>def, i8 15"))[0].fixes.code.startswith(
        "Instr"
    )
    assert offered_at(bugs.replace("float %height,", "float %hei<|>ght,"))[0].fixes.code == "LaneUndefined"


@pytest.mark.parametrize("written", ["%4 = ", ""])
def test_renumbering_is_offered_on_the_inserted_line(written):
    first = offered_at(inserted(NUMBERED, "%4 = icmp", f"{written}fadd float %3, %3<|>"))[0]
    assert first.title == "Renumber the unnamed values and blocks"


def test_taking_the_number_of_a_block_is_one_error_on_that_line():
    source = parse(inserted(NUMBERED, "br label %7", "%7 = fadd float %6, %6"))
    (error,) = [d for d in diagnose(source, Settings()) if d.severity == "error" and d.code != "MetaRequired"]
    assert source.document.line(error.range.start.line) == "  %7 = fadd float %6, %6"
    assert error.message == "%7 is already the number of a block."


def test_a_long_renumbering_replaces_no_text_around_the_cursor(monkeypatch):
    marked = inserted(NUMBERED, "%4 = icmp", "%4 = fadd float %3, %3").replace(
        "ret float %8", "ret <|>float %8"
    )
    cursor = cursor_at(marked)
    small = offered_at(marked)[0].edits()
    monkeypatch.setattr("shaderlens.ide.navigation.compaction._MOST_EDITS", 2)
    joined, document = offered_at(marked)[0].edits(), cursor.source.document
    assert len(joined) < len(small) and apply_edits(document, joined) == apply_edits(document, small)
    assert not any(start <= cursor.position <= end for (start, end), _ in joined)


def test_a_declaration_whose_last_call_is_gone_can_be_removed():
    declaration = "declare float @dx.op.dot2.f32(i32, float, float, float, float) #0"
    (after,) = results(
        example("blur.ll").replace("\ndeclare ", f"\n{declaration}\ndeclare ", 1), "Remove the decl"
    )
    assert "dot2" not in after and codes_of(after, "error") == []
