//! The ops that make masks, and `vector.mask`.

use mlir_core::def::Standing;
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Name, Op, Type, Value, Values, ensure};

use crate::require_that;
use crate::vector::support::{Dims, dims, mask_type, rank, vector_of};
use crate::vector::views::{ConstantMask, Contract, Mask, MultiReduction, Reduction, Transfer, result_position};

const MASKABLE: [Name; 7] = [
    "vector.contract",
    "vector.gather",
    "vector.multi_reduction",
    "vector.outerproduct",
    "vector.reduction",
    "vector.transfer_read",
    "vector.transfer_write",
];

pub fn constant_mask(op: Op, verifier: &mut Verifier) -> Option<()> {
    let dims = dims(op.result_type());
    let bounds = ConstantMask(op).bounds()?;
    if dims.is_empty() {
        require_that!(verifier, bounds.len() == 1, "array attr must have length 1 for 0-D vectors");
        require_that!(verifier, matches!(bounds[0], 0 | 1), "mask dim size must be either 0 or 1 for 0-D vectors");
        return Some(());
    }

    ensure!(verifier, bounds.len() == dims.len(), "must specify array attr of size equal vector result rank");
    for (&bound, dim) in bounds.iter().zip(dims) {
        ensure!(
            verifier,
            (0..=dim.size).contains(&bound),
            "array attr of size out of bounds of vector result dimension size"
        );
        ensure!(
            verifier,
            !dim.scalable || bound == 0 || bound == dim.size,
            "only supports 'none set' or 'all set' scalable dimensions"
        );
    }
    ensure!(
        verifier,
        !bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0),
        "expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim"
    );
    Some(())
}

pub fn create_mask(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = rank(op.result_type());
    let count = op.operands().len();
    ensure!(verifier, rank > 0 || count == 1, "must specify exactly one operand for 0-D create_mask");
    ensure!(verifier, rank == 0 || count == rank, "must specify an operand for each result vector dimension");
    Some(())
}

pub fn mask(op: Op, verifier: &mut Verifier) -> Option<()> {
    let masking = Mask(op);
    let block = masking.body().entry()?;
    ensure!(verifier, block.ops().nth(2).is_none(), "expects only one operation to mask");
    let yielded = block.last_op().filter(|last| last.is("vector.yield"))?.operands();
    let masked = masking.masked_op();
    if masked.is_some_and(|masked| masked.def().standing != Standing::Defined) {
        return None;
    }
    ensure!(
        verifier,
        yielded.len() == op.results().len(),
        "expects number of results to match mask region yielded values"
    );

    let masked = masked?;
    let is_maskable = MASKABLE.contains(&masked.name()) || masked.has_tag("MaskableOpInterface");
    ensure!(verifier, is_maskable, "expects a MaskableOpInterface within the mask region");
    check_masked_results(op, verifier, masked, yielded)?;
    let expected = expected_mask(masked)?;
    ensure!(verifier, masking.mask().ty() == expected, "expects a '{expected}' mask for the maskable operation");

    let passthru = masking.passthru()?;
    let has_lanes_to_fill =
        matches!(masked.name(), "vector.gather" | "vector.transfer_read") || masked.def().dialect() != "vector";
    ensure!(verifier, has_lanes_to_fill, "doesn't expect a passthru argument for this maskable operation");
    ensure!(verifier, passthru.ty() == op.results().types().next()?, "expects passthru type to match result type");
    Some(())
}

/// That the results of the masked op are yielded, and so become those of the `vector.mask`.
fn check_masked_results(op: Op, verifier: &mut Verifier, masked: Op, yielded: Values) -> Option<()> {
    ensure!(
        verifier,
        masked.results().len() == op.results().len(),
        "expects number of results to match maskable operation number of results"
    );
    ensure!(
        verifier,
        masked.results().eq(yielded.map(|value| value.resolved())),
        "expects all the results from the MaskableOpInterface to match all the values returned by the terminator"
    );
    ensure!(
        verifier,
        masked.results().types().eq(op.results().types()),
        "expects result type to match maskable operation result type"
    );
    Some(())
}

/// The type of the mask that an op takes, if the op is sound enough to say.
fn expected_mask(op: Op) -> Option<Type> {
    let dims = match op.name() {
        "vector.transfer_read" | "vector.transfer_write" => {
            let transfer = Transfer(op);
            return mask_type(transfer.vector_type(), transfer.map()?);
        }
        "vector.reduction" => dims(Reduction(op).vector().ty()),
        "vector.multi_reduction" => dims(MultiReduction(op).source().ty()),
        "vector.gather" | "vector.outerproduct" => dims(op.result_type()),
        "vector.contract" => loop_extents(Contract(op))?,
        _ => return None,
    };
    Some(vector_of(dims, Type::I1))
}

fn loop_extents(contract: Contract) -> Option<Dims> {
    let maps = contract.indexing_maps()?;
    let lhs_map = maps.first();
    let rhs_map = maps.get(1);
    let extent_in = |operand: Value, map: Option<&Attr>, dim: u32| {
        let position = result_position(map?.as_affine_map()?, dim)?;
        dims(operand.ty()).get(position).copied()
    };
    let extent = |dim| extent_in(contract.rhs(), rhs_map, dim).or_else(|| extent_in(contract.lhs(), lhs_map, dim));
    (0..lhs_map?.as_affine_map()?.dims).map(extent).collect()
}
