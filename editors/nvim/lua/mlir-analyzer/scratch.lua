-- Buffers that show IR and belong to no file.
local M = {}

---@param text string
---@return string[]
function M.lines(text)
  return vim.split(text:gsub('\r?\n$', ''), '\r?\n')
end

---@param buffer integer
---@param text string
function M.fill(buffer, text)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, M.lines(text))
  vim.bo[buffer].modifiable = false
end

--- In a new window, which `q` closes.
---@param split string The command that makes the window.
---@return integer buffer
function M.open(split)
  vim.cmd(split)
  local buffer = vim.api.nvim_get_current_buf()
  vim.bo.buftype, vim.bo.bufhidden, vim.bo.buflisted, vim.bo.swapfile = 'nofile', 'wipe', false, false
  vim.bo.modeline, vim.bo.filetype = false, 'mlir'
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer, nowait = true, desc = 'Close' })
  return buffer
end

return M
