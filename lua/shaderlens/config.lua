-- The defaults of `vim.lsp.config.shaderlens`.

local M = {}

--- Neovim 0.11 asks for lenses only when told to.
local function keep_lenses_fresh(buffer)
  local function refresh()
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
  local group = vim.api.nvim_create_augroup("shaderlens.lenses." .. buffer, {})
  vim.api.nvim_create_autocmd({ "BufEnter", "TextChanged", "InsertLeave" }, {
    group = group,
    buffer = buffer,
    callback = refresh,
  })
  refresh()
end

---@type vim.lsp.Config
local defaults = {
  cmd = { "shaderlens", "serve" },
  filetypes = { "llvm" },
  root_markers = { "shaderlens.toml", ".git" },
  -- One server has all buffers, so that a link or a report sees the edits of each.
  reuse_client = function(client)
    return client.name == "shaderlens" and not client:is_stopped()
  end,
  commands = {
    ["shaderlens.jump"] = function(command)
      require("shaderlens.commands").pick_target(unpack(command.arguments))
    end,
    ["shaderlens.run"] = function(command)
      require("shaderlens.running").run(command.arguments[1], command.arguments[3])
    end,
    ["shaderlens.debug"] = function(command)
      require("shaderlens.running").debug(command.arguments[1], command.arguments[3])
    end,
  },
  handlers = {
    ["textDocument/inlayHint"] = function(...)
      require("shaderlens.hints").receive(...)
    end,
    ["workspace/textDocumentContent/refresh"] = function(_, params)
      require("shaderlens.live").refresh(params.uri)
      return vim.NIL
    end,
    ["$/shaderlens/sourcesChanged"] = function()
      require("shaderlens.hlsl").refresh()
    end,
    ["$/shaderlens/refresh"] = function()
      if not vim.lsp.codelens.enable then
        vim.lsp.codelens.refresh()
      end
    end,
  },
  on_attach = function(_, buffer)
    if not vim.lsp.codelens.enable then
      keep_lenses_fresh(buffer)
    end
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
}

--- Puts the defaults under what the user has configured, and over what they gave every server.
function M.set_up()
  local chosen = vim.deepcopy(vim.lsp.config.shaderlens or {})
  for key, value in pairs(vim.lsp.config["*"] or {}) do
    if vim.deep_equal(chosen[key], value) then
      chosen[key] = nil
    end
  end
  local config = vim.tbl_deep_extend("force", defaults, chosen)
  config.cmd = require("shaderlens.program").command(config.cmd)
  vim.lsp.config("shaderlens", config)
  vim.lsp.enable("shaderlens")
end

return M
