//! `shape`.

use mlir_core::def::OpDef;
use mlir_core::{Attr, AttrKind, Dense, Int, NewOp, Op, Scalar, Type};
use mlir_dialects::common::function;
use mlir_syntax::format::Directive;
use mlir_syntax::{Parsed, Parser, Printer};

use crate::hooks::common::{ATTR, parenthesized};
use crate::hooks::{Hooks, guess};

pub(super) const HOOKS: Hooks = Hooks { directives: &[EXTENTS], parsers, ..Hooks::NONE };

const EXTENTS: Directive = Directive::new(
    "Extents",
    &[&[ATTR]],
    |parser, args| {
        parser.delimited("[", "]", Parser::integer).map(|sizes: Vec<_>| args[0].attr = Some(extents(&sizes)))
    },
    |printer, _, args| _ = printer.text("[").list(sizes(args[0].attr.as_ref()), Printer::number).text("]"),
);

/// A tensor of indices.
pub(super) fn extents(sizes: &[i64]) -> Attr {
    let scalars = sizes.iter().map(|&size| Scalar::Int(Int::wrap(64, size)));
    Attr::new(AttrKind::Dense(Dense::from_scalars(Type::tensor(&[sizes.len() as i64], Type::INDEX), scalars)))
}

pub(super) fn sizes(extents: Option<&Attr>) -> Vec<i64> {
    let scalars = extents.and_then(Attr::as_dense).and_then(Dense::scalars).into_iter().flatten();
    scalars.filter_map(|size| size.as_int()?.to_i64()).collect()
}

fn parsers(def: &mut OpDef) {
    match def.name {
        "shape.func" => guess::custom(def, function::parse, function::print),
        "shape.reduce" => guess::custom(def, parse_reduce, print_reduce),
        "shape.assuming" => guess::format(def, "$witness (`->` `(` type($results)^ `)`)? $doRegion attr-dict"),
        "shape.const_shape" => guess::format(def, "attr-dict custom<Extents>($shape) `:` type($result)"),
        "shape.function_library" => guess::format(def, "$sym_name attr-dict-with-keyword $body `mapping` $mapping"),
        _ => {}
    }
}

/// `(%shape, %initial) : type -> types { … }`
fn parse_reduce(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let operands = parenthesized(parser)?;
    let shape = parser.colon_type()?;
    op.results = parser.arrow_types()?;
    let types = [&[shape], &op.results[..]].concat();
    parser.resolve(op, &operands, &types)?;
    op.regions.push(parser.region(&[])?);
    parser.attr_dict(op)
}

fn print_reduce(printer: &mut Printer, op: Op) {
    printer.text("(").values(op.operands()).text(") : ").ty(op.operand(0).ty()).arrow_types(op.results().types());
    printer.text(" ").whole_region(op.body()).attr_dict(op, &[]);
}
