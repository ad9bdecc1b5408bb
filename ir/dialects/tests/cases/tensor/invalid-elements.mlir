func.func @empty_lacks_a_size() {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  %r = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @splat_has_a_spare_size(%n: index, %x: f32) {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 1, expected 0}}
  %r = tensor.splat %x[%n] : tensor<4xf32>
  return
}

// -----

func.func @too_few_elements(%n: index) {
  // expected-error @+1 {{failed to verify that operand types match result element type}}
  %r = "tensor.from_elements"(%n) : (index) -> tensor<2xindex>
  return
}

// -----

// LLVM differs: its parser compares the counts, and has other words
func.func @too_few_elements_in_custom_form(%n: index) {
  // expected-error @+1 {{got 1 operands for 2 elements}}
  %r = tensor.from_elements %n : tensor<2xindex>
  return
}

// -----

func.func @extract_lacks_an_index(%t: tensor<4x6xf32>, %n: index) {
  // expected-error @+1 {{incorrect number of indices for extract_element}}
  %r = tensor.extract %t[%n] : tensor<4x6xf32>
  return
}

// -----

func.func @insert_lacks_an_index(%t: tensor<4x6xf32>, %n: index, %x: f32) {
  // expected-error @+1 {{incorrect number of indices}}
  %r = tensor.insert %x into %t[%n] : tensor<4x6xf32>
  return
}

// -----

func.func @generate_from_an_integer(%x: f32) {
  // expected-error @+1 {{all body arguments must be index}}
  %r = tensor.generate {
  ^bb0(%at: i32):
    tensor.yield %x : f32
  } : tensor<4xf32>
  return
}

// -----

func.func @generate_lacks_an_argument(%x: f32) {
  // expected-error @+1 {{must have one body argument per input dimension}}
  %r = tensor.generate {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4x4xf32>
  return
}

// -----

func.func @generate_yields_another_type() {
  // expected-error @+1 {{body must be terminated with a `yield` operation of the tensor element type}}
  %r = tensor.generate {
  ^bb0(%at: index):
    tensor.yield %at : index
  } : tensor<4xf32>
  return
}
