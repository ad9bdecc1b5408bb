func.func @empty_of_known_sizes(%t: tensor<?xf32>, %trips: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  affine.for %trip = 0 to %trips {
    %size = tensor.dim %t, %c0 : tensor<?xf32>
    %r = tensor.empty(%size, %c4) : tensor<?x?xf32>
    "test.use"(%r) : (tensor<?x?xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @empty_of_known_sizes(%arg0: tensor<?xf32>, %arg1: index) {
// |   %c0 = arith.constant 0 : index
// |   %c4 = arith.constant 4 : index
// |   %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// |   %0 = tensor.empty(%dim, %c4) : tensor<?x?xf32>
// |   affine.for %arg2 = 0 to %arg1 {
// |     "test.use"(%0) : (tensor<?x?xf32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it allocates by a size that may be negative
func.func @empty_of_any_size(%n: index, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.empty(%n) : tensor<?xf32>
    "test.use"(%r) : (tensor<?xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @static_splat(%x: f32, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.splat %x : tensor<4xf32>
    "test.use"(%r) : (tensor<4xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @static_splat(%arg0: f32, %arg1: index) {
// |   %splat = tensor.splat %arg0 : tensor<4xf32>
// |   affine.for %arg2 = 0 to %arg1 {
// |     "test.use"(%splat) : (tensor<4xf32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it allocates by a size that may be negative
func.func @splat_of_any_size(%n: index, %x: f32, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.splat %x[%n] : tensor<?xf32>
    "test.use"(%r) : (tensor<?xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @dim_at_any_index(%t: tensor<?xf32>, %i: index, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.dim %t, %i : tensor<?xf32>
    "test.use"(%r) : (index) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @accesses_in_bounds(%t: tensor<4xf32>, %trips: index) {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  affine.for %trip = 0 to %trips {
    %element = tensor.extract %t[%c3] : tensor<4xf32>
    %r = tensor.insert %element into %t[%c0] : tensor<4xf32>
    "test.use"(%r) : (tensor<4xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @accesses_in_bounds(%arg0: tensor<4xf32>, %arg1: index) {
// |   %c3 = arith.constant 3 : index
// |   %c0 = arith.constant 0 : index
// |   %extracted = tensor.extract %arg0[%c3] : tensor<4xf32>
// |   %inserted = tensor.insert %extracted into %arg0[%c0] : tensor<4xf32>
// |   affine.for %arg2 = 0 to %arg1 {
// |     "test.use"(%inserted) : (tensor<4xf32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it reads where there may be no element
func.func @extract_at_any_index(%t: tensor<4xf32>, %i: index, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.extract %t[%i] : tensor<4xf32>
    "test.use"(%r) : (f32) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

// LLVM differs: it reads where there may be no element
func.func @extract_from_what_may_be_empty(%t: tensor<?xf32>, %trips: index) {
  %c0 = arith.constant 0 : index
  affine.for %trip = 0 to %trips {
    %r = tensor.extract %t[%c0] : tensor<?xf32>
    "test.use"(%r) : (f32) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

// LLVM differs: it writes where there is no element
func.func @insert_past_the_end(%t: tensor<4xf32>, %x: f32, %trips: index) {
  %c4 = arith.constant 4 : index
  affine.for %trip = 0 to %trips {
    %r = tensor.insert %x into %t[%c4] : tensor<4xf32>
    "test.use"(%r) : (tensor<4xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @casts_that_forget_sizes(%t: tensor<4x4xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %vague = tensor.cast %t : tensor<4x4xf32> to tensor<?x4xf32>
    %r = tensor.bitcast %vague : tensor<?x4xf32> to tensor<?x4xi32>
    "test.use"(%r) : (tensor<?x4xi32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @casts_that_forget_sizes(%arg0: tensor<4x4xf32>, %arg1: index) {
// |   %cast = tensor.cast %arg0 : tensor<4x4xf32> to tensor<?x4xf32>
// |   %0 = tensor.bitcast %cast : tensor<?x4xf32> to tensor<?x4xi32>
// |   affine.for %arg2 = 0 to %arg1 {
// |     "test.use"(%0) : (tensor<?x4xi32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it claims a size that may be wrong
func.func @cast_that_claims_a_size(%t: tensor<?xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
    "test.use"(%r) : (tensor<4xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

// LLVM differs: it claims a size that may be wrong
func.func @bitcast_that_claims_a_size(%t: tensor<?xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.bitcast %t : tensor<?xf32> to tensor<4xi32>
    "test.use"(%r) : (tensor<4xi32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @static_reshapes(%t: tensor<4xf32>, %shape: tensor<1xindex>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %square = tensor.expand_shape %t [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
    %r = tensor.reshape %square(%shape) : (tensor<2x2xf32>, tensor<1xindex>) -> tensor<4xf32>
    "test.use"(%r) : (tensor<4xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @static_reshapes(%arg0: tensor<4xf32>, %arg1: tensor<1xindex>, %arg2: index) {
// |   %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
// |   %reshape = tensor.reshape %expanded(%arg1) : (tensor<2x2xf32>, tensor<1xindex>) -> tensor<4xf32>
// |   affine.for %arg3 = 0 to %arg2 {
// |     "test.use"(%reshape) : (tensor<4xf32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it reshapes to sizes that may be wrong
func.func @reshape_to_any_shape(%t: tensor<4xf32>, %shape: tensor<2xindex>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    "test.use"(%r) : (tensor<?x?xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

// LLVM differs: it reshapes to sizes that may be wrong
func.func @expansion_to_any_shape(%t: tensor<?xf32>, %n: index, %m: index, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.expand_shape %t [[0, 1]] output_shape [%n, %m] : tensor<?xf32> into tensor<?x?xf32>
    "test.use"(%r) : (tensor<?x?xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @collapse(%t: tensor<?x?xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
    "test.use"(%r) : (tensor<?xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @collapse(%arg0: tensor<?x?xf32>, %arg1: index) {
// |   %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
// |   affine.for %arg2 = 0 to %arg1 {
// |     "test.use"(%collapsed) : (tensor<?xf32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it takes the length to be one
func.func @collapse_of_any_length_to_one_element(%t: tensor<?xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.collapse_shape %t [] : tensor<?xf32> into tensor<f32>
    "test.use"(%r) : (tensor<f32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @slices_in_bounds(%t: tensor<4x?xf32>, %trips: index) {
  %c1 = arith.constant 1 : index
  affine.for %trip = 0 to %trips {
    %columns = tensor.dim %t, %c1 : tensor<4x?xf32>
    %row = tensor.extract_slice %t[3, 0] [1, %columns] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
    %copy = tensor.empty(%columns) : tensor<?xf32>
    %r = tensor.insert_slice %copy into %t[0, 0] [1, %columns] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
    "test.use"(%row) : (tensor<?xf32>) -> ()
    "test.use"(%r) : (tensor<4x?xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @slices_in_bounds(%arg0: tensor<4x?xf32>, %arg1: index) {
// |   %c1 = arith.constant 1 : index
// |   %dim = tensor.dim %arg0, %c1 : tensor<4x?xf32>
// |   %extracted_slice = tensor.extract_slice %arg0[3, 0] [1, %dim] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
// |   %0 = tensor.empty(%dim) : tensor<?xf32>
// |   %inserted_slice = tensor.insert_slice %0 into %arg0[0, 0] [1, %dim] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
// |   affine.for %arg2 = 0 to %arg1 {
// |     "test.use"(%extracted_slice) : (tensor<?xf32>) -> ()
// |     "test.use"(%inserted_slice) : (tensor<4x?xf32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it takes a slice that may be out of bounds
func.func @slice_at_any_offset(%t: tensor<8xf32>, %i: index, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    "test.use"(%r) : (tensor<2xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

// LLVM differs: it takes a slice that is out of bounds
func.func @slice_that_runs_backwards_past_the_start(%t: tensor<8xf32>, %trips: index) {
  %c_1 = arith.constant -1 : index
  affine.for %trip = 0 to %trips {
    %r = tensor.extract_slice %t[1] [4] [%c_1] : tensor<8xf32> to tensor<4xf32>
    "test.use"(%r) : (tensor<4xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

// LLVM differs: it copies a part that may have another size
func.func @insertion_of_any_length(%t: tensor<8xf32>, %part: tensor<?xf32>, %trips: index) {
  %c2 = arith.constant 2 : index
  affine.for %trip = 0 to %trips {
    %r = tensor.insert_slice %part into %t[0] [%c2] [1] : tensor<?xf32> into tensor<8xf32>
    "test.use"(%r) : (tensor<8xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @constant_padding(%t: tensor<?xf32>, %x: f32, %trips: index) {
  %c2 = arith.constant 2 : index
  affine.for %trip = 0 to %trips {
    %r = tensor.pad %t low[1] high[%c2] {
    ^bb0(%at: index):
      tensor.yield %x : f32
    } : tensor<?xf32> to tensor<?xf32>
    "test.use"(%r) : (tensor<?xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @constant_padding(%arg0: tensor<?xf32>, %arg1: f32, %arg2: index) {
// |   %c2 = arith.constant 2 : index
// |   %padded = tensor.pad %arg0 low[1] high[%c2] {
// |   ^bb0(%arg3: index):
// |     tensor.yield %arg1 : f32
// |   } : tensor<?xf32> to tensor<?xf32>
// |   affine.for %arg3 = 0 to %arg2 {
// |     "test.use"(%padded) : (tensor<?xf32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it pads by an amount that may be negative
func.func @padding_by_any_amount(%t: tensor<4xf32>, %n: index, %x: f32, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.pad %t low[%n] high[0] {
    ^bb0(%at: index):
      tensor.yield %x : f32
    } : tensor<4xf32> to tensor<?xf32>
    "test.use"(%r) : (tensor<?xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

// LLVM differs: it ignores that the body may trap
func.func @padding_that_divides(%t: tensor<4xi32>, %k: i32, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.pad %t low[1] high[0] {
    ^bb0(%at: index):
      %one = arith.divui %k, %k : i32
      tensor.yield %one : i32
    } : tensor<4xi32> to tensor<5xi32>
    "test.use"(%r) : (tensor<5xi32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @concat_of_equal_rows(%a: tensor<?x4xf32>, %b: tensor<2x4xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.concat dim(0) %a, %b : (tensor<?x4xf32>, tensor<2x4xf32>) -> tensor<?x4xf32>
    "test.use"(%r) : (tensor<?x4xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @concat_of_equal_rows(%arg0: tensor<?x4xf32>, %arg1: tensor<2x4xf32>, %arg2: index) {
// |   %concat = tensor.concat dim(0) %arg0, %arg1 : (tensor<?x4xf32>, tensor<2x4xf32>) -> tensor<?x4xf32>
// |   affine.for %arg3 = 0 to %arg2 {
// |     "test.use"(%concat) : (tensor<?x4xf32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it joins rows whose lengths may differ
func.func @concat_of_any_rows(%a: tensor<2x?xf32>, %b: tensor<2x?xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<2x?xf32>) -> tensor<4x?xf32>
    "test.use"(%r) : (tensor<4x?xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @gather_in_bounds(%t: tensor<4xf32>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %at = arith.constant dense<[[3], [0]]> : tensor<2x1xindex>
    %r = tensor.gather %t[%at] gather_dims([0]) : (tensor<4xf32>, tensor<2x1xindex>) -> tensor<2xf32>
    "test.use"(%r) : (tensor<2xf32>) -> ()
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @gather_in_bounds(%arg0: tensor<4xf32>, %arg1: index) {
// |   %cst = arith.constant dense<[[3], [0]]> : tensor<2x1xindex>
// |   %gather = tensor.gather %arg0[%cst] gather_dims([0]) : (tensor<4xf32>, tensor<2x1xindex>) -> tensor<2xf32>
// |   affine.for %arg2 = 0 to %arg1 {
// |     "test.use"(%gather) : (tensor<2xf32>) -> ()
// |   }
// |   return
// | }

// -----

// LLVM differs: it reads where there may be no element
func.func @gather_at_any_indices(%t: tensor<4xf32>, %at: tensor<2x1xindex>, %trips: index) {
  affine.for %trip = 0 to %trips {
    %r = tensor.gather %t[%at] gather_dims([0]) : (tensor<4xf32>, tensor<2x1xindex>) -> tensor<2xf32>
    "test.use"(%r) : (tensor<2xf32>) -> ()
  }
  return
}
// unchanged by loop-invariant-code-motion
