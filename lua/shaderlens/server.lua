-- Asks the server, from any buffer.

local M = {}

local POLL_MS = 20

function M.complain(message)
  vim.notify("shaderlens: " .. message, vim.log.levels.ERROR)
end

--- Starts the server unless it runs, and calls `use(client)` once it is ready.
function M.with_client(use)
  local config = vim.deepcopy(vim.lsp.config.shaderlens)
  config.root_dir = type(config.root_dir) == "string" and config.root_dir or nil
  local id = vim.lsp.start(config, { attach = false, reuse_client = config.reuse_client })
  local function attempt()
    local client = id and vim.lsp.get_client_by_id(id)
    if not client or client:is_stopped() then
      M.complain("the server is not running. See :checkhealth vim.lsp.")
    elseif client.initialized then
      use(client)
    else
      vim.defer_fn(attempt, POLL_MS)
    end
  end
  attempt()
end

--- Calls `on_result(result, client)`, or tells the user what went wrong.
function M.request(method, params, on_result)
  M.with_client(function(client)
    client:request(method, params, function(failure, result)
      if failure then
        M.complain(failure.message)
      elseif on_result then
        on_result(result, client)
      end
    end)
  end)
end

function M.execute(name, arguments, on_result)
  M.request("workspace/executeCommand", { command = "shaderlens." .. name, arguments = arguments }, on_result)
end

function M.is_attached(buffer)
  return #vim.lsp.get_clients({ name = "shaderlens", bufnr = buffer }) > 0
end

return M
