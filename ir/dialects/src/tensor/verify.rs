use mlir_core::def::Standing;
use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Op, Type, ensure, sizes_agree};

use crate::common::strided::plus;
use crate::common::{check_dynamic_sizes, reshape, slice, with_shape};

pub(super) fn from_elements(op: Op, v: &mut Verifier) -> Option<()> {
    let (given, wanted) = (op.operands().len(), op.result(0).ty().element_count()?);
    ensure!(
        v,
        given as i64 == wanted,
        "failed to verify that operand types match result element type: got {given} operands for {wanted} elements"
    );
    Some(())
}

/// That an index for each dimension follows the operand at `tensor`.
pub(super) fn indices(op: Op, v: &mut Verifier, tensor: usize, purpose: &str) -> Option<()> {
    let count = op.operands().after(tensor + 1).len();
    ensure!(v, count == op.operand(tensor).ty().rank()?, "incorrect number of indices{purpose}");
    Some(())
}

fn yields_element(op: Op) -> Option<bool> {
    let exit = op.region(0).entry()?.last_op().filter(|exit| exit.is("tensor.yield"))?;
    Some(exit.operands().next()?.ty() == op.result(0).ty().element())
}

pub(super) fn generate(op: Op, v: &mut Verifier) -> Option<()> {
    let (ty, args) = (op.result(0).ty(), op.region(0).args());
    check_dynamic_sizes(v, ty, op.operands().len())?;
    if !args.types().all(Type::is_index) {
        return v.error("all body arguments must be index").stop();
    } else if args.len() != ty.rank()? {
        return v.error("must have one body argument per input dimension").stop();
    }
    ensure!(v, yields_element(op)?, "body must be terminated with a `yield` operation of the tensor element type");
    Some(())
}

/// `None` unless there is an amount for each end of each dimension.
pub(super) fn padded_shape(source: &[i64], low: &[i64], high: &[i64]) -> Option<Vec<i64>> {
    let sizes = source.iter().zip(low).zip(high).map(|((&size, &low), &high)| plus(plus(size, low), high));
    (low.len() == source.len() && high.len() == source.len()).then(|| sizes.collect())
}

pub(super) fn pad(op: Op, v: &mut Verifier) -> Option<()> {
    let (source, ty) = (op.operand(0).ty(), op.result(0).ty());
    let (low, high) = (op.attr("static_low")?.as_i64_array()?, op.attr("static_high")?.as_i64_array()?);
    let Some(expected) = padded_shape(source.shape()?, low, high) else {
        let message =
            format_args!("failed to infer expectedType from sourceType '{source}', specified resultType is '{ty}'");
        return v.error(message).stop();
    };
    let (shape, args) = (ty.shape()?, op.region(0).args());
    if shape.len() != expected.len() || expected.iter().zip(shape).any(|(&size, &own)| size != own && size != DYNAMIC) {
        let expected = Type::tensor(&expected, source.element());
        return v.error(format_args!("specified type '{ty}' does not match the inferred type '{expected}'")).stop();
    } else if args.len() != shape.len() {
        return v.error(format_args!("expected the block to have {} arguments", shape.len())).stop();
    }
    for (position, arg) in (1..).zip(args.types()) {
        ensure!(v, arg.is_index(), "expected block argument {position} to be an index");
    }
    ensure!(v, yields_element(op)?, "expected yield type to match shape element type");
    Some(())
}

/// The shape that these join to along `dim`, or the other dimension in which they differ.
pub(super) fn joined_shape(mut shapes: impl Iterator<Item = &'static [i64]>, dim: usize) -> Result<Vec<i64>, usize> {
    let mut joined = shapes.next().unwrap_or_default().to_vec();
    for (index, &size) in shapes.flat_map(|shape| shape.iter().enumerate()) {
        joined[index] = match *joined.get(index).ok_or(index)? {
            known if index == dim => plus(known, size),
            known if sizes_agree(known, size) => known.max(size),
            _ => return Err(index),
        };
    }
    Ok(joined)
}

pub(super) fn concat(op: Op, v: &mut Verifier) -> Option<()> {
    let (inputs, ty, dim) = (op.operands().types(), op.result(0).ty(), op.attr("dim")?.as_i64()?);
    ensure!(v, inputs.len() > 0, "requires at least one input");
    ensure!(
        v,
        inputs.clone().all(|input| input.rank() == ty.rank()),
        "rank of concatenated inputs must match result rank"
    );
    ensure!(
        v,
        inputs.clone().all(|input| input.element() == ty.element()),
        "inputs and result element type must match"
    );
    ensure!(v, dim < ty.rank()? as i64, "concatenation dim must be less than the tensor rank");
    let inferred = match joined_shape(inputs.filter_map(Type::shape), usize::try_from(dim).ok()?) {
        Ok(shape) => Type::tensor(&shape, ty.element()),
        Err(other) => {
            let message = format_args!("static concatenation size mismatch along non-concatenated dimension {other}");
            return v.op_error(message).stop();
        }
    };
    ensure!(
        v,
        inferred.has_compatible_shape(ty),
        "result type '{ty}'does not match inferred shape '{inferred}' static sizes"
    );
    Some(())
}

pub(super) fn reshape(op: Op, v: &mut Verifier) -> Option<()> {
    let (source, ty, length) = (op.operand(0).ty(), op.result(0).ty(), *op.operand(1).ty().shape()?.first()?);
    ensure!(
        v,
        source.element() == ty.element(),
        "element types of source and destination tensor types should be the same"
    );
    let (rank, counts) = (ty.rank()?, source.element_count().zip(ty.element_count()));
    ensure!(
        v,
        counts.is_none_or(|(a, b)| a == b),
        "source and destination tensor should have the same number of elements"
    );
    ensure!(
        v,
        length != DYNAMIC,
        "cannot use shape operand with dynamic length to reshape to statically-ranked tensor type"
    );
    ensure!(v, length == rank as i64, "length of shape operand differs from the result's tensor rank");
    Some(())
}

