-- Runs in a copy of editors/fixture, with the plugin installed and no configuration. See .ci/nvim.
local t = dofile(vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2)) .. '/harness.lua')

t.test('a definition file alone starts no server', function()
  vim.cmd.edit('script.py')
  t.equal(vim.lsp.get_clients({ _uninitialized = true }), {})
  vim.cmd.MlirCanonicalize()
  t.told('no server is attached')
end)

t.test('a file gets its type, comments and root, and no question', function()
  t.open('main.mlir')
  t.equal({ vim.bo.filetype, vim.bo.commentstring, t.client().root_dir }, { 'mlir', '// %s', vim.fn.getcwd() })
  t.equal(t.questions, {})
  t.equal(vim.filetype.match({ filename = 'dialect.irdl' }), 'mlir')
  for part, group in pairs({ ['arith.muli'] = 'mlirOp', ['%x'] = 'mlirValue', i32 = 'mlirType' }) do
    t.go_to(part)
    t.equal(vim.fn.synIDattr(vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), 0), 'name'), group)
  end
end)

t.test('IR is known by its other extensions, and by those of the configuration', function()
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  vim.fn.writefile({ 'ir-extensions = [', '  ".linalg", # "old"', ']' }, folder .. '/mlir-analyzer.toml')
  for _, case in ipairs({
    { 'a.ttgir', 'module {}', 'mlir' },
    { 'a.fir', 'module {}', 'mlir' },
    { 'b.fir', 'circuit Top :', 'firrtl' },
    { 'a.cir', 'module {}', 'mlir' },
    { 'b.cir', '.end', 'spice' },
    { 'a.linalg', 'module {}', 'mlir' },
    { 'a.old', 'module {}', false },
  }) do
    local name, line, expected = unpack(case)
    local buffer = vim.api.nvim_create_buf(false, true)
    vim.api.nvim_buf_set_lines(buffer, 0, -1, false, { line })
    t.equal(
      { name, vim.filetype.match({ buf = buffer, filename = folder .. '/' .. name }) or false },
      { name, expected }
    )
    vim.api.nvim_buf_delete(buffer, { force = true })
  end
end)

t.test('an error shows, and goes when it is mended', function()
  t.open('broken.mlir')
  local found = t.errors(0, 1)[1]
  t.equal({ found.lnum, found.col }, { 1, 24 })
  t.contains(found.message, "'i32' vs 'f32'")
  vim.cmd('1s/f32/i32/')
  t.errors(0, 0)
end)

t.test('a buffer gets a server once it has a name, and keeps one when it is renamed', function()
  t.open('main.mlir')
  vim.cmd.enew()
  vim.api.nvim_buf_set_lines(0, 0, -1, false, vim.fn.readfile('broken.mlir'))
  vim.bo.filetype = 'mlir'
  vim.cmd.MlirCanonicalize()
  t.told('no name')
  vim.cmd('silent write named.mlir')
  t.errors(0, 1)
  vim.cmd('silent file renamed.mlir')
  t.client()
  t.contains(t.shown('3s/%sum/%x/ | 2s/%y/%x/ | MlirGeneric'), '"func.return"(%x)')
  vim.fn.delete('named.mlir')
end)

t.test('semantic tokens after each edit are those of the whole text', function()
  t.open('main.mlir')
  local client, document = t.client(), { textDocument = vim.lsp.util.make_text_document_params() }
  local types = client.server_capabilities.semanticTokensProvider.legend.tokenTypes
  local function shown()
    local tokens = {}
    for row, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, false)) do
      for column = 0, #line - 1 do
        for _, token in ipairs(vim.lsp.semantic_tokens.get_at_pos(0, row - 1, column) or {}) do
          if token.start_col == column then
            table.insert(tokens, { token.line, column, token.end_col - column, token.type })
          end
        end
      end
    end
    return tokens
  end
  -- Not a request for the full tokens, which would replace those that the next delta is against.
  local function expected()
    local range = { start = { line = 0, character = 0 }, ['end'] = { line = vim.fn.line('$'), character = 0 } }
    local params = vim.tbl_extend('error', document, { range = range })
    local data = client:request_sync('textDocument/semanticTokens/range', params, 30000).result.data
    local tokens, row, column = {}, 0, 0
    for at = 1, #data, 5 do
      row, column = row + data[at], (data[at] == 0 and column or 0) + data[at + 1]
      table.insert(tokens, { row, column, data[at + 2], types[data[at + 3] + 1] })
    end
    return tokens
  end
  local deltas, request = 0, client.request
  client.request = function(self, method, ...)
    deltas = deltas + (method == 'textDocument/semanticTokens/full/delta' and 1 or 0)
    return request(self, method, ...)
  end
  for _, edit in ipairs({
    '',
    '1delete',
    '%s/%two/%deux/g',
    '7,14copy $',
    '2s/ : / {a = "×𝛼"} : /',
    '5,$delete',
    'undo',
  }) do
    vim.cmd('silent ' .. (edit == '' and 'redraw' or edit))
    local tokens = expected()
    t.eventually('the tokens after ' .. edit, function()
      return vim.deep_equal(shown(), tokens)
    end)
  end
  client.request = nil
  assert(deltas > 0, 'no delta was asked for')
