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

/// The positions of the destinations among the operands.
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
    if is_destination_style(op) { inits(op).get(index) } else { None }
}

fn verify(op: Op, verifier: &mut Verifier) -> Option<()> {
    let init_types = init_range(op).zip(inits(op).types());
    for (index, ty) in init_types.clone() {
        ensure!(verifier, ty.is_tensor() || ty.is_memref(), "expected that operand #{index} is a tensor or a memref");
    }

    let tensors = init_types.filter(|(_, ty)| ty.is_tensor());
    let tensor_count = tensors.clone().count();
    let result_count = op.results().len();
    ensure!(
        verifier,
        result_count == tensor_count,
        "expected the number of tensor results ({result_count}) to be equal to the number of output tensors \
         ({tensor_count})"
    );

    for ((index, ty), result) in tensors.zip(op.results().types()) {
        if ty != result {
            let message = format_args!(
                "expected type of operand #{index} ('{ty}') to match type of corresponding result ('{result}')"
            );
            return verifier.op_error(message).at(Target::Operand(index)).stop();
        }
    }
    Some(())
}
