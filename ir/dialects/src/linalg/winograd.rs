//! The three transforms of a Winograd convolution.

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, TypeConstraint};
use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Name, Op, Type, ensure, sizes_agree};
use mlir_syntax::DeclareSyntax;

use super::structured::keeps_element_type;
use crate::common::destination;

/// Each algorithm F(m, r), with the size `m` of its output tiles and the size `r` of its filter.
const ALGORITHMS: [(Name, i64, i64); 3] = [("F_2_3", 2, 3), ("F_4_3", 4, 3), ("F_2_5", 2, 5)];

pub(super) fn declare(dialect: &mut Dialect) {
    let cases = EnumDef::new("mlir::linalg::WinogradConv2DFmr", Type::I32, &ALGORITHMS.map(|(name, ..)| name));
    let of_rank = |rank| {
        TypeConstraint::new(format!("{rank}D tensor of any type values"), move |ty| {
            ty.is_tensor() && ty.rank() == Some(rank)
        })
    };
    let mut transform = |name, summary, source, [from, to]: [usize; 2], verify: fn(Op, &mut Verifier) -> Option<()>| {
        let same_elements = mlir_core::intern(&format!("all of {{{source}, output}} have same element type"));
        let op = dialect
            .op(name, summary)
            .operand(source, of_rank(from))
            .operand("output", of_rank(to))
            .attr("fmr", AttrConstraint::enumerated(&cases))
            .result("result", of_rank(to))
            .requires(same_elements, keeps_element_type)
            .format(format!(
                "attr-dict `fmr` `(` $fmr `)` `ins` `(` ${source} `:` type(${source}) `)` \
                 `outs` `(` $output `:` type($output) `)` `->` type($result)"
            ))
            .verifier(verify);
        destination::declare(op);
    };
    transform("linalg.winograd_filter_transform", "Transforms a convolution's filter", "filter", [4, 4], verify_filter);
    transform(
        "linalg.winograd_input_transform",
        "Tiles and transforms a convolution's input",
        "input",
        [4, 6],
        verify_input,
    );
    transform(
        "linalg.winograd_output_transform",
        "Turns tiles into a convolution's output",
        "value",
        [6, 4],
        verify_output,
    );
}

/// The shape of the source, then `m` and `r`.
fn parameters<const RANK: usize>(op: Op) -> Option<([i64; RANK], i64, i64)> {
    let &(_, m, r) = ALGORITHMS.get(op.attr("fmr")?.enum_value()? as usize)?;
    Some((op.operand(0).ty().shape()?.try_into().ok()?, m, r))
}

fn verify_shape(op: Op, v: &mut Verifier, expected: &[i64]) -> Option<()> {
    let mut sizes = expected.iter().zip(op.operand(1).ty().shape()?);
    ensure!(v, sizes.all(|(&a, &b)| sizes_agree(a, b)), "the output shape is not expected");
    Some(())
}

fn verify_filter(op: Op, v: &mut Verifier) -> Option<()> {
    let ([filters, height, width, channels], m, r) = parameters(op)?;
    ensure!(v, height == r || height == 1, "expect filter height either equals to r or 1");
    ensure!(v, width == r || width == 1, "expect filter width either equals to r or 1");
    ensure!(v, height == r || width == r, "expect either filter height or width equals to r");
    let tile = |size| if size == r { m + r - 1 } else { 1 };
    verify_shape(op, v, &[tile(height), tile(width), channels, filters])
}

fn verify_input(op: Op, v: &mut Verifier) -> Option<()> {
    let (([batch, height, width, channels], m, r), output) = (parameters(op)?, op.operand(1).ty().shape()?);
    // The size of a tile, and how many there are. A dimension that is not transformed has tiles of one.
    let tiles = |size, tile| match (size, tile) {
        (DYNAMIC, _) => (m + r - 1, DYNAMIC),
        (_, 1) => (1, size),
        _ => (m + r - 1, (size - (r - 1)) / m),
    };
    let (rows, columns) = (tiles(height, *output.first()?), tiles(width, *output.get(1)?));
    verify_shape(op, v, &[rows.0, columns.0, rows.1, columns.1, batch, channels])
}

fn verify_output(op: Op, v: &mut Verifier) -> Option<()> {
    let ([height, width, rows, columns, batch, filters], m, r) = parameters(op)?;
    let mut size = |noun, tile, count: i64| {
        if tile == DYNAMIC || count == DYNAMIC {
            return Some(DYNAMIC);
        }
        ensure!(v, tile == 1 || tile == m + r - 1, "expect input {noun} equals to input tile size");
        count.checked_mul(if tile == 1 { 1 } else { m })
    };
    let expected = [batch, size("height", height, rows)?, size("width", width, columns)?, filters];
    verify_shape(op, v, &expected)
}
