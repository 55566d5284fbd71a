"""Each `; expect` comment gives the message on its line; no other line may have a lane finding."""

from inspect import cleandoc
from random import Random

import pytest

from shaderlens.model.source import Source
from shaderlens.passes.lanes.suspects import suspects
from shaderlens.rules.checks.lanes.loads import OUTSIDE_FORMAT, OUTSIDE_MASK
from shaderlens.rules.checks.lanes.outputs import NEVER_WRITTEN, SOME_PATHS
from shaderlens.rules.validator.examples import scaffold
from shaderlens.syntax.document import CHUNK_LINES
from tests.passes.vector_programs import Program
from tests.support import EXAMPLES, codes_of, diagnostics_of, example, fixed


def lane_findings(text):
    return [found for found in diagnostics_of(text) if found.code.startswith("Lane")]


def check(text):
    lines = enumerate(cleandoc(text).split("\n"))
    expected = [(row, message) for row, line in lines for message in line.split("; expect ")[1:]]
    assert [(found.range.start.line, found.message) for found in lane_findings(text)] == expected


def function(body, result="void"):
    end = "ret void\n" if result == "void" else ""
    return f"define {result} @f(ptr %out, <4 x float> %in, float %u, i32 %i, i1 %c) {{\nentry:\n{cleandoc(body)}\n{end}}}\n"


HALF_SET = "%v = insertelement <2 x float> poison, float %u, i32 0\n"
STORE = "store <2 x float> %v, ptr %out"


@pytest.mark.parametrize(
    "triple", ["dxil-pc-shadermodel6.6-library", "spirv-unknown-vulkan1.3", "x86_64-linux"]
)
def test_a_store_names_the_lane_in_each_dialect(triple):
    check(
        f'target triple = "{triple}"\n'
        + function(f"{HALF_SET}{STORE} ; expect Lane .y of %v is undefined and reaches a store.")
    )


def test_the_notes_lead_to_the_origin():
    (found,) = lane_findings(function(f"{HALF_SET}%w = fneg <2 x float> %v\nstore <2 x float> %w, ptr %out"))
    assert [(where.start.line, message) for where, message in found.notes] == [
        (3, "It comes through %v.y."),
        (2, "It starts as lane .y of this poison."),
    ]


def test_branches_indices_and_returns():
    check(function("""
        %pair = insertvalue { i1, i32 } undef, i1 %c, 0
        %n = extractvalue { i1, i32 } %pair, 1
        %p = getelementptr float, ptr %out, i32 %n ; expect %n is undefined and reaches an index (getelementptr).
        %some = select i1 %c, i32 %n, i32 1
        %zero = icmp eq i32 %some, 0
        br i1 %zero, label %done, label %done ; expect %zero is undefined on some paths and reaches the condition of br.
        done:
        ret { i1, i32 } %pair ; expect Lane [1] of %pair is undefined and reaches the return.
    """, "{ i1, i32 }"))  # fmt: skip


def test_long_vectors():
    check(function("""
        %v = insertelement <300 x float> zeroinitializer, float poison, i32 299
        store <300 x float> %v, ptr %out ; expect Lane [299] of %v is undefined and reaches a store.
    """))  # fmt: skip


