"""A warning needs a path that inputs can take. What is neither shown nor ruled out is a hint."""

from random import Random

import pytest

from shaderlens.rules.checks.lanes import fills
from shaderlens.rules.checks.lanes.outputs import SOME_PATHS
from tests.rules.test_lanes import function, lane_findings

USE = "store float %v, ptr %out"


def severities(text):
    return [found.severity for found in lane_findings(text)]


def guarded(values, is_set, is_used):
    return function(f"""{values}
        %is.set = {is_set}
        br i1 %is.set, label %set, label %join
        set:
        br label %join
        join:
        %v = phi float [ %u, %set ], [ undef, %entry ]
        %is.used = {is_used}
        br i1 %is.used, label %use, label %done
        use:
        {USE}
        br label %done
        done:
    """)


OTHER = "%j = load i32, ptr %out"


@pytest.mark.parametrize(
    ("values", "is_set", "is_used", "expected"),
    [
        (OTHER, "icmp slt i32 %i, %j", "icmp sgt i32 %j, %i", []),
        (OTHER, "icmp sle i32 %i, %j", "icmp slt i32 %i, %j", ["hint"]),
        (OTHER, "icmp slt i32 %i, %j", "icmp sle i32 %i, %j", ["warning"]),
        ("", "fcmp ogt float %u, 0.5", "fcmp ogt float %u, 0.75", ["hint"]),
        ("", "fcmp ogt float %u, 0.75", "fcmp ogt float %u, 0.5", ["warning"]),
        ("%n = call i32 @llvm.umax.i32(i32 %i, i32 1)", "icmp ne i32 %n, 0", "icmp eq i32 1, 1", ["hint"]),
        ("%n = call i32 @unknown()", "icmp ne i32 %n, 0", "icmp eq i32 1, 1", ["hint"]),
    ],
)
def test_relations_between_values(values, is_set, is_used, expected):
    assert severities(guarded(values, is_set, is_used)) == expected


@pytest.mark.parametrize(("count", "expected"), [("4", []), ("0", ["warning"]), ("%i", ["warning"])])
def test_a_loop_that_always_runs(count, expected):
    text = function(f"""
        br label %test
        test:
        %v = phi float [ undef, %entry ], [ %u, %body ]
        %n = phi i32 [ 0, %entry ], [ %next, %body ]
        %more = icmp ult i32 %n, {count}
        br i1 %more, label %body, label %done
        body:
        %next = add i32 %n, 1
        br label %test
        done:
        {USE}
    """)
    assert severities(text) == expected


@pytest.mark.parametrize(("at_first", "expected"), [(0, []), (1, ["warning"])])
def test_a_flag_in_a_variable(at_first, expected):
    text = function(f"""
        %value = alloca float
        %flag = alloca i32
        store i32 {at_first}, ptr %flag
        br i1 %c, label %set, label %join
        set:
        store float %u, ptr %value
        store i32 1, ptr %flag
        br label %join
        join:
        %held = load i32, ptr %flag
        %is.set = icmp ne i32 %held, 0
        br i1 %is.set, label %use, label %done
        use:
        %v = load float, ptr %value
        {USE}
        br label %done
        done:
    """)
    assert severities(text) == expected


@pytest.mark.parametrize(("threads", "expected"), [(2, []), (3, ["warning"])])
def test_a_switch_with_a_case_for_each_thread(threads, expected):
    text = function(f"""
        %id = call i32 @llvm.dx.flattened.thread.id.in.group()
        switch i32 %id, label %join [ i32 0, label %set i32 1, label %set ]
        set:
        br label %join
        join:
        %v = phi float [ %u, %set ], [ undef, %entry ]
        {USE}
    """).replace(") {", f') "hlsl.shader"="compute" "hlsl.numthreads"="{threads},1,1" {{')
    assert severities(text) == expected


@pytest.mark.parametrize(
    ("rest", "expected"), [("and i32 %id, 1", []), ("urem i32 %id, 2", []), ("and i32 %id, 3", ["warning"])]
)
def test_a_switch_that_sets_a_variable_for_each_remainder(rest, expected):
    text = function(f"""
        %variable = alloca float
        %id = call i32 @llvm.dx.thread.id(i32 0)
        %rest = {rest}
        switch i32 %rest, label %join [ i32 0, label %set i32 1, label %set ]
        set:
        store float %u, ptr %variable
        br label %join
        join:
        %v = load float, ptr %variable
        {USE}
    """)
    assert severities(text) == expected


def test_an_output_on_every_path_that_can_be_taken():
    assert severities(SOME_PATHS.scaffold(SOME_PATHS.wrong)) == ["warning"]
    assert severities(SOME_PATHS.scaffold(SOME_PATHS.wrong.replace("%mode, 0", "0, 0"))) == []


def early_exits(count):
    exits = (
        f"b{n}:\n%c{n} = icmp eq i32 %i, {n}\nbr i1 %c{n}, label %end, label %b{n + 1}" for n in range(count)
    )
    incoming = ", ".join(f"[ {'undef' if n % 2 else '%u'}, %b{n} ]" for n in range(count + 1))
    lines = ["br label %b0", *exits, f"b{count}:\nbr label %end\nend:\n%v = phi float {incoming}", USE]
    return function("\n".join(lines))


def test_the_fix_is_built_when_asked_for(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(fills, "traced", None)
        (found,) = lane_findings(early_exits(200))
    assert found.severity == "warning"
    assert len(found.fixes[0].edits) == 100


def test_verdicts_agree_with_trying_every_input():
    def compared(predicate, left, right):
        return {"eq": left == right, "ne": left != right, "ult": left < right, "uge": left >= right}[
            predicate
        ]

    seen = []
    for seed in range(200):
        rng = Random(seed)
        step, names = rng.randrange(8), ["%a", "%b", "%sum", "2", "5"]
        tests = [(rng.choice(["eq", "ne", "ult", "uge"]), *rng.sample(names, 2)) for _ in range(2)]
        values = f"%a = trunc i32 %i to i3\n%b = load i3, ptr %out\n%sum = add i3 %a, {step}"
        happens = any(
            [compared(test, known[left], known[right]) for test, left, right in tests] == [False, True]
            for a in range(8)
            for b in range(8)
            for known in [dict(zip(names, (a, b, (a + step) % 8, 2, 5), strict=True))]
        )
        found = severities(guarded(values, *("icmp {} i3 {}, {}".format(*test) for test in tests)))
        assert found != ([] if happens else ["warning"]), seed
        seen += found * happens
    assert seen.count("warning") > 0.95 * len(seen)
