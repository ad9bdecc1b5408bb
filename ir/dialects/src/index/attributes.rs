//! The predicate of `index.cmp`.

use std::sync::{Arc, LazyLock};

use mlir_core::Type;
use mlir_core::def::{AttrConstraint, Dialect, EnumDef, ParamDef};
use mlir_syntax::DeclareParamSyntax;

use crate::arith::attributes::INTEGER_PREDICATES;

pub(super) static PREDICATE: LazyLock<Arc<ParamDef>> = LazyLock::new(|| {
    let cases = EnumDef::new("::mlir::index::IndexCmpPredicate", Type::I32, &INTEGER_PREDICATES);
    ParamDef::new("index.cmp_predicate", "index comparison predicate kind")
        .param("value", AttrConstraint::enumerated(&cases))
        .format("$value")
        .into()
});

pub(super) fn declare(dialect: &mut Dialect) {
    dialect.add_attr(&PREDICATE);
}
