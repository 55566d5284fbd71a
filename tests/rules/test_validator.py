"""The validator's verdicts beyond each rule's two examples. `; error: Rule` marks a line that must have it."""

import re
from inspect import cleandoc

import pytest

from shaderlens.base.settings import Settings
from shaderlens.model.operations import operations
from shaderlens.model.prototypes import numeric_overloads, prototype
from shaderlens.rules.checks.dxil.validation import validate
from shaderlens.rules.rule import all_rules
from shaderlens.rules.validator.examples import example_fields, example_signature
from shaderlens.rules.validator.scaffold import scaffold
from tests.support import diagnostics_of, module_of

HANDLE = "%dx.types.Handle"
RESULT = "call %dx.types.ResRet.f32 @dx.op"


def errors(text):
    return [found for found in diagnostics_of(text) if found.severity == "error"]


def check_text(text):
    text = cleandoc(text)
    marks = (re.search(r"; error: (.*)", line) for line in text.split("\n"))
    expected = {(number, rule) for number, mark in enumerate(marks) if mark for rule in mark[1].split()}
    assert {(found.range.start.line, found.code) for found in errors(text)} == expected


def check(example):
    check_text(scaffold(cleandoc(example)))


def messages(example):
    return {found.code: found.message for found in errors(scaffold(cleandoc(example)))}


def replaced(text, old, new):
    assert old in text
    return text.replace(old, new)


def slots(kind, count, total, value):
    return ", ".join([f"{kind} {value}"] * count + [f"{kind} undef"] * (total - count))


def annotated(kind, operation):
    """`operation` on `%resource`, a float SRV of any kind."""
    return f"""; ps_6_6
        %heap = call {HANDLE} @dx.op.createHandleFromHeap(i32 218, i32 7, i1 false, i1 false)
        %resource = call {HANDLE} @dx.op.annotateHandle(i32 216, {HANDLE} %heap, %dx.types.ResourceProperties {{ i32 {kind}, i32 1033 }})
        {operation}"""


@pytest.mark.parametrize(
    ("kind", "coordinates", "offsets"),
    [(1, 1, 1), (2, 2, 2), (4, 3, 3), (5, 3, 0), (6, 2, 1), (7, 3, 2), (9, 4, 0)],
)
def test_each_texture_kind_takes_its_own_coordinates_and_offsets(kind, coordinates, offsets):
    def codes(coordinates, offsets):
        place = f"{slots('float', coordinates, 4, '0.5')}, {slots('i32', offsets, 3, 1)}"
        call = f"%texel = {RESULT}.sampleLevel.f32(i32 62, {HANDLE} %resource, {HANDLE} %sampler, {place}, float 0.0)"
        return set(messages(annotated(kind, call)))

    assert codes(coordinates, offsets) == codes(coordinates, 0) == set()
    assert codes(coordinates - 1, offsets) == {"InstrResourceCoordinateMiss"}
    assert codes(4, offsets) == ({"InstrResourceCoordinateTooMany"} if coordinates < 4 else set())
    assert codes(coordinates, 3) == ({"InstrResourceOffsetTooMany"} if offsets < 3 else set())
    assert codes(coordinates, 1) == ({"InstrResourceOffsetMiss"} if offsets > 1 else set())


@pytest.mark.parametrize(
    ("kind", "undefined"), [(1, "yz"), (2, "z"), (4, ""), (5, "z"), (6, "z"), (7, ""), (10, "yzw")]
)
def test_each_kind_has_its_own_dimensions(kind, undefined):
    lines = [f"%size = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, {HANDLE} %resource, i32 undef)"]
    lines += [f"%lane{lane} = extractvalue %dx.types.Dimensions %size, {lane}" for lane in range(4)]
    found = errors(scaffold(annotated(kind, "\n".join(lines))))
    assert "".join(each.message[1] for each in sorted(found, key=lambda each: each.notes)) == undefined


