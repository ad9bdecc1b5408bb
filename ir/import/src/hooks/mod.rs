//! The Rust that stands in for the C++ parsers of imported ops.
//!
//! A project's C++ changes without us, so its hooks are guesses: a use that does not fit one is opaque, and no error.

mod circt;
mod heir;
mod iree;
mod stablehlo;
mod torch;
mod upstream;

use mlir_core::def::{Arity, OpDef, Traits, ValueDef};
use mlir_core::{NewOp, Op};
use mlir_dialects::common::{function, index_list};
use mlir_syntax::format::{Directive, Directives};
use mlir_syntax::{Expressible, Parsed, Parser, Printer, Syntax};

const PLAIN_FUNCTIONS: [&str; 5] =
    ["emitc.func", "ml_program.func", "ml_program.subgraph", "pdl_interp.func", "transform.named_sequence"];

/// Gives the op its `assemblyFormat`, with the directives that its dialect is known to have.
pub(crate) fn format(def: &mut OpDef, source: String, is_guess: bool) {
    let own: &[Directive] = match def.dialect() {
        "stablehlo" | "chlo" | "mhlo" => stablehlo::DIRECTIVES,
        "util" | "flow" | "stream" | "hal" | "vm" => iree::DIRECTIVES,
        "firrtl" => circt::FIRRTL_DIRECTIVES,
        _ => &[],
    };
    let tentative = is_guess || own.iter().any(|directive| source.contains(directive.name));
    let directives = Directives::new(move |name, kinds| {
        let lists = [index_list::DYNAMIC_INDEX_LIST].into_iter().chain(index_list::ANNOTATED_INDEX_LISTS);
        own.iter().chain(upstream::DIRECTIVES).copied().chain(lists).find(|directive| directive.fits(name, kinds))
    });
    def.with(Syntax { tentative, ..Syntax::format(source, directives) });
}

/// Gives an op whose parser is C++ its likely syntax, if it has one. `code` is its `extraClassDefinition`.
pub(crate) fn custom_syntax(def: &mut OpDef, code: &str) {
    match (def.name, def.regions.len()) {
        ("comb.concat", 0) => guess_format(def, "$inputs attr-dict `:` qualified(type($inputs))"),
        ("hw.constant" | "stablehlo.constant" | "mhlo.constant" | "util.unfoldable_constant", 0) => guess_constant(def),
        ("secret.generic", 1) => guess(def, heir::parse_generic, heir::print_generic),
        ("secret.yield", 0) => guess_format(def, "operands attr-dict (`:` type(operands)^)?"),
        ("torch.constant.int", 0) => guess_format(def, "$value attr-dict"),
        ("torch.prim.If", 2) => guess(def, torch::parse_if, torch::print_if),
        ("util.initializer", 1) => guess(def, iree::parse_initializer, iree::print_initializer),
        (_, 0) if code.contains("parseDefaultTorchOp") => guess(def, torch::parse_default, torch::print_default),
        (_, 1) if def.has(Traits::FUNCTION) && def.operands.is_empty() && def.results.is_empty() => {
            guess(def, function::parse, function::print);
            // Other functions may have further keywords, so that ours is not what their own tools read.
            let is_plain = |op: Op| PLAIN_FUNCTIONS.contains(&op.name()) && op.signature().is_some();
            def.with(Expressible(is_plain));
        }
        _ => {}
    }
}

fn guess_format(def: &mut OpDef, source: &'static str) {
    def.with(Syntax::format(source, Directives::default()).tentative());
}

/// A value, whose type is the result's.
fn guess_constant(def: &mut OpDef) {
    let parse = |p: &mut Parser, op: &mut NewOp| {
        p.attr_dict(op)?;
        let value = p.attr()?;
        op.results.extend(value.ty());
        op.set("value", value);
        Ok(())
    };
    guess(def, parse, |p, op| _ = p.attr_dict(op, &["value"]).text(" ").list(op.attr("value"), Printer::attr));
    def.with(Expressible(|op| op.attr("value").is_some_and(|value| op.results().types().eq(value.ty()))));
}

/// The syntax holds only where it gives the op the parts that its definition asks for.
fn guess(def: &mut OpDef, parse: fn(&mut Parser, &mut NewOp) -> Parsed, print: fn(&mut Printer, Op)) {
    let checked = move |p: &mut Parser, op: &mut NewOp| {
        parse(p, op)?;
        let def = p.def();
        let counts = |defs: &[ValueDef], count| defs.len() == count || defs.iter().any(|def| def.arity != Arity::One);
        let has_attrs = def.attrs.iter().all(|attr| match op.attr(attr.name) {
            Some(value) => attr.constraint.allows(value) != Some(false),
            None => attr.optional || attr.default.is_some(),
        });
        if has_attrs && counts(&def.operands, op.operands.len()) && counts(&def.results, op.results.len()) {
            Ok(())
        } else {
            p.give_up()
        }
    };
    def.with(Syntax::custom(checked, print).tentative()).with(Expressible(|_| true));
}
