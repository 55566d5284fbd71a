import pytest

from shaderlens.model import views
from shaderlens.model.views import (
    Access,
    Call,
    Compare,
    DxilCall,
    ElementPointer,
    Load,
    Phi,
    Store,
    Switch,
    view,
)
from tests.support import module_of


def instruction(text):
    return module_of(text).functions[0].instructions[0]


@pytest.mark.parametrize(
    ("text", "kind", "parts"),
    [
        ("%r = sub nsw i32 %a, 1", views.Binary, {"left": "%a", "right": "1"}),
        ("%r = select i1 %c, i32 %a, i32 %b", views.Select, {"condition": "%c", "if_false": "%b"}),
        ("store float %v, float* %p", Store, {"value": "%v", "pointer": "%p", "accessed": "float"}),
        ("%r = load half, ptr %p", Load, {"pointer": "%p", "accessed": "half"}),
        ("%r = cmpxchg i32* %p, i32 1, i32 %v seq_cst seq_cst", views.CompareExchange, {"expected": "1", "value": "%v"}),
        ("%r = atomicrmw volatile umax i64* %p, i64 2 seq_cst", views.AtomicUpdate, {"operator": "umax", "accessed": "i64"}),
        ("%r = fcmp fast ult float %a, %b", Compare, {"predicate": "ult"}),
        ("%r = insertelement <2 x i8> %v, i8 %e, i32 1", views.InsertElement, {"value": "%e", "index": "1"}),
        ("%r = alloca [2 x i8], i32 %n", views.Alloca, {"allocated": "[2 x i8]", "count": "%n"}),
        ("br i1 %c, label %a, label %b", views.Branch, {"condition": "%c"}),
        ("br label %a", views.Branch, {"condition": None}),
        ("ret void", views.Return, {"value": None}),
        ("call void @dx.op.discard(i32 %op, i1 true)", Call, {"callee": "@dx.op.discard"}),
        ("fence seq_cst", views.View, {"opcode": "fence"}),
    ],
)  # fmt: skip
def test_parts_have_names(text, kind, parts):
    found = view(instruction(text))
    shown = {name: getattr(getattr(found, name), "text", getattr(found, name)) for name in parts}
    assert (type(found), shown) == (kind, parts)


def test_phi_and_switch_pair_their_operands():
    phi = Phi.of(instruction("%r = phi i32 [ 1, %a ], [ %x, %b ]"))
    assert [(v.text, label.text, place) for v, label, place in phi.incoming] == [
        ("1", "%a", 0),
        ("%x", "%b", 2),
    ]
    switch = Switch.of(instruction("switch i32 %x, label %d [ i32 4, label %a i32 5, label %b ]"))
    assert [(value.integer, label.text) for value, label in switch.cases] == [(4, "%a"), (5, "%b")]
    assert [label.text for label in switch.targets] == ["%d", "%a", "%b"]


def test_an_operation_names_its_operands():
    call = DxilCall.of(instruction("%r = call float @dx.op.binary.f32(i32 35, float %x)"))
    assert (call.name, call["a"].text, call.get("b"), call.get("c")) == ("FMax", "%x", None, None)


def test_a_form_and_a_constant_expression_have_views():
    load = instruction("%r = load i8, i8* getelementptr inbounds ([4 x i8], [4 x i8]* @g, i32 0, i32 3)")
    step = ElementPointer.of(Load.of(load.form).pointer)
    assert (step.accessed.text, step.pointer.text, step.indices[1].integer) == ("[4 x i8]", "@g", 3)
    assert Store.of(instruction("store i8 %v, i8* %p").form).pointer.slot == Store.pointer.index == 1


def test_other_kinds_give_none():
    load = instruction("%r = load i8, i8* %p")
    assert Access.of(load)
    assert [
        Store.of(load),
        Load.of(None),
        Load.of(load.operands[0]),
        DxilCall.of(instruction("call void @f()")),
    ] == [None] * 4
