import re

import pytest

from shaderlens.ide.explain.validator_messages import explain_message, unread_lines
from shaderlens.model.source import Source
from shaderlens.rules.rule import all_rules
from shaderlens.rules.validator.examples import example_fields, example_signature
from shaderlens.rules.validator.scaffold import scaffold

SOURCE = Source.parse(
    scaffold("""%a = sdiv i32 %n, 0 ; first
br label %next
next:
%b = sdiv i32 %a, 0, !dx.precise !92 ; second
%c = bitcast i32 %b to float ; cast
%d = fadd float undef, 1.0 ; sum""")
)
DIVISION = "No signed integer division by zero"


def note(instruction, block="#1"):
    return f"at '{instruction}' in block '{block}' of function 'main'."


def comments(pasted):
    """The comments on the lines that the message leads to."""
    places = explain_message(pasted, SOURCE).places
    return [SOURCE.document.line(where.start.line).rpartition("; ")[2] for where, _ in places]


def headings(pasted):
    return re.findall(r"^# (\w+)", explain_message(pasted, None).text, re.MULTILINE)


@pytest.mark.parametrize(
    "layout",
    [
        "error: validation errors\nFunction: main: error: {text}.\nnote: {note}\nValidation failed.",
        "error: validation errors Function: main: error: {text}. note: {note} Validation failed.",
        "C:\\shaders\\blur.hlsl:12:5: error: {text}.\r\nnote: {note}\r\n",
        "# | error: validation errors\n# | Function: main: error: {text}.\n# | note: {note}",
        "dxc 1.7: Function: main: error: {text}.\ndxc 1.7: note: {note}",
        "# | Function: main: {text}\n# | {note}",
    ],
)
def test_each_layout_of_a_paste_finds_rule_and_line(layout):
    pasted = layout.format(text=DIVISION, note=note("%b = sdiv i32 %a, 0"))
    assert (headings(pasted), comments(pasted)) == (["InstrNoIDivByZero"], ["second"])


@pytest.mark.parametrize(("block", "line"), [("#0", "first"), ("#1", "second"), ("next", "second")])
def test_the_block_decides_where_the_values_have_other_names(block, line):
    assert comments(f"error: {DIVISION}.\nnote: {note('%7 = sdiv i32 %3, 0', block)}") == [line]


def test_without_a_note_every_such_finding_is_a_place():
    assert comments(DIVISION) == ["first", "second"]


def test_several_messages_are_explained_once_for_each_rule():
    pasted = f"""error: {DIVISION}.
        note: {note("%a = sdiv i32 %n, 0", "#0")}
        error: Instructions should not read uninitialized value.
        note: {note("%d = fadd float undef, 1.0")}
        error: {DIVISION}.
        note: {note("%b = sdiv i32 %a, 0")}"""
    assert headings(pasted) == ["InstrNoIDivByZero", "InstrNoReadingUninitialized"]
    assert comments(pasted) == ["first", "second", "sum"]


def test_a_place_has_the_product_s_own_words():
    [(_, label)] = explain_message("Instructions should not read uninitialized value.", SOURCE).places
    assert label == "Operand 1 of fadd is undef, so it was never initialized. [InstrNoReadingUninitialized]"


def test_a_rule_that_the_product_lacks_still_finds_its_line():
    pasted = f"error: A later validator dislikes this cast.\nnote: {note('%9 = bitcast i32 %8 to float')}"
    assert (headings(pasted), comments(pasted)) == ([], ["cast"])


def test_a_message_about_a_function_finds_its_define():
    source = Source.parse(scaffold(all_rules()["SmUndefinedOutput"].wrong))
    [(where, _)] = explain_message(
        "Function: main: error: Not all elements of output SV_Depth were written.", source
    ).places
    assert source.document.line(where.start.line).startswith("define void @main")


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Semantic 'TEXCOORD' is out of fashion.", "!2 ="),
        ("For mesh shader with entry 'main', payload size 16404 is too great.", "define void @main"),
    ],
)
def test_a_rule_that_the_product_lacks_leads_to_what_it_names(text, start):
    [(where, _)] = explain_message(f"error: {text}", SOURCE).places
    assert SOURCE.document.line(where.start.line).startswith(start)


def test_a_message_that_names_nothing_is_not_blamed_on_another_build():
    assert "another build" not in explain_message("error: Root Signature is not compatible.", SOURCE).text


