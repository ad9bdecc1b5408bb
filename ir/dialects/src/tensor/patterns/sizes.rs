//! Finds the sizes of tensors, and moves constant ones into their types.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Name, Op, Type};
use mlir_passes::{OpRules, Rewriter, require};

use crate::common::destination::tied_init;
use crate::common::index_list::{self, Mixed};
use crate::common::with_shape;
use crate::tensor::support::{cast_to, joined_shape, rebuild, refines, replace_casting};
use crate::tensor::views::{Cast, Concat, Dim, Empty, Extract, Generate, Reshape};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(Dim::NAME)
        .pattern("DimOfCastOp", size_before_cast)
        .pattern("DimOfDestStyleOp", size_of_destination)
        .pattern("DimOfReshapeOp", size_of_reshape)
        .pattern("FoldEmptyTensorWithDimOp", size_of_empty);
    dialect.extend(Cast::NAME).pattern("FoldEmptyTensorWithCastOp", cast_of_empty);
    dialect
        .extend(Empty::NAME)
        .pattern("ReplaceEmptyTensorStaticShapeDims", |op, rw| inline_sizes(op, "dynamicSizes", rw));
    dialect.extend(Generate::NAME).pattern("StaticTensorGenerate", |op, rw| inline_sizes(op, "dynamicExtents", rw));
    dialect
        .extend(Concat::NAME)
        .pattern("SingleInputConcatOp", concat_of_one)
        .pattern("InferConcatOperandTypes", refine_concat_inputs)
        .pattern("InferConcatResultType", refine_concat_result);
}

/// `dim(cast(x), i) -> dim(x, i)`
fn size_before_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = Cast::defining(Dim(op).source())?.source();
    require(source.ty().rank() != Some(0))?;
    rw.like(op).group("source", [source]).replace(op)
}

/// `dim(op(into x), i) -> dim(x, i)`
fn size_of_destination(op: Op, rw: &mut Rewriter) -> Option<()> {
    let init = tied_init(Dim(op).source())?;
    rw.set(op, "source", init);
    Some(())
}

/// `dim(reshape(x, shape), i) -> shape[i]`
fn size_of_reshape(op: Op, rw: &mut Rewriter) -> Option<()> {
    let shape = Reshape::defining(Dim(op).source())?.shape();
    let size_type = shape.ty().element();
    let mut size = rw.value(Extract::NAME, [shape, Dim(op).index()], size_type);
    if !size_type.is_index() {
        size = rw.value("arith.index_cast", [size], Type::INDEX);
    }
    rw.replace(op, [size])
}

/// `dim(empty(n), 0) -> n`
fn size_of_empty(op: Op, rw: &mut Rewriter) -> Option<()> {
    let sizes = Empty::defining(Dim(op).source())?.sizes()?;
    let size = sizes.get(Dim(op).asked()?)?.to_value(rw);
    rw.replace(op, [size])
}

/// `cast(empty(n)) : tensor<4xf32> -> empty() : tensor<4xf32>`
fn cast_of_empty(op: Op, rw: &mut Rewriter) -> Option<()> {
    let empty = Empty::defining(Cast(op).source())?;
    require(refines(op.result_type(), empty.result_type()))?;
    let sizes = empty.sizes()?.into_iter().zip(op.result_type().shape()?);
    let sizes = sizes.map(|(given, &claimed)| if claimed == DYNAMIC { given } else { Mixed::Static(claimed) });
    let (_, dynamic_sizes) = index_list::split(sizes);
    rw.op(Empty::NAME).operands(dynamic_sizes).replace(op)
}

/// `empty(%c4) : tensor<?xf32> -> cast(empty() : tensor<4xf32>)`, and likewise for `generate`
///
/// All of the op's operands are sizes, and `group` is what it calls them.
fn inline_sizes(op: Op, group: Name, rw: &mut Rewriter) -> Option<()> {
    let is_valid = |size: i64| size >= 0;
    require(op.operands().any(|size| size.constant_i64().is_some_and(is_valid)))?;
    let sizes = index_list::sizes(op.result_type().shape()?, op.operands());
    let (shape, dynamic_sizes) = index_list::split(sizes.into_iter().map(|size| size.inlined(is_valid)));
    let ty = with_shape(op.result_type(), shape.as_i64_array()?);
    rebuild(op, rw, |new| new.group(group, dynamic_sizes).result(ty))
}

/// `concat(x) -> cast(x)`
fn concat_of_one(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(Concat(op).inputs().len() == 1)?;
    replace_casting(op, &[op.only_operand().id], rw)
}

fn inferred_shape(concat: Concat) -> Option<Vec<i64>> {
    joined_shape(concat.inputs().types().filter_map(Type::shape), concat.dim()?).ok()
}

/// `concat(x : 2x4, y : 3x?) -> concat(x, cast(y) : 3x4)`
fn refine_concat_inputs(op: Op, rw: &mut Rewriter) -> Option<()> {
    let concat = Concat(op);
    let along = concat.dim()?;
    let mut shape = inferred_shape(concat)?;
    let mut changed = false;
    for (index, input) in concat.inputs().enumerate() {
        *shape.get_mut(along)? = *input.ty().shape()?.get(along)?;
        let ty = with_shape(input.ty(), &shape);
        if ty != input.ty() {
            let cast = cast_to(input, ty, rw);
            rw.set_operand(op, index, cast);
            changed = true;
        }
    }
    require(changed)
}

/// `concat(x : 2x4, y : 3x4) : ?x? -> cast(concat(x, y) : 5x4)`
fn refine_concat_result(op: Op, rw: &mut Rewriter) -> Option<()> {
    let ty = with_shape(op.result_type(), &inferred_shape(Concat(op))?);
    require(!refines(op.result_type(), ty))?;
    rebuild(op, rw, |new| new.result(ty))
}