def test_every_numeric_overload_of_every_operation_is_admitted():
    calls = []
    for operation in operations().values():
        for overload in numeric_overloads(operation, (4,)):
            name, result, parameters = prototype(operation, overload, False)
            operands = [f"i32 {operation.opcode}", *(f"{of} zeroinitializer" for of in parameters[1:])]
            calls.append(f"call {result} {name}({', '.join(operands)})")
    module = module_of(scaffold("\n".join(["; lib_6_10", *calls])))
    codes = {finding.rule.name for finding in validate(module, Settings())}
    assert len(calls) > 500
    assert "SmOpcode" in codes
    assert not codes & {
        "InstrOload",
        "InstrCallOload",
        "InstrIllegalDXILOpFunction",
        "InstrIllegalDXILOpCode",
    }


def test_a_level_of_detail_takes_no_array_slice():
    call = f"%level = call float @dx.op.calculateLOD.f32(i32 81, {HANDLE} %resource, {HANDLE} %sampler, float 0.5, float 0.5, float"
    check(annotated(7, f"{call} undef, i1 true)"))
    check(annotated(7, f"{call} 1.0, i1 true) ; error: InstrResourceCoordinateTooMany"))


@pytest.mark.parametrize(("model", "mark"), [(6, "; error: InstrSampleCompType InstrTextureOffset"), (7, "")])
def test_shader_model_6_7_frees_offsets_and_integer_textures(model, mark):
    place = "float 0.5, float 0.5, float undef, float undef, i32 8, i32 -8, i32 undef"
    check(
        f"; ps_6_{model}\n%texel = {RESULT}.sample.f32(i32 60, {HANDLE} %integers, {HANDLE} %sampler, {place}, float undef) {mark}"
    )


def test_a_store_names_its_lanes_and_resource():
    store = f"call void @dx.op.bufferStore.f32(i32 69, {HANDLE} %rw.buffer, i32 0, i32 undef, float 1.0, float 1.0, float undef, float 1.0, i8 15)"
    assert messages(store) == {
        "InstrUndefinedValueForUAVStore": "The mask 15 writes .xyzw of rw.buffer (RWBuffer), but .z (value2) is undefined."
    }


def test_a_heap_resource_is_named_by_its_index():
    load = f"%value = {RESULT}.bufferLoad.f32(i32 68, {HANDLE} %resource, i32 0, i32 undef)"
    assert messages(annotated(2, load)) == {
        "InstrResourceKindForBufferLoadStore": "BufferLoad needs a buffer, not ResourceDescriptorHeap[7] (Texture2D)."
    }


def test_a_constant_load_from_another_class_is_reported_at_the_handle_and_only_for_a_constant_row():
    def load(row, mark):
        return f"""
            %view = call {HANDLE} @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false) {mark}
            %row = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, {HANDLE} %view, i32 {row})
            ; %buffer is SRV 0."""

    check(load(0, "; error: InstrCBufferClassForCBufferHandle"))
    check(load("%n", ""))


def test_a_handle_outside_its_range_fails_where_it_is_made_and_used():
    check(f"""
        ; %buffer is SRV 0, in register 0.
        %view = call {HANDLE} @dx.op.createHandle(i32 57, i8 0, i32 0, i32 1, i1 false) ; error: InstrOpConstRange InstrHandleNotFromCreateHandle
        %value = {RESULT}.bufferLoad.f32(i32 68, {HANDLE} %view, i32 0, i32 undef) ; error: InstrResourceClassForLoad InstrResourceKindForBufferLoadStore""")


def test_undef_is_legal_only_where_the_validator_excuses_it():
    check("""
        ; cs_6_9
        %slot = alloca i32
        store i32 undef, i32* %slot
        %pair = insertelement <2 x i32> undef, i32 1, i32 0
        %worse = insertelement <2 x i32> undef, i32 undef, i32 0 ; error: InstrNoReadingUninitialized
        %swapped = shufflevector <2 x i32> %pair, <2 x i32> undef, <2 x i32> <i32 1, i32 undef>
        %sine = call float @dx.op.unary.f32(i32 13, float undef)
        %rest = srem i32 %n, 0
        %chosen = select i1 %flag, i32 1, i32 undef ; error: InstrNoReadingUninitialized""")


def test_the_first_column_beyond_an_element_passes():
    check("""
        %z = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 %n, i8 2, i32 undef)
        %w = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 3, i32 undef) ; error: InstrOperandRange""")


