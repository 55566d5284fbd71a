"""A statement holds all that its text says: printed from its parts, it gives the same tokens and parts again."""

from dataclasses import fields, is_dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shaderlens.syntax.document import Document
from shaderlens.syntax.statements import Broken, MetadataDefinition
from shaderlens.syntax.tokens import Tokens
from tests.support import EXAMPLES, example
from tests.syntax.printer import printed


def text(template, *parts):
    return st.tuples(*parts).map(lambda chosen: template.format(*chosen))


def some(options):
    return st.sampled_from(options.split("|"))


def several(items, separator=", ", least=0):
    return st.lists(items, min_size=least, max_size=3).map(separator.join)


types = st.recursive(
    some('i1|i32|half|double|ptr|ptr addrspace(3)|%struct.S|%"a b"|target("dx.RawBuffer", i8, 1, 0)'),
    lambda inner: text("[2 x {}]", inner) | text("<3 x {}>", inner) | text("{}*", inner) | text("<{{ {} }}>", several(inner, least=1)),
    max_leaves=3,
)  # fmt: skip
constants = st.recursive(
    text("{} {}", types, some('-7|true|1.5e+00|0xH3C00|undef|poison|null|zeroinitializer|@g|c"a\\FF\\00"')),
    lambda inner: st.one_of(
        text("[2 x i8] [{}]", several(inner)),
        text("%struct.S <{{{}}}>", several(inner)),
        text("<2 x i8> splat ({})", inner),
        text("ptr getelementptr {} ({}, {})", some("|inbounds|inbounds nuw inrange(-8, 8)"), types, several(inner, least=1)),
        text("i1 {} ({}, {})", some("icmp ult|fcmp oeq|add nsw|lshr exact"), inner, inner),
        text("ptr {} ({} to {})", some("bitcast|addrspacecast"), inner, types),
    ),
    max_leaves=4,
)  # fmt: skip
values = constants | text("{} {}", types, some('%x|%7|%"1 2"'))
alignments = some("|, align 1|, align 16")
orderings = some('seq_cst|singlethread monotonic|syncscope("workgroup") acq_rel')
arguments = values | text("{} {} %p", types, some("noundef|align 4|byval(%struct.S) nonnull|range(i32 0, 4)"))
attributes = several(some('#0|nounwind|memory(argmem: read)|"key"="value"|alignstack(8)'), " ")
instructions = st.one_of(
    text("%r = {} {}, %y", some("add nuw nsw|fmul fast|fdiv nnan arcp|icmp sle|fcmp fast uno"), values),
    text("%r = {} {} to {}", some("zext nneg|bitcast|fptoui"), values, types),
    text("%r = {} {}, {}, {}", some("select|select fast|insertelement|shufflevector"), values, values, values),
    text("%r = extractvalue {}, {}", values, several(some("0|3"), least=1)),
    text("%r = phi float {}", several(some("[%x, %a]|[undef, %7]"), least=1)),
    text("%r = alloca {}{}{}{}", types, some("|, i32 %n"), alignments, some("|, addrspace(5)")),
    text("%r = load {} {}, {}{}", some("|volatile"), types, values, alignments),
    text("store atomic {}, {} {}{}", values, values, orderings, alignments),
    text("%r = atomicrmw {} {}, {} {}{}", some("add|volatile umax"), values, values, orderings, alignments),
    text("%r = cmpxchg weak {}, {}, {} {} acquire", values, values, values, orderings),
    text("%r = getelementptr {} {}, {}", some("|inbounds"), types, several(values, least=1)),
    text(
        "{} call {} @f({}) {} {}", some("|tail|%r = musttail"), some("void|fast spir_func noundef float|i32 (ptr, ...)"),
        several(arguments), attributes, some('|["ctrl"(token %t), "x"()]'),
    ),
    text("call void @llvm.dbg.value(metadata {}, metadata !4, metadata !DIExpression(DW_OP_deref))", values),
    text("switch {}, label %d [{}]", values, several(some("i32 1, label %a|i32 -2, label %7"), " ")),
    text("ret {}", values),
    some('ret void|br label %a|br i1 %c, label %a, label %b|unreachable|fence release|call void asm sideeffect "x", "~y"()'),
)  # fmt: skip
statements = st.one_of(
    text("{}{}", instructions, some("|, !dbg !3|, !dx.precise !1, !dbg !2")),
    text(
        "@g = {} {}{}{}{}", some("internal global|thread_local(initialexec) unnamed_addr addrspace(3) constant"),
        constants, some('|, section "s"|, comdat($c)'), alignments, some("|, !dbg !0"),
    ),
    text(
        "define {} {} @f({}{}) {} {} {{", some("|internal spir_kernel|hidden noundef"), types, several(arguments.filter(lambda a: a.endswith("%p")), least=1),
        some("|, ..."), attributes, some('|align 4 gc "x"|personality ptr @p !dbg !1'),
    ),
    text("attributes #0 = {{ {} }}", several(some('nounwind|memory(none)|"a"="b"|alignstack=8'), " ")),
    text("%T = type {}", types | some("opaque")),
    text("!0 = {} !{{{}}}", some("|distinct"), several(constants | some('null|!1|!"\\E9t\\22"|!{}'))),
    some('!1 = distinct !DISubprogram(name: "f", line: 3, isLocal: true, flags: DIFlagA, unit: !0)|$c = comdat any'),
)  # fmt: skip


def parts(value):
    if isinstance(value, MetadataDefinition):
        return value.name, value.names, value.node
    if is_dataclass(value) and hasattr(value, "mentions"):
        return [
            parts(getattr(value, f.name))
            for f in fields(value)
            if f.name not in ("text", "column", "memo", "like")
        ]
    return value


def statements_of(text):
    return [statement for chunk in Document.parse(text).chunks for statement in chunk.rows]


def assert_lossless(statement):
    assert not isinstance(statement, Broken), statement.message
    assert [*filter(None, Tokens(printed(statement)).items)] == [*filter(None, Tokens(statement.text).items)]
    assert list(map(parts, statements_of(printed(statement)))) == [parts(statement)]


@given(statements)
def test_any_statement(line):
    (statement,) = statements_of(line)
    assert_lossless(statement)


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.glob("*.ll")))
def test_the_examples(name):
    for statement in statements_of(example(name)):
        assert_lossless(statement)
