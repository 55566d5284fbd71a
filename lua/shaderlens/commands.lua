-- `:Shaderlens NAME [ARGUMENT]`, and the click on a lens.

local hlsl = require("shaderlens.hlsl")
local live = require("shaderlens.live")
local running = require("shaderlens.running")
local server = require("shaderlens.server")

local complain, execute = server.complain, server.execute

local M = {}

local function cursor()
  return vim.uri_from_bufnr(0), vim.fn.line(".") - 1
end

--- Goes straight to a single place, and asks which of several.
local function pick(places, when_empty)
  -- By the time that an answer comes, the current buffer may be one without a client.
  local encoding = vim.lsp.get_clients({ name = "shaderlens" })[1].offset_encoding
  local function go(place)
    if place then
      vim.lsp.util.show_document(place, encoding, { focus = true })
    end
  end
  local function label(place)
    return place.label
  end
  if #places > 1 then
    vim.ui.select(places, { prompt = "Go to", format_item = label }, go)
  elseif #places == 1 then
    go(places[1])
  elseif when_empty then
    vim.notify(when_empty)
  end
end

local function show(result)
  live.show(result.uri)
end

function M.pick_target(uri, kind, line)
  execute("targets", { uri, kind, line }, function(places)
    pick(places, "There is nothing to go to from this lens.")
  end)
end

local commands = {}

function commands.causes()
  execute("causes", { cursor() }, function(places)
    pick(places, "Nothing in this module sets a shader flag.")
  end)
end

function commands.pix(name)
  local uri = cursor()
  name = name:lower()
  server.request("workspace/symbol", { query = name }, function(symbols)
    local places = {}
    for _, symbol in ipairs(symbols or {}) do
      if symbol.location.uri == uri and vim.startswith(symbol.name, name .. ":") then
        table.insert(places, { label = symbol.name, uri = uri, range = symbol.location.range })
      end
    end
    pick(places, ("This file has no '%s'. Give a register (r17) or an instruction (#120)."):format(name))
  end)
end

function commands.explain(message)
  local text = message ~= "" and message or vim.fn.getreg(vim.fn.has("clipboard") == 1 and "+" or '"')
  execute("explain", { text, vim.uri_from_bufnr(0) }, function(result)
    show(result)
    pick(result.places)
  end)
end

function commands.spirv()
  execute("spirv", { cursor() }, show)
end

function commands.cfg(format)
  local uri, line = cursor()
  format = format ~= "" and format or "mermaid"
  execute("cfg", { uri, line, format }, show)
end

function commands.link(file)
  local path = vim.fs.normalize(file)
  if vim.fn.filereadable(path) == 0 then
    return complain("link needs the file of the stage before or after this one.")
  end
  execute("link", { vim.uri_from_bufnr(0), vim.uri_from_fname(vim.fn.fnamemodify(path, ":p")) }, show)
end

function commands.unlink()
  execute("unlink", { vim.uri_from_bufnr(0) })
end

function commands.run()
  running.run(cursor())
end

function commands.debug()
  running.debug(cursor())
end

function commands.stop()
  execute("stop", { vim.uri_from_bufnr(0) })
end

commands.thread, commands.view = running.choose_thread, running.switch_view
commands.inputs, commands.picture = running.edit_inputs, running.show_picture
commands.ir, commands.partner = hlsl.show_ir, hlsl.go_to_partner

--- For IR in a file of another type, such as a header from `dxc -Fh`.
function commands.attach()
  vim.bo.filetype = "llvm"
end

function commands.disassemble(file)
  require("shaderlens.compiled").show(vim.fs.normalize(file))
end

function commands.hints()
  vim.lsp.inlay_hint.enable(not vim.lsp.inlay_hint.is_enabled({ bufnr = 0 }), { bufnr = 0 })
end

--- The commands that need no shader in the current buffer.
local unattached = { thread = true, view = true, attach = true, disassemble = true, ir = true, partner = true }

--- From a report, goes back to the shader beside it.
local function enter_shader()
  local windows = vim.b.shaderlens_uri and vim.api.nvim_tabpage_list_wins(0) or {}
  for _, window in ipairs({ vim.api.nvim_get_current_win(), unpack(windows) }) do
    if server.is_attached(vim.api.nvim_win_get_buf(window)) then
      vim.api.nvim_set_current_win(window)
      return true
    end
  end
end

local names = vim.tbl_keys(commands)
table.sort(names)

function M.run(call)
  local name, argument = call:match("^(%S+)%s*(.-)%s*$")
  if not commands[name] then
    complain(("'%s' is not one of %s."):format(name, table.concat(names, ", ")))
  elseif not unattached[name] and not enter_shader() then
    complain("the server is not running for this buffer. Try :Shaderlens attach, or :checkhealth vim.lsp.")
  else
    commands[name](argument)
  end
end

function M.complete(word, line)
  local name = line:match("^%S+%s+(%S+)%s")
  if name == "link" or name == "disassemble" then
    return vim.fn.getcompletion(word, "file")
  end
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, word)
  end, name == "cfg" and { "dot", "mermaid" } or name and {} or names)
end

return M
