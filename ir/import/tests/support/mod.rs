//! Feeds IR to imported dialects.

use std::sync::Arc;

use mlir_core::def::{Dialect, Dialects, Standing};
use mlir_core::{Module, Name};
use mlir_dialects::Builtins;
use mlir_syntax::{Checking, Diagnostic, ModuleText, PrintOptions, Text};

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

fn with_notes(error: &Diagnostic) -> String {
    let notes: String = error.notes.iter().map(|note| format!(" ({})", note.1)).collect();
    format!("{}{notes}", error.message)
}

/// The ops that were not checked, but for those of the unregistered dialect `test`. An opaque op prints as itself and
/// raises no error, so a test that did not look for them would pass with no definition at all.
pub fn unchecked_ops(module: &Module) -> Vec<Name> {
    let mut names = Vec::new();
    module.ir.op(module.root).walk(&mut |op| {
        if op.def().standing != Standing::Defined && op.def().dialect() != "test" {
            names.push(op.name());
        }
    });
    names
}

impl Loaded {
    /// The IR as it is printed, or else its errors and their notes, or the ops that were not checked.
    pub fn run(&self, text: &str) -> Result<String, String> {
        self.run_with_unchecked(text, &[])
    }

    /// Likewise, where just these ops must go unchecked.
    pub fn run_with_unchecked(&self, text: &str, expected: &[Name]) -> Result<String, String> {
        let text = Text::new(text);
        let checking = Checking { dialects: self, allows_unregistered: &|name| name == "test" };
        let module = Module::parse_span(&text, text.span(), checking, None)
            .map_err(|errors| errors.iter().map(with_notes).collect::<Vec<_>>().join("; "))?;
        let unchecked = unchecked_ops(&module);
        if unchecked != expected {
            return Err(format!("unchecked: {}", unchecked.join(", ")));
        }
        Ok(module.print(PrintOptions { local_scope: true, ..PrintOptions::default() }))
    }

    /// For each line of `cases`, run after `prelude`: `ok`, or why it is not.
    pub fn verdicts(&self, prelude: &str, cases: &str) -> String {
        let verdict = |case| match self.run(&format!("{prelude}\n{case}")) {
            Ok(_) => "ok\n".to_owned(),
            Err(why) => why + "\n",
        };
        cases.trim().lines().map(verdict).collect()
    }
}
