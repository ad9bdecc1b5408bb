//! Ops that write into some of their operands, and give the new value of each that is a tensor as a result.

use std::ops::Range;

use mlir_core::def::{OpDef, Slot};
use mlir_core::verify::{Target, Verifier};
use mlir_core::{Op, Value, ValueOrigin, Values, ensure};

/// Marks the ops that are declared here. An imported op with the interface may have its destinations anywhere.
struct DestinationStyle;

/// Declares an op whose second group of operands are its destinations.
pub fn declare(op: &mut OpDef) -> &mut OpDef {
    op.tag("DestinationStyleOpInterface").with(DestinationStyle).verifier(verify)
}

pub fn is_destination_style(op: Op) -> bool {
    op.def().get::<DestinationStyle>().is_some()
}

pub fn init_range(op: Op) -> Range<usize> {
    op.slot_range(Slot::Operand(1))
}

/// The destinations.
pub fn inits(op: Op) -> Values {
    op.operands().slice(init_range(op))
}

/// The destination that a result is the new value of.
pub fn tied_init(result: Value) -> Option<Value> {
    let ValueOrigin::Result(op, index) = result.origin() else { return None };
    is_destination_style(op).then(|| inits(op).get(index))?
}

fn verify(op: Op, v: &mut Verifier) -> Option<()> {
    let inits = init_range(op).map(|index| (index, op.operand(index).ty()));
    for (index, ty) in inits.clone() {
        ensure!(v, ty.is_tensor() || ty.is_memref(), "expected that operand #{index} is a tensor or a memref");
    }
    let tensors = inits.filter(|(_, ty)| ty.is_tensor());
    let (results, count) = (op.results().len(), tensors.clone().count());
    ensure!(
        v,
        results == count,
        "expected the number of tensor results ({results}) to be equal to the number of output tensors ({count})"
    );
    let ((index, ty), result) = tensors.zip(op.results().types()).find(|((_, ty), result)| ty != result)?;
    v.op_error(format_args!(
        "expected type of operand #{index} ('{ty}') to match type of corresponding result ('{result}')"
    ))
    .at(Target::Operand(index))
    .stop()
}
