//! The refactorings that run no pass.

use expect_test::expect;

use crate::testing::{check_action, edited, with_document};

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
