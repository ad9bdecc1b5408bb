func.func @same_type(%x: i8, %w: i16) {
  // expected-error @+1 {{'arith.addi' op requires the same type for all operands and results}}
  %0 = "arith.addi"(%x, %w) : (i8, i16) -> i8
  return
}

// -----

func.func @same_encoding(%x: tensor<2xi8>, %w: tensor<2xi8, "sparse">) {
  // expected-error @+1 {{'arith.addi' op requires the same encoding for all operands and results}}
  %0 = "arith.addi"(%w, %x) : (tensor<2xi8, "sparse">, tensor<2xi8>) -> tensor<2xi8, "sparse">
  return
}

// -----

func.func @same_operand_type(%x: i8, %w: i16) {
  // expected-error @+1 {{'arith.cmpi' op requires all operands to have the same type}}
  %0 = "arith.cmpi"(%x, %w) <{predicate = 0}> : (i8, i16) -> i1
  return
}

// -----

func.func @same_shape(%x: vector<2xi8>) {
  // expected-error @+1 {{requires the same shape for all operands and results}}
  %0 = "sample.same_shape"(%x) : (vector<2xi8>) -> vector<3xi8>
  return
}

// -----

func.func @same_operand_shape(%p: i1, %x: vector<2xi8>) {
  // expected-error @+1 {{requires the same shape for all operands}}
  "sample.same_operand_shape"(%x, %p) : (vector<2xi8>, i1) -> ()
  return
}

// -----

func.func @same_element_type(%x: vector<2xi8>) {
  // expected-error @+1 {{requires the same element type for all operands and results}}
  %0 = "sample.same_element_type"(%x) : (vector<2xi8>) -> i16
  return
}

// -----

func.func @same_operand_element_type(%p: i1, %x: i8) {
  // expected-error @+1 {{'llvm.intr.sadd.with.overflow' op requires the same element type for all operands}}
  %0 = "llvm.intr.sadd.with.overflow"(%x, %p) : (i8, i1) -> !llvm.struct<(i8, i1)>
  return
}

// -----

func.func @same_operand_rank(%x: tensor<2xi8>, %w: tensor<2x2xi8>) {
  // expected-error @+1 {{operands don't have matching ranks}}
  "sample.same_rank"(%x, %w) : (tensor<2xi8>, tensor<2x2xi8>) -> ()
  return
}

// -----

func.func @same_result_rank(%x: tensor<2xi8>) {
  // expected-error @+1 {{result type has different rank than operands}}
  %0 = "sample.same_rank"(%x) : (tensor<2xi8>) -> tensor<2x2xi8>
  return
}

// -----

func.func @elementwise_from_scalars(%x: i8) {
  // expected-error @+1 {{if a result is non-scalar, then at least one operand must be non-scalar}}
  %0 = "sample.elementwise"(%x) : (i8) -> vector<2xi8>
  return
}

// -----

func.func @elementwise_to_a_scalar(%x: vector<2xi8>) {
  // expected-error @+1 {{if an operand is non-scalar, then there must be at least one non-scalar result}}
  %0 = "sample.elementwise"(%x) : (vector<2xi8>) -> i8
  return
}

// -----

func.func @elementwise_to_both(%x: vector<2xi8>) {
  // expected-error @+1 {{if an operand is non-scalar, then all results must be non-scalar}}
  %0:2 = "sample.elementwise"(%x) : (vector<2xi8>) -> (vector<2xi8>, i8)
  return
}

// -----

func.func @elementwise_to_another_container(%x: vector<2xi8>) {
  // expected-error @+1 {{all non-scalar operands/results must have the same shape and base type}}
  %0 = "sample.elementwise"(%x) : (vector<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @broadcast_to_another_container(%x: vector<2xi8>) {
  // expected-error @+1 {{cannot broadcast vector with tensor}}
  %0 = "sample.broadcast"(%x) : (vector<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @broadcast_of_other_sizes(%x: tensor<2xi8>, %w: tensor<3xi8>) {
  // expected-error @+1 {{operands don't have broadcast-compatible shapes}}
  "sample.broadcast"(%x, %w) : (tensor<2xi8>, tensor<3xi8>) -> ()
  return
}

// -----

func.func @broadcast_to_another_shape(%x: tensor<?xi8>, %w: tensor<3x1xi8>) {
  // expected-error @+1 {{result type '2x2' not broadcast compatible with broadcasted operands's shapes '3x?'}}
  %0 = "sample.broadcast"(%x, %w) : (tensor<?xi8>, tensor<3x1xi8>) -> tensor<2x2xi8>
  return
}
