//! The products whose indexing maps may be written out: `linalg.contract` and the matrix products.

use mlir_core::def::{BlockCount, Dialect, OpDef};
use mlir_core::verify::Verifier;
use mlir_core::{AffineExpr, AffineMap, Attr, Name, Op, Value, ensure};
use mlir_syntax::{DeclareSyntax, Expressible};

use super::loops::{Indexing, Layout, Loops, projected_loops};
use super::named::{named, with_cast};
use super::payload::Payload;
use super::{attributes, body, structured, syntax};
use crate::common::types;

type Rule = fn(Op, &mut Verifier) -> Option<()>;

const MATRIX_PRODUCTS: [(Name, &str, Rule, &str); 3] = [
    ("linalg.matmul", "mnK: mK Kn mn", verify_matmul, "Adds the product of two matrices"),
    ("linalg.batch_matmul", "bmnK: bmK bKn bmn", verify_batch, "Adds a batch of products of two matrices"),
    ("linalg.batch_reduce_matmul", "BmnK: BmK BKn mn", verify_batch, "Adds the sum of a batch of matrix products"),
];

pub(super) fn declare(dialect: &mut Dialect) {
    for (name, layout, verify, summary) in MATRIX_PRODUCTS {
        let maps = Attr::array(Layout(layout).maps(&[], &[]).map(Attr::affine_map));
        let op = named(dialect, name, summary, Payload::MultiplyAdd)
            .optional_default_attr("indexing_maps", attributes::indexing_maps(), maps)
            .syntax(syntax::parse_product, syntax::print_product)
            .verifier(verify);
        let loops = Indexing::Listed(|op| Some(maps_of(default_maps(op.def())?).next()?.dims as usize));
        declare_interface(structured::declare(with_cast(op), loops));
    }
    let contract =
        dialect.op("linalg.contract", "Adds the products of two operands over the loops that the result lacks");
    structured::with_operands(contract)
        .attr("indexing_maps", attributes::indexing_maps())
        .variadic_result("result_tensors", types::shaped())
        .region("combiner", BlockCount::Exactly(1))
        .with(Payload::MultiplyAdd)
        .with(Expressible::new(body::has_implied_body))
        .syntax(syntax::parse_product, syntax::print_product)
        .verifier(verify_contract);
    let loops = Indexing::Listed(|op| Some(maps_of(op.attr("indexing_maps")?).last()?.dims as usize));
    declare_interface(structured::declare(with_cast(contract), loops));
}

pub(super) fn declare_interface(op: &mut OpDef) {
    op.tag("ContractionOpInterface").verifier(verify_interface);
}

pub(super) fn default_maps(def: &OpDef) -> Option<&Attr> {
    def.attr_def("indexing_maps")?.default.as_ref()
}

fn maps_of(maps: &Attr) -> impl Iterator<Item = &AffineMap> {
    maps.as_array().unwrap_or_default().iter().filter_map(Attr::as_affine_map)
}

/// Each map that the op has in place of the usual ones, with the usual one.
fn changed_maps(op: Op<'_>) -> Option<impl Iterator<Item = (&AffineMap, &AffineMap)>> {
    let (own, usual) = (op.attr("indexing_maps")?, default_maps(op.def())?);
    (own != usual).then(|| maps_of(own).zip(maps_of(usual)))
}

fn keeps_to(map: &AffineMap, usual: &AffineMap) -> bool {
    map.results.iter().all(|expr| usual.results.contains(expr))
}

/// Whether the map has a result for each of these loops, which depends on it.
fn follows(map: &AffineMap, loops: &[u32]) -> bool {
    let depends = |(expr, &dim): (&AffineExpr, &u32)| expr.any(&mut |part| *part == AffineExpr::Dim(dim));
    map.results.len() == loops.len() && map.results.iter().zip(loops).all(depends)
}

fn verify_matmul(op: Op, v: &mut Verifier) -> Option<()> {
    for (map, usual) in changed_maps(op)?.take(2) {
        ensure!(v, keeps_to(map, usual), "Unexpected dim expression in map result.");
        ensure!(v, map.results.len() >= 2 || follows(map, &[2]), "Invalid broadcast requested, should be (d2).");
    }
    Some(())
}

