//! The shapes of the ops that move, select or reduce elements.

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op, Type, ensure, sizes_agree};

use super::{shape_operand, shape_rank};
use crate::checks::common::{is_permutation, is_static, listed};
use crate::checks::parts::Parts;

/// In a constant shape, a size that is left to be inferred.
const INFERRED: i64 = -1;

fn shapes_agree(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| sizes_agree(a, b))
}

/// The `axis`, if it is a dimension of that shape.
fn axis_within(op: Op, shape: &[i64]) -> Option<usize> {
    usize::try_from(op.integer("axis")?).ok().filter(|&axis| axis < shape.len())
}

pub(super) fn argmax(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut expected = op.shape_of("input")?.to_vec();
    op.integer("axis")?;
    let Some(axis) = axis_within(op, &expected) else {
        return verifier.op_error("specified axis is outside the rank of the tensor").stop();
    };
    expected.remove(axis);
    let output = op.shape_of("output")?;
    ensure!(
        verifier,
        shapes_agree(&expected, output),
        "expected output shape '{}', got '{}'",
        listed(&expected),
        listed(output)
    );
    Some(())
}

pub(super) fn concat_inputs(op: Op, verifier: &mut Verifier) -> Option<()> {
    let inputs = op.values("input1")?;
    let first = inputs.get(0)?.ty().shape()?;
    let stated = op.integer("axis")?;
    ensure!(
        verifier,
        (0..=first.len() as i64).contains(&stated),
        "expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got {stated}"
    );

    let shapes: Vec<_> = inputs.types().map(Type::shape).collect::<Option<_>>()?;
    for (number, shape) in shapes.into_iter().enumerate() {
        ensure!(
            verifier,
            shape.len() == first.len(),
            "expect all operands to have the same rank, but got {} vs {} on operands 0 and {number}",
            first.len(),
            shape.len()
        );
        for (dim, (&size, &wanted)) in shape.iter().zip(first).enumerate() {
            ensure!(
                verifier,
                dim as i64 == stated || sizes_agree(size, wanted),
                "expect all operand shapes to have the same sizes on non-axis dimensions, but got {size} vs {wanted} \
                 at index {dim} on operands 0 and {number}"
            );
        }
    }
    Some(())
}

pub(super) fn concat_output(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shapes: Vec<_> = op.values("input1")?.types().map(Type::shape).collect::<Option<_>>()?;
    let output = op.shape_of("output")?;
    let rank = shapes.first()?.len();
    ensure!(verifier, output.len() == rank, "expect output rank to match inputs rank, got {} vs {rank}", output.len());

    let axis = axis_within(op, output)?;
    let mut sum = 0i64;
    for shape in shapes {
        sum = sum.checked_add(*shape.get(axis).filter(|&&size| is_static(size))?)?;
    }
    ensure!(
        verifier,
        sizes_agree(sum, output[axis]),
        "requires sum of axis dimensions of input1 equal to output axis dimension, got {sum} and {}",
        output[axis]
    );
    Some(())
}

pub(super) fn gather(op: Op, verifier: &mut Verifier) -> Option<()> {
    let &[batch, _, channels] = op.shape_of("values")? else { return None };
    let &[indices_batch, width] = op.shape_of("indices")? else { return None };
    ensure!(
        verifier,
        !is_static(indices_batch) || sizes_agree(batch, indices_batch),
        "requires indices dimension 0 to have size {batch}, got {indices_batch}"
    );
    for (dim, (&size, wanted)) in op.shape_of("output")?.iter().zip([batch, width, channels]).enumerate() {
        ensure!(
            verifier,
            sizes_agree(size, wanted),
            "requires output dimension {dim} to have size {wanted}, got {size}"
        );
    }
    Some(())
}

pub(super) fn multiply(op: Op, verifier: &mut Verifier) -> Option<()> {
    op.single("shift")?;
    let left = op.shape_of("input1")?;
    let right = op.shape_of("input2")?;
    let rank = left.len();
    ensure!(
        verifier,
        rank == right.len(),
        "a and b operands don't have matching ranks, got {rank} and {}",
        right.len()
    );
    ensure!(
        verifier,
        left.iter().zip(right).all(|(&a, &b)| a == 1 || b == 1 || sizes_agree(a, b)),
        "a and b operands don't have broadcast-compatible shapes, got '{}' and '{}'",
        op.type_of("input1")?,
        op.type_of("input2")?
    );
    let output = op.shape_of("output")?.len();
    ensure!(verifier, output == rank, "result type has different rank than a, got {output} vs {rank}");
    Some(())
}

pub(super) fn pad_ranks(op: Op, verifier: &mut Verifier) -> Option<()> {
    let input = op.shape_of("input1")?.len();
    let output = op.shape_of("output")?.len();
    ensure!(
        verifier,
        input == output,
        "expect same input and output tensor rank, but got inputRank: {input}, outputRank: {output}"
    );
    Some(())
}

pub(super) fn pad_count(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = op.shape_of("input1")?.len();
    let count = shape_operand(op, "padding")?.len();
    let wanted = 2 * rank;
    ensure!(verifier, count == wanted, "padding tensor must have {rank} * 2 = {wanted} elements, but got {count}");
    Some(())
}

