func.func @spare_size_operand(%t: tensor<4xf32>, %n: index) {
  // expected-error @+1 {{expected the number of 'sizes' to match the number of dynamic entries in 'static_sizes' (1 vs 0)}}
  %r = "tensor.extract_slice"(%t, %n) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<4xf32>, index) -> tensor<2xf32>
  return
}

// -----

func.func @fewer_offsets_than_sizes(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{expected mixed offsets rank to match mixed sizes rank (1 vs 2)}}
  %r = tensor.extract_slice %t[0] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2x2xf32>
  return
}

// -----

func.func @fewer_strides_than_sizes(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{expected mixed sizes rank to match mixed strides rank (2 vs 1)}}
  %r = tensor.extract_slice %t[0, 0] [2, 2] [1] : tensor<4x6xf32> to tensor<2x2xf32>
  return
}

// -----

func.func @lists_shorter_than_the_rank(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{expected 2 offset values, got 1}}
  %r = tensor.extract_slice %t[0] [2] [1] : tensor<4x6xf32> to tensor<2xf32>
  return
}

// -----

func.func @spare_bound_of_a_loop(%n: index) {
  // expected-error @+1 {{expected 0 dynamic upper bound values}}
  "scf.forall"(%n) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
  ^bb0(%at: index):
    scf.forall.in_parallel {
    }
  }) : (index) -> ()
  return
}

// -----

func.func @negative_offset(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected offsets to be non-negative, but got -1}}
  %r = tensor.extract_slice %t[-1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----

func.func @negative_size(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected sizes to be non-negative, but got -1}}
  %r = tensor.extract_slice %t[0] [-1] [1] : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @starts_past_the_end(%t: tensor<4xf32>) {
  // expected-error @+1 {{offset 0 is out-of-bounds: 4 >= 4}}
  %r = tensor.extract_slice %t[4] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @runs_past_the_end(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{slice along dimension 0 runs out-of-bounds: 4 >= 4}}
  %r = tensor.extract_slice %t[3, 0] [2, 1] [1, 1] : tensor<4x6xf32> to tensor<2xf32>
  return
}

// -----

func.func @part_of_a_higher_rank(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected rank to be smaller or equal to the other rank.}}
  %r = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2x1xf32>
  return
}

// -----

func.func @part_of_other_sizes(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{expected type to be 'tensor<2x2xf32>' or a rank-reduced version. (size mismatch)}}
  %r = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2xf32>
  return
}

// -----

func.func @part_of_other_elements(%t: tensor<4xf32>, %part: tensor<2xi32>) {
  // expected-error @+1 {{expected element type to be 'f32'}}
  %r = tensor.insert_slice %part into %t[0] [2] [1] : tensor<2xi32> into tensor<4xf32>
  return
}

// -----

func.func @parallel_insertion_outside_a_loop(%t: tensor<4xf32>, %part: tensor<2xf32>) {
  // expected-error @+1 {{expected InParallelOpInterface parent, got:}}
  tensor.parallel_insert_slice %part into %t[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return
}
