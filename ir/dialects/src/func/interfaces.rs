//! What `func` tells the passes: how its constants are made, and which calls may be inlined.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Name, Op, Type};
use mlir_passes::{DialectRules, Inlining, Site, require};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.with(Inlining { call: allows_inlining, branch: Some("cf.br"), ..Inlining::ALWAYS });
    dialect.materializes(constant_op);
}

fn constant_op(value: &Attr, ty: Type) -> Option<Name> {
    require(value.as_symbol_path()?.len() == 1 && ty.signature().is_some())?;
    Some("func.constant")
}

/// Either the call or the function may forbid it.
fn allows_inlining(site: &Site) -> bool {
    let forbids = |op: Op| op.stored_attr("no_inline").is_some();
    !forbids(site.call) && !site.body.op().is_some_and(forbids)
}
