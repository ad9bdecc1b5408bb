//! A list of passes, and the ops that it runs on.

use std::sync::Arc;

use mlir_core::{Name, OpId};

use super::{Pass, PassError, PassManager};

#[derive(Clone, Default)]
pub struct Pipeline {
    /// The op that it runs on. `None` is upstream's `any`: the root, or when nested every isolated op.
    pub anchor: Option<Name>,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub enum Step {
    Pass {
        /// As in IR dumps: `Canonicalizer`.
        name: Name,
        /// As in pipelines: `canonicalize`. It is empty for a pass that is in no registry.
        argument: Name,
        pass: Arc<dyn Pass>,
    },
    /// Runs on the ops directly inside.
    Nested(Pipeline),
}

impl Pipeline {
    pub fn add(&mut self, name: Name, pass: impl Pass + 'static) -> &mut Self {
        self.steps.push(Step::Pass { name, argument: "", pass: Arc::new(pass) });
        self
    }

    /// Adds a pass that is a closure.
    pub fn add_fn(
        &mut self,
        name: Name,
        pass: impl Fn(&mut PassManager, OpId) -> Result<(), PassError> + Send + Sync + 'static,
    ) -> &mut Self {
        self.add(name, pass)
    }

    /// The dialects that its passes need.
    pub fn dialects(&self) -> Vec<Name> {
        let of_step = |step: &Step| match step {
            Step::Pass { pass, .. } => pass.dialects(),
            Step::Nested(nested) => nested.dialects(),
        };
        self.steps.iter().flat_map(of_step).collect()
    }
}
