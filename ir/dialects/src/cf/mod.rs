//! `cf`: branches between the blocks of a region.

mod interfaces;
mod ops;
mod patterns;
mod syntax;
mod verify;
mod views;

use mlir_core::def::Dialect;

pub(crate) use interfaces::{CONDITIONAL, JUMP, SWITCH};
pub(crate) use syntax::{has_plain_cases, parse_case_value};
pub(crate) use verify::weights as verify_weights;
pub(crate) use views::{Switch, case_values_attr};

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("cf", "Branches between blocks");
    ops::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    patterns::attach(&mut dialect);
    dialect
}
