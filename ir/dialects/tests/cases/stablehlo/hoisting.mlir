func.func @static_sizes(%a: tensor<2xf32>, %b: tensor<2xf32>, %first: tensor<2xf32>, %from: index, %to: index, %by: index) -> tensor<2xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<2xf32> {
    %r = stablehlo.add %a, %b : tensor<2xf32>
    scf.yield %r : tensor<2xf32>
  }
  return %last : tensor<2xf32>
}
// after loop-invariant-code-motion:
// | func.func @static_sizes(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>, %arg3: index, %arg4: index, %arg5: index) -> tensor<2xf32> {
// |   %0 = stablehlo.add %arg0, %arg1 : tensor<2xf32>
// |   %1 = scf.for %arg6 = %arg3 to %arg4 step %arg5 iter_args(%arg7 = %arg2) -> (tensor<2xf32>) {
// |     scf.yield %0 : tensor<2xf32>
// |   }
// |   return %1 : tensor<2xf32>
// | }

// -----

func.func @sizes_that_may_differ(%a: tensor<?xf32>, %b: tensor<?xf32>, %first: tensor<?xf32>, %from: index, %to: index, %by: index) -> tensor<?xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<?xf32> {
    %r = stablehlo.add %a, %b : tensor<?xf32>
    scf.yield %r : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}
// unchanged by loop-invariant-code-motion

// -----

func.func @one_operand_whose_shape_is_kept(%x: tensor<?xf32>, %first: tensor<?xf32>, %from: index, %to: index, %by: index) -> tensor<?xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<?xf32> {
    %r = chlo.erf %x : tensor<?xf32> -> tensor<?xf32>
    scf.yield %r : tensor<?xf32>
  }
  return %last : tensor<?xf32>
}
// after loop-invariant-code-motion:
// | func.func @one_operand_whose_shape_is_kept(%arg0: tensor<?xf32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: index, %arg4: index) -> tensor<?xf32> {
// |   %0 = chlo.erf %arg0 : tensor<?xf32> -> tensor<?xf32>
// |   %1 = scf.for %arg5 = %arg2 to %arg3 step %arg4 iter_args(%arg6 = %arg1) -> (tensor<?xf32>) {
// |     scf.yield %0 : tensor<?xf32>
// |   }
// |   return %1 : tensor<?xf32>
// | }

// -----

func.func @size_that_the_result_assumes(%x: tensor<?xf32>, %first: tensor<2xf32>, %from: index, %to: index, %by: index) -> tensor<2xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<2xf32> {
    %r = stablehlo.negate %x : (tensor<?xf32>) -> tensor<2xf32>
    scf.yield %r : tensor<2xf32>
  }
  return %last : tensor<2xf32>
}
// unchanged by loop-invariant-code-motion

// -----

func.func @sizes_that_may_not_broadcast(%a: tensor<?xf32>, %b: tensor<2xf32>, %first: tensor<2xf32>, %from: index, %to: index, %by: index) -> tensor<2xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<2xf32> {
    %r = chlo.broadcast_add %a, %b : (tensor<?xf32>, tensor<2xf32>) -> tensor<2xf32>
    scf.yield %r : tensor<2xf32>
  }
  return %last : tensor<2xf32>
}
// unchanged by loop-invariant-code-motion

// -----

func.func @tuple_of_static_sizes(%x: tuple<tensor<2xf32>>, %first: tensor<2xf32>, %from: index, %to: index, %by: index) -> tensor<2xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<2xf32> {
    %r = stablehlo.get_tuple_element %x[0] : (tuple<tensor<2xf32>>) -> tensor<2xf32>
    scf.yield %r : tensor<2xf32>
  }
  return %last : tensor<2xf32>
}
// after loop-invariant-code-motion:
// | func.func @tuple_of_static_sizes(%arg0: tuple<tensor<2xf32>>, %arg1: tensor<2xf32>, %arg2: index, %arg3: index, %arg4: index) -> tensor<2xf32> {
// |   %0 = stablehlo.get_tuple_element %arg0[0] : (tuple<tensor<2xf32>>) -> tensor<2xf32>
// |   %1 = scf.for %arg5 = %arg2 to %arg3 step %arg4 iter_args(%arg6 = %arg1) -> (tensor<2xf32>) {
// |     scf.yield %0 : tensor<2xf32>
// |   }
// |   return %1 : tensor<2xf32>
// | }

// -----

func.func @division_of_floats(%a: tensor<2xf32>, %b: tensor<2xf32>, %first: tensor<2xf32>, %from: index, %to: index, %by: index) -> tensor<2xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<2xf32> {
    %r = stablehlo.divide %a, %b : tensor<2xf32>
    scf.yield %r : tensor<2xf32>
  }
  return %last : tensor<2xf32>
}
// after loop-invariant-code-motion:
// | func.func @division_of_floats(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>, %arg3: index, %arg4: index, %arg5: index) -> tensor<2xf32> {
// |   %0 = stablehlo.divide %arg0, %arg1 : tensor<2xf32>
// |   %1 = scf.for %arg6 = %arg3 to %arg4 step %arg5 iter_args(%arg7 = %arg2) -> (tensor<2xf32>) {
// |     scf.yield %0 : tensor<2xf32>
// |   }
// |   return %1 : tensor<2xf32>
// | }

// -----

