//! The ops that take blocks out of vectors, and put them in.

use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};

use crate::vector::support::{Dim, dims, rank, sizes, sliced};
use crate::vector::views::{ExtractSlice, InsertSlice};

pub fn extract_slice(op: Op, verifier: &mut Verifier) -> Option<()> {
    let extract = ExtractSlice(op);
    let source = extract.source().ty();
    let offsets = extract.offsets()?;
    let block = extract.sizes()?;
    let strides = extract.strides()?;
    ensure!(
        verifier,
        offsets.len() == block.len() && offsets.len() == strides.len(),
        "expected offsets, sizes and strides attributes of same size"
    );
    ensure!(verifier, offsets.len() <= rank(source), "expected offsets attribute of rank no greater than vector rank");

    let shape = sizes(source);
    check_ranges(verifier, "offsets", &offsets, shape, |size| 0..size)?;
    check_ranges(verifier, "sizes", &block, shape, |size| 1..size.saturating_add(1))?;
    check_unit_strides(verifier, &strides)?;
    check_block_ends(verifier, "sizes", &offsets, &block, shape)?;

    let expected = sliced(source, &block);
    ensure!(verifier, op.result_type() == expected, "expected result type to be '{expected}'");
    for (index, (dim, size)) in dims(source).into_iter().zip(block).enumerate() {
        check_whole_if_scalable(verifier, index, size, dim)?;
    }
    Some(())
}

pub fn insert_slice(op: Op, verifier: &mut Verifier) -> Option<()> {
    let insert = InsertSlice(op);
    let value = insert.value_to_store().ty();
    let dest = insert.dest().ty();
    let offsets = insert.offsets()?;
    let strides = insert.strides()?;
    ensure!(verifier, offsets.len() == rank(dest), "expected offsets of same size as destination vector rank");
    ensure!(verifier, strides.len() == rank(value), "expected strides of same size as source vector rank");
    ensure!(verifier, rank(value) <= rank(dest), "expected source rank to be no greater than destination rank");

    let leading = rank(dest) - rank(value);
    let block = [&vec![0; leading], sizes(value)].concat();
    check_ranges(verifier, "offsets", &offsets, sizes(dest), |size| 0..size)?;
    check_unit_strides(verifier, &strides)?;
    check_block_ends(verifier, "source vector shape", &offsets, &block, sizes(dest))?;

    for (index, (own, &whole)) in dims(value).into_iter().zip(&dims(dest)[leading..]).enumerate() {
        ensure!(verifier, own.scalable == whole.scalable, "mismatching scalable flags (at source vector idx={index})");
        check_whole_if_scalable(verifier, index, own.size, whole)?;
    }
    Some(())
}

/// That each value is in the range that its dimension's size allows.
fn check_ranges(
    verifier: &mut Verifier,
    name: &str,
    values: &[i64],
    shape: &[i64],
    allowed: impl Fn(i64) -> std::ops::Range<i64>,
) -> Option<()> {
    for (index, (value, &size)) in values.iter().zip(shape).enumerate() {
        let range = allowed(size);
        ensure!(
            verifier,
            range.contains(value),
            "expected {name} dimension {index} to be confined to [{}, {})",
            range.start,
            range.end
        );
    }
    Some(())
}

fn check_unit_strides(verifier: &mut Verifier, strides: &[i64]) -> Option<()> {
    ensure!(verifier, strides.iter().all(|&stride| stride == 1), "expected strides to be confined to [1, 2)");
    Some(())
}

/// That the block ends within the shape.
fn check_block_ends(verifier: &mut Verifier, name: &str, offsets: &[i64], block: &[i64], shape: &[i64]) -> Option<()> {
    let ends = offsets.iter().zip(block).map(|(offset, &size)| offset.saturating_add(size));
    for (index, (end, &size)) in ends.zip(shape).enumerate() {
        let limit = size.saturating_add(1);
        ensure!(
            verifier,
            end <= size,
            "expected sum(offsets, {name}) dimension {index} to be confined to [1, {limit})"
        );
    }
    Some(())
}

fn check_whole_if_scalable(verifier: &mut Verifier, index: usize, size: i64, whole: Dim) -> Option<()> {
    ensure!(
        verifier,
        !whole.scalable || size == whole.size,
        "expected size at idx={index} to match the corresponding base size from the input vector ({size} vs {})",
        whole.size
    );
    Some(())
}
