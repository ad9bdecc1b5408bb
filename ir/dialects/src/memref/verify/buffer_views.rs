//! Verifies that each view has the type that follows from its source.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, NamedAttr, Op, Type, Types, ensure};

use crate::common::slice::{self, OFFSETS, SIZES, STRIDES};
use crate::common::strided::{Strided, has_identity_layout, is_strided};
use crate::common::{check_cast, check_dynamic_sizes, reshape};
use crate::memref::layouts;
use crate::memref::views::{ReinterpretCast, Reshape, Subview, Transpose, View};
use crate::require_that;

pub fn cast(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_cast(op, verifier, layouts::is_castable(op.only_operand().ty(), op.result_type())?)
}

pub fn memory_space_cast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = op.only_operand().ty();
    let to = op.result_type();
    check_cast(op, verifier, from.shape() == to.shape() && from.layout() == to.layout())
}

pub fn assume_alignment(op: Op, verifier: &mut Verifier) -> Option<()> {
    let alignment = op.attr("alignment")?.as_i64()?;
    ensure!(verifier, alignment.count_ones() == 1, "alignment must be power of 2");
    Some(())
}

pub fn distinct_objects(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, op.operands().types().eq(op.results().types()), "operand types and result types must match");
    ensure!(verifier, !op.operands().is_empty(), "expected at least one operand");
    Some(())
}

/// The base, an offset, and a size and a stride for each dimension.
pub fn infer_metadata(operands: &[Type], _: &[NamedAttr]) -> Option<Types> {
    let source = *operands.first()?;
    let numbers = std::iter::repeat_n(Type::INDEX, 1 + 2 * source.rank()?);
    Some([layouts::base(source)].into_iter().chain(numbers).collect())
}

pub fn subview(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = Subview(op).source().ty();
    let to = op.result_type();
    slice::verify(op, verifier, [from.rank()?; 3])?;
    require_that!(
        verifier,
        from.memory_space() == to.memory_space(),
        "different memory spaces specified for base memref type '{from}' and subview memref type '{to}'"
    );
    require_that!(verifier, is_strided(from)?, "base type '{from}' is not strided");
    let full = layouts::subview(from, [OFFSETS, SIZES, STRIDES].map(|list| slice::statics(op, list)))?;
    check_reduction(verifier, full, to)?;
    slice::verify_in_bounds(op, verifier, from.shape()?)
}

/// That `to` is `full`, but perhaps for some dimensions of size one.
fn check_reduction(verifier: &mut Verifier, full: Type, to: Type) -> Option<()> {
    require_that!(
        verifier,
        to.rank() <= full.rank(),
        "expected result rank to be smaller or equal to the source rank, but got '{to}'"
    );
    let expected = format_args!("expected result type to be '{full}' or a rank-reduced version.");
    let has_sizes = slice::dropped_dims(full.shape()?, to.shape()?).is_some();
    require_that!(verifier, has_sizes, "{expected} (mismatch of result sizes), but got '{to}'");
    let element = full.element();
    require_that!(verifier, to.element() == element, "expected result element type to be '{element}', but got '{to}'");
    let has_layout = is_strided(to)?
        && Strided::of(to)?.offset == Strided::of(full)?.offset
        && layouts::dropped_dims(full, to).is_some();
    require_that!(verifier, has_layout, "{expected} (mismatch of result layout), but got '{to}'");
    Some(())
}

pub fn reinterpret_cast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = ReinterpretCast(op).source().ty();
    let to = op.result_type();
    slice::verify(op, verifier, [1, to.rank()?, to.rank()?])?;
    let both = format_args!("specified for source type '{from}' and result memref type '{to}'");
    require_that!(verifier, from.memory_space() == to.memory_space(), "different memory spaces {both}");
    require_that!(verifier, from.element() == to.element(), "different element types {both}");

    let layout = Strided::of(to)?;
    check_listed(verifier, "size", slice::statics(op, SIZES), to.shape()?)?;
    check_listed(verifier, "offset", slice::statics(op, OFFSETS), &[layout.offset])?;
    check_listed(verifier, "stride", slice::statics(op, STRIDES), &layout.strides)
}

/// That the op lists each number that its result's type says.
fn check_listed(verifier: &mut Verifier, noun: &str, listed: &[i64], in_type: &[i64]) -> Option<()> {
    for (dim, (&listed, &in_type)) in listed.iter().zip(in_type).enumerate() {
        if in_type != DYNAMIC && listed != in_type {
            let listed = if listed == DYNAMIC { "dynamic".to_owned() } else { listed.to_string() };
            let place = if noun == "offset" { String::new() } else { format!(" in dim = {dim}") };
            let message = format!("expected result type with {noun} = {listed} instead of {in_type}{place}");
            return verifier.error(message).stop();
        }
    }
    Some(())
}

