-- A tab page that shows changes side by side, one at a time.
local scratch = require('mlir-analyzer.scratch')

local M = {}

---@class mlir.Change
---@field title string
---@field before string
---@field after string

---@param split string
---@return { buffer: integer, window: integer }
local function open_side(split)
  local buffer = scratch.open(split)
  vim.cmd.diffthis()
  return { buffer = buffer, window = vim.api.nvim_get_current_win() }
end

--- 'winbar' would evaluate a `%{…}` in the text.
---@param text string
---@return string
local function literal(text)
  return (text:gsub('%%', '%%%%'):gsub('%c', ' '))
end

---@param changes mlir.Change[]
---@param apply? fun()
function M.show(changes, apply)
  local origin = vim.api.nvim_get_current_win()
  local before, after = open_side('tabnew'), open_side('rightbelow vnew')
  local keys = (apply and '<CR> apply  ' or '') .. (#changes > 1 and ']p [p passes  ' or '') .. 'q close'
  local shown = 1

  ---@param step integer
  local function move(step)
    shown = (shown - 1 + step) % #changes + 1
    local change = changes[shown]
    scratch.fill(before.buffer, change.before)
    scratch.fill(after.buffer, change.after)
    local note = change.before == change.after and ' (no change)' or ''
    vim.wo[before.window][0].winbar = 'Before%=' .. keys .. ' '
    vim.wo[after.window][0].winbar = 'After ' .. literal(change.title) .. note
    vim.cmd.diffupdate()
  end

  local function close()
    for _, side in ipairs({ before, after }) do
      if vim.api.nvim_buf_is_valid(side.buffer) then
        vim.api.nvim_buf_delete(side.buffer, { force = true })
      end
    end
    vim.fn.win_gotoid(origin)
  end

  ---@param key string
  ---@param description string
  ---@param action fun()
  local function map(key, description, action)
    for _, side in ipairs({ before, after }) do
      vim.keymap.set('n', key, action, { buffer = side.buffer, nowait = true, desc = description })
    end
  end

  map('q', 'Close', close)
  map(']p', 'Next pass', function()
    move(1)
  end)
  map('[p', 'Previous pass', function()
    move(-1)
  end)
  if apply then
    map('<CR>', 'Apply the pipeline', function()
      close()
      apply()
    end)
  end
  -- One side is no use without the other.
  vim.api.nvim_create_autocmd('WinClosed', {
    pattern = { tostring(before.window), tostring(after.window) },
    once = true,
    callback = vim.schedule_wrap(function()
      if vim.api.nvim_buf_is_valid(before.buffer) or vim.api.nvim_buf_is_valid(after.buffer) then
        close()
      end
    end),
  })
  move(0)
end

return M
