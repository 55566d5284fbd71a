"""The child process: the only place where llvmlite is imported. It may crash at any moment."""

import json
import os
import re
import sys
from queue import SimpleQueue
from threading import Thread
from typing import NoReturn

import llvmlite.binding as llvm

from shaderlens_server.llvm.wire import MARK, Job, Task

_DATA_LAYOUT = re.compile(r'^[ \t]*target[ \t]+datalayout[ \t]*=[ \t]*"[^"\n]*"', re.MULTILINE)


def _say(**fields: object) -> None:
    sys.stdout.buffer.write(b"\n" + MARK + json.dumps(fields).encode() + b"\n")
    sys.stdout.buffer.flush()


def _verify(job: Job) -> bytes:
    with llvm.create_context() as context, llvm.parse_assembly(job.text.decode(), context) as module:
        module.verify()
    return b""


def _disassemble(job: Job) -> bytes:
    with llvm.create_context() as context, llvm.parse_bitcode(job.text, context) as module:
        return str(module).encode()


def _lower(job: Job) -> bytes:
    """Does what `llc -O0` does."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    if job.extensions:
        llvm.set_option("llc", "--spirv-ext=" + ",".join(f"+{name}" for name in job.extensions))
    # llvmlite's default code model would add `-elf` to the triple on Windows.
    machine = llvm.Target.from_triple(job.triple).create_target_machine(opt=0, codemodel="default")
    machine.set_asm_verbosity(True)
    text = _DATA_LAYOUT.sub("", job.text.decode())
    module = llvm.parse_assembly(f'target datalayout = "{machine.target_data}" {text}')
    module.triple = job.triple
    module.verify()
    # `emit_assembly` would fail on a name that is not UTF-8.
    output: bytes = machine._emit_to_memory(module, use_object=job.task is Task.BINARY)
    return b"" if job.task is Task.TRIAL else output


def _read_jobs(jobs: SimpleQueue[Job]) -> NoReturn:
    """On a thread, which runs while LLVM is busy or stuck. The pipe closes however the parent ends."""
    try:
        while line := sys.stdin.buffer.readline():
            task, size, triple, extensions = json.loads(line)
            jobs.put(Job(Task(task), sys.stdin.buffer.read(size), triple, tuple(extensions)))
    finally:
        os._exit(0)


def main() -> NoReturn:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    jobs: SimpleQueue[Job] = SimpleQueue()
    Thread(target=_read_jobs, args=(jobs,), daemon=True).start()
    while True:
        job = jobs.get()
        _say(pid=os.getpid())
        try:
            work = {Task.VERIFY: _verify, Task.DISASSEMBLE: _disassemble}.get(job.task, _lower)
            _say(output=work(job).decode("latin-1"))
        except RuntimeError as error:
            _say(rejection=str(error))


if __name__ == "__main__":
    main()
