-- Plugin managers put a repository's root on 'runtimepath'. The Neovim plugin is in editors/nvim.
local here = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p')
local plugin = vim.fs.joinpath(vim.fs.dirname(vim.fs.dirname(here)), 'editors', 'nvim')
vim.opt.runtimepath:prepend(plugin)
dofile(vim.fs.joinpath(plugin, 'plugin', 'mlir-analyzer.lua'))
