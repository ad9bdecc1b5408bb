//! Finds the sizes of tensors, and moves constant ones into their types.

use mlir_core::def::Dialect;
use mlir_core::{AffineExpr, AffineMap, Attr, DYNAMIC, Op, Type, Value, ValueId};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, Update, require};

use super::casts::{before_cast, cast_to, rebuild, refined_producer, refines, replace_casting};
use super::verify::joined_shape;
use crate::common::asked_dim;
use crate::common::destination::tied_init;
use crate::common::index_list::{self, Entry, Mixed, index_constant};
use crate::common::slice::Slice;
use crate::common::with_shape;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend("tensor.rank").fold(|op, _| Some(Attr::index(op.operand(0).ty().rank()? as i64).into()));
    dialect
        .extend("tensor.dim")
        .fold(known_size)
        .pattern("DimOfCastOp", size_before_cast)
        .pattern("DimOfDestStyleOp", size_of_destination)
        .pattern("DimOfReshapeOp", size_of_reshape)
        .pattern("FoldEmptyTensorWithDimOp", size_of_empty);
    dialect.extend("tensor.cast").pattern("FoldEmptyTensorWithCastOp", cast_of_empty);
    dialect.extend("tensor.empty").pattern("ReplaceEmptyTensorStaticShapeDims", inline_sizes);
    dialect.extend("tensor.generate").pattern("StaticTensorGenerate", inline_sizes);
    dialect
        .extend("tensor.concat")
        .fold(|op, _| (op.operands().len() == 1).then(|| op.operand(0).into()))
        .pattern("SingleInputConcatOp", concat_of_one)
        .pattern("InferConcatOperandTypes", refine_concat_inputs)
        .pattern("InferConcatResultType", refine_concat_result);
}

/// One size of a ranked tensor, from its type or from a new `tensor.dim`.
pub(crate) fn size_of(tensor: Value, dim: usize, rw: &mut Rewriter) -> Option<Entry> {
    Some(match *tensor.ty().shape()?.get(dim)? {
        DYNAMIC => {
            let index = index_constant(dim as i64, rw);
            Entry::Dynamic(rw.op("tensor.dim").operands([tensor.id, index]).result(Type::INDEX).folded())
        }
        size => Entry::Static(size),
    })
}

/// The sum, by an `affine.apply` unless it is constant.
pub(crate) fn sum(terms: impl IntoIterator<Item = Entry>, rw: &mut Rewriter) -> Option<Entry> {
    let (mut known, mut values) = (0i64, Vec::new());
    for term in terms {
        match term {
            Entry::Static(value) => known = known.checked_add(value)?,
            Entry::Dynamic(value) => match rw.existing(value).and_then(Value::constant_i64) {
                Some(value) => known = known.checked_add(value)?,
                None => values.push(value),
            },
        }
    }
    Some(match values[..] {
        [] => Entry::Static(Some(known).filter(|&known| known != DYNAMIC)?),
        [only] if known == 0 => Entry::Dynamic(only),
        _ => {
            let symbols = values.len() as u32;
            let total = (0..symbols).map(AffineExpr::Symbol).reduce(|a, b| a + b)? + known;
            let map = Attr::affine_map(AffineMap::new(0, symbols, [total]));
            Entry::Dynamic(rw.op("affine.apply").attr("map", map).operands(values).result(Type::INDEX).value())
        }
    })
}

/// A new `tensor.empty`.
pub(crate) fn empty(sizes: impl IntoIterator<Item = Entry>, element: Type, rw: &mut Rewriter) -> Option<ValueId> {
    let (shape, values) = index_list::split(sizes);
    let shape = shape.as_i64_array().filter(|shape| shape.iter().all(|&size| size >= 0 || size == DYNAMIC))?;
    Some(rw.value("tensor.empty", values, Type::tensor(shape, element)))
}

