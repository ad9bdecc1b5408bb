//! Reads and writes an attribute or a parameter in the shortened form that its constraint implies.

use std::sync::Arc;

use mlir_core::def::{EnumDef, Form, ParamDef};
use mlir_core::render::{Writer, is_identifier};
use mlir_core::{Attr, AttrKind, Code, Type, TypeKind, all_nearest};

use crate::diagnostic::{excerpt, suggestion};
use crate::lexer::Kind;
use crate::{Parsed, Parser};

impl Parser<'_> {
    pub fn attr_as(&mut self, form: &Form) -> Parsed<Attr> {
        match form {
            Form::Any | Form::Unit => self.attr(),
            Form::Typed(ty) => self.typed_attr(*ty),
            Form::SymbolName => self.symbol_name(),
            Form::Keyword => self.keyword().map(Attr::string),
            Form::Enum(def) => self.enum_value(def).map(|value| def.attr(value)),
            Form::DenseArray(_) if self.at_kind(Kind::Hash) => self.attr(),
            Form::DenseArray(element) => self.bracketed_array(*element),
            Form::Instance(def) => self.stripped_attr(def),
            Form::Type(None) => self.ty().map(Attr::from),
            Form::Type(Some(def)) => self.stripped_type(def).map(Attr::from),
            Form::List(item) => self.list(|p| p.attr_as(item)).map(|items: Vec<Attr>| Attr::array(items)),
            Form::Foreign => self.give_up(),
        }
    }

    /// Whether something of this form may begin here.
    pub(super) fn at_form(&self, form: &Form) -> bool {
        let token = self.token();
        match form {
            Form::SymbolName => token.kind == Kind::Symbol,
            Form::Keyword => token.kind == Kind::Word,
            Form::Enum(def) => token.kind == Kind::String || def.value(token.text).is_some(),
            Form::DenseArray(_) => matches!(token.text, "[" | "array") || token.kind == Kind::Hash,
            Form::Instance(_) | Form::Type(Some(_)) if token.text == "<" => true,
            Form::Instance(def) if token.kind == Kind::Word => def.params.first().is_some_and(|first| {
                matches!(first.constraint.form, Form::Enum(_)) && self.at_form(&first.constraint.form)
            }),
            Form::Type(_) => self.at_type(),
            Form::List(item) => self.at_form(item),
            Form::Foreign => true,
            Form::Typed(ty) if *ty == Type::NONE => matches!(token.kind, Kind::String | Kind::Hash),
            _ => self.at_attr(),
        }
    }

    /// One of the enum's cases, or several of a bit enum's.
    pub fn enum_value(&mut self, def: &EnumDef) -> Parsed<u64> {
        let mut value = self.enum_case(def)?;
        while let Some(separator) = def.separator.map(str::trim).filter(|separator| self.at(separator)) {
            // A comma may instead begin what follows the enum.
            let next = self.peek();
            if separator == ","
                && def.value(next.text).is_none()
                && (next.kind != Kind::Word || self.after_peek() == "=")
            {
                break;
            }
            self.bump();
            value |= self.enum_case(def)?;
        }
        Ok(value)
    }

    fn enum_case(&mut self, def: &EnumDef) -> Parsed<u64> {
        let token = self.token();
        let text = if token.kind == Kind::String { &token.text[1..token.text.len() - 1] } else { token.text };
        if matches!(token.kind, Kind::Word | Kind::String)
            && let Some(value) = def.value(text)
        {
            self.bump();
            return Ok(value);
        }
        let keywords = || def.cases.iter().map(|case| case.keyword);
        let message = format!("expected {} to be one of: {}", def.name, keywords().collect::<Vec<_>>().join(", "));
        if token.kind == Kind::Word && !self.at_line_start() {
            let near = suggestion(all_nearest(excerpt(text), keywords()));
            return self.fail(Code::InvalidAttribute, token.span(), format_args!("{message}{near}"));
        }
        self.wrong_token(message)
    }
}

/// For an attribute that holds just an enum: its definition, and the enum's.
pub(super) fn wrapped_enum(form: &Form) -> Option<(&Arc<ParamDef>, &Arc<EnumDef>)> {
    let Form::Instance(def) = form else { return None };
    let [only] = &def.params[..] else { return None };
    let Form::Enum(cases) = &only.constraint.form else { return None };
    Some((def, cases))
}

pub fn write_as<'w>(writer: &'w mut Writer, form: &Form, attr: &Attr) -> &'w mut Writer {
    match (form, attr.kind()) {
        (Form::Typed(_), _) => writer.attr_without_type(attr),
        (Form::SymbolName, _) => writer.symbol(attr),
        (Form::Keyword, _) => writer.text(attr.as_str().unwrap_or_default()),
        (Form::Enum(def), _) => def.write(attr.enum_value().unwrap_or_default(), writer),
        (Form::Instance(def), AttrKind::Opaque { body, .. }) if let Some(rest) = after_mnemonic(def, body) => {
            writer.text(rest)
        }
        (Form::Instance(_) | Form::DenseArray(_), _) => writer.stripped_attr(attr),
        (Form::Type(Some(def)), AttrKind::Type(ty)) => write_stripped_type(writer, def, *ty),
        (Form::List(item), AttrKind::Array(items)) => writer.list(items, |writer, attr| write_as(writer, item, attr)),
        _ => writer.attr(attr),
    }
}

/// In an op's format, anything but a single keyword is quoted.
pub(super) fn write_op_enum(writer: &mut Writer, def: &EnumDef, attr: &Attr) {
    let text = def.spell(attr.enum_value().unwrap_or_default());
    if is_identifier(&text) {
        writer.text(&text)
    } else {
        writer.string(text.as_bytes())
    };
}

pub(super) fn write_stripped_type<'w>(writer: &'w mut Writer, def: &ParamDef, ty: Type) -> &'w mut Writer {
    match ty.kind() {
        TypeKind::Opaque { body, .. } if let Some(rest) = after_mnemonic(def, body) => writer.text(rest),
        TypeKind::Dialect(instance) if instance.def.name == def.name => writer.stripped_type(ty),
        _ => writer.ty(ty),
    }
}

fn after_mnemonic<'a>(def: &ParamDef, body: &'a str) -> Option<&'a str> {
    body.strip_prefix(def.mnemonic()).filter(|rest| rest.starts_with('<'))
}
