func.func @constant_radices(%i: index, %j: index, %k: index, %n: index) -> (index, index, index) {
  %c8 = arith.constant 8 : index
  %digits:2 = affine.delinearize_index %i into (%n, %c8) : index, index
  %r = affine.linearize_index [%j, %k] by (%c8) : index
  return %digits#0, %digits#1, %r : index, index, index
}
// after canonicalize:
// | func.func @constant_radices(%arg0: index, %arg1: index, %arg2: index, %arg3: index) -> (index, index, index) {
// |   %0:2 = affine.delinearize_index %arg0 into (%arg3, 8) : index, index
// |   %1 = affine.linearize_index [%arg1, %arg2] by (8) : index
// |   return %0#0, %0#1, %1 : index, index, index
// | }

// -----

func.func @digits_of_a_negative_constant() -> (index, index, index) {
  %minus7 = arith.constant -7 : index
  %digits:3 = affine.delinearize_index %minus7 into (3, 4) : index, index, index
  return %digits#0, %digits#1, %digits#2 : index, index, index
}
// after canonicalize:
// | func.func @digits_of_a_negative_constant() -> (index, index, index) {
// |   %c-1 = arith.constant -1 : index
// |   %c1 = arith.constant 1 : index
// |   return %c-1, %c1, %c1 : index, index, index
// | }

// -----

func.func @constant_digits() -> index {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = affine.linearize_index [%c2, %c3] by (4, 8) : index
  return %r : index
}
// after canonicalize:
// | func.func @constant_digits() -> index {
// |   %c19 = arith.constant 19 : index
// |   return %c19 : index
// | }

// -----

func.func @one_digit(%i: index, %j: index) -> (index, index) {
  %digit = affine.delinearize_index %i into (8) : index
  %r = affine.linearize_index [%j] by (8) : index
  return %digit, %r : index, index
}
// after canonicalize:
// | func.func @one_digit(%arg0: index, %arg1: index) -> (index, index) {
// |   return %arg0, %arg1 : index, index
// | }

// -----

func.func @radix_of_one(%i: index) -> (index, index, index) {
  %digits:3 = affine.delinearize_index %i into (4, 1, 8) : index, index, index
  return %digits#0, %digits#1, %digits#2 : index, index, index
}
// after canonicalize:
// | func.func @radix_of_one(%arg0: index) -> (index, index, index) {
// |   %c0 = arith.constant 0 : index
// |   %0:2 = affine.delinearize_index %arg0 into (4, 8) : index, index
// |   return %0#0, %c0, %0#1 : index, index, index
// | }

// -----

func.func @split_undoes_a_disjoint_join(%i: index, %j: index) -> (index, index) {
  %joined = affine.linearize_index disjoint [%i, %j] by (4, 8) : index
  %digits:2 = affine.delinearize_index %joined into (4, 8) : index, index
  return %digits#0, %digits#1 : index, index
}
// after canonicalize:
// | func.func @split_undoes_a_disjoint_join(%arg0: index, %arg1: index) -> (index, index) {
// |   return %arg0, %arg1 : index, index
// | }

// -----

func.func @digits_may_overlap(%i: index, %j: index) -> (index, index) {
  %joined = affine.linearize_index [%i, %j] by (4, 8) : index
  %digits:2 = affine.delinearize_index %joined into (4, 8) : index, index
  return %digits#0, %digits#1 : index, index
}
// unchanged by canonicalize

// -----

func.func @only_the_last_radix_agrees(%i: index, %j: index, %k: index) -> (index, index, index) {
  %joined = affine.linearize_index disjoint [%i, %j, %k] by (2, 3, 8) : index
  %digits:3 = affine.delinearize_index %joined into (3, 2, 8) : index, index, index
  return %digits#0, %digits#1, %digits#2 : index, index, index
}
// after canonicalize:
// | func.func @only_the_last_radix_agrees(%arg0: index, %arg1: index, %arg2: index) -> (index, index, index) {
// |   %0 = affine.linearize_index disjoint [%arg0, %arg1] by (2, 3) : index
// |   %1:2 = affine.delinearize_index %0 into (3, 2) : index, index
// |   return %1#0, %1#1, %arg2 : index, index, index
// | }

// -----

