//! The Rust that stands in for the C++ parsers of imported ops, types and attributes.
//!
//! C++ changes without us, so a hook is a guess: a use that does not fit one is opaque, and no error.

mod circt;
mod common;
mod guess;
mod heir;
mod iree;
pub(crate) mod keywords;
pub(crate) mod params;
mod stablehlo;
mod torch;
mod upstream;

use mlir_core::def::OpDef;
use mlir_syntax::Syntax;
use mlir_syntax::format::{ArgKind, Directive, Directives};

/// What we know of the C++ of one dialect, or of a project's dialects.
#[derive(Clone, Copy)]
struct Hooks {
    directives: &'static [Directive],
    /// Gives a syntax to an op whose parser is C++, if it knows one.
    parsers: fn(&mut OpDef),
    /// Attaches what else C++ says of an op, such as the names of its results.
    extras: fn(&mut OpDef),
}

impl Hooks {
    const NONE: Self = Self { directives: &[], parsers: |_| {}, extras: |_| {} };

    fn of_project(dialect: &str) -> Option<Self> {
        Some(match dialect {
            "stablehlo" | "chlo" | "mhlo" => stablehlo::HOOKS,
            "torch" => torch::HOOKS,
            "secret" => heir::HOOKS,
            _ if iree::DIALECTS.contains(&dialect) || dialect.starts_with("iree_") => iree::HOOKS,
            _ => circt::hooks(dialect)?,
        })
    }

    fn of(dialect: &str) -> Self {
        Self::of_project(dialect).unwrap_or_else(|| upstream::hooks(dialect))
    }
}

/// The directives that the formats of a dialect's ops may name.
pub(crate) fn directives(dialect: &str) -> Directives {
    let own = Hooks::of(dialect).directives;
    Directives::new(move |name, kinds: &[ArgKind]| {
        let shared = [upstream::DIRECTIVES, common::DIRECTIVES].into_iter().flatten();
        own.iter().chain(shared).find(|directive| directive.fits(name, kinds)).cloned()
    })
}

/// Gives the op its `assemblyFormat`.
pub(crate) fn format(def: &mut OpDef, source: String, is_guess: bool) {
    let tentative = is_guess || names_guessed_directive(def.dialect(), &source);
    def.with(Syntax { tentative, ..Syntax::format(source, directives(def.dialect())) });
}

/// MLIR's own directives change their arguments when they change their syntax. Of others we know only a name.
fn names_guessed_directive(dialect: &str, format: &str) -> bool {
    let of_project = Hooks::of_project(dialect).map_or(&[][..], |hooks| hooks.directives);
    let is_named = |directive: &Directive| format.contains(&format!("<{}>", directive.name()));
    format.contains("custom<") && of_project.iter().chain(common::DIRECTIVES).any(is_named)
}

/// Gives an op whose parser is C++ its likely syntax, if it has one. `code` is its `extraClassDefinition`.
pub(crate) fn custom_syntax(def: &mut OpDef, code: &str) {
    (Hooks::of(def.dialect()).parsers)(def);
    if def.get::<Syntax>().is_some() {
        return;
    }
    if code.contains("parseDefaultTorchOp") {
        torch::default_syntax(def);
    } else {
        common::by_shape(def);
    }
}

pub(crate) fn extras(def: &mut OpDef) {
    (Hooks::of(def.dialect()).extras)(def);
}
