//! `expand_shape` and `collapse_shape`, on tensors and memrefs alike. Each dimension of the collapsed type stands for
//! a group of neighbouring dimensions of the expanded one.

use std::ops::Range;

use mlir_core::def::{AttrConstraint, Dialect, OpDef, Traits, TypeConstraint};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, AttrKind, DYNAMIC, Name, Op, Type, Value, ValueId, ensure};
use mlir_passes::{Constants, Folded, OpBuilder, OpRules, Rewriter, require};
use mlir_syntax::DeclareSyntax;

use super::index_list::{self, DYNAMIC_INDEX_LIST, Entry, Mixed, index_constant};
use super::strided::has_identity_layout;
use super::{attrs, dynamic_count, types};

pub type Groups = Vec<Range<usize>>;

pub const OUTPUT_SHAPE: (Name, Name) = ("static_output_shape", "output_shape");

/// The names of one dialect's ops.
#[derive(Clone, Copy)]
pub struct Reshapes {
    pub expand: Name,
    pub collapse: Name,
    pub cast: Name,
}

pub const MEMREF: Reshapes =
    Reshapes { expand: "memref.expand_shape", collapse: "memref.collapse_shape", cast: "memref.cast" };
pub const TENSOR: Reshapes =
    Reshapes { expand: "tensor.expand_shape", collapse: "tensor.collapse_shape", cast: "tensor.cast" };

pub fn reassociation_constraint() -> AttrConstraint {
    attrs::array_of("Array of 64-bit integer array attributes", attrs::i64_array())
}

/// The op's `reassociation` as it is written, valid or not.
pub fn reassociation(op: Op) -> Option<Vec<Vec<i64>>> {
    op.attr("reassociation")?.as_array()?.iter().map(Attr::to_i64s).collect()
}

/// The groups of a valid op.
pub fn groups(op: Op) -> Option<Groups> {
    let lists = op.attr("reassociation")?.as_array()?;
    let lengths = lists.iter().map(|list| list.as_array().map_or(0, <[Attr]>::len));
    Some(groups_ending_at(lengths.scan(0, |end, length| {
        *end += length;
        Some(*end)
    })))
}

fn groups_ending_at(ends: impl IntoIterator<Item = usize>) -> Groups {
    let mut start = 0;
    ends.into_iter().map(|end| std::mem::replace(&mut start, end)..end).collect()
}

pub fn groups_attr(groups: &[Range<usize>]) -> Attr {
    Attr::array(groups.iter().map(|group| Attr::array(group.clone().map(|dim| Attr::i64(dim as i64)))))
}

pub fn output_shape(expand: Op<'_>) -> Vec<Mixed<'_>> {
    index_list::mixed(expand, OUTPUT_SHAPE.0, OUTPUT_SHAPE.1)
}

/// The size that a group of these sizes collapses to.
pub fn product(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().fold(1, |all, &size| all.wrapping_mul(size)) }
}

pub fn collapsed_shape(expanded: &[i64], groups: &[Range<usize>]) -> Option<Vec<i64>> {
    groups.iter().map(|group| expanded.get(group.clone()).map(product)).collect()
}

/// How `expanded` collapses to `collapsed`, if the sizes say. Dimensions of size one go with the group after them.
pub fn infer_groups(expanded: &[i64], collapsed: &[i64]) -> Option<Groups> {
    if collapsed.is_empty() {
        return expanded.iter().all(|&size| size == 1 || size == DYNAMIC).then(Vec::new);
    }
    let (mut ends, mut start) = (Vec::new(), 0);
    for dim in 0..collapsed.len() - 1 {
        // An end is possible if the group fits, and what is left has room for the other dimensions.
        let (size, rest) = (collapsed[dim], &collapsed[dim + 1..]);
        let leading = |sizes: &[i64]| product(&sizes[..sizes.iter().position(|&size| size == DYNAMIC).unwrap_or(0)]);
        let mut possible = (start + 1..=expanded.len().checked_sub(rest.len())?).filter(|&end| {
            let after = &expanded[end..];
            let rest_fits = match (dynamic_count(after), dynamic_count(rest)) {
                (have, 0) => have == 0 && product(after) == product(rest),
                (have, wanted) => have >= wanted && leading(after).checked_rem(leading(rest)) == Some(0),
            };
            product(&expanded[start..end]) == size && rest_fits
        });
        let end = possible.next()?;
        require(possible.all(|other| expanded[end..other].iter().all(|&size| size == 1)))?;
        ends.push(end);
        start = end;
    }
    require(start < expanded.len() && product(&expanded[start..]) == *collapsed.last()?)?;
    Some(groups_ending_at(ends.into_iter().chain([expanded.len()])))
}

