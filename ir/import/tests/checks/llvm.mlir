func.func @f(%p: !llvm.ptr, %x: i32) {
  // expected-error @+1 {{expected LLVM IR floating point type}}
  %0 = llvm.atomicrmw fadd %p, %x monotonic : !llvm.ptr, i32
  return
}

// -----

func.func @f(%p: !llvm.ptr, %x: f32) {
  // expected-error @+1 {{expected LLVM IR integer type}}
  %0 = llvm.atomicrmw add %p, %x monotonic : !llvm.ptr, f32
  return
}

// -----

func.func @f(%p: !llvm.ptr, %x: i32) {
  // expected-error @+1 {{expected at least 'monotonic' ordering}}
  %0 = llvm.atomicrmw add %p, %x unordered : !llvm.ptr, i32
  return
}

// -----

func.func @f(%p: !llvm.ptr, %x: i32) {
  // expected-error @+1 {{ordering must be at least 'monotonic'}}
  %0 = llvm.cmpxchg %p, %x, %x unordered monotonic : !llvm.ptr, i32
  return
}

// -----

func.func @f(%p: !llvm.ptr, %x: i32) {
  // expected-error @+1 {{failure ordering cannot be 'release' or 'acq_rel'}}
  %0 = llvm.cmpxchg %p, %x, %x acq_rel release : !llvm.ptr, i32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{can be given only acquire, release, acq_rel, and seq_cst orderings}}
  llvm.fence monotonic
  return
}

// -----

func.func @f(%x: index) {
  // expected-error @+1 {{operand #0 must be variadic of LLVM dialect-compatible type, but got 'index'}}
  llvm.inline_asm "", "r" %x : (index) -> ()
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{operand #0 must be floating point LLVM type or LLVM dialect-compatible vector of floating point LLVM type, but got 'i32'}}
  %0 = llvm.intr.sqrt(%x) : (i32) -> i32
  return
}

// -----

llvm.comdat @all {
  // expected-error @+1 {{only comdat selector symbols can appear in a comdat region}}
  llvm.func @f()
}

// -----

// expected-error @+1 {{'start' does not reference a valid LLVM function}}
llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]

// -----

llvm.func @stop()
// expected-error @+1 {{'stop' does not have a definition}}
llvm.mlir.global_dtors dtors = [@stop], priorities = [0 : i32], data = [#llvm.zero]

// -----

// expected-error @+1 {{ctors, priorities, and data must have the same number of elements}}
llvm.mlir.global_ctors ctors = [], priorities = [0 : i32], data = []

// -----

func.func @f() {
  // expected-error @+1 {{must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'}}
  %0 = llvm.dso_local_equivalent @missing : !llvm.ptr
  return
}

// -----

llvm.mlir.global external @g() : i32
// expected-error @+1 {{must have a function resolver}}
llvm.mlir.ifunc external @f : !llvm.func<void ()>, !llvm.ptr @g
