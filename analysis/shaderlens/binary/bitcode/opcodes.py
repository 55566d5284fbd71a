"""The words for the numbers that instructions and constant expressions share."""

from shaderlens.binary.bitcode.types import Kind, Type

CASTS = (
    "trunc", "zext", "sext", "fptoui", "fptosi", "uitofp", "sitofp", "fptrunc", "fpext", "ptrtoint",
    "inttoptr", "bitcast", "addrspacecast",
)  # fmt: skip
ATOMIC_OPERATIONS = ("xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin")
ORDERINGS = ("", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst")

_INTEGER_OPERATIONS = (
    "add",
    "sub",
    "mul",
    "udiv",
    "sdiv",
    "urem",
    "srem",
    "shl",
    "lshr",
    "ashr",
    "and",
    "or",
    "xor",
)
_FLOAT_OPERATIONS = {0: "fadd", 1: "fsub", 2: "fmul", 4: "fdiv", 6: "frem"}
_FLOAT_PREDICATES = (
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une",
    "true",
)  # fmt: skip
_INTEGER_PREDICATES = dict(
    enumerate(("eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"), 32)
)
_FAST_MATH = ((2, " nnan"), (4, " ninf"), (8, " nsz"), (16, " arcp"))


def _fast_math(flags: int) -> str:
    return " fast" if flags & 1 else "".join(word for bit, word in _FAST_MATH if flags & bit)


def binary_operation(of: Type, code: int, flags: int) -> str:
    if of.scalar.kind is Kind.FLOAT:
        return _FLOAT_OPERATIONS[code] + _fast_math(flags)
    name = _INTEGER_OPERATIONS[code]
    if name in ("add", "sub", "mul", "shl"):
        return name + ("", " nuw", " nsw", " nuw nsw")[flags & 3]
    return f"{name} exact" if flags & 1 and name in ("udiv", "sdiv", "lshr", "ashr") else name


def comparison(of: Type, predicate: int, flags: int = 0) -> str:
    if of.scalar.kind is Kind.FLOAT:
        return f"fcmp{_fast_math(flags)} {_FLOAT_PREDICATES[predicate]}"
    return f"icmp {_INTEGER_PREDICATES[predicate]}"


def alignment(encoded: int, prefix: str = ", align ") -> str:
    if encoded > 30:
        raise ValueError(encoded)
    return f"{prefix}{1 << encoded - 1}" if encoded else ""


def signed(encoded: int) -> int:
    """The sign is the lowest bit. Minus zero stands for the least 64-bit number."""
    return -(encoded >> 1 or 1 << 63) if encoded & 1 else encoded >> 1
