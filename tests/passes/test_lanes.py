"""The lane analysis against a concrete interpreter, and after edits against a fresh open."""

import gc
import weakref
from collections import Counter, defaultdict
from random import Random

from shaderlens.base.settings import Settings
from shaderlens.model.source import Source
from shaderlens.passes.lanes import forward
from shaderlens.passes.lanes.constants import known_constant
from shaderlens.passes.lanes.demand import demanded
from shaderlens.passes.lanes.frames import frame_of
from shaderlens.passes.lanes.trace import named_lane
from shaderlens.passes.lanes.uses import Uses
from shaderlens.rules.checks.lanes.undefined import undefined_lanes
from shaderlens.rules.diagnose import diagnose
from shaderlens.syntax.document import Position, Range
from tests.passes.vector_programs import Program

REPLACEMENTS = [
    ("undef", "1"),
    ("poison", "0"),
    ("i32 1", "i32 undef"),
    ("i32 2", "i32 0"),
    ("%then", "%join"),
]


def compare(program, text, seen):
    module = Source.parse(text).modules[0]
    function = module.function_by_name["@main"]
    frame, wanted = frame_of(module, function), demanded(function, module.types)
    numbers, needed = defaultdict(set), set()
    for run in program.executions():
        needed.update(*(cell.made_from for cell in run.stored))
        for name, cells in run.history:
            for n, cell in enumerate(cells):
                numbers[name, n].add(cell.number)
    for name, width in program.widths.items():
        for n in range(width or 1):
            lane = named_lane(frame, name, function.definition(name).form.type, n)
            held, constant, where = numbers[name, n], known_constant(lane), f"{name}[{n}] in\n{text}"
            is_needed, is_used = (name, n) in needed, bool(Uses().demand(lane))
            assert lane.may_be_undefined == (None in held), where
            assert not lane.is_undefined or held == {None}, where
            assert constant is None or held == {constant}, where
            assert is_used or not is_needed, where
            assert not width or not is_needed or wanted.get(name, 0) >> n & 1, where
            seen.update(
                undefined=held == {None}, found_undefined=lane.is_undefined,
                unneeded=not is_needed, found_unused=not is_used,
                sometimes=lane.may_be_undefined and not lane.is_undefined, constant=constant is not None,
            )  # fmt: skip


def test_the_analysis_agrees_with_an_interpreter():
    seen = Counter()
    for seed in range(120):
        program = Program(Random(seed))
        compare(program, program.text, seen)
    # Where it may err on the safe side, it seldom does.
    assert seen["found_undefined"] > 0.97 * seen["undefined"] > 500
    assert seen["found_unused"] > 0.97 * seen["unneeded"] > 500
    assert seen["sometimes"] > 100
    assert seen["constant"] > 500


def spread_out(text):
    """Over many runs, so that lanes have to cross between them."""
    return text.replace("\n", "\n" * 60)


def test_lanes_cross_between_runs():
    for seed in range(200, 215):
        program = Program(Random(seed))
        assert len(Source.parse(spread_out(program.text)).modules[0].functions[1].runs) > 3
        compare(program, spread_out(program.text), Counter())


def lane_diagnostics(source):
    found = (d for d in diagnose(source, Settings()) if d.code.startswith("Lane"))
    return [(d.range, d.message, d.notes, [fix.title for fix in d.fixes]) for d in found]


def test_edits_give_the_same_as_a_fresh_open():
    changes = 0
    for seed in range(8):
        random = Random(seed)
        source = Source.parse(spread_out(Program(random).text))
        before = lane_diagnostics(source)
        for _ in range(12):
            lines = source.document.text.split("\n")
            row = random.choice([n for n, line in enumerate(lines) if "i32" in line or "br " in line])
            old, new = random.choice(
                [pair for pair in [*REPLACEMENTS, (lines[row], "")] if pair[0] in lines[row]]
            )
            source = source.edited(
                Range(Position(row, 0), Position(row, len(lines[row]))), lines[row].replace(old, new)
            )
            after = lane_diagnostics(source)
            assert after == lane_diagnostics(Source.parse(source.document.text))
            changes, before = changes + (after != before), after
    assert changes > 10


def test_an_edit_solves_only_the_runs_that_it_affects(monkeypatch):
    chain = "".join(f"%v{n + 1} = fneg <2 x float> %v{n}\n" for n in range(3000))
    source = Source.parse(f"define void @f() {{\n%v0 = fneg <2 x float> undef\n{chain}ret void\n}}")
    assert frame_of(source.modules[0], source.modules[0].functions[0]).solution.sometimes_undefined("%v1")
    solved, solve = [], forward.Group.sometimes_undefined
    monkeypatch.setattr(
        forward.Group, "sometimes_undefined", lambda *given: solved.append(1) or solve(*given)
    )
    module = source.edited(Range(Position(1500, 0), Position(1500, 0)), "%new = fneg float 1.0\n").modules[0]
    assert frame_of(module, module.functions[0]).solution.sometimes_undefined("%v3000") == 0b11
    assert 1 <= len(solved) <= 2 < len(module.functions[0].runs)


def test_an_old_version_is_freed_without_the_collector():
    source = Source.parse(
        "define i32 @g(i32 %a) {\nret i32 %a\n}\ndefine i32 @f() {\n%r = call i32 @g(i32 undef)\nret i32 %r\n}"
    )
    module = source.modules[0]
    gc.disable()
    try:
        assert list(undefined_lanes(module, Settings()))
        functions = [weakref.ref(function) for function in module.functions]
        del source, module
        assert [function() for function in functions] == [None, None]
    finally:
        gc.enable()


def test_call_chains_may_be_deeper_than_the_stack():
    calls = "".join(
        f"define i32 @f{n}() {{\n%r = call i32 @f{n + 1}()\nret i32 %r\n}}\n" for n in range(1500)
    )
    module = Source.parse(calls + "define i32 @f1500() {\nret i32 undef\n}").modules[0]
    assert frame_of(module, module.functions[0]).solution.returned == (1, 1)
