// A call of a constant becomes direct.
func.func private @callee(i8) -> i8
func.func @caller(%x: i8) -> i8 {
  %f = constant @callee : (i8) -> i8
  %r = call_indirect %f(%x) : (i8) -> i8
  return %r : i8
}
// after canonicalize:
// | func.func private @callee(i8) -> i8
// | func.func @caller(%arg0: i8) -> i8 {
// |   %0 = call @callee(%arg0) : (i8) -> i8
// |   return %0 : i8
// | }

// -----

// The attributes of arguments say how they are passed.
func.func private @callee(i8 {llvm.signext})
func.func @caller(%x: i8) {
  %f = constant @callee : (i8) -> ()
  call_indirect %f(%x) {arg_attrs = [{llvm.signext}]} : (i8) -> ()
  return
}
// LLVM differs: it drops them
// after canonicalize:
// | func.func private @callee(i8 {llvm.signext})
// | func.func @caller(%arg0: i8) {
// |   call @callee(%arg0) {arg_attrs = [{llvm.signext}]} : (i8) -> ()
// |   return
// | }

// -----

// A call is inlined.
func.func private @callee(%x: i8) -> i8 {
  return %x : i8
}
func.func @caller(%x: i8) -> i8 {
  %r = call @callee(%x) : (i8) -> i8
  return %r : i8
}
// after inline:
// | func.func @caller(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

// Either side can forbid inlining.
func.func @plain() {
  return
}
func.func @marked() attributes {no_inline} {
  return
}
func.func @caller() {
  call @plain() {no_inline} : () -> ()
  call @marked() : () -> ()
  return
}
// unchanged by inline

// -----

func.func @unknown_callee() {
  // expected-error @+1 {{'func.call' op 'missing' does not reference a valid function}}
  call @missing() : () -> ()
  return
}

// -----

func.func @too_many_operands(%x: i8) {
  // expected-error @+1 {{'func.call' op incorrect number of operands for callee}}
  call @too_many_operands(%x, %x) : (i8, i8) -> ()
  return
}

// -----

func.func @operand_type(%x: i8) {
  %0 = arith.extsi %x : i8 to i16
  // expected-error @+1 {{'func.call' op operand type mismatch: expected operand type 'i8', but provided 'i16' for operand number 0}}
  call @operand_type(%0) : (i16) -> ()
  return
}

// -----

func.func @too_many_results() {
  // expected-error @+1 {{'func.call' op incorrect number of results for callee}}
  %0 = call @too_many_results() : () -> i8
  return
}

// -----

func.func @result_type(%x: i8) -> i8 {
  // expected-error @+1 {{'func.call' op result type mismatch at index 0}}
  %0 = call @result_type(%x) : (i8) -> i16
  return %x : i8
}

// -----

func.func @indirect_operands(%x: i8, %f: (i8) -> ()) {
  // expected-error @+1 {{'func.call_indirect' op failed to verify that callee input types match argument types}}
  "func.call_indirect"(%f, %x, %x) : ((i8) -> (), i8, i8) -> ()
  return
}

// -----

func.func @indirect_results(%f: () -> i8) {
  // expected-error @+1 {{'func.call_indirect' op failed to verify that callee result types match result types}}
  %0:2 = "func.call_indirect"(%f) : (() -> i8) -> (i8, i8)
  return
}

// -----

func.func @unknown_constant() {
  // expected-error @+1 {{'func.constant' op reference to undefined function 'missing'}}
  %0 = constant @missing : () -> ()
  return
}

// -----

func.func @constant_type() {
  // expected-error @+1 {{'func.constant' op reference to function with mismatched type}}
  %0 = constant @constant_type : (i8) -> ()
  return
}
