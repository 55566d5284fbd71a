import math

import numpy as np
import pytest

from shaderlens.engine.table import rows
from shaderlens.model.enums import RUNNABLE_STAGES
from shaderlens.model.operations import operations
from tests.engine.kernels import results, run

ALL_ONES, DENORMAL = "4294967295 (-1)", "0x37D0000000000000"


def computed(instruction, **frame):
    """As the debugger shows it."""
    history = run(f"%result = {instruction}", size=1, options={"watch": (0, 0, 0)}, **frame).history
    step = next(step for step in history.definitions.values() if step.instruction.name == "%result")
    return history.shown(history.value(step.result, 0, history.end), step)


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        ("udiv i32 7, 0", ALL_ONES),
        ("urem i32 7, 0", ALL_ONES),
        ("sdiv i32 -7, 2", "4294967293 (-3)"),
        ("srem i16 -7, 2", "65535 (-1)"),
        ("sdiv i32 -2147483648, -1", "2147483648 (-2147483648)"),
        ("srem i32 -2147483648, -1", "0"),
        ("shl i32 1, 33", "2"),
        ("ashr i64 -8, 66", "18446744073709551614 (-2)"),
        ("icmp slt i1 true, false", "1 (true)"),
        ("sext i1 true to i16", "65535 (-1)"),
        ("trunc i32 2 to i1", "0 (false)"),
        ("IMul %dx.types.twoi32(i32 -2, i32 3)", f"{{{ALL_ONES}, 4294967290 (-6)}}"),
        ("UMul %dx.types.twoi32(i32 65536, i32 65537)", "{1, 65536}"),
        ("UAddc %dx.types.i32c(i32 -1, i32 2)", "{1, 1 (true)}"),
        ("USubb %dx.types.i32c(i32 1, i32 2)", f"{{{ALL_ONES}, 1 (true)}}"),
        ("Bfrev i32(i32 305419896)", str(0x1E6A2C48)),
        ("Bfrev i16(i16 2)", "16384"),
        ("FirstbitHi i32(i32 268435456)", "3"),
        ("FirstbitHi i32(i64 1)", "63"),
        ("FirstbitSHi i32(i32 -2)", "31"),
        ("FirstbitSHi i32(i32 -1)", ALL_ONES),
        ("FirstbitLo i32(i16 0)", ALL_ONES),
        ("Ubfe i32(i32 4, i32 4, i32 171)", "10"),
        ("Ibfe i32(i32 4, i32 4, i32 171)", "4294967290 (-6)"),
        ("Ibfe i32(i32 8, i32 30, i32 -1)", ALL_ONES),
        ("Ubfe i32(i32 32, i32 4, i32 171)", "0"),
        ("Bfi i32(i32 4, i32 4, i32 31, i32 1)", "241"),
        ("Msad i32(i32 1280, i32 521, i32 10)", "13"),
        ("Dot4AddI8Packed i32(i32 10, i32 255, i32 3)", "7"),
        ("Dot4AddU8Packed i32(i32 10, i32 255, i32 3)", "775"),
        ("Pack4x8 i32(i8 1, i32 -5, i32 300, i32 1, i32 0)", str(0x01FF00)),
        ("Pack4x8 i32(i8 2, i32 -500, i32 300, i32 0, i32 0)", str(0x7F80)),
        ("Unpack4x8 %dx.types.fouri16(i8 1, i32 767)", "{65535 (-1), 2, 0, 0}"),
        ("fptoui float -3.5 to i32", "0"),
        ("fptoui float 1.0e+20 to i32", ALL_ONES),
        ("fptosi double 1.0e+20 to i64", str(2**63 - 1)),
        ("fptosi float 0x7FF8000000000000 to i32", "0"),
        ("fptosi half 0xHC300 to i16", "65533 (-3)"),
        ("LegacyF32ToF16 i32(float 1.0e+10)", str(0x7BFF)),
        ("LegacyF32ToF16 i32(float 0x7FF0000000000000)", str(0x7C00)),
        ("LegacyF16ToF32 float(i32 81920)", "2.0"),
        ("MakeDouble double(i32 0, i32 1073741824)", "2.0"),
        ("FMax float(float 0x7FF8000000000000, float -1.0)", "-1.0"),
        ("FMin float(float 0.0, float -0.0)", "-0.0"),
        ("Saturate float(float 0x7FF8000000000000)", "0.0"),
        ("Round_ne float(float 2.5)", "2.0"),
        ("Frc float(float -1.0e-10)", "0.99999994"),
        ("fcmp une float 0x7FF8000000000000, 1.0", "1 (true)"),
        ("fcmp one float 0x7FF8000000000000, 1.0", "0 (false)"),
        ("Fma double(double 0x3FF0000000000001, double 0x3FEFFFFFFFFFFFFE, double -1.0)", str(-(2.0**-104))),
        ("FMad double(double 0x3FF0000000000001, double 0x3FEFFFFFFFFFFFFE, double -1.0)", "0.0"),
        ("Sin float(float 1.0)", str(np.float32(math.sin(1)))),
        (f"fmul float {DENORMAL}, 1024.0", "0.0"),
        ("fmul float 0xB810000000000000, 0.5", "-0.0"),
        (f"Log float(float {DENORMAL})", "-inf"),
        (f"FAbs float(float {DENORMAL})", "7.34684e-40"),
        ("fadd half 0xH0001, 0xH0001", "1e-07"),
        ("fadd <2 x float> <float 1.0, float 2.0>, <float 3.0, float 4.0>", "<4.0, 6.0>"),
        ("FDot float(<2 x float> <float 1.0, float 2.0>, <2 x float> <float 3.0, float 4.0>)", "11.0"),
        ("VectorReduceOr i32(<3 x i32> <i32 1, i32 2, i32 8>)", "11"),
        ("bitcast <2 x i16> <i16 1, i16 2> to i32", str(0x20001)),
        ("insertelement <2 x i32> undef, i32 5, i32 1", "<undefined, 5>"),
        (
            "shufflevector <2 x i32> <i32 1, i32 2>, <2 x i32> <i32 3, i32 4>, <3 x i32> <i32 3, i32 0, i32 undef>",
            "<4, 1, undefined>",
        ),
        (
            "select <2 x i1> <i1 true, i1 false>, <2 x i32> <i32 1, i32 undef>, <2 x i32> <i32 undef, i32 4>",
            "<1, 4>",
        ),
    ],
)
def test_an_operation_computes_what_dxil_says(instruction, expected):
    assert computed(instruction) == expected


