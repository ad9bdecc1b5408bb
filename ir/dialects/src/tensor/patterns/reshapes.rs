//! The patterns of `expand_shape` and `collapse_shape`, besides those that memrefs share.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Name, Op};
use mlir_passes::{OpRules, Rewriter, require};

use crate::common::index_list::{self, Mixed};
use crate::common::reshape::{self, OUTPUT_SHAPE, Regroup, collapsed_shape};
use crate::common::with_shape;
use crate::tensor::support::{before_cast, cast_to, rebuild};
use crate::tensor::views::{CollapseShape, ExpandShape, FromElements, Splat};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(ExpandShape::NAME).pattern("ConvertToStaticExpandShape", inline_output_shape);
    for name in [ExpandShape::NAME, CollapseShape::NAME] {
        dialect
            .extend(name)
            .pattern("FoldReshapeWithSplat", |op, rw| make_in_shape(op, Splat::NAME, rw))
            .pattern("FoldReshapeWithFromElements", |op, rw| make_in_shape(op, FromElements::NAME, rw));
    }
    dialect.extend(CollapseShape::NAME).pattern("FoldCollapseOfCastOp", collapse_before_cast);
}

/// `expand(splat(x)) : T -> splat(x) : T`, and likewise for `collapse` and `from_elements`
fn make_in_shape(op: Op, maker: Name, rw: &mut Rewriter) -> Option<()> {
    let maker = Regroup(op).source().defined_by(maker)?;
    let ty = op.result_type();
    require(ty.has_static_shape() && maker.result_type().element_count() == ty.element_count())?;
    rw.like(maker).result(ty).replace(op)
}

/// Whether no product of the static sizes overflows.
fn is_countable(shape: &[i64]) -> bool {
    shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size.max(1))).is_some()
}

/// `expand(cast(x), [%c2, 4]) -> cast(expand(x, [2, 4]))`, where the type of `x` has the size that is split
fn inline_output_shape(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = ExpandShape(op).source();
    let known_shape = before_cast(source)?.ty().shape()?;
    let groups = reshape::groups(op)?;
    let old_shape = op.result_type().shape()?;
    let old_sizes = reshape::output_shape(op);
    require(old_sizes.len() == old_shape.len() && groups.last()?.end == old_shape.len())?;

    let mut sizes = Vec::new();
    for (group, &group_size) in groups.iter().zip(known_shape) {
        sizes.extend(group.clone().map(|dim| match old_shape[dim] {
            DYNAMIC => old_sizes[dim].inlined(|size| size >= 0 && group_size != DYNAMIC),
            size => Mixed::Static(size),
        }));
    }
    let shape: Vec<i64> = sizes.iter().map(|size| size.written()).collect();
    require(shape != old_shape && shape.len() == old_shape.len() && is_countable(&shape))?;

    let source_type = with_shape(source.ty(), &collapsed_shape(&shape, &groups)?);
    require(source_type.has_compatible_shape(source.ty()))?;
    let source = cast_to(source, source_type, rw);
    let ty = with_shape(op.result_type(), &shape);
    rebuild(op, rw, |new| index_list::set(new.group("src", [source]), OUTPUT_SHAPE, sizes).result(ty))
}

/// `collapse(cast(x)) -> cast(collapse(x))`
fn collapse_before_cast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let source = before_cast(CollapseShape(op).source())?;
    let expanded = source.ty().shape()?;
    require(is_countable(expanded))?;
    let collapsed = collapsed_shape(expanded, &reshape::groups(op)?)?;
    let ty = with_shape(op.result_type(), &collapsed);
    rebuild(op, rw, |new| new.group("src", [source]).result(ty))
}
