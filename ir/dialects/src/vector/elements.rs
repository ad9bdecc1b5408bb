//! Taking lanes and rows out of vectors, and putting them in.

use std::sync::Arc;

use mlir_core::def::{CompatibleResults, Dialect, InferResults, Rule, Slot, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, DYNAMIC, NamedAttr, Op, Type, Types, Values, ensure};
use mlir_syntax::DeclareSyntax;

use super::kinds::{fixed, ranked};
use super::same_elements;
use super::shape::{dims, integers, rank, sizes, vector_or_scalar};
use crate::common::{attrs, index_list, types};

/// A position or a lane of a shuffle that gives poison.
pub(super) const POISON: i64 = -1;

/// More lanes than this are not given a value each.
const MAX_LISTED_LANES: i64 = 1 << 20;

pub(super) fn declare(dialect: &mut Dialect) {
    let extract = dialect
        .op("vector.extract", "The lane or the smaller vector at a position")
        .operand("source", types::vector())
        .variadic_operand("dynamic_position", types::index())
        .attr("static_position", attrs::dense_array(Type::I64))
        .result("result", types::any())
        .traits(Traits::PURE)
        .with(InferResults(infer_extracted))
        .with(CompatibleResults(is_same_lanes))
        .format_with(
            "$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
             `:` type($result) `from` type($source)",
            [index_list::DYNAMIC_INDEX_LIST],
        )
        .verifier(verify_extract);
    same_elements(extract, "operand and result have same element type", ["source", "result"]);
    let insert = dialect
        .op("vector.insert", "A copy of a vector with a lane or a smaller vector put at a position")
        .operand("valueToStore", types::any())
        .operand("dest", types::vector())
        .variadic_operand("dynamic_position", types::index())
        .attr("static_position", attrs::dense_array(Type::I64))
        .result("result", types::vector())
        .traits(Traits::PURE)
        .format_with(
            "$valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
             `:` type($valueToStore) `into` type($dest)",
            [index_list::DYNAMIC_INDEX_LIST],
        )
        .verifier(verify_insert);
    same_elements(insert, "source operand and result have same element type", ["valueToStore", "result"])
        .same_types(&["dest", "result"]);
    const FROM: &str = "shaped type 'dest' matches 'elements' element count and types";
    let element = Arc::new(|ty: Type| Some(Types::from_slice(&[ty.element()])));
    dialect
        .op("vector.from_elements", "Builds a vector from its lanes, in row-major order")
        .variadic_operand("elements", types::any())
        .result("dest", fixed())
        .traits(Traits::PURE)
        .relation(FROM, Rule::Derived { from: Slot::Result(0), to: Slot::Operand(0), derive: element })
        .requires(FROM, |op| are_lanes(op.operands(), op.result(0).ty()))
        .format("$elements attr-dict `:` type($dest)");
    dialect
        .op("vector.to_elements", "Gives each lane of a vector, in row-major order")
        .operand("source", types::vector())
        .variadic_result("elements", types::any())
        .traits(Traits::PURE)
        .requires("shaped type 'source' matches 'elements' element count and types", |op| {
            are_lanes(op.results(), op.operand(0).ty())
        })
        .with(InferResults(|operands, _| {
            let count = operands.first()?.element_count().filter(|&count| count <= MAX_LISTED_LANES)?;
            Some(Types::from_elem(operands[0].element(), count as usize))
        }))
        .format("$source attr-dict `:` type($source)");
    let shuffle = dialect
        .op("vector.shuffle", "Picks rows from two vectors by their numbers")
        .operand("v1", fixed())
        .operand("v2", fixed())
        .attr("mask", attrs::dense_array(Type::I64))
        .result("vector", ranked())
        .traits(Traits::PURE)
        .with(InferResults(infer_shuffled))
        .format("operands $mask attr-dict `:` type(operands)")
        .verifier(verify_shuffle);
    same_elements(shuffle, "first operand v1 and result have same element type", ["v1", "vector"]);
    same_elements(shuffle, "second operand v2 and result have same element type", ["v2", "vector"]);
}

fn are_lanes(values: Values, vector: Type) -> Option<bool> {
    Some(vector.element_count()? == values.len() as i64 && values.types().all(|ty| ty == vector.element()))
}

fn length(attrs: &[NamedAttr], name: &str) -> Option<usize> {
    Some(attrs.iter().find(|(own, _)| *own == name)?.1.as_i64_array()?.len())
}

