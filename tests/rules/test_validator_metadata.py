"""The validator's verdicts on metadata and declarations, beyond each rule's two examples."""

import pytest

from shaderlens.base.registry import log
from shaderlens.base.settings import Settings
from shaderlens.model.source import Source
from shaderlens.passes.flags.catalog import Bit
from shaderlens.passes.flags.masks import module_flags
from shaderlens.rules.checks.dxil.validation import validate
from shaderlens.rules.manual import NEVER_RAISED
from shaderlens.rules.rule import all_rules
from shaderlens.rules.validator.dispatch import Registered
from shaderlens.rules.validator.examples import example_fields, example_signature, example_uav
from shaderlens.rules.validator.scaffold import scaffold
from shaderlens.syntax.document import Position, Range
from tests.support import diagnostics_of


def found_in(example, severity="error"):
    """Each finding's rule, with the text that it underlines."""
    text = scaffold(example)
    lines = text.strip().split("\n")
    return {
        (found.code, lines[found.range.start.line][found.range.start[1] : found.range.end[1]])
        for found in diagnostics_of(text)
        if found.severity == severity
    }


def codes(example):
    return {code for code, _ in found_in(example)}


def inputs(*elements, profile="ps_6_5"):
    return example_signature(profile, 0, *elements)


DIVISION = "%a = sdiv i32 %n, 0"
TANGLE = "br i1 true, label %a, label %b\na:\nbr label %b\nb:\nbr i1 true, label %a, label %end\nend:"
TILE = "; cs_6_0\n@tile = external addrspace(3) global [8 x i32]\n"
STEP = "getelementptr [8 x i32], [8 x i32] addrspace(3)* @tile"


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        (inputs(example_fields("INDEX", of=5, mode=4)), ("MetaIntegerInterpMode", "i8 4")),
        (inputs(example_fields(columns=2, column=3)), ("MetaSignatureOutOfRange", "i8 3")),
        (inputs(example_fields(row=32)), ("MetaSignatureOutOfRange", "i32 32")),
        ("; gs_6_0\n!0 = !{i32 1, !3}\n!3 = !{i32 3, i32 3, i32 1, i32 5, i32 40}", ("SmGSInstanceCountRange", "i32 40")),
        ("; gs_6_0\n!0 = !{i32 1, !3}\n!3 = !{i32 3, i32 3, i32 16, i32 5, i32 1}", ("SmGSValidOutputPrimitiveTopology", "i32 16")),
        ("; cs_6_0\n!0 = !{i32 4, !3}\n!3 = !{i32 2, i32 3, i32 65}", ("SmThreadGroupChannelRange", "i32 65")),
        (example_uav("19"), ("SmInvalidResourceKind", "i32 19")),
        ('; cs_6_0\n!0 = !{i32 4, !3}\n!3 = !{i32 2, !"two", i32 1}', ("MetaWellFormed", '!"two"')),
        ("!0 = !{i32 77, i32 1}", ("MetaWellFormed", "i32 77")),
        ("!2 = !{null, null}", ("MetaWellFormed", "!2")),
        ("%a = fadd float 1.0, 2.0, !own !3\n!3 = !{}", ("MetaUsed", "!own")),
        (f"{TILE}%row = {STEP}, i32 1", ("InstrInBoundsAccess", "i32 1")),
    ],
)  # fmt: skip
def test_a_finding_stands_on_what_must_change(example, expected):
    assert found_in(example) == {expected}


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        # A system value that a stage only passes on is a user semantic there.
        (inputs(example_fields("SV_Position", 3, mode=0, columns=2), profile="vs_6_0"), ""),
        (inputs(example_fields("SV_PrimitiveID", 10, of=5, mode=1, row=-1, column=-1), profile="gs_6_0"), ""),
        (inputs(example_fields("ANY", 3, mode=4, columns=4)), ""),
        (inputs(example_fields("fog"), example_fields("FOG", row=1)), "MetaNoSemanticOverlap"),
        (inputs(example_fields(), example_fields("FOG", of=8, column=1)), ""),
        (inputs(example_fields(mode=0), example_fields("FOG", column=1)), ""),
        (inputs(example_fields(), example_fields("FOG", mode=0, column=1)), "MetaInterpModeInOneRow"),
        # An entry point's kind decides what its signatures mean, and the module's stage its operations.
        ("call void @dx.op.discard(i32 82, i1 true)\n!0 = !{i32 8, i32 32}", "SmSemantic"),
        ("; lib_6_3\n%x = call i32 @dx.op.dispatchRaysIndex.i32(i32 145, i8 0)\n!0 = !{i32 8, i32 99}", "SmOpcode SmIncompatibleOperation SmIncompatibleStage"),
        ("; cs_6_0\n!0 = !{}", "SmThreadGroupChannelRange SmMaxTheadGroup"),
        # Early depth-stencil shares its byte with the domain.
        ("; ds_6_0\n!0 = !{i32 0, i64 8, i32 2, !{i32 0, i32 3}}", ""),
        ("!dx.valver = !{!3}\n!3 = !{i32 1, i32 11}", "MetaVersionSupported"),
        ('target triple = "dxil-pc-shadermodel6.5-pixel"', "MetaTarget"),
        ('!91 = !{void (i32)* @main, !"main", !2, !1, !0}', "MetaWellFormed"),
        ("!dx.subobjects = !{}", "MetaKnown"),
        ("; lib_6_3\n!dx.subobjects = !{}", ""),
        ("%a = add i32 1, 2, !pix-dxil-inst-num !3\n!3 = !{i32 3, i32 0}", ""),
        ("define void @dx.op.own(i32 %x) {\nret void\n}", ""),
        ("@g = global [2 x i32] zeroinitializer\n%v = load i32, i32* getelementptr ([2 x i32], [2 x i32]* @g, i32 0, i32 1)", ""),
        ("%slot = alloca [4 x i8]", "TypesI8"),
        ("; lib_6_3\n%box = alloca { i32 }\n%inside = bitcast { i32 }* %box to i32*", ""),
        ("%both = extractvalue { i32, i1 } zeroinitializer, 1", "InstrExtractValue"),
    ],
)  # fmt: skip
def test_verdict(example, expected):
    assert codes(example) == set(expected.split())


