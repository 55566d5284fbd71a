"""The grammar of values, constants and metadata."""

import re

from shaderlens.syntax import keywords
from shaderlens.syntax.grammar.types import comma_list, parse_type, starts_type
from shaderlens.syntax.names import unescape, unescaped_bytes
from shaderlens.syntax.tokens import Role, Tokens, is_word
from shaderlens.syntax.types import I1, I64, LABEL, METADATA, PTR, Type
from shaderlens.syntax.values import NESTED_SLOT, NO_SLOT, Value, ValueKind

_NUMBER = re.compile(
    r"(?P<integer>-?[0-9]+|[us]0x[0-9A-Fa-f]+)"
    r"|[-+]?[0-9]+\.[0-9]*(?:[eE][-+]?[0-9]+)?|f?0x[HKLMR]?[0-9A-Fa-f]+|[-+](?:inf|[qs]?nan)"
)
_WORD_KINDS = {
    "undef": ValueKind.UNDEF,
    "poison": ValueKind.UNDEF,
    "true": ValueKind.INTEGER,
    "false": ValueKind.INTEGER,
    "null": ValueKind.NULL,
    "none": ValueKind.NULL,
    "zeroinitializer": ValueKind.ZERO,
}
_CLOSERS = {"{": "}", "[": "]", "<": ">"}
_EXPRESSION_WORDS = keywords.INSTRUCTION_FLAGS | keywords.INTEGER_PREDICATES | keywords.FLOAT_PREDICATES
_ASM_WORDS = frozenset(("sideeffect", "alignstack", "inteldialect", "unwind"))


def starts_value(token: str) -> bool:
    return not is_word(token) or token in keywords.VALUE_WORDS or _NUMBER.fullmatch(token) is not None


def typed_value(tokens: Tokens) -> Value:
    return parse_value(tokens, parse_type(tokens))


def parse_value(tokens: Tokens, of: Type) -> Value:
    token = tokens.items[tokens.index]
    if of is METADATA:
        return _metadata_operand(tokens)
    if token[:1] == "%" and len(token) > 1:
        return _reference(tokens, of, ValueKind.LOCAL, Role.LABEL if of is LABEL else Role.VALUE)
    if of is LABEL:
        tokens.fail("SyntaxExpectedValue", "a label such as %exit")
    if token in _WORD_KINDS:
        return Value(of, _WORD_KINDS[token], tokens.take())
    if number := _NUMBER.fullmatch(token):
        tokens.check_digits(token)
        return Value(of, ValueKind.INTEGER if number["integer"] else ValueKind.FLOAT, tokens.take())
    if token[:1] == "@" and len(token) > 1:
        return Value(of, ValueKind.GLOBAL, tokens.symbol(Role.GLOBAL))
    return _compound_constant(tokens, of)


def _reference(tokens: Tokens, of: Type, kind: ValueKind, role: Role) -> Value:
    name = tokens.symbol(role)
    tokens.names.append(name)
    return Value(of, kind, "", slot=len(tokens.names) - 1) if tokens.blank_names else Value(of, kind, name)


def _holding(of: Type, kind: ValueKind, text: str, elements: tuple[Value, ...]) -> Value:
    slot = NESTED_SLOT if any(element.slot != NO_SLOT for element in elements) else NO_SLOT
    return Value(of, kind, text, elements, slot=slot)


def _string(of: Type, kind: ValueKind, body: str) -> Value:
    text = unescape(body)
    keeps_bytes = kind is ValueKind.BYTES or "\ufffd" in text
    return Value(of, kind, text, data=unescaped_bytes(body) if keeps_bytes else b"")


def _compound_constant(tokens: Tokens, of: Type) -> Value:
    token = tokens.peek()
    if token in _CLOSERS:
        tokens.index += 1
        packed = token == "<" and of.element is None and tokens.accept("{")
        elements = comma_list(tokens, typed_value, "}" if packed else _CLOSERS[token])
        if packed:
            tokens.expect(">")
        return _holding(of, ValueKind.AGGREGATE, token + "{" * packed, elements)
    if token.startswith('c"') and token.endswith('"'):
        return _string(of, ValueKind.BYTES, tokens.take()[2:-1])
    if token not in keywords.VALUE_WORDS:
        tokens.fail("SyntaxExpectedValue", f"a value of type {of.text[:60]}")
    tokens.index += 1
    if token == "asm":
        words, text = tokens.take_all(_ASM_WORDS), tokens.string()
        tokens.expect(",")
        return Value(of, ValueKind.ASM, text, keywords=(*words, tokens.string()))
    if token == "blockaddress":
        tokens.expect("(")
        function = parse_value(tokens, PTR)
        tokens.expect(",")
        label = tokens.take()  # It may belong to another function, so it is no use of ours.
        tokens.expect(")")
        return Value(of, ValueKind.EXPRESSION, token, (function,), keywords=(label,))
    tokens.enter()
    if token in ("dso_local_equivalent", "no_cfi"):
        value = _holding(of, ValueKind.EXPRESSION, token, (parse_value(tokens, PTR),))
    else:
        value = _expression(tokens, of, token)
    tokens.depth -= 1
    return value


