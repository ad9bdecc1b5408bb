func.func @zero_extend_a_constant() -> i32 {
  %c-1 = arith.constant -1 : i8
  %r = arith.extui %c-1 : i8 to i32
  return %r : i32
}
// after canonicalize:
// | func.func @zero_extend_a_constant() -> i32 {
// |   %c255_i32 = arith.constant 255 : i32
// |   return %c255_i32 : i32
// | }

// -----

func.func @sign_extend_a_constant() -> i32 {
  %c-1 = arith.constant -1 : i8
  %r = arith.extsi %c-1 : i8 to i32
  return %r : i32
}
// after canonicalize:
// | func.func @sign_extend_a_constant() -> i32 {
// |   %c-1_i32 = arith.constant -1 : i32
// |   return %c-1_i32 : i32
// | }

// -----

func.func @truncate_a_constant() -> i8 {
  %c384 = arith.constant 384 : i32
  %r = arith.trunci %c384 : i32 to i8
  return %r : i8
}
// after canonicalize:
// | func.func @truncate_a_constant() -> i8 {
// |   %c-128_i8 = arith.constant -128 : i8
// |   return %c-128_i8 : i8
// | }

// -----

func.func @signed_constant_to_index() -> index {
  %c-1 = arith.constant -1 : i8
  %r = arith.index_cast %c-1 : i8 to index
  return %r : index
}
// after canonicalize:
// | func.func @signed_constant_to_index() -> index {
// |   %c-1 = arith.constant -1 : index
// |   return %c-1 : index
// | }

// -----

func.func @unsigned_constant_to_index() -> index {
  %c-1 = arith.constant -1 : i8
  %r = arith.index_castui %c-1 : i8 to index
  return %r : index
}
// after canonicalize:
// | func.func @unsigned_constant_to_index() -> index {
// |   %c255 = arith.constant 255 : index
// |   return %c255 : index
// | }

// -----

func.func @widen_a_constant() -> f32 {
  %k = arith.constant 0.5 : f16
  %r = arith.extf %k : f16 to f32
  return %r : f32
}
// after canonicalize:
// | func.func @widen_a_constant() -> f32 {
// |   %cst = arith.constant 5.000000e-01 : f32
// |   return %cst : f32
// | }

// -----

func.func @exact_truncation() -> f16 {
  %k = arith.constant 0.25 : f32
  %r = arith.truncf %k : f32 to f16
  return %r : f16
}
// after canonicalize:
// | func.func @exact_truncation() -> f16 {
// |   %cst = arith.constant 2.500000e-01 : f16
// |   return %cst : f16
// | }

// -----

func.func @inexact_truncation() -> f16 {
  %k = arith.constant 0.3 : f32
  %r = arith.truncf %k : f32 to f16
  return %r : f16
}
// unchanged by canonicalize

// -----

func.func @infinity_in_a_format_with_none() -> f4E2M1FN {
  %k = arith.constant 0x7F800000 : f32
  %r = arith.truncf %k : f32 to f4E2M1FN
  return %r : f4E2M1FN
}
// LLVM differs: it gives zero
// unchanged by canonicalize

// -----

func.func @unsigned_constant_to_float() -> f32 {
  %c-1 = arith.constant -1 : i8
  %r = arith.uitofp %c-1 : i8 to f32
  return %r : f32
}
// after canonicalize:
// | func.func @unsigned_constant_to_float() -> f32 {
// |   %cst = arith.constant 2.550000e+02 : f32
// |   return %cst : f32
// | }

// -----

func.func @signed_constant_to_float() -> f32 {
  %k = arith.constant -16777217 : i32
  %r = arith.sitofp %k : i32 to f32
  return %r : f32
}
// after canonicalize:
// | func.func @signed_constant_to_float() -> f32 {
// |   %cst = arith.constant 0xCB800000 : f32
// |   return %cst : f32
// | }

// -----

func.func @float_to_unsigned() -> i8 {
  %k = arith.constant 200.75 : f32
  %r = arith.fptoui %k : f32 to i8
  return %r : i8
}
// after canonicalize:
// | func.func @float_to_unsigned() -> i8 {
// |   %c-56_i8 = arith.constant -56 : i8
// |   return %c-56_i8 : i8
// | }

