"""The grammar of instructions: one function for each operand layout."""

from collections.abc import Callable
from functools import partial

from shaderlens.syntax import keywords, types
from shaderlens.syntax.grammar import attributes
from shaderlens.syntax.grammar.types import address_space, comma_list, parse_type, starts_type
from shaderlens.syntax.grammar.values import parse_attachment, parse_value, starts_attachment, typed_value
from shaderlens.syntax.names import has_prefix
from shaderlens.syntax.statements import Form
from shaderlens.syntax.tokens import Tokens, is_word
from shaderlens.syntax.types import I1, LABEL, METADATA, OPAQUE, PTR, TOKEN, VOID, Type, TypeKind
from shaderlens.syntax.values import Value, ValueKind


def parse_form(tokens: Tokens) -> Form:
    tail = tokens.take_all(keywords.TAIL_MARKERS)
    opcode = tokens.peek()
    parse = _debug_record if opcode.startswith("#dbg_") else _PARSERS.get(opcode)
    if parse is None:
        tokens.fail("SyntaxExpectedInstruction", "an instruction")
    tokens.keyword = tokens.index
    tokens.index += 1
    form = Form(opcode, VOID, (), tail + tokens.take_all(keywords.INSTRUCTION_FLAGS))
    parse(tokens, form)
    while tokens.accept(","):
        if not starts_attachment(tokens.peek()):
            tokens.fail("SyntaxExpectedToken", "an attachment such as !dbg")
        form.attachments += (parse_attachment(tokens),)
    form.mentions = tuple(dict.fromkeys(tokens.mentions))
    return form


def _operand(tokens: Tokens, of: Type | None = None) -> Value:
    first = tokens.index
    value = parse_value(tokens, of or parse_type(tokens))
    tokens.operands.append((first, tokens.index - 1))
    return value


def _operands(tokens: Tokens, count: int) -> tuple[Value, ...]:
    values = [_operand(tokens)]
    for _ in range(count - 1):
        tokens.expect(",")
        values.append(_operand(tokens))
    return tuple(values)


def _label(tokens: Tokens) -> Value:
    if tokens.peek() != "label":
        tokens.fail("SyntaxExpectedToken", "'label'")
    return _operand(tokens)


def _more_operands(tokens: Tokens) -> bool:
    """Takes a comma unless an attachment follows it."""
    return tokens.peek() == "," and not starts_attachment(tokens.peek(1)) and tokens.accept(",")


def _alignment(tokens: Tokens, form: Form) -> None:
    if _more_operands(tokens):
        tokens.expect("align")
        form.alignment = tokens.number()


def _ordering(tokens: Tokens, form: Form) -> None:
    if tokens.peek() in ("syncscope", "singlethread"):
        form.keywords += (attributes.parse_attribute(tokens),)
    if tokens.peek() not in keywords.ORDERINGS:
        tokens.fail("SyntaxExpectedToken", "an ordering such as seq_cst")
    form.keywords += tokens.take_all(keywords.ORDERINGS)


def _like(shape: Type, scalar: Type) -> Type:
    return types.vector(shape.length, scalar) if shape.kind is TypeKind.VECTOR else scalar


def _fixed(count: int, typed_like: int | None, tokens: Tokens, form: Form) -> None:
    form.operands = _operands(tokens, count)
    if typed_like is not None:
        form.type = form.operands[typed_like].type


def _binary(tokens: Tokens, form: Form) -> None:
    left = _operand(tokens)
    tokens.expect(",")
    form.type, form.operands = left.type, (left, _operand(tokens, left.type))


def _compare(predicates: frozenset[str], tokens: Tokens, form: Form) -> None:
    if tokens.peek() not in predicates:
        tokens.fail("SyntaxExpectedToken", f"a predicate of {form.opcode}")
    form.keywords += (tokens.take(),)
    _binary(tokens, form)
    form.type = _like(form.type, I1)


def _cast(separator: str, tokens: Tokens, form: Form) -> None:
    form.operands = (_operand(tokens),)
    tokens.expect(separator)
    form.type = parse_type(tokens)


def _extract_element(tokens: Tokens, form: Form) -> None:
    form.operands = _operands(tokens, 2)
    form.type = form.operands[0].type.scalar


def _shuffle(tokens: Tokens, form: Form) -> None:
    form.operands = _operands(tokens, 3)
    form.type = _like(form.operands[2].type, form.operands[0].type.scalar)