pub(super) fn expand_shape(op: Op, v: &mut Verifier) -> Option<()> {
    reshape::verify_output_shape(op, v)?;
    reassociation(op, v, op.result(0).ty(), op.operand(0).ty())
}

pub(super) fn collapse_shape(op: Op, v: &mut Verifier) -> Option<()> {
    ensure!(v, !reshape::groups(op)?.iter().any(|group| group.is_empty()), "reassociation indices must not be empty");
    reassociation(op, v, op.operand(0).ty(), op.result(0).ty())
}

fn reassociation(op: Op, v: &mut Verifier, expanded: Type, collapsed: Type) -> Option<()> {
    let (lists, rank, shape) = (reshape::reassociation(op)?, expanded.rank()?, collapsed.shape()?);
    ensure!(
        v,
        rank >= shape.len(),
        "expected the expanded type, '{expanded}' to have a higher (or same) rank than the collapsed type, \
         '{collapsed}'."
    );
    let (wanted, count) = (shape.len(), lists.len());
    ensure!(
        v,
        wanted == count,
        "expected collapsed rank ({wanted}) to equal the number of reassociation maps ({count})."
    );
    let reach = lists.iter().flatten().max().map_or(1, |last| last.saturating_add(1));
    ensure!(
        v,
        lists.is_empty() || reach == rank as i64,
        "expected reassociation map #0 to have size equal to the expanded rank ({rank}), but it is  {reach}."
    );
    let mut dims = 0..;
    for (index, list) in lists.iter().enumerate() {
        let is_contiguous = list.iter().all(|&dim| dims.next() == Some(dim));
        ensure!(v, is_contiguous, "expected reassociation map #{index} to be valid and contiguous.");
    }
    let expected = reshape::collapsed_shape(expanded.shape()?, &reshape::groups(op)?)?;
    for (dim, (&size, &own)) in expected.iter().zip(shape).enumerate() {
        ensure!(
            v,
            size == own || size != DYNAMIC,
            "expected dimension {dim} of collapsed type to be dynamic since one or more of the corresponding \
             dimensions in the expanded type is dynamic"
        );
        ensure!(v, size == own, "expected dimension {dim} of collapsed type to be static value of {size}");
    }
    let element = expanded.element();
    ensure!(
        v,
        element == collapsed.element(),
        "expected collapsed type to be '{}', but got '{collapsed}'",
        Type::tensor(shape, element)
    );
    Some(())
}

/// That the op's lists pick a `part` out of `whole`.
pub(super) fn slice(op: Op, v: &mut Verifier, whole: Type, part: Type) -> Option<()> {
    let (shape, own, sizes) = (whole.shape()?, part.shape()?, slice::statics(op, slice::SIZES));
    slice::verify(op, v, [shape.len(); 3])?;
    let message = if own.len() > sizes.len() {
        "expected rank to be smaller or equal to the other rank. ".into()
    } else if own != sizes && slice::dropped_dims(sizes, own, false).is_none() {
        format!("expected type to be '{}' or a rank-reduced version. (size mismatch) ", with_shape(whole, sizes))
    } else if whole.element() != part.element() {
        format!("expected element type to be '{}'", whole.element())
    } else {
        return slice::verify_in_bounds(op, v, shape);
    };
    v.error(message).stop()
}

pub(super) fn in_parallel(op: Op, v: &mut Verifier) -> Option<()> {
    let parent = op.parent_def().filter(|parent| parent.standing == Standing::Defined)?;
    if parent.name == "scf.forall.in_parallel" || parent.tags.contains(&"InParallelOpInterface") {
        return Some(());
    }
    v.error(format_args!("expected InParallelOpInterface parent, got:'{}'", parent.name)).stop()
}

pub(super) fn gather_or_scatter(op: Op, v: &mut Verifier) -> Option<()> {
    let is_gather = op.is("tensor.gather");
    let (name, noun, whole) = if is_gather { ("gather_dims", "source", 0) } else { ("scatter_dims", "dest", 1) };
    let (dims, whole) = (op.attr(name)?.as_i64_array()?, op.operand(whole).ty());
    let (shape, indices) = (whole.shape()?, op.value("indices").ty().shape()?);
    ensure!(v, !dims.is_empty(), "{name} must be non-empty");
    ensure!(v, dims.len() <= shape.len(), "{name} overflow {noun} rank");
    ensure!(
        v,
        indices.last() == Some(&(dims.len() as i64)),
        "{name} length must match the size of last dimension of indices"
    );
    for &dim in dims {
        ensure!(v, dim >= 0, "{name} value must be non-negative");
        ensure!(v, dim < shape.len() as i64, "{name} value must be smaller than {noun} rank");
    }
    ensure!(v, dims.is_sorted_by(|a, b| a < b), "{name} values must be strictly increasing");
    ensure!(v, is_gather || op.attr("unique").is_some(), "requires 'unique' attribute to be set");
    let [full, reduced] = [Some(1), None].map(|unit| {
        let slice = (0..).zip(shape).filter_map(|(dim, &size)| if dims.contains(&dim) { unit } else { Some(size) });
        with_shape(whole, &indices[..indices.len() - 1].iter().copied().chain(slice).collect::<Vec<_>>())
    });
    let (role, ty) = if is_gather { ("result", op.result(0).ty()) } else { ("source", op.operand(0).ty()) };
    ensure!(
        v,
        ty == full || ty == reduced,
        "{role} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' (got: '{ty}')"
    );
    Some(())
}
