-- Finds, restarts and keeps the status of the language server.
local M = {
  NAME = 'mlir-analyzer',
  CONFIG_FILE = 'mlir-analyzer.toml',
  HOW_TO_INSTALL = 'See :help mlir-analyzer-install',
}

---@class mlir.Status
---@field state 'loading'|'ready'|'failed'
---@field message? string

---@type table<integer, mlir.Status>
local statuses = {}

---@param message string
---@param level? integer
function M.notify(message, level)
  vim.notify('mlir-analyzer: ' .. message, level or vim.log.levels.WARN)
end

--- Windows would look for a bare name in the current folder first, which may be a workspace's.
---@return string?
local function on_windows_path()
  for folder in vim.gsplit(vim.env.PATH or '', ';') do
    local found = vim.fn.isabsolutepath(folder) == 1 and vim.fn.exepath(vim.fs.joinpath(folder, M.NAME)) or ''
    if found ~= '' then
      return found
    end
  end
end

--- A build in the plugin's own checkout is of the plugin's version, so it wins over $PATH.
---@return string
function M.default_binary()
  local checkout = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h:h')
  local built = vim.fs.joinpath(checkout, 'target', 'release', M.NAME)
  if vim.fn.executable(built) == 1 then
    return vim.fn.exepath(built)
  end
  return vim.fn.has('win32') == 1 and (on_windows_path() or built) or M.NAME
end

--- The configured binary, unless the user starts the server with a function.
---@return string?
function M.binary()
  local cmd = vim.lsp.config[M.NAME].cmd
  return type(cmd) == 'table' and cmd[1] or nil
end

function M.warn_if_missing()
  local binary = M.binary()
  if binary and vim.fn.executable(binary) == 0 then
    vim.notify_once(('mlir-analyzer: cannot find %s. %s'):format(binary, M.HOW_TO_INSTALL), vim.log.levels.WARN)
  end
end

---@param buffer? integer
---@return vim.lsp.Client[]
function M.clients(buffer)
  return vim.tbl_filter(function(client)
    return not client:is_stopped()
  end, vim.lsp.get_clients({ name = M.NAME, bufnr = buffer }))
end

---@param buffer integer
---@return string?
function M.root_of(buffer)
  return vim.fs.root(buffer, M.CONFIG_FILE) or vim.fs.root(buffer, '.git')
end

---@param buffer integer
function M.attach(buffer)
  if vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].filetype == 'mlir' and #M.clients(buffer) == 0 then
    vim.api.nvim_exec_autocmds('FileType', { group = 'nvim.lsp.enable', buffer = buffer, modeline = false })
  end
end

---@param buffer integer
function M.detach(buffer)
  for _, client in ipairs(M.clients(buffer)) do
    vim.lsp.buf_detach_client(buffer, client.id)
  end
end

function M.restart()
  for _, client in ipairs(M.clients()) do
    client:stop()
  end
  vim.iter(vim.api.nvim_list_bufs()):each(M.attach)
end

---@param status mlir.Status
---@param context lsp.HandlerContext
function M.on_status(_, status, context)
  local previous = statuses[context.client_id]
  statuses[context.client_id] = status
  -- A definition that is being typed fails again and again.
  if status.state == 'failed' and not (previous and previous.state == 'failed') and vim.bo.filetype == 'mlir' then
    M.notify(status.message or 'some definitions failed to load')
  end
  vim.cmd.redrawstatus()
end

---@param client vim.lsp.Client
---@return mlir.Status?
function M.status_of(client)
  return statuses[client.id]
end

return M
