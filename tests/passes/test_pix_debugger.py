"""The numbers of debug builds, which PIX's debugger rewrites before it numbers them."""

from inspect import cleandoc

import pytest

from shaderlens.api import analyze
from shaderlens.ide.navigation.search import search
from shaderlens.model.source import Source
from shaderlens.passes.pix.annotate import CannotAnnotate, annotated
from shaderlens.passes.pix.numbering import PixNumbering, pix_numbering
from shaderlens.syntax.document import Position, Range
from tests.support import hover_text, module_of, with_hints

NODES = """
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, subprograms: !{!2}, globals: !{!30, !31})
!1 = !DIFile(filename: "a.hlsl", directory: "")
!2 = !DISubprogram(name: "main", scope: !1, file: !1, line: 1, function: void (float)* @main)
!3 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!4 = !DIBasicType(name: "half", size: 16, align: 16, encoding: DW_ATE_float)
!5 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 2>", size: 64, align: 32, elements: !{!6, !7})
!6 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: !3, size: 32, align: 32)
!7 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !3, size: 32, align: 32, offset: 32)
!8 = !DICompositeType(tag: DW_TAG_structure_type, name: "Hit", size: 96, align: 32, elements: !{!9, !10})
!9 = !DIDerivedType(tag: DW_TAG_member, name: "t", baseType: !4, size: 16, align: 16)
!10 = !DIDerivedType(tag: DW_TAG_member, name: "uv", baseType: !5, size: 64, align: 32, offset: 32)
!11 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, size: 64, align: 32, elements: !{!DISubrange(count: 2)})
!12 = !DICompositeType(tag: DW_TAG_structure_type, name: "State", size: 96, align: 32, elements: !{!6, !13})
!13 = !DIDerivedType(tag: DW_TAG_member, name: "taps", baseType: !11, size: 64, align: 32, offset: 32)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !{!DISubrange(count: 4000000000)})
!20 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "gain", scope: !2, line: 2, type: !3)
!21 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "hit", scope: !2, line: 3, type: !8)
!22 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "vast", scope: !2, line: 4, type: !14)
!30 = !DIGlobalVariable(name: "state", scope: !0, type: !12, isLocal: true)
!31 = !DIGlobalVariable(name: "state.1", scope: !0, type: !32, isLocal: false)
!32 = !DIDerivedType(tag: DW_TAG_member, name: "State", baseType: !12, size: 64, align: 32, offset: 32)
!40 = !DILocation(line: 2, scope: !2)
"""
GAIN, HIT, VAST = "!20", "!21", "!22"


def marker(value, variable, piece=""):
    expression = f"!DIExpression({piece and 'DW_OP_bit_piece, ' + piece})"
    return f"call void @llvm.dbg.value(metadata {value}, i64 0, metadata {variable}, metadata {expression}), !dbg !40"


def shader(*lines):
    head = 'target triple = "dxil-ms-dx"\n%Hit = type { half, <2 x float> }\n@state.1 = internal global [2 x float] undef\n'
    return head + "define void @main(float %p) {\n" + "\n".join(lines) + "\nret void\n}" + NODES


def hints_of(text):
    lines = with_hints(text, resource_hints=False, instruction_hints=True).split("\n")
    return [line.partition("«")[2].partition("»")[0] for line in lines[4 : lines.index("}")]]


