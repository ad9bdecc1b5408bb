func.func @add_to_a_sum(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %a = arith.addi %x, %c3 overflow<nsw, nuw> : i8
  %r = arith.addi %a, %c3 overflow<nsw, nuw> : i8
  return %r : i8
}
// after canonicalize:
// | func.func @add_to_a_sum(%arg0: i8) -> i8 {
// |   %c6_i8 = arith.constant 6 : i8
// |   %0 = arith.addi %arg0, %c6_i8 overflow<nsw, nuw> : i8
// |   return %0 : i8
// | }

// -----

func.func @sum_of_constants_wraps(%x: i8) -> i8 {
  %c100 = arith.constant 100 : i8
  %a = arith.addi %x, %c100 overflow<nsw, nuw> : i8
  %r = arith.addi %a, %c100 overflow<nsw, nuw> : i8
  return %r : i8
}
// LLVM differs: it keeps `nsw`, which makes the result poison for -100
// after canonicalize:
// | func.func @sum_of_constants_wraps(%arg0: i8) -> i8 {
// |   %c-56_i8 = arith.constant -56 : i8
// |   %0 = arith.addi %arg0, %c-56_i8 overflow<nuw> : i8
// |   return %0 : i8
// | }

// -----

func.func @only_one_op_promises(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %c4 = arith.constant 4 : i8
  %a = arith.addi %x, %c3 : i8
  %r = arith.addi %a, %c4 overflow<nsw> : i8
  return %r : i8
}
// after canonicalize:
// | func.func @only_one_op_promises(%arg0: i8) -> i8 {
// |   %c7_i8 = arith.constant 7 : i8
// |   %0 = arith.addi %arg0, %c7_i8 : i8
// |   return %0 : i8
// | }

// -----