end)

t.test('K shows the signature of an op', function()
  t.open('main.mlir', 'arith.muli')
  t.press('K')
  local window = t.eventually('a hover', function()
    return vim.b.lsp_floating_preview
  end)
  t.contains(t.text(vim.api.nvim_win_get_buf(window)), 'lhs')
end)

t.test('both actions apply from the list of code actions', function()
  local function pick(title)
    vim.ui.select = function(items, _, on_choice)
      on_choice(vim.iter(items):find(function(item)
        return item.action.title == title
      end))
    end
    return t.edited(vim.lsp.buf.code_action)
  end
  t.open('main.mlir', '%shifted')
  t.lacks(pick('Canonicalize selection'), '%shifted')
  t.go_to('func.call')
  t.contains(pick('Inline call'), 'arith.muli %delta, %delta')
end)

t.test(':MlirCanonicalize keeps comments and other functions, and is one undo step', function()
  t.open('main.mlir', '%shifted')
  local before = t.text()
  local after = t.edited('MlirCanonicalize')
  t.contains(after, '%result = arith.muli %x, %factor : i32')
  t.contains(after, '// Twice two: 2 × 2.')
  t.contains(after, 'arith.muli %again, %one')
  t.equal(t.edited('silent undo'), before)
end)

t.test(':MlirCanonicalize on a range leaves the rest', function()
  t.open('main.mlir', '%shifted')
  local after = t.edited('.MlirCanonicalize')
  t.lacks(after, '%shifted')
  t.contains(after, '%factor = arith.muli %two, %two')
end)

t.test('an edit that drops an attribute is asked about', function()
  t.open('main.mlir')
  vim.cmd('%s/%x, %zero/& {tag}/')
  t.go_to('%shifted')
  vim.cmd.MlirCanonicalize()
  t.contains(
    t.eventually('a question', function()
      return t.questions[1]
    end),
    'tag'
  )
  t.contains(t.text(), '{tag}')
  t.answer = 1
  t.lacks(t.edited('MlirCanonicalize'), '{tag}')
end)

t.test(':MlirInline works at the cursor and on a range, and says why it cannot', function()
  t.open('main.mlir', '%squared =')
  t.lacks(t.edited('MlirInline'), 'func.call')
  vim.cmd('silent undo')
  t.lacks(t.edited('%MlirInline'), 'func.call')
  t.go_to('%over')
  vim.cmd.MlirInline()
  t.told('the cursor is not on a call')
end)

t.test(':MlirPipeline previews each pass, and applies on <CR>', function()
  t.open('main.mlir', '%delta')
  local source, before = vim.api.nvim_get_current_buf(), t.text()
  t.lacks(t.shown('MlirPipeline canonicalize,cse'), '%again')
  t.equal(vim.wo.diff, true)
  t.press(']p')
  t.contains(vim.wo.winbar, '1/2 canonicalize')
  t.contains(t.text(), 'arith.addi %squared, %again')
  t.press(']p')
  t.contains(vim.wo.winbar, '2/2 cse')
  t.equal(t.text(source), before)
  t.press('<CR>')
  t.equal({ vim.api.nvim_get_current_buf(), vim.fn.tabpagenr('$') }, { source, 1 })
  t.eventually('the edit', function()
    return t.has(t.text(), 'arith.addi %squared, %delta')
  end)
end)

t.test('a preview that is closed or out of date changes nothing', function()
  t.open('main.mlir', '%delta')
  local source, before = vim.api.nvim_get_current_buf(), t.text()
  t.shown('MlirPipeline cse')
  t.press('q')
  t.equal({ t.text(), vim.fn.tabpagenr('$'), vim.wo.diff }, { before, 1, false })
  t.shown('MlirPipeline cse')
  vim.api.nvim_buf_set_lines(source, 0, 0, false, { '// New.' })
  t.press('<CR>')
  t.told('the buffer has changed')
  t.equal(t.text(), '// New.\n' .. before)
end)

