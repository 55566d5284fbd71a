"""Names that are used and not defined, defined twice, or numbered out of order."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from shaderlens.base.settings import Settings
from shaderlens.model.enums import Dialect
from shaderlens.model.function import Function
from shaderlens.model.memo import memoized
from shaderlens.model.module import Module
from shaderlens.model.needs import needs_of
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Symbols
from shaderlens.rules.rule import Finding, Note, Rule, Severity, checks, in_function, in_module
from shaderlens.syntax.layout import Symbol, layout
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Broken, Formed, Instruction, Label, LabelComment, Statement
from shaderlens.syntax.tokens import Role

UNDEFINED_VALUE = Rule(
    "UndefinedValue",
    Severity.ERROR,
    "No instruction or parameter of the function has this name.",
    wrong="%sum = add i32 %count, 1",
    right="%count = add i32 2, 3\n%sum = add i32 %count, 1",
    scaffold=in_function,
)
UNDEFINED_LABEL = Rule(
    "UndefinedLabel",
    Severity.ERROR,
    "No block of the function has this name. A block without a label takes the next unused number.",
    wrong="br label %exit\ndone:",
    right="br label %done\ndone:",
    scaffold=in_function,
)
UNDEFINED_GLOBAL = Rule(
    "UndefinedGlobal",
    Severity.ERROR,
    "The function or variable is neither defined nor declared. Only `llvm.*` intrinsics need no `declare`.",
    wrong="@alias = global ptr @table",
    right="@table = global i32 0\n@alias = global ptr @table",
    scaffold=in_module,
)
UNDEFINED_TYPE = Rule(
    "UndefinedType",
    Severity.ERROR,
    "The named type has no definition.",
    wrong="@sun = external global %Light",
    right="%Light = type { float }\n@sun = external global %Light",
    scaffold=in_module,
)
UNDEFINED_METADATA = Rule(
    "UndefinedMetadata",
    Severity.ERROR,
    "The numbered metadata node has no definition.",
    wrong="!dx.valver = !{!0}",
    right="!dx.valver = !{!0}\n!0 = !{i32 1, i32 8}",
    scaffold=in_module,
)
REDEFINED = Rule(
    "Redefined",
    Severity.ERROR,
    "A value, label, global, type or metadata node is defined twice.",
    wrong="%x = add i32 1, 2\n%x = add i32 3, 4",
    right="%x = add i32 1, 2\n%y = add i32 3, 4",
    scaffold=in_function,
)
MISNUMBERED = Rule(
    "Misnumbered",
    Severity.ERROR,
    """Unnamed parameters, blocks and results share one counter. Their numbers must rise, and DXC's
    assembler also refuses a gap.""",
    wrong="%2 = add i32 1, 2\n%1 = add i32 3, 4",
    right="%1 = add i32 1, 2\n%2 = add i32 3, 4",
    scaffold=in_function,
)

_UNDEFINED = {
    Role.VALUE: (UNDEFINED_VALUE, "value"),
    Role.LABEL: (UNDEFINED_LABEL, "block"),
    Role.GLOBAL: (UNDEFINED_GLOBAL, "function or variable"),
    Role.TYPE: (UNDEFINED_TYPE, "type"),
    Role.METADATA: (UNDEFINED_METADATA, "metadata node"),
}
_MOST_REPORTED = 2000


def _mentions(run: Run, names: set[str]) -> Iterator[Symbol]:
    for statement in run.statements:
        if not isinstance(statement, Broken) and not names.isdisjoint(
            (*statement.names, *statement.mentions)
        ):
            yield from (s for s in layout(statement).symbols if s.name in names and not s.defines)


def _undefined(symbol: Symbol) -> Finding:
    rule, noun = _UNDEFINED[symbol.role]
    return rule.at(symbol.span, f"There is no {noun} named {symbol.name}.")


@memoized
def _outside_names(function: Function) -> frozenset[str]:
    nodes = [needs.nodes for needs in map(needs_of, function.runs) if needs.nodes]
    return function.mentions.union(*nodes) if nodes else function.mentions


def _missing(function: Function) -> tuple[set[str], set[str]]:
    """The values and the labels that it uses and lacks."""
    values, labels = set[str](), set[str]()
    for needs in map(needs_of, function.runs):
        values.update(needs.values)
        labels.update(needs.labels)
    values = values.difference(function.written, function.parameter_names)
    if labels:
        unnumbered = labels.difference(function.numbering.labels)
        labels = {name for name in unnumbered if type(function.written.get(name)) is not Label}
    return {name for name in values if not function.definition(name)}, labels


def _numbers_taken_from_blocks(function: Function, unplaced: set[str]) -> dict[str, Finding]:
    """A value inserted at the end of a block, and given the next number, takes that of the block after it."""
    taken = {}
    for start in function.numbering.labels.values():
        meant = f"%{start.number}" if isinstance(start, LabelComment) else ""
        if meant in unplaced and isinstance(value := function.written.get(meant), Instruction):
            note = Note(layout(start).whole, f"Branches know this block as {meant}.")
            message = f"{meant} is already the number of a block."
            taken[meant] = REDEFINED.at(layout(value).name, message, (note,))
    return taken


def _undefined_locals(function: Function, values: set[str], labels: set[str]) -> Iterator[Finding]:
    missing, by_role = values | labels, {Role.VALUE: values, Role.LABEL: labels}
    runs = (run for run in function.runs if not missing.isdisjoint(run.uses))
    symbols = (s for run in runs for s in _mentions(run, missing) if s.name in by_role.get(s.role, ()))
    return map(_undefined, islice(symbols, _MOST_REPORTED))


def _has_every_line(function: Function) -> bool:
    header = function.header
    return bool(header and not header.recovered and function.end and not function.has_omissions)


@checks.add()
def undefined_globals(module: Module, settings: Settings) -> Iterator[Finding]:
    used = frozenset().union(*map(_outside_names, module.functions))
    absent = used.difference(module.symbols.definitions) | module.symbols.undefined
    missing = {
        name for name in absent if name[0] != "#" and not (name[0] == "@" and has_prefix(name, "llvm."))
    }
    if missing and not module.is_fragment:
        runs = (
            run
            for run in module.runs
            if not (missing.isdisjoint(run.mentions) and missing.isdisjoint(run.uses))
        )
        symbols = (symbol for run in runs for symbol in _mentions(run, missing))
        outside = (symbol for symbol in symbols if symbol.role not in (Role.VALUE, Role.LABEL))
        yield from map(_undefined, islice(outside, _MOST_REPORTED))


def _repeats(statements: Iterable[Statement], first: dict[str, Statement]) -> Iterator[Finding]:
    for statement in statements:
        name = statement.name
        if name and (original := first[name]) is not statement and not isinstance(statement, Broken):
            is_list = name[0] == "#" or (name[0] == "!" and not name[1:].isdecimal())
            if not is_list and not isinstance(original, Broken):  # LLVM appends to a repeated list.
                note = Note(layout(original).name, "The first definition.")
                yield REDEFINED.at(layout(statement).name, f"{name} is already defined.", (note,))


def _redefined_locals(function: Function) -> list[Finding]:
    parameters = function.parameter_names
    if not function.has_redefinitions and function.written.keys().isdisjoint(parameters):
        return []
    first = function.written | dict.fromkeys(parameters, function.start)
    return list(_repeats(chain.from_iterable(run.statements for run in function.runs), first))


@memoized
def _redefined_globals(symbols: Symbols) -> list[Finding]:
    if len(symbols.definitions) == sum(run.definition_count for run in symbols.runs):
        return []
    return list(_repeats(chain.from_iterable(run.statements for run in symbols.runs), symbols.definitions))


@checks.add()
def redefined_globals(module: Module, settings: Settings) -> list[Finding]:
    return _redefined_globals(module.symbols)


def _may_write_numbers(function: Function) -> bool:
    """Spares a short function with named values its numbering."""
    names = chain(function.written, function.parameter_names)
    return len(function.runs) > 1 or any(name[1:2].isdecimal() for name in names)


def _misnumbered(function: Function, refuses_gaps: bool) -> Iterator[Finding]:
    for statement, written, expected in function.numbering.misnumbered:
        if written < expected or refuses_gaps:
            noun = "block" if isinstance(statement, Label) else "value"
            wanted = f"%{expected}" + ("" if refuses_gaps else " or higher")
            span = (
                layout(statement).name if isinstance(statement, Formed | Label) else layout(statement).whole
            )
            yield MISNUMBERED.at(span, f"This {noun} must be numbered {wanted}, not %{written}.")
            return


@memoized
def _local_faults(function: Function, context: tuple[bool, bool]) -> Sequence[Finding]:
    refuses_gaps, is_cut_by_stray_brace = context
    findings = _redefined_locals(function) if function.header else []
    if _has_every_line(function):
        values, labels = _missing(function)
        taken = _numbers_taken_from_blocks(function, labels) if labels else {}
        findings += taken.values()
        if (values or labels) and not is_cut_by_stray_brace:
            findings += _undefined_locals(function, values, labels.difference(taken))
        if function.is_whole and not taken and _may_write_numbers(function):
            findings += _misnumbered(function, refuses_gaps)
    return findings or ()


@checks.add()
def local_names(module: Module, settings: Settings) -> Iterator[Finding]:
    # Today's LLVM allows gaps; only text that DXC itself would read is held to 3.7's rule.
    refuses_gaps = module.dialect is Dialect.DXIL and module.triple == "dxil-ms-dx" and not module.is_fragment
    contexts = (refuses_gaps, False), (refuses_gaps, True)
    for function, follower in zip_longest(module.functions, module.functions[1:]):
        yield from _local_faults(function, contexts[follower is not None and follower.header is None])
