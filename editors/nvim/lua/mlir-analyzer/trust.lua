-- A workspace's own passes may run while its mlir-analyzer.toml is in Neovim's trust database, as it is now.
local server = require('mlir-analyzer.server')

local M = {}

---@type table<integer, true>
local watched = {}

---@param path string
---@return string?
local function read(path)
  local file = io.open(path, 'rb')
  if file then
    local contents = file:read('*a')
    file:close()
    return contents
  end
end

---@param root? string
---@return string?
function M.config_in(root)
  return root and vim.uv.fs_realpath(vim.fs.joinpath(root, server.CONFIG_FILE)) or nil
end

--- Reads the database itself, since `vim.secure.read` would prompt.
---@param root? string
---@return boolean
function M.is_trusted(root)
  local path = M.config_in(root)
  local contents = path and read(path)
  if not contents or contents:find('\0', 1, true) then
    return false
  end
  local database = read(vim.fs.joinpath(vim.fn.stdpath('state'), 'trust')) or ''
  return vim.list_contains(vim.split(database, '\r?\n'), vim.fn.sha256(contents) .. ' ' .. path)
end

--- Trust is in one text of the file, so a server that has it is restarted without it when that text changes.
---@param client vim.lsp.Client
function M.watch(client)
  if watched[client.id] or not vim.tbl_get(client.config, 'init_options', 'trusted') then
    return
  end
  watched[client.id] = true
  local watcher = assert(vim.uv.new_fs_event())
  local function recheck()
    if client:is_stopped() then
      return watcher:is_closing() or watcher:close()
    elseif not M.is_trusted(client.root_dir) then
      server.notify(server.CONFIG_FILE .. ' has changed; :MlirTrust allows its passes again')
      server.restart()
    end
  end
  -- The folder, because editors and git replace a file instead of writing to it.
  local folder = vim.fs.dirname(M.config_in(client.root_dir)) or client.root_dir --[[@as string]]
  watcher:start(folder, {}, vim.schedule_wrap(recheck))
end

--- Tells the user if there is none.
---@return string? path
local function current_config()
  local path = M.config_in(vim.fs.root(0, server.CONFIG_FILE))
  return path or server.notify(('there is no %s, so there are no passes to trust'):format(server.CONFIG_FILE))
end

--- Shows the file, and asks.
function M.grant()
  local path = current_config()
  if not path then
    return
  end
  vim.cmd.split({ args = { path }, magic = { file = false, bar = false } })
  vim.cmd.redraw()
  local is_granted = vim.fn.confirm('Allow the passes in this file to run programs?', '&Yes\n&No', 2) == 1
  local is_modified = vim.bo.modified
  if is_granted and not is_modified then
    -- Neovim 0.11 trusts only buffers, and hashes them without a byte order mark.
    local file = vim.fn.has('nvim-0.12') == 1 and { path = path } or { bufnr = 0 }
    assert(vim.secure.trust(vim.tbl_extend('error', file, { action = 'allow' })))
    server.restart()
  elseif is_granted then
    server.notify('save ' .. server.CONFIG_FILE .. ' first')
  end
  vim.cmd.hide()
end

function M.revoke()
  local path = current_config()
  if path then
    assert(vim.secure.trust({ action = 'remove', path = path }))
    server.restart()
  end
end

return M
