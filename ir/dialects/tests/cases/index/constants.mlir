func.func @sum_past_32_bits() -> index {
  %k = index.constant 4294967296
  %c1 = index.constant 1
  %r = index.add %k, %c1
  return %r : index
}
// after canonicalize:
// | func.func @sum_past_32_bits() -> index {
// |   %idx4294967297 = index.constant 4294967297
// |   return %idx4294967297 : index
// | }

// -----

func.func @difference() -> index {
  %c3 = index.constant 3
  %c5 = index.constant 5
  %r = index.sub %c3, %c5
  return %r : index
}
// after canonicalize:
// | func.func @difference() -> index {
// |   %idx-2 = index.constant -2
// |   return %idx-2 : index
// | }

// -----

func.func @product() -> index {
  %c-3 = index.constant -3
  %c5 = index.constant 5
  %r = index.mul %c-3, %c5
  return %r : index
}
// after canonicalize:
// | func.func @product() -> index {
// |   %idx-15 = index.constant -15
// |   return %idx-15 : index
// | }

// -----

func.func @signed_quotient() -> index {
  %c-7 = index.constant -7
  %c2 = index.constant 2
  %r = index.divs %c-7, %c2
  return %r : index
}
// after canonicalize:
// | func.func @signed_quotient() -> index {
// |   %idx-3 = index.constant -3
// |   return %idx-3 : index
// | }

// -----

func.func @unsigned_quotient() -> index {
  %c7 = index.constant 7
  %c2 = index.constant 2
  %r = index.divu %c7, %c2
  return %r : index
}
// after canonicalize:
// | func.func @unsigned_quotient() -> index {
// |   %idx3 = index.constant 3
// |   return %idx3 : index
// | }

// -----

func.func @signed_quotient_rounded_up() -> index {
  %c-7 = index.constant -7
  %c-2 = index.constant -2
  %r = index.ceildivs %c-7, %c-2
  return %r : index
}
// after canonicalize:
// | func.func @signed_quotient_rounded_up() -> index {
// |   %idx4 = index.constant 4
// |   return %idx4 : index
// | }

// -----

func.func @unsigned_quotient_rounded_up() -> index {
  %c7 = index.constant 7
  %c2 = index.constant 2
  %r = index.ceildivu %c7, %c2
  return %r : index
}
// after canonicalize:
// | func.func @unsigned_quotient_rounded_up() -> index {
// |   %idx4 = index.constant 4
// |   return %idx4 : index
// | }

// -----

func.func @quotient_rounded_down() -> index {
  %c7 = index.constant 7
  %c-2 = index.constant -2
  %r = index.floordivs %c7, %c-2
  return %r : index
}
// after canonicalize:
// | func.func @quotient_rounded_down() -> index {
// |   %idx-4 = index.constant -4
// |   return %idx-4 : index
// | }

// -----

func.func @signed_remainder() -> index {
  %c-7 = index.constant -7
  %c2 = index.constant 2
  %r = index.rems %c-7, %c2
  return %r : index
}
// after canonicalize:
// | func.func @signed_remainder() -> index {
// |   %idx-1 = index.constant -1
// |   return %idx-1 : index
// | }

// -----

func.func @unsigned_remainder() -> index {
  %c7 = index.constant 7
  %c2 = index.constant 2
  %r = index.remu %c7, %c2
  return %r : index
}
// after canonicalize:
// | func.func @unsigned_remainder() -> index {
// |   %idx1 = index.constant 1
// |   return %idx1 : index
// | }

// -----

func.func @signed_maximum() -> index {
  %c-2 = index.constant -2
  %c3 = index.constant 3
  %r = index.maxs %c-2, %c3
  return %r : index
}
// after canonicalize:
// | func.func @signed_maximum() -> index {
// |   %idx3 = index.constant 3
// |   return %idx3 : index
// | }

// -----

func.func @unsigned_maximum() -> index {
  %c-2 = index.constant -2
  %c3 = index.constant 3
  %r = index.maxu %c-2, %c3
  return %r : index
}
// after canonicalize:
// | func.func @unsigned_maximum() -> index {
// |   %idx-2 = index.constant -2
// |   return %idx-2 : index
// | }

