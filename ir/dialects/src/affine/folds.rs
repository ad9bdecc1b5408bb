//! Folds.

use mlir_core::AffineExpr::{self, Constant, Dim, Symbol};
use mlir_core::def::{Dialect, Traits};
use mlir_core::{AffineMap, Attr, AttrKind, IntegerSet, Name, Op, Value};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::support::applied::Applied;
use super::support::digits::{BASIS, basis, constant_radix, radices};
use super::support::{Unfolded, evaluate};
use super::views::{Apply, Delinearize, For, If, Linearize, Load, Parallel, Side, Store, map_of};
use crate::common::buffer_access::{ranked_source, replace_operands};
use crate::common::index_list;

const MEMREF_CAST: Name = "memref.cast";

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.extend(Apply::NAME).fold(apply);
    for name in ["affine.min", "affine.max"] {
        dialect.extend(name).fold(min_or_max);
    }
    dialect.extend(Delinearize::NAME).fold(constant_basis).fold(split_constant);
    dialect.extend(Linearize::NAME).fold(constant_basis).fold(join_constants);

    for name in [Load::NAME, "affine.prefetch", "affine.dma_start", "affine.dma_wait"] {
        dialect.extend(name).fold(drop_casts);
    }
    dialect.extend(Store::NAME).fold(store_to_uncast);
    dialect.extend(Load::NAME).fold(load_constant);

    dialect.extend(For::NAME).fold(simplify_bounds).fold(trivial_loop);
    dialect.extend(Parallel::NAME).fold(simplify_grid);
    dialect.extend(If::NAME).fold(simplify_condition);
}

/// The value of one of the map's results, given an entry for each input.
fn evaluate_with(expr: &AffineExpr, map: &AffineMap, inputs: &[Option<Attr>]) -> Result<i64, Unfolded> {
    evaluate(expr, map.dims, &|index| inputs.get(index)?.as_ref()?.as_i64())
}

fn apply(op: Op, constants: &Constants) -> Option<Folded> {
    let map = map_of(op, "map")?;
    match map.results.first()? {
        // `apply (d0 -> d0)(x) -> x`
        Dim(dim) => Some(op.operand(*dim as usize).into()),
        Symbol(symbol) => Some(op.operand((map.dims + symbol) as usize).into()),
        expr => match evaluate_with(expr, map, constants.all()) {
            // `apply (d0 -> d0 + 1)(2) -> 3`
            Ok(value) => Some(Attr::index(value).into()),
            // `apply (s0 -> 4 floordiv s0)[0] -> poison`
            Err(Unfolded::Poison) => Some(crate::ub::poison().into()),
            Err(Unfolded::Unknown) => None,
        },
    }
}

fn min_or_max(op: Op, constants: &Constants) -> Option<Folded> {
    let map = map_of(op, "map")?;
    let fold_result = |expr: &AffineExpr| match evaluate_with(expr, map, constants.all()) {
        Ok(value) => Constant(value),
        Err(_) => expr.clone(),
    };
    let new = AffineMap::new(map.dims, map.symbols, map.results.iter().map(fold_result));

    // `min(2, 3) -> 2`
    if let Some(values) = new.results.iter().map(AffineExpr::as_constant).collect::<Option<Vec<_>>>() {
        let extreme = if op.is("affine.min") { values.into_iter().min() } else { values.into_iter().max() };
        return Some(Attr::index(extreme?).into());
    }
    // `min (s0 -> s0)[x] -> x`
    if new == AffineMap::new(0, 1, [Symbol(0)]) {
        return Some(op.only_operand().into());
    }
    // `min (d0, d1 -> d0 + 1, d1)(2, x) -> min (d0, d1 -> 3, d1)(2, x)`
    require(new != *map)?;
    Update::new().attr("map", Attr::affine_map(new)).if_any()
}

/// `delinearize x into (%c4, n) -> delinearize x into (4, n)`, and likewise for `linearize`
fn constant_basis(op: Op, _: &Constants) -> Option<Folded> {
    let (static_basis, dynamic_basis) = BASIS;
    let is_radix = |radix| radix > 0;
    require(op.group(dynamic_basis).any(|radix| radix.constant_i64().is_some_and(is_radix)))?;
    let (numbers, values) = index_list::split(basis(op).into_iter().map(|radix| radix.inlined(is_radix)));
    Update::new().attr(static_basis, numbers).group(dynamic_basis, values).if_any()
}

