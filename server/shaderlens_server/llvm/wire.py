"""What passes between us and the child.

A request is one line of JSON and then `size` bytes of IR. The child answers on the pipe that LLVM also prints
its last words to, so each line of an answer starts with `MARK`.
"""

from enum import StrEnum
from typing import NamedTuple

MARK = b"\0\1"


class Task(StrEnum):
    VERIFY = "verify"
    ASSEMBLY = "assembly"
    BINARY = "binary"
    TRIAL = "trial"
    """Lowers the module only to see that it can be done, so the child may have lowered others."""
    DISASSEMBLE = "disassemble"
    """The job's text is bitcode."""


class Job(NamedTuple):
    task: Task
    text: bytes
    triple: str = ""
    extensions: tuple[str, ...] = ()