// -----

func.func @signed_minimum() -> index {
  %c-2 = index.constant -2
  %c3 = index.constant 3
  %r = index.mins %c-2, %c3
  return %r : index
}
// after canonicalize:
// | func.func @signed_minimum() -> index {
// |   %idx-2 = index.constant -2
// |   return %idx-2 : index
// | }

// -----

func.func @unsigned_minimum() -> index {
  %c-2 = index.constant -2
  %c3 = index.constant 3
  %r = index.minu %c-2, %c3
  return %r : index
}
// after canonicalize:
// | func.func @unsigned_minimum() -> index {
// |   %idx3 = index.constant 3
// |   return %idx3 : index
// | }

// -----

func.func @shift_left() -> index {
  %c3 = index.constant 3
  %c2 = index.constant 2
  %r = index.shl %c3, %c2
  return %r : index
}
// after canonicalize:
// | func.func @shift_left() -> index {
// |   %idx12 = index.constant 12
// |   return %idx12 : index
// | }

// -----

func.func @shift_in_sign() -> index {
  %c-8 = index.constant -8
  %c2 = index.constant 2
  %r = index.shrs %c-8, %c2
  return %r : index
}
// after canonicalize:
// | func.func @shift_in_sign() -> index {
// |   %idx-2 = index.constant -2
// |   return %idx-2 : index
// | }

// -----

func.func @shift_in_zeros() -> index {
  %c8 = index.constant 8
  %c2 = index.constant 2
  %r = index.shru %c8, %c2
  return %r : index
}
// after canonicalize:
// | func.func @shift_in_zeros() -> index {
// |   %idx2 = index.constant 2
// |   return %idx2 : index
// | }

// -----

func.func @bitwise_and() -> index {
  %c12 = index.constant 12
  %c10 = index.constant 10
  %r = index.and %c12, %c10
  return %r : index
}
// after canonicalize:
// | func.func @bitwise_and() -> index {
// |   %idx8 = index.constant 8
// |   return %idx8 : index
// | }

// -----

func.func @bitwise_or() -> index {
  %c12 = index.constant 12
  %c10 = index.constant 10
  %r = index.or %c12, %c10
  return %r : index
}
// after canonicalize:
// | func.func @bitwise_or() -> index {
// |   %idx14 = index.constant 14
// |   return %idx14 : index
// | }

// -----

func.func @bitwise_xor() -> index {
  %c12 = index.constant 12
  %c10 = index.constant 10
  %r = index.xor %c12, %c10
  return %r : index
}
// after canonicalize:
// | func.func @bitwise_xor() -> index {
// |   %idx6 = index.constant 6
// |   return %idx6 : index
// | }

// -----

func.func @quotient_depends_on_the_width() -> index {
  %k = index.constant 4294967296
  %c2 = index.constant 2
  %r = index.divu %k, %c2
  return %r : index
}
// unchanged by canonicalize

// -----

func.func @shift_past_32_bits() -> index {
  %c1 = index.constant 1
  %c32 = index.constant 32
  %r = index.shl %c1, %c32
  return %r : index
}
// unchanged by canonicalize

// -----

func.func @remainder_by_zero() -> index {
  %c1 = index.constant 1
  %c0 = index.constant 0
  %r = index.rems %c1, %c0
  return %r : index
}
// unchanged by canonicalize

// -----

func.func @signed_cast() -> index {
  %c-1 = arith.constant -1 : i8
  %r = index.casts %c-1 : i8 to index
  return %r : index
}
// after canonicalize:
// | func.func @signed_cast() -> index {
// |   %idx-1 = index.constant -1
// |   return %idx-1 : index
// | }

// -----

func.func @unsigned_cast() -> index {
  %c-1 = arith.constant -1 : i8
  %r = index.castu %c-1 : i8 to index
  return %r : index
}
// after canonicalize:
// | func.func @unsigned_cast() -> index {
// |   %idx255 = index.constant 255
// |   return %idx255 : index
// | }
