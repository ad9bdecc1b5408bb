func.func @constant_picks_its_case(%x: i32, %y: i32, %z: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %r = scf.index_switch %c2 -> i32
  case 1 {
    scf.yield %x : i32
  }
  case 2 {
    scf.yield %y : i32
  }
  default {
    scf.yield %z : i32
  }
  return %r : i32
}
// after canonicalize:
// | func.func @constant_picks_its_case(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
// |   return %arg1 : i32
// | }

// -----

func.func @constant_picks_the_default(%x: i32, %z: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %r = scf.index_switch %c2 -> i32
  case 1 {
    scf.yield %x : i32
  }
  default {
    scf.yield %z : i32
  }
  return %r : i32
}
// after canonicalize:
// | func.func @constant_picks_the_default(%arg0: i32, %arg1: i32) -> i32 {
// |   return %arg1 : i32
// | }

// -----

func.func @results_that_are_outer_repeated_or_unused(%i: index, %x: i32, %y: i32, %z: i32) -> (i32, i32, i32) {
  %r:4 = scf.index_switch %i -> i32, i32, i32, i32
  case 1 {
    scf.yield %x, %y, %y, %z : i32, i32, i32, i32
  }
  default {
    scf.yield %x, %z, %z, %y : i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}
// after canonicalize:
// | func.func @results_that_are_outer_repeated_or_unused(%arg0: index, %arg1: i32, %arg2: i32, %arg3: i32) -> (i32, i32, i32) {
// |   %0 = scf.index_switch %arg0 -> i32 
// |   case 1 {
// |     scf.yield %arg2 : i32
// |   }
// |   default {
// |     scf.yield %arg3 : i32
// |   }
// |   return %arg1, %0, %0 : i32, i32, i32
// | }
