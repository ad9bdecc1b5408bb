//! Constants, inlining, the effects of calls, and when an op may run although the program would not have run it.

use std::sync::Arc;

use mlir_core::def::{Dialect, Effect, EffectKind, Effects, ReadsTypes, Traits, ValueEffects};
use mlir_core::{Attr, Name, Op, Scalar, Type, TypeKind};
use mlir_passes::{DialectRules, Inlining, Speculatable};

use super::support::is_read;
use super::types::TOKEN;
use super::views::Binary;

/// Ops that are undefined for some values of their operands, such as sizes and indices, and so always stay.
const TAKE_SIZES_OR_INDICES: &[Name] = &[
    "stablehlo.dynamic_broadcast_in_dim",
    "stablehlo.dynamic_conv",
    "stablehlo.dynamic_gather",
    "stablehlo.dynamic_iota",
    "stablehlo.dynamic_pad",
    "stablehlo.dynamic_reshape",
    "stablehlo.real_dynamic_slice",
    "stablehlo.set_dimension_size",
    "stablehlo.torch_index_select",
];

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining::ALWAYS).materializes(|value, ty| is_constant(value, ty).then_some("stablehlo.constant"));
    dialect.extend("stablehlo.custom_call").effects = Effects::Computed(call_effects);

    read_quantized_types(dialect);

    let mut never = TAKE_SIZES_OR_INDICES.to_vec();
    // It waits for the other devices, which need not come.
    never.push("stablehlo.cross-replica-sum");
    decide_speculation(dialect, &never, &["stablehlo.divide", "stablehlo.remainder"]);
    dialect.extend("stablehlo.gather").with(Speculatable(is_safe_gather));
}

/// Lets the verifiers' faults stand where an op has quantized types, which the parser keeps as text.
pub fn read_quantized_types(dialect: &mut Dialect) {
    for def in dialect.ops.values_mut() {
        Arc::make_mut(def).with(ReadsTypes(is_read));
    }
}

pub fn is_constant(value: &Attr, ty: Type) -> bool {
    value.is_elements() && value.ty() == Some(ty)
}

fn call_effects(op: Op) -> ValueEffects {
    // Only a call that says so has none.
    if op.stored_attr("has_side_effect").and_then(Attr::as_bool) == Some(false) {
        return ValueEffects::default();
    }
    let kinds = [EffectKind::Allocate, EffectKind::Free, EffectKind::Write, EffectKind::Read];
    kinds.into_iter().map(|kind| Effect { kind, on: None }).collect()
}

/// Lets each op that has no effects run early where its sizes are safe, but for those that `never` may.
pub fn decide_speculation(dialect: &mut Dialect, never: &[Name], divisions: &[Name]) {
    let undecided = dialect.ops.values().filter(|def| def.has(Traits::NO_EFFECTS) && !def.has(Traits::SPECULATABLE));
    let names: Vec<Name> = undecided.map(|def| def.name).filter(|name| !never.contains(name)).collect();
    for name in names {
        let is_safe = if divisions.contains(&name) { is_safe_division } else { has_safe_sizes };
        dialect.extend(name).with(Speculatable(is_safe));
    }
}

/// Sizes that disagree at run time are undefined, so they must be static unless the op only passes them on.
fn has_safe_sizes(op: Op) -> bool {
    let keeps_shape = op.has(Traits::ELEMENTWISE)
        && op.operands().len() == 1
        && op.only_operand().ty().shape() == op.result_type().shape();
    keeps_shape || op.operands().types().all(is_static)
}

fn is_static(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Tuple(members) => members.iter().copied().all(is_static),
        _ => ty.has_static_shape() || ty.as_instance(TOKEN.name).is_some(),
    }
}

/// Dividing an integer by zero, or the least one by -1, may trap.
fn is_safe_division(op: Op) -> bool {
    let divisor = Binary(op).rhs();
    let element = divisor.ty().element();
    has_safe_sizes(op) && (element.is_float() || element.is_complex() || divisor.constant().is_some_and(cannot_trap))
}

fn cannot_trap(divisor: &Attr) -> bool {
    let is_safe = |lane: Scalar| lane.as_int().is_some_and(|lane| !lane.is_zero() && !lane.is_all_ones());
    match divisor.as_splat() {
        Some(lane) => is_safe(lane),
        None => divisor.as_dense().and_then(|lanes| lanes.scalars()).is_some_and(|mut lanes| lanes.all(is_safe)),
    }
}

/// Indices are clamped, but that needs a slice to clamp them to, and a promise that they are sorted may not hold.
fn is_safe_gather(op: Op) -> bool {
    let promises_order = op.attr("indices_are_sorted").and_then(Attr::as_bool) != Some(false);
    let has_elements = op.value("operand").ty().element_count() != Some(0);
    let has_slices = op.attr("slice_sizes").and_then(Attr::as_i64_array).is_some_and(|sizes| !sizes.contains(&0));
    has_safe_sizes(op) && !promises_order && has_elements && has_slices
}
