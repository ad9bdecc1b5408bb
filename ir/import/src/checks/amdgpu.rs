//! `amdgpu`.

use mlir_core::verify::Verifier;
use mlir_core::{Op, ensure};

use super::parts::Parts;
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, ..Checks::NONE };

fn verifier(op: &str) -> &'static [Check] {
    if op.starts_with("raw_buffer_") { &[buffer_indices] } else { &[] }
}

fn buffer_indices(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = op.shape_of("memref")?.len();
    ensure!(verifier, op.count("indices")? == rank, "Expected {rank} indices to memref");
    Some(())
}
