//! Making masks, and `vector.mask`, which applies one to an op.

use mlir_core::def::{BlockCount, Dialect, Standing, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{AffineExpr, NewOp, Op, RegionId, Type, ensure};
use mlir_passes::AltersBody;
use mlir_syntax::{DeclareSyntax, Expressible, Parsed, Parser, Printer};

use super::kinds::{any_mask, ranked_mask};
use super::shape::{Dim, dims, integers, rank, vector_of};
use super::transfer;
use crate::common::{attrs, types};

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .op("vector.constant_mask", "A mask that enables a constant number of lanes along each dimension")
        .attr("mask_dim_sizes", attrs::dense_array(Type::I64))
        .result("", any_mask())
        .traits(Traits::PURE)
        .format("$mask_dim_sizes attr-dict `:` type(results)")
        .verifier(verify_constant);
    dialect
        .op("vector.create_mask", "A mask that enables a computed number of lanes along each dimension")
        .variadic_operand("operands", types::index())
        .result("", any_mask())
        .traits(Traits::PURE)
        .format("$operands attr-dict `:` type(results)")
        .verifier(verify_created);
    dialect
        .op("vector.mask", "Runs one op on the lanes that a mask enables")
        .operand("mask", ranked_mask())
        .optional_operand("passthru", types::any())
        .variadic_result("results", types::any())
        .region("maskRegion", BlockCount::Exactly(1))
        .ends_with("vector.yield")
        .traits(Traits::RECURSIVE_EFFECTS | Traits::NO_REGION_ARGUMENTS)
        .syntax(parse, print)
        .with(Expressible::new(has_plain_yield))
        .with(AltersBody)
        .verifier(verify);
    dialect
        .op("vector.yield", "Ends a region of a vector op with these values")
        .variadic_operand("operands", types::any())
        .traits(Traits::PURE | Traits::RETURN_LIKE | Traits::TERMINATOR)
        .format("attr-dict ($operands^ `:` type($operands))?");
}

fn verify_constant(op: Op, v: &mut Verifier) -> Option<()> {
    let (dims, bounds) = (dims(op.result(0).ty()), integers(op, "mask_dim_sizes")?);
    if dims.is_empty() {
        crate::require_that!(v, bounds.len() == 1, "array attr must have length 1 for 0-D vectors");
        crate::require_that!(v, matches!(bounds[0], 0 | 1), "mask dim size must be either 0 or 1 for 0-D vectors");
        return Some(());
    }
    ensure!(v, bounds.len() == dims.len(), "must specify array attr of size equal vector result rank");
    for (&bound, dim) in bounds.iter().zip(dims) {
        ensure!(v, (0..=dim.size).contains(&bound), "array attr of size out of bounds of vector result dimension size");
        ensure!(
            v,
            !dim.scalable || bound == 0 || bound == dim.size,
            "only supports 'none set' or 'all set' scalable dimensions"
        );
    }
    ensure!(
        v,
        !bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0),
        "expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim"
    );
    Some(())
}

fn verify_created(op: Op, v: &mut Verifier) -> Option<()> {
    let (rank, count) = (rank(op.result(0).ty()), op.operands().len());
    ensure!(v, rank > 0 || count == 1, "must specify exactly one operand for 0-D create_mask");
    ensure!(v, rank == 0 || count == rank, "must specify an operand for each result vector dimension");
    Some(())
}

/// `%mask, %passthru { op } {…} : type -> types`
fn parse(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let mask = p.operand()?;
    let passthru = if p.eat(",") { Some(p.operand()?) } else { None };
    let region = p.whole_region()?;
    op.regions.push(region);
    yield_results(p, region)?;
    p.attr_dict(op)?;
    let ty = p.colon_type()?;
    op.results = p.arrow_types()?;
    p.resolve_all(op, &[mask], ty);
    match (passthru, op.results.first()) {
        (None, _) => Ok(()),
        (Some(passthru), Some(&ty)) => p.resolve(op, &[passthru], &[ty]),
        (Some(_), None) => p.error(p.name_span(), "expects a result if passthru operand is provided"),
    }
}

