//! The folds, and those that several families of ops share.

mod elements;
mod extract;
mod memory;
mod reshape;
mod slices;

use mlir_core::def::Dialect;
use mlir_core::{Attr, DYNAMIC, Op};
use mlir_passes::{Constants, Folded, OpRules, Update, require};

use super::support::{POISON, all_lanes, sizes, uniform_mask};
use super::views::{ConstantMask, Positioned, Rearrangement};
use crate::common::index_list::{self, Mixed};
use crate::ub;

pub(super) fn attach(dialect: &mut Dialect) {
    elements::attach(dialect);
    extract::attach(dialect);
    memory::attach(dialect);
    reshape::attach(dialect);
    slices::attach(dialect);
    dialect.extend(ConstantMask::NAME).fold(uniform_constant_mask);
}

/// `constant_mask [0] -> false`, and `constant_mask [4] : vector<4xi1> -> true`
fn uniform_constant_mask(op: Op, _: &Constants) -> Option<Folded> {
    let is_enabled = uniform_mask(op.only_result())?;
    Some(all_lanes(op.result_type(), is_enabled).into())
}

/// `op(x) -> x`, where both have one type
fn same_type(op: Op, _: &Constants) -> Option<Folded> {
    let source = Rearrangement(op).source();
    require(source.ty() == op.result_type())?;
    Some(source.into())
}

/// `op(splat) -> splat`, and `op(poison) -> poison`
fn of_uniform(op: Op, constants: &Constants) -> Option<Folded> {
    let source = constants.get(Rearrangement(op).source())?;
    if ub::is_poison(source) {
        return Some(source.into());
    }
    Some(Attr::splat(op.result_type(), source.as_splat()?).into())
}

/// `extract(x)[%c1] -> extract(x)[1]`, and likewise for `insert`
fn inline_position(op: Op, _: &Constants) -> Option<Folded> {
    let place = Positioned(op);
    // `extract(x)[-1] -> poison`
    if place.static_position().contains(&POISON) {
        return Some(ub::poison().into());
    }
    require(place.static_position().contains(&DYNAMIC))?;
    let old = place.position();
    let inline = |(index, &size): (&Mixed<'_>, &i64)| {
        index_list::Entry::from(index.inlined(|index| (POISON..size).contains(&index)))
    };
    let (statics, dynamics) = index_list::split(old.iter().zip(sizes(place.whole_type())).map(inline));
    require(dynamics.len() < place.dynamic_position().len())?;
    Some(Update::new().attr("static_position", statics).group("dynamic_position", dynamics).into())
}
