func.func @no_regions_allowed() {
  // expected-error @+1 {{'ub.poison' op requires zero regions}}
  %0 = "ub.poison"() ({}) : () -> i8
  return
}

// -----

// One region is needed.
// expected-error @+1 {{'builtin.module' op requires one region}}
"builtin.module"() : () -> ()

// -----

func.func @two_regions_needed(%p: i1) {
  // expected-error @+1 {{'scf.if' op expected 2 regions}}
  "scf.if"(%p) ({}) : (i1) -> ()
  return
}

// -----

func.func @no_results_allowed(%p: i1) {
  // expected-error @+1 {{'cf.assert' op requires zero results}}
  %0 = "cf.assert"(%p) <{msg = "text"}> : (i1) -> i8
  return
}

// -----

func.func @one_result_needed() {
  // expected-error @+1 {{'ub.poison' op requires one result}}
  "ub.poison"() : () -> ()
  return
}

// -----

func.func @two_results_needed(%x: i8) {
  // expected-error @+1 {{'arith.mulsi_extended' op expected 2 results}}
  %0 = "arith.mulsi_extended"(%x, %x) : (i8, i8) -> i8
  return
}

// -----

func.func @no_successors_allowed() {
  // expected-error @+1 {{'ub.unreachable' op requires 0 successors but found 1}}
  "ub.unreachable"()[^end] : () -> ()
^end:
  return
}

// -----

func.func @one_successor_needed() {
  // expected-error @+1 {{'cf.br' op requires 1 successor but found 0}}
  "cf.br"() : () -> ()
^end:
  return
}

// -----

func.func @at_least_one_successor_needed(%x: i8) {
  // expected-error @+1 {{'cf.switch' op requires at least 1 successors but found 0}}
  "cf.switch"(%x) <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}

// -----

func.func @no_operands_allowed(%x: i8) {
  // expected-error @+1 {{'ub.poison' op requires zero operands}}
  %0 = "ub.poison"(%x) : (i8) -> i8
  return
}

// -----

func.func @one_operand_needed() {
  // expected-error @+1 {{'arith.negf' op requires a single operand}}
  %0 = "arith.negf"() : () -> f32
  return
}

// -----

func.func @two_operands_needed(%x: i8) {
  // expected-error @+1 {{'arith.addi' op expected 2 operands, but found 1}}
  %0 = "arith.addi"(%x) : (i8) -> i8
  return
}

// -----

func.func @at_least_one_operand_needed() {
  // expected-error @+1 {{'func.call_indirect' op expected 1 or more operands, but found 0}}
  "func.call_indirect"() : () -> ()
  return
}

// -----

func.func @optional_operand_twice(%x: i8) {
  // expected-error @+1 {{'llvm.return' op operand group starting at #0 requires 0 or 1 element, but found 2}}
  "llvm.return"(%x, %x) : (i8, i8) -> ()
^end:
  return
}

// -----

func.func @segments_do_not_add_up(%p: i1) {
  // expected-error @+1 {{'cf.cond_br' op operand count (1) does not match with the total size (2) specified in attribute 'operandSegmentSizes'}}
  "cf.cond_br"(%p)[^end, ^end] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1) -> ()
^end:
  return
}

// -----

func.func @negative_segment(%p: i1) {
  // expected-error @+1 {{'cf.cond_br' op 'operandSegmentSizes' attribute cannot have negative elements}}
  "cf.cond_br"(%p)[^end, ^end] <{operandSegmentSizes = array<i32: 1, 1, -1>}> : (i1) -> ()
^end:
  return
}

// -----

func.func @nested_segments_do_not_add_up(%x: i8) {
  // expected-error @+1 {{'cf.switch' op caseOperands count (0) does not match with the total size (1) specified in attribute 'case_operand_segments'}}
  "cf.switch"(%x)[^end, ^end] <{case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}

// -----

func.func @too_few_segments() {
  // expected-error @+1 {{'resultSegmentSizes' attribute for specifying result segments must have 2 elements, but got 1}}
  %0 = "sample.result_segments"() <{resultSegmentSizes = array<i32: 1>}> : () -> i8
  return
}

// -----

func.func @segments_of_another_type() {
  // expected-error @+1 {{requires dense i32 array attribute 'resultSegmentSizes'}}
  %0 = "sample.result_segments"() <{resultSegmentSizes = array<i64: 1, 0>}> : () -> i8
  return
}
