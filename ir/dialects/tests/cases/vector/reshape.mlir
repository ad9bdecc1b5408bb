func.func @casts_to_the_same_type(%v: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.broadcast %v : vector<4xf32> to vector<4xf32>
  %1 = vector.shape_cast %0 : vector<4xf32> to vector<4xf32>
  %2 = vector.bitcast %1 : vector<4xf32> to vector<4xf32>
  %r = vector.transpose %2, [0] : vector<4xf32> to vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @casts_to_the_same_type(%arg0: vector<4xf32>) -> vector<4xf32> {
// |   return %arg0 : vector<4xf32>
// | }

// -----

func.func @broadcast_of_added_dimensions(%v: vector<4xf32>) -> vector<3x4xf32> {
  %0 = vector.shape_cast %v : vector<4xf32> to vector<1x4xf32>
  %r = vector.broadcast %0 : vector<1x4xf32> to vector<3x4xf32>
  return %r : vector<3x4xf32>
}
// after canonicalize:
// | func.func @broadcast_of_added_dimensions(%arg0: vector<4xf32>) -> vector<3x4xf32> {
// |   %0 = vector.broadcast %arg0 : vector<4xf32> to vector<3x4xf32>
// |   return %0 : vector<3x4xf32>
// | }

// -----

func.func @broadcast_of_a_column(%v: vector<4xf32>) -> vector<4x4xf32> {
  %0 = vector.shape_cast %v : vector<4xf32> to vector<4x1xf32>
  %r = vector.broadcast %0 : vector<4x1xf32> to vector<4x4xf32>
  return %r : vector<4x4xf32>
}
// unchanged by canonicalize

// -----

func.func @splat_stays_a_splat() -> (vector<[4]xf32>, vector<6xi32>, vector<3x2xi32>) {
  %one = arith.constant 1.0 : f32
  %ones = arith.constant dense<1> : vector<2x3xi32>
  %r = vector.broadcast %one : f32 to vector<[4]xf32>
  %r2 = vector.shape_cast %ones : vector<2x3xi32> to vector<6xi32>
  %r3 = vector.transpose %ones, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  return %r, %r2, %r3 : vector<[4]xf32>, vector<6xi32>, vector<3x2xi32>
}
// after canonicalize:
// | func.func @splat_stays_a_splat() -> (vector<[4]xf32>, vector<6xi32>, vector<3x2xi32>) {
// |   %cst = arith.constant dense<1.000000e+00> : vector<[4]xf32>
// |   %cst_0 = arith.constant dense<1> : vector<6xi32>
// |   %cst_1 = arith.constant dense<1> : vector<3x2xi32>
// |   return %cst, %cst_0, %cst_1 : vector<[4]xf32>, vector<6xi32>, vector<3x2xi32>
// | }

// -----

func.func @poison_stays_poison() -> vector<3x2xf32> {
  %0 = ub.poison : vector<2x3xf32>
  %r = vector.transpose %0, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}
// after canonicalize:
// | func.func @poison_stays_poison() -> vector<3x2xf32> {
// |   %0 = ub.poison : vector<3x2xf32>
// |   return %0 : vector<3x2xf32>
// | }

// -----

func.func @broadcast_twice(%x: f32) -> vector<2x4xf32> {
  %0 = vector.broadcast %x : f32 to vector<4xf32>
  %r = vector.broadcast %0 : vector<4xf32> to vector<2x4xf32>
  return %r : vector<2x4xf32>
}
// after canonicalize:
// | func.func @broadcast_twice(%arg0: f32) -> vector<2x4xf32> {
// |   %0 = vector.broadcast %arg0 : f32 to vector<2x4xf32>
// |   return %0 : vector<2x4xf32>
// | }

// -----

func.func @shape_cast_twice(%v: vector<6xf32>) -> vector<3x2xf32> {
  %0 = vector.shape_cast %v : vector<6xf32> to vector<2x3xf32>
  %r = vector.shape_cast %0 : vector<2x3xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}
// after canonicalize:
// | func.func @shape_cast_twice(%arg0: vector<6xf32>) -> vector<3x2xf32> {
// |   %0 = vector.shape_cast %arg0 : vector<6xf32> to vector<3x2xf32>
// |   return %0 : vector<3x2xf32>
// | }

// -----

func.func @bitcast_twice(%v: vector<4xf32>) -> vector<2xi64> {
  %0 = vector.bitcast %v : vector<4xf32> to vector<8xi16>
  %r = vector.bitcast %0 : vector<8xi16> to vector<2xi64>
  return %r : vector<2xi64>
}
// after canonicalize:
// | func.func @bitcast_twice(%arg0: vector<4xf32>) -> vector<2xi64> {
// |   %0 = vector.bitcast %arg0 : vector<4xf32> to vector<2xi64>
// |   return %0 : vector<2xi64>
// | }

// -----

func.func @shape_cast_of_a_transpose_that_moves_no_lane(%v: vector<1x2x3xf32>) -> vector<6xf32> {
  %0 = vector.transpose %v, [1, 0, 2] : vector<1x2x3xf32> to vector<2x1x3xf32>
  %r = vector.shape_cast %0 : vector<2x1x3xf32> to vector<6xf32>
  return %r : vector<6xf32>
}
// after canonicalize:
// | func.func @shape_cast_of_a_transpose_that_moves_no_lane(%arg0: vector<1x2x3xf32>) -> vector<6xf32> {
// |   %0 = vector.shape_cast %arg0 : vector<1x2x3xf32> to vector<6xf32>
// |   return %0 : vector<6xf32>
// | }

// -----

func.func @shape_cast_of_a_scalable_transpose(%v: vector<[1]x4xf32>) -> vector<[4]xf32> {
  %0 = vector.transpose %v, [1, 0] : vector<[1]x4xf32> to vector<4x[1]xf32>
  %r = vector.shape_cast %0 : vector<4x[1]xf32> to vector<[4]xf32>
  return %r : vector<[4]xf32>
}
// unchanged by canonicalize

// -----

func.func @shape_cast_of_a_constant() -> vector<2x2xi8> {
  %0 = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %r = vector.shape_cast %0 : vector<4xi8> to vector<2x2xi8>
  return %r : vector<2x2xi8>
}
// after canonicalize:
// | func.func @shape_cast_of_a_constant() -> vector<2x2xi8> {
// |   %cst = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
// |   return %cst : vector<2x2xi8>
// | }

// -----

func.func @shape_cast_of_a_created_mask(%i: index) -> vector<4xi1> {
  %c1 = arith.constant 1 : index
  %0 = vector.create_mask %i, %c1 : vector<4x1xi1>
  %r = vector.shape_cast %0 : vector<4x1xi1> to vector<4xi1>
  return %r : vector<4xi1>
}
// after canonicalize:
// | func.func @shape_cast_of_a_created_mask(%arg0: index) -> vector<4xi1> {
// |   %0 = vector.create_mask %arg0 : vector<4xi1>
// |   return %0 : vector<4xi1>
// | }

// -----

func.func @shape_cast_of_a_constant_mask() -> vector<4xi1> {
  %0 = vector.constant_mask [3, 1] : vector<4x1xi1>
  %r = vector.shape_cast %0 : vector<4x1xi1> to vector<4xi1>
  return %r : vector<4xi1>
}
// after canonicalize:
// | func.func @shape_cast_of_a_constant_mask() -> vector<4xi1> {
// |   %0 = vector.constant_mask [3] : vector<4xi1>
// |   return %0 : vector<4xi1>
// | }

// -----

func.func @dropped_dimension_may_be_off(%i: index, %j: index) -> vector<4xi1> {
  %0 = vector.create_mask %i, %j : vector<4x1xi1>
  %r = vector.shape_cast %0 : vector<4x1xi1> to vector<4xi1>
  return %r : vector<4xi1>
}
// unchanged by canonicalize

// -----

func.func @shape_cast_of_a_broadcast_that_adds_no_lane(%v: vector<2x3xf32>) -> vector<6xf32> {
  %0 = vector.broadcast %v : vector<2x3xf32> to vector<1x2x3xf32>
  %r = vector.shape_cast %0 : vector<1x2x3xf32> to vector<6xf32>
  return %r : vector<6xf32>
}
// after canonicalize:
// | func.func @shape_cast_of_a_broadcast_that_adds_no_lane(%arg0: vector<2x3xf32>) -> vector<6xf32> {
// |   %0 = vector.shape_cast %arg0 : vector<2x3xf32> to vector<6xf32>
// |   return %0 : vector<6xf32>
// | }

// -----

func.func @shape_cast_of_repeated_rows(%v: vector<3xf32>) -> vector<2x2x3xf32> {
  %0 = vector.broadcast %v : vector<3xf32> to vector<4x3xf32>
  %r = vector.shape_cast %0 : vector<4x3xf32> to vector<2x2x3xf32>
  return %r : vector<2x2x3xf32>
}
// after canonicalize:
// | func.func @shape_cast_of_repeated_rows(%arg0: vector<3xf32>) -> vector<2x2x3xf32> {
// |   %0 = vector.broadcast %arg0 : vector<3xf32> to vector<2x2x3xf32>
// |   return %0 : vector<2x2x3xf32>
// | }

// -----

func.func @shape_cast_that_regroups_broadcast_lanes(%v: vector<2x1xf32>) -> vector<3x2x2xf32> {
  %0 = vector.broadcast %v : vector<2x1xf32> to vector<2x6xf32>
  %r = vector.shape_cast %0 : vector<2x6xf32> to vector<3x2x2xf32>
  return %r : vector<3x2x2xf32>
}
// unchanged by canonicalize
// LLVM differs: it broadcasts to the new shape, which puts the lanes in another order

// -----

func.func @bitcast_of_an_integer_splat() -> vector<1xi32> {
  %0 = arith.constant dense<1> : vector<4xi8>
  %r = vector.bitcast %0 : vector<4xi8> to vector<1xi32>
  return %r : vector<1xi32>
}
// after canonicalize:
// | func.func @bitcast_of_an_integer_splat() -> vector<1xi32> {
// |   %cst = arith.constant dense<16843009> : vector<1xi32>
// |   return %cst : vector<1xi32>
// | }

// -----

func.func @bitcast_of_a_float_splat() -> vector<2xf32> {
  %0 = arith.constant dense<1.0> : vector<4xf16>
  %r = vector.bitcast %0 : vector<4xf16> to vector<2xf32>
  return %r : vector<2xf32>
}
// after canonicalize:
// | func.func @bitcast_of_a_float_splat() -> vector<2xf32> {
// |   %cst = arith.constant dense<0.00782680511> : vector<2xf32>
// |   return %cst : vector<2xf32>
// | }

// -----

func.func @square_transpose_moves_lanes(%v: vector<2x2xf32>) -> vector<2x2xf32> {
  %r = vector.transpose %v, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %r : vector<2x2xf32>
}
// unchanged by canonicalize

// -----

func.func @transpose_of_masks(%i: index, %j: index) -> (vector<3x2xi1>, vector<3x2xi1>) {
  %0 = vector.create_mask %i, %j : vector<2x3xi1>
  %1 = vector.constant_mask [1, 2] : vector<2x3xi1>
  %r = vector.transpose %0, [1, 0] : vector<2x3xi1> to vector<3x2xi1>
  %r2 = vector.transpose %1, [1, 0] : vector<2x3xi1> to vector<3x2xi1>
  return %r, %r2 : vector<3x2xi1>, vector<3x2xi1>
}
// after canonicalize:
// | func.func @transpose_of_masks(%arg0: index, %arg1: index) -> (vector<3x2xi1>, vector<3x2xi1>) {
// |   %0 = vector.create_mask %arg1, %arg0 : vector<3x2xi1>
// |   %1 = vector.constant_mask [2, 1] : vector<3x2xi1>
// |   return %0, %1 : vector<3x2xi1>, vector<3x2xi1>
// | }

// -----

func.func @transpose_of_a_shape_cast(%v: vector<2x2xf32>) -> vector<4x1xf32> {
  %0 = vector.shape_cast %v : vector<2x2xf32> to vector<1x4xf32>
  %r = vector.transpose %0, [1, 0] : vector<1x4xf32> to vector<4x1xf32>
  return %r : vector<4x1xf32>
}
// after canonicalize:
// | func.func @transpose_of_a_shape_cast(%arg0: vector<2x2xf32>) -> vector<4x1xf32> {
// |   %0 = vector.shape_cast %arg0 : vector<2x2xf32> to vector<4x1xf32>
// |   return %0 : vector<4x1xf32>
// | }

// -----

func.func @transpose_twice(%v: vector<2x3x4xf32>) -> vector<4x3x2xf32> {
  %0 = vector.transpose %v, [1, 2, 0] : vector<2x3x4xf32> to vector<3x4x2xf32>
  %r = vector.transpose %0, [1, 0, 2] : vector<3x4x2xf32> to vector<4x3x2xf32>
  return %r : vector<4x3x2xf32>
}
// after canonicalize:
// | func.func @transpose_twice(%arg0: vector<2x3x4xf32>) -> vector<4x3x2xf32> {
// |   %0 = vector.transpose %arg0, [2, 1, 0] : vector<2x3x4xf32> to vector<4x3x2xf32>
// |   return %0 : vector<4x3x2xf32>
// | }

// -----

func.func @transpose_of_a_splat(%x: f32) -> vector<3x2xf32> {
  %0 = vector.broadcast %x : f32 to vector<2x3xf32>
  %r = vector.transpose %0, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}
// after canonicalize:
// | func.func @transpose_of_a_splat(%arg0: f32) -> vector<3x2xf32> {
// |   %0 = vector.broadcast %arg0 : f32 to vector<3x2xf32>
// |   return %0 : vector<3x2xf32>
// | }

// -----

func.func @transpose_of_elements(%a: f32, %b: f32, %c: f32, %d: f32, %e: f32, %f: f32) -> vector<3x2xf32> {
  %0 = vector.from_elements %a, %b, %c, %d, %e, %f : vector<2x3xf32>
  %r = vector.transpose %0, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %r : vector<3x2xf32>
}
// after canonicalize:
// | func.func @transpose_of_elements(%arg0: f32, %arg1: f32, %arg2: f32, %arg3: f32, %arg4: f32, %arg5: f32) -> vector<3x2xf32> {
// |   %0 = vector.from_elements %arg0, %arg3, %arg1, %arg4, %arg2, %arg5 : vector<3x2xf32>
// |   return %0 : vector<3x2xf32>
// | }

// -----

func.func @transpose_of_repeated_dimensions(%v: vector<4xf32>) -> vector<3x2x4xf32> {
  %0 = vector.broadcast %v : vector<4xf32> to vector<2x3x4xf32>
  %r = vector.transpose %0, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  return %r : vector<3x2x4xf32>
}
// after canonicalize:
// | func.func @transpose_of_repeated_dimensions(%arg0: vector<4xf32>) -> vector<3x2x4xf32> {
// |   %0 = vector.broadcast %arg0 : vector<4xf32> to vector<3x2x4xf32>
// |   return %0 : vector<3x2x4xf32>
// | }

// -----

func.func @transpose_of_a_dimension_that_varies(%v: vector<4xf32>) -> vector<4x4xf32> {
  %0 = vector.broadcast %v : vector<4xf32> to vector<4x4xf32>
  %r = vector.transpose %0, [1, 0] : vector<4x4xf32> to vector<4x4xf32>
  return %r : vector<4x4xf32>
}
// unchanged by canonicalize
