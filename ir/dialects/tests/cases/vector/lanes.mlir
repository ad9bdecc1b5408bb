func.func @elements_put_back(%v: vector<2xf32>) -> vector<2xf32> {
  %0:2 = vector.to_elements %v : vector<2xf32>
  %r = vector.from_elements %0#0, %0#1 : vector<2xf32>
  return %r : vector<2xf32>
}
// after canonicalize:
// | func.func @elements_put_back(%arg0: vector<2xf32>) -> vector<2xf32> {
// |   return %arg0 : vector<2xf32>
// | }

// -----

func.func @elements_swapped(%v: vector<2xf32>) -> vector<2xf32> {
  %0:2 = vector.to_elements %v : vector<2xf32>
  %r = vector.from_elements %0#1, %0#0 : vector<2xf32>
  return %r : vector<2xf32>
}
// unchanged by canonicalize

// -----

func.func @constant_elements() -> vector<2xi8> {
  %0 = arith.constant 1 : i8
  %1 = arith.constant 2 : i8
  %r = vector.from_elements %0, %1 : vector<2xi8>
  return %r : vector<2xi8>
}
// after canonicalize:
// | func.func @constant_elements() -> vector<2xi8> {
// |   %cst = arith.constant dense<[1, 2]> : vector<2xi8>
// |   return %cst : vector<2xi8>
// | }

// -----

func.func @one_element_repeated(%x: f32) -> vector<3xf32> {
  %r = vector.from_elements %x, %x, %x : vector<3xf32>
  return %r : vector<3xf32>
}
// after canonicalize:
// | func.func @one_element_repeated(%arg0: f32) -> vector<3xf32> {
// |   %0 = vector.broadcast %arg0 : f32 to vector<3xf32>
// |   return %0 : vector<3xf32>
// | }

// -----

func.func @elements_of_a_row(%v: vector<3x2xf32>) -> vector<2x1xf32> {
  %0 = vector.extract %v[1, 0] : f32 from vector<3x2xf32>
  %1 = vector.extract %v[1, 1] : f32 from vector<3x2xf32>
  %r = vector.from_elements %0, %1 : vector<2x1xf32>
  return %r : vector<2x1xf32>
}
// after canonicalize:
// | func.func @elements_of_a_row(%arg0: vector<3x2xf32>) -> vector<2x1xf32> {
// |   %0 = vector.extract %arg0[1] : vector<2xf32> from vector<3x2xf32>
// |   %1 = vector.shape_cast %0 : vector<2xf32> to vector<2x1xf32>
// |   return %1 : vector<2x1xf32>
// | }

// -----

func.func @elements_across_two_rows(%v: vector<3x2xf32>) -> vector<2xf32> {
  %0 = vector.extract %v[0, 1] : f32 from vector<3x2xf32>
  %1 = vector.extract %v[1, 0] : f32 from vector<3x2xf32>
  %r = vector.from_elements %0, %1 : vector<2xf32>
  return %r : vector<2xf32>
}
// unchanged by canonicalize

// -----

func.func @elements_taken_out_again(%x: f32, %y: f32) -> (f32, f32) {
  %0 = vector.from_elements %x, %y : vector<2xf32>
  %r, %r2 = vector.to_elements %0 : vector<2xf32>
  return %r, %r2 : f32, f32
}
// after canonicalize:
// | func.func @elements_taken_out_again(%arg0: f32, %arg1: f32) -> (f32, f32) {
// |   return %arg0, %arg1 : f32, f32
// | }

// -----

func.func @lanes_of_a_splat(%x: f32) -> (f32, f32) {
  %0 = vector.broadcast %x : f32 to vector<2xf32>
  %r, %r2 = vector.to_elements %0 : vector<2xf32>
  return %r, %r2 : f32, f32
}
// after canonicalize:
// | func.func @lanes_of_a_splat(%arg0: f32) -> (f32, f32) {
// |   return %arg0, %arg0 : f32, f32
// | }

// -----

