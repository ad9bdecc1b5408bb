//! `quant`. Its types are kept as text, of which these checks read the start.

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, TypeKind, ensure};
use mlir_dialects::require_that;

use super::parts::Parts;
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, ..Checks::NONE };

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "dcast" => &[|op, verifier| check_expressed(op, verifier, "input", "result")],
        "qcast" => &[|op, verifier| check_expressed(op, verifier, "result", "input")],
        "scast" => &[
            |op, verifier| check_stored(op, verifier, "input", "result"),
            |op, verifier| check_stored(op, verifier, "result", "input"),
        ],
        _ => &[],
    }
}

/// The two types that `!quant.uniform<i8<-8:7>:f32, …>` begins with.
struct Uniform {
    storage: &'static str,
    expressed: &'static str,
}

impl Uniform {
    /// That of a value, or of its elements.
    fn of(ty: Type) -> Option<Self> {
        let TypeKind::Opaque { dialect: "quant", body } = ty.element().kind() else { return None };
        let (head, _) = body.strip_prefix("uniform<")?.split_once(',')?;
        let after_range = head.rsplit('>').next()?;
        Some(Self { storage: head.split(['<', ':']).next()?.trim(), expressed: after_range.split(':').nth(1)?.trim() })
    }
}

fn check_expressed(op: Op, verifier: &mut Verifier, quantized: &str, real: &str) -> Option<()> {
    let expressed = Uniform::of(op.single(quantized)?.ty())?.expressed;
    // It may be an alias.
    let is_plain = expressed.chars().all(|letter| letter.is_ascii_alphanumeric());
    ensure!(
        verifier,
        !is_plain || op.element_of(real)?.to_string() == expressed,
        "expressed type in quantized type expected to match float type"
    );
    Some(())
}

fn check_stored(op: Op, verifier: &mut Verifier, quantized: &str, integer: &str) -> Option<()> {
    let storage = Uniform::of(op.single(quantized)?.ty())?.storage;
    let width: u32 = storage.strip_prefix(['i', 'u'])?.parse().ok()?;
    require_that!(
        verifier,
        op.element_of(integer)?.width()? == width,
        "storage type in quantized type expected to match integer type"
    );
    Some(())
}