// -----

func.func @float_to_signed() -> i8 {
  %k = arith.constant -2.75 : f32
  %r = arith.fptosi %k : f32 to i8
  return %r : i8
}
// after canonicalize:
// | func.func @float_to_signed() -> i8 {
// |   %c-2_i8 = arith.constant -2 : i8
// |   return %c-2_i8 : i8
// | }

// -----

func.func @float_out_of_range() -> i8 {
  %k = arith.constant 200.0 : f32
  %r = arith.fptosi %k : f32 to i8
  return %r : i8
}
// unchanged by canonicalize

// -----

func.func @bits_of_a_float() -> i32 {
  %k = arith.constant 1.0 : f32
  %r = arith.bitcast %k : f32 to i32
  return %r : i32
}
// after canonicalize:
// | func.func @bits_of_a_float() -> i32 {
// |   %c1065353216_i32 = arith.constant 1065353216 : i32
// |   return %c1065353216_i32 : i32
// | }

// -----

func.func @floats_from_bits() -> vector<2xf16> {
  %k = arith.constant dense<[15360, 0]> : vector<2xi16>
  %r = arith.bitcast %k : vector<2xi16> to vector<2xf16>
  return %r : vector<2xf16>
}
// after canonicalize:
// | func.func @floats_from_bits() -> vector<2xf16> {
// |   %cst = arith.constant dense<[1.000000e+00, 0.000000e+00]> : vector<2xf16>
// |   return %cst : vector<2xf16>
// | }

// -----

func.func @bitcast_to_the_same_type(%x: f32) -> f32 {
  %r = arith.bitcast %x : f32 to f32
  return %r : f32
}
// after canonicalize:
// | func.func @bitcast_to_the_same_type(%arg0: f32) -> f32 {
// |   return %arg0 : f32
// | }

// -----

func.func @bitcast_twice(%x: f16) -> bf16 {
  %a = arith.bitcast %x : f16 to i16
  %r = arith.bitcast %a : i16 to bf16
  return %r : bf16
}
// after canonicalize:
// | func.func @bitcast_twice(%arg0: f16) -> bf16 {
// |   %0 = arith.bitcast %arg0 : f16 to bf16
// |   return %0 : bf16
// | }

// -----

func.func @zero_extend_twice(%x: i8) -> i32 {
  %a = arith.extui %x : i8 to i16
  %r = arith.extui %a : i16 to i32
  return %r : i32
}
// after canonicalize:
// | func.func @zero_extend_twice(%arg0: i8) -> i32 {
// |   %0 = arith.extui %arg0 : i8 to i32
// |   return %0 : i32
// | }

// -----

func.func @sign_extend_twice(%x: i8) -> i32 {
  %a = arith.extsi %x : i8 to i16
  %r = arith.extsi %a : i16 to i32
  return %r : i32
}
// after canonicalize:
// | func.func @sign_extend_twice(%arg0: i8) -> i32 {
// |   %0 = arith.extsi %arg0 : i8 to i32
// |   return %0 : i32
// | }

// -----

func.func @sign_extend_a_zero_extension(%x: i8) -> i32 {
  %a = arith.extui %x : i8 to i16
  %r = arith.extsi %a : i16 to i32
  return %r : i32
}
// after canonicalize:
// | func.func @sign_extend_a_zero_extension(%arg0: i8) -> i32 {
// |   %0 = arith.extui %arg0 : i8 to i32
// |   return %0 : i32
// | }

// -----

func.func @zero_extend_a_sign_extension(%x: i8) -> i32 {
  %a = arith.extsi %x : i8 to i16
  %r = arith.extui %a : i16 to i32
  return %r : i32
}
// unchanged by canonicalize

// -----

func.func @truncate_twice(%x: i32) -> i8 {
  %a = arith.trunci %x overflow<nuw> : i32 to i16
  %r = arith.trunci %a overflow<nuw> : i16 to i8
  return %r : i8
}
// after canonicalize:
// | func.func @truncate_twice(%arg0: i32) -> i8 {
// |   %0 = arith.trunci %arg0 overflow<nuw> : i32 to i8
// |   return %0 : i8
// | }

