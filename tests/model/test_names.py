import pytest

from shaderlens.syntax.names import short_name
from tests.support import codes_of, module_of

TRIPLE = 'target triple = "dxil-pc-shadermodel6.6-library"\n'


@pytest.mark.parametrize(
    ("text", "dialect"),
    [
        ("%1 = call float @dx.op.unary.f32(i32 6, float 1.0)", "dxil"),
        ('%1 = call %dx.types.Handle @"dx.op.createHandleForLib.class.B<float>"(i32 160, %B %0)', "dxil"),
        ("%1 = call i32 @llvm.dx.thread.id(i32 0)", "directx"),
        ('@b = global target("dx.RawBuffer", i8, 0, 0) poison', "directx"),
        (TRIPLE, "directx"),
        ("; RUN: llc -mtriple=spirv64-unknown-unknown %s\n@g = global i32 0", "spirv"),
        ('target triple = "x86_64-pc-linux-gnu"\n; call @dx.op.unary', "llvm"),
    ],
)
def test_dialect_follows_the_content(text, dialect):
    assert module_of(text).dialect == dialect


@pytest.mark.parametrize("comment", ["", "; <label>:3"])
def test_unnamed_blocks_are_counted_with_or_without_their_comment(comment):
    text = f"define void @f(i1) {{\n%2 = xor i1 %0, true\nbr label %3\n{comment}\n%4 = phi i1 [ %2, %1 ]\nret void\n}}"
    assert [block.name for block in module_of(text).functions[0].blocks] == ["%1", "%3"]
    assert codes_of(TRIPLE + text, "error") == []


def test_a_function_may_order_its_uses():
    assert (
        codes_of(
            TRIPLE
            + "define i32 @f(i32 %x) {\n%y = add i32 %x, %x\nret i32 %y\nuselistorder i32 %x, { 1, 0 }\n}"
        )
        == []
    )


def test_each_function_has_its_own_names():
    text = "define i32 @f(i32 %x) {\nret i32 %x\n}\ndefine i32 @g() {\nret i32 %x\n}"
    assert codes_of(TRIPLE + text) == ["UndefinedValue"]


def test_an_unclosed_function_does_not_swallow_the_next():
    module = module_of("define void @f() {\nret void\ndefine void @g() {\nret void\n}")
    assert [(function.name, len(function.instructions)) for function in module.functions] == [
        ("@f", 1),
        ("@g", 1),
    ]


def test_a_file_of_many_fragments_says_so_once():
    assert codes_of("*** IR Dump After A ***\ndefine void @f() {\ncall void @g()\nret void\n}\n" * 3) == [
        "Fragment"
    ]


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("@_Z4hashj", "hash"),
        ("@_ZL4foldDv4_f", "fold"),
        ("@_ZL6Target", "Target"),
        ("@_ZN5Light5shadeEDv3_Dh", "Light::shade"),
        ("@_Z5twiceIfET_S0_", "twice<float>"),
        ("@_Z9hash", "_Z9hash"),
        pytest.param("@_Z1f" + "P" * 5000 + "i", "_Z1f" + "P" * 5000 + "i", id="deep"),
        (r'@"\01?shade@@YAMM@Z"', "shade"),
    ],
)
def test_mangled_names_are_shown_as_in_the_source(name, short):
    assert short_name(name) == short
