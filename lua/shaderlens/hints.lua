-- Neovim draws a line's hints once for each version of the text, so a new answer for the same text may not show.

local M = {}

--- Handles an answer as Neovim does, and has the hints drawn afresh if only they have changed.
function M.receive(failure, hints, context)
  local labels = vim.fn.sha256(table.concat(vim.tbl_map(function(hint)
    return hint.label
  end, hints or {})))
  vim.lsp.handlers["textDocument/inlayHint"](failure, hints, context)
  if failure or not vim.api.nvim_buf_is_loaded(context.bufnr) then
    return
  end
  local earlier = vim.b[context.bufnr].shaderlens_hints
  vim.b[context.bufnr].shaderlens_hints = { version = context.version, labels = labels }
  if earlier and earlier.version == context.version and earlier.labels ~= labels then
    vim.lsp.handlers["workspace/inlayHint/refresh"](nil, nil, context)
  end
end

return M
