"""LLVM's rules for what starts every function's mask, and for which functions it scans at all."""

from collections.abc import Iterator

from shaderlens.model.enums import ComponentType, Stage
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.resources import UNBOUNDED, target_properties
from shaderlens.model.runs import Run
from shaderlens.model.shader import module_flag
from shaderlens.passes.flags.catalog import Bit
from shaderlens.passes.flags.dxc_metadata import BASIC_UAV_SLOTS, GEOMETRY_STAGES, at_node, slots_text
from shaderlens.passes.flags.llvm_instructions import BINDING, HEAP, intrinsic_of
from shaderlens.passes.flags.llvm_overlooked import NO_REGISTER_YET, implicitly_bound
from shaderlens.passes.flags.results import Reason, Site
from shaderlens.syntax.keywords import LOCAL_LINKAGES
from shaderlens.syntax.statements import GlobalVariable, Instruction
from shaderlens.syntax.types import TypeKind
from shaderlens.syntax.values import Value, ValueKind

_OPTIONS = {
    "dx.disable_optimizations": Bit.DisableOptimizations,
    "dx.allresourcesbound": Bit.AllResourcesBound,
    "dx.nativelowprec": Bit.NativeLowPrecisionMode,
}
_16_BIT_COMPONENTS = (ComponentType.I16, ComponentType.U16, ComponentType.F16)


@memoized
def _run_uav_handles(run: Run) -> list[Instruction]:
    return [
        instruction
        for form, group in run.by_form.items()
        if intrinsic_of(form) in (BINDING, HEAP) or implicitly_bound(form)
        if (made := target_properties(form.type)) and made.is_uav
        for instruction in group
    ]


@memoized
def _uav_handles(function: Function) -> list[Instruction]:
    return [instruction for run in function.runs for instruction in _run_uav_handles(run)]


def _binding_key(call: Instruction, module: Module) -> tuple[object, ...]:
    """Calls with the same space, lower bound, size, type and name string bind one UAV."""
    operands = call.operands
    name = operands[-1].text if operands and operands[-1].kind is ValueKind.GLOBAL else ""
    variable = module.symbols.definitions.get(name)
    string = variable.initializer if isinstance(variable, GlobalVariable) else None
    return *(operand.unsigned for operand in operands[:3]), call.form.type, string.text if string else ""


def _slots(call: Instruction) -> int:
    size = call.operand(2)
    return 1 if size is None or size.unsigned is None else size.unsigned or UNBOUNDED


def _distinct(calls: list[Instruction], module: Module) -> list[Instruction]:
    return list({_binding_key(call, module): call for call in reversed(calls)}.values())


def _implicit_sites(
    implicit: list[Instruction], bound: list[Instruction], stage: Stage | None
) -> Iterator[Site]:
    if (slots := sum(map(_slots, implicit + bound))) > BASIC_UAV_SLOTS:
        text = f"one of the bindings that take {slots_text(slots)}"
        yield Site(Reason(0, text, NO_REGISTER_YET, Bit.ManyUavs), implicit)
    if stage in GEOMETRY_STAGES:
        yield Site(Reason(0, f"a UAV in a {stage} shader", NO_REGISTER_YET, Bit.UavsAtEveryStage), implicit)


def shared_sites(module: Module) -> Iterator[Site]:
    shader, validator = module.shader, module.shader.validator or (0, 0)
    for key, bit in _OPTIONS.items():
        node = module_flag(module.symbols, key)
        if node and (bit != Bit.NativeLowPrecisionMode or (shader.model or (0, 0)) >= (6, 2)):
            yield at_node(module.symbols, node.name, Reason(bit, f"the module flag `{key}`"))
    created = [call for function in module.functions for call in _uav_handles(function)]
    handles = [call for call in created if not implicitly_bound(call.form)]
    bound = _distinct([call for call in handles if intrinsic_of(call.form) == BINDING], module)
    if implicit := _distinct([call for call in created if implicitly_bound(call.form)], module):
        yield from _implicit_sites(implicit, bound, shader.stage)
    if (slots := sum(map(_slots, bound)) if validator >= (1, 6) else len(bound)) > BASIC_UAV_SLOTS:
        yield Site(Reason(Bit.ManyUavs, f"one of the bindings that take {slots_text(slots)}"), bound)
    needed = shader.stage in GEOMETRY_STAGES
    if bound and (needed or (validator < (1, 8) and shader.stage not in (Stage.COMPUTE, Stage.PIXEL, None))):
        quirk = "" if needed else f"before validator 1.8 it is set for {shader.stage} shaders too"
        yield Site(Reason(Bit.UavsAtEveryStage, f"a UAV bound in a {shader.stage} shader", quirk), bound)
    if handles and validator < (1, 8):
        quirk = "before validator 1.8 any UAV sets it in every function"
        yield Site(Reason(Bit.MayNotAlias, "a handle to a UAV", quirk), handles)


def may_promise_no_aliasing(module: Module) -> bool:
    is_recent = (module.shader.dxil_version or (0, 0)) >= (1, 7)
    return is_recent and not module_flag(module.symbols, "dx.resmayalias")


def signature_sites(module: Module, function: Function) -> Iterator[Site]:
    entry = module.shader.entry_by_function.get(function.name)
    for element in (*entry.inputs, *entry.outputs) if entry else ():
        if element.component_type in _16_BIT_COMPONENTS:
            reason = Reason(Bit.LowPrecision, f"the 16-bit signature element `{element.name}`")
            yield at_node(module.symbols, element.node, reason)


def _globals_in(values: tuple[Value, ...]) -> Iterator[str]:
    pending = list(values)
    while pending:
        value = pending.pop()
        if value.kind is ValueKind.GLOBAL:
            yield value.text
        elif value.type.kind is not TypeKind.OTHER:  # A mention in metadata takes no address.
            pending += value.elements


@memoized
def _run_addresses(run: Run) -> frozenset[str]:
    operands = [(*form.operands, *form.bundled) for form in run.by_form if form.mentions]
    initializers = [
        (s.initializer,) for s in run.statements if isinstance(s, GlobalVariable) and s.initializer
    ]
    return frozenset(name for values in (*operands, *initializers) for name in _globals_in(values))


def scan_roots(module: Module) -> list[Function]:
    """The functions that something outside the module could call."""
    hidden = {f for f in module.functions if f.header and not LOCAL_LINKAGES.isdisjoint(f.header.keywords)}
    taken = frozenset().union(*map(_run_addresses, module.runs)) if hidden else frozenset()
    return [function for function in module.functions if function not in hidden or function.name in taken]
