"""An index that differs across a wave, from the warning to its repair, through the real server."""

TEXT = """target triple = "dxil-ms-dx"
%dx.types.Handle = type { i8* }
define void @main() {
entry:
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %group = call i32 @dx.op.groupId.i32(i32 94, i32 0)
  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 %id, i1 false)
  %odd = trunc i32 %id to i1
  br i1 %odd, label %then, label %end
then:
  br label %end
end:
  ret void
}
declare i32 @dx.op.threadId.i32(i32, i32)
declare i32 @dx.op.groupId.i32(i32, i32)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
"""


async def wave_codes(editor):
    return [found.code for found in await editor.diagnostics() if found.code.startswith("Wave")]


async def test_the_mark_is_set_and_then_needless(editor):
    editor.open(TEXT)
    assert await wave_codes(editor) == ["WaveNonUniformIndex"]
    (fix,) = (each for each in await editor.actions("%id, i1") if "non-uniform" in each.title)
    editor.replace(editor.text, editor.after(fix.edit))
    assert (editor.text, await wave_codes(editor)) == (TEXT.replace("i1 false", "i1 true"), [])
    editor.replace("%id, i1", "%group, i1")
    assert await wave_codes(editor) == ["WaveNeedlessMark"]


async def test_hints_and_the_graph_follow_edits(editor):
    async def shown():
        hints = [hint for hint in await editor.hints() if hint.label in ("varies", "divergent")]
        graph = await editor.command("shaderlens.cfg", editor.uri, 4, "mermaid")
        return [hint.position.line for hint in hints], "class b1 divergent" in graph["text"]

    editor.configure({"hints.varying": True})
    editor.open(TEXT)
    assert await shown() == ([4, 6, 7, 8], True)
    editor.replace("trunc i32 %id", "trunc i32 %group")
    assert await shown() == ([4, 6], False)
