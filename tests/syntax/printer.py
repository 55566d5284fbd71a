"""Prints a statement from its parts alone, to show that the parser keeps all that the text says."""

from shaderlens.model import views
from shaderlens.syntax import keywords
from shaderlens.syntax import statements as kinds
from shaderlens.syntax.types import METADATA, OPAQUE, VOID
from shaderlens.syntax.values import ValueKind

CLOSERS = {"[": "]", "<": ">", "{": "}", "<{": "}>"}


def words(*parts):
    return " ".join(str(part) for part in parts if part)


def commas(*parts):
    return ", ".join(str(part) for part in parts if part != "")


def quoted(data):
    return '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:02X}" for b in data) + '"'


def typed(value):
    return words(value.type, bare(value))


def element(value):
    return bare(value) if value.type is METADATA else typed(value)


def field(name, value):
    if value.kind is ValueKind.STRING or (value.kind is ValueKind.NODE and name == "operands"):
        shown = bare(value)[1:]
    else:
        shown = bare(value) if value.kind is ValueKind.INTEGER and name != "value" else element(value)
    return words(name and f"{name}:", shown)


def expression(value):
    parts, flags = [typed(each) for each in value.elements], list(value.keywords)
    if value.text == "blockaddress":
        return f"blockaddress({bare(value.elements[0])}, {flags[0]})"
    if value.text in ("dso_local_equivalent", "no_cfi"):
        return words(value.text, bare(value.elements[0]))
    if value.text == "getelementptr":
        return words(value.text, *flags, f"({commas(value.element_type, *parts)})")
    return words(
        value.text, *flags, f"({words(commas(*parts), value.element_type and f'to {value.element_type}')})"
    )


def bare(value):
    match value.kind:
        case ValueKind.AGGREGATE:
            return value.text + commas(*map(typed, value.elements)) + CLOSERS[value.text]
        case ValueKind.BYTES:
            return "c" + quoted(value.data)
        case ValueKind.STRING:
            return "!" + quoted(value.data or value.text.encode())
        case ValueKind.EXPRESSION | ValueKind.SPLAT:
            return expression(value)
        case ValueKind.ASM:
            return words("asm", *value.keywords[:-1], f'"{value.text}", "{value.keywords[-1]}"')
        case ValueKind.WRAPPED:
            return typed(value.elements[0])
        case ValueKind.NODE if value.text == "DIArgList":
            return f"!DIArgList({commas(*map(typed, value.elements))})"
        case ValueKind.NODE if value.text:
            return words(
                *value.keywords, f"!{value.text}({commas(*map(field, value.fields, value.elements))})"
            )
        case ValueKind.NODE:
            return words(*value.keywords, f"!{{{commas(*map(element, value.elements))}}}")
    return value.text


def attached(attachments, names=()):
    return [words(kind, bare(value.filled(names))) for kind, value in attachments]


def call(form, operands, names):
    count = len(form.argument_attributes)
    arguments = [words(v.type, *a, bare(v)) for a, v in zip(form.argument_attributes, operands, strict=False)]
    bundled = iter(form.bundled)
    bundles = [
        f'"{tag}"({commas(*(typed(next(bundled).filled(names)) for _ in range(n)))})'
        for tag, n in form.bundles
    ]
    labels = [typed(label) for label in operands[count:]]
    ends = {"invoke": "to {} unwind {}", "callbr": "to {} [" + commas(*labels[1:]) + "]"}.get(form.opcode, "")
    return words(
        *form.result_attributes, form.element_type or form.type,
        f"{bare(form.callee.filled(names))}({commas(*arguments, '...' * ('...' in form.keywords))})",
        *form.attributes, bundles and f"[{commas(*bundles)}]", ends.format(*labels),
    )  # fmt: skip


def operands_of(view):
    form, operands = view.form, view.operands
    listed = commas(*map(typed, operands))
    match view:
        case views.Binary() | views.Compare():
            return commas(typed(view.left), bare(view.right))
        case views.Cast():
            return f"{listed} to {form.type}"
        case views.Phi():
            return words(form.type, commas(*(f"[{bare(v)}, {bare(label)}]" for v, label, _ in view.incoming)))
        case views.Alloca() | views.ElementPointer() | views.Load():
            return commas(form.element_type or form.type, listed)
        case views.Switch():
            cases = (commas(*map(typed, case)) for case in view.cases)
            return f"{commas(typed(view.condition), typed(view.default))} [{words(*cases)}]"
        case views.Return():
            return listed or VOID
        case views.View(opcode="va_arg"):
            return commas(listed, form.type)
        case views.View(opcode="indirectbr"):
            return f"{typed(operands[0])}, [{commas(*map(typed, operands[1:]))}]"
    return call(form, operands, view.names) if form.callee else commas(listed, *form.indices)


def instruction(statement):
    form, view = statement.form, views.view(statement)
    if isinstance(statement, kinds.DebugRecord):
        return f"{form.opcode}({commas(*map(bare, view.operands))})"
    tail = [word for word in form.keywords if word in keywords.TAIL_MARKERS]
    last = [
        w for w in form.keywords if w in keywords.ORDERINGS or w.startswith(("syncscope", "singlethread"))
    ]
    first = [word for word in form.keywords if word not in (*tail, *last, "...")]
    space = form.type.address_space if form.opcode == "alloca" else 0
    return commas(
        words(statement.name and f"{statement.name} =", *tail, form.opcode, *first, operands_of(view), *last),
        "" if form.alignment is None else f"align {form.alignment}",
        f"addrspace({space})" * bool(space),
        *attached(form.attachments, statement.names),
    )


def printed(statement):
    match statement:
        case kinds.Formed():
            return instruction(statement)
        case kinds.Label(name=name):
            return f"{name[1:]}:"
        case kinds.FunctionEnd():
            return "}"
        case kinds.TypeDefinition(name=name, type=body):
            return f"{name} = type {'opaque' if body is OPAQUE else body}"
        case kinds.AttributeGroup(name=name):
            return words("attributes", name, "= {", *statement.attributes, "}")
        case kinds.MetadataDefinition(name=name):
            return f"{name} = {bare(statement.node)}"
        case kinds.Directive(keyword="triple" | "datalayout" | "source_filename" as keyword):
            return words(
                "target" * (keyword != "source_filename"), keyword, "=", quoted(statement.value.encode())
            )
        case kinds.Directive(keyword=keyword):
            return words(keyword, "=" * (not keyword.startswith("uselistorder")), statement.value)
        case kinds.GlobalVariable(name=name, keywords=(*linkage, kind), address_space=space):
            initializer = statement.initializer and bare(statement.initializer)
            return words(commas(
                words(name, "=", *linkage, space and f"addrspace({space})", kind, statement.type, initializer),
                *statement.properties,
                "" if statement.alignment is None else f"align {statement.alignment}",
                *attached(statement.attachments),
            ), *statement.attributes)  # fmt: skip
        case kinds.FunctionHeader(name=name):
            parameters = [words(each.type, *each.attributes, each.name) for each in statement.parameters]
            return words(
                "define" if statement.is_definition else "declare", *statement.keywords, statement.result,
                f"{name}({commas(*parameters, '...' * statement.is_variadic)})", *statement.attributes,
                *attached(statement.attachments), "{" * statement.is_definition,
            )  # fmt: skip
    return statement.text
