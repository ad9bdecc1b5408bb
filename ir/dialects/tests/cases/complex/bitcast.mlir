func.func @to_the_same_type(%x: complex<f32>) -> complex<f32> {
  %r = complex.bitcast %x : complex<f32> to complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @to_the_same_type(%arg0: complex<f32>) -> complex<f32> {
// |   return %arg0 : complex<f32>
// | }

// -----

func.func @through_a_complex_number(%x: i64) -> f64 {
  %a = complex.bitcast %x : i64 to complex<f32>
  %r = complex.bitcast %a : complex<f32> to f64
  return %r : f64
}
// after canonicalize:
// | func.func @through_a_complex_number(%arg0: i64) -> f64 {
// |   %0 = arith.bitcast %arg0 : i64 to f64
// |   return %0 : f64
// | }

// -----

func.func @after_arith(%x: i64) -> complex<f32> {
  %a = arith.bitcast %x : i64 to f64
  %r = complex.bitcast %a : f64 to complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @after_arith(%arg0: i64) -> complex<f32> {
// |   %0 = complex.bitcast %arg0 : i64 to complex<f32>
// |   return %0 : complex<f32>
// | }

// -----

func.func @before_arith(%x: complex<f32>) -> f64 {
  %a = complex.bitcast %x : complex<f32> to i64
  %r = arith.bitcast %a : i64 to f64
  return %r : f64
}
// after canonicalize:
// | func.func @before_arith(%arg0: complex<f32>) -> f64 {
// |   %0 = complex.bitcast %arg0 : complex<f32> to f64
// |   return %0 : f64
// | }

// -----

func.func @between_complex_types(%x: complex<f16>) -> complex<bf16> {
  %a = complex.bitcast %x : complex<f16> to i32
  %r = complex.bitcast %a : i32 to complex<bf16>
  return %r : complex<bf16>
}
// LLVM differs: it makes a cast that does not verify
// unchanged by canonicalize

// -----

func.func @from_a_signed_integer(%x: si64) -> f64 {
  %a = complex.bitcast %x : si64 to complex<f32>
  %r = complex.bitcast %a : complex<f32> to f64
  return %r : f64
}
// LLVM differs: it makes a cast that does not verify
// unchanged by canonicalize

// -----

func.func @from_a_vector(%x: vector<2xf32>) {
  // expected-error @+1 {{'complex.bitcast' op operand must be int/float/complex}}
  %0 = complex.bitcast %x : vector<2xf32> to complex<f32>
  return
}

// -----

func.func @to_a_vector(%x: complex<f32>) {
  // expected-error @+1 {{'complex.bitcast' op result must be int/float/complex}}
  %0 = complex.bitcast %x : complex<f32> to vector<2xf32>
  return
}

// -----

func.func @neither_is_complex(%x: i64) {
  // expected-error @+1 {{'complex.bitcast' op requires that either input or output has a complex type}}
  %0 = complex.bitcast %x : i64 to f64
  return
}

// -----

func.func @widths_differ(%x: complex<f32>) {
  // expected-error @+1 {{'complex.bitcast' op casting bitwidths do not match}}
  %0 = complex.bitcast %x : complex<f32> to i32
  return
}
