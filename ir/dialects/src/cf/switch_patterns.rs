//! Canonicalization patterns of `cf.switch`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, AttrKind, Dense, Int, Op, Scalar, Type, Use};
use mlir_passes::{OpRules, Rewriter, require};

use super::rules::{Target, only_entrance};

pub(super) fn attach(dialect: &mut Dialect) {
    dialect
        .extend("cf.switch")
        .pattern("SimplifySwitchWithOnlyDefault", only_default)
        .pattern("DropSwitchCasesThatMatchDefault", drop_cases_like_default)
        .pattern("SimplifyConstSwitchValue", constant_flag)
        .pattern("SimplifyPassThroughSwitch", switch_through)
        .pattern("SimplifySwitchFromSwitchOnSameCondition", entered_by_case)
        .pattern("SimplifySwitchFromDefaultSwitchOnSameCondition", entered_by_default);
}

struct Switch<'a> {
    default: Target<'a>,
    cases: Vec<(Int, Target<'a>)>,
}

impl<'a> Switch<'a> {
    fn of(op: Op<'a>) -> Option<Self> {
        let values = op.stored_attr("case_values").and_then(Attr::as_dense);
        let case = |index: usize| Some((values?.get(index - 1).as_int()?.clone(), Target::of(op, index)?));
        Some(Self { default: Target::of(op, 0)?, cases: (1..op.successors().len()).map(case).collect::<Option<_>>()? })
    }

    fn target(self, flag: &Int) -> Target<'a> {
        self.cases.into_iter().find(|(value, _)| value == flag).map_or(self.default, |(_, target)| target)
    }

    fn replace(self, op: Op, rw: &mut Rewriter) -> Option<()> {
        let targets = || self.cases.iter().map(|(_, target)| target);
        let values = (!self.cases.is_empty()).then(|| {
            let ty = Type::vector(&[self.cases.len() as i64], op.operand(0).ty());
            Attr::new(AttrKind::Dense(Dense::from_scalars(
                ty,
                self.cases.iter().map(|(value, _)| Scalar::Int(value.clone())),
            )))
        });
        rw.op("cf.switch")
            .operand(op.operand(0))
            .group("defaultOperands", self.default.arguments.iter().copied())
            .group("caseOperands", targets().flat_map(|target| target.arguments.iter().copied()))
            .attr("case_operand_segments", Attr::i32_array(targets().map(|target| target.arguments.len() as i64)))
            .attr("case_values", values)
            .successors([&self.default].into_iter().chain(targets()).map(|target| target.block))
            .replace(op)
    }
}

fn only_default(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.successors().len() == 1)?;
    Target::of(op, 0)?.jump(op, rw)
}

fn drop_cases_like_default(op: Op, rw: &mut Rewriter) -> Option<()> {
    let Switch { default, cases } = Switch::of(op)?;
    // A case that is dropped must not uncover a later one with the same value.
    let is_repeated = |value: &Int| cases.iter().filter(|(other, _)| other == value).count() > 1;
    let kept: Vec<_> =
        cases.iter().filter(|(value, target)| *target != default || is_repeated(value)).cloned().collect();
    require(kept.len() < cases.len())?;
    Switch { default, cases: kept }.replace(op, rw)
}

fn constant_flag(op: Op, rw: &mut Rewriter) -> Option<()> {
    let flag = op.operand(0).constant()?.as_int()?;
    Switch::of(op)?.target(flag).jump(op, rw)
}

/// Skips the successors that only jump on.
fn switch_through(op: Op, rw: &mut Rewriter) -> Option<()> {
    let (mut switch, mut changed) = (Switch::of(op)?, false);
    for target in switch.cases.iter_mut().map(|(_, target)| target).chain([&mut switch.default]) {
        if let Some(beyond) = target.beyond() {
            (*target, changed) = (beyond, true);
        }
    }
    require(changed)?;
    switch.replace(op, rw)
}

/// The one branch to this block, if it is a switch on the same flag.
fn earlier_switch(op: Op<'_>) -> Option<Use<'_>> {
    only_entrance(op.block()?)
        .filter(|branch| branch.op != op && branch.op.is("cf.switch") && branch.op.operand(0) == op.operand(0))
}

/// The flag is the value of the case that led here.
fn entered_by_case(op: Op, rw: &mut Rewriter) -> Option<()> {
    let entrance = earlier_switch(op)?;
    let (flag, _) = Switch::of(entrance.op)?.cases.swap_remove(entrance.index.checked_sub(1)?);
    Switch::of(op)?.target(&flag).jump(op, rw)
}

/// The flag is none of the values that the earlier switch had a case for.
fn entered_by_default(op: Op, rw: &mut Rewriter) -> Option<()> {
    let excluded = Switch::of(earlier_switch(op).filter(|entrance| entrance.index == 0)?.op)?.cases;
    let mut switch = Switch::of(op)?;
    switch.cases.retain(|(value, _)| excluded.iter().all(|(other, _)| other != value));
    require(switch.cases.len() + 1 < op.successors().len())?;
    switch.replace(op, rw)
}