func.func @add_to_value_minus_constant(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %c10 = arith.constant 10 : i8
  %a = arith.subi %x, %c3 : i8
  %r = arith.addi %a, %c10 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @add_to_value_minus_constant(%arg0: i8) -> i8 {
// |   %c7_i8 = arith.constant 7 : i8
// |   %0 = arith.addi %arg0, %c7_i8 : i8
// |   return %0 : i8
// | }

// -----

func.func @add_to_constant_minus_value(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %c10 = arith.constant 10 : i8
  %a = arith.subi %c3, %x : i8
  %r = arith.addi %a, %c10 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @add_to_constant_minus_value(%arg0: i8) -> i8 {
// |   %c13_i8 = arith.constant 13 : i8
// |   %0 = arith.subi %c13_i8, %arg0 : i8
// |   return %0 : i8
// | }

// -----

func.func @add_negated_right(%x: i8, %y: i8) -> i8 {
  %c-1 = arith.constant -1 : i8
  %a = arith.muli %y, %c-1 : i8
  %r = arith.addi %x, %a : i8
  return %r : i8
}
// after canonicalize:
// | func.func @add_negated_right(%arg0: i8, %arg1: i8) -> i8 {
// |   %0 = arith.subi %arg0, %arg1 : i8
// |   return %0 : i8
// | }

// -----

func.func @add_negated_left(%x: i8, %y: i8) -> i8 {
  %c-1 = arith.constant -1 : i8
  %a = arith.muli %y, %c-1 : i8
  %r = arith.addi %a, %x : i8
  return %r : i8
}
// after canonicalize:
// | func.func @add_negated_left(%arg0: i8, %arg1: i8) -> i8 {
// |   %0 = arith.subi %arg0, %arg1 : i8
// |   return %0 : i8
// | }

// -----

func.func @subtract_from_a_sum(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %c10 = arith.constant 10 : i8
  %a = arith.addi %x, %c3 : i8
  %r = arith.subi %a, %c10 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @subtract_from_a_sum(%arg0: i8) -> i8 {
// |   %c-7_i8 = arith.constant -7 : i8
// |   %0 = arith.addi %arg0, %c-7_i8 : i8
// |   return %0 : i8
// | }

// -----

func.func @subtract_a_sum(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %c10 = arith.constant 10 : i8
  %a = arith.addi %x, %c3 : i8
  %r = arith.subi %c10, %a : i8
  return %r : i8
}
// after canonicalize:
// | func.func @subtract_a_sum(%arg0: i8) -> i8 {
// |   %c7_i8 = arith.constant 7 : i8
// |   %0 = arith.subi %c7_i8, %arg0 : i8
// |   return %0 : i8
// | }

// -----

func.func @subtract_from_value_minus_constant(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %c10 = arith.constant 10 : i8
  %a = arith.subi %x, %c3 : i8
  %r = arith.subi %a, %c10 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @subtract_from_value_minus_constant(%arg0: i8) -> i8 {
// |   %c13_i8 = arith.constant 13 : i8
// |   %0 = arith.subi %arg0, %c13_i8 : i8
// |   return %0 : i8
// | }

// -----

func.func @subtract_from_constant_minus_value(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %c10 = arith.constant 10 : i8
  %a = arith.subi %c3, %x : i8
  %r = arith.subi %a, %c10 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @subtract_from_constant_minus_value(%arg0: i8) -> i8 {
// |   %c-7_i8 = arith.constant -7 : i8
// |   %0 = arith.subi %c-7_i8, %arg0 : i8
// |   return %0 : i8
// | }

// -----

func.func @subtract_value_minus_constant(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %c10 = arith.constant 10 : i8
  %a = arith.subi %x, %c3 : i8
  %r = arith.subi %c10, %a : i8
  return %r : i8
}
// after canonicalize:
// | func.func @subtract_value_minus_constant(%arg0: i8) -> i8 {
// |   %c13_i8 = arith.constant 13 : i8
// |   %0 = arith.subi %c13_i8, %arg0 : i8
// |   return %0 : i8
// | }

// -----

func.func @subtract_constant_minus_value(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %c10 = arith.constant 10 : i8
  %a = arith.subi %c3, %x : i8
  %r = arith.subi %c10, %a : i8
  return %r : i8
}
// after canonicalize:
// | func.func @subtract_constant_minus_value(%arg0: i8) -> i8 {
// |   %c7_i8 = arith.constant 7 : i8
// |   %0 = arith.addi %arg0, %c7_i8 : i8
// |   return %0 : i8
// | }

// -----

func.func @difference_of_constants_wraps(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %c10 = arith.constant 10 : i8
  %a = arith.addi %x, %c3 overflow<nsw, nuw> : i8
  %r = arith.subi %a, %c10 overflow<nsw, nuw> : i8
  return %r : i8
}
// LLVM differs: it keeps `nuw`, which makes the result poison for 7
// after canonicalize:
// | func.func @difference_of_constants_wraps(%arg0: i8) -> i8 {
// |   %c-7_i8 = arith.constant -7 : i8
// |   %0 = arith.addi %arg0, %c-7_i8 overflow<nsw> : i8
// |   return %0 : i8
// | }

// -----

func.func @subtract_the_minuend(%x: i8, %y: i8) -> i8 {
  %a = arith.subi %x, %y overflow<nsw> : i8
  %r = arith.subi %a, %x overflow<nsw> : i8
  return %r : i8
}
// after canonicalize:
// | func.func @subtract_the_minuend(%arg0: i8, %arg1: i8) -> i8 {
// |   %c0_i8 = arith.constant 0 : i8
// |   %0 = arith.subi %c0_i8, %arg1 overflow<nsw> : i8
// |   return %0 : i8
// | }

// -----

func.func @multiply_a_product(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %c5 = arith.constant 5 : i8
  %a = arith.muli %x, %c3 overflow<nsw> : i8
  %r = arith.muli %a, %c5 overflow<nsw> : i8
  return %r : i8
}
// after canonicalize:
// | func.func @multiply_a_product(%arg0: i8) -> i8 {
// |   %c15_i8 = arith.constant 15 : i8
// |   %0 = arith.muli %arg0, %c15_i8 overflow<nsw> : i8
// |   return %0 : i8
// | }

// -----

func.func @product_of_constants_wraps(%x: i8) -> i8 {
  %c64 = arith.constant 64 : i8
  %c2 = arith.constant 2 : i8
  %a = arith.muli %x, %c64 overflow<nsw> : i8
  %r = arith.muli %a, %c2 overflow<nsw> : i8
  return %r : i8
}
// LLVM differs: it keeps `nsw`, which makes the result poison for -1
// after canonicalize:
// | func.func @product_of_constants_wraps(%arg0: i8) -> i8 {
// |   %c-128_i8 = arith.constant -128 : i8
// |   %0 = arith.muli %arg0, %c-128_i8 : i8
// |   return %0 : i8
// | }

// -----

func.func @carry_is_unused(%x: i8, %y: i8) -> i8 {
  %r, %carry = arith.addui_extended %x, %y : i8, i1
  return %r : i8
}
// after canonicalize:
// | func.func @carry_is_unused(%arg0: i8, %arg1: i8) -> i8 {
// |   %0 = arith.addi %arg0, %arg1 : i8
// |   return %0 : i8
// | }

// -----

func.func @signed_high_half_is_unused(%x: i8, %y: i8) -> i8 {
  %r, %high = arith.mulsi_extended %x, %y : i8
  return %r : i8
}
// after canonicalize:
// | func.func @signed_high_half_is_unused(%arg0: i8, %arg1: i8) -> i8 {
// |   %0 = arith.muli %arg0, %arg1 : i8
// |   return %0 : i8
// | }

// -----

func.func @unsigned_high_half_is_unused(%x: i8, %y: i8) -> i8 {
  %r, %high = arith.mului_extended %x, %y : i8
  return %r : i8
}
// after canonicalize:
// | func.func @unsigned_high_half_is_unused(%arg0: i8, %arg1: i8) -> i8 {
// |   %0 = arith.muli %arg0, %arg1 : i8
// |   return %0 : i8
// | }

// -----

func.func @signed_halves_times_one(%x: i8) -> (i8, i8) {
  %c1 = arith.constant 1 : i8
  %r:2 = arith.mulsi_extended %x, %c1 : i8
  return %r#0, %r#1 : i8, i8
}
// after canonicalize:
// | func.func @signed_halves_times_one(%arg0: i8) -> (i8, i8) {
// |   %c0_i8 = arith.constant 0 : i8
// |   %0 = arith.cmpi slt, %arg0, %c0_i8 : i8
// |   %1 = arith.extsi %0 : i1 to i8
// |   return %arg0, %1 : i8, i8
// | }

// -----

func.func @the_bit_one_is_minus_one(%x: i1) -> (i1, i1) {
  %true = arith.constant true
  %r:2 = arith.mulsi_extended %x, %true : i1
  return %r#0, %r#1 : i1, i1
}
// unchanged by canonicalize

// -----

func.func @and_of_zero_extensions(%x: i8, %y: i8) -> i32 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.andi %a, %b : i32
  return %r : i32
}
// after canonicalize:
// | func.func @and_of_zero_extensions(%arg0: i8, %arg1: i8) -> i32 {
// |   %0 = arith.andi %arg0, %arg1 : i8
// |   %1 = arith.extui %0 : i8 to i32
// |   return %1 : i32
// | }

// -----

func.func @and_of_sign_extensions(%x: i8, %y: i8) -> i32 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %r = arith.andi %a, %b : i32
  return %r : i32
}
// after canonicalize:
// | func.func @and_of_sign_extensions(%arg0: i8, %arg1: i8) -> i32 {
// |   %0 = arith.andi %arg0, %arg1 : i8
// |   %1 = arith.extsi %0 : i8 to i32
// |   return %1 : i32
// | }

// -----

func.func @or_of_zero_extensions(%x: i8, %y: i8) -> i32 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.ori %a, %b : i32
  return %r : i32
}
// after canonicalize:
// | func.func @or_of_zero_extensions(%arg0: i8, %arg1: i8) -> i32 {
// |   %0 = arith.ori %arg0, %arg1 : i8
// |   %1 = arith.extui %0 : i8 to i32
// |   return %1 : i32
// | }

// -----

func.func @or_of_sign_extensions(%x: i8, %y: i8) -> i32 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %r = arith.ori %a, %b : i32
  return %r : i32
}
// after canonicalize:
// | func.func @or_of_sign_extensions(%arg0: i8, %arg1: i8) -> i32 {
// |   %0 = arith.ori %arg0, %arg1 : i8
// |   %1 = arith.extsi %0 : i8 to i32
// |   return %1 : i32
// | }

// -----

func.func @xor_of_zero_extensions(%x: i8, %y: i8) -> i32 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.xori %a, %b : i32
  return %r : i32
}
// after canonicalize:
// | func.func @xor_of_zero_extensions(%arg0: i8, %arg1: i8) -> i32 {
// |   %0 = arith.xori %arg0, %arg1 : i8
// |   %1 = arith.extui %0 : i8 to i32
// |   return %1 : i32
// | }

// -----

func.func @xor_of_sign_extensions(%x: i8, %y: i8) -> i32 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %r = arith.xori %a, %b : i32
  return %r : i32
}
// after canonicalize:
// | func.func @xor_of_sign_extensions(%arg0: i8, %arg1: i8) -> i32 {
// |   %0 = arith.xori %arg0, %arg1 : i8
// |   %1 = arith.extsi %0 : i8 to i32
// |   return %1 : i32
// | }

// -----

func.func @extensions_of_different_kinds(%x: i8, %y: i8) -> i32 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.xori %a, %b : i32
  return %r : i32
}
// unchanged by canonicalize

// -----

func.func @extensions_of_different_widths(%x: i8, %w: i16) -> i32 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %w : i16 to i32
  %r = arith.ori %a, %b : i32
  return %r : i32
}
// unchanged by canonicalize
