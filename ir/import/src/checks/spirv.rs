//! `spirv`. Its own types are text to us, so these checks are of its structure, its scalars and its vectors.

use mlir_core::verify::Verifier;
use mlir_core::{Code, Op, Type, ensure};
use mlir_dialects::require_that;

use super::common::{Mismatch, check_successor, first_mismatch, required_symbol, root_name, symbol_among};
use super::parts::{Parts, is_read, known};
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, undeclared, symbols, ..Checks::NONE };

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "Bitcast" => &[bitcast],
        "CompositeConstruct" => &[construct_vector],
        "Constant" => &[constant],
        "FConvert" | "SConvert" | "UConvert" => &[changes_width],
        "mlir.loop" | "mlir.selection" => &[ends_with_merge],
        "module" => &[module],
        "Return" | "ReturnValue" => &[returned],
        "VectorShuffle" => &[shuffle],
        _ => &[],
    }
}

fn undeclared(op: &str) -> &'static [Check] {
    match op {
        "Branch" => &[|op, verifier| check_successor(op, 0, "targetOperands", verifier)],
        "BranchConditional" => &[
            |op, verifier| check_successor(op, 0, "trueTargetOperands", verifier),
            |op, verifier| check_successor(op, 1, "falseTargetOperands", verifier),
        ],
        "func" => &[function],
        _ => &[],
    }
}

fn symbols(op: &str) -> Option<Check> {
    match op {
        "EntryPoint" => Some(entry_point),
        "FunctionCall" => Some(call),
        "mlir.addressof" => Some(address_of),
        "mlir.referenceof" => Some(reference_of),
        _ => None,
    }
}

fn is_foreign(op: Op) -> bool {
    is_read(op) && op.def().dialect() != "spirv"
}

fn module(op: Op, verifier: &mut Verifier) -> Option<()> {
    for member in op.regions().next()?.ops() {
        if is_foreign(member) {
            return verifier.error_on(member, "'spirv.module' can only contain spirv.* ops").stop();
        }
        if member.is("spirv.func")
            && let Some(inner) = member.regions().next()?.ops().find(|&inner| is_foreign(inner))
        {
            return verifier.error_on(inner, "functions in 'spirv.module' can only contain spirv.* ops").stop();
        }
    }
    Some(())
}

fn function(op: Op, verifier: &mut Verifier) -> Option<()> {
    let (_, results) = op.signature()?;
    ensure!(verifier, results.len() <= 1, "cannot have more than one result");
    Some(())
}

fn returned(op: Op, verifier: &mut Verifier) -> Option<()> {
    let (_, results) = op.ancestors().find(|outer| outer.is("spirv.func"))?.signature()?;
    if op.operands().is_empty() {
        ensure!(verifier, results.is_empty(), "cannot be used in functions returning value");
        return Some(());
    }
    ensure!(verifier, results.len() == 1, "returns 1 value but enclosing function requires {} results", results.len());
    let Mismatch { found, expected, .. } = first_mismatch(op.operands(), results)?;
    let message = format!(" return value's type ('{found}') mismatch with function's result type ('{expected}')");
    verifier.op_error(message).code(Code::TypeMismatch).stop()
}

fn ends_with_merge(op: Op, verifier: &mut Verifier) -> Option<()> {
    let last = op.region_named("body")?.blocks().last()?;
    let ending = last.last_op().filter(|&ending| is_read(ending))?;
    ensure!(
        verifier,
        ending.is("spirv.mlir.merge") && last.first_op()? == ending,
        "last block must be the merge block with only one 'spirv.mlir.merge' op"
    );
    Some(())
}

fn constant(op: Op, verifier: &mut Verifier) -> Option<()> {
    let value = op.attribute("value")?.ty().filter(|ty| ty.is_integer() || ty.is_float())?;
    let result = op.type_of("constant")?;
    ensure!(verifier, value == result, "result type ('{result}') does not match value type ('{value}')");
    Some(())
}

/// The bits of a scalar, or of a whole vector.
fn total_width(ty: Type) -> Option<i64> {
    let lanes = if ty.is_vector() { ty.element_count()? } else { 1 };
    lanes.checked_mul(ty.element().width()?.into())
}

fn bitcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let operand = op.type_of("operand")?;
    let result = op.type_of("result")?;
    require_that!(verifier, operand != result, "result type must be different from operand type");
    let before = total_width(operand)?;
    let after = total_width(result)?;
    ensure!(verifier, before == after, "mismatch in result type bitwidth {after} and operand type bitwidth {before}");
    Some(())
}

