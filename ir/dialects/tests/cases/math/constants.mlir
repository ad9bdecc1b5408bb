func.func @acos() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.acos %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @acos() -> f32 {
// |   %cst = arith.constant 1.04719758 : f32
// |   return %cst : f32
// | }

// -----

func.func @acosh() -> f32 {
  %k = arith.constant 1.5 : f32
  %r = math.acosh %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @acosh() -> f32 {
// |   %cst = arith.constant 0.962423682 : f32
// |   return %cst : f32
// | }

// -----

func.func @asin() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.asin %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @asin() -> f32 {
// |   %cst = arith.constant 0.52359879 : f32
// |   return %cst : f32
// | }

// -----

func.func @asinh() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.asinh %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @asinh() -> f32 {
// |   %cst = arith.constant 0.481211841 : f32
// |   return %cst : f32
// | }

// -----

func.func @atan() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.atan %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @atan() -> f32 {
// |   %cst = arith.constant 0.463647604 : f32
// |   return %cst : f32
// | }

// -----

func.func @atanh() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.atanh %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @atanh() -> f32 {
// |   %cst = arith.constant 0.549306154 : f32
// |   return %cst : f32
// | }

// -----

func.func @cos() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.cos %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @cos() -> f32 {
// |   %cst = arith.constant 0.87758255 : f32
// |   return %cst : f32
// | }

// -----

func.func @cosh() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.cosh %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @cosh() -> f32 {
// |   %cst = arith.constant 1.12762594 : f32
// |   return %cst : f32
// | }

// -----

func.func @erf() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.erf %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @erf() -> f32 {
// |   %cst = arith.constant 0.520499885 : f32
// |   return %cst : f32
// | }

// -----

func.func @erfc() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.erfc %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @erfc() -> f32 {
// |   %cst = arith.constant 0.479500115 : f32
// |   return %cst : f32
// | }

// -----

func.func @exp() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.exp %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @exp() -> f32 {
// |   %cst = arith.constant 1.64872122 : f32
// |   return %cst : f32
// | }

// -----

func.func @exp2() -> f32 {
  %k = arith.constant 3.0 : f32
  %r = math.exp2 %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @exp2() -> f32 {
// |   %cst = arith.constant 8.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @expm1() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.expm1 %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @expm1() -> f32 {
// |   %cst = arith.constant 0.648721277 : f32
// |   return %cst : f32
// | }

// -----

func.func @log() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.log %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @log() -> f32 {
// |   %cst = arith.constant -0.693147182 : f32
// |   return %cst : f32
// | }

// -----

func.func @log10() -> f32 {
  %k = arith.constant 100.0 : f32
  %r = math.log10 %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @log10() -> f32 {
// |   %cst = arith.constant 2.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @log1p() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.log1p %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @log1p() -> f32 {
// |   %cst = arith.constant 0.405465096 : f32
// |   return %cst : f32
// | }

// -----

func.func @log2() -> f32 {
  %k = arith.constant 8.0 : f32
  %r = math.log2 %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @log2() -> f32 {
// |   %cst = arith.constant 3.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @round() -> f32 {
  %k = arith.constant 2.5 : f32
  %r = math.round %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @round() -> f32 {
// |   %cst = arith.constant 3.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @sin() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.sin %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @sin() -> f32 {
// |   %cst = arith.constant 0.47942555 : f32
// |   return %cst : f32
// | }

// -----

func.func @sinh() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.sinh %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @sinh() -> f32 {
// |   %cst = arith.constant 0.521095276 : f32
// |   return %cst : f32
// | }

// -----

func.func @sqrt() -> f32 {
  %k = arith.constant 6.25 : f32
  %r = math.sqrt %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @sqrt() -> f32 {
// |   %cst = arith.constant 2.500000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @tan() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.tan %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @tan() -> f32 {
// |   %cst = arith.constant 0.546302497 : f32
// |   return %cst : f32
// | }

// -----

func.func @tanh() -> f32 {
  %k = arith.constant 0.5 : f32
  %r = math.tanh %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @tanh() -> f32 {
// |   %cst = arith.constant 0.462117165 : f32
// |   return %cst : f32
// | }

// -----

func.func @trunc() -> f32 {
  %k = arith.constant -2.5 : f32
  %r = math.trunc %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @trunc() -> f32 {
// |   %cst = arith.constant -2.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @ceil() -> f32 {
  %k = arith.constant -0.5 : f32
  %r = math.ceil %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @ceil() -> f32 {
// |   %cst = arith.constant -0.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @floor() -> f32 {
  %k = arith.constant -0.5 : f32
  %r = math.floor %k : f32
  return %r : f32
}
// after canonicalize:
// | func.func @floor() -> f32 {
// |   %cst = arith.constant -1.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @roundeven() -> f16 {
  %k = arith.constant 2.5 : f16
  %r = math.roundeven %k : f16
  return %r : f16
}
// after canonicalize:
// | func.func @roundeven() -> f16 {
// |   %cst = arith.constant 2.000000e+00 : f16
// |   return %cst : f16
// | }

// -----

func.func @absf() -> vector<2xf64> {
  %k = arith.constant dense<[-1.5, 2.0]> : vector<2xf64>
  %r = math.absf %k : vector<2xf64>
  return %r : vector<2xf64>
}
// after canonicalize:
// | func.func @absf() -> vector<2xf64> {
// |   %cst = arith.constant dense<[1.500000e+00, 2.000000e+00]> : vector<2xf64>
// |   return %cst : vector<2xf64>
// | }

// -----

func.func @isfinite() -> i1 {
  %k = arith.constant 0x7E00 : f16
  %r = math.isfinite %k : f16
  return %r : i1
}
// after canonicalize:
// | func.func @isfinite() -> i1 {
// |   %false = arith.constant false
// |   return %false : i1
// | }

// -----

func.func @isinf() -> i1 {
  %k = arith.constant 0xFC00 : f16
  %r = math.isinf %k : f16
  return %r : i1
}
// after canonicalize:
// | func.func @isinf() -> i1 {
// |   %true = arith.constant true
// |   return %true : i1
// | }

// -----

func.func @isnan() -> i1 {
  %k = arith.constant 0x7E00 : f16
  %r = math.isnan %k : f16
  return %r : i1
}
// after canonicalize:
// | func.func @isnan() -> i1 {
// |   %true = arith.constant true
// |   return %true : i1
// | }

// -----

func.func @isnormal() -> i1 {
  %k = arith.constant 0x0001 : f16
  %r = math.isnormal %k : f16
  return %r : i1
}
// after canonicalize:
// | func.func @isnormal() -> i1 {
// |   %false = arith.constant false
// |   return %false : i1
// | }

// -----

func.func @powf() -> f64 {
  %k = arith.constant 2.0 : f64
  %l = arith.constant -2.0 : f64
  %r = math.powf %k, %l : f64
  return %r : f64
}
// after canonicalize:
// | func.func @powf() -> f64 {
// |   %cst = arith.constant 2.500000e-01 : f64
// |   return %cst : f64
// | }

// -----

func.func @atan2() -> f32 {
  %k = arith.constant 1.0 : f32
  %l = arith.constant -1.0 : f32
  %r = math.atan2 %k, %l : f32
  return %r : f32
}
// after canonicalize:
// | func.func @atan2() -> f32 {
// |   %cst = arith.constant 2.3561945 : f32
// |   return %cst : f32
// | }

// -----

func.func @copysign() -> f32 {
  %k = arith.constant 2.0 : f32
  %l = arith.constant -0.0 : f32
  %r = math.copysign %k, %l : f32
  return %r : f32
}
// after canonicalize:
// | func.func @copysign() -> f32 {
// |   %cst = arith.constant -2.000000e+00 : f32
// |   return %cst : f32
// | }

// -----

func.func @absi() -> i8 {
  %c-3 = arith.constant -3 : i8
  %r = math.absi %c-3 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @absi() -> i8 {
// |   %c3_i8 = arith.constant 3 : i8
// |   return %c3_i8 : i8
// | }

// -----

func.func @ctlz() -> i8 {
  %c3 = arith.constant 3 : i8
  %r = math.ctlz %c3 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @ctlz() -> i8 {
// |   %c6_i8 = arith.constant 6 : i8
// |   return %c6_i8 : i8
// | }

// -----

func.func @cttz() -> i8 {
  %c0 = arith.constant 0 : i8
  %r = math.cttz %c0 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @cttz() -> i8 {
// |   %c8_i8 = arith.constant 8 : i8
// |   return %c8_i8 : i8
// | }

// -----

func.func @ctpop() -> i8 {
  %c-2 = arith.constant -2 : i8
  %r = math.ctpop %c-2 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @ctpop() -> i8 {
// |   %c7_i8 = arith.constant 7 : i8
// |   return %c7_i8 : i8
// | }

// -----

func.func @power_wraps() -> i8 {
  %c5 = arith.constant 5 : i8
  %r = math.ipowi %c5, %c5 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @power_wraps() -> i8 {
// |   %c53_i8 = arith.constant 53 : i8
// |   return %c53_i8 : i8
// | }

// -----

func.func @negative_power_of_minus_one() -> i8 {
  %c-1 = arith.constant -1 : i8
  %r = math.ipowi %c-1, %c-1 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @negative_power_of_minus_one() -> i8 {
// |   %c-1_i8 = arith.constant -1 : i8
// |   return %c-1_i8 : i8
// | }

// -----

func.func @negative_power_is_zero() -> i8 {
  %c5 = arith.constant 5 : i8
  %c-1 = arith.constant -1 : i8
  %r = math.ipowi %c5, %c-1 : i8
  return %r : i8
}
// after canonicalize:
// | func.func @negative_power_is_zero() -> i8 {
// |   %c0_i8 = arith.constant 0 : i8
// |   return %c0_i8 : i8
// | }

// -----

func.func @negative_power_of_zero() -> i8 {
  %c0 = arith.constant 0 : i8
  %c-1 = arith.constant -1 : i8
  %r = math.ipowi %c0, %c-1 : i8
  return %r : i8
}
// unchanged by canonicalize

// -----

func.func @nan_is_left_to_the_target() -> f32 {
  %k = arith.constant -1.0 : f32
  %r = math.log %k : f32
  return %r : f32
}
// unchanged by canonicalize
