from inspect import cleandoc

import pytest

from shaderlens.ide.navigation.completion.offers import MOST_NAMES, complete
from shaderlens.syntax.edits import TextEdit, apply_edits, located
from tests.ide.navigation.samples import NUMBERED
from tests.support import codes_of, cursor_at, example

DIAMOND = cleandoc("""
    %Pair = type { i32, i32 }
    @g = global i32 0
    define void @f(i1 %c, float %x) {
    entry:
      %early = add i32 1, 2
      br i1 %c, label %left, label %right
    left:
      %aside = fadd float %x, %x
      br label %join
    right:
      br label %join
    join:
      %near = fadd float %x, %x
      HERE
      %late = add i32 1, 2
      ret void
    }
    declare i32 @count()
    attributes #0 = { nounwind }
    !4 = !{}
""")


def labels(typed, text=DIAMOND):
    return [item.label for item in complete(cursor_at(text.replace("HERE", f"{typed}<|>"))).items]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("%n = fmul float %", "%near %x %early %c"),
        ("%n = add i32 1, %", "%early %near %c %x"),
        ("%n = add i32 %ea", "%early %near"),
        ("%n = select i1 ", "%c %near %early %x true false undef poison zeroinitializer"),
        ("%n = phi i32 [ %", "%early %late %near %aside %c %x"),
        ("%n = phi i32 [ 0, %", "%left %right %join %entry"),
        ("br i1 %c, label %left, label %i", "%join %right"),
        ("switch i32 0, label %left [\n    i32 1, label %ri", "%right"),
        ("%n = alloca %", "%Pair"),
        ("%n = load i32, ptr @", "@g @f @count"),
        ("%n = call i32 @", "@f @count"),
        ("call void @f(i1 %c, float %", "%near %x %early %c"),
        ("call void @f() #", "#0"),
        ("%n = add i32 1, 2, !tag !", "!4"),
        ("%n = icmp ", "eq ne sge sgt sle slt uge ugt ule ult"),
        ("br i1 %c, ", "label"),
        ("%n = fptoui float %x t", "to"),
        ("%n", ""),
        ("%n = add i32 1, 2 ; %", ""),
    ],
)
def test_what_the_grammar_allows_and_what_dominates(typed, expected):
    assert labels(typed) == expected.split()


def test_instructions_types_and_top_level_words():
    assert {"fadd", "store", "freeze"} <= set(labels("%n = f"))
    assert {"float", "ptr", "%Pair"} <= set(labels("%n = load "))
    assert "oeq" in labels("%n = fcmp fast o")
    assert "define" in labels("de", "@g = global i8 0\nHERE")
    assert not any("Sin" in label for label in labels(""))


def test_counted_names_in_dxil():
    text = NUMBERED.replace("  ret float %8", "  HERE\n  ret float %8")
    assert labels("%n = fadd float %", text) == ["%8", "%3", "%0", "%4", "%2", "%mode"]
    assert "freeze" not in labels("", text)


def test_a_long_list_is_cut_and_says_so():
    body = "".join(f"  %v{index} = add i32 1, 2\n" for index in range(1000))
    found = complete(cursor_at(f"define i32 @f() {{\n{body}  ret i32 %<|>\n}}"))
    assert (len(found.items), found.items[0].label, found.is_partial) == (MOST_NAMES, "%v999", True)


def accepted(text, label):
    cursor = cursor_at(text)
    found, document = complete(cursor), cursor.source.document
    (item,) = [item for item in found.items if item.label == label]
    return apply_edits(document, [TextEdit(found.range, item.text), *located(document, item.other_edits)])


BLUR = example("blur.ll").replace("  ret void", "  HERE\n  ret void")


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("WaveActiveBal", "%waveactiveballot = "),
        ("%b = ", "%b = "),
        ("%b = call wave", "%b = "),
        ("%b = call %dx.types.fouri32 @dx.op.", "%b = "),
    ],
)
def test_a_whole_call_with_its_declaration_and_type(typed, start):
    after = accepted(BLUR.replace("HERE", f"{typed}<|>"), "WaveActiveBallot")
    assert (
        f"  {start}call %dx.types.fouri32 @dx.op.waveActiveBallot(i32 116, i1 undef)  ; WaveActiveBallot(cond)\n"
        in after
    )
    assert "\ndeclare %dx.types.fouri32 @dx.op.waveActiveBallot(i32, i1) nounwind\n" in after
    assert after.index("\n%dx.types.fouri32 = type { i32, i32, i32, i32 }\n") < after.index("\ndefine")
    assert codes_of(after.replace("116, i1 undef", "116, i1 true"), "error") == []


def test_a_declared_function_is_not_declared_again():
    after = accepted(BLUR.replace("HERE", "%z = <|>"), "ThreadId.i32")
    assert "%z = call i32 @dx.op.threadId.i32(i32 93, i32 " in after
    assert after.count("declare i32 @dx.op.threadId.i32") == 1


def test_only_what_the_stage_model_and_line_allow():
    offered = set(labels("", BLUR))
    assert {"Barrier", "Sin.f32", "Sin.f16"} <= offered
    assert not {"Discard", "AnnotateHandle", "Sin.f64", "Sin.v4f32"} & offered
    assert "Barrier" not in labels("%n = ", BLUR)
    assert "Sin.f16" not in labels("%n = call float @", BLUR)


def test_struct_overloads_come_from_the_declarations():
    text = "%P = type { i32 }\ndefine void @f() {\n  call void @dx.op.ignoreHit(i32 155)\n  <|>\n}\ndeclare void @dx.op.callShader.P(i32, i32, %P*)"
    assert "call void @dx.op.callShader.P(i32 159, i32 undef, %P* undef)" in accepted(text, "CallShader.P")


@pytest.mark.parametrize(
    ("typed", "label", "call"),
    [
        ("WaveActiveSum", "WaveActiveSum (WaveActiveOp.f32)", "(i32 119, float undef, i8 0, i8 0)"),
        ("%m = waveactivemax", "WaveActiveMax (WaveActiveOp.i32)", "(i32 119, i32 undef, i8 3, i8 0)"),
        ("frac", "frac (Frc.f32)", "(i32 22, float undef)"),
        ("GroupMem", "GroupMemoryBarrierWithGroupSync (Barrier)", "(i32 80, i32 9)"),
        ("Decrement", "DecrementCounter (BufferUpdateCounter)", "undef, i8 -1)"),
    ],
)
def test_a_name_from_hlsl_gives_its_operation_with_the_constants_that_it_stands_for(typed, label, call):
    assert call in accepted(BLUR.replace("HERE", f"{typed}<|>"), label)


def test_ddx_is_offered_where_the_stage_has_it():
    pixel = example("lighting.ll").replace("  ret void", "  HERE\n  ret void")
    assert "ddx_coarse (DerivCoarseX.f32)" in labels("ddx", pixel)


def test_the_rest_of_the_word_is_replaced_too():
    assert "fneg float %near, !tag" in accepted(
        DIAMOND.replace("HERE", "%n = fneg float %<|>x, !tag !4"), "%near"
    )


def test_no_item_matches_past_a_space():
    text = '%"vector<float, 4>" = type { <4 x float> }\n' + BLUR
    items = complete(cursor_at(text.replace("HERE", "%b = call float<|>"))).items
    assert '%"vector<float, 4>"' in [item.label for item in items]
    assert [item.label for item in items if " " in item.filter_text or not item.filter_text] == []


def test_nothing_is_offered_for_a_new_name():
    assert labels("%w", BLUR.replace("HERE", "HERE = add i32 1, 2")) == []
