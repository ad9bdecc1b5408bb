func.func @casts_are_dropped(%m: memref<8xf32>, %i: index, %j: index, %mask: vector<4xi1>) {
  %0 = memref.cast %m : memref<8xf32> to memref<?xf32>
  %1 = vector.load %0[%i] : memref<?xf32>, vector<4xf32>
  vector.store %1, %0[%j] : memref<?xf32>, vector<4xf32>
  %2 = vector.maskedload %0[%i], %mask, %1 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %0[%j], %mask, %2 : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}
// after canonicalize:
// | func.func @casts_are_dropped(%arg0: memref<8xf32>, %arg1: index, %arg2: index, %arg3: vector<4xi1>) {
// |   %0 = vector.load %arg0[%arg1] : memref<8xf32>, vector<4xf32>
// |   vector.store %0, %arg0[%arg2] : memref<8xf32>, vector<4xf32>
// |   %1 = vector.maskedload %arg0[%arg1], %arg3, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
// |   vector.maskedstore %arg0[%arg2], %arg3, %1 : memref<8xf32>, vector<4xi1>, vector<4xf32>
// |   return
// | }

// -----

func.func @cast_that_gives_the_unit_stride(%m: memref<?xf32, strided<[?]>>, %i: index) -> vector<4xf32> {
  %0 = memref.cast %m : memref<?xf32, strided<[?]>> to memref<?xf32>
  %r = vector.load %0[%i] : memref<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// unchanged by canonicalize
// LLVM differs: it drops the cast, which leaves a load that is not valid

// -----

func.func @no_lane_is_enabled(%m: memref<?xf32>, %i: index, %v: vector<4xf32>, %at: vector<4xi32>) -> vector<4xf32> {
  %none = arith.constant dense<false> : vector<4xi1>
  %0 = vector.maskedload %m[%i], %none, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.expandload %m[%i], %none, %0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %r = vector.gather %m[%i][%at], %none, %1 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %none, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %m[%i], %none, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.scatter %m[%i][%at], %none, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @no_lane_is_enabled(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xf32>, %arg3: vector<4xi32>) -> vector<4xf32> {
// |   return %arg2 : vector<4xf32>
// | }

// -----

func.func @scatter_of_no_lane_gives_its_tensor(%t: tensor<?xf32>, %i: index, %at: vector<4xi32>, %v: vector<4xf32>) -> tensor<?xf32> {
  %none = arith.constant dense<false> : vector<4xi1>
  %r = vector.scatter %t[%i][%at], %none, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @scatter_of_no_lane_gives_its_tensor(%arg0: tensor<?xf32>, %arg1: index, %arg2: vector<4xi32>, %arg3: vector<4xf32>) -> tensor<?xf32> {
// |   return %arg0 : tensor<?xf32>
// | }

// -----

func.func @every_lane_is_enabled(%m: memref<?xf32>, %i: index, %v: vector<4xf32>, %j: index) -> (vector<4xf32>, vector<4xf32>) {
  %all = arith.constant dense<true> : vector<4xi1>
  %r = vector.maskedload %m[%i], %all, %v {alignment = 16} : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %r2 = vector.expandload %m[%j], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %m[%j], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return %r, %r2 : vector<4xf32>, vector<4xf32>
}
// after canonicalize:
// | func.func @every_lane_is_enabled(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xf32>, %arg3: index) -> (vector<4xf32>, vector<4xf32>) {
// |   %0 = vector.load %arg0[%arg1] : memref<?xf32>, vector<4xf32>
// |   %1 = vector.load %arg0[%arg3] : memref<?xf32>, vector<4xf32>
// |   vector.store %arg2, %arg0[%arg1] : memref<?xf32>, vector<4xf32>
// |   vector.store %arg2, %arg0[%arg3] : memref<?xf32>, vector<4xf32>
// |   return %0, %1 : vector<4xf32>, vector<4xf32>
// | }

// -----

func.func @weak_alignment_stays(%m: memref<?xf32>, %i: index, %v: vector<4xf32>) -> vector<4xf32> {
  %all = arith.constant dense<true> : vector<4xi1>
  %at = vector.step : vector<4xindex>
  %r = vector.gather %m[%i][%at], %all, %v {alignment = 1} : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @weak_alignment_stays(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xf32>) -> vector<4xf32> {
// |   %0 = vector.load %arg0[%arg1] {alignment = 1 : i64} : memref<?xf32>, vector<4xf32>
// |   return %0 : vector<4xf32>
// | }
// LLVM differs: it drops the alignment, and so promises that of an element

// -----

func.func @consecutive_offsets(%m: memref<?xf32>, %i: index, %mask: vector<4xi1>, %v: vector<4xf32>, %j: index) -> vector<4xf32> {
  %at = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %step = vector.step : vector<4xindex>
  %r = vector.gather %m[%i][%at], %mask, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%j][%step], %mask, %v : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  return %r : vector<4xf32>
}
// after canonicalize:
// | func.func @consecutive_offsets(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xf32>, %arg4: index) -> vector<4xf32> {
// |   %0 = vector.maskedload %arg0[%arg1], %arg2, %arg3 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
// |   vector.maskedstore %arg0[%arg4], %arg2, %arg3 : memref<?xf32>, vector<4xi1>, vector<4xf32>
// |   return %0 : vector<4xf32>
// | }

// -----

func.func @offsets_with_a_gap(%m: memref<?xf32>, %i: index, %mask: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %at = arith.constant dense<[0, 1, 2, 4]> : vector<4xi32>
  %r = vector.gather %m[%i][%at], %mask, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
// unchanged by canonicalize

// -----

func.func @gather_of_bits(%m: memref<?xi1>, %i: index, %mask: vector<4xi1>) -> vector<4xi1> {
  %at = vector.step : vector<4xindex>
  %r = vector.gather %m[%i][%at], %mask, %mask : memref<?xi1>, vector<4xindex>, vector<4xi1>, vector<4xi1> into vector<4xi1>
  return %r : vector<4xi1>
}
// unchanged by canonicalize
// LLVM differs: it makes a load, which takes all the lanes from one byte

// -----

func.func @load_after_a_store_that_may_alias(%m: memref<?xf32>, %i: index, %v: vector<4xf32>, %other: memref<?xf32>, %j: index) -> (vector<4xf32>, vector<4xf32>) {
  %r = vector.load %m[%i] : memref<?xf32>, vector<4xf32>
  vector.transfer_write %v, %other[%j] : vector<4xf32>, memref<?xf32>
  %r2 = vector.load %m[%i] : memref<?xf32>, vector<4xf32>
  return %r, %r2 : vector<4xf32>, vector<4xf32>
}
// unchanged by cse
