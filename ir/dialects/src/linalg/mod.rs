//! `linalg`: nests of loops over tensors and memrefs, each given by its indexing maps and a scalar body.
//!
//! Most ops are *structured*. Such an op has inputs, then destinations, and its body gets one element of each.
//! `linalg.generic` spells out its maps and its body. A *named* op implies its maps by a [`support::Layout`], and its
//! body by a [`support::Payload`]; the parser builds that body, and the printer leaves it out.

mod attributes;
mod folds;
mod interfaces;
mod ops;
mod patterns;
mod support;
mod syntax;
#[cfg(test)]
mod tests;
mod verify;
mod versions;
pub mod views;

use mlir_core::def::Dialect;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("linalg", "Linear algebra, as structured loops over tensors and memrefs");
    attributes::declare(&mut dialect);
    ops::declare(&mut dialect);
    versions::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    folds::attach(&mut dialect);
    patterns::attach(&mut dialect);
    dialect
}
