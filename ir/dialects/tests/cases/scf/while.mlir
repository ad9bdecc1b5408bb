func.func @forwarded_condition_is_true() -> i1 {
  %r = scf.while : () -> i1 {
    %more = "my.more"() : () -> i1
    scf.condition(%more) %more : i1
  } do {
  ^bb0(%flag: i1):
    "my.use"(%flag) : (i1) -> ()
    scf.yield
  }
  return %r : i1
}
// after canonicalize:
// | func.func @forwarded_condition_is_true() -> i1 {
// |   %true = arith.constant true
// |   %0 = scf.while : () -> i1 {
// |     %1 = "my.more"() : () -> i1
// |     scf.condition(%1) %1 : i1
// |   } do {
// |   ^bb0(%arg0: i1):
// |     "my.use"(%true) : (i1) -> ()
// |     scf.yield
// |   }
// |   return %0 : i1
// | }

// -----

func.func @comparison_is_known_in_the_body(%x: i32) -> i32 {
  %r = scf.while : () -> i32 {
    %p = "my.next"() : () -> i32
    %more = arith.cmpi slt, %p, %x : i32
    scf.condition(%more) %p : i32
  } do {
  ^bb0(%q: i32):
    %same = arith.cmpi slt, %q, %x : i32
    %opposite = arith.cmpi sge, %q, %x : i32
    %unsigned = arith.cmpi ult, %q, %x : i32
    %swapped = arith.cmpi slt, %x, %q : i32
    "my.use"(%same, %opposite, %unsigned, %swapped) : (i1, i1, i1, i1) -> ()
    scf.yield
  }
  return %r : i32
}
// after canonicalize:
// | func.func @comparison_is_known_in_the_body(%arg0: i32) -> i32 {
// |   %false = arith.constant false
// |   %true = arith.constant true
// |   %0 = scf.while : () -> i32 {
// |     %1 = "my.next"() : () -> i32
// |     %2 = arith.cmpi slt, %1, %arg0 : i32
// |     scf.condition(%2) %1 : i32
// |   } do {
// |   ^bb0(%arg1: i32):
// |     %1 = arith.cmpi ult, %arg1, %arg0 : i32
// |     %2 = arith.cmpi slt, %arg0, %arg1 : i32
// |     "my.use"(%true, %false, %1, %2) : (i1, i1, i1, i1) -> ()
// |     scf.yield
// |   }
// |   return %0 : i32
// | }

// -----

func.func @arguments_are_forwarded_in_order(%x: i32, %v: f32) -> (f32, i32) {
  %r:2 = scf.while (%p = %x, %q = %v) : (i32, f32) -> (f32, i32) {
    %more = "my.more"() : () -> i1
    scf.condition(%more) %q, %p : f32, i32
  } do {
  ^bb0(%a: f32, %b: i32):
    %next:2 = "my.next"(%a, %b) : (f32, i32) -> (i32, f32)
    scf.yield %next#0, %next#1 : i32, f32
  }
  return %r#0, %r#1 : f32, i32
}
// after canonicalize:
// | func.func @arguments_are_forwarded_in_order(%arg0: i32, %arg1: f32) -> (f32, i32) {
// |   %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, f32) -> (i32, f32) {
// |     %1 = "my.more"() : () -> i1
// |     scf.condition(%1) %arg2, %arg3 : i32, f32
// |   } do {
// |   ^bb0(%arg2: i32, %arg3: f32):
// |     %1:2 = "my.next"(%arg3, %arg2) : (f32, i32) -> (i32, f32)
// |     scf.yield %1#0, %1#1 : i32, f32
// |   }
// |   return %0#1, %0#0 : f32, i32
// | }

// -----

func.func @if_moves_into_the_body(%x: i32) -> i32 {
  %r = scf.while : () -> i32 {
    %more:2 = "my.more"() : () -> (i1, i32)
    %p = scf.if %more#0 -> i32 {
      %q = "my.next"(%more#1) : (i32) -> i32
      scf.yield %q : i32
    } else {
      scf.yield %x : i32
    }
    scf.condition(%more#0) %p : i32
  } do {
  ^bb0(%a: i32):
    "my.use"(%a) : (i32) -> ()
    scf.yield
  }
  return %r : i32
}
// after canonicalize:
// | func.func @if_moves_into_the_body(%arg0: i32) -> i32 {
// |   %0 = scf.while : () -> i32 {
// |     %1:2 = "my.more"() : () -> (i1, i32)
// |     scf.condition(%1#0) %1#1 : i32
// |   } do {
// |   ^bb0(%arg1: i32):
// |     %1 = "my.next"(%arg1) : (i32) -> i32
// |     "my.use"(%1) : (i32) -> ()
// |     scf.yield
// |   }
// |   return %arg0 : i32
// | }

// -----

func.func @result_of_if_is_forwarded_twice(%x: i32) -> i32 {
  %r:2 = scf.while : () -> (i32, i32) {
    %more = "my.more"() : () -> i1
    %p = scf.if %more -> i32 {
      %q = "my.next"() : () -> i32
      scf.yield %q : i32
    } else {
      scf.yield %x : i32
    }
    scf.condition(%more) %p, %p : i32, i32
  } do {
  ^bb0(%a: i32, %b: i32):
    "my.use"(%a, %b) : (i32, i32) -> ()
    scf.yield
  }
  return %r#1 : i32
}
// LLVM differs: it gives the second argument the value of the `else`.
// after canonicalize:
// | func.func @result_of_if_is_forwarded_twice(%arg0: i32) -> i32 {
// |   scf.while : () -> () {
// |     %0 = "my.more"() : () -> i1
// |     scf.condition(%0)
// |   } do {
// |     %0 = "my.next"() : () -> i32
// |     "my.use"(%0, %0) : (i32, i32) -> ()
// |     scf.yield
// |   }
// |   return %arg0 : i32
// | }

// -----

func.func @value_is_forwarded_twice() -> i32 {
  %r:2 = scf.while : () -> (i32, i32) {
    %more:2 = "my.more"() : () -> (i1, i32)
    scf.condition(%more#0) %more#1, %more#1 : i32, i32
  } do {
  ^bb0(%a: i32, %b: i32):
    "my.use"(%a, %b) : (i32, i32) -> ()
    scf.yield
  }
  return %r#1 : i32
}
// after canonicalize:
// | func.func @value_is_forwarded_twice() -> i32 {
// |   %0 = scf.while : () -> i32 {
// |     %1:2 = "my.more"() : () -> (i1, i32)
// |     scf.condition(%1#0) %1#1 : i32
// |   } do {
// |   ^bb0(%arg0: i32):
// |     "my.use"(%arg0, %arg0) : (i32, i32) -> ()
// |     scf.yield
// |   }
// |   return %0 : i32
// | }
