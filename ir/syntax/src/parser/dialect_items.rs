//! A dialect's types and attributes: `!dialect.name<…>` and `#dialect.name<…>`. What we cannot read stays text.

use std::borrow::Cow;
use std::sync::Arc;

use mlir_core::def::{Dialect, Instance, ParamDef, dialect_of};
use mlir_core::render::Writer;
use mlir_core::{Attr, AttrKind, Code, Name, Type, TypeKind, all_nearest};

use super::{Parsed, Parser};
use crate::diagnostic::{excerpt, suggestion};
use crate::lexer::{Kind, Token, unquote};
use crate::segment::{MarkKind, Unregistered};
use crate::{ParamSyntax, Span, limits};

type ParamDefs = rustc_hash::FxHashMap<Name, Arc<ParamDef>>;

/// A type or an attribute.
enum Item {
    Alias(Attr),
    Read(Instance),
    Text { dialect: Name, body: Box<str> },
}

/// The latest `@a::@b` in a text that we cannot read.
struct SymbolPath {
    names: Vec<Attr>,
    end: u32,
}

impl Item {
    fn into_type(self) -> Type {
        match self {
            Self::Alias(attr) => attr.as_type().unwrap_or(Type::UNKNOWN),
            Self::Read(instance) => Type::new(TypeKind::Dialect(instance)),
            Self::Text { dialect, body } => Type::new(TypeKind::Opaque { dialect, body }),
        }
    }

    fn into_attr(self, ty: Option<Type>) -> Attr {
        match self {
            Self::Alias(attr) => attr,
            Self::Read(mut instance) => {
                if let Some(own) = instance.def.self_type.filter(|&own| instance.params[own].is_none() || ty.is_some())
                {
                    instance.params[own] = Some(ty.unwrap_or(Type::NONE).into());
                }
                Attr::new(AttrKind::Dialect(instance))
            }
            Self::Text { dialect, body } => {
                Attr::new(AttrKind::Opaque { dialect, body, ty: ty.filter(|&ty| ty != Type::NONE) })
            }
        }
    }
}

impl<'s> Parser<'s> {
    pub(super) fn dialect_type(&mut self) -> Parsed<Type> {
        self.dialect_item().map(Item::into_type)
    }

    pub(super) fn dialect_attr(&mut self, implied: Option<Type>) -> Parsed<Attr> {
        match self.dialect_item()? {
            Item::Alias(attr) => Ok(attr),
            item => Ok(item.into_attr(self.type_after_colon(implied)?)),
        }
    }

    /// A type that may be written without its name, since it is always this one.
    pub fn stripped_type(&mut self, def: &Arc<ParamDef>) -> Parsed<Type> {
        if self.at_kind(Kind::Bang) {
            self.ty()
        } else {
            self.stripped_item(def, |dialect| &dialect.types).map(Item::into_type)
        }
    }

    /// An attribute that may be written without its name, since it is always this one.
    pub fn stripped_attr(&mut self, def: &Arc<ParamDef>) -> Parsed<Attr> {
        if self.at_kind(Kind::Hash) {
            self.attr()
        } else {
            Ok(self.stripped_item(def, |dialect| &dialect.attrs)?.into_attr(None))
        }
    }

    fn stripped_item(&mut self, def: &Arc<ParamDef>, table: fn(&Dialect) -> &ParamDefs) -> Parsed<Item> {
        // An imported op has its own copy of the definition, but the instance must equal one that is written in full.
        let own = self.definitions.dialect(def.dialect()).and_then(|dialect| table(dialect).get(def.name));
        let own = own.filter(|own| !Arc::ptr_eq(own, def)).cloned();
        let def = own.as_ref().unwrap_or(def);
        let start = self.token.start;
        let checkpoint = self.checkpoint();
        match self.nested(|parser| parser.params(def, start)) {
            Ok(instance) => {
                self.frame.saw_inexact |= instance.params.iter().flatten().any(|param| param.contents().inexact);
                Ok(Item::Read(instance))
            }
            Err(_) if self.failure.is_none() && checkpoint.position.token.text == "<" && !def.mnemonic().is_empty() => {
                self.rewind(&checkpoint);
                self.frame.saw_inexact = true;
                let body = format!("{}{}", def.mnemonic(), self.body_text(true)?);
                Ok(Item::Text { dialect: def.dialect(), body: body.into() })
            }
            Err(failed) => Err(failed),
        }
    }

