//! The named ops that add products of their two inputs to their output. The loops that the output lacks are summed.

use mlir_core::def::{BlockCount, Dialect};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Name, Op};
use mlir_syntax::{DeclareSyntax, Expressible};

use super::{DeclareStructured, named_op};
use crate::common::types;
use crate::linalg::support::{Indexing, Layout, Payload, default_maps, layout, maps_in};
use crate::linalg::{attributes, syntax, verify};

pub(super) fn declare(dialect: &mut Dialect) {
    declare_fixed_products(dialect);
    declare_matrix_products(dialect);
    declare_contract(dialect);
}

/// Their indexing maps cannot be changed.
fn declare_fixed_products(dialect: &mut Dialect) {
    let layout = layout! { for k: lhs[k], rhs[k] => output[] };
    product(dialect, "linalg.dot", "Adds the dot product of two vectors", layout);

    let layout = layout! { for m, k: lhs[m, k], rhs[k] => output[m] };
    product(dialect, "linalg.matvec", "Adds the product of a matrix and a vector", layout);

    let layout = layout! { for n, k: lhs[k], rhs[k, n] => output[n] };
    product(dialect, "linalg.vecmat", "Adds the product of a vector and a matrix", layout);

    let layout = layout! { for batch, m, k: lhs[batch, m, k], rhs[batch, k] => output[batch, m] };
    product(dialect, "linalg.batch_matvec", "Adds a batch of products of a matrix and a vector", layout);

    let layout = layout! { for batch, n, k: lhs[batch, k], rhs[batch, k, n] => output[batch, n] };
    product(dialect, "linalg.batch_vecmat", "Adds a batch of products of a vector and a matrix", layout);

    // `m0`, `n0` and `k0` run within a tile.
    let layout = layout! { for m, n, k, m0, n0, k0: lhs[m, k, m0, k0], rhs[n, k, n0, k0] => output[m, n, m0, n0] };
    product(dialect, "linalg.mmt4d", "Adds the product of two tiled matrices, the second transposed", layout);

    let layout = layout! {
        for batch, m, n, k, m0, n0, k0:
        lhs[batch, m, k, m0, k0], rhs[batch, n, k, n0, k0] => output[batch, m, n, m0, n0]
    };
    product(dialect, "linalg.batch_mmt4d", "Adds a batch of the products of `linalg.mmt4d`", layout);
}

fn declare_matrix_products(dialect: &mut Dialect) {
    let layout = layout! { for m, n, k: lhs[m, k], rhs[k, n] => output[m, n] };
    matrix_product(dialect, "linalg.matmul", "Adds the product of two matrices", layout, verify::matmul);
    quantized_product(dialect, "linalg.quantized_matmul", "Adds the product of two matrices with zero points", layout);

    let layout = layout! { for batch, m, n, k: lhs[batch, m, k], rhs[batch, k, n] => output[batch, m, n] };
    let summary = "Adds a batch of products of two matrices";
    matrix_product(dialect, "linalg.batch_matmul", summary, layout, verify::batch_matmul);
    quantized_product(dialect, "linalg.quantized_batch_matmul", "Adds a batch of products with zero points", layout);

    let layout = layout! { for batch, m, n, k: lhs[batch, m, k], rhs[batch, k, n] => output[m, n] };
    let summary = "Adds the sum of a batch of matrix products";
    matrix_product(dialect, "linalg.batch_reduce_matmul", summary, layout, verify::batch_matmul);
}

fn declare_contract(dialect: &mut Dialect) {
    let loop_count = |op: Op| Some(maps_in(op.attr("indexing_maps")?).last()?.dims as usize);
    dialect
        .op("linalg.contract", "Adds the products of two operands over the loops that the result lacks")
        .inputs_and_outputs()
        .attr("indexing_maps", attributes::indexing_maps())
        .cast_attr()
        .variadic_result("result_tensors", types::shaped())
        .region("combiner", BlockCount::Exactly(1))
        .with(Payload::MultiplyAdd)
        .with(Expressible::new(syntax::has_implied_body))
        .syntax(syntax::parse_product, syntax::print_product)
        .verifier(verify::contract)
        .structured(Indexing::Listed { loop_count })
        .contraction();
}

fn product(dialect: &mut Dialect, name: Name, summary: &'static str, layout: Layout) {
    named_op(dialect, name, summary, Payload::MultiplyAdd).structured(Indexing::Fixed(layout)).contraction();
}

fn quantized_product(dialect: &mut Dialect, name: Name, summary: &'static str, layout: Layout) {
    named_op(dialect, name, summary, Payload::Quantized).structured(Indexing::Fixed(layout.with_zero_points()));
}

/// The layout is only a default. An op may list other maps, to transpose or broadcast its inputs.
fn matrix_product(
    dialect: &mut Dialect,
    name: Name,
    summary: &'static str,
    layout: Layout,
    verify_maps: fn(Op, &mut Verifier) -> Option<()>,
) {
    let maps = Attr::array(layout.maps(&[], &[]).map(Attr::affine_map));
    let loop_count = |op: Op| Some(maps_in(default_maps(op.def())?).next()?.dims as usize);
    named_op(dialect, name, summary, Payload::MultiplyAdd)
        .optional_default_attr("indexing_maps", attributes::indexing_maps(), maps)
        .cast_attr()
        .syntax(syntax::parse_product, syntax::print_product)
        .verifier(verify_maps)
        .structured(Indexing::Listed { loop_count })
        .contraction();
}
