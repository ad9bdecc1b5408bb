func.func @whole_range_of_a_byte(%x: i32, %y: i32) -> i32 {
  %lower = arith.constant -128 : i8
  %upper = arith.constant 127 : i8
  %step = arith.constant 1 : i8
  %r = scf.for %a = %lower to %upper step %step iter_args(%p = %x) -> i32 : i8 {
    scf.yield %y : i32
  }
  return %r : i32
}
// LLVM differs: its count of 255 overflows, so it takes the loop never to run.
// after canonicalize:
// | func.func @whole_range_of_a_byte(%arg0: i32, %arg1: i32) -> i32 {
// |   return %arg1 : i32
// | }

// -----

func.func @upper_bound_is_negative(%x: i32, %y: i32) -> i32 {
  %lower = arith.constant 0 : i8
  %upper = arith.constant -1 : i8
  %step = arith.constant 1 : i8
  %r = scf.for %a = %lower to %upper step %step iter_args(%p = %x) -> i32 : i8 {
    scf.yield %y : i32
  }
  return %r : i32
}
// after canonicalize:
// | func.func @upper_bound_is_negative(%arg0: i32, %arg1: i32) -> i32 {
// |   return %arg0 : i32
// | }

// -----

func.func @unsigned_bound_and_step(%x: i32, %y: i32) -> i32 {
  %lower = arith.constant 0 : i8
  %most = arith.constant -1 : i8
  %r = scf.for unsigned %a = %lower to %most step %most iter_args(%p = %x) -> i32 : i8 {
    scf.yield %y : i32
  }
  return %r : i32
}
// LLVM differs: it reads the step as negative, so it takes the loop never to run.
// after canonicalize:
// | func.func @unsigned_bound_and_step(%arg0: i32, %arg1: i32) -> i32 {
// |   return %arg1 : i32
// | }

// -----

func.func @runs_once() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.for %a = %c2 to %c3 step %c4 {
    "my.use"(%a) : (index) -> ()
  }
  return
}
// after canonicalize:
// | func.func @runs_once() {
// |   %c2 = arith.constant 2 : index
// |   "my.use"(%c2) : (index) -> ()
// |   return
// | }

// -----

func.func @bounds_one_step_apart(%i: index) {
  %c4 = arith.constant 4 : index
  %end = arith.addi %i, %c4 overflow<nsw> : index
  scf.for %a = %i to %end step %c4 {
    "my.use"(%a) : (index) -> ()
  }
  return
}
// after canonicalize:
// | func.func @bounds_one_step_apart(%arg0: index) {
// |   "my.use"(%arg0) : (index) -> ()
// |   return
// | }

// -----

func.func @upper_bound_may_wrap(%i: index) {
  %c4 = arith.constant 4 : index
  %end = arith.addi %i, %c4 : index
  scf.for %a = %i to %end step %c4 {
    "my.use"(%a) : (index) -> ()
  }
  return
}
// unchanged by canonicalize

// -----

func.func @may_never_run(%i: index, %k: index, %n: index, %x: i32, %y: i32) -> i32 {
  %r = scf.for %a = %i to %n step %k iter_args(%p = %x) -> i32 {
    scf.yield %y : i32
  }
  return %r : i32
}
// unchanged by canonicalize

// -----

func.func @carries_only_what_changes(%i: index, %k: index, %n: index, %x: i32, %y: i32) -> i32 {
  %r:3 = scf.for %a = %i to %n step %k iter_args(%p = %x, %q = %y, %twin = %x) -> (i32, i32, i32) {
    %product = arith.muli %twin, %q : i32
    scf.yield %product, %q, %product : i32, i32, i32
  }
  return %r#2 : i32
}
// after canonicalize:
// | func.func @carries_only_what_changes(%arg0: index, %arg1: index, %arg2: index, %arg3: i32, %arg4: i32) -> i32 {
// |   %0 = scf.for %arg5 = %arg0 to %arg2 step %arg1 iter_args(%arg6 = %arg3) -> (i32) {
// |     %1 = arith.muli %arg6, %arg4 : i32
// |     scf.yield %1 : i32
// |   }
// |   return %0 : i32
// | }

