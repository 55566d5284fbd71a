"""Explains messages pasted from DXC's validator or from Direct3D, and finds their lines in a file."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable
from shaderlens.ide import markdown
from shaderlens.ide.explain.direct3d_messages import (
    Direct3DMessage,
    direct3d_messages,
    without_direct3d_messages,
)
from shaderlens.model.flow.blocks import Block
from shaderlens.model.function import Function
from shaderlens.model.source import Source
from shaderlens.rules.diagnose import Diagnostic, diagnose
from shaderlens.rules.manual import explain_rule, find_rule
from shaderlens.rules.rule import Rule, all_rules
from shaderlens.rules.validator.sites import name_span
from shaderlens.syntax.document import Range
from shaderlens.syntax.layout import layout
from shaderlens.syntax.names import plain_name, short_name, unescape
from shaderlens.syntax.statements import Instruction, Span

_LONGEST_MESSAGE = 400
# A paste may have lost its line breaks or gained prefixes, and old validators print no `error:` or `note:`.
_PIECE_START = re.compile(r"\n|(?<!\w)(?=error: |note: |Function: |at ')")
_NOTE = re.compile(r"at '(.*?)(?:' in block '([^']*)' of function '([^']*)'|'?\.?$)")
_FUNCTION = re.compile(r"Function: (\S+):")
_NAME = re.compile(r"'([^']+)'|\b(SV_\w+)|signature element (\S+)")
_FROM_VERIFIER = re.compile(r"(Module bitcode is invalid)\.\s+error: (.*)(?:\n  (.*))*")
"""LLVM's own words follow, and then instructions. The last of them is the one at fault."""
_SUMMARY = re.compile(r"error: validation errors|Validation failed\.")


class MessageReport(NamedTuple):
    text: str
    """Markdown."""
    places: list[tuple[Range, str]]
    """Each with a sentence in plain text."""
    recognised: bool


class _Message(NamedTuple):
    text: str
    rule: Rule | None
    function: str = ""
    instruction: str = ""
    block: str = ""
    direct3d: Direct3DMessage | None = None


def explain_message(pasted: str, source: Source | None) -> MessageReport:
    theirs = {
        each.text: _Message(each.text, find_rule(each.rule), direct3d=each)
        for each in direct3d_messages(pasted)
    }
    messages = [*dict.fromkeys(_messages(without_direct3d_messages(pasted))), *theirs.values()]
    own = diagnose(source, Settings()) if source and messages else []
    places = {message: list(_places(message, source, own)) if source else [] for message in messages}
    by_rule: dict[Rule | None, list[str]] = {}
    for message in messages:
        # A message that names no place, under a rule that shaderlens lacks, proves nothing about the build.
        is_findable = message.rule or message.instruction or message.function
        is_lost = bool(source and is_findable and not places[message])
        by_rule.setdefault(message.rule, []).append(_quoted(message, is_lost))
    unknown = "shaderlens has no rule for this message."
    parts = [
        part
        for rule, quotes in by_rule.items()
        for part in (*quotes, explain_rule(rule) if rule else unknown)
    ]
    found = sorted({place for each in places.values() for place in each})
    return MessageReport("\n\n".join(parts) or unknown, found, any(by_rule) or bool(found))


def unread_lines(lines: list[str], are_errors_quoted: bool) -> list[str]:
    """Those that `explain_message` passes over."""

    def is_read(piece: str) -> bool:
        is_known = _NOTE.match(piece) or _rule_of(piece) or piece.startswith("error: ")
        return are_errors_quoted and bool(is_known)

    lines = without_direct3d_messages("\n".join(lines)).split("\n")
    worded = (line.strip() for line in lines if any(map(str.isalnum, line)) and not _SUMMARY.search(line))
    return [line for line in worded if not any(map(is_read, _PIECE_START.split(line)))]


def _rule_of(text: str) -> Rule | None:
    """Some rules' messages start alike, so the longest match wins."""
    matches = {
        len(found[0]): rule
        for rule in all_rules().values()
        if rule.validator_text
        and (found := re.search(rule.validator_text, text[:_LONGEST_MESSAGE], re.IGNORECASE))
    }
    return matches[max(matches)] if matches else None


