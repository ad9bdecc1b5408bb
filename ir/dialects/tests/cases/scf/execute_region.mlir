func.func @one_block_is_inlined() -> i32 {
  %r = scf.execute_region -> i32 {
    %p = "my.next"() : () -> i32
    scf.yield %p : i32
  }
  return %r : i32
}
// after canonicalize:
// | func.func @one_block_is_inlined() -> i32 {
// |   %0 = "my.next"() : () -> i32
// |   return %0 : i32
// | }

// -----

func.func @blocks_join_the_function(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^early, ^late
  ^early:
    "my.effect"() : () -> ()
    scf.yield %x : i32
  ^late:
    scf.yield %y : i32
  }
  return %r : i32
}
// after canonicalize:
// | func.func @blocks_join_the_function(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
// |   cf.cond_br %arg0, ^bb1, ^bb2(%arg2 : i32)
// | ^bb1:  // pred: ^bb0
// |   "my.effect"() : () -> ()
// |   cf.br ^bb2(%arg1 : i32)
// | ^bb2(%0: i32):  // 2 preds: ^bb0, ^bb1
// |   return %0 : i32
// | }

// -----

func.func @blocks_stay_out_of_a_loop(%i: index, %k: index, %n: index, %c: i1) {
  scf.for %a = %i to %n step %k {
    scf.execute_region {
      cf.cond_br %c, ^early, ^late
    ^early:
      "my.effect"() : () -> ()
      scf.yield
    ^late:
      scf.yield
    }
  }
  return
}
// unchanged by canonicalize

// -----

func.func @no_inline_is_kept() {
  scf.execute_region no_inline {
    "my.effect"() : () -> ()
    scf.yield
  }
  return
}
// unchanged by canonicalize

// -----

func.func @results_that_are_outer_repeated_or_unused(%x: i32) -> (i32, i32, i32) {
  %r:4 = scf.execute_region -> (i32, i32, i32, i32) no_inline {
    %p:2 = "my.next"() : () -> (i32, i32)
    scf.yield %x, %p#0, %p#0, %p#1 : i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}
// after canonicalize:
// | func.func @results_that_are_outer_repeated_or_unused(%arg0: i32) -> (i32, i32, i32) {
// |   %0 = scf.execute_region -> i32 no_inline {
// |     %1:2 = "my.next"() : () -> (i32, i32)
// |     scf.yield %1#0 : i32
// |   }
// |   return %arg0, %0, %0 : i32, i32, i32
// | }
