func.func @static_shapes(%image: tensor<7xf32>, %filter: tensor<4xf32>, %t: tensor<4xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = linalg.conv_1d ins(%image, %filter : tensor<7xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    "test.use"(%r) : (tensor<4xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @static_shapes(%arg0: tensor<7xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>, %arg3: index) {
// |   %0 = linalg.conv_1d ins(%arg0, %arg1 : tensor<7xf32>, tensor<4xf32>) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
// |   affine.for %arg4 = 0 to %arg3 {
// |     "test.use"(%0) : (tensor<4xf32>) -> ()
// |   }
// |   return
// | }

// -----

func.func @sizes_that_are_shown_to_be_equal(%t: tensor<?xf32>, %x: f32, %trips: index) {
  %c0 = arith.constant 0 : index
  affine.for %trip = 0 to %trips {
    %size = tensor.dim %t, %c0 : tensor<?xf32>
    %init = tensor.empty(%size) : tensor<?xf32>
    %filled = linalg.fill ins(%x : f32) outs(%init : tensor<?xf32>) -> tensor<?xf32>
    %r = linalg.add ins(%t, %filled : tensor<?xf32>, tensor<?xf32>) outs(%init : tensor<?xf32>) -> tensor<?xf32>
    "test.use"(%r) : (tensor<?xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @sizes_that_are_shown_to_be_equal(%arg0: tensor<?xf32>, %arg1: f32, %arg2: index) {
// |   %c0 = arith.constant 0 : index
// |   %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// |   %0 = tensor.empty(%dim) : tensor<?xf32>
// |   %1 = linalg.fill ins(%arg1 : f32) outs(%0 : tensor<?xf32>) -> tensor<?xf32>
// |   %2 = linalg.add ins(%arg0, %1 : tensor<?xf32>, tensor<?xf32>) outs(%0 : tensor<?xf32>) -> tensor<?xf32>
// |   affine.for %arg3 = 0 to %arg2 {
// |     "test.use"(%2) : (tensor<?xf32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it writes where there may be no element
func.func @sizes_that_may_differ(%a: tensor<?xf32>, %b: tensor<?xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = linalg.exp ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
    "test.use"(%r) : (tensor<?xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @body_may_trap(%t: tensor<4xi32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = linalg.div ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
    "test.use"(%r) : (tensor<4xi32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

// LLVM differs: it reads where there is no element
func.func @subscript_is_out_of_bounds_midway(%short: tensor<2xf32>, %t: tensor<5xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 mod 4)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%short : tensor<2xf32>) outs(%t : tensor<5xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<5xf32>
    "test.use"(%r) : (tensor<5xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @static_tiles(%t: tensor<8xf32>, %tiles: tensor<2x4xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %packed = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
    %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
    "test.use"(%r) : (tensor<8xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @static_tiles(%arg0: tensor<8xf32>, %arg1: tensor<2x4xf32>, %arg2: index) {
// |   %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<8xf32> -> tensor<2x4xf32>
// |   %unpack = linalg.unpack %pack inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<2x4xf32> -> tensor<8xf32>
// |   affine.for %arg3 = 0 to %arg2 {
// |     "test.use"(%unpack) : (tensor<8xf32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it writes where there may be no tile
func.func @pack_into_any_number_of_tiles(%t: tensor<8xf32>, %tiles: tensor<?x4xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<?x4xf32>
    "test.use"(%r) : (tensor<?x4xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

// LLVM differs: it reads where there may be no tile
func.func @unpack_into_any_length(%tiles: tensor<2x4xf32>, %t: tensor<?xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<?xf32>
    "test.use"(%r) : (tensor<?xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion
