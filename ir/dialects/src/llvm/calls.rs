//! Calls: plain, of an intrinsic, and with a block to unwind to.

use mlir_core::def::{AttrConstraint, Branch, Call, Dialect, OpDef, Traits};
use mlir_core::verify::{Target, Verifier};
use mlir_core::{Attr, Code, Name, Op, Type, Values, ensure};
use mlir_syntax::{DeclareSyntax, Expressible};

use super::attributes::{CONVENTION, TAIL_CALL, case, named, with_aliasing, with_fast_math, with_flags};
use super::call_syntax as syntax;
use super::constraints::{any, function_type};
use super::types::{Function, is_pointer};
use crate::common::attrs;
use crate::common::function::with_argument_attrs;

pub(super) fn declare(dialect: &mut Dialect) {
    let call = to_function(dialect.op("llvm.call", "Calls a function by its name, or through a pointer"));
    with_convention(with_fast_math(call))
        .default_attr("TailCallKind", AttrConstraint::instance(&TAIL_CALL), case(&TAIL_CALL, 0))
        .optional_attr("memory_effects", named("llvm.memory_effects", ""))
        .syntax(syntax::parse_call, syntax::print_call)
        .symbol_verifier(verify_callee);
    with_argument_attrs(bundled(with_flags(call, &["convergent", "no_unwind", "will_return"]), "result"));
    with_aliasing(with_flags(call, &["no_inline", "always_inline", "inline_hint"]));
    let invoke = dialect.op("llvm.invoke", "Calls a function, then goes to one block, or another if it throws");
    with_argument_attrs(to_function(invoke))
        .variadic_operand("normalDestOperands", any())
        .variadic_operand("unwindDestOperands", any())
        .optional_attr("branch_weights", attrs::dense_array(Type::I32))
        .successor("normalDest")
        .successor("unwindDest")
        .traits(Traits::TERMINATOR)
        .with(Branch { taken: |_, _| None, ..crate::cf::CONDITIONAL })
        .syntax(syntax::parse_invoke, syntax::print_invoke);
    bundled(with_convention(invoke), "result");
    let intrinsic = dialect
        .op("llvm.call_intrinsic", "Calls one of LLVM's intrinsics by its name")
        .attr("intrin", attrs::string())
        .variadic_operand("args", any())
        .syntax(syntax::parse_intrinsic, syntax::print_intrinsic)
        .verifier(|op, v| {
            ensure!(v, op.attr("intrin")?.as_bytes()?.starts_with(b"llvm."), "intrinsic name must start with 'llvm.'");
            Some(())
        });
    with_argument_attrs(bundled(with_fast_math(intrinsic), "results"));
    let pad = dialect.op("llvm.landingpad", "Receives an exception that matches one of its clauses");
    with_flags(pad, &["cleanup"])
        .variadic_operand("", any())
        .result("res", any())
        .syntax(syntax::parse_landing_pad, syntax::print_landing_pad)
        .with(Expressible::new(syntax::is_plain_landing_pad))
        .verifier(|op, v| {
            let is_useful = op.attr("cleanup").is_some() || !op.operands().is_empty();
            let message = "landingpad instruction expects at least one clause or cleanup attribute";
            if is_useful { Some(()) } else { v.error(message).stop() }
        });
}

fn to_function(op: &mut OpDef) -> &mut OpDef {
    op.optional_attr("var_callee_type", function_type())
        .optional_attr("callee", attrs::flat_symbol_ref())
        .variadic_operand("callee_operands", any())
        .with(Call { callee: "callee", arguments: "callee_operands" })
        .verifier(verify)
}

fn with_convention(op: &mut OpDef) -> &mut OpDef {
    op.default_attr("CConv", AttrConstraint::instance(&CONVENTION), case(&CONVENTION, 0))
}

fn bundled(op: &mut OpDef, result: Name) -> &mut OpDef {
    op.nested_operand("op_bundle_operands", any(), "op_bundle_sizes")
        .attr("op_bundle_sizes", attrs::dense_array(Type::I32))
        .optional_attr("op_bundle_tags", attrs::array())
        .optional_result(result, any())
        .traits(Traits::OPERAND_SEGMENTS)
        .with(Expressible::new(syntax::is_plain_call))
        .verifier(verify_bundles)
}

