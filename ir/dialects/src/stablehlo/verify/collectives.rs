//! Ops that exchange tensors among the devices of each group.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op, Type, Types, ensure, sizes_agree};

use super::reducer::check_scalar_reducer;
use super::{Listed, check_results, compatible_elements, divides, is_dim, repeated, shapes_agree, without};
use crate::require_that;
use crate::stablehlo::attributes::CHANNEL;
use crate::stablehlo::views::{Computing, Dims, dense_integers, integer};

/// What fills up a group that is smaller than the others.
const NO_REPLICA: i64 = -1;

fn uses_global_ids(op: Op) -> bool {
    op.attr("use_global_device_ids").is_some()
}

/// That the groups hold each replica once. Groups that are given by the axes of a mesh are not read.
pub fn replica_groups(op: Op, verifier: &mut Verifier) -> Option<()> {
    let groups = op.attr("replica_groups")?;
    require_that!(verifier, groups.as_dense()?.ty().rank()? == 2, "replica groups should be a rank 2 tensor");
    let mut ids = dense_integers(groups)?;
    require_that!(
        verifier,
        !ids.is_empty() || !uses_global_ids(op),
        "if `use_global_device_ids` is set, the replica groups cannot be empty"
    );

    ids.retain(|id| *id != NO_REPLICA);
    if let Some(id) = repeated(&ids) {
        return verifier.error(format_args!("replica id #{id} seen more than once")).stop();
    }
    ids.sort_unstable();
    for id in 0..ids.len() as i64 {
        require_that!(verifier, ids.binary_search(&id).is_ok(), "replica id #{id} not seen in replica groups");
    }
    Some(())
}

/// That no group is smaller than another.
pub fn full_groups(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ids = dense_integers(op.attr("replica_groups")?)?;
    require_that!(verifier, !ids.contains(&NO_REPLICA), "Invalid replica id -1");
    Some(())
}

fn channel_id(op: Op) -> Option<i64> {
    let Some(channel) = op.attr("channel_handle") else { return Some(0) };
    channel.as_instance(CHANNEL.name)?.param("handle")?.as_i64()
}

pub fn reducing_channel(op: Op, verifier: &mut Verifier) -> Option<()> {
    let id = channel_id(op)?;
    require_that!(
        verifier,
        id > 0 || !uses_global_ids(op),
        "channel_id must be positive when useGlobalDeviceIds is set but got: {id}"
    );
    Some(())
}

/// Gives the element that the devices' elements are combined in.
fn check_computation(op: Op, verifier: &mut Verifier, operand: Type) -> Option<Type> {
    let accumulators = check_scalar_reducer(verifier, Computing(op).computation(), &[operand], &[operand])?;
    Some(accumulators.first()?.element())
}

/// The types of the operands, less the last if that says which device is the root for each.
fn checked_data(op: Op, verifier: &mut Verifier) -> Option<Types> {
    let mut types: Types = op.operands().types().collect();
    let name = op.name().trim_start_matches("stablehlo.");
    if op.attr("has_dynamic_root").is_none() {
        require_that!(verifier, !types.is_empty(), "{name} requires at least one data operand");
        return Some(types);
    }

    require_that!(
        verifier,
        types.len() >= 2,
        "{name} with has_dynamic_root=true requires at least two operands (data + root)"
    );
    let roots = types.pop()?;
    require_that!(
        verifier,
        roots.rank() == Some(1) && roots.element().is_integer() && roots.element().width() == Some(32),
        "last operand of {name} with has_dynamic_root=true must be a rank-1 i32 tensor"
    );
    require_that!(
        verifier,
        shapes_agree(roots.shape()?, &[types.len() as i64]),
        "last operand of {name} with has_dynamic_root=true must have the same number of elements as data operands \
         ({}), but got {}",
        types.len(),
        Listed(roots.shape()?)
    );
    Some(types)
}

pub fn collective_broadcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let data = checked_data(op, verifier)?;
    check_results(op, verifier, data.iter().copied())
}

/// `all_reduce` or `collective_reduce`.
pub fn collective_reduce(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut types = checked_data(op, verifier)?;
    for ty in &mut types {
        *ty = ty.with_element(check_computation(op, verifier, *ty)?);
    }
    check_results(op, verifier, types.iter().copied())
}

