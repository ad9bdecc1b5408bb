func.func @tensor_and_buffer(%t: tensor<4xf32>, %buffer: memref<4xf32>) {
  // expected-error @+1 {{expected to have pure tensor or buffer semantics}}
  linalg.exp ins(%t : tensor<4xf32>) outs(%buffer : memref<4xf32>)
  return
}

// -----

func.func @destination_is_a_vector(%v: vector<4xf32>) {
  // expected-error @+1 {{expected that operand #1 is a tensor or a memref}}
  linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []} ins(%v : vector<4xf32>) outs(%v : vector<4xf32>) {
  ^bb0(%in: vector<4xf32>, %out: vector<4xf32>):
    linalg.yield %in : vector<4xf32>
  }
  return
}

// -----

func.func @result_is_missing(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)
  return
}

// -----

func.func @result_of_another_type(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected type of operand #1 ('tensor<4xf32>') to match type of corresponding result ('tensor<?xf32>')}}
  %r = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @operand_of_another_rank(%v: tensor<4xf32>, %matrix: tensor<4x4xf32>) {
  // expected-error @+1 {{expected operand #0 rank (1) to match the result rank of indexing_map (2)}}
  %r = linalg.exp ins(%v : tensor<4xf32>) outs(%matrix : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @operand_of_another_size(%a: tensor<4xf32>, %b: tensor<5xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  %r = linalg.exp ins(%a : tensor<4xf32>) outs(%b : tensor<5xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @window_runs_past_the_end(%v: tensor<4xf32>) {
  // expected-error @+1 {{operand #0 has shape's dimension #0 to be greater than or equal to 7, but found 4}}
  %r = linalg.conv_1d ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @map_is_missing(%buffer: memref<4xf32>) {
  // expected-error @+1 {{expected the number of indexing_map (0) to be equal to the number of input/output operands (1)}}
  linalg.generic {indexing_maps = [], iterator_types = ["parallel"]} outs(%buffer : memref<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @map_has_a_symbol(%buffer: memref<4xf32>) {
  // expected-error @+1 {{unexpected symbols in indexing_map #0}}
  linalg.generic {indexing_maps = [affine_map<(d0)[s0] -> (d0)>], iterator_types = ["parallel"]} outs(%buffer : memref<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @loop_has_no_range(%buffer: memref<4xf32>) {
  // expected-error @+1 {{invalid indexing maps are non-invertible: ((d0, d1) -> (d0 + d1))}}
  linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1)>], iterator_types = ["parallel", "parallel"]} outs(%buffer : memref<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @negative_subscript(%buffer: memref<4xf32>) {
  // expected-error @+1 {{unexpected result less than 0 at expression #0 in (d0) -> (d0 - 1)}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 - 1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%buffer : memref<4xf32>) outs(%buffer : memref<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

// -----

func.func @more_loops_than_dims(%buffer: memref<4xf32>) {
  // expected-error @+1 {{expected indexing_map #0 to have 2 dim(s) to match the number of loops}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel", "parallel"]} outs(%buffer : memref<4xf32>) {
  ^bb0(%out: f32):
    linalg.yield %out : f32
  }
  return
}

// -----

func.func @no_body(%buffer: memref<4xf32>) {
  // expected-error @+1 {{expects to have 1 region with 1 block}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%buffer : memref<4xf32>) {
  }
  return
}

// -----

func.func @argument_is_missing(%buffer: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{expected as many non-induction variable region arguments as the number of input/output operands}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%buffer : memref<4xf32>) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @argument_of_another_type(%buffer: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{expected type of bb argument #0 ('i32') to match element or self type of the corresponding operand ('f32')}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%buffer : memref<4xf32>) {
  ^bb0(%out: i32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @nothing_is_yielded(%buffer: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%buffer : memref<4xf32>) {
  ^bb0(%out: f32):
    // expected-error @+1 {{expected number of yield values (0) to match the number of inits / outs operands of the enclosing LinalgOp (1)}}
    linalg.yield
  }
  return
}

// -----

func.func @another_type_is_yielded(%buffer: memref<4xf32>, %k: i32) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%buffer : memref<4xf32>) {
  ^bb0(%out: f32):
    // expected-error @+1 {{type of yield operand 1 ('i32') doesn't match the element type of the enclosing linalg.generic op ('f32')}}
    linalg.yield %k : i32
  }
  return
}

// -----

func.func @yield_in_an_op_with_two_regions(%p: i1) {
  // expected-error @+1 {{expects the 'after' region to terminate with 'scf.yield'}}
  scf.while : () -> () {
    scf.condition(%p)
  } do {
    // expected-error @+1 {{expected single non-empty parent region}}
    linalg.yield
  }
  return
}

// -----

func.func @counter_past_the_loops(%buffer: memref<4xindex>) {
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%buffer : memref<4xindex>) {
  ^bb0(%out: index):
    // expected-error @+1 {{expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp}}
    %counter = linalg.index 1 : index
    linalg.yield %counter : index
  }
  return
}

// -----

func.func @counter_outside_a_body() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  %r = linalg.index 0 : index
  return
}

// -----

func.func @fill_with_two_inputs(%buffer: memref<4xf32>, %x: f32, %y: f32) {
  // expected-error @+1 {{expected op with 1 input and 1 output}}
  "linalg.fill"(%x, %y, %buffer) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %out: f32):
    linalg.yield %a : f32
  }) : (f32, f32, memref<4xf32>) -> ()
  return
}

// -----

func.func @fill_with_a_tensor(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected op with scalar input}}
  %r = linalg.fill ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @fill_with_another_type(%buffer: memref<4xf32>, %k: i32) {
  // expected-error @+1 {{expected fill value type ('i32') to match output element type ('f32')}}
  "linalg.fill"(%k, %buffer) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: i32, %out: f32):
    linalg.yield %out : f32
  }) : (i32, memref<4xf32>) -> ()
  return
}

// -----

func.func @softmax_into_another_shape(%a: tensor<4xf32>, %b: tensor<5xf32>) {
  // expected-error @+1 {{incompatible output shape}}
  %r = linalg.softmax dimension(0) ins(%a : tensor<4xf32>) outs(%b : tensor<5xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @softmax_past_the_rank(%t: tensor<4xf32>) {
  // expected-error @+1 {{incorrect dimension specified}}
  %r = linalg.softmax dimension(1) ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}
