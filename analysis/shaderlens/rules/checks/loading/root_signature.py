"""What only the runtime checks in a root signature. `rules/root_signatures.py` raises these."""

from shaderlens.rules.rule import Rule, Severity, in_function
from shaderlens.rules.validator.scaffold import scaffold

_HEAP_HANDLE = (
    "; ps_6_6\n%h = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 0, i1 {}, i1 false)"
)

TOO_LARGE = Rule(
    "RootSignatureTooLarge",
    Severity.WARNING,
    """
    A root signature has at most 64 DWORDs: one for a descriptor table, two for a root descriptor, and one for
    each root constant. Static samplers are free. The compiler accepts a larger one, and `CreateRootSignature`
    fails.
    """,
    "; root signature: RootConstants(b0, num32BitConstants=63), CBV(b1)",
    "; root signature: RootConstants(b0, num32BitConstants=62), CBV(b1)",
    needs_container=True,
)
HEAP_DENIED = Rule(
    "RootSignatureHeapFlag",
    Severity.WARNING,
    """
    A shader that indexes a descriptor heap needs a flag for that heap in its root signature. The validator
    does not look, and creating the pipeline fails. The examples are checked against
    `RootFlags(SAMPLER_HEAP_DIRECTLY_INDEXED)`.
    """,
    _HEAP_HANDLE.format("false"),
    _HEAP_HANDLE.format("true"),
    scaffold,
    {"check.rootSignature": "RootFlags(SAMPLER_HEAP_DIRECTLY_INDEXED)"},
)
NOT_CHECKED = Rule(
    "RootSignatureNotChecked",
    Severity.INFORMATION,
    """
    A root signature was given, but the module is a fragment, is not yet lowered, or is not for Direct3D.
    Check the compiled shader instead.
    """,
    "; before lowering",
    "; lowered, with !dx.entryPoints",
    lambda example: in_function(example) if "before" in example else scaffold(""),
    {"check.rootSignature": "RootFlags(0)"},
)