pub fn reduce_scatter(op: Op, verifier: &mut Verifier) -> Option<()> {
    let operand = op.only_operand().ty();
    let element = check_computation(op, verifier, operand)?;
    let from = operand.shape()?;
    let to = op.result_type().shape()?;
    let along = integer(op, "scatter_dimension")?;
    require_that!(verifier, from.len() == to.len(), "operand and result should have same rank");
    require_that!(verifier, is_dim(along, from.len()), "scatter dim should be less than operand/result rank");

    let whole = from[along as usize];
    let part = to[along as usize];
    if part != DYNAMIC && whole != DYNAMIC {
        for (noun, size) in [("result", part), ("operand", whole)] {
            require_that!(verifier, size != 0, "{noun} dimension size at scatter_dimension cannot be zero");
        }
    }
    require_that!(
        verifier,
        divides(part, whole),
        "operand scatter dimension has size {whole}, expected to be a multiple of result scatter dimension size {part}"
    );
    for (from, to) in without(from, &[along]).into_iter().zip(without(to, &[along])) {
        require_that!(
            verifier,
            sizes_agree(from, to),
            "non scatter dimensions should be same for operand ({from}) and result ({to})"
        );
    }

    let given = op.result_type().element();
    require_that!(
        verifier,
        compatible_elements(element, given) || (element.is_float() && given.is_float()),
        "result element-type is expected to be '{element}', but got '{given}'"
    );
    Some(())
}

pub fn pairwise_elements(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, op.operands().len() == op.results().len(), "requires the same number of operands and results");
    for (index, (operand, result)) in op.operands().types().zip(op.results().types()).enumerate() {
        ensure!(
            verifier,
            compatible_elements(operand, result),
            "requires the same element type for operand and result at index {index}"
        );
    }
    Some(())
}

pub fn all_gather(op: Op, verifier: &mut Verifier) -> Option<()> {
    require_that!(
        verifier,
        channel_id(op)? >= 0 || !uses_global_ids(op),
        "channel_id cannot be negative when useGlobalDeviceIds is set"
    );
    let along = integer(op, "all_gather_dim")?;
    for (operand, result) in op.operands().types().zip(op.results().types()) {
        let from = operand.shape()?;
        let to = result.shape()?;
        require_that!(verifier, is_dim(along, from.len()), "all_gather_dim must be a valid index of operand");
        let part = from[along as usize];
        require_that!(verifier, part != 0, "dimension size of operand at 'all_gather_dim' cannot be zero");
        require_that!(verifier, from.len() == to.len(), "operand and result must have the same rank");
        require_that!(
            verifier,
            shapes_agree(&without(from, &[along]), &without(to, &[along])),
            "operand and result should have the same shape except for the dimension size at 'all_gather_dim'"
        );
        let whole = to[along as usize];
        require_that!(
            verifier,
            divides(part, whole),
            "result gather dimension has size {whole}, expected to be a multiple of operand gather dimension size {part}"
        );
    }
    Some(())
}

pub fn all_to_all(op: Op, verifier: &mut Verifier) -> Option<()> {
    let count = integer(op, "split_count")?;
    if let Some(&[_, size @ (1..)]) = op.attr("replica_groups")?.as_dense().and_then(|groups| groups.ty().shape()) {
        require_that!(verifier, size == count, "group size of replica_groups must be {count}");
    }

    let mut inferred = Types::new();
    for operand in op.operands().types() {
        let mut shape = Dims::from_slice(operand.shape()?);
        let rank = shape.len();
        let mut checked_dim = |name| {
            let dim = integer(op, name)?;
            require_that!(verifier, is_dim(dim, rank), "AllToAll {name} {dim} is out-of-bounds for input rank {rank}");
            Some(dim as usize)
        };
        let split = checked_dim("split_dimension")?;
        let concatenated = checked_dim("concat_dimension")?;
        require_that!(
            verifier,
            divides(count, shape[split]),
            "split dimension has size {}, expected to be a multiple of split_count {count}",
            shape[split]
        );
        if shape[split] != DYNAMIC {
            shape[split] = shape[split].checked_div(count)?;
        }
        if shape[concatenated] != DYNAMIC {
            shape[concatenated] = shape[concatenated].checked_mul(count)?;
        }
        inferred.push(Type::tensor(&shape, operand.element()));
    }
    check_results(op, verifier, inferred.iter().copied())
}

pub fn source_target_pairs(op: Op, verifier: &mut Verifier) -> Option<()> {
    let pairs = op.attr("source_target_pairs")?;
    let shape = pairs.ty()?.shape()?;
    let rank = shape.len();
    require_that!(verifier, rank == 2, "expect source_target_pairs attribute to be of rank 2, but got rank {rank}");
    require_that!(
        verifier,
        matches!(shape, [_, 2]),
        "expect source_target_pairs attribute of shape (N, 2), but got ({})",
        Listed(shape)
    );

    let ids = dense_integers(pairs)?;
    require_that!(verifier, ids.iter().all(|&id| id >= 0), "replica ids in source_target_pairs must be >= 0.");
    for (column, noun) in ["sources", "targets"].into_iter().enumerate() {
        let ends: Dims = ids.iter().copied().skip(column).step_by(2).collect();
        require_that!(verifier, repeated(&ends).is_none(), "duplicate {noun} not allowed.");
    }
    Some(())
}
