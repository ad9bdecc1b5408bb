//! Runs native passes and patterns, without the GIL. Python's own passes run between them, from Python.

use mlir_core::def::Traits;
use mlir_core::{Name, Op, OpId};
use mlir_passes::{Editor, Event, Greedy, PassError, PassManager, Pattern, PatternSet, Step};
use mlir_syntax::PrintOptions;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arena::{Held, root_of};
use crate::operation::Operation;
use crate::stack::deep;
use crate::text::{self, MLIRError};

const FAILURE: &str = "Failure while executing pass pipeline";

/// Passes take valid IR for granted, and change nothing outside an isolated op.
fn check_target(held: &mut Held, id: OpId) -> PyResult<()> {
    let op = held.ir().op(id);
    if !op.has(Traits::ISOLATED) {
        return Err(MLIRError::new_err(format!("cannot transform '{}', which is not 'IsolatedFromAbove'", op.name())));
    }
    text::verify(held.store, id, "The IR to transform is invalid")
}

fn failure(held: &Held, error: PassError) -> String {
    match error {
        PassError::Failed { op, message } => format!("{FAILURE}:{}", text::report(held.ir(), "error", op, &message)),
        PassError::Invalid { pass, faults } => {
            format!("{FAILURE}: {pass} left invalid IR:{}", text::report_faults(held.ir(), &faults))
        }
        PassError::Cancelled => format!("{FAILURE}: {error}"),
    }
}

/// As `Printing` in `passmanager.py`.
#[derive(FromPyObject)]
struct Printing {
    needs_before: bool,
    needs_after: bool,
    module_scope: bool,
    debug_info: bool,
    generic: bool,
}

/// When it was taken, the pass's name and its argument, and the IR.
type Dump = (&'static str, Name, Name, String);

#[pyclass(frozen)]
pub struct Pipeline(mlir_passes::Pipeline);

#[pymethods]
impl Pipeline {
    #[new]
    fn new(text: &str, is_anchored: bool) -> PyResult<Self> {
        let registry = mlir_dialects::passes();
        let parse = || if is_anchored { registry.anchored_pipeline(text) } else { registry.pipeline(text) };
        deep(|| parse().map(Self).map_err(PyValueError::new_err))
    }

    #[getter]
    fn anchor(&self) -> Name {
        self.0.anchor.unwrap_or("any")
    }

    /// Returns the dumps, and why it failed if it did.
    fn run(
        &self,
        py: Python,
        operation: &Operation,
        verify: bool,
        printing: Option<Printing>,
    ) -> PyResult<(Vec<Dump>, Option<String>)> {
        let run = |held: &mut Held, id: OpId| {
            check_target(held, id)?;
            let mut dumps = Vec::new();
            let resources = printing.as_ref().map(|_| held.store.resources.clone());
            let mut observe = |event: Event, step: &Step, op: Op| {
                let Some(printing) = &printing else { return };
                let Step::Pass { name, argument, .. } = step else { return };
                let (when, is_needed) = match event {
                    Event::Before => ("Before", printing.needs_before),
                    Event::After(_) => ("After", printing.needs_after),
                    Event::Failed => ("Failed", true),
                };
                if is_needed {
                    let op = if printing.module_scope { root_of(op) } else { op };
                    let generic = printing.generic || !mlir_core::verify::verify(op).is_empty();
                    let options = PrintOptions {
                        generic,
                        locations: printing.debug_info,
                        local_scope: op.block().is_some(),
                        ..PrintOptions::default()
                    };
                    let text = mlir_syntax::print(op, resources.as_deref().unwrap_or_default(), options);
                    dumps.push((when, *name, *argument, text));
                }
            };
            let outcome = deep(|| {
                let (ir, context) = held.edit_in_context();
                let observer = printing.is_some().then_some(&mut observe as mlir_passes::Observer);
                let outcome =
                    PassManager { verify_each: verify, observer, ..PassManager::new(ir, context) }.run(&self.0, id);
                Ok(outcome.map_err(|error| failure(held, error)))
            })?;
            if outcome.is_ok() && verify && held.ir().op(id).block().is_none() {
                held.store.verified = Some(id);
            }
            Ok((dumps, outcome.err()))
        };
        py.detach(|| operation.handle()?.with(run))
    }
}

/// Patterns that are ready to apply, in any context.
#[pyclass(frozen, module = "mlir_analyzer.rewrite")]
pub struct FrozenRewritePatternSet(Vec<Pattern>);

#[pymethods]
impl FrozenRewritePatternSet {
    /// From the `pdl.pattern`s within an op.
    #[new]
    fn new(operation: &Operation) -> PyResult<Self> {
        const INVALID: &str = "The patterns cannot be used";
        operation.handle()?.with(|held, id| {
            text::verify(held.store, id, INVALID)?;
            deep(|| {
                mlir_passes::pdl_patterns(held.ir().op(id)).map(Self).map_err(|error| {
                    let report = text::report(held.ir(), "error", error.op.id, &error.message);
                    MLIRError::new_err(format!("{INVALID}:{report}"))
                })
            })
        })
    }

    /// Returns whether the IR settled.
    fn _apply(&self, py: Python, operation: &Operation) -> PyResult<bool> {
        let apply = |held: &mut Held, id: OpId| {
            check_target(held, id)?;
            deep(|| {
                let (ir, context) = held.edit_in_context();
                let mut patterns = PatternSet::only(self.0.iter().cloned());
                let outcome = Greedy::default().run(&mut Editor::new(ir, context), id, &mut patterns);
                outcome.map_err(|error| MLIRError::new_err(failure(held, error)))
            })
        };
        py.detach(|| operation.handle()?.with(apply))
    }
}
