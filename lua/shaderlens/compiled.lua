-- Shows a compiled shader as its text.

local live = require("shaderlens.live")
local server = require("shaderlens.server")

local M = {}

local function uri_of(path)
  return vim.uri_from_fname(vim.fn.fnamemodify(path, ":p"))
end

--- In the file's own buffer, which from then on cannot be written. The server may find that it is no shader.
function M.replace(buffer)
  server.execute("disassemble", { vim.uri_from_bufnr(buffer) }, function(result)
    if not result or result == vim.NIL or not vim.api.nvim_buf_is_loaded(buffer) or vim.bo[buffer].modified then
      return
    end
    local function fill()
      vim.bo[buffer].modifiable, vim.bo[buffer].readonly = true, false
      vim.bo[buffer].fileformat, vim.bo[buffer].fileencoding = "unix", "utf-8"
      live.fill(buffer, result.uri)
    end
    -- `:edit` must not bring the bytes back.
    vim.api.nvim_create_autocmd("BufReadCmd", { buffer = buffer, callback = fill })
    fill()
  end)
end

--- Beside a C header, which stays open to edit.
function M.show(path)
  server.execute("disassemble", { uri_of(path ~= "" and path or vim.api.nvim_buf_get_name(0)) }, function(result)
    if result and result ~= vim.NIL then
      live.show(result.uri)
    else
      server.complain("this file is not a compiled shader, and holds no C array of one.")
    end
  end)
end

return M