fn changes_width(op: Op, verifier: &mut Verifier) -> Option<()> {
    let operand = op.element_of("operand")?;
    let result = op.element_of("result")?;
    // Two floats of one width may still differ in format.
    ensure!(
        verifier,
        operand.width()? != result.width()? || (operand.is_float() && operand != result),
        "expected the different bit widths for operand type and result type, but provided '{operand}' and '{result}'"
    );
    Some(())
}

fn construct_vector(op: Op, verifier: &mut Verifier) -> Option<()> {
    let result = op.type_of("result").filter(|ty| ty.is_vector())?;
    let wanted = result.element_count()?;
    let parts = op.values("constituents")?;
    if parts.len() as i64 == wanted {
        let Mismatch { found, expected, .. } = first_mismatch(parts, std::iter::repeat(result.element()))?;
        let message = format!("operand type mismatch: expected operand type '{expected}', but provided '{found}'");
        return verifier.op_error(message).code(Code::TypeMismatch).stop();
    }

    let mut count = 0i64;
    for ty in parts.types() {
        count = count.checked_add(if known(ty)?.is_vector() { ty.element_count()? } else { 1 })?;
    }
    ensure!(verifier, count == wanted, "has incorrect number of operands: expected {wanted}, but provided {count}");
    Some(())
}

fn shuffle(op: Op, verifier: &mut Verifier) -> Option<()> {
    let selectors = op.integers("components")?;
    let lanes = op.type_of("result")?.element_count()?;
    ensure!(
        verifier,
        selectors.len() as i64 == lanes,
        "result type element count ({lanes}) mismatch with the number of component selectors ({})",
        selectors.len()
    );

    let available = op.type_of("vector1")?.element_count()?.checked_add(op.type_of("vector2")?.element_count()?)?;
    for selector in selectors.into_iter().map(|selector| selector as u32) {
        ensure!(
            verifier,
            i64::from(selector) < available || selector == u32::MAX,
            "component selector {selector} out of range: expected to be in [0, {available}) or 0xffffffff"
        );
    }
    Some(())
}

fn call(op: Op, verifier: &mut Verifier) -> Option<()> {
    let callee = required_symbol(op, verifier, "callee", &["spirv.func"], |_, name| {
        format!("callee function '{name}' not found in nearest symbol table")
    })?;
    let (inputs, results) = callee.signature()?;
    ensure!(
        verifier,
        op.operands().len() == inputs.len(),
        "has incorrect number of operands for callee: expected {}, but provided {}",
        inputs.len(),
        op.operands().len()
    );
    if let Some(Mismatch { index, found, expected }) = first_mismatch(op.operands(), inputs) {
        let message = format!(
            "operand type mismatch: expected operand type '{expected}', but provided '{found}' for operand number {index}"
        );
        return verifier.op_error(message).code(Code::TypeMismatch).stop();
    }

    ensure!(
        verifier,
        op.results().len() == results.len(),
        "has incorrect number of results has for callee: expected {}, but provided {}",
        results.len(),
        op.results().len()
    );
    let Mismatch { found, expected, .. } = first_mismatch(op.results(), results)?;
    let message = format!("result type mismatch: expected '{expected}', but provided '{found}'");
    verifier.op_error(message).code(Code::TypeMismatch).stop()
}

fn entry_point(op: Op, verifier: &mut Verifier) -> Option<()> {
    let function = op.attribute("fn")?;
    if symbol_among(verifier, function, &["spirv.func"])?.is_none() {
        let message = format!("function '{}' not found in 'spirv.module'", root_name(function)?);
        return verifier.error(message).code(Code::UndefinedSymbol).stop();
    }
    for variable in op.attribute("interface")?.as_array()? {
        if symbol_among(verifier, variable, &["spirv.GlobalVariable"])?.is_none() {
            let message = format!("expected spirv.GlobalVariable symbol reference instead of'{variable}'");
            return verifier.error(message).code(Code::UndefinedSymbol).stop();
        }
    }
    Some(())
}

fn address_of(op: Op, verifier: &mut Verifier) -> Option<()> {
    required_symbol(op, verifier, "variable", &["spirv.GlobalVariable"], |_, _| {
        "expected spirv.GlobalVariable symbol".to_owned()
    })?;
    Some(())
}

fn reference_of(op: Op, verifier: &mut Verifier) -> Option<()> {
    let kinds = &["spirv.SpecConstant", "spirv.SpecConstantComposite"];
    let constant = required_symbol(op, verifier, "spec_const", kinds, |_, _| {
        "expected spirv.SpecConstant or spirv.SpecConstantComposite symbol".to_owned()
    })?;
    ensure!(
        verifier,
        !constant.attribute("default_value")?.ty()?.surely_differs(op.type_of("reference")?),
        "result type mismatch with the referenced specialization constant's type"
    );
    Some(())
}
