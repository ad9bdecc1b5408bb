//! The verifiers of `func`, and the types that follow from a callee's.

use mlir_core::verify::{Target, Verifier};
use mlir_core::{Code, Name, Op, Type, Types, Values, ensure};

use super::views::{CallIndirect, Func};

pub(super) fn input_types(function: Type) -> Option<Types> {
    let (inputs, _) = function.signature()?;
    Some(inputs.into())
}

pub(super) fn result_types(function: Type) -> Option<Types> {
    let (_, results) = function.signature()?;
    Some(results.into())
}

pub(super) fn declaration(op: Op, verifier: &mut Verifier) -> Option<()> {
    let is_declaration = Func(op).body().is_empty();
    ensure!(verifier, !(is_declaration && op.is_public()), "symbol declaration cannot have public visibility");
    Some(())
}

/// A value whose type is surely not the expected one.
struct Mismatch {
    index: usize,
    found: Type,
    expected: Type,
}

fn first_mismatch(values: &Values, expected: &[Type]) -> Option<Mismatch> {
    let index = values.types().zip(expected).position(|(ty, &expected)| ty.surely_differs(expected))?;
    Some(Mismatch { index, found: values.at(index).ty(), expected: expected[index] })
}

pub(super) fn returned(op: Op, verifier: &mut Verifier) -> Option<()> {
    let function = op.parent()?;
    let (_, results) = Func(function).function_type()?.signature()?;
    let name = function.symbol_name()?.as_str()?;
    let count = op.operands().len();
    ensure!(
        verifier,
        count == results.len(),
        "has {count} operands, but enclosing function (@{name}) returns {}",
        results.len()
    );

    let Mismatch { index, found, expected } = first_mismatch(&op.operands(), results)?;
    let message = format!(
        "type of return operand {index} ('{found}') doesn't match function result type ('{expected}') in function @{name}"
    );
    let error = verifier.error(message);
    error.code(Code::TypeMismatch).at(Target::Operand(index)).note(function, "the function is declared here").stop()
}

/// The function that the attribute names. `missing` words the error if there is none.
fn named_function<'a>(
    op: Op,
    verifier: &mut Verifier<'a>,
    attr: Name,
    missing: fn(&str) -> String,
) -> Option<Func<'a>> {
    let reference = op.attr(attr)?;
    if let Some(function) = verifier.symbol(reference)?.and_then(Func::of) {
        return Some(function);
    }
    let name = reference.as_symbol_path()?.first()?.as_str()?;
    verifier.op_error(missing(name)).code(Code::UndefinedSymbol).at(Target::Attr(attr)).stop()
}

pub(super) fn call(op: Op, verifier: &mut Verifier) -> Option<()> {
    let callee =
        named_function(op, verifier, "callee", |name| format!("'{name}' does not reference a valid function"))?;
    let (inputs, results) = callee.function_type()?.signature()?;
    let error = if op.operands().len() != inputs.len() {
        verifier.op_error("incorrect number of operands for callee").code(Code::Arity)
    } else if let Some(Mismatch { index, found, expected }) = first_mismatch(&op.operands(), inputs) {
        let message = format!(
            "operand type mismatch: expected operand type '{expected}', but provided '{found}' for operand number {index}"
        );
        verifier.op_error(message).code(Code::TypeMismatch).at(Target::Operand(index))
    } else if op.results().len() != results.len() {
        verifier.op_error("incorrect number of results for callee").code(Code::Arity)
    } else {
        let index = first_mismatch(&op.results(), results)?.index;
        verifier.op_error(format_args!("result type mismatch at index {index}")).code(Code::TypeMismatch)
    };
    error.note(*callee, "the callee is declared here").stop()
}

/// The relations let one type stand for any number of values, so the counts are left to check.
pub(super) fn indirect_call(op: Op, verifier: &mut Verifier) -> Option<()> {
    let call = CallIndirect(op);
    let (inputs, results) = call.callee().ty().signature()?;
    let passed = call.callee_operands().len();
    ensure!(verifier, passed == inputs.len(), "failed to verify that callee input types match argument types");
    ensure!(
        verifier,
        op.results().len() == results.len(),
        "failed to verify that callee result types match result types"
    );
    Some(())
}

pub(super) fn constant(op: Op, verifier: &mut Verifier) -> Option<()> {
    let function = named_function(op, verifier, "value", |name| format!("reference to undefined function '{name}'"))?;
    ensure!(verifier, function.function_type()? == op.result_type(), "reference to function with mismatched type");
    Some(())
}
