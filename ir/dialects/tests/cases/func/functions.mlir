// Visibility, attributes, and results in parentheses.
func.func private @declared(i8 {my.flag}, f32) -> (i8 {my.flag}, () -> ()) attributes {my.note = 1}
func.func nested @defined(%x: i8 {my.flag}) -> (() -> ()) {
  %f = constant @empty : () -> ()
  return %f : () -> ()
}
func.func public @empty() {
  return
}

// -----

// A public declaration.
// expected-error @+1 {{'func.func' op symbol declaration cannot have public visibility}}
func.func @declared()

// -----

// A name after a type.
// expected-error @+1 {{custom op 'func.func' expected type instead of SSA identifier}}
func.func private @mixed(i8, %x: i8)

// -----

// A type after a name.
// expected-error @+1 {{custom op 'func.func' expected SSA identifier}}
func.func private @mixed(%x: i8, i8)

// -----

// Empty braces.
// expected-error @+1 {{custom op 'func.func' expected non-empty function body}}
func.func @empty() {}

// -----

// An attribute that the syntax spells.
// expected-error @+1 {{custom op 'func.func' 'sym_name' is an inferred attribute and should not be specified in the explicit attribute dictionary}}
func.func private @named() attributes {sym_name = "other"}

// -----

func.func @returns_too_many(%x: i8) {
  // expected-error @+1 {{'func.return' op has 1 operands, but enclosing function (@returns_too_many) returns 0}}
  return %x : i8
}

// -----

func.func @returns_another_type(%x: i8) -> i16 {
  // expected-error @+1 {{type of return operand 0 ('i8') doesn't match function result type ('i16') in function @returns_another_type}}
  return %x : i8
}
