"""Random structured kernels, each as DXIL and as a plain interpreter of its source's meaning."""

import operator
from itertools import count

VARIABLES = "abc"
BINARY = {"add": operator.add, "xor": operator.xor, "mul": operator.mul, "and": operator.and_}
WAVES = {
    "WaveActiveOp i32(i32 {}, i8 0, i8 1)": lambda values, _: sum(values),
    "WavePrefixOp i32(i32 {}, i8 0, i8 1)": lambda values, own: sum(values[:own]),
    "WaveReadLaneFirst i32(i32 {})": lambda values, _: values[0],
}


class WaveProgram:
    """A statement is a function from the active threads, each a dict of variables, to those that go on."""

    def __init__(self, random):
        self.random, self.names, self.lines, self.block = random, count(), [], "entry"
        self.current = dict(zip(VARIABLES, ("%id", "3", "%seed"), strict=True))
        self.lines.append("%seed = read 0")
        self.run = self.statements(depth=0, exits=None)
        self.lines.append(
            f"write %id, {self.define('xor i32 ' + self.current['a'] + ', ' + self.define('add i32 ' + self.current['b'] + ', ' + self.current['c']))}"
        )
        self.body = "\n".join(self.lines)

    def expected(self, ids, seed):
        threads = [{"a": n, "b": 3, "c": seed} for n in ids]
        self.run(threads)
        return [thread["a"] ^ (thread["b"] + thread["c"]) % 2**32 for thread in threads]

    def define(self, text):
        self.lines.append(f"{(name := f'%v{next(self.names)}')} = {text}")
        return name

    def label(self):
        return f"b{next(self.names)}"

    def enter(self, label, arrivals=None):
        self.lines.append(f"{label}:")
        self.block = label
        for variable in VARIABLES if arrivals else ():
            incoming = ", ".join(f"[{values[variable]}, %{block}]" for block, values in arrivals)
            self.current[variable] = self.define(f"phi i32 {incoming}")

    def leave(self, branch):
        self.lines.append(branch)
        return self.block, dict(self.current)

    def test(self):
        variable, bit = self.random.choice(VARIABLES), 1 << self.random.randrange(3)
        masked = self.define(f"and i32 {self.current[variable]}, {bit}")
        return self.define(f"icmp ne i32 {masked}, 0"), lambda thread: thread[variable] & bit

    def statements(self, depth, exits):
        kinds = (
            [self.assign, self.assign, self.wave]
            + [self.choice, self.loop] * (depth < 3)
            + [self.exit] * (exits is not None)
        )
        parts = [kind(depth + 1, exits) for kind in self.random.choices(kinds, k=self.random.randint(2, 4))]

        def run(threads):
            for part in parts:
                threads = part(threads)
            return threads

        return run

    def assign(self, *_):
        target, source = self.random.choices(VARIABLES, k=2)
        opcode, number = self.random.choice(list(BINARY)), self.random.randrange(1, 99)
        mixed = self.define(f"add i32 {self.current[source]}, {number}")
        self.current[target] = self.define(f"{opcode} i32 {self.current[target]}, {mixed}")
        return lambda threads: [
            t
            for t in threads
            if not t.update({target: BINARY[opcode](t[target], t[source] + number) % 2**32})
        ]

    def wave(self, *_):
        (target, source), call = self.random.choices(VARIABLES, k=2), self.random.choice(list(WAVES))
        self.current[target] = self.define(call.format(self.current[source]))

        def run(threads):
            values = [thread[source] for thread in threads]
            for own, thread in enumerate(threads):
                thread[target] = WAVES[call](values, own) % 2**32
            return threads

        return run

    def choice(self, depth, exits):
        (condition, holds), labels, join = self.test(), [self.label(), self.label()], self.label()
        _, before = self.leave(f"br i1 {condition}, label %{labels[0]}, label %{labels[1]}")
        arms, arrivals = [], []
        for label in labels:
            self.current = dict(before)
            self.enter(label)
            arms.append(self.statements(depth, exits))
            arrivals.append(self.leave(f"br label %{join}"))
        self.enter(join, arrivals)

        def run(threads):
            sides = [t for t in threads if holds(t)], [t for t in threads if not holds(t)]
            staying = {id(thread) for arm, side in zip(arms, sides, strict=True) for thread in arm(side)}
            return [thread for thread in threads if id(thread) in staying]

        return run

    def exit(self, _, exits):
        (condition, holds), following = self.test(), self.label()
        exits[1].append(self.leave(f"br i1 {condition}, label %{exits[0]}, label %{following}"))
        self.enter(following)
        return lambda threads: [thread for thread in threads if not holds(thread)]

    def loop(self, depth, _):
        header, exits, turns = self.label(), (self.label(), []), self.random.randint(1, 4)
        entry = self.leave(f"br label %{header}")
        self.enter(header)
        start, self.current = len(self.lines), {variable: f"%{header}.{variable}" for variable in VARIABLES}
        body = self.statements(depth, exits)
        following = self.define(f"add i32 %{header}.turn, 1")
        latch = self.leave(
            f"br i1 {self.define(f'icmp ult i32 {following}, {turns}')}, label %{header}, label %{exits[0]}"
        )
        self.lines[start:start] = [
            f"%{header}.{name} = phi i32 [{entry[1].get(name, 0)}, %{entry[0]}], [{latch[1].get(name, following)}, %{latch[0]}]"
            for name in (*VARIABLES, "turn")
        ]
        self.enter(exits[0], [*exits[1], latch])

        def run(threads):
            inside = threads
            for _ in range(turns):
                inside = body(inside)
            return threads

        return run
