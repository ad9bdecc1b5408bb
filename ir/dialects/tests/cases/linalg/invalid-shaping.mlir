func.func @mapper_lacks_an_argument(%t: memref<4xf32>) {
  // expected-error @+1 {{expects number of operands to match the arity of mapper, but got: 2 and 1}}
  linalg.map ins(%t : memref<4xf32>) outs(%t : memref<4xf32>) (%in: f32) {
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @mapper_takes_another_type(%t: memref<4xf32>) {
  // expected-error @+1 {{expected element type of input 'f32' to match bbArg type 'i32'}}
  linalg.map ins(%t : memref<4xf32>) outs(%t : memref<4xf32>) (%in: i32, %init: f32) {
    linalg.yield %init : f32
  }
  return
}

// -----

func.func @map_into_another_shape(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{expected shape of input (4) to match shape of output (5)}}
  linalg.map { arith.negf } ins(%a : memref<4xf32>) outs(%b : memref<5xf32>)
  return
}

// -----

func.func @reduction_of_unequal_inputs(%a: memref<4xf32>, %b: memref<5xf32>, %sum: memref<f32>) {
  // expected-error @+1 {{expects all inputs to have the same shapes. Shape at input-index 1 is not equal to the shape at input-index 0.}}
  linalg.reduce ins(%a, %b : memref<4xf32>, memref<5xf32>) outs(%sum, %sum : memref<f32>, memref<f32>) dimensions = [0] (%e: f32, %f: f32, %g: f32, %h: f32) {
    linalg.yield %e, %f : f32, f32
  }
  return
}

// -----

func.func @reduction_into_unequal_outputs(%a: memref<4xf32>, %sum: memref<f32>) {
  // expected-error @+1 {{expects all outputs to have the same shapes. Shape at output-index 1 is not equal to the shape at output-index 0.}}
  linalg.reduce ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%sum, %a : memref<f32>, memref<4xf32>) dimensions = [0] (%e: f32, %f: f32, %g: f32, %h: f32) {
    linalg.yield %e, %f : f32, f32
  }
  return
}

// -----

func.func @reduction_past_the_rank(%t: memref<4xf32>, %sum: memref<f32>) {
  // expected-error @+1 {{dimensions for reduction should be in the range [0, 0].}}
  linalg.reduce { arith.addf } ins(%t : memref<4xf32>) outs(%sum : memref<f32>) dimensions = [1]
  return
}

// -----

func.func @reduction_into_another_rank(%t: memref<4xf32>) {
  // expected-error @+1 {{number of dimensions after reduction 0 doesn't match the init rank 1}}
  linalg.reduce { arith.addf } ins(%t : memref<4xf32>) outs(%t : memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @reduction_into_another_size(%t: memref<4x5xf32>, %sums: memref<5xf32>) {
  // expected-error @+1 {{init dimensions [5] doesn't match input dimensions after reduction [4]}}
  linalg.reduce { arith.addf } ins(%t : memref<4x5xf32>) outs(%sums : memref<5xf32>) dimensions = [1]
  return
}

// -----

func.func @combiner_lacks_an_argument(%t: memref<4xf32>, %sum: memref<f32>) {
  // expected-error @+1 {{mismatching number of operands and block arguments}}
  linalg.reduce ins(%t : memref<4xf32>) outs(%sum : memref<f32>) dimensions = [0] (%in: f32) {
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @combiner_takes_another_input(%t: memref<4xf32>, %sum: memref<f32>) {
  // expected-error @+1 {{input element type 'f32' does not match corresponding block argument type 'i32'}}
  linalg.reduce ins(%t : memref<4xf32>) outs(%sum : memref<f32>) dimensions = [0] (%in: i32, %init: f32) {
    linalg.yield %init : f32
  }
  return
}

// -----

func.func @combiner_takes_another_output(%t: memref<4xf32>, %sum: memref<f32>) {
  // expected-error @+1 {{output element type 'f32' does not match corresponding block argument type 'i32'}}
  linalg.reduce ins(%t : memref<4xf32>) outs(%sum : memref<f32>) dimensions = [0] (%in: f32, %init: i32) {
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @permutation_repeats_a_dimension(%t: memref<4x4xf32>) {
  // expected-error @+1 {{permutation is not valid}}
  linalg.transpose ins(%t : memref<4x4xf32>) outs(%t : memref<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @transposition_into_another_rank(%t: memref<4x4xf32>, %v: memref<4xf32>) {
  // expected-error @+1 {{input rank 2 does not match init rank 1}}
  linalg.transpose ins(%t : memref<4x4xf32>) outs(%v : memref<4xf32>) permutation = [1, 0]
  return
}

// -----

func.func @permutation_is_too_short(%t: memref<4x4xf32>) {
  // expected-error @+1 {{size of permutation 1 does not match the argument rank 2}}
  linalg.transpose ins(%t : memref<4x4xf32>) outs(%t : memref<4x4xf32>) permutation = [0]
  return
}

// -----

func.func @transposition_into_the_same_shape(%t: memref<4x5xf32>) {
  // expected-error @+1 {{dim(result, 0) = 4 doesn't match dim(input, permutation[0]) = 5}}
  linalg.transpose ins(%t : memref<4x5xf32>) outs(%t : memref<4x5xf32>) permutation = [1, 0]
  return
}

// -----

func.func @broadcast_into_the_same_rank(%v: memref<4xf32>) {
  // expected-error @+1 {{input rank plus added dimensions does not match init rank. input rank: 1, dimensions size: 1, init rank: 1}}
  linalg.broadcast ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @broadcast_past_the_rank(%v: memref<4xf32>, %t: memref<4x4xf32>) {
  // expected-error @+1 {{dimension 0 is out of range. expected range: [0, 1], got: 2}}
  linalg.broadcast ins(%v : memref<4xf32>) outs(%t : memref<4x4xf32>) dimensions = [2]
  return
}

// -----

func.func @broadcast_into_another_size(%v: memref<4xf32>, %t: memref<4x5xf32>) {
  // expected-error @+1 {{input dim 0 should match init dim 1. input: 4, init: 5}}
  linalg.broadcast ins(%v : memref<4xf32>) outs(%t : memref<4x5xf32>) dimensions = [0]
  return
}
