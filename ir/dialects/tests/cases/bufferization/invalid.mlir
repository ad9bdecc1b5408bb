func.func @allocation_lacks_a_size() {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  %r = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @copy_with_a_size(%t: tensor<?xf32>, %n: index) {
  // expected-error @+1 {{dynamic sizes not needed when copying a tensor}}
  %r = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32>
  return
}

// -----

func.func @copy_of_another_type(%t: tensor<?xf32>) {
  // expected-error @+1 {{expected that `copy` and return type match}}
  %r = "bufferization.alloc_tensor"(%t) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (tensor<?xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @buffer_of_another_shape(%t: tensor<?xf32>) {
  // expected-error @+1 {{shapes do not match}}
  %r = bufferization.to_buffer %t : tensor<?xf32> to memref<4xf32>
  return
}

// -----

func.func @destination_is_a_vector(%t: tensor<4xf32>, %v: vector<4xf32>) {
  // expected-error @+1 {{'dest' must be a tensor or a memref}}
  bufferization.materialize_in_destination %t in %v : (tensor<4xf32>, vector<4xf32>) -> ()
  return
}

// -----

func.func @tensor_destination_lacks_a_result(%t: tensor<4xf32>) {
  // expected-error @+1 {{tensor 'dest' implies exactly one tensor result}}
  bufferization.materialize_in_destination %t in %t : (tensor<4xf32>, tensor<4xf32>) -> ()
  return
}

// -----

func.func @result_of_another_type(%t: tensor<4xf32>) {
  // expected-error @+1 {{result and 'dest' types must match}}
  %r = bufferization.materialize_in_destination %t in %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @restricted_tensor(%t: tensor<4xf32>) {
  // expected-error @+1 {{'restrict' is valid only for memref destinations}}
  %r = bufferization.materialize_in_destination %t in restrict %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @buffer_destination_has_a_result(%t: tensor<4xf32>, %buffer: memref<4xf32>) {
  // expected-error @+1 {{memref 'dest' implies zero results}}
  %r = bufferization.materialize_in_destination %t in writable %buffer : (tensor<4xf32>, memref<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @buffer_is_not_writable(%t: tensor<?xf32>, %buffer: memref<?xf32>) {
  // expected-error @+1 {{'writable' must be specified if and only if the destination is of memref type}}
  bufferization.materialize_in_destination %t in %buffer : (tensor<?xf32>, memref<?xf32>) -> ()
  return
}

// -----

func.func @destination_has_no_rank(%t: tensor<4xf32>, %buffer: memref<*xf32>) {
  // expected-error @+1 {{source/destination shapes are incompatible}}
  bufferization.materialize_in_destination %t in writable %buffer : (tensor<4xf32>, memref<*xf32>) -> ()
  return
}

// -----

func.func @destination_of_another_rank(%t: tensor<4xf32>, %buffer: memref<4x1xf32>) {
  // expected-error @+1 {{rank mismatch between source and destination shape}}
  bufferization.materialize_in_destination %t in writable %buffer : (tensor<4xf32>, memref<4x1xf32>) -> ()
  return
}

// -----

func.func @destination_of_another_size(%t: tensor<4xf32>, %buffer: memref<5xf32>) {
  // expected-error @+1 {{source/destination shapes are incompatible}}
  bufferization.materialize_in_destination %t in writable %buffer : (tensor<4xf32>, memref<5xf32>) -> ()
  return
}

// -----

func.func @spare_condition(%buffer: memref<?xf32>, %p: i1, %q: i1) {
  // expected-error @+1 {{must have the same number of conditions as memrefs to deallocate}}
  bufferization.dealloc (%buffer : memref<?xf32>) if (%p, %q)
  return
}

// -----

func.func @retained_buffer_lacks_a_result(%buffer: memref<?xf32>) {
  // expected-error @+1 {{must have the same number of updated conditions (results) as retained operands}}
  "bufferization.dealloc"(%buffer) <{operandSegmentSizes = array<i32: 0, 0, 1>}> : (memref<?xf32>) -> ()
  return
}
