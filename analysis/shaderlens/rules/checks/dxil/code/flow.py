"""Control flow: a loop has one way in and some way out, and no function calls itself."""

from collections.abc import Iterable

from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.views import Terminator
from shaderlens.passes.callgraph import call_graph
from shaderlens.rules.rule import Note, Severity
from shaderlens.rules.validator.dispatch import on_function, on_module
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.facts import Target, Targets
from shaderlens.rules.validator.sites import Findings, function_span
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import Instruction

ENDLESS_LOOP = validator_rule(
    "FlowDeadLoop",
    "Loop must have break",
    "No branch leaves this loop. Often the optimiser has proved that its condition always holds.",
    "br label %again\nagain:\nbr «label %again|i1 %flag, label %again, label %done»\ndone:",
)
IRREDUCIBLE = validator_rule(
    "FlowReducible",
    "Execution flow must be reducible",
    """A loop is entered only at its first block. A branch into its middle leaves threads no place to meet
    again. The validator keeps only its verdict on the module's last function, so in any other this is a
    warning.""",
    """br i1 %flag, label %top, label %«middle|done»
    top:
    br label %middle
    middle:
    br i1 %flag, label %top, label %done
    done:""",
)
RECURSION = validator_rule(
    "FlowNoRecursion",
    "Recursion is not permitted",
    "A shader has no stack, so no function may call itself, directly or through others.",
    "define void @step() {\n«  call void @step()\n|»  ret void\n}\ncall void @step()",
)


def _branches(function: Function, indices: Iterable[int]) -> list[Instruction]:
    return [end for index in indices if (end := function.blocks[index].terminator)]


@on_function("br", "switch")
def loops(function: Function, target: Target) -> Findings:
    flow = function.flow
    severity = None if function.name == target.facts.functions.last else Severity.WARNING
    for source, header in flow.irreducible_edges[:1]:
        message = (
            f"This branch closes a loop at {function.blocks[header].name}, "
            "and the loop can be entered elsewhere too. Give it one entry."
        )
        yield from (
            IRREDUCIBLE.at(layout(branch).keyword, message, severity=severity)
            for branch in _branches(function, [source])
        )
    branches = [] if flow.irreducible_edges else _branches(function, flow.endless)
    labels = (label.text for branch in branches for label in Terminator(branch.form, branch.names).targets)
    # A label that is still being typed may be the way out.
    if branches and all(map(function.label, labels)):
        note = Note(layout(branches[-1]).whole, "No path from here leaves the loop.")
        yield ENDLESS_LOOP.at(
            function_span(function), f"{function.title} has a loop with no way out.", (note,)
        )


@on_module
def recursion(module: Module, targets: Targets) -> Findings:
    graph = call_graph(module)
    cycles = [cycle for cycle in graph.components if len(cycle) > 1 or cycle[0] in graph.callees[cycle[0]]]
    if not cycles:
        return
    is_library = targets.facts.is_library
    exported = {
        f for f in module.functions if is_library and f.header and "internal" not in f.header.keywords
    }
    reached = graph.reach(f for f in module.functions if f in exported or f.name in targets.by_function)
    for first, *others in cycles:
        if first in reached:
            through = f" through {others[0].title}" if others else ""
            yield RECURSION.at(function_span(first), f"{first.title} calls itself{through}.")