fn split_constant(op: Op, constants: &Constants) -> Option<Folded> {
    let index = Delinearize(op).linear_index();
    // `delinearize x into (n) -> x`
    if op.results().len() == 1 {
        return Some(index.into());
    }

    // `delinearize 23 into (10, 10) -> 2, 3`
    let mut rest = constants.i64(index)?;
    let mut digits = Vec::new();
    for &radix in radices(op).get(1..)?.iter().rev() {
        let radix = constant_radix(radix).filter(|&radix| radix > 0)?;
        digits.push(rest.rem_euclid(radix));
        rest = rest.div_euclid(radix);
    }
    digits.push(rest);
    Some(digits.into_iter().rev().map(Attr::index).collect())
}

fn join_constants(op: Op, constants: &Constants) -> Option<Folded> {
    let digits = Linearize(op).digits();
    // `linearize [] by () -> 0`
    let Some(first) = digits.get(0) else { return Some(Attr::index(0).into()) };
    // `linearize [x] by (n) -> x`
    if digits.len() == 1 {
        return Some(first.into());
    }

    // `linearize [2, 3] by (10, 10) -> 23`
    let mut total = constants.i64(first)?;
    for (digit, radix) in constants.all().iter().zip(radices(op)).skip(1) {
        total = total.checked_mul(constant_radix(radix)?)?.checked_add(digit.as_ref()?.as_i64()?)?;
    }
    Some(Attr::index(total).into())
}

/// `load(cast(x)) -> load(x)`
fn drop_casts(op: Op, _: &Constants) -> Option<Folded> {
    replace_operands(op, |operand| ranked_source(operand, MEMREF_CAST))
}

/// `store(value, cast(x)) -> store(value, x)`. A buffer that is itself stored must keep its type.
fn store_to_uncast(op: Op, _: &Constants) -> Option<Folded> {
    let source = ranked_source(Store(op).memref(), MEMREF_CAST)?;
    Update::new().set("memref", source).if_any()
}

/// `load(get_global @table)[1] -> 20`, where `@table` is the constant `[10, 20]`, or at any index of a splat
fn load_constant(op: Op, _: &Constants) -> Option<Folded> {
    let get_global = Load(op).memref().defined_by("memref.get_global")?;
    let name = get_global.attr("name")?.as_symbol_path()?.first()?;
    let table = op.ancestors().find(|outer| outer.def().might_have(Traits::SYMBOL_TABLE))?;
    let global = table.regions().next()?.ops().find(|symbol| symbol.symbol_name() == Some(name))?;
    require(global.is("memref.global") && global.attr("constant").is_some())?;

    let elements = global.attr("initial_value")?.as_dense()?;
    let ty = op.result_type();
    require(ty.storage_width().is_some())?;
    let position = if elements.is_splat() { 0 } else { flat_position(map_of(op, "map")?, elements.ty().shape()?)? };
    Some(Attr::splat(ty, elements.get(position)).into())
}

/// The row-major position that the map gives, if its results are constants within the shape.
fn flat_position(map: &AffineMap, shape: &[i64]) -> Option<usize> {
    let mut position: i64 = 0;
    for (index, &size) in map.results.iter().zip(shape) {
        let index = index.as_constant().filter(|index| (0..size).contains(index))?;
        position = position.checked_mul(size)?.checked_add(index)?;
    }
    Some(position as usize)
}

fn simplify_bounds(op: Op, constants: &Constants) -> Option<Folded> {
    let for_loop = For(op);
    let mut update = Update::new();
    for side in Side::BOTH {
        let map = for_loop.map(side)?;
        if matches!(map.results[..], [Constant(_)]) && map.inputs() == 0 {
            continue;
        }
        let Some(new) = simplified_bound(for_loop, side, constants) else { continue };
        if new.map() != *map && new.has_valid_inputs(op) {
            update = update.attr(For::map_name(side), new.attr()).group(For::inputs_name(side), new.ids());
        }
    }
    update.if_any()
}

