// A name twice.
func.func private @twice()
// expected-error @+1 {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

// An unknown visibility.
// expected-error @+1 {{'builtin.module' op visibility expected to be one of ["public", "private", "nested"], but got "secret"}}
module @inner attributes {sym_visibility = "secret"} {
}

// -----

func.func @symbol_outside_a_table() {
  // expected-error @+1 {{'func.func' op symbol's parent must have the SymbolTable trait}}
  func.func private @inner()
  return
}

// -----

func.func @table_with_two_regions() {
  // expected-error @+1 {{Operations with a 'SymbolTable' must have exactly one region}}
  "sample.table"() ({}, {}) : () -> ()
  return
}

// -----

func.func @table_with_no_block() {
  // expected-error @+1 {{Operations with a 'SymbolTable' must have exactly one block}}
  "sample.table"() ({}) : () -> ()
  return
}

// -----

// Attributes for too many arguments.
// expected-error @+1 {{'func.func' op expects argument attribute array to have the same number of elements as the number of function arguments, got 1, but expected 0}}
func.func private @declared() attributes {arg_attrs = [{}]}

// -----

// Attributes for too many results.
// expected-error @+1 {{'func.func' op expects result attribute array to have the same number of elements as the number of function results, got 1, but expected 0}}
func.func private @declared() attributes {res_attrs = [{}]}

// -----

// An argument's attribute of no dialect.
// expected-error @+1 {{'func.func' op arguments may only have dialect attributes}}
func.func private @declared(i8 {flag})

// -----

// A result's attribute of no dialect.
// expected-error @+1 {{'func.func' op results may only have dialect attributes}}
func.func private @declared() -> (i8 {flag})

// -----

// Too few arguments in the body.
// expected-error @+1 {{'func.func' op entry block must have 1 arguments to match function signature}}
"func.func"() <{sym_name = "defined", function_type = (i8) -> ()}> ({
  func.return
}) : () -> ()

// -----

// An argument of another type in the body.
// expected-error @+1 {{'func.func' op type of entry block argument #0('i16') must match the type of the corresponding argument in function signature('i8')}}
"func.func"() <{sym_name = "defined", function_type = (i8) -> ()}> ({
^entry(%x: i16):
  func.return
}) : () -> ()
