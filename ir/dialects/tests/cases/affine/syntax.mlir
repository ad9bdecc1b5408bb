func.func @loop_and_condition(%n: index, %v: f32, %line: memref<?xf32>) {
  %r = affine.for %a = max affine_map<(d0) -> (d0, 1)>(%n) to %n step 2 iter_args(%p = %v) -> f32 {
    affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%a)[%n] {
      affine.store %p, %line[%a * 2 + symbol(%n)] : memref<?xf32>
    } else {
      %q = affine.load %line[%a] : memref<?xf32>
    }
    affine.yield %p : f32
  }
  return
}

// -----

func.func @grid(%i: index, %n: index, %v: f32, %line: memref<?xf32>) {
  %r = affine.parallel (%a, %b) = (0, max(%i, 1)) to (min(%n, 8), %n) step (2, 1) reduce ("addf") -> f32 {
    %lanes = affine.vector_load %line[%a] : memref<?xf32>, vector<2xf32>
    affine.vector_store %lanes, %line[%b] : memref<?xf32>, vector<2xf32>
    affine.yield %v : f32
  }
  return
}

// -----

func.func @indices(%i: index, %j: index, %n: index) {
  %sum = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%n]
  %least = affine.min affine_map<(d0) -> (d0, 4)>(%i)
  %most = affine.max affine_map<(d0) -> (d0, 4)>(%i)
  %joined = affine.linearize_index [%i, %j] by (4) : index
  %digits:2 = affine.delinearize_index %i into (%n, 4) : index, index
  return
}

// -----

func.func @transfers(%i: index, %j: index, %n: index, %m: memref<8x4xf32>, %line: memref<?xf32>, %tag: memref<1xi32>) {
  affine.prefetch %line[%i + 1], read, locality<3>, data : memref<?xf32>
  affine.dma_start %line[%i], %m[%j, 0], %tag[0], %n : memref<?xf32>, memref<8x4xf32>, memref<1xi32>
  affine.dma_start %line[%i], %m[%j, 0], %tag[0], %n, %i, %j : memref<?xf32>, memref<8x4xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

// -----

func.func @negative_step() {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (8)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = -1 : index, upperBoundMap = affine_map<() -> (0)>}> ({
  ^bb0(%a: index):
    affine.yield
  }) : () -> ()
  return
}
// LLVM differs: it prints a custom form that it cannot read.