// -----

func.func @only_the_second_truncation_promises(%x: i32) -> i8 {
  %a = arith.trunci %x : i32 to i16
  %r = arith.trunci %a overflow<nuw> : i16 to i8
  return %r : i8
}
// LLVM differs: it keeps `nuw`, which makes the result poison for 65536
// after canonicalize:
// | func.func @only_the_second_truncation_promises(%arg0: i32) -> i8 {
// |   %0 = arith.trunci %arg0 : i32 to i8
// |   return %0 : i8
// | }

// -----

func.func @truncate_back(%x: i8) -> i8 {
  %a = arith.extsi %x : i8 to i32
  %r = arith.trunci %a : i32 to i8
  return %r : i8
}
// after canonicalize:
// | func.func @truncate_back(%arg0: i8) -> i8 {
// |   return %arg0 : i8
// | }

// -----

func.func @truncate_below_the_source(%x: i16) -> i8 {
  %a = arith.extui %x : i16 to i32
  %r = arith.trunci %a : i32 to i8
  return %r : i8
}
// after canonicalize:
// | func.func @truncate_below_the_source(%arg0: i16) -> i8 {
// |   %0 = arith.trunci %arg0 : i16 to i8
// |   return %0 : i8
// | }

// -----

func.func @sign_extend_less(%x: i8) -> i16 {
  %a = arith.extsi %x : i8 to i32
  %r = arith.trunci %a : i32 to i16
  return %r : i16
}
// after canonicalize:
// | func.func @sign_extend_less(%arg0: i8) -> i16 {
// |   %0 = arith.extsi %arg0 : i8 to i16
// |   return %0 : i16
// | }

// -----

func.func @zero_extend_less(%x: i8) -> i16 {
  %a = arith.extui %x : i8 to i32
  %r = arith.trunci %a : i32 to i16
  return %r : i16
}
// after canonicalize:
// | func.func @zero_extend_less(%arg0: i8) -> i16 {
// |   %0 = arith.extui %arg0 : i8 to i16
// |   return %0 : i16
// | }

// -----

func.func @sign_bits_are_cut_off(%x: i32) -> i8 {
  %c24 = arith.constant 24 : i32
  %a = arith.shrsi %x, %c24 exact : i32
  %r = arith.trunci %a : i32 to i8
  return %r : i8
}
// after canonicalize:
// | func.func @sign_bits_are_cut_off(%arg0: i32) -> i8 {
// |   %c24_i32 = arith.constant 24 : i32
// |   %0 = arith.shrui %arg0, %c24_i32 exact : i32
// |   %1 = arith.trunci %0 : i32 to i8
// |   return %1 : i8
// | }

// -----

func.func @a_sign_bit_is_kept(%x: i32) -> i8 {
  %c25 = arith.constant 25 : i32
  %a = arith.shrsi %x, %c25 : i32
  %r = arith.trunci %a : i32 to i8
  return %r : i8
}
// unchanged by canonicalize

// -----

func.func @through_index(%x: i32) -> i32 {
  %a = arith.index_cast %x : i32 to index
  %r = arith.index_cast %a : index to i32
  return %r : i32
}
// after canonicalize:
// | func.func @through_index(%arg0: i32) -> i32 {
// |   return %arg0 : i32
// | }

// -----

func.func @through_index_unsigned(%x: i32) -> i32 {
  %a = arith.index_castui %x : i32 to index
  %r = arith.index_castui %a : index to i32
  return %r : i32
}
// after canonicalize:
// | func.func @through_index_unsigned(%arg0: i32) -> i32 {
// |   return %arg0 : i32
// | }

// -----

func.func @through_a_narrow_integer(%x: index) -> index {
  %a = arith.index_cast %x : index to i8
  %r = arith.index_cast %a : i8 to index
  return %r : index
}
// LLVM differs: it forgets that the high bits were cut off
// unchanged by canonicalize

// -----

func.func @sign_extension_to_index(%x: i8) -> index {
  %a = arith.extsi %x : i8 to i32
  %r = arith.index_cast %a : i32 to index
  return %r : index
}
// after canonicalize:
// | func.func @sign_extension_to_index(%arg0: i8) -> index {
// |   %0 = arith.index_cast %arg0 : i8 to index
// |   return %0 : index
// | }

