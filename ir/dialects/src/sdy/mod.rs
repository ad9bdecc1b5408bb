//! `sdy`: Shardy, which says how tensors are split over a mesh of devices. JAX emits it around StableHLO.

mod attributes;
mod ops;
mod syntax;
mod verify;
mod views;

use mlir_core::def::Dialect;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("sdy", "How tensors are split over a mesh of devices");
    // The rules and the traces of propagation are kept as text.
    dialect.has_unlisted_params = true;
    attributes::declare(&mut dialect);
    ops::declare(&mut dialect);
    dialect
}
