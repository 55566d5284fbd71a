"""A root signature in HLSL's syntax, without what is a default."""

import struct

from shaderlens.binary.root_signature.keywords import (
    CLASS_WORDS,
    OPTIONS,
    REGISTER_LETTERS,
    ROOT_FLAGS_OPTION,
    Option,
)
from shaderlens.binary.root_signature.model import (
    Constants,
    Parameter,
    Range,
    RootSignature,
    StaticSampler,
    Table,
)


def clauses(signature: RootSignature) -> list[str]:
    flags = [f"RootFlags({value_text(ROOT_FLAGS_OPTION, signature.flags)})"]
    listed = [*map(clause_text, signature.parameters), *map(clause_text, signature.samplers)]
    return flags + listed if signature.flags or not listed else listed


def root_signature_text(signature: RootSignature, separator: str = ", ") -> str:
    return separator.join(clauses(signature))


def clause_text(clause: Parameter | Range | StaticSampler) -> str:
    match clause:
        case Table():
            word, leading = "DescriptorTable", list(map(clause_text, clause.ranges))
        case Constants():
            word, leading = "RootConstants", [f"b{clause.register}"]
        case StaticSampler():
            word, leading = "StaticSampler", [f"s{clause.register}"]
        case _:
            word, leading = (
                CLASS_WORDS[clause.resource_class],
                [f"{REGISTER_LETTERS[clause.resource_class]}{clause.register}"],
            )
    options = [
        f"{option.keyword}={value_text(option, value)}"
        for option in OPTIONS[type(clause)]
        if (value := getattr(clause, option.field)) != clause._field_defaults.get(option.field)
    ]
    return f"{word}({', '.join(leading + options)})"


def value_text(option: Option, value: int | float) -> str:
    if isinstance(value, float):
        return next(
            (text for digits in range(6, 10) if as_float(float(text := f"{value:.{digits}g}")) == value),
            str(value),
        )
    if option.kind != "flags":
        return option.words.get(value, str(value))
    return (
        " | ".join(option.words.get(1 << bit, str(1 << bit)) for bit in range(32) if value >> bit & 1) or "0"
    )


def as_float(value: float) -> float:
    """Rounded to 32 bits."""
    try:
        return float(struct.unpack("<f", struct.pack("<f", value))[0])
    except OverflowError:
        return value * float("inf")
