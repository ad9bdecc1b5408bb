//! The transforms of structured ops.

use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};

use crate::checks::Check;
use crate::checks::common::{is_permutation, is_static, listed};
use crate::checks::parts::{Parts, is_read};

pub(super) fn verifier(op: &str) -> &'static [Check] {
    match op {
        "match.structured" => &[matchers],
        "structured.fuse" => &[fuse],
        "structured.interchange" => &[interchange],
        "structured.pack_greedily" => &[|op, verifier| check_permutation(op, verifier, "matmul_inner_dims_order")],
        "structured.pack_transpose" => &[
            |op, verifier| check_permutation(op, verifier, "inner_perm"),
            |op, verifier| check_permutation(op, verifier, "outer_perm"),
        ],
        "structured.tile_using_for" => &[tile],
        _ => &[],
    }
}

fn matchers(op: Op, verifier: &mut Verifier) -> Option<()> {
    let body = op.regions().next()?.only_block()?;
    let last = body.last_op()?;
    let belongs = |inner: Op| inner == last || !is_read(inner) || inner.has_tag("MatchOpInterface");
    ensure!(verifier, body.ops().all(belongs), "expects nested operations to implement MatchOpInterface");
    Some(())
}

fn check_permutation(op: Op, verifier: &mut Verifier, attr: &str) -> Option<()> {
    ensure!(verifier, is_permutation(&op.integers(attr)?), "\"{attr}\" is not a valid permutation");
    Some(())
}

fn interchange(op: Op, verifier: &mut Verifier) -> Option<()> {
    let order = op.integers("iterator_interchange")?;
    ensure!(
        verifier,
        is_permutation(&order),
        "expects iterator_interchange to be a permutation, found {}",
        listed(&order)
    );
    Some(())
}

/// Later versions can take all the sizes from one handle, and then give all the loops as one.
fn has_packed_sizes(op: Op) -> bool {
    op.is_given("packed_tile_sizes") == Some(true)
}

/// A size of zero leaves its dimension whole.
fn loop_count(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size != 0).count()
}

fn fuse(op: Op, verifier: &mut Verifier) -> Option<()> {
    if has_packed_sizes(op) {
        return None;
    }
    let sizes = op.integers("static_tile_sizes")?;
    let rank = sizes.len();
    let mut seen = rustc_hash::FxHashSet::default();
    for dim in op.integers("static_tile_interchange")?.into_iter().filter(|&dim| is_static(dim)) {
        let is_in_range = (0..rank as i64).contains(&dim);
        ensure!(verifier, is_in_range, "expects interchange values to be in range [0, {rank}), found: {dim}");
        ensure!(verifier, seen.insert(dim), "found duplicate interchange value: {dim}");
    }

    let loops = if op.is_given("use_forall")? { 1 } else { loop_count(&sizes) };
    ensure!(verifier, op.count("loops")? == loops, "expects {loops} loop results");
    Some(())
}

fn tile(op: Op, verifier: &mut Verifier) -> Option<()> {
    if has_packed_sizes(op) {
        return None;
    }
    let wanted = loop_count(&op.integers("static_sizes")?);
    let loops = op.count("loops")?;
    ensure!(
        verifier,
        loops == wanted,
        "expected number of loops to tile ({wanted}) to match number of `loops` results ({loops})"
    );
    Some(())
}