t.test(':MlirPipeline! applies at once, and names an unknown pass', function()
  t.open('main.mlir')
  t.lacks(t.edited('17,25MlirPipeline! cse'), '%again')
  vim.cmd('MlirPipeline no-such-pass')
  t.told('no-such-pass')
end)

t.test('a pipeline that drops an attribute is asked about', function()
  t.open('main.mlir')
  vim.cmd('%s/%x, %zero/& {tag}/')
  t.go_to('%shifted')
  vim.cmd('MlirPipeline! canonicalize')
  t.eventually('a question', function()
    return t.has(t.questions[1] or '', 'drops tag')
  end)
  t.contains(t.text(), '{tag}')
  t.answer = 1
  t.lacks(t.edited('MlirPipeline! canonicalize'), '{tag}')
end)

t.test(':MlirPipeline completes passes and options', function()
  t.open('main.mlir')
  t.equal(vim.fn.getcompletion('MlirPipeline cse,canoni', 'cmdline'), { 'cse,canonicalize' })
  t.equal(vim.fn.getcompletion('MlirPipeline canonicalize{max-it', 'cmdline'), { 'canonicalize{max-iterations=' })
end)

t.test(':MlirGeneric and :MlirReproducer open their text beside the file', function()
  t.open('main.mlir', '%product')
  t.contains(t.shown('MlirGeneric'), '"arith.muli"(%x, %x)')
  t.press('q')
  t.go_to('func.call')
  local reproducer = t.shown('MlirReproducer')
  t.contains(reproducer, 'func.func private @square')
  t.lacks(reproducer, '@clamp')
end)

t.test('each reproducer is a document of its own, and no file until it is saved', function()
  t.open('main.mlir', 'func.call')
  t.shown('MlirReproducer')
  local first = vim.api.nvim_get_current_buf()
  vim.cmd.wincmd('p')
  t.go_to('%over')
  t.shown('MlirReproducer')
  vim.fn.win_gotoid(vim.fn.bufwinid(first))
  t.client()
  t.go_to('call @square')
  t.lacks(t.edited('MlirInline'), 'call @square')
  t.equal({ vim.fn.expand('%:t'), vim.fn.glob('*.repro*') }, { 'main.repro1.mlir', '' })
end)

t.test(':MlirDumpChange and the lens show what a pass did', function()
  t.open('log.mlir', 'Canonicalizer')
  t.contains(t.shown('MlirDumpChange'), 'return %x')
  t.contains(t.text(vim.fn.winbufnr(1)), 'arith.addi')
  t.press('q')
  local client, document = t.client(), { textDocument = vim.lsp.util.make_text_document_params() }
  local lens = client:request_sync('textDocument/codeLens', document, 30000).result[1]
  client:exec_cmd(client:request_sync('codeLens/resolve', lens, 30000).result.command)
  t.eventually('the diff', function()
    return vim.wo.diff
  end)
end)

t.test('a lens follows its dump through an edit', function()
  local function lens_is_on(row)
    t.eventually('a lens on row ' .. row, function()
      -- A running script is never idle.
      vim.api.nvim_exec_autocmds('CursorHold', { buffer = 0 })
      local found = vim.lsp.codelens.get(vim.fn.has('nvim-0.12') == 1 and { bufnr = 0 } or 0)[1]
      local lens = found and (found.lens or found)
      return lens and lens.range.start.line == row
    end)
  end
  t.open('log.mlir')
  vim.cmd.redraw()
  lens_is_on(7)
  vim.cmd('3copy 3 | 4s/%zero/%other/ | redraw')
  lens_is_on(8)
end)

t.test('the server follows unsaved edits to its configuration without attaching', function()
  t.open('main.mlir')
  vim.cmd.edit('mlir-analyzer.toml')
  vim.api.nvim_buf_set_lines(0, 0, 0, false, { 'no-such-key = 1' })
  t.contains(t.errors(0, 1)[1].message, 'no-such-key')
  t.equal(vim.lsp.get_clients({ bufnr = 0 }), {})
  vim.cmd.buffer('main.mlir')
  t.eventually('the status', function()
    return require('mlir-analyzer').status() == 'MLIR: definitions failed'
  end)
end)

