"""An undefined lane, from the warning to its repair, through the real server."""

TEXT = """define void @save(ptr %out, float %u) {
  %uv = insertelement <2 x float> poison, float %u, i32 0
  store <2 x float> %uv, ptr %out
  ret void
}
"""


async def test_warning_hover_and_fix_follow_edits(editor):
    editor.open(TEXT)
    (warning,) = await editor.diagnostics()
    assert (warning.code, warning.range) == ("LaneUndefined", editor.range_of("<2 x float> %uv"))
    assert [note.location.range for note in warning.related_information] == [
        editor.range_of("<2 x float> poison")
    ]
    assert "| `.y` | **undefined** | `poison` |" in await editor.hover("%uv =")

    editor.replace("i32 0", "i32 1")
    assert "| `.x` | **undefined** | `poison` |" in await editor.hover("%uv =")
    await editor.diagnostics(until=lambda found: any("Lane .x" in each.message for each in found))

    (fix,) = (
        action for action in await editor.actions("store") if action.title == "Fill lane .x of %uv with zero"
    )
    editor.replace(editor.text, editor.after(fix.edit))
    await editor.diagnostics(until=lambda found: not found)
    assert "| `.x` | constant `0.0` |" in await editor.hover("%uv =")
