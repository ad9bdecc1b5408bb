local M = { messages = {}, questions = {}, answer = 2 }

vim.notify = function(message)
  table.insert(M.messages, message)
end
vim.fn.confirm = function(question)
  table.insert(M.questions, question)
  return M.answer
end

function M.eventually(what, condition)
  local result
  local function holds()
    result = condition()
    return result
  end
  assert(vim.wait(30000, holds, 10), 'timed out waiting for ' .. what)
  return result
end

function M.equal(actual, expected)
  assert(vim.deep_equal(actual, expected), ('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)))
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), '\n')
end

function M.has(text, part)
  return text:find(part, 1, true) ~= nil
end

function M.contains(text, part)
  assert(M.has(text, part), ('expected %q in:\n%s'):format(part, text))
end

function M.lacks(text, part)
  assert(not M.has(text, part), ('expected no %q in:\n%s'):format(part, text))
end

function M.client()
  return M.eventually('the server', function()
    return require('mlir-analyzer.server').clients(0)[1]
  end)
end

function M.go_to(part)
  assert(vim.fn.search('\\V' .. part, 'cw') > 0, 'no ' .. part)
end

function M.open(file, part)
  vim.cmd.edit(file)
  M.client()
  if part then
    M.go_to(part)
  end
end

function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'mx', false)
end

-- Runs the action, and returns the buffer's text once that has changed.
function M.edited(action)
  local buffer = vim.api.nvim_get_current_buf()
  local before = M.text(buffer)
  if type(action) == 'string' then
    vim.cmd(action)
  else
    action()
  end
  M.eventually('an edit', function()
    return M.text(buffer) ~= before
  end)
  return M.text(buffer)
end

-- Runs the command, and returns the text of the window that it opens.
function M.shown(command)
  local window = vim.api.nvim_get_current_win()
  vim.cmd(command)
  M.eventually('a new window', function()
    return vim.api.nvim_get_current_win() ~= window
  end)
  return M.text()
end

function M.told(part)
  M.eventually('the message ' .. part, function()
    return M.has(table.concat(M.messages, '\n'), part)
  end)
end

function M.errors(buffer, count)
  return M.eventually(count .. ' errors', function()
    local errors = vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })
    return #errors == count and errors
  end)
end

local failures = 0

function M.test(name, body)
  M.messages, M.questions, M.answer, vim.v.errmsg = {}, {}, 2, ''
  local passed, failure = xpcall(function()
    body()
    M.equal(vim.v.errmsg, '')
  end, debug.traceback)
  io.write(passed and 'ok    ' or 'FAIL  ', name, '\n')
  if not passed then
    failures = failures + 1
    io.write(failure, '\nmessages: ', vim.inspect(M.messages), '\n')
  end
  vim.cmd('silent! tabonly! | silent! only! | silent %bwipeout!')
end

function M.finish()
  vim.cmd(failures == 0 and 'qall!' or 'cquit!')
end

return M
