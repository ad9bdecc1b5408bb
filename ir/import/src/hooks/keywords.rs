//! Enums that C++ reads as bare keywords, whatever syntax their attributes have.

use std::sync::Arc;

use mlir_core::def::{CowStr, EnumDef, Form, ParamDef};
use mlir_core::{Attr, AttrKind, Name, NewOp, Op};
use mlir_syntax::format::Arg;
use mlir_syntax::{Parsed, Parser};

pub(super) fn cases(form: &Form) -> Option<&Arc<EnumDef>> {
    match form {
        Form::Enum(cases) => Some(cases),
        Form::Instance(def) => cases(&def.params.first()?.constraint.form),
        _ => None,
    }
}

pub(super) fn from_value(form: &Form, value: u64) -> Option<Attr> {
    let number = cases(form)?.attr(value);
    Some(if let Form::Instance(def) = form { def.attr([number]) } else { number })
}

pub(super) fn from_keyword(form: &Form, keyword: &str) -> Option<Attr> {
    from_value(form, cases(form)?.value(keyword)?)
}

/// A case of the attribute with this full name.
pub(super) fn named(parser: &mut Parser, name: &str, keyword: &str) -> Parsed<Attr> {
    let def: Arc<ParamDef> = parser.attr_def(name)?;
    from_keyword(&Form::Instance(def), keyword).map_or_else(|| parser.give_up(), Ok)
}

/// A keyword or a string. One that we don't know may be newer than our definitions.
pub(super) fn parse(parser: &mut Parser, form: Option<&Form>) -> Parsed<Attr> {
    let Some(form) = form else { return parser.give_up() };
    let Some(cases) = cases(form) else { return parser.give_up() };
    let value = parser.enum_value(cases)?;
    from_value(form, value).map_or_else(|| parser.give_up(), Ok)
}

pub(super) fn parse_arg(parser: &mut Parser, arg: &mut Arg) -> Parsed {
    arg.attr = Some(parse(parser, arg.form)?);
    Ok(())
}

/// Reads the op's attribute `name`.
pub(super) fn parse_attr(parser: &mut Parser, op: &mut NewOp, name: Name) -> Parsed {
    let form = parser.def().attr_def(name).map(|attr| &attr.constraint.form);
    op.set(name, parse(parser, form)?);
    Ok(())
}

/// The keyword of an attribute that is an instance.
pub(super) fn of(value: &Attr) -> CowStr {
    let AttrKind::Dialect(instance) = value.kind() else { return "".into() };
    spell(instance.def.params.first().map(|param| &param.constraint.form), Some(value))
}

fn spell(form: Option<&Form>, value: Option<&Attr>) -> CowStr {
    let spelled = || Some(cases(form?)?.spell(value?.enum_value()?));
    spelled().unwrap_or_default()
}

pub(super) fn of_arg(arg: &Arg) -> CowStr {
    spell(arg.form, arg.attr.as_ref())
}

pub(crate) fn of_attr(op: Op, name: &str) -> CowStr {
    spell(op.def().attr_def(name).map(|attr| &attr.constraint.form), op.attr(name))
}