/// The sizes of an op whose operands are the `?`s of its result.
fn own_sizes(op: Op<'_>) -> Option<Vec<Mixed<'_>>> {
    Some(index_list::sizes(op.result(0).ty().shape()?, op.operands()))
}

fn known_size(op: Op, constants: &Constants) -> Option<Folded> {
    let (source, dim) = (op.operand(0), usize::try_from(constants.i64(1)?).ok()?);
    let size = match (*source.ty().shape()?.get(dim)?, source.defining_op()) {
        (DYNAMIC, Some(maker)) if maker.is("tensor.generate") => *own_sizes(maker)?.get(dim)?,
        (DYNAMIC, Some(part))
            if part.is("tensor.extract_slice") && part.operand(0).ty().rank() == source.ty().rank() =>
        {
            *Slice::of(part).sizes.get(dim)?
        }
        (DYNAMIC, _) => return Some(Update::new().operand(0, before_cast(source)?).into()),
        (size, _) => Mixed::Static(size),
    };
    Some(match size {
        Mixed::Static(size) => Attr::index(size).into(),
        Mixed::Dynamic(size) => size.into(),
    })
}

/// dim(cast(x)) -> dim(x)
fn size_before_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = op.operand(0).defined_by("tensor.cast")?.operand(0);
    require(source.ty().rank() != Some(0))?;
    rw.like(op).group("source", [source]).replace(op)
}

/// dim(op(into x)) -> dim(x)
fn size_of_destination(op: Op, rw: &mut Rewriter) -> Option<()> {
    rw.set_operand(op, 0, tied_init(op.operand(0))?);
    Some(())
}

/// dim(reshape(x, shape), i) -> shape[i]
fn size_of_reshape(op: Op, rw: &mut Rewriter) -> Option<()> {
    let shape = op.operand(0).defined_by("tensor.reshape")?.operand(1);
    let size = rw.value("tensor.extract", [shape, op.operand(1)], shape.ty().element());
    let size = if rw.ty(size).is_index() { size } else { rw.value("arith.index_cast", [size], Type::INDEX) };
    rw.replace(op, [size])
}

/// dim(empty(n), 0) -> n
fn size_of_empty(op: Op, rw: &mut Rewriter) -> Option<()> {
    let size = own_sizes(op.operand(0).defined_by("tensor.empty")?)?.get(asked_dim(op)?)?.to_value(rw);
    rw.replace(op, [size])
}

/// cast(empty(n)) -> empty(), where the cast says what n is
fn cast_of_empty(op: Op, rw: &mut Rewriter) -> Option<()> {
    let sizes = own_sizes(refined_producer(op, "tensor.empty")?)?.into_iter().zip(op.result(0).ty().shape()?);
    let (_, values) =
        index_list::split(sizes.map(|(own, &size)| if size == DYNAMIC { own } else { Mixed::Static(size) }));
    rw.op("tensor.empty").operands(values).replace(op)
}

/// empty(4) : tensor<?> -> cast(empty() : tensor<4>), and likewise for generate
fn inline_sizes(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.operands().any(|size| size.constant_i64().is_some_and(|size| size >= 0)))?;
    let (shape, values) = index_list::split(own_sizes(op)?.into_iter().map(|size| size.inlined(|size| size >= 0)));
    let ty = with_shape(op.result(0).ty(), shape.as_i64_array()?);
    rebuild(op, rw, |new| new.group(op.def().operands[0].name, values).result(ty))
}

/// concat(x) -> cast(x)
fn concat_of_one(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.operands().len() == 1)?;
    replace_casting(op, &[op.operand(0).id], rw)
}

/// The dimension that a concatenation is along, and the shape that its inputs give.
fn joined(op: Op) -> Option<(usize, Vec<i64>)> {
    let dim = usize::try_from(op.attr("dim")?.as_i64()?).ok()?;
    Some((dim, joined_shape(op.operands().types().filter_map(Type::shape), dim).ok()?))
}

/// Casts each input to the sizes that the others have.
fn refine_concat_inputs(op: Op, rw: &mut Rewriter) -> Option<()> {
    let ((dim, mut shape), mut changed) = (joined(op)?, false);
    for (index, input) in op.operands().enumerate() {
        *shape.get_mut(dim)? = *input.ty().shape()?.get(dim)?;
        let ty = with_shape(input.ty(), &shape);
        if ty != input.ty() {
            let cast = cast_to(input, ty, rw);
            rw.set_operand(op, index, cast);
            changed = true;
        }
    }
    require(changed)
}

/// Gives the result the sizes that the inputs imply.
fn refine_concat_result(op: Op, rw: &mut Rewriter) -> Option<()> {
    let ty = with_shape(op.result(0).ty(), &joined(op)?.1);
    require(!refines(op.result(0).ty(), ty))?;
    rebuild(op, rw, |new| new.result(ty))
}
