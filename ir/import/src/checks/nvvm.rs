//! `nvvm`.

use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};

use super::parts::Parts;
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, ..Checks::NONE };

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "mma.block_scale" | "mma.sp.block_scale" => &[scaled_product],
        "mma.sp.sync" | "mma.sync" => &[product],
        "st.bulk" => &[bulk_store],
        _ => &[],
    }
}

/// The sizes of a matrix product.
struct Geometry {
    m: i64,
    n: i64,
    k: i64,
}

impl Geometry {
    fn of(op: Op) -> Option<Self> {
        let shape = op.attribute("shape")?.as_instance("nvvm.shape")?;
        let size = |name| shape.param(name)?.as_i64();
        Some(Self { m: size("m")?, n: size("n")?, k: size("k")? })
    }

    /// Whether PTX has it for some type of element.
    fn exists(&self) -> bool {
        matches!(self.m, 8 | 16) && self.n == 8 && matches!(self.k, 4 | 8 | 16 | 32 | 64 | 128 | 256)
    }
}

fn product(op: Op, verifier: &mut Verifier) -> Option<()> {
    let geometry = Geometry::of(op)?;
    let Geometry { m, n, k } = geometry;
    ensure!(verifier, geometry.exists(), "unimplemented variant for MMA shape <{m}, {n}, {k}>");
    Some(())
}

fn scaled_product(op: Op, verifier: &mut Verifier) -> Option<()> {
    let kind = if op.is("nvvm.mma.sp.block_scale") { "sparse mma" } else { "mma" };
    ensure!(verifier, Geometry::of(op)?.exists(), "unsupported Geom for {kind} with block scaling");
    Some(())
}

fn bulk_store(op: Op, verifier: &mut Verifier) -> Option<()> {
    let value = op.integer("initVal")?;
    ensure!(verifier, value == 0, "only 0 is supported for initVal, got {value}");
    Some(())
}
