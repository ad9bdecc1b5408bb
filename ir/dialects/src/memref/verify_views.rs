//! Verifies that each view has the type that follows from its source.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op, Type, ensure};

use super::layouts;
use crate::common::slice::{self, OFFSETS, SIZES, STRIDES};
use crate::common::strided::{Strided, has_identity_layout, is_strided};
use crate::common::{check_dynamic_sizes, reshape};
use crate::require_that;

fn ends(op: Op) -> (Type, Type) {
    (op.operand(0).ty(), op.result(0).ty())
}

pub(super) fn subview(op: Op, v: &mut Verifier) -> Option<()> {
    let (from, to) = ends(op);
    slice::verify(op, v, [from.rank()?; 3])?;
    require_that!(
        v,
        from.memory_space() == to.memory_space(),
        "different memory spaces specified for base memref type '{from}' and subview memref type '{to}'"
    );
    require_that!(v, is_strided(from)?, "base type '{from}' is not strided");
    let full = layouts::subview(from, [OFFSETS, SIZES, STRIDES].map(|list| slice::statics(op, list)))?;
    require_that!(
        v,
        to.rank() <= full.rank(),
        "expected result rank to be smaller or equal to the source rank, but got '{to}'"
    );
    let expected = format_args!("expected result type to be '{full}' or a rank-reduced version.");
    let has_sizes = slice::dropped_dims(full.shape()?, to.shape()?, false).is_some();
    require_that!(v, has_sizes, "{expected} (mismatch of result sizes), but got '{to}'");
    let element = from.element();
    require_that!(v, to.element() == element, "expected result element type to be '{element}', but got '{to}'");
    let has_layout = is_strided(to)?
        && Strided::of(to)?.offset == Strided::of(full)?.offset
        && layouts::dropped_dims(full, to).is_some();
    require_that!(v, has_layout, "{expected} (mismatch of result layout), but got '{to}'");
    slice::verify_in_bounds(op, v, from.shape()?)
}

pub(super) fn reinterpret_cast(op: Op, v: &mut Verifier) -> Option<()> {
    let (from, to) = ends(op);
    slice::verify(op, v, [1, to.rank()?, to.rank()?])?;
    let both = format_args!("specified for source type '{from}' and result memref type '{to}'");
    require_that!(v, from.memory_space() == to.memory_space(), "different memory spaces {both}");
    require_that!(v, from.element() == to.element(), "different element types {both}");
    let layout = Strided::of(to)?;
    for (noun, list, typed) in
        [("size", SIZES, to.shape()?), ("offset", OFFSETS, &[layout.offset]), ("stride", STRIDES, &layout.strides)]
    {
        let mut pairs = slice::statics(op, list).iter().zip(typed).enumerate();
        if let Some((dim, (&listed, typed))) = pairs.find(|(_, (listed, typed))| **typed != DYNAMIC && listed != typed)
        {
            let listed = if listed == DYNAMIC { "dynamic".to_owned() } else { listed.to_string() };
            let place = if list == OFFSETS { String::new() } else { format!(" in dim = {dim}") };
            return v
                .error(format_args!("expected result type with {noun} = {listed} instead of {typed}{place}"))
                .stop();
        }
    }
    Some(())
}

fn check_groups(op: Op, v: &mut Verifier, collapsed: &[i64], expanded: &[i64]) -> Option<()> {
    let groups = reshape::reassociation(op)?;
    let (found, rank, mut next) = (groups.len(), collapsed.len(), 0);
    ensure!(v, found == rank, "invalid number of reassociation groups: found {found}, expected {rank}");
    for (index, (group, &size)) in groups.iter().zip(collapsed).enumerate() {
        for &dim in group {
            ensure!(v, dim == next as i64, "reassociation indices must be contiguous");
            ensure!(v, next < expanded.len(), "reassociation index {dim} is out of bounds");
            next += 1;
        }
        let product = reshape::product(&expanded[next - group.len()..next]);
        ensure!(
            v,
            (size == DYNAMIC) == (product == DYNAMIC),
            "collapsed dim ({index}) must be dynamic if and only if reassociation group is dynamic"
        );
        ensure!(v, size == product, "collapsed dim size ({size}) must equal reassociation group size ({product})");
    }
    let are_ones = expanded.iter().all(|&size| size == 1);
    ensure!(v, rank > 0 || are_ones, "rank 0 memrefs can only be extended/collapsed with/from ones");
    let wanted = expanded.len();
    ensure!(
        v,
        rank == 0 || next == wanted,
        "expanded rank ({wanted}) inconsistent with number of reassociation indices ({next})"
    );
    Some(())
}

