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
              // not taken
              // taken
              %t_1 = arith.muli %x, %x : i32  // squared
              func.call @sink(%t_1) : (i32) -> ()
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

#[test]
fn extracts_a_function() {
    check_action(
        "Extract into a function",
        "
        func.func @f(%x: i32) -> (i32, i1) {
          %pair:2 = arith.mului_extended %x, %x : i32
          $0%a = arith.addi %pair#1, %x : i32
          // between
          %s, %carry = arith.addui_extended %a, %a : i32, i1$0
          return %s, %carry : i32, i1
        }",
        expect![[r#"
            func.func @f(%x: i32) -> (i32, i1) {
              %pair:2 = arith.mului_extended %x, %x : i32
              %s, %carry = func.call @extracted(%pair#1, %x) : (i32, i32) -> (i32, i1)
              return %s, %carry : i32, i1
            }

            func.func private @extracted(%pair_1: i32, %x: i32) -> (i32, i1) {
              %a = arith.addi %pair_1, %x : i32
              // between
              %s, %carry = arith.addui_extended %a, %a : i32, i1
              return %s, %carry : i32, i1
            }
        "#]],
    );
    check_action(
        "Extract into",
        "func.func @f() {\n  $0%m = memref.alloca() : memref<i8>$0\n  return\n}",
        expect!["disabled: 'memref.alloca' must stay in its function"],
    );
}

#[test]
fn switches_between_the_forms() {
    let custom = "
        $0func.func @f(%n: index, %x: f32) {
          // once
          scf.for %i = %n to %n step %n {
            %y = arith.negf %x : f32  // flipped
          }
          return
        }";
    check_action(
        "Switch to generic",
        custom,
        expect![[r#"
        "func.func"() <{function_type = (index, f32) -> (), sym_name = "f"}> ({
        ^bb0(%n: index, %x: f32):
          // once
          "scf.for"(%n, %n, %n) ({
          ^bb0(%i: index):
            %y = "arith.negf"(%x) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32  // flipped
            "scf.yield"() : () -> ()
          }) : (index, index, index) -> ()
          "func.return"() : () -> ()
        }) : () -> ()
    "#]],
    );
    let generic = with_document(custom, |document, span| {
        edited(document, &document.resolve_action(span, "Switch to generic form").unwrap().edits)
    });
    check_action(
        "Switch to custom",
        &format!("$0{generic}"),
        expect![[r#"
        func.func @f(%n: index, %x: f32) {
          // once
          scf.for %i = %n to %n step %n {
            %y = arith.negf %x : f32  // flipped
          }
          return
        }
    "#]],
    );
}

#[test]
fn extracts_and_inlines_aliases() {
    let text = "// RUN: true\nfunc.func @f(%x: tensor<4x$0f32>) -> tensor<4xf32> {\n  return %x : tensor<4xf32>\n}";
    check_action(
        "Extract the type",
        text,
        expect![[r#"
        // RUN: true
        !tensor = tensor<4xf32>
        func.func @f(%x: !tensor) -> !tensor {
          return %x : !tensor
        }
    "#]],
    );
    check_action(
        "Inline !row",
        "!r$0ow = tensor<4xf32>\nfunc.func private @f(!row) -> !row",
        expect![[r#"
        func.func private @f(tensor<4xf32>) -> tensor<4xf32>
    "#]],
    );
    check_action(
        "Inline #here",
        "#here = loc(\"a\":1:2)\nfunc.func private @f() loc(#he$0re)",
        expect![[r##"
        #here = loc("a":1:2)
        func.func private @f() loc("a":1:2)
    "##]],
    );
}

#[test]
fn tidies_names_locations_and_constants() {
    let text = format!(
        "#a = loc(\"a\":1:1)\nfunc.func @f(%arg0: i32 loc(#a)) -> i32 {{\n  %0 = arith.constant 1 : i32 loc(#b)\n  \
         %1 = arith.addi %0, %arg0 {{at = loc(\"kept\")}} : i32 loc(#a)\n  %2 = arith.addi %1, %1 : i32\n  \
         $0%3 = arith.constant dense<[{}7]> : tensor<100xi8> loc(#b)\n  return %2 : i32\n}}\n#b = loc(fused[#a, \"b\"])",
        "1, ".repeat(99)
    );
    check_action(
        "Elide large",
        &text,
        expect![[r##"
        #a = loc("a":1:1)
        func.func @f(%arg0: i32 loc(#a)) -> i32 {
          %0 = arith.constant 1 : i32 loc(#b)
          %1 = arith.addi %0, %arg0 {at = loc("kept")} : i32 loc(#a)
          %2 = arith.addi %1, %1 : i32
          %3 = arith.constant dense_resource<__elided__> : tensor<100xi8> loc(#b)
          return %2 : i32
        }
        #b = loc(fused[#a, "b"])
    "##]],
    );
    let short = text.replace(&format!("[{}7]", "1, ".repeat(99)), "1");
    check_action(
        "Name the numbered",
        &short,
        expect![[r##"
        #a = loc("a":1:1)
        func.func @f(%arg0: i32 loc(#a)) -> i32 {
          %c1_i32 = arith.constant 1 : i32 loc(#b)
          %sum = arith.addi %c1_i32, %arg0 {at = loc("kept")} : i32 loc(#a)
          %sum_1 = arith.addi %sum, %sum : i32
          %cst = arith.constant dense<1> : tensor<100xi8> loc(#b)
          return %sum_1 : i32
        }
        #b = loc(fused[#a, "b"])
    "##]],
    );
    check_action(
        "Strip locations",
        &short,
        expect![[r#"
        func.func @f(%arg0: i32) -> i32 {
          %0 = arith.constant 1 : i32
          %1 = arith.addi %0, %arg0 {at = loc("kept")} : i32
          %2 = arith.addi %1, %1 : i32
          %3 = arith.constant dense<1> : tensor<100xi8>
          return %2 : i32
        }
    "#]],
    );
}

#[test]
fn a_reproducer_has_all_that_it_needs_and_no_more() {
    check_action(
        "Copy into a reproducer",
        "
        !wide = i64
        !unused = i8
        func.func private @g(!wide) -> !wide
        func.func private @h()
        func.func @f(%x: !wide, %c: i1) {
          %one = arith.constant 1 : !wide
          %other = arith.constant 2 : !wide
          scf.if %c {
            %sum = arith.addi %x, %one : !wide
            $0%r = func.call @g(%sum) : (!wide) -> !wide$0
          }
          return
        }",
        expect![[r#"
            !wide = i64
            func.func private @g(!wide) -> !wide

            func.func @reproducer(%x: i64) -> i64 {
              %one = arith.constant 1 : !wide
              %sum = arith.addi %x, %one : !wide
              %r = func.call @g(%sum) : (!wide) -> !wide
              return %r : i64
            }
        "#]],
    );
}

#[test]
fn quick_fixes() {
    let in_function = |body: &str| format!("func.func @main(%left: i32) -> i32 {{\n  {body}\n}}");
    let returning = |op: &str| in_function(&format!("$0{op}\n  return %left : i32"));
    check_action(
        "Change to",
        &returning("%y = arith.adi %left, %left : i32"),
        expect![[r#"
        func.func @main(%left: i32) -> i32 {
          %y = arith.addi %left, %left : i32
          return %left : i32
        }
    "#]],
    );
    check_action(
        "Change to",
        &returning("%y = arth.addi %left, %left : i32"),
        expect![[r#"
        func.func @main(%left: i32) -> i32 {
          %y = arith.addi %left, %left : i32
          return %left : i32
        }
    "#]],
    );
    check_action(
        "Change to",
        &returning("%y = arith.addi %lefr, %left : i32"),
        expect![[r#"
        func.func @main(%left: i32) -> i32 {
          %y = arith.addi %left, %left : i32
          return %left : i32
        }
    "#]],
    );
    check_action(
        "Change to",
        &returning("%y = arith.cmpi slr, %left, %left : i32"),
        expect![[r#"
        func.func @main(%left: i32) -> i32 {
          %y = arith.cmpi sle, %left, %left : i32
          return %left : i32
        }
    "#]],
    );
    check_action(
        "Change to",
        &returning("%y = call @mian(%left) : (i32) -> i32"),
        expect![[r#"
        func.func @main(%left: i32) -> i32 {
          %y = call @main(%left) : (i32) -> i32
          return %left : i32
        }
    "#]],
    );
    check_action(
        "Change to",
        &in_function("$0cf.br ^exut\n^exit:\n  return %left : i32"),
        expect![[r#"
        func.func @main(%left: i32) -> i32 {
          cf.br ^exit
        ^exit:
          return %left : i32
        }
    "#]],
    );
    check_action(
        "Change the type",
        &returning("%y = arith.extsi %left : i16 to i64"),
        expect![[r#"
        func.func @main(%left: i32) -> i32 {
          %y = arith.extsi %left : i32 to i64
          return %left : i32
        }
    "#]],
    );
    check_action(
        "Declare",
        &returning("%y = call @log(%left) : (i32) -> f32"),
        expect![[r#"
        func.func private @log(i32) -> f32
        func.func @main(%left: i32) -> i32 {
          %y = call @log(%left) : (i32) -> f32
          return %left : i32
        }
    "#]],
    );
    check_action(
        "Expect this error",
        &returning("%y = arith.negf %left : i32"),
        expect![[r#"
        func.func @main(%left: i32) -> i32 {
          // expected-error @below {{'arith.negf' op operand #0 must be floating-point-like, but got 'i32'}}
          %y = arith.negf %left : i32
          return %left : i32
        }
    "#]],
    );
    check_action(
        "Add 'return",
        &in_function("$0%y = arith.addi %left, %left : i32  // last"),
        expect![[r#"
        func.func @main(%left: i32) -> i32 {
          %y = arith.addi %left, %left : i32  // last
          return %y : i32
        }
    "#]],
    );
    check_action(
        "Remove the unused",
        &returning("%y = arith.addi %left, %left : i32  // idle"),
        expect![[r#"
        func.func @main(%left: i32) -> i32 {
          // idle
          return %left : i32
        }
    "#]],
    );
    check_action(
        "Remove the unreachable",
        &in_function("return %left : i32\n$0^dead:\n  cf.br ^dead"),
        expect![[r#"
        func.func @main(%left: i32) -> i32 {
          return %left : i32
        }
    "#]],
    );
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
    let (before, after) = (filler("a"), filler("b"));
    let function = |middle: &str, used: &str| {
        format!(
            "func.func @f(%x: i32) -> i32 {{\n  %zero = arith.constant 0 : i32\n{before}{middle}{after}  return {used} : i32\n}}\n"
        )
    };
    let (first, second) = ("  %same = arith.addi %a7, %zero : i32\n", "  %twin = arith.addi %a7, %zero : i32\n");
    let user = |value: &str| format!("  %user = arith.muli {value}, %x : i32\n");
    let text = function(&format!("$0{first}{second}$0{}", user("%same")), "%twin");
    for (action, kept, used) in [("Canonicalize selection", "", "%a7"), ("Run cse", first, "%same")] {
        let new = with_document(&text, |document, span| {
            edited(document, &document.resolve_action(span, action).unwrap().edits)
        });
        assert!(new == function(&format!("{kept}{}", user(used)), used), "{action}");
    }
}
