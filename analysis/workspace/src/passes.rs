//! The passes and patterns that a configuration adds. Nothing here runs them.

use std::path::Path;
use std::sync::Arc;

use mlir_core::{Module, OpId, intern};
use mlir_dialects::Builtins;
use mlir_passes::{Pass, PassError, PassManager, Pattern, Registry};
use mlir_syntax::ModuleText;
use serde::Deserialize;

use crate::fs::File;
use crate::{Config, Workspace};

pub const UNTRUSTED: &str = "a workspace's own passes run only once the workspace is trusted";

/// One entry of `[passes]` in the configuration.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct PassConfig {
    /// `file.py:callable`
    pub python: Option<String>,
    /// The program and its arguments. With `python`, the interpreter.
    #[serde(default)]
    pub command: Vec<String>,
    pub timeout_seconds: Option<u64>,
}

/// Stands in for a pass that a pipeline may name but not run.
struct Untrusted;

impl Pass for Untrusted {
    fn run(&self, _: &mut PassManager, op: OpId) -> Result<(), PassError> {
        Err(PassError::Failed { op, message: UNTRUSTED.into() })
    }
}

impl Config {
    /// The built-in passes, and what `create` makes of each of the workspace's own.
    pub fn registry(&self, create: impl Fn(&PassConfig) -> Arc<dyn Pass>) -> Registry {
        let mut registry = mlir_dialects::passes();
        registry.own.extend(self.passes.iter().map(|(name, pass)| (intern(name), create(pass))));
        registry
    }

    /// The workspace's own passes fail in this one.
    pub fn untrusted_registry(&self) -> Registry {
        self.registry(|_| Arc::new(Untrusted))
    }
}

impl Workspace {
    /// The PDL patterns that join canonicalization for this file.
    pub fn patterns(&self, file: &Path) -> Result<Vec<Pattern>, String> {
        let config = self.config(file);
        let mut patterns = Vec::new();
        for path in config.paths(&config.patterns) {
            let failed = |cause: &str| format!("cannot use the patterns in {}: {cause}", path.display());
            let text = File::at(&self.db, &path).contents(&self.db).as_ref().map_err(|error| failed(error))?;
            let module =
                Module::parse(&text.slice(text.span()), &Builtins).map_err(|errors| failed(&errors[0].message))?;
            let root = module.ir.op(module.root);
            patterns.extend(mlir_passes::pdl_patterns(root).map_err(|error| failed(&error.message))?);
        }
        Ok(patterns)
    }
}
