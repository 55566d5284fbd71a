"""The nodes of debug info: where each field stands in its record, and how it is printed."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

LOCATION, SUBPROGRAM, EXPRESSION = 7, 21, 29
BLOCKS = (22, 23)
_REFERENCES = ("node", "string")


class _Field(NamedTuple):
    label: str
    position: int
    kind: str
    is_always_printed: bool


class _Layout(NamedTuple):
    name: str
    fields: list[_Field]
    """In the order in which they are printed."""
    references: list[_Field]
    """In the order of the node's operands."""


def _layout(name: str, listed: str, operands: str = "") -> _Layout:
    """A field is `label:position:kind`, with `!` if it is printed also when it is zero or null."""
    words = ((*word.removesuffix("!").split(":"), "number") for word in listed.split())
    fields = [
        _Field(label, int(at), kind, f"{label}:{at}:{kind}!" in listed) for label, at, kind, *_ in words
    ]
    first = operands.split()
    references = [field for field in fields if field.kind in _REFERENCES]
    references.sort(key=lambda field: first.index(field.label) if field.label in first else len(first))
    return _Layout(name, fields, references)


_TYPE = (
    "tag:1:tag! name:2:string scope:5:node file:3:node line:4 baseType:6:node{} size:7 align:8 offset:9 "
    "flags:10:flags"
)
_SYMBOL = (
    "name:2:string linkageName:3:string scope:1:node! file:4:node line:5 type:6:node isLocal:7:bool! "
    "isDefinition:8:bool!"
)
LAYOUTS = {
    LOCATION: _layout("DILocation", "line:1:number! column:2 scope:3:node! inlinedAt:4:node"),
    13: _layout("DISubrange", "count:1:wide! lowerBound:2:signed"),
    14: _layout("DIEnumerator", "name:2:string! value:1:signed!"),
    15: _layout("DIBasicType", "tag:1:tag name:2:string size:3 align:4 encoding:5:encoding"),
    16: _layout("DIFile", "filename:1:string! directory:2:string!"),
    17: _layout("DIDerivedType", f"{_TYPE.format('!')} extraData:11:node", "file"),
    18: _layout(
        "DICompositeType",
        f"{_TYPE.format('')} elements:11:node runtimeLang:12:language vtableHolder:13:node "
        "templateParams:14:node identifier:15:string",
        "file",
    ),
    19: _layout("DISubroutineType", "flags:1:flags types:2:node!"),
    20: _layout(
        "DICompileUnit",
        "language:1:language file:2:node! producer:3:string isOptimized:4:bool! flags:5:string "
        "runtimeVersion:6:number! splitDebugFilename:7:string emissionKind:8:number! enums:9:node "
        "retainedTypes:10:node subprograms:11:node globals:12:node imports:13:node dwoId:14",
    ),
    SUBPROGRAM: _layout(
        "DISubprogram",
        f"{_SYMBOL} scopeLine:9 containingType:10:node virtuality:11:virtuality virtualIndex:12 "
        "flags:13:flags isOptimized:14:bool! function:15:node templateParams:16:node declaration:17:node "
        "variables:18:node",
        "file",
    ),
    22: _layout("DILexicalBlock", "scope:1:node! file:2:node line:3 column:4", "file"),
    23: _layout("DILexicalBlockFile", "scope:1:node! file:2:node discriminator:3:number!", "file"),
    24: _layout("DINamespace", "name:3:string scope:1:node! file:2:node line:4", "file"),
    25: _layout("DITemplateTypeParameter", "name:1:string type:2:node!"),
    26: _layout("DITemplateValueParameter", "tag:1:tag name:2:string type:3:node value:4:node!"),
    27: _layout("DIGlobalVariable", f"{_SYMBOL} variable:9:node declaration:10:node"),
    28: _layout(
        "DILocalVariable",
        "tag:1:tag! name:3:string arg:7 scope:2:node! file:4:node line:5 type:6:node flags:8:flags",
    ),
    EXPRESSION: _layout("DIExpression", ""),
    31: _layout("DIImportedEntity", "tag:1:tag! name:5:string scope:2:node! entity:3:node line:4"),
}  # fmt: skip