/// That `output_shape` has an entry for each dimension of the result, and agrees with its static ones.
pub fn verify_output_shape(op: Op, v: &mut Verifier) -> Option<()> {
    let (statics, shape) = (op.attr(OUTPUT_SHAPE.0)?.as_i64_array()?, op.result(0).ty().shape()?);
    let (rank, listed) = (shape.len(), statics.len());
    ensure!(
        v,
        listed == rank,
        "expected number of static shape {} to be equal to the output rank ({rank}) but found {listed} inputs instead",
        if op.result(0).ty().is_memref() { "bounds" } else { "dims" }
    );
    let (wanted, given) = (dynamic_count(statics), op.group(OUTPUT_SHAPE.1).len());
    ensure!(
        v,
        wanted == given,
        "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has {wanted} dynamic \
         dims while output_shape has {given} values"
    );
    Some(())
}

impl Reshapes {
    /// Declares both ops with their syntax, folds and the patterns that merge them. Result names and verifiers are
    /// the dialect's to add.
    pub fn declare(self, dialect: &mut Dialect, of: &TypeConstraint) {
        let base = |op: &mut OpDef| {
            op.operand("src", of).attr("reassociation", reassociation_constraint()).result("result", of);
            op.traits(Traits::NO_EFFECTS).fold(move |op, constants| self.fold(op, constants));
        };
        base(dialect.op(self.collapse, "Merges groups of neighbouring dimensions"));
        base(dialect.op(self.expand, "Splits each dimension into a group of them"));
        dialect
            .extend(self.collapse)
            .format("$src $reassociation attr-dict `:` type($src) `into` type($result)")
            .pattern("ComposeReassociativeReshapeOps", move |op, rw| self.merge_alike(op, rw))
            .pattern("ComposeCollapseOfExpandOp", move |op, rw| self.collapse_of_expand(op, rw));
        dialect
            .extend(self.expand)
            .variadic_operand(OUTPUT_SHAPE.1, types::index())
            .attr(OUTPUT_SHAPE.0, attrs::dense_array(Type::I64))
            .format_with(
                "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) \
                 attr-dict `:` type($src) `into` type($result)",
                [DYNAMIC_INDEX_LIST],
            )
            .pattern("ComposeReassociativeReshapeOps", move |op, rw| self.merge_alike(op, rw))
            .pattern("ComposeExpandOfCollapseOp", move |op, rw| self.expand_of_collapse(op, rw));
    }

    /// Starts to build a collapse, which still needs its result type.
    pub fn collapse<'r, 'a>(
        self,
        source: impl Into<ValueId>,
        groups: &[Range<usize>],
        rw: &'r mut Rewriter<'a>,
    ) -> OpBuilder<'r, 'a> {
        rw.op(self.collapse).operand(source).attr("reassociation", groups_attr(groups))
    }

    /// Starts to build an expansion, which still needs its result type.
    pub fn expand<'r, 'a>(
        self,
        source: impl Into<ValueId>,
        groups: &[Range<usize>],
        sizes: impl IntoIterator<Item = impl Into<Entry>>,
        rw: &'r mut Rewriter<'a>,
    ) -> OpBuilder<'r, 'a> {
        index_list::set(
            rw.op(self.expand).operand(source).attr("reassociation", groups_attr(groups)),
            OUTPUT_SHAPE,
            sizes,
        )
    }

    /// Removes a reshape that changes nothing, is of a constant, or undoes the one before it.
    fn fold(self, op: Op, constants: &Constants) -> Option<Folded> {
        let (source, ty) = (op.operand(0), op.result(0).ty());
        if source.ty() == ty {
            return Some(source.into());
        }
        if let Some(dense) = constants.get(0).and_then(Attr::as_dense) {
            let fits = ty.has_static_shape() && (dense.is_splat() || dense.ty().element_count() == ty.element_count());
            return fits.then(|| Attr::new(AttrKind::Dense(dense.with_type(ty))).into());
        }
        let inverse = source.defined_by(if op.is(self.expand) { self.collapse } else { self.expand })?;
        let (shape, own) = (ty.shape().filter(|_| inverse.operand(0).ty() == ty)?, groups(op)?);
        let is_determined = |group: &Range<usize>| shape.get(group.clone()).is_some_and(follows_from_product);
        let undoes = follows_from_product(shape)
            || (groups(inverse)? == own && (op.is(self.collapse) || own.iter().all(is_determined)));
        undoes.then(|| inverse.operand(0).into())
    }

    /// collapse(collapse(x)) -> collapse(x), and likewise for expand
    fn merge_alike(self, op: Op, rw: &mut Rewriter) -> Option<()> {
        let inner = plain_producer(op, op.name())?;
        let (fine, coarse) = if op.is(self.expand) { (op, inner) } else { (inner, op) };
        let fine = groups(fine)?;
        let ends = groups(coarse)?.into_iter().map(|group| Some(fine.get(group.last()?)?.end));
        let merged = groups_ending_at(ends.collect::<Option<Vec<_>>>()?);
        self.replace(op, inner.operand(0), &merged, op.is(self.expand).then(|| output_shape(op)), rw)
    }