@pytest.mark.parametrize(
    ("use", "expected"), [("", set()), ("%same = icmp eq i8* %bytes, null", {"TypesI8"})]
)
def test_a_byte_pointer_is_only_for_lifetime_markers(use, expected):
    cast = "%slot = alloca i32\n%bytes = bitcast i32* %slot to i8*\ncall void @llvm.lifetime.start(i64 4, i8* %bytes)"
    assert codes(f"; cs_6_6\ndeclare void @llvm.lifetime.start(i64, i8*)\n{cast}\n{use}") == expected


def test_irreducible_flow_is_an_error_only_where_the_validator_keeps_its_verdict():
    earlier = f"define void @earlier() {{\n{TANGLE}\nret void\n}}"
    assert found_in(TANGLE) == found_in(earlier, "warning") == {("FlowReducible", "br")}
    assert codes(earlier) == set()


@pytest.mark.parametrize(
    "code",
    [
        f"%cell = {STEP}, i32 0, i32 -1",
        f"%cell = {STEP}, i32 %n, i32 8",
        "%v = load i32, i32 addrspace(3)* getelementptr ([8 x i32], [8 x i32] addrspace(3)* @tile, i32 0, i32 8)",
        "%v = load i32, i32 addrspace(3)* getelementptr ([8 x i32], [8 x i32] addrspace(3)* @tile, i32 1, i32 0)",
        f"%cell = {STEP}, i32 1, i32 %n",
        f"%cell = {STEP}, i32 0, i32 0\n%a = alloca [4 x i32]\n%p = getelementptr [4 x i32], [4 x i32]* %a, i32 1, i32 %n",
        f"%cell = {STEP}, i32 0, i32 0\n%s = alloca {{ [2 x i32], i32 }}\n%p = getelementptr {{ [2 x i32], i32 }}, {{ [2 x i32], i32 }}* %s, i32 0, i32 0, i32 2",
    ],
)
def test_an_index_that_the_validator_misses_is_a_warning(code):
    assert codes(TILE + code) == set()
    assert [rule for rule, _ in found_in(TILE + code, "warning")] == ["IndexOutOfRange"]


@pytest.mark.parametrize(
    ("count", "indices"), [("", "0, i32 %n"), (", i32 2", "1, i32 %n"), ("", "1, i32 0")]
)
def test_no_warning_inside_an_alloca_or_beside_the_error(count, indices):
    code = f"%a = alloca [4 x i32]{count}\n%p = getelementptr [4 x i32], [4 x i32]* %a, i32 {indices}"
    assert not found_in(code, "warning")


def test_an_index_that_the_validator_finds_is_reported_once():
    assert found_in(f"{TILE}%cell = {STEP}, i32 0, i32 8", "warning") == set()


@pytest.mark.parametrize(
    ("write", "is_warned"),
    [("", True), ("store i32 1, i32 addrspace(3)* %cell", False), ("%old = atomicrmw add i32 addrspace(3)* %cell, i32 1 seq_cst", False)],
)  # fmt: skip
def test_an_initialiser_does_not_store_to_group_shared_memory(write, is_warned):
    code = f"; cs_6_0\n@tile = addrspace(3) global [8 x i32] zeroinitializer\n%cell = {STEP}, i32 0, i32 %n\n{write}\n%v = load i32, i32 addrspace(3)* %cell"
    assert (("GroupSharedNeverStored", "load") in found_in(code, "warning")) == is_warned