pub(super) fn expand_shape(op: Op, v: &mut Verifier) -> Option<()> {
    let (from, to) = ends(op);
    let (a, b) = (from.rank()?, to.rank()?);
    ensure!(v, a <= b, "has source rank {a} and result rank {b}. This is not an expansion ({a} > {b}).");
    check_groups(op, v, from.shape()?, to.shape()?)?;
    let expected = layouts::expanded(from, to.shape()?, &reshape::groups(op)?)?;
    ensure!(v, expected == to, "expected expanded type to be '{expected}' but found '{to}'");
    reshape::verify_output_shape(op, v)?;
    let mut sizes = to.shape()?.iter().zip(slice::statics(op, reshape::OUTPUT_SHAPE));
    let wrong = sizes.position(|(typed, listed)| *typed != DYNAMIC && typed != listed)?;
    v.op_error(format_args!("invalid output shape provided at pos {wrong}")).stop()
}

pub(super) fn collapse_shape(op: Op, v: &mut Verifier) -> Option<()> {
    let (from, to) = ends(op);
    let (a, b) = (from.rank()?, to.rank()?);
    ensure!(v, a >= b, "has source rank {a} and result rank {b}. This is not a collapse ({a} < {b}).");
    check_groups(op, v, to.shape()?, from.shape()?)?;
    is_strided(from)?;
    let Some(expected) = layouts::collapsed(from, &reshape::groups(op)?) else {
        return v.op_error("invalid source layout map or collapsing non-contiguous dims").stop();
    };
    ensure!(v, expected == to, "expected collapsed type to be '{expected}' but found '{to}'");
    Some(())
}

pub(super) fn reshape(op: Op, v: &mut Verifier) -> Option<()> {
    let (from, to) = ends(op);
    ensure!(
        v,
        from.element() == to.element(),
        "element types of source and destination memref types should be the same"
    );
    ensure!(v, has_identity_layout(from), "source memref type should have identity affine map");
    ensure!(v, has_identity_layout(to), "result memref type should have identity affine map");
    let (rank, length) = (to.rank()?, *op.operand(1).ty().shape()?.first()?);
    ensure!(
        v,
        length != DYNAMIC,
        "cannot use shape operand with dynamic length to reshape to statically-ranked memref type"
    );
    ensure!(v, length == rank as i64, "length of shape operand differs from the result's memref rank");
    Some(())
}

pub(super) fn transpose(op: Op, v: &mut Verifier) -> Option<()> {
    let (from, to) = ends(op);
    let Some(order) = layouts::permutation(op.attr("permutation")?.as_affine_map()?) else {
        return v.op_error("expected a permutation map").stop();
    };
    ensure!(v, order.len() == from.rank()?, "expected a permutation map of same rank as the input");
    let expected = layouts::canonical(layouts::transposed(from, &order)?)?;
    ensure!(
        v,
        layouts::canonical(to)? == expected,
        "result type '{to}' is not equivalent to the canonical transposed input type '{expected}'"
    );
    Some(())
}

pub(super) fn view(op: Op, v: &mut Verifier) -> Option<()> {
    let (from, to) = ends(op);
    require_that!(v, has_identity_layout(from), "unsupported map for base memref type '{from}'");
    require_that!(v, has_identity_layout(to), "unsupported map for result memref type '{to}'");
    require_that!(
        v,
        from.memory_space() == to.memory_space(),
        "different memory spaces specified for base memref type '{from}' and view memref type '{to}'"
    );
    check_dynamic_sizes(v, to, op.group("sizes").len())
}