@pytest.mark.parametrize(
    "body",
    [
        HALF_SET
        + "%s = shufflevector <2 x float> %v, <2 x float> poison, <2 x i32> zeroinitializer\nstore <2 x float> %s, ptr %out",
        HALF_SET + "%s = freeze <2 x float> %v\nstore <2 x float> %s, ptr %out",
        HALF_SET
        + "%s = select <2 x i1> <i1 true, i1 false>, <2 x float> %v, <2 x float> zeroinitializer\nstore <2 x float> %s, ptr %out",
        "%m = alloca float\ncall void @fill(ptr %m)\n%l = load float, ptr %m\nstore float %l, ptr %out",
        "%m = alloca float\nstore ptr %m, ptr %out\n%l = load float, ptr %m\nstore float %l, ptr %out",
        "%m = alloca float\n...\n%l = load float, ptr %m\nstore float %l, ptr %out",
        "%m = alloca float\nstore float 1.0, ptr\n%l = load float, ptr %m\nstore float %l, ptr %out",
        "%h = fadd <4294967295 x float> undef, undef\nstore <4294967295 x float> %h, ptr %out",
        """%m = alloca <2 x float>
        br label %test
        test:
        br i1 %c, label %body, label %done
        body:
        %old = load <2 x float>, ptr %m
        %new = insertelement <2 x float> %old, float %u, i32 %i
        store <2 x float> %new, ptr %m
        br label %test
        done:
        %v = load <2 x float>, ptr %m
        store <2 x float> %v, ptr %out""",
    ],
    ids=[
        "splat",
        "freeze",
        "blend",
        "filled",
        "escaped",
        "omission",
        "half typed",
        "huge",
        "filled by a loop",
    ],
)
def test_no_false_alarm(body):
    check(function(body))


@pytest.mark.parametrize(
    ("guard", "is_reported"),
    [("%c", False), ("%was.set", False), ("%not", True), ("%other", True)],
)
def test_a_use_under_the_condition_that_set_the_value(guard, is_reported):
    text = function(f"""
        %not = xor i1 %c, true
        %other = icmp eq i32 %i, 0
        br i1 %c, label %set, label %join
        set:
        br label %join
        join:
        %v = phi float [ %u, %set ], [ undef, %entry ]
        %was.set = phi i1 [ true, %set ], [ false, %entry ]
        br i1 {guard}, label %use, label %done
        use:
        store float %v, ptr %out
        br label %done
        done:
    """)
    assert len(lane_findings(text)) == is_reported


MODE = "%m = select i1 %c, i32 4, i32 5"


@pytest.mark.parametrize(
    ("values", "is_set", "is_used", "is_reported"),
    [
        ("", "icmp ult i32 %i, 8", "icmp eq i32 %i, 7", False),
        ("", "icmp ult i32 %i, 8", "icmp eq i32 %i, 8", True),
        ("", "icmp sgt i32 4, %i", "icmp sle i32 %i, -9", False),
        ("", "icmp ult i32 %i, 4", "icmp sle i32 %i, -9", True),
        ("%j = sub i32 %i, 4", "icmp ult i32 %i, 8", "icmp ult i32 %j, 4", False),
        ("%j = add i32 %i, 4", "icmp ult i32 %i, 8", "icmp ult i32 %j, 4", True),
        ("%w = zext i1 %c to i32", "and i1 %c, true", "icmp ne i32 %w, 0", False),
        ("%d = fcmp oeq float %u, 0.0", "or i1 %c, %d", "and i1 %d, %c", False),
        ("%d = fcmp oeq float %u, 0.0", "and i1 %c, %d", "or i1 %d, %c", True),
        (MODE + "\n%k = and i32 %m, 6", "icmp eq i32 %k, 4", "xor i1 %c, true", False),
        (MODE, "icmp eq i32 %m, 4", "xor i1 %c, true", True),
        ("%k = urem i32 %i, 4", "icmp ult i32 %k, 4", "xor i1 %c, true", False),
        ("%k = and i32 %i, 4", "icmp ult i32 %k, 4", "xor i1 %c, true", True),
    ],
)
def test_conditions_that_exclude_each_other(values, is_set, is_used, is_reported):
    text = function(f"""{values}
        %is.set = {is_set}
        br i1 %is.set, label %set, label %join
        set:
        br label %join
        join:
        %v = phi float [ %u, %set ], [ undef, %entry ]
        %is.used = {is_used}
        br i1 %is.used, label %use, label %done
        use:
        store float %v, ptr %out
        br label %done
        done:
    """)
    assert codes_of(text).count("LaneUndefined") == is_reported