// -----

func.func @carried_values_swap(%i: index, %k: index, %n: index, %x: i32, %y: i32) -> i32 {
  %r:2 = scf.for %a = %i to %n step %k iter_args(%p = %x, %q = %y) -> (i32, i32) {
    scf.yield %q, %p : i32, i32
  }
  return %r#0 : i32
}
// unchanged by canonicalize

// -----

func.func @tensor_is_updated_in_place(%i: index, %k: index, %n: index, %v: f32, %t: tensor<8xf32>) -> tensor<?xf32> {
  %start = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = scf.for %a = %i to %n step %k iter_args(%acc = %start) -> tensor<?xf32> {
    %next = tensor.insert %v into %acc[%a] : tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @tensor_is_updated_in_place(%arg0: index, %arg1: index, %arg2: index, %arg3: f32, %arg4: tensor<8xf32>) -> tensor<?xf32> {
// |   %0 = scf.for %arg5 = %arg0 to %arg2 step %arg1 iter_args(%arg6 = %arg4) -> (tensor<8xf32>) {
// |     %inserted = tensor.insert %arg3 into %arg6[%arg5] : tensor<8xf32>
// |     scf.yield %inserted : tensor<8xf32>
// |   }
// |   %cast = tensor.cast %0 : tensor<8xf32> to tensor<?xf32>
// |   return %cast : tensor<?xf32>
// | }

// -----

func.func @tensor_keeps_its_size_through_regions(%i: index, %k: index, %n: index, %c: i1, %t: tensor<8xf32>) -> tensor<?xf32> {
  %start = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = scf.for %a = %i to %n step %k iter_args(%acc = %start) -> tensor<?xf32> {
    %inner = scf.for %b = %i to %a step %k iter_args(%own = %acc) -> tensor<?xf32> {
      %next = scf.if %c -> tensor<?xf32> {
        %negated = arith.negf %own : tensor<?xf32>
        scf.yield %negated : tensor<?xf32>
      } else {
        scf.yield %own : tensor<?xf32>
      }
      scf.yield %next : tensor<?xf32>
    }
    scf.yield %inner : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// after canonicalize:
// | func.func @tensor_keeps_its_size_through_regions(%arg0: index, %arg1: index, %arg2: index, %arg3: i1, %arg4: tensor<8xf32>) -> tensor<?xf32> {
// |   %0 = scf.for %arg5 = %arg0 to %arg2 step %arg1 iter_args(%arg6 = %arg4) -> (tensor<8xf32>) {
// |     %1 = scf.for %arg7 = %arg0 to %arg5 step %arg1 iter_args(%arg8 = %arg6) -> (tensor<8xf32>) {
// |       %cast_0 = tensor.cast %arg8 : tensor<8xf32> to tensor<?xf32>
// |       %2 = scf.if %arg3 -> (tensor<?xf32>) {
// |         %3 = arith.negf %cast_0 : tensor<?xf32>
// |         scf.yield %3 : tensor<?xf32>
// |       } else {
// |         scf.yield %cast_0 : tensor<?xf32>
// |       }
// |       %cast_1 = tensor.cast %2 : tensor<?xf32> to tensor<8xf32>
// |       scf.yield %cast_1 : tensor<8xf32>
// |     }
// |     scf.yield %1 : tensor<8xf32>
// |   }
// |   %cast = tensor.cast %0 : tensor<8xf32> to tensor<?xf32>
// |   return %cast : tensor<?xf32>
// | }

// -----

func.func @tensor_is_replaced_in_one_branch(%other: tensor<?xf32>, %i: index, %k: index, %n: index, %c: i1, %t: tensor<8xf32>) -> tensor<?xf32> {
  %start = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = scf.for %a = %i to %n step %k iter_args(%acc = %start) -> tensor<?xf32> {
    %next = scf.if %c -> tensor<?xf32> {
      %negated = arith.negf %acc : tensor<?xf32>
      scf.yield %negated : tensor<?xf32>
    } else {
      scf.yield %other : tensor<?xf32>
    }
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// LLVM differs: it takes `%other` to have eight elements.
// unchanged by canonicalize
