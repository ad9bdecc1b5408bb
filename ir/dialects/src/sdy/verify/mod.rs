//! The verifiers. Those that need a mesh run with the checks of symbols.

mod computations;
mod meshes;
mod shardings;

use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};

pub use self::computations::*;
pub use self::meshes::*;
pub use self::shardings::*;
use super::attributes::direction;

/// StableHLO's tools do not know this dialect, and read a mesh from an attribute of their own.
pub fn has_mesh(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, op.attr("mesh").or(op.attr("stablehlo.mesh")).is_some(), "requires attribute 'mesh'");
    Some(())
}

pub fn propagation_barrier(op: Op, verifier: &mut Verifier) -> Option<()> {
    let allowed = op.attr("allowed_direction")?.as_int()?.to_u64();
    ensure!(verifier, allowed != direction().value("BOTH"), "cannot specify `BOTH` as the direction");
    Some(())
}
