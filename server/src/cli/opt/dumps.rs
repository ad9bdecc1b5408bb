//! Prints the IR around passes, under `mlir-opt`'s headers.

use mlir_core::{Attr, Name, Op, Resource};
use mlir_passes::Event;
use mlir_syntax::PrintOptions;

#[derive(clap::Args)]
#[command(next_help_heading = "Watching passes")]
pub(super) struct DumpArgs {
    /// Print the IR before these passes
    #[arg(long, value_name = "PASS", value_delimiter = ',', value_parser = known_pass)]
    mlir_print_ir_before: Vec<Name>,
    /// Print the IR after these passes
    #[arg(long, value_name = "PASS", value_delimiter = ',', value_parser = known_pass)]
    mlir_print_ir_after: Vec<Name>,
    /// Print the IR before each pass
    #[arg(long)]
    mlir_print_ir_before_all: bool,
    /// Print the IR after each pass
    #[arg(long)]
    mlir_print_ir_after_all: bool,
    /// After a pass, print only IR that it changed
    #[arg(long)]
    mlir_print_ir_after_change: bool,
    /// After a pass, print only if it failed
    #[arg(long)]
    mlir_print_ir_after_failure: bool,
    /// Print the whole module, whichever op the pass ran on
    #[arg(long)]
    mlir_print_ir_module_scope: bool,
}

fn known_pass(argument: &str) -> Result<Name, String> {
    mlir_dialects::passes().get(argument).map(|pass| pass.argument)
}

impl DumpArgs {
    pub fn is_on(&self) -> bool {
        let named = self.mlir_print_ir_before.len() + self.mlir_print_ir_after.len();
        named > 0 || self.mlir_print_ir_before_all || self.mlir_print_ir_after_all || self.mlir_print_ir_after_failure
    }
}

pub(super) struct Dumper<'a> {
    pub args: &'a DumpArgs,
    pub resources: &'a [Resource],
    pub options: PrintOptions,
    /// The text before each pass that is running, where that is to be compared.
    pub before: Vec<String>,
}

impl Dumper<'_> {
    pub fn observe(&mut self, event: Event, name: Name, argument: Name, op: Op) {
        let args = self.args;
        let is_wanted = match event {
            Event::Before => args.mlir_print_ir_before_all || args.mlir_print_ir_before.contains(&argument),
            _ if args.mlir_print_ir_after_failure => event == Event::Failed,
            _ => args.mlir_print_ir_after_all || args.mlir_print_ir_after.contains(&argument),
        };
        let mut is_unchanged = false;
        match event {
            _ if !args.mlir_print_ir_after_change => {}
            Event::Before => self.before.push(self.text(op, false)),
            _ => is_unchanged = self.before.pop() == Some(self.text(op, false)) && event != Event::Failed,
        }
        if !is_wanted || is_unchanged {
            return;
        }
        let (when, outcome) = match event {
            Event::Before => ("Before", ""),
            Event::After(_) => ("After", ""),
            Event::Failed => ("After", " Failed"),
        };
        let (mut shown, mut scope) = (op, String::new());
        if args.mlir_print_ir_module_scope {
            let symbol = op.symbol_name().and_then(Attr::as_str).map_or(String::new(), |name| format!(": @{name}"));
            (shown, scope) = (op.ancestors().last().unwrap_or(op), format!(" ('{}' operation{symbol})", op.name()));
        }
        let text = self.text(shown, event == Event::Failed);
        let gap = if shown.block().is_none() { "\n" } else { "" };
        eprintln!("// -----// IR Dump {when} {name}{outcome} ({argument}){scope} //----- //\n{text}{gap}");
    }

    /// IR that may be invalid is safe to print only in generic form.
    fn text(&self, op: Op, may_be_invalid: bool) -> String {
        let generic = self.options.generic || (may_be_invalid && !mlir_core::verify::verify(op).is_empty());
        let local_scope = self.options.local_scope || op.block().is_some();
        mlir_syntax::print(op, self.resources, PrintOptions { generic, local_scope, ..self.options })
    }
}
