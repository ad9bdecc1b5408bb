func.func @positive_divisors(%rows: index, %i: index, %j: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  scf.for %row = %c0 to %rows step %c1 {
    %literal = affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%i]
    %operand = affine.min affine_map<()[s0, s1] -> (s0 mod s1, 2)>()[%i, %c4]
    %product = affine.max affine_map<()[s0, s1] -> (s0 * s1, 2)>()[%i, %n]
    %digits:2 = affine.delinearize_index %i into (4, %c8) : index, index
    %joined = affine.linearize_index [%i, %j] by (%n) : index
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @positive_divisors(%arg0: index, %arg1: index, %arg2: index, %arg3: index) {
// |   %c0 = arith.constant 0 : index
// |   %c1 = arith.constant 1 : index
// |   %c4 = arith.constant 4 : index
// |   %c8 = arith.constant 8 : index
// |   %0 = affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%arg1]
// |   %1 = affine.min affine_map<()[s0, s1] -> (s0 mod s1, 2)>()[%arg1, %c4]
// |   %2 = affine.max affine_map<()[s0, s1] -> (s0 * s1, 2)>()[%arg1, %arg3]
// |   %3:2 = affine.delinearize_index %arg1 into (4, %c8) : index, index
// |   %4 = affine.linearize_index [%arg1, %arg2] by (%arg3) : index
// |   scf.for %arg4 = %c0 to %arg0 step %c1 {
// |   }
// |   return
// | }

// -----

func.func @divisors_that_may_be_zero(%rows: index, %i: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    %zero = affine.apply affine_map<()[s0, s1] -> (s0 ceildiv s1)>()[%i, %c0]
    %least = affine.min affine_map<()[s0, s1] -> (s0 mod s1, 2)>()[%i, %n]
    %most = affine.max affine_map<()[s0, s1] -> (s0 floordiv (s1 + 1), 2)>()[%i, %n]
    %digits:2 = affine.delinearize_index %i into (%n) : index, index
  }
  return
}
// LLVM differs: it divides before the loop.
// unchanged by loop-invariant-code-motion

// -----

func.func @regions_with_positive_divisors(%rows: index, %i: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    affine.if affine_set<()[s0] : (s0 mod 2 == 0)>()[%i] {
    }
    affine.for %a = 0 to affine_map<()[s0] -> (s0 ceildiv 4)>()[%n] {
    }
    affine.parallel (%a) = (0) to (symbol(%n) ceildiv 4) {
    }
    affine.parallel (%a) = (0) to (64) step (4) {
    }
  }
  return
}
// after loop-invariant-code-motion:
// | func.func @regions_with_positive_divisors(%arg0: index, %arg1: index, %arg2: index) {
// |   %c0 = arith.constant 0 : index
// |   %c1 = arith.constant 1 : index
// |   affine.if affine_set<()[s0] : (s0 mod 2 == 0)>()[%arg1] {
// |   }
// |   affine.for %arg3 = 0 to affine_map<()[s0] -> (s0 ceildiv 4)>()[%arg2] {
// |   }
// |   affine.parallel (%arg3) = (0) to (symbol(%arg2) ceildiv 4) {
// |   }
// |   affine.parallel (%arg3) = (0) to (64) step (4) {
// |   }
// |   scf.for %arg3 = %c0 to %arg0 step %c1 {
// |   }
// |   return
// | }

// -----

func.func @regions_with_divisors_that_may_be_zero(%rows: index, %i: index, %j: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    affine.if affine_set<()[s0, s1] : (s0 mod s1 == 0)>()[%i, %n] {
    }
    affine.for %a = 0 to affine_map<()[s0, s1] -> (s0 ceildiv s1)>()[%i, %n] {
    }
    affine.parallel (%a) = (symbol(%j)) to (symbol(%i) ceildiv symbol(%n)) {
    }
  }
  return
}
// LLVM differs: it divides before the loop.
// unchanged by loop-invariant-code-motion

// -----

func.func @loops_that_may_never_end(%rows: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %row = %c0 to %rows step %c1 {
    affine.for %a = 0 to %n step 4 {
    }
    affine.parallel (%a) = (0) to (symbol(%n)) step (4) {
    }
  }
  return
}
// LLVM differs: it moves the grid, whose counter may wrap.
// unchanged by loop-invariant-code-motion
