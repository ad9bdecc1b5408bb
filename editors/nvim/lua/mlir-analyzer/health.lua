local server = require('mlir-analyzer.server')
local trust = require('mlir-analyzer.trust')

local M = {}

local VERSION_TIMEOUT_MS = 10000

---@param binary string
local function check_binary(binary)
  if vim.fn.executable(binary) == 0 then
    return vim.health.error('cannot find ' .. binary, server.HOW_TO_INSTALL)
  end
  local run = vim.system({ binary, '--version' }, { text = true }):wait(VERSION_TIMEOUT_MS)
  if run.code == 0 then
    vim.health.ok(('%s at %s'):format(vim.trim(run.stdout), vim.fn.exepath(binary)))
  else
    vim.health.error(('%s --version failed: %s'):format(binary, run.stderr), server.HOW_TO_INSTALL)
  end
end

---@param client vim.lsp.Client
local function check_workspace(client)
  vim.health.start(client.root_dir and 'Workspace ' .. client.root_dir or 'Files outside a workspace')
  local status = server.status_of(client)
  if status and status.state == 'failed' then
    vim.health.warn(status.message or 'some definitions failed to load')
  else
    vim.health.ok(status and status.state == 'loading' and 'loading definitions' or 'the server is running')
  end
  if trust.config_in(client.root_dir) then
    local is_trusted = vim.tbl_get(client.config, 'init_options', 'trusted')
    vim.health.info(is_trusted and 'its own passes may run' or 'its own passes may not run until :MlirTrust')
  end
end

function M.check()
  vim.health.start('mlir-analyzer')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  local binary = server.binary()
  if binary then
    check_binary(binary)
  end
  if #server.clients() == 0 then
    vim.health.info('no server is running; one starts when a .mlir file is opened')
  end
  vim.iter(server.clients()):each(check_workspace)
end

return M
