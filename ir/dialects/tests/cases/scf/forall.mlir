func.func @size_of_a_result(%source: tensor<?xf32>, %n: index, %part: tensor<1xf32>) -> index {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%a) in (%n) shared_outs(%out = %source) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%a] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %r, %c0 : tensor<?xf32>
  return %size : index
}
// after canonicalize:
// | func.func @size_of_a_result(%arg0: tensor<?xf32>, %arg1: index, %arg2: tensor<1xf32>) -> index {
// |   %c0 = arith.constant 0 : index
// |   %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// |   return %dim : index
// | }

// -----

func.func @output_is_a_cast(%n: index, %t: tensor<8xf32>, %part: tensor<1xf32>) -> tensor<?xf32> {
  %start = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = scf.forall (%a) in (%n) shared_outs(%out = %start) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%a] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @output_is_a_cast(%arg0: index, %arg1: tensor<8xf32>, %arg2: tensor<1xf32>) -> tensor<?xf32> {
// |   %0 = scf.forall (%arg3) in (%arg0) shared_outs(%arg4 = %arg1) -> (tensor<8xf32>) {
// |     scf.forall.in_parallel {
// |       tensor.parallel_insert_slice %arg2 into %arg4[%arg3] [1] [1] : tensor<1xf32> into tensor<8xf32>
// |     }
// |   }
// |   %cast = tensor.cast %0 : tensor<8xf32> to tensor<?xf32>
// |   return %cast : tensor<?xf32>
// | }

// -----

func.func @constant_bounds_become_numbers() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.forall (%a) = (%c1) to (%c8) step (%c2) {
    "my.use"(%a) : (index) -> ()
  }
  return
}
// after canonicalize:
// | func.func @constant_bounds_become_numbers() {
// |   scf.forall (%arg0) = (1) to (8) step (2) {
// |     "my.use"(%arg0) : (index) -> ()
// |   }
// |   return
// | }

// -----

func.func @outputs_that_are_unwritten_or_unused(%t: tensor<8xf32>, %part: tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %r:3 = scf.forall (%a) in (8) shared_outs(%kept = %t, %unwritten = %t, %unused = %t) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %kept[%a] [1] [1] : tensor<1xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %part into %unused[%a] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r#0, %r#1 : tensor<8xf32>, tensor<8xf32>
}
// after canonicalize:
// | func.func @outputs_that_are_unwritten_or_unused(%arg0: tensor<8xf32>, %arg1: tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
// |   %0 = scf.forall (%arg2) in (8) shared_outs(%arg3 = %arg0) -> (tensor<8xf32>) {
// |     scf.forall.in_parallel {
// |       tensor.parallel_insert_slice %arg1 into %arg3[%arg2] [1] [1] : tensor<1xf32> into tensor<8xf32>
// |     }
// |   }
// |   return %0, %arg0 : tensor<8xf32>, tensor<8xf32>
// | }

// -----

func.func @one_dimension_never_runs(%n: index) {
  scf.forall (%a, %b) in (%n, 0) {
    "my.use"(%a, %b) : (index, index) -> ()
  }
  return
}
// after canonicalize:
// | func.func @one_dimension_never_runs(%arg0: index) {
// |   return
// | }

// -----

func.func @one_dimension_runs_once(%n: index) {
  scf.forall (%a, %b) in (1, %n) {
    "my.use"(%a, %b) : (index, index) -> ()
  }
  return
}
// after canonicalize:
// | func.func @one_dimension_runs_once(%arg0: index) {
// |   %c0 = arith.constant 0 : index
// |   scf.forall (%arg1) in (%arg0) {
// |     "my.use"(%c0, %arg1) : (index, index) -> ()
// |   }
// |   return
// | }

// -----

func.func @one_thread(%t: tensor<8xf32>, %part: tensor<1xf32>) -> tensor<8xf32> {
  %r = scf.forall (%a) = (3) to (4) step (1) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%a] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}
// after canonicalize:
// | func.func @one_thread(%arg0: tensor<8xf32>, %arg1: tensor<1xf32>) -> tensor<8xf32> {
// |   %inserted_slice = tensor.insert_slice %arg1 into %arg0[3] [1] [1] : tensor<1xf32> into tensor<8xf32>
// |   return %inserted_slice : tensor<8xf32>
// | }

// -----

func.func @mapped_dimension_stays_with_a_constant_counter() {
  scf.forall (%a) in (1) {
    "my.use"(%a) : (index) -> ()
  } {mapping = [#gpu.thread<x>]}
  return
}
// after canonicalize:
// | func.func @mapped_dimension_stays_with_a_constant_counter() {
// |   %c0 = arith.constant 0 : index
// |   scf.forall (%arg0) in (1) {
// |     "my.use"(%c0) : (index) -> ()
// |   } {mapping = [#gpu.thread<x>]}
// |   return
// | }
