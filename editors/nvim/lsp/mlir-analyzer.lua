local server = require('mlir-analyzer.server')

---@type vim.lsp.Config
return {
  cmd = { server.default_binary(), 'lsp' },
  filetypes = { 'mlir' },
  root_markers = { server.CONFIG_FILE, '.git' },
  capabilities = {
    textDocument = { codeAction = { disabledSupport = true } },
    workspace = {
      workspaceEdit = { documentChanges = true },
      -- Off by default on Linux, where Neovim is slow to watch a large tree without this tool.
      didChangeWatchedFiles = vim.fn.executable('inotifywait') == 1 and { dynamicRegistration = true } or nil,
    },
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
