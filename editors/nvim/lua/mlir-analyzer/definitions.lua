-- Keeps the server up to date with open TableGen, Python and configuration buffers.
--
-- They are not attached: that would hand their 'formatexpr', 'omnifunc', 'tagfunc' and renames to this server.
local server = require('mlir-analyzer.server')

local M = {}

local PATTERNS = { '*.td', '*.py', server.CONFIG_FILE }
local FILE_CREATED = 1

--- By client and buffer, what the server was last sent.
---@type table<integer, table<integer, { uri: string, version: integer }>>
local sent = vim.defaulttable(function()
  return {}
end)

---@param client vim.lsp.Client
---@param buffer integer
---@return boolean
local function belongs_to(client, buffer)
  local path = vim.api.nvim_buf_get_name(buffer)
  local is_definition = path:match('%.td$') or path:match('%.py$') or vim.fs.basename(path) == server.CONFIG_FILE
  return is_definition
      and vim.bo[buffer].buftype == ''
      and (not client.root_dir or vim.fs.relpath(client.root_dir, path) ~= nil)
    or false
end

---@param client vim.lsp.Client
---@param buffer integer
local function close(client, buffer)
  local last = sent[client.id][buffer]
  if last then
    sent[client.id][buffer] = nil
    client:notify('textDocument/didClose', { textDocument = { uri = last.uri } })
  end
end

---@param client vim.lsp.Client
---@param buffer integer
local function update(client, buffer)
  local last, version = sent[client.id][buffer], vim.b[buffer].changedtick
  if last and last.version == version then
    return
  end
  local document = { uri = vim.uri_from_bufnr(buffer), version = version }
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n') .. '\n'
  sent[client.id][buffer] = document
  if last then
    client:notify('textDocument/didChange', { textDocument = document, contentChanges = { { text = text } } })
  else
    local item = vim.tbl_extend('error', document, { languageId = vim.bo[buffer].filetype, text = text })
    client:notify('textDocument/didOpen', { textDocument = item })
  end
end

--- Neovim may not be watching the disk, and the file may be new.
---@param client vim.lsp.Client
---@param buffer integer
local function saved(client, buffer)
  if belongs_to(client, buffer) then
    local change = { uri = vim.uri_from_bufnr(buffer), type = FILE_CREATED }
    client:notify('workspace/didChangeWatchedFiles', { changes = { change } })
  end
end

--- Not `TextChanged`, which misses an edit to a buffer that is not the current one.
---@param client vim.lsp.Client
---@param buffer integer
local function open(client, buffer)
  if sent[client.id][buffer] or not belongs_to(client, buffer) then
    return
  end
  local function on_change()
    vim.schedule(function()
      if sent[client.id][buffer] and not client:is_stopped() then
        update(client, buffer)
      end
    end)
    return client:is_stopped()
  end
  update(client, buffer)
  vim.api.nvim_buf_attach(buffer, false, { on_lines = on_change, on_reload = on_change })
end

--- Sends what is open now, and from then on each change.
function M.follow()
  local group = vim.api.nvim_create_augroup('mlir-analyzer.definitions', {})
  ---@param events string[]
  ---@param tell fun(client: vim.lsp.Client, buffer: integer)
  local function on(events, tell)
    local function callback(event)
      for _, client in ipairs(server.clients()) do
        tell(client, event.buf)
      end
    end
    vim.api.nvim_create_autocmd(events, { group = group, pattern = PATTERNS, callback = callback })
  end
  on({ 'BufReadPost', 'BufNewFile', 'BufFilePost', 'BufWritePost' }, open)
  on({ 'BufUnload', 'BufFilePre' }, close)
  on({ 'BufWritePost' }, saved)
  for _, client in ipairs(server.clients()) do
    for buffer in vim.iter(vim.api.nvim_list_bufs()):filter(vim.api.nvim_buf_is_loaded) do
      open(client, buffer)
    end
  end
end

function M.list_uses()
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.iter(server.clients()):find(function(running)
    return belongs_to(running, buffer)
  end)
  if not client then
    return server.notify('this is no definition file of a workspace with an open .mlir file')
  end
  local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local params = vim.tbl_extend('error', position, { context = { includeDeclaration = false } })
  client:request('textDocument/references', params, function(failure, locations)
    if failure or vim.tbl_isempty(locations or {}) then
      return server.notify(failure and failure.message or 'no IR uses what is defined here')
    end
    local items = vim.lsp.util.locations_to_items(locations, client.offset_encoding)
    vim.fn.setqflist({}, ' ', { title = 'Uses in IR', items = items })
    vim.cmd('botright copen')
  end)
end

return M
