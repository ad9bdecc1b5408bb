//! `stablehlo`: the ops on whole tensors that JAX and other frameworks export.

mod attributes;
mod interfaces;
mod ops;
mod support;
mod syntax;
mod types;
mod verify;
mod views;

use mlir_core::def::Dialect;

pub(crate) use self::attributes::{
    DIRECTIONS, Field, ORDERINGS, PRECISIONS, constant_elements, dimension_numbers, integers, keyword_enum,
};
pub(crate) use self::interfaces::{decide_speculation, is_constant, read_quantized_types};
pub use self::syntax::{DIRECTIVES, parse_constant, print_constant};
pub(crate) use self::types::Element;
pub(crate) use self::verify::{
    Product, check_disjoint, check_in_range, check_results, compatible_elements, constant as verify_constant,
    same_elements, same_types,
};
pub(crate) use self::views::{DimensionNumbers, shape_of, type_of};

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("stablehlo", "Portable ops on whole tensors, for machine learning");
    // Bounds and meshes are kept as text.
    dialect.has_unlisted_params = true;
    dialect.add_type(&types::TOKEN).add_type(&types::FUTURE);
    attributes::declare(&mut dialect);
    ops::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    dialect.with(mlir_syntax::StableSyntax);
    dialect
}