def test_metadata_that_cannot_be_loaded_hides_only_what_rests_on_it():
    assert codes(f"{DIVISION}\n!2 = !{{!{{!{{i32 0}}}}, null, null}}\n!my.own = !{{}}") == {
        "MetaWellFormed",
        "InstrNoIDivByZero",
    }


def broken(*arguments):
    raise ZeroDivisionError("by design")


@pytest.mark.parametrize(
    "place", ["admissions", "loading", "metadata", "entries", "modules", "by_opcode", "by_each", "functions"]
)
def test_a_check_that_raises_is_named_and_stops_no_other(monkeypatch, place):
    all_rules()
    keys = {"by_opcode": "sdiv", "by_each": broken, "functions": "entry"}
    registered = getattr(Registered, place)
    with_broken = (
        {**registered, keys[place]: [broken, *registered.get(keys[place], ())]}
        if place in keys
        else [broken, *registered]
    )
    monkeypatch.setattr(Registered, place, with_broken)
    monkeypatch.setattr(log, "disabled", True)
    found = diagnostics_of(
        scaffold(f"{DIVISION}\n!my.own = !{{}}\ndeclare float @dx.op.unary.f32(i32, float)")
    )
    errors = [each for each in found if each.severity == "error"]
    assert sorted(each.code for each in errors) == [
        "CheckFailed",
        "DeclUsedExternalFunction",
        "InstrNoIDivByZero",
        "MetaKnown",
    ]
    assert "broken" in errors[0].message


def test_an_edit_to_code_runs_no_check_of_metadata(monkeypatch):
    all_rules()
    calls = []
    for place in ("loading", "metadata", "entries"):
        monkeypatch.setattr(Registered, place, [lambda *_, place=place: calls.append(place) or ()])
    source = Source.parse(scaffold("%a = add i32 1, 2"))
    line = source.document.text.split("\n").index("%a = add i32 1, 2")
    edited = source.edited(Range(Position(line, 0), Position(line, 0)), "%b = add i32 3, 4\n")
    for each in (source, edited):
        list(validate(each.modules[0], Settings()))
    assert calls == ["loading", "metadata", "entries"]


def test_no_rule_is_both_checked_and_said_never_to_fire():
    assert NEVER_RAISED.keys().isdisjoint(all_rules())


SLOPE = "%slope = call float @dx.op.unary.f32(i32 83, float 1.0)"
NODE = "i32 8, i32 15, i32 13, i32 1, i32 4, !{i32 1, i32 1, i32 1}"
RECORD = "i32 20, !{!{i32 1, i32 97}}"
STAGE = {"SmIncompatibleStage", "SmIncompatibleOperation"}


def validator(minor, producer="dxc 1.9"):
    return f'\n!dx.valver = !{{!7}}\n!7 = !{{i32 1, i32 {minor}}}\n!llvm.ident = !{{!8}}\n!8 = !{{!"{producer}"}}'


def annotated_struct(parts):
    return f"!dx.typeAnnotations = !{{!3}}\n!3 = !{{i32 0, %Resource undef, !{{i32 4, {parts}}}}}"