pub(super) fn reduce_axis(op: Op, verifier: &mut Verifier) -> Option<()> {
    let axis = op.integer("axis")?;
    ensure!(verifier, axis >= 0, "reduce axis must not be negative");
    let rank = op.shape_of("input")?.len();
    // A scalar may be reduced along axis 0.
    ensure!(
        verifier,
        axis < rank.max(1) as i64,
        "expect input tensor rank ({rank}) to be larger than reduce axis ({axis})"
    );
    Some(())
}

pub(super) fn reduce_output(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut inferred = op.shape_of("input")?.to_vec();
    let output = op.shape_of("output")?;
    ensure!(verifier, output.len() == inferred.len(), "expect output tensor rank to be equal to input tensor rank");

    let axis = axis_within(op, output)?;
    ensure!(verifier, sizes_agree(output[axis], 1), "expect reduced dimension size to be 1, got {}", output[axis]);

    inferred[axis] = 1;
    let element = op.element_of("input")?;
    ensure!(
        verifier,
        shapes_agree(&inferred, output) && element == op.element_of("output")?,
        "inferred type(s) '{}' are incompatible with return type(s) of operation '{}'",
        Type::tensor(&inferred, element),
        op.type_of("output")?
    );
    Some(())
}

pub(super) fn reshape_target(op: Op, verifier: &mut Verifier) -> Option<()> {
    let target = shape_operand(op, "shape")?;
    let inferred = target.iter().filter(|&&size| size == INFERRED).count();
    ensure!(verifier, inferred <= 1, "expected at most one target dimension to be -1");

    let output = op.shape_of("output")?;
    let rank = usize::try_from(shape_rank(op.type_of("shape")?)?).ok()?;
    ensure!(verifier, rank == output.len(), "new shape does not match result rank");
    for (&size, &actual) in target.iter().zip(output).filter(|&(&size, _)| size != INFERRED && size != DYNAMIC) {
        ensure!(verifier, sizes_agree(size, actual), "new shape is inconsistent with result shape");
        ensure!(verifier, size >= 0, "new shape has invalid tensor dimension size {size}");
    }
    Some(())
}

pub(super) fn reshape_count(op: Op, verifier: &mut Verifier) -> Option<()> {
    shape_operand(op, "shape")?;
    let input = op.type_of("input1")?.element_count()?;
    let output = op.type_of("output")?.element_count()?;
    ensure!(verifier, input == output, "cannot reshape {input} elements into {output}");
    Some(())
}

pub(super) fn reverse(op: Op, verifier: &mut Verifier) -> Option<()> {
    let axis = op.integer("axis")?;
    ensure!(verifier, axis >= 0, "expected non-negative reverse axis");
    let rank = op.shape_of("input1")?.len();
    ensure!(
        verifier,
        axis < rank.max(1) as i64,
        "expect input tensor rank ({rank}) to be larger than reverse axis ({axis})"
    );
    Some(())
}

pub(super) fn slice(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = op.shape_of("input1")?.len();
    if let Some(output) = op.shape_of("output") {
        let output = output.len();
        ensure!(verifier, rank == output, "expect input1 and output to have the same ranks, got {rank} and {output}");
    }
    for name in ["start", "size"] {
        let length = shape_rank(op.type_of(name)?)?;
        ensure!(verifier, length == rank as i64, "length of {name} is not equal to rank of input shape");
    }
    Some(())
}

pub(super) fn tile_ranks(op: Op, verifier: &mut Verifier) -> Option<()> {
    let multiples = shape_rank(op.type_of("multiples")?)?;
    let rank = op.shape_of("input1")?.len();
    ensure!(verifier, multiples == rank as i64, "expect 'multiples' to have rank {rank} but got {multiples}.");
    ensure!(verifier, op.shape_of("output")?.len() == rank, "expect same input and output tensor rank.");
    Some(())
}

pub(super) fn tile_multiples(op: Op, verifier: &mut Verifier) -> Option<()> {
    let is_valid = shape_operand(op, "multiples")?.iter().all(|&times| times > 0 || times == INFERRED);
    ensure!(verifier, is_valid, "expect element of 'multiples' to be positive integer or -1.");
    Some(())
}

pub(super) fn transpose_permutation(op: Op, verifier: &mut Verifier) -> Option<()> {
    let permutation = op.integers("perms")?;
    let length = permutation.len();
    if let Some(input) = op.shape_of("input1") {
        let rank = input.len();
        ensure!(
            verifier,
            rank == length,
            "expected perms attribute to have size {rank} (input rank) but got size {length}"
        );
        let is_kept = op.shape_of("output").is_none_or(|output| output.len() == rank);
        ensure!(verifier, is_kept, "expected input tensor rank to equal result tensor rank");
    }
    ensure!(verifier, is_permutation(&permutation), "expected valid permutation indices");
    Some(())
}

pub(super) fn transpose_sizes(op: Op, verifier: &mut Verifier) -> Option<()> {
    let input = op.type_of("input1")?;
    let output = op.type_of("output")?;
    if let Some((before, after)) = input.element_count().zip(output.element_count()) {
        ensure!(
            verifier,
            before == after,
            "expected input1 and output to have same numbers of elements, got {before} and {after}"
        );
    }
    for (dim, (&size, source)) in output.shape()?.iter().zip(op.integers("perms")?).enumerate() {
        let &wanted = input.shape()?.get(usize::try_from(source).ok()?)?;
        ensure!(
            verifier,
            sizes_agree(size, wanted),
            "expected output tensor dim {dim} to match input dim {source} with value of {wanted}"
        );
    }
    Some(())
}
