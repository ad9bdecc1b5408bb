//! Canonicalizing and other passes on a selection.

use expect_test::expect;

use crate::testing::{check_action, edited, with_document};

#[test]
fn canonicalizing_keeps_comments_names_and_spelling() {
    check_action(
        "Canonicalize",
        "
        func.func @f(%x: i32) -> (i32, i32) {$0
          // Les constantes: é
          %two = arith.constant 2 : i32
          %zero = arith.constant 0 : i32  // nothing

          %four = arith.addi %two, %two : i32 loc(\"a.py\":1:1)
          %same = arith.addi %x, %zero : i32
          %out   = arith.muli %same,
              %four : i32
          return %out, %same : i32, i32
        }",
        expect![[r#"
            func.func @f(%x: i32) -> (i32, i32) {
              // Les constantes: é
              // nothing

              %four = arith.constant 4 : i32 loc("a.py":1:1)
              %out   = arith.muli %x,
                  %four : i32
              return %out, %x : i32, i32
            }
        "#]],
    );
}

#[test]
fn outside_the_selection_only_uses_change() {
    check_action(
        "Canonicalize",
        "
        func.func @f(%x: i32) -> i32 {
          %zero = arith.constant 0 : i32
          $0%a = arith.addi %x, %zero : i32$0
          %b = arith.addi %a, %zero : i32
          return %b : i32
        }
        func.func @broken() { arith.addi }",
        expect![[r#"
            func.func @f(%x: i32) -> i32 {
              %zero = arith.constant 0 : i32
              %b = arith.addi %x, %zero : i32
              return %b : i32
            }
            func.func @broken() { arith.addi }
        "#]],
    );
}

#[test]
fn ops_that_leave_a_region_bring_their_comments_and_collide_with_nothing() {
    check_action(
        "Canonicalize",
        "
        func.func private @sink(i32)
        func.func @f(%x: i32) -> i32 {$0
          %yes = arith.constant true
          %r = scf.if %yes -> i32 {
            // taken
            %t = arith.muli %x, %x : i32  // squared
            func.call @sink(%t) : (i32) -> ()
            scf.yield %t : i32
          } else {
            // not taken
            scf.yield %x : i32
          }
          %t = arith.xori %r, %x : i32
          return %t : i32
        }",
        expect![[r#"
            func.func private @sink(i32)
            func.func @f(%x: i32) -> i32 {
              // taken
              %t_1 = arith.muli %x, %x : i32  // squared
              func.call @sink(%t_1) : (i32) -> ()
              // not taken
              %t = arith.xori %t_1, %x : i32
              return %t : i32
            }
        "#]],
    );
}

#[test]
fn a_loop_that_loses_a_result_keeps_its_body() {
    check_action(
        "Canonicalize",
        "
        func.func @f(%n: index, %end: index, %x: i32) -> (i32, i32) {$0
          %r:2 = scf.for %i = %n to %end step %n iter_args(%fixed = %x, %acc = %x) -> (i32, i32) {
            // grows
            %more = arith.muli %acc,   %fixed : i32
            scf.yield %fixed, %more : i32, i32
          }
          return %r#0, %r#1 : i32, i32
        }",
        expect![[r#"
            func.func @f(%n: index, %end: index, %x: i32) -> (i32, i32) {
              %r = scf.for %i = %n to %end step %n iter_args(%acc = %x) -> (i32) {
                // grows
                %more = arith.muli %acc,   %x : i32
                scf.yield %more : i32
              }
              return %x, %r : i32, i32
            }
        "#]],
    );
}

#[test]
fn a_loop_of_blocks_that_goes_dead_is_removed() {
    check_action(
        "Canonicalize",
        "
        func.func @countdown(%start: i64, %again: i1) -> i64 {$0
          %never = arith.constant false
          %step = arith.constant 3 : i64
          cf.cond_br %never, ^top(%start : i64), ^out
        ^top(%left: i64):
          cf.cond_br %again, ^body, ^out
        ^body:
          %less = arith.addi %left, %step : i64
          cf.br ^top(%less : i64)
        ^out:
          return %start : i64
        }",
        expect![[r#"
            func.func @countdown(%start: i64, %again: i1) -> i64 {
              return %start : i64
            }
        "#]],
    );
}

#[test]
fn an_opaque_op_keeps_its_text_and_gets_the_new_operand() {
    check_action(
        "Canonicalize",
        "
        func.func @f(%x: i32) {$0
          %zero = arith.constant 0 : i32
          %same = arith.addi %x, %zero : i32
          %unused = robot.twist %same by [1,2] : i32
          return
        }",
        expect![[r#"
            func.func @f(%x: i32) {
              %unused = robot.twist %x by [1,2] : i32
              return
            }
        "#]],
    );
}

#[test]
fn what_cannot_apply_says_why() {
    check_action(
        "Canonicalize",
        "func.func @f(%x: i32) -> i32 {$0 return %x : i32 }",
        expect!["disabled: there is nothing to simplify"],
    );
    check_action(
        "Canonicalize",
        "func.func @f(%x: i32) -> i32 {$0 return %y : i32 }",
        expect!["disabled: there is an error on line 1"],
    );
    check_action("Inline call", "func.func @f() {$0 return }", expect!["disabled: the cursor is not on a call"]);
    check_action(
        "Inline call",
        "func.func private @g()\nfunc.func @f() {\n  $0call @g() : () -> ()\n  return\n}",
        expect!["disabled: the callee has no body"],
    );
}

#[test]
fn a_dropped_attribute_is_named_before_the_action_is_picked() {
    let text = "
        func.func @fill(%buf: memref<1x32xi8>, %v: i8) {$0
          %zero = arith.constant 0 : index
          %one = arith.constant 1 : index
          %n = arith.constant 32 : index
          scf.parallel (%row, %col) = (%zero, %zero) to (%one, %n) step (%one, %one) {
            memref.store %v, %buf[%row, %col] : memref<1x32xi8>
            scf.reduce
          } {team.schedule = \"static\"}
          return
        }";
    with_document(text, |document, span| {
        let action =
            document.actions(span).into_iter().find(|action| action.kind == "refactor.rewrite.canonicalize").unwrap();
        let text = edited(document, &document.resolve_action(span, &action.id).unwrap().edits);
        assert!(
            !text.contains("%row") && text.contains("team.schedule") != action.title.contains("drops team.schedule"),
            "{}\n{text}",
            action.title
        );
    });
}

#[test]
fn a_trace_shows_the_text_after_each_pass() {
    let text = "
        func.func @f(%x: i32) -> i32 {$0
          %a = arith.muli %x, %x : i32
          %b = arith.muli %x, %x : i32
          %c = arith.subi %a, %b : i32
          return %c : i32
        }";
    let trace = with_document(text, |document, span| {
        document.trace_pipeline(span, "builtin.module(func.func(cse,canonicalize))").unwrap()
    });
    let shown: String =
        trace.iter().map(|step| format!("{} {:?}\n{}\n", step.pass, step.patterns, step.text)).collect();
    expect![[r#"
         []
        func.func @f(%x: i32) -> i32 {
          %a = arith.muli %x, %x : i32
          %b = arith.muli %x, %x : i32
          %c = arith.subi %a, %b : i32
          return %c : i32
        }
        cse []
        func.func @f(%x: i32) -> i32 {
          %a = arith.muli %x, %x : i32
          %c = arith.subi %a, %a : i32
          return %c : i32
        }
        canonicalize [("fold", 1)]
        func.func @f(%x: i32) -> i32 {
          %c = arith.constant 0 : i32
          return %c : i32
        }
    "#]]
    .assert_eq(&shown);
}

#[test]
fn edits_use_the_line_breaks_of_the_file() {
    let text = "func.func private @g(%x: i32) -> i32 {\r\n  %a = arith.muli %x, %x : i32\r\n  %b = arith.addi %a, %x : i32\r\n  return %b : i32\r\n}\r\n\
                func.func @f(%x: i32) -> i32 {\r\n  %r = $0call @g(%x) : (i32) -> i32\r\n  return %r : i32\r\n}";
    let new = with_document(text, |document, span| {
        edited(document, &document.resolve_action(span, "Inline call").unwrap().edits)
    });
    assert!(
        new.contains("{\r\n  %a = arith.muli %x, %x : i32\r\n  %r = arith.addi %a, %x : i32\r\n  return %r"),
        "{new:?}"
    );
}

#[test]
fn a_rewrite_in_a_huge_function_reaches_its_distant_uses() {
    let filler = |name: &str| {
        (0..2000).map(|number| format!("  %{name}{number} = arith.muli %x, %x : i32\n")).collect::<String>()
    };
    let before = filler("a");
    let after = filler("b");
    let function = |middle: &str, used: &str| {
        format!(
            "func.func @f(%x: i32) -> i32 {{\n  %zero = arith.constant 0 : i32\n{before}{middle}{after}  return {used} : i32\n}}\n"
        )
    };
    let first = "  %same = arith.addi %a7, %zero : i32\n";
    let second = "  %twin = arith.addi %a7, %zero : i32\n";
    let user = |value: &str| format!("  %user = arith.muli {value}, %x : i32\n");
    let text = function(&format!("$0{first}{second}$0{}", user("%same")), "%twin");
    for (action, kept, used) in [("Canonicalize selection", "", "%a7"), ("Run cse", first, "%same")] {
        let new = with_document(&text, |document, span| {
            edited(document, &document.resolve_action(span, action).unwrap().edits)
        });
        assert!(new == function(&format!("{kept}{}", user(used)), used), "{action}");
    }
}

#[test]
fn a_masked_op_keeps_its_short_form() {
    check_action(
        "Canonicalize",
        "
        func.func @f(%v: vector<2xi32>, %m: vector<2xi1>, %x: i32) -> i32 {
          $0%same = arith.andi %x, %x : i32$0
          %r = vector.mask %m { vector.reduction <xor>, %v, %same : vector<2xi32> into i32 } : vector<2xi1> -> i32
          return %r : i32
        }",
        expect![[r#"
            func.func @f(%v: vector<2xi32>, %m: vector<2xi1>, %x: i32) -> i32 {
              %r = vector.mask %m { vector.reduction <xor>, %v, %x : vector<2xi32> into i32 } : vector<2xi1> -> i32
              return %r : i32
            }
        "#]],
    );
}

#[test]
fn a_sum_in_a_set_may_read_back_in_another_order() {
    check_action(
        "Canonicalize",
        "
        func.func @f(%i: index, %n: index) {$0
          affine.if affine_set<(d0)[s0] : (s0 - (s0 floordiv 4) * 2 - d0 mod 8 == 0)>(%i)[%n] {
            vector.print %i : index
          }
          return
        }",
        expect![[r#"
            func.func @f(%i: index, %n: index) {
              affine.if affine_set<()[s0, s1] : (-(s1 mod 8) + s0 - (s0 floordiv 4) * 2 == 0)>()[%n, %i] {
                vector.print %i : index
              }
              return
            }
        "#]],
    );
}

#[test]
fn a_sum_in_a_set_may_read_back_simpler() {
    let text = "
        func.func @f(%n: index) {$0
          affine.if affine_set<(d0)[s0] : ((s0 + (-1 + s0)) mod 2 == 0)>(%n)[%n] {
            vector.print %n : index
          }
          return
        }";
    check_action(
        "Canonicalize",
        text,
        expect![[r#"
        func.func @f(%n: index) {
          affine.if affine_set<()[s0] : ((s0 + s0 - 1) mod 2 == 0)>()[%n] {
            vector.print %n : index
          }
          return
        }
    "#]],
    );
}

#[test]
fn a_preview_shows_changed_locations() {
    let text = "func.func @f() {\n  $0return loc(\"r\")\n}";
    let trace = with_document(text, |document, span| document.trace_pipeline(span, "strip-debuginfo").unwrap());
    assert_eq!(trace[1].text, "func.func @f() {\n  return\n}");
}

#[test]
fn an_op_whose_folds_are_not_known_is_not_called_simple() {
    let text = "
        func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
          $0%same = stablehlo.reshape %x : (tensor<4xf32>) -> tensor<4xf32>$0
          return %same : tensor<4xf32>
        }";
    check_action(
        "Canonicalize",
        text,
        expect![
            "disabled: nothing was simplified, but the folds and patterns of 'stablehlo.reshape' are not known here"
        ],
    );
}
