func.func @counted_loops(%i: index, %k: index, %n: index, %c: i1, %x: i32, %y: i32, %z: i32) {
  scf.for %a = %i to %n step %k {
  }
  %r = scf.for unsigned %a = %x to %y step %z iter_args(%flag = %c) -> i1 : i32 {
    scf.if %flag {
    } else {
    }
    scf.yield %flag : i1
  }
  return
}

// -----

func.func @loop_with_a_test(%c: i1) {
  %r = scf.while (%flag = %c) : (i1) -> i1 {
    scf.condition(%flag) %flag : i1
  } do {
  ^bb0(%again: i1):
    scf.yield %again : i1
  } attributes {note}
  return
}

// -----

func.func @parallel_loops(%i: index, %j: index, %k: index, %n: index, %v: f32) {
  scf.parallel (%a) = (%i) to (%n) step (%k) {
    scf.reduce
  }
  %r = scf.parallel (%a, %b) = (%i, %j) to (%n, %n) step (%k, %k) init (%v) -> f32 {
    scf.reduce(%v : f32) {
    ^bb0(%lhs: f32, %rhs: f32):
      scf.reduce.return %lhs : f32
    }
  }
  return
}

// -----

func.func @threads(%i: index, %n: index, %t: tensor<8xf32>, %part: tensor<1xf32>) {
  scf.forall (%a, %b) in (4, %n) {
  }
  %r = scf.forall (%a) = (%i) to (8) step (2) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%a] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return
}

// -----

func.func @switch(%i: index) {
  scf.index_switch %i
  case 2 {
    scf.yield
  }
  default {
  }
  return
}

// -----

func.func @region_that_runs_once(%x: i32) {
  %r = scf.execute_region -> i32 no_inline {
    scf.yield %x : i32
  }
  return
}

// -----

func.func @attribute_on_a_yield_that_is_usually_hidden(%i: index, %k: index, %n: index) {
  scf.for %a = %i to %n step %k {
    scf.yield {stage = 2 : i32}
  }
  return
}
// LLVM differs: its printer drops the attribute.

// -----

func.func @parallel_loop_without_bounds(%n: index) {
  "scf.parallel"(%n) <{operandSegmentSizes = array<i32: 0, 0, 1, 0>}> ({
  ^bb0(%a: index):
    scf.reduce
  }) : (index) -> ()
  return
}
// LLVM differs: it prints a custom form that it cannot read.

// -----

func.func @more_types_than_carried_values(%i: index, %k: index, %n: index, %x: i32) {
  // expected-error @+1 {{mismatch in number of loop-carried values and defined values}}
  %r:2 = scf.for %a = %i to %n step %k iter_args(%p = %x) -> (i32, i32) {
  }
  return
}

// -----

func.func @more_types_than_initial_values(%c: i1, %x: i32) {
  // expected-error @+1 {{expected as many input types as operands (expected 1 got 2)}}
  scf.while (%p = %x) : (i32, i32) -> () {
    scf.condition(%c)
  } do {
  }
  return
}

// -----

func.func @fewer_bounds_than_counters(%i: index, %k: index, %n: index) {
  // expected-error @+1 {{expected 2 operands}}
  scf.parallel (%a, %b) = (%i) to (%n) step (%k) {
  }
  return
}
