func.func @scope_frees_nothing(%i: index, %line: memref<?xf32>) {
  %r = memref.alloca_scope -> f32 {
    %p = memref.load %line[%i] : memref<?xf32>
    memref.alloca_scope.return %p : f32
  }
  "my.use"(%r) : (f32) -> ()
  return
}
// after canonicalize:
// | func.func @scope_frees_nothing(%arg0: index, %arg1: memref<?xf32>) {
// |   %0 = memref.load %arg1[%arg0] : memref<?xf32>
// |   "my.use"(%0) : (f32) -> ()
// |   return
// | }

// -----

func.func @scope_ends_with_the_function(%line: memref<?xf32>) {
  memref.alloca_scope {
    %scratch = memref.alloca() : memref<4xf32>
    memref.copy %scratch, %line : memref<4xf32> to memref<?xf32>
  }
  return
}
// after canonicalize:
// | func.func @scope_ends_with_the_function(%arg0: memref<?xf32>) {
// |   %alloca = memref.alloca() : memref<4xf32>
// |   memref.copy %alloca, %arg0 : memref<4xf32> to memref<?xf32>
// |   return
// | }

// -----

func.func @scope_is_followed_by_an_op(%line: memref<?xf32>) {
  memref.alloca_scope {
    %scratch = memref.alloca() : memref<4xf32>
    memref.copy %scratch, %line : memref<4xf32> to memref<?xf32>
  }
  "my.effect"() : () -> ()
  return
}
// unchanged by canonicalize

// -----

func.func @scope_is_the_body_of_a_loop(%i: index, %k: index, %n: index, %line: memref<?xf32>) {
  scf.for %a = %i to %n step %k {
    memref.alloca_scope {
      %scratch = memref.alloca() : memref<4xf32>
      memref.copy %scratch, %line : memref<4xf32> to memref<?xf32>
    }
  }
  return
}
// LLVM differs: it dissolves the scope, and the lowered loop then overflows the stack.
// unchanged by canonicalize

// -----

func.func @scope_frees_what_a_loop_allocates(%i: index, %k: index, %n: index, %line: memref<?xf32>) {
  memref.alloca_scope {
    scf.for %a = %i to %n step %k {
      %scratch = memref.alloca() : memref<4xf32>
      memref.copy %scratch, %line : memref<4xf32> to memref<?xf32>
    }
  }
  "my.effect"() : () -> ()
  return
}
// LLVM differs: it takes the loop to free the stack, which the lowered loop does not.
// unchanged by canonicalize

// -----

func.func @scope_frees_an_llvm_allocation(%x: i32, %y: i32) {
  memref.alloca_scope {
    %slot = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
    llvm.store %y, %slot : i32, !llvm.ptr
  }
  "my.effect"() : () -> ()
  return
}
// unchanged by canonicalize

// -----

func.func @allocation_leaves_a_condition(%c: i1, %line: memref<?xf32>) {
  scf.if %c {
    memref.alloca_scope {
      %scratch = memref.alloca() : memref<4xf32>
      memref.copy %scratch, %line : memref<4xf32> to memref<?xf32>
    }
  }
  return
}
// after canonicalize:
// | func.func @allocation_leaves_a_condition(%arg0: i1, %arg1: memref<?xf32>) {
// |   %alloca = memref.alloca() : memref<4xf32>
// |   scf.if %arg0 {
// |     memref.copy %alloca, %arg1 : memref<4xf32> to memref<?xf32>
// |   }
// |   return
// | }

// -----

func.func @allocation_stays_out_of_a_loop_body(%i: index, %k: index, %n: index, %c: i1, %line: memref<?xf32>) {
  scf.for %a = %i to %n step %k {
    scf.if %c {
      memref.alloca_scope {
        %scratch = memref.alloca() : memref<4xf32>
        memref.copy %scratch, %line : memref<4xf32> to memref<?xf32>
      }
    }
  }
  return
}
// LLVM differs: it moves the allocation into the loop's body, where nothing frees it.
// unchanged by canonicalize

// -----

func.func @condition_guards_the_size(%n: index, %c: i1) {
  scf.if %c {
    memref.alloca_scope {
      %sized = memref.alloca(%n) : memref<?xf32>
      %huge = memref.alloca() : memref<100000000xf32>
      memref.copy %sized, %huge : memref<?xf32> to memref<100000000xf32>
    }
  }
  return
}
// LLVM differs: it allocates whether or not the condition holds.
// unchanged by canonicalize

// -----

func.func @each_iteration_has_its_own_buffer(%c: i1, %tag: memref<1xi32>) {
  scf.if %c {
    memref.alloca_scope {
      %r = scf.while (%previous = %tag) : (memref<1xi32>) -> memref<1xi32> {
        %own = memref.alloca() : memref<1xi32>
        %more = "my.more"(%previous, %own) : (memref<1xi32>, memref<1xi32>) -> i1
        scf.condition(%more) %own : memref<1xi32>
      } do {
      ^bb0(%next: memref<1xi32>):
        scf.yield %next : memref<1xi32>
      }
    }
  }
  return
}
// LLVM differs: it makes `%previous` and `%own` one buffer.
// unchanged by canonicalize
