func.func @load_with_too_few_indices(%i: index, %m: memref<8x4xf32>) {
  // expected-error @+1 {{incorrect number of indices for load, expected 2 but got 1}}
  %r = memref.load %m[%i] : memref<8x4xf32>
  return
}

// -----

func.func @store_with_too_few_indices(%i: index, %v: f32, %m: memref<8x4xf32>) {
  // expected-error @+1 {{store index operand count not equal to memref rank}}
  memref.store %v, %m[%i] : memref<8x4xf32>
  return
}

// -----

func.func @prefetch_with_too_few_indices(%i: index, %m: memref<8x4xf32>) {
  // expected-error @+1 {{too few indices}}
  memref.prefetch %m[%i], read, locality<0>, data : memref<8x4xf32>
  return
}

// -----

func.func @atomic_with_too_few_indices(%i: index, %v: f32, %m: memref<8x4xf32>) {
  // expected-error @+1 {{expects the number of subscripts to be equal to memref rank}}
  %r = memref.atomic_rmw addf %v, %m[%i] : (f32, memref<8x4xf32>) -> f32
  return
}

// -----

func.func @integer_atomic_on_floats(%i: index, %v: f32, %m: memref<8x4xf32>) {
  // expected-error @+1 {{with kind 'addi' expects an integer type}}
  %r = memref.atomic_rmw addi %v, %m[%i, %i] : (f32, memref<8x4xf32>) -> f32
  return
}

// -----

func.func @float_atomic_on_integers(%i: index, %x: i32, %tag: memref<1xi32>) {
  // expected-error @+1 {{with kind 'addf' expects a floating-point type}}
  %r = memref.atomic_rmw addf %x, %tag[%i] : (i32, memref<1xi32>) -> i32
  return
}

// -----

func.func @atomic_body_without_an_argument(%i: index, %x: i32, %tag: memref<1xi32>) {
  // expected-error @+1 {{expected single number of entry block arguments}}
  %r = memref.generic_atomic_rmw %tag[%i] : memref<1xi32> {
    memref.atomic_yield %x : i32
  }
  return
}

// -----

func.func @atomic_body_takes_another_type(%i: index, %x: i32, %tag: memref<1xi32>) {
  // expected-error @+1 {{expected block argument of the same type result type}}
  %r = memref.generic_atomic_rmw %tag[%i] : memref<1xi32> {
  ^bb0(%current: f32):
    memref.atomic_yield %x : i32
  }
  return
}

// -----

func.func @atomic_body_has_an_effect(%i: index, %x: i32, %tag: memref<1xi32>) {
  %r = memref.generic_atomic_rmw %tag[%i] : memref<1xi32> {
  ^bb0(%current: i32):
    // expected-error @+1 {{body of 'memref.generic_atomic_rmw' should contain only operations with no side effects}}
    memref.store %x, %tag[%i] : memref<1xi32>
    memref.atomic_yield %x : i32
  }
  return
}

// -----

func.func @atomic_body_yields_another_type(%i: index, %v: f32, %tag: memref<1xi32>) {
  %r = memref.generic_atomic_rmw %tag[%i] : memref<1xi32> {
  ^bb0(%current: i32):
    // expected-error @+1 {{types mismatch between yield op: 'f32' and its parent: 'i32'}}
    memref.atomic_yield %v : f32
  }
  return
}

// -----

func.func @dma_without_operands() {
  // expected-error @+1 {{expected at least 4 operands}}
  "memref.dma_start"() : () -> ()
  return
}

// -----

func.func @dma_from_an_index(%i: index) {
  // expected-error @+1 {{expected source to be of memref type}}
  "memref.dma_start"(%i, %i, %i, %i) : (index, index, index, index) -> ()
  return
}

// -----

func.func @dma_without_indices(%n: index, %m: memref<8x4xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{expected at least 6 operands}}
  "memref.dma_start"(%m, %m, %n, %tag) : (memref<8x4xf32>, memref<8x4xf32>, index, memref<1xi32>) -> ()
  return
}

// -----

func.func @dma_at_an_integer(%one: memref<f32>, %n: index, %x: i32, %line: memref<?xf32>) {
  // expected-error @+1 {{expected source indices to be of index type}}
  "memref.dma_start"(%line, %x, %one, %n, %one) : (memref<?xf32>, i32, memref<f32>, index, memref<f32>) -> ()
  return
}

// -----

func.func @dma_counts_with_an_integer(%one: memref<f32>, %x: i32) {
  // expected-error @+1 {{expected num elements to be of index type}}
  "memref.dma_start"(%one, %one, %x, %one) : (memref<f32>, memref<f32>, i32, memref<f32>) -> ()
  return
}

// -----

func.func @dma_with_one_stride(%one: memref<f32>, %k: index, %n: index) {
  // expected-error @+1 {{incorrect number of operands}}
  "memref.dma_start"(%one, %one, %n, %one, %k) : (memref<f32>, memref<f32>, index, memref<f32>, index) -> ()
  return
}

// -----

func.func @dma_with_integer_strides(%one: memref<f32>, %n: index, %x: i32) {
  // expected-error @+1 {{expected stride and num elements per stride to be of type index}}
  "memref.dma_start"(%one, %one, %n, %one, %x, %x) : (memref<f32>, memref<f32>, index, memref<f32>, i32, i32) -> ()
  return
}

// -----

func.func @wait_without_an_index(%n: index, %tag: memref<1xi32>) {
  // expected-error @+1 {{expected tagIndices to have the same number of elements as the tagMemRef rank, expected 1, but got 0}}
  memref.dma_wait %tag[], %n : memref<1xi32>
  return
}
