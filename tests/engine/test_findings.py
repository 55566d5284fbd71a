"""A line marked `; <-` is where the finding must stand."""

import pytest

from tests.engine.kernels import SYNC, TILE, run

OWN = "%own = tile %lane\n"
PUT = "store i32 %id, i32 addrspace(3)* %own"
NEXT = "%n = xor i32 %lane, 1\n%other = tile %n\n"
GET = "%x = load i32, i32 addrspace(3)* %other"
FIRST_ONLY = "%first = icmp eq i32 %id, 0\nbr i1 %first, label %then, label %end\nthen:\n"
END = "br label %end\nend:"
ADD = "AtomicBinOp i32(%dx.types.Handle %out, i32 0, i32 0, i32 0, i32 undef, i32 1)"


def found(body, **settings):
    """Each as `code: message`."""
    execution = run(body, extra=TILE, **settings)
    lines = execution.text.split("\n")
    marked = [n + 1 - ("extractvalue" in line) for n, line in enumerate(lines) if "; <-" in line]
    assert [finding.step.line for finding in execution.findings] == marked
    return [f"{finding.code}: {finding.message}" for finding in execution.findings]


def test_a_race_names_both_threads_the_element_and_both_lines():
    assert found(f"{OWN}{PUT}\n{NEXT}{GET} ; <-\nwrite %id, %x") == [
        "RunDataRace: Thread (0, 0, 0) reads `tile[1]` at line 15, and thread (1, 0, 0) writes it at line 12,"
        " with no barrier between them."
    ]


@pytest.mark.parametrize(
    "body",
    [
        f"{OWN}{PUT}\nBarrier void(i32 8)\n{NEXT}{GET} ; <-",
        f"{OWN}{PUT}\nBarrier void(i32 3)\n{NEXT}{GET} ; <-",
        f"{OWN}{PUT}\n{SYNC}\n{NEXT}{GET}\n{PUT} ; <-",
        f"{OWN}{NEXT}{GET}\nwrite %id, %x\n{PUT} ; <-",
        f"write %id, 1\n{SYNC}\n%n = xor i32 %id, 1\n%x = read %out %n ; <-",
        "write 0, %id ; <-",
        "write 0, 1\nwrite 0, 2 ; <-",
        f"%old = {ADD}\n%x = read %out 0 ; <-",
    ],
    ids=[
        "no wait",
        "other memory",
        "write after read",
        "read too early",
        "buffer",
        "values",
        "later value",
        "atomic",
    ],
)
def test_a_race_is_found(body):
    assert [text.partition(":")[0] for text in found(body)] == ["RunDataRace"]


def test_no_barrier_orders_two_groups_even_of_different_batches():
    body = "%group = GroupId i32(i32 0)\n%ends = urem i32 %id, 2368\nBarrier void(i32 11)\nwrite %ends, %group ; <-"
    assert "from another group" in found(body, size=64, groups=38)[0]


@pytest.mark.parametrize("coherent", ["true", "false"])
def test_groups_may_pass_on_coherent_memory_through_a_fence_and_an_atomic(coherent):
    body = f"""
        %slot = add i32 %id, 1
        write %slot, 7
        Barrier void(i32 3)
        %ticket = {ADD}
        %last = icmp eq i32 %ticket, 2
        br i1 %last, label %gather, label %end
        gather:
        %x = read %out 1 {"; <-" * (coherent == "false")}
        br label %end
        end:"""
    assert len(found(body, size=1, groups=3, words=4, coherent=coherent)) == (coherent == "false")


@pytest.mark.parametrize(
    "body",
    [
        f"{OWN}{PUT}\n{SYNC}\n{NEXT}{GET}\n{SYNC}\n{PUT}\nwrite %id, %x",
        f"{OWN}{PUT}\nBarrierByMemoryType void(i32 2, i32 3)\n{NEXT}{GET}",
        "write %id, 1\nBarrier void(i32 5)\n%n = xor i32 %id, 1\n%x = read %out %n",
        "write 0, 5\nwrite 0, 5",
        f"%old = {ADD}\nwrite 1, 1",
        "%x = read %id\n%in.range = icmp ult i32 %id, 1\n%y = select i1 %in.range, i32 %x, i32 0\nwrite %id, %y",
        f"%x = read %id\n%a = icmp ult i32 %id, 1\n%b = icmp eq i32 %x, 0\n%c = and i1 %a, %b\nbr i1 %c, label %then, label %end\nthen:\n{END}",
        f"{NEXT}{GET}\n%y = add i32 %x, 1",
        "%nan = fdiv float 0.0, 0.0\n%y = FMax float(float %nan, float 1.0)\nwritef %id, %y",
        "%nan = fdiv float 0.0, 0.0\n%is = fcmp uno float %nan, 0.0\n%y = zext i1 %is to i32\nwrite %id, %y",
        "%y = fadd float 0x7FF8000000000000, 1.0\nwritef %id, %y",
        f"%group = GroupId i32(i32 0)\n%odd = trunc i32 %group to i1\nbr i1 %odd, label %then, label %end\nthen:\n{SYNC}\n{END}",
    ],
)
def test_a_correct_shader_has_no_finding(body):
    assert found(body, groups=2) == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "%n = add i32 %id, 1\nwrite %n, 1 ; <-",
            "RunOutOfBounds: Thread (7, 0, 0) writes `Out[8]`, outside its 8 elements.",
        ),
        (
            "%x = read %id ; <-\n%y = read %x",
            "RunOutOfBounds: Thread (1, 0, 0) reads `In[1]`, outside its 1 element, and the value reaches an address at line 13.",
        ),
        (
            "%x = readf 9 ; <-\n%y = fdiv float %x, %x\nwritef %id, %y",
            "RunOutOfBounds: Thread (0, 0, 0) reads `In[9]`",
        ),
        (
            f"%n = sub i32 %lane, 1\n%own = tile %n\n{PUT} ; <-",
            "RunOutOfBounds: Thread (0, 0, 0) writes `tile[-1]`, outside its 64 elements.",
        ),
        (
            f"{NEXT}{GET} ; <-\nwrite %id, %x",
            "RunUndefinedValue: Thread (0, 0, 0) reads `tile[1]`, which nothing has written",
        ),
        (
            f"{FIRST_ONLY}{END}\n%x = phi i32 [1, %then], [undef, %entry] ; <-\nwrite %id, %x",
            "RunUndefinedValue: Thread (1, 0, 0) uses `undef`",
        ),
        (
            f"{FIRST_ONLY}%x = WaveReadLaneAt i32(i32 %id, i32 3) ; <-\nwrite 0, %x\n{END}",
            "RunUndefinedValue: Thread (0, 0, 0) reads thread 3 of its wave",
        ),
        (
            f"%cell = alloca i1\n%c = load i1, i1* %cell ; <-\nbr i1 %c, label %then, label %end\nthen:\n{END}",
            "RunUndefinedValue: Thread (0, 0, 0) reads `%cell`, which nothing has written, and the value reaches a branch",
        ),
        (
            f"{FIRST_ONLY}{SYNC} ; <-\n{END}",
            "RunDivergentBarrier: Only 1 of a group's 8 threads reach this barrier: thread (0, 0, 0) does, and thread (1, 0, 0) does not.",
        ),
    ],
)
def test_a_finding_stands_where_the_trouble_starts(body, expected):
    (text,) = found(body)
    assert text.startswith(expected)


def test_a_nan_is_followed_through_bits_and_shared_memory_to_another_thread():
    body = f"""
        %number = uitofp i32 %id to float
        %less = fsub float 6.5, %number
        %root = Sqrt float(float %less) ; <-
        %bits = bitcast float %root to i32
        %own = tile %lane
        store i32 %bits, i32 addrspace(3)* %own
        {SYNC}
        %n = xor i32 %lane, 1
        %other = tile %n
        {GET}
        write %id, %x"""
    assert found(body) == [
        "RunNaN: Thread (7, 0, 0) makes a NaN with `Sqrt` of -0.5, and the value reaches a store at line 21,"
        " in thread (6, 0, 0)."
    ]


def test_no_address_leaves_its_variable():
    body = f"""
        {OWN}{PUT}
        {SYNC}
        %far = add i32 %lane, 64
        %beyond = tile %far
        store i32 99, i32 addrspace(3)* %beyond
        %x = load i32, i32 addrspace(3)* %own
        %y = load i32, i32 addrspace(3)* %beyond
        %sum = add i32 %x, %y
        write %id, %sum"""
    assert run(body, extra=TILE, groups=3, options={"findings": False}).out.tolist() == list(range(24))


@pytest.mark.parametrize("is_computed_before", [True, False])
def test_a_derivative_in_a_branch_needs_its_operand_from_before_the_branch(is_computed_before):
    operand = "%number = uitofp i32 %id to float\n%square = fmul float %number, %number\n"
    before, inside = (operand, "") if is_computed_before else ("", operand)
    body = f"""{before}%odd = trunc i32 %id to i1
        br i1 %odd, label %then, label %end
        then:
        {inside}%slope = DerivFineX float(float %square) {"; <-" * (not is_computed_before)}
        writef %id, %slope
        {END}"""
    assert len(found(body)) == (not is_computed_before)
    assert not is_computed_before or run(body).out.view("f4").tolist() == [0, 1, 0, 5, 0, 9, 0, 13]
