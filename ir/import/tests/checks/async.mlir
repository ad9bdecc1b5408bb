async.func private @callee(f32) -> !async.value<f32>
func.func @f(%x: f32, %i: i32) {
  %0 = async.call @callee(%x) : (f32) -> !async.value<f32>
  return
}

// -----

async.func private @callee(f32) -> !async.value<f32>
func.func @f(%x: f32, %i: i32) {
  // expected-error @+1 {{'calee' does not reference a valid async function}}
  %0 = async.call @calee(%x) : (f32) -> !async.value<f32>
  return
}

// -----

async.func private @callee(f32) -> !async.value<f32>
func.func @f(%x: f32, %i: i32) {
  // expected-error @+1 {{incorrect number of operands for callee}}
  %0 = async.call @callee() : () -> !async.value<f32>
  return
}

// -----

async.func private @callee(f32) -> !async.value<f32>
func.func @f(%x: f32, %i: i32) {
  // expected-error @+1 {{operand type mismatch: expected operand type 'f32', but provided 'i32' for operand number 0}}
  %0 = async.call @callee(%i) : (i32) -> !async.value<f32>
  return
}

// -----

async.func private @callee(f32) -> !async.value<f32>
func.func @f(%x: f32, %i: i32) {
  // expected-error @+1 {{incorrect number of results for callee}}
  async.call @callee(%x) : (f32) -> ()
  return
}

// -----

async.func private @callee(f32) -> !async.value<f32>
func.func @f(%x: f32, %i: i32) {
  // expected-error @+1 {{result type mismatch at index 0}}
  %0 = async.call @callee(%x) : (f32) -> !async.value<i32>
  return
}

// -----

// expected-error @+1 {{symbol declaration cannot have public visibility}}
async.func @f() -> !async.token

// -----

// expected-error @+1 {{result is expected to be at least of size 1, but got 0}}
async.func private @f()

// -----

// expected-error @+1 {{result type must be async value type or async token type, but got 'f32'}}
async.func private @f() -> f32

// -----

// expected-error @+1 {{results' (optional) async token type is expected to appear as the 1st return value, but got 2}}
async.func private @f() -> (!async.value<f32>, !async.token)

// -----

async.func @f(%x: f32) -> (!async.token, !async.value<f32>) {
  return %x : f32
}

// -----

async.func @f(%x: i32) -> !async.value<f32> {
  // expected-error @+1 {{operand types do not match the types returned from the parent FuncOp}}
  return %x : i32
}

// -----

func.func @f(%x: f32) {
  %t, %v = async.execute -> !async.value<f32> {
    async.yield %x : f32
  }
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{along control flow edge from Operation async.yield to parent: successor operand type #0 'i32' should match successor input type #0 '!async.value<f32>'}}
  %t, %v = async.execute -> !async.value<f32> {
    async.yield %x : i32
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{along control flow edge from Operation async.yield to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  %t, %v = async.execute -> !async.value<f32> {
    async.yield
  }
  return
}