def test_a_message_from_another_build_says_so():
    report = explain_message("error: Assignment of undefined values to UAV.", SOURCE)
    assert (report.recognised, report.places) == (True, [])
    assert "Nothing in the file matches" in report.text


def test_the_longer_of_two_like_messages_wins():
    text = "Input matrix scope 'Thread' does not match expected scope Wave"
    assert headings(f"{text}.\n{text} or ThreadGroup.") == [
        "InstrLinAlgMatrixScopeMismatch",
        "InstrLinAlgMatrixScopeMismatch2",
    ]


@pytest.mark.parametrize(
    "pasted", ["", "hello", "error: validation errors", "error: disk full", "note: at '"]
)
def test_other_text_is_not_recognised(pasted):
    assert not explain_message(pasted, SOURCE).recognised


def test_pasted_text_stays_text():
    assert "\\<b\\>\\[x\\]" in explain_message(f"error: {DIVISION} <b>[x](y)", None).text


def lines_of(pasted, example):
    source = Source.parse(scaffold(example))
    return [
        (source.document.line(where.start.line).split()[0], words)
        for where, words in explain_message(pasted, source).places
    ]


def test_a_message_leads_to_the_element_that_it_names_among_several_with_the_fault():
    example = example_signature(
        "ps_6_0", 0, example_fields("INDEX", of=5), example_fields("LAYER", of=5, row=1)
    )
    pasted = "error: signature element LAYER specifies invalid interpolation mode for integer component type."
    assert [node for node, _ in lines_of(pasted, example)] == ["!4"]


LINKAGE = "D3D12 ERROR: ID3D12Device::CreateGraphicsPipelineState: Vertex Shader - Pixel Shader linkage error:\nSignatures between stages are incompatible. "
MISSING = f"{LINKAGE}The input stage requires Semantic/Index (TEXCOORD,1) as input, but it is not provided by the output stage. [ STATE_CREATION ERROR #659: X]"
MOVED = f"{LINKAGE}Semantic 'FOG' is defined for mismatched hardware\nregisters between the output stage and input stage.\n[ STATE_CREATION ERROR #660: X]"
ELEMENTS = [example_fields("FOG"), example_fields(indices="i32 1", columns=2, row=1, column=1)]


@pytest.mark.parametrize(
    ("pasted", "example", "node", "words"),
    [
        (
            MISSING,
            example_signature("ps_6_0", 0, *ELEMENTS),
            "!4",
            "The input TEXCOORD1 is float in register 1.yz.",
        ),
        (
            MISSING,
            example_signature("vs_6_0", 1, ELEMENTS[0]),
            "!91",
            "TEXCOORD1 is missing from the outputs, which are FOG0.",
        ),
        (MOVED, example_signature("vs_6_0", 1, *ELEMENTS), "!3", "The output FOG0 is float in register 0.x."),
        (
            "Root Signature doesn't match Pixel Shader: Shader SRV descriptor range (BaseShaderRegister=1, NumDescriptors=1, RegisterSpace=0) is not fully bound in root signature\n [ STATE_CREATION ERROR #690: X]",
            "; %texture %volume %rw.texture %rw.buffer",
            "!1",
            "volume (Texture3D) is at t1,",
        ),
        (
            "error: A shader is declaring a typed UAV using a register mapped to a root descriptor UAV (RegisterSpace=0, ShaderRegister=0).  SRV or UAV root descriptors can only be Raw or Structured buffers.",
            "; %texture %rw.texture",
            "!1",
            "rw.texture (RWTexture2D) is at u0,",
        ),
    ],
)
def test_direct3d_s_messages_lead_to_the_element_or_resource(pasted, example, node, words):
    [(found_node, found_words)] = lines_of(pasted, example)
    assert (found_node, found_words[: len(words)]) == (node, words)
    assert unread_lines([*pasted.split("\n"), "The next line."], True) == ["The next line."]


def test_a_linkage_error_between_other_stages_finds_nothing():
    assert lines_of(MOVED, example_signature("gs_6_0", 0, *ELEMENTS)) == []


def test_a_message_of_llvm_s_verifier_finds_the_last_instruction_that_it_quotes():
    quoted = "  %a = sdiv i32 %n, 0\n  %c = bitcast i32 %b to float\n"
    pasted = f"error: Module bitcode is invalid.\nerror: Instruction does not dominate all uses!\n{quoted}"
    assert (headings(pasted), comments(pasted)) == (["BitcodeValid"], ["cast"])
