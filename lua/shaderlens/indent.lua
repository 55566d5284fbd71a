-- Indents the instructions of a function, and not its labels.

local function opens_block(line)
  return line:find("^%s*; <label>:%d") or line:find('^%s*[-%w$._"]+:')
end

--- For 'indentexpr'.
return function()
  local line, above = vim.fn.getline(vim.v.lnum), vim.fn.prevnonblank(vim.v.lnum - 1)
  if opens_block(line) or line:find("^%s*}") then
    return 0
  end
  local text = vim.fn.getline(above)
  return (opens_block(text) or text:find("^define .*{")) and 2 or vim.fn.indent(above)
end
