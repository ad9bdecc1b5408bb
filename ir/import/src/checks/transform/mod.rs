//! `transform`: the traits that any project's transforms may have, and the ops that hold or call others.

mod sequences;
mod structured;

use mlir_core::def::Instance;
use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, TypeKind, ensure};

use super::common::{first_mismatch, may_have_types};
use super::parts::{Parts, is_read, known};
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, symbols: sequences::symbols, params, ..Checks::NONE };

/// The extension of a transform that is known to consume all the handles that it is given.
pub(crate) struct ConsumesOperands;

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "alternatives" => &[alternatives],
        "apply_patterns" => &[apply_patterns],
        "foreach" => &[foreach],
        "named_sequence" => &[sequences::placement, sequences::ending, sequences::annotations],
        "sequence" => &[sequence],
        "split_handle" => &[split_handle],
        _ => structured::verifier(op),
    }
}

fn params(name: &str, instance: &Instance) -> Option<String> {
    let ty = instance.param("type")?.as_type()?;
    let is_small_integer = ty.is_integer() && ty.width()? <= 64;
    (name == "param" && !is_small_integer).then(|| "only supports integer types with width <=64".to_owned())
}

/// What the values of a type stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Payload {
    Ops,
    Values,
    Params,
    /// It is no type of a transform's.
    Nothing,
}

impl Payload {
    fn of(ty: Type) -> Option<Self> {
        let TypeKind::Dialect(instance) = known(ty)?.kind() else { return Some(Self::Nothing) };
        // C++ can attach these to another dialect's type, so one that lists none may still have one.
        instance.def.tags.iter().find_map(|&tag| match tag {
            "TransformHandleTypeInterface" => Some(Self::Ops),
            "TransformValueHandleTypeInterface" => Some(Self::Values),
            "TransformParamTypeInterface" => Some(Self::Params),
            _ => None,
        })
    }

    fn may_be_alike(a: Type, b: Type) -> bool {
        Self::of(a).zip(Self::of(b)).is_none_or(|(a, b)| a == b)
    }
}

pub(super) fn may_be_top_level(op: Op, verifier: &mut Verifier) -> Option<()> {
    let args = op.regions().next()?.only_block()?.args();
    ensure!(verifier, !args.is_empty(), "expects the entry block to have at least one argument");
    let root = args.at(0).ty();
    ensure!(
        verifier,
        Payload::of(root).is_none_or(|payload| payload == Payload::Ops),
        "expects the first entry block argument to be of type implementing TransformHandleTypeInterface"
    );
    ensure!(
        verifier,
        first_mismatch(op.operands(), [root]).is_none(),
        "expects the type of the block argument to match the type of the operand"
    );
    Some(())
}

pub(super) fn nested_has_operands(op: Op, verifier: &mut Verifier) -> Option<()> {
    let args = op.regions().next()?.only_block()?.args();
    ensure!(
        verifier,
        op.operands().len() == args.len()
            || !op.ancestors().any(|outer| outer.has_tag("PossibleTopLevelTransformOpTrait")),
        "expects operands to be provided for a nested op"
    );
    Some(())
}

fn sequence(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ending = op.ending("body", "transform.yield")?;
    let belongs = |inner: Op| inner == ending || !is_read(inner) || inner.has_tag("TransformOpInterface");
    ensure!(
        verifier,
        op.region_named("body")?.ops().all(belongs),
        "expected children ops to implement TransformOpInterface"
    );
    ensure!(
        verifier,
        may_have_types(ending.operands(), op.results().types()),
        "expects the types of the terminator operands to match the types of the result"
    );
    Some(())
}

fn alternatives(op: Op, verifier: &mut Verifier) -> Option<()> {
    let endings = op.regions().filter_map(|region| region.only_block()?.last_op());
    for ending in endings.filter(|ending| ending.is("transform.yield")) {
        ensure!(
            verifier,
            may_have_types(ending.operands(), op.results().types()),
            "expects terminator operands to have the same type as results of the operation"
        );
    }
    Some(())
}

fn apply_patterns(op: Op, verifier: &mut Verifier) -> Option<()> {
    let belongs = |inner: Op| !is_read(inner) || inner.has_tag("PatternDescriptorOpInterface");
    ensure!(
        verifier,
        op.region_named("patterns")?.ops().all(belongs),
        "expected children ops to implement PatternDescriptorOpInterface"
    );
    Some(())
}

fn foreach(op: Op, verifier: &mut Verifier) -> Option<()> {
    let args = op.region_named("body")?.entry()?.args();
    ensure!(
        verifier,
        op.count("targets")? == args.len(),
        "expects the same number of targets as the body has block arguments"
    );
    let yielded = op.ending("body", "transform.yield")?.operands();
    ensure!(
        verifier,
        yielded.len() == op.results().len(),
        "expects the same number of results as the yield terminator has operands"
    );
    Some(())
}

fn split_handle(op: Op, verifier: &mut Verifier) -> Option<()> {
    let is_valid = op.integer("overflow_result")? < op.results().len() as i64;
    ensure!(verifier, is_valid, "overflow_result is not a valid result index");
    Some(())
}
