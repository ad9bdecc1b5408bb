//! What ops do to memory, and when one may run although the program would not have run it.

use std::ops::RangeInclusive;

use mlir_core::def::{Dialect, Effect, EffectKind, Effects, ValueEffects};
use mlir_core::{AffineExpr, AffineOp, DYNAMIC, Op};
use mlir_passes::{DialectRules, Inlining, Speculatable};

use super::support::{Loops, Packing, structured_ops};
use super::views::{Pack, PackOrUnpack, Structured, Transform, Unpack};
use crate::arith::constant_op;
use crate::common::destination::init_range;
use crate::tensor::KnownSize;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.materializes(constant_op).with(Inlining::ALWAYS);
    for name in structured_ops(dialect) {
        let op = dialect.extend(name);
        op.effects = Effects::Computed(structured_effects);
        op.with(Speculatable(stays_in_bounds));
    }
    dialect.extend("linalg.softmax").effects = Effects::Computed(softmax_effects);
    dialect.extend(Pack::NAME).with(Speculatable(has_right_sizes));
    dialect.extend(Unpack::NAME).with(Speculatable(has_right_sizes));
}

fn structured_effects(op: Op) -> ValueEffects {
    let input_count = init_range(op).start;
    let mut effects = ValueEffects::new();
    for (index, operand) in op.operands().enumerate() {
        if !operand.ty().is_memref() {
            continue;
        }
        let is_input = index < input_count;
        // A destination is read only if the body uses its old element.
        if is_input || !Structured(op).body().args().at(index).is_unused() {
            effects.push(Effect { kind: EffectKind::Read, on: Some(operand) });
        }
        if !is_input {
            effects.push(Effect { kind: EffectKind::Write, on: Some(operand) });
        }
    }
    effects
}

fn softmax_effects(op: Op) -> ValueEffects {
    let source = Transform(op).source();
    let dest = Transform(op).dest();
    let mut effects = ValueEffects::new();
    if source.ty().is_memref() {
        effects.push(Effect { kind: EffectKind::Read, on: Some(source) });
    }
    if dest.ty().is_memref() {
        effects.push(Effect { kind: EffectKind::Read, on: Some(dest) });
        effects.push(Effect { kind: EffectKind::Write, on: Some(dest) });
    }
    effects
}

/// Whether the two tensors of a `pack` or `unpack` are shown to fit. The verifier has compared the static sizes.
fn has_right_sizes(op: Op) -> bool {
    let Some(packing) = Packing::checked(op) else { return false };
    let unpacked = PackOrUnpack(op).unpacked();
    let packed = PackOrUnpack(op).packed();
    let keeps_size = |dim| KnownSize::of(unpacked, dim) == KnownSize::of(packed, packing.outer_position(dim));
    packing.tiled_dims().all(|dim| ![dim.size, dim.tile_count, dim.tile_size.written()].contains(&DYNAMIC))
        && packing.untiled_dims().all(keeps_size)
}

/// Whether a structured op is shown to access only elements that its tensors have.
fn stays_in_bounds(op: Op) -> bool {
    Structured(op).is_on_tensors() && subscripts_fit(op) == Some(true)
}

/// One dimension of one operand.
struct Access<'a> {
    subscript: &'a AffineExpr,
    size: KnownSize<'a>,
}

fn subscripts_fit(op: Op) -> Option<bool> {
    let loops = Loops::of(op)?;
    let mut accesses = Vec::new();
    for (map, operand) in loops.maps.iter().zip(op.operands()) {
        for (dim, subscript) in map.results.iter().enumerate() {
            accesses.push(Access { subscript, size: KnownSize::of(operand, dim) });
        }
    }

    // A loop runs over the first dimension that it indexes directly.
    let trip_count = |counter| Some(accesses.iter().find(|access| *access.subscript == AffineExpr::Dim(counter))?.size);
    for access in &accesses {
        let fits = if let AffineExpr::Dim(counter) = *access.subscript {
            trip_count(counter)? == access.size
        } else {
            let range = value_range(access.subscript, &|counter| trip_count(counter)?.constant())?;
            *range.start() >= 0 && *range.end() < access.size.constant()?
        };
        if !fits {
            return Some(false);
        }
    }
    Some(true)
}

/// A range that holds each value of the subscript. The verifier looks only at the first iteration and the last.
fn value_range(subscript: &AffineExpr, trip_count: &impl Fn(u32) -> Option<i64>) -> Option<RangeInclusive<i64>> {
    match subscript {
        AffineExpr::Constant(value) => Some(*value..=*value),
        AffineExpr::Dim(counter) => Some(0..=trip_count(*counter)?.max(1) - 1),
        AffineExpr::Symbol(_) => None,
        AffineExpr::Binary(op, sides) => {
            let (lhs, rhs) = &**sides;
            let left = value_range(lhs, trip_count)?;
            if *op == AffineOp::Add {
                let right = value_range(rhs, trip_count)?;
                return Some(left.start().checked_add(*right.start())?..=left.end().checked_add(*right.end())?);
            }

            let constant = rhs.as_constant()?;
            let first = op.evaluate(*left.start(), constant)?;
            let last = op.evaluate(*left.end(), constant)?;
            Some(if *op == AffineOp::Mod { 0..=constant - 1 } else { first.min(last)..=first.max(last) })
        }
    }
}
