//! What affine offers to the inliner, and the folds and patterns of the ops that apply one map.

use mlir_core::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use mlir_core::def::{Dialect, Traits};
use mlir_core::{AffineMap, AffineOp, Attr, Op, Value};
use mlir_passes::{Constants, DialectRules, Folded, Inlining, OpRules, Rewriter, Site, Update, require};

use super::applied::Applied;
use super::map_of;
use super::scope::{is_dim, is_symbol, loop_of};
use crate::common::affine_sum::{Sum, Term, has_constant_factors, simplify};
use crate::memref::drop_casts;

const APPLY: &str = "affine.apply";

pub(super) fn attach(d: &mut Dialect) {
    d.materializes(crate::arith::constant_op);
    d.with(Inlining { into: may_inline_into, op: |_, site| keeps_scope(site), ..Inlining::ALWAYS });
    d.extend(APPLY).fold(apply).pattern("SimplifyAffineOp", |op, rw| compose(op, "mapOperands", rw));
    for name in ["affine.min", "affine.max"] {
        d.extend(name)
            .fold(extreme)
            .pattern("CanonicalizeSingleResultAffineMinMaxOp", |op, rw| {
                require(map_of(op, "map")?.results.len() == 1)?;
                Applied::of(op)?.tidied(op).checked()?;
                rw.op(APPLY).attr("map", op.attr("map").cloned()).operands(op.operands()).replace(op)
            })
            .pattern("DeduplicateAffineMinMaxExpressions", |op, rw| rebuild(op, Applied::of(op)?.deduplicated(), rw))
            .pattern("MergeAffineMinMaxOp", merge_extremes)
            .pattern("SimplifyAffineOp", |op, rw| compose(op, "operands", rw))
            .pattern("CanonicalizeAffineMinMaxOpExprAndTermOrder", sort_results);
    }
    for name in ["affine.load", "affine.store", "affine.vector_load", "affine.vector_store", "affine.prefetch"] {
        d.extend(name).pattern("SimplifyAffineOp", |op, rw| compose(op, "indices", rw));
    }
    for name in ["affine.load", "affine.store", "affine.prefetch", "affine.dma_start", "affine.dma_wait"] {
        d.extend(name).fold(drop_casts);
    }
    d.extend("affine.load").fold(load_constant);
    super::control_rules::attach(d);
    super::digit_rules::attach(d);
}

/// Whether the body's values are as good symbols where it goes, or [`may_inline_into`] has the say.
fn keeps_scope(site: &Site) -> bool {
    site.call.parent().is_some_and(|parent| parent.has(Traits::AFFINE_SCOPE) || parent.def().dialect() == "affine")
}

/// In a loop, the body's arguments and what it computes are no longer symbols, so its maps must not need that.
fn may_inline_into(site: &Site) -> bool {
    fn remains(value: Value, as_symbol: bool, site: &Site) -> bool {
        match value.defining_op() {
            None if as_symbol => is_symbol(site.value(value), site.call) == Some(true),
            None => is_dim(site.value(value), site.call) == Some(true),
            Some(op) => op.has(Traits::CONSTANT_LIKE),
        }
    }
    let may_move = |op: Op| match op.name() {
        "affine.load" | "affine.store" | "affine.vector_load" | "affine.vector_store" => {
            let dims = map_of(op, "map").map_or(0, |map| map.dims as usize);
            op.group("indices").enumerate().all(|(index, input)| remains(input, index >= dims, site))
        }
        APPLY => map_of(op, "map")
            .is_some_and(|map| op.operands().after(map.dims as usize).all(|symbol| remains(symbol, true, site))),
        _ => op.regions().len() == 0 && op.effects().is_some_and(|effects| effects.is_empty()),
    };
    site.body.only_block().is_some_and(|block| block.ops().all(may_move))
}

/// Why an expression has no constant value.
#[derive(PartialEq)]
pub(super) enum Unfolded {
    Unknown,
    /// It divides by zero, or takes a remainder by a number that is not positive.
    Poison,
}

/// The number that each of these constants is, by its position.
pub(super) fn numbers(constants: &[Option<Attr>]) -> impl Fn(usize) -> Option<i64> {
    |index| constants.get(index)?.as_ref()?.as_i64()
}

/// `inputs` numbers the map's dimensions and then its symbols.
pub(super) fn evaluate(expr: &AffineExpr, dims: u32, inputs: &impl Fn(usize) -> Option<i64>) -> Result<i64, Unfolded> {
    let input = |index: u32| inputs(index as usize);
    match expr {
        Constant(value) => Some(*value),
        Dim(dim) => input(*dim),
        Symbol(symbol) => input(dims + symbol),
        Binary(op, sides) => match (op, evaluate(&sides.0, dims, inputs)?, evaluate(&sides.1, dims, inputs)?) {
            (AffineOp::Mod, _, ..=0) | (AffineOp::FloorDiv | AffineOp::CeilDiv, _, 0) => return Err(Unfolded::Poison),
            // Lowered code takes a divisor to be positive, and rounds another way if it is not.
            (AffineOp::FloorDiv | AffineOp::CeilDiv, _, ..0) => None,
            (op, lhs, rhs) => op.evaluate(lhs, rhs),
        },
    }
    .ok_or(Unfolded::Unknown)
}

