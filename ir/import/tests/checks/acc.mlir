func.func @f(%n: index) {
  // expected-error @+1 {{expected extent or upperbound.}}
  %0 = acc.bounds lowerbound(%n : index)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{at least one operand or the default attribute must appear on the data operation}}
  acc.data {
    acc.terminator
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{at least one operand must be present in dataOperands on the enter data operation}}
  acc.enter_data
  return
}

// -----

func.func @f() {
  %m = memref.alloca() : memref<f32>
  // expected-error @+1 {{expect data entry/exit operation or acc.getdeviceptr as defining op}}
  acc.parallel dataOperands(%m : memref<f32>) {
    acc.yield
  }
  return
}

// -----

func.func @f(%m: memref<f32>) {
  %0 = acc.copyin varPtr(%m : memref<f32>) -> memref<f32>
  acc.enter_data dataOperands(%0 : memref<f32>)
  return
}

// -----

func.func @f() {
  acc.parallel {
    // expected-error @+1 {{cannot be nested in a compute operation}}
    acc.init
    acc.yield
  }
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{expected symbol reference @missing to point to a private declaration}}
  %0 = acc.private varPtr(%m : memref<f32>) recipe(@missing) -> memref<f32>
  return
}

// -----

// expected-error @+1 {{expects init region first argument of the privatization type}}
acc.private.recipe @p : f32 init {
^bb0(%a: i32):
  acc.yield %a : i32
}

// -----

// expected-error @+1 {{expects copy region with two arguments of the privatization type}}
acc.firstprivate.recipe @p : i32 init {
^bb0(%a: i32):
  acc.yield %a : i32
} copy {
^bb0(%a: i32):
  acc.terminator
}

// -----

// expected-error @+1 {{expects combiner region with the first two arguments of the reduction type}}
acc.reduction.recipe @sum : i32 reduction_operator <add> init {
^bb0(%a: i32):
  acc.yield %a : i32
} combiner {
^bb0(%a: i32):
  acc.yield %a : i32
}

// -----

// expected-error @+1 {{expects combiner region to yield a value of the reduction type}}
acc.reduction.recipe @sum : i32 reduction_operator <add> init {
^bb0(%a: i32):
  acc.yield %a : i32
} combiner {
^bb0(%a: i32, %b: i32):
  acc.yield
}
