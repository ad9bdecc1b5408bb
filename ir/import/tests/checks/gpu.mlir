module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @run(%x: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
  }
  func.func @f(%n: index, %x: f32) {
    gpu.launch_func @kernels::@run blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @run(%x: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
  }
  func.func @f(%n: index, %x: f32) {
    // expected-error @+1 {{kernel container 'kernel' is undefined}}
    gpu.launch_func @kernel::@run blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @run(%x: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
  }
  func.func @f(%n: index, %x: f32) {
    // expected-error @+1 {{kernel function '@kernels::@rum' is undefined}}
    %t = gpu.launch_func async @kernels::@rum blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @run(%x: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
  }
  func.func @f(%n: index, %x: f32) {
    // expected-error @+1 {{kernel function is missing the 'gpu.kernel' attribute}}
    gpu.launch_func @kernels::@helper blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @run(%x: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
  }
  func.func @f(%n: index, %x: f32) {
    // expected-error @+1 {{got 0 kernel operands but expected 1}}
    gpu.launch_func @kernels::@run blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @run(%x: f32) kernel {
      gpu.return
    }
    gpu.func @helper() {
      gpu.return
    }
  }
  func.func @f(%n: index, %x: f32) {
    // expected-error @+1 {{type of function argument 0 does not match}}
    gpu.launch_func @kernels::@run blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{expected the closest surrounding module to have the 'gpu.container_module' attribute}}
  gpu.launch_func @kernels::@run blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----

gpu.module @m {
  // expected-error @+1 {{expected void return type for kernel function}}
  gpu.func @f(%x: f32) -> f32 kernel {
    gpu.return %x : f32
  }
}

// -----

gpu.module @m {
  gpu.func @f(%x: f32) -> f32 {
    // expected-error @+1 {{expected 1 result operands}}
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @f(%x: i32) -> f32 {
    // expected-error @+1 {{unexpected type `'i32'' for operand #0}}
    gpu.return %x : i32
  }
}

// -----

func.func @f(%n: index) {
  gpu.launch blocks(%i, %j, %k) in (%a = %n, %b = %n, %c = %n) threads(%x, %y, %z) in (%d = %n, %e = %n, %g = %n) {
    // expected-error @+1 {{expected 'gpu.terminator' or a terminator with successors}}
    gpu.yield
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = gpu.alloc () : memref<?xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<2xi32>) {
  // expected-error @+1 {{arguments have incompatible element type}}
  gpu.memcpy %a, %b : memref<2xf32>, memref<2xi32>
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<3xf32>) {
  // expected-error @+1 {{arguments have incompatible shape}}
  gpu.memcpy %a, %b : memref<2xf32>, memref<3xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{expected either an op attribute or a non-empty body}}
  %0 = gpu.all_reduce %x {} : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{`xor` reduction operation is not compatible with type 'f32'}}
  %0 = gpu.all_reduce xor %x {} : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{expected two region arguments}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32):
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{incorrect region argument type}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: i32):
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{expected one gpu.yield operand}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    gpu.yield %a, %b : f32, f32
  } : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{incorrect gpu.yield type}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    %i = arith.constant 0 : i32
    gpu.yield %i : i32
  } : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{cluster size 3 is not a power of two}}
  %0 = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32
  return
}

// -----

func.func @f(%lane: index, %v: vector<64xf32>) {
  %0 = gpu.warp_execute_on_lane_0(%lane)[32] -> (vector<2xf32>) {
    gpu.yield %v : vector<64xf32>
  }
  return
}

// -----

func.func @f(%lane: index, %v: vector<64xf32>) {
  // expected-error @+1 {{incompatible distribution dimensions from 'vector<64xf32>' to 'vector<4xf32>' with warp size = 32}}
  %0 = gpu.warp_execute_on_lane_0(%lane)[32] -> (vector<4xf32>) {
    gpu.yield %v : vector<64xf32>
  }
  return
}

// -----

func.func @f(%lane: index, %v: vector<64xf32>) {
  // expected-error @+1 {{expected expanded vector dimension #0 (64) to be a multipler of the distributed vector dimension (3)}}
  %0 = gpu.warp_execute_on_lane_0(%lane)[32] -> (vector<3xf32>) {
    gpu.yield %v : vector<64xf32>
  }
  return
}

// -----

func.func @f(%lane: index, %v: vector<64xf32>) {
  // expected-error @+1 {{expected distributed vectors to have same rank and element type.}}
  %0 = gpu.warp_execute_on_lane_0(%lane)[32] -> (vector<2xi32>) {
    gpu.yield %v : vector<64xf32>
  }
  return
}

// -----

func.func @f(%lane: index, %v: vector<64xf32>) {
  // expected-error @+1 {{expected vector type for distributed operands.}}
  %0 = gpu.warp_execute_on_lane_0(%lane)[32] -> (f32) {
    gpu.yield %v : vector<64xf32>
  }
  return
}

// -----

func.func @f(%lane: index) {
  // expected-error @+1 {{expected same number of yield operands and return values.}}
  %0 = gpu.warp_execute_on_lane_0(%lane)[32] -> (f32) {
    gpu.yield
  }
  return
}

// -----

func.func @f(%lane: index, %x: f32) {
  // expected-error @+1 {{expected same number op arguments and block arguments.}}
  gpu.warp_execute_on_lane_0(%lane)[32] args(%x : f32) {
    gpu.yield
  }
  return
}

// -----

func.func @f(%m: !gpu.mma_matrix<16x16xf16, "AOp">) {
  return
}

// -----

// expected-error @+1 {{operand expected to be one of AOp, BOp or COp}}
func.func @f(%m: !gpu.mma_matrix<16x16xf16, "A">) {
  return
}

// -----

// expected-error @+1 {{MMAMatrixType must have exactly two dimensions}}
func.func @f(%m: !gpu.mma_matrix<16xf16, "AOp">) {
  return
}

// -----

// expected-error @+1 {{the object index must be positive}}
gpu.binary @b <#gpu.select_object<-1>> [#gpu.object<#nvvm.target, "">]
