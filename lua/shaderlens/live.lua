-- Read-only buffers that the server writes and keeps fresh.

local server = require("shaderlens.server")

local M = {}

--- Those that Neovim does not know by their extension.
local FILETYPES = { spvasm = "spvasm", mermaid = "mermaid", ll = "llvm" }

local function title_of(uri)
  return vim.uri_decode(uri:match("^shaderlens:/(.*)%?") or "")
end

--- Only the stretch that differs, so that the cursor and marks outside it stay on their lines.
local function replace(buffer, text)
  local old = vim.api.nvim_buf_get_lines(buffer, 0, -1, false)
  local new = vim.split((text:gsub("\r?\n$", "")), "\r?\n")
  local first, kept, most = 0, 0, math.min(#old, #new)
  while first < most and old[first + 1] == new[first + 1] do
    first = first + 1
  end
  while first + kept < most and old[#old - kept] == new[#new - kept] do
    kept = kept + 1
  end
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, first, #old - kept, false, vim.list_slice(new, first + 1, #new - kept))
  vim.bo[buffer].modifiable, vim.bo[buffer].modified = false, false
end

local function fetch(buffer, on_filled)
  local uri = vim.b[buffer].shaderlens_uri
  server.request("workspace/textDocumentContent", { uri = uri }, function(result, client)
    if not vim.api.nvim_buf_is_loaded(buffer) then
      return
    end
    replace(buffer, result.text)
    local filetype = FILETYPES[title_of(uri):match("%w+$")] or vim.filetype.match({ filename = title_of(uri) })
    if vim.bo[buffer].filetype ~= (filetype or "text") then
      vim.bo[buffer].filetype = filetype or "text"
    end
    if filetype == "llvm" then
      vim.lsp.buf_attach_client(buffer, client.id)
    end
    if on_filled then
      on_filled(buffer)
    end
  end)
end

--- Makes the buffer show the live document `uri`, and calls `on_filled(buffer)` once it does.
function M.fill(buffer, uri, on_filled)
  vim.b[buffer].shaderlens_uri = uri
  vim.bo[buffer].buftype, vim.bo[buffer].swapfile = "nowrite", false
  vim.bo[buffer].modifiable, vim.bo[buffer].undolevels = false, -1
  fetch(buffer, on_filled)
end

function M.refresh(uri)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].shaderlens_uri == uri then
      fetch(buffer)
    end
  end
end

--- The window of an earlier report, or else a new one.
local function window_beside(buffer)
  for _, window in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
    local is_report = vim.startswith(vim.api.nvim_buf_get_name(vim.api.nvim_win_get_buf(window)), "shaderlens:")
    if is_report and window ~= vim.api.nvim_get_current_win() then
      vim.api.nvim_win_set_buf(window, buffer)
      return window
    end
  end
  return vim.api.nvim_open_win(buffer, false, { split = "right" })
end

--- Shows a live document beside the shader, and calls `on_shown(buffer, window)` once it has its text.
function M.show(uri, on_shown)
  local buffer = vim.fn.bufadd(uri)
  vim.bo[buffer].bufhidden, vim.bo[buffer].swapfile = "wipe", false
  local window = window_beside(buffer)
  -- The buffer's name is the whole address, which says nothing to a reader.
  vim.wo[window][0].statusline = title_of(uri):gsub("%%", "%%%%") .. " %r%=%l,%c"
  if on_shown then
    fetch(buffer, function()
      on_shown(buffer, window)
    end)
  end
end

return M
