func.func @element_of_a_splat(%i: index) -> f32 {
  %t = arith.constant dense<2.0> : tensor<4xf32>
  %r = tensor.extract %t[%i] : tensor<4xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @element_of_a_splat(%arg0: index) -> f32 {
// |   %cst = arith.constant 2.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @element_of_a_constant() -> i32 {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %r = tensor.extract %t[%c1, %c0] : tensor<2x2xi32>
  return %r : i32
}
// after canonicalize:
// | func.func @element_of_a_constant() -> i32 {
// |   %c3_i32 = arith.constant 3 : i32
// |   return %c3_i32 : i32
// | }

// -----

func.func @elements_of_a_sparse_constant() -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %t = arith.constant sparse<[[1, 0]], [7]> : tensor<2x2xi32>
  %listed = tensor.extract %t[%c1, %c0] : tensor<2x2xi32>
  %absent = tensor.extract %t[%c0, %c1] : tensor<2x2xi32>
  return %listed, %absent : i32, i32
}
// after canonicalize:
// | func.func @elements_of_a_sparse_constant() -> (i32, i32) {
// |   %c7_i32 = arith.constant 7 : i32
// |   %c0_i32 = arith.constant 0 : i32
// |   return %c7_i32, %c0_i32 : i32, i32
// | }

// -----

func.func @element_that_is_listed(%x: f32, %y: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %t = tensor.from_elements %x, %y : tensor<2xf32>
  %r = tensor.extract %t[%c1] : tensor<2xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @element_that_is_listed(%arg0: f32, %arg1: f32) -> f32 {
// |   return %arg1 : f32
// | }

// -----

func.func @element_past_the_end(%x: f32, %y: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %t = tensor.from_elements %x, %y : tensor<2xf32>
  %r = tensor.extract %t[%c2] : tensor<2xf32>
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @element_that_was_inserted(%t: tensor<4xf32>, %x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %new = tensor.insert %x into %t[%c1] : tensor<4xf32>
  %r = tensor.extract %new[%c1] : tensor<4xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @element_that_was_inserted(%arg0: tensor<4xf32>, %arg1: f32) -> f32 {
// |   return %arg1 : f32
// | }

// -----

func.func @element_that_may_have_been_inserted(%t: tensor<4xf32>, %i: index, %j: index, %x: f32) -> f32 {
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  %r = tensor.extract %new[%j] : tensor<4xf32>
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @element_of_a_cast(%t: tensor<4xf32>, %i: index) -> f32 {
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = tensor.extract %vague[%i] : tensor<?xf32>
  return %r : f32
}
// after canonicalize:
// | func.func @element_of_a_cast(%arg0: tensor<4xf32>, %arg1: index) -> f32 {
// |   %extracted = tensor.extract %arg0[%arg1] : tensor<4xf32>
// |   return %extracted : f32
// | }

// -----

func.func @element_of_an_index_cast(%t: tensor<4xi32>, %i: index) -> index {
  %wide = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %r = tensor.extract %wide[%i] : tensor<4xindex>
  return %r : index
}
// after canonicalize:
// | func.func @element_of_an_index_cast(%arg0: tensor<4xi32>, %arg1: index) -> index {
// |   %extracted = tensor.extract %arg0[%arg1] : tensor<4xi32>
// |   %0 = arith.index_cast %extracted : i32 to index
// |   return %0 : index
// | }

// -----

func.func @element_that_is_generated(%i: index, %n: index) -> index {
  %t = tensor.generate %n {
  ^bb0(%at: index):
    %square = arith.muli %at, %at : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %r = tensor.extract %t[%i] : tensor<?xindex>
  return %r : index
}
// after canonicalize:
// | func.func @element_that_is_generated(%arg0: index, %arg1: index) -> index {
// |   %0 = arith.muli %arg0, %arg0 : index
// |   return %0 : index
// | }

// -----

// LLVM differs: it loads the element after the store
func.func @element_that_is_generated_from_memory(%buffer: memref<4xf32>, %i: index, %x: f32) -> f32 {
  %t = tensor.generate {
  ^bb0(%at: index):
    %old = memref.load %buffer[%at] : memref<4xf32>
    tensor.yield %old : f32
  } : tensor<4xf32>
  memref.store %x, %buffer[%i] : memref<4xf32>
  %r = tensor.extract %t[%i] : tensor<4xf32>
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @insertion_that_changes_nothing(%i: index) -> tensor<4xf32> {
  %t = arith.constant dense<0.0> : tensor<4xf32>
  %zero = arith.constant 0.0 : f32
  %r = tensor.insert %zero into %t[%i] : tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @insertion_that_changes_nothing(%arg0: index) -> tensor<4xf32> {
// |   %cst = arith.constant dense<0.000000e+00> : tensor<4xf32>
// |   return %cst : tensor<4xf32>
// | }

// -----

func.func @insertion_of_the_other_zero(%i: index) -> tensor<4xf32> {
  %t = arith.constant dense<0.0> : tensor<4xf32>
  %zero = arith.constant -0.0 : f32
  %r = tensor.insert %zero into %t[%i] : tensor<4xf32>
  return %r : tensor<4xf32>
}
// unchanged by canonicalize

// -----

func.func @list_of_constants() -> tensor<2xindex> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = tensor.from_elements %c1, %c2 : tensor<2xindex>
  return %r : tensor<2xindex>
}
// after canonicalize:
// | func.func @list_of_constants() -> tensor<2xindex> {
// |   %cst = arith.constant dense<[1, 2]> : tensor<2xindex>
// |   return %cst : tensor<2xindex>
// | }

// -----

func.func @splat_of_a_constant() -> tensor<2xindex> {
  %c1 = arith.constant 1 : index
  %r = tensor.splat %c1 : tensor<2xindex>
  return %r : tensor<2xindex>
}
// after canonicalize:
// | func.func @splat_of_a_constant() -> tensor<2xindex> {
// |   %cst = arith.constant dense<1> : tensor<2xindex>
// |   return %cst : tensor<2xindex>
// | }

// -----

func.func @parts_of_a_splat(%at: tensor<3x1xindex>, %shape: tensor<2xindex>, %i: index) -> (tensor<3xf32>, tensor<2x2xf32>, tensor<2xf32>) {
  %t = arith.constant dense<2.0> : tensor<4xf32>
  %gathered = tensor.gather %t[%at] gather_dims([0]) : (tensor<4xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  %square = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x2xf32>
  %half = tensor.extract_slice %t[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %gathered, %square, %half : tensor<3xf32>, tensor<2x2xf32>, tensor<2xf32>
}
// after canonicalize:
// | func.func @parts_of_a_splat(%arg0: tensor<3x1xindex>, %arg1: tensor<2xindex>, %arg2: index) -> (tensor<3xf32>, tensor<2x2xf32>, tensor<2xf32>) {
// |   %cst = arith.constant dense<2.000000e+00> : tensor<3xf32>
// |   %cst_0 = arith.constant dense<2.000000e+00> : tensor<2x2xf32>
// |   %cst_1 = arith.constant dense<2.000000e+00> : tensor<2xf32>
// |   return %cst, %cst_0, %cst_1 : tensor<3xf32>, tensor<2x2xf32>, tensor<2xf32>
// | }
