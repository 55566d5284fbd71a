"""The rules for what a run observes. The engine finds; this file explains."""

from shaderlens.rules.rule import Rule, Severity
from shaderlens.rules.validator.scaffold import scaffold

_THREAD = "%thread = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)"
_BARRIER = "call void @dx.op.barrier(i32 80, i32 9)"


def _in_group_of_four(example: str) -> str:
    return scaffold(f"; cs_6_0\n@tile = addrspace(3) global [4 x float] undef\n{_THREAD}\n{example}")


def _rule(name: str, explanation: str, wrong: list[str], right: list[str]) -> Rule:
    bad, good = "\n".join(wrong), "\n".join(right)
    return Rule(name, Severity.WARNING, explanation, bad, good, _in_group_of_four, needs_run=True)


def _slot(name: str, index: str) -> str:
    return f"{name} = getelementptr [4 x float], [4 x float] addrspace(3)* @tile, i32 0, i32 {index}"


def _result(value: str) -> str:
    return (
        "call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %rw.structured, i32 %thread, i32 0, "
        f"float {value}, float undef, float undef, float undef, i8 1)"
    )


_FILL = [_slot("%own", "%thread"), "store float 1.0, float addrspace(3)* %own"]
_READ_FIRST = [_slot("%first", "0"), "%value = load float, float addrspace(3)* %first", _result("%value")]
_NEGATIVE = ["%number = uitofp i32 %thread to float", "%less = fsub float %number, 1.0"]
_ROOT = "%root = call float @dx.op.unary.f32(i32 24, float {})"
_BRANCH = ["%low = icmp ult i32 %thread, 2", "br i1 %low, label %some, label %all", "some:"]

RACE = _rule(
    "RunDataRace",
    """Two threads touch the same bytes with no barrier that orders them, one of them writes, and they are
    not both atomic. Writes that all store the same value are no race. A GPU often hides it, because the
    threads of one wave happen to move in step. Add a barrier, or use an atomic operation; no barrier
    orders the threads of different groups.""",
    wrong=[*_FILL, *_READ_FIRST],
    right=[*_FILL, _BARRIER, *_READ_FIRST],
)
OUT_OF_BOUNDS = _rule(
    "RunOutOfBounds",
    """An access to a buffer, texture, array or group-shared variable is outside it. A read counts only if
    its value reaches a store to a resource, an output, an address or a branch. Direct3D reads zero and
    drops writes outside most resources, which hides the mistake; outside an array, anything can happen.""",
    wrong=["%next = add i32 %thread, 1", _slot("%own", "%next"), _FILL[1]],
    right=_FILL,
)
UNDEFINED = _rule(
    "RunUndefinedValue",
    """`undef`, memory that nothing has written, or the value of an inactive thread reaches a store to a
    resource, an output, an address or a branch. A value that a `select` drops reaches nothing. The finding
    stands where the value is read. On a GPU it is often zero, until the driver changes.""",
    wrong=_READ_FIRST,
    right=[*_FILL, _BARRIER, *_READ_FIRST],
)
NAN = _rule(
    "RunNaN",
    """A NaN that the shader made from numbers reaches a store or an output. The finding stands at the
    operation that made it: 0/0, infinity less infinity, or the root or logarithm of a negative number.
    A NaN in the inputs is not reported.""",
    wrong=[*_NEGATIVE, _ROOT.format("%less"), _result("%root")],
    right=[
        *_NEGATIVE,
        "%safe = call float @dx.op.binary.f32(i32 35, float %less, float 0.0)",
        _ROOT.format("%safe"),
        _result("%root"),
    ],
)
DIVERGENT_BARRIER = _rule(
    "RunDivergentBarrier",
    """Only part of a group reaches a barrier that waits for the whole group. A GPU may hang, or let the
    threads pass unordered. Move the barrier out of the branch, and return only after the last one.""",
    wrong=[*_BRANCH, _BARRIER, "br label %all", "all:"],
    right=[*_BRANCH, "br label %all", "all:", _BARRIER],
)
