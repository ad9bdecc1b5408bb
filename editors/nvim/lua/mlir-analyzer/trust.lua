-- A workspace's own passes may run while its mlir-analyzer.toml is in Neovim's trust database, as it is now.
local server = require('mlir-analyzer.server')

local M = {}

--- By client, the folders that are watched.
---@type table<integer, table<string, true>>
local watched = vim.defaulttable(function()
  return {}
end)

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

--- Not a link out of the workspace, which would lend another's trust to the programs of this one.
---@param root? string
---@return string?
function M.config_in(root)
  local folder = root and vim.uv.fs_realpath(root)
  local path = folder and vim.uv.fs_realpath(vim.fs.joinpath(folder, server.CONFIG_FILE))
  return folder and path and vim.fs.relpath(folder, path) and path or nil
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

--- Trust is in one text of one file. A server that has it is restarted when that text changes, or when another such
--- file comes between it and one of its buffers.
---@param client vim.lsp.Client
local function recheck(client)
  local function has_left(buffer)
    return server.root_of(buffer) ~= client.root_dir
  end
  if not M.is_trusted(client.root_dir) or vim.iter(vim.tbl_keys(client.attached_buffers)):any(has_left) then
    server.notify(server.CONFIG_FILE .. ' has changed; :MlirTrust allows its passes again')
    server.restart()
  end
end

--- Not the file, because editors and git replace a file instead of writing to it.
---@param client vim.lsp.Client
---@param folder string
local function watch_folder(client, folder)
  if watched[client.id][folder] then
    return
  end
  watched[client.id][folder] = true
  local watcher = assert(vim.uv.new_fs_event())
  local function on_change()
    if not client:is_stopped() then
      recheck(client)
    elseif not watcher:is_closing() then
      watcher:close()
    end
  end
  watcher:start(folder, {}, vim.schedule_wrap(on_change))
end

---@param client vim.lsp.Client
---@param buffer integer
function M.watch(client, buffer)
  if not vim.tbl_get(client.config, 'init_options', 'trusted') then
    return
  end
  watch_folder(client, vim.fs.dirname(M.config_in(client.root_dir)) or client.root_dir --[[@as string]])
  for folder in vim.fs.parents(vim.api.nvim_buf_get_name(buffer)) do
    if vim.fs.relpath(client.root_dir, folder) then
      watch_folder(client, folder)
    end
  end
end

--- Tells the user if there is none.
---@return string? path
local function current_config()
  local root = vim.fs.root(0, server.CONFIG_FILE)
  local problem = root and '%s is a link out of the workspace, so it cannot be trusted'
    or 'there is no %s, so there are no passes to trust'
  return M.config_in(root) or server.notify(problem:format(server.CONFIG_FILE))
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
