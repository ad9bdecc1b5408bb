//! The mixed radix of a `linearize_index` or a `delinearize_index`.

use mlir_core::{Name, Op};

use crate::common::index_list::{self, Mixed};

/// The attribute and the operands that hold the basis.
pub const BASIS: (Name, Name) = ("static_basis", "dynamic_basis");

/// How many values a digit can take. The first digit may have no bound.
pub type Radix<'a> = Option<Mixed<'a>>;

/// The radices that are written.
pub fn basis(op: Op<'_>) -> Vec<Mixed<'_>> {
    let (statics, dynamics) = BASIS;
    index_list::mixed(op, statics, dynamics)
}

/// The radix of each digit.
pub fn radices(op: Op<'_>) -> Vec<Radix<'_>> {
    let basis = basis(op);
    let mut radices = Vec::with_capacity(basis.len() + 1);
    if op.group("multi_index").len() > basis.len() {
        radices.push(None);
    }
    radices.extend(basis.into_iter().map(Some));
    radices
}

pub fn constant_radix(radix: Radix) -> Option<i64> {
    radix?.constant()
}
