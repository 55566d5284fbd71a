"""Names that are used and not defined, defined twice, or numbered out of order."""

from collections.abc import Iterable, Iterator
from itertools import chain

from shaderlens.base.settings import Settings
from shaderlens.model.enums import Dialect
from shaderlens.model.flow.blocks import label_slots
from shaderlens.model.function import Function
from shaderlens.model.memo import once
from shaderlens.model.module import Module
from shaderlens.model.runs import Run
from shaderlens.model.symbols import Symbols
from shaderlens.rules.rule import Finding, Note, Rule, Severity, checks, in_function, in_module
from shaderlens.syntax.layout import Symbol, layout
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Broken, Formed, Label, Statement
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


@once
def _outside_uses(run: Run) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """The values, labels and module-level names that a run needs from elsewhere."""
    labels = {
        instruction.names[slot]
        for form, instructions in run.by_form.items()
        for slot in label_slots(form)
        for instruction in instructions
    }
    others = run.uses.difference(run.definitions, labels)
    metadata = frozenset(name for name in others if name[0] == "!")
    mentions = {
        name for name in run.mentions if name[0] != "#" and not (name[0] == "@" and has_prefix(name, "llvm."))
    }
    return others - metadata, frozenset(labels), metadata | mentions


@once
def _undefined_locals(function: Function) -> list[Finding]:
    findings: list[Finding] = []
    for run in function.runs:
        values, labels, _ = _outside_uses(run)
        missing = {name for name in values.difference(function.written) if not function.definition(name)}
        unplaced = {name for name in labels if not function.label(name)}
        if (missing or unplaced) and len(findings) < _MOST_REPORTED:
            findings += [
                _undefined(symbol)
                for symbol in _mentions(run, missing | unplaced)
                if (symbol.role is Role.VALUE and symbol.name in missing)
                or (symbol.role is Role.LABEL and symbol.name in unplaced)
            ]
    return findings


def _has_every_line(function: Function) -> bool:
    header = function.header
    return bool(header and not header.recovered and function.end and not function.has_omissions)


@checks.add()
def undefined_locals(module: Module, settings: Settings) -> Iterator[Finding]:
    followers = [*module.functions[1:], None]
    for function, follower in zip(module.functions, followers, strict=False):
        cut_by_stray_brace = follower is not None and follower.header is None
        if _has_every_line(function) and not cut_by_stray_brace:
            yield from _undefined_locals(function)


@checks.add()
def undefined_globals(module: Module, settings: Settings) -> Iterator[Finding]:
    if module.is_fragment:
        return
    reported = 0
    for run in module.runs:
        if missing := set(_outside_uses(run)[2].difference(module.symbols.definitions)):
            for symbol in _mentions(run, missing):
                if symbol.role not in (Role.VALUE, Role.LABEL):
                    reported += 1
                    yield _undefined(symbol)
            if reported > _MOST_REPORTED:
                return


def _repeats(statements: Iterable[Statement], first: dict[str, Statement]) -> Iterator[Finding]:
    for statement in statements:
        name = statement.name
        if name and (original := first[name]) is not statement and not isinstance(statement, Broken):
            is_list = name[0] == "#" or (name[0] == "!" and not name[1:].isdecimal())
            if not is_list and not isinstance(original, Broken):  # LLVM appends to a repeated list.
                note = Note(layout(original).name, "The first definition.")
                yield REDEFINED.at(layout(statement).name, f"{name} is already defined.", (note,))


@once
def _redefined_locals(function: Function) -> list[Finding]:
    parameters = function.parameter_names
    if not function.has_redefinitions and function.written.keys().isdisjoint(parameters):
        return []
    first = function.written | dict.fromkeys(parameters, function.start)
    return list(_repeats(chain.from_iterable(run.statements for run in function.runs), first))


@once
def _redefined_globals(symbols: Symbols) -> list[Finding]:
    if len(symbols.definitions) == sum(run.definition_count for run in symbols.runs):
        return []
    return list(_repeats(chain.from_iterable(run.statements for run in symbols.runs), symbols.definitions))


@checks.add()
def redefinitions(module: Module, settings: Settings) -> Iterator[Finding]:
    yield from _redefined_globals(module.symbols)
    for function in module.functions:
        if function.header:
            yield from _redefined_locals(function)


@checks.add()
def misnumbered_values(module: Module, settings: Settings) -> Iterator[Finding]:
    # Today's LLVM allows gaps; only text that DXC itself would read is held to 3.7's rule.
    refuses_gaps = module.dialect is Dialect.DXIL and module.triple == "dxil-ms-dx" and not module.is_fragment
    for function in module.functions:
        if not _has_every_line(function) or function.is_broken or function.has_redefinitions:
            continue
        for statement, written, expected in function.numbering.misnumbered:
            if written < expected or refuses_gaps:
                noun = "block" if isinstance(statement, Label) else "value"
                wanted = f"%{expected}" + ("" if refuses_gaps else " or higher")
                span = (
                    layout(statement).name
                    if isinstance(statement, Formed | Label)
                    else layout(statement).whole
                )
                yield MISNUMBERED.at(span, f"This {noun} must be numbered {wanted}, not %{written}.")
                break
