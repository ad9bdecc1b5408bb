//! `emitc`.

use mlir_core::def::Instance;
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Op, Type, ensure};

use super::common::{check_call, check_return_count, check_return_types, required_symbol};
use super::parts::{Parts, held_type, is_read, known};
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, symbols, params, ..Checks::NONE };

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "add" => &[add],
        "assign" => &[assign],
        "call_opaque" => &[opaque_call],
        "constant" | "variable" => &[initial_value],
        "expression" => &[expression],
        "func" => &[function],
        "global" => &[global],
        "literal" => &[literal],
        "return" => &[returned],
        "subscript" => &[subscript],
        "switch" => &[switch],
        "yield" => &[yielded],
        _ => &[],
    }
}

fn symbols(op: &str) -> Option<Check> {
    match op {
        "call" => Some(call),
        "get_global" => Some(get_global),
        _ => None,
    }
}

fn params(name: &str, instance: &Instance) -> Option<String> {
    let held = |param| instance.param(param)?.as_type();
    let message = match name {
        "array" if instance.param("shape")?.as_array()?.is_empty() => "shape must not be empty",
        "lvalue" if is_array(held("valueType")?) => "!emitc.lvalue cannot wrap !emitc.array type",
        "opaque" => match instance.param("value")?.as_bytes()?.last() {
            None => "expected non empty string in !emitc.opaque type",
            Some(b'*') => "pointer not allowed as outer type with !emitc.opaque, use !emitc.ptr instead",
            Some(_) => return None,
        },
        "ptr" if value_type(held("pointee")?).is_some() => "pointers to lvalues are not allowed",
        _ => return None,
    };
    Some(message.to_owned())
}

fn is_array(ty: Type) -> bool {
    ty.as_instance("emitc.array").is_some()
}

fn is_pointer(ty: Type) -> bool {
    ty.as_instance("emitc.ptr").is_some()
}

/// The `T` of `!emitc.lvalue<T>`.
fn value_type(ty: Type) -> Option<Type> {
    held_type(ty, "emitc.lvalue", "valueType")
}

fn add(op: Op, verifier: &mut Verifier) -> Option<()> {
    let left = op.type_of("lhs")?;
    let right = op.type_of("rhs")?;
    ensure!(verifier, !(is_pointer(left) && is_pointer(right)), "requires that at most one operand is a pointer");
    ensure!(
        verifier,
        !(is_pointer(left) && right.is_float() || is_pointer(right) && left.is_float()),
        "requires that one operand is an integer or of opaque type if the other is a pointer"
    );
    Some(())
}

fn assign(op: Op, verifier: &mut Verifier) -> Option<()> {
    let variable = value_type(op.type_of("var")?)?;
    let value = op.type_of("value")?;
    ensure!(
        verifier,
        !value.surely_differs(variable),
        "requires value's type ('{value}') to match variable's type ('{variable}')"
    );
    Some(())
}

fn opaque_call(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, !op.text("callee")?.is_empty(), "callee must not be empty");
    // An `index` among the arguments stands for that operand.
    let arguments = op.attribute("args").and_then(Attr::as_array).unwrap_or_default();
    for index in arguments.iter().filter(|argument| argument.ty() == Some(Type::INDEX)).filter_map(Attr::as_i64) {
        ensure!(verifier, (0..op.operands().len() as i64).contains(&index), "index argument is out of range");
    }
    ensure!(verifier, !op.results().types().any(is_array), "cannot return array type");
    Some(())
}

fn initial_value(op: Op, verifier: &mut Verifier) -> Option<()> {
    let value = op.attribute("value")?;
    ensure!(verifier, value.as_bytes().is_none(), "string attributes are not supported, use #emitc.opaque instead");

    let result = known(op.results().next()?.ty())?;
    let result = value_type(result).unwrap_or(result);
    // An `index` also suits the dialect's types that are as wide as a pointer.
    let ty = value.ty().filter(|ty| ty.is_integer() || ty.is_float())?;
    ensure!(
        verifier,
        !ty.surely_differs(result),
        "requires attribute to either be an #emitc.opaque attribute or it's type ('{ty}') to match the op's result type ('{result}')"
    );
    Some(())
}

