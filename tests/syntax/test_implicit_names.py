from shaderlens.syntax.document import Position, Range
from tests.support import codes_of, parse

LABELS = """
    target triple = "dxil-ms-dx"
    define i32 @f(i1 %c) {
    5:
      %0 = add i32 1, 2
      br i1 %c, label %"0", label %"1"
    0:
      br label %"1"
    1:
      %1 = phi i32 [ %0, %"5" ], [ 3, %"0" ]
      ret i32 %1
    }"""


def test_a_numeric_label_is_a_name_where_uses_quote_it():
    (function,) = parse(LABELS).modules[0].functions
    assert [(block.name, block.successors) for block in function.blocks] == [
        ('%"5"', [1, 2]),
        ('%"0"', [2]),
        ('%"1"', []),
    ]
    assert codes_of(LABELS, "error") == []


def test_a_quoted_label_leaves_numbered_ones_alone():
    text = 'define void @f() {\n  br label %"1"\n"1":\n  br label %1\n1:\n  ret void\n}'
    assert [block.successors for block in parse(text).modules[0].functions[0].blocks] == [[1], [2], []]


def test_a_global_without_a_name_takes_the_next_number():
    source = parse("internal constant i32 7\n@1 = global i8 0\n@named = global i32* @0\nglobal float 1.0")
    types = {name: found.type.text for name, found in source.modules[0].symbols.definitions.items()}
    assert types == {"@0": "i32", "@1": "i8", "@named": "i32*", "@2": "float"}
    shorter = source.edited(Range(Position(0, 0), Position(2, 0)), "")
    assert shorter.modules[0].symbols.definitions["@0"].type.text == "float"