fn verify_batch(op: Op, v: &mut Verifier) -> Option<()> {
    let maps = changed_maps(op)?;
    ensure!(v, op.attr("indexing_maps")?.as_array()?.len() == 3, "Indexing_map attribute must have 3 affine maps.");
    for (operand, (map, usual)) in maps.enumerate() {
        let (results, full) = (map.results.len(), usual.results.len());
        if operand == 2 {
            ensure!(v, results == full, "expects {full} dims, but got ({results}).");
            ensure!(v, follows(map, &[0, 1, 2][3 - full..]), "Invalid output map result dimension.");
            continue;
        }
        ensure!(v, keeps_to(map, usual), "Unexpected result dim expression (outside the set of default result dims).");
        ensure!(v, results <= full, "no. of result dim expressions exceeds 3.");
        let broadcasts: [&[u32]; 3] = [&[3], &[0, 3], if operand == 0 { &[1, 3] } else { &[3, 2] }];
        ensure!(
            v,
            results == full || broadcasts.iter().any(|loops| follows(map, loops)),
            "Invalid broadcast requested."
        );
        ensure!(v, results < full || map.results[0] == AffineExpr::Dim(0), "Invalid batch dimension expression.");
    }
    Some(())
}

fn verify_contract(op: Op, v: &mut Verifier) -> Option<()> {
    let maps = op.attr("indexing_maps")?;
    // How many inputs, and how many outputs, each loop indexes.
    let mut uses = vec![[0, 0]; maps_of(maps).next()?.dims as usize];
    for (operand, (map, ty)) in maps_of(maps).zip(op.operands().types()).take(3).enumerate() {
        let Some(loops) = projected_loops(map) else {
            return v.error("provided affine_map is not a projected permutation").stop();
        };
        if ty.is_shaped() && ty.rank()? != loops.len() {
            return v.error("ranks of shaped operand and results of corresponding affine_map differ").stop();
        } else if !ty.is_shaped() && !loops.is_empty() {
            return v.error("affine_map specifies shaped access while operand has non-shaped type").stop();
        } else if map.dims as usize != uses.len() {
            return v.error("iteration spaces of provided affine_maps differ").stop();
        }
        loops.into_iter().for_each(|dim| uses[dim][operand / 2] += 1);
    }
    for (dim, counts) in uses.iter().enumerate() {
        let fault = match counts {
            [0, 0] => "not used to access any operand",
            [1, 0] => "is neither a contracting dim nor of parallel iteration type",
            _ => continue,
        };
        return v.error(format_args!("iteration space dim at index {dim} {fault}")).stop();
    }
    if uses.contains(&[2, 0]) {
        Some(())
    } else {
        v.error("'indexing_maps' do not specify a contracting dimension").stop()
    }
}

fn verify_interface(op: Op, v: &mut Verifier) -> Option<()> {
    let fault = if (op.group("inputs").len(), op.group("outputs").len()) != (2, 1) {
        "expected op with 2 inputs and 1 output"
    } else if Loops::of(op)?.maps.iter().any(|map| projected_loops(map).is_none()) {
        "expected indexing maps to be projected permutations"
    } else if !multiplies_and_adds(op)? {
        "expected add/mul op in the body"
    } else {
        return Some(());
    };
    v.error(fault).stop()
}

/// Whether the body is `out + a * b`, but for casts.
fn multiplies_and_adds(op: Op) -> Option<bool> {
    const PAIRS: [(Name, Name); 4] = [
        ("arith.addf", "arith.mulf"),
        ("arith.addi", "arith.muli"),
        ("complex.add", "complex.mul"),
        ("arith.ori", "arith.andi"),
    ];
    let block = op.region(0).entry()?;
    let binary = |value| uncast(value).defining_op().filter(|op| op.operands().len() == 2);
    let matches = || {
        let sum = binary(block.last_op()?.operands().next()?)?;
        let accumulator = sum.operands().position(|operand| uncast(operand) == block.arg(2))?;
        let product = binary(sum.operand(1 - accumulator))?;
        let factors = [0, 1].map(|index| uncast(product.operand(index)));
        let takes_inputs = factors.contains(&block.arg(0)) && factors.contains(&block.arg(1));
        (takes_inputs && PAIRS.contains(&(sum.name(), product.name()))).then_some(())
    };
    Some(matches().is_some())
}

/// What a value is a cast of. A cycle of uses is reported elsewhere, and here only ends the search.
fn uncast(value: Value) -> Value {
    let steps = std::iter::successors(Some(value), |value| {
        value.defining_op().filter(|cast| cast.operands().len() == 1).map(|cast| cast.operand(0))
    });
    steps.take(256).last().unwrap_or(value)
}
