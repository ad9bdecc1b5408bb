//! Prints the IR around passes, under `mlir-opt`'s headers.

use mlir_core::{Attr, Name, Op, Resource};
use mlir_passes::Event;
use mlir_syntax::PrintOptions;

/// When the IR is printed.
pub struct Dumps {
    pub before: Passes,
    pub after: Passes,
    pub only_after_change: bool,
    /// Of any pass.
    pub only_after_failure: bool,
    /// The whole module is printed, whichever op the pass ran on.
    pub is_module_scope: bool,
    pub print: fn(&str),
}

pub enum Passes {
    All,
    /// As pipelines name them.
    Named(Vec<Name>),
}

impl Passes {
    fn contains(&self, argument: Name) -> bool {
        match self {
            Self::All => true,
            Self::Named(named) => named.contains(&argument),
        }
    }
}

pub(super) struct Dumper<'a> {
    dumps: &'a Dumps,
    resources: &'a [Resource],
    options: PrintOptions,
    /// The text before each pass that is running, where that is to be compared.
    texts_before: Vec<String>,
}

impl<'a> Dumper<'a> {
    pub(super) fn new(dumps: &'a Dumps, resources: &'a [Resource], options: PrintOptions) -> Self {
        Self { dumps, resources, options, texts_before: Vec::new() }
    }

    pub(super) fn observe(&mut self, event: Event, name: Name, argument: Name, op: Op) {
        let is_unchanged = self.dumps.only_after_change && self.note_whether_unchanged(event, op);
        let is_wanted = match event {
            Event::Before => self.dumps.before.contains(argument),
            _ if self.dumps.only_after_failure => event == Event::Failed,
            _ => self.dumps.after.contains(argument),
        };
        if !is_wanted || is_unchanged {
            return;
        }

        let title = match event {
            Event::Before => format!("Before {name}"),
            Event::After(_) => format!("After {name}"),
            Event::Failed => format!("After {name} Failed"),
        };
        let mut shown = op;
        let mut scope = String::new();
        if self.dumps.is_module_scope {
            let symbol = op.symbol_name().and_then(Attr::as_str).map_or(String::new(), |name| format!(": @{name}"));
            scope = format!(" ('{}' operation{symbol})", op.name());
            shown = op.ancestors().last().unwrap_or(op);
        }
        // IR that is invalid is safe to print only in generic form.
        let is_invalid = event == Event::Failed && !mlir_core::verify::verify(shown).is_empty();
        let text = self.text(shown, PrintOptions { generic: self.options.generic || is_invalid, ..self.options });
        let gap = if shown.block().is_none() { "\n" } else { "" };
        (self.dumps.print)(&format!("// -----// IR Dump {title} ({argument}){scope} //----- //\n{text}{gap}"));
    }

    /// Whether this is the end of a pass that succeeded and changed nothing.
    fn note_whether_unchanged(&mut self, event: Event, op: Op) -> bool {
        if event == Event::Before {
            self.texts_before.push(self.text(op, self.options));
            return false;
        }
        let before = self.texts_before.pop();
        event != Event::Failed && before == Some(self.text(op, self.options))
    }

    fn text(&self, op: Op, options: PrintOptions) -> String {
        let local_scope = options.local_scope || op.block().is_some();
        mlir_syntax::print(op, self.resources, PrintOptions { local_scope, ..options })
    }
}
