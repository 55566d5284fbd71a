"""The resources of LLVM's own targets, which bind them in code and not in metadata."""

from collections.abc import Iterator

from shaderlens.base.cancel import checkpoint
from shaderlens.model.module import Module
from shaderlens.passes.decode.bindings import Origin
from shaderlens.passes.decode.glossary import naming_in
from shaderlens.passes.decode.origins import origins
from shaderlens.syntax.statements import Instruction
from shaderlens.syntax.values import Value, ValueKind

_BINDS = "resource.handlefrom"


def bound_resources(module: Module) -> Iterator[tuple[Instruction, Origin]]:
    """Each with the call that binds it."""
    for function in module.functions:
        if not any(_BINDS in callee for callee in function.callees):
            continue
        naming = naming_in(module, function)
        for call in function.instructions:
            if call.name and _BINDS in call.form.callee_name:
                checkpoint()
                handle = Value(call.form.type, ValueKind.LOCAL, call.name)
                yield from ((call, origin) for origin in origins(handle, naming))
