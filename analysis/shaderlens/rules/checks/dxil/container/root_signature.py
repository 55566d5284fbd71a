"""The validator's one rule about root signatures. `rules/root_signatures.py` raises it."""

from shaderlens.rules.rule import Rule, Severity
from shaderlens.rules.validator.examples import example_call
from shaderlens.rules.validator.scaffold import scaffold

_LOAD = "ResRet.f32", "bufferLoad.f32"

INCOMPATIBLE = Rule(
    "ContainerRootSignatureIncompatible",
    Severity.ERROR,
    """
    The root signature must bind every resource that the shader declares: its whole range in one range of the
    signature, in the same space, visible to the stage, and not denied by a flag. A root descriptor is only an
    address, so it cannot hold a texture, a typed buffer or a counter. The signature must also be valid by
    itself. The examples are checked against `SRV(t0)`.
    """,
    example_call(*_LOAD, "i32 68, handle %buffer, i32 0, i32 undef"),
    example_call(*_LOAD, "i32 68, handle %bytes, i32 0, i32 undef"),
    scaffold,
    {"check.rootSignature": "SRV(t0)"},
    validator_text=r"Root Signature in DXIL container is not compatible with shader",
)
