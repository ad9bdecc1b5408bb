//! `bufferization`: the ops that stand between tensors and the buffers that come to hold them.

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

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("bufferization", "The passage from tensors to buffers");
    ops::declare(&mut dialect);
    versions::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    folds::attach(&mut dialect);
    patterns::attach(&mut dialect);
    dialect
}
