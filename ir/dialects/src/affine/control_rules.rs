//! Folds and patterns of the loops and the conditional.

use mlir_core::AffineExpr::Constant;
use mlir_core::def::Dialect;
use mlir_core::{AffineMap, Attr, AttrKind, IntegerSet, Op, Value};
use mlir_passes::{Constants, Folded, OpRules, Rewriter, Update, require};

use super::applied::Applied;
use super::ranges::trip_count;
use super::rules::{evaluate, has_valid_inputs, numbers};
use super::{FOR_BOUNDS, PARALLEL_BOUNDS, map_of};

pub(super) fn attach(d: &mut Dialect) {
    d.extend("affine.for").fold(simplify_bounds).fold(trivial_loop);
    d.extend("affine.parallel").fold(simplify_grid);
    d.extend("affine.if")
        .fold(simplify_condition)
        .pattern("SimplifyDeadElse", |op, rw| {
            let otherwise = op.region(1).entry().filter(|block| block.first_op() == block.last_op())?;
            op.results().is_empty().then(|| rw.erase_block(otherwise))
        })
        .pattern("AlwaysTrueOrFalseIf", decided);
}

fn simplify_bounds(op: Op, constants: &Constants) -> Option<Folded> {
    let mut update = Update::new();
    for (side, (name, operands)) in FOR_BOUNDS.into_iter().enumerate() {
        let map = map_of(op, name)?;
        if matches!(map.results[..], [Constant(_)]) && map.inputs() == 0 {
            continue;
        }
        let inputs = &numbers(&constants.all()[op.group_range(operands)]);
        let values: Option<Vec<i64>> = map.results.iter().map(|expr| evaluate(expr, map.dims, inputs).ok()).collect();
        let new = match values {
            Some(values) => {
                let extreme = if side == 0 { values.into_iter().max() } else { values.into_iter().min() };
                Applied::new(&AffineMap::new(0, 0, [Constant(extreme?)]), [])
            }
            None => Applied::new(map, op.group(operands))
                .and_then(|old| old.composed(op))
                .map(|new| new.tidied(op).pruned(side).deduplicated()),
        };
        if let Some(new) = new.filter(|new| new.map() != *map && has_valid_inputs(new, op)) {
            update = update.attr(name, new.attr()).group(operands, new.ids());
        }
    }
    update.if_any()
}

/// The results of a loop that never runs, or that only passes values on.
fn trivial_loop(op: Op, _: &Constants) -> Option<Folded> {
    let (body, inits) = (op.region(0).entry()?, op.group("inits"));
    require(!inits.is_empty())?;
    let trips = trip_count(op);
    if trips == Some(0) {
        return Some(inits.into());
    }
    let exit = body.first_op().filter(|first| first.next().is_none())?;
    let result = |(index, value): (usize, Value)| match body.args().position(|arg| arg == value) {
        None => trips.map(|_| value.id),
        Some(position) => {
            Some(inits.get(position.checked_sub(1)?)?.id).filter(|_| position == index + 1 || trips == Some(1))
        }
    };
    exit.operands().enumerate().map(result).collect()
}

fn simplify_grid(op: Op, _: &Constants) -> Option<Folded> {
    let [lower, upper] = PARALLEL_BOUNDS.map(|(name, _)| map_of(op, name));
    let (operands, split) = (op.operands(), lower?.inputs());
    let old = [Applied::new(lower?, operands.slice(0..split))?, Applied::new(upper?, operands.after(split))?];
    let new = [old[0].composed(op)?, old[1].composed(op)?];
    require(new != old && new.iter().all(|bound| has_valid_inputs(bound, op)))?;
    let update = Update::new().attr(PARALLEL_BOUNDS[0].0, new[0].attr()).attr(PARALLEL_BOUNDS[1].0, new[1].attr());
    Some(update.group("mapOperands", new.iter().flat_map(Applied::ids)).into())
}

fn simplify_condition(op: Op, _: &Constants) -> Option<Folded> {
    let set = op.attr("condition")?.as_integer_set()?;
    let map = AffineMap::new(set.dims, set.symbols, set.constraints.iter().map(|(expr, _)| expr.clone()));
    let old = Applied::new(&map, op.operands())?;
    let is_composite = op.operands().any(|operand| operand.defined_by("affine.apply").is_some());
    let new = if is_composite { old.composed(op)?.tidied(op) } else { old.clone().tidied(op).checked()? };
    require(new != old && has_valid_inputs(&new, op))?;
    let constraints =
        new.results.iter().cloned().zip(set.constraints.iter().map(|(_, is_equality)| *is_equality)).collect();
    let set = IntegerSet { dims: new.dims.len() as u32, symbols: new.symbols.len() as u32, constraints };
    Some(Update::new().attr("condition", Attr::new(AttrKind::IntegerSet(set))).group("", new.ids()).into())
}

/// Takes the one branch of a condition that is written as `0 == 0` or as `1 == 0`.
fn decided(op: Op, rw: &mut Rewriter) -> Option<()> {
    let [(Constant(value @ (0 | 1)), true)] = op.attr("condition")?.as_integer_set()?.constraints[..] else {
        return None;
    };
    match op.region(value as usize).entry() {
        Some(taken) => rw.replace_with_block(op, taken, taken.args()),
        None => require(op.results().is_empty()).and_then(|()| rw.erase(op)),
    }
}
