//! Runs pipelines of passes.

mod options;
mod parallel;
mod pipeline;
mod registry;

use std::fmt;
use std::time::{Duration, Instant};

use mlir_core::def::{Dialects, Traits};
use mlir_core::verify::{Fault, verify};
use mlir_core::{Ir, Name, Op, OpId, Template};

pub use options::{OptionInfo, OptionKind, Options};
pub use pipeline::{Pipeline, Step};
pub use registry::{PassInfo, Registry};

use crate::{Editor, Pattern};

pub trait Pass: Send + Sync {
    fn run(&self, manager: &mut PassManager, op: OpId) -> Result<(), PassError>;

    /// The dialects that must be there before the pipeline starts.
    fn dialects(&self) -> Vec<Name> {
        Vec::new()
    }
}

impl<F: Fn(&mut PassManager, OpId) -> Result<(), PassError> + Send + Sync> Pass for F {
    fn run(&self, manager: &mut PassManager, op: OpId) -> Result<(), PassError> {
        self(manager, op)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum PassError {
    Cancelled,
    Failed {
        op: OpId,
        message: String,
    },
    /// The pass of that name left IR that does not verify.
    Invalid {
        pass: Name,
        faults: Vec<Fault>,
    },
}

impl fmt::Display for PassError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cancelled => f.write_str("cancelled"),
            Self::Failed { message, .. } => f.write_str(message),
            Self::Invalid { pass, faults } => {
                write!(f, "{pass} left invalid IR")?;
                if let Some(fault) = faults.first() {
                    write!(f, ": {}", fault.message)?;
                }
                Ok(())
            }
        }
    }
}

impl std::error::Error for PassError {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Before,
    After(Duration),
    Failed,
}

/// Sees the op before and after each pass, to print it or to add up times.
pub type Observer<'a> = &'a mut dyn FnMut(Event, &Step, Op);

pub struct PassManager<'a> {
    pub editor: Editor<'a>,
    /// Whether to verify after each pass. It is on to begin with.
    pub verify_each: bool,
    /// The same dialects, if threads can share them. A nested pipeline then works on copies of its ops side by side,
    /// which changes their ids, unless it is observed, journalled, restricted or can be cancelled.
    pub parallel: Option<&'a (dyn Dialects + Sync)>,
    /// Users' own patterns, which join every canonicalization.
    pub extra_patterns: Vec<Pattern>,
    pub observer: Option<Observer<'a>>,
}

impl<'a> PassManager<'a> {
    pub fn new(ir: &'a mut Ir, dialects: &'a dyn Dialects) -> Self {
        let editor = Editor::new(ir, dialects);
        Self { editor, verify_each: true, parallel: None, extra_patterns: Vec::new(), observer: None }
    }

    pub fn run(&mut self, pipeline: &Pipeline, root: OpId) -> Result<(), PassError> {
        let fail = |message| Err(PassError::Failed { op: root, message });
        if let Some(name) = pipeline.dialects().into_iter().find(|name| self.editor.dialect(name).is_none()) {
            return fail(format!("can't load dialect '{name}': missing registration?"));
        }
        match (pipeline.anchor, self.editor.op(root).name()) {
            (Some(anchor), name) if anchor != name => fail(format!("can't run '{anchor}' pass manager on '{name}' op")),
            _ => self.run_steps(pipeline, root),
        }
    }

    pub(crate) fn run_steps(&mut self, pipeline: &Pipeline, op: OpId) -> Result<(), PassError> {
        pipeline.steps.iter().try_for_each(|step| self.run_step(step, op))
    }

    fn run_step(&mut self, step: &Step, op: OpId) -> Result<(), PassError> {
        let (name, pass) = match step {
            Step::Pass { name, pass, .. } => (name, pass),
            Step::Nested(nested) => return self.run_nested(nested, op),
        };
        self.editor.check_cancelled()?;
        self.observe(Event::Before, step, op);
        let start = Instant::now();
        let outcome = pass.run(self, op).and_then(|()| self.verify(name, op));
        let event = if outcome.is_ok() { Event::After(start.elapsed()) } else { Event::Failed };
        self.observe(event, step, op);
        outcome
    }

    fn run_nested(&mut self, nested: &Pipeline, parent: OpId) -> Result<(), PassError> {
        let mut ops = Vec::new();
        for op in self.editor.op(parent).regions().flat_map(|region| region.ops()) {
            match (nested.anchor, op.has(Traits::ISOLATED)) {
                (Some(anchor), _) if anchor != op.name() => {}
                (_, true) => ops.push(op.id),
                (None, false) => {}
                (Some(anchor), false) => {
                    let message = format!(
                        "'{anchor}' op trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'"
                    );
                    return Err(PassError::Failed { op: op.id, message });
                }
            }
        }
        if !self.run_in_parallel(nested, &ops) {
            ops.into_iter().try_for_each(|op| self.run_steps(nested, op))?;
        }
        // Each op was verified without the symbols around it.
        self.verify("a nested pipeline", parent)
    }

    fn observe(&mut self, event: Event, step: &Step, op: OpId) {
        if let Some(observer) = &mut self.observer {
            observer(event, step, self.editor.op(op));
        }
    }

    fn verify(&self, pass: Name, op: OpId) -> Result<(), PassError> {
        let op = self.editor.op(op);
        // In place, each function would cost as much to verify as its module is large.
        let copy_is_valid = || Template::of_ops([op]).region().ops().all(|copy| verify(copy).is_empty());
        if !self.verify_each || (op.block().is_some() && copy_is_valid()) {
            return Ok(());
        }
        let faults = verify(op);
        if faults.is_empty() { Ok(()) } else { Err(PassError::Invalid { pass, faults }) }
    }
}
