func.func @f(%n: index) {
  omp.parallel {
    omp.wsloop {
      omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    omp.terminator
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{expects parent op to be a loop wrapper}}
  omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
    omp.yield
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{loop wrapper does not contain exactly one nested op}}
  omp.wsloop {
    %0 = arith.addi %n, %n : index
    omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{nested in loop wrapper is not another loop wrapper or `omp.loop_nest`}}
  omp.wsloop {
    omp.barrier
  }
  return
}

// -----

func.func @f(%n: index) {
  omp.wsloop {
    // expected-error @+1 {{number of range arguments and IVs do not match}}
    "omp.loop_nest"(%n, %n, %n) ({
      omp.yield
    }) : (index, index, index) -> ()
  }
  return
}

// -----

func.func @f(%n: index) {
  omp.wsloop {
    // expected-error @+1 {{range argument type does not match corresponding IV type}}
    "omp.loop_nest"(%n, %n, %n) ({
    ^bb0(%i: i32):
      omp.yield
    }) : (index, index, index) -> ()
  }
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @+1 {{Canonical loop region must have exactly one argument}}
  "omp.canonical_loop"(%n) ({
    omp.terminator
  }) : (i32) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{simdlen clause and safelen clause are both present, but the simdlen value is not less than or equal to safelen value}}
  omp.simd safelen(2) simdlen(4) {
    omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected omp.section op or terminator op inside region}}
  omp.sections {
    omp.barrier
    omp.terminator
  }
  return
}

// -----

func.func @f() {
  omp.parallel {
    // expected-error @+1 {{expected to be nested inside of omp.target or not nested in any OpenMP dialect operations}}
    omp.teams {
      omp.terminator
    }
    omp.terminator
  }
  return
}

// -----

func.func @f() {
  omp.single {
    // expected-error @+1 {{cancel parallel must appear inside a parallel region}}
    omp.cancel cancellation_construct_type(parallel)
    omp.terminator
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected symbol reference @missing to point to a critical declaration}}
  omp.critical(@missing) {
    omp.terminator
  }
  return
}

// -----

// expected-error @+1 {{the hints omp_sync_hint_uncontended and omp_sync_hint_contended cannot be combined}}
omp.critical.declare @lock hint(uncontended, contended)

// -----

// expected-error @+1 {{the hints omp_sync_hint_nonspeculative and omp_sync_hint_speculative cannot be combined.}}
omp.critical.declare @lock hint(nonspeculative, speculative)

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{failed to lookup privatizer op with symbol: '@missing'}}
  omp.parallel private(@missing %p -> %q : !llvm.ptr) {
    omp.terminator
  }
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{expected symbol reference @missing to point to a reduction declaration}}
  omp.parallel reduction(@missing %p -> %q : !llvm.ptr) {
    omp.terminator
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{expected extent or upperbound.}}
  %0 = omp.map.bounds lower_bound(%n : index)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{At least one of map, use_device_ptr_vars, or use_device_addr_vars operand must be present}}
  omp.target_data {
    omp.terminator
  }
  return
}

// -----

func.func @f() {
  %p = memref.alloca() : memref<i32>
  // expected-error @+1 {{map argument is not a map entry operation}}
  omp.target_enter_data map_entries(%p : memref<i32>)
  return
}

// -----

func.func @f(%p: memref<i32>) {
  // expected-error @+1 {{read and write must not be to the same location for atomic reads}}
  omp.atomic.read %p = %p : memref<i32>, memref<i32>, i32
  return
}

// -----

func.func @f(%p: memref<i32>, %q: memref<i32>) {
  // expected-error @+1 {{memory-order must not be acq_rel or release for atomic reads}}
  omp.atomic.read %p = %q memory_order(release) : memref<i32>, memref<i32>, i32
  return
}

// -----

func.func @f(%p: memref<i32>) {
  // expected-error @+1 {{the region must accept exactly one argument}}
  omp.atomic.update %p : memref<i32> {
  ^bb0(%a: i32, %b: i32):
    omp.yield(%a : i32)
  }
  return
}

// -----

func.func @f(%p: memref<i32>) {
  // expected-error @+1 {{only updated value must be returned}}
  omp.atomic.update %p : memref<i32> {
  ^bb0(%a: i32):
    omp.yield(%a, %a : i32, i32)
  }
  return
}

// -----

func.func @f(%p: memref<i32>, %x: f32) {
  // expected-error @+1 {{input and yielded value must have the same type}}
  omp.atomic.update %p : memref<i32> {
  ^bb0(%a: i32):
    omp.yield(%x : f32)
  }
  return
}

// -----

func.func @f(%p: memref<i32>, %q: memref<i32>) {
  // expected-error @+1 {{expected three operations in atomic.capture region (one terminator, and two atomic ops)}}
  omp.atomic.capture {
    omp.atomic.read %p = %q : memref<i32>, memref<i32>, i32
  }
  return
}

// -----

omp.declare_reduction @sum : f32 init {
^bb0(%a: f32):
  omp.yield(%a : f32)
} combiner {
^bb0(%a: f32, %b: f32):
  omp.yield(%a : f32)
}

// -----

// expected-error @+1 {{expects non-empty initializer region}}
omp.declare_reduction @sum : f32 init {
} combiner {
^bb0(%a: f32, %b: f32):
  omp.yield(%a : f32)
}

// -----

// expected-error @+1 {{expects initializer region to yield a value of the reduction type}}
omp.declare_reduction @sum : f32 init {
^bb0(%a: f32):
  omp.yield
} combiner {
^bb0(%a: f32, %b: f32):
  omp.yield(%a : f32)
}

// -----

// expected-error @+1 {{expects reduction region with two arguments of the reduction type}}
omp.declare_reduction @sum : f32 init {
^bb0(%a: f32):
  omp.yield(%a : f32)
} combiner {
^bb0(%a: f32):
  omp.yield(%a : f32)
}

// -----

// expected-error @+1 {{expects reduction region to yield a value of the reduction type}}
omp.declare_reduction @sum : f32 init {
^bb0(%a: f32):
  omp.yield(%a : f32)
} combiner {
^bb0(%a: f32, %b: f32):
  omp.yield
}
