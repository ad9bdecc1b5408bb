func.func @one_of_the_inputs(%i: index, %n: index) -> (index, index) {
  %dim = affine.apply affine_map<(d0)[s0] -> (d0)>(%i)[%n]
  %symbol = affine.apply affine_map<(d0)[s0] -> (s0)>(%i)[%n]
  return %dim, %symbol : index, index
}
// after canonicalize:
// | func.func @one_of_the_inputs(%arg0: index, %arg1: index) -> (index, index) {
// |   return %arg0, %arg1 : index, index
// | }

// -----

func.func @negative_dividends() -> (index, index, index) {
  %minus7 = arith.constant -7 : index
  %down = affine.apply affine_map<(d0) -> (d0 floordiv 2)>(%minus7)
  %up = affine.apply affine_map<(d0) -> (d0 ceildiv 2)>(%minus7)
  %rest = affine.apply affine_map<(d0) -> (d0 mod 2)>(%minus7)
  return %down, %up, %rest : index, index, index
}
// after canonicalize:
// | func.func @negative_dividends() -> (index, index, index) {
// |   %c-4 = arith.constant -4 : index
// |   %c-3 = arith.constant -3 : index
// |   %c1 = arith.constant 1 : index
// |   return %c-4, %c-3, %c1 : index, index, index
// | }

// -----

func.func @constant_divided_by_zero() -> index {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %r = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%c7, %c0]
  return %r : index
}
// after canonicalize:
// | func.func @constant_divided_by_zero() -> index {
// |   %0 = ub.poison : index
// |   return %0 : index
// | }

// -----

func.func @divisor_of_zero_is_not_written_in(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %r = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%n, %c0]
  return %r : index
}
// LLVM differs: it writes `floordiv 0`, which it cannot lower even where that never runs.
// unchanged by canonicalize

// -----

func.func @negative_divisor() -> index {
  %c7 = arith.constant 7 : index
  %minus2 = arith.constant -2 : index
  %r = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%c7, %minus2]
  return %r : index
}
// LLVM differs: it folds this to -4, but lowers it to code that gives -3.
// unchanged by canonicalize

// -----

func.func @chain_is_composed(%i: index, %n: index) -> index {
  %first = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 3 + s0)>(%i)[%n]
  %second = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 3 + s0)>(%first)[%n]
  return %second : index
}
// after canonicalize:
// | func.func @chain_is_composed(%arg0: index, %arg1: index) -> index {
// |   %0 = affine.apply affine_map<()[s0, s1] -> (s0 + (s0 + s1 floordiv 3) floordiv 3)>()[%arg1, %arg0]
// |   return %0 : index
// | }

// -----

func.func @repeated_operand_cancels(%i: index, %j: index) -> index {
  %r = affine.apply affine_map<(d0, d1, d2) -> (d0 - d1 + d2 * 2)>(%i, %i, %j)
  return %r : index
}
// after canonicalize:
// | func.func @repeated_operand_cancels(%arg0: index, %arg1: index) -> index {
// |   %0 = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%arg1]
// |   return %0 : index
// | }

// -----

func.func @symbol_divides_out(%i: index, %n: index) -> index {
  %r = affine.apply affine_map<()[s0, s1] -> ((s0 * s1) floordiv s1)>()[%i, %n]
  return %r : index
}
// after canonicalize:
// | func.func @symbol_divides_out(%arg0: index, %arg1: index) -> index {
// |   return %arg0 : index
// | }

// -----

func.func @digits_add_up_to_their_index(%i: index) -> index {
  %digits:2 = affine.delinearize_index %i into (4, 8) : index, index
  %r = affine.apply affine_map<()[s0, s1] -> (s0 * 8 + s1 + 1)>()[%digits#0, %digits#1]
  return %r : index
}
// after canonicalize:
// | func.func @digits_add_up_to_their_index(%arg0: index) -> index {
// |   %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg0]
// |   return %0 : index
// | }

// -----

func.func @loops_decide_a_remainder_and_a_quotient(%n: index, %cells: memref<?xindex>) {
  affine.for %tile = 0 to 64 step 8 {
    affine.for %offset = 0 to 8 {
      %sum = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%tile, %offset)
      affine.store %n, %cells[%sum mod 8] : memref<?xindex>
      affine.store %n, %cells[%sum floordiv 8] : memref<?xindex>
    }
  }
  return
}
// after canonicalize:
// | func.func @loops_decide_a_remainder_and_a_quotient(%arg0: index, %arg1: memref<?xindex>) {
// |   affine.for %arg2 = 0 to 64 step 8 {
// |     affine.for %arg3 = 0 to 8 {
// |       affine.store %arg0, %arg1[%arg3] : memref<?xindex>
// |       affine.store %arg0, %arg1[%arg2 floordiv 8] : memref<?xindex>
// |     }
// |   }
// |   return
// | }

// -----

func.func @counter_may_be_negative(%n: index, %cells: memref<?xindex>) {
  affine.for %a = -1 to 4 {
    affine.store %n, %cells[%a mod 8] : memref<?xindex>
  }
  return
}
// unchanged by canonicalize
