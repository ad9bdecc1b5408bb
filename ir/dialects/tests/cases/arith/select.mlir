func.func @known_condition(%x: i8, %y: i8) -> i8 {
  %false = arith.constant false
  %r = arith.select %false, %x, %y : i8
  return %r : i8
}
// after canonicalize:
// | func.func @known_condition(%arg0: i8, %arg1: i8) -> i8 {
// |   return %arg1 : i8
// | }

// -----

func.func @one_value(%p: i1, %x: i8) -> i8 {
  %r = arith.select %p, %x, %x : i8
  return %r : i8
}
// after canonicalize:
// | func.func @one_value(%arg0: i1, %arg1: i8) -> i8 {
// |   return %arg1 : i8
// | }

// -----

func.func @poison_is_not_chosen(%p: i1, %x: i8) -> i8 {
  %poison = ub.poison : i8
  %r = arith.select %p, %poison, %x : i8
  return %r : i8
}
// after canonicalize:
// | func.func @poison_is_not_chosen(%arg0: i1, %arg1: i8) -> i8 {
// |   return %arg1 : i8
// | }

// -----

func.func @the_condition_itself(%p: i1) -> i1 {
  %true = arith.constant true
  %false = arith.constant false
  %r = arith.select %p, %true, %false : i1
  return %r : i1
}
// after canonicalize:
// | func.func @the_condition_itself(%arg0: i1) -> i1 {
// |   return %arg0 : i1
// | }

// -----

func.func @among_equals(%x: i8, %y: i8) -> i8 {
  %a = arith.cmpi eq, %x, %y : i8
  %r = arith.select %a, %x, %y : i8
  return %r : i8
}
// after canonicalize:
// | func.func @among_equals(%arg0: i8, %arg1: i8) -> i8 {
// |   return %arg1 : i8
// | }

// -----

func.func @equal_floats_may_differ_in_sign(%x: f32, %y: f32) -> f32 {
  %a = arith.cmpf oeq, %x, %y : f32
  %r = arith.select %a, %x, %y : f32
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @constant_lanes() -> vector<2xi8> {
  %k = arith.constant dense<[true, false]> : vector<2xi1>
  %l = arith.constant dense<[1, 2]> : vector<2xi8>
  %m = arith.constant dense<[3, 4]> : vector<2xi8>
  %r = arith.select %k, %l, %m : vector<2xi1>, vector<2xi8>
  return %r : vector<2xi8>
}
// after canonicalize:
// | func.func @constant_lanes() -> vector<2xi8> {
// |   %cst = arith.constant dense<[1, 4]> : vector<2xi8>
// |   return %cst : vector<2xi8>
// | }

// -----

func.func @tested_again_when_true(%p: i1, %x: i8, %y: i8, %z: i8) -> i8 {
  %a = arith.select %p, %x, %y : i8
  %r = arith.select %p, %a, %z : i8
  return %r : i8
}
// after canonicalize:
// | func.func @tested_again_when_true(%arg0: i1, %arg1: i8, %arg2: i8, %arg3: i8) -> i8 {
// |   %0 = arith.select %arg0, %arg1, %arg3 : i8
// |   return %0 : i8
// | }

// -----

func.func @tested_again_when_false(%p: i1, %x: i8, %y: i8, %z: i8) -> i8 {
  %a = arith.select %p, %x, %y : i8
  %r = arith.select %p, %z, %a : i8
  return %r : i8
}
// after canonicalize:
// | func.func @tested_again_when_false(%arg0: i1, %arg1: i8, %arg2: i8, %arg3: i8) -> i8 {
// |   %0 = arith.select %arg0, %arg3, %arg2 : i8
// |   return %0 : i8
// | }

// -----

func.func @another_condition(%p: i1, %q: i1, %x: i8, %y: i8, %z: i8) -> i8 {
  %a = arith.select %q, %x, %y : i8
  %r = arith.select %p, %z, %a : i8
  return %r : i8
}
// unchanged by canonicalize

// -----

func.func @negated_condition(%p: i1, %x: i8, %y: i8) -> i8 {
  %true = arith.constant true
  %a = arith.xori %p, %true : i1
  %r = arith.select %a, %x, %y : i8
  return %r : i8
}
// after canonicalize:
// | func.func @negated_condition(%arg0: i1, %arg1: i8, %arg2: i8) -> i8 {
// |   %0 = arith.select %arg0, %arg2, %arg1 : i8
// |   return %0 : i8
// | }

// -----

func.func @the_opposite(%p: i1) -> i1 {
  %false = arith.constant false
  %true = arith.constant true
  %r = arith.select %p, %false, %true : i1
  return %r : i1
}
// after canonicalize:
// | func.func @the_opposite(%arg0: i1) -> i1 {
// |   %true = arith.constant true
// |   %0 = arith.xori %arg0, %true : i1
// |   return %0 : i1
// | }

// -----

func.func @one_or_zero(%p: i1) -> i8 {
  %c1 = arith.constant 1 : i8
  %c0 = arith.constant 0 : i8
  %r = arith.select %p, %c1, %c0 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @one_or_zero(%arg0: i1) -> i8 {
// |   %0 = arith.extui %arg0 : i1 to i8
// |   return %0 : i8
// | }

// -----

func.func @zero_or_one(%p: i1) -> i8 {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %r = arith.select %p, %c0, %c1 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @zero_or_one(%arg0: i1) -> i8 {
// |   %true = arith.constant true
// |   %0 = arith.xori %arg0, %true : i1
// |   %1 = arith.extui %0 : i1 to i8
// |   return %1 : i8
// | }
