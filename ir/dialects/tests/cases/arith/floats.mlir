func.func @negate_twice(%x: f32) -> f32 {
  %a = arith.negf %x : f32
  %r = arith.negf %a : f32
  return %r : f32
}
// after canonicalize:
// | func.func @negate_twice(%arg0: f32) -> f32 {
// |   return %arg0 : f32
// | }

// -----

func.func @negate_zero() -> f32 {
  %k = arith.constant 0.0 : f32
  %r = arith.negf %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @negate_zero() -> f32 {
// |   %cst = arith.constant -0.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @add_negative_zero(%x: f32) -> f32 {
  %k = arith.constant -0.0 : f32
  %r = arith.addf %k, %x : f32
  return %r : f32
}
// after canonicalize:
// | func.func @add_negative_zero(%arg0: f32) -> f32 {
// |   return %arg0 : f32
// | }

// -----

func.func @add_positive_zero(%x: f32) -> f32 {
  %k = arith.constant 0.0 : f32
  %r = arith.addf %x, %k : f32
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @subtract_positive_zero(%x: f32) -> f32 {
  %k = arith.constant 0.0 : f32
  %r = arith.subf %x, %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @subtract_positive_zero(%arg0: f32) -> f32 {
// |   return %arg0 : f32
// | }

// -----

func.func @subtract_negative_zero(%x: f32) -> f32 {
  %k = arith.constant -0.0 : f32
  %r = arith.subf %x, %k : f32
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @subtract_itself(%x: f32) -> f32 {
  %r = arith.subf %x, %x : f32
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @sums_do_not_reassociate(%x: f32) -> f32 {
  %k = arith.constant 1.0 : f32
  %l = arith.constant 2.0 : f32
  %a = arith.addf %x, %k : f32
  %r = arith.addf %a, %l : f32
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @multiply_by_one(%x: f32) -> f32 {
  %k = arith.constant 1.0 : f32
  %r = arith.mulf %x, %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @multiply_by_one(%arg0: f32) -> f32 {
// |   return %arg0 : f32
// | }

// -----

func.func @divide_by_one(%x: f32) -> f32 {
  %k = arith.constant 1.0 : f32
  %r = arith.divf %x, %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @divide_by_one(%arg0: f32) -> f32 {
// |   return %arg0 : f32
// | }

// -----

func.func @multiply_by_zero(%x: f32) -> f32 {
  %k = arith.constant 0.0 : f32
  %r = arith.mulf %x, %k fastmath<nnan, nsz> : f32
  return %r : f32
}
// after canonicalize:
// | func.func @multiply_by_zero(%arg0: f32) -> f32 {
// |   %cst = arith.constant 0.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @the_sign_of_zero_matters(%x: f32) -> f32 {
  %k = arith.constant 0.0 : f32
  %r = arith.mulf %x, %k fastmath<nnan> : f32
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @sum_rounds_to_even() -> f8E4M3FN {
  %k = arith.constant 1.0 : f8E4M3FN
  %l = arith.constant 0.0625 : f8E4M3FN
  %r = arith.addf %k, %l : f8E4M3FN
  return %r : f8E4M3FN
}
// after canonicalize:
// | func.func @sum_rounds_to_even() -> f8E4M3FN {
// |   %cst = arith.constant 1.000000e+00 : f8E4M3FN
// |   return %cst : f8E4M3FN
// | }

// -----

func.func @difference() -> f32 {
  %k = arith.constant 1.0 : f32
  %l = arith.constant 0.25 : f32
  %r = arith.subf %k, %l : f32
  return %r : f32
}
// after canonicalize:
// | func.func @difference() -> f32 {
// |   %cst = arith.constant 7.500000e-01 : f32
// |   return %cst : f32
// | }

// -----

func.func @product() -> f64 {
  %k = arith.constant 1.5 : f64
  %l = arith.constant -4.0 : f64
  %r = arith.mulf %k, %l : f64
  return %r : f64
}
// after canonicalize:
// | func.func @product() -> f64 {
// |   %cst = arith.constant -6.000000e+00 : f64
// |   return %cst : f64
// | }

// -----

func.func @quotient_by_zero() -> f32 {
  %k = arith.constant -1.0 : f32
  %l = arith.constant 0.0 : f32
  %r = arith.divf %k, %l : f32
  return %r : f32
}
// after canonicalize:
// | func.func @quotient_by_zero() -> f32 {
// |   %cst = arith.constant 0xFF800000 : f32
// |   return %cst : f32
// | }

// -----

func.func @remainder_has_the_dividends_sign() -> f32 {
  %k = arith.constant -7.0 : f32
  %l = arith.constant 4.0 : f32
  %r = arith.remf %k, %l : f32
  return %r : f32
}
// after canonicalize:
// | func.func @remainder_has_the_dividends_sign() -> f32 {
// |   %cst = arith.constant -3.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @negative_zero_is_less() -> f32 {
  %k = arith.constant 0.0 : f32
  %l = arith.constant -0.0 : f32
  %r = arith.minimumf %k, %l : f32
  return %r : f32
}
// after canonicalize:
// | func.func @negative_zero_is_less() -> f32 {
// |   %cst = arith.constant -0.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @maximum_keeps_nan() -> f16 {
  %k = arith.constant 0x7E00 : f16
  %l = arith.constant 1.0 : f16
  %r = arith.maximumf %k, %l : f16
  return %r : f16
}
// after canonicalize:
// | func.func @maximum_keeps_nan() -> f16 {
// |   %cst = arith.constant 0x7E00 : f16
// |   return %cst : f16
// | }

// -----

func.func @maximum_ignores_nan() -> f16 {
  %k = arith.constant 0x7E00 : f16
  %l = arith.constant 1.0 : f16
  %r = arith.maxnumf %k, %l : f16
  return %r : f16
}
// after canonicalize:
// | func.func @maximum_ignores_nan() -> f16 {
// |   %cst = arith.constant 1.000000e+00 : f16
// |   return %cst : f16
// | }

// -----

func.func @lesser_number() -> f16 {
  %k = arith.constant 2.0 : f16
  %l = arith.constant 1.0 : f16
  %r = arith.minnumf %k, %l : f16
  return %r : f16
}
// after canonicalize:
// | func.func @lesser_number() -> f16 {
// |   %cst = arith.constant 1.000000e+00 : f16
// |   return %cst : f16
// | }

// -----

func.func @extremes_of_one_value(%x: f32) -> f32 {
  %a = arith.maximumf %x, %x : f32
  %b = arith.minimumf %a, %a : f32
  %c = arith.maxnumf %b, %b : f32
  %r = arith.minnumf %c, %c : f32
  return %r : f32
}
// after canonicalize:
// | func.func @extremes_of_one_value(%arg0: f32) -> f32 {
// |   return %arg0 : f32
// | }

// -----

func.func @infinite_bounds(%x: f16) -> f16 {
  %k = arith.constant 0xFC00 : f16
  %l = arith.constant 0x7C00 : f16
  %a = arith.maximumf %x, %k : f16
  %r = arith.minimumf %a, %l : f16
  return %r : f16
}
// after canonicalize:
// | func.func @infinite_bounds(%arg0: f16) -> f16 {
// |   return %arg0 : f16
// | }

// -----

func.func @nan_bounds(%x: f16) -> f16 {
  %k = arith.constant 0x7E00 : f16
  %a = arith.maxnumf %x, %k : f16
  %r = arith.minnumf %a, %k : f16
  return %r : f16
}
// after canonicalize:
// | func.func @nan_bounds(%arg0: f16) -> f16 {
// |   return %arg0 : f16
// | }

// -----

func.func @an_infinite_bound_replaces_nan(%x: f16) -> f16 {
  %k = arith.constant 0xFC00 : f16
  %r = arith.maxnumf %x, %k : f16
  return %r : f16
}
// unchanged by canonicalize

// -----

func.func @product_of_negations(%x: f32, %y: f32) -> f32 {
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %r = arith.mulf %a, %b fastmath<nnan> : f32
  return %r : f32
}
// after canonicalize:
// | func.func @product_of_negations(%arg0: f32, %arg1: f32) -> f32 {
// |   %0 = arith.mulf %arg0, %arg1 fastmath<nnan> : f32
// |   return %0 : f32
// | }

// -----

func.func @quotient_of_negations(%x: f32, %y: f32) -> f32 {
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %r = arith.divf %a, %b : f32
  return %r : f32
}
// after canonicalize:
// | func.func @quotient_of_negations(%arg0: f32, %arg1: f32) -> f32 {
// |   %0 = arith.divf %arg0, %arg1 : f32
// |   return %0 : f32
// | }