def test_a_geometry_shader_has_its_primitive_s_vertices_and_its_declared_streams():
    check(f"""; gs_6_0
%last = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 2)
%beyond = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 3) ; error: InstrOperandRange
call void @dx.op.emitStream(i32 97, i8 0)
call void @dx.op.cutStream(i32 98, i8 1) ; error: InstrOperandRange
!0 = !{{i32 1, !{{i32 3, i32 3, i32 1, i32 5, i32 1}}}}
{example_signature("", 0, example_fields("DEPTH"))}""")


@pytest.mark.parametrize(("profile", "name", "kind"), [("ps_6_0", "SV_Target", 16), ("vs_6_0", "COLOR", 0)])
def test_targets_and_user_semantics_may_stay_unwritten(profile, name, kind):
    check(example_signature(profile, 1, example_fields(name, kind, mode=0, columns=4)))


def test_a_target_is_exempt_only_in_a_pixel_shader():
    example = example_signature("vs_6_0", 1, example_fields("SV_Target", 16))
    assert set(messages(example)) == {"SmUndefinedOutput", "SmSemantic"}


def test_an_incomplete_position_names_its_lane():
    found = messages(all_rules()["SmCompletePosition"].wrong)
    assert found["SmUndefinedOutput"] == "Nothing writes .w of the output SV_Position."


def test_a_hull_shader_answers_only_for_its_patch_constants():
    check("""
        ; hs_6_0
        define void @patch() { ; error: SmUndefinedOutput
          %point = call i32 @dx.op.outputControlPointID.i32(i32 107) ; error: SmOpcodeInInvalidFunction
          ret void
        }
        call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 1.0) ; error: SmOpcodeInInvalidFunction
        !0 = !{i32 3, !{void ()* @patch, i32 3, i32 3, i32 1, i32 1, i32 2, float 64.0}}
        !2 = !{null, !{!3}, !{!4}}
        !3 = !{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, null}
        !4 = !{i32 0, !"SV_TessFactor", i8 9, i8 25, !{i32 0, i32 1}, i8 0, i32 2, i8 1, i32 0, i8 3, null}""")


def test_a_conflict_is_blamed_on_the_deepest_function():
    check("""
        ; lib_6_8
        define void @inner() { ; error: SmIncompatibleStage SmIncompatibleRequiresGroup
          call void @dx.op.barrier(i32 80, i32 9)
          ret void
        }
        define void @outer() {
          call void @inner()
          ret void
        }
        define void @main() { ; error: SmIncompatibleCallInEntry
          call void @outer()
          ret void
        }""")


def test_a_record_completed_on_one_path_may_be_used_after_the_paths_join():
    example = all_rules()["InstrNodeRecordHandleUseAfterComplete"].wrong
    check(
        re.sub(
            r".*outputComplete.*",
            r"br i1 %flag, label %then, label %end\nthen:\n\g<0>\nbr label %end\nend:",
            example,
        )
    )


def test_a_loop_whose_exit_is_half_typed_is_not_endless():
    assert "FlowDeadLoop" not in messages(
        "br label %again\nagain:\nbr i1 %flag, label %again, label %do\ndone:"
    )


def test_a_fragment_gets_only_what_it_proves():
    check_text(f"""
        %u = call float @dx.op.loadInput.f32(i32 4, i32 9, i32 0, i8 0, i32 undef)
        %texel = {RESULT}.sample.f32(i32 60, {HANDLE} %1, {HANDLE} %2, float %u, float %u, float %u, float %u, i32 %3, i32 0, i32 0, float undef)
        %mapped = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 %4)
        call void @dx.op.bufferStore.f32(i32 69, {HANDLE} %5, i32 0, i32 0, float %u, float undef, float undef, float undef, i8 1)
        call void @dx.op.bufferStore.f32(i32 69, {HANDLE} %5, i32 0, i32 0, float %u, float undef, float undef, float undef, i8 3) ; error: InstrUndefinedValueForUAVStore""")


