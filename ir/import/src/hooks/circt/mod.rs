//! CIRCT.

mod firrtl;
mod hw;

use mlir_core::{Attr, Name, Type, TypeKind};
use mlir_syntax::Parser;
use mlir_syntax::format::ArgKind::Types;
use mlir_syntax::format::Directive;

use super::common::ATTR;
use super::{Hooks, guess};

pub(super) fn hooks(dialect: &str) -> Option<Hooks> {
    Some(match dialect {
        "firrtl" | "chirrtl" => firrtl::HOOKS,
        "hw" | "comb" | "seq" | "sv" | "llhd" | "moore" | "sim" | "verif" | "arc" | "systemc" => {
            Hooks { directives: DIRECTIVES, parsers: hw::parsers, ..Hooks::NONE }
        }
        "calyx" => Hooks { parsers: calyx, ..Hooks::NONE },
        _ => return None,
    })
}

const DIRECTIVES: &[Directive] = &[
    Directive::new(
        "ImplicitSSAName",
        &[&[ATTR]],
        |p, args| {
            args[0].attr = Some(if p.eat("name") { Attr::string(p.string()?) } else { implicit_name(p) });
            Ok(())
        },
        // We number results anew, so the name is always spelled.
        |p, _, args| _ = p.list(&args[0].attr, |p, name| p.text(" name ").attr(name)),
    ),
    Directive::new(
        "OptionalTypeMatch",
        &[&[Types, mlir_syntax::format::ArgKind::Values, Types]],
        |_, args| {
            args[2].types = args[0].types.iter().copied().take(args[1].values.len()).collect();
            Ok(())
        },
        |_, _, _| {},
    ),
    Directive::new(
        "OptionalImmutableTypeMatch",
        &[&[Types, mlir_syntax::format::ArgKind::Values, Types]],
        |_, args| {
            let wrapped = args[0].types.iter().map(|&ty| wrapped("seq", "immutable", ty));
            args[2].types = wrapped.take(args[1].values.len()).collect();
            Ok(())
        },
        |_, _, _| {},
    ),
];

/// The name of the op's result, unless that is a number.
fn implicit_name(p: &Parser) -> Attr {
    Attr::string(unless_numbered(p.result_name().unwrap_or_default()))
}

fn unless_numbered(name: &str) -> &str {
    if name.starts_with(|first: char| first.is_ascii_digit()) { "" } else { name }
}

/// `!dialect.mnemonic<inner>`, as text.
fn wrapped(dialect: Name, mnemonic: &str, inner: impl std::fmt::Display) -> Type {
    Type::new(TypeKind::Opaque { dialect, body: format!("{mnemonic}<{inner}>").into() })
}

fn calyx(def: &mut mlir_core::def::OpDef) {
    if matches!(def.name, "calyx.assign" | "calyx.group_done") {
        // `%destination = %guard ? %source : type`, where only the source is always there.
        guess::reading(def, |p, op| {
            let mut operands = Vec::new();
            if p.def().name == "calyx.assign" {
                operands.push(p.operand()?);
                p.expect("=")?;
            }
            let first = p.operand()?;
            let (guard, source) = if p.eat("?") { (Some(first), p.operand()?) } else { (None, first) };
            operands.push(source);
            let ty = p.attr_dict(op).and_then(|()| p.colon_type())?;
            p.resolve_all(op, &operands, ty);
            p.resolve_all(op, guard.as_slice(), Type::I1);
            op.results.extend(p.def().results.first().map(|_| Type::I1));
            Ok(())
        });
    }
}
