import random

import pytest

from shaderlens.base.settings import Settings
from shaderlens.model.source import Source
from shaderlens.rules.checks.waves import findings
from shaderlens.rules.diagnose import diagnose
from shaderlens.syntax.document import Position, Range
from tests.passes.test_uniformity import compute
from tests.shaders import dxil
from tests.support import diagnostics_of, fixed

INDEX, DERIVATIVE, BARRIER = "WaveNonUniformIndex", "WaveDivergentDerivative", "WaveDivergentBarrier"
WAIT = "call void @llvm.dx.group.memory.barrier.with.group.sync()"


def waves(text):
    return [found for found in diagnostics_of(text) if found.code.startswith("Wave")]


def codes(text):
    return [found.code for found in waves(text)]


def handle(index):
    return f'%h = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 8, i32 {index}, ptr null)'


def under(condition, body):
    return f"br i1 {condition}, label %then, label %end\nthen:\n{body}\nbr label %end\nend:"


def test_the_index_warning_leads_back_to_its_source():
    (found,) = waves(
        compute(under("%splits", "") + "\n%i = phi i32 [ 1, %then ], [ 2, %entry ]\n" + handle("%i"))
    )
    assert found.message == (
        "The index %i can differ within a wave, because of SV_DispatchThreadID.x, and is not marked. "
        "Wrap it in NonUniformResourceIndex()."
    )
    assert [(where.start.line, text) for where, text in found.notes] == [
        (8, "It comes through the branch."),
        (4, "Threads start to differ at SV_DispatchThreadID.x."),
    ]


LIBRARY = dxil(
    """%id = call i32 @dx.op.dispatchRaysIndex.i32(i32 145, i8 0)
%slot = getelementptr [4 x %Texels], [4 x %Texels]* @Many, i32 0, i32 %id
%entry = getelementptr [4 x float], [4 x float]* @table, i32 0, i32 %id""",
    profile="lib_6_3",
    rest="@Many = external constant [4 x %Texels]\n@table = internal constant [4 x float] zeroinitializer",
    resources='!{!{!{i32 0, [4 x %Texels]* @Many, !"Many", i32 0, i32 0, i32 4, i32 2, i32 0, !{i32 0, i32 9}}}, null, null, null}',
)
HEAP = dxil(
    """%id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
%h = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %id, i1 false, i1 false)"""
)


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        (HEAP, "i32 %id, i1 false, i1 true)"),
        (LIBRARY, "i32 %id, !dx.nonuniform !94"),
        (compute(handle("%id")), "%marked = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)"),
    ],
)
def test_the_fix_sets_the_mark(text, mark):
    assert codes(text) == [INDEX]
    assert mark in fixed(text, INDEX)
    assert codes(fixed(text, INDEX)) == []


FIRST = "%first = call i32 @llvm.dx.wave.readlane.first.i32(i32 %id)\n"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (handle("%group"), []),
        (FIRST + handle("%first"), []),
        ("%tile = lshr i32 %id, 6\n" + handle("%tile"), []),
        ("%half = lshr i32 %id, 5\n" + handle("%half"), [INDEX]),
        (under("%splits", handle("%id")), []),
        (under("%agreed", handle("%id")), [INDEX]),
        ("%one = call i1 @llvm.dx.wave.is.first.lane()\n" + under("%one", handle("%id")), []),
        ("%all = call i1 @llvm.dx.wave.all.equal.i32(i32 %id)\n" + under("%all", handle("%id")), []),
        (
            "%m = call i32 @llvm.dx.resource.nonuniformindex(i32 %group)\n" + handle("%m"),
            ["WaveNeedlessMark"],
        ),
    ],
)
def test_indices(body, expected):
    assert codes(compute(body)) == expected


@pytest.mark.parametrize(("index", "expected"), [("%first", []), ("%copy", []), ("%lane", [INDEX])])
def test_a_waterfall_loop_is_right(index, expected):
    loop = f"""%variable = alloca i32
    %lane = call i32 @llvm.dx.wave.getlaneindex()
    %material = and i32 %id, 3
    store i32 %material, ptr %variable
    br label %loop
    loop:
    %mine = load i32, ptr %variable
    %first = call i32 @llvm.dx.wave.readlane.first.i32(i32 %mine)
    %turn = icmp eq i32 %first, %mine
    br i1 %turn, label %work, label %loop
    work:
    %copy = load i32, ptr %variable
    {handle(index)}"""
    assert codes(compute(loop)) == expected


