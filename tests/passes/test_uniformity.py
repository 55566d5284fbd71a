"""A comment such as `; wave` gives the widest set of threads that agree on a line's value."""

import random
import re
from collections import defaultdict

import pytest

from shaderlens.model.flow.graph import FlowGraph
from shaderlens.model.operations import operations
from shaderlens.passes.decode.catalog import intrinsic_descriptions
from shaderlens.passes.lanes.arithmetic import arithmetic_of
from shaderlens.passes.uniformity.analysis import uniformity_of
from shaderlens.passes.uniformity.sources import UNKNOWN, operation_source, source_of
from tests.support import module_of

START = """%id = call i32 @llvm.dx.thread.id(i32 0)
%group = call i32 @llvm.dx.group.id(i32 0)
%splits = icmp eq i32 %id, 3
%agreed = icmp eq i32 %group, 3"""


def compute(body, rest=""):
    return f"""target triple = "dxil-pc-shadermodel6.6-compute"
{rest}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" {{
entry:
{START}
{body}
ret void
}}"""


def check(text):
    module = module_of(text)
    assert not module.is_broken
    analysis, found, expected = uniformity_of(module), {}, {}
    for function in module.functions:
        for instruction in function.instructions:
            if "; " in instruction.text:
                node = analysis.value(function, instruction.name)
                proven, likely = analysis.extent(node), analysis.extent(node, is_cautious=False)
                found[instruction.name] = proven.name.lower() if proven is likely else "unknown"
                expected[instruction.name] = instruction.text.partition("; ")[2].strip()
    assert expected and found == expected


def test_every_operation_and_intrinsic_has_a_source():
    for operation in (each for each in operations().values() if each.result != "v"):
        call = f"%x = call i32 @dx.op.any(i32 {operation.opcode})"
        form = module_of(call).functions[0].instructions[0].form
        assert operation_source(operation.name, operation.class_name) or arithmetic_of(form), operation.name
    for name, (description, *_) in intrinsic_descriptions().items():
        form = module_of(f"%x = call i32 @llvm.dx.{name}()").functions[0].instructions[0].form
        is_void = description.operation and description.operation.result == "v"
        assert is_void or source_of(form) is not UNKNOWN, name


def test_sources_and_wave_operations():
    check(
        compute(
            """
            %row = call i32 @llvm.dx.thread.id(i32 1) ; group
            %size = call i32 @llvm.dx.wave.get.lane.count() ; dispatch
            %sum = call i32 @llvm.dx.wave.reduce.sum.i32(i32 1) ; wave
            %first = call i32 @llvm.dx.wave.readlane.first.i32(i32 %id) ; wave
            %kept = call i32 @llvm.dx.wave.readlane.first.i32(i32 %group) ; group
            %fixed = call i32 @llvm.dx.wave.readlane.i32(i32 %id, i32 2) ; wave
            %shuffled = call i32 @llvm.dx.wave.readlane.i32(i32 %id, i32 %id) ; thread
            %prefix = call i32 @llvm.dx.wave.prefix.sum.i32(i32 1) ; thread
            %ticket = atomicrmw add ptr addrspace(3) @tile, i32 1 monotonic ; thread
            %shared = load i32, ptr addrspace(3) @tile ; group
            %foreign = call i32 @elsewhere() ; unknown""",
            "@tile = addrspace(3) global i32 undef",
        )
    )


@pytest.mark.parametrize(("stage", "flat"), [("pixel", "quad"), ("vertex", "thread")])
def test_a_flat_input_is_the_same_in_a_quad(stage, flat):
    check(f"""
        target triple = "spirv1.6-unknown-vulkan1.3-{stage}"
        @uv = external addrspace(7) constant float
        @tint = external addrspace(7) constant float, !spirv.Decorations !{{!{{i32 14}}}}
        @material = external addrspace(7) constant i32
        define void @main() "hlsl.shader"="{stage}" {{
          %uv = load float, ptr addrspace(7) @uv ; thread
          %tint = load float, ptr addrspace(7) @tint ; {flat}
          %material = load i32, ptr addrspace(7) @material ; {flat}
          ret void
        }}""")