    fn params(&mut self, def: &Arc<ParamDef>, start: u32) -> Parsed<Instance> {
        let mut params = smallvec::SmallVec::<[_; 4]>::from_elem(None, def.params.len());
        match def.extensions.get::<ParamSyntax>() {
            Some(syntax) => {
                let parsed = (syntax.parse)(self, &mut params);
                if parsed.is_err() && syntax.tentative {
                    return self.give_up();
                }
                parsed?;
            }
            // With no syntax, the only parameter that we can read is its own `: type`.
            None if (0..def.params.len()).any(|index| Some(index) != def.self_type) => return self.give_up(),
            None => {}
        }
        let instance = def.instance(params);
        match instance.verify() {
            Ok(()) => Ok(instance),
            Err(message) => self.fail(Code::InvalidType, self.since(start), message),
        }
    }

    /// Whether a `<` follows the token with no space between them.
    pub(super) fn has_body(&self, name: Token) -> bool {
        self.token.start == name.end() && self.token.text == "<"
    }

    fn dialect_item(&mut self) -> Parsed<Item> {
        let name = self.bump();
        let has_body = self.has_body(name);
        let (dialect_name, mnemonic) = match name.text[1..].split_once('.') {
            None if !has_body => return Ok(Item::Alias(self.alias(name))),
            None => (&name.text[1..], None),
            Some((dialect, mnemonic)) => (dialect, Some(mnemonic)),
        };
        let dialect_name = self.definitions.name(dialect_name);
        let dialect = self.definitions.dialect(dialect_name).cloned();

        let after_name = self.position();
        match &dialect {
            Some(dialect) => {
                if let Some(instance) = self.instance_of(dialect, name, mnemonic.is_none())? {
                    return Ok(Item::Read(instance));
                }
            }
            None => self.note_unregistered(dialect_name, name.span(), None),
        }

        self.return_to(after_name);
        let text = if has_body { self.body_text(dialect.is_some())? } else { String::new() };
        let body = match mnemonic {
            Some(mnemonic) => format!("{mnemonic}{text}"),
            None => text[1..text.len() - 1].to_owned(),
        };
        Ok(Item::Text { dialect: dialect_name, body: body.into() })
    }

    /// What follows the `name` of one of the dialect's items. `None` if that may be right, but we cannot read it.
    fn instance_of(&mut self, dialect: &Dialect, name: Token<'s>, name_is_inside: bool) -> Parsed<Option<Instance>> {
        let dialect_name = dialect_of(&name.text[1..]);
        let mut full_name = Cow::from(&name.text[1..]);
        let mut span = name.span();
        // In `#dialect<name …>`, the name is the first word inside.
        if name_is_inside {
            let word = self.peek();
            full_name = format!("{dialect_name}.{}", word.text).into();
            span = span.to(word.span());
        }

        let is_type = name.kind == Kind::Bang;
        let table: fn(&Dialect) -> &ParamDefs =
            if is_type { |dialect| &dialect.types } else { |dialect| &dialect.attrs };
        let has_item = |dialect: &Dialect| table(dialect).contains_key(&*full_name);
        let supplemented = if has_item(dialect) { None } else { self.definitions.dialect_with(dialect_name, has_item) };
        let dialect = supplemented.as_deref().unwrap_or(dialect);

        let Some(def) = table(dialect).get(&*full_name) else {
            if self.definitions.is_open(dialect, |dialect| dialect.has_unlisted_params) {
                return Ok(None);
            }
            let (noun, code) =
                if is_type { ("type", Code::InvalidType) } else { ("attribute", Code::InvalidAttribute) };
            let near = suggestion(all_nearest(&full_name, table(dialect).keys().copied()));
            let mnemonic = excerpt(&full_name[dialect_name.len() + 1..]);
            return self.fail(
                code,
                span,
                format_args!("unknown {noun} `{mnemonic}` in dialect `{dialect_name}`{near}"),
            );
        };

        self.mark(span, MarkKind::Param(def.clone()));
        let checkpoint = self.checkpoint();
        match self.named_params(def, name, name_is_inside) {
            Err(_) if self.failure.is_none() => {
                self.rewind(&checkpoint);
                Ok(None)
            }
            read => read.map(Some),
        }
    }

