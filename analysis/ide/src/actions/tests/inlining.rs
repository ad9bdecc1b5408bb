//! Inlining one call, or all.

use expect_test::expect;

use crate::testing::check_action;

#[test]
fn inlined_names_never_collide() {
    check_action(
        "Inline call",
        "
        func.func private @sink(i32)
        func.func private @poly(%x: i32) -> i32 {
          // CHECK: arith.muli
          // the square
          %sq = arith.muli %x,  %x : i32
          call @sink(%sq) : (i32) -> ()
          %0 = arith.addi %sq, %x : i32
          return %0 : i32
        }
        func.func @f(%sq: i32, %c: i1) {
          scf.if %c {
            %y = func.call$0 @poly(%sq) : (i32) -> i32  // here
            func.call @sink(%y) : (i32) -> ()
          }
          return
        }",
        expect![[r#"
            func.func private @sink(i32)
            func.func private @poly(%x: i32) -> i32 {
              // CHECK: arith.muli
              // the square
              %sq = arith.muli %x,  %x : i32
              call @sink(%sq) : (i32) -> ()
              %0 = arith.addi %sq, %x : i32
              return %0 : i32
            }
            func.func @f(%sq: i32, %c: i1) {
              scf.if %c {
                // the square
                %sq_1 = arith.muli %sq,  %sq : i32
                func.call @sink(%sq_1) : (i32) -> ()
                %y = arith.addi %sq_1, %sq : i32  // here
                func.call @sink(%y) : (i32) -> ()
              }
              return
            }
        "#]],
    );
}

#[test]
fn several_blocks_are_spliced_in_or_wrapped() {
    let callee = "
        func.func private @pick(%on: i1, %i: index) -> index {
          cf.cond_br %on, ^emit, ^skip
        ^emit:
          %twice = arith.addi %i, %i : index
          return %twice : index
        ^skip:
          return %i : index
        }";
    let straight = "
        func.func @f(%on: i1, %n: index) -> index {
          %r = $0call @pick(%on, %n) : (i1, index) -> index
          cf.br ^skip
        ^skip:
          return %r : index
        }";
    check_action(
        "Inline call",
        &format!("{callee}{straight}"),
        expect![[r#"
        func.func private @pick(%on: i1, %i: index) -> index {
          cf.cond_br %on, ^emit, ^skip
        ^emit:
          %twice = arith.addi %i, %i : index
          return %twice : index
        ^skip:
          return %i : index
        }
        func.func @f(%on: i1, %n: index) -> index {
          cf.cond_br %on, ^emit, ^bb1
        ^emit:
          %twice = arith.addi %n, %n : index
          cf.br ^bb2(%twice : index)
        ^bb1:
          cf.br ^bb2(%n : index)
        ^bb2(%r: index):
          cf.br ^skip
        ^skip:
          return %r : index
        }
    "#]],
    );
    let in_loop = "
        func.func @f(%on: i1, %n: index) {
          scf.for %i = %n to %n step %n {
            %r = $0func.call @pick(%on, %i) : (i1, index) -> index
          }
          return
        }";
    check_action(
        "Inline call",
        &format!("{callee}{in_loop}"),
        expect![[r#"
        func.func private @pick(%on: i1, %i: index) -> index {
          cf.cond_br %on, ^emit, ^skip
        ^emit:
          %twice = arith.addi %i, %i : index
          return %twice : index
        ^skip:
          return %i : index
        }
        func.func @f(%on: i1, %n: index) {
          scf.for %i = %n to %n step %n {
            %r = scf.execute_region -> index {
              cf.cond_br %on, ^emit, ^skip
            ^emit:
              %twice = arith.addi %i, %i : index
              scf.yield %twice : index
            ^skip:
              scf.yield %i : index
            }
          }
          return
        }
    "#]],
    );
}

#[test]
fn a_recursive_call_is_inlined_once() {
    check_action(
        "Inline call",
        "
        func.func @ping(%x: i32) -> i32 {
          %y = $0call @pong(%x) : (i32) -> i32
          return %y : i32
        }
        func.func @pong(%x: i32) -> i32 {
          %less = arith.subi %x, %x : i32
          %y = call @ping(%less) : (i32) -> i32
          return %y : i32
        }",
        expect![[r#"
            func.func @ping(%x: i32) -> i32 {
              %less = arith.subi %x, %x : i32
              %y = call @ping(%less) : (i32) -> i32
              return %y : i32
            }
            func.func @pong(%x: i32) -> i32 {
              %less = arith.subi %x, %x : i32
              %y = call @ping(%less) : (i32) -> i32
              return %y : i32
            }
        "#]],
    );
}

#[test]
fn inlines_every_call_and_deletes_a_private_function() {
    check_action(
        "Inline every call",
        "
        // Doubles.
        func.func private @twi$0ce(%x: i32) -> i32 {
          %sum = arith.addi %x, %x : i32
          return %sum : i32
        }
        func.func @f(%a: i32) -> i32 {
          %b = call @twice(%a) : (i32) -> i32
          %c = call @twice(%b) : (i32) -> i32
          return %c : i32
        }",
        expect![[r#"
            // Doubles.
            func.func @f(%a: i32) -> i32 {
              %b = arith.addi %a, %a : i32
              %c = arith.addi %b, %b : i32
              return %c : i32
            }
        "#]],
    );
}