t.test('an op comes from a .td file of the workspace, as it is being edited', function()
  t.open('toy.mlir', 'toy.twice')
  local ir = vim.api.nvim_get_current_buf()
  vim.lsp.buf.definition()
  t.eventually('the definition', function()
    return t.has(vim.fn.getline('.'), 'def Toy_TwiceOp')
  end)
  local definitions = vim.api.nvim_get_current_buf()
  t.contains(t.shown('MlirUses'), 'toy.twice %half_way')
  t.errors(ir, 0)
  vim.api.nvim_buf_set_lines(definitions, 8, 9, false, { 'let arguments = (ins F32:$input);' })
  t.eventually('an error', function()
    return vim.diagnostic.count(ir)[vim.diagnostic.severity.ERROR]
  end)
  vim.cmd.bdelete({ count = definitions, bang = true })
  t.errors(ir, 0)
end)

local function becomes(trusted)
  t.eventually('trusted = ' .. tostring(trusted), function()
    return t.client().config.init_options.trusted == trusted
  end)
end

t.test('trust is asked for, and lasts until it is revoked or the file changes', function()
  t.open('main.mlir')
  vim.cmd.MlirTrust()
  t.equal({ #t.questions, t.client().config.init_options.trusted }, { 1, false })
  t.answer = 1
  vim.cmd.MlirTrust()
  becomes(true)
  t.contains(vim.secure.read('mlir-analyzer.toml'), 'pipelines')
  vim.cmd.MlirUntrust()
  becomes(false)
  vim.cmd.MlirTrust()
  becomes(true)
  vim.fn.writefile({ '# Changed.' }, 'mlir-analyzer.toml', 'a')
  becomes(false)
end)

t.test('trust in one mlir-analyzer.toml does not extend to another', function()
  for _, folder in ipairs({ 'nested', 'moved', 'linked' }) do
    vim.fn.mkdir(folder)
  end
  vim.fn.writefile({}, 'moved/mlir-analyzer.toml')
  assert(vim.uv.fs_symlink('../mlir-analyzer.toml', 'linked/mlir-analyzer.toml'))
  t.open('nested/a.mlir')
  t.answer = 1
  vim.cmd.MlirTrust()
  becomes(true)
  vim.fn.writefile({}, 'nested/mlir-analyzer.toml')
  becomes(false)
  t.open('main.mlir')
  becomes(true)
  vim.cmd('silent saveas moved/a.mlir')
  becomes(false)
  t.open('linked/a.mlir')
  becomes(false)
  vim.cmd.MlirTrust()
  t.told('link')
end)

t.test(':MlirRestart starts a new server', function()
  t.open('main.mlir', '%shifted')
  local old = t.client()
  vim.cmd.MlirRestart()
  assert(t.client().id ~= old.id, 'the old server is still attached')
  t.lacks(t.edited('MlirCanonicalize'), '%shifted')
end)

t.test('on Windows the binary is named in full, and never from the current folder', function()
  local has, path, installed = vim.fn.has, vim.env.PATH, vim.fn.exepath('mlir-analyzer')
  assert(vim.uv.fs_symlink(installed, 'mlir-analyzer'))
  vim.fn.has = function(feature)
    return feature == 'win32' and 1 or has(feature)
  end
  vim.env.PATH = '.;;' .. vim.fs.dirname(installed)
  local binary = require('mlir-analyzer.server').default_binary()
  vim.fn.has, vim.env.PATH = has, path
  t.equal(binary, installed)
end)

t.test(':help has each command', function()
  for name in pairs(vim.api.nvim_get_commands({})) do
    if vim.startswith(name, 'Mlir') then
      vim.cmd.help(':' .. name)
      t.contains(vim.fn.getline('.'), '*:' .. name .. '*')
    end
  end
end)

t.test(':checkhealth passes, and fails without the binary', function()
  local function health()
    vim.cmd('silent checkhealth mlir-analyzer')
    t.eventually('the report', function()
      return vim.bo.filetype == 'checkhealth'
    end)
    return t.text()
  end
  t.open('main.mlir')
  local report = health()
  t.contains(report, 'OK mlir-analyzer ')
  t.contains(report, 'Workspace ' .. vim.fn.getcwd())
  t.lacks(report, 'ERROR')
  t.lacks(report, 'WARNING')
  vim.cmd.bwipeout()
  vim.lsp.config('mlir-analyzer', { cmd = { 'no-such-binary', 'lsp' } })
  t.contains(health(), 'ERROR cannot find no-such-binary')
end)

t.finish()
