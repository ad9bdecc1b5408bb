use crate::testing::{rejects, round_trip};

#[test]
fn prints_loops_and_branches() {
    round_trip(
        "func.func @f(%arg0: index, %arg1: i1, %arg2: i32) {
           %0 = scf.for unsigned %arg3 = %arg2 to %arg2 step %arg2 iter_args(%arg4 = %arg1) -> (i1)  : i32 {
             scf.if %arg4 {
             } else {
             }
             scf.yield %arg4 : i1
           }
           %1 = scf.while (%arg3 = %arg1) : (i1) -> i1 {
             scf.condition(%arg3) %arg3 : i1
           } do {
           ^bb0(%arg3: i1):
             scf.yield %arg3 : i1
           }
           scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) {
             scf.reduce
           }
           scf.forall (%arg3, %arg4) in (4, %arg0) {
           }
           scf.index_switch %arg0
           case 2 {
             scf.yield
           }
           default {
           }
           return
         }",
    );
}

#[test]
fn rejects_what_a_region_cannot_pass_on() {
    let with_arguments = |op: &str| format!("func.func @f(%n: index, %c: i1) {{\n  %0 = {op}\n  return\n}}");
    for (op, error) in [
        ("scf.if %c -> i1 { scf.yield %c : i1 }", "must have an else block if defining values"),
        ("scf.execute_region -> i1 { scf.yield %n : index }", "along control flow edge"),
        (
            "scf.for %i = %n to %n step %n iter_args(%a = %c) -> i1 { scf.yield %i : index }",
            "0-th region iter_arg and 0-th yielded value have different type: 'i1' != 'index'",
        ),
    ] {
        rejects(&with_arguments(op), error);
    }
}
