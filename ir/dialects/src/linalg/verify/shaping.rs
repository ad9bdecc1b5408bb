//! The verifiers of `map`, `reduce`, `transpose` and `broadcast`.

use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, Values, ensure};

use crate::linalg::support::are_distinct_dims;
use crate::linalg::views::{Broadcast, Map, Reduce, Transpose};

fn listed(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

pub fn map(op: Op, verifier: &mut Verifier) -> Option<()> {
    let map = Map(op);
    let args = map.mapper().args();
    ensure!(
        verifier,
        op.operands().len() == args.len(),
        "expects number of operands to match the arity of mapper, but got: {} and {}",
        op.operands().len(),
        args.len()
    );
    for (element, arg) in map.inputs().types().map(Type::element).zip(args.types()) {
        ensure!(verifier, element == arg, "expected element type of input '{element}' to match bbArg type '{arg}'");
    }

    let output = map.init().ty().shape()?;
    for input in map.inputs().types().filter_map(Type::shape) {
        ensure!(
            verifier,
            input == output,
            "expected shape of input ({}) to match shape of output ({})",
            listed(input),
            listed(output)
        );
    }
    Some(())
}

pub fn reduce(op: Op, verifier: &mut Verifier) -> Option<()> {
    let reduce = Reduce(op);
    let input = shared_type(reduce.inputs(), "input", verifier)?;
    let init = shared_type(reduce.inits(), "output", verifier)?;
    check_reduced_shape(input.shape()?, reduce.dimensions()?, init.shape()?, verifier)?;

    let args = reduce.combiner().args();
    ensure!(verifier, args.len() == op.operands().len(), "mismatching number of operands and block arguments");
    for (index, (element, arg)) in op.operands().types().map(Type::element).zip(args.types()).enumerate() {
        let noun = if index < args.len() / 2 { "input" } else { "output" };
        ensure!(
            verifier,
            element == arg,
            "{noun} element type '{element}' does not match corresponding block argument type '{arg}'"
        );
    }
    Some(())
}

/// The type of the first operand. Reports any other that has another shape.
fn shared_type(operands: Values, noun: &str, verifier: &mut Verifier) -> Option<Type> {
    let first = operands.types().next()?;
    for (index, ty) in operands.types().enumerate() {
        ensure!(
            verifier,
            ty.shape() == first.shape(),
            "expects all {noun}s to have the same shapes. Shape at {noun}-index {index} is not equal to the shape at \
             {noun}-index 0."
        );
    }
    Some(first)
}

fn check_reduced_shape(input: &[i64], reduced_dims: &[i64], init: &[i64], verifier: &mut Verifier) -> Option<()> {
    let rank = input.len() as i64;
    let are_in_range = reduced_dims.iter().all(|dim| (0..rank).contains(dim));
    ensure!(verifier, are_in_range, "dimensions for reduction should be in the range [0, {}].", rank - 1);

    let kept_dims = (0..rank).filter(|dim| !reduced_dims.contains(dim));
    let kept: Vec<i64> = kept_dims.map(|dim| input[dim as usize]).collect();
    ensure!(
        verifier,
        kept.len() == init.len(),
        "number of dimensions after reduction {} doesn't match the init rank {}",
        kept.len(),
        init.len()
    );
    ensure!(
        verifier,
        kept == init,
        "init dimensions [{}] doesn't match input dimensions after reduction [{}]",
        listed(init),
        listed(&kept)
    );
    Some(())
}

pub fn transpose(op: Op, verifier: &mut Verifier) -> Option<()> {
    let transpose = Transpose(op);
    let permutation = transpose.permutation()?;
    let length = permutation.len();
    ensure!(verifier, are_distinct_dims(permutation, length), "permutation is not valid");

    let input = transpose.input().ty().shape()?;
    let init = transpose.init().ty().shape()?;
    let rank = input.len();
    ensure!(verifier, rank == init.len(), "input rank {rank} does not match init rank {}", init.len());
    ensure!(verifier, rank == length, "size of permutation {length} does not match the argument rank {rank}");
    for (dim, (&found, &input_dim)) in init.iter().zip(permutation).enumerate() {
        let expected = input[input_dim as usize];
        ensure!(
            verifier,
            found == expected,
            "dim(result, {dim}) = {found} doesn't match dim(input, permutation[{dim}]) = {expected}"
        );
    }
    Some(())
}

pub fn broadcast(op: Op, verifier: &mut Verifier) -> Option<()> {
    let broadcast = Broadcast(op);
    let input = broadcast.input().ty().shape()?;
    let init = broadcast.init().ty().shape()?;
    let added = broadcast.added_dims()?;
    let rank = init.len() as i64;
    ensure!(
        verifier,
        input.len() + added.len() == init.len(),
        "input rank plus added dimensions does not match init rank. input rank: {}, dimensions size: {}, \
         init rank: {rank}",
        input.len(),
        added.len()
    );
    for (index, dim) in added.iter().enumerate() {
        ensure!(
            verifier,
            (0..rank).contains(dim),
            "dimension {index} is out of range. expected range: [0, {}], got: {dim}",
            rank - 1
        );
    }

    let kept_dims = (0..rank).filter(|dim| !added.contains(dim));
    for (input_dim, (&expected, init_dim)) in input.iter().zip(kept_dims).enumerate() {
        let found = init[init_dim as usize];
        ensure!(
            verifier,
            found == expected,
            "input dim {input_dim} should match init dim {init_dim}. input: {expected}, init: {found}"
        );
    }
    Some(())
}
