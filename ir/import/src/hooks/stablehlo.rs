//! MHLO, and StableHLO's ops where a project's version of them differs from the built-in one.

use mlir_dialects::stablehlo;

use super::{Hooks, guess};

pub(super) const HOOKS: Hooks = Hooks {
    directives: stablehlo::DIRECTIVES,
    parsers: |def| {
        if def.name.ends_with(".constant") {
            guess::custom(def, stablehlo::parse_constant, stablehlo::print_constant);
        }
    },
    ..Hooks::NONE
};