def strided(bound):
    return f"""%local = call i32 @llvm.dx.flattened.thread.id.in.group()
    br label %loop
    loop:
    %i = phi i32 [ %local, %entry ], [ %next, %loop ]
    {WAIT}
    %next = add i32 %i, 64
    %more = icmp ult i32 %next, {bound}
    br i1 %more, label %loop, label %done
    done:"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (under("%splits", WAIT), [BARRIER]),
        (under("%splits", "call void @wait()"), [BARRIER]),
        (f"br i1 %splits, label %out, label %on\nout:\nret void\non:\n{WAIT}", [BARRIER]),
        ("%any = call i1 @llvm.dx.wave.any(i1 %splits)\n" + under("%any", WAIT), [BARRIER]),
        (strided(250), [BARRIER]),
        (strided(256), []),
        (under("%agreed", WAIT), []),
        (under("true", WAIT), []),
        (under("%splits", "") + f"\n{WAIT}", []),
        (under("%splits", "call void @llvm.dx.group.memory.barrier()"), []),
        (f"br i1 %splits, label %never, label %on\nnever:\nunreachable\non:\n{WAIT}", []),
        (f"br i1 %splits, label %typo, label %on\ntypo:\nbr labl %on\non:\n{WAIT}", []),
    ],
)
def test_barriers(body, expected):
    assert codes(compute(body, f"define internal void @wait() {{\n{WAIT}\nret void\n}}")) == expected


def pixel(body):
    return f"""target triple = "dxil-pc-shadermodel6.6-pixel"
define void @main() "hlsl.shader"="pixel" {{
entry:
%kept = alloca float
%u = call float @llvm.dx.load.input.f32(i32 0, i32 0, i8 0, i32 poison)
%material = call i32 @llvm.dx.load.input.i32(i32 1, i32 0, i8 0, i32 poison)
%edge = fcmp ogt float %u, 0.5
%metal = icmp eq i32 %material, 1
%early = fmul float %u, %u
store float %early, ptr %kept
{body}
ret void
}}
define internal float @slope(float %of) {{
%d = call float @llvm.dx.ddx.coarse.f32(float %of)
ret float %d
}}"""


def slope(value):
    return f"%s = call float @llvm.dx.ddx.coarse.f32(float {value})"


LATE = "%late = fmul float %u, %u\n"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (under("%edge", LATE + slope("%late")), [DERIVATIVE]),
        (
            under("%edge", f"{LATE}store float %late, ptr %kept\n%v = load float, ptr %kept\n{slope('%v')}"),
            [DERIVATIVE],
        ),
        (under("%edge", LATE + "%s = call float @slope(float %late)"), [DERIVATIVE]),
        (under("%edge", "%s = call float @slope(float %early)"), []),
        (under("%edge", slope("%early")), []),
        (under("%edge", "%v = load float, ptr %kept\n" + slope("%v")), []),
        (
            under(
                "%edge",
                "%v = call float @llvm.dx.load.input.f32(i32 0, i32 0, i8 1, i32 poison)\n" + slope("%v"),
            ),
            [],
        ),
        (under("%metal", LATE + slope("%late")), []),
        (under("%edge", "call void @llvm.dx.discard(i1 true)") + f"\n{LATE}{slope('%late')}", []),
    ],
)
def test_derivatives(body, expected):
    assert codes(pixel(body)) == expected


def summary(source):
    return [(d.range, d.message, d.notes) for d in diagnose(source, Settings()) if d.code.startswith("Wave")]


def test_an_edit_elsewhere_does_not_repeat_the_search(monkeypatch):
    filler = "\n".join(f"%f{n} = fadd float 1.0, 2.0" for n in range(900))
    source = Source.parse(compute(f"{filler}\n{handle('%id')}"))
    assert summary(source)[0][0].start.line == 908
    monkeypatch.setattr(findings, "_judge", None)
    edited = source.edited(Range(Position(500, 0), Position(500, 0)), "%new = add i32 %id, 1\n")
    assert summary(edited)[0][0].start.line == 909


def test_edits_give_what_a_fresh_open_gives():
    guarded = under("%splits", f"%x = add i32 1, 1\n{WAIT}")
    body = f"%i = add i32 %id, 1\n%pad = add i32 1, 1\n{guarded}\n{handle('%i')}"
    original, rng = compute(body), random.Random(0)
    lines = [*original.split("\n")[4:-1], "%i = add i32 1, 1", "%7 = add i32 1, 1", "add i32 1, 1", "%y = ad"]
    for _ in range(60):
        source = Source.parse(original)
        for _ in range(4):
            summary(source)
            line = rng.randrange(4, source.document.line_count - 2)
            where = Range(Position(line, 0), Position(line + rng.randrange(2), 0))
            source = source.edited(where, rng.choice(["", rng.choice(lines) + "\n"]))
            assert summary(source) == summary(Source.parse(source.document.text))
