-- Tells the type of a file whose extension alone does not.
local server = require('mlir-analyzer.server')

local M = {}

local TELLING_LINES = 200

---@param buffer? integer
---@return string[]
local function top_lines(buffer)
  if not buffer or not vim.api.nvim_buf_is_loaded(buffer) then
    return {}
  end
  return vim.api.nvim_buf_get_lines(buffer, 0, TELLING_LINES, false)
end

--- FIRRTL begins with a comment, its version or its circuit.
---@param _ string
---@param buffer? integer
---@return string
function M.of_fir(_, buffer)
  for _, line in ipairs(top_lines(buffer)) do
    if line:find('^%s*;') or line:find('^%s*FIRRTL ') or line:find('^%s*circuit ') then
      return 'firrtl'
    elseif line:find('%S') and not line:find('^%s*//') then
      break
    end
  end
  return 'mlir'
end

--- SPICE has comments, and commands such as `.end`.
---@param _ string
---@param buffer? integer
---@return string
function M.of_cir(_, buffer)
  for _, line in ipairs(top_lines(buffer)) do
    if line:find('^%s*%*') or line:find('^%s*%.%a') then
      return 'spice'
    end
  end
  return 'mlir'
end

--- By the `ir-extensions` of the nearest configuration. No server runs yet that could be asked.
---@param path string
---@return string?
function M.by_configuration(path)
  local config = vim.fs.find(server.CONFIG_FILE, { path = vim.fs.dirname(path), upward = true, type = 'file' })[1]
  if not config or vim.fn.filereadable(config) == 0 then
    return nil
  end
  local text = '\n' .. table.concat(vim.fn.readfile(config), '\n'):gsub('#[^\n]*', '')
  local list = text:match('\n%s*ir%-extensions%s*=%s*(%b[])') or ''
  for extension in list:gmatch('["\']%.*([^"\']+)["\']') do
    if vim.endswith(path:lower(), '.' .. extension:lower()) then
      return 'mlir'
    end
  end
end

return M
