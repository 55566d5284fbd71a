"""The names of LLVM's intrinsics."""

import re

from shaderlens.model.memo import memoized
from shaderlens.syntax.names import has_prefix, plain_name
from shaderlens.syntax.statements import Form

_TARGET = re.compile(r"llvm\.(?:dx\.|spv\.)?")
_OVERLOADS = re.compile(r"(?:\.(?:v[0-9]+)?(?:i|f|bf|p)[0-9]+)+$")
_LONGEST_NAME = 200


@memoized
def intrinsic_name(form: Form) -> str:
    """`saturate` for `@llvm.dx.saturate.v4f32`; empty for what is no intrinsic.

    The suffix of a handle's type stays, so compare the names of resource intrinsics by their start.
    """
    if not has_prefix(form.callee_name, "llvm."):
        return ""
    return without_overloads(_TARGET.sub("", plain_name(form.callee_name), 1))


def without_overloads(name: str) -> str:
    return _OVERLOADS.sub("", name[:_LONGEST_NAME])
