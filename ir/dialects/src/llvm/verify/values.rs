//! The verifiers of casts, and of the ops on aggregates and vectors.

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, ensure};

use crate::llvm::types::{address_space, element_at, is_pointer};
use crate::llvm::views::{InsertValue, Shuffle};

pub fn extension(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = op.only_operand().ty();
    let to = op.result_type();
    let message = match (from.is_vector(), to.is_vector()) {
        (true, false) => "input type is a vector but output type is an integer",
        (false, true) => "input type is an integer but output type is a vector",
        _ if from.with_element(to.element()) != to => "input and output vectors are of incompatible shape",
        _ if to.element().width()? <= from.element().width()? => {
            "integer width of the output type is smaller or equal to the integer width of the input type"
        }
        _ => return Some(()),
    };
    verifier.op_error(message).stop()
}

pub fn bitcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = op.only_operand().ty();
    let to = op.result_type();
    ensure!(
        verifier,
        is_pointer(from.element()) == is_pointer(to.element()),
        "can only cast pointers from and to pointers"
    );

    // The rest applies only to pointers.
    let from_space = address_space(from.element())?;
    let to_space = address_space(to.element())?;
    ensure!(verifier, from.is_vector() || !to.is_vector(), "cannot cast pointer to vector of pointers");
    ensure!(verifier, to.is_vector() || !from.is_vector(), "cannot cast vector of pointers to pointer");
    ensure!(
        verifier,
        from_space == to_space,
        "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead"
    );
    Some(())
}

/// The type at the op's position within the container. It is an error if there is none.
fn part_type(op: Op, container: Type, verifier: &mut Verifier) -> Option<Type> {
    match element_at(container, op.attr("position")?.as_i64_array()?) {
        Ok(part) => Some(part),
        Err(message) => verifier.op_error(message).stop(),
    }
}

pub fn extract_value(op: Op, verifier: &mut Verifier) -> Option<()> {
    let container = op.only_operand().ty();
    let part = part_type(op, container, verifier)?;
    let ty = op.result_type();
    ensure!(
        verifier,
        ty == part,
        "Type mismatch: extracting from '{container}' should produce '{part}' but this op returns '{ty}'"
    );
    Some(())
}

pub fn insert_value(op: Op, verifier: &mut Verifier) -> Option<()> {
    let container = InsertValue(op).container().ty();
    let part = part_type(op, container, verifier)?;
    let ty = InsertValue(op).value().ty();
    ensure!(verifier, ty == part, "Type mismatch: cannot insert '{ty}' into '{container}'");
    Some(())
}

pub fn shuffle(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shuffle = Shuffle(op);
    let is_splat = shuffle.mask()?.all(|lane| lane == 0);
    ensure!(verifier, is_splat || !shuffle.v1().ty().is_scalable(), "expected a splat operation for scalable vectors");
    Some(())
}
