func.func @negation_swaps_the_branches(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    "my.first"() : () -> ()
  } else {
    "my.second"() : () -> ()
  }
  return
}
// after canonicalize:
// | func.func @negation_swaps_the_branches(%arg0: i1) {
// |   scf.if %arg0 {
// |     "my.second"() : () -> ()
// |   } else {
// |     "my.first"() : () -> ()
// |   }
// |   return
// | }

// -----

func.func @negation_without_else(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    "my.first"() : () -> ()
  }
  return
}
// unchanged by canonicalize

// -----

func.func @neighbours_with_one_condition(%c: i1, %x: i32) -> i32 {
  %p = scf.if %c -> i32 {
    %q = "my.next"() : () -> i32
    scf.yield %q : i32
  } else {
    scf.yield %x : i32
  }
  scf.if %c {
    "my.use"(%p) : (i32) -> ()
  }
  return %p : i32
}
// after canonicalize:
// | func.func @neighbours_with_one_condition(%arg0: i1, %arg1: i32) -> i32 {
// |   %0 = scf.if %arg0 -> (i32) {
// |     %1 = "my.next"() : () -> i32
// |     "my.use"(%1) : (i32) -> ()
// |     scf.yield %1 : i32
// |   } else {
// |     scf.yield %arg1 : i32
// |   }
// |   return %0 : i32
// | }

// -----

func.func @neighbours_with_opposite_conditions(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %c {
    "my.first"() : () -> ()
  }
  scf.if %not {
    "my.second"() : () -> ()
  }
  return
}
// after canonicalize:
// | func.func @neighbours_with_opposite_conditions(%arg0: i1) {
// |   scf.if %arg0 {
// |     "my.first"() : () -> ()
// |   } else {
// |     "my.second"() : () -> ()
// |   }
// |   return
// | }

// -----

func.func @an_effect_between_neighbours(%c: i1) {
  scf.if %c {
    "my.first"() : () -> ()
  }
  "my.between"() : () -> ()
  scf.if %c {
    "my.second"() : () -> ()
  }
  return
}
// unchanged by canonicalize

// -----

func.func @nested_conditions(%c: i1, %d: i1) {
  scf.if %c {
    scf.if %d {
      "my.effect"() : () -> ()
    }
  }
  return
}
// after canonicalize:
// | func.func @nested_conditions(%arg0: i1, %arg1: i1) {
// |   %0 = arith.andi %arg0, %arg1 : i1
// |   scf.if %0 {
// |     "my.effect"() : () -> ()
// |   }
// |   return
// | }

// -----