    fn replace(
        self,
        op: Op,
        source: Value,
        groups: &Groups,
        sizes: Option<Vec<Mixed>>,
        rw: &mut Rewriter,
    ) -> Option<()> {
        let types = [source.ty().shape()?, op.result(0).ty().shape()?];
        let [collapsed, expanded] = if sizes.is_some() { types } else { [types[1], types[0]] };
        require(collapsed_shape(expanded, groups)? == collapsed)?;
        require(!collapsed.is_empty() || expanded.iter().all(|&size| size == 1))?;
        match sizes {
            Some(sizes) => self.expand(source, groups, sizes, rw).replace(op),
            None => self.collapse(source, groups, rw).replace(op),
        }
    }

    /// collapse(expand(x)) -> collapse(x) or expand(x), where the groups of one lie within those of the other
    fn collapse_of_expand(self, op: Op, rw: &mut Rewriter) -> Option<()> {
        let expand = plain_producer(op, self.expand)?;
        let (source, made, merged) = (expand.operand(0), groups(expand)?, groups(op)?);
        require(source.ty() != op.result(0).ty())?;
        let (fine, coarse) = if made.len() > merged.len() { (&made, &merged) } else { (&merged, &made) };
        let ends = coarse.iter().map(|group| Some(fine.iter().position(|own| own.end == group.end)? + 1));
        let composed = groups_ending_at(ends.collect::<Option<Vec<_>>>()?);
        if made.len() > merged.len() {
            return self.replace(op, source, &composed, None, rw);
        }
        if made.len() == merged.len() {
            return rw.op(self.cast).operand(source).replace(op);
        }
        let sizes = output_shape(expand);
        let sizes = merged.iter().map(|group| multiply(sizes.get(group.clone())?, rw)).collect::<Option<Vec<_>>>()?;
        self.expand(source, &composed, sizes, rw).replace(op)
    }

    /// expand(collapse(x)) -> collapse(x) or expand(x), where the sizes say how
    fn expand_of_collapse(self, op: Op, rw: &mut Rewriter) -> Option<()> {
        let collapse = plain_producer(op, self.collapse)?;
        let source = collapse.operand(0);
        let mut sides = [(source.ty().shape()?, groups(collapse)?), (op.result(0).ty().shape()?, groups(op)?)];
        let grows = sides[0].0.len() < sides[1].0.len();
        require(sides[0].0.len() != sides[1].0.len())?;
        sides.rotate_left(usize::from(grows));
        let [(large, large_groups), (small, small_groups)] = sides;
        let mut composed = if large_groups.is_empty() { infer_groups(large, small)? } else { Groups::new() };
        for (many, few) in large_groups.into_iter().zip(small_groups) {
            let (from, to) = (large.get(many.clone())?, small.get(few)?);
            require(follows_from_product(to))?;
            let within = infer_groups(from, to)?.into_iter();
            composed.extend(within.map(|group| many.start + group.start..many.start + group.end));
        }
        self.replace(op, source, &composed, grows.then(|| output_shape(op)), rw)
    }
}

/// Whether only one choice of the unknown sizes gives a certain product. Beside a zero, any would.
fn follows_from_product(sizes: &[i64]) -> bool {
    match dynamic_count(sizes) {
        0 => true,
        1 => !sizes.contains(&0),
        _ => false,
    }
}

/// The op of this name that makes the source, if no layout is involved.
fn plain_producer<'a>(op: Op<'a>, name: &str) -> Option<Op<'a>> {
    let inner = op.operand(0).defined_by(name)?;
    [inner.operand(0), op.operand(0), op.result(0)].iter().all(|value| has_identity_layout(value.ty())).then_some(inner)
}

fn multiply(sizes: &[Mixed], rw: &mut Rewriter) -> Option<Entry> {
    let known = sizes.iter().filter_map(|size| size.constant()).try_fold(1, i64::checked_mul)?;
    require(known >= 0)?;
    let unknown: Vec<ValueId> =
        sizes.iter().filter(|size| size.constant().is_none()).map(|size| size.to_value(rw)).collect();
    let mut times = |a, b| rw.value("arith.muli", [a, b], Type::INDEX);
    Some(match unknown.into_iter().reduce(&mut times) {
        None => Entry::Static(known),
        Some(value) if known == 1 => Entry::Dynamic(value),
        Some(value) => {
            let factor = index_constant(known, rw);
            Entry::Dynamic(rw.value("arith.muli", [value, factor], Type::INDEX))
        }
    })
}
