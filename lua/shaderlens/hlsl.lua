-- Joins HLSL to its IR: compiling, partner lines, and notes on the source. No client attaches to HLSL.

local live = require("shaderlens.live")
local server = require("shaderlens.server")

local M = {}

local SETTLE_MS = 60
local partners = vim.api.nvim_create_namespace("shaderlens.partners")
local notes = vim.api.nvim_create_namespace("shaderlens.notes")
local timer, turn = assert(vim.uv.new_timer()), 0

local function cursor()
  return { vim.uri_from_bufnr(0), vim.fn.line(".") - 1 }
end

--- Equal for all spellings of one address.
local function identity(uri)
  return vim.startswith(uri, "file:") and vim.fs.normalize(vim.uri_to_fname(uri)) or uri:match("^shaderlens:.*%?(.*)") or uri
end

--- The lines of a source with unsaved edits are no longer those that were compiled.
local function is_compiled_text(buffer)
  return vim.api.nvim_buf_get_name(buffer) ~= "" and (server.is_attached(buffer) or not vim.bo[buffer].modified)
end

local function window_of(uri)
  return vim.iter(vim.api.nvim_tabpage_list_wins(0)):find(function(window)
    local buffer = vim.api.nvim_win_get_buf(window)
    return vim.api.nvim_buf_get_name(buffer) ~= "" and identity(vim.uri_from_bufnr(buffer)) == identity(uri)
  end)
end

local function clear(namespace)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  end
end

local function reveal(window, stretches)
  local top, bottom = vim.fn.line("w0", window) - 1, vim.fn.line("w$", window) - 1
  local is_in_view = vim.iter(stretches):any(function(lines)
    return lines[1] <= bottom and top <= lines[2]
  end)
  if stretches[1] and not is_in_view then
    vim.fn.win_execute(window, ("normal! %dGzz"):format(stretches[1][1] + 1))
  end
end

local function show_partners(highlights, reveals)
  clear(partners)
  for _, highlight in ipairs(highlights) do
    local window = window_of(highlight.uri)
    local buffer = window and vim.api.nvim_win_get_buf(window)
    if buffer and is_compiled_text(buffer) then
      for _, lines in ipairs(highlight.lines) do
        local options = { end_row = lines[2], line_hl_group = "ShaderlensPartner", strict = false }
        vim.api.nvim_buf_set_extmark(buffer, partners, lines[1], 0, options)
      end
      if reveals and buffer ~= vim.api.nvim_get_current_buf() then
        reveal(window, highlight.lines)
      end
    end
  end
end

local function is_running()
  return #vim.lsp.get_clients({ name = "shaderlens" }) > 0
end

local function follow_cursor(reveals)
  turn = turn + 1
  local own = turn
  timer:start(SETTLE_MS, 0, vim.schedule_wrap(function()
    if not (is_running() and vim.fn.winnr("$") > 1 and is_compiled_text(0)) then
      return clear(partners)
    end
    server.execute("partners", cursor(), function(result)
      if own == turn then
        show_partners(result.highlights, reveals)
      end
    end)
  end))
end

local function draw_notes(buffer, result)
  vim.api.nvim_buf_clear_namespace(buffer, notes, 0, -1)
  for _, lens in ipairs(result.lenses) do
    local options = { virt_lines = { { { lens.label, "LspCodeLens" } } }, virt_lines_above = true, strict = false }
    vim.api.nvim_buf_set_extmark(buffer, notes, lens.line, 0, options)
  end
  for _, note in ipairs(result.notes) do
    local options = { virt_text = { { note.label, "LspInlayHint" } }, strict = false }
    vim.api.nvim_buf_set_extmark(buffer, notes, note.line, 0, options)
  end
end

local function update_notes(buffer)
  if not (is_running() and is_compiled_text(buffer)) then
    return vim.api.nvim_buf_clear_namespace(buffer, notes, 0, -1)
  end
  local tick = vim.b[buffer].changedtick
  server.execute("sourceNotes", { vim.uri_from_bufnr(buffer) }, function(result)
    if vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].changedtick == tick then
      draw_notes(buffer, result)
    end
  end)
end

--- The server calls this for each new version of a debug build, so until then nothing here costs anything.
function M.refresh()
  vim.api.nvim_set_hl(0, "ShaderlensPartner", { link = "DiffChange", default = true })
  local group = vim.api.nvim_create_augroup("shaderlens.hlsl", {})
  vim.api.nvim_create_autocmd({ "CursorMoved", "WinEnter", "BufModifiedSet" }, {
    group = group,
    callback = function(event)
      follow_cursor(event.event == "CursorMoved")
    end,
  })
  vim.api.nvim_create_autocmd({ "BufWinEnter", "BufModifiedSet" }, {
    group = group,
    callback = function(event)
      update_notes(event.buf)
    end,
  })
  for _, buffer in ipairs(vim.fn.tabpagebuflist()) do
    update_notes(buffer)
  end
  follow_cursor(false)
end

local function open_beside(place)
  local function enter(_, window)
    vim.cmd("normal! m'")
    vim.api.nvim_set_current_win(window)
    vim.lsp.util.show_document(place, vim.lsp.get_clients({ name = "shaderlens" })[1].offset_encoding, { focus = true })
  end
  local window = window_of(place.uri)
  if not window and vim.startswith(place.uri, "shaderlens:") then
    return live.show(place.uri, enter)
  end
  enter(nil, window or vim.api.nvim_open_win(0, false, { split = "left" }))
end

function M.go_to_partner()
  if not is_compiled_text(0) then
    return server.complain("write the file first: its lines have changed.")
  end
  server.execute("partners", cursor(), function(result)
    if #result.targets == 0 then
      return vim.notify(result.reason)
    elseif #result.targets == 1 then
      return open_beside(result.targets[1])
    end
    local function label(place)
      return place.label
    end
    vim.ui.select(result.targets, { prompt = "Go to", format_item = label }, function(place)
      return place and open_beside(place)
    end)
  end)
end

local function compile(uri, answer)
  server.execute("compile", { uri, answer }, function(result)
    if result.uri then
      return live.show(result.uri)
    end
    vim.ui.input({ prompt = result.question.prompt .. ": ", default = result.question.value }, function(given)
      return given and compile(uri, given)
    end)
  end)
end

--- `arguments` are remembered for the file.
function M.show_ir(arguments)
  vim.cmd("silent update")
  compile(vim.uri_from_bufnr(0), arguments ~= "" and arguments or nil)
end

return M
