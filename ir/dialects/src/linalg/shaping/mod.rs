//! `map`, `reduce`, `transpose` and `broadcast`: structured ops whose results follow from their destinations.

pub(super) mod patterns;
mod syntax;

use mlir_core::def::{BlockCount, Dialect, OpDef};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Op, Type, ensure};
use mlir_syntax::{ArgumentNames, DeclareSyntax, Expressible, ResultNames};

use super::loops::Indexing;
use super::structured;
use crate::common::{attrs, types};

pub(super) fn declare(dialect: &mut Dialect) {
    let (shaped, integers) = (types::memref().or(types::ranked_tensor()), attrs::dense_array(Type::I64));
    let map = dialect
        .op("linalg.map", "Computes each element from those at the same position")
        .variadic_operand("inputs", &shaped)
        .operand("init", &shaped)
        .variadic_result("result", types::tensor())
        .region("mapper", BlockCount::Exactly(1))
        .syntax(syntax::parse_map, syntax::print_map)
        .verifier(verify_map);
    finish(map, Indexing::Pointwise);
    let increases = |attr: &Attr| attr.as_i64_array().is_some_and(|dims| dims.is_sorted_by(|a, b| a < b));
    let reduce = dialect
        .op("linalg.reduce", "Combines the elements along some dimensions")
        .variadic_operand("inputs", &shaped)
        .variadic_operand("inits", &shaped)
        .attr("dimensions", integers.clone().and("should be in increasing order", increases))
        .variadic_result("", types::tensor())
        .region("combiner", BlockCount::Exactly(1))
        .syntax(syntax::parse_reduce, syntax::print_reduce)
        .verifier(verify_reduce);
    finish(reduce, Indexing::Reduce);
    let mut rearranging = |name, summary, list, indexing, verify: fn(Op, &mut Verifier) -> Option<()>| {
        let op = dialect
            .op(name, summary)
            .operand("input", &shaped)
            .operand("init", &shaped)
            .attr(list, &integers)
            .variadic_result("result", types::tensor())
            .region("region", BlockCount::Exactly(1))
            .syntax(syntax::parse_rearranging, syntax::print_head)
            .with(Expressible::new(super::body::has_passing_body))
            .verifier(verify);
        finish(op, indexing);
    };
    rearranging("linalg.transpose", "Reorders the dimensions", "permutation", Indexing::Transpose, verify_transpose);
    let summary = "Repeats the elements along new dimensions";
    rearranging("linalg.broadcast", summary, "dimensions", Indexing::Broadcast, verify_broadcast);
}

fn finish(op: &mut OpDef, indexing: Indexing) {
    if matches!(indexing, Indexing::Pointwise | Indexing::Reduce) {
        op.with(ArgumentNames::new(|op, region, name| structured::name_arguments(op, region, "init", name)));
    }
    structured::declare(op, indexing).with(ResultNames::new(|op, name| {
        let stem = match op.name() {
            "linalg.map" => "mapped",
            "linalg.reduce" => "reduced",
            "linalg.transpose" => "transposed",
            _ => "broadcasted",
        };
        op.results().take(1).for_each(|result| name(result, stem));
    }));
}

