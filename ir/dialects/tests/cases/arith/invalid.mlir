func.func @integer_op_on_floats(%x: f32) {
  // expected-error @+1 {{'arith.addi' op operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.addi %x, %x : f32
  return
}

// -----

func.func @extension_narrows(%x: i32) {
  // expected-error @+1 {{'arith.extsi' op operand type 'i32' and result type 'i16' are cast incompatible}}
  %0 = arith.extsi %x : i32 to i16
  return
}

// -----

func.func @scaling_narrows(%x: f32, %y: f32) {
  // expected-error @+1 {{'arith.scaling_extf' op operand types 'f32', 'f32' and result type 'f16' are cast incompatible}}
  %0 = arith.scaling_extf %x, %y : f32, f32 to f16
  return
}

// -----

func.func @cast_changes_dimensions(%x: tensor<?xi8>) {
  // expected-error @+1 {{'arith.extsi' op failed to verify that input and output have the same tensor dimensions}}
  %0 = arith.extsi %x : tensor<?xi8> to tensor<4xi16>
  return
}

// -----

func.func @unknown_predicate(%x: i32) {
  // expected-error @+1 {{to be one of: eq, ne, slt}}
  %0 = arith.cmpi lt, %x, %x : i32
  return
}
// LLVM differs: it words this another way

// -----

func.func @signed_constant() {
  // expected-error @+1 {{'arith.constant' op integer return type must be signless}}
  %0 = arith.constant 1 : si32
  return
}

// -----

func.func @string_constant() {
  // expected-error @+1 {{'arith.constant' op value must be an integer, float, or elements attribute}}
  %0 = arith.constant "text" : i32
  return
}

// -----

func.func @scalable_list() {
  // expected-error @+1 {{scalable vectors with elements attribute is not supported unless it's a vector splat}}
  %0 = "arith.constant"() <{value = dense<[1, 2]> : vector<[2]xi8>}> : () -> vector<[2]xi8>
  return
}

// -----

func.func @select_of_two(%p: i1, %x: i8) {
  // expected-error @+1 {{custom op 'arith.select' expected 3 operands}}
  %0 = arith.select %p, %x : i8
  return
}

// -----

func.func @select_with_other_sizes(%x: vector<2xi8>, %y: vector<2xi8>, %mask: vector<3xi1>) {
  // expected-error @+1 {{'arith.select' op failed to verify that condition is signless i1 or has matching shape}}
  %0 = arith.select %mask, %x, %y : vector<3xi1>, vector<2xi8>
  return
}

// -----

func.func @select_with_another_encoding(%x: tensor<2xi8>, %y: tensor<2xi8>, %mask: tensor<2xi1, "sparse">) {
  // expected-error @+1 {{'arith.select' op expected condition type to have the same shape as the result type, expected 'tensor<2xi1>', but got 'tensor<2xi1, "sparse">'}}
  %0 = arith.select %mask, %x, %y : tensor<2xi1, "sparse">, tensor<2xi8>
  return
}
