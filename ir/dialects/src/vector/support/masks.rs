//! What is known of masks.

use mlir_core::{Attr, Int, Op, Scalar, Type, Value};

use super::sizes;
use crate::vector::views::{ConstantMask, CreateMask, Mask};

pub fn all_lanes(ty: Type, enabled: bool) -> Attr {
    Attr::splat(ty, Scalar::Int(Int::from_bool(enabled)))
}

/// Whether every lane is enabled, or none. `None` if they differ or we cannot tell.
pub fn uniform_mask(mask: Value) -> Option<bool> {
    let op = mask.defining_op()?;
    if let Some(constant) = ConstantMask::of(op) {
        let bounds = constant.bounds()?;
        if bounds.contains(&0) {
            return Some(false);
        }
        let is_full = bounds.iter().zip(sizes(mask.ty())).all(|(bound, size)| bound == size);
        return is_full.then_some(true);
    }
    if let Some(created) = CreateMask::of(op) {
        let is_empty = created.bounds().any(|bound| bound.constant_i64().is_some_and(|bound| bound <= 0));
        return is_empty.then_some(false);
    }
    Some(mask.constant()?.as_splat()?.as_int()?.is_one())
}

/// Nothing but its one op may stand in a `vector.mask`, and that op sees only the enabled lanes.
pub fn is_masked(op: Op) -> bool {
    op.parent_def().is_some_and(|parent| parent.name == Mask::NAME)
}
