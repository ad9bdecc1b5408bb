//! `tensor`: makes, reads, slices and reshapes tensors, whatever their elements are.

mod folds;
mod interfaces;
mod ops;
mod patterns;
mod support;
mod verify;
pub mod views;

use mlir_core::def::Dialect;

pub(crate) use self::folds::resized_splat;
pub(crate) use self::support::{
    KnownSize, TypedOperands, accepts, always_reaches, before_cast, cast_to, empty, lies_within, rebuild, refines,
    replace_casting, size_of, sum, uncast_operands, with_operands,
};

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("tensor", "Making, slicing and reshaping tensors");
    ops::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    folds::attach(&mut dialect);
    patterns::attach(&mut dialect);
    dialect
}
