"""LLVM's rule set: from instructions to functions, over calls, to the module."""

from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.model.function import Definitions, Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.shader import module_flag
from shaderlens.model.type_table import TypeTable
from shaderlens.model.views import ExtractValue
from shaderlens.passes.callgraph import call_graph
from shaderlens.passes.flags import llvm_module
from shaderlens.passes.flags.catalog import NATIVE_PRECISION, Bit, feature_mask
from shaderlens.passes.flags.llvm_instructions import LOADS_WITH_STATUS, form_reasons, intrinsic_of
from shaderlens.passes.flags.llvm_overlooked import pointer_sites
from shaderlens.passes.flags.results import ModuleFlags, Reason, Site, Sites
from shaderlens.passes.flags.widths import EXTENDED_OPCODES
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Form, Instruction

_AFTER_A_DOUBLE = Reason(
    Bit.DoubleExtensions,
    "a division or integer conversion of another type",
    "LLVM sets it for any of them that comes after a double",
)


class _Scan(NamedTuple):
    sites: Sites
    sequence: list[Instruction]
    """In text order, what the quirk of double extensions depends on: doubles, calls and candidates."""


def _sets_doubles(form: Form, table: TypeTable) -> bool:
    return any(reason.bits & Bit.Doubles for reason in form_reasons(form, table))


def _status_sites(run: Run, scope: Definitions) -> Iterator[Site]:
    for form, group in run.by_form.items():
        for extraction in group if form.indices == (1,) and ExtractValue.of(form) else ():
            load = scope.producer(extraction.operand(0))
            if load and intrinsic_of(load.form) in LOADS_WITH_STATUS:
                yield Site(Reason(Bit.TiledResources, "a use of a load's residency status"), (extraction,))


def _scan_run(run: Run, scope: Definitions, table: TypeTable) -> _Scan:
    sites = [
        Site(reason, group) for form, group in run.by_form.items() for reason in form_reasons(form, table)
    ]
    relevant = {
        form
        for form in run.by_form
        if form.opcode in EXTENDED_OPCODES
        or (form.callee_name and not has_prefix(form.callee_name, "llvm."))
        or _sets_doubles(form, table)
    }
    sequence = [instruction for instruction in run.instructions if instruction.form in relevant]
    return _Scan(Sites.of([*sites, *_status_sites(run, scope), *pointer_sites(run, scope)]), sequence)


@memoized
def _function_sites(function: Function, context: tuple[TypeTable, frozenset[str]]) -> Sites:
    """The context's second part names the callees whose masks bring doubles with them."""
    table, double_callees = context
    scans = function.per_run(_scan_run, table)
    parts = []
    seen_double = False
    for scan in scans:
        late = []
        for instruction in (
            scan.sequence if seen_double or double_callees or scan.sites.mask & Bit.Doubles else ()
        ):
            form = instruction.form
            if not seen_double:
                seen_double = form.callee_name in double_callees or _sets_doubles(form, table)
            elif form.opcode in EXTENDED_OPCODES and not _sets_doubles(form, table):
                late.append(instruction)
        parts.append(Sites.of([*scan.sites.all(), Site(_AFTER_A_DOUBLE, late)]) if late else scan.sites)
    return Sites.joined(parts)


def llvm_flags(module: Module) -> ModuleFlags:
    graph = call_graph(module)
    enabled = -1 if llvm_module.may_promise_no_aliasing(module) else ~Bit.MayNotAlias
    shared = Sites.of(llvm_module.shared_sites(module))
    reachable = graph.reach(llvm_module.scan_roots(module))
    sites: dict[Function, Sites] = {}
    masks: dict[Function, int] = {}
    combined, has_16_bit_signature = 0, False
    for component in graph.components:
        mask = shared.mask
        for function in component:
            # The other members of a cycle have no result yet, so their doubles do not count here.
            called = [callee for callee in graph.callees[function] if callee in masks]
            double_callees = frozenset(callee.name for callee in called if masks[callee] & Bit.Doubles)
            own = _function_sites(function, (module.types, double_callees))
            if signature := list(llvm_module.signature_sites(module, function)):
                own, has_16_bit_signature = Sites.joined([own, Sites.of(signature)]), True
            sites[function] = own.limited_to(enabled)
            mask |= own.mask
            for callee in called:
                mask |= masks[callee]
        masks.update(dict.fromkeys(component, mask & enabled))
        combined |= 0 if reachable.keys().isdisjoint(component) else mask & enabled
    features = feature_mask(combined)
    if (
        has_16_bit_signature
        and not combined & Bit.NativeLowPrecisionMode
        and module_flag(module.symbols, "dx.nativelowprec")
    ):
        # A signature follows the module flag even below shader model 6.2, where the mode bit stays off.
        in_code = any(_code_mask(sites[function]) & Bit.LowPrecision for function in reachable)
        features = (
            feature_mask(combined if in_code else combined & ~Bit.LowPrecision) | NATIVE_PRECISION.feature
        )
    return ModuleFlags(
        module.dialect, module.document, graph, [sites[function] for function in module.functions],
        [masks[function] for function in module.functions], combined, features, shared.limited_to(enabled),
        is_partial=module.is_fragment, unreachable=frozenset(module.functions).difference(reachable),
    )  # fmt: skip


def _code_mask(sites: Sites) -> int:
    return Sites.of(site for site in sites.all() if isinstance(site.statements[0], Instruction)).mask
