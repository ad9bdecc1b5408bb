func.func @casts_that_forget(%rows: index, %m: memref<8x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %vague = memref.cast %m : memref<8x4xf32> to memref<?x?xf32>
    %unranked = memref.cast %m : memref<8x4xf32> to memref<*xf32>
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @casts_that_forget(%arg0: index, %arg1: memref<8x4xf32>) {
// |   %c0 = arith.constant 0 : index
// |   %c1 = arith.constant 1 : index
// |   %cast = memref.cast %arg1 : memref<8x4xf32> to memref<?x?xf32>
// |   %cast_0 = memref.cast %arg1 : memref<8x4xf32> to memref<*xf32>
// |   scf.for %arg2 = %c0 to %arg0 step %c1 {
// |   }
// |   return
// | }

// -----

func.func @casts_that_claim(%rows: index, %dyn: memref<?x?xf32>, %any: memref<*xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %sized = memref.cast %dyn : memref<?x?xf32> to memref<8x4xf32>
    %ranked = memref.cast %any : memref<*xf32> to memref<?xf32>
  }
  return
}
// LLVM differs: it casts before the loop, where the claim may be false.
// unchanged by loop-invariant-code-motion

// -----

func.func @subviews_in_bounds(%rows: index, %m: memref<8x4xf32>, %line: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  scf.for %row = %c0 to %rows step %c1 {
    %corner = memref.subview %m[%c6, 0] [2, 2] [1, 2] : memref<8x4xf32> to memref<2x2xf32, strided<[4, 2], offset: ?>>
    %size = memref.dim %line, %c0 : memref<?xf32>
    %whole = memref.subview %line[0] [%size] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @subviews_in_bounds(%arg0: index, %arg1: memref<8x4xf32>, %arg2: memref<?xf32>) {
// |   %c0 = arith.constant 0 : index
// |   %c1 = arith.constant 1 : index
// |   %c6 = arith.constant 6 : index
// |   %subview = memref.subview %arg1[%c6, 0] [2, 2] [1, 2] : memref<8x4xf32> to memref<2x2xf32, strided<[4, 2], offset: ?>>
// |   %dim = memref.dim %arg2, %c0 : memref<?xf32>
// |   %subview_0 = memref.subview %arg2[0] [%dim] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
// |   scf.for %arg3 = %c0 to %arg0 step %c1 {
// |   }
// |   return
// | }

// -----

func.func @subviews_that_may_be_out_of_bounds(%rows: index, %i: index, %m: memref<8x4xf32>, %line: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  scf.for %row = %c0 to %rows step %c1 {
    %anywhere = memref.subview %m[%i, 0] [2, 4] [1, 1] : memref<8x4xf32> to memref<2x4xf32, strided<[4, 1], offset: ?>>
    %past = memref.subview %m[%c7, 0] [2, 4] [1, 1] : memref<8x4xf32> to memref<2x4xf32, strided<[4, 1], offset: ?>>
    %front = memref.subview %line[0] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1]>>
  }
  return
}
// LLVM differs: it takes the views before the loop, where they may be out of bounds.
// unchanged by loop-invariant-code-motion

// -----

func.func @reshapes_that_must_fit(%rows: index, %dyn: memref<?x?xf32>, %bytes: memref<64xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %sheet = memref.expand_shape %bytes [[0, 1]] output_shape [8, 8] : memref<64xi8> into memref<8x8xi8>
    %flat = memref.collapse_shape %dyn [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @reshapes_that_must_fit(%arg0: index, %arg1: memref<?x?xf32>, %arg2: memref<64xi8>) {
// |   %c0 = arith.constant 0 : index
// |   %c1 = arith.constant 1 : index
// |   %expand_shape = memref.expand_shape %arg2 [[0, 1]] output_shape [8, 8] : memref<64xi8> into memref<8x8xi8>
// |   %collapse_shape = memref.collapse_shape %arg1 [[0, 1]] : memref<?x?xf32> into memref<?xf32>
// |   scf.for %arg3 = %c0 to %arg0 step %c1 {
// |   }
// |   return
// | }

// -----

func.func @reshapes_that_may_not_fit(%gaps: memref<2x2xf32, strided<[?, 1]>>, %rows: index, %n: index, %line: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %sheet = memref.expand_shape %line [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
    %flat = memref.collapse_shape %gaps [[0, 1]] : memref<2x2xf32, strided<[?, 1]>> into memref<4xf32, strided<[1]>>
  }
  return
}
// LLVM differs: it reshapes before the loop, where the sizes or strides may not fit.
// unchanged by loop-invariant-code-motion

// -----

func.func @shape_is_written_in_the_loop(%rows: index, %i: index, %cells: memref<?xindex>, %any: memref<*xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    memref.store %row, %cells[%i] : memref<?xindex>
    %shaped = memref.reshape %any(%cells) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  }
  return
}
// unchanged by loop-invariant-code-motion

// -----

func.func @promises(%rows: index, %m: memref<8x4xf32>, %line: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %aligned = memref.assume_alignment %line, 64 : memref<?xf32>
    %apart:2 = memref.distinct_objects %line, %m : memref<?xf32>, memref<8x4xf32>
  }
  return
}
// LLVM differs: it makes the promises before the loop, where they may be false.
// unchanged by loop-invariant-code-motion

// -----

func.func @dimension_in_range(%rows: index, %dyn: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %size = memref.dim %dyn, %c1 : memref<?x?xf32>
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @dimension_in_range(%arg0: index, %arg1: memref<?x?xf32>) {
// |   %c0 = arith.constant 0 : index
// |   %c1 = arith.constant 1 : index
// |   %dim = memref.dim %arg1, %c1 : memref<?x?xf32>
// |   scf.for %arg2 = %c0 to %arg0 step %c1 {
// |   }
// |   return
// | }

// -----

func.func @dimension_may_be_out_of_range(%rows: index, %i: index, %dyn: memref<?x?xf32>, %any: memref<*xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %size = memref.dim %dyn, %i : memref<?x?xf32>
    %first = memref.dim %any, %c0 : memref<*xf32>
  }
  return
}
// unchanged by loop-invariant-code-motion
