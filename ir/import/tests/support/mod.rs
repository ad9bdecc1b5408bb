//! Feeds IR to imported dialects.

use std::sync::Arc;

use mlir_core::def::{Dialect, Dialects};
use mlir_core::{Module, Name};
use mlir_dialects::Builtins;
use mlir_syntax::{Checking, ModuleText, PrintOptions, Text};

/// The built-in dialects, under these.
pub struct Loaded(pub Vec<Arc<Dialect>>);

impl Dialects for Loaded {
    fn get(&self, name: &str) -> Option<Arc<Dialect>> {
        Dialects::get(&self.0, name).or_else(|| Builtins.get(name))
    }

    fn names(&self) -> Vec<Name> {
        self.0.names()
    }
}

impl Loaded {
    /// The IR as it is printed, or its errors and their notes.
    pub fn run(&self, text: &str) -> Result<String, String> {
        let (text, checking) =
            (Text::new(text), Checking { dialects: self, allows_unregistered: &|name| name == "test" });
        match Module::parse_span(&text, text.span(), checking, None) {
            Ok(module) => Ok(module.print(PrintOptions { local_scope: true, ..PrintOptions::default() })),
            Err(errors) => {
                let notes = |error: &mlir_syntax::Diagnostic| {
                    error.notes.iter().map(|note| format!(" ({})", note.1)).collect::<String>()
                };
                Err(errors
                    .iter()
                    .map(|error| format!("{}{}", error.message, notes(error)))
                    .collect::<Vec<_>>()
                    .join("; "))
            }
        }
    }

    /// For each line of `cases`, run after `prelude`: `ok`, or its errors.
    pub fn verdicts(&self, prelude: &str, cases: &str) -> String {
        let verdict =
            |case| self.run(&format!("{prelude}\n{case}")).map_or_else(|errors| errors, |_| "ok".into()) + "\n";
        cases.trim().lines().map(verdict).collect()
    }
}