def test_a_join_follows_only_the_branches_that_choose_its_value():
    check(
        compute("""
            br i1 %agreed, label %outer, label %end
            outer:
            br i1 %splits, label %inner, label %joined
            inner:
            %inside = add i32 %group, 1 ; group
            br label %joined
            joined:
            %chosen = phi i32 [ 1, %inner ], [ 2, %outer ] ; thread
            %same = phi i32 [ 1, %inner ], [ 1, %outer ] ; dispatch
            br label %end
            end:
            %later = phi i32 [ 1, %joined ], [ 2, %entry ] ; group""")
    )


@pytest.mark.parametrize(("bound", "after"), [("%id", "thread"), ("%group", "group")])
def test_a_value_varies_once_it_has_left_a_loop_with_a_divergent_exit(bound, after):
    check(
        compute(f"""
            br label %loop
            loop:
            %i = phi i32 [ 0, %entry ], [ %next, %loop ] ; dispatch
            %next = add i32 %i, 1
            %more = icmp ult i32 %next, {bound}
            br i1 %more, label %loop, label %done
            done:
            %count = mul i32 %next, 2 ; {after}""")
    )


def test_memory_is_followed_in_order_by_field_and_by_lane():
    check(
        compute("""
            %pair = alloca { i32, i32 }
            %vector = alloca <2 x i32>
            %slot = alloca ptr
            %second = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
            store i32 %id, ptr %pair
            store i32 %group, ptr %second
            %a = load i32, ptr %pair ; thread
            %b = load i32, ptr %second ; group
            store ptr %pair, ptr %slot
            %this = load ptr, ptr %slot
            store i32 7, ptr %this
            %c = load i32, ptr %pair ; dispatch
            %x = insertelement <2 x i32> poison, i32 %id, i32 0
            %xy = insertelement <2 x i32> %x, i32 %group, i32 1
            store <2 x i32> %xy, ptr %vector
            %again = load <2 x i32>, ptr %vector ; thread
            %y = extractelement <2 x i32> %again, i32 1 ; group
            br i1 %splits, label %then, label %end
            then:
            store i32 8, ptr %pair
            %d = load i32, ptr %pair ; dispatch
            br label %end
            end:
            %e = load i32, ptr %pair ; thread
            %f = load i32, ptr %second ; group""")
    )


def test_a_computed_index_and_a_copy():
    check(
        compute("""
            %table = alloca [4 x i32]
            %copy = alloca [4 x i32]
            %own = getelementptr [4 x i32], ptr %table, i32 0, i32 %id
            store [4 x i32] zeroinitializer, ptr %table
            %a = load i32, ptr %table ; dispatch
            %b = load i32, ptr %own ; thread
            store i32 1, ptr %own
            call void @llvm.memcpy.p0.p0.i32(ptr %copy, ptr %table, i32 16, i1 false)
            %c = load i32, ptr %copy ; thread
            %kept = alloca i32
            store i32 1, ptr %kept
            call void @elsewhere(ptr %kept)
            %d = load i32, ptr %kept ; unknown""")
    )


def test_each_call_is_judged_by_its_own_arguments():
    check(
        compute(
            """
            %out = alloca i32
            %a = call i32 @second(i32 %id, i32 %group) ; group
            %b = call i32 @second(i32 %group, i32 %id) ; thread
            %c = call i32 @choose(i1 %splits) ; thread
            %d = load i32, ptr @state ; dispatch
            call void @keep(ptr %out, i32 %group)
            %e = load i32, ptr %out ; group
            call void @keep(ptr %out, i32 %id)
            %f = load i32, ptr @state ; thread""",
            """
            @state = internal global i32 0
            define internal i32 @second(i32 %x, i32 %y) {
              %twice = add i32 %y, %y ; thread
              ret i32 %twice
            }
            define internal i32 @choose(i1 %flag) {
              br i1 %flag, label %one, label %two
            one:
              ret i32 1
            two:
              ret i32 2
            }
            define internal void @keep(ptr %to, i32 %value) {
              store i32 %value, ptr %to
              store i32 %value, ptr @state
              ret void
            }
            define i32 @exported(i32 %given) {
              %sum = add i32 %given, 1 ; unknown
              ret i32 %sum
            }""",
        )
    )


