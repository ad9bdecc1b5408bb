local server = require('mlir-analyzer.server')

---@type vim.lsp.Config
return {
  cmd = { server.default_binary(), 'lsp' },
  filetypes = { 'mlir' },
  root_dir = function(buffer, start_in)
    -- Neovim gives every buffer with no name the same URI, and applies its edits to another buffer.
    if vim.api.nvim_buf_get_name(buffer) ~= '' then
      start_in(server.root_of(buffer))
    end
  end,
  capabilities = {
    textDocument = { codeAction = { disabledSupport = true } },
    workspace = { workspaceEdit = { documentChanges = true } },
  },
  before_init = function(params, config)
    local trusted = require('mlir-analyzer.trust').is_trusted(config.root_dir)
    config.init_options = vim.tbl_extend('force', config.init_options or {}, { trusted = trusted })
    params.initializationOptions = config.init_options
  end,
  handlers = { ['mlir-analyzer/status'] = server.on_status },
  commands = {
    ['mlir-analyzer.showDumpChange'] = function(command)
      require('mlir-analyzer.views').dump_change(vim.tbl_get(command, 'arguments', 1, 'range'))
    end,
  },
}
