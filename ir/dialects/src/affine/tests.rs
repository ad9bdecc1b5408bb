use mlir_core::{AffineExpr, AffineOp, Module};
use mlir_passes::PassManager;
use mlir_syntax::ModuleText;
use proptest::prelude::*;

use super::support::applied::Applied;
use super::support::evaluate;
use crate::Builtins;
use crate::common::affine_sum::simplify;

/// How many ops are left of a chain in which each takes the one before, and another value. All of them must be small
/// enough to rewrite, since that is what bounds the cost of a link.
fn links_left(name: &str, results: &str, length: usize) -> usize {
    let link = |n| format!("%{} = {name} affine_map<(d0)[s0] -> ({results})>(%{n})[%s{n}]\n", n + 1);
    let arguments: String = (0..length).map(|n| format!(", %s{n}: index")).collect();
    let chain: String = (0..length).map(link).collect();
    let text = format!("func.func @f(%0: index{arguments}) -> index {{\n{chain}return %{length} : index\n}}");

    let mut module = Module::parse(&text, &Builtins).unwrap();
    let pipeline = crate::passes().pipeline("canonicalize{test-convergence}").unwrap();
    PassManager::new(&mut module.ir, &Builtins).run(&pipeline, module.root).unwrap();

    let mut links = 0;
    module.ir.op(module.root).walk(&mut |op| {
        if op.is(name) {
            assert!(Applied::of(op).is_some());
            links += 1;
        }
    });
    links
}

#[test]
fn long_chains_are_composed_in_pieces() {
    assert!((2..10).contains(&links_left("affine.apply", "d0 floordiv 3 + s0", 200)));
    assert!((2..10).contains(&links_left("affine.min", "d0, s0", 200)));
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
        let inputs = |index: usize| Some(inputs[index]);
        prop_assert_eq!(evaluate(&simplify(&expr), 2, &inputs).ok(), evaluate(&expr, 2, &inputs).ok());
    }
}