def test_denormals_stay_where_the_shader_asks():
    assert computed(f"fmul float {DENORMAL}, 1024.0", attributes='"fp32-denorm-mode"="preserve"') == str(
        np.float32(2.0**-120)
    )


def test_every_operation_of_a_stage_that_runs_has_a_row():
    """Those of the compiler's DXBC converter, and of features that are refused, have none."""
    refused = (
        "Reg",
        "Ray",
        "HitObject",
        "Node",
        "Record",
        "Output",
        "Feedback",
        "LinAlg",
        "Reserved",
        "CycleCounter",
    )
    usable = [op for op in operations().values() if not op.stages or op.stages.intersection(RUNNABLE_STAGES)]
    assert [
        op.name for op in usable if op.name not in rows() and not any(word in op.name for word in refused)
    ] == []


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("WaveActiveOp i32(i32 %id, i8 0, i8 1)", [6, 6, 6, 6, 9, 9]),
        ("WaveActiveOp i32(i32 %less, i8 2, i8 0)", [2**32 - 2] * 4 + [2, 2]),
        ("WaveActiveOp i32(i32 %less, i8 2, i8 1)", [0] * 4 + [2, 2]),
        ("WavePrefixOp i32(i32 %id, i8 0, i8 1)", [0, 0, 1, 3, 0, 4]),
        ("WavePrefixOp i32(i32 %id, i8 1, i8 1)", [1, 0, 0, 0, 1, 4]),
        ("WaveActiveBit i32(i32 %id, i8 0)", [0, 0, 0, 0, 4, 4]),
        ("WaveReadLaneFirst i32(i32 %id)", [0, 0, 0, 0, 4, 4]),
        ("WaveReadLaneAt i32(i32 %id, i32 1)", [1, 1, 1, 1, 5, 5]),
        ("WavePrefixBitCount i32(i1 %odd)", [0, 0, 1, 1, 0, 0]),
        ("WaveMultiPrefixOp i32(i32 %id, i32 10, i32 0, i32 0, i32 0, i8 0, i8 1)", [0, 0, 1, 1, 0, 0]),
        ("QuadOp i32(i32 %id, i8 0)", [1, 0, 3, 2, 5, 4]),
        ("WaveGetLaneIndex i32()", [0, 1, 2, 3, 0, 1]),
    ],
)
def test_a_wave_operation_sees_its_own_wave(call, expected):
    body = f"%less = sub i32 %id, 2\n%odd = trunc i32 %id to i1\n%x = {call}\nwrite %id, %x"
    assert results(body, size=6, options={"wave_size": 4}) == expected


@pytest.mark.parametrize(("call", "first"), [("WaveActiveBallot", 0xAAAAAAAA), ("WaveMatch", 0x55555555)])
def test_a_mask_of_a_wide_wave_fills_its_second_word(call, first):
    body = f"""
        %odd = trunc i32 %id to i1
        %mask = {call} %dx.types.fouri32(i1 %odd)
        %word = extractvalue %dx.types.fouri32 %mask, 1
        write %id, %word"""
    assert results(body, size=64, options={"wave_size": 64})[0] == first


def test_a_quad_of_a_square_group_is_a_square():
    body = """
        %index = uitofp i32 %lane to float
        %square = fmul float %index, %index
        %down = DerivFineY float(float %square)
        %whole = fptoui float %down to i32
        write %lane, %whole"""
    assert results(body, size=(4, 2)) == [16, 24, 32, 40] * 2


@pytest.mark.parametrize(
    ("code", "found", "total"),
    [
        (0, [0, 5, 2, 9], 10),
        (3, [0, 5, -8, -1], -2),
        (4, [0, 0, -3, -3], -3),
        (7, [0, 5, -3, -3], -3),
        (8, [0, 5, -3, 7], 1),
    ],
)
def test_atomics_take_place_in_the_order_of_their_threads(code, found, total):
    body = f"""
        %x = read %id
        %old = AtomicBinOp i32(%dx.types.Handle %out, i32 {code}, i32 4, i32 0, i32 undef, i32 %x)
        write %id, %old"""
    assert results(body, size=4, words=5, given=[5, 2**32 - 3, 7, 1]) == [n % 2**32 for n in (*found, total)]


def test_a_compare_and_exchange_loop_lets_every_thread_through():
    body = """
        br label %again
        again:
        %guess = phi i32 [0, %entry], [%old, %again]
        %new = add i32 %guess, 1
        %old = AtomicCompareExchange i32(%dx.types.Handle %out, i32 0, i32 0, i32 undef, i32 %guess, i32 %new)
        %won = icmp eq i32 %old, %guess
        br i1 %won, label %done, label %again
        done:"""
    assert results(body, size=64, groups=9)[0] == 576
