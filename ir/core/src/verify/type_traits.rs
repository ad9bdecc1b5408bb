//! Checks the traits that relate an op's operand and result types.

use std::mem::discriminant;

use super::Verifier;
use crate::def::Traits;
use crate::{Code, DYNAMIC, Op, Type, Types};

const TYPE_TRAITS: Traits = Traits::SAME_TYPE
    .union(Traits::SAME_SHAPE)
    .union(Traits::SAME_ELEMENT_TYPE)
    .union(Traits::SAME_RANK)
    .union(Traits::SAME_OPERAND_TYPE)
    .union(Traits::SAME_OPERAND_SHAPE)
    .union(Traits::SAME_OPERAND_ELEMENT_TYPE)
    .union(Traits::ELEMENTWISE)
    .union(Traits::BROADCASTABLE);

pub(super) fn check(op: Op, verifier: &mut Verifier) -> Option<()> {
    if !op.def().traits.intersects(TYPE_TRAITS) {
        return Some(());
    }
    let mut types = op.operands().types().chain(op.results().types());
    let first = types.next()?;
    if types.all(|ty| ty == first) && !first.is_shaped() {
        return Some(());
    }
    let all: Types = op.operands().types().chain(op.results().types()).collect();
    let (operands, results) = all.split_at(op.operands().len());
    let problem = if let Some(problem) = mismatch(op, operands, &all) {
        problem.to_owned()
    } else if op.has(Traits::ELEMENTWISE)
        && let Some(problem) = not_elementwise(operands, results)
    {
        problem.to_owned()
    } else if op.has(Traits::BROADCASTABLE) {
        not_broadcast(operands, results)?
    } else {
        return None;
    };
    verifier.op_error(problem).code(Code::TypeMismatch).stop()
}

fn all_equal<T: PartialEq>(items: impl IntoIterator<Item = T>) -> bool {
    let mut items = items.into_iter();
    items.next().is_none_or(|first| items.all(|item| item == first))
}

/// Whether all the shapes could be one and the same at run time.
fn compatible_shapes(types: &[Type]) -> bool {
    let shapes = || types.iter().filter_map(|ty| ty.shape());
    let rank = shapes().next().map_or(0, <[i64]>::len);
    all_equal(types.iter().map(|ty| (ty.is_shaped(), ty.is_scalable())))
        && shapes().all(|shape| shape.len() == rank)
        && (0..rank).all(|dim| all_equal(shapes().map(|shape| shape[dim]).filter(|&size| size != DYNAMIC)))
}

fn mismatch(op: Op, operands: &[Type], all: &[Type]) -> Option<&'static str> {
    let same_elements = |types: &[Type]| all_equal(types.iter().map(|ty| ty.element()));
    let last = *all.last()?;
    let like_last = |ty: &Type| ty.element() == last.element() && ty.has_compatible_shape(last);
    let ranks = |types: &[Type]| all_equal(types.iter().filter_map(|ty| ty.rank()));
    let encodings = || all.iter().filter(|ty| ty.is_tensor() && ty.shape().is_some()).map(|ty| ty.encoding());
    Some(if op.has(Traits::SAME_TYPE) && !all.iter().all(like_last) {
        "requires the same type for all operands and results"
    } else if op.has(Traits::SAME_TYPE) && last.encoding().is_some() && !all_equal(encodings()) {
        "requires the same encoding for all operands and results"
    } else if op.has(Traits::SAME_OPERAND_TYPE) && !all_equal(operands) {
        "requires all operands to have the same type"
    } else if op.has(Traits::SAME_SHAPE) && !compatible_shapes(all) {
        "requires the same shape for all operands and results"
    } else if op.has(Traits::SAME_OPERAND_SHAPE) && !compatible_shapes(operands) {
        "requires the same shape for all operands"
    } else if op.has(Traits::SAME_ELEMENT_TYPE) && !same_elements(all) {
        "requires the same element type for all operands and results"
    } else if op.has(Traits::SAME_OPERAND_ELEMENT_TYPE) && !same_elements(operands) {
        "requires the same element type for all operands"
    } else if op.has(Traits::SAME_RANK) && !ranks(operands) {
        "operands don't have matching ranks"
    } else if op.has(Traits::SAME_RANK) && operands.iter().any(|ty| ty.rank().is_some()) && !ranks(all) {
        "result type has different rank than operands"
    } else {
        return None;
    })
}

fn not_elementwise(operands: &[Type], results: &[Type]) -> Option<&'static str> {
    let mapped =
        |types: &[Type]| types.iter().copied().filter(|ty| ty.is_vector() || ty.is_tensor()).collect::<Types>();
    let mut containers = mapped(operands);
    let mapped_results = mapped(results);
    Some(match (containers.len(), mapped_results.len()) {
        (0, 0) => return None,
        (0, _) => "if a result is non-scalar, then at least one operand must be non-scalar",
        (_, 0) => "if an operand is non-scalar, then there must be at least one non-scalar result",
        (_, count) if count != results.len() => "if an operand is non-scalar, then all results must be non-scalar",
        _ => {
            containers.extend(mapped_results);
            let kinds = containers.iter().map(|ty| (discriminant(ty.kind()), ty.shape().is_some()));
            if all_equal(kinds) && compatible_shapes(&containers) {
                return None;
            }
            "all non-scalar operands/results must have the same shape and base type"
        }
    })
}

fn not_broadcast(operands: &[Type], results: &[Type]) -> Option<String> {
    let all = || operands.iter().chain(results);
    if all().any(|ty| ty.is_tensor()) && all().any(|ty| ty.is_vector()) {
        return Some("cannot broadcast vector with tensor".to_owned());
    }
    let ranked = |ty: &Type| if ty.is_tensor() { ty.shape() } else { None };
    let mut joined = operands.iter().find_map(ranked)?.to_vec();
    for shape in operands.iter().filter_map(ranked) {
        joined.splice(0..0, vec![1; shape.len().saturating_sub(joined.len())]);
        for (have, &size) in joined.iter_mut().rev().zip(shape.iter().rev()) {
            *have = match (*have, size) {
                (1, other) | (other, 1) | (DYNAMIC, other) | (other, DYNAMIC) => other,
                (a, b) if a == b => a,
                _ => return Some("operands don't have broadcast-compatible shapes".to_owned()),
            };
        }
    }
    let fits = |shape: &[i64]| {
        shape.len() >= joined.len()
            && shape.iter().rev().zip(joined.iter().rev()).all(|(&a, &b)| crate::sizes_agree(a, b))
    };
    let spelled = |shape: &[i64]| {
        let mut writer = crate::render::Writer::default();
        writer.separated("x", shape.iter().copied(), crate::render::Writer::size);
        writer.out
    };
    let wrong = spelled(results.iter().filter_map(ranked).find(|shape| !fits(shape))?);
    let joined = spelled(&joined);
    Some(format!("result type '{wrong}' not broadcast compatible with broadcasted operands's shapes '{joined}'"))
}
