"""The grammar of whole statements. Their `text` and `column` are the caller's to fill in."""

from shaderlens.syntax import keywords, types
from shaderlens.syntax.grammar import attributes
from shaderlens.syntax.grammar.instructions import parse_form
from shaderlens.syntax.grammar.types import address_space, comma_list, parse_type
from shaderlens.syntax.grammar.values import (
    parse_attachment,
    parse_node,
    parse_value,
    starts_attachment,
    typed_value,
)
from shaderlens.syntax.names import canonical, unescape
from shaderlens.syntax.statements import (
    AttributeGroup,
    DebugRecord,
    Directive,
    FunctionEnd,
    FunctionHeader,
    GlobalVariable,
    Instruction,
    Label,
    MetadataDefinition,
    Omission,
    Parameter,
    Statement,
    TypeDefinition,
)
from shaderlens.syntax.tokens import END, ParseError, Role, Tokens, is_word
from shaderlens.syntax.values import Value

_GLOBAL_KINDS = ("global", "constant", "alias", "ifunc")


def parse_line(line: str) -> Statement | None:
    """None unless the line holds exactly one well-formed statement."""
    tokens = Tokens(line)
    try:
        statement = parse_statement(tokens)
    except ParseError:
        return None
    statement.text = line
    return statement if tokens.peek() == END else None


def parse_statement(tokens: Tokens) -> Statement:
    token = tokens.peek()
    assigns = tokens.peek(1) == "=" and len(token) > 1
    is_type = assigns and token[0] == "%" and tokens.peek(2) == "type"
    tokens.begin_statement(blank_names=False)
    if len(token) > 1 and token[-1] == ":":
        tokens.symbol(Role.LABEL, defines=True)
        return Label("", 0, canonical("%" + token[:-1]), ())
    if tokens.accept("}"):
        return FunctionEnd("", 0, None, ())
    if token in ("..", "...", "....", "…"):
        tokens.take()
        return Omission("", 0, None, ())
    if is_type:
        return _type_definition(tokens)
    if token in ("define", "declare"):
        return _function_header(tokens)
    if token == "attributes":
        return _attribute_group(tokens)
    if token in keywords.TOP_LEVEL_WORDS or (assigns and token[0] in "$^"):
        return _directive(tokens)
    if (token[:1] == "@" and len(token) > 1) or token in keywords.GLOBAL_STARTS:
        return _global_variable(tokens)
    if token[:1] == "!" and len(token) > 1:
        return _metadata_definition(tokens)
    return _instruction(tokens)


def _defined(tokens: Tokens, role: Role) -> str:
    name = tokens.symbol(role, defines=True)
    tokens.expect("=")
    return name


def _instruction(tokens: Tokens) -> Statement:
    tokens.blank_names = True
    name = _defined(tokens, Role.VALUE) if tokens.peek()[:1] == "%" and tokens.peek() != "%" else None
    form = parse_form(tokens)
    made = DebugRecord if form.opcode[0] == "#" else Instruction
    return made("", 0, name, tuple(tokens.names), form)


def _type_definition(tokens: Tokens) -> Statement:
    name = _defined(tokens, Role.TYPE)
    tokens.expect("type")
    body = types.OPAQUE if tokens.accept("opaque") else parse_type(tokens)
    return TypeDefinition("", 0, name, (), tuple(tokens.mentions), body)


def _metadata_definition(tokens: Tokens) -> Statement:
    name = _defined(tokens, Role.METADATA)
    node = parse_node(tokens, record_elements=True)
    return MetadataDefinition("", 0, name, tuple(tokens.names), tuple(tokens.mentions), node)


def _attribute_group(tokens: Tokens) -> Statement:
    tokens.take()
    if not attributes.is_attribute_group(tokens.peek()):
        tokens.fail("SyntaxExpectedToken", "a group number such as #0")
    name = _defined(tokens, Role.ATTRIBUTES)
    tokens.expect("{")
    words = []
    while attributes.is_open_attribute(tokens.peek()):
        words.append(attributes.parse_attribute(tokens))
    tokens.expect("}")
    return AttributeGroup("", 0, name, (), tuple(tokens.mentions), tuple(words))


