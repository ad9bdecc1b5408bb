func.func @only_a_default(%x: i8, %y: i8) -> i8 {
  cf.switch %x : i8, [default: ^end(%y : i8)]
^end(%a: i8):
  return %a : i8
}
// after canonicalize:
// | func.func @only_a_default(%arg0: i8, %arg1: i8) -> i8 {
// |   return %arg1 : i8
// | }

// -----

func.func @known_flag(%x: i8, %y: i8) -> i8 {
  %c2 = arith.constant 2 : i8
  cf.switch %c2 : i8, [default: ^no, 1: ^no, 2: ^yes]
^yes:
  return %x : i8
^no:
  return %y : i8
}
// after canonicalize:
// | func.func @known_flag(%arg0: i8, %arg1: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @case_like_the_default(%x: i8, %y: i8) -> i8 {
  cf.switch %x : i8, [default: ^no, 1: ^no, 2: ^yes]
^yes:
  return %x : i8
^no:
  return %y : i8
}
// after canonicalize:
// | func.func @case_like_the_default(%arg0: i8, %arg1: i8) -> i8 {
// |   cf.switch %arg0 : i8, [
// |     default: ^bb2,
// |     2: ^bb1
// |   ]
// | ^bb1:  // pred: ^bb0
// |   return %arg0 : i8
// | ^bb2:  // pred: ^bb0
// |   return %arg1 : i8
// | }

// -----

func.func @case_hides_a_later_one(%x: i8, %y: i8) -> i8 {
  cf.switch %x : i8, [default: ^no, 1: ^no, 1: ^yes]
^yes:
  return %x : i8
^no:
  return %y : i8
}
// LLVM differs: it drops the first, so that the second is taken
// unchanged by canonicalize

// -----

func.func @case_only_jumps(%x: i8, %y: i8) -> i8 {
  cf.switch %x : i8, [default: ^end(%x : i8), 1: ^hop(%y : i8)]
^hop(%a: i8):
  cf.br ^end(%a : i8)
^end(%b: i8):
  return %b : i8
}
// after canonicalize:
// | func.func @case_only_jumps(%arg0: i8, %arg1: i8) -> i8 {
// |   cf.switch %arg0 : i8, [
// |     default: ^bb1(%arg0 : i8),
// |     1: ^bb1(%arg1 : i8)
// |   ]
// | ^bb1(%0: i8):  // 2 preds: ^bb0, ^bb0
// |   return %0 : i8
// | }

// -----

func.func @entered_by_a_case(%x: i8, %y: i8) -> i8 {
  cf.switch %x : i8, [default: ^no, 1: ^again, 2: ^no]
^again:
  cf.switch %x : i8, [default: ^no, 1: ^yes]
^yes:
  return %x : i8
^no:
  return %y : i8
}
// after canonicalize{test-convergence=true}:
// | func.func @entered_by_a_case(%arg0: i8, %arg1: i8) -> i8 {
// |   cf.switch %arg0 : i8, [
// |     default: ^bb2,
// |     1: ^bb1
// |   ]
// | ^bb1:  // pred: ^bb0
// |   return %arg0 : i8
// | ^bb2:  // pred: ^bb0
// |   return %arg1 : i8
// | }

// -----

func.func @entered_by_the_default(%x: i8, %y: i8) -> i8 {
  cf.switch %x : i8, [default: ^again, 1: ^no]
^again:
  cf.switch %x : i8, [default: ^no, 1: ^yes, 2: ^yes]
^yes:
  return %x : i8
^no:
  return %y : i8
}
// after canonicalize:
// | func.func @entered_by_the_default(%arg0: i8, %arg1: i8) -> i8 {
// |   cf.switch %arg0 : i8, [
// |     default: ^bb1,
// |     1: ^bb3
// |   ]
// | ^bb1:  // pred: ^bb0
// |   cf.switch %arg0 : i8, [
// |     default: ^bb3,
// |     2: ^bb2
// |   ]
// | ^bb2:  // pred: ^bb1
// |   return %arg0 : i8
// | ^bb3:  // 2 preds: ^bb0, ^bb1
// |   return %arg1 : i8
// | }

// -----

func.func @negative_byte(%x: i8) {
  cf.switch %x : i8, [default: ^end, -1: ^end]
^end:
  return
}

// -----

func.func @negative_word(%x: i64) {
  cf.switch %x : i64, [default: ^end, -1: ^end]
^end:
  return
}
// LLVM differs: it prints the value as unsigned, and cannot read that back

// -----

func.func @value_past_64_bits(%x: i128) {
  "cf.switch"(%x)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<36893488147419103232> : vector<1xi128>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i128) -> ()
^end:
  return
}
// LLVM differs: it prints another value

// -----

func.func @values_of_another_type(%x: i8) {
  // expected-error @+1 {{'cf.switch' op 'flag' type ('i8') should match case value type ('i16')}}
  "cf.switch"(%x)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}

// -----

func.func @too_many_values(%x: i8) {
  // expected-error @+1 {{'cf.switch' op number of case values (2) should match number of case destinations (1)}}
  "cf.switch"(%x)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<[1, 2]> : vector<2xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^end:
  return
}
