"""The child's caps, and what happens when it or its parent dies."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import psutil
import pytest

from shaderlens.base.cancel import Cancelled, cancelled_by
from shaderlens_server.llvm import runner as runners
from shaderlens_server.llvm.child import Caps, Child
from shaderlens_server.llvm.wire import Job, Task
from tests.llvm.children import SLOW_MODULE, busy_child, children_of, is_worker, wait_until

SLOW = Job(Task.ASSEMBLY, SLOW_MODULE.encode(), "spirv64-unknown-unknown")
QUICK = Job(Task.VERIFY, b"define i32 @f() {\n  ret void\n}")
ROOMY = Caps(megabytes=2000, seconds=60)


@pytest.fixture
def runner():
    runners.runner.end_idle()
    fresh = runners.Runner()
    yield fresh
    fresh.end_idle()
    assert children_of(psutil.Process()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="only a signal tells that a process was killed")
def test_killing_the_child_in_a_request_costs_only_that_answer(runner):
    with ThreadPoolExecutor() as threads:
        for _ in range(2):  # The second is run again, not answered from the cache.
            outcome = threads.submit(runner.run, SLOW)
            busy_child(psutil.Process()).kill()
            assert outcome.result().failure.startswith("was killed")
    assert "doesn't match function result type" in runner.run(QUICK).rejection


def test_cancelling_ends_the_child(runner):
    stop = Event()

    def work():
        with cancelled_by(stop):
            runner.run(SLOW)

    with ThreadPoolExecutor() as threads:
        outcome = threads.submit(work)
        child = busy_child(psutil.Process())
        stop.set()
        assert isinstance(outcome.exception(), Cancelled)
    assert not child.is_running()


def test_the_cap_on_time():
    child = Child()
    assert child.run(SLOW, ROOMY._replace(seconds=1)).failure == "did not finish in 1 s"
    assert not child.is_alive


def test_the_cap_on_memory():
    job, child = Job(Task.VERIFY, b"@g = global <900000000 x i32> splat (i32 1)"), Child()
    assert child.run(job, ROOMY._replace(megabytes=150)).failure == "ran out of memory (its cap is 150 MB)"
    assert not child.is_alive


def test_a_child_that_stands_still_is_ended(runner):
    child = Child()
    [process] = wait_until(lambda: children_of(psutil.Process()))
    process.suspend()
    assert child.run(QUICK, ROOMY._replace(seconds=0.2)).failure.startswith("hung")
    assert not child.is_alive


def test_outcomes_are_cached_and_an_idle_child_ends(runner):
    first = runner.run(QUICK)
    wait_until(lambda: not children_of(psutil.Process()))
    assert runner.run(QUICK) is first
    assert children_of(psutil.Process()) == []


def test_the_child_does_not_outlive_a_killed_parent():
    script = (
        "import sys; from shaderlens_server.llvm.runner import *; "
        "runner.run(Job(Task.ASSEMBLY, sys.stdin.buffer.read(), 'spirv64-unknown-unknown'))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as parent:
        parent.stdin.write(SLOW.text)
        parent.stdin.close()
        child = busy_child(psutil.Process(parent.pid))
        child.parent().kill()
    assert wait_until(lambda: not is_worker(child))


def test_only_the_child_imports_llvmlite():
    script = (
        "import sys; from shaderlens_server.lsp.start import build; build(); "
        "import shaderlens_server.llvm.spirv, shaderlens_server.llvm.verifier; sys.exit('llvmlite' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