def _aggregate_access(count: int, tokens: Tokens, form: Form) -> None:
    form.operands = _operands(tokens, count)
    tokens.expect(",")
    indices = [tokens.number()]
    while _more_operands(tokens):
        indices.append(tokens.number())
    form.indices = tuple(indices)
    form.type = form.operands[0].type if form.opcode == "insertvalue" else OPAQUE


def _phi(tokens: Tokens, form: Form) -> None:
    form.type = parse_type(tokens)
    operands: list[Value] = []
    while _more_operands(tokens) if operands else tokens.peek() == "[":
        tokens.expect("[")
        operands.append(_operand(tokens, form.type))
        tokens.expect(",")
        operands.append(_operand(tokens, LABEL))
        tokens.expect("]")
    form.operands = tuple(operands)


def _alloca(tokens: Tokens, form: Form) -> None:
    form.element_type, space = parse_type(tokens), 0
    while _more_operands(tokens):
        if tokens.accept("align"):
            form.alignment = tokens.number()
        elif tokens.peek() == "addrspace":
            space = address_space(tokens)
        else:
            form.operands = (_operand(tokens),)
    form.type = types.pointer(None, space)


def _memory_access(tokens: Tokens, form: Form) -> None:
    if form.opcode == "load":
        form.type = parse_type(tokens)
        tokens.expect(",")
    form.operands = _operands(tokens, 1 if form.opcode == "load" else 2)
    if "atomic" in form.keywords:
        _ordering(tokens, form)
    _alignment(tokens, form)


def _atomic(tokens: Tokens, form: Form) -> None:
    if form.opcode == "cmpxchg":
        form.operands = _operands(tokens, 3)
        form.type = types.struct((form.operands[1].type, I1))
    else:
        if not is_word(tokens.peek()) or starts_type(tokens.peek()):
            tokens.fail("SyntaxExpectedToken", "an atomic operation such as add")
        form.keywords += (tokens.take(),)
        _fixed(2, 1, tokens, form)
    _ordering(tokens, form)
    _alignment(tokens, form)


def _element_pointer(tokens: Tokens, form: Form) -> None:
    form.element_type = parse_type(tokens)
    tokens.expect(",")
    operands = [_operand(tokens)]
    while _more_operands(tokens):
        operands.append(_operand(tokens))
    form.operands = tuple(operands)
    widest = max((operand.type for operand in operands), key=lambda of: of.kind is TypeKind.VECTOR)
    form.type = _like(widest, types.pointer(None, operands[0].type.scalar.address_space))


def _argument(form: Form, tokens: Tokens) -> tuple[tuple[str, ...], Value] | None:
    if tokens.accept("..."):
        form.keywords += ("...",)
        return None
    first = tokens.index
    argument = attributes.attributes_then_value(tokens, parse_type(tokens))
    tokens.operands.append((first, tokens.index - 1))
    return argument


def _bundle(form: Form, tokens: Tokens) -> None:
    tag = tokens.string()
    tokens.expect("(")
    values = comma_list(tokens, typed_value, ")")
    form.bundles += ((tag, len(values)),)
    form.bundled += values


def _call(tokens: Tokens, form: Form) -> None:
    form.result_attributes, form.type = attributes.attributes_then_type(tokens)
    signature = form.type.element if form.type.kind is TypeKind.POINTER else form.type
    if signature and signature.kind is TypeKind.FUNCTION and signature.element:
        form.element_type, form.type = signature, signature.element
    if tokens.peek()[:1] in "(":
        tokens.fail("SyntaxExpectedValue", "a function to call")
    form.callee = parse_value(tokens, PTR)
    form.callee_name = form.callee.text if form.callee.kind is ValueKind.GLOBAL else ""
    form.calls_own_function = bool(form.callee_name) and not has_prefix(form.callee_name, "dx.op.", "llvm.")
    tokens.expect("(")
    if arguments := [*filter(None, comma_list(tokens, partial(_argument, form), ")"))]:
        form.argument_attributes, form.operands = zip(*arguments, strict=True)
    form.attributes = attributes.call_site_attributes(tokens)
    if tokens.accept("["):
        comma_list(tokens, partial(_bundle, form), "]")
    if form.opcode != "call":
        tokens.expect("to")
        form.operands += (_label(tokens),)
        form.operands += _unwind(tokens, form) if form.opcode == "invoke" else _label_list(tokens)


