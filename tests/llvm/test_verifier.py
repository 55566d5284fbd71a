"""LLVM's verdicts. A line that ends in `; <- RULE` must get that error, and no other line may get one."""

import re
from inspect import cleandoc

import pytest

from shaderlens.base.settings import Settings
from shaderlens.rules.diagnose import diagnose
from shaderlens.rules.rule import all_rules
from shaderlens_server.llvm.verdicts import llvm_diagnostics
from tests.support import EXAMPLES, example, parse


def verdicts(text, **settings):
    source, chosen = parse(text), Settings(**settings)
    return llvm_diagnostics(source, chosen, diagnose(source, chosen))


def check(text):
    lines = enumerate(cleandoc(text).split("\n"))
    expected = [(number, found[1]) for number, line in lines if (found := re.search(r"; <- (\w+)", line))]
    found = verdicts(text)
    assert [(one.range.start.line, one.code) for one in found] == expected
    return found


def marked(text, where):
    return cleandoc(text).split("\n")[where.start.line][where.start.column : where.end.column]


@pytest.mark.parametrize("rule", [r for r in all_rules().values() if r.needs_llvm], ids=lambda r: r.name)
def test_the_examples_of_each_rule(rule):
    assert [found.code for found in verdicts(rule.scaffold(rule.wrong))] == [rule.name]
    assert verdicts(rule.scaffold(rule.right)) == []


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.ll")), ids=lambda path: path.name)
def test_llvm_has_nothing_against_the_examples(path):
    assert verdicts(example(path.name)) == []


@pytest.mark.parametrize(
    "instruction",
    [
        "%r = fadd i32 %i, %i",
        "%r = add float %f, %f",
        "%r = icmp eq float %f, %f",
        "%r = fcmp oeq i32 %i, %i",
        "%r = fadd float %f, 1",
        "%r = add i32 %i, 0.5",
        "%r = zext i32 %i to i16",
        "%r = select i32 %i, float %f, float %f",
        "%r = select i1 true, float %f, i32 %i",
        "%r = extractelement float %f, i32 0",
        "%r = insertelement <2 x float> undef, i32 %i, i32 0",
        "%r = shufflevector <2 x i32> undef, <3 x i32> undef, <2 x i32> zeroinitializer",
        "%r = extractvalue { i32 } undef, 1",
        "%r = insertvalue { i32 } undef, float %f, 0",
        "%r = fadd <2 x float> <float 1.0, i32 2>, undef",
        "%r = fadd <2 x float> <float 1.0>, undef",
        "%r = load float, i32 %i",
        "%r = getelementptr float, ptr null, float %f",
        "%r = load i32, ptr @shared",
        "%r = store i32 %i, ptr null",
        "call void (i32) @f(float %f)",
        "br i32 %i, label %exit, label %exit",
        "ret i32 %i",
    ],
)
def test_type_errors(instruction):
    check(f"""
        @shared = addrspace(3) global i32 0
        define void @f(i32 %i, float %f) {{
          {instruction} ; <- LlvmWrongType
          ret void
        exit:
          ret void
        }}""")


def test_a_mistyped_operand_is_marked_and_leads_to_its_definition():
    text = """
        define float @f(target("dx.RawBuffer", i8, 0, 0) %buffer) {
          %r = call float @llvm.dx.f(target("dx.RawBuffer", i8, 0, 0) %buffer, ptr @"größe", float %buffer) ; <- LlvmWrongType
          ret float %r
        }
        @"größe" = global i32 0"""
    [found] = check(text)
    assert (
        found.message
        == """'%buffer' defined with type 'target("dx.RawBuffer", i8, 0, 0)' but expected 'float'."""
    )
    assert cleandoc(text).split("\n")[1][found.range.start.column :].startswith("%buffer) ;")
    assert [(where.start.line, marked(text, where)) for where, _ in found.notes] == [(0, "%buffer")]


def test_every_fault_is_found_and_none_echoes():
    found = check("""
        @scale = global float 1 ; <- LlvmWrongType
        define float @f(float %x, i1 %c) {
        entry:
          %twice = fadd i32 %x, %x ; <- LlvmWrongType
          %echo = fmul float %twice, 2.0
          %early = fneg float %late ; <- LlvmNotDominated
          %late = fneg float %x
          %self = fneg float %self ; <- LlvmNotDominated
          switch i1 %c, label %a [
            i1 true, label %b
          ]
        a:
          br label %b
        b:
          %short = phi float [ %x, %a ] ; <- LlvmMalformedPhi
          br label %next
        next:
          %stranger = phi float [ %x, %a ] ; <- LlvmMalformedPhi
          %y = fneg float %x
          %low = phi float [ %x, %b ] ; <- LlvmMalformedPhi
          ret float %y
        }
        define void @g(i32 %i) {
        top:
          switch i32 %i, label %top [ ; <- LlvmMalformedBlock
            i32 0, label %out
          ]
        out:
          %two = phi i32 [ 1, %top ], [ 2, %out ], [ 3, %out ] ; <- LlvmMalformedPhi
          br i1 true, label %out, label %out
        }
        define void @h(i32 %i) {
          switch i32 %i, label %out [
            i32 1, label %out
            i32 1, label %out ; <- LlvmWrongConstant
          ]
        out:
          ret void
        }
        define void @k() {
          %x = add i32 1, 2
        } ; <- LlvmMalformedBlock""")
    assert found[4].message.endswith("into its block, %b. It has none for %entry.")
    assert found[5].message.endswith("It has none for %b. No branch comes here from %a.")