def _expression(tokens: Tokens, of: Type, opcode: str) -> Value:
    words, named_type, first = tokens.take_all(_EXPRESSION_WORDS), None, tokens.index
    if tokens.accept("inrange"):
        tokens.skip_parentheses()
        words += (tokens.since(first),)
    tokens.expect("(")
    if opcode == "getelementptr":
        named_type = parse_type(tokens)
        tokens.expect(",")
    operands = [typed_value(tokens)]
    while tokens.accept(","):
        if tokens.accept("inrange"):
            words += (f"inrange {len(operands)}",)
        operands.append(parse_value(tokens, I64) if tokens.peek().isdecimal() else typed_value(tokens))
    if opcode in keywords.CASTS:
        tokens.expect("to")
        named_type = parse_type(tokens)
    tokens.expect(")")
    value = _holding(of, ValueKind.SPLAT if opcode == "splat" else ValueKind.EXPRESSION, opcode, (*operands,))
    value.keywords, value.element_type = words, named_type
    return value


def _metadata_operand(tokens: Tokens) -> Value:
    value = parse_metadata(tokens)
    return value if value.type is METADATA else _holding(METADATA, ValueKind.WRAPPED, "", (value,))


def parse_metadata(tokens: Tokens) -> Value:
    """One element of a metadata tuple."""
    token = tokens.peek()
    if token == "null":
        return Value(METADATA, ValueKind.NULL, tokens.take())
    if token[:1] == "!" or token == "distinct":
        if token[1:].isdecimal():
            return _reference(tokens, METADATA, ValueKind.REFERENCE, Role.METADATA)
        if token[1:2] == '"' and token[-1] == '"':
            return _string(METADATA, ValueKind.STRING, tokens.take()[2:-1])
        return parse_node(tokens)
    if not starts_type(token) or token == "metadata":
        tokens.fail("SyntaxExpectedValue", "metadata or a typed constant")
    return typed_value(tokens)


def parse_node(tokens: Tokens, record_elements: bool = False) -> Value:
    """`!{...}` or `!DILocation(...)`."""
    is_distinct = tokens.accept("distinct")
    token = tokens.peek()
    is_tuple = token == "!" and tokens.peek(1) == "{"
    if not is_tuple and not (token[:1] == "!" and token[1:2].isalpha() and tokens.peek(1) == "("):
        tokens.fail("SyntaxExpectedValue", "a metadata node such as !{...}")
    tokens.index += 2

    def element(tokens: Tokens) -> tuple[str, Value]:
        name = tokens.take()[:-1] if not is_tuple and tokens.peek().endswith(":") else ""
        first = tokens.index
        value = parse_metadata(tokens) if is_tuple else _field_value(tokens)
        if record_elements:
            tokens.operands.append((first, tokens.index - 1))
        return name, value

    pairs = comma_list(tokens, element, "}" if is_tuple else ")")
    node = _holding(METADATA, ValueKind.NODE, token[1:], tuple(value for _, value in pairs))
    node.fields = () if is_tuple else tuple(name for name, _ in pairs)
    node.keywords = ("distinct",) * is_distinct
    return node


def _field_value(tokens: Tokens) -> Value:
    token = tokens.peek()
    if token[:1] == '"':
        return _string(METADATA, ValueKind.STRING, tokens.string())
    if token in ("true", "false"):
        return parse_value(tokens, I1)
    if tokens.accept("{"):
        return _holding(METADATA, ValueKind.NODE, "", comma_list(tokens, parse_metadata, "}"))
    if token[:1] == "!" or token in ("null", "distinct") or starts_type(token):
        return parse_metadata(tokens)
    if tokens.peek(1) != "|" and _NUMBER.fullmatch(token):
        return parse_value(tokens, I64)
    words: list[str] = []
    while not words or tokens.accept("|"):
        if not (is_word(tokens.peek()) or tokens.peek().isdecimal()):
            tokens.fail("SyntaxExpectedValue", "a field value")
        words.append(tokens.take())
    return Value(METADATA, ValueKind.WORD, " | ".join(words))


def parse_attachment(tokens: Tokens) -> tuple[str, Value]:
    """`!dbg !7`."""
    kind = tokens.take()
    if tokens.peek()[:1] != "!":
        tokens.fail("SyntaxExpectedValue", "a metadata node such as !0")
    return kind, parse_metadata(tokens)


def starts_attachment(token: str) -> bool:
    return token[:1] == "!" and len(token) > 1 and token[1] not in '"0123456789'
