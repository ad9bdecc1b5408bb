//! The verifiers of the three transforms of a Winograd convolution. A dimension that is not transformed has tiles of
//! size one.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op, ensure, sizes_agree};

use crate::linalg::attributes::Winograd;
use crate::linalg::views::Transform;

fn source_shape<const RANK: usize>(op: Op) -> Option<[i64; RANK]> {
    Transform(op).source().ty().shape()?.try_into().ok()
}

fn check_output_shape(op: Op, verifier: &mut Verifier, expected: &[i64]) -> Option<()> {
    let mut sizes = expected.iter().zip(Transform(op).dest().ty().shape()?);
    let agrees = sizes.all(|(&expected, &size)| sizes_agree(expected, size));
    ensure!(verifier, agrees, "the output shape is not expected");
    Some(())
}

pub fn winograd_filter(op: Op, verifier: &mut Verifier) -> Option<()> {
    let algorithm = Winograd::of(op.attr("fmr")?)?;
    let [filters, height, width, channels] = source_shape(op)?;
    let is_transformed = |size| size == algorithm.filter_size;
    ensure!(verifier, is_transformed(height) || height == 1, "expect filter height either equals to r or 1");
    ensure!(verifier, is_transformed(width) || width == 1, "expect filter width either equals to r or 1");
    ensure!(
        verifier,
        is_transformed(height) || is_transformed(width),
        "expect either filter height or width equals to r"
    );

    let tile_size = |size| if is_transformed(size) { algorithm.input_tile_size() } else { 1 };
    check_output_shape(op, verifier, &[tile_size(height), tile_size(width), channels, filters])
}

/// How one dimension of a convolution's input is cut up.
struct Tiles {
    size: i64,
    count: i64,
}

pub fn winograd_input(op: Op, verifier: &mut Verifier) -> Option<()> {
    let algorithm = Winograd::of(op.attr("fmr")?)?;
    let [batch, height, width, channels] = source_shape(op)?;
    let &[tile_height, tile_width, ..] = Transform(op).dest().ty().shape()? else { return None };

    let tiles = |size, given_tile_size| {
        if size == DYNAMIC {
            Tiles { size: algorithm.input_tile_size(), count: DYNAMIC }
        } else if given_tile_size == 1 {
            Tiles { size: 1, count: size }
        } else {
            let output_size = size - (algorithm.filter_size - 1);
            Tiles { size: algorithm.input_tile_size(), count: output_size / algorithm.output_tile_size }
        }
    };
    let rows = tiles(height, tile_height);
    let columns = tiles(width, tile_width);
    check_output_shape(op, verifier, &[rows.size, columns.size, rows.count, columns.count, batch, channels])
}

pub fn winograd_output(op: Op, verifier: &mut Verifier) -> Option<()> {
    let algorithm = Winograd::of(op.attr("fmr")?)?;
    let [tile_height, tile_width, rows, columns, batch, filters] = source_shape(op)?;

    let mut output_size = |noun, tiles: Tiles| {
        if tiles.size == DYNAMIC || tiles.count == DYNAMIC {
            return Some(DYNAMIC);
        }
        if tiles.size == 1 {
            return Some(tiles.count);
        }
        ensure!(verifier, tiles.size == algorithm.input_tile_size(), "expect input {noun} equals to input tile size");
        tiles.count.checked_mul(algorithm.output_tile_size)
    };
    let height = output_size("height", Tiles { size: tile_height, count: rows })?;
    let width = output_size("width", Tiles { size: tile_width, count: columns })?;
    check_output_shape(op, verifier, &[batch, height, width, filters])
}
