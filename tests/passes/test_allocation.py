"""Liveness and allocation on random control-flow graphs, against a search from each use."""

import random
from collections import Counter
from typing import NamedTuple
from unittest.mock import patch

import pytest

from shaderlens.model.source import Source
from shaderlens.passes.pressure import segments
from shaderlens.passes.pressure.allocation import allocated_variables
from shaderlens.passes.pressure.curve import pressure_of
from shaderlens.passes.pressure.liveness import liveness
from shaderlens.passes.pressure.ranges import live_ranges
from shaderlens.passes.pressure.spills import most_live_values
from shaderlens.syntax import document
from shaderlens.syntax.document import Position, Range

TYPES = {"float": ("f_", 1), "i32": ("u_", 1), "double": ("d_", 2), "<3 x float>": ("f3_", 3)}


class Step(NamedTuple):
    text: str
    result: str = ""
    reads: tuple = ()


def reachable(successors, without=None):
    found = [0] if without != 0 else []
    for block in found:
        found += [b for b in dict.fromkeys(successors[block]) if b != without and b not in found]
    return found


class RandomFunction:
    """Valid SSA with loops, irreducible flow, phis, and its blocks in any order."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        count = rng.randint(1, 12)
        self.successors = [[] for _ in range(count)]
        for block in range(1, count):
            self.successors[rng.randrange(block)].append(block)
        for _ in range(rng.randrange(count * 2) if count > 1 else 0):
            self.successors[rng.randrange(count)].append(rng.randrange(1, count))
        self.types, self.read_at_end = {}, [set() for _ in range(count)]
        self.phis = [[self.new_value() for _ in range(rng.randrange(3) if b else 0)] for b in range(count)]
        self.results = [[self.new_value() for _ in range(rng.choice((0, 1, 3, 9)))] for _ in range(count)]
        self.steps = [list(self.block(block)) for block in range(count)]
        self.order = [0, *rng.sample(range(1, count), count - 1)]
        lines = [line for b in self.order for line in (f"b{b}:", *(f"  {s.text}" for s in self.steps[b]))]
        self.text = "\n".join(["define void @main() {", *lines, "}\n"])

    def new_value(self):
        name = f"%v{len(self.types)}"
        self.types[name] = self.random.choice(list(TYPES))
        return name

    def at_end(self, block):
        dominators = (d for d in range(len(self.phis)) if block not in reachable(self.successors, d))
        return [name for d in dominators for name in (*self.phis[d], *self.results[d])]

    def block(self, block):
        rng, predecessors = self.random, [p for p, targets in enumerate(self.successors) if block in targets]
        for name in self.phis[block]:
            incoming = []
            for source in predecessors:
                value = rng.choice(
                    [v for v in self.at_end(source) if self.types[v] == self.types[name]] or ["undef"]
                )
                self.read_at_end[source] |= {value} - {"undef"}
                incoming += [f"[ {value}, %b{source} ]"] * self.successors[source].count(block)
            yield Step(f"{name} = phi {self.types[name]} {', '.join(incoming)}", name)
        available = [name for name in self.at_end(block) if name not in self.results[block]]
        for name in self.results[block]:
            reads = rng.choices(available, k=rng.randrange(4)) if available else []
            arguments = ", ".join(f"{self.types[read]} {read}" for read in reads)
            yield Step(f"{name} = call {self.types[name]} @make({arguments})", name, tuple(reads))
            available.append(name)
        labels = [f"label %b{target}" for target in self.successors[block]]
        cases = " ".join(f"i32 {number}, {label}" for number, label in enumerate(labels[1:]))
        yield Step(f"switch i32 0, {labels[0]} [ {cases} ]" if labels else "ret void")

    def is_live_after(self, name, block, index):
        """Whether some path leads to a use without passing the definition."""
        pending, seen = [(block, index + 1)], set()
        for block, start in pending:
            for step in self.steps[block][start:]:
                if name in step.reads:
                    return True
                if name == step.result:
                    break
            else:
                if name in self.read_at_end[block]:
                    return True
                pending += [(target, 0) for target in set(self.successors[block]) - seen]
                seen.update(self.successors[block])
        return False

    def live_sets(self):
        places = [(block, index) for block in self.order for index in range(len(self.steps[block]))]
        return [{name for name in self.types if self.is_live_after(name, *place)} for place in places]


def analysed(source):
    module = source.modules[0]
    assert not module.is_broken
    return module.functions[0], module.types


@pytest.mark.parametrize("longest_segment", [2, 256])
@pytest.mark.parametrize("seed", range(80))
def test_allocation_is_sound_and_minimal(seed, longest_segment, monkeypatch):
    monkeypatch.setattr(segments, "_LONGEST", longest_segment)
    made = RandomFunction(seed)
    function, types = analysed(Source.parse(made.text))
    expected, variables = made.live_sets(), allocated_variables(function, types)
    pressure, most = pressure_of(function, types), Counter()

    assert [liveness(function, types).live_after(position) for position in range(len(expected))] == expected
    assert pressure.curve == [sum(TYPES[made.types[name]][1] for name in live) for live in expected]
    assert variables.keys() == set().union(*expected)
    for instruction, live in zip(function.instructions, expected, strict=True):
        assert len({variables[name] for name in live}) == len(live)
        most |= Counter(TYPES[made.types[name]][0] for name in live)
        if instruction.name in live:
            prefix, taken = (
                TYPES[made.types[instruction.name]][0],
                {variables[n] for n in live - {instruction.name}},
            )
            lowest_free = next(f"{prefix}{n}" for n in range(len(live)) if f"{prefix}{n}" not in taken)
            assert variables[instruction.name] == lowest_free
    assert set(variables.values()) == {f"{prefix}{n}" for prefix, count in most.items() for n in range(count)}
    assert {pool.prefix: peak.amount for pool, peak in pressure.slots.items()} == most
    with patch.object(document, "CHUNK_LINES", 2):  # The ceiling is loose within a run.
        cut = analysed(Source.parse(made.text))[0]
    assert min(most_live_values(cut, 0), most_live_values(cut, 511)) >= max(map(len, expected))
    steps = [step for block in made.order for step in made.steps[block]]
    needed = {
        name: [n for n, step in enumerate(steps) if name in (*expected[n], *step.reads)] for name in variables
    }
    assert live_ranges(function, types) == {
        name: (positions[0], positions[-1]) for name, positions in needed.items()
    }


def made_and_read(prefix, count):
    names = [f"%{prefix}{n}" for n in range(count)]
    made = "".join(f"{name} = call float @make()\n" for name in names)
    return made, "".join(f"call void @read(float {name})\n" for name in names)


@pytest.mark.parametrize(
    "body",
    [
        "br label %make\ndead:\n{1}{3}br label %read\nmake:\n{0}br label %read\nread:\n{2}ret void",
        "{0}br label %1\n{2}br label %2\n; <label>:1\n; <label>:2\n{1}{3}br label %1",
    ],
    ids=["an unreachable block", "stale label comments"],
)
def test_the_ceiling_holds_where_the_text_misleads(body, monkeypatch):
    monkeypatch.setattr(document, "CHUNK_LINES", 2)
    made, read = zip(made_and_read("a", 30), made_and_read("b", 30), strict=True)
    function, _ = analysed(Source.parse(f"define void @main() {{\n{body.format(*made, *read)}\n}}"))
    assert most_live_values(function, 0) >= 60


def test_edits_give_what_a_fresh_parse_gives():
    rng = random.Random(1)
    lines = [f"  %v{n} = fadd float %v{rng.randrange(max(n - 300, 0), n)}, %v{n - 1}" for n in range(1, 900)]
    source = Source.parse("\n".join(["define float @main(float %v0) {", *lines, "  ret float %v899", "}"]))
    for number in range(12):
        line = rng.randrange(2, 899)
        text = rng.choice([f"  %n{number} = fmul float %v1, %v0\n", f"  br label %b{number}\nb{number}:\n"])
        source = source.edited(Range(Position(line, 0), Position(line, 0)), text)
        fresh = Source.parse("\n".join(source.document.lines(0, source.document.line_count)))
        assert pressure_of(*analysed(source)) == pressure_of(*analysed(fresh))
        assert allocated_variables(*analysed(source)) == allocated_variables(*analysed(fresh))