func.func @last_digit_is_split_finer(%i: index, %j: index) -> (index, index, index) {
  %joined = affine.linearize_index disjoint [%i, %j] by (3, 8) : index
  %digits:3 = affine.delinearize_index %joined into (3, 2, 4) : index, index, index
  return %digits#0, %digits#1, %digits#2 : index, index, index
}
// after canonicalize:
// | func.func @last_digit_is_split_finer(%arg0: index, %arg1: index) -> (index, index, index) {
// |   %0:2 = affine.delinearize_index %arg1 into (2, 4) : index, index
// |   return %arg0, %0#0, %0#1 : index, index, index
// | }

// -----

func.func @join_undoes_a_split(%i: index, %j: index, %n: index) -> index {
  %digits:2 = affine.delinearize_index %i into (%n, 8) : index, index
  %r = affine.linearize_index [%j, %digits#0, %digits#1] by (%n, 8) : index
  return %r : index
}
// after canonicalize:
// | func.func @join_undoes_a_split(%arg0: index, %arg1: index, %arg2: index) -> index {
// |   %0 = affine.apply affine_map<()[s0] -> (s0 * 8)>()[%arg2]
// |   %1 = affine.linearize_index [%arg1, %arg0] by (%0) : index
// |   return %1 : index
// | }

// -----

func.func @join_takes_part_of_a_split(%i: index, %j: index) -> (index, index, index) {
  %digits:3 = affine.delinearize_index %i into (2, 3, 4) : index, index, index
  %r = affine.linearize_index [%j, %digits#1, %digits#2] by (3, 4) : index
  return %r, %digits#0, %digits#2 : index, index, index
}
// after canonicalize:
// | func.func @join_takes_part_of_a_split(%arg0: index, %arg1: index) -> (index, index, index) {
// |   %0:2 = affine.delinearize_index %arg0 into (2, 12) : index, index
// |   %1:2 = affine.delinearize_index %0#1 into (3, 4) : index, index
// |   %2 = affine.linearize_index [%arg1, %0#1] by (12) : index
// |   return %2, %0#0, %1#1 : index, index, index
// | }

// -----

func.func @bound_of_a_join_holds_only_where_it_runs(%i: index, %c: i1) -> index {
  %digits:3 = affine.delinearize_index %i into (8, 3, 4) : index, index, index
  scf.if %c {
    %joined = affine.linearize_index disjoint [%digits#0, %digits#1] by (2, 3) : index
    "my.use"(%joined) : (index) -> ()
  }
  return %digits#0 : index
}
// LLVM differs: it gives the split the bound 2, which holds only under the condition.
// after canonicalize:
// | func.func @bound_of_a_join_holds_only_where_it_runs(%arg0: index, %arg1: i1) -> index {
// |   %0:2 = affine.delinearize_index %arg0 into (24, 4) : index, index
// |   %1:2 = affine.delinearize_index %0#0 into (8, 3) : index, index
// |   scf.if %arg1 {
// |     "my.use"(%0#0) : (index) -> ()
// |   }
// |   return %1#0 : index
// | }

// -----

func.func @leading_zero(%i: index, %j: index) -> index {
  %c0 = arith.constant 0 : index
  %r = affine.linearize_index [%c0, %i, %j] by (2, 4, 8) : index
  return %r : index
}
// after canonicalize:
// | func.func @leading_zero(%arg0: index, %arg1: index) -> index {
// |   %0 = affine.linearize_index [%arg0, %arg1] by (4, 8) : index
// |   return %0 : index
// | }

// -----

func.func @disjoint_digit_with_a_radix_of_one(%i: index, %j: index, %k: index) -> index {
  %r = affine.linearize_index disjoint [%i, %j, %k] by (4, 1, 8) : index
  return %r : index
}
// after canonicalize:
// | func.func @disjoint_digit_with_a_radix_of_one(%arg0: index, %arg1: index, %arg2: index) -> index {
// |   %0 = affine.linearize_index disjoint [%arg0, %arg2] by (4, 8) : index
// |   return %0 : index
// | }

// -----

func.func @digit_may_pass_its_radix_of_one(%i: index, %j: index, %k: index) -> index {
  %r = affine.linearize_index [%i, %j, %k] by (4, 1, 8) : index
  return %r : index
}
// unchanged by canonicalize
