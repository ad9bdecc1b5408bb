//! Taking blocks out of vectors, and putting them in.

use mlir_core::def::{Dialect, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, ensure};
use mlir_syntax::DeclareSyntax;

use super::kinds::{ranked, vector_where};
use super::same_elements;
use super::shape::{Dim, dims, integers, rank, sizes, vector_of};
use crate::common::attrs;

pub(super) fn declare(dialect: &mut Dialect) {
    let list = attrs::array_of("64-bit integer array attribute", attrs::int(64));
    let extract = dialect
        .op("vector.extract_strided_slice", "The block of a vector at some offsets")
        .operand("source", ranked())
        .attr("offsets", &list)
        .attr("sizes", &list)
        .attr("strides", &list)
        .result("", ranked())
        .traits(Traits::PURE)
        .format("$source attr-dict `:` type($source) `to` type(results)")
        .verifier(verify_extract);
    same_elements(extract, "operand and result have same element type", ["source", ""]);
    let insert = dialect
        .op("vector.insert_strided_slice", "A copy of a vector with a block put at some offsets")
        .operand("valueToStore", ranked())
        .operand("dest", ranked())
        .attr("offsets", &list)
        .attr("strides", &list)
        .result("result", ranked())
        .traits(Traits::PURE)
        .format("$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)")
        .verifier(verify_insert);
    same_elements(insert, "operand #0 and result have same element type", ["valueToStore", "result"])
        .same_types(&["dest", "result"]);
    declare_scalable(dialect);
}

fn declare_scalable(dialect: &mut Dialect) {
    let flat = vector_where(" of ranks 1", |ty| rank(ty) == 1);
    let scalable = vector_where(" of ranks 1", |ty| rank(ty) == 1 && ty.is_scalable());
    fn is_aligned(op: Op, part: Type) -> Option<bool> {
        Some(op.attr("pos")?.as_int()?.to_u64()?.checked_rem(part.element_count()? as u64)? == 0)
    }
    let extract = dialect
        .op("vector.scalable.extract", "The run of lanes at a position in a scalable vector")
        .operand("source", &scalable)
        .attr("pos", attrs::int(64))
        .result("result", &flat)
        .traits(Traits::PURE)
        .format("$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)");
    same_elements(extract, "all of {source, result} have same element type", ["source", "result"])
        .requires("position is a multiple of the result length.", |op| is_aligned(op, op.result(0).ty()));
    let insert = dialect
        .op("vector.scalable.insert", "A copy of a scalable vector with a run of lanes put at a position")
        .operand("valueToStore", &flat)
        .operand("dest", &scalable)
        .attr("pos", attrs::int(64))
        .result("result", &scalable)
        .traits(Traits::PURE)
        .format("$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)");
    same_elements(insert, "all of {valueToStore, dest} have same element type", ["valueToStore", "dest"])
        .same_types(&["dest", "result"])
        .requires("position is a multiple of the source length.", |op| is_aligned(op, op.operand(0).ty()));
}

/// That each value is at least `min`, and less than its size plus `slack`.
fn confine(v: &mut Verifier, name: &str, values: &[i64], min: i64, (shape, slack): (&[i64], i64)) -> Option<()> {
    for (index, (value, size)) in values.iter().zip(shape).enumerate() {
        let end = size.saturating_add(slack);
        ensure!(v, (min..end).contains(value), "expected {name} dimension {index} to be confined to [{min}, {end})");
    }
    Some(())
}

/// That the strides are all one, and that the block ends within the shape.
fn confine_block(op: Op, v: &mut Verifier, name: &str, block: &[i64], shape: &[i64]) -> Option<()> {
    ensure!(v, integers(op, "strides")?.iter().all(|&stride| stride == 1), "expected strides to be confined to [1, 2)");
    let ends: Vec<i64> =
        integers(op, "offsets")?.iter().zip(block).map(|(at, size)| at.saturating_add(*size)).collect();
    let is_inside = |(end, size): (&i64, &i64)| end <= size;
    let Some(index) = ends.iter().zip(shape).position(|pair| !is_inside(pair)) else { return Some(()) };
    let end = shape[index].saturating_add(1);
    v.op_error(format_args!("expected sum(offsets, {name}) dimension {index} to be confined to [1, {end})")).stop()
}

fn verify_extract(op: Op, v: &mut Verifier) -> Option<()> {
    let (source, offsets, block) = (op.operand(0).ty(), integers(op, "offsets")?, integers(op, "sizes")?);
    ensure!(
        v,
        offsets.len() == block.len() && offsets.len() == integers(op, "strides")?.len(),
        "expected offsets, sizes and strides attributes of same size"
    );
    ensure!(v, offsets.len() <= rank(source), "expected offsets attribute of rank no greater than vector rank");
    confine(v, "offsets", &offsets, 0, (sizes(source), 0))?;
    confine(v, "sizes", &block, 1, (sizes(source), 1))?;
    confine_block(op, v, "sizes", &block, sizes(source))?;
    let expected = sliced(source, &block);
    ensure!(v, op.result(0).ty() == expected, "expected result type to be '{expected}'");
    for (index, (dim, size)) in dims(source).into_iter().zip(block).enumerate() {
        verify_whole_if_scalable(v, index, size, dim)?;
    }
    Some(())
}

/// The type with these as its leading sizes.
pub(super) fn sliced(source: Type, block: &[i64]) -> Type {
    let resized = |(index, dim): (usize, Dim)| Dim { size: *block.get(index).unwrap_or(&dim.size), ..dim };
    vector_of(dims(source).into_iter().enumerate().map(resized), source.element())
}

fn verify_whole_if_scalable(v: &mut Verifier, index: usize, size: i64, whole: Dim) -> Option<()> {
    ensure!(
        v,
        !whole.scalable || size == whole.size,
        "expected size at idx={index} to match the corresponding base size from the input vector ({size} vs {})",
        whole.size
    );
    Some(())
}

fn verify_insert(op: Op, v: &mut Verifier) -> Option<()> {
    let (value, dest, offsets) = (op.operand(0).ty(), op.operand(1).ty(), integers(op, "offsets")?);
    ensure!(v, offsets.len() == rank(dest), "expected offsets of same size as destination vector rank");
    ensure!(v, integers(op, "strides")?.len() == rank(value), "expected strides of same size as source vector rank");
    ensure!(v, rank(value) <= rank(dest), "expected source rank to be no greater than destination rank");
    let leading = rank(dest) - rank(value);
    confine(v, "offsets", &offsets, 0, (sizes(dest), 0))?;
    confine_block(op, v, "source vector shape", &[&vec![0; leading], sizes(value)].concat(), sizes(dest))?;
    for (index, (own, &whole)) in dims(value).into_iter().zip(&dims(dest)[leading..]).enumerate() {
        ensure!(v, own.scalable == whole.scalable, "mismatching scalable flags (at source vector idx={index})");
        verify_whole_if_scalable(v, index, own.size, whole)?;
    }
    Some(())
}
