//! Runs a nested pipeline on several threads, each op in an IR of its own.

use mlir_core::{Ir, Mapping, OpId, Position};
use rayon::prelude::*;

use super::{PassManager, Pipeline};

/// With fewer ops than this, copying costs more than threads save.
const WORTHWHILE_OPS: usize = 10_000;

impl PassManager<'_> {
    /// Returns false, having changed nothing, where it does not apply or a pass fails. Running in place then reports
    /// that failure with the right ids.
    pub(super) fn run_in_parallel(&mut self, pipeline: &Pipeline, ops: &[OpId]) -> bool {
        let editor = &self.editor;
        let is_watched =
            self.observer.is_some() || editor.journal.is_some() || editor.has_selection() || editor.cancelled.is_some();
        let stands_alone = |&op: &OpId| editor.op(op).operands().is_empty() && editor.op(op).results().is_empty();
        let is_worthwhile = ops.len() > 1 && editor.ir.op_count() >= WORTHWHILE_OPS;
        let Some(dialects) = self.parallel else { return false };
        if is_watched || !is_worthwhile || !ops.iter().all(stands_alone) {
            return false;
        }

        // The manager cannot be shared among threads, but these parts of it can.
        let whole = &*editor.ir;
        let verify_each = self.verify_each;
        let extra_patterns = &self.extra_patterns;
        let run = |&op: &OpId| {
            let mut ir = Ir::default();
            let copy = ir.import_op(whole.op(op), &mut Mapping::default());
            let mut manager = PassManager {
                verify_each,
                extra_patterns: extra_patterns.clone(),
                ..PassManager::new(&mut ir, dialects)
            };
            manager.run_steps(pipeline, copy).ok()?;
            Some((ir, copy))
        };
        let Some(results) = ops.par_iter().map(run).collect::<Option<Vec<_>>>() else { return false };
        for (&op, (ir, copy)) in ops.iter().zip(results) {
            let rewritten = self.editor.ir.import_op(ir.op(copy), &mut Mapping::default());
            self.editor.ir.insert(rewritten, Position::Before(op));
            self.editor.ir.erase(op);
        }
        true
    }
}
