//! Folds ops and applies patterns until nothing changes. The order of visits is upstream's, since results depend on it.

mod constants;
mod dead_code;
mod merge_blocks;
mod patterns;

use mlir_core::def::Traits;
use mlir_core::{Op, OpId, RegionId, Type};

pub(crate) use constants::ConstantPool;
pub use patterns::PatternSet;

use crate::{Editor, Fired, PassError, is_removable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionSimplification {
    Disabled,
    /// Removes unreachable blocks, and ops and block arguments that only dead code uses.
    Normal,
    /// Also merges identical blocks, and removes arguments that always get the same value.
    Aggressive,
}

#[derive(Clone, Debug)]
pub struct Greedy {
    pub top_down: bool,
    pub region_simplify: RegionSimplification,
    pub max_iterations: Option<usize>,
    /// The most patterns that fire in one iteration.
    pub max_num_rewrites: Option<usize>,
    pub cse_between_iterations: bool,
}

impl Default for Greedy {
    fn default() -> Self {
        Self {
            top_down: true,
            region_simplify: RegionSimplification::Normal,
            max_iterations: Some(10),
            max_num_rewrites: None,
            cse_between_iterations: false,
        }
    }
}

/// Patterns can undo each other, and a pattern can feed itself. So whatever the options say, an iteration ends after
/// this many changes for each op that the region began with, and the driver after two such iterations.
const CHANGES_PER_OP: usize = 64;
const CHANGES_IN_ANY_CASE: usize = 10_000;

impl Greedy {
    /// Rewrites the op's regions, and returns whether they settled.
    pub fn run(&self, editor: &mut Editor, root: OpId, patterns: &mut PatternSet) -> Result<bool, PassError> {
        let mut spare = CHANGES_IN_ANY_CASE;
        let outcome = self.run_within(editor, root, patterns, &mut spare);
        editor.worklist.scope = None;
        editor.worklist.clear();
        outcome
    }

    /// `spare` is how many changes a region gets whatever its size, until one has used them up.
    fn run_within(
        &self,
        editor: &mut Editor,
        root: OpId,
        patterns: &mut PatternSet,
        spare: &mut usize,
    ) -> Result<bool, PassError> {
        let mut settled = true;
        for region in editor.regions(root) {
            if let Some(units) = self.independent_ops(editor, region) {
                let mut all_settled = true;
                for &unit in &units {
                    all_settled &= self.run_within(editor, unit, patterns, spare)?;
                }
                // If no rule applies to the units themselves, the region needs no iteration of its own.
                editor.worklist.scope = Some(region);
                editor.worklist.clear();
                for &unit in units.iter().rev() {
                    editor.worklist.push(unit);
                }
                if self.drain(editor, patterns, 1)? == 0 {
                    settled &= all_settled;
                    continue;
                }
            }
            editor.worklist.scope = Some(region);
            settled &= self.run_on_region(editor, root, region, patterns, spare)?;
        }
        Ok(settled)
    }

    /// A module's functions, if it holds nothing else. Taken in turn, each stays in the cache, and one that settles
    /// late costs the others no iteration.
    fn independent_ops(&self, editor: &Editor, region: RegionId) -> Option<Vec<OpId>> {
        let stands_alone = |op: Op| {
            (op.has(Traits::ISOLATED) || op.regions().len() == 0) && op.operands().is_empty() && op.results().is_empty()
        };
        let block = editor.ir.region(region).only_block()?;
        crate::require(
            self.max_num_rewrites.is_none() && !editor.has_selection() && block.parent()?.has(Traits::SYMBOL_TABLE),
        )?;
        block.ops().map(|op| stands_alone(op).then_some(op.id)).collect()
    }

    fn run_on_region(
        &self,
        editor: &mut Editor,
        root: OpId,
        region: RegionId,
        patterns: &mut PatternSet,
        spare: &mut usize,
    ) -> Result<bool, PassError> {
        let mut allowance = None;
        let mut exhausted = 0;
        for iteration in 0..self.max_iterations.unwrap_or(usize::MAX) {
            editor.worklist.clear();
            let count = self.seed(editor, region);
            let allowance = *allowance.get_or_insert((count + 1) * CHANGES_PER_OP + *spare);
            let mut changed = dead_code::erase_unreachable_blocks(editor, region);
            let changes = self.drain(editor, patterns, allowance)?;
            changed |= changes > 0;
            if self.region_simplify != RegionSimplification::Disabled {
                changed |= changes > 0 && dead_code::erase_unreachable_blocks(editor, region);
                changed |= dead_code::erase_dead_values(editor, region);
            }
            if self.region_simplify == RegionSimplification::Aggressive {
                changed |= merge_blocks::simplify(editor, region);
            }
            if self.cse_between_iterations {
                changed |= crate::passes::cse::run(editor, root)?;
            }
            if changes == allowance {
                exhausted += 1;
                *spare = 0;
            }
            if !changed || exhausted == 2 || iteration == allowance {
                return Ok(!changed);
            }
        }
        Ok(false)
    }

    /// Fills the worklist, merging and hoisting constants on the way. Returns the number of ops.
    fn seed(&self, editor: &mut Editor, region: RegionId) -> usize {
        let mut ops = Vec::new();
        if self.top_down {
            editor.ir.region(region).walk(&mut |op| ops.push(op.id));
        } else {
            for op in editor.ir.region(region).ops() {
                post_order(op, &mut ops);
            }
        }
        let mut pool = ConstantPool::default();
        for &op in &ops {
            if editor.op(op).has(Traits::CONSTANT_LIKE) && pool.merge(editor, op) {
                continue;
            }
            if self.top_down { editor.worklist.push(op) } else { editor.changed(op) }
        }
        if self.top_down {
            editor.worklist.reverse();
        }
        ops.len()
    }

    /// Returns the number of changes.
    fn drain(&self, editor: &mut Editor, patterns: &mut PatternSet, allowance: usize) -> Result<usize, PassError> {
        let mut changes = 0;
        let mut rewrites = 0;
        let mut visits = 0usize;
        while changes < allowance
            && self.max_num_rewrites.is_none_or(|most| rewrites < most)
            && let Some(id) = editor.worklist.pop()
        {
            if visits.is_multiple_of(1024) {
                editor.check_cancelled()?;
            }
            visits += 1;
            let op = editor.op(id);
            if op.block().is_none() || !editor.may_change(id) {
                continue;
            }
            if op.is_unused() && is_removable(op) && editor.may_move(id) {
                editor.erase(id);
                changes += 1;
                continue;
            }
            if !is_rewritable(op) {
                continue;
            }
            let fired = if !op.has(Traits::CONSTANT_LIKE)
                && let Some((rule, _)) = editor.fold_and_tell(id)
            {
                Some(rule)
            } else {
                let rule = patterns.apply(editor, id);
                if rule.is_some() {
                    rewrites += 1;
                }
                rule
            };
            if let Some(rule) = fired {
                changes += 1;
                if let Some(journal) = &mut editor.journal {
                    journal.fired.push(Fired { rule, op: id });
                }
            }
        }
        Ok(changes)
    }
}

/// Rules need types, and would chase an op that feeds itself for ever.
fn is_rewritable(op: Op) -> bool {
    op.operands().all(|operand| operand.ty() != Type::UNKNOWN && operand.defining_op() != Some(op))
}

/// Lists each op after those inside it.
pub(crate) fn post_order(op: Op, ops: &mut Vec<OpId>) {
    for inner in op.regions().flat_map(|region| region.ops()) {
        post_order(inner, ops);
    }
    ops.push(op.id);
}
