func.func @recombined(%x: complex<f32>) -> complex<f32> {
  %a = complex.re %x : complex<f32>
  %b = complex.im %x : complex<f32>
  %r = complex.create %a, %b : complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @recombined(%arg0: complex<f32>) -> complex<f32> {
// |   return %arg0 : complex<f32>
// | }

// -----

func.func @parts_of_two_numbers(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %a = complex.re %x : complex<f32>
  %b = complex.im %y : complex<f32>
  %r = complex.create %a, %b : complex<f32>
  return %r : complex<f32>
}
// unchanged by canonicalize

// -----

func.func @real_constant() -> f32 {
  %k = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %r = complex.re %k : complex<f32>
  return %r : f32
}
// after canonicalize:
// | func.func @real_constant() -> f32 {
// |   %cst = arith.constant 1.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @imaginary_constant() -> f32 {
  %k = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %r = complex.im %k : complex<f32>
  return %r : f32
}
// after canonicalize:
// | func.func @imaginary_constant() -> f32 {
// |   %cst = arith.constant 2.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @real_part(%x: f32, %y: f32) -> f32 {
  %a = complex.create %x, %y : complex<f32>
  %r = complex.re %a : complex<f32>
  return %r : f32
}
// after canonicalize:
// | func.func @real_part(%arg0: f32, %arg1: f32) -> f32 {
// |   return %arg0 : f32
// | }

// -----

func.func @imaginary_part(%x: f32, %y: f32) -> f32 {
  %a = complex.create %x, %y : complex<f32>
  %r = complex.im %a : complex<f32>
  return %r : f32
}
// after canonicalize:
// | func.func @imaginary_part(%arg0: f32, %arg1: f32) -> f32 {
// |   return %arg1 : f32
// | }

// -----

func.func @negated_real_part(%x: f32, %y: f32) -> f32 {
  %a = complex.create %x, %y : complex<f32>
  %b = complex.neg %a : complex<f32>
  %r = complex.re %b : complex<f32>
  return %r : f32
}
// after canonicalize:
// | func.func @negated_real_part(%arg0: f32, %arg1: f32) -> f32 {
// |   %0 = arith.negf %arg0 : f32
// |   return %0 : f32
// | }

// -----

func.func @negated_imaginary_part(%x: f32, %y: f32) -> f32 {
  %a = complex.create %x, %y : complex<f32>
  %b = complex.neg %a : complex<f32>
  %r = complex.im %b : complex<f32>
  return %r : f32
}
// after canonicalize:
// | func.func @negated_imaginary_part(%arg0: f32, %arg1: f32) -> f32 {
// |   %0 = arith.negf %arg1 : f32
// |   return %0 : f32
// | }
