//! `math`: the functions of a maths library, on scalars and element by element.

mod folds;
mod interfaces;
mod ops;
mod versions;

use mlir_core::def::Dialect;

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("math", "Mathematical functions");
    ops::declare(&mut dialect);
    versions::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    folds::attach(&mut dialect);
    dialect
}