@pytest.mark.parametrize(("mask", "is_reported"), [(1, False), (3, True)])
def test_a_switch_with_a_case_for_every_value(mask, is_reported):
    text = function(f"""
        %k = and i32 %i, {mask}
        switch i32 %k, label %join [ i32 0, label %set i32 1, label %set ]
        set:
        br label %join
        join:
        %v = phi float [ %u, %set ], [ undef, %entry ]
        store float %v, ptr %out
    """)
    assert len(lane_findings(text)) == is_reported


@pytest.mark.parametrize(("flag", "is_reported"), [("%returned", False), ("true", True)])
def test_a_flag_that_is_handed_on_with_the_value(flag, is_reported):
    text = function(f"""
        br i1 %c, label %early, label %first
        early:
        br label %first
        first:
        %v = phi float [ %u, %early ], [ undef, %entry ]
        %returned = phi i1 [ true, %early ], [ false, %entry ]
        br label %second
        second:
        %w = phi float [ %v, %first ]
        %still = phi i1 [ {flag}, %first ]
        %test = icmp ne i1 %still, false
        %result = select i1 %test, float %w, float 0.0
        store float %result, ptr %out
    """)
    assert len(lane_findings(text)) == is_reported


def test_a_condition_says_nothing_of_an_earlier_turn_of_its_loop():
    check(function("""
        br label %head
        head:
        %old = phi float [ %u, %entry ], [ %new, %latch ]
        %now = load i1, ptr %out
        br i1 %now, label %use, label %latch
        use:
        store float %old, ptr %out ; expect %old is undefined on some paths and reaches a store.
        br label %latch
        latch:
        %new = phi float [ %u, %use ], [ undef, %head ]
        br i1 %c, label %head, label %done
        done:
    """))  # fmt: skip


def test_an_argument_is_reported_where_the_callee_needs_it():
    check("""
        define void @keep_y(ptr %out, <2 x float> %v) {
          %y = extractelement <2 x float> %v, i32 1
          store float %y, ptr %out
          ret void
        }
        define void @f(ptr %out) {
          call void @keep_y(ptr %out, <2 x float> <float undef, float 1.0>)
          call void @keep_y(ptr %out, <2 x float> undef) ; expect Lane .y of this constant is undefined and reaches a call of keep_y.
          ret void
        }
    """)


SAMPLE = "call %dx.types.ResRet.f32 @dx.op.sample.f32(i32 60, %dx.types.Handle %texture, %dx.types.Handle %sampler, float 0.0, float {}, float undef, float undef, i32 0, i32 0, i32 undef, float undef)"
RAW_STORE = "call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %rw.bytes, i32 0, i32 undef, float 1.0, float {}, float undef, float undef, i8 3, i32 4)"
MAYBE = "br i1 %flag, label %set, label %other\nset:\nbr label %use\nother:\nbr label %use\nuse:\n%v = phi float [ 1.0, %set ], [ undef, %other ]\n"


def test_dxil_operands_go_by_their_role():
    check(scaffold(f"""{MAYBE}
%s = {SAMPLE.format("%v")} ; expect Lane .y (%v) is undefined on some paths and reaches a coordinate of texture.Sample.
{RAW_STORE.format("%v")} ; expect Lane .y (%v) is undefined on some paths and reaches a store (rw.bytes.Store).
%a = call float @dx.op.unary.f32(i32 13, float %v) ; expect %v is undefined on some paths and reaches sin.
%b = call float @dx.op.unary.f32(i32 12, float %a)
"""))  # fmt: skip


@pytest.mark.parametrize("line", [RAW_STORE, "%s = " + SAMPLE, "%sum = fadd float 1.0, {}"])
def test_what_the_validator_rejects_is_not_repeated(line):
    text = scaffold(line.format("undef"))
    assert any(code.startswith("Instr") for code in codes_of(text, "error"))
    assert not lane_findings(text)


