func.func @with_itself(%x: index) -> i1 {
  %r = index.cmp ule(%x, %x)
  return %r : i1
}
// after canonicalize:
// | func.func @with_itself(%arg0: index) -> i1 {
// |   %true = index.bool.constant true
// |   return %true : i1
// | }

// -----

func.func @constants() -> i1 {
  %c-1 = index.constant -1
  %c3 = index.constant 3
  %r = index.cmp ult(%c-1, %c3)
  return %r : i1
}
// after canonicalize:
// | func.func @constants() -> i1 {
// |   %false = index.bool.constant false
// |   return %false : i1
// | }

// -----

func.func @depends_on_the_width() -> i1 {
  %k = index.constant 4294967296
  %c0 = index.constant 0
  %r = index.cmp eq(%k, %c0)
  return %r : i1
}
// unchanged by canonicalize

// -----

func.func @maximum_is_at_least_its_bound(%x: index) -> i1 {
  %c5 = index.constant 5
  %a = index.maxs %x, %c5
  %r = index.cmp sge(%a, %c5)
  return %r : i1
}
// after canonicalize:
// | func.func @maximum_is_at_least_its_bound(%arg0: index) -> i1 {
// |   %true = index.bool.constant true
// |   return %true : i1
// | }

// -----

func.func @minimum_is_below_a_greater_bound(%x: index) -> i1 {
  %c5 = index.constant 5
  %c6 = index.constant 6
  %a = index.minu %x, %c5
  %r = index.cmp ult(%a, %c6)
  return %r : i1
}
// after canonicalize:
// | func.func @minimum_is_below_a_greater_bound(%arg0: index) -> i1 {
// |   %true = index.bool.constant true
// |   return %true : i1
// | }

// -----

func.func @maximum_may_equal_its_bound(%x: index) -> i1 {
  %c5 = index.constant 5
  %a = index.maxs %x, %c5
  %r = index.cmp sgt(%a, %c5)
  return %r : i1
}
// unchanged by canonicalize

// -----

func.func @signed_bound_in_an_unsigned_order(%x: index) -> i1 {
  %c5 = index.constant 5
  %c6 = index.constant 6
  %a = index.mins %x, %c5
  %r = index.cmp ult(%a, %c6)
  return %r : i1
}
// unchanged by canonicalize

// -----

func.func @difference_is_zero(%x: index, %y: index) -> i1 {
  %c0 = index.constant 0
  %a = index.sub %x, %y
  %r = index.cmp eq(%a, %c0)
  return %r : i1
}
// after canonicalize:
// | func.func @difference_is_zero(%arg0: index, %arg1: index) -> i1 {
// |   %0 = index.cmp eq(%arg0, %arg1)
// |   return %0 : i1
// | }

// -----

func.func @zero_is_not_the_difference(%x: index, %y: index) -> i1 {
  %c0 = index.constant 0
  %a = index.sub %x, %y
  %r = index.cmp ne(%c0, %a)
  return %r : i1
}
// after canonicalize:
// | func.func @zero_is_not_the_difference(%arg0: index, %arg1: index) -> i1 {
// |   %0 = index.cmp ne(%arg1, %arg0)
// |   return %0 : i1
// | }

// -----

func.func @difference_may_wrap(%x: index, %y: index) -> i1 {
  %c0 = index.constant 0
  %a = index.sub %x, %y
  %r = index.cmp ugt(%a, %c0)
  return %r : i1
}
// LLVM differs: it compares the operands, which is another test if the difference wraps
// unchanged by canonicalize
