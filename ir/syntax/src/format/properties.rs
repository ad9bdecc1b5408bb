//! `prop-dict`: `<{alignment = 4 : i64, volatile}>`, or since LLVM 24 also `<alignment = 4, volatile>`.

use mlir_core::def::Form;
use mlir_core::{Attr, NamedAttr, NewOp, Op, Version, Versions, all_nearest};

use super::write_as;
use crate::diagnostic::suggestion;
use crate::lexer::Kind;
use crate::{Parsed, Parser, Printer};

const KEY_VALUE_SINCE: Version = Version::V24;

impl Parser<'_> {
    pub(super) fn any_prop_dict(&mut self, op: &mut NewOp) -> Parsed {
        if !self.at("<") || self.peek().kind != Kind::Word {
            return self.prop_dict(op);
        }
        let start = self.token().start;
        let entries: Vec<NamedAttr> = self.delimited("<", ">", Self::property)?;
        op.attrs.extend(entries);
        self.spelled_for(Versions::since(KEY_VALUE_SINCE), start);
        Ok(())
    }

    fn property(&mut self) -> Parsed<NamedAttr> {
        let key = self.token();
        let Some(property) = self.def().attr_def(key.text) else {
            let near = suggestion(all_nearest(key.text, self.def().attrs.iter().map(|attr| attr.name)));
            return self.error(key.span(), format_args!("has no property '{}'{near}", key.text));
        };
        self.bump();
        let form = &property.constraint.form;
        if matches!(form, Form::Unit) && !self.at("=") {
            return Ok((property.name, Attr::unit()));
        }
        self.expect("=")?;
        Ok((property.name, self.attr_or_unknown_shorthand(form)?))
    }

    /// No attribute in full begins with `<`, so that is a short form whose definition we lack.
    pub(super) fn attr_or_unknown_shorthand(&mut self, form: &Form) -> Parsed<Attr> {
        if matches!(form, Form::Any) && self.at("<") { self.give_up() } else { self.attr_as(form) }
    }
}

pub(super) fn print<'a>(printer: &mut Printer, op: Op, properties: impl Iterator<Item = &'a NamedAttr>) {
    let properties: Vec<&NamedAttr> = properties.collect();
    let has_known_form = |(name, _): &&NamedAttr| {
        op.def().attr_def(name).is_some_and(|def| !matches!(def.constraint.form, Form::Foreign | Form::List(_)))
    };
    // Every version reads a dictionary.
    if printer.version() < KEY_VALUE_SINCE || properties.is_empty() || !properties.iter().all(has_known_form) {
        printer.properties(properties);
        return;
    }
    let in_declared_order = op.def().attrs.iter().filter_map(|def| {
        let (_, value) = properties.iter().find(|(name, _)| *name == def.name)?;
        Some((def, value))
    });
    printer.writer.text(" <").list(in_declared_order, |writer, (def, value)| match &def.constraint.form {
        Form::Unit => writer.text(def.name),
        form => write_as(writer.text(def.name).text(" = "), form, value),
    });
    printer.text(">");
}