/// Ends a region of one op by yielding that op's results.
fn yield_results(p: &mut Parser, region: RegionId) -> Parsed {
    let entry = p.ir().region(region).entry().map(|block| block.id);
    let block = entry.unwrap_or_else(|| p.ir().append_block(region));
    let only = p.ir().block(block).first_op().filter(|op| op.next().is_none() && !op.is("vector.yield"));
    match only.map(|only| only.results().ids()) {
        Some(operands) => {
            let def = p.op_def("vector.yield")?;
            p.create(def, &mut NewOp { operands, ..NewOp::default() }, block);
        }
        None => p.terminate(block, "vector.yield"),
    }
    Ok(())
}

fn print(p: &mut Printer, op: Op) {
    p.text(" ").values(op.operands()).text(" { ").list(op.region(0).ops().next(), Printer::inline_op).text(" }");
    p.attr_dict(op, &[]).text(" : ").ty(op.operand(0).ty());
    if !op.results().is_empty() {
        p.text(" -> ").types(op.results().types());
    }
}

/// Whether the yield that the syntax leaves out is the one that the parser would add.
fn has_plain_yield(op: Op) -> bool {
    let Some(masked) = masked_op(op) else { return true };
    masked.next().is_some_and(|last| last.attrs().is_empty() && last.operands().eq(masked.results()))
}

/// The op that a `vector.mask` applies its mask to.
pub(super) fn masked_op(mask: Op<'_>) -> Option<Op<'_>> {
    mask.region(0).ops().next().filter(|first| first.next().is_some())
}

fn is_maskable(op: Op) -> bool {
    const MASKABLE: [&str; 7] =
        ["contract", "gather", "multi_reduction", "outerproduct", "reduction", "transfer_read", "transfer_write"];
    op.name().strip_prefix("vector.").is_some_and(|name| MASKABLE.contains(&name)) || op.has_tag("MaskableOpInterface")
}

/// The type of the mask that an op takes, if the op is sound enough to say.
fn expected_mask(op: Op) -> Option<Type> {
    let dims = match op.name() {
        "vector.transfer_read" | "vector.transfer_write" => {
            return transfer::mask_type(transfer::vector_type(op), op.attr("permutation_map")?.as_affine_map()?);
        }
        "vector.reduction" | "vector.multi_reduction" => dims(op.operand(0).ty()),
        "vector.gather" | "vector.outerproduct" => dims(op.result(0).ty()),
        "vector.contract" => {
            let maps = op.attr("indexing_maps")?.as_array()?;
            let extent = |dim: u32| -> Option<Dim> {
                [1, 0].into_iter().find_map(|side| {
                    let results = &maps.get(side)?.as_affine_map()?.results;
                    dims(op.operand(side).ty())
                        .get(results.iter().position(|own| *own == AffineExpr::Dim(dim))?)
                        .copied()
                })
            };
            (0..maps.first()?.as_affine_map()?.dims).map(extent).collect::<Option<_>>()?
        }
        _ => return None,
    };
    Some(vector_of(dims, Type::I1))
}

fn verify(op: Op, v: &mut Verifier) -> Option<()> {
    let block = op.region(0).entry()?;
    ensure!(v, block.ops().nth(2).is_none(), "expects only one operation to mask");
    let yielded = block.last_op().filter(|last| last.is("vector.yield"))?.operands();
    let masked = masked_op(op);
    if masked.is_some_and(|masked| masked.def().standing != Standing::Defined) {
        return None;
    }
    ensure!(v, yielded.len() == op.results().len(), "expects number of results to match mask region yielded values");
    let masked = masked?;
    ensure!(v, is_maskable(masked), "expects a MaskableOpInterface within the mask region");
    ensure!(
        v,
        masked.results().len() == op.results().len(),
        "expects number of results to match maskable operation number of results"
    );
    ensure!(
        v,
        masked.results().eq(yielded.map(|value| value.resolved())),
        "expects all the results from the MaskableOpInterface to match all the values returned by the terminator"
    );
    ensure!(
        v,
        masked.results().types().eq(op.results().types()),
        "expects result type to match maskable operation result type"
    );
    let expected = expected_mask(masked)?;
    ensure!(v, op.operand(0).ty() == expected, "expects a '{expected}' mask for the maskable operation");
    let passthru = op.operands().get(1)?;
    let has_lanes_to_fill =
        matches!(masked.name(), "vector.gather" | "vector.transfer_read") || masked.def().dialect() != "vector";
    ensure!(v, has_lanes_to_fill, "doesn't expect a passthru argument for this maskable operation");
    ensure!(v, passthru.ty() == op.result(0).ty(), "expects passthru type to match result type");
    Some(())
}
