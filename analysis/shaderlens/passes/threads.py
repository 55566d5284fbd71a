"""What an entry point tells about the threads that run a function."""

from math import prod

from shaderlens.model.entries import EntryPoint
from shaderlens.model.enums import Stage
from shaderlens.model.shader import Shader
from shaderlens.passes.decode.catalog import lowered_name
from shaderlens.syntax.statements import Form


def entry_of(function: str, shader: Shader) -> EntryPoint | None:
    """The entry point that a function belongs to, where there is no doubt."""
    entry = shader.entry_by_function.get(function) or shader.entry_by_patch_function.get(function)
    is_alone = len(shader.entries) == 1 and shader.stage is not Stage.LIBRARY
    return entry or (shader.entries[0] if is_alone else None)


def id_count(form: Form, entry: EntryPoint | None) -> int | None:
    """How many values a thread's ID takes within a group. None for anything else."""
    sizes = entry.thread_group if entry else ()
    name = lowered_name(form) if sizes else ""
    if name == "FlattenedThreadIdInGroup":
        return prod(sizes)
    axis = form.operands[-1].unsigned if name in ("ThreadId", "ThreadIdInGroup") and form.operands else None
    return sizes[axis] if axis is not None and axis < len(sizes) else None


def id_limit(form: Form, entry: EntryPoint | None) -> int | None:
    """What a thread's ID stays below, if it counts within the group."""
    return None if lowered_name(form) == "ThreadId" else id_count(form, entry)