def _messages(pasted: str) -> list[_Message]:
    messages: list[_Message] = []
    function = ""
    pasted = _FROM_VERIFIER.sub(lambda m: f"{m[1]}: {m[2]}" + (f"\nat '{m[3]}'" if m[3] else ""), pasted)
    for piece in map(str.strip, _PIECE_START.split(_SUMMARY.sub("\n", pasted))):
        if named := _FUNCTION.match(piece):
            function, piece = named[1], piece[named.end() :].lstrip()
        if note := _NOTE.match(piece):
            messages = messages or [_Message("The validator's note.", None)]
            # A second note points at something related, such as the call that completed a record.
            if not messages[-1].instruction:
                instruction, block, owner = note.groups("")
                messages[-1] = messages[-1]._replace(instruction=instruction, block=block, function=owner)
        elif (rule := _rule_of(piece)) or piece.startswith("error: "):
            messages.append(_Message(piece.removeprefix("error: "), rule, function))
            function = ""
    return messages


def _quoted(message: _Message, is_lost: bool) -> str:
    where = f" At {markdown.code(message.instruction, 240)}." if message.instruction else ""
    lost = "\n\nNothing in the file matches this message. Is it from another build?" if is_lost else ""
    return f"> {markdown.text(message.text)}{where}{lost}"


def _places(message: _Message, source: Source, own: list[Diagnostic]) -> Iterator[tuple[Range, str]]:
    """Where shaderlens makes the same finding, its own words say more than the validator's."""
    document = source.document
    if message.direct3d:
        places = (place for module in source.modules for place in message.direct3d.places(module))
        yield from ((document.range_of(span), printable(words)) for span, words in places)
        return
    alike = [found for found in own if message.rule and found.code == message.rule.name]
    functions = [function for module in source.modules for function in module.functions]
    named = [f for f in functions if f.name and plain_name(f.name) == unescape(message.function)]
    if message.instruction:
        spans = [layout(found).whole for found in _instructions(message, named or functions)]
    else:
        spans = [layout(function.start).name for function in named] or [*_declarations(message, source)]
    ranges = {where.start.line: where for where in map(document.range_of, spans)}
    confirmed = [found for found in alike if found.range.start.line in ranges]
    if not message.instruction or not ranges:
        confirmed = _naming_the_same(message, confirmed or alike)
    if confirmed:
        yield from ((found.range, f"{found.message} [{found.code}]") for found in confirmed)
    else:
        yield from ((where, printable(message.text)) for where in ranges.values())


def _naming_the_same(message: _Message, findings: list[Diagnostic]) -> list[Diagnostic]:
    """Those that mention the element, resource or function that the message does; failing that, all."""
    names = [
        short_name(f"@{unescape(''.join(found))}") for found in _NAME.findall(message.text[:_LONGEST_MESSAGE])
    ]
    words = re.compile("|".join(rf"(?<!\w){re.escape(name)}\d*\b" for name in names), re.IGNORECASE)
    return [found for found in findings if words.search(found.message)] or findings


def _declarations(message: _Message, source: Source) -> Iterator[Span]:
    """The functions, resources and signature elements that a message of an unknown rule names."""
    found = () if message.rule else _NAME.findall(message.text[:_LONGEST_MESSAGE])
    names = {unescape("".join(each)).lower() for each in found}
    for module in source.modules if names else ():
        shader = module.shader
        elements = [each for e in shader.entries for each in (*e.inputs, *e.outputs, *e.patch_constants)]
        declared = [
            *((plain_name(name), name) for name in module.function_by_name),
            *((resource.name, resource.node) for resource in shader.resources),
            *((element.name, element.node) for element in elements),
        ]
        yield from (name_span(module.symbols, symbol) for name, symbol in declared if name.lower() in names)


def _exact(instruction: Instruction) -> object:
    return instruction.name, instruction.opcode, instruction.form.callee, instruction.operands


def _but_for_names(instruction: Instruction) -> object:
    """The validator reads the module without its debug information, so values may have other numbers."""
    return instruction.opcode, instruction.form.callee, instruction.form.operands


def _instructions(message: _Message, functions: list[Function]) -> list[Instruction]:
    quoted = [
        i
        for function in Source.parse(message.instruction).modules[0].functions
        for i in function.instructions
    ]
    blocks = [block for function in functions for block in function.blocks]
    named = [block for block in blocks if message.block in (f"#{block.index}", plain_name(block.name))]
    for key in (_exact, _but_for_names) if quoted else ():
        if found := _matching(quoted[0], named, key) or _matching(quoted[0], blocks, key):
            return found
    return []


def _matching(
    quoted: Instruction, blocks: list[Block], key: Callable[[Instruction], object]
) -> list[Instruction]:
    wanted, callee = key(quoted), quoted.form.callee_name
    instructions = (instruction for block in blocks for instruction in block.instructions)
    return [each for each in instructions if each.form.callee_name == callee and key(each) == wanted]