func.func @division_by_safe_constants(%a: tensor<2xi32>, %first: tensor<2xi32>, %from: index, %to: index, %by: index) -> tensor<2xi32> {
  %divisor = stablehlo.constant dense<[2, -3]> : tensor<2xi32>
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<2xi32> {
    %r = stablehlo.remainder %a, %divisor : tensor<2xi32>
    scf.yield %r : tensor<2xi32>
  }
  return %last : tensor<2xi32>
}
// after loop-invariant-code-motion:
// | func.func @division_by_safe_constants(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>, %arg2: index, %arg3: index, %arg4: index) -> tensor<2xi32> {
// |   %c = stablehlo.constant dense<[2, -3]> : tensor<2xi32>
// |   %0 = stablehlo.remainder %arg0, %c : tensor<2xi32>
// |   %1 = scf.for %arg5 = %arg2 to %arg3 step %arg4 iter_args(%arg6 = %arg1) -> (tensor<2xi32>) {
// |     scf.yield %0 : tensor<2xi32>
// |   }
// |   return %1 : tensor<2xi32>
// | }

// -----

func.func @division_by_minus_one(%a: tensor<2xi32>, %first: tensor<2xi32>, %from: index, %to: index, %by: index) -> tensor<2xi32> {
  %divisor = stablehlo.constant dense<[2, -1]> : tensor<2xi32>
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<2xi32> {
    %r = stablehlo.divide %a, %divisor : tensor<2xi32>
    scf.yield %r : tensor<2xi32>
  }
  return %last : tensor<2xi32>
}
// unchanged by loop-invariant-code-motion

// -----

func.func @division_by_what_may_be_zero(%a: tensor<2xi32>, %b: tensor<i32>, %first: tensor<2xi32>, %from: index, %to: index, %by: index) -> tensor<2xi32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<2xi32> {
    %r = chlo.broadcast_remainder %a, %b : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
    scf.yield %r : tensor<2xi32>
  }
  return %last : tensor<2xi32>
}
// unchanged by loop-invariant-code-motion

// -----

func.func @slice_whose_start_is_clamped(%x: tensor<4xf32>, %at: tensor<i32>, %first: tensor<2xf32>, %from: index, %to: index, %by: index) -> tensor<2xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<2xf32> {
    %r = stablehlo.dynamic_slice %x, %at, sizes = [2] : (tensor<4xf32>, tensor<i32>) -> tensor<2xf32>
    scf.yield %r : tensor<2xf32>
  }
  return %last : tensor<2xf32>
}
// after loop-invariant-code-motion:
// | func.func @slice_whose_start_is_clamped(%arg0: tensor<4xf32>, %arg1: tensor<i32>, %arg2: tensor<2xf32>, %arg3: index, %arg4: index, %arg5: index) -> tensor<2xf32> {
// |   %0 = stablehlo.dynamic_slice %arg0, %arg1, sizes = [2] : (tensor<4xf32>, tensor<i32>) -> tensor<2xf32>
// |   %1 = scf.for %arg6 = %arg3 to %arg4 step %arg5 iter_args(%arg7 = %arg2) -> (tensor<2xf32>) {
// |     scf.yield %0 : tensor<2xf32>
// |   }
// |   return %1 : tensor<2xf32>
// | }

// -----

func.func @shape_that_may_not_fit(%x: tensor<4xf32>, %shape: tensor<2xi32>, %first: tensor<?x?xf32>, %from: index, %to: index, %by: index) -> tensor<?x?xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<?x?xf32> {
    %r = stablehlo.dynamic_reshape %x, %shape : (tensor<4xf32>, tensor<2xi32>) -> tensor<?x?xf32>
    scf.yield %r : tensor<?x?xf32>
  }
  return %last : tensor<?x?xf32>
}
// unchanged by loop-invariant-code-motion

// -----

func.func @gather_whose_indices_are_clamped(%x: tensor<2xf32>, %at: tensor<5x1xi32>, %first: tensor<5xf32>, %from: index, %to: index, %by: index) -> tensor<5xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<5xf32> {
    %r = "stablehlo.gather"(%x, %at) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<2xf32>, tensor<5x1xi32>) -> tensor<5xf32>
    scf.yield %r : tensor<5xf32>
  }
  return %last : tensor<5xf32>
}
// after loop-invariant-code-motion:
// | func.func @gather_whose_indices_are_clamped(%arg0: tensor<2xf32>, %arg1: tensor<5x1xi32>, %arg2: tensor<5xf32>, %arg3: index, %arg4: index, %arg5: index) -> tensor<5xf32> {
// |   %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<2xf32>, tensor<5x1xi32>) -> tensor<5xf32>
// |   %1 = scf.for %arg6 = %arg3 to %arg4 step %arg5 iter_args(%arg7 = %arg2) -> (tensor<5xf32>) {
// |     scf.yield %0 : tensor<5xf32>
// |   }
// |   return %1 : tensor<5xf32>
// | }

// -----

func.func @gather_whose_indices_may_not_be_sorted(%x: tensor<2xf32>, %at: tensor<5x1xi32>, %first: tensor<5xf32>, %from: index, %to: index, %by: index) -> tensor<5xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<5xf32> {
    %r = "stablehlo.gather"(%x, %at) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = true, slice_sizes = array<i64: 1>}> : (tensor<2xf32>, tensor<5x1xi32>) -> tensor<5xf32>
    scf.yield %r : tensor<5xf32>
  }
  return %last : tensor<5xf32>
}
// unchanged by loop-invariant-code-motion

// -----

func.func @sum_that_waits_for_other_devices(%x: tensor<2xf32>, %first: tensor<2xf32>, %from: index, %to: index, %by: index) -> tensor<2xf32> {
  %last = scf.for %step = %from to %to step %by iter_args(%before = %first) -> tensor<2xf32> {
    %r = "stablehlo.cross-replica-sum"(%x) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
    scf.yield %r : tensor<2xf32>
  }
  return %last : tensor<2xf32>
}
// unchanged by loop-invariant-code-motion