fn simplified_bound<'a>(for_loop: For<'a>, side: Side, constants: &Constants) -> Option<Applied<'a>> {
    let map = for_loop.map(side)?;
    let inputs = &constants.all()[for_loop.group_range(For::inputs_name(side))];
    let values: Option<Vec<i64>> = map.results.iter().map(|expr| evaluate_with(expr, map, inputs).ok()).collect();

    // `for i = max(%c2, 3) -> for i = 3`
    if let Some(values) = values {
        let bound = match side {
            Side::Lower => values.into_iter().max()?,
            Side::Upper => values.into_iter().min()?,
        };
        return Applied::new(&AffineMap::new(0, 0, [Constant(bound)]), []);
    }

    // `to min(apply(j + 4), 100) -> to j + 4`, where `j` counts to 8
    let composed = Applied::new(map, for_loop.inputs(side))?.composed(*for_loop)?;
    Some(composed.tidied(*for_loop).pruned(side).deduplicated())
}

fn trivial_loop(op: Op, _: &Constants) -> Option<Folded> {
    let for_loop = For(op);
    let inits = for_loop.inits();
    require(!inits.is_empty())?;

    // `for i = 0 to 0 iter_args(a = x) {…} -> x`
    let trips = for_loop.trip_count();
    if trips == Some(0) {
        return Some(inits.into());
    }

    let exit = for_loop.body().entry()?.first_op().filter(|first| first.next().is_none())?;
    let result = |(index, yielded): (usize, Value)| {
        require(yielded != for_loop.counter())?;
        match for_loop.carried().position(|arg| arg == yielded) {
            // `for i = 0 to 8 iter_args(a = x) { yield y } -> y`
            None => trips.and(Some(yielded.id)),
            // `for iter_args(a = x) { yield a } -> x`, and in any order if it runs once
            Some(carried) => {
                require(carried == index || trips == Some(1))?;
                Some(inits.get(carried)?.id)
            }
        }
    };
    exit.operands().enumerate().map(result).collect()
}

/// `parallel (i) = (0) to (apply(n + 1)) -> parallel (i) = (0) to (n + 1)`
fn simplify_grid(op: Op, _: &Constants) -> Option<Folded> {
    let parallel = Parallel(op);
    let bounds = |side| Applied::new(parallel.map(side)?, parallel.inputs(side));
    let old_lower = bounds(Side::Lower)?;
    let old_upper = bounds(Side::Upper)?;
    let lower = old_lower.composed(op)?;
    let upper = old_upper.composed(op)?;
    require(lower != old_lower || upper != old_upper)?;
    require(lower.has_valid_inputs(op) && upper.has_valid_inputs(op))?;
    Update::new()
        .attr(Parallel::map_name(Side::Lower), lower.attr())
        .attr(Parallel::map_name(Side::Upper), upper.attr())
        .group("mapOperands", lower.ids().chain(upper.ids()))
        .if_any()
}

/// `if (d0 >= 0)(apply(i - 1)) -> if (d0 - 1 >= 0)(i)`
fn simplify_condition(op: Op, _: &Constants) -> Option<Folded> {
    let branch = If(op);
    let set = branch.condition()?;
    let map = AffineMap::new(set.dims, set.symbols, set.constraints.iter().map(|(expr, _)| expr.clone()));
    let old = Applied::new(&map, branch.inputs())?;
    let uses_apply = branch.inputs().any(|input| Apply::defining(input).is_some());
    let new = if uses_apply { old.composed(op)?.tidied(op) } else { old.clone().tidied(op).checked()? };
    require(new != old && new.has_valid_inputs(op))?;

    let are_equalities = set.constraints.iter().map(|(_, is_equality)| *is_equality);
    let constraints = new.results.iter().cloned().zip(are_equalities).collect();
    let set = IntegerSet { dims: new.dims.len() as u32, symbols: new.symbols.len() as u32, constraints };
    // The op's one group of operands has no name.
    Update::new().attr("condition", Attr::new(AttrKind::IntegerSet(set))).group("", new.ids()).if_any()
}
