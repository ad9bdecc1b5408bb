-- The code actions that have commands of their own.
local Target = require('mlir-analyzer.target')
local server = require('mlir-analyzer.server')

local M = {}

---@param target mlir.Target
---@param action lsp.CodeAction
local function apply(target, action)
  target:request('codeAction/resolve', action, function(resolved)
    -- The title is the server's only warning of what the edit drops, and no picker has shown it.
    target:apply(resolved.edit, action.title:find('(drops ', 1, true) and action.title)
  end)
end

---@param kind string
---@return fun(command: mlir.Command)
local function action_of_kind(kind)
  return function(command)
    local target = Target.of(command)
    if not target then
      return
    end
    local context = { diagnostics = {}, only = { kind } }
    local params = { textDocument = { uri = target.uri }, range = target.range, context = context }
    target:request('textDocument/codeAction', params, function(actions)
      local action = vim.iter(actions or {}):find(function(offered)
        return offered.kind == kind
      end)
      if action and not action.disabled then
        apply(target, action)
      else
        server.notify(action and action.disabled.reason or 'this action does not apply here')
      end
    end)
  end
end

M.canonicalize = action_of_kind('refactor.rewrite.canonicalize')
M.inline = action_of_kind('refactor.inline')

return M
