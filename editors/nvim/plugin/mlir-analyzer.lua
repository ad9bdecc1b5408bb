if vim.g.loaded_mlir_analyzer then
  return
end
vim.g.loaded_mlir_analyzer = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('mlir-analyzer needs Neovim 0.11 or later', vim.log.levels.ERROR)
  return
end

--- A function that loads its module when it is first called.
---@param module string
---@param name string
---@return function
local function lazy(module, name)
  return function(...)
    return require('mlir-analyzer.' .. module)[name](...)
  end
end

vim.filetype.add({
  extension = {
    irdl = 'mlir',
    ttir = 'mlir',
    ttgir = 'mlir',
    ttsharedir = 'mlir',
    qke = 'mlir',
    fir = lazy('filetype', 'of_fir'),
    cir = lazy('filetype', 'of_cir'),
  },
  -- Last of all, for a file of no known type.
  pattern = { ['.*%.[^/]+'] = { lazy('filetype', 'by_configuration'), { priority = -math.huge } } },
})

local command = vim.api.nvim_create_user_command
command('MlirCanonicalize', lazy('edits', 'canonicalize'), { range = true, desc = 'Canonicalize a range or function' })
command('MlirInline', lazy('edits', 'inline'), { range = true, desc = 'Inline the calls on this line or in a range' })
command('MlirPipeline', lazy('pipeline', 'run'), {
  range = true,
  bang = true,
  nargs = 1,
  complete = lazy('pipeline', 'complete'),
  desc = 'Preview a pass pipeline, or with ! apply it',
})
command('MlirGeneric', lazy('views', 'generic_form'), { range = true, desc = 'Show the generic form' })
command('MlirReproducer', lazy('views', 'reproducer'), { range = true, desc = 'Copy ops into IR that stands alone' })
command('MlirDumpChange', lazy('views', 'dump_change_here'), { desc = 'Show what this dump of a pass log changed' })
command('MlirUses', lazy('definitions', 'list_uses'), { desc = 'List the uses of the definition under the cursor' })
command('MlirTrust', lazy('trust', 'grant'), { desc = "Allow this workspace's own passes to run" })
command('MlirUntrust', lazy('trust', 'revoke'), { desc = "Stop allowing this workspace's own passes" })
command('MlirRestart', lazy('server', 'restart'), { desc = 'Restart mlir-analyzer' })

local group = vim.api.nvim_create_augroup('mlir-analyzer', {})
vim.api.nvim_create_autocmd(
  'FileType',
  { group = group, pattern = 'mlir', callback = lazy('server', 'warn_if_missing') }
)
-- A new name is a new document, perhaps of another workspace.
vim.api.nvim_create_autocmd({ 'BufFilePre', 'BufFilePost', 'BufWritePost' }, {
  group = group,
  callback = function(event)
    if vim.bo[event.buf].filetype == 'mlir' then
      lazy('server', event.event == 'BufFilePre' and 'detach' or 'attach')(event.buf)
    end
  end,
})
vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'mlir-analyzer' then
      require('mlir-analyzer.definitions').follow()
      require('mlir-analyzer.trust').watch(client, event.buf)
      require('mlir-analyzer.views').show_lenses(event.buf)
    end
  end,
})

vim.lsp.enable('mlir-analyzer')
