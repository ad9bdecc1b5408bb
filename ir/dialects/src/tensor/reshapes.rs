//! The folds and patterns of reshapes, besides those that memrefs share.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Op, Value};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, Update, require};

use super::casts::{before_cast, cast_to, rebuild};
use crate::common::asked_dim;
use crate::common::index_list::{self, Mixed};
use crate::common::reshape::{self, OUTPUT_SHAPE, collapsed_shape};
use crate::common::with_shape;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend("tensor.reshape").fold(redundant_reshape);
    dialect.extend("tensor.expand_shape").pattern("ConvertToStaticExpandShape", inline_output_shape);
    for name in ["tensor.expand_shape", "tensor.collapse_shape"] {
        dialect
            .extend(name)
            .pattern("FoldReshapeWithSplat", |op, rw| make_in_shape(op, "tensor.splat", rw))
            .pattern("FoldReshapeWithFromElements", |op, rw| make_in_shape(op, "tensor.from_elements", rw));
    }
    dialect.extend("tensor.collapse_shape").pattern("FoldCollapseOfCastOp", collapse_before_cast);
}

/// reshape(reshape(x, _), s) -> reshape(x, s), and reshape(x, sizes of x) -> x
fn redundant_reshape(op: Op, _: &Constants) -> Option<Folded> {
    let (source, ty) = (op.operand(0), op.result(0).ty());
    if let Some(inner) = source.defined_by("tensor.reshape") {
        let counts = inner.operand(0).ty().element_count().zip(ty.element_count());
        return counts.is_none_or(|(a, b)| a == b).then(|| Update::new().operand(0, inner.operand(0)).into());
    }
    let shape = ty.shape().filter(|_| source.ty() == ty)?;
    let is_own = |(dim, size): (usize, Value)| match size.defined_by("tensor.dim") {
        Some(asked) => asked.operand(0) == source && asked_dim(asked) == Some(dim),
        None => size.constant_i64().is_some_and(|size| size != DYNAMIC && shape.get(dim) == Some(&size)),
    };
    let keeps_shape =
        shape.len() <= 1 || op.operand(1).defined_by("tensor.from_elements")?.operands().enumerate().all(is_own);
    keeps_shape.then(|| source.into())
}

/// reshape(splat(x)) -> splat(x), and likewise for from_elements
fn make_in_shape(op: Op, maker: &str, rw: &mut Rewriter) -> Option<()> {
    let (maker, ty) = (op.operand(0).defined_by(maker)?, op.result(0).ty());
    require(ty.has_static_shape() && op.operand(0).ty().element_count() == ty.element_count())?;
    rw.like(maker).result(ty).replace(op)
}

/// expand(cast(x)) -> cast(expand(x)), where x's type and constants say what the sizes are
fn inline_output_shape(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (source, groups) = (op.operand(0), reshape::groups(op)?);
    let (known, shape, old) =
        (before_cast(source)?.ty().shape()?, op.result(0).ty().shape()?, reshape::output_shape(op));
    require(old.len() == shape.len() && groups.last()?.end == shape.len())?;
    let mut sizes = Vec::new();
    for (group, &whole) in groups.iter().zip(known) {
        sizes.extend(group.clone().map(|dim| match shape[dim] {
            DYNAMIC => old[dim].inlined(|size| size >= 0 && whole != DYNAMIC),
            size => Mixed::Static(size),
        }));
    }
    let expanded: Vec<i64> = sizes.iter().map(|size| size.written()).collect();
    require(expanded != shape && expanded.len() == shape.len())?;
    expanded.iter().try_fold(1i64, |count, &size| count.checked_mul(size.max(1)))?;
    let collapsed = with_shape(source.ty(), &collapsed_shape(&expanded, &groups)?);
    require(collapsed.has_compatible_shape(source.ty()))?;
    let (source, ty) = (cast_to(source, collapsed, rw), with_shape(op.result(0).ty(), &expanded));
    rebuild(op, rw, |new| index_list::set(new.group("src", [source]), OUTPUT_SHAPE, sizes).result(ty))
}

/// collapse(cast(x)) -> cast(collapse(x))
fn collapse_before_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = before_cast(op.operand(0))?;
    source.ty().shape()?.iter().try_fold(1i64, |count, &size| count.checked_mul(size.max(1)))?;
    let ty = with_shape(op.result(0).ty(), &collapsed_shape(source.ty().shape()?, &reshape::groups(op)?)?);
    rebuild(op, rw, |new| new.group("src", [source]).result(ty))
}
