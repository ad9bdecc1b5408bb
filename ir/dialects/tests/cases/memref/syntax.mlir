// Globals.
memref.global "private" constant @table : memref<2xi8> = dense<[1, 2]>
memref.global @scratch : memref<2xi8> = uninitialized
memref.global @elsewhere : memref<2xi8> {alignment = 16 : i64}

// -----

func.func @scopes(%i: index) {
  %r = memref.alloca_scope -> index {
    memref.alloca_scope.return %i : index
  }
  memref.alloca_scope {
  }
  return
}

// -----

func.func @atomics(%i: index, %x: i32, %tag: memref<1xi32>) {
  %old = memref.atomic_rmw addi %x, %tag[%i] : (i32, memref<1xi32>) -> i32
  %r = memref.generic_atomic_rmw %tag[%i] : memref<1xi32> {
  ^bb0(%current: i32):
    memref.atomic_yield %current : i32
  }
  return
}

// -----

func.func @transfers(%i: index, %j: index, %k: index, %n: index, %m: memref<8x4xf32>, %line: memref<?xf32>, %tag: memref<1xi32>) {
  memref.dma_start %line[%i], %m[%i, %j], %n, %tag[%k] : memref<?xf32>, memref<8x4xf32>, memref<1xi32>
  memref.dma_start %line[%i], %line[%j], %n, %tag[%k], %i, %j : memref<?xf32>, memref<?xf32>, memref<1xi32>
  memref.dma_wait %tag[%k], %n : memref<1xi32>
  memref.prefetch %tag[%i], write, locality<3>, instr : memref<1xi32>
  return
}

// -----

func.func @views(%rows: memref<4x?xf32>, %i: index, %line: memref<?xf32>) {
  %columns = memref.transpose %rows (d0, d1) -> (d1, d0) : memref<4x?xf32> to memref<?x4xf32, strided<[1, ?]>>
  %pair = memref.subview %rows[1, %i] [1, 2] [1, 1] : memref<4x?xf32> to memref<2xf32, strided<[1], offset: ?>>
  %address = memref.extract_aligned_pointer_as_index %rows : memref<4x?xf32> -> index
  %apart:2 = memref.distinct_objects %rows, %line : memref<4x?xf32>, memref<?xf32>
  return
}

// -----

// Global of unknown size.
// expected-error @+1 {{type should be static shaped memref, but got 'memref<?xi8>'}}
memref.global @table : memref<?xi8>

// -----

// Global starts as a string.
// expected-error @+1 {{initial value should be a unit or elements attribute}}
memref.global @table : memref<2xi8> = "ab"

// -----

func.func @prefetch_neither_reads_nor_writes(%i: index, %tag: memref<1xi32>) {
  // expected-error @+1 {{rw specifier has to be 'read' or 'write'}}
  memref.prefetch %tag[%i], fetch, locality<3>, data : memref<1xi32>
  return
}

// -----

func.func @prefetch_into_an_unknown_cache(%i: index, %tag: memref<1xi32>) {
  // expected-error @+1 {{cache type has to be 'data' or 'instr'}}
  memref.prefetch %tag[%i], read, locality<3>, disk : memref<1xi32>
  return
}

// -----

func.func @dma_with_one_stride(%i: index, %j: index, %k: index, %n: index, %line: memref<?xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{expected two stride related operands}}
  memref.dma_start %line[%i], %line[%j], %n, %tag[%k], %i : memref<?xf32>, memref<?xf32>, memref<1xi32>
  return
}

// -----

func.func @dma_with_two_types(%i: index, %j: index, %k: index, %n: index, %line: memref<?xf32>, %tag: memref<1xi32>) {
  // expected-error @+1 {{fewer/more types expected}}
  memref.dma_start %line[%i], %line[%j], %n, %tag[%k] : memref<?xf32>, memref<?xf32>
  return
}