def test_long_chains_of_calls_and_recursion_end():
    calls = (
        f"define internal i32 @f{n}(i32 %x) {{\n%r = call i32 @f{n + 1}(i32 %x)\nret i32 %r\n}}"
        for n in range(1500)
    )
    last = "define internal i32 @f1500(i32 %x) {\n%y = add i32 %x, 1 ; thread\n%r = call i32 @f1500(i32 1)\nret i32 %r\n}"
    check(compute("%z = call i32 @f0(i32 %id) ; unknown", "\n".join([*calls, last])))


class RandomFlow:
    """Blocks that update three variables and branch on them, written with phis or with memory."""

    def __init__(self, seed):
        rng, size = random.Random(seed), 9
        self.targets = [
            [rng.randrange(n + 1, min(n + 4, size)), n + 1][rng.randrange(2) :] for n in range(size - 1)
        ]
        self.targets = [list(dict.fromkeys(each)) for each in [*self.targets, []]]
        dominators = FlowGraph(self.targets).dominators
        for block in range(1, size - 1):
            if len(self.targets[block]) == 1 and rng.random() < 0.5:
                self.targets[block].append(rng.choice(dominators.chain(block)[:-1]))
        self.updates = [
            (rng.randrange(3), rng.randrange(3), rng.choice([1, 1, 1, 2, 3, "%id"])) for _ in range(size)
        ]
        self.tests = [rng.randrange(3) for _ in range(size)]

    def text(self, in_memory):
        lines = [f"%m{v} = alloca i32\nstore i32 0, ptr %m{v}" for v in range(3)] + ["br label %b0"]
        for block, targets in enumerate(self.targets):
            lines.append(f"b{block}:")
            sources = [n for n, each in enumerate(self.targets) if block in each]
            for v in range(3):
                incoming = ", ".join(f"[ {self._last(n, v)}, %b{n} ]" for n in sources) or "[ 0, %entry ]"
                lines.append(
                    f"%v{block}.{v} = " + (f"load i32, ptr %m{v}" if in_memory else f"phi i32 {incoming}")
                )
            written, read, step = self.updates[block]
            lines.append(
                f"%n{block} = add i32 %v{block}.{read}, {step}\nstore i32 %n{block}, ptr %m{written}"
            )
            lines.append(f"%c{block} = trunc i32 {self._last(block, self.tests[block])} to i1")
            labels = ", ".join(f"label %b{target}" for target in targets)
            lines.append(["", f"br {labels}", f"br i1 %c{block}, {labels}"][len(targets)])
        return compute("\n".join(lines))

    def _last(self, block, v):
        return f"%n{block}" if self.updates[block][0] == v else f"%v{block}.{v}"

    def observed_to_vary(self):
        """Threads run a block together if they are in the same turn of every loop around it."""
        loops, seen = FlowGraph(self.targets).loops, defaultdict(set)
        for thread in range(8):
            block, values, turns = 0, [0, 0, 0], {}
            for _ in range(80):
                turns = {h: turns.get(h, 0) + (h == block) for h in loops.headers if loops.holds(h, block)}
                for v in range(3):
                    seen[f"%v{block}.{v}", *sorted(turns.items())].add(values[v])
                written, read, step = self.updates[block]
                values[written] = values[read] + (thread if step == "%id" else step)
                if not self.targets[block]:
                    break
                block = self.targets[block][0 if values[self.tests[block]] % 2 else -1]
        return {key[0] for key, values in seen.items() if len(values) > 1}


@pytest.mark.parametrize("in_memory", [False, True])
def test_what_is_called_uniform_never_differs_on_random_flow(in_memory):
    observed = called = total = 0
    for seed in range(250):
        made = RandomFlow(seed)
        module = module_of(made.text(in_memory))
        varying = {
            name for name in uniformity_of(module).varying(module.functions[0]) if re.match("%v", name)
        }
        assert made.observed_to_vary() <= varying, seed
        observed, called, total = observed + len(made.observed_to_vary()), called + len(varying), total + 27
    assert total / 20 < observed <= called < total / 2
