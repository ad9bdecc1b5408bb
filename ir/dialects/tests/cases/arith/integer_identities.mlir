func.func @add_zero(%x: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %r = arith.addi %c0, %x : i8
  return %r : i8
}
// after canonicalize:
// | func.func @add_zero(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @add_what_was_subtracted(%x: i8, %y: i8) -> i8 {
  %a = arith.subi %x, %y : i8
  %r = arith.addi %y, %a : i8
  return %r : i8
}
// after canonicalize:
// | func.func @add_what_was_subtracted(%arg0: i8, %arg1: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @add_the_minuend(%x: i8, %y: i8) -> i8 {
  %a = arith.subi %x, %y : i8
  %r = arith.addi %a, %x : i8
  return %r : i8
}
// unchanged by canonicalize

// -----

func.func @subtract_itself(%x: vector<[4]xi8>) -> vector<[4]xi8> {
  %r = arith.subi %x, %x : vector<[4]xi8>
  return %r : vector<[4]xi8>
}
// after canonicalize:
// | func.func @subtract_itself(%arg0: vector<[4]xi8>) -> vector<[4]xi8> {
// |   %cst = arith.constant dense<0> : vector<[4]xi8>
// |   return %cst : vector<[4]xi8>
// | }

// -----

func.func @no_zero_has_a_dynamic_shape(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = arith.subi %x, %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
// unchanged by canonicalize

// -----

func.func @subtract_zero(%x: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %r = arith.subi %x, %c0 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @subtract_zero(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @subtract_what_was_added(%x: i8, %y: i8) -> i8 {
  %a = arith.addi %x, %y : i8
  %r = arith.subi %a, %x : i8
  return %r : i8
}
// after canonicalize:
// | func.func @subtract_what_was_added(%arg0: i8, %arg1: i8) -> i8 {
// |   return %arg1 : i8
// | }

// -----

func.func @multiply_by_zero(%x: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %r = arith.muli %x, %c0 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @multiply_by_zero(%arg0: i8) -> i8 {
// |   %c0_i8 = arith.constant 0 : i8
// |   return %c0_i8 : i8
// | }

// -----

func.func @multiply_by_one(%x: i8) -> i8 {
  %c1 = arith.constant 1 : i8
  %r = arith.muli %x, %c1 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @multiply_by_one(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @add_zero_with_carry(%x: i8) -> (i8, i1) {
  %c0 = arith.constant 0 : i8
  %r:2 = arith.addui_extended %x, %c0 : i8, i1
  return %r#0, %r#1 : i8, i1
}
// after canonicalize:
// | func.func @add_zero_with_carry(%arg0: i8) -> (i8, i1) {
// |   %false = arith.constant false
// |   return %arg0, %false : i8, i1
// | }

// -----

func.func @signed_halves_of_zero(%x: i8) -> (i8, i8) {
  %c0 = arith.constant 0 : i8
  %r:2 = arith.mulsi_extended %x, %c0 : i8
  return %r#0, %r#1 : i8, i8
}
// after canonicalize:
// | func.func @signed_halves_of_zero(%arg0: i8) -> (i8, i8) {
// |   %c0_i8 = arith.constant 0 : i8
// |   return %c0_i8, %c0_i8 : i8, i8
// | }

// -----

func.func @unsigned_halves_of_zero(%x: i8) -> (i8, i8) {
  %c0 = arith.constant 0 : i8
  %r:2 = arith.mului_extended %x, %c0 : i8
  return %r#0, %r#1 : i8, i8
}
// after canonicalize:
// | func.func @unsigned_halves_of_zero(%arg0: i8) -> (i8, i8) {
// |   %c0_i8 = arith.constant 0 : i8
// |   return %c0_i8, %c0_i8 : i8, i8
// | }

// -----

func.func @unsigned_halves_times_one(%x: i8) -> (i8, i8) {
  %c1 = arith.constant 1 : i8
  %r:2 = arith.mului_extended %x, %c1 : i8
  return %r#0, %r#1 : i8, i8
}
// after canonicalize:
// | func.func @unsigned_halves_times_one(%arg0: i8) -> (i8, i8) {
// |   %c0_i8 = arith.constant 0 : i8
// |   return %arg0, %c0_i8 : i8, i8
// | }

// -----

func.func @divide_by_one(%x: i8) -> i8 {
  %c1 = arith.constant 1 : i8
  %a = arith.divui %x, %c1 : i8
  %b = arith.divsi %a, %c1 : i8
  %c = arith.ceildivui %b, %c1 : i8
  %d = arith.ceildivsi %c, %c1 : i8
  %r = arith.floordivsi %d, %c1 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @divide_by_one(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @divide_an_unsigned_product(%x: i8, %y: i8) -> i8 {
  %a = arith.muli %x, %y overflow<nuw> : i8
  %r = arith.divui %a, %y : i8
  return %r : i8
}
// after canonicalize:
// | func.func @divide_an_unsigned_product(%arg0: i8, %arg1: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @divide_a_signed_product(%x: i8, %y: i8) -> i8 {
  %a = arith.muli %x, %y overflow<nsw> : i8
  %r = arith.divsi %a, %x : i8
  return %r : i8
}
// after canonicalize:
// | func.func @divide_a_signed_product(%arg0: i8, %arg1: i8) -> i8 {
// |   return %arg1 : i8
// | }

// -----

func.func @divide_a_product_that_may_wrap(%x: i8, %y: i8) -> i8 {
  %a = arith.muli %x, %y overflow<nuw> : i8
  %r = arith.divsi %a, %y : i8
  return %r : i8
}
// unchanged by canonicalize

// -----

func.func @signed_remainder_by_one(%x: i8) -> i8 {
  %c1 = arith.constant 1 : i8
  %r = arith.remsi %x, %c1 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @signed_remainder_by_one(%arg0: i8) -> i8 {
// |   %c0_i8 = arith.constant 0 : i8
// |   return %c0_i8 : i8
// | }

// -----

func.func @unsigned_remainder_by_one(%x: i8) -> i8 {
  %c1 = arith.constant 1 : i8
  %r = arith.remui %x, %c1 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @unsigned_remainder_by_one(%arg0: i8) -> i8 {
// |   %c0_i8 = arith.constant 0 : i8
// |   return %c0_i8 : i8
// | }

// -----

func.func @and_zero(%x: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %r = arith.andi %x, %c0 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @and_zero(%arg0: i8) -> i8 {
// |   %c0_i8 = arith.constant 0 : i8
// |   return %c0_i8 : i8
// | }

// -----

func.func @and_all_ones(%x: i8) -> i8 {
  %c-1 = arith.constant -1 : i8
  %r = arith.andi %x, %c-1 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @and_all_ones(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @and_complement(%x: i8) -> i8 {
  %c-1 = arith.constant -1 : i8
  %a = arith.xori %x, %c-1 : i8
  %r = arith.andi %x, %a : i8
  return %r : i8
}
// after canonicalize:
// | func.func @and_complement(%arg0: i8) -> i8 {
// |   %c0_i8 = arith.constant 0 : i8
// |   return %c0_i8 : i8
// | }

// -----

func.func @and_twice(%x: i8, %y: i8) -> i8 {
  %a = arith.andi %x, %y : i8
  %r = arith.andi %x, %a : i8
  return %r : i8
}
// after canonicalize:
// | func.func @and_twice(%arg0: i8, %arg1: i8) -> i8 {
// |   %0 = arith.andi %arg0, %arg1 : i8
// |   return %0 : i8
// | }

// -----

func.func @or_zero(%x: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %r = arith.ori %x, %c0 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @or_zero(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @or_all_ones(%x: i8) -> i8 {
  %c-1 = arith.constant -1 : i8
  %r = arith.ori %x, %c-1 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @or_all_ones(%arg0: i8) -> i8 {
// |   %c-1_i8 = arith.constant -1 : i8
// |   return %c-1_i8 : i8
// | }

// -----

func.func @or_complement(%x: i8) -> i8 {
  %c-1 = arith.constant -1 : i8
  %a = arith.xori %x, %c-1 : i8
  %r = arith.ori %a, %x : i8
  return %r : i8
}
// after canonicalize:
// | func.func @or_complement(%arg0: i8) -> i8 {
// |   %c-1_i8 = arith.constant -1 : i8
// |   return %c-1_i8 : i8
// | }

// -----

func.func @xor_zero(%x: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %r = arith.xori %x, %c0 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @xor_zero(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @xor_itself(%x: i8) -> i8 {
  %r = arith.xori %x, %x : i8
  return %r : i8
}
// after canonicalize:
// | func.func @xor_itself(%arg0: i8) -> i8 {
// |   %c0_i8 = arith.constant 0 : i8
// |   return %c0_i8 : i8
// | }

// -----

func.func @xor_twice(%x: i8, %y: i8) -> i8 {
  %a = arith.xori %x, %y : i8
  %r = arith.xori %y, %a : i8
  return %r : i8
}
// after canonicalize:
// | func.func @xor_twice(%arg0: i8, %arg1: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @shift_by_zero(%x: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %a = arith.shli %x, %c0 : i8
  %b = arith.shrui %a, %c0 : i8
  %r = arith.shrsi %b, %c0 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @shift_by_zero(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @extremes_of_one_value(%x: i8) -> i8 {
  %a = arith.maxsi %x, %x : i8
  %b = arith.minsi %a, %a : i8
  %c = arith.maxui %b, %b : i8
  %r = arith.minui %c, %c : i8
  return %r : i8
}
// after canonicalize:
// | func.func @extremes_of_one_value(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @bounds_that_never_apply(%x: i8) -> i8 {
  %c-128 = arith.constant -128 : i8
  %c127 = arith.constant 127 : i8
  %c0 = arith.constant 0 : i8
  %c-1 = arith.constant -1 : i8
  %a = arith.maxsi %x, %c-128 : i8
  %b = arith.minsi %a, %c127 : i8
  %c = arith.maxui %b, %c0 : i8
  %r = arith.minui %c, %c-1 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @bounds_that_never_apply(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @at_least_the_greatest_signed(%x: i8) -> i8 {
  %c127 = arith.constant 127 : i8
  %r = arith.maxsi %x, %c127 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @at_least_the_greatest_signed(%arg0: i8) -> i8 {
// |   %c127_i8 = arith.constant 127 : i8
// |   return %c127_i8 : i8
// | }

// -----

func.func @at_most_the_least_signed(%x: i8) -> i8 {
  %c-128 = arith.constant -128 : i8
  %r = arith.minsi %x, %c-128 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @at_most_the_least_signed(%arg0: i8) -> i8 {
// |   %c-128_i8 = arith.constant -128 : i8
// |   return %c-128_i8 : i8
// | }

// -----

func.func @at_least_the_greatest_unsigned(%x: i8) -> i8 {
  %c-1 = arith.constant -1 : i8
  %r = arith.maxui %x, %c-1 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @at_least_the_greatest_unsigned(%arg0: i8) -> i8 {
// |   %c-1_i8 = arith.constant -1 : i8
// |   return %c-1_i8 : i8
// | }

// -----

func.func @at_most_zero_unsigned(%x: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %r = arith.minui %x, %c0 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @at_most_zero_unsigned(%arg0: i8) -> i8 {
// |   %c0_i8 = arith.constant 0 : i8
// |   return %c0_i8 : i8
// | }
