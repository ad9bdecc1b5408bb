//! Removes reshapes, and merges two into one.

use std::cmp::Ordering;
use std::ops::Range;

use mlir_core::def::Dialect;
use mlir_core::{Attr, AttrKind, Name, Op, Type, Value, ValueId};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, require};

use super::groups::{infer_groups, push_group};
use super::{Groups, Regroup, Reshapes, collapsed_shape, groups, output_shape};
use crate::common::dynamic_count;
use crate::common::index_list::{Entry, Mixed, index_constant};
use crate::common::strided::has_identity_layout;

impl Reshapes {
    pub(super) fn attach_rewrites(self, dialect: &mut Dialect) {
        for name in [self.collapse, self.expand] {
            dialect.extend(name).fold(move |op, constants| self.fold(op, constants));
        }
        dialect
            .extend(self.collapse)
            .pattern("ComposeReassociativeReshapeOps", move |op, rw| self.merge_collapses(op, rw))
            .pattern("ComposeCollapseOfExpandOp", move |op, rw| self.collapse_of_expand(op, rw));
        dialect
            .extend(self.expand)
            .pattern("ComposeReassociativeReshapeOps", move |op, rw| self.merge_expansions(op, rw))
            .pattern("ComposeExpandOfCollapseOp", move |op, rw| self.expand_of_collapse(op, rw));
    }

    fn fold(self, op: Op, constants: &Constants) -> Option<Folded> {
        let source = Regroup(op).source();
        let ty = op.result_type();

        // `expand(x : T) : T -> x`
        if source.ty() == ty {
            return Some(source.into());
        }
        // `expand(dense<[a, b]>) -> dense<[[a], [b]]>`
        if let Some(dense) = constants.get(source).and_then(Attr::as_dense) {
            require(ty.has_static_shape() && (dense.is_splat() || dense.ty().element_count() == ty.element_count()))?;
            return Some(Attr::new(AttrKind::Dense(dense.with_type(ty))).into());
        }
        // `expand(collapse(x)) -> x` and `collapse(expand(x)) -> x`
        let inverse = Regroup(source.defined_by(if op.is(self.expand) { self.collapse } else { self.expand })?);
        require(inverse.source().ty() == ty && self.restores_sizes(op, *inverse)?)?;
        Some(inverse.source().into())
    }

    /// Whether the op's dynamic sizes must be those that the source of its inverse had.
    fn restores_sizes(self, op: Op, inverse: Op) -> Option<bool> {
        let shape = op.result_type().shape()?;
        if follows_from_product(shape) {
            return Some(true);
        }
        let own_groups = groups(op)?;
        let is_determined = |group: &Range<usize>| shape.get(group.clone()).is_some_and(follows_from_product);
        Some(groups(inverse)? == own_groups && (op.is(self.collapse) || own_groups.iter().all(is_determined)))
    }

    /// `collapse(collapse(x)) -> collapse(x)`
    fn merge_collapses(self, op: Op, rw: &mut Rewriter) -> Option<()> {
        let inner = producer_without_layouts(op, self.collapse)?;
        let merged = flatten(&groups(op)?, &groups(*inner)?)?;
        self.replace_by_collapse(op, inner.source(), &merged, rw)
    }

    /// `expand(expand(x)) -> expand(x)`
    fn merge_expansions(self, op: Op, rw: &mut Rewriter) -> Option<()> {
        let inner = producer_without_layouts(op, self.expand)?;
        let merged = flatten(&groups(*inner)?, &groups(op)?)?;
        self.replace_by_expansion(op, inner.source(), &merged, rw)
    }

    /// `collapse(expand(x)) -> collapse(x)`, `cast(x)` or `expand(x)`, where the groups of one lie within the other's
    fn collapse_of_expand(self, op: Op, rw: &mut Rewriter) -> Option<()> {
        let expand = producer_without_layouts(op, self.expand)?;
        let source = expand.source();
        require(source.ty() != op.result_type())?;

        // Both are groups of the dimensions of the type in the middle.
        let source_groups = groups(*expand)?;
        let result_groups = groups(op)?;
        match source_groups.len().cmp(&result_groups.len()) {
            Ordering::Greater => self.replace_by_collapse(op, source, &nest(&result_groups, &source_groups)?, rw),
            Ordering::Equal => {
                require(nest(&source_groups, &result_groups).is_some())?;
                rw.op(self.cast).operand(source).replace(op)
            }
            Ordering::Less => {
                let composed = nest(&source_groups, &result_groups)?;
                let middle_sizes = output_shape(*expand);
                let sizes = result_groups.into_iter().map(|group| self.multiply_sizes(middle_sizes.get(group)?, rw));
                let sizes: Vec<Entry> = sizes.collect::<Option<_>>()?;
                self.expand(source, &composed, sizes, rw).replace(op)
            }
        }
    }

