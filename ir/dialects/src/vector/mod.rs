//! `vector`: values of several lanes, their shapes, and moving them to and from memory.

mod compute;
mod contract;
mod elements;
mod kinds;
mod masks;
mod memory;
mod reshape;
mod rules;
mod shape;
mod slices;
mod transfer;
mod transfer_syntax;

use mlir_core::def::{Dialect, OpDef, Rule};
use mlir_core::{Name, Op};

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("vector", "Operations on vectors of any rank");
    dialect.add_attr(&kinds::COMBINING).add_attr(&kinds::ITERATOR).add_attr(&kinds::PUNCTUATION);
    for declare in [
        compute::declare,
        contract::declare,
        elements::declare,
        masks::declare,
        memory::declare,
        reshape::declare,
        slices::declare,
        transfer::declare,
        rules::attach,
    ] {
        declare(&mut dialect);
    }
    dialect
}

/// Declares that two of the op's values have the same element type.
fn same_elements<'d>(op: &'d mut OpDef, summary: &'static str, names: [Name; 2]) -> &'d mut OpDef {
    let [first, second] = names.map(|name| op.declared_slot(name));
    let holds = move |op: Op| Some(op.slot_type(first)?.element() == op.slot_type(second)?.element());
    op.relation(summary, Rule::Predicate(std::sync::Arc::new(holds)))
}
