func.func @missing_attribute(%p: i1) {
  // expected-error @+1 {{'cf.assert' op requires attribute 'msg'}}
  "cf.assert"(%p) : (i1) -> ()
  return
}

// -----

func.func @attribute_of_another_type() {
  // expected-error @+1 {{'index.constant' op attribute 'value' failed to satisfy constraint: index attribute}}
  %0 = "index.constant"() <{value = 1 : i8}> : () -> index
  return
}

// -----

func.func @result_type() {
  // expected-error @+1 {{'index.sizeof' op result #0 must be index, but got 'i8'}}
  %0 = "index.sizeof"() : () -> i8
  return
}

// -----

func.func @variadic_operand_type(%x: index) {
  // expected-error @+1 {{'llvm.br' op operand #0 must be variadic of LLVM dialect-compatible type, but got 'index'}}
  "llvm.br"(%x)[^end] : (index) -> ()
^end(%a: index):
  return
}

// -----

// A region with too few blocks.
// expected-error @+1 {{'builtin.module' op region #0 ('bodyRegion') failed to verify constraint: region with 1 blocks}}
"builtin.module"() ({}) : () -> ()

// -----

func.func @too_few_blocks() {
  // expected-error @+1 {{region #0 ('body') failed to verify constraint: region with at least 1 blocks}}
  "sample.at_least_one_block"() ({}) : () -> ()
  return
}

// -----

func.func @too_many_blocks() {
  // expected-error @+1 {{region #0 ('body') failed to verify constraint: region with at most 1 blocks}}
  "sample.at_most_one_block"() ({
    ub.unreachable
^second:
    ub.unreachable
  }) : () -> ()
  return
}

// -----

func.func @types_must_match() {
  // expected-error @+1 {{'arith.constant' op failed to verify that all of {value, result} have same type}}
  %0 = "arith.constant"() <{value = 1 : i8}> : () -> i16
  return
}

// -----

func.func @derived_type(%x: complex<f32>) {
  // expected-error @+1 {{'complex.re' op failed to verify that complex element type matches result type}}
  %0 = "complex.re"(%x) : (complex<f32>) -> f64
  return
}

// -----

func.func @inferred_type(%x: i8) {
  // expected-error @+1 {{inferred type(s) 'i8' are incompatible with return type(s) of operation 'i16'}}
  %0 = "sample.inferred"(%x) : (i8) -> i16
  return
}
