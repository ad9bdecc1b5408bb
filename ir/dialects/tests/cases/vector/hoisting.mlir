func.func @read_within_a_static_tensor(%t: tensor<8xf32>, %pad: f32, %first: vector<4xf32>, %from: index, %to: index, %by: index) -> vector<4xf32> {
  %c4 = arith.constant 4 : index
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> vector<4xf32> {
    %r = vector.transfer_read %t[%c4], %pad {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
    scf.yield %r : vector<4xf32>
  }
  return %last : vector<4xf32>
}
// after loop-invariant-code-motion:
// | func.func @read_within_a_static_tensor(%arg0: tensor<8xf32>, %arg1: f32, %arg2: vector<4xf32>, %arg3: index, %arg4: index, %arg5: index) -> vector<4xf32> {
// |   %c4 = arith.constant 4 : index
// |   %0 = vector.transfer_read %arg0[%c4], %arg1 {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
// |   %1 = scf.for %arg6 = %arg3 to %arg4 step %arg5 iter_args(%arg7 = %arg2) -> (vector<4xf32>) {
// |     scf.yield %0 : vector<4xf32>
// |   }
// |   return %1 : vector<4xf32>
// | }

// -----

func.func @read_that_pads_past_the_end(%t: tensor<?xf32>, %pad: f32, %first: vector<4xf32>, %from: index, %to: index, %by: index) -> vector<4xf32> {
  %c4 = arith.constant 4 : index
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> vector<4xf32> {
    %r = vector.transfer_read %t[%c4], %pad : tensor<?xf32>, vector<4xf32>
    scf.yield %r : vector<4xf32>
  }
  return %last : vector<4xf32>
}
// after loop-invariant-code-motion:
// | func.func @read_that_pads_past_the_end(%arg0: tensor<?xf32>, %arg1: f32, %arg2: vector<4xf32>, %arg3: index, %arg4: index, %arg5: index) -> vector<4xf32> {
// |   %c4 = arith.constant 4 : index
// |   %0 = vector.transfer_read %arg0[%c4], %arg1 : tensor<?xf32>, vector<4xf32>
// |   %1 = scf.for %arg6 = %arg3 to %arg4 step %arg5 iter_args(%arg7 = %arg2) -> (vector<4xf32>) {
// |     scf.yield %0 : vector<4xf32>
// |   }
// |   return %1 : vector<4xf32>
// | }

// -----

func.func @write_within_a_static_tensor(%v: vector<4xf32>, %t: tensor<2x8xf32>, %first: tensor<2x8xf32>, %from: index, %to: index, %by: index) -> tensor<2x8xf32> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<2x8xf32> {
    %r = vector.transfer_write %v, %t[%c1, %c4] {in_bounds = [true]} : vector<4xf32>, tensor<2x8xf32>
    scf.yield %r : tensor<2x8xf32>
  }
  return %last : tensor<2x8xf32>
}
// after loop-invariant-code-motion:
// | func.func @write_within_a_static_tensor(%arg0: vector<4xf32>, %arg1: tensor<2x8xf32>, %arg2: tensor<2x8xf32>, %arg3: index, %arg4: index, %arg5: index) -> tensor<2x8xf32> {
// |   %c1 = arith.constant 1 : index
// |   %c4 = arith.constant 4 : index
// |   %0 = vector.transfer_write %arg0, %arg1[%c1, %c4] {in_bounds = [true]} : vector<4xf32>, tensor<2x8xf32>
// |   %1 = scf.for %arg6 = %arg3 to %arg4 step %arg5 iter_args(%arg7 = %arg2) -> (tensor<2x8xf32>) {
// |     scf.yield %0 : tensor<2x8xf32>
// |   }
// |   return %1 : tensor<2x8xf32>
// | }

// -----

func.func @lane_at_any_index_is_at_worst_poison(%v: vector<4xf32>, %i: index, %first: f32, %from: index, %to: index, %by: index) -> f32 {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> f32 {
    %r = vector.extract %v[%i] : f32 from vector<4xf32>
    scf.yield %r : f32
  }
  return %last : f32
}
// after loop-invariant-code-motion:
// | func.func @lane_at_any_index_is_at_worst_poison(%arg0: vector<4xf32>, %arg1: index, %arg2: f32, %arg3: index, %arg4: index, %arg5: index) -> f32 {
// |   %0 = vector.extract %arg0[%arg1] : f32 from vector<4xf32>
// |   %1 = scf.for %arg6 = %arg3 to %arg4 step %arg5 iter_args(%arg7 = %arg2) -> (f32) {
// |     scf.yield %0 : f32
// |   }
// |   return %1 : f32
// | }

// -----

func.func @read_that_is_only_said_to_be_in_bounds(%t: tensor<?xf32>, %pad: f32, %first: vector<4xf32>, %from: index, %to: index, %by: index) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> vector<4xf32> {
    %r = vector.transfer_read %t[%c0], %pad {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
    scf.yield %r : vector<4xf32>
  }
  return %last : vector<4xf32>
}
// unchanged by loop-invariant-code-motion
// LLVM differs: it moves any transfer on a tensor

// -----

func.func @read_at_an_index_that_may_be_negative(%t: tensor<8xf32>, %i: index, %pad: f32, %first: vector<4xf32>, %from: index, %to: index, %by: index) -> vector<4xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> vector<4xf32> {
    %r = vector.transfer_read %t[%i], %pad : tensor<8xf32>, vector<4xf32>
    scf.yield %r : vector<4xf32>
  }
  return %last : vector<4xf32>
}
// unchanged by loop-invariant-code-motion
// LLVM differs: it moves any transfer on a tensor

// -----

func.func @write_to_a_row_that_may_be_missing(%v: vector<4xf32>, %t: tensor<?x8xf32>, %first: tensor<?x8xf32>, %from: index, %to: index, %by: index) -> tensor<?x8xf32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<?x8xf32> {
    %r = vector.transfer_write %v, %t[%c1, %c0] : vector<4xf32>, tensor<?x8xf32>
    scf.yield %r : tensor<?x8xf32>
  }
  return %last : tensor<?x8xf32>
}
// unchanged by loop-invariant-code-motion
// LLVM differs: it moves any transfer on a tensor

// -----

func.func @read_of_memory(%m: memref<8xf32>, %pad: f32, %first: vector<4xf32>, %from: index, %to: index, %by: index) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> vector<4xf32> {
    %r = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<8xf32>, vector<4xf32>
    scf.yield %r : vector<4xf32>
  }
  return %last : vector<4xf32>
}
// unchanged by loop-invariant-code-motion
