-- :MlirPipeline
local Target = require('mlir-analyzer.target')
local diff = require('mlir-analyzer.diff')
local server = require('mlir-analyzer.server')

local M = {}

local COMPLETION_TIMEOUT_MS = 2000

---@class mlir.Snapshot
---@field pass string
---@field text string
---@field patterns { name: string, count: integer }[]

--- The whole change, and then each pass's if there are several.
---@param pipeline string
---@param snapshots mlir.Snapshot[]
---@return mlir.Change[]
local function changes_of(pipeline, snapshots)
  local changes = { { title = pipeline, before = snapshots[1].text, after = snapshots[#snapshots].text } }
  for index = 2, #snapshots > 2 and #snapshots or 0 do
    local before, after = snapshots[index - 1], snapshots[index]
    local title = ('%d/%d %s'):format(index - 1, #snapshots - 1, after.pass)
    table.insert(changes, { title = title, before = before.text, after = after.text })
  end
  return changes
end

---@param command mlir.Command
function M.run(command)
  local target = Target.of(command)
  if not target then
    return
  end
  local arguments = { pipeline = command.args }
  local function apply()
    target:execute('runPipeline', arguments, function(result)
      local dropped = table.concat(result.droppedAttributes, ', ')
      target:apply(result.edit, dropped ~= '' and ('Run %s (drops %s)'):format(command.args, dropped) or nil)
    end)
  end
  if command.bang then
    return apply()
  end
  target:execute('tracePipeline', arguments, function(snapshots)
    local function is_changed(snapshot)
      return snapshot.text ~= snapshots[1].text
    end
    if vim.iter(snapshots):any(is_changed) then
      diff.show(changes_of(command.args, snapshots), apply)
    else
      server.notify(command.args .. ' changes nothing')
    end
  end)
end

---@return { name: string, options?: { name: string }[] }[]
local function passes()
  local client = server.clients(0)[1]
  local params = { command = 'mlir-analyzer.passes', arguments = { { uri = vim.uri_from_bufnr(0) } } }
  local answer = client and client:request_sync('workspace/executeCommand', params, COMPLETION_TIMEOUT_MS, 0)
  return answer and answer.result or {}
end

--- The names of passes, and between braces the names of that pass's options.
---@param lead string
---@param line string
---@param column integer
---@return string[]
function M.complete(lead, line, column)
  local kept, typed = lead:match('^(.-)([%w_-]*)$')
  local open_pass = line:sub(1, column):match('([%w_-]+){[^}]*$')
  local names = {}
  for _, pass in ipairs(passes()) do
    if not open_pass then
      table.insert(names, pass.name)
    elseif pass.name == open_pass and not vim.endswith(kept, '=') then
      for _, option in ipairs(pass.options or {}) do
        table.insert(names, option.name .. '=')
      end
    end
  end
  table.sort(names)
  local function completed(name)
    return vim.startswith(name, typed) and kept .. name or nil
  end
  return vim.iter(names):map(completed):totable()
end

return M
