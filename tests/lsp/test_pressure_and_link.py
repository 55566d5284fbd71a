import asyncio

import pytest
from pygls.exceptions import JsonRpcException

from shaderlens.passes.pressure.profile import QUICK_STATEMENTS
from tests.lsp.editor import PATIENCE, Editor
from tests.stages import stage

SUM = "define float @f() {\n  %a = fneg float 1.0\n  %b = fneg float %a\n  %c = fadd float %a, %b\n  ret float %c\n}\n"


def with_code(code):
    return lambda found: code in [diagnostic.code for diagnostic in found]


async def test_the_lens_jumps_to_the_peak_and_a_budget_marks_it(editor):
    editor.open(SUM)
    (command,) = (
        lens.command for lens in await editor.lenses() if lens.command.title == "peak pressure 2 lanes"
    )
    await editor.command(command.command, *command.arguments)
    assert editor.client.shown_documents[-1].selection == editor.range_of("%b")
    editor.configure({"check": {"pressureBudget": 1}})
    (found,) = await editor.diagnostics(with_code("PressureOverBudget"))
    assert found.range == editor.range_of("%b")


async def test_a_large_function_gets_its_variables_after_a_pause(editor):
    editor.open(SUM.replace("  ret", "  fence seq_cst\n" * QUICK_STATEMENTS + "  ret"))
    async with asyncio.timeout(PATIENCE):
        while "Variable" not in (shown := await editor.hover("%b")):
            await asyncio.sleep(0.1)
    assert "`f_1`" in shown


async def test_link_marks_both_files_until_it_is_ended(editor):
    vertex, pixel = editor, Editor(editor.client, "file:///shaders/pixel.ll")
    vertex.open(stage("vs", outputs=["COLOR0 F32 1.xy"]))
    pixel.open(stage("ps", ["COLOR0 F32 0.xy"]))
    result = await editor.command("shaderlens.link", pixel.uri, vertex.uri)
    assert result["errors"] == 1 and result["text"].startswith("pixel.ll:")
    is_marked = with_code("LinkRegisterMismatch")
    for own, other in ((vertex, pixel), (pixel, vertex)):
        found = (await own.diagnostics(is_marked))[-1]
        assert found.range == own.range_of('!"COLOR"')
        assert found.related_information[0].location.uri == other.uri
    await editor.command("shaderlens.unlink", vertex.uri)
    for side in (vertex, pixel):
        await side.diagnostics(lambda found: not is_marked(found))
    with pytest.raises(JsonRpcException, match="not adjacent"):
        await editor.command("shaderlens.link", pixel.uri, pixel.uri)