fn expression(op: Op, verifier: &mut Verifier) -> Option<()> {
    let yielded = op.ending("region", "emitc.yield")?.operands().next();
    let Some(yielded) = yielded else { return verifier.op_error("must yield a value at termination").stop() };
    ensure!(
        verifier,
        !yielded.ty().surely_differs(op.type_of("result")?),
        "requires yielded type to match return type"
    );

    let is_foreign = |inner: Op| is_read(inner) && inner.def().dialect() == "arith";
    ensure!(verifier, !op.region_named("region")?.ops().any(is_foreign), "contains an unsupported operation");
    Some(())
}

fn function(op: Op, verifier: &mut Verifier) -> Option<()> {
    let (inputs, results) = op.signature()?;
    ensure!(verifier, inputs.iter().all(|&ty| value_type(ty).is_none()), "cannot have lvalue type as argument");
    ensure!(verifier, results.len() <= 1, "requires zero or exactly one result, but has {}", results.len());
    ensure!(verifier, !is_array(*results.first()?), "cannot return array type");
    Some(())
}

fn global(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(
        verifier,
        !(op.is_given("static_specifier")? && op.is_given("extern_specifier")?),
        "cannot have both static and extern specifiers"
    );
    Some(())
}

fn literal(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, !op.text("value")?.is_empty(), "value must not be empty");
    Some(())
}

fn returned(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_return_count(op, verifier, "returns")?;
    check_return_types(op, verifier, |_| "the return operand".to_owned())
}

fn subscript(op: Op, verifier: &mut Verifier) -> Option<()> {
    let indexed = op.type_of("value")?;
    let count = op.count("indices")?;
    if is_pointer(indexed) {
        ensure!(verifier, count == 1, "on pointer operand requires one index operand, but got {count}");
    }

    let rank = indexed.as_instance("emitc.array")?.param("shape")?.as_array()?.len();
    ensure!(
        verifier,
        count == rank,
        "on array operand requires number of indices ({count}) to match the rank of the array type ({rank})"
    );
    let element = held_type(indexed, "emitc.array", "elementType")?;
    let result = value_type(op.type_of("result")?)?;
    ensure!(
        verifier,
        !element.surely_differs(result),
        "on array operand requires element type ('{element}') and result type ('{result}') to match"
    );
    Some(())
}

fn switch(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut seen = rustc_hash::FxHashSet::default();
    for value in op.integers("cases")? {
        ensure!(verifier, seen.insert(value), "has duplicate case value: {value}");
    }
    Some(())
}

fn yielded(op: Op, verifier: &mut Verifier) -> Option<()> {
    // A `do` loop yields its condition.
    let parent = op.parent().filter(|&parent| is_read(parent) && !parent.is("emitc.do"))?;
    ensure!(
        verifier,
        op.operands().is_empty() || !parent.results().is_empty(),
        "yields a value not returned by parent"
    );
    Some(())
}

fn call(op: Op, verifier: &mut Verifier) -> Option<()> {
    let callee = required_symbol(op, verifier, "callee", &["emitc.func"], |_, name| {
        format!("'{name}' does not reference a valid function")
    })?;
    check_call(op, callee, verifier)
}

fn get_global(op: Op, verifier: &mut Verifier) -> Option<()> {
    let global = required_symbol(op, verifier, "name", &["emitc.global"], |_, name| {
        format!("'{name}' does not reference a valid emitc.global")
    })?;
    let name = global.symbol_name()?.as_str()?;
    let held = global.stated_type("type")?;
    let result = op.type_of("result")?;
    if is_array(held) {
        ensure!(
            verifier,
            !result.surely_differs(held),
            "on array type expects result type '{result}' to match type '{held}' of the global @{name}"
        );
    } else {
        let inner = value_type(result)?;
        ensure!(
            verifier,
            !inner.surely_differs(held),
            "on non-array type expects result inner type '{inner}' to match type '{held}' of the global @{name}"
        );
    }
    Some(())
}