    fn named_params(&mut self, def: &Arc<ParamDef>, name: Token, name_is_inside: bool) -> Parsed<Instance> {
        if name_is_inside {
            // The `<` and the name.
            self.bump();
            self.bump();
        } else if !self.has_body(name) {
            // Its syntax must not take what follows for its own, so it is shown an end.
            let next = self.token;
            self.token.kind = Kind::End;
            self.token.text = "";
            let instance = self.params(def, name.start);
            self.token = next;
            return instance;
        }
        let start = self.position();
        let instance = self.params(def, name.start)?;
        if name_is_inside {
            self.expect(">")?;
        } else if self.token.start == start.token.start {
            // MLIR drops a body that the syntax does not ask for. We keep it as text.
            return self.give_up();
        }
        Ok(instance)
    }

    /// The `<…>` that comes next. A known dialect reads aliases in it, so there they are written out.
    pub fn body_text(&mut self, expand_aliases: bool) -> Parsed<String> {
        let start = self.token.start;
        let mut names = Vec::new();
        let end = match self.lexer.body_end(start, |name| names.push(name)) {
            Ok(end) => end,
            Err((at, '"')) => return self.fail(Code::Syntax, Span::new(at, at + 1), "expected '\"' in string literal"),
            Err((at, opener)) => {
                let message = format_args!("unbalanced '{opener}' character in pretty dialect name");
                return self.fail(Code::Syntax, Span::new(at, at + 1), message);
            }
        };
        let mut writer = Writer::with_limit(limits::EXPANDED_TEXT);
        let mut copied = start;
        let mut path = SymbolPath { names: Vec::new(), end: start };
        for name in names {
            if name.kind == Kind::Symbol {
                self.mark_symbol_in_text(name, &mut path);
                continue;
            }
            let is_alias = !name.text.contains('.') && !self.lexer.rest(name.end()).starts_with('<');
            // An alias is looked up even if it stays as it is, since that marks its use.
            if is_alias
                && let Some(value) = self.look_up_alias(name)
                && expand_aliases
            {
                writer.text(self.lexer.slice(Span::new(copied, name.start))).attr(value);
                copied = name.end();
                if writer.out.len() > limits::EXPANDED_TEXT {
                    let message = format_args!("this expands to more than {} bytes", limits::EXPANDED_TEXT);
                    return self.fail(Code::Limit, Span::new(start, end), message);
                }
            }
        }
        writer.text(self.lexer.slice(Span::new(copied, end)));
        self.resume_at(end);
        Ok(writer.out)
    }

    fn mark_symbol_in_text(&mut self, name: Token, path: &mut SymbolPath) {
        let gap = Span::new(path.end.min(name.start), name.start);
        let continues_path = gap.len() == 2 && self.lexer.slice(gap) == "::";
        if !continues_path || path.names.len() == limits::NESTING as usize {
            path.names.clear();
        }
        path.names.push(Attr::string(unquote(name.text)));
        path.end = name.end();
        self.mark(name.span(), MarkKind::Symbol(Attr::new(AttrKind::SymbolRef(path.names[..].into()))));
    }

    pub(super) fn note_unregistered(&mut self, dialect: Name, span: Span, custom_op: Option<Name>) {
        let same = |other: &Unregistered| other.dialect == dialect && other.custom_op == custom_op;
        if !self.segment.unregistered.iter().rev().take(16).any(same) {
            self.segment.unregistered.push(Unregistered { dialect, span: self.relative(span), custom_op });
        }
    }
}