A, B = "%a = fadd float %p, %p", "%b = fmul float %a, %a"
CASES = {
    "the last variable comes first, and stores follow the value": (
        [A, B, marker("float %a", GAIN), marker("float %b", HIT, "64, 32")],
        ["#0 r4", "#3 r5", "→ r3 gain", "→ r2 hit.uv.y", "#6"],
    ),
    "constants and parameters get registers and no stores": (
        [marker("float 1.0", GAIN), marker("float %p", HIT, "32, 32"), A],
        ["", "", "#0 r4", "#1"],
    ),
    "a lost value gets nothing": ([marker("!{}", GAIN), A], ["", "#0 r0", "#1"]),
    "a piece in padding, or of another type, is not stored": (
        [A, marker("float %a", HIT, "16, 32"), marker("float %a", HIT, "0, 32")],
        ["#0 r3", "", "", "#1"],
    ),
    "a vector is taken apart": (
        ["%v = insertelement <2 x float> undef, float %p, i32 0", marker("<2 x float> %v", HIT, "32, 64"), A],
        ["#0", "→ r1–r2 hit.uv", "#7 r5", "#8"],
    ),
    "an alloca is loaded where the call stood": (
        ["%h = alloca %Hit", A, marker("%Hit* %h", HIT), B],
        ["r3–r5", "#0 r6", "→ r0–r2 hit", "#12 r10", "#13"],
    ),
    "stores wait for the last phi": (
        ["br label %n", "n:", "%a = phi float [ %p, %0 ]", "%c = phi float [ %p, %0 ]", marker("float %a", GAIN), B],
        ["#0", "", "#1 r1", "#2 r2", "→ r0 gain", "#5 r3", "#6"],
    ),
    "a ray query keeps its call": (
        ["%q = call i32 @dx.op.allocateRayQuery(i32 178, i32 0)", "%r = select i1 true, i32 %q, i32 %q", marker("i32 %r", GAIN)],
        ["#0 r0", "#1 r1", "#2", "#3"],
    ),
    "a store to an array in a static is copied": (
        [A, marker("float %a", GAIN), "store float %a, float* getelementptr ([2 x float], [2 x float]* @state.1, i32 0, i32 1), !dbg !40"],
        ["#0 r4", "→ r0 gain", "#3 → r3 state.taps[1]", "#6"],
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_hints(case):
    lines, expected = CASES[case]
    assert hints_of(shader(*lines)) == expected


def named_entries(module):
    entries = PixNumbering(module, read_annotations=False).entries()
    return {each.name: entry for each, entry in entries if each.name and not each.name.startswith("%pix.")}


@pytest.mark.parametrize("case", CASES)
def test_annotating_adds_the_code_that_was_counted(case):
    before = Source.parse(shader(*CASES[case][0]))
    after = Source.parse(annotated(before)).modules[0]
    assert not after.is_broken
    assert named_entries(after) == named_entries(before.modules[0])
    ranges = [pix_numbering(m).instruction_range(m.functions[0]) for m in (before.modules[0], after)]
    assert ranges[0] == ranges[1]


def test_values_far_from_their_calls_and_phis_across_runs():
    phis = [f"%f{n} = phi float [ %a, %0 ]" for n in range(700)]
    source = Source.parse(
        shader(A, "br label %n", "n:", *phis, marker("float %f0", GAIN), marker("float %a", GAIN), B)
    )
    for version in (source, source.edited(Range(Position(6, 0), Position(6, 0)), "")):
        entries = named_entries(version.modules[0])
        assert [entries[name].instruction for name in ("%a", "%f0", "%f699", "%b")] == [0, 4, 703, 706]


def test_each_added_register_is_named():
    text = shader(A, marker("float %a", GAIN), marker("float %a", HIT, "64, 32"))
    (function,) = analyze(text)["functions"]
    assert [(each["reg"], each["name"]) for each in function["pix_variables"]] == list(
        enumerate(["hit.t", "hit.uv.x", "hit.uv.y", "gain"])
    )
    assert "copies the value to `r3` (`gain`), `r2` (`hit.uv.y`)" in hover_text(
        text.replace("%a =", "%<|>a =")
    )
    source = Source.parse(text)
    found = {query: search(source, query)[0] for query in ("r2", "r0", "#1", "#3")}
    assert found["r2"].name.startswith("r2: hit.uv.y ← call void @llvm.dbg.value")
    assert [source.document.line_of(match.span.statement) for match in found.values()] == [6, 6, 6, 5]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([A, marker("float %a", "!99")], "lacks the metadata"),
        ([A, marker("float %a", VAST)], "shaderlens's limit"),
        ([A, marker("float %a", GAIN), "..."], "left out|leaves lines out"),
    ],
)
def test_numbers_that_cannot_be_known_are_not_given(lines, reason):
    text = shader(*lines)
    assert not any(hints_of(text))
    assert "PIX's numbers cannot be known" in hover_text(text.replace("%a =", "%<|>a ="))
    with pytest.raises(CannotAnnotate, match=reason):
        annotated(Source.parse(text))


def test_numbers_stop_at_an_omission():
    assert with_hints(f"{A}\n...\n{B}").count("«") == with_hints(f"{A}\n...").count("«r0»") == 1


def test_each_function_has_its_range():
    text = cleandoc("""
        define i32 @one(i32 %a) {
          %b = add i32 %a, 1
          ret i32 %b
        }
        define void @two() {
          ret void
        }
    """)
    assert [each["pix_range"] for each in analyze(text)["functions"]] == [[0, 2], [2, 3]]
    assert "PIX: instructions `#0–#1`." in hover_text(text.replace("@one", "@o<|>ne"))
    recorded = module_of(annotated(Source.parse(text)).replace("i32 3, i32 2}", "i32 3, i32 40}"))
    assert pix_numbering(recorded).instruction_range(recorded.functions[1]) == range(40, 41)
