//! `nvgpu`.

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, ensure};
use mlir_dialects::require_that;

use super::parts::Parts;
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, ..Checks::NONE };

const WARP_SIZE: i64 = 32;
const REGISTER_BITS: u32 = 32;

/// How errors name shared memory.
const SHARED: &str = "a memory space attribute of IntegerAttr(3) or gpu::AddressSpaceAttr(Workgroup)";

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "device_async_copy" => &[copy],
        "ldmatrix" => &[load_matrix],
        "mma.sync" => &[product],
        _ => &[],
    }
}

fn may_be_shared(memref: Type) -> bool {
    memref.memory_space().is_some_and(|space| space.as_i64().is_none_or(|number| number == 3))
}

fn copy(op: Op, verifier: &mut Verifier) -> Option<()> {
    let source = op.type_of("src")?;
    let target = op.type_of("dst")?;
    require_that!(verifier, may_be_shared(target), "destination memref must have {SHARED}");
    require_that!(
        verifier,
        !source.element().surely_differs(target.element()),
        "source and destination must have the same element type"
    );
    for (noun, memref, indices) in [("source", source, "srcIndices"), ("destination", target, "dstIndices")] {
        let rank = memref.rank()?;
        let count = op.count(indices)?;
        ensure!(verifier, count == rank, "expected {rank} {noun} indices, got {count}");
    }
    Some(())
}

fn load_matrix(op: Op, verifier: &mut Verifier) -> Option<()> {
    require_that!(
        verifier,
        may_be_shared(op.type_of("srcMemref")?),
        "expected nvgpu.ldmatrix srcMemref must have {SHARED}"
    );
    let width = op.element_of("res")?.width()?;
    require_that!(verifier, width <= REGISTER_BITS, "nvgpu.ldmatrix works for 32b or lower");

    let &[tiles, lanes] = op.shape_of("res")? else {
        return verifier.error("results must be 2 dimensional vector").stop();
    };
    let wanted = REGISTER_BITS.checked_div(width)?;
    require_that!(verifier, lanes == i64::from(wanted), "expected vector register shape[1] = {wanted}");
    require_that!(
        verifier,
        tiles == op.integer("numTiles")?,
        "expected vector register shape[0] and numTiles to match"
    );
    Some(())
}

fn product(op: Op, verifier: &mut Verifier) -> Option<()> {
    let &[m, n, k] = &op.integers("mmaShape")?[..] else { return None };
    for (letter, name, rows, columns) in [("A", "matrixA", m, k), ("B", "matrixB", k, n), ("C", "matrixC", m, n)] {
        let wanted = rows.checked_mul(columns)?;
        let held = op.type_of(name)?.element_count()?.checked_mul(WARP_SIZE)?;
        ensure!(verifier, held == wanted, "expected {wanted} warp-wide matrix {letter} elements");
    }
    Some(())
}
