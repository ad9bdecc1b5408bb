func.func @sum_wraps() -> i128 {
  %k = arith.constant 170141183460469231731687303715884105727 : i128
  %c1 = arith.constant 1 : i128
  %r = arith.addi %k, %c1 : i128
  return %r : i128
}
// after canonicalize:
// | func.func @sum_wraps() -> i128 {
// |   %c-170141183460469231731687303715884105728_i128 = arith.constant -170141183460469231731687303715884105728 : i128
// |   return %c-170141183460469231731687303715884105728_i128 : i128
// | }

// -----

func.func @difference() -> i8 {
  %c3 = arith.constant 3 : i8
  %c5 = arith.constant 5 : i8
  %r = arith.subi %c3, %c5 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @difference() -> i8 {
// |   %c-2_i8 = arith.constant -2 : i8
// |   return %c-2_i8 : i8
// | }

// -----

func.func @product_of_lanes() -> vector<2xi8> {
  %k = arith.constant dense<[100, -3]> : vector<2xi8>
  %l = arith.constant dense<3> : vector<2xi8>
  %r = arith.muli %k, %l : vector<2xi8>
  return %r : vector<2xi8>
}
// after canonicalize:
// | func.func @product_of_lanes() -> vector<2xi8> {
// |   %cst = arith.constant dense<[44, -9]> : vector<2xi8>
// |   return %cst : vector<2xi8>
// | }

// -----

func.func @poison_spreads() -> i8 {
  %poison = ub.poison : i8
  %c1 = arith.constant 1 : i8
  %r = arith.addi %poison, %c1 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @poison_spreads() -> i8 {
// |   %0 = ub.poison : i8
// |   return %0 : i8
// | }

// -----

func.func @sum_with_carry() -> (i8, i1) {
  %c-1 = arith.constant -1 : i8
  %c2 = arith.constant 2 : i8
  %r:2 = arith.addui_extended %c-1, %c2 : i8, i1
  return %r#0, %r#1 : i8, i1
}
// after canonicalize:
// | func.func @sum_with_carry() -> (i8, i1) {
// |   %c1_i8 = arith.constant 1 : i8
// |   %true = arith.constant true
// |   return %c1_i8, %true : i8, i1
// | }

// -----

func.func @signed_halves() -> (i8, i8) {
  %c-100 = arith.constant -100 : i8
  %c3 = arith.constant 3 : i8
  %r:2 = arith.mulsi_extended %c-100, %c3 : i8
  return %r#0, %r#1 : i8, i8
}
// after canonicalize:
// | func.func @signed_halves() -> (i8, i8) {
// |   %c-44_i8 = arith.constant -44 : i8
// |   %c-2_i8 = arith.constant -2 : i8
// |   return %c-44_i8, %c-2_i8 : i8, i8
// | }

// -----

func.func @unsigned_halves() -> (i8, i8) {
  %c-100 = arith.constant -100 : i8
  %c3 = arith.constant 3 : i8
  %r:2 = arith.mului_extended %c-100, %c3 : i8
  return %r#0, %r#1 : i8, i8
}
// after canonicalize:
// | func.func @unsigned_halves() -> (i8, i8) {
// |   %c-44_i8 = arith.constant -44 : i8
// |   %c1_i8 = arith.constant 1 : i8
// |   return %c-44_i8, %c1_i8 : i8, i8
// | }

// -----

func.func @unsigned_quotient() -> i8 {
  %c-7 = arith.constant -7 : i8
  %c2 = arith.constant 2 : i8
  %r = arith.divui %c-7, %c2 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @unsigned_quotient() -> i8 {
// |   %c124_i8 = arith.constant 124 : i8
// |   return %c124_i8 : i8
// | }

// -----

func.func @signed_quotient() -> i8 {
  %c-7 = arith.constant -7 : i8
  %c2 = arith.constant 2 : i8
  %r = arith.divsi %c-7, %c2 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @signed_quotient() -> i8 {
// |   %c-3_i8 = arith.constant -3 : i8
// |   return %c-3_i8 : i8
// | }

// -----

func.func @quotient_rounded_down() -> i8 {
  %c-7 = arith.constant -7 : i8
  %c2 = arith.constant 2 : i8
  %r = arith.floordivsi %c-7, %c2 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @quotient_rounded_down() -> i8 {
// |   %c-4_i8 = arith.constant -4 : i8
// |   return %c-4_i8 : i8
// | }

// -----

func.func @signed_quotient_rounded_up() -> i8 {
  %c-127 = arith.constant -127 : i8
  %c3 = arith.constant 3 : i8
  %r = arith.ceildivsi %c-127, %c3 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @signed_quotient_rounded_up() -> i8 {
// |   %c-42_i8 = arith.constant -42 : i8
// |   return %c-42_i8 : i8
// | }

// -----

func.func @least_integer_rounded_up() -> i8 {
  %c-128 = arith.constant -128 : i8
  %c3 = arith.constant 3 : i8
  %r = arith.ceildivsi %c-128, %c3 : i8
  return %r : i8
}
// LLVM differs: it does not fold this
// after canonicalize:
// | func.func @least_integer_rounded_up() -> i8 {
// |   %c-42_i8 = arith.constant -42 : i8
// |   return %c-42_i8 : i8
// | }

// -----

func.func @unsigned_quotient_rounded_up() -> i8 {
  %c-1 = arith.constant -1 : i8
  %c2 = arith.constant 2 : i8
  %r = arith.ceildivui %c-1, %c2 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @unsigned_quotient_rounded_up() -> i8 {
// |   %c-128_i8 = arith.constant -128 : i8
// |   return %c-128_i8 : i8
// | }

// -----

func.func @signed_remainder() -> i8 {
  %c-7 = arith.constant -7 : i8
  %c2 = arith.constant 2 : i8
  %r = arith.remsi %c-7, %c2 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @signed_remainder() -> i8 {
// |   %c-1_i8 = arith.constant -1 : i8
// |   return %c-1_i8 : i8
// | }

// -----

func.func @unsigned_remainder() -> i8 {
  %c-7 = arith.constant -7 : i8
  %c2 = arith.constant 2 : i8
  %r = arith.remui %c-7, %c2 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @unsigned_remainder() -> i8 {
// |   %c1_i8 = arith.constant 1 : i8
// |   return %c1_i8 : i8
// | }

// -----

func.func @quotient_overflows() -> i8 {
  %c-128 = arith.constant -128 : i8
  %c-1 = arith.constant -1 : i8
  %r = arith.divsi %c-128, %c-1 : i8
  return %r : i8
}
// unchanged by canonicalize

// -----

func.func @one_lane_divides_by_zero() -> vector<2xi8> {
  %k = arith.constant dense<4> : vector<2xi8>
  %l = arith.constant dense<[2, 0]> : vector<2xi8>
  %r = arith.divui %k, %l : vector<2xi8>
  return %r : vector<2xi8>
}
// unchanged by canonicalize

// -----

func.func @remainder_by_zero() -> i8 {
  %c4 = arith.constant 4 : i8
  %c0 = arith.constant 0 : i8
  %r = arith.remsi %c4, %c0 : i8
  return %r : i8
}
// unchanged by canonicalize

// -----

func.func @bitwise_and() -> i8 {
  %c12 = arith.constant 12 : i8
  %c10 = arith.constant 10 : i8
  %r = arith.andi %c12, %c10 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @bitwise_and() -> i8 {
// |   %c8_i8 = arith.constant 8 : i8
// |   return %c8_i8 : i8
// | }

// -----

func.func @bitwise_or() -> i8 {
  %c12 = arith.constant 12 : i8
  %c10 = arith.constant 10 : i8
  %r = arith.ori %c12, %c10 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @bitwise_or() -> i8 {
// |   %c14_i8 = arith.constant 14 : i8
// |   return %c14_i8 : i8
// | }

// -----

func.func @bitwise_xor() -> i8 {
  %c12 = arith.constant 12 : i8
  %c10 = arith.constant 10 : i8
  %r = arith.xori %c12, %c10 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @bitwise_xor() -> i8 {
// |   %c6_i8 = arith.constant 6 : i8
// |   return %c6_i8 : i8
// | }

// -----

func.func @shift_left() -> i8 {
  %c3 = arith.constant 3 : i8
  %c7 = arith.constant 7 : i8
  %r = arith.shli %c3, %c7 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @shift_left() -> i8 {
// |   %c-128_i8 = arith.constant -128 : i8
// |   return %c-128_i8 : i8
// | }

// -----

func.func @shift_in_zeros() -> i7 {
  %c-1 = arith.constant -1 : i7
  %c6 = arith.constant 6 : i7
  %r = arith.shrui %c-1, %c6 : i7
  return %r : i7
}
// after canonicalize:
// | func.func @shift_in_zeros() -> i7 {
// |   %c1_i7 = arith.constant 1 : i7
// |   return %c1_i7 : i7
// | }

// -----

func.func @shift_in_sign() -> i8 {
  %c-8 = arith.constant -8 : i8
  %c2 = arith.constant 2 : i8
  %r = arith.shrsi %c-8, %c2 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @shift_in_sign() -> i8 {
// |   %c-2_i8 = arith.constant -2 : i8
// |   return %c-2_i8 : i8
// | }

// -----

func.func @shift_by_the_width() -> i8 {
  %c1 = arith.constant 1 : i8
  %c8 = arith.constant 8 : i8
  %r = arith.shli %c1, %c8 : i8
  return %r : i8
}
// unchanged by canonicalize

// -----

func.func @signed_maximum() -> i8 {
  %c-2 = arith.constant -2 : i8
  %c3 = arith.constant 3 : i8
  %r = arith.maxsi %c-2, %c3 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @signed_maximum() -> i8 {
// |   %c3_i8 = arith.constant 3 : i8
// |   return %c3_i8 : i8
// | }

// -----

func.func @signed_minimum() -> i8 {
  %c-2 = arith.constant -2 : i8
  %c3 = arith.constant 3 : i8
  %r = arith.minsi %c-2, %c3 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @signed_minimum() -> i8 {
// |   %c-2_i8 = arith.constant -2 : i8
// |   return %c-2_i8 : i8
// | }

// -----

func.func @unsigned_maximum() -> i8 {
  %c-2 = arith.constant -2 : i8
  %c3 = arith.constant 3 : i8
  %r = arith.maxui %c-2, %c3 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @unsigned_maximum() -> i8 {
// |   %c-2_i8 = arith.constant -2 : i8
// |   return %c-2_i8 : i8
// | }

// -----

func.func @unsigned_minimum() -> i8 {
  %c-2 = arith.constant -2 : i8
  %c3 = arith.constant 3 : i8
  %r = arith.minui %c-2, %c3 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @unsigned_minimum() -> i8 {
// |   %c3_i8 = arith.constant 3 : i8
// |   return %c3_i8 : i8
// | }
