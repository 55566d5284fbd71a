"""Runs a few lines of DXIL as a compute shader.

A body has `%id`, `%lane` (its index in the group), `%in` (t0) and `%out` (u0), which are buffers of words.
`%x = read INDEX` and `write INDEX, VALUE` stand for the calls, `readf` and `writef` for floats, and
`%x = Name type(operands)` for any other operation.
"""

import re
from inspect import cleandoc

import numpy as np

from shaderlens.engine.execution import Execution, Options
from shaderlens.engine.lowering.routines import lower
from shaderlens.engine.resources.bindings import Bindings
from shaderlens.engine.resources.buffers import Buffer
from shaderlens.engine.resources.formats import FORMATS
from shaderlens.engine.stages import Grid
from shaderlens.model.enums import ResourceClass
from shaderlens.model.operations import operations
from shaderlens.model.source import Source

OPCODES = {operation.name: opcode for opcode, operation in operations().items()}
SYNC = "Barrier void(i32 9)"
TILE = "@tile = external addrspace(3) global [64 x i32]"
_FRAME = """\
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%dx.types.Handle = type {{ i8* }}
%words = type {{ i32 }}
define void @main() #0 {{
entry:
  %in = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %lane = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
{body}
  ret void
}}
{extra}
attributes #0 = {{ nounwind {attributes} }}
!dx.shaderModel = !{{!0}}
!dx.entryPoints = !{{!1}}
!0 = !{{!"cs", i32 6, i32 6}}
!1 = !{{void ()* @main, !"main", null, !2, !7}}
!2 = !{{!3, !4, null, null}}
!3 = !{{!5}}
!4 = !{{!6}}
!5 = !{{i32 0, %words* undef, !"In", i32 0, i32 0, i32 1, i32 12, i32 0, !9}}
!6 = !{{i32 0, %words* undef, !"Out", i32 0, i32 0, i32 1, i32 12, i1 {coherent}, i1 false, i1 false, !9}}
!7 = !{{i32 4, !8}}
!8 = !{{i32 {size[0]}, i32 {size[1]}, i32 1}}
!9 = !{{i32 1, i32 4}}
"""


def _read(found):
    name, is_float, buffer, index = found.groups()
    suffix = "f32" if is_float else "i32"
    loaded = f"%dx.types.ResRet.{suffix}"
    return (
        f"{name}.all = call {loaded} @dx.op.bufferLoad.{suffix}(i32 68, %dx.types.Handle {buffer or '%in'}, i32 {index}, i32 0)\n"
        f"{name} = extractvalue {loaded} {name}.all, 0"
    )


def _write(found):
    scalar, suffix = ("float", "f32") if found[1] else ("i32", "i32")
    values = f"{scalar} {found[3]}" + f", {scalar} undef" * 3
    return f"call void @dx.op.bufferStore.{suffix}(i32 69, %dx.types.Handle %out, i32 {found[2]}, i32 0, {values}, i8 1)"


def _operation(found):
    return f"call {found[2]} @dx.op.{found[1]}(i32 {OPCODES[found[1]]}{', ' * bool(found[3])}{found[3]})"


def expanded(text):
    text = re.sub(r"(%\S+) = read(f?) (?:(%out) )?(\S+)", _read, cleandoc(text))
    text = re.sub(r"\bwrite(f?) (\S+), (\S+)", _write, text)
    text = re.sub(
        r"= tile (\S+)", r"= getelementptr [64 x i32], [64 x i32] addrspace(3)* @tile, i32 0, i32 \1", text
    )
    return re.sub(r"(?<![\w.@%])([A-Z]\w+) (<[^>]+>|[^\s(]+)\((.*)\)", _operation, text)


def kernel_text(body, size=8, extra="", attributes="", coherent="false"):
    size = size if isinstance(size, tuple) else (size, 1)
    return _FRAME.format(
        body=expanded(body), extra=expanded(extra), attributes=attributes, size=size, coherent=coherent
    )


def run(body, given=(0,), groups=1, words=None, options=None, **frame):
    """The execution, with `.out` and the `.text` of its shader."""
    text = kernel_text(body, **frame)
    module = Source.parse(text).modules[0]
    program = lower(module, module.shader.entries[0])
    grid, bindings = Grid(program, (groups, 1, 1)), Bindings()
    given = np.array(given, np.float32 if any(isinstance(n, float) for n in given) else np.uint32)
    out = np.zeros(words or grid.count, np.uint32)
    bindings.bind(ResourceClass.SRV, 0, 0, Buffer("In", given.view(np.uint8), FORMATS["UInt32"]))
    bindings.bind(
        ResourceClass.UAV, 0, 0, Buffer("Out", out.view(np.uint8), FORMATS["UInt32"], is_writable=True)
    )
    execution = Execution(program, bindings, Options(**options or {}))
    execution.out, execution.text = out, text
    execution.run(grid)
    return execution


def results(body, **settings):
    """What a shader without findings leaves in `Out`."""
    execution = run(body, **settings)
    assert execution.findings == []
    assert (
        run(body, **{**settings, "options": {**settings.get("options", {}), "findings": False}}).out
        == execution.out
    ).all()
    return execution.out.tolist()