func.func @lanes_of_a_broadcast(%v: vector<2x1xf32>) -> (f32, f32, f32, f32) {
  %0 = vector.broadcast %v : vector<2x1xf32> to vector<2x2xf32>
  %r, %r2, %r3, %r4 = vector.to_elements %0 : vector<2x2xf32>
  return %r, %r2, %r3, %r4 : f32, f32, f32, f32
}
// after canonicalize:
// | func.func @lanes_of_a_broadcast(%arg0: vector<2x1xf32>) -> (f32, f32, f32, f32) {
// |   %0:2 = vector.to_elements %arg0 : vector<2x1xf32>
// |   return %0#0, %0#0, %0#1, %0#1 : f32, f32, f32, f32
// | }

// -----

func.func @shuffle_of_one_whole_operand(%a: vector<2xf32>, %b: vector<3xf32>) -> (vector<2xf32>, vector<3xf32>) {
  %r = vector.shuffle %a, %b [0, 1] : vector<2xf32>, vector<3xf32>
  %r2 = vector.shuffle %a, %b [2, 3, 4] : vector<2xf32>, vector<3xf32>
  return %r, %r2 : vector<2xf32>, vector<3xf32>
}
// after canonicalize:
// | func.func @shuffle_of_one_whole_operand(%arg0: vector<2xf32>, %arg1: vector<3xf32>) -> (vector<2xf32>, vector<3xf32>) {
// |   return %arg0, %arg1 : vector<2xf32>, vector<3xf32>
// | }

// -----

func.func @shuffle_of_constants() -> vector<3xi8> {
  %0 = arith.constant dense<[1, 2]> : vector<2xi8>
  %1 = arith.constant dense<[3, 4]> : vector<2xi8>
  %r = vector.shuffle %0, %1 [3, -1, 1] : vector<2xi8>, vector<2xi8>
  return %r : vector<3xi8>
}
// after canonicalize:
// | func.func @shuffle_of_constants() -> vector<3xi8> {
// |   %cst = arith.constant dense<[4, 1, 2]> : vector<3xi8>
// |   return %cst : vector<3xi8>
// | }

// -----

func.func @shuffle_of_poison() -> vector<3xf32> {
  %0 = ub.poison : vector<2xf32>
  %r = vector.shuffle %0, %0 [3, 0, 1] : vector<2xf32>, vector<2xf32>
  return %r : vector<3xf32>
}
// after canonicalize:
// | func.func @shuffle_of_poison() -> vector<3xf32> {
// |   %0 = ub.poison : vector<3xf32>
// |   return %0 : vector<3xf32>
// | }

// -----

func.func @shuffle_of_one_splat(%x: f32) -> vector<3xf32> {
  %0 = vector.broadcast %x : f32 to vector<2xf32>
  %r = vector.shuffle %0, %0 [3, 0, 1] : vector<2xf32>, vector<2xf32>
  return %r : vector<3xf32>
}
// after canonicalize:
// | func.func @shuffle_of_one_splat(%arg0: f32) -> vector<3xf32> {
// |   %0 = vector.broadcast %arg0 : f32 to vector<3xf32>
// |   return %0 : vector<3xf32>
// | }

// -----

func.func @shuffle_that_interleaves(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<4xf32> {
  %r = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @shuffle_that_interleaves(%arg0: vector<2xf32>, %arg1: vector<2xf32>) -> vector<4xf32> {
// |   %0 = vector.interleave %arg0, %arg1 : vector<2xf32> -> vector<4xf32>
// |   return %0 : vector<4xf32>
// | }

// -----

func.func @shuffle_of_single_lanes(%a: vector<f32>, %b: vector<f32>) -> vector<1xf32> {
  %r = vector.shuffle %a, %b [1] : vector<f32>, vector<f32>
  return %r : vector<1xf32>
}
// after canonicalize:
// | func.func @shuffle_of_single_lanes(%arg0: vector<f32>, %arg1: vector<f32>) -> vector<1xf32> {
// |   %0 = vector.broadcast %arg1 : vector<f32> to vector<1xf32>
// |   return %0 : vector<1xf32>
// | }
