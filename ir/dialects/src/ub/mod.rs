//! `ub`: undefined behaviour, deferred or immediate.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, Dialect, ParamDef, Traits};
use mlir_core::{Attr, AttrKind};
use mlir_passes::{DialectRules, Inlining};
use mlir_syntax::DeclareSyntax;

use crate::common::types;

const POISON: &str = "ub.poison";

static POISON_ATTR: LazyLock<Arc<ParamDef>> =
    LazyLock::new(|| Arc::new(ParamDef::new(POISON, "A value that is poison throughout")));

/// `#ub.poison`, which a fold returns for a result that is poison.
pub fn poison() -> Attr {
    POISON_ATTR.attr([])
}

pub fn is_poison(value: &Attr) -> bool {
    value.as_instance(POISON).is_some()
}

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("ub", "Undefined behaviour");
    dialect.add_attr(&POISON_ATTR).with(Inlining::OPS_ONLY).materializes(|value, _| is_poison(value).then_some(POISON));
    // Any dialect may have poison of its own.
    let any_poison = AttrConstraint::new("PoisonAttrInterface instance", |attr| {
        matches!(attr.kind(), AttrKind::Dialect(_) | AttrKind::Opaque { .. })
    });
    dialect
        .op(POISON, "A value whose use may be undefined behaviour")
        .default_attr("value", any_poison, poison())
        .result("result", types::any())
        .traits(Traits::PURE | Traits::CONSTANT_LIKE)
        .format("attr-dict (`<` $value^ `>`)? `:` type($result)");
    dialect.op("ub.unreachable", "Ends a block that must never run").traits(Traits::TERMINATOR).format("attr-dict");
    dialect
}
