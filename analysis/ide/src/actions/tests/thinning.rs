//! In a long function an action sees only a part, and must do what it does in a short one.

use crate::testing::{edited, with_document};

#[track_caller]
fn check(title: &str, marked: &str) {
    let filler = "// Only here to make the function long.\n".repeat(1000);
    let [short, long] = ["", &filler].map(|filler| {
        with_document(&marked.replace("FILLER", filler), |document, span| {
            let action = document.actions(span).into_iter().find(|action| action.title.starts_with(title)).unwrap();
            let edits = document.resolve_action(span, &action.id).map_or(Vec::new(), |outcome| outcome.edits);
            edited(document, &edits).replace(filler, "")
        })
    });
    assert_eq!(long, short);
}

#[test]
fn a_callee_that_holds_the_selection_is_inlined_whole() {
    let text = "func.func private @sink()\nfunc.func @f() {\ncall @sink() : () -> ()\ncall$0 @f() : () -> ()\n\
        call @sink() : () -> ()\nFILLER\nreturn\n}";
    check("Inline call", text);
}

#[test]
fn an_opaque_call_is_not_taken_for_a_function() {
    let text = "func.func @f(%a: memref<*xf32>, %s: memref<1xindex>) -> index {\n%c0 = arith.constant 0 : index\n\
        %r = memref.reshape %a(%s) : (memref<*xf32>, memref<1xindex>) -> memref<?xf32>\nmy.call @mutate() : () -> ()\n\
        $0%d = memref.dim %r, %c0 : memref<?xf32>$0\nFILLER\nreturn %d : index\n}";
    check("Canonicalize", text);
}

#[test]
fn an_op_is_not_taken_for_the_last_of_its_block() {
    let text = "func.func private @use(memref<9xi32>)\nfunc.func @f() {\n$0memref.alloca_scope {\n\
        %a = memref.alloca() : memref<9xi32>\nfunc.call @use(%a) : (memref<9xi32>) -> ()\n}$0\n\
        call @f() : () -> ()\nFILLER\nreturn\n}";
    check("Canonicalize", text);
}
