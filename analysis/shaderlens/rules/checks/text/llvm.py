"""The rules that real LLVM decides. The server package runs it and reports them."""

from shaderlens.rules.rule import Rule, Severity, in_function

_BRANCHES = "entry:\nbr i1 true, label %then, label %join\nthen:\n%x = add i32 1, 2\nbr label %join\njoin:\n"


def in_shader(body: str) -> str:
    """A scaffold for examples that are a few instructions on their way to SPIR-V."""
    return (
        'target triple = "spirv-unknown-vulkan1.3-library"\n\n'
        f"define float @shade(float %x) {{\n{body}\nret float %y\n}}\n"
    )


WRONG_TYPE = Rule(
    "LlvmWrongType",
    Severity.ERROR,
    """An operand does not have the type written before it, or the instruction does not take that type.
    LLVM converts nothing by itself.""",
    wrong="%count = add i32 1, 2\n%half = fmul float %count, 0.5",
    right="%count = add i32 1, 2\n%real = sitofp i32 %count to float\n%half = fmul float %real, 0.5",
    scaffold=in_function,
    needs_llvm=True,
)
WRONG_CONSTANT = Rule(
    "LlvmWrongConstant",
    Severity.ERROR,
    """The constant is not allowed here: a repeated `switch` case, an alignment that is no power of two,
    or a decimal that its type cannot hold exactly. The last is only a warning outside DXIL, since
    LLVM after version 22 may round it.""",
    wrong="%slot = alloca float, align 3",
    right="%slot = alloca float, align 4",
    scaffold=in_function,
    needs_llvm=True,
)
NOT_DOMINATED = Rule(
    "LlvmNotDominated",
    Severity.ERROR,
    """Some path from the function's entry reaches this use without passing the value's definition.
    Move the definition up, or merge the paths' values with a `phi`.""",
    wrong=f"{_BRANCHES}%y = mul i32 %x, 2",
    right=f"{_BRANCHES}%merged = phi i32 [ %x, %then ], [ 0, %entry ]\n%y = mul i32 %merged, 2",
    scaffold=in_function,
    needs_llvm=True,
)
MALFORMED_PHI = Rule(
    "LlvmMalformedPhi",
    Severity.ERROR,
    "A `phi` stands at the top of its block and has exactly one value for each edge into the block.",
    wrong=f"{_BRANCHES}%merged = phi i32 [ %x, %then ]",
    right=f"{_BRANCHES}%merged = phi i32 [ %x, %then ], [ 0, %entry ]",
    scaffold=in_function,
    needs_llvm=True,
)
MALFORMED_BLOCK = Rule(
    "LlvmMalformedBlock",
    Severity.ERROR,
    "Every block ends in a terminator such as `br` or `ret`, and nothing branches to the entry block.",
    wrong="entry:\n%x = add i32 1, 2\nexit:",
    right="entry:\n%x = add i32 1, 2\nbr label %exit\nexit:",
    scaffold=in_function,
    needs_llvm=True,
)
BACK_END_FAILED = Rule(
    "SpirvBackEndFailed",
    Severity.INFORMATION,
    """LLVM 22's SPIR-V back end refused the module, aborted, or passed its cap on time or memory.
    The module may well be valid: the back end has gaps. Only the SPIR-V views are lost.""",
    wrong="%y = call float @llvm.canonicalize.f32(float %x)",
    right="%y = call float @llvm.sqrt.f32(float %x)",
    scaffold=in_shader,
    needs_llvm=True,
)
