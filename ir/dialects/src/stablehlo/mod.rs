//! `stablehlo`: the ops on whole tensors that JAX and other frameworks export.

mod attributes;
mod interfaces;
mod ops;
mod syntax;
mod types;
mod verify;
mod views;

use mlir_core::def::Dialect;

pub(crate) use self::attributes::{DIRECTIONS, ORDERINGS, PRECISIONS, constant_elements, integers, keyword_enum};
pub(crate) use self::interfaces::{decide_speculation, is_constant};
pub use self::syntax::{DIRECTIVES, parse_constant, print_constant};
pub(crate) use self::types::Element;
pub(crate) use self::verify::{constant as verify_constant, same_types};

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("stablehlo", "Portable ops on whole tensors, for machine learning");
    // Bounds, meshes and accuracies are kept as text.
    dialect.has_unlisted_params = true;
    dialect.add_type(&types::TOKEN);
    attributes::declare(&mut dialect);
    ops::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    dialect.with(mlir_syntax::StableSyntax);
    dialect
}
