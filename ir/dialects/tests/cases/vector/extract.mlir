func.func @whole_vector(%v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.extract %v[] : vector<4xf32> from vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @whole_vector(%arg0: vector<4xf32>) -> vector<4xf32> {
// |   return %arg0 : vector<4xf32>
// | }

// -----

func.func @constant_index_is_written_in(%v: vector<2x4xf32>, %i: index) -> f32 {
  %c1 = arith.constant 1 : index
  %r = vector.extract %v[%c1, %i] : f32 from vector<2x4xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @constant_index_is_written_in(%arg0: vector<2x4xf32>, %arg1: index) -> f32 {
// |   %0 = vector.extract %arg0[1, %arg1] : f32 from vector<2x4xf32>
// |   return %0 : f32
// | }

// -----

func.func @index_out_of_range_stays_an_operand(%v: vector<4xf32>) -> f32 {
  %c4 = arith.constant 4 : index
  %r = vector.extract %v[%c4] : f32 from vector<4xf32>
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @poison_index(%v: vector<4xf32>) -> f32 {
  %r = vector.extract %v[-1] : f32 from vector<4xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @poison_index(%arg0: vector<4xf32>) -> f32 {
// |   %0 = ub.poison : f32
// |   return %0 : f32
// | }

// -----

func.func @of_a_splat(%i: index) -> i8 {
  %0 = arith.constant dense<7> : vector<[4]xi8>
  %r = vector.extract %0[%i] : i8 from vector<[4]xi8>
  return %r : i8
}
// after canonicalize:
// | func.func @of_a_splat(%arg0: index) -> i8 {
// |   %c7_i8 = arith.constant 7 : i8
// |   return %c7_i8 : i8
// | }

// -----

func.func @of_a_constant() -> (vector<2xi8>, i8) {
  %0 = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %r = vector.extract %0[1] : vector<2xi8> from vector<2x2xi8>
  %r2 = vector.extract %0[0, 1] : i8 from vector<2x2xi8>
  return %r, %r2 : vector<2xi8>, i8
}
// after canonicalize:
// | func.func @of_a_constant() -> (vector<2xi8>, i8) {
// |   %cst = arith.constant dense<[3, 4]> : vector<2xi8>
// |   %c2_i8 = arith.constant 2 : i8
// |   return %cst, %c2_i8 : vector<2xi8>, i8
// | }

// -----

func.func @of_an_extract(%v: vector<2x3xf32>) -> f32 {
  %0 = vector.extract %v[1] : vector<3xf32> from vector<2x3xf32>
  %r = vector.extract %0[2] : f32 from vector<3xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @of_an_extract(%arg0: vector<2x3xf32>) -> f32 {
// |   %0 = vector.extract %arg0[1, 2] : f32 from vector<2x3xf32>
// |   return %0 : f32
// | }

// -----

func.func @through_transposes_and_inserts(%x: f32, %v: vector<2x3xf32>, %y: f32) -> f32 {
  %0 = vector.insert %x, %v[1, 2] : f32 into vector<2x3xf32>
  %1 = vector.insert %y, %0[0, 2] : f32 into vector<2x3xf32>
  %2 = vector.transpose %1, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %r = vector.extract %2[2, 1] : f32 from vector<3x2xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @through_transposes_and_inserts(%arg0: f32, %arg1: vector<2x3xf32>, %arg2: f32) -> f32 {
// |   return %arg0 : f32
// | }

// -----

func.func @from_within_an_inserted_row(%row: vector<3xf32>, %v: vector<2x3xf32>) -> f32 {
  %0 = vector.insert %row, %v[1] : vector<3xf32> into vector<2x3xf32>
  %r = vector.extract %0[1, 2] : f32 from vector<2x3xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @from_within_an_inserted_row(%arg0: vector<3xf32>, %arg1: vector<2x3xf32>) -> f32 {
// |   %0 = vector.extract %arg0[2] : f32 from vector<3xf32>
// |   return %0 : f32
// | }

// -----

func.func @row_that_an_insert_changes(%x: f32, %v: vector<2x3xf32>) -> vector<3xf32> {
  %0 = vector.insert %x, %v[1, 2] : f32 into vector<2x3xf32>
  %r = vector.extract %0[1] : vector<3xf32> from vector<2x3xf32>
  return %r : vector<3xf32>
}
// unchanged by canonicalize

// -----

func.func @insert_that_may_be_there(%x: f32, %v: vector<4xf32>, %i: index) -> f32 {
  %0 = vector.insert %x, %v[%i] : f32 into vector<4xf32>
  %r = vector.extract %0[1] : f32 from vector<4xf32>
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @of_a_broadcast(%v: vector<1x3xf32>) -> f32 {
  %0 = vector.broadcast %v : vector<1x3xf32> to vector<4x2x3xf32>
  %r = vector.extract %0[3, 1, 2] : f32 from vector<4x2x3xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @of_a_broadcast(%arg0: vector<1x3xf32>) -> f32 {
// |   %0 = vector.extract %arg0[0, 2] : f32 from vector<1x3xf32>
// |   return %0 : f32
// | }

// -----

func.func @source_of_a_broadcast(%v: vector<3xf32>, %i: index) -> vector<3xf32> {
  %0 = vector.broadcast %v : vector<3xf32> to vector<2x3xf32>
  %r = vector.extract %0[%i] : vector<3xf32> from vector<2x3xf32>
  return %r : vector<3xf32>
}
// after canonicalize:
// | func.func @source_of_a_broadcast(%arg0: vector<3xf32>, %arg1: index) -> vector<3xf32> {
// |   return %arg0 : vector<3xf32>
// | }

// -----

func.func @smaller_broadcast(%x: f32) -> vector<3xf32> {
  %0 = vector.broadcast %x : f32 to vector<2x3xf32>
  %r = vector.extract %0[1] : vector<3xf32> from vector<2x3xf32>
  return %r : vector<3xf32>
}
// after canonicalize:
// | func.func @smaller_broadcast(%arg0: f32) -> vector<3xf32> {
// |   %0 = vector.broadcast %arg0 : f32 to vector<3xf32>
// |   return %0 : vector<3xf32>
// | }

// -----

func.func @one_lane_as_a_scalar_or_a_vector(%v: vector<1xf32>) -> (f32, vector<1xf32>) {
  %0 = vector.broadcast %v : vector<1xf32> to vector<4x1xf32>
  %r = vector.extract %0[1] : f32 from vector<4x1xf32>
  %r2 = vector.extract %0[1, 0] : vector<1xf32> from vector<4x1xf32>
  return %r, %r2 : f32, vector<1xf32>
}
// unchanged by canonicalize
// LLVM differs: it rewrites by the position alone

// -----

func.func @of_a_shuffle(%a: vector<4xf32>, %b: vector<4xf32>) -> (f32, f32, f32) {
  %0 = vector.shuffle %a, %b [1, 6, -1] : vector<4xf32>, vector<4xf32>
  %r = vector.extract %0[0] : f32 from vector<3xf32>
  %r2 = vector.extract %0[1] : f32 from vector<3xf32>
  %r3 = vector.extract %0[2] : f32 from vector<3xf32>
  return %r, %r2, %r3 : f32, f32, f32
}
// after canonicalize:
// | func.func @of_a_shuffle(%arg0: vector<4xf32>, %arg1: vector<4xf32>) -> (f32, f32, f32) {
// |   %0 = ub.poison : f32
// |   %1 = vector.extract %arg0[1] : f32 from vector<4xf32>
// |   %2 = vector.extract %arg1[2] : f32 from vector<4xf32>
// |   return %1, %2, %0 : f32, f32, f32
// | }

// -----

func.func @of_a_shape_cast(%v: vector<2x3xf32>) -> f32 {
  %0 = vector.shape_cast %v : vector<2x3xf32> to vector<3x2xf32>
  %r = vector.extract %0[2, 0] : f32 from vector<3x2xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @of_a_shape_cast(%arg0: vector<2x3xf32>) -> f32 {
// |   %0 = vector.extract %arg0[1, 1] : f32 from vector<2x3xf32>
// |   return %0 : f32
// | }

// -----

func.func @of_a_scalable_shape_cast(%v: vector<[8]xf32>) -> f32 {
  %0 = vector.shape_cast %v : vector<[8]xf32> to vector<2x[4]xf32>
  %r = vector.extract %0[1, 0] : f32 from vector<2x[4]xf32>
  return %r : f32
}
// unchanged by canonicalize
// LLVM differs: it counts lanes as if the rows did not scale

// -----

func.func @every_lane_of_a_shape_cast(%v: vector<6xf32>) -> vector<2x3xf32> {
  %0 = vector.shape_cast %v : vector<6xf32> to vector<1x2x3xf32>
  %r = vector.extract %0[0] : vector<2x3xf32> from vector<1x2x3xf32>
  return %r : vector<2x3xf32>
}
// after canonicalize:
// | func.func @every_lane_of_a_shape_cast(%arg0: vector<6xf32>) -> vector<2x3xf32> {
// |   %0 = vector.shape_cast %arg0 : vector<6xf32> to vector<2x3xf32>
// |   return %0 : vector<2x3xf32>
// | }

// -----

func.func @of_a_slice(%v: vector<4x3xf32>) -> vector<3xf32> {
  %0 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4x3xf32> to vector<2x3xf32>
  %r = vector.extract %0[1] : vector<3xf32> from vector<2x3xf32>
  return %r : vector<3xf32>
}
// after canonicalize:
// | func.func @of_a_slice(%arg0: vector<4x3xf32>) -> vector<3xf32> {
// |   %0 = vector.extract %arg0[2] : vector<3xf32> from vector<4x3xf32>
// |   return %0 : vector<3xf32>
// | }

// -----

func.func @of_an_inserted_slice(%a: vector<2x3xf32>, %v: vector<6x3xf32>, %b: vector<2x3xf32>) -> vector<3xf32> {
  %0 = vector.insert_strided_slice %a, %v {offsets = [1, 0], strides = [1, 1]} : vector<2x3xf32> into vector<6x3xf32>
  %1 = vector.insert_strided_slice %b, %0 {offsets = [4, 0], strides = [1, 1]} : vector<2x3xf32> into vector<6x3xf32>
  %r = vector.extract %1[2] : vector<3xf32> from vector<6x3xf32>
  return %r : vector<3xf32>
}
// after canonicalize:
// | func.func @of_an_inserted_slice(%arg0: vector<2x3xf32>, %arg1: vector<6x3xf32>, %arg2: vector<2x3xf32>) -> vector<3xf32> {
// |   %0 = vector.extract %arg0[1] : vector<3xf32> from vector<2x3xf32>
// |   return %0 : vector<3xf32>
// | }

// -----

func.func @of_elements(%a: f32, %b: f32, %c: f32, %d: f32) -> (f32, vector<2xf32>) {
  %0 = vector.from_elements %a, %b, %c, %d : vector<2x2xf32>
  %r = vector.extract %0[0, 1] : f32 from vector<2x2xf32>
  %r2 = vector.extract %0[1] : vector<2xf32> from vector<2x2xf32>
  return %r, %r2 : f32, vector<2xf32>
}
// after canonicalize:
// | func.func @of_elements(%arg0: f32, %arg1: f32, %arg2: f32, %arg3: f32) -> (f32, vector<2xf32>) {
// |   %0 = vector.from_elements %arg2, %arg3 : vector<2xf32>
// |   return %arg1, %0 : f32, vector<2xf32>
// | }

// -----

func.func @rows_of_a_created_mask(%i: index) -> (vector<4xi1>, vector<4xi1>) {
  %c2 = arith.constant 2 : index
  %0 = vector.create_mask %c2, %i : vector<4x4xi1>
  %r = vector.extract %0[1] : vector<4xi1> from vector<4x4xi1>
  %r2 = vector.extract %0[2] : vector<4xi1> from vector<4x4xi1>
  return %r, %r2 : vector<4xi1>, vector<4xi1>
}
// after canonicalize:
// | func.func @rows_of_a_created_mask(%arg0: index) -> (vector<4xi1>, vector<4xi1>) {
// |   %cst = arith.constant dense<false> : vector<4xi1>
// |   %0 = vector.create_mask %arg0 : vector<4xi1>
// |   return %0, %cst : vector<4xi1>, vector<4xi1>
// | }

// -----

func.func @unknown_row_of_a_created_mask(%i: index, %j: index) -> vector<4xi1> {
  %c2 = arith.constant 2 : index
  %0 = vector.create_mask %c2, %i : vector<4x4xi1>
  %r = vector.extract %0[%j] : vector<4xi1> from vector<4x4xi1>
  return %r : vector<4xi1>
}
// unchanged by canonicalize