    /// `expand(collapse(x)) -> collapse(x)` or `expand(x)`, where the sizes say how
    fn expand_of_collapse(self, op: Op, rw: &mut Rewriter) -> Option<()> {
        let collapse = producer_without_layouts(op, self.collapse)?;
        let source = collapse.source();
        let from = GroupedShape { shape: source.ty().shape()?, groups: groups(*collapse)? };
        let to = GroupedShape { shape: op.result_type().shape()?, groups: groups(op)? };
        match from.shape.len().cmp(&to.shape.len()) {
            Ordering::Greater => self.replace_by_collapse(op, source, &from.groups_that_give(&to)?, rw),
            Ordering::Equal => None,
            Ordering::Less => self.replace_by_expansion(op, source, &to.groups_that_give(&from)?, rw),
        }
    }

    fn replace_by_collapse(self, op: Op, source: Value, groups: &Groups, rw: &mut Rewriter) -> Option<()> {
        require(collapses_to(source.ty(), groups, op.result_type())?)?;
        self.collapse(source, groups, rw).replace(op)
    }

    fn replace_by_expansion(self, expand: Op, source: Value, groups: &Groups, rw: &mut Rewriter) -> Option<()> {
        require(collapses_to(expand.result_type(), groups, source.ty())?)?;
        self.expand(source, groups, output_shape(expand), rw).replace(expand)
    }

    fn multiply_sizes(self, sizes: &[Mixed], rw: &mut Rewriter) -> Option<Entry> {
        let known = sizes.iter().filter_map(|size| size.constant()).try_fold(1, i64::checked_mul)?;
        require(known >= 0)?;
        let unknown: Vec<ValueId> =
            sizes.iter().filter(|size| size.constant().is_none()).map(|size| size.to_value(rw)).collect();
        let Some(mut product) = unknown.into_iter().reduce(|a, b| rw.value(self.multiply, [a, b], Type::INDEX)) else {
            return Some(Entry::Static(known));
        };
        if known != 1 {
            let factor = index_constant(known, rw);
            product = rw.value(self.multiply, [product, factor], Type::INDEX);
        }
        Some(Entry::Dynamic(product))
    }
}

/// The op of this name that makes the source, if no layout is involved.
fn producer_without_layouts<'a>(op: Op<'a>, name: Name) -> Option<Regroup<'a>> {
    let inner = Regroup(Regroup(op).source().defined_by(name)?);
    let types = [inner.source().ty(), inner.result_type(), op.result_type()];
    types.into_iter().all(has_identity_layout).then_some(inner)
}

/// Whether the verifier would accept a reshape between these types.
fn collapses_to(expanded: Type, groups: &Groups, collapsed: Type) -> Option<bool> {
    let expanded = expanded.shape()?;
    let collapsed = collapsed.shape()?;
    // With no groups, nothing else looks at the expanded sizes.
    let keeps_count = !collapsed.is_empty() || expanded.iter().all(|&size| size == 1);
    Some(keeps_count && collapsed_shape(expanded, groups)? == collapsed)
}

/// Whether only one choice of the unknown sizes gives a certain product. Beside a zero, any would.
fn follows_from_product(sizes: &[i64]) -> bool {
    match dynamic_count(sizes) {
        0 => true,
        1 => !sizes.contains(&0),
        _ => false,
    }
}

/// Turns groups of the `fine` groups into groups of their dimensions: `[[0, 1]]` of `[[0], [1, 2]]` is `[[0, 1, 2]]`.
fn flatten(coarse: &Groups, fine: &Groups) -> Option<Groups> {
    let mut flat = Groups::new();
    for group in coarse {
        push_group(&mut flat, fine.get(group.clone().last()?)?.end);
    }
    Some(flat)
}

/// The reverse of [`flatten`]. `None` if a `coarse` group ends within a `fine` one.
fn nest(coarse: &Groups, fine: &Groups) -> Option<Groups> {
    let mut nested = Groups::new();
    for group in coarse {
        let last = fine.iter().position(|fine_group| fine_group.end == group.end)?;
        push_group(&mut nested, last + 1);
    }
    Some(nested)
}

/// One end of `expand(collapse(x))`, with the groups that make the type in the middle.
struct GroupedShape<'a> {
    shape: &'a [i64],
    groups: Groups,
}

impl GroupedShape<'_> {
    /// How this shape collapses to the other end's, worked out within each dimension of the middle.
    fn groups_that_give(&self, smaller: &Self) -> Option<Groups> {
        if self.groups.is_empty() {
            return infer_groups(self.shape, smaller.shape);
        }
        let mut composed = Groups::new();
        for (own_dims, other_dims) in self.groups.iter().zip(&smaller.groups) {
            let own_sizes = self.shape.get(own_dims.clone())?;
            let other_sizes = smaller.shape.get(other_dims.clone())?;
            require(follows_from_product(other_sizes))?;
            for group in infer_groups(own_sizes, other_sizes)? {
                composed.push(own_dims.start + group.start..own_dims.start + group.end);
            }
        }
        Some(composed)
    }
}
