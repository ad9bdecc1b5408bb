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

--- An ordinary new buffer, since a reproducer is there to be edited and saved.
---@param command mlir.Command
function M.reproducer(command)
  execute(command, 'reproducer', {}, function(text)
    vim.cmd.vnew()
    vim.api.nvim_buf_set_lines(0, 0, -1, false, scratch.lines(text))
    vim.bo.filetype = 'mlir'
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
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  else
    ---@diagnostic disable-next-line: deprecated
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
end

return M
