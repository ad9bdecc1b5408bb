//! `builtin`: the module, and the cast that stands in while types are converted.

mod folds;
mod interfaces;
mod ops;
mod verify;

use mlir_core::Name;
use mlir_core::def::Dialect;

pub(crate) const CAST: Name = "builtin.unrealized_conversion_cast";

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("builtin", "The ops that any IR may use");
    ops::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    folds::attach(&mut dialect);
    dialect
}
