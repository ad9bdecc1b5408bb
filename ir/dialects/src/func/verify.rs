use mlir_core::verify::{Target, Verifier};
use mlir_core::{Code, Name, Op, Type, Values, ensure};

pub(super) fn declaration(op: Op, v: &mut Verifier) -> Option<()> {
    ensure!(v, !(op.region(0).is_empty() && op.is_public()), "symbol declaration cannot have public visibility");
    Some(())
}

fn first_mismatch(values: &Values, expected: &[Type]) -> Option<usize> {
    values.types().zip(expected).position(|(ty, &expected)| ty.surely_differs(expected))
}

pub(super) fn returned(op: Op, v: &mut Verifier) -> Option<()> {
    let function = op.parent()?;
    let (_, results) = function.attr("function_type")?.as_type()?.signature()?;
    let (name, count) = (function.symbol_name()?.as_str()?, op.operands().len());
    ensure!(
        v,
        count == results.len(),
        "has {count} operands, but enclosing function (@{name}) returns {}",
        results.len()
    );
    let index = first_mismatch(&op.operands(), results)?;
    let (ty, expected) = (op.operand(index).ty(), results[index]);
    let message = format!(
        "type of return operand {index} ('{ty}') doesn't match function result type ('{expected}') in function @{name}"
    );
    v.error(message)
        .code(Code::TypeMismatch)
        .at(Target::Operand(index))
        .note(function, "the function is declared here")
        .stop()
}

/// The function that the attribute names. `missing` words the error if there is none.
fn named_function<'a>(op: Op, v: &mut Verifier<'a>, attr: Name, missing: fn(&str) -> String) -> Option<Op<'a>> {
    let reference = op.attr(attr)?;
    v.symbol(reference)?.filter(|function| function.is("func.func")).or_else(|| {
        let message = missing(reference.as_symbol_path()?.first()?.as_str()?);
        v.op_error(message).code(Code::UndefinedSymbol).at(Target::Attr(attr)).stop()
    })
}

pub(super) fn call(op: Op, v: &mut Verifier) -> Option<()> {
    let callee = named_function(op, v, "callee", |name| format!("'{name}' does not reference a valid function"))?;
    let (inputs, results) = callee.attr("function_type")?.as_type()?.signature()?;
    let fault = if op.operands().len() != inputs.len() {
        v.op_error("incorrect number of operands for callee").code(Code::Arity)
    } else if let Some(index) = first_mismatch(&op.operands(), inputs) {
        let (expected, ty) = (inputs[index], op.operand(index).ty());
        let message = format!(
            "operand type mismatch: expected operand type '{expected}', but provided '{ty}' for operand number {index}"
        );
        v.op_error(message).code(Code::TypeMismatch).at(Target::Operand(index))
    } else if op.results().len() != results.len() {
        v.op_error("incorrect number of results for callee").code(Code::Arity)
    } else {
        let index = first_mismatch(&op.results(), results)?;
        v.op_error(format_args!("result type mismatch at index {index}")).code(Code::TypeMismatch)
    };
    fault.note(callee, "the callee is declared here").stop()
}

/// The relations let one type stand for any number of values, so the counts are left to check.
pub(super) fn indirect_call(op: Op, v: &mut Verifier) -> Option<()> {
    let (inputs, results) = op.operand(0).ty().signature()?;
    ensure!(
        v,
        op.operands().len() == inputs.len() + 1,
        "failed to verify that callee input types match argument types"
    );
    ensure!(v, op.results().len() == results.len(), "failed to verify that callee result types match result types");
    Some(())
}

pub(super) fn constant(op: Op, v: &mut Verifier) -> Option<()> {
    let function = named_function(op, v, "value", |name| format!("reference to undefined function '{name}'"))?;
    ensure!(
        v,
        function.attr("function_type")?.as_type()? == op.result(0).ty(),
        "reference to function with mismatched type"
    );
    Some(())
}