/// That the op's groups take the expanded dimensions in order, and multiply to the collapsed ones.
fn check_groups(op: Op, verifier: &mut Verifier, collapsed: &[i64], expanded: &[i64]) -> Option<()> {
    let groups = reshape::reassociation(op)?;
    let rank = collapsed.len();
    ensure!(
        verifier,
        groups.len() == rank,
        "invalid number of reassociation groups: found {}, expected {rank}",
        groups.len()
    );

    let mut next_dim = 0;
    for (index, (group, &size)) in groups.iter().zip(collapsed).enumerate() {
        let start = next_dim;
        for &dim in group {
            ensure!(verifier, dim == next_dim as i64, "reassociation indices must be contiguous");
            ensure!(verifier, next_dim < expanded.len(), "reassociation index {dim} is out of bounds");
            next_dim += 1;
        }
        let product = reshape::product(&expanded[start..next_dim]);
        ensure!(
            verifier,
            (size == DYNAMIC) == (product == DYNAMIC),
            "collapsed dim ({index}) must be dynamic if and only if reassociation group is dynamic"
        );
        ensure!(
            verifier,
            size == product,
            "collapsed dim size ({size}) must equal reassociation group size ({product})"
        );
    }

    if rank == 0 {
        let are_ones = expanded.iter().all(|&size| size == 1);
        ensure!(verifier, are_ones, "rank 0 memrefs can only be extended/collapsed with/from ones");
    } else {
        ensure!(
            verifier,
            next_dim == expanded.len(),
            "expanded rank ({}) inconsistent with number of reassociation indices ({next_dim})",
            expanded.len()
        );
    }
    Some(())
}

pub fn expand_shape(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = reshape::Regroup(op).source().ty();
    let to = op.result_type();
    let from_rank = from.rank()?;
    let to_rank = to.rank()?;
    ensure!(
        verifier,
        from_rank <= to_rank,
        "has source rank {from_rank} and result rank {to_rank}. This is not an expansion ({from_rank} > {to_rank})."
    );
    check_groups(op, verifier, from.shape()?, to.shape()?)?;
    let expected = layouts::expanded(from, to.shape()?, &reshape::groups(op)?)?;
    ensure!(verifier, expected == to, "expected expanded type to be '{expected}' but found '{to}'");

    reshape::verify_output_shape(op, verifier)?;
    let listed_sizes = slice::statics(op, reshape::OUTPUT_SHAPE);
    for (dim, (&in_type, &listed)) in to.shape()?.iter().zip(listed_sizes).enumerate() {
        ensure!(verifier, in_type == DYNAMIC || in_type == listed, "invalid output shape provided at pos {dim}");
    }
    Some(())
}

pub fn collapse_shape(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = reshape::Regroup(op).source().ty();
    let to = op.result_type();
    let from_rank = from.rank()?;
    let to_rank = to.rank()?;
    ensure!(
        verifier,
        from_rank >= to_rank,
        "has source rank {from_rank} and result rank {to_rank}. This is not a collapse ({from_rank} < {to_rank})."
    );
    check_groups(op, verifier, to.shape()?, from.shape()?)?;

    // Nothing more can be said of a dialect's own layout.
    is_strided(from)?;
    let Some(expected) = layouts::collapsed(from, &reshape::groups(op)?) else {
        return verifier.op_error("invalid source layout map or collapsing non-contiguous dims").stop();
    };
    ensure!(verifier, expected == to, "expected collapsed type to be '{expected}' but found '{to}'");
    Some(())
}

pub fn reshape(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = Reshape(op).source().ty();
    let to = op.result_type();
    let has_same_elements = from.element() == to.element();
    ensure!(verifier, has_same_elements, "element types of source and destination memref types should be the same");
    ensure!(verifier, has_identity_layout(from), "source memref type should have identity affine map");
    ensure!(verifier, has_identity_layout(to), "result memref type should have identity affine map");

    let rank = to.rank()?;
    let length = *Reshape(op).shape().ty().shape()?.first()?;
    ensure!(
        verifier,
        length != DYNAMIC,
        "cannot use shape operand with dynamic length to reshape to statically-ranked memref type"
    );
    ensure!(verifier, length == rank as i64, "length of shape operand differs from the result's memref rank");
    Some(())
}

pub fn transpose(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = Transpose(op).source().ty();
    let to = op.result_type();
    // A map that we could not read may be a permutation.
    op.attr("permutation")?.as_affine_map()?;
    let Some(order) = Transpose(op).order() else { return verifier.op_error("expected a permutation map").stop() };
    ensure!(verifier, order.len() == from.rank()?, "expected a permutation map of same rank as the input");
    let expected = layouts::canonical(layouts::transposed(from, &order)?)?;
    ensure!(
        verifier,
        layouts::canonical(to)? == expected,
        "result type '{to}' is not equivalent to the canonical transposed input type '{expected}'"
    );
    Some(())
}

pub fn view(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = View(op).source().ty();
    let to = op.result_type();
    require_that!(verifier, has_identity_layout(from), "unsupported map for base memref type '{from}'");
    require_that!(verifier, has_identity_layout(to), "unsupported map for result memref type '{to}'");
    require_that!(
        verifier,
        from.memory_space() == to.memory_space(),
        "different memory spaces specified for base memref type '{from}' and view memref type '{to}'"
    );
    check_dynamic_sizes(verifier, to, View(op).sizes().len())
}
