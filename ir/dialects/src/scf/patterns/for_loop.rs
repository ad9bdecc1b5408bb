//! Canonicalization patterns of `scf.for`.

use mlir_core::def::Dialect;
use mlir_core::{Op, Position, Type};
use mlir_passes::{OpRules, Rewriter, require};

use super::sizes::keeps_sizes;
use crate::scf::support::{Comparison, Trips, before_lossy_cast, does_nothing, trips};
use crate::scf::views::{For, terminator};
use crate::tensor::views::Cast;

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend(For::NAME)
        .pattern("SimplifyTrivialLoops", trivial_loop)
        .pattern("ForOpTensorCastFolder", carry_uncast);
}

fn trivial_loop(op: Op, rw: &mut Rewriter) -> Option<()> {
    let for_loop = For(op);
    let body = for_loop.body().entry()?;
    let comparison = if for_loop.is_unsigned() { Comparison::Unsigned } else { Comparison::Signed };
    match trips(for_loop.dimension(), comparison)? {
        // `for i = 0 to 0 iter_args(a = x) {…} -> x`
        Trips::Zero => rw.replace(op, for_loop.inits()),
        // `for i = 0 to 1 iter_args(a = x) { f(i, a) } -> f(0, x)`
        Trips::One => rw.replace_with_block(op, body, [for_loop.lower_bound()].into_iter().chain(for_loop.inits())),
        // `for i = 0 to 8 iter_args(a = x) { yield y } -> y`, where `y` comes from outside
        Trips::Many => {
            let yielded = terminator(for_loop.body())?.operands();
            require(does_nothing(for_loop.body()) && yielded.clone().all(|value| value.block() != Some(body)))?;
            rw.replace(op, yielded)
        }
    }
}

/// `for iter_args(a = cast(x)) -> cast(for iter_args(a = x))`
fn carry_uncast(op: Op, rw: &mut Rewriter) -> Option<()> {
    let for_loop = For(op);
    let (index, source) = for_loop.inits().enumerate().find_map(|(index, init)| {
        let source = before_lossy_cast(init)?;
        require(op.result(index).only_use().is_some() && keeps_sizes(for_loop, index, source.ty()))?;
        Some((index, source))
    })?;
    let exit = terminator(for_loop.body())?;
    let old_type = op.result(index).ty();

    let mut types: Vec<Type> = op.results().types().collect();
    types[index] = source.ty();
    let mut new = rw.like(op).results(types.iter().copied()).build();
    rw.set_operand(&new, op.group_range("initArgs").start + index, source);

    // The body goes on working with the old type, between two casts.
    let mut body = rw.new_block(new.regions[0], [for_loop.counter().ty()].into_iter().chain(types));
    let carried = &mut body.args[1 + index];
    *carried = rw.value(Cast::NAME, [*carried], old_type);
    rw.inline_block(for_loop.body().entry()?, Position::End(body.id), body.args);
    let yielded = rw.at(Position::Before(exit.id)).value(Cast::NAME, [exit.operand(index)], source.ty());
    rw.set_operand(exit, index, yielded);

    new.results[index] = rw.at(Position::After(new.id)).value(Cast::NAME, [new.results[index]], old_type);
    rw.replace(op, new.results)
}
