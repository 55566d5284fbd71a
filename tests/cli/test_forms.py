"""The forms in which people save and paste a module."""

import json
import re

import pytest

from tests.support import example

CLEAN = example("lighting.ll")
C_ARRAY = "\n#endif\n\nconst unsigned char g_main[] = {\n  0x44, 0x58, 0x42, 0x43\n};\n"


@pytest.fixture
def analyze(shaderlens, tmp_path):
    def run(content, name="shader.ll"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        status, output, errors = shaderlens("analyze", "--json", tmp_path / name)
        return json.loads(output) if status == 0 else (status, errors)

    return run


def answers(report, shift=0):
    return (
        report["flags"],
        [(function["flags"], function["line"] - shift) for function in report["functions"]],
        [{**entry, "line": entry["line"] - shift} for entry in report["pix"]],
        [(found["code"], found["line"] - shift) for found in report["diagnostics"]],
    )


def without(pattern, text=CLEAN):
    return re.sub(rf"(?m)^(?:{pattern}).*\n", "", text)


WHOLE = {
    "trailing NUL": (lambda text: text + "\0", 0),
    "CRLF": (lambda text: text.replace("\n", "\r\n"), 0),
    "CR": (lambda text: text.replace("\n", "\r"), 0),
    "byte-order mark": (lambda text: text.encode("utf-8-sig"), 0),
    "UTF-16": (lambda text: text.replace("\n", "\r\n").encode("utf-16"), 0),
    "UTF-32": (lambda text: text.encode("utf-32"), 0),
    "tabs": (lambda text: text.replace("\n  ", "\n\t"), 0),
    "no-break spaces": (lambda text: text.replace("\n  ", "\n\u00a0\u00a0"), 0),
    "no label comments": (lambda text: re.sub(r"; <label>.*", "", text), 0),
    "non-ASCII": (lambda text: "; 着色器 \u2028 \x0c\n" + text.replace("@main", '@"rendu 🎨"'), 1),
    "Latin-1 comment": (lambda text: b"; caf\xe9\n" + text.encode(), 1),
    "C header": (lambda text: ("#if 0\n" + text + C_ARRAY).replace("\n", "\r\n"), 1),
    "DXC pass dump": (lambda text: "*** IR Dump After DXIL Metadata Emit ***\n" + text, 1),
    "split-file": (
        lambda text: "; RUN: split-file %s %t\n;--- a.ll\n" + text + ";--- notes.txt\nnot IR at all\n",
        2,
    ),
    "Markdown fence": (lambda text: "```llvm\n" + text + "```\n", 1),
}


@pytest.mark.parametrize("name", ["lighting.ll", "bugs.ll"])
@pytest.mark.parametrize("form", WHOLE)
def test_a_form_gives_the_clean_answers_at_its_own_lines(analyze, form, name):
    write, shift = WHOLE[form]
    assert answers(analyze(write(example(name)), "shader.d3dasm"), shift) == answers(analyze(example(name)))


@pytest.mark.parametrize("banner", [";--- {}.ll", "; *** IR Dump After {} on [module] ***"])
def test_each_module_of_a_file_stands_alone(analyze, banner):
    report = analyze("".join(f"{banner.format(name)}\n{example(f'{name}.ll')}" for name in ("orbit", "bugs")))
    assert [module["flags"] for module in report["modules"]] == ["0x00002044", "0x00080010"]
    assert report["flags"] == "0x00002044"
    assert "MetaFlagsUsage" in [found["code"] for found in report["diagnostics"]]


def test_triple_from_the_run_line(analyze):
    report = analyze(
        "; RUN: opt -S -mtriple=dxil-pc-shadermodel6.3-library %s\n" + without("target", example("orbit.ll"))
    )
    assert (report["dialect"], report["shader_model"]) == ("directx", "6.3")


BLUR = example("blur.ll")
FRAGMENTS = {
    "Compiler Explorer": without("!|;|target|attributes", BLUR),
    "truncated": BLUR[: BLUR.index("report:")] + "[truncated; too many lines]",
    "one function": re.search(r"(?s)define.*?\n}", BLUR)[0],
    "instructions": re.search(r"  %total = .*\n.*\n.*", BLUR)[0],
    "omitted lines": re.sub(r"(?s)  %weights.*?write:", "  ...", re.search(r"(?s)define.*?\n}", BLUR)[0]),
}


@pytest.mark.parametrize("form", FRAGMENTS)
def test_a_fragment_is_partial_and_says_once_what_it_lacks(analyze, form):
    report = analyze(FRAGMENTS[form])
    assert (report["flags"], report["partial"], report["declared_flags"]) == ("0x00080000", True, None)
    assert [found["severity"] for found in report["diagnostics"] if found["severity"] != "hint"] == [
        "information"
    ]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"\x03\x02\x23\x07\x00\x06\x01\x00", "a SPIR-V binary"),
        (bytes(range(256)), "a binary file"),
        ("hello world", "some other kind of text"),
        ("// Generated\ncs_5_0\ndcl_globalFlags refactoringAllowed\nret", "DXBC assembly"),
        ("; SPIR-V\n; Version: 1.0\n   OpCapability Shader", "SPIR-V assembly"),
        ("float4 main() : SV_Target\n{\n  return 1;\n}", "HLSL source"),
        ("void main()\n{\n}", "HLSL source"),
        ("float4 f() {\n  ret = 1;\n  uint3 _12 = id;\n}", "HLSL source"),
        ("  float _12 = _11 * 2.0;", "RenderDoc"),
        ("%{\n#include <stdio.h>\n%}\n%%\n[0-9]+ return NUMBER;\n%%", "a lex scanner"),
        (
            "; Pixel Shader, compiled under SM6.0\nvoid main()\n{\n  _dx.types.Handle _1 = InitialiseHandle(T0);\n}",
            "RenderDoc",
        ),
    ],
)
def test_what_is_not_llvm_text_is_named_in_one_line(analyze, monkeypatch, content, named):
    monkeypatch.setenv("PATH", "")
    status, message = analyze(content)
    assert (status, message.count("\n")) == (2, 1)
    assert named in message


@pytest.mark.parametrize("text", ["", "; c\ndef", "$c = comdat any", "declare void @InitialiseHandle()"])
def test_what_may_be_llvm_text_is_analysed(analyze, text):
    assert analyze(text)["dialect"] == "llvm"
