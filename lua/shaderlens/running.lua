-- Running and debugging a shader. The server keeps a run fresh; nvim-dap does the debugging.

local live = require("shaderlens.live")
local server = require("shaderlens.server")

local M = {}

local function show(summary)
  live.show(summary.textUri)
  if summary.canSaveInputs then
    vim.notify("shaderlens: the inputs are made up. :Shaderlens inputs opens them, to edit and save.")
  end
end

local function debug_session()
  local session = package.loaded.dap and package.loaded.dap.session()
  return session and session.config.type == "shaderlens" and session or nil
end

local function ask_debugger(request, arguments)
  debug_session():request(request, arguments, function(failure)
    if failure then
      server.complain(tostring(failure))
    end
  end)
end

function M.run(uri, line)
  server.execute("run", { uri, "run", line }, show)
end

function M.debug(uri, line)
  if vim.bo[vim.uri_to_bufnr(uri)].modified then
    return server.complain("write the shader first: the debugger reads it from its file.")
  end
  local has_dap, dap = pcall(require, "dap")
  if not has_dap then
    return server.complain("debugging needs the plugin nvim-dap.")
  end
  dap.adapters.shaderlens = dap.adapters.shaderlens or require("shaderlens.program").debug_adapter()
  server.execute("debug", { uri, "debug", line }, function(configuration)
    configuration.document = nil -- Only VS Code names a container's text by its address.
    dap.run(vim.tbl_extend("keep", configuration, { stopOnEntry = true }))
  end)
end

function M.choose_thread(words)
  local thread = vim.tbl_map(tonumber, vim.split(words, "%D+", { trimempty = true }))
  if #thread < 1 or #thread > 3 then
    return server.complain("thread takes one to three whole numbers.")
  end
  thread = { thread[1], thread[2] or 0, thread[3] or 0 }
  if debug_session() then
    return ask_debugger("shaderlens/thread", { thread = thread })
  end
  server.execute("thread", { vim.uri_from_bufnr(0), thread }, show)
end

function M.switch_view()
  if not debug_session() then
    return server.complain("view switches between HLSL and IR while debugging.")
  end
  ask_debugger("shaderlens/view", vim.empty_dict())
end

--- Opens the pipeline. A made-up one is left for the user to write.
function M.edit_inputs()
  server.execute("inputs", { vim.uri_from_bufnr(0) }, function(pipeline)
    vim.cmd.split(vim.fn.fnameescape(vim.uri_to_fname(pipeline.uri)))
    if type(pipeline.text) == "string" and vim.fn.line("$") == 1 and vim.fn.getline(1) == "" then
      vim.api.nvim_buf_set_lines(0, 0, -1, false, vim.split(pipeline.text, "\n", { trimempty = true }))
    end
  end)
end

--- In the system's viewer.
function M.show_picture()
  server.execute("pictures", { vim.uri_from_bufnr(0) }, function(pictures)
    if vim.tbl_isempty(pictures) then
      return server.complain("this run has no texture.")
    end
    local names = vim.tbl_keys(pictures)
    table.sort(names)
    vim.ui.select(names, { prompt = "Texture", format_item = tostring }, function(name)
      if name then
        local path = vim.fn.tempname() .. ".png"
        local file = assert(io.open(path, "wb"))
        file:write(vim.base64.decode(pictures[name]))
        file:close()
        vim.ui.open(path)
      end
    end)
  end)
end

return M
