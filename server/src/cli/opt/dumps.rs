//! The flags that print the IR around passes.

use mlir_core::Name;
use mlir_tools::opt::{Dumps, Passes};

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
    mlir_tools::builtin_passes().get(argument).map(|pass| pass.argument)
}

impl DumpArgs {
    /// `None` if nothing is to be printed.
    pub(super) fn dumps(&self) -> Option<Dumps> {
        let names_passes = !self.mlir_print_ir_before.is_empty() || !self.mlir_print_ir_after.is_empty();
        let is_for_any_pass =
            self.mlir_print_ir_before_all || self.mlir_print_ir_after_all || self.mlir_print_ir_after_failure;
        let passes = |all: bool, named: &[Name]| if all { Passes::All } else { Passes::Named(named.to_vec()) };
        (names_passes || is_for_any_pass).then(|| Dumps {
            before: passes(self.mlir_print_ir_before_all, &self.mlir_print_ir_before),
            after: passes(self.mlir_print_ir_after_all, &self.mlir_print_ir_after),
            only_after_change: self.mlir_print_ir_after_change,
            only_after_failure: self.mlir_print_ir_after_failure,
            is_module_scope: self.mlir_print_ir_module_scope,
            print: |dump| eprintln!("{dump}"),
        })
    }
}
