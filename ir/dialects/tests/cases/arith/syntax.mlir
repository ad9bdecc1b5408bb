func.func @flags_and_predicates(%x: i32, %v: vector<4xf32>) {
  %c-1 = arith.constant -1 : i32
  %0 = arith.addi %x, %c-1 overflow<nsw, nuw> : i32
  %1 = arith.divsi %x, %0 exact : i32
  %2 = arith.cmpf olt, %v, %v fastmath<nnan,ninf> : vector<4xf32>
  %3 = arith.select %2, %v, %v : vector<4xi1>, vector<4xf32>
  %4 = arith.truncf %3 downward : vector<4xf32> to vector<4xf16>
  %sum, %overflow = arith.addui_extended %0, %1 : i32, i1
  return
}

// -----

func.func @scaling(%x: f32, %scale: f8E8M0FNU) {
  %0 = arith.scaling_truncf %x, %scale upward fastmath<fast> : f32, f8E8M0FNU to f4E2M1FN
  %1 = arith.scaling_extf %0, %scale : f4E2M1FN, f8E8M0FNU to f32
  return
}

// -----

func.func @names_of_results() -> index {
  %c4 = arith.constant 4 : index
  %scale = vector.vscale
  %r = arith.muli %c4, %scale : index
  return %r : index
}
// after canonicalize:
// | func.func @names_of_results() -> index {
// |   %c4 = arith.constant 4 : index
// |   %vscale = vector.vscale
// |   %c4_vscale = arith.muli %vscale, %c4 : index
// |   return %c4_vscale : index
// | }

// -----

func.func @more_digits_than_a_double_has() -> f128 {
  %k = arith.constant 1.0 : f128
  %l = arith.constant 3.0 : f128
  %r = arith.divf %k, %l : f128
  return %r : f128
}
// LLVM differs: it prints digits, which it reads back as a double
// after canonicalize:
// | func.func @more_digits_than_a_double_has() -> f128 {
// |   %cst = arith.constant 0x3FFD5555555555555555555555555555 : f128
// |   return %cst : f128
// | }

// -----

func.func @operands_of_two_types(%dynamic: tensor<?xi8>, %static: tensor<4xi8>) {
  %0 = "arith.addi"(%dynamic, %static) : (tensor<?xi8>, tensor<4xi8>) -> tensor<?xi8>
  return
}
// LLVM differs: it prints one type for both, and cannot read that back
