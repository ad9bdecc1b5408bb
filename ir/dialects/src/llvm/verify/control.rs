//! The verifiers of branches and calls.

use mlir_core::def::Standing;
use mlir_core::verify::{Target, Verifier};
use mlir_core::{Attr, Code, Op, Type, ensure};

use crate::cf::Switch;
use crate::llvm::types::{Function, is_pointer};
use crate::llvm::views::{Call, Func, Return, optional_result_type};
use crate::require_that;

pub fn switch(op: Op, verifier: &mut Verifier) -> Option<()> {
    let switch = Switch(op);
    ensure!(
        verifier,
        switch.case_value_count() == switch.case_count() as i64,
        "expects number of case values to match number of case destinations"
    );
    let flag = switch.flag().ty();
    let element = switch.case_values_type().map_or(flag, Type::element);
    ensure!(verifier, element == flag, "expects case value type to match condition value type");
    Some(())
}

pub fn returned(op: Op, verifier: &mut Verifier) -> Option<()> {
    let function = Func::of(op.parent()?)?;
    let message = match (Return(op).arg(), function.function_type()?.result) {
        (Some(_), None) => "expected no operands",
        (None, Some(_)) => "expected 1 operand",
        (Some(value), Some(expected)) if value.ty().surely_differs(expected) => "mismatching result types",
        _ => return Some(()),
    };
    verifier.op_error(message).note(*function, "when returning from function").stop()
}

pub fn intrinsic_name(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, op.attr("intrin")?.as_bytes()?.starts_with(b"llvm."), "intrinsic name must start with 'llvm.'");
    Some(())
}

pub fn unwind_destination(op: Op, verifier: &mut Verifier) -> Option<()> {
    let unwind = op.successors().next_back()?;
    let first = unwind.first_op().filter(|first| first.def().standing == Standing::Defined)?;
    require_that!(
        verifier,
        first.is("llvm.landingpad"),
        "first operation in unwind destination should be a llvm.landingpad operation"
    );
    Some(())
}

pub fn landing_pad(op: Op, verifier: &mut Verifier) -> Option<()> {
    let function = op.ancestors().find(|outer| outer.is("llvm.func"));
    require_that!(
        verifier,
        function.is_none_or(|function| function.attr("personality").is_some()),
        "llvm.landingpad needs to be in a function with a personality"
    );
    let is_useful = op.attr("cleanup").is_some() || !op.operands().is_empty();
    require_that!(verifier, is_useful, "landingpad instruction expects at least one clause or cleanup attribute");
    Some(())
}

pub fn bundles(op: Op, verifier: &mut Verifier) -> Option<()> {
    let tags = op.attr("op_bundle_tags").and_then(Attr::as_array).unwrap_or_default();
    let count = op.attr("op_bundle_sizes")?.as_i32s()?.len();
    require_that!(verifier, tags.iter().all(|tag| tag.as_bytes().is_some()), "operand bundle tag must be a StringAttr");
    require_that!(
        verifier,
        tags.len() == count,
        "expected {count} operand bundle tags, but actually got {}",
        tags.len()
    );
    Some(())
}

/// What can be checked without looking the callee up.
pub fn call(op: Op, verifier: &mut Verifier) -> Option<()> {
    let call = Call(op);
    if call.is_indirect() {
        let Some(pointer) = call.pointer() else {
            return verifier.op_error("must have either a `callee` attribute or at least an operand").stop();
        };
        ensure!(verifier, is_pointer(pointer.ty()), "indirect call expects a pointer as callee: '{}'", pointer.ty());
    }
    let stated = Function::of(op.attr("var_callee_type")?.as_type()?)?;
    check_variadic_type(call, &stated, verifier)
}

/// That the type which a call states for a variadic callee fits its arguments and its result.
fn check_variadic_type(call: Call, function: &Function, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, function.is_variadic, "expected var_callee_type to be a variadic function type");
    let arguments = call.arguments();
    let count = arguments.len();
    ensure!(verifier, function.inputs.len() <= count, "expected var_callee_type to have at most {count} parameters");
    for (&input, ty) in function.inputs.iter().zip(arguments.types()) {
        ensure!(verifier, input == ty, "var_callee_type parameter type mismatch: '{input}' != '{ty}'");
    }

    match (optional_result_type(*call), function.result) {
        (None, Some(_)) => verifier.op_error("expected var_callee_type to return void").stop(),
        (Some(ty), result) if result != Some(ty) => {
            let result = result.map_or("!llvm.void".into(), |result| result.to_string());
            verifier.op_error(format_args!("var_callee_type return type mismatch: '{result}' != '{ty}'")).stop()
        }
        _ => Some(()),
    }
}

/// The type of the function that a direct call names. It is an error if it names something else.
fn callee_type(op: Op, verifier: &mut Verifier) -> Option<Function> {
    let reference = op.attr("callee")?;
    let name = reference.as_symbol_path()?.first()?.as_str()?;
    let wanted = match verifier.symbol(reference)? {
        Some(callee) => match callee.name() {
            "llvm.func" => return Func(callee).function_type(),
            "llvm.mlir.ifunc" => return Function::of(callee.attr("i_func_type")?.as_type()?),
            "llvm.mlir.alias" => return None,
            _ => "a valid LLVM function or IFunc",
        },
        None => "a symbol in the current scope",
    };
    let error = verifier.op_error(format_args!("'{name}' does not reference {wanted}"));
    error.code(Code::UndefinedSymbol).at(Target::Attr("callee")).stop()
}

pub fn callee(op: Op, verifier: &mut Verifier) -> Option<()> {
    let Function { inputs, result, is_variadic } = callee_type(op, verifier)?;
    let arguments = Call(op).arguments();
    let count = arguments.len();
    let declared = inputs.len();
    if is_variadic {
        ensure!(verifier, op.attr("var_callee_type").is_some(), "missing var_callee_type attribute for vararg call");
        ensure!(
            verifier,
            count >= declared,
            "incorrect number of operands ({count}) for varargs callee (expecting at least: {declared})"
        );
    } else {
        ensure!(
            verifier,
            count == declared,
            "incorrect number of operands ({count}) for callee (expecting: {declared})"
        );
    }
    for (index, (ty, input)) in arguments.types().zip(inputs).enumerate() {
        ensure!(verifier, !ty.surely_differs(input), "operand type mismatch for operand {index}: '{ty}' != '{input}'");
    }

    match (optional_result_type(op), result) {
        (None, Some(_)) => verifier.op_error("expected function call to produce a value").stop(),
        (Some(_), None) => verifier.op_error("calling function with void result must not produce values").stop(),
        (Some(ty), Some(result)) if ty.surely_differs(result) => {
            verifier.op_error(format_args!("result type mismatch: '{ty}' != '{result}'")).stop()
        }
        _ => Some(()),
    }
}
