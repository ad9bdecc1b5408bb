" Tokens only, for previews and hovers. In a file, the server's semantic tokens refine these.
if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'mlir'

syntax iskeyword @,48-57,_,$,.
syntax keyword mlirOp module return call
syntax keyword mlirBoolean true false unit
syntax keyword mlirType index none tensor memref vector complex tuple
syntax keyword mlirKeyword affine_map affine_set array attributes dense dense_resource distinct loc sparse strided
syntax keyword mlirKeyword private public nested

syntax match mlirOp /\<\h\w*\.[[:alnum:]_.$]\+/
syntax match mlirType /\v(<|[0-9?*\]]x)@2<=([su]?i\d+|[bt]?f\d+(E\d\w*)?|index)>/
syntax match mlirType /![[:alnum:]_.$-]\+/
syntax match mlirNumber /\v-?<(0x\x+>|\d+(\.\d*([eE][-+]?\d+)?)?)/
syntax match mlirAttribute /#[[:alnum:]_.$-]\+/
syntax match mlirValue /%[[:alnum:]_.$-]\+\(#\d\+\)\?/
syntax match mlirBlock /\^[[:alnum:]_.$-]\+/
syntax match mlirSymbol /@[[:alnum:]_.$]\+/
syntax region mlirString start=/"/ skip=/\\./ end=/"\|$/
syntax match mlirComment +//.*+ contains=@Spell

highlight default link mlirOp Statement
highlight default link mlirBoolean Boolean
highlight default link mlirType Type
highlight default link mlirKeyword Keyword
highlight default link mlirNumber Number
highlight default link mlirAttribute Macro
highlight default link mlirValue Identifier
highlight default link mlirBlock Label
highlight default link mlirSymbol Function
highlight default link mlirString String
highlight default link mlirComment Comment
highlight default link @lsp.type.label.mlir Label
highlight default link @lsp.type.method.mlir Statement
