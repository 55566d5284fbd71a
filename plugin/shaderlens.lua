if vim.g.loaded_shaderlens then
  return
end
vim.g.loaded_shaderlens = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("shaderlens needs Neovim 0.11 or later.", vim.log.levels.WARN)
  return
end

-- Neovim decides on `.ll` by the first line, and takes most fragments for another language.
local function llvm_unless_lex(_, buffer)
  for _, line in ipairs(buffer and vim.api.nvim_buf_get_lines(buffer, 0, 200, false) or {}) do
    if line:find("^%%[%%{]") then
      return "lex"
    end
  end
  return "llvm"
end

vim.filetype.add({ extension = { ll = llvm_unless_lex, d3dasm = "llvm" } })

local group = vim.api.nvim_create_augroup("shaderlens", {})

-- Turned on in `on_attach`, Neovim 0.12 would ask for lenses twice and lose those that it resolves in between.
if vim.lsp.codelens.enable then
  vim.api.nvim_create_autocmd("FileType", {
    group = group,
    pattern = "llvm",
    callback = function(event)
      vim.lsp.codelens.enable(true, { bufnr = event.buf })
    end,
  })
end

vim.api.nvim_create_autocmd("FileType", {
  group = group,
  pattern = "llvm",
  callback = function(event)
    if vim.bo[event.buf].indentexpr == "" then
      vim.bo[event.buf].indentexpr = [[luaeval('require("shaderlens.indent")()')]]
    end
  end,
})

require("shaderlens.config").set_up()

vim.api.nvim_create_autocmd("BufReadCmd", {
  group = group,
  pattern = "shaderlens:/*",
  callback = function(event)
    require("shaderlens.live").fill(event.buf, vim.api.nvim_buf_get_name(event.buf))
  end,
})

local MAGIC = { "^DXBC", "^BC\192\222", "^\222\192\23\11", "^Microsoft C/C%+%+ MSF 7", "^........DXIL" }

local function looks_compiled(path)
  local file = (vim.uv.fs_stat(path) or {}).type == "file" and io.open(path, "rb")
  local start = file and file:read(32) or ""
  if file then
    file:close()
  end
  return start:find("\0", 1, true) and vim.iter(MAGIC):any(function(magic)
    return start:find(magic)
  end)
end

vim.api.nvim_create_autocmd("BufReadPost", {
  group = group,
  callback = function(event)
    -- `nvim -b` asks for the bytes.
    if not vim.bo[event.buf].binary and looks_compiled(event.match) then
      require("shaderlens.compiled").replace(event.buf)
    end
  end,
})

vim.api.nvim_create_user_command("Shaderlens", function(call)
  require("shaderlens.commands").run(call.args)
end, {
  nargs = "+",
  complete = function(word, line)
    return require("shaderlens.commands").complete(word, line)
  end,
  desc = "Ask shaderlens about this shader",
})
