import pytest

from shaderlens.base.settings import Settings
from shaderlens.ide import markdown
from shaderlens.ide.lenses import lenses
from tests.shaders import dxil
from tests.support import example, hover_text, parse


def marked(text, needle):
    return text.replace(needle, needle[0] + "<|>" + needle[1:], 1)


def flag_lenses(text):
    return [lens for lens in lenses(parse(text), Settings()) if lens.kind in ("flags", "module")]


def test_function_hover_gives_mask_bit_cost_and_linked_chain():
    shown = hover_text(marked(example("orbit.ll"), "@main"))
    assert "`0x00002044`; feature info `0x00000821`" in shown
    assert "**Doubles** (bit 2)" in shown
    assert "`D3D12_FEATURE_DATA_D3D12_OPTIONS.DoublePrecisionFloatShaderOps`" in shown
    link = "file:///shader.ll#L"
    assert f"- [`main`]({link}18) → [`pull`]({link}7) → [line 13]({link}13), `fdiv double`" in shown


def test_many_causes_are_counted():
    body = "".join(f"%a{n} = add i64 1, 2\n" for n in range(43))
    shown = markdown.to_plain(hover_text(f"define void @<|>f() {{\n{body}ret void\n}}"))
    assert "- line 3, add i64\n- and 41 more\n" in shown


def test_tables_line_up_without_their_markup():
    table = markdown.table(("part", "at"), [("`%weights[0]`", "`r0`"), ("a|b", "")])
    assert markdown.to_plain(markdown.aligned(table)).split("\n") == [
        "| part        | at  |",
        "| %weights[0] | r0  |",
        "| a|b         |     |",
    ]


def test_cause_is_traced_through_inlining_and_quotes_the_source():
    text = """
        define void @<|>main() {
          %a = fadd double 1.0, 2.0, !dbg !0
          ret void
        }
        !dx.source.contents = !{!4}
        !0 = !DILocation(line: 2, scope: !2, inlinedAt: !1)
        !1 = !DILocation(line: 9, scope: !2)
        !2 = !DISubprogram(name: "grow", file: !3)
        !3 = !DIFile(filename: "a.hlsl", directory: "")
        !4 = !{!"a.hlsl", !"double grow() {\\0A  return x + y;\\0A}"}
    """
    assert "from a.hlsl:2 `return x + y;`, inlined at a.hlsl:9" in hover_text(text)


def test_a_long_call_chain_shows_its_ends():
    chain = "".join(f"define void @f{n}() {{ call void @f{n + 1}()  ret void }}\n" for n in range(20))
    shown = markdown.to_plain(
        hover_text(marked(chain + "define void @f20() { %a = add i64 1, 2  ret void }", "@f0"))
    )
    assert "f0 → f1 → f2 → 15 more calls → f18 → f19 → f20 → line 21" in shown


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("%<|>a = fptosi double 1.0 to i32", "`%a: i32`\n\nSets **Doubles**, **DX11_1_DoubleExtensions**."),
        (
            "%a = fadd double 1.0, 2.0\n%<|>b = fdiv float 1.0, 2.0",
            "quirk: LLVM sets it for any of them that comes after a double",
        ),
        (dxil("%<|>a = fadd <2 x double> undef, undef"), "Needs but does not set **EnableDoublePrecision**"),
        ("define void @f(i32 %<|>n) {\nret void\n}", "`%n: i32`, parameter 1 of `f`"),
        ("%a = add i32 1,\n%b = add i32 %<|>a, 1", "which does not parse"),
        (marked(example("blur.ll"), "524304"), "- **WaveOps** (bit 19)"),
        ("; CHECK: Shader Flags Value: 0x0000<|>0044\nret void", "- **DX11_1_DoubleExtensions** (bit 6)"),
        (";CHECK-LABEL: ; Function pull : 0x0000<|>0004\nret void", "- **Doubles** (bit 2)"),
        ("; CHECK-DAG: ![[P]] = !{i32 0, i64 <|>1048576}\nret void", "- **Int64Ops** (bit 20)"),
    ],
)
def test_hover_says(text, expected):
    assert expected in hover_text(text)


def test_lens_titles():
    assert [lens.title for lens in flag_lenses(example("bugs.ll"))] == [
        "0x00080000 · WaveOps",
        "module 0x00080010 · EnableRawAndStructuredBuffers, WaveOps (declared 0x00000010)",
    ]
    assert flag_lenses(example("average.ll"))[0].title.endswith("(under LLVM's DirectX rules)")
    assert [lens.title for lens in flag_lenses("%1 = call i1 @dx.op.waveIsFirstLane(i32 110)")] == [
        "0x00080000 · WaveOps (partial)"
    ]


def test_lens_lists_each_flags_first_cause_first():
    labels = [target.label for target in flag_lenses(example("orbit.ll"))[0].targets()]
    assert labels[:3] == [
        "Doubles: line 12, fpext double",
        "DX11_1_DoubleExtensions: line 13, fdiv double",
        "Doubles: line 13, fdiv double",
    ]


@pytest.mark.parametrize("name", ["[x](http://e.example)", "<b>*a*_b_", "a`b``c", "# www.e.example"])
def test_text_from_the_file_stays_text(name):
    for render in (markdown.text, markdown.code):
        assert markdown.to_plain(render(name)) == name
    assert "](" not in markdown.text(name).replace("\\]", "")
