//! The canonicalization patterns of `tensor`. In the examples, `x[i]` is an `extract` and `x[s]` an `extract_slice`.

mod casts;
mod elements;
mod padding;
mod reshapes;
mod sizes;
mod slices;

use mlir_core::def::Dialect;

pub(super) fn attach(dialect: &mut Dialect) {
    casts::attach(dialect);
    elements::attach(dialect);
    slices::attach(dialect);
    sizes::attach(dialect);
    reshapes::attach(dialect);
    padding::attach(dialect);
}
