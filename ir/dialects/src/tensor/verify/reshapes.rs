//! The verifiers of the ops that give the same elements another type.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op, Type, ensure};

use crate::common::{check_cast, reshape};
use crate::tensor::support::counts_may_agree;
use crate::tensor::views::{Bitcast, Cast, CollapseShape, ExpandShape, Reshape};

pub fn cast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = Cast(op).source().ty();
    let to = op.result_type();
    check_cast(op, verifier, from.element() == to.element() && from.has_compatible_shape(to))
}

pub fn bitcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = Bitcast(op).source().ty();
    let to = op.result_type();
    check_cast(op, verifier, from.element().width() == to.element().width() && from.has_compatible_shape(to))
}

pub fn reshape(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = Reshape(op).source().ty();
    let to = op.result_type();
    let size_count = *Reshape(op).shape().ty().shape()?.first()?;
    ensure!(
        verifier,
        from.element() == to.element(),
        "element types of source and destination tensor types should be the same"
    );

    let rank = to.rank()?;
    ensure!(
        verifier,
        counts_may_agree(from, to),
        "source and destination tensor should have the same number of elements"
    );
    ensure!(
        verifier,
        size_count != DYNAMIC,
        "cannot use shape operand with dynamic length to reshape to statically-ranked tensor type"
    );
    ensure!(verifier, size_count == rank as i64, "length of shape operand differs from the result's tensor rank");
    Some(())
}

pub fn expand_shape(op: Op, verifier: &mut Verifier) -> Option<()> {
    reshape::verify_output_shape(op, verifier)?;
    let expanded = op.result_type();
    let collapsed = ExpandShape(op).source().ty();
    check_reassociation(op, verifier, expanded, collapsed)?;
    check_collapsed_type(op, verifier, expanded, collapsed)
}

pub fn collapse_shape(op: Op, verifier: &mut Verifier) -> Option<()> {
    let has_empty_group = reshape::groups(op)?.iter().any(|group| group.is_empty());
    ensure!(verifier, !has_empty_group, "reassociation indices must not be empty");
    let expanded = CollapseShape(op).source().ty();
    let collapsed = op.result_type();
    check_reassociation(op, verifier, expanded, collapsed)?;
    check_collapsed_type(op, verifier, expanded, collapsed)
}

/// That there is a group for each collapsed dimension, and that together they list the expanded ones in order.
fn check_reassociation(op: Op, verifier: &mut Verifier, expanded: Type, collapsed: Type) -> Option<()> {
    let groups = reshape::reassociation(op)?;
    let expanded_rank = expanded.rank()?;
    let collapsed_rank = collapsed.rank()?;
    ensure!(
        verifier,
        expanded_rank >= collapsed_rank,
        "expected the expanded type, '{expanded}' to have a higher (or same) rank than the collapsed type, \
         '{collapsed}'."
    );
    ensure!(
        verifier,
        collapsed_rank == groups.len(),
        "expected collapsed rank ({collapsed_rank}) to equal the number of reassociation maps ({}).",
        groups.len()
    );

    let listed_rank = groups.iter().flatten().max().map_or(1, |last| last.saturating_add(1));
    ensure!(
        verifier,
        groups.is_empty() || listed_rank == expanded_rank as i64,
        "expected reassociation map #0 to have size equal to the expanded rank ({expanded_rank}), but it is  \
         {listed_rank}."
    );
    let mut expected_dims = 0..;
    for (index, group) in groups.iter().enumerate() {
        let is_contiguous = group.iter().all(|&dim| expected_dims.next() == Some(dim));
        ensure!(verifier, is_contiguous, "expected reassociation map #{index} to be valid and contiguous.");
    }
    Some(())
}

fn check_collapsed_type(op: Op, verifier: &mut Verifier, expanded: Type, collapsed: Type) -> Option<()> {
    let shape = collapsed.shape()?;
    let expected_shape = reshape::collapsed_shape(expanded.shape()?, &reshape::groups(op)?)?;
    for (dim, (&expected, &size)) in expected_shape.iter().zip(shape).enumerate() {
        ensure!(
            verifier,
            size == expected || expected != DYNAMIC,
            "expected dimension {dim} of collapsed type to be dynamic since one or more of the corresponding \
             dimensions in the expanded type is dynamic"
        );
        ensure!(
            verifier,
            size == expected,
            "expected dimension {dim} of collapsed type to be static value of {expected}"
        );
    }
    ensure!(
        verifier,
        expanded.element() == collapsed.element(),
        "expected collapsed type to be '{}', but got '{collapsed}'",
        Type::tensor(shape, expanded.element())
    );
    Some(())
}