def _directive(tokens: Tokens) -> Statement:
    keyword = tokens.take()
    first = tokens.index
    if keyword == "target":
        if tokens.peek() not in ("triple", "datalayout"):
            tokens.fail("SyntaxExpectedToken", "'triple' or 'datalayout'")
        keyword = tokens.take()
    if keyword.startswith("uselistorder"):
        while tokens.peek() and not (tokens.peek() == "," and tokens.peek(1) == "{"):
            tokens.take()
        tokens.expect(",")
        tokens.expect("{")
        comma_list(tokens, Tokens.number, "}")
        return Directive("", 0, None, (), (), keyword, tokens.since(first))
    tokens.expect("asm" if keyword == "module" else "=")
    first = tokens.index
    if keyword == "deplibs":
        tokens.expect("[")
        comma_list(tokens, Tokens.string, "]")
    elif keyword[0] == "$":
        tokens.expect("comdat")
        tokens.take()
    elif keyword[0] == "^":
        tokens.take()
        if tokens.peek().isdecimal():
            tokens.take()
        tokens.skip_parentheses()
    else:
        return Directive("", 0, None, (), (), keyword, unescape(tokens.string()))
    return Directive("", 0, None, (), (), keyword, tokens.since(first))


def _global_variable(tokens: Tokens) -> Statement:
    name = _defined(tokens, Role.GLOBAL) if tokens.peek()[0] == "@" else None
    words, space = [], 0
    while (token := tokens.peek()) not in _GLOBAL_KINDS:
        if token == "addrspace":
            space = address_space(tokens)
        elif is_word(token) and token not in types.KEYWORD_TYPES and token not in keywords.STATEMENT_WORDS:
            words.append(attributes.parse_attribute(tokens))
        else:
            tokens.fail("SyntaxExpectedToken", "'global' or 'constant'")
    words.append(tokens.take())
    is_alias, initializer = token in ("alias", "ifunc"), None
    of = types.PTR if is_alias and tokens.peek() in keywords.CONSTANT_EXPRESSIONS else parse_type(tokens)
    if is_alias:
        has_own_type = tokens.accept(",") and tokens.peek() not in keywords.CONSTANT_EXPRESSIONS
        initializer = typed_value(tokens) if has_own_type else parse_value(tokens, of)
    elif "external" not in words and "extern_weak" not in words:
        initializer = parse_value(tokens, of)
    variable = GlobalVariable("", 0, name, (), (), of, space, tuple(words), initializer)
    while tokens.accept(","):
        if starts_attachment(tokens.peek()):
            variable.attachments += (parse_attachment(tokens),)
        elif tokens.accept("align"):
            variable.alignment = tokens.number()
        elif not is_word(tokens.peek()):
            tokens.fail("SyntaxExpectedToken", "a property such as 'align'")
        else:
            variable.properties += (attributes.parse_attribute(tokens),)
    variable.attributes = attributes.call_site_attributes(tokens)
    variable.names, variable.mentioned = tuple(tokens.names), tuple(tokens.mentions)
    return variable


def _parameter(tokens: Tokens) -> Parameter | None:
    if tokens.accept("..."):
        return None
    first = tokens.index
    of, words = parse_type(tokens), []
    while attributes.is_open_attribute(tokens.peek()) and tokens.peek() not in types.KEYWORD_TYPES:
        words.append(attributes.parse_attribute(tokens))
    name = tokens.symbol(Role.VALUE, defines=True) if tokens.peek()[:1] == "%" else None
    tokens.operands.append((first, tokens.index - 1))
    return Parameter(of, name, tuple(words))


def _attachments(tokens: Tokens) -> list[tuple[str, Value]]:
    found = []
    while starts_attachment(tokens.peek()) and tokens.peek(1) != "=":
        found.append(parse_attachment(tokens))
    return found


def _function_header(tokens: Tokens) -> Statement:
    is_definition = tokens.take() == "define"
    attachments = _attachments(tokens)
    linkage, result = attributes.attributes_then_type(tokens)
    if tokens.peek()[:1] != "@" or tokens.peek() == "@":
        tokens.fail("SyntaxExpectedValue", "a function name such as @main")
    name = tokens.symbol(Role.GLOBAL, defines=True)
    tokens.expect("(")
    written = comma_list(tokens, _parameter, ")")
    words = _function_attributes(tokens, is_definition)
    if is_definition:
        attachments += _attachments(tokens)
        tokens.expect("{")
    elif starts_attachment(tokens.peek()) and not tokens.starts_line(tokens.index):  # As DXC prints them.
        attachments += _attachments(tokens)
    return FunctionHeader(
        "", 0, name, tuple(tokens.names), tuple(tokens.mentions), is_definition, result,
        tuple(filter(None, written)), linkage, tuple(words), tuple(attachments), None in written,
    )  # fmt: skip


def _function_attributes(tokens: Tokens, is_definition: bool) -> list[str]:
    words = []
    while attributes.is_open_attribute(token := tokens.peek()) or attributes.is_attribute_group(token):
        # Nothing closes a declaration, so an unknown word on a later line is not part of it.
        unknown = is_word(token) and token not in keywords.FUNCTION_ATTRIBUTES
        if token[-1] == ":" or (unknown and not is_definition and tokens.starts_line(tokens.index)):
            break
        words.append(attributes.parse_attribute(tokens))
    return words
