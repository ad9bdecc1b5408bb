//! Rules that several dialects word alike.

use std::fmt::Display;

use mlir_core::def::Traits;
use mlir_core::verify::{Target, Verifier};
use mlir_core::{Attr, Code, DYNAMIC, Name, Op, Type, Values, ensure};

use super::parts::Parts;

/// `1, 2, 3`
pub(super) fn listed<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(", ")
}

pub(super) fn is_static(size: i64) -> bool {
    size != DYNAMIC
}

pub(super) fn is_permutation(indices: &[i64]) -> bool {
    let mut sorted = indices.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..indices.len() as i64)
}

/// A type that is surely not the expected one.
pub(super) struct Mismatch {
    pub index: usize,
    pub found: Type,
    pub expected: Type,
}

pub(super) fn first_mismatch(values: Values, expected: impl IntoIterator<Item = Type>) -> Option<Mismatch> {
    let pairs = values.types().zip(expected).enumerate();
    let mut all = pairs.map(|(index, (found, expected))| Mismatch { index, found, expected });
    all.find(|pair| pair.found.surely_differs(pair.expected))
}

/// Whether there is one value for each type, and each may be of that type.
pub(super) fn may_have_types(values: Values, expected: impl ExactSizeIterator<Item = Type>) -> bool {
    values.len() == expected.len() && first_mismatch(values, expected).is_none()
}

/// The first name of a symbol reference, without its `@`.
pub(super) fn root_name(reference: &Attr) -> Option<&str> {
    reference.as_symbol_path()?.first()?.as_str()
}

/// The op that a reference names, if it is one of `kinds`. The outer `None` is where we cannot know.
pub(super) fn symbol_among<'a>(
    verifier: &mut Verifier<'a>,
    reference: &Attr,
    kinds: &[Name],
) -> Option<Option<Op<'a>>> {
    Some(verifier.symbol(reference)?.filter(|found| kinds.contains(&found.name())))
}

/// The op that the attribute names. If it is not one of `kinds`, the error is what `missing` makes of the reference.
#[track_caller]
pub(super) fn required_symbol<'a>(
    op: Op,
    verifier: &mut Verifier<'a>,
    attr: Name,
    kinds: &[Name],
    missing: impl FnOnce(&Attr, &str) -> String,
) -> Option<Op<'a>> {
    let reference = op.attribute(attr)?;
    if let Some(found) = symbol_among(verifier, reference, kinds)? {
        return Some(found);
    }
    let message = missing(reference, root_name(reference)?);
    verifier.op_error(message).code(Code::UndefinedSymbol).at(Target::Attr(attr)).stop()
}

/// That a call passes what the callee takes, and has as many results.
pub(super) fn check_call_inputs(call: Op, callee: Op, verifier: &mut Verifier) -> Option<()> {
    let (inputs, results) = callee.signature()?;
    ensure!(verifier, call.operands().len() == inputs.len(), "incorrect number of operands for callee");
    if let Some(Mismatch { index, found, expected }) = first_mismatch(call.operands(), inputs) {
        let message = format!(
            "operand type mismatch: expected operand type '{expected}', but provided '{found}' for operand number {index}"
        );
        return verifier.op_error(message).code(Code::TypeMismatch).at(Target::Operand(index)).stop();
    }
    ensure!(verifier, call.results().len() == results.len(), "incorrect number of results for callee");
    Some(())
}

/// That a call has the callee's signature.
pub(super) fn check_call(call: Op, callee: Op, verifier: &mut Verifier) -> Option<()> {
    check_call_inputs(call, callee, verifier)?;
    let (_, results) = callee.signature()?;
    let index = first_mismatch(call.results(), results)?.index;
    verifier.op_error(format_args!("result type mismatch at index {index}")).code(Code::TypeMismatch).stop()
}

/// That a terminator has an operand for each result of its function. `verb` is what the function does with them.
pub(super) fn check_return_count(op: Op, verifier: &mut Verifier, verb: &str) -> Option<()> {
    let function = op.parent()?;
    let (_, results) = function.signature()?;
    let name = function.symbol_name()?.as_str()?;
    let count = op.operands().len();
    let wanted = results.len();
    ensure!(verifier, count == wanted, "has {count} operands, but enclosing function (@{name}) {verb} {wanted}");
    Some(())
}

/// That a terminator's operands have the types of its function's results. `noun` words an operand, given its index.
pub(super) fn check_return_types(op: Op, verifier: &mut Verifier, noun: fn(usize) -> String) -> Option<()> {
    let function = op.parent()?;
    let (_, results) = function.signature()?;
    let name = function.symbol_name()?.as_str()?;
    let Mismatch { index, found, expected } = first_mismatch(op.operands(), results)?;
    let message = format!(
        "type of {} ('{found}') doesn't match function result type ('{expected}') in function @{name}",
        noun(index)
    );
    verifier.error(message).code(Code::TypeMismatch).at(Target::Operand(index)).stop()
}

pub(super) fn declaration_is_not_public(op: Op, verifier: &mut Verifier) -> Option<()> {
    let is_declaration = op.has(Traits::FUNCTION) && op.regions().next()?.is_empty();
    ensure!(verifier, !(is_declaration && op.is_public()), "symbol declaration cannot have public visibility");
    Some(())
}

/// That what a terminator passes out fits the results that receive it. `payload` is the type that a result takes.
pub(super) fn check_exit(exit: Op, results: Values, verifier: &mut Verifier, payload: fn(Type) -> Type) -> Option<()> {
    let edge = || format!("along control flow edge from Operation {} to parent", exit.name());
    let passed = exit.operands().len();
    ensure!(
        verifier,
        passed == results.len(),
        "{}: region branch point has {passed} operands, but region successor needs {} inputs",
        edge(),
        results.len()
    );
    let Mismatch { index, found, .. } = first_mismatch(exit.operands(), results.types().map(payload))?;
    let input = results.at(index).ty();
    let problem =
        format!("successor operand type #{index} '{found}' should match successor input type #{index} '{input}'");
    verifier.op_error(format_args!("{}: {problem}", edge())).code(Code::ControlFlow).stop()
}

/// That a branch passes what a successor takes.
pub(super) fn check_successor(op: Op, index: usize, operands: &str, verifier: &mut Verifier) -> Option<()> {
    let passed = op.values(operands)?;
    let args = op.successor(index).filter(|block| block.placeholder_tag().is_none())?.args();
    let message = if passed.len() != args.len() {
        format!("branch has {} operands for successor #{index}, but target block has {}", passed.len(), args.len())
    } else {
        let arg = first_mismatch(passed, args.types())?.index;
        format!("type mismatch for bb argument #{arg} of successor #{index}")
    };
    verifier.error(message).code(Code::ControlFlow).at(Target::Successor(index)).stop()
}
