"""Quick fixes, and the validator's caches under editing."""

import random
import re
from itertools import product

import pytest

from shaderlens.base.settings import Settings
from shaderlens.model.source import Source
from shaderlens.rules.checks.dxil.validation import validate
from shaderlens.rules.diagnose import locate
from shaderlens.rules.rule import all_rules
from shaderlens.rules.validator.scaffold import scaffold
from shaderlens.syntax.document import Position, Range
from shaderlens.syntax.edits import apply_edits, located
from tests.support import fixed

RULES = [rule for _, rule in sorted(all_rules().items()) if rule.validator_text]


def findings(source):
    return locate(validate(source.modules[0], Settings()), source, Settings())


def verdicts(source):
    return [(found.range, found.code, found.message, found.notes) for found in findings(source)]


def store(buffer, defined, mask):
    values = ", ".join("half 0xH3C00" if defined >> lane & 1 else "half undef" for lane in range(4))
    return f"call void @dx.op.bufferStore.f16(i32 69, %dx.types.Handle %{buffer}, i32 0, i32 undef, {values}, i8 {mask})"


@pytest.mark.parametrize(("buffer", "valid_masks"), [("rw.bytes", (1, 3, 7, 15)), ("rw.buffer", (15,))])
def test_every_mask_gets_its_verdict_and_every_fix_repairs_the_store(buffer, valid_masks):
    cases = list(product(range(16), range(17)))
    source = Source.parse(scaffold("\n".join(store(buffer, *case) for case in cases)))
    first = source.document.text[: source.document.text.index("call void")].count("\n")
    fixes = {found.range.start.line - first: found.fixes for found in findings(source)}
    assert set(fixes) == {
        n for n, (defined, mask) in enumerate(cases) if defined != mask or mask not in valid_masks
    }
    assert all(fixes[n] for n in fixes if buffer == "rw.buffer" or set(cases[n]) & set(valid_masks))
    for choice in (0, -1):
        edits = [edit for offered in fixes.values() if offered for edit in offered[choice].edits]
        repaired = Source.parse(apply_edits(source.document, located(source.document, edits)))
        assert {found.range.start.line - first for found in findings(repaired)} == {
            n for n in fixes if not fixes[n]
        }


@pytest.mark.parametrize(
    ("buffer", "titles"),
    [
        ("rw.bytes", ["Set the mask to 3 (.xy)", "Fill .z with zero"]),
        ("rw.buffer", ["Fill .zw with zero and set the mask to 15 (.xyzw)"]),
    ],
)
def test_fixes_say_what_they_do(buffer, titles):
    assert [fix.title for fix in findings(Source.parse(scaffold(store(buffer, 3, 7))))[0].fixes] == titles


@pytest.mark.parametrize(
    "name",
    ["InstrResourceCoordinateTooMany", "InstrResourceOffsetTooMany", "InstrResourceOffsetMiss", "InstrOffsetOnUAVLoad",
     "InstrMipOnUAVLoad", "InstrCoordinateCountForRawTypedBuf", "InstrCoordinateCountForStructBuf", "SmOperand"],
)  # fmt: skip
def test_the_fix_of_a_slot_gives_the_right_example(name):
    rule = all_rules()[name]
    assert (
        rule.right.split()
        == fixed(scaffold(rule.wrong), name).partition("ret void")[0].split()[-len(rule.right.split()) :]
    )


def test_no_fix_removes_the_offset_that_a_declared_flag_rests_on():
    example = "; ps_6_7\n" + all_rules()["InstrResourceOffsetTooMany"].right.replace("i32 undef", "i32 %n")
    assert [(found.code, found.fixes) for found in findings(Source.parse(scaffold(example)))] == [
        ("InstrResourceOffsetTooMany", ())
    ]


def test_a_store_is_judged_again_when_its_distant_handle_changes():
    filler = "".join(f"%sum{number} = add i32 1, 2\n" for number in range(900))
    source = Source.parse(scaffold(f"; cs_6_6\n{filler}{store('rw.bytes', 1, 1)}"))
    assert findings(source) == []
    line = next(n for n, text in enumerate(source.document.text.split("\n")) if "i32 4107" in text)
    column = source.document.line(line).index("4107")
    edited = source.edited(Range(Position(line, column), Position(line, column + 4)), "11")
    assert [found.code for found in findings(edited)] == ["InstrResourceClassForUAVStore"]


def test_random_edits_never_raise_and_equal_a_fresh_open():
    chance = random.Random(4)
    words = [
        "undef",
        "0",
        "-1",
        "3",
        "255",
        "4294967295",
        "%n",
        "null",
        "i8",
        "float",
        "zeroinitializer",
        "!3",
        "",
    ]
    for rule in RULES:
        source = Source.parse(scaffold(rule.wrong))
        for _ in range(3):
            findings(source)
            lines = enumerate(source.document.text.split("\n"))
            line, word = chance.choice(
                [(n, word) for n, text in lines for word in re.finditer(r"[-%!\w.]+", text)]
            )
            source = source.edited(
                Range(Position(line, word.start()), Position(line, word.end())), chance.choice(words)
            )
            assert verdicts(source) == verdicts(Source.parse(source.document.text))
