func.func @one_dimension_never_runs(%i: index, %k: index, %n: index, %x: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %r = scf.parallel (%a, %b) = (%i, %c2) to (%n, %c2) step (%k, %k) init (%x) -> i32 {
    %p = "my.next"() : () -> i32
    scf.reduce(%p : i32) {
    ^bb0(%lhs: i32, %rhs: i32):
      scf.reduce.return %rhs : i32
    }
  }
  return %r : i32
}
// after canonicalize:
// | func.func @one_dimension_never_runs(%arg0: index, %arg1: index, %arg2: index, %arg3: i32) -> i32 {
// |   return %arg3 : i32
// | }

// -----

func.func @one_dimension_runs_once(%i: index, %k: index, %n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%a, %b) = (%c1, %i) to (%c2, %n) step (%c1, %k) {
    "my.use"(%a, %b) : (index, index) -> ()
  }
  return
}
// after canonicalize:
// | func.func @one_dimension_runs_once(%arg0: index, %arg1: index, %arg2: index) {
// |   %c1 = arith.constant 1 : index
// |   scf.parallel (%arg3) = (%arg0) to (%arg2) step (%arg1) {
// |     "my.use"(%c1, %arg3) : (index, index) -> ()
// |     scf.reduce 
// |   }
// |   return
// | }

// -----

func.func @reduces_once(%x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.parallel (%a) = (%c1) to (%c2) step (%c1) init (%x) -> i32 {
    %p = "my.next"(%a) : (index) -> i32
    scf.reduce(%p : i32) {
    ^bb0(%lhs: i32, %rhs: i32):
      %sum = arith.addi %lhs, %rhs : i32
      scf.reduce.return %sum : i32
    }
  }
  return %r : i32
}
// after canonicalize:
// | func.func @reduces_once(%arg0: i32) -> i32 {
// |   %c1 = arith.constant 1 : index
// |   %0 = "my.next"(%c1) : (index) -> i32
// |   %1 = arith.addi %arg0, %0 : i32
// |   return %1 : i32
// | }

// -----

func.func @nest_becomes_one_loop(%i: index, %j: index, %k: index, %n: index) {
  scf.parallel (%a) = (%i) to (%n) step (%k) {
    scf.parallel (%b) = (%j) to (%n) step (%k) {
      "my.use"(%a, %b) : (index, index) -> ()
    }
  }
  return
}
// after canonicalize:
// | func.func @nest_becomes_one_loop(%arg0: index, %arg1: index, %arg2: index, %arg3: index) {
// |   scf.parallel (%arg4, %arg5) = (%arg0, %arg1) to (%arg3, %arg3) step (%arg2, %arg2) {
// |     "my.use"(%arg4, %arg5) : (index, index) -> ()
// |     scf.reduce 
// |   }
// |   return
// | }

// -----

func.func @triangular_nest(%i: index, %j: index, %k: index, %n: index) {
  scf.parallel (%a) = (%i) to (%n) step (%k) {
    scf.parallel (%b) = (%j) to (%a) step (%k) {
      "my.use"(%a, %b) : (index, index) -> ()
    }
  }
  return
}
// unchanged by canonicalize
