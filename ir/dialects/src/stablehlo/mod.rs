//! `stablehlo`: the ops on whole tensors that JAX and other frameworks export, and `chlo`, which expands into them.

mod attributes;
pub mod chlo;
mod communication;
mod control;
mod control_syntax;
mod directives;
mod elementwise;
mod indexing;
mod inference;
mod interfaces;
mod product_syntax;
mod products;
mod shaping;
mod types;

use mlir_core::def::{Dialect, OpDef, Traits};
use mlir_core::{Attr, Name, Type};
use mlir_passes::{DialectRules, Inlining};
use mlir_syntax::DeclareSyntax;
use mlir_syntax::format::Directives;

pub use self::control_syntax::{parse_constant, print_constant};
pub use self::directives::DIRECTIVES;

type Row = (Name, &'static str);

/// How most formats end.
const TYPED: &str = "attr-dict `:` functional-type(operands, results)";

pub fn dialect() -> Dialect {
    let mut dialect = Dialect::new("stablehlo", "Portable ops on whole tensors, for machine learning");
    // Bounds, meshes and accuracies are kept as text.
    dialect.has_unlisted_params = true;
    dialect.add_type(&types::TOKEN);
    attributes::declare(&mut dialect);
    elementwise::declare(&mut dialect);
    shaping::declare(&mut dialect);
    indexing::declare(&mut dialect);
    products::declare(&mut dialect);
    control::declare(&mut dialect);
    communication::declare(&mut dialect);
    interfaces::attach(&mut dialect);
    dialect.with(mlir_syntax::StableSyntax);
    dialect.with(Inlining::ALWAYS).materializes(|value, ty| is_constant(value, ty).then_some("stablehlo.constant"));
    dialect
}

fn is_constant(value: &Attr, ty: Type) -> bool {
    value.is_elements() && value.ty() == Some(ty)
}

/// Declares an op, in generic form until it is given a syntax.
fn op<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    dialect.op(name, summary).generic_only()
}

/// An op with no effects.
fn pure<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    op(dialect, name, summary).traits(Traits::NO_EFFECTS)
}

trait HloSyntax {
    fn written(&mut self, format: impl Into<mlir_core::def::CowStr>) -> &mut Self;

    /// The format is `start`, the attributes and a function type.
    fn typed(&mut self, start: &str) -> &mut Self {
        self.written(format!("{start} {TYPED}"))
    }
}

impl HloSyntax for OpDef {
    fn written(&mut self, format: impl Into<mlir_core::def::CowStr>) -> &mut Self {
        let find = |name: &str, kinds: &[_]| {
            DIRECTIVES.iter().chain(product_syntax::DIRECTIVES).find(|directive| directive.fits(name, kinds)).cloned()
        };
        self.format_with(format, Directives::new(find))
    }
}