// -----

func.func @zero_extension_to_index(%x: i8) -> index {
  %a = arith.extui %x : i8 to i32
  %r = arith.index_castui %a : i32 to index
  return %r : index
}
// after canonicalize:
// | func.func @zero_extension_to_index(%arg0: i8) -> index {
// |   %0 = arith.index_castui %arg0 : i8 to index
// |   return %0 : index
// | }

// -----

func.func @narrow_back(%x: f16) -> f16 {
  %a = arith.extf %x : f16 to f32
  %r = arith.truncf %a : f32 to f16
  return %r : f16
}
// after canonicalize:
// | func.func @narrow_back(%arg0: f16) -> f16 {
// |   return %arg0 : f16
// | }

// -----

func.func @narrow_below_the_source(%x: f32) -> f16 {
  %a = arith.extf %x : f32 to f64
  %r = arith.truncf %a downward : f64 to f16
  return %r : f16
}
// after canonicalize:
// | func.func @narrow_below_the_source(%arg0: f32) -> f16 {
// |   %0 = arith.truncf %arg0 downward : f32 to f16
// |   return %0 : f16
// | }

// -----

func.func @through_a_small_format(%x: f6E2M3FN) -> f6E2M3FN {
  %a = arith.extf %x : f6E2M3FN to f8E4M3FN
  %r = arith.truncf %a : f8E4M3FN to f6E2M3FN
  return %r : f6E2M3FN
}
// after canonicalize:
// | func.func @through_a_small_format(%arg0: f6E2M3FN) -> f6E2M3FN {
// |   return %arg0 : f6E2M3FN
// | }

// -----

func.func @through_a_format_with_one_zero(%x: f6E2M3FN) -> f6E2M3FN {
  %a = arith.extf %x : f6E2M3FN to f8E4M3FNUZ
  %r = arith.truncf %a : f8E4M3FNUZ to f6E2M3FN
  return %r : f6E2M3FN
}
// LLVM differs: it forgets that -0.0 became 0.0
// unchanged by canonicalize

// -----

func.func @contraction_skips_a_rounding(%x: f32) -> f32 {
  %a = arith.truncf %x fastmath<contract> : f32 to f16
  %r = arith.extf %a fastmath<contract> : f16 to f32
  return %r : f32
}
// after canonicalize:
// | func.func @contraction_skips_a_rounding(%arg0: f32) -> f32 {
// |   return %arg0 : f32
// | }

// -----

func.func @rounding_is_kept(%x: f32) -> f32 {
  %a = arith.truncf %x : f32 to f16
  %r = arith.extf %a fastmath<contract> : f16 to f32
  return %r : f32
}
// unchanged by canonicalize

// -----

func.func @signed_to_a_narrower_float(%x: i32) -> f32 {
  %a = arith.sitofp %x : i32 to f64
  %r = arith.truncf %a : f64 to f32
  return %r : f32
}
// after canonicalize:
// | func.func @signed_to_a_narrower_float(%arg0: i32) -> f32 {
// |   %0 = arith.sitofp %arg0 : i32 to f32
// |   return %0 : f32
// | }

// -----

func.func @unsigned_to_a_narrower_float(%x: i32) -> f32 {
  %a = arith.uitofp %x : i32 to f64
  %r = arith.truncf %a : f64 to f32
  return %r : f32
}
// after canonicalize:
// | func.func @unsigned_to_a_narrower_float(%arg0: i32) -> f32 {
// |   %0 = arith.uitofp %arg0 : i32 to f32
// |   return %0 : f32
// | }

// -----

func.func @rounds_twice(%x: i64) -> f32 {
  %a = arith.sitofp %x : i64 to f64
  %r = arith.truncf %a : f64 to f32
  return %r : f32
}
// LLVM differs: it rounds once, which can give another float
// unchanged by canonicalize

// -----

func.func @rounds_another_way(%x: i32) -> f32 {
  %a = arith.sitofp %x : i32 to f64
  %r = arith.truncf %a upward : f64 to f32
  return %r : f32
}
// unchanged by canonicalize