/// The operands that are passed, without the pointer of an indirect call.
pub(super) fn arguments(op: Op<'_>) -> Values<'_> {
    let all = op.group("callee_operands");
    if op.attr("callee").is_some() || all.is_empty() { all } else { all.after(1) }
}

fn verify_bundles(op: Op, v: &mut Verifier) -> Option<()> {
    let tags = op.attr("op_bundle_tags").and_then(Attr::as_array).unwrap_or_default();
    let count = op.attr("op_bundle_sizes")?.as_i32s()?.len();
    if tags.iter().any(|tag| tag.as_bytes().is_none()) {
        return v.error("operand bundle tag must be a StringAttr").stop();
    } else if tags.len() != count {
        return v.error(format_args!("expected {count} operand bundle tags, but actually got {}", tags.len())).stop();
    }
    Some(())
}

fn verify(op: Op, v: &mut Verifier) -> Option<()> {
    if op.attr("callee").is_none() {
        let pointer = op.group("callee_operands").types().next();
        ensure!(v, pointer.is_some(), "must have either a `callee` attribute or at least an operand");
        ensure!(v, is_pointer(pointer?), "indirect call expects a pointer as callee: '{}'", pointer?);
    }
    let (function, arguments) = (Function::of(op.attr("var_callee_type")?.as_type()?)?, arguments(op));
    ensure!(v, function.is_variadic, "expected var_callee_type to be a variadic function type");
    let count = arguments.len();
    ensure!(v, function.inputs.len() <= count, "expected var_callee_type to have at most {count} parameters");
    for (&input, ty) in function.inputs.iter().zip(arguments.types()) {
        ensure!(v, input == ty, "var_callee_type parameter type mismatch: '{input}' != '{ty}'");
    }
    match (op.results().types().next(), function.result) {
        (None, Some(_)) => v.op_error("expected var_callee_type to return void").stop(),
        (Some(ty), result) if result != Some(ty) => {
            let result = result.map_or("!llvm.void".into(), |result| result.to_string());
            v.op_error(format_args!("var_callee_type return type mismatch: '{result}' != '{ty}'")).stop()
        }
        _ => Some(()),
    }
}

fn verify_callee(op: Op, v: &mut Verifier) -> Option<()> {
    let reference = op.attr("callee")?;
    let (name, callee) = (reference.as_symbol_path()?.first()?.as_str()?, v.symbol(reference)?);
    let ty = match callee.map(|callee| (callee, callee.name())) {
        Some((callee, "llvm.func")) => callee.attr("function_type")?,
        Some((callee, "llvm.mlir.ifunc")) => callee.attr("i_func_type")?,
        Some((_, "llvm.mlir.alias")) => return None,
        other => {
            let wanted =
                if other.is_some() { "a valid LLVM function or IFunc" } else { "a symbol in the current scope" };
            let fault = v.op_error(format_args!("'{name}' does not reference {wanted}"));
            return fault.code(Code::UndefinedSymbol).at(Target::Attr("callee")).stop();
        }
    };
    let (Function { inputs, result, is_variadic }, count) = (Function::of(ty.as_type()?)?, arguments(op).len());
    if is_variadic {
        ensure!(v, op.attr("var_callee_type").is_some(), "missing var_callee_type attribute for vararg call");
        let least = inputs.len();
        ensure!(
            v,
            count >= least,
            "incorrect number of operands ({count}) for varargs callee (expecting at least: {least})"
        );
    } else {
        ensure!(
            v,
            count == inputs.len(),
            "incorrect number of operands ({count}) for callee (expecting: {})",
            inputs.len()
        );
    }
    for (index, (ty, input)) in arguments(op).types().zip(inputs).enumerate() {
        ensure!(v, !ty.surely_differs(input), "operand type mismatch for operand {index}: '{ty}' != '{input}'");
    }
    match (op.results().types().next(), result) {
        (None, Some(_)) => v.op_error("expected function call to produce a value").stop(),
        (Some(_), None) => v.op_error("calling function with void result must not produce values").stop(),
        (Some(ty), Some(result)) if ty.surely_differs(result) => {
            v.op_error(format_args!("result type mismatch: '{ty}' != '{result}'")).stop()
        }
        _ => Some(()),
    }
}
