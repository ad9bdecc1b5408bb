//! A dialect's types and attributes: `!dialect.name<…>` and `#dialect.name<…>`. What we cannot read stays text.

use std::sync::Arc;

use mlir_core::def::{Dialect, Instance, ParamDef};
use mlir_core::render::Writer;
use mlir_core::{Attr, AttrKind, Code, Name, Type, TypeKind, all_nearest};

use super::{Parsed, Parser};
use crate::diagnostic::{excerpt, suggestion};
use crate::lexer::{Kind, Token, unquote};
use crate::segment::{MarkKind, Unregistered};
use crate::{ParamSyntax, Span, limits};

type ParamDefs = rustc_hash::FxHashMap<Name, Arc<ParamDef>>;

enum Item {
    Alias(Attr),
    Read(Instance),
    Text { dialect: Name, body: Box<str> },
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
        let (start, checkpoint) = (self.token.start, self.checkpoint());
        match self.nested(|p| p.params(def, start)) {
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
            Some(syntax) => (syntax.parse)(self, &mut params)
                .or_else(|failed| if syntax.tentative { self.give_up() } else { Err(failed) })?,
            None if def.params.len() > usize::from(def.self_type.is_some()) => return self.give_up(),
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
        let (dialect_name, checkpoint) = (self.definitions.name(dialect_name), self.checkpoint());
        let dialect = self.definitions.dialect(dialect_name).cloned();
        if let Some(dialect) = &dialect {
            // In `#dialect<name …>`, the name is the first word inside.
            let inner = mnemonic.is_none().then(|| self.peek());
            let full = inner
                .map_or(name.text[1..].into(), |word| std::borrow::Cow::from(format!("{dialect_name}.{}", word.text)));
            let is_type = name.kind == Kind::Bang;
            let has = |dialect: &Dialect| if is_type { &dialect.types } else { &dialect.attrs }.contains_key(&*full);
            let supplemented = if has(dialect) { None } else { self.definitions.dialect_with(dialect_name, has) };
            let dialect = supplemented.as_ref().unwrap_or(dialect);
            let (noun, table) = if is_type { ("type", &dialect.types) } else { ("attribute", &dialect.attrs) };
            let span = inner.map_or(name.span(), |word| name.span().to(word.span()));
            if let Some(def) = table.get(&*full) {
                self.mark(span, MarkKind::Param(def.clone()));
                let marked = self.checkpoint();
                match self.named_params(def, name, inner.is_some()) {
                    Err(_) if self.failure.is_none() => self.rewind(&marked),
                    read => return read.map(Item::Read),
                }
            } else if !self.definitions.is_open(dialect, |dialect| dialect.has_unlisted_params) {
                let near = suggestion(all_nearest(&full, table.keys().copied()));
                let mnemonic = excerpt(&full[dialect_name.len() + 1..]);
                let code = if name.kind == Kind::Bang { Code::InvalidType } else { Code::InvalidAttribute };
                return self.fail(
                    code,
                    span,
                    format_args!("unknown {noun} `{mnemonic}` in dialect `{dialect_name}`{near}"),
                );
            }
        } else {
            self.note_unregistered(dialect_name, name.span(), None);
        }
        self.return_to(checkpoint.position);
        let text = if has_body { self.body_text(dialect.is_some())? } else { String::new() };
        let body = mnemonic.map_or_else(|| text[1..text.len() - 1].to_owned(), |mnemonic| format!("{mnemonic}{text}"));
        Ok(Item::Text { dialect: dialect_name, body: body.into() })
    }

    fn named_params(&mut self, def: &Arc<ParamDef>, name: Token, name_is_inside: bool) -> Parsed<Instance> {
        if name_is_inside {
            self.bump();
            self.bump();
        } else if !self.has_body(name) {
            // Its syntax must not take what follows for its own, so it is shown an end.
            let next = self.token;
            (self.token.kind, self.token.text) = (Kind::End, "");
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
        let (start, mut names) = (self.token.start, Vec::new());
        let end = match self.lexer.body_end(start, |name| names.push(name)) {
            Ok(end) => end,
            Err((at, '"')) => return self.fail(Code::Syntax, Span::new(at, at + 1), "expected '\"' in string literal"),
            Err((at, opener)) => {
                let message = format_args!("unbalanced '{opener}' character in pretty dialect name");
                return self.fail(Code::Syntax, Span::new(at, at + 1), message);
            }
        };
        let (mut writer, mut copied) = (Writer::with_limit(limits::EXPANDED_TEXT), start);
        let (mut path, mut path_end) = (Vec::new(), start);
        for name in names.into_iter().filter(|name| name.kind == Kind::Symbol || !name.text.contains('.')) {
            if name.kind == Kind::Symbol {
                let gap = Span::new(path_end.min(name.start), name.start);
                if gap.len() != 2 || self.lexer.slice(gap) != "::" || path.len() == limits::NESTING as usize {
                    path.clear();
                }
                path.push(Attr::string(unquote(name.text)));
                self.mark(name.span(), MarkKind::Symbol(Attr::new(AttrKind::SymbolRef(path[..].into()))));
                path_end = name.end();
                continue;
            }
            let is_alias = !self.lexer.rest(name.end()).starts_with('<');
            if let Some(value) = is_alias.then(|| self.look_up_alias(name)).flatten().filter(|_| expand_aliases) {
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

    pub(super) fn note_unregistered(&mut self, dialect: Name, span: Span, custom_op: Option<Name>) {
        let same = |other: &Unregistered| other.dialect == dialect && other.custom_op == custom_op;
        if !self.segment.unregistered.iter().rev().take(16).any(same) {
            self.segment.unregistered.push(Unregistered { dialect, span: self.relative(span), custom_op });
        }
    }
}
