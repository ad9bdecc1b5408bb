func.func @same_static_shape(%t: tensor<4xf32>, %n: index, %m: index, %x: f32) -> tensor<4xf32> {
  %r = tensor.pad %t low[%n] high[%m] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// after canonicalize:
// | func.func @same_static_shape(%arg0: tensor<4xf32>, %arg1: index, %arg2: index, %arg3: f32) -> tensor<4xf32> {
// |   return %arg0 : tensor<4xf32>
// | }

// -----

func.func @nothing_is_added(%t: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  %r = tensor.pad %t low[0] high[0] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @nothing_is_added(%arg0: tensor<?xf32>, %arg1: f32) -> tensor<?xf32> {
// |   return %arg0 : tensor<?xf32>
// | }

// -----

func.func @nofold(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %r = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// unchanged by canonicalize

// -----

func.func @source_is_cast(%t: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = tensor.pad %vague low[1] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @source_is_cast(%arg0: tensor<4xf32>, %arg1: f32) -> tensor<?xf32> {
// |   %padded = tensor.pad %arg0 low[1] high[1] {
// |   ^bb0(%arg2: index):
// |     tensor.yield %arg1 : f32
// |   } : tensor<4xf32> to tensor<6xf32>
// |   %cast = tensor.cast %padded : tensor<6xf32> to tensor<?xf32>
// |   return %cast : tensor<?xf32>
// | }

// -----

func.func @result_is_cast(%t: tensor<?xf32>, %n: index, %x: f32) -> tensor<8xf32> {
  %padded = tensor.pad %t low[0] high[%n] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %r = tensor.cast %padded : tensor<?xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
// after canonicalize:
// | func.func @result_is_cast(%arg0: tensor<?xf32>, %arg1: index, %arg2: f32) -> tensor<8xf32> {
// |   %padded = tensor.pad %arg0 low[0] high[%arg1] {
// |   ^bb0(%arg3: index):
// |     tensor.yield %arg2 : f32
// |   } : tensor<?xf32> to tensor<8xf32>
// |   return %padded : tensor<8xf32>
// | }

// -----

// LLVM differs: it gives the size to the padding, which runs before the check
func.func @result_is_cast_after_a_check(%t: tensor<?xf32>, %n: index, %x: f32, %p: i1) -> tensor<8xf32> {
  %padded = tensor.pad %t low[0] high[%n] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  cf.assert %p, "too long"
  %r = tensor.cast %padded : tensor<?xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
// unchanged by canonicalize

// -----

func.func @constant_amounts(%t: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = tensor.pad %t low[%c1] high[%c2] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @constant_amounts(%arg0: tensor<4xf32>, %arg1: f32) -> tensor<?xf32> {
// |   %padded = tensor.pad %arg0 low[1] high[2] {
// |   ^bb0(%arg2: index):
// |     tensor.yield %arg1 : f32
// |   } : tensor<4xf32> to tensor<7xf32>
// |   %cast = tensor.cast %padded : tensor<7xf32> to tensor<?xf32>
// |   return %cast : tensor<?xf32>
// | }

// -----

func.func @twice_with_one_value(%t: tensor<4xf32>, %n: index, %x: f32) -> tensor<?xf32> {
  %once = tensor.pad %t low[1] high[%n] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  %r = tensor.pad %once low[2] high[3] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @twice_with_one_value(%arg0: tensor<4xf32>, %arg1: index, %arg2: f32) -> tensor<?xf32> {
// |   %0 = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%arg1]
// |   %padded = tensor.pad %arg0 low[3] high[%0] {
// |   ^bb0(%arg3: index):
// |     tensor.yield %arg2 : f32
// |   } : tensor<4xf32> to tensor<?xf32>
// |   return %padded : tensor<?xf32>
// | }

// -----

func.func @twice_by_a_counter(%t: tensor<4xf32>, %x: f32) {
  affine.for %counter = 0 to 4 {
    %once = tensor.pad %t low[0] high[%counter] {
    ^bb0(%at: index):
      tensor.yield %x : f32
    } : tensor<4xf32> to tensor<?xf32>
    %twice = tensor.pad %once low[0] high[3] {
    ^bb0(%at: index):
      tensor.yield %x : f32
    } : tensor<?xf32> to tensor<?xf32>
    "test.use"(%twice) : (tensor<?xf32>) -> ()
  }
  return
}
// after canonicalize:
// | func.func @twice_by_a_counter(%arg0: tensor<4xf32>, %arg1: f32) {
// |   affine.for %arg2 = 0 to 4 {
// |     %0 = affine.apply affine_map<(d0) -> (d0 + 3)>(%arg2)
// |     %padded = tensor.pad %arg0 low[0] high[%0] {
// |     ^bb0(%arg3: index):
// |       tensor.yield %arg1 : f32
// |     } : tensor<4xf32> to tensor<?xf32>
// |     "test.use"(%padded) : (tensor<?xf32>) -> ()
// |   }
// |   return
// | }

// -----

func.func @twice_with_two_values(%t: tensor<4xf32>, %x: f32, %y: f32) -> tensor<6xf32> {
  %once = tensor.pad %t low[1] high[0] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<5xf32>
  %r = tensor.pad %once low[1] high[0] {
  ^bb0(%at: index):
    tensor.yield %y : f32
  } : tensor<5xf32> to tensor<6xf32>
  return %r : tensor<6xf32>
}
// unchanged by canonicalize

// -----

func.func @rows_and_then_columns(%t: tensor<16x16xf32>, %i: index, %j: index, %n: index, %m: index) -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.extract_slice %t[4, 0] [%n, 16] [1, 1] : tensor<16x16xf32> to tensor<?x16xf32>
  %tall = tensor.pad %rows low[0, 0] high[%i, 0] {
  ^bb0(%row: index, %column: index):
    tensor.yield %zero : f32
  } : tensor<?x16xf32> to tensor<8x16xf32>
  %columns = tensor.extract_slice %tall[0, 2] [8, %m] [1, 1] : tensor<8x16xf32> to tensor<8x?xf32>
  %r = tensor.pad %columns low[0, 0] high[0, %j] {
  ^bb0(%row: index, %column: index):
    tensor.yield %zero : f32
  } : tensor<8x?xf32> to tensor<8x4xf32>
  return %r : tensor<8x4xf32>
}
// after canonicalize:
// | func.func @rows_and_then_columns(%arg0: tensor<16x16xf32>, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> tensor<8x4xf32> {
// |   %cst = arith.constant 0.000000e+00 : f32
// |   %extracted_slice = tensor.extract_slice %arg0[4, 2] [%arg3, %arg4] [1, 1] : tensor<16x16xf32> to tensor<?x?xf32>
// |   %padded = tensor.pad %extracted_slice low[0, 0] high[%arg1, %arg2] {
// |   ^bb0(%arg5: index, %arg6: index):
// |     tensor.yield %cst : f32
// |   } : tensor<?x?xf32> to tensor<8x4xf32>
// |   return %padded : tensor<8x4xf32>
// | }

// -----

// LLVM differs: it ignores the effects of the body, and merges the two
func.func @body_reads_memory(%t: tensor<4xf32>, %buffer: memref<f32>, %x: f32) -> (tensor<5xf32>, tensor<5xf32>) {
  %before = tensor.pad %t low[1] high[0] {
  ^bb0(%at: index):
    %old = memref.load %buffer[] : memref<f32>
    tensor.yield %old : f32
  } : tensor<4xf32> to tensor<5xf32>
  memref.store %x, %buffer[] : memref<f32>
  %after = tensor.pad %t low[1] high[0] {
  ^bb0(%at: index):
    %new = memref.load %buffer[] : memref<f32>
    tensor.yield %new : f32
  } : tensor<4xf32> to tensor<5xf32>
  return %before, %after : tensor<5xf32>, tensor<5xf32>
}
// unchanged by cse
