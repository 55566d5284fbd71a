import pytest

from shaderlens.engine.errors import CannotRun
from tests.engine.kernels import SYNC, TILE, results, run

COUNT = "WaveAllBitCount i32(i1 true)"


def test_threads_join_after_a_branch_although_one_side_may_return():
    body = f"""
        %low = icmp ult i32 %id, 3
        br i1 %low, label %inner, label %join
        inner:
        %first = icmp eq i32 %id, 0
        br i1 %first, label %end, label %join
        join:
        %n = {COUNT}
        write %id, %n
        br label %end
        end:"""
    assert results(body) == [0] + [7] * 7


def test_an_iteration_ends_for_all_before_the_next_begins():
    body = f"""
        br label %loop
        loop:
        %i = phi i32 [0, %entry], [%next, %loop], [%next, %slow]
        %sum = phi i32 [0, %entry], [%more, %loop], [%more, %slow]
        %n = {COUNT}
        %more = add i32 %sum, %n
        %next = add i32 %i, 1
        %hurries = icmp ult i32 %next, %id
        br i1 %hurries, label %loop, label %slow
        slow:
        %again = icmp ult i32 %next, 2
        br i1 %again, label %loop, label %done
        done:
        %all = {COUNT}
        %both = mul i32 %more, %all
        write %id, %both"""
    assert results(body, size=5) == [50, 50, 50, 60, 65]


def test_a_return_from_a_loop_belongs_to_its_iteration():
    body = f"""
        %half = lshr i32 %id, 1
        br label %loop
        loop:
        %i = phi i32 [0, %entry], [%next, %latch]
        %found = icmp eq i32 %i, %half
        br i1 %found, label %return, label %latch
        return:
        %few = {COUNT}
        write %id, %few
        br label %end
        latch:
        %next = add i32 %i, 1
        %again = icmp ult i32 %next, 2
        br i1 %again, label %loop, label %after
        after:
        %rest = {COUNT}
        write %id, %rest
        br label %end
        end:"""
    assert results(body) == [2, 2, 2, 2, 4, 4, 4, 4]


def test_cases_of_a_switch_join_where_one_falls_into_another():
    body = f"""
        switch i32 %id, label %end [i32 1, label %one i32 2, label %two i32 3, label %two]
        one:
        br label %two
        two:
        %n = {COUNT}
        write %id, %n
        br label %end
        end:"""
    assert results(body, size=5) == [0, 3, 3, 3, 0]


def test_phis_take_their_values_together():
    body = """
        br label %loop
        loop:
        %a = phi i32 [1, %entry], [%b, %loop]
        %b = phi i32 [2, %entry], [%a, %loop]
        %i = phi i32 [0, %entry], [%next, %loop]
        %next = add i32 %i, 1
        %again = icmp ult i32 %i, %id
        br i1 %again, label %loop, label %done
        done:
        write %id, %a"""
    assert results(body, size=4) == [1, 2, 1, 2]


def test_a_cycle_with_two_entries_runs():
    body = """
        %odd = trunc i32 %id to i1
        br i1 %odd, label %double, label %add
        double:
        %x = phi i32 [%id, %entry], [%more, %add]
        %twice = mul i32 %x, 2
        br label %add
        add:
        %y = phi i32 [%id, %entry], [%twice, %double]
        %more = add i32 %y, 1
        %small = icmp ult i32 %more, 10
        br i1 %small, label %double, label %done
        done:
        write %id, %more"""
    assert results(body, size=5) == [15, 15, 15, 15, 11]


def test_a_called_function_has_its_own_branches_and_may_write_through_a_pointer():
    extra = """
        define i32 @halve(i32 %x, i32* %rest) {
          %odd = trunc i32 %x to i1
          br i1 %odd, label %uneven, label %even
        uneven:
          store i32 100, i32* %rest
          ret i32 0
        even:
          %half = lshr i32 %x, 1
          ret i32 %half
        }"""
    body = """
        %rest = alloca i32
        store i32 0, i32* %rest
        %once = call i32 @halve(i32 %id, i32* %rest)
        %twice = call i32 @halve(i32 %once, i32* %rest)
        %flag = load i32, i32* %rest
        %sum = add i32 %twice, %flag
        write %id, %sum"""
    assert results(body, size=5, extra=extra) == [0, 100, 100, 100, 1]


def test_each_group_of_every_batch_has_its_own_shared_memory():
    body = f"""
        %own = tile %lane
        store i32 %id, i32 addrspace(3)* %own
        {SYNC}
        %mirrored = xor i32 %lane, 63
        %other = tile %mirrored
        %x = load i32, i32 addrspace(3)* %other
        write %id, %x"""
    assert results(body, size=64, groups=100, extra=TILE) == [n ^ 63 for n in range(6400)]


def test_the_step_limit_names_the_thread_and_line_and_counts_each_thread_alone():
    body = """
        br label %first
        first:
        %i = phi i32 [0, %entry], [%next, %first]
        %next = add i32 %i, 1
        %wanted = read %id
        %again = icmp ne i32 %i, %wanted
        br i1 %again, label %first, label %second
        second:
        %j = phi i32 [%i, %first], [%later, %second]
        %later = add i32 %j, 1
        %stays = icmp ult i32 %j, 100
        br i1 %stays, label %second, label %done
        done:"""
    run(body, size=2, given=[0, 100], options={"step_limit": 700})
    with pytest.raises(CannotRun, match=r"Thread \(1, 0, 0\) has not ended after 700 steps") as stopped:
        run(body, size=2, given=[0, 10**9], options={"step_limit": 700})
    assert stopped.value.line == 18


@pytest.mark.parametrize(
    ("body", "extra", "message", "line"),
    [
        ("%q = AllocateRayQuery i32(i32 0)", "", "`AllocateRayQuery` cannot run: .* ray tracing", 11),
        ("%x = add i32 %nothing, 1", "", "`%nothing` is not defined", 11),
        ("%x = fadd float %id, 1.0", "", "`%id` is a `i32`, not a `float`", 11),
        ("%x = add i32 %y, 1\n%y = add i32 1, 1", "", "not computed on every path", 11),
        ("%x = add i128 1, 1", "", "no type of DXIL", 11),
        ("%x = alloca [99999999999 x i32]", "", "pass the limit", 11),
        ("%x = add <99999 x i32> undef, undef", "", "too large", 11),
        ("%x = Sin float(float 1.0, float 2.0)", "", "takes 1 operand", 11),
        ("%x = Countbits i32(float 1.0)", "", "`Countbits` cannot run on these operands", 11),
        ("call void @other()", "", "neither an operation", 11),
        ("call void @f()", "define void @f() {\ncall void @f()\nret void\n}", "recursive", 15),
        ("%x = add i32 1,", "", "has errors", 11),
        ("br label %nowhere\nnext:", "", "no block", 11),
    ],
)
def test_what_cannot_run_is_refused_with_its_line(body, extra, message, line):
    with pytest.raises(CannotRun, match=message) as refusal:
        run(body, extra=extra)
    assert refusal.value.line == line
