"""Prints a module as LLVM 3.7 does."""

from collections.abc import Iterator

from shaderlens.binary.bitcode import attributes, opcodes
from shaderlens.binary.bitcode.body import Bodies
from shaderlens.binary.bitcode.constants import meet_constant
from shaderlens.binary.bitcode.module import ALIAS, FUNCTION_SYMBOL, VARIABLE, Module, Symbol
from shaderlens.binary.bitcode.remarks import DEBUG_FUNCTIONS
from shaderlens.binary.spelling import identifier, quoted, unquoted

_LINKAGES = {
    1: "weak ", 2: "appending ", 3: "internal ", 4: "linkonce ", 7: "extern_weak ", 8: "common ",
    9: "private ", 10: "weak_odr ", 11: "linkonce_odr ", 12: "available_externally ", 13: "private ",
    14: "private ", 16: "weak ", 17: "weak_odr ", 18: "linkonce ", 19: "linkonce_odr ",
}  # fmt: skip
_VISIBILITIES = {1: "hidden ", 2: "protected "}
_STORAGE = {1: "dllimport ", 2: "dllexport "}
_THREAD_LOCAL = {
    0: "",
    2: "thread_local(localdynamic) ",
    3: "thread_local(initialexec) ",
    4: "thread_local(localexec) ",
}
_COMDAT_FIELDS = {VARIABLE: 11, FUNCTION_SYMBOL: 12}


def listing(module: Module) -> str:
    with module.reading.blaming_records():
        metadata, types = module.metadata, module.types
        if not module.keeps_debug_info:
            metadata.named = {
                name: node for name, node in metadata.named.items() if not name.startswith("llvm.dbg.")
            }
        functions = [
            s
            for s in _symbols(module, FUNCTION_SYMBOL)
            if module.keeps_debug_info or s.name not in DEBUG_FUNCTIONS
        ]
        # Numbers and the order of types depend on what is printed first.
        named = metadata.named_lines()
        for function in functions:
            module.group_suffix(_attributes(module, function))
        variables = [_paid(module, _variable(module, symbol)) for symbol in _symbols(module, VARIABLE)]
        aliases = [_paid(module, _alias(module, symbol)) for symbol in _symbols(module, ALIAS)]
        bodies = Bodies(module)
        printed = [_function(module, function, bodies) for function in functions]
        for node in metadata.named.values():
            metadata.meet(node)
        groups = [f"attributes #{number} = {{ {text} }}" for text, number in module.attribute_groups.items()]
        sections = [
            types.definitions(), *_comdats(module), variables, aliases, *printed, groups, named,
            metadata.numbered_lines(),
        ]  # fmt: skip
        targets = {"datalayout": module.data_layout, "triple": module.triple}
        first = "".join(f'target {name} = "{unquoted(text)}"\n' for name, text in targets.items() if text)
        return types.with_numbers(
            first + "".join("\n" + "\n".join(lines) + "\n" for lines in sections if lines)
        )


def _symbols(module: Module, code: int) -> Iterator[Symbol]:
    for symbol in module.symbols:
        if symbol.code == code:
            module.reading.at = symbol.at
            yield symbol


def _paid(module: Module, line: str) -> str:
    module.reading.budget.spend(len(line))
    return line


def _field(symbol: Symbol, index: int) -> int:
    """Records grew over time, and a field that one lacks is zero."""
    return symbol.record[index] if index < len(symbol.record) else 0


def _linkage(symbol: Symbol, linkage: int, visibility: int, storage: int) -> str:
    word = _LINKAGES.get(symbol.record[linkage], "")
    visible = "" if word in ("internal ", "private ") else _VISIBILITIES.get(_field(symbol, visibility), "")
    return word + visible + _STORAGE.get(_field(symbol, storage), "")


def _sharing(symbol: Symbol, thread_local: int, unnamed: int) -> str:
    return _THREAD_LOCAL.get(_field(symbol, thread_local), "thread_local ") + "unnamed_addr " * bool(
        _field(symbol, unnamed)
    )


def _placement(module: Module, symbol: Symbol, section: int, align: int, separator: str) -> str:
    text = (
        f"{separator}section {quoted(module.sections[symbol.record[section] - 1])}"
        if symbol.record[section]
        else ""
    )
    if comdat := _field(symbol, _COMDAT_FIELDS[symbol.code]):
        name = module.comdats[comdat - 1][0]
        text += f"{separator}comdat" + ("" if name == symbol.name else f"(${identifier(name)})")
    return text + opcodes.alignment(symbol.record[align], f"{separator}align ")


def _comdats(module: Module) -> list[list[str]]:
    numbers = (
        _field(s, _COMDAT_FIELDS[code])
        for code in (FUNCTION_SYMBOL, VARIABLE)
        for s in _symbols(module, code)
    )
    used = (module.comdats[number - 1] for number in dict.fromkeys(numbers) if number)
    return [[f"${identifier(name)} = comdat {kind}"] for name, kind in used]


def _variable(module: Module, symbol: Symbol) -> str:
    record, address = symbol.record, symbol.value.type
    module.types.meet(address)
    initializer = ""
    if record[2]:
        meet_constant(module.types, module.values[record[2] - 1])
        initializer = f" {module.values[record[2] - 1].text}"
    return "".join((
        f"{symbol.value.text} = ",
        "" if initializer or record[3] in _LINKAGES else "external ",
        _linkage(symbol, 3, 6, 10),
        _sharing(symbol, 7, 8),
        f"addrspace({address.size}) " if address.size else "",
        "externally_initialized " if _field(symbol, 9) else "",
        "constant " if record[1] & 1 else "global ",
        address.element.text,
        initializer,
        _placement(module, symbol, 5, 4, ", "),
    ))  # fmt: skip


def _alias(module: Module, symbol: Symbol) -> str:
    target = module.values[symbol.record[1]]
    module.types.meet(symbol.value.type)
    meet_constant(module.types, target)
    words = _linkage(symbol, 2, 3, 4) + _sharing(symbol, 5, 6)
    return f"{symbol.value.text} = {words}alias {target.text if target.parts else target.typed}"


def _attributes(module: Module, function: Symbol) -> attributes.AttributeList:
    module.reading.at = function.at
    return attributes.of_intrinsic(function.name) or module.attribute_lists[function.record[4]]


def _function(module: Module, function: Symbol, bodies: Bodies) -> list[str]:
    listed, signature = _attributes(module, function), function.value.type.element
    module.types.meet(function.value.type)
    opening = "".join((
        "define " if function.body else "declare ",
        _linkage(function, 3, 7, 11),
        attributes.calling_convention(function.record[1]),
        f"{listed.get(attributes.RESULT, attributes.NONE).inline} {signature.element.text}".lstrip(),
    ))  # fmt: skip
    closing = (
        " unnamed_addr" * bool(_field(function, 9))
        + module.group_suffix(listed)
        + _placement(module, function, 6, 5, " ")
    )
    names, attached, lines = bodies.read(function.body, signature) if function.body else ({}, "", [])
    parameters = module.reading.budget.join(
        f"{of.text}{listed.get(index, attributes.NONE).inline}{names.get(index, '')}"
        for index, of in enumerate(signature.members[1:], 1)
    )
    if signature.is_variadic:
        parameters += ", ..." if parameters else "..."
    header = _paid(module, f"{opening} {function.value.text}({parameters}){closing}{attached}")
    words = listed.get(attributes.FUNCTION, attributes.NONE).words
    comment = [f"; Function Attrs: {words}"] if words else []
    return [*comment, f"{header} {{", *lines, "}"] if function.body else [*comment, header]