def _label_list(tokens: Tokens) -> tuple[Value, ...]:
    tokens.expect("[")
    return comma_list(tokens, _label, "]")


def _unwind(tokens: Tokens, form: Form) -> tuple[Value, ...]:
    tokens.expect("unwind")
    if tokens.accept("to"):
        tokens.expect("caller")
        form.keywords += ("caller",)
        return ()
    return (_label(tokens),)


def _return(tokens: Tokens, form: Form) -> None:
    if tokens.peek(1) == "(" or not tokens.accept("void"):
        form.operands = (_operand(tokens),)


def _branch(tokens: Tokens, form: Form) -> None:
    form.operands = (_operand(tokens),)
    for _ in range(0 if form.operands[0].type is LABEL else 2):
        tokens.expect(",")
        form.operands += (_label(tokens),)


def _switch(tokens: Tokens, form: Form) -> None:
    operands = [_operand(tokens)]
    tokens.expect(",")
    operands.append(_label(tokens))
    tokens.expect("[")
    while not tokens.accept("]"):
        if not starts_type(tokens.peek()):
            tokens.fail("SyntaxExpectedToken", "a case or ']'")
        operands.append(_operand(tokens))
        tokens.expect(",")
        operands.append(_label(tokens))
    form.operands = tuple(operands)


def _indirect_branch(tokens: Tokens, form: Form) -> None:
    form.operands = (_operand(tokens),)
    tokens.expect(",")
    form.operands += _label_list(tokens)


def _landing_pad(tokens: Tokens, form: Form) -> None:
    form.type = parse_type(tokens)
    while tokens.peek() in ("cleanup", "catch", "filter"):
        form.keywords += (tokens.take(),)
        if form.keywords[-1] != "cleanup":
            form.operands += (_operand(tokens),)


def _funclet(tokens: Tokens, form: Form) -> None:
    returns = form.opcode.endswith("ret")
    tokens.expect("from" if returns else "within")
    form.type, form.operands = VOID if returns else TOKEN, (_operand(tokens, TOKEN),)
    if form.opcode == "catchret":
        tokens.expect("to")
        form.operands += (_label(tokens),)
    elif form.opcode == "cleanupret":
        form.operands += _unwind(tokens, form)
    elif form.opcode == "catchswitch":
        form.operands += _label_list(tokens) + _unwind(tokens, form)
    else:
        tokens.expect("[")
        form.operands += comma_list(tokens, _operand, "]")


def _debug_record(tokens: Tokens, form: Form) -> None:
    tokens.expect("(")
    form.operands = comma_list(tokens, partial(_operand, of=METADATA), ")")


_PARSERS: dict[str, Callable[[Tokens, Form], None]] = {
    **dict.fromkeys(keywords.BINARY_OPERATORS, _binary),
    **dict.fromkeys(keywords.CASTS, partial(_cast, "to")),
    **dict.fromkeys(("call", "invoke", "callbr"), _call),
    **dict.fromkeys(("catchswitch", "catchpad", "cleanuppad", "catchret", "cleanupret"), _funclet),
    **dict.fromkeys(("fneg", "freeze"), partial(_fixed, 1, 0)),
    **dict.fromkeys(("load", "store"), _memory_access),
    **dict.fromkeys(("cmpxchg", "atomicrmw"), _atomic),
    "icmp": partial(_compare, keywords.INTEGER_PREDICATES),
    "fcmp": partial(_compare, keywords.FLOAT_PREDICATES),
    "select": partial(_fixed, 3, 1),
    "insertelement": partial(_fixed, 3, 0),
    "extractelement": _extract_element,
    "shufflevector": _shuffle,
    "extractvalue": partial(_aggregate_access, 1),
    "insertvalue": partial(_aggregate_access, 2),
    "phi": _phi,
    "alloca": _alloca,
    "getelementptr": _element_pointer,
    "fence": _ordering,
    "va_arg": partial(_cast, ","),
    "landingpad": _landing_pad,
    "ret": _return,
    "br": _branch,
    "switch": _switch,
    "indirectbr": _indirect_branch,
    "resume": partial(_fixed, 1, None),
    "unreachable": lambda tokens, form: None,
}
