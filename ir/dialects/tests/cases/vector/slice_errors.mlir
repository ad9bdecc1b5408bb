func.func @lists_of_two_lengths(%v: vector<4x4xf32>) {
  // expected-error @+1 {{'vector.extract_strided_slice' op expected offsets, sizes and strides attributes of same size}}
  %r = vector.extract_strided_slice %v {offsets = [0], sizes = [1, 1], strides = [1]} : vector<4x4xf32> to vector<1x1xf32>
  return
}

// -----

func.func @lists_past_the_rank(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.extract_strided_slice' op expected offsets attribute of rank no greater than vector rank}}
  %r = vector.extract_strided_slice %v {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<4xf32> to vector<1xf32>
  return
}

// -----

func.func @offset_past_the_end(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.extract_strided_slice' op expected offsets dimension 0 to be confined to [0, 4)}}
  %r = vector.extract_strided_slice %v {offsets = [4], sizes = [1], strides = [1]} : vector<4xf32> to vector<1xf32>
  return
}

// -----

func.func @size_of_zero(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.extract_strided_slice' op expected sizes dimension 0 to be confined to [1, 5)}}
  %r = vector.extract_strided_slice %v {offsets = [0], sizes = [0], strides = [1]} : vector<4xf32> to vector<1xf32>
  return
}

// -----

func.func @stride_of_two(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.extract_strided_slice' op expected strides to be confined to [1, 2)}}
  %r = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @block_past_the_end(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.extract_strided_slice' op expected sum(offsets, sizes) dimension 0 to be confined to [1, 5)}}
  %r = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @result_of_another_size(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.extract_strided_slice' op expected result type to be 'vector<2xf32>'}}
  %r = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<3xf32>
  return
}

// -----

func.func @part_of_a_scalable_dimension(%v: vector<[4]xf32>) {
  // expected-error @+1 {{'vector.extract_strided_slice' op expected size at idx=0 to match the corresponding base size from the input vector (2 vs 4)}}
  %r = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @too_few_offsets(%x: vector<2xf32>, %v: vector<4x4xf32>) {
  // expected-error @+1 {{'vector.insert_strided_slice' op expected offsets of same size as destination vector rank}}
  %r = vector.insert_strided_slice %x, %v {offsets = [0], strides = [1]} : vector<2xf32> into vector<4x4xf32>
  return
}

// -----

func.func @too_many_strides(%x: vector<2xf32>, %v: vector<4x4xf32>) {
  // expected-error @+1 {{'vector.insert_strided_slice' op expected strides of same size as source vector rank}}
  %r = vector.insert_strided_slice %x, %v {offsets = [0, 0], strides = [1, 1]} : vector<2xf32> into vector<4x4xf32>
  return
}

// -----

func.func @block_of_a_higher_rank(%x: vector<1x2xf32>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.insert_strided_slice' op expected source rank to be no greater than destination rank}}
  %r = vector.insert_strided_slice %x, %v {offsets = [0], strides = [1, 1]} : vector<1x2xf32> into vector<4xf32>
  return
}

// -----

func.func @insert_past_the_end(%x: vector<2xf32>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.insert_strided_slice' op expected sum(offsets, source vector shape) dimension 0 to be confined to [1, 5)}}
  %r = vector.insert_strided_slice %x, %v {offsets = [3], strides = [1]} : vector<2xf32> into vector<4xf32>
  return
}

// -----

func.func @fixed_into_scalable(%x: vector<4xf32>, %v: vector<[4]xf32>) {
  // expected-error @+1 {{'vector.insert_strided_slice' op mismatching scalable flags (at source vector idx=0)}}
  %r = vector.insert_strided_slice %x, %v {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32>
  return
}

// -----

func.func @run_that_is_not_aligned(%v: vector<[8]xf32>) {
  // expected-error @+1 {{'vector.scalable.extract' op failed to verify that position is a multiple of the result length.}}
  %r = vector.scalable.extract %v[2] : vector<4xf32> from vector<[8]xf32>
  return
}
