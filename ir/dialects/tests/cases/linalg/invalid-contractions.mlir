func.func @matmul_by_the_wrong_loop(%t: memref<4x4xf32>) {
  // expected-error @+1 {{Unexpected dim expression in map result.}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%t, %t : memref<4x4xf32>, memref<4x4xf32>) outs(%t : memref<4x4xf32>)
  return
}

// -----

func.func @matmul_broadcasts_the_sum(%v: memref<4xf32>, %t: memref<4x4xf32>) {
  // expected-error @+1 {{Invalid broadcast requested, should be (d2).}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%v, %t : memref<4xf32>, memref<4x4xf32>) outs(%t : memref<4x4xf32>)
  return
}

// -----

func.func @matmul_into_a_diagonal(%t: memref<4x4xf32>) {
  // expected-error @+1 {{expected indexing maps to be projected permutations}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, m)>] ins(%t, %t : memref<4x4xf32>, memref<4x4xf32>) outs(%t : memref<4x4xf32>)
  return
}

// -----

func.func @batch_lacks_a_map(%t: memref<4x4x4xf32>) {
  // expected-error @+1 {{Indexing_map attribute must have 3 affine maps.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>] ins(%t, %t : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%t : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_into_a_matrix(%t: memref<4x4x4xf32>, %matrix: memref<4x4xf32>) {
  // expected-error @+1 {{expects 3 dims, but got (2).}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (m, n)>] ins(%t, %t : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%matrix : memref<4x4xf32>)
  return
}

// -----

func.func @batch_into_a_transposition(%t: memref<4x4x4xf32>) {
  // expected-error @+1 {{Invalid output map result dimension.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, n, m)>] ins(%t, %t : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%t : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_by_the_wrong_loop(%t: memref<4x4x4xf32>) {
  // expected-error @+1 {{Unexpected result dim expression (outside the set of default result dims).}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%t, %t : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%t : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_of_too_high_a_rank(%large: memref<4x4x4x4xf32>, %t: memref<4x4x4xf32>) {
  // expected-error @+1 {{no. of result dim expressions exceeds 3.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%large, %t : memref<4x4x4x4xf32>, memref<4x4x4xf32>) outs(%t : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_broadcasts_the_sum(%matrix: memref<4x4xf32>, %t: memref<4x4x4xf32>) {
  // expected-error @+1 {{Invalid broadcast requested.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%matrix, %t : memref<4x4xf32>, memref<4x4x4xf32>) outs(%t : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_is_not_outermost(%t: memref<4x4x4xf32>) {
  // expected-error @+1 {{Invalid batch dimension expression.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%t, %t : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%t : memref<4x4x4xf32>)
  return
}

// -----

func.func @subscript_is_a_sum(%v: memref<?xf32>) {
  // expected-error @+1 {{provided affine_map is not a projected permutation}}
  linalg.contract indexing_maps = [affine_map<(m, k) -> (m + k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>] ins(%v, %v : memref<?xf32>, memref<?xf32>) outs(%v : memref<?xf32>)
  return
}

// -----

func.func @map_of_another_rank(%v: memref<4xf32>) {
  // expected-error @+1 {{ranks of shaped operand and results of corresponding affine_map differ}}
  linalg.contract indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>] ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @subscript_of_a_scalar(%v: memref<4xf32>, %sum: memref<f32>, %x: f32) {
  // expected-error @+1 {{affine_map specifies shaped access while operand has non-shaped type}}
  linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>] ins(%x, %v : f32, memref<4xf32>) outs(%sum : memref<f32>)
  return
}

// -----

func.func @maps_over_other_loops(%v: memref<4xf32>, %sum: memref<f32>) {
  // expected-error @+1 {{iteration spaces of provided affine_maps differ}}
  linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k, l) -> (k)>, affine_map<(k) -> ()>] ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%sum : memref<f32>)
  return
}

// -----

func.func @loop_is_unused(%v: memref<4xf32>, %sum: memref<f32>) {
  // expected-error @+1 {{iteration space dim at index 1 not used to access any operand}}
  linalg.contract indexing_maps = [affine_map<(k, l) -> (k)>, affine_map<(k, l) -> (k)>, affine_map<(k, l) -> ()>] ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%sum : memref<f32>)
  return
}

// -----

func.func @loop_over_one_input(%v: memref<4xf32>, %sum: memref<f32>) {
  // expected-error @+1 {{iteration space dim at index 0 is neither a contracting dim nor of parallel iteration type}}
  linalg.contract indexing_maps = [affine_map<(k, l) -> (k)>, affine_map<(k, l) -> (l)>, affine_map<(k, l) -> ()>] ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%sum : memref<f32>)
  return
}

// -----

func.func @nothing_is_summed(%v: memref<4xf32>) {
  // expected-error @+1 {{'indexing_maps' do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(m) -> (m)>, affine_map<(m) -> (m)>, affine_map<(m) -> (m)>] ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @dot_into_two_destinations(%v: memref<4xf32>, %sum: memref<f32>) {
  // expected-error @+1 {{expected op with 2 inputs and 1 output}}
  "linalg.dot"(%v, %v, %sum) <{operandSegmentSizes = array<i32: 1, 2>}> ({
  ^bb0(%a: f32, %b: f32, %out: f32):
    linalg.yield %a, %out : f32, f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @dot_that_does_not_multiply(%v: memref<4xf32>, %sum: memref<f32>) {
  // expected-error @+1 {{expected add/mul op in the body}}
  "linalg.dot"(%v, %v, %sum) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %out: f32):
    linalg.yield %a : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}
