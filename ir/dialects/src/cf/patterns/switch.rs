//! Patterns of `cf.switch`.

use mlir_core::def::Dialect;
use mlir_core::{Attr, Int, Op, Use};
use mlir_passes::{OpRules, Rewriter, require};

use super::{Target, only_entrance};
use crate::cf::views::{Switch, case_values_attr};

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

#[derive(Clone)]
struct Case<'a> {
    value: Int,
    target: Target<'a>,
}

/// Where a switch goes, in a form that can be edited.
struct JumpTable<'a> {
    default: Target<'a>,
    cases: Vec<Case<'a>>,
}

impl<'a> JumpTable<'a> {
    fn of(op: Op<'a>) -> Option<Self> {
        let values = op.stored_attr("case_values").and_then(Attr::as_dense);
        let case = |index: usize| {
            let value = values?.get(index).as_int()?.clone();
            Some(Case { value, target: Target::of(op, Switch::successor_of(index))? })
        };
        let cases = (0..Switch(op).case_count()).map(case).collect::<Option<_>>()?;
        Some(Self { default: Target::of(op, Switch::DEFAULT)?, cases })
    }

    fn target(self, flag: &Int) -> Target<'a> {
        self.cases.into_iter().find(|case| case.value == *flag).map_or(self.default, |case| case.target)
    }

    /// Replaces the switch by one on the same flag that goes to these places.
    fn replace(self, op: Op, rw: &mut Rewriter) -> Option<()> {
        let flag = Switch(op).flag();
        let values = self.cases.iter().map(|case| case.value.clone()).collect();
        let targets = || self.cases.iter().map(|case| &case.target);
        rw.op("cf.switch")
            .operand(flag)
            .group("defaultOperands", self.default.arguments.iter().copied())
            .group("caseOperands", targets().flat_map(|target| target.arguments.iter().copied()))
            .attr("case_operand_segments", Attr::i32_array(targets().map(|target| target.arguments.len() as i64)))
            .attr("case_values", case_values_attr(flag.ty(), values))
            .successors([&self.default].into_iter().chain(targets()).map(|target| target.block))
            .replace(op)
    }
}

/// `switch x [default: ^a] -> br ^a`
fn only_default(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(Switch(op).case_count() == 0)?;
    Target::of(op, Switch::DEFAULT)?.jump(op, rw)
}

/// `switch x [default: ^a, 1: ^a, 2: ^b] -> switch x [default: ^a, 2: ^b]`
fn drop_cases_like_default(op: Op, rw: &mut Rewriter) -> Option<()> {
    let JumpTable { default, cases } = JumpTable::of(op)?;
    // A case that is dropped must not uncover a later one with the same value.
    let is_repeated = |case: &Case| cases.iter().filter(|other| other.value == case.value).count() > 1;
    let kept: Vec<Case> = cases.iter().filter(|case| case.target != default || is_repeated(case)).cloned().collect();
    require(kept.len() < cases.len())?;
    JumpTable { default, cases: kept }.replace(op, rw)
}

/// `switch 1 [default: ^a, 1: ^b] -> br ^b`
fn constant_flag(op: Op, rw: &mut Rewriter) -> Option<()> {
    let flag = Switch(op).flag().constant()?.as_int()?;
    JumpTable::of(op)?.target(flag).jump(op, rw)
}

/// `switch x [default: ^a, 1: ^b] -> switch x [default: ^a, 1: ^c]`, where `^b: br ^c`
fn switch_through(op: Op, rw: &mut Rewriter) -> Option<()> {
    let mut table = JumpTable::of(op)?;
    let mut changed = false;
    for target in table.cases.iter_mut().map(|case| &mut case.target).chain([&mut table.default]) {
        if let Some(beyond) = target.beyond() {
            *target = beyond;
            changed = true;
        }
    }
    require(changed)?;
    table.replace(op, rw)
}

/// The one branch to this block, if it is a switch on the same flag.
fn earlier_switch(op: Op<'_>) -> Option<Use<'_>> {
    let entrance = only_entrance(op.block()?)?;
    require(entrance.op != op && entrance.op.is("cf.switch"))?;
    require(Switch(entrance.op).flag() == Switch(op).flag())?;
    Some(entrance)
}

/// `switch x [default: ^a, 1: ^b] -> br ^b`, in a block that is entered only by a case for `x` being 1
fn entered_by_case(op: Op, rw: &mut Rewriter) -> Option<()> {
    let entrance = earlier_switch(op)?;
    let case = Switch::case_of(entrance.index)?;
    let earlier = JumpTable::of(entrance.op)?;
    JumpTable::of(op)?.target(&earlier.cases[case].value).jump(op, rw)
}

/// `switch x [default: ^a, 1: ^b] -> switch x [default: ^a]`, in the default of a switch with a case for `x` being 1
fn entered_by_default(op: Op, rw: &mut Rewriter) -> Option<()> {
    let entrance = earlier_switch(op)?;
    require(entrance.index == Switch::DEFAULT)?;
    let ruled_out = JumpTable::of(entrance.op)?.cases;

    let mut table = JumpTable::of(op)?;
    table.cases.retain(|case| ruled_out.iter().all(|earlier| earlier.value != case.value));
    require(table.cases.len() < Switch(op).case_count())?;
    table.replace(op, rw)
}
