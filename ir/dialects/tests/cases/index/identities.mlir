func.func @add_zero(%x: index) -> index {
  %c0 = index.constant 0
  %r = index.add %x, %c0
  return %r : index
}
// after canonicalize:
// | func.func @add_zero(%arg0: index) -> index {
// |   return %arg0 : index
// | }

// -----

func.func @subtract_zero(%x: index) -> index {
  %c0 = index.constant 0
  %r = index.sub %x, %c0
  return %r : index
}
// after canonicalize:
// | func.func @subtract_zero(%arg0: index) -> index {
// |   return %arg0 : index
// | }

// -----

func.func @multiply_by_one(%x: index) -> index {
  %c1 = index.constant 1
  %r = index.mul %x, %c1
  return %r : index
}
// after canonicalize:
// | func.func @multiply_by_one(%arg0: index) -> index {
// |   return %arg0 : index
// | }

// -----

func.func @multiply_by_zero(%x: index) -> index {
  %c0 = index.constant 0
  %r = index.mul %x, %c0
  return %r : index
}
// after canonicalize:
// | func.func @multiply_by_zero(%arg0: index) -> index {
// |   %idx0 = index.constant 0
// |   return %idx0 : index
// | }

// -----

func.func @add_twice(%x: index) -> index {
  %c12 = index.constant 12
  %c10 = index.constant 10
  %a = index.add %x, %c12
  %r = index.add %a, %c10
  return %r : index
}
// after canonicalize:
// | func.func @add_twice(%arg0: index) -> index {
// |   %idx22 = index.constant 22
// |   %0 = index.add %arg0, %idx22
// |   return %0 : index
// | }

// -----

func.func @mul_twice(%x: index) -> index {
  %c12 = index.constant 12
  %c10 = index.constant 10
  %a = index.mul %x, %c12
  %r = index.mul %a, %c10
  return %r : index
}
// after canonicalize:
// | func.func @mul_twice(%arg0: index) -> index {
// |   %idx120 = index.constant 120
// |   %0 = index.mul %arg0, %idx120
// |   return %0 : index
// | }

// -----

func.func @maxs_twice(%x: index) -> index {
  %c12 = index.constant 12
  %c10 = index.constant 10
  %a = index.maxs %x, %c12
  %r = index.maxs %a, %c10
  return %r : index
}
// after canonicalize:
// | func.func @maxs_twice(%arg0: index) -> index {
// |   %idx12 = index.constant 12
// |   %0 = index.maxs %arg0, %idx12
// |   return %0 : index
// | }

// -----

func.func @maxu_twice(%x: index) -> index {
  %c12 = index.constant 12
  %c10 = index.constant 10
  %a = index.maxu %x, %c12
  %r = index.maxu %a, %c10
  return %r : index
}
// after canonicalize:
// | func.func @maxu_twice(%arg0: index) -> index {
// |   %idx12 = index.constant 12
// |   %0 = index.maxu %arg0, %idx12
// |   return %0 : index
// | }

// -----

func.func @mins_twice(%x: index) -> index {
  %c12 = index.constant 12
  %c10 = index.constant 10
  %a = index.mins %x, %c12
  %r = index.mins %a, %c10
  return %r : index
}
// after canonicalize:
// | func.func @mins_twice(%arg0: index) -> index {
// |   %idx10 = index.constant 10
// |   %0 = index.mins %arg0, %idx10
// |   return %0 : index
// | }

// -----

func.func @minu_twice(%x: index) -> index {
  %c12 = index.constant 12
  %c10 = index.constant 10
  %a = index.minu %x, %c12
  %r = index.minu %a, %c10
  return %r : index
}
// after canonicalize:
// | func.func @minu_twice(%arg0: index) -> index {
// |   %idx10 = index.constant 10
// |   %0 = index.minu %arg0, %idx10
// |   return %0 : index
// | }

// -----

func.func @and_twice(%x: index) -> index {
  %c12 = index.constant 12
  %c10 = index.constant 10
  %a = index.and %x, %c12
  %r = index.and %a, %c10
  return %r : index
}
// after canonicalize:
// | func.func @and_twice(%arg0: index) -> index {
// |   %idx8 = index.constant 8
// |   %0 = index.and %arg0, %idx8
// |   return %0 : index
// | }

// -----

func.func @or_twice(%x: index) -> index {
  %c12 = index.constant 12
  %c10 = index.constant 10
  %a = index.or %x, %c12
  %r = index.or %a, %c10
  return %r : index
}
// after canonicalize:
// | func.func @or_twice(%arg0: index) -> index {
// |   %idx14 = index.constant 14
// |   %0 = index.or %arg0, %idx14
// |   return %0 : index
// | }

// -----

func.func @xor_twice(%x: index) -> index {
  %c12 = index.constant 12
  %c10 = index.constant 10
  %a = index.xor %x, %c12
  %r = index.xor %a, %c10
  return %r : index
}
// after canonicalize:
// | func.func @xor_twice(%arg0: index) -> index {
// |   %idx6 = index.constant 6
// |   %0 = index.xor %arg0, %idx6
// |   return %0 : index
// | }
