"""A container's signing, and its PDB."""

from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.model.module import Module
from shaderlens.rules.rule import Finding, Rule, Severity, checks
from shaderlens.rules.whole_module import declaration_span

UNSIGNED = Rule(
    "ContainerUnsigned",
    Severity.WARNING,
    """
    The validator signs a container by writing a hash into its header, and Direct3D loads no shader without
    it, unless Windows is in developer mode and the program enables experimental shader models. Compile
    without `-Vd`, keep `dxil.dll` beside an older `dxc`, or run `dxv -o`.
    """,
    "; header hash: 00000000000000000000000000000000",
    "; header hash: that of the bytes after it",
    needs_container=True,
)
WRONG_HASH = Rule(
    "ContainerHashMismatch",
    Severity.WARNING,
    """
    The hash in the header is not that of the container's bytes, so the file was damaged or changed after it
    was signed. Direct3D refuses it. After a deliberate change, sign it again with `dxv -o`.
    """,
    "; header hash: that of the bytes before a part was replaced",
    "; header hash: that of the bytes after it",
    needs_container=True,
)
PDB_REFUSED = Rule(
    "PdbRefused",
    Severity.WARNING,
    """
    A PDB has the name that the container asks for, but is damaged or from another build. Its names and lines
    would mislead, so it is not used. Copy the PDB that was written with this container.
    """,
    "; shader hash: 5d0c…, and blur.pdb has 91ab…",
    "; shader hash: 5d0c…, and blur.pdb has 5d0c…",
    needs_container=True,
)


@checks.add()
def signing_and_pdb(module: Module, _: Settings) -> Iterator[Finding]:
    compiled = module.compiled
    if (
        compiled is None
        or not module.runs
        or compiled.container.is_pdb
        or not compiled.container.part("DXIL")
    ):
        return
    from shaderlens.binary.signing import Signing, signing  # Text does without the readers.

    span, state = declaration_span(module), signing(compiled.container)
    if state is Signing.UNSIGNED:
        yield UNSIGNED.at(span, "The container is not signed, so Direct3D refuses to load it.")
    elif state is Signing.WRONG:
        yield WRONG_HASH.at(
            span, "The container was changed after it was signed, so Direct3D refuses to load it."
        )
    yield from (PDB_REFUSED.at(span, refusal) for refusal in compiled.refusals)
