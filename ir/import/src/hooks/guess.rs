//! Attaches a syntax that may not fit.

use mlir_core::def::{Arity, CowStr, OPERAND_SEGMENTS, OpDef, Traits, ValueDef};
use mlir_core::{Name, NewOp, Op, Type};
use mlir_syntax::{Expressible, Parsed, Parser, Printer, Syntax, written_attrs};

pub(super) type Parse = fn(&mut Parser, &mut NewOp) -> Parsed;

/// A format that names a part which the op lacks does not compile, and so leaves the op opaque.
pub(super) fn format(def: &mut OpDef, source: impl Into<CowStr>) {
    def.with(Syntax::format(source, super::directives(def.dialect())).tentative());
}

/// A syntax that is known to be the op's own, so that we print it too.
pub(super) fn custom(def: &mut OpDef, parse: Parse, print: fn(&mut Printer, Op)) {
    def.with(Syntax::custom(checked(parse), print).tentative()).with(Expressible::new(has_declared_parts));
}

/// Adds a condition to the op's syntax. An op that fails it is printed in generic form.
pub(super) fn print_only_if(def: &mut OpDef, condition: impl Fn(Op) -> bool + Send + Sync + 'static) {
    let earlier = def.get::<Expressible>().map(|Expressible(earlier)| earlier.clone());
    def.with(Expressible::new(move |op| earlier.as_ref().is_none_or(|earlier| earlier(op)) && condition(op)));
}

/// Says that the op's syntax has no dictionary, and so holds no attribute but those that it spells.
pub(super) fn holds_only(def: &mut OpDef, spelled: &'static [Name]) {
    print_only_if(def, move |op| written_attrs(op, spelled).all(|(name, _)| *name == OPERAND_SEGMENTS));
}

/// Says that the op's syntax writes this attribute with no type, so that it is read back with this one.
pub(super) fn implies_type(def: &mut OpDef, name: Name, ty: Type) {
    print_only_if(def, move |op| op.attr(name).is_none_or(|value| value.ty() == Some(ty)));
}

/// Makes a use that does not fit an error. This is for MLIR's own ops whose syntax has only ever grown.
pub(super) fn insist(def: &mut OpDef) {
    if let Some(syntax) = def.get::<Syntax>().cloned() {
        def.with(Syntax { tentative: false, ..syntax });
    }
}

/// A syntax that may say more than we read of it. The op is printed in generic form.
pub(super) fn reading(def: &mut OpDef, parse: Parse) {
    def.with(Syntax::custom(checked(parse), |_, _| {}).tentative());
}

fn fits(defs: &[ValueDef], count: usize) -> bool {
    let fixed = defs.iter().filter(|def| def.arity == Arity::One).count();
    count == fixed || count > fixed && fixed < defs.len()
}

/// What the op's C++ verifier would have seen to, and a printer needs.
fn has_declared_parts(op: Op) -> bool {
    let has_inputs = |inputs: usize| op.body().entry().is_none_or(|entry| entry.args().len() >= inputs);
    fits(&op.def().operands, op.operands().len())
        && (!op.has(Traits::FUNCTION) || op.signature().is_some_and(|(inputs, _)| has_inputs(inputs.len())))
}

/// The syntax holds only where it gives the op the parts that its definition asks for.
fn checked(parse: Parse) -> impl Fn(&mut Parser, &mut NewOp) -> Parsed {
    move |parser, op| {
        parse(parser, op)?;
        let def = parser.def();
        let has_attrs = def.attrs.iter().all(|attr| match op.attr(attr.name) {
            Some(value) => attr.constraint.allows(value) != Some(false),
            None => attr.optional || attr.default.is_some(),
        });
        let segments = op.attr(OPERAND_SEGMENTS).and_then(|sizes| Some(sizes.as_i32s()?.len()));
        let has_segments = !def.has(Traits::OPERAND_SEGMENTS) || segments == Some(def.operands.len());
        let has_regions = op.regions.len() == def.regions.len() || def.regions.iter().any(|region| region.variadic);
        let has_values = fits(&def.operands, op.operands.len()) && fits(&def.results, op.results.len());
        if has_attrs && has_segments && has_regions && has_values { Ok(()) } else { parser.give_up() }
    }
}