fn listed(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

fn verify_map(op: Op, v: &mut Verifier) -> Option<()> {
    let (inputs, args) = (op.group("inputs"), op.region(0).args());
    let (operands, arity) = (op.operands().len(), args.len());
    ensure!(
        v,
        operands == arity,
        "expects number of operands to match the arity of mapper, but got: {operands} and {arity}"
    );
    for (element, arg) in inputs.types().map(Type::element).zip(args.types()) {
        ensure!(v, element == arg, "expected element type of input '{element}' to match bbArg type '{arg}'");
    }
    let output = op.value("init").ty().shape()?;
    let input = inputs.types().filter_map(Type::shape).find(|&input| input != output)?;
    let message =
        format_args!("expected shape of input ({}) to match shape of output ({})", listed(input), listed(output));
    v.op_error(message).stop()
}

fn verify_reduce(op: Op, v: &mut Verifier) -> Option<()> {
    for (group, noun) in [("inputs", "input"), ("inits", "output")] {
        let first = op.group(group).next()?.ty().shape();
        if let Some(index) = op.group(group).types().position(|ty| ty.shape() != first) {
            let message = format_args!(
                "expects all {noun}s to have the same shapes. Shape at {noun}-index {index} is not equal to the shape \
                 at {noun}-index 0."
            );
            return v.op_error(message).stop();
        }
    }
    let (input, init) = (op.value("inputs").ty().shape()?, op.value("inits").ty().shape()?);
    let (dims, rank) = (op.attr("dimensions")?.as_i64_array()?, input.len() as i64);
    let in_range = dims.iter().all(|dim| (0..rank).contains(dim));
    ensure!(v, in_range, "dimensions for reduction should be in the range [0, {}].", rank - 1);
    let kept: Vec<i64> = (0..).zip(input).filter(|(dim, _)| !dims.contains(dim)).map(|(_, &size)| size).collect();
    let (left, wanted) = (kept.len(), init.len());
    ensure!(v, left == wanted, "number of dimensions after reduction {left} doesn't match the init rank {wanted}");
    ensure!(
        v,
        kept == init,
        "init dimensions [{}] doesn't match input dimensions after reduction [{}]",
        listed(init),
        listed(&kept)
    );
    let args = op.region(0).args();
    ensure!(v, args.len() == op.operands().len(), "mismatching number of operands and block arguments");
    for (index, (element, arg)) in op.operands().types().map(Type::element).zip(args.types()).enumerate() {
        let noun = if index < args.len() / 2 { "input" } else { "output" };
        ensure!(
            v,
            element == arg,
            "{noun} element type '{element}' does not match corresponding block argument type '{arg}'"
        );
    }
    Some(())
}

/// Whether the numbers are all different, and each is a dimension of this rank.
pub(super) fn are_distinct_dims(dims: &[i64], rank: usize) -> bool {
    let mut seen = vec![false; rank];
    dims.iter().all(|&dim| seen.get_mut(dim as usize).is_some_and(|seen| !std::mem::replace(seen, true)))
}

fn verify_transpose(op: Op, v: &mut Verifier) -> Option<()> {
    let permutation = op.attr("permutation")?.as_i64_array()?;
    ensure!(v, are_distinct_dims(permutation, permutation.len()), "permutation is not valid");
    let (input, init) = (op.operand(0).ty().shape()?, op.operand(1).ty().shape()?);
    let (rank, size) = (input.len(), permutation.len());
    ensure!(v, rank == init.len(), "input rank {rank} does not match init rank {}", init.len());
    ensure!(v, rank == size, "size of permutation {size} does not match the argument rank {rank}");
    for (dim, (&found, &source)) in init.iter().zip(permutation).enumerate() {
        let size = input[source as usize];
        ensure!(v, found == size, "dim(result, {dim}) = {found} doesn't match dim(input, permutation[{dim}]) = {size}");
    }
    Some(())
}

fn verify_broadcast(op: Op, v: &mut Verifier) -> Option<()> {
    let (input, init) = (op.operand(0).ty().shape()?, op.operand(1).ty().shape()?);
    let (added, rank) = (op.attr("dimensions")?.as_i64_array()?, init.len() as i64);
    ensure!(
        v,
        input.len() + added.len() == init.len(),
        "input rank plus added dimensions does not match init rank. input rank: {}, dimensions size: {}, \
         init rank: {rank}",
        input.len(),
        added.len()
    );
    for (index, dim) in added.iter().enumerate() {
        let last = rank - 1;
        ensure!(
            v,
            (0..rank).contains(dim),
            "dimension {index} is out of range. expected range: [0, {last}], got: {dim}"
        );
    }
    let kept = (0..).zip(init).filter(|(dim, _)| !added.contains(dim));
    for (from, (size, (to, found))) in input.iter().zip(kept).enumerate() {
        ensure!(v, size == found, "input dim {from} should match init dim {to}. input: {size}, init: {found}");
    }
    Some(())
}
