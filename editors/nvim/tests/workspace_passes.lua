-- Needs mlir-opt-22, and a python3 that has the mlir_analyzer package. See .ci/python.
local t = dofile(vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2)) .. '/harness.lua')

local function write(path, text)
  vim.fn.writefile(vim.split(text, '\n'), path)
end

-- Each pass leaves a mark when it starts.
write(
  'mlir-analyzer.toml',
  [[
[passes]
to-xor = { python = "passes.py:to_xor" }
upstream = { command = ["mlir-opt-22", "--canonicalize", "--mlir-print-ir-after-all", "--mlir-print-ir-tree-dir=started"] }
]]
)
write(
  'passes.py',
  [[
from pathlib import Path
from mlir_analyzer import InsertionPoint
from mlir_analyzer.dialects import arith

Path("started").mkdir()

def to_xor(module):
    def visit(op):
        if op.name == "arith.addi":
            op.result.replace_all_uses_with(arith.xori(*op.operands, loc=op.location, ip=InsertionPoint(op)))
            op.erase()

    module.walk(visit)
]]
)

local function has_started()
  return vim.fn.delete('started', 'rf') == 0
end

-- The text around the function @scaled.
local function others(text)
  return (text:gsub('func.func @scaled.-\n}', ''))
end

t.test('neither pass starts in an untrusted workspace', function()
  t.open('main.mlir', '%shifted')
  local before = t.text()
  for _, pass in ipairs({ 'to-xor', 'upstream' }) do
    t.messages = {}
    vim.cmd('MlirPipeline! ' .. pass)
    t.told('trusted')
  end
  t.equal({ t.text(), has_started() }, { before, false })
end)

t.test('once it is trusted, each rewrites one function and keeps its comments', function()
  t.open('main.mlir')
  t.answer = 1
  vim.cmd.MlirTrust()
  t.eventually('trust', function()
    return t.client().config.init_options.trusted
  end)
  t.equal(has_started(), false)
  local before = t.text()
  for pass, expected in pairs({ ['to-xor'] = '%shifted = arith.xori %x, %zero', upstream = 'arith.constant 4 : i32' }) do
    t.go_to('%shifted')
    local after = t.edited('MlirPipeline! ' .. pass)
    t.contains(after, expected)
    t.contains(after, '// Twice two: 2 × 2.')
    t.equal({ others(after), has_started() }, { others(before), true })
    vim.cmd('silent undo')
  end
end)

t.finish()
