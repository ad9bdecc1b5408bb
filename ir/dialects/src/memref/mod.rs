//! `memref`: allocates buffers, reads and writes them, and takes views of them.

mod alloc_patterns;
mod folds;
mod inlining;
mod interfaces;
pub mod layouts;
mod memory_ops;
mod syntax;
mod verify;
mod verify_views;
mod view_ops;
mod view_patterns;

use mlir_core::def::Dialect;
use mlir_passes::DialectRules;

pub use alloc_patterns::with_constant_sizes;
pub(crate) use folds::ranked_source;
pub use folds::{before_cast, drop_casts};
pub(crate) use memory_ops::{REDUCTIONS, prefetch_hints, reduction_kind};
pub(crate) use syntax::{PREFETCH_HINTS, no_attr_dict, parse_prefetch_hints, print_prefetch_hints};

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("memref", "Buffers and views of them");
    dialect.materializes(crate::arith::constant_op).with(inlining::INLINING);
    memory_ops::declare(&mut dialect);
    view_ops::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    folds::attach(&mut dialect);
    alloc_patterns::attach(&mut dialect);
    view_patterns::attach(&mut dialect);
    dialect
}
