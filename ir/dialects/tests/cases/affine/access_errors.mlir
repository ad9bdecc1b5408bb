func.func @loads_another_type(%line: memref<?xf32>) {
  // expected-error @+1 {{result type must match element type of memref}}
  %r = "affine.load"(%line) <{map = affine_map<() -> (0)>}> : (memref<?xf32>) -> i32
  return
}

// -----

func.func @stores_another_type(%x: i32, %line: memref<?xf32>) {
  // expected-error @+1 {{value to store must have the same type as memref element type}}
  "affine.store"(%x, %line) <{map = affine_map<() -> (0)>}> : (i32, memref<?xf32>) -> ()
  return
}

// -----

func.func @too_few_subscripts(%m: memref<8x4xf32>) {
  // expected-error @+1 {{affine map num results must equal memref rank}}
  %r = affine.load %m[0] : memref<8x4xf32>
  return
}

// -----

func.func @operand_without_an_input(%i: index, %line: memref<?xf32>) {
  // expected-error @+1 {{expects as many subscripts as affine map inputs}}
  %r = "affine.load"(%line, %i) <{map = affine_map<() -> (0)>}> : (memref<?xf32>, index) -> f32
  return
}

// -----

func.func @vector_of_other_elements(%line: memref<?xf32>) {
  // expected-error @+1 {{requires memref and vector types of the same elemental type}}
  %r = affine.vector_load %line[0] : memref<?xf32>, vector<2xi32>
  return
}

// -----

func.func @prefetch_with_too_few_subscripts(%m: memref<8x4xf32>) {
  // expected-error @+1 {{affine.prefetch affine map num results must equal memref rank}}
  affine.prefetch %m[0], read, locality<0>, data : memref<8x4xf32>
  return
}

// -----

func.func @prefetch_without_its_input(%line: memref<?xf32>) {
  // expected-error @+1 {{too few operands}}
  "affine.prefetch"(%line) <{isDataCache = true, isWrite = false, localityHint = 0 : i32, map = affine_map<(d0) -> (d0)>}> : (memref<?xf32>) -> ()
  return
}

// -----

func.func @prefetch_at_a_loaded_index(%line: memref<?xf32>, %cells: memref<?xindex>) {
  affine.for %a = 0 to 8 {
    %p = affine.load %cells[%a] : memref<?xindex>
    // expected-error @+1 {{index must be a valid dimension or symbol identifier}}
    affine.prefetch %line[%p], read, locality<0>, data : memref<?xf32>
  }
  return
}

// -----

func.func @tag_is_no_buffer(%i: index, %n: index) {
  // expected-error @+1 {{expected DMA tag to be of memref type}}
  "affine.dma_wait"(%i, %n) {tag_map = affine_map<() -> (0)>} : (index, index) -> ()
  return
}

// -----

func.func @tag_index_is_an_integer(%n: index, %x: i32, %tag: memref<1xi32>) {
  // expected-error @+1 {{index to dma_wait must have 'index' type}}
  "affine.dma_wait"(%tag, %x, %n) {tag_map = affine_map<(d0) -> (d0)>} : (memref<1xi32>, i32, index) -> ()
  return
}

// -----

func.func @dma_from_a_loaded_index(%n: index, %line: memref<?xf32>, %cells: memref<?xindex>, %tag: memref<1xi32>) {
  affine.for %a = 0 to 8 {
    %p = affine.load %cells[%a] : memref<?xindex>
    // expected-error @+1 {{src index must be a valid dimension or symbol identifier}}
    affine.dma_start %line[%p], %line[0], %tag[0], %n : memref<?xf32>, memref<?xf32>, memref<1xi32>
  }
  return
}

// -----

func.func @dma_with_one_stride(%k: index, %n: index, %line: memref<?xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{incorrect number of operands}}
  "affine.dma_start"(%line, %line, %tag, %n, %k) {dst_map = affine_map<() -> (0)>, src_map = affine_map<() -> (1)>, tag_map = affine_map<() -> (0)>} : (memref<?xf32>, memref<?xf32>, memref<1xi32>, index, index) -> ()
  return
}
