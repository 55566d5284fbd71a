from inspect import cleandoc

import pytest

from shaderlens.model.source import Source
from shaderlens.passes.pix.annotate import CannotAnnotate, annotated
from shaderlens.passes.pix.numbering import PixNumbering, pix_numbering
from tests.support import EXAMPLES, codes_of, example, hover_text, module_of, with_hints

PIX_ONLY = {"resource_hints": False, "instruction_hints": True}
STORES = """
    %Pair = type { i32, <2 x float> }
    define void @f(<2 x float> %v) {
      %pair = alloca %Pair
      %row = alloca [3 x i32]
      %n = add i32 1, 1
      %third = getelementptr [3 x i32], [3 x i32]* %row, i32 0, i32 2
      store i32 %n, i32* %third
      %any = getelementptr [3 x i32], [3 x i32]* %row, i32 0, i32 %n
      store i32 0, i32* %any
      %both = getelementptr %Pair, %Pair* %pair, i32 0, i32 1
      store <2 x float> %v, <2 x float>* %both ; split
      %after = mul i32 %n, %n
      ret void
    }
"""


def test_hints_number_as_the_pass_does():
    assert [
        line.split(" =")[0].split(" i32")[0].strip()
        for line in with_hints(STORES, **PIX_ONLY).split("\n")[2:-1]
    ] == [
        "%pair«r0–r2»",
        "%row«r3–r5»",
        "%n«#0 r6»",
        "%third«#1 r5»",
        "store«#2 → r5»",
        "%any«#3»",
        "store«#4 → r3[#0]»",
        "%both«#5 r1»",
        "store«#6–#11» <2 x float> %v, <2 x float>* %both ; split",
        "%after«#12 r9»",
        "ret«#13» void",
    ]


def test_each_kind_of_hint_has_a_switch():
    off = {"register_hints": False, "alloca_hints": False, "write_hints": False}
    assert "«" not in with_hints(STORES, **off)
    assert "«#" not in with_hints(STORES)


def test_annotations_in_the_text_win():
    text = "%a = add i32 1, 2, !pix-dxil-reg !0, !pix-dxil-inst-num !1\n!0 = !{i32 0, i32 17}\n!1 = !{i32 3, i32 120}"
    assert with_hints(text, **PIX_ONLY).startswith("%a«#120 r17»")


def test_a_register_finds_its_alloca_and_its_aliases():
    numbering = pix_numbering(module_of(STORES))
    assert [found.instruction.name for found in numbering.find(5, True)] == ["%row", "%third"]
    assert [found.instruction.name for found in numbering.find(12, False)] == ["%after"]


def test_alloca_hover_lists_members_under_the_source_name():
    text = STORES.replace(
        "%pair = alloca %Pair",
        "%pa<|>ir = alloca %Pair\ncall void @llvm.dbg.declare(metadata %Pair* %pair, metadata !0, metadata !DIExpression())",
    )
    shown = hover_text(text + '!0 = !DILocalVariable(name: "hit")')
    assert "| `hit.0 (i32)` | `r0` |\n| `hit.1 (<2 x float>)` | `r1–r2` |" in shown


def numbers(numbering):
    return {instruction.name: entry for instruction, entry in numbering.entries() if instruction.name}


@pytest.mark.parametrize(
    "text", [cleandoc(STORES), *(example(path.name) for path in sorted(EXAMPLES.glob("*.ll")))]
)
def test_annotating_and_reading_back_gives_the_same_numbers(text):
    before, written = Source.parse(text), annotated(Source.parse(text))
    after = Source.parse(written).modules[0]
    assert pix_numbering(after).is_recorded
    assert numbers(pix_numbering(before.modules[0])).items() <= numbers(pix_numbering(after)).items()
    assert list(pix_numbering(after).entries()) == list(PixNumbering(after, read_annotations=False).entries())
    assert codes_of(written) == codes_of(text)
    assert annotated(Source.parse(written)) == written


def test_a_vector_store_is_split_into_lanes():
    lines = [line.split(", !pix")[0].strip() for line in annotated(Source.parse(STORES)).split("\n")]
    start = lines.index("%pix.0 = getelementptr <2 x float>, <2 x float>* %both, i32 0, i32 0")
    assert lines[start + 1 : start + 3] == [
        "%pix.1 = extractelement <2 x float> %v, i32 0",
        "store float %pix.1, float* %pix.0",
    ]


def test_text_with_a_syntax_error_is_not_annotated():
    with pytest.raises(CannotAnnotate, match="line 2 does not parse"):
        annotated(Source.parse("%a = add i32 1, 2\n%b = add"))
