import pytest

from shaderlens.model.debug_info.frames import source_frames
from shaderlens.model.debug_info.locations import location_of
from shaderlens.model.debug_info.markers import read_marker
from shaderlens.model.debug_info.sources import SourceFile, embedded_sources
from shaderlens.model.debug_info.types import read_type, whole
from shaderlens.model.debug_info.variables import global_variables
from tests.support import module_of

TYPES = """
    !1 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
    !2 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 2>", size: 64, elements: !{!3, !4})
    !3 = !DIDerivedType(tag: DW_TAG_member, name: "x", baseType: !1, size: 32)
    !4 = !DIDerivedType(tag: DW_TAG_member, name: "y", baseType: !1, size: 32, offset: 32)
    !5 = !DIDerivedType(tag: DW_TAG_typedef, name: "float2", baseType: !2)
    !6 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 384, elements: !{!DISubrange(count: 2), !DISubrange(count: 3)})
    !7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !1, size: 128, flags: DIFlagVector, elements: !{!DISubrange(count: 3)})
    !8 = !DICompositeType(tag: DW_TAG_structure_type, name: "Lit", size: 192, elements: !{!9, !10})
    !9 = !DIDerivedType(tag: DW_TAG_inheritance, baseType: !2)
    !10 = !DIDerivedType(tag: DW_TAG_member, name: "tint", baseType: !7, size: 128, offset: 64)
    !11 = !DICompositeType(tag: DW_TAG_structure_type, name: "Loop", size: 32, elements: !{!12, !12})
    !12 = !DIDerivedType(tag: DW_TAG_member, name: "again", baseType: !11, size: 32)
"""


def type_of(name):
    symbols = module_of(TYPES).symbols
    return read_type(symbols.node(name), symbols)


@pytest.mark.parametrize(
    ("node", "title", "offset", "path"),
    [
        ("!6", "float2[2][3]", 4 * 64 + 32, "v[1][1].y"),
        ("!7", "float3", 64, "v.z"),
        ("!8", "Lit", 32, "v.y"),
        ("!8", "Lit", 96, "v.tint.y"),
    ],
)
def test_the_scalar_at_an_offset(node, title, offset, path):
    *_, part = whole(type_of(node), "v").descent(offset)
    assert (type_of(node).title, part.path, part.offset, part.is_scalar) == (title, path, offset, True)


def test_a_type_that_holds_itself_ends():
    assert len(list(whole(type_of("!11")).descent(0))) < 100


def test_an_array_that_dxc_split_by_lane():
    module = module_of(
        """
    call void @llvm.dbg.declare(metadata [6 x float]* %y, metadata !20, metadata !DIExpression(DW_OP_bit_piece, 32, 32)), !dx.dbg.varlayout !{i32 32, i32 64, i32 6}
    !20 = !DILocalVariable(name: "global.uv", type: !6)"""
        + TYPES
    )
    marker = read_marker(module.functions[0].instructions[0], module.symbols)
    *_, part = marker.variable.whole.descent(marker.offset_of(4 * 32))
    assert (marker.is_declaration, part.path) == (True, "uv[1][1].y")


def test_an_inlined_call_in_an_embedded_include():
    module = module_of(r"""
        %a = add i32 1, 2, !dbg !0
        !dx.source.contents = !{!7}
        !0 = !DILocation(line: 2, column: 5, scope: !1, inlinedAt: !4)
        !1 = !DILexicalBlock(scope: !2, line: 1)
        !2 = !DISubprogram(name: "twice", file: !3)
        !3 = !DIFile(filename: ".\5Cinc\5Cmath.hlsli", directory: "")
        !4 = !DILocation(line: 1, scope: !5)
        !5 = !DISubprogram(name: "main", file: !6)
        !6 = !DIFile(filename: "a.hlsl", directory: "C:\5Cfx", source: "twice(1);")
        !7 = !{!"inc/math.hlsli", !"{\0D\0A  return x + x;"}
    """)
    frames = source_frames(module.functions[0].instructions[0], module.symbols)
    assert [(f.source_file.path, f.line, f.function, f.source) for f in frames] == [
        ("inc/math.hlsli", 2, "twice", "return x + x;"),
        ("C:/fx/a.hlsl", 1, "main", "twice(1);"),
    ]
    assert list(embedded_sources(module.symbols)) == [
        SourceFile("inc/math.hlsli"),
        SourceFile("a.hlsl", "C:/fx"),
    ]


def test_long_and_circular_chains_of_scopes():
    blocks = "".join(f"!{n} = !DILexicalBlock(scope: !{n + 1})\n" for n in range(1, 3000))
    text = f'ret void, !dbg !0\n!0 = !DILocation(line: 1, scope: !1, inlinedAt: !0)\n{blocks}!3000 = !DISubprogram(name: "f", scope: !1)'
    module = module_of(text)
    location = location_of(module.functions[0].instructions[0], module.symbols)
    assert (location.function, len(list(location.scope.outwards())), location.inlined_at) == ("f", 3000, None)


def test_globals_of_both_compilers():
    module = module_of("""
        @a = global i32 0
        @_ZL1b = global i32 0
        !llvm.dbg.cu = !{!0}
        !0 = !DICompileUnit(globals: !{!1, !2, !4})
        !1 = !DIGlobalVariable(name: "first", isLocal: true, variable: i32* @a)
        !2 = !DIGlobalVariableExpression(var: !3, expr: !DIExpression())
        !3 = !DIGlobalVariable(name: "b", linkageName: "_ZL1b")
        !4 = !DIGlobalVariable(name: "gone")
    """)
    assert [(v.name, v.storage, v.is_static) for v in global_variables(module.symbols)] == [
        ("first", "@a", True),
        ("b", "@_ZL1b", False),
        ("gone", "", False),
    ]
