//! `#ub.poison`.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, Dialect, ParamDef};
use mlir_core::{Attr, AttrKind, Name};

const POISON: Name = "ub.poison";

static POISON_ATTR: LazyLock<Arc<ParamDef>> =
    LazyLock::new(|| Arc::new(ParamDef::new(POISON, "A value that is poison throughout")));

pub(super) fn declare(dialect: &mut Dialect) {
    dialect.add_attr(&POISON_ATTR);
}

/// `#ub.poison`, which a fold returns for a result that is poison.
pub fn poison() -> Attr {
    POISON_ATTR.attr([])
}

pub fn is_poison(value: &Attr) -> bool {
    value.as_instance(POISON).is_some()
}

/// Any dialect may have poison of its own.
pub(super) fn any_poison() -> AttrConstraint {
    AttrConstraint::new("PoisonAttrInterface instance", |attr| {
        matches!(attr.kind(), AttrKind::Dialect(_) | AttrKind::Opaque { .. })
    })
}