def test_high_level_modules_are_not_validated():
    check(
        'declare void @"dx.hl.op..void (i32)"(i32)\ncall void @"dx.hl.op..void (i32)"(i32 1)\n%sum = fadd float undef, 1.0'
    )


def test_a_pass_dump_is_validated_once_it_has_its_entry_points():
    finished = scaffold("%sum = fadd float undef, 1.0 ; error: InstrNoReadingUninitialized")
    earlier = re.sub(
        r"^!.*| ; error.*",
        "",
        scaffold(all_rules()["SmOperand"].right + "\n%sum = fadd float undef, 1.0"),
        flags=re.M,
    )
    check_text(f"*** IR Dump After A ***\n{earlier}\n*** IR Dump After B ***\n{finished}")


@pytest.mark.parametrize(
    "message",
    [
        "C:\\My shaders\\a.hlsl:27:18: warning: implicit truncation\n  return a + b;\n           ^",
        "In file included from a.hlsl:1:\nb.hlsl:2:1: note: declared here\nfloat f();\n^",
        "warning: no output provided for debug.",
        "error: validation errors\nFunction: main: error: Loop must have break.\nValidation failed.",
    ],
)
def test_the_compiler_s_messages_around_a_module_are_no_errors(message):
    module = scaffold("br label %error\nerror: br label %warning\nwarning: ; The end.")
    check_text(f"{message}\n{module}\n{message}")


def test_unreachable_needs_a_call_that_never_returns():
    check("""
        ; lib_6_3
        %Data = type { float }
        define void @helper() {
          unreachable ; error: InstrAllowed
        }
        define void @main(%Data* %payload, %Data* %attributes) {
          call void @dx.op.ignoreHit(i32 155)
          unreachable
        }
        !0 = !{i32 8, i32 9, i32 6, i32 4, i32 7, i32 4}""")


def test_a_constant_index_must_lie_within_a_vector():
    check("""
        ; cs_6_9
        %slot = alloca <4 x float>
        %last = getelementptr <4 x float>, <4 x float>* %slot, i32 0, i32 3
        %beyond = getelementptr <4 x float>, <4 x float>* %slot, i32 0, i32 4 ; error: InstrInBoundsAccess""")


def test_an_empty_range_at_register_0_has_no_end():
    text = scaffold(all_rules()["InstrResourceClassForLoad"].right)
    check_text(replaced(text, '"buffer", i32 0, i32 0, i32 1', '"buffer", i32 0, i32 0, i32 0'))


def test_a_library_s_handle_of_undef_is_no_resource():
    check(f"""
        ; lib_6_3
        %view = call {HANDLE} @dx.op.createHandleForLib.Resource(i32 160, %Resource undef) ; error: InstrHandleNotFromCreateHandle InstrCBufferClassForCBufferHandle
        %row = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, {HANDLE} %view, i32 0)""")


def test_a_mistaken_opcode_is_named():
    assert messages("%larger = call float @dx.op.binary.f32(i32 13, float 1.0, float 2.0)") == {
        "InstrCallOload": "Sin takes 1 operand after its opcode, not 2. @dx.op.binary.f32 is not the function of opcode 13, Sin."
    }


def test_a_broken_store_does_not_leave_its_output_unwritten():
    text = scaffold(all_rules()["SmUndefinedOutput"].right).replace("float 1.0)", "float")
    assert [found.code for found in errors(text) if not found.code.startswith("Syntax")] == []


def test_huge_and_recursive_types_end():
    check("""
        ; cs_6_0
        %Loop = type { %Loop, [4294967295 x float] }
        @huge = external addrspace(3) global [4294967295 x float]
        %first = getelementptr [4294967295 x float], [4294967295 x float] addrspace(3)* @huge, i32 0, i32 0 ; error: SmMaxTGSMSizeOnEntry
        %loop = alloca %Loop""")


def test_pix_may_take_a_variable_apart():
    check("""
        %Pair = type { float, i32 }
        %slot = alloca %Pair
        %both = load %Pair, %Pair* %slot
        %added = extractvalue %Pair %both, 0, !pix-dxil-inst-num !{i32 3, i32 2}
        %own = extractvalue %Pair %both, 1 ; error: InstrExtractValue""")