func.func @nested_conditions_with_results(%c: i1, %d: i1, %x: i32, %y: i32, %z: i32) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    %inner = scf.if %d -> i32 {
      %p = "my.next"() : () -> i32
      scf.yield %p : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %inner, %y : i32, i32
  } else {
    scf.yield %x, %z : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// after canonicalize:
// | func.func @nested_conditions_with_results(%arg0: i1, %arg1: i1, %arg2: i32, %arg3: i32, %arg4: i32) -> (i32, i32) {
// |   %0 = arith.andi %arg0, %arg1 : i1
// |   %1 = arith.select %arg0, %arg3, %arg4 : i32
// |   %2 = scf.if %0 -> (i32) {
// |     %3 = "my.next"() : () -> i32
// |     scf.yield %3 : i32
// |   } else {
// |     scf.yield %arg2 : i32
// |   }
// |   return %2, %1 : i32, i32
// | }

// -----

func.func @nested_conditions_with_other_defaults(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %inner = scf.if %d -> i32 {
      %p = "my.next"() : () -> i32
      scf.yield %p : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %inner : i32
  } else {
    scf.yield %y : i32
  }
  return %r : i32
}
// unchanged by canonicalize

// -----

func.func @outer_condition_guards_against_poison(%x: i32, %y: i32, %z: i32) {
  %width = arith.constant 32 : i32
  %fits = arith.cmpi ult, %y, %width : i32
  %shifted = arith.shli %x, %y : i32
  %same = arith.cmpi eq, %shifted, %z : i32
  scf.if %fits {
    scf.if %same {
      "my.effect"() : () -> ()
    }
  }
  return
}
// LLVM differs: it branches on `%fits & %same`, which is poison when the shift is too wide.
// unchanged by canonicalize

// -----

func.func @condition_is_known_inside(%c: i1) {
  scf.if %c {
    "my.first"(%c) : (i1) -> ()
  } else {
    "my.second"(%c) : (i1) -> ()
  }
  return
}
// after canonicalize:
// | func.func @condition_is_known_inside(%arg0: i1) {
// |   %false = arith.constant false
// |   %true = arith.constant true
// |   scf.if %arg0 {
// |     "my.first"(%true) : (i1) -> ()
// |   } else {
// |     "my.second"(%false) : (i1) -> ()
// |   }
// |   return
// | }

// -----

func.func @outer_values_become_a_select(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    "my.effect"() : () -> ()
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  return %r : i32
}
// after canonicalize:
// | func.func @outer_values_become_a_select(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
// |   %0 = arith.select %arg0, %arg1, %arg2 : i32
// |   scf.if %arg0 {
// |     "my.effect"() : () -> ()
// |   }
// |   return %0 : i32
// | }

// -----

func.func @empty_else(%c: i1) {
  scf.if %c {
    "my.effect"() : () -> ()
  } else {
  } {stage = 1 : i32}
  return
}
// after canonicalize:
// | func.func @empty_else(%arg0: i1) {
// |   scf.if %arg0 {
// |     "my.effect"() : () -> ()
// |   } {stage = 1 : i32}
// |   return
// | }

// -----

func.func @constant_conditions() {
  %false = arith.constant false
  %true = arith.constant true
  scf.if %false {
    "my.never"() : () -> ()
  }
  "my.between"() : () -> ()
  scf.if %true {
    "my.first"() : () -> ()
  } else {
    "my.second"() : () -> ()
  }
  return
}
// after canonicalize:
// | func.func @constant_conditions() {
// |   "my.between"() : () -> ()
// |   "my.first"() : () -> ()
// |   return
// | }

// -----

func.func @yields_the_condition_or_its_opposite(%c: i1) -> (i1, i1) {
  %false = arith.constant false
  %true = arith.constant true
  %r:2 = scf.if %c -> (i1, i1) {
    "my.effect"() : () -> ()
    scf.yield %true, %false : i1, i1
  } else {
    scf.yield %false, %true : i1, i1
  }
  return %r#0, %r#1 : i1, i1
}
// after canonicalize:
// | func.func @yields_the_condition_or_its_opposite(%arg0: i1) -> (i1, i1) {
// |   %true = arith.constant true
// |   %0 = arith.xori %arg0, %true : i1
// |   scf.if %arg0 {
// |     "my.effect"() : () -> ()
// |   }
// |   return %arg0, %0 : i1, i1
// | }

// -----

func.func @yields_the_condition_with_no_select(%c: i1) -> i1 {
  %false = arith.constant false
  %true = arith.constant true
  %r = scf.if %c -> i1 {
    "my.effect"() : () -> ()
    scf.yield %false : i1
  } else {
    scf.yield %true : i1
  }
  return %r : i1
}
// after canonicalize{disable-patterns=ConvertTrivialIfToSelect}:
// | func.func @yields_the_condition_with_no_select(%arg0: i1) -> i1 {
// |   %true = arith.constant true
// |   %0 = arith.xori %arg0, %true : i1
// |   scf.if %arg0 {
// |     "my.effect"() : () -> ()
// |   }
// |   return %0 : i1
// | }

// -----

func.func @both_branches_yield_one_value(%c: i1, %x: i32) -> i32 {
  %r = scf.if %c -> i32 {
    "my.effect"() : () -> ()
    scf.yield %x : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
// LLVM differs: its filter does not find this pattern by name.
// after canonicalize{enable-patterns=MakeRegionBranchOpSuccessorInputsDead}:
// | func.func @both_branches_yield_one_value(%arg0: i1, %arg1: i32) -> i32 {
// |   %0 = scf.if %arg0 -> (i32) {
// |     "my.effect"() : () -> ()
// |     scf.yield %arg1 : i32
// |   } else {
// |     scf.yield %arg1 : i32
// |   }
// |   return %arg1 : i32
// | }

// -----

func.func @results_that_are_repeated_or_unused(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %r:3 = scf.if %c -> (i32, i32, i32) {
    %p:2 = "my.next"() : () -> (i32, i32)
    scf.yield %p#0, %p#0, %p#1 : i32, i32, i32
  } else {
    scf.yield %x, %x, %y : i32, i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
// after canonicalize:
// | func.func @results_that_are_repeated_or_unused(%arg0: i1, %arg1: i32, %arg2: i32) -> (i32, i32) {
// |   %0 = scf.if %arg0 -> (i32) {
// |     %1:2 = "my.next"() : () -> (i32, i32)
// |     scf.yield %1#0 : i32
// |   } else {
// |     scf.yield %arg1 : i32
// |   }
// |   return %0, %0 : i32, i32
// | }
