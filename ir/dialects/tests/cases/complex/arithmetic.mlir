func.func @negate_twice(%x: complex<f32>) -> complex<f32> {
  %a = complex.neg %x : complex<f32>
  %r = complex.neg %a : complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @negate_twice(%arg0: complex<f32>) -> complex<f32> {
// |   return %arg0 : complex<f32>
// | }

// -----

func.func @conjugate_twice(%x: complex<f32>) -> complex<f32> {
  %a = complex.conj %x : complex<f32>
  %r = complex.conj %a : complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @conjugate_twice(%arg0: complex<f32>) -> complex<f32> {
// |   return %arg0 : complex<f32>
// | }

// -----

func.func @exponential_of_a_logarithm(%x: complex<f32>) -> complex<f32> {
  %a = complex.log %x : complex<f32>
  %r = complex.exp %a fastmath<fast> : complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @exponential_of_a_logarithm(%arg0: complex<f32>) -> complex<f32> {
// |   return %arg0 : complex<f32>
// | }

// -----

func.func @the_logarithm_rounds(%x: complex<f32>) -> complex<f32> {
  %a = complex.log %x : complex<f32>
  %r = complex.exp %a : complex<f32>
  return %r : complex<f32>
}
// LLVM differs: it ignores the rounding
// unchanged by canonicalize

// -----

func.func @the_angle_wraps(%x: complex<f32>) -> complex<f32> {
  %a = complex.exp %x : complex<f32>
  %r = complex.log %a fastmath<fast> : complex<f32>
  return %r : complex<f32>
}
// LLVM differs: it ignores that the imaginary part wraps around
// unchanged by canonicalize

// -----

func.func @add_to_a_difference(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %a = complex.sub %x, %y : complex<f32>
  %r = complex.add %a, %y fastmath<fast> : complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @add_to_a_difference(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
// |   return %arg0 : complex<f32>
// | }

// -----

func.func @add_a_difference(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %a = complex.sub %x, %y : complex<f32>
  %r = complex.add %y, %a fastmath<fast> : complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @add_a_difference(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
// |   return %arg0 : complex<f32>
// | }

// -----

func.func @the_difference_rounds(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %a = complex.sub %x, %y : complex<f32>
  %r = complex.add %a, %y : complex<f32>
  return %r : complex<f32>
}
// LLVM differs: it ignores the rounding
// unchanged by canonicalize

// -----

func.func @subtract_from_a_sum(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %a = complex.add %x, %y : complex<f32>
  %r = complex.sub %a, %y fastmath<fast> : complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @subtract_from_a_sum(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
// |   return %arg0 : complex<f32>
// | }

// -----

func.func @add_zero(%x: complex<f32>) -> complex<f32> {
  %k = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.add %x, %k fastmath<fast> : complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @add_zero(%arg0: complex<f32>) -> complex<f32> {
// |   return %arg0 : complex<f32>
// | }

// -----

func.func @zero_has_a_sign(%x: complex<f32>) -> complex<f32> {
  %k = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.add %x, %k : complex<f32>
  return %r : complex<f32>
}
// LLVM differs: it ignores that -0.0 + 0.0 is 0.0
// unchanged by canonicalize

// -----

func.func @subtract_zero(%x: complex<f32>) -> complex<f32> {
  %k = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.sub %x, %k : complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @subtract_zero(%arg0: complex<f32>) -> complex<f32> {
// |   return %arg0 : complex<f32>
// | }

// -----

func.func @multiply_by_one(%x: complex<f32>) -> complex<f32> {
  %k = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.mul %x, %k fastmath<fast> : complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @multiply_by_one(%arg0: complex<f32>) -> complex<f32> {
// |   return %arg0 : complex<f32>
// | }

// -----

func.func @divide_by_one(%x: complex<f32>) -> complex<f32> {
  %k = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.div %x, %k fastmath<fast> : complex<f32>
  return %r : complex<f32>
}
// after canonicalize:
// | func.func @divide_by_one(%arg0: complex<f32>) -> complex<f32> {
// |   return %arg0 : complex<f32>
// | }

// -----

func.func @infinity_times_zero(%x: complex<f32>) -> complex<f32> {
  %k = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.mul %x, %k : complex<f32>
  return %r : complex<f32>
}
// LLVM differs: it ignores that an infinite part is multiplied by zero
// unchanged by canonicalize
