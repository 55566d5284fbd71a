import asyncio
import sys

import psutil
import pytest
from pygls.exceptions import JsonRpcException

from tests.llvm.children import SLOW_MODULE, busy_child, children_of, wait_until
from tests.support import example


def has(code):
    return lambda found: code in [one.code for one in found]


async def test_the_verifiers_error_follows_in_a_second_push(editor):
    editor.open(example("average.ll").replace("uitofp i32 %id", "uitofp i64 %id"))
    found = await editor.diagnostics(has("LlvmWrongType"))
    assert [one.range.start for one in found if one.severity == 1] == [editor.at("%id to")]


async def test_the_hover_lens_and_view_of_spirv(editor):
    editor.open(example("average.ll"))
    line = editor.at("%sample =").line + 1
    assert f"`Float64` ← [line {line}]" in await editor.hover("triple")
    assert "`OpFAdd` · needs `Float64` · drops `fast`" in await editor.hover("fadd")
    editor.replace("  ret void", "  store i64 1, ptr addrspace(3) @count\n  ret void")
    editor.replace("@average =", "@count = internal addrspace(3) global i64 undef\n@average =")
    assert "SPIR-V: Float64, Int64, Shader" in [lens.command.title for lens in await editor.lenses()]
    assert "OpCapability Int64" in (await editor.command("shaderlens.spirv", editor.uri, 0))["text"]
    editor.open(example("blur.ll"))
    with pytest.raises(JsonRpcException, match="needs a spirv"):
        await editor.command("shaderlens.spirv", editor.uri, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="only a signal tells that a process was killed")
async def test_killing_the_child_costs_one_verdict_and_an_edit_ends_it(editor):
    editor.open(SLOW_MODULE)
    await editor.diagnostics()
    child = await asyncio.to_thread(busy_child, psutil.Process())
    assert "`OpIEqual`" in await editor.hover("icmp")
    child.kill()
    found = await editor.diagnostics(has("SpirvBackEndFailed"))
    assert [(one.severity, "was killed" in one.message) for one in found] == [(3, True)]

    lenses = asyncio.ensure_future(editor.lenses())
    await asyncio.to_thread(busy_child, psutil.Process())
    editor.replace("spirv64-unknown-unknown", "x86_64")
    await lenses
    await asyncio.to_thread(wait_until, lambda: not children_of(psutil.Process()))
    assert await editor.diagnostics() == []
