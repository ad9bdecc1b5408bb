//! What affine tells the passes: how control flows, which operands a map takes, and when an op may be hoisted or
//! inlined.

use std::ops::Range;

use mlir_core::def::{Dialect, Traits};
use mlir_core::{AffineExpr, AffineMap, Name, Op, Value, Values};
use mlir_passes::{DialectRules, Inlining, MapOperands, Site, Speculatable};
use smallvec::{SmallVec, smallvec};

use super::support::digits::basis;
use super::support::scope::{is_dim, is_symbol};
use super::support::{divisor_of, evaluate};
use super::views::{
    ACCESSES, Apply, DMA_START_MAPS, DMA_WAIT_MAPS, Delinearize, For, If, Load, Parallel, Side, Store, map_of,
};
use crate::common::region_flow::{CONDITIONAL, counted_loop};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.materializes(crate::arith::constant_op);
    dialect.with(Inlining { into: may_inline_into, op: |_, site| keeps_scope(site), ..Inlining::ALWAYS });
    dialect.extend(For::NAME).with(counted_loop(|op, _| op.group_range("inits")));
    dialect.extend(If::NAME).with(CONDITIONAL);
    attach_map_operands(dialect);
    attach_speculation(dialect);
}

/// Says which operands each map is applied to, for the ops whose syntax writes their maps over values.
fn attach_map_operands(dialect: &mut Dialect) {
    for name in ACCESSES {
        dialect.extend(name).with(MapOperands(|op| smallvec![("map", op.group_range("indices"))]));
    }
    dialect.extend(Parallel::NAME).with(MapOperands(|op| in_turn(op, &Side::BOTH.map(Parallel::map_name), 0)));
    // The operands of each map of a transfer follow a memref.
    dialect.extend("affine.dma_start").with(MapOperands(|op| in_turn(op, DMA_START_MAPS, 1)));
    dialect.extend("affine.dma_wait").with(MapOperands(|op| in_turn(op, DMA_WAIT_MAPS, 1)));
}

/// The maps take the operands one after another, each after `skipped` others.
fn in_turn(op: Op, names: &[Name], skipped: usize) -> SmallVec<[(Name, Range<usize>); 3]> {
    let mut maps = SmallVec::new();
    let mut end = 0;
    for &name in names {
        let start = end + skipped;
        end = start + map_of(op, name).map_or(0, AffineMap::inputs);
        maps.push((name, start..end));
    }
    maps
}

/// An op may run although the program would not have run it, if it cannot divide by zero and surely ends.
fn attach_speculation(dialect: &mut Dialect) {
    for name in [Apply::NAME, "affine.min", "affine.max"] {
        dialect.extend(name).with(Speculatable(|op| is_safe_map(map_of(op, "map"), op.operands())));
    }
    dialect.extend(Delinearize::NAME).with(Speculatable(has_safe_basis));
    dialect.extend(If::NAME).with(Speculatable(is_safe_condition));
    dialect.extend(For::NAME).with(Speculatable(is_safe_loop));
    dialect.extend(Parallel::NAME).with(Speculatable(is_safe_grid));
}

fn has_positive_divisors(expr: &AffineExpr, dims: u32, inputs: &Values) -> bool {
    let constant = |index| inputs.get(index)?.constant_i64();
    let is_positive = |divisor: &AffineExpr| evaluate(divisor, dims, &constant).is_ok_and(|value| value > 0);
    !expr.any(&mut |part| divisor_of(part).is_some_and(|divisor| !is_positive(divisor)))
}

fn is_safe_map(map: Option<&AffineMap>, inputs: Values) -> bool {
    map.is_some_and(|map| map.results.iter().all(|expr| has_positive_divisors(expr, map.dims, &inputs)))
}

/// It divides by products of the radices.
fn has_safe_basis(op: Op) -> bool {
    let mut radices = basis(op).into_iter().map(|radix| radix.constant().filter(|&radix| radix > 0));
    radices.try_fold(1, |product: i64, radix| product.checked_mul(radix?)).is_some()
}

fn is_safe_condition(op: Op) -> bool {
    let Some(set) = If(op).condition() else { return false };
    set.constraints.iter().all(|(expr, _)| has_positive_divisors(expr, set.dims, &op.operands()))
}

/// Any other step than one may pass the upper bound by wrapping, and never end.
fn is_safe_loop(op: Op) -> bool {
    let for_loop = For(op);
    let is_safe_bound = |side| is_safe_map(for_loop.map(side), for_loop.inputs(side));
    for_loop.step() == Some(1) && Side::BOTH.into_iter().all(is_safe_bound)
}

fn is_safe_grid(op: Op) -> bool {
    let parallel = Parallel(op);
    let Some(upper) = parallel.map(Side::Upper) else { return false };
    let Some(steps) = parallel.steps() else { return false };
    let cannot_wrap =
        |step| upper.results.iter().all(|end| end.as_constant().is_some_and(|end| end <= i64::MAX - step));
    let is_safe_step = |step| step == 1 || (step > 1 && cannot_wrap(step));
    let is_safe_bound = |side| is_safe_map(parallel.map(side), parallel.inputs(side));
    steps.into_iter().all(is_safe_step) && Side::BOTH.into_iter().all(is_safe_bound)
}

/// Whether the body's values are as good symbols where it goes, or [`may_inline_into`] decides.
fn keeps_scope(site: &Site) -> bool {
    site.call.parent().is_some_and(|parent| parent.has(Traits::AFFINE_SCOPE) || parent.def().dialect() == "affine")
}

/// In a loop, the body's arguments and what it computes are no longer symbols, so its maps must not need that.
fn may_inline_into(site: &Site) -> bool {
    site.body.only_block().is_some_and(|block| block.ops().all(|op| stays_valid(op, site)))
}

fn stays_valid<'a>(op: Op<'a>, site: &Site<'a>) -> bool {
    let remains = |is_valid: fn(Value, Op) -> Option<bool>, input: Value<'a>| match input.defining_op() {
        Some(definition) => definition.has(Traits::CONSTANT_LIKE),
        None => is_valid(site.value(input), site.call) == Some(true),
    };
    let dims = || map_of(op, "map").map_or(0, |map| map.dims as usize);
    match op.name() {
        Load::NAME | Store::NAME | "affine.vector_load" | "affine.vector_store" => {
            let inputs = op.group("indices");
            inputs.slice(0..dims()).all(|dim| remains(is_dim, dim))
                && inputs.after(dims()).all(|symbol| remains(is_symbol, symbol))
        }
        Apply::NAME => {
            map_of(op, "map").is_some() && op.operands().after(dims()).all(|symbol| remains(is_symbol, symbol))
        }
        _ => op.regions().len() == 0 && op.effects().is_some_and(|effects| effects.is_empty()),
    }
}