def wrong(rule):
    return rule.scaffold(rule.wrong)


@pytest.mark.parametrize(
    ("text", "severity", "message"),
    [
        (wrong(OUTSIDE_MASK), "warning", "Lane .y is outside the load's mask, which reads .x."),
        (wrong(OUTSIDE_FORMAT), "warning", "Lane .z is outside the format of Points, which has 2 components."),
        (wrong(SOME_PATHS), "warning", "TEXCOORD0.y is written on only some paths."),
        (wrong(NEVER_WRITTEN), "warning", "TEXCOORD0.y is never written."),
        (wrong(NEVER_WRITTEN).replace("float 1.0", "float undef") .replace("i32 1, i8 2", "i32 1, i8 1"), "warning", "Lane .x is undefined and reaches the output TEXCOORD0.x."),
        (wrong(NEVER_WRITTEN).replace('"TEXCOORD", i8 9, i8 0', '"SV_Target", i8 9, i8 16'), "warning", "SV_Target.y is never written."),
        (NEVER_WRITTEN.scaffold("").replace('"TEXCOORD", i8 9, i8 0', '"SV_Target", i8 9, i8 16'), "hint", "SV_Target.xy is never written."),
    ],
)  # fmt: skip
def test_loads_and_outputs(text, severity, message):
    assert (severity, message) in [(found.severity, found.message) for found in lane_findings(text)]


@pytest.mark.parametrize(
    "text",
    [
        wrong(OUTSIDE_FORMAT).replace("type { <2 x float> }", "type { <2 x double> }"),
        wrong(NEVER_WRITTEN).replace('"TEXCOORD", i8 9, i8 0', '"SV_Position", i8 9, i8 3'),
        wrong(NEVER_WRITTEN).replace("ret void", "...\nret void"),
        wrong(SOME_PATHS).replace('!"vs"', '!"gs"'),
        wrong(SOME_PATHS).replace("label %then, label %done", "label %then, label %kill\nkill:\ncall void @dx.op.discard(i32 82, i1 true)\nbr label %done"),
    ],
    ids=["doubles take two lanes", "the validator asks", "lines are missing", "geometry shader", "discarded"],
)  # fmt: skip
def test_loads_and_outputs_that_are_left_alone(text):
    assert not lane_findings(text)


@pytest.mark.parametrize(("element", "is_outside"), [("<2 x float>", True), ("<3 x float>", False), ("<2 x double>", False)])  # fmt: skip
def test_a_lane_outside_the_format_before_lowering(element, is_outside):
    handle = f'target("dx.TypedBuffer", {element}, 0, 0, 0) %points'
    expected = "; expect Lane .z is outside the format of the resource, which has 2 components." * is_outside
    check(f"""
        define float @f({handle}) {{
          %pair = call {{ <4 x float>, i1 }} @llvm.dx.resource.load.typedbuffer({handle}, i32 0)
          %v = extractvalue {{ <4 x float>, i1 }} %pair, 0
          %z = extractelement <4 x float> %v, i32 2 {expected}
          ret float %z
        }}""")


def test_patterns():
    check(function("""
        %a = extractelement <4 x float> %in, i32 4 ; expect Lane 4 is out of range: the vector has 4 lanes, 0 to 3, so the result is poison.
        %b = shufflevector <4 x float> %in, <4 x float> %in, <2 x i32> <i32 7, i32 8> ; expect Shuffle index 8, for lane .y, is out of range: the two vectors have lanes 0 to 7.
        %d = shufflevector <4 x float> poison, <4 x float> %in, <4 x i32> <i32 4, i32 5, i32 6, i32 7> ; expect This shuffle changes nothing: the result is %in.
        %narrower = shufflevector <4 x float> %in, <4 x float> poison, <2 x i32> <i32 0, i32 1>
        %bits = load <2 x i8>, ptr %out
        %e = xor <2 x i8> %bits, splat (i8 -1) ; expect xor with all lanes set is a not: it flips every bit of %bits.
        %f = and <2 x i8> <i8 255, i8 -1>, %e ; expect and with all lanes set changes nothing: the result is %e.
        %g = or <2 x i8> %f, splat (i8 -1) ; expect or with all lanes set sets every bit, whatever %f holds.
        %not = xor i1 %c, true
        store <2 x i8> %g, ptr %out
    """))  # fmt: skip