def test_dxil_with_debug_info_and_unnamed_blocks():
    text = """
        target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
        target triple = "dxil-ms-dx"
        %dx.types.Handle = type { i8* }
        define void @main(i1) {
          br i1 %0, label %2, label %4, !dbg !1
        ; <label>:2
          %3 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false), !dbg !1 ; x.hlsl:3
          call void @llvm.dbg.value(metadata %dx.types.Handle %3, i64 0, metadata !2, metadata !DIExpression()), !dbg !1
          br label %4
        ; <label>:4
          %5 = extractvalue %dx.types.Handle %3, 0, !dbg !1 ; <- LlvmNotDominated
          %6 = fadd float 0.1, 1.0 ; <- LlvmWrongConstant
          ret void
        }
        declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #0
        declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #0
        attributes #0 = { nounwind readonly }
        !1 = !DILocation(line: 3, column: 1, scope: !2)
        !2 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "x", scope: !2)"""
    use, constant = check(text)
    assert (marked(text, use.range), use.notes[0][0].start.line) == ("%3", 6)
    assert constant.severity == "error"


def test_other_versions_of_llvm_get_no_error_and_hide_none():
    check("""
        target triple = "dxil-pc-shadermodel6.9-library"
        @old = global i64 zext (i32 ptrtoint (i64* @old to i32) to i64)
        define float @f(float %x, ptr %p) denormal_fpenv(float: preservesign) !dbg !0 {
          %h = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false)
          %a = call float @llvm.dx.invented.tomorrow(target("dx.TypedBuffer", float, 1, 0, 0) %h, float %b) ; <- LlvmNotDominated
          %b = fadd float %x, f0x3DCCCCCD
          %c = fmul float %b, +inf
          %d = fadd float %c, fadd (float 1.0, float 2.0)
          call void @llvm.memset.p0i8.i32(i8* %p, i8 0, i32 4, i32 4, i1 false)
          %e = call float @llvm.sqrt.f64(float %d)
          ret float %e
        }
        !0 = distinct !DISubprogram(name: "f")""")


def test_an_inexact_decimal_is_only_a_warning_outside_dxil():
    [found] = verdicts("define float @f() {\n  ret float 0.1\n}")
    assert (found.code, found.severity) == ("LlvmWrongConstant", "warning")


@pytest.mark.parametrize(
    "text",
    [
        "%y = fadd float %x, 1.0\nret i32 %z",
        "define void @f() {\n  %v = load i32, i32 addrspace(3)* @unknown\n  ret void\n}",
        "define i32 @f(%struct.Unknown %s) {\n  %v = extractvalue %struct.Unknown %s, 0\n  ret i32 %v\n}",
        "define i32 @f() {\na:\n  br label %b\n  ...\nb:\n  %v = phi i32 [ 0, %a ], [ 1, %b ]\n  ret i32 %v\n}",
        "define void @f() {\n  %x = add i32 1, 2",
    ],
)
def test_fragments_get_nothing(text):
    assert verdicts(text) == []


def test_own_findings_are_not_repeated_and_cost_only_their_function():
    check("""
        target triple = "dxil-pc-shadermodel6.6-library"
        define void @half_typed() {
          %x = fadd flo
          ret i32 0
        }
        define void @lost_label() {
          br label %nowhere
        somewhere:
          %x = phi i32 [ 0, %0 ]
          ret void
        }
        define void @lost_value() {
          %x = add i32 %nothing, 1
          %y = fadd float %x, 1.0 ; <- LlvmWrongType
          call void @half_typed()
          ret void
        }""")


def test_each_module_of_a_file_is_judged_alone():
    check("""
        ;--- good.ll
        define i32 @f() {
          ret i32 0
        }
        ;--- bad.ll
        define i32 @f() {
          ret void ; <- LlvmWrongType
        }""")


def test_lines_are_right_far_into_a_function():
    filler = "".join(f"  %v{n} = add i32 {n}, 1\n" for n in range(1500))
    check(
        f"\ndefine void @f() {{\n{filler}  %a = add i32 %b, 1 ; <- LlvmNotDominated\n  %b = add i32 1, 1\n  ret void\n}}"
    )


def test_settings_turn_it_off_or_down():
    text = "define i32 @f() {\n  ret void\n}"
    assert verdicts(text, run_verifier=False) == []
    assert [found.severity for found in verdicts(text, severities=(("LlvmWrongType", "hint"),))] == ["hint"]


def test_dxc_s_marker_for_precise_may_precede_its_value():
    text = """
        declare void @dx.attribute.precise.float(float) !dx.precise !0
        define void @main() {
          call void @dx.attribute.precise.float(float %sum)
          %sum = fadd float 1.0, 2.0
          ret void
        }
        !0 = !{i32 1}"""
    check(text)
    assert diagnose(parse(text), Settings()) == []


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("%a = load i32, i32* getelementptr (i32, i32* null, i32 %i)", "LlvmWrongConstant"),
        ("%a = alloca <2 x [2 x float]>", "LlvmWrongType"),
    ],
)
def test_what_no_constant_or_type_of_dxil_may_be(line, rule):
    call = "call void @dx.op.discard(i32 82, i1 true)"
    text = f'target triple = "dxil-ms-dx"\ndefine void @f(i32 %i) {{\n{line}\n{call}\nret void\n}}'
    assert [found.code for found in verdicts(text)] == [rule]