def annotations(profile, subject):
    listing = f"!3 = !{{i32 {subject}, void ()* @main, !{{!{{i32 0, !{{}}, !{{}}}}}}}}"
    return f"; {profile}\n!dx.typeAnnotations = !{{!3}}\n{listing}"


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        (f"; cs_6_6\n{SLOPE}{validator(7)}", STAGE),
        (f"; cs_6_6\n{SLOPE}{validator(8)}", set()),
        (f"; cs_6_6\n{SLOPE}{validator(7, 'dxcoob 1.7.2308.7')}", set()),
        (f"; ps_6_6\n{SLOPE}{validator(7)}", set()),
        ("; lib_6_8\n!95 = !{i32 11, !{i32 32}}", {"SmWaveSizeNeedsSM66or67"}),
        ("; lib_6_8\n!95 = !{i32 24, i32 64}", {"MetaWellFormed"}),
        (f"; lib_6_8\n!0 = !{{{NODE}, {RECORD}}}", set()),
        (f"; lib_6_8\n!0 = !{{{NODE}, {RECORD}, {RECORD}}}", {"DeclMultipleNodeInputs"}),
        ("; lib_6_3\n!dx.entryPoints = !{!90, !91, !90}", set()),
        (annotations("cs_6_1", 4), set()),
        (annotations("cs_6_2", 4), {"MetaWellFormed"}),
        ("!llvm.ident = !{!3}\n!3 = !{i32 1}", {"BitcodeValid"}),
        ('!llvm.module.flags = !{!3}\n!3 = !{i32 2, !"a", i32 1}', set()),
        ('!llvm.module.flags = !{!3, !3}\n!3 = !{i32 2, !"a", i32 1}', {"BitcodeValid"}),
        ("call void @dx.op.discard.f32(i32 82, i1 true)", {"InstrIllegalDXILOpFunction"}),
        ("; as_6_5\n%P = type { i32 }\n%p = alloca %P\ncall void @dx.op.go(i32 173, i32 1, i32 1, i32 1, %P* %p)", set()),
        ("%row = call %dx.types.CBufRet.f16.8 @dx.op.cbufferLoadLegacy.f16(i32 59, %dx.types.Handle %cbuffer, i32 0)", {"InstrOload"}),
        ("; cs_6_0\n@on = external addrspace(3) global i1\n%old = atomicrmw or i1 addrspace(3)* @on, i1 true seq_cst", {"BitcodeValid"}),
        ("@all = internal global [1 x i32] undef\nstore float 1.0, float* getelementptr ([1 x i32], [1 x i32]* @all, i32 0, i32 0)", {"WrongPointerType"}),
        ("; cs_6_9\n%query = call i32 @dx.op.allocateRayQuery2(i32 258, i32 undef, i32 1)", {"DeclAllocateRayQuery2FlagsAreConst"}),
        ("; hs_6_0\n!0 = !{i32 3, !{void ()* @patch, i32 3, i32 3, i32 1, i32 1, i32 2, float 4.0}, i32 7, i32 8}", {"MetaWellFormed"}),
        ('; lib_6_3\n!91 = !{void ()* @main, !"main", null, i32 1, !0}', set()),
        ('; lib_6_3\n!91 = !{void ()* @main, !"main", i32 1, null, !0}', {"MetaWellFormed"}),
        ("; hs_6_0\n!0 = !{i32 0, i64 8, i32 3, !{void ()* @patch, i32 3, i32 3, i32 1, i32 1, i32 2, float 4.0}}", {"MetaWellFormed"}),
        ("%slot = alloca i32\n%a = load i32, i32* %slot, !range !3\n!3 = !{i32 1, i32 1}", set()),
        ("%slot = alloca i32\n%a = load i32, i32* %slot, !range !3\n!3 = !{i32 0, i32 0}", {"BitcodeValid"}),
        ("; cs_6_6\n%heap = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 %flag, i1 false)", {"InstrOpConst"}),
        (annotated_struct("!{i32 7, i32 9}, !{i32 0, !{!{i32 1, i64 4}}}"), set()),
        (annotated_struct("!{i32 7, i32 9}, !{i32 0, !{!{i32 2, i64 4}}}"), {"MetaWellFormed"}),
        (annotated_struct("!{i32 0, i32 9}"), {"MetaWellFormed"}),
        ("%slot = alloca i32\nstore float 1.0, float* %slot", {"WrongPointerType"}),
        ("@slot = internal global i32 0\nstore float 1.0, float* @slot", {"WrongPointerType"}),
    ],
)  # fmt: skip
def test_verdicts_at_the_edges_of_rules(example, expected):
    assert codes(example) == expected


def test_a_constant_is_no_handle():
    load = "%size = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle undef, i32 0)"
    assert codes(load) >= {"InstrNoReadingUninitialized", "InstrHandleNotFromCreateHandle"}


def flags(example):
    return module_flags(Source.parse(scaffold(example)).modules[0]).mask


def test_a_uav_from_the_heap_may_not_alias_under_validator_1_7_too():
    heap = "%raw = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)"
    kind = "%dx.types.ResourceProperties { i32 4107, i32 0 }"
    view = f"%view = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %raw, {kind})"
    assert flags(f"; cs_6_7\n{heap}\n{view}{validator(7)}") & Bit.MayNotAlias


def test_a_wide_atomic_is_on_the_heap_unless_its_binding_is_a_declared_range():
    operands = "i32 78, %dx.types.Handle %rw.bytes, i32 0, i32 0, i32 undef, i32 undef, i64 1"
    text = scaffold(f"; cs_6_6\n%old = call i64 @dx.op.atomicBinOp.i64({operands})")
    longer = text.replace("ResBind { i32 0, i32 0,", "ResBind { i32 0, i32 1,")
    masks = [module_flags(Source.parse(each).modules[0]).mask for each in (text, longer)]
    assert masks[1] ^ masks[0] == Bit.Atomic64Heap


def test_a_library_s_variable_that_is_no_resource_makes_no_handle():
    example = """; lib_6_3
@Albedo = external constant %Resource
%loaded = load %Resource, %Resource* @Albedo
%view = call %dx.types.Handle @dx.op.createHandleForLib.Resource(i32 160, %Resource %loaded)
%size = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %view, i32 0)"""
    assert codes(example) >= {"DeclNotUsedExternal", "InstrHandleNotFromCreateHandle"}
