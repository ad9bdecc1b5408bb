func.func @with_itself(%x: i8) -> i1 {
  %r = arith.cmpi sle, %x, %x : i8
  return %r : i1
}
// after canonicalize:
// | func.func @with_itself(%arg0: i8) -> i1 {
// |   %true = arith.constant true
// |   return %true : i1
// | }

// -----

func.func @extended_bit_is_set(%p: i1) -> i1 {
  %c0 = arith.constant 0 : i8
  %a = arith.extsi %p : i1 to i8
  %r = arith.cmpi ne, %a, %c0 : i8
  return %r : i1
}
// after canonicalize:
// | func.func @extended_bit_is_set(%arg0: i1) -> i1 {
// |   return %arg0 : i1
// | }

// -----

func.func @bit_is_true(%x: i1) -> i1 {
  %true = arith.constant true
  %r = arith.cmpi eq, %x, %true : i1
  return %r : i1
}
// after canonicalize:
// | func.func @bit_is_true(%arg0: i1) -> i1 {
// |   return %arg0 : i1
// | }

// -----

func.func @constant_goes_right(%x: i8) -> i1 {
  %c3 = arith.constant 3 : i8
  %r = arith.cmpi ult, %c3, %x : i8
  return %r : i1
}
// after canonicalize:
// | func.func @constant_goes_right(%arg0: i8) -> i1 {
// |   %c3_i8 = arith.constant 3 : i8
// |   %0 = arith.cmpi ugt, %arg0, %c3_i8 : i8
// |   return %0 : i1
// | }

// -----

func.func @signed_constants() -> i1 {
  %c-1 = arith.constant -1 : i8
  %c3 = arith.constant 3 : i8
  %r = arith.cmpi slt, %c-1, %c3 : i8
  return %r : i1
}
// after canonicalize:
// | func.func @signed_constants() -> i1 {
// |   %true = arith.constant true
// |   return %true : i1
// | }

// -----

func.func @unsigned_lanes() -> vector<2xi1> {
  %k = arith.constant dense<[-1, 2]> : vector<2xi8>
  %l = arith.constant dense<3> : vector<2xi8>
  %r = arith.cmpi ult, %k, %l : vector<2xi8>
  return %r : vector<2xi1>
}
// after canonicalize:
// | func.func @unsigned_lanes() -> vector<2xi1> {
// |   %cst = arith.constant dense<[false, true]> : vector<2xi1>
// |   return %cst : vector<2xi1>
// | }

// -----

func.func @sign_extensions_are_equal(%x: i8, %y: i8) -> i1 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %r = arith.cmpi eq, %a, %b : i32
  return %r : i1
}
// after canonicalize:
// | func.func @sign_extensions_are_equal(%arg0: i8, %arg1: i8) -> i1 {
// |   %0 = arith.cmpi eq, %arg0, %arg1 : i8
// |   return %0 : i1
// | }

// -----

func.func @zero_extensions_differ(%x: i8, %y: i8) -> i1 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.cmpi ne, %a, %b : i32
  return %r : i1
}
// after canonicalize:
// | func.func @zero_extensions_differ(%arg0: i8, %arg1: i8) -> i1 {
// |   %0 = arith.cmpi ne, %arg0, %arg1 : i8
// |   return %0 : i1
// | }

// -----

func.func @order_of_extensions(%x: i8, %y: i8) -> i1 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.cmpi slt, %a, %b : i32
  return %r : i1
}
// unchanged by canonicalize

// -----

func.func @negated(%x: i8, %y: i8) -> i1 {
  %true = arith.constant true
  %a = arith.cmpi ult, %x, %y : i8
  %r = arith.xori %a, %true : i1
  return %r : i1
}
// after canonicalize:
// | func.func @negated(%arg0: i8, %arg1: i8) -> i1 {
// |   %0 = arith.cmpi uge, %arg0, %arg1 : i8
// |   return %0 : i1
// | }

// -----

func.func @float_constants() -> i1 {
  %k = arith.constant 0.0 : f32
  %l = arith.constant -0.0 : f32
  %r = arith.cmpf oeq, %k, %l : f32
  return %r : i1
}
// after canonicalize:
// | func.func @float_constants() -> i1 {
// |   %true = arith.constant true
// |   return %true : i1
// | }

// -----

