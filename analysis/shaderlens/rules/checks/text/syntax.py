"""Text that does not parse, or that stands in the wrong place."""

from collections.abc import Iterator

from shaderlens.base.limits import MAX_NESTING
from shaderlens.base.settings import Settings
from shaderlens.base.wording import listed
from shaderlens.model.module import Module
from shaderlens.rules.rule import Finding, Rule, Severity, all_rules, checks, in_function, in_module
from shaderlens.syntax.layout import layout
from shaderlens.syntax.statements import FunctionEnd, Span

Rule(
    "SyntaxExpectedType",
    Severity.ERROR,
    "A type is missing or misspelled.",
    wrong="%sum = fadd flaot 1.0, 2.0",
    right="%sum = fadd float 1.0, 2.0",
    scaffold=in_function,
)
Rule(
    "SyntaxExpectedValue",
    Severity.ERROR,
    "An operand, constant or name is missing or malformed.",
    wrong="%sum = add i32 1, two",
    right="%sum = add i32 1, 2",
    scaffold=in_function,
)
Rule(
    "SyntaxExpectedToken",
    Severity.ERROR,
    "A comma, bracket or keyword is missing.",
    wrong="%wide = zext i16 1 i32",
    right="%wide = zext i16 1 to i32",
    scaffold=in_function,
)
Rule(
    "SyntaxExpectedInstruction",
    Severity.ERROR,
    "The statement does not start with an instruction or a top-level keyword.",
    wrong="%product = fmull float 1.0, 2.0",
    right="%product = fmul float 1.0, 2.0",
    scaffold=in_function,
)
Rule(
    "SyntaxUnclosedString",
    Severity.ERROR,
    "A string or quoted name does not end on its line. Write a line break in a string as `\\0A`.",
    wrong='!0 = !{!"main}',
    right='!0 = !{!"main"}',
    scaffold=in_module,
)
Rule(
    "LimitExceeded",
    Severity.ERROR,
    "The text is past one of shaderlens's own limits, so this part of it is not analysed.",
    wrong=f"@deep = external global i8{'*' * (MAX_NESTING + 1)}",
    right="@shallow = external global i8*",
    scaffold=in_module,
)
MISPLACED = Rule(
    "SyntaxMisplaced",
    Severity.ERROR,
    "Instructions belong between a `define` and its closing brace, and everything else outside.",
    wrong="define void @main() {\n  ret void",
    right="define void @main() {\n  ret void\n}",
    scaffold=in_module,
)
FRAGMENT = Rule(
    "Fragment",
    Severity.INFORMATION,
    """The text is part of a module. Names that it leaves undefined are not reported, absent metadata
    counts as unknown, and flag masks are marked as partial.""",
    wrong="%half = fmul float %x, 0.5",
    right="define float @halve(float %x) {\n  %half = fmul float %x, 0.5\n  ret float %half\n}",
)


@checks.add()
def broken_statements(module: Module, settings: Settings) -> Iterator[Finding]:
    for run in module.flawed_runs:
        for broken in run.broken:
            yield all_rules()[broken.code].at(Span(broken, broken.start, broken.end), broken.message)


@checks.add()
def misplaced_statements(module: Module, settings: Settings) -> Iterator[Finding]:
    if module.is_fragment:
        start = module.functions[0].start if module.functions else module.runs[0].statements[0]
        message = f"This is a fragment: it lacks {listed(module.missing_parts)}. Results are partial."
        yield FRAGMENT.at(layout(start).name, message)
        return
    for stray in module.strays:
        is_brace = isinstance(stray, FunctionEnd)
        message = "This brace closes nothing." if is_brace else "This cannot stand inside a function."
        if not (is_brace and module.is_broken):
            yield MISPLACED.at(layout(stray).name, message)
    for function in module.functions:
        # A broken line may be the very `define` or brace that is missing, and has its own error.
        if function.header is None and not function.is_broken:
            yield MISPLACED.at(layout(function.start).whole, "These instructions are outside any function.")
        elif function.header and not (function.end or function.is_broken or function.header.recovered):
            yield MISPLACED.at(layout(function.header).name, f"{function.title} has no closing brace.")
