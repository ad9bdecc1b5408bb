use mlir_core::{AffineExpr, AffineOp, Attr};
use proptest::prelude::*;

use super::rules::evaluate;
use crate::testing::{Function, round_trip, transforms};

const F: Function = Function { arguments: "%m: memref<?xindex>, %a: index, %b: index" };

#[test]
fn prints_loops_conditions_and_accesses() {
    round_trip(
        "func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
           %0 = affine.for %arg3 = max affine_map<(d0) -> (d0, 1)>(%arg1) to %arg1 step 2 iter_args(%arg4 = %arg2) -> (f32) {
             affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%arg3)[%arg1] {
               affine.store %arg4, %arg0[%arg3 * 2 + symbol(%arg1)] : memref<?xf32>
             }
             affine.yield %arg4 : f32
           }
           %1 = affine.parallel (%arg3, %arg4) = (0, 0) to (min(%arg1, 8), %arg1) step (2, 1) reduce (\"addf\") -> (f32) {
             %3 = affine.vector_load %arg0[%arg3] : memref<?xf32>, vector<2xf32>
             affine.dma_wait %arg0[%arg4], %arg1 : memref<?xf32>
             affine.yield %arg2 : f32
           }
           %2 = affine.linearize_index [%arg1, %arg1] by (4) : index
           return
         }",
    );
}

#[test]
fn rejects_inputs_that_are_not_affine() {
    let in_loop = |ops: &str| format!("affine.for %i = 0 to 8 {{\n{ops}\n}}");
    F.rejects(&[
        (&in_loop("%0 = affine.load %m[symbol(%i)] : memref<?xindex>"), "operand cannot be used as a symbol"),
        (
            &in_loop("%0 = affine.load %m[%i] : memref<?xindex>\n%1 = affine.load %m[%0] : memref<?xindex>"),
            "operand cannot be used as a dimension id",
        ),
        (
            &in_loop("%0 = affine.apply affine_map<()[s] -> (s)>()[%i]"),
            "dimensional operand cannot be used as a symbol",
        ),
        ("affine.for %i = affine_map<() -> (0, 1)>() to 8 {\n}", "requires 'max' prefix"),
        ("affine.for %i = 0 to #missing() {\n}", "undefined symbol alias id 'missing'"),
    ]);
}

#[test]
fn composes_maps_and_uses_loop_bounds() {
    let tiled = |ops: &str| format!("affine.for %i = 0 to 64 step 8 {{\naffine.for %j = 0 to 8 {{\n{ops}\n}}\n}}");
    F.canonicalizes(&[
        (
            &tiled(
                "%0 = affine.apply affine_map<(x, y) -> (x + y)>(%i, %j)
                 affine.store %a, %m[%0 mod 8] : memref<?xindex>",
            ),
            &tiled("affine.store %a, %m[%j] : memref<?xindex>"),
        ),
        (
            "%0 = affine.min affine_map<()[s] -> (s, 4)>()[%a]\n%r = affine.min affine_map<()[s] -> (s, 4)>()[%0]\n-> index",
            "%r = affine.min affine_map<()[s] -> (4, s)>()[%a]",
        ),
        (
            "%r = affine.for %i = 0 to 3 iter_args(%x = %a) -> index {\naffine.yield %b : index\n}
             affine.store %r, %m[0] : memref<?xindex>",
            "affine.store %b, %m[0] : memref<?xindex>",
        ),
    ]);
}

#[test]
fn cancels_digits_only_where_they_are_disjoint() {
    let joined = |promise: &str| {
        format!(
            "%0 = affine.linearize_index {promise} [%a, %b] by (4, 8) : index
             %1:2 = affine.delinearize_index %0 into (4, 8) : index, index
             affine.store %1#1, %m[0] : memref<?xindex>"
        )
    };
    F.canonicalizes(&[(&joined("disjoint"), "affine.store %b, %m[0] : memref<?xindex>")]);
    F.keeps(&[&joined("")]);
}

#[test]
fn does_not_inline_where_a_symbol_would_vary() {
    let text = "func.func @callee(%m: memref<?xindex>, %n: index) {
                  affine.store %n, %m[symbol(%n)] : memref<?xindex>
                  return
                }
                func.func @f(%m: memref<?xindex>) {
                  affine.for %i = 0 to 8 {
                    func.call @callee(%m, %i) : (memref<?xindex>, index) -> ()
                  }
                  return
                }";
    transforms("inline", text, text);
}

fn expression() -> impl Strategy<Value = AffineExpr> {
    let positive = || prop_oneof![(0..2u32).prop_map(AffineExpr::Symbol), (1..9i64).prop_map(AffineExpr::Constant)];
    prop_oneof![(0..2u32).prop_map(AffineExpr::Dim), positive()].prop_recursive(4, 24, 2, move |inner| {
        let scaling = prop::sample::select(&[AffineOp::Mul, AffineOp::Mod, AffineOp::FloorDiv, AffineOp::CeilDiv]);
        prop_oneof![
            (inner.clone(), inner.clone(), -2..3i64).prop_map(|(a, b, factor)| a + b * factor),
            (scaling, inner, positive()).prop_map(|(op, a, b)| AffineExpr::binary(op, a, b)),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(5000))]

    #[test]
    fn simplifying_keeps_the_value(expr in expression(), inputs in [-40..40i64, -40..40, 1..9, 1..9]) {
        let inputs = inputs.map(|input| Some(Attr::index(input)));
        prop_assert_eq!(evaluate(&super::simplify(&expr), 2, &inputs).ok(), evaluate(&expr, 2, &inputs).ok());
    }
}