func.func @unnormalized_long_double() -> i1 {
  %k = arith.constant 0x00008000000000000001 : i80
  %l = arith.constant 0x00018000000000000001 : i80
  %a = arith.bitcast %k : i80 to f80
  %b = arith.bitcast %l : i80 to f80
  %r = arith.cmpf oeq, %a, %b : f80
  return %r : i1
}
// after canonicalize:
// | func.func @unnormalized_long_double() -> i1 {
// |   %true = arith.constant true
// |   return %true : i1
// | }

// -----

func.func @nan_decides(%x: f16) -> i1 {
  %k = arith.constant 0x7E00 : f16
  %r = arith.cmpf ugt, %x, %k : f16
  return %r : i1
}
// after canonicalize:
// | func.func @nan_decides(%arg0: f16) -> i1 {
// |   %true = arith.constant true
// |   return %true : i1
// | }

// -----

func.func @float_with_itself(%x: f32) -> i1 {
  %r = arith.cmpf oeq, %x, %x : f32
  return %r : i1
}
// unchanged by canonicalize

// -----

func.func @converted_below_a_fraction(%x: i32) -> i1 {
  %k = arith.constant 2.5 : f32
  %a = arith.sitofp %x : i32 to f32
  %r = arith.cmpf olt, %a, %k : f32
  return %r : i1
}
// after canonicalize:
// | func.func @converted_below_a_fraction(%arg0: i32) -> i1 {
// |   %c2_i32 = arith.constant 2 : i32
// |   %0 = arith.cmpi sle, %arg0, %c2_i32 : i32
// |   return %0 : i1
// | }

// -----

func.func @converted_above_a_negative_fraction(%x: i32) -> i1 {
  %k = arith.constant -2.5 : f32
  %a = arith.sitofp %x : i32 to f32
  %r = arith.cmpf ogt, %a, %k : f32
  return %r : i1
}
// after canonicalize:
// | func.func @converted_above_a_negative_fraction(%arg0: i32) -> i1 {
// |   %c-2_i32 = arith.constant -2 : i32
// |   %0 = arith.cmpi sge, %arg0, %c-2_i32 : i32
// |   return %0 : i1
// | }

// -----

func.func @converted_equals_no_fraction(%x: i32) -> i1 {
  %k = arith.constant 2.5 : f32
  %a = arith.sitofp %x : i32 to f32
  %r = arith.cmpf oeq, %a, %k : f32
  return %r : i1
}
// after canonicalize:
// | func.func @converted_equals_no_fraction(%arg0: i32) -> i1 {
// |   %false = arith.constant false
// |   return %false : i1
// | }

// -----

func.func @converted_unsigned(%x: i8) -> i1 {
  %k = arith.constant 200.0 : f32
  %a = arith.uitofp %x : i8 to f32
  %r = arith.cmpf uge, %a, %k : f32
  return %r : i1
}
// after canonicalize:
// | func.func @converted_unsigned(%arg0: i8) -> i1 {
// |   %c-56_i8 = arith.constant -56 : i8
// |   %0 = arith.cmpi uge, %arg0, %c-56_i8 : i8
// |   return %0 : i1
// | }

// -----

func.func @bound_above_the_range(%x: i8) -> i1 {
  %k = arith.constant 200.0 : f32
  %a = arith.sitofp %x : i8 to f32
  %r = arith.cmpf olt, %a, %k : f32
  return %r : i1
}
// after canonicalize:
// | func.func @bound_above_the_range(%arg0: i8) -> i1 {
// |   %true = arith.constant true
// |   return %true : i1
// | }

// -----

func.func @bound_below_the_range(%x: i8) -> i1 {
  %k = arith.constant -1.0 : f32
  %a = arith.uitofp %x : i8 to f32
  %r = arith.cmpf olt, %a, %k : f32
  return %r : i1
}
// after canonicalize:
// | func.func @bound_below_the_range(%arg0: i8) -> i1 {
// |   %false = arith.constant false
// |   return %false : i1
// | }

// -----

func.func @conversion_rounds_near_the_bound(%x: i32) -> i1 {
  %k = arith.constant 16777216.0 : f32
  %a = arith.sitofp %x : i32 to f32
  %r = arith.cmpf olt, %a, %k : f32
  return %r : i1
}
// unchanged by canonicalize
