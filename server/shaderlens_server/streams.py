"""Takes the standard streams for a protocol, so that nothing else in the process can touch them."""

import os
import sys
from typing import BinaryIO


def take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """The input and the output. From here on a stray print, even from C, lands in the log.

    Standard input becomes empty. On Windows, loading a library such as numpy's can ask about that pipe, and
    would then wait for the thread that is reading it.
    """
    incoming, outgoing = (os.dup(stream.fileno()) for stream in (sys.stdin, sys.stdout))
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb")
