"""Recognises what people open by mistake, and says how to get LLVM text from it."""

import re
from typing import NamedTuple

from shaderlens.syntax.keywords import STATEMENT_WORDS
from shaderlens.syntax.units import has_code

_SAMPLE = 256 * 1024


class Foreign(NamedTuple):
    name: str
    advice: str

    @property
    def message(self) -> str:
        return f"This is {self.name}, not LLVM IR text. {self.advice}"


_DISASSEMBLE = "Get its text with `shaderlens disassemble FILE`."
LEX_SCANNER = Foreign(
    "a lex scanner", "It only shares the .ll extension; choose another language mode for it."
)
HLSL = Foreign("HLSL source", "Compile it with `dxc -T PROFILE -Fc out.ll`.")
_RECOMPILE = "Compile the HLSL for shader model 6 with `dxc -T PROFILE -Fc out.ll`."
_BINARIES = (
    (r"DXBC[\s\S]*?(?:DXIL|ILDB)", Foreign("a DXIL container", _DISASSEMBLE)),
    (r"Microsoft C/C\+\+ MSF 7", Foreign("a PDB", _DISASSEMBLE)),
    (r"DXBC[\s\S]{0,40}\x00", Foreign("a DXBC container (shader model 5 or older)", _RECOMPILE)),
    (
        r"BC(?:\xc0\xde|\ufffd)|(?:\xde\xc0|\ufffd+)\x17\x0b",
        Foreign("LLVM bitcode", _DISASSEMBLE),
    ),
    (
        r"\x03\x02\#\x07|\x07\#\x02\x03",
        Foreign("a SPIR-V binary", "Get the LLVM IR from Clang with `-S -emit-llvm`."),
    ),
)
_BINARY = Foreign("a binary file", "Open the text that `dxc -Fc` or `clang -S -emit-llvm` writes.")
_RENDERDOC = Foreign("RenderDoc's own DXIL view", "Choose its disassembly type 'DXC DXIL' and copy that.")
_LINE = r"^[ \t]*+"
_ASSIGNS_NUMBERED = rf"{_LINE}[\w.<>]+ _[0-9]+ = "
_RENDERDOC_HEADER = re.compile(r"^; \w+ Shader, compiled under SM", re.MULTILINE)
_TEXTS = (
    (
        rf"{_LINE}(?:; SPIR-V\s*$|OpCapability \w|OpMemoryModel \w|%\w+ = Op[A-Z])",
        Foreign("SPIR-V assembly", "Drop `-spirv` to get DXIL from dxc, or use `clang -S -emit-llvm`."),
    ),
    (
        rf"{_LINE}(?:(?:[cdghpv]s|lib)_[1-5]_\w+\s*$|dcl_(?:globalFlags|temps|input|output|constantbuffer))",
        Foreign("DXBC assembly from FXC", _RECOMPILE),
    ),
    (
        r"^(?:%%|%\{|%option .*)\s*$",
        LEX_SCANNER,
    ),
    (
        rf"{_LINE}(?:\[(?:numthreads|shader)\(|cbuffer \w|(?:RW)?(?:Texture[123C]\w+|\w*Buffer) ?<"
        r"|(?:float|half|u?int)[234](?:x[234])? \w|(?:void|float|half|bool|uint) main ?\()"
        r"|: ?(?:SV_[A-Za-z]+|register\()",
        HLSL,
    ),
    (_ASSIGNS_NUMBERED, _RENDERDOC),  # After HLSL, since SPIRV-Cross names its variables so too.
)
_LLVM = re.compile(
    rf"{_LINE}(?:(?:define|declare) .*@|target (?:triple|datalayout)|source_filename|attributes \#"
    r"|![\w.]+ ?= ?[!d]"
    r'|(?:%[-\w.$]+|%"[^"\n]*"|@\S+) ?= ?(?!Op[A-Z])|(?:tail )?call .*[@%]'
    r"|(?:store|br|ret|switch) [\w<{\[%]\S*(?: [%@\d]|\s*$))",
    re.MULTILINE,
)
_OTHER_TEXT = Foreign("some other kind of text", "Open what `dxc -Fc` or `clang -S -emit-llvm` writes.")
UNKNOWN_FORMATS = (_BINARY, _OTHER_TEXT)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")


def recognise(text: str) -> Foreign | None:
    """None for LLVM IR, however broken or partial, and for text that has no code yet."""
    sample = text[:_SAMPLE].lstrip("\ufeff").replace("\r", "\n")
    for pattern, foreign in _BINARIES:
        if re.match(pattern, sample):
            return foreign
    is_renderdocs = "= InitialiseHandle(" in sample or _RENDERDOC_HEADER.search(sample)
    if is_renderdocs and re.search(_ASSIGNS_NUMBERED, sample, re.MULTILINE):
        return _RENDERDOC
    if _LLVM.search(sample):
        return None
    if len(_CONTROL.findall(sample.rstrip("\0"))) > len(sample) // 100:
        return _BINARY
    code = [line for line in sample.split("\n") if has_code(line)]
    uncommented = "\n".join(["; SPIR-V", *code] if sample.startswith("; SPIR-V\n") else code)
    for pattern, foreign in _TEXTS:
        if re.search(pattern, uncommented, re.MULTILINE):
            return foreign
    if not code or len(text) > _SAMPLE or _is_begun(code):
        return None
    return _BINARY if "\ufffd" in uncommented else _OTHER_TEXT


def _is_begun(code: list[str]) -> bool:
    """Whether these may be the first keystrokes of a module."""
    first, *rest = " ".join(code[:3]).split() or [""]
    is_word = first in STATEMENT_WORDS if rest else any(word.startswith(first) for word in STATEMENT_WORDS)
    return len(code) <= 2 and (is_word or first[0] in "%@!#$^}" or first[-1] == ":")
