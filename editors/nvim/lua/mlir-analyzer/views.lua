-- The commands that show something and change nothing.
local Target = require('mlir-analyzer.target')
local diff = require('mlir-analyzer.diff')
local scratch = require('mlir-analyzer.scratch')
local server = require('mlir-analyzer.server')

local M = {}

---@param command? mlir.Command
---@param name string
---@param arguments table
---@param show fun(result: any)
local function execute(command, name, arguments, show)
  local target = Target.of(command)
  if target then
    target:execute(name, arguments, show)
  end
end

---@param command mlir.Command
function M.generic_form(command)
  execute(command, 'genericForm', {}, function(text)
    scratch.fill(scratch.open('vnew'), text)
  end)
end

--- Beside the buffer's file, or else in the current folder, a name that no file or buffer has.
---@param buffer integer
---@return string
local function reproducer_name(buffer)
  local path = vim.api.nvim_buf_get_name(buffer)
  local stem = vim.fn.fnamemodify(path, vim.fn.isdirectory(vim.fs.dirname(path)) == 1 and ':r' or ':t:r')
  local number = 0
  local name
  repeat
    number = number + 1
    name = ('%s.repro%d.mlir'):format(stem, number)
  until not vim.uv.fs_lstat(name) and vim.fn.bufexists(name) == 0
  return name
end

--- An ordinary new buffer, since a reproducer is there to be edited and saved.
---@param command mlir.Command
function M.reproducer(command)
  local source = vim.api.nvim_get_current_buf()
  execute(command, 'reproducer', {}, function(text)
    vim.cmd.vsplit({ args = { reproducer_name(source) }, magic = { file = false, bar = false } })
    vim.api.nvim_buf_set_lines(0, 0, -1, false, scratch.lines(text))
  end)
end

---@param range? lsp.Range In the dump; the cursor if it is left out.
function M.dump_change(range)
  execute(nil, 'dumpChange', { range = range }, function(change)
    if change then
      diff.show({ vim.tbl_extend('force', change, { title = (change.title:gsub('^After ', '')) }) })
    else
      server.notify('no earlier dump has this op')
    end
  end)
end

function M.dump_change_here()
  M.dump_change()
end

---@param buffer integer
function M.show_lenses(buffer)
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
  -- Neovim 0.11 never asks again by itself, and hides a lens that has been run.
  local function refresh()
    ---@diagnostic disable-next-line: deprecated
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
  local group = vim.api.nvim_create_augroup('mlir-analyzer.lenses.' .. buffer, {})
  local events = { 'BufEnter', 'CursorHold', 'InsertLeave', 'TextChanged' }
  vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = refresh })
  refresh()
end

return M
