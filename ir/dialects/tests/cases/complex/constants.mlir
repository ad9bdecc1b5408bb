func.func @number_attribute() {
  %0 = complex.constant [1.0, 2.0] {note = #complex.number<:f32 1.0, 0.5> : complex<f32>} : complex<f64>
  %1 = complex.abs %0 fastmath<fast> : complex<f64>
  return
}

// -----

func.func @one_part() {
  // expected-error @+1 {{'complex.constant' op requires 'value' to be a complex constant, represented as array of two values}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @text_parts() {
  // expected-error @+1 {{'complex.constant' op requires attribute's elements to be float or integer attributes}}
  %0 = complex.constant ["a", "b"] : complex<f64>
  return
}

// -----

func.func @parts_of_another_type() {
  // expected-error @+1 {{'complex.constant' op requires attribute's element types ('f64', 'f64') to match the element type of the op's return type ('f32')}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @number_of_integers() {
  // expected-error @+1 {{element type of the complex attribute must be float like type}}
  "my.op"() {note = #complex.number<:i32 1.0, 2.0>} : () -> ()
  return
}
// LLVM differs: it crashes
