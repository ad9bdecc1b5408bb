//! What the declarations, syntax, verifiers and rewrites of `linalg` share.

mod layout;
mod loops;
mod packing;
mod payload;

use mlir_core::def::{Dialect, OpDef};
use mlir_core::{Name, Type};

pub(super) use self::layout::{Layout, Subscript, layout};
pub(super) use self::loops::{Indexing, Loops, default_maps, maps_in, projected_loops, rank_of_init};
pub(super) use self::packing::{Packing, TILES};
pub(super) use self::payload::{Payload, Recipe, Source};

/// The tag of structured ops. Those of imported dialects have it too, but no [`Indexing`].
pub(super) const LINALG_OP: Name = "LinalgOp";

/// The ops whose operands' sizes must be equal in their types too, so that no one cast can be absorbed alone.
pub(super) const STRICTLY_SHAPED: [Name; 4] = ["linalg.map", "linalg.reduce", "linalg.transpose", "linalg.broadcast"];

pub(super) fn is_structured(def: &OpDef) -> bool {
    def.get::<Indexing>().is_some()
}

pub(super) fn structured_ops(dialect: &Dialect) -> Vec<Name> {
    dialect.ops.values().filter(|def| is_structured(def)).map(|def| def.name).collect()
}

/// The sizes that loops run over. A vector counts as one element.
pub(super) fn looped_shape(ty: Type) -> &'static [i64] {
    if ty.is_vector() { &[] } else { ty.shape().unwrap_or_default() }
}

/// What the body gets of an operand.
pub(super) fn looped_element(ty: Type) -> Type {
    if ty.is_vector() || ty.rank().is_none() { ty } else { ty.element() }
}

/// Whether the numbers are all different, and each is a dimension of this rank.
pub(super) fn are_distinct_dims(dims: &[i64], rank: usize) -> bool {
    let mut seen = vec![false; rank];
    for &dim in dims {
        match seen.get_mut(dim as usize) {
            Some(is_seen @ false) => *is_seen = true,
            Some(true) | None => return false,
        }
    }
    true
}
