func.func @too_many_values(%x: i8) {
  // expected-error @+1 {{'llvm.switch' op expects number of case values to match number of case destinations}}
  "llvm.switch"(%x)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<[1, 2]> : vector<2xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}

// -----

func.func @values_of_another_type(%x: i8) {
  // expected-error @+1 {{expects case value type to match condition value type}}
  "llvm.switch"(%x)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}

// -----

// A value from a void function.
llvm.func @f(%x: i8) {
  // expected-error @+1 {{'llvm.return' op expected no operands}}
  llvm.return %x : i8
}

// -----

// No value.
llvm.func @f() -> i8 {
  // expected-error @+1 {{'llvm.return' op expected 1 operand}}
  llvm.return
}

// -----

// A value of another type.
llvm.func @f(%x: i8) -> i16 {
  // expected-error @+1 {{'llvm.return' op mismatching result types}}
  llvm.return %x : i8
}

// -----

// A landing pad that catches nothing.
llvm.func @f() attributes {personality = @f} {
  // expected-error @+1 {{landingpad instruction expects at least one clause or cleanup attribute}}
  %0 = llvm.landingpad : i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{llvm.landingpad needs to be in a function with a personality}}
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}

// -----

llvm.func @f() attributes {personality = @f} {
  // expected-error @+1 {{first operation in unwind destination should be a llvm.landingpad operation}}
  llvm.invoke @f() to ^done unwind ^done : () -> ()
^done:
  llvm.return
}
