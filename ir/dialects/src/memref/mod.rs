//! `memref`: allocates buffers, reads and writes them, and takes views of them.

mod folds;
mod interfaces;
mod ops;
mod patterns;
mod support;
mod syntax;
mod verify;
mod versions;
pub mod views;

use mlir_core::def::Dialect;

pub use folds::drop_casts;
pub use patterns::with_constant_sizes;
pub(crate) use support::ranked_source;
pub use support::{before_cast, layouts};

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("memref", "Buffers and views of them");
    ops::declare(&mut dialect);
    versions::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    folds::attach(&mut dialect);
    patterns::attach(&mut dialect);
    dialect
}
