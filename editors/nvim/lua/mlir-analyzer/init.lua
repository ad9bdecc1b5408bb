local M = {}

--- For a status line: what the current buffer's server is busy with or failed at, or else nothing.
---@return string
function M.status()
  local server = require('mlir-analyzer.server')
  local client = server.clients(0)[1]
  local status = client and server.status_of(client)
  return status and status.state ~= 'ready' and ('MLIR: definitions ' .. status.state) or ''
end

return M