_TAGS = {
    0x01: "array_type", 0x02: "class_type", 0x04: "enumeration_type", 0x05: "formal_parameter",
    0x08: "imported_declaration", 0x0D: "member", 0x0F: "pointer_type", 0x10: "reference_type",
    0x13: "structure_type", 0x15: "subroutine_type", 0x16: "typedef", 0x17: "union_type", 0x1C: "inheritance",
    0x1F: "ptr_to_member_type", 0x24: "base_type", 0x26: "const_type", 0x2A: "friend",
    0x30: "template_value_parameter", 0x34: "variable", 0x35: "volatile_type", 0x37: "restrict_type",
    0x3A: "imported_module", 0x3B: "unspecified_type", 0x42: "rvalue_reference_type", 0x100: "auto_variable",
    0x101: "arg_variable", 0x4106: "GNU_template_template_param", 0x4107: "GNU_template_parameter_pack",
}  # fmt: skip
_IMPLIED_TAGS = (0x24, 0x30)
_ARGUMENT_TAG = 0x101
_ENCODINGS = "address boolean complex_float float signed signed_char unsigned unsigned_char"
_LANGUAGES = {1: "C89", 2: "C", 4: "C_plus_plus", 12: "C99", 0x1A: "C_plus_plus_11", 0x21: "C_plus_plus_14"}
_FLAGS = (
    "FwdDecl", "AppleBlock", "BlockByrefStruct", "Virtual", "Artificial", "Explicit", "Prototyped",
    "ObjcClassComplete", "ObjectPointer", "Vector", "StaticMember", "LValueReference", "RValueReference",
)  # fmt: skip
_BIT_PIECE = 0x9D
_OPERATIONS = {0x06: ("DW_OP_deref", 0), 0x22: ("DW_OP_plus", 1), _BIT_PIECE: ("DW_OP_bit_piece", 2)}


def _named(prefix: str, names: dict[int, str]) -> Callable[[int], str]:
    return lambda number: prefix + names[number] if number in names else str(number)


def _flags_text(flags: int) -> str:
    names = [
        ("", "Private", "Protected", "Public")[flags & 3],
        *(n for b, n in enumerate(_FLAGS, 2) if flags >> b & 1),
    ]
    unknown = flags >> 2 + len(_FLAGS) << 2 + len(_FLAGS)
    return " | ".join([*(f"DIFlag{name}" for name in names if name), *[str(unknown)] * bool(unknown)])


_PRINTERS: dict[str, Callable[[int], str]] = {
    "number": str,
    "wide": lambda number: str(number - (number >> 63 << 64)),
    "signed": lambda number: str(~(number >> 1) if number & 1 else number >> 1),
    "bool": lambda number: "true" if number else "false",
    "flags": _flags_text,
    "tag": _named("DW_TAG_", _TAGS),
    "encoding": _named("DW_ATE_", {**dict(enumerate(_ENCODINGS.split(), 1)), 0x10: "UTF"}),
    "language": _named("DW_LANG_", _LANGUAGES),
    "virtuality": _named("DW_VIRTUALITY_", {1: "virtual", 2: "pure_virtual"}),
}


def references(code: int, record: list[int]) -> list[int]:
    """The numbers of the node's operands, from 1; 0 is null."""
    if code == LOCATION:  # Its scope cannot be null, and counts from 0.
        return [record[3] + 1, record[4]]
    return [record[field.position] for field in LAYOUTS[code].references]


@cache
def operand_index(code: int, label: str) -> int:
    fields = LAYOUTS[code].references if code in LAYOUTS else []
    return next((index for index, field in enumerate(fields) if field.label == label), -1)


def node_text(code: int, record: list[int], operands: list[str]) -> str:
    """`operands` are the texts of the node's operands."""
    layout = LAYOUTS[code]
    printed = _expression(record[1:]) if code == EXPRESSION else []
    for label, position, kind, is_always_printed in layout.fields:
        if kind in _REFERENCES:
            text = operands[operand_index(code, label)]
            if kind == "string":
                text = '""' if text == "null" else text[1:]
            if is_always_printed or text not in ("null", '""'):
                printed.append(f"{label}: {text}")
            continue
        number = record[position] if position < len(record) else 0
        is_empty = number in _IMPLIED_TAGS if kind == "tag" else not number
        if is_always_printed or not is_empty or (label == "arg" and record[1] == _ARGUMENT_TAG):
            printed.append(f"{label}: {_PRINTERS[kind](number)}")
    return f"{'distinct ' if record[0] else ''}!{layout.name}({', '.join(printed)})"


def _expression(elements: list[int]) -> list[str]:
    """With the names of its operations, unless it is not valid."""
    words, at = list(map(str, elements)), 0
    while at < len(elements):
        name, count = _OPERATIONS.get(elements[at], ("", 0))
        end = at + 1 + count
        if not name or end > len(elements) or (elements[at] == _BIT_PIECE and end < len(elements)):
            return list(map(str, elements))
        words[at], at = name, end
    return words
