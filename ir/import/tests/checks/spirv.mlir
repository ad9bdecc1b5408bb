spirv.module Logical GLSL450 {
  spirv.func @id(%x: i32) -> i32 "None" {
    spirv.ReturnValue %x : i32
  }
  spirv.func @f(%i: i32, %x: f32) "None" {
    %0 = spirv.FunctionCall @id(%i) : (i32) -> i32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @id(%x: i32) -> i32 "None" {
    spirv.ReturnValue %x : i32
  }
  spirv.func @f(%i: i32, %x: f32) "None" {
    // expected-error @+1 {{callee function 'di' not found in nearest symbol table}}
    spirv.FunctionCall @di() : () -> ()
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @id(%x: i32) -> i32 "None" {
    spirv.ReturnValue %x : i32
  }
  spirv.func @f(%i: i32, %x: f32) "None" {
    // expected-error @+1 {{has incorrect number of operands for callee: expected 1, but provided 0}}
    %0 = spirv.FunctionCall @id() : () -> i32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @id(%x: i32) -> i32 "None" {
    spirv.ReturnValue %x : i32
  }
  spirv.func @f(%i: i32, %x: f32) "None" {
    // expected-error @+1 {{operand type mismatch: expected operand type 'i32', but provided 'f32' for operand number 0}}
    %0 = spirv.FunctionCall @id(%x) : (f32) -> i32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @id(%x: i32) -> i32 "None" {
    spirv.ReturnValue %x : i32
  }
  spirv.func @f(%i: i32, %x: f32) "None" {
    // expected-error @+1 {{has incorrect number of results has for callee: expected 1, but provided 0}}
    spirv.FunctionCall @id(%i) : (i32) -> ()
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @id(%x: i32) -> i32 "None" {
    spirv.ReturnValue %x : i32
  }
  spirv.func @f(%i: i32, %x: f32) "None" {
    // expected-error @+1 {{result type mismatch: expected 'i32', but provided 'f32'}}
    %0 = spirv.FunctionCall @id(%i) : (i32) -> f32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @id(%x: i32) -> i32 "None" {
    spirv.ReturnValue %x : i32
  }
  spirv.func @f(%i: i32, %x: f32) "None" {
    // expected-error @+1 {{functions in 'spirv.module' can only contain spirv.* ops}}
    %0 = arith.addi %i, %i : i32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @id(%x: i32) -> i32 "None" {
    spirv.ReturnValue %x : i32
  }
  spirv.func @f(%i: i32, %x: f32) "None" {
    // expected-error @+1 {{expected spirv.GlobalVariable symbol}}
    %0 = spirv.mlir.addressof @missing : !spirv.ptr<f32, Input>
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @id(%x: i32) -> i32 "None" {
    spirv.ReturnValue %x : i32
  }
  spirv.func @f(%i: i32, %x: f32) "None" {
    // expected-error @+1 {{expected spirv.SpecConstant or spirv.SpecConstantComposite symbol}}
    %0 = spirv.mlir.referenceof @missing : i32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  spirv.SpecConstant @size = 4 : i32
  spirv.func @f() "None" {
    // expected-error @+1 {{result type mismatch with the referenced specialization constant's type}}
    %0 = spirv.mlir.referenceof @size : f32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{'spirv.module' can only contain spirv.* ops}}
  func.func private @f()
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{function 'main' not found in 'spirv.module'}}
  spirv.EntryPoint "GLCompute" @main
}

// -----

spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  // expected-error @+1 {{expected spirv.GlobalVariable symbol reference instead of'@missing'}}
  spirv.EntryPoint "GLCompute" @main, @missing
}

// -----

// expected-error @+1 {{cannot have more than one result}}
spirv.func @f() -> (i32, i32) "None"

// -----

spirv.func @f() -> i32 "None" {
  // expected-error @+1 {{cannot be used in functions returning value}}
  spirv.Return
}

// -----

spirv.func @f(%x: i32) "None" {
  // expected-error @+1 {{returns 1 value but enclosing function requires 0 results}}
  spirv.ReturnValue %x : i32
}

// -----

spirv.func @f(%x: i32) -> f32 "None" {
  // expected-error @+1 {{return value's type ('i32') mismatch with function's result type ('f32')}}
  spirv.ReturnValue %x : i32
}

// -----

spirv.func @f(%x: i32) "None" {
  // expected-error @+1 {{branch has 0 operands for successor #0, but target block has 1}}
  spirv.Branch ^next
^next(%y: i32):
  spirv.Return
}

// -----

spirv.func @f(%c: i1) "None" {
  // expected-error @+1 {{type mismatch for bb argument #0 of successor #1}}
  spirv.BranchConditional %c, ^done, ^next(%c : i1)
^next(%y: i32):
  spirv.Return
^done:
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{last block must be the merge block with only one 'spirv.mlir.merge' op}}
  spirv.mlir.selection {
    spirv.Return
  }
  spirv.Return
}

// -----

func.func @f() {
  // expected-error @+1 {{result type ('f32') does not match value type ('i32')}}
  %0 = "spirv.Constant"() <{value = 1 : i32}> : () -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{result type must be different from operand type}}
  %0 = spirv.Bitcast %x : f32 to f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{mismatch in result type bitwidth 64 and operand type bitwidth 32}}
  %0 = spirv.Bitcast %x : f32 to i64
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{expected the different bit widths for operand type and result type, but provided 'i32' and 'i32'}}
  %0 = spirv.SConvert %x : i32 to i32
  return
}

// -----

func.func @f(%x: f32, %v: vector<2xf32>) {
  %0 = spirv.CompositeConstruct %x, %v : (f32, vector<2xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{has incorrect number of operands: expected 3, but provided 2}}
  %0 = spirv.CompositeConstruct %x, %x : (f32, f32) -> vector<3xf32>
  return
}

// -----

func.func @f(%x: f32, %i: i32) {
  // expected-error @+1 {{operand type mismatch: expected operand type 'f32', but provided 'i32'}}
  %0 = spirv.CompositeConstruct %x, %i : (f32, i32) -> vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error @+1 {{result type element count (3) mismatch with the number of component selectors (2)}}
  %0 = spirv.VectorShuffle [0 : i32, 1 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<3xf32>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error @+1 {{component selector 4 out of range: expected to be in [0, 4) or 0xffffffff}}
  %0 = spirv.VectorShuffle [0 : i32, 4 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  return
}

// -----

func.func @f(%a: !spirv.ptr<!spirv.array<4 x vector<2xf32>, stride=8>, Function>, %m: !spirv.matrix<3 x vector<3xf32>>) {
  return
}

// -----

// expected-error @+1 {{expected array length greater than 0}}
func.func @f(%a: !spirv.ptr<!spirv.array<0 x f32>, Function>) {
  return
}

// -----

// expected-error @+1 {{expected single integer for array element count}}
func.func @f(%a: !spirv.array<2 x 2 x f32>) {
  return
}

// -----

// expected-error @+1 {{cannot use 'index' to compose SPIR-V types}}
func.func @f(%a: !spirv.ptr<index, Function>) {
  return
}

// -----

// expected-error @+1 {{matrix is expected to have 2, 3, or 4 columns}}
func.func @f(%a: !spirv.matrix<5 x vector<3xf32>>) {
  return
}

// -----

// expected-error @+1 {{matrix must be composed using vector type, got 'f32'}}
func.func @f(%a: !spirv.matrix<3 x f32>) {
  return
}