fn infer_extracted(operands: &[Type], attrs: &[NamedAttr]) -> Option<Types> {
    let source = *operands.first()?;
    let ty = vector_or_scalar(dims(source).get(length(attrs, "static_position")?..)?, source.element());
    Some(Types::from_slice(&[ty]))
}

/// A scalar and a vector of one lane stand for each other.
fn is_same_lanes(a: Type, b: Type) -> bool {
    let wraps = |vector: Type, lane: Type| !lane.is_vector() && vector == Type::vector(&[1], lane);
    wraps(a, b) || wraps(b, a)
}

fn infer_shuffled(operands: &[Type], attrs: &[NamedAttr]) -> Option<Types> {
    let first = operands.first().filter(|ty| ty.is_vector())?;
    let shape: Vec<i64> =
        [length(attrs, "mask")? as i64].into_iter().chain(sizes(*first).iter().skip(1).copied()).collect();
    Some(Types::from_slice(&[Type::vector(&shape, first.element())]))
}

/// The entries of `static_position`, if there is an operand for each dynamic one.
fn checked_position<'a>(op: Op<'a>, v: &mut Verifier) -> Option<&'a [i64]> {
    let position = op.attr("static_position").and_then(Attr::as_i64_array)?;
    let (marked, given) =
        (position.iter().filter(|&&index| index == DYNAMIC).count(), op.group("dynamic_position").len());
    ensure!(
        v,
        marked == given || (marked < given && op.is("vector.insert")),
        "mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- this can only happen due to an incorrect fold/rewrite"
    );
    Some(position)
}

/// The number, from one, of the first entry that is outside its dimension.
fn first_outside(position: &[i64], vector: Type) -> Option<usize> {
    let is_outside = |(&index, &size): (&i64, &i64)| index != DYNAMIC && !(POISON..size).contains(&index);
    Some(position.iter().zip(sizes(vector)).position(is_outside)? + 1)
}

fn verify_extract(op: Op, v: &mut Verifier) -> Option<()> {
    let (source, result) = (op.operand(0).ty(), op.result(0).ty());
    crate::require_that!(
        v,
        !result.is_vector() || rank(result) > 0,
        "expected a scalar instead of a 0-d vector as the result type"
    );
    let position = checked_position(op, v)?;
    ensure!(v, position.len() <= rank(source), "expected position attribute of rank no greater than vector rank");
    let number = first_outside(position, source)?;
    v.op_error(format_args!(
        "expected position attribute #{number} to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)"
    ))
    .stop()
}

fn verify_insert(op: Op, v: &mut Verifier) -> Option<()> {
    let (value, dest) = (op.operand(0).ty(), op.operand(1).ty());
    crate::require_that!(
        v,
        !value.is_vector() || rank(value) > 0,
        "expected a scalar instead of a 0-d vector as the source operand"
    );
    let position = checked_position(op, v)?;
    ensure!(v, position.len() <= rank(dest), "expected position attribute of rank no greater than dest vector rank");
    let rule = if value.is_vector() { "+ source rank to match" } else { "to match the" };
    ensure!(v, position.len() + rank(value) == rank(dest), "expected position attribute rank {rule} dest vector rank");
    let number = first_outside(position, dest)?;
    v.op_error(format_args!(
        "expected position attribute #{number} to be a non-negative integer smaller than the corresponding dest vector dimension"
    ))
    .stop()
}

fn verify_shuffle(op: Op, v: &mut Verifier) -> Option<()> {
    let [first, second, result] = [op.operand(0), op.operand(1), op.result(0)].map(|value| sizes(value.ty()));
    ensure!(v, first.len() == second.len() && result.len() == first.len().max(1), "rank mismatch");
    ensure!(v, first.is_empty() || (first[1..] == result[1..] && second[1..] == result[1..]), "dimension mismatch");
    let mask = integers(op, "mask")?;
    ensure!(v, !mask.is_empty(), "invalid mask length");
    ensure!(v, mask.len() as i64 == result[0], "mask length mismatch");
    let rows = first.first().unwrap_or(&1).saturating_add(*second.first().unwrap_or(&1));
    let index = mask.iter().position(|row| !(POISON..rows).contains(row))?;
    v.op_error(format_args!("mask index #{} out of range", index + 1)).stop()
}
