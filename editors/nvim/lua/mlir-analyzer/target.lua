local server = require('mlir-analyzer.server')

--- What a command works on: a range of one version of a buffer.
---@class mlir.Target
---@field client vim.lsp.Client
---@field buffer integer
---@field uri string
---@field range lsp.Range
---@field private changedtick integer
local Target = {}
Target.__index = Target

---@alias mlir.Command vim.api.keyset.create_user_command.command_args

--- The command's lines, or else the cursor. With no server, it tells the user and returns nothing.
---@param command? mlir.Command
---@return mlir.Target?
function Target.of(command)
  local buffer = vim.api.nvim_get_current_buf()
  local client = server.clients(buffer)[1]
  if vim.api.nvim_buf_get_name(buffer) == '' then
    return server.notify('this buffer has no name; give it one with :file or :write')
  elseif not client then
    return server.notify('no server is attached to this buffer. See :checkhealth mlir-analyzer')
  end
  local range = vim.lsp.util.make_range_params(0, client.offset_encoding).range
  if command and command.range > 0 then
    local length = vim.str_utfindex(vim.fn.getline(command.line2), client.offset_encoding)
    range = {
      start = { line = command.line1 - 1, character = 0 },
      ['end'] = { line = command.line2 - 1, character = length },
    }
  end
  local uri, changedtick = vim.uri_from_bufnr(buffer), vim.b[buffer].changedtick
  return setmetatable({ client = client, buffer = buffer, uri = uri, range = range, changedtick = changedtick }, Target)
end

--- An answer is about the text that the user chose, so none is asked for or used once that has changed.
---@private
---@return boolean
function Target:confirm_unchanged()
  local is_unchanged = vim.api.nvim_buf_is_loaded(self.buffer) and vim.b[self.buffer].changedtick == self.changedtick
  if not is_unchanged then
    server.notify('the buffer has changed; run the command again')
  end
  return is_unchanged
end

--- A refusal is shown to the user instead of being passed on.
---@param method vim.lsp.protocol.Method.ClientToServer.Request
---@param params table
---@param on_result fun(result: any)
function Target:request(method, params, on_result)
  local function on_answer(failure, result)
    if failure then
      server.notify(failure.message)
    elseif self:confirm_unchanged() then
      on_result(result)
    end
  end
  if self:confirm_unchanged() and not self.client:request(method, params, on_answer, self.buffer) then
    server.notify('the server has stopped; run the command again')
  end
end

---@param name string One of the server's commands, without its prefix.
---@param arguments table Those beside the URI and the range.
---@param on_result fun(result: any)
function Target:execute(name, arguments, on_result)
  local argument = vim.tbl_extend('force', { uri = self.uri, range = self.range }, arguments)
  self:request('workspace/executeCommand', { command = 'mlir-analyzer.' .. name, arguments = { argument } }, on_result)
end

---@param edit lsp.WorkspaceEdit
---@param warning? string Of what the edit drops; the user is asked first.
function Target:apply(edit, warning)
  if (not warning or vim.fn.confirm(warning .. '?', '&Yes\n&No', 2) == 1) and self:confirm_unchanged() then
    vim.lsp.util.apply_workspace_edit(edit, self.client.offset_encoding)
  end
end

return Target