def test_unused_lanes_are_marked_once_in_a_chain_and_faded():
    text = function("""
        %a = fmul <4 x float> %in, %in
        %b = fadd <4 x float> %a, %in ; expect Lanes .z and .w are computed and never used.
        %xy = shufflevector <4 x float> %b, <4 x float> poison, <2 x i32> <i32 1, i32 0>
        store <2 x float> %xy, ptr %out
    """)
    check(text)
    assert [(found.severity, found.faded) for found in lane_findings(text)] == [("hint", True)]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (HALF_SET + STORE, "insertelement <2 x float> zeroinitializer, float %u"),
        ("store <2 x float> <float 1.0, float undef>, ptr %out", "<float 1.0, float 0.000000e+00>"),
        ("%m = alloca <2 x float>\n%v = load <2 x float>, ptr %m\n" + STORE, "float>\nstore <2 x float> zeroinitializer, ptr %m\n"),
        ("%v = fdiv <2 x float> splat (float 1.0), <float 1.0, float undef>\n" + STORE, "%filled = insertelement <2 x float> %v, float 0.000000e+00, i32 1\nstore <2 x float> %filled,"),
    ],
)  # fmt: skip
def test_fill_with_zero(body, expected):
    after = fixed(function(body), "LaneUndefined")
    assert expected in after
    assert codes_of(after, "error") == codes_of(after, "warning") == []


def test_fixes_in_dxil_add_no_error():
    unset = "%m = alloca float\n%v = load float, float* %m\n"
    for text, code in (
        (scaffold(MAYBE + RAW_STORE.format("%v")), "LaneUndefined"),
        (scaffold(unset + RAW_STORE.format("%v")), "LaneUndefined"),
        (wrong(OUTSIDE_MASK), "LaneOutsideMask"),
    ):
        after = fixed(text, code)
        assert code not in codes_of(after)
        assert codes_of(after, "error") == codes_of(text, "error")


def test_fixes_in_random_programs_remove_lanes_and_add_no_error():
    repaired = 0
    for seed in range(40):
        text = Program(Random(seed)).text
        warnings = [found for found in diagnostics_of(text) if found.code == "LaneUndefined"]
        if warnings and warnings[0].fixes:
            after = diagnostics_of(fixed(text, "LaneUndefined"))
            assert [found for found in after if found.severity == "error"] == []
            messages = [found.message for found in after]
            assert messages.count(warnings[0].message) < [w.message for w in warnings].count(
                warnings[0].message
            )
            repaired += 1
    assert repaired > 20


@pytest.mark.parametrize("name", [path.name for path in EXAMPLES.glob("*.ll") if path.name != "bugs.ll"])
def test_the_examples_have_no_warning(name):
    assert [found for found in lane_findings(example(name)) if found.severity != "hint"] == []


@pytest.mark.parametrize(("lane", "is_suspect"), [(1, False), (0, True)])
def test_a_function_is_not_solved_for_a_vector_that_is_completed_far_from_its_start(lane, is_suspect):
    gap = "".join(f"%n{n} = add i32 %i, {n}\n" for n in range(2 * CHUNK_LINES))
    rest = f"%w = insertelement <2 x float> %v, float %u, i32 {lane}\nstore <2 x float> %w, ptr %out"
    text = function(HALF_SET + gap + rest)
    assert bool(suspects(Source.parse(text).modules[0])) == bool(lane_findings(text)) == is_suspect
