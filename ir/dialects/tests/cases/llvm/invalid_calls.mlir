func.func @two_results(%x: !llvm.ptr) {
  // expected-error @+1 {{custom op 'llvm.call' expected function with 0 or 1 result}}
  %0:2 = llvm.call %x() : !llvm.ptr, () -> (i8, i8)
  return
}

// -----

func.func @void_result(%x: !llvm.ptr) {
  // expected-error @+1 {{custom op 'llvm.call' expected a non-void result type}}
  %0 = llvm.call %x() : !llvm.ptr, () -> !llvm.void
  return
}

// -----

func.func @no_callee() {
  // expected-error @+1 {{'llvm.call' op must have either a `callee` attribute or at least an operand}}
  "llvm.call"() <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  return
}

// -----

func.func @integer_callee(%x: i64) {
  // expected-error @+1 {{'llvm.call' op indirect call expects a pointer as callee: 'i64'}}
  llvm.call %x() : i64, () -> ()
  return
}

// -----

func.func @intrinsic_name() {
  // expected-error @+1 {{'llvm.call_intrinsic' op intrinsic name must start with 'llvm.'}}
  llvm.call_intrinsic "round"() : () -> ()
  return
}

// -----

func.func @tag_is_no_string(%x: !llvm.ptr) {
  // expected-error @+1 {{operand bundle tag must be a StringAttr}}
  "llvm.call"(%x) <{op_bundle_sizes = array<i32: 0>, op_bundle_tags = [1], operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  return
}

// -----

func.func @missing_tag(%x: !llvm.ptr) {
  // expected-error @+1 {{expected 1 operand bundle tags, but actually got 0}}
  "llvm.call"(%x) <{op_bundle_sizes = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  return
}

// -----

func.func @stated_type_is_not_variadic(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.call' op expected var_callee_type to be a variadic function type}}
  llvm.call %x() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  return
}

// -----

func.func @stated_type_has_more_parameters(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.call' op expected var_callee_type to have at most 0 parameters}}
  llvm.call %x() vararg(!llvm.func<void (i8, ...)>) : !llvm.ptr, () -> ()
  return
}

// -----

func.func @stated_type_has_another_parameter(%p: i1, %x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.call' op var_callee_type parameter type mismatch: 'i8' != 'i1'}}
  llvm.call %x(%p) vararg(!llvm.func<void (i8, ...)>) : !llvm.ptr, (i1) -> ()
  return
}

// -----

func.func @stated_type_has_a_result(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.call' op expected var_callee_type to return void}}
  llvm.call %x() vararg(!llvm.func<i8 (...)>) : !llvm.ptr, () -> ()
  return
}

// -----

func.func @stated_type_has_no_result(%x: !llvm.ptr) {
  // expected-error @+1 {{'llvm.call' op var_callee_type return type mismatch: '!llvm.void' != 'i8'}}
  %0 = llvm.call %x() vararg(!llvm.func<void (...)>) : !llvm.ptr, () -> i8
  return
}

// -----

func.func @unknown_callee() {
  // expected-error @+1 {{'llvm.call' op 'missing' does not reference a symbol in the current scope}}
  llvm.call @missing() : () -> ()
  return
}

// -----

func.func @callee_of_another_dialect() {
  // expected-error @+1 {{'llvm.call' op 'callee_of_another_dialect' does not reference a valid LLVM function or IFunc}}
  llvm.call @callee_of_another_dialect() : () -> ()
  return
}

// -----

// A variadic callee with no stated type.
llvm.func @callee(...)
// expected-error @+1 {{'llvm.call' op missing var_callee_type attribute for vararg call}}
llvm.call @callee() : () -> ()

// -----

// Too few operands for a variadic callee.
llvm.func @callee(i8, ...)
// expected-error @+1 {{'llvm.call' op incorrect number of operands (0) for varargs callee (expecting at least: 1)}}
llvm.call @callee() vararg(!llvm.func<void (...)>) : () -> ()

// -----

// Too few operands.
llvm.func @callee(i8)
// expected-error @+1 {{'llvm.call' op incorrect number of operands (0) for callee (expecting: 1)}}
llvm.call @callee() : () -> ()

// -----

// An operand of another type.
llvm.func @callee(i8)
%0 = llvm.mlir.zero : i16
// expected-error @+1 {{'llvm.call' op operand type mismatch for operand 0: 'i16' != 'i8'}}
llvm.call @callee(%0) : (i16) -> ()

// -----

// A missing result.
llvm.func @callee() -> i8
// expected-error @+1 {{'llvm.call' op expected function call to produce a value}}
llvm.call @callee() : () -> ()

// -----

// A result from a void function.
llvm.func @callee()
// expected-error @+1 {{'llvm.call' op calling function with void result must not produce values}}
%0 = llvm.call @callee() : () -> i8

// -----

// A result of another type.
llvm.func @callee() -> i8
// expected-error @+1 {{'llvm.call' op result type mismatch: 'i16' != 'i8'}}
%0 = llvm.call @callee() : () -> i16
