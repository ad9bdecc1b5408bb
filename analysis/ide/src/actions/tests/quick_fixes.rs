//! The fixes for diagnostics.

use expect_test::expect;

use crate::testing::check_action;

#[test]
fn quick_fixes() {
    let in_function = |body: &str| format!("func.func @main(%left: i32) -> i32 {{\n  {body}\n}}");
    let returning = |op: &str| in_function(&format!("$0{op}\n  return %left : i32"));
    for misspelled in ["arith.adi %left", "arth.addi %left", "arith.addi %lefr"] {
        check_action(
            "Change to",
            &returning(&format!("%y = {misspelled}, %left : i32")),
            expect![[r#"
            func.func @main(%left: i32) -> i32 {
              %y = arith.addi %left, %left : i32
              return %left : i32
            }
        "#]],
        );
    }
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
fn a_brace_that_parts_a_use_from_its_definition_stops_all_edits() {
    let text = "func.func @f(%a: i32) -> i32 {\n  $0%k = arith.constant 5 : i32$0\n{\n  %z = arith.addi %a, %k : i32\n  return %z : i32\n}";
    crate::testing::with_document(text, |document, span| {
        let edits = |action: crate::Action| Some(document.resolve_action(span, &action.id).ok()?.edits);
        assert_eq!(document.actions(span).into_iter().filter_map(edits).flatten().collect::<Vec<_>>(), []);
        assert!(document.rename(span.start, "q").is_err());
        assert_eq!(document.lints(mlir_workspace::Level::Hint, &|_| None), []);
    });
}
