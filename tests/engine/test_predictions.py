"""Runs of random programs, against their source's meaning and against what the analyses predict."""

import re
from collections import Counter, defaultdict
from random import Random

import numpy as np

from shaderlens.engine.findings.origins import LEAST_UNDEFINED
from shaderlens.engine.program import NO_RESULT
from shaderlens.engine.values import bare, taint_of
from shaderlens.passes.lanes.constants import known_constant
from shaderlens.passes.lanes.frames import frame_of
from shaderlens.passes.lanes.trace import named_lane
from shaderlens.passes.uniformity.analysis import uniformity_of
from tests.engine.kernels import run
from tests.engine.wave_programs import WaveProgram
from tests.passes.vector_programs import Program

WATCHED = {"wave_size": 8, "watch": (0, 0, 0)}
COIN = """
define i1 @coin(ptr %state) {
  %old = load i32, ptr %state
  %scaled = mul i32 %old, 1664525
  %new = add i32 %scaled, 1013904223
  store i32 %new, ptr %state
  %heads = icmp ugt i32 %new, 1500000000
  ret i1 %heads
}"""


def observed(history):
    """For each step with a result: its name, and what its active threads got."""
    for time in range(history.end):
        if (step := history.step_at(time)).result != NO_RESULT:
            values = [history.result(time, lane) for lane in np.flatnonzero(history.active(time))]
            yield step.instruction.name, values


def test_threads_reconverge_as_the_source_says():
    for seed in range(60):
        program = WaveProgram(Random(seed))
        expected = [
            n
            for wave in (range(8), range(8, 12), range(12, 20), range(20, 24))
            for n in program.expected(wave, seed)
        ]
        assert (
            run(program.body, given=[seed], size=12, groups=2, options={"wave_size": 8}).out.tolist()
            == expected
        ), seed


def test_what_uniformity_calls_the_same_in_a_wave_is_the_same():
    seen = Counter()
    for seed in range(100, 140):
        execution = run(WaveProgram(Random(seed)).body, given=[seed], options=WATCHED)
        module = execution.program.module
        varying = set(uniformity_of(module).varying(module.function_by_name["@main"]))
        for name, values in observed(execution.history):
            differs = len(set(map(repr, values))) > 1
            assert name in varying or not differs, f"{name} in\n{execution.text}"
            seen.update(differing=differs, proven=name not in varying and len(values) > 1)
    assert min(seen["differing"], seen["proven"]) > 500


def test_what_the_lane_analysis_calls_defined_undefined_or_constant_is_so():
    seen = Counter()
    for seed in range(40):
        program = Program(Random(seed))
        text = re.sub(r"@main\(.*\)", "@lanes(ptr %out, <4 x i32> %in, ptr %state)", program.text)
        text = re.sub(r"br i1 (%c\d+)", r"\1 = call i1 @coin(ptr %state)\n\g<0>", text)
        body = """
            %sink = alloca <6 x i32>
            %state = alloca i32
            %spread = mul i32 %id, -1640531535
            store i32 %spread, ptr %state
            %given = insertelement <4 x i32> <i32 0, i32 7, i32 8, i32 9>, i32 %id, i32 0
            call void @lanes(ptr %sink, <4 x i32> %given, ptr %state)"""
        execution = run(body, extra=text + COIN, options=WATCHED)
        module, held = execution.program.module, defaultdict(set)
        function = module.function_by_name["@lanes"]
        for name, values in observed(execution.history):
            for value in values if name in program.widths else ():
                taints = np.broadcast_to(taint_of(value), bare(value).shape).ravel()
                for n, (number, taint) in enumerate(zip(bare(value).ravel().tolist(), taints, strict=True)):
                    held[name, n].add(None if taint >= LEAST_UNDEFINED else number)
        for (name, n), numbers in held.items():
            lane = named_lane(frame_of(module, function), name, function.definition(name).form.type, n)
            constant, where = known_constant(lane), f"{name}[{n}] in\n{execution.text}"
            assert lane.may_be_undefined or None not in numbers, where
            assert not lane.is_undefined or numbers == {None}, where
            assert constant is None or numbers == {constant}, where
            seen.update(
                undefined=lane.is_undefined, defined=not lane.may_be_undefined, constant=constant is not None
            )
    assert min(seen.values()) > 200
