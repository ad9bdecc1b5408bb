ml_program.global private mutable @count : tensor<i32>
ml_program.global private @limit(dense<4> : tensor<i32>) : tensor<i32>
func.func @f(%x: tensor<i32>, %y: tensor<f32>) {
  %0 = ml_program.global_load_const @limit : tensor<i32>
  ml_program.global_store @count = %0 : tensor<i32>
  return
}

// -----

ml_program.global private mutable @count : tensor<i32>
module {
  func.func @f() {
    %0 = ml_program.global_load @count : tensor<i32>
    return
  }
}

// -----

ml_program.global private mutable @count : tensor<i32>
ml_program.global private @limit(dense<4> : tensor<i32>) : tensor<i32>
func.func @f(%x: tensor<i32>, %y: tensor<f32>) {
  // expected-error @+1 {{undefined global: @cont}}
  %0 = ml_program.global_load @cont : tensor<i32>
  return
}

// -----

ml_program.global private mutable @count : tensor<i32>
ml_program.global private @limit(dense<4> : tensor<i32>) : tensor<i32>
func.func @f(%x: tensor<i32>, %y: tensor<f32>) {
  // expected-error @+1 {{cannot load from global typed 'tensor<i32>' as 'tensor<f32>'}}
  %0 = ml_program.global_load @count : tensor<f32>
  return
}

// -----

ml_program.global private mutable @count : tensor<i32>
ml_program.global private @limit(dense<4> : tensor<i32>) : tensor<i32>
func.func @f(%x: tensor<i32>, %y: tensor<f32>) {
  // expected-error @+1 {{cannot load as const from mutable global @count}}
  %0 = ml_program.global_load_const @count : tensor<i32>
  return
}

// -----

ml_program.global private mutable @count : tensor<i32>
ml_program.global private @limit(dense<4> : tensor<i32>) : tensor<i32>
func.func @f(%x: tensor<i32>, %y: tensor<f32>) {
  // expected-error @+1 {{cannot store to an immutable global @limit}}
  ml_program.global_store @limit = %x : tensor<i32>
  return
}

// -----

ml_program.global private mutable @count : tensor<i32>
ml_program.global private @limit(dense<4> : tensor<i32>) : tensor<i32>
func.func @f(%x: tensor<i32>, %y: tensor<f32>) {
  // expected-error @+1 {{cannot store to a global typed 'tensor<i32>' from 'tensor<f32>'}}
  ml_program.global_store @count = %y : tensor<f32>
  return
}

// -----

// expected-error @+1 {{immutable global must have an initial value}}
ml_program.global private @limit : tensor<i32>

// -----

ml_program.func @f(%x: i32) -> i32 {
  // expected-error @+1 {{has 0 operands, but enclosing function (@f) returns 1}}
  ml_program.return
}

// -----

ml_program.subgraph @f(%x: i32) -> f32 {
  // expected-error @+1 {{type of output operand 0 ('i32') doesn't match function result type ('f32') in function @f}}
  ml_program.output %x : i32
}
