-- Finds and starts the server. Neovim's own search begins in the current folder on Windows, so it is not used.

local M = {}

local is_windows = vim.fn.has("win32") == 1

local function is_absolute(folder)
  return (is_windows and (folder:find("^%a:[/\\]") or folder:find("^[/\\][/\\]")) or folder:find("^/")) ~= nil
end

--- In the absolute folders of the PATH, then in this checkout's `.venv`.
local function find(name)
  local checkout = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h")
  local folders = vim.split(((vim.env.PATH or ""):gsub('"', "")), is_windows and ";" or ":")
  table.insert(folders, vim.fs.joinpath(checkout, ".venv", is_windows and "Scripts" or "bin"))
  for _, folder in ipairs(vim.tbl_filter(is_absolute, folders)) do
    local path = vim.fn.exepath(vim.fs.joinpath(folder, name))
    if path ~= "" then
      return path
    end
  end
end

--- What `command` was last given.
local serving = { "shaderlens", "serve" }

--- The debug adapter of the same program, as nvim-dap takes it.
function M.debug_adapter()
  local configured = vim.lsp.config.shaderlens.cmd
  local words = type(configured) == "table" and configured or serving
  local path = words[1]:find("[/\\]") and words[1] or find(words[1])
  local args = vim.list_slice(words, 2, vim.fn.index(words, "serve"))
  table.insert(args, "debug")
  return { type = "executable", command = path, args = args, options = { cwd = vim.uv.os_homedir() } }
end

--- The `cmd` of an LSP configuration that runs `words`. The search waits until the server is needed.
function M.command(words)
  if type(words) ~= "table" or words[1]:find("[/\\]") then
    return words
  end
  serving = words
  return function(dispatchers, config)
    local path = find(words[1]) or error(words[1] .. " is not on the PATH.", 0)
    config = config or {}
    -- Windows also looks for libraries in the working folder.
    local options = { cwd = config.cmd_cwd or vim.uv.os_homedir(), env = config.cmd_env }
    return vim.lsp.rpc.start({ path, unpack(words, 2) }, dispatchers, options)
  end
end

return M