fn apply(op: Op, constants: &Constants) -> Option<Folded> {
    let map = map_of(op, "map")?;
    match map.results.first()? {
        Dim(dim) => Some(op.operand(*dim as usize).into()),
        Symbol(symbol) => Some(op.operand((map.dims + symbol) as usize).into()),
        expr => match evaluate(expr, map.dims, &numbers(constants.all())) {
            Ok(value) => Some(Attr::index(value).into()),
            Err(reason) => (reason == Unfolded::Poison).then(|| crate::ub::poison().into()),
        },
    }
}

/// Evaluates the results of a `min` or `max` that are constant, and the op if all are.
fn extreme(op: Op, constants: &Constants) -> Option<Folded> {
    let map = map_of(op, "map")?;
    let results = map
        .results
        .iter()
        .map(|expr| evaluate(expr, map.dims, &numbers(constants.all())).map_or(expr.clone(), Constant));
    let new = AffineMap::new(map.dims, map.symbols, results);
    if let Some(values) = new.results.iter().map(AffineExpr::as_constant).collect::<Option<Vec<_>>>() {
        return Some(Attr::index(*if op.is("affine.min") { values.iter().min() } else { values.iter().max() }?).into());
    }
    if new == AffineMap::new(0, 1, [Symbol(0)]) {
        return Some(op.operand(0).into());
    }
    (new != *map).then(|| Update::new().attr("map", Attr::affine_map(new)).into())
}

/// Whether each input may be what it is, for an op whose verifier asks that.
pub(super) fn has_valid_inputs(new: &Applied, user: Op) -> bool {
    new.dims.iter().all(|&dim| is_dim(dim, user) != Some(false))
        && new.symbols.iter().all(|&symbol| is_symbol(symbol, user) != Some(false))
}

/// Writes the `affine.apply`s and constants that the op uses into its map, and simplifies that.
fn compose(op: Op, inputs: &'static str, rw: &mut Rewriter) -> Option<()> {
    let (map, values) = (map_of(op, "map")?, op.group(inputs));
    // Most accesses are by loop counters alone, which leaves nothing to do.
    let is_new_counter = |(index, value): (usize, Value)| {
        loop_of(value).is_some_and(|_| is_symbol(value, op) == Some(false))
            && values.slice(0..index).all(|earlier| earlier != value)
    };
    require(!(map.is_identity() && map.symbols == 0 && values.clone().enumerate().all(is_new_counter)))?;
    let old = Applied::new(map, values)?;
    let new = old.composed(op)?.tidied(op).within_loops();
    require(new != old && (op.has(Traits::PURE) || has_valid_inputs(&new, op)))?;
    rw.like(op).attr("map", new.attr()).group(inputs, new.ids()).replace(op)
}

fn rebuild<'a>(op: Op<'a>, new: Applied<'a>, rw: &mut Rewriter) -> Option<()> {
    require(new != Applied::of(op)?)?;
    rw.like(op).attr("map", new.attr()).group("operands", new.ids()).replace(op)
}

/// min(min(a, b), c) -> min(c, a, b)
fn merge_extremes(op: Op, rw: &mut Rewriter) -> Option<()> {
    let old = Applied::of(op)?;
    let producer = |result: &AffineExpr| old.value(result)?.defined_by(op.name()).filter(|inner| *inner != op);
    let mut new = old.clone();
    new.results.retain(|result| producer(result).is_none());
    for inner in old.results.iter().filter_map(producer) {
        let results: Vec<_> = new.import(&Applied::of(inner)?).collect();
        new.results.extend(results);
        require(new.fits())?;
    }
    rebuild(op, new, rw)
}

/// Sorts linear results by their coefficients, so that equal ops look the same.
fn sort_results(op: Op, rw: &mut Rewriter) -> Option<()> {
    let mut new = Applied::of(op)?;
    let terms = (0..new.dims.len() as u32).map(Term::Dim).chain((0..new.symbols.len() as u32).map(Term::Symbol));
    let row = |result: &AffineExpr| {
        let sum = Sum::of_linear(result).filter(|_| has_constant_factors(result))?;
        Some((terms.clone().chain([Term::One]).map(|term| sum.coefficient(term)).collect::<Vec<_>>(), simplify(result)))
    };
    let mut rows = new.results.iter().map(row).collect::<Option<Vec<_>>>()?;
    require(!rows.is_sorted_by_key(|row| &row.0))?;
    rows.sort_by(|a, b| a.0.cmp(&b.0));
    new.results = rows.into_iter().map(|row| row.1).collect();
    rebuild(op, new, rw)
}

/// Reads a constant global, if the index is constant or does not matter.
fn load_constant(op: Op, _: &Constants) -> Option<Folded> {
    let name = op.operand(0).defined_by("memref.get_global")?.attr("name")?.as_symbol_path()?.first()?;
    let table = op.ancestors().find(|outer| outer.def().might_have(Traits::SYMBOL_TABLE))?;
    let global = table.region(0).ops().find(|symbol| symbol.symbol_name() == Some(name))?;
    require(global.is("memref.global") && global.attr("constant").is_some())?;
    let (dense, ty) = (global.attr("initial_value")?.as_dense()?, op.result(0).ty());
    require(ty.storage_width().is_some())?;
    let flat = |flat: i64, (index, &size): (&AffineExpr, &i64)| {
        flat.checked_mul(size)?.checked_add(index.as_constant().filter(|index| (0..size).contains(index))?)
    };
    let index = if dense.is_splat() {
        0
    } else {
        map_of(op, "map")?.results.iter().zip(dense.ty().shape()?).try_fold(0, flat)?
    };
    Some(Attr::splat(ty, dense.get(index as usize)).into())
}
