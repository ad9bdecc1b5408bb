//! Completion. What is being typed rarely parses, so the text before the cursor says what is wanted.

use mlir_core::def::{Dialects, EnumDef, Form, OpDef, Rule, Slot, Standing, Traits};
use mlir_core::verify::Dominance;
use mlir_core::{Attr, FloatFormat, Op, Type};
use mlir_syntax::{EventKey, Kind, Span, Token, View, tokens, unquote};

use super::markdown::elided;
use crate::Document;

/// Past this many, the client asks again as more is typed.
const MOST: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// What each item replaces.
    pub span: Span,
    /// The best first.
    pub items: Vec<Completion>,
    pub is_incomplete: bool,
}

#[derive(Clone, Debug)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub detail: String,
    /// In LSP's snippet syntax.
    pub snippet: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Dialect,
    Op,
    Value,
    Block,
    Symbol,
    Type,
    Attribute,
    Property,
    EnumCase,
}

fn item(kind: CompletionKind, label: impl Into<String>, detail: impl std::fmt::Display) -> Completion {
    Completion { label: label.into(), kind, detail: elided(detail, 120), snippet: None }
}

/// Whether the letters of `typed` come in the label in that order.
fn fits(label: &str, typed: &str) -> bool {
    let mut letters = label.chars();
    typed.chars().all(|wanted| letters.any(|own| own.eq_ignore_ascii_case(&wanted)))
}

impl Document<'_> {
    pub fn completions(&self, offset: u32) -> Completions {
        let start = self.boundary(self.line_at(offset).start.max(offset.saturating_sub(4096)));
        let line = self.slice(Span::new(start, offset));
        let mut before: Vec<Token> = tokens(&line).collect();
        let is_name = |token: &mut Token| token.end() == line.len() as u32 && token.kind != Kind::Punctuation;
        let mut typed = before.pop_if(is_name).map_or("", |token| token.text);
        let is_group =
            |value: &mut Token| value.kind == Kind::Value && value.end() as usize + typed.len() == line.len();
        if let Some(group) = before.pop_if(|value| typed.starts_with('#') && is_group(value)) {
            typed = &line[group.start as usize..];
        }
        let typed = &typed[if before.last().is_some_and(|size| size.kind == Kind::Integer || size.text == "?") {
            super::navigation::element_start(typed) as usize
        } else {
            0
        }..];
        let (view, span) = (self.parse.view(), Span::new(offset - typed.len() as u32, offset));
        let is_results = |tokens: &[Token]| {
            tokens
                .iter()
                .all(|token| matches!(token.kind, Kind::Value | Kind::Integer) || matches!(token.text, "," | ":"))
        };
        let at_op_name =
            before.split_last().is_none_or(|(last, rest)| last.text == "=" && !rest.is_empty() && is_results(rest));
        let mut items = match typed.chars().next() {
            Some('%') => self.values(&view, span.start, typed),
            Some('^') => self.blocks(&view, offset),
            Some('@') => self.symbols(&view, offset, &before),
            Some(sigil @ ('#' | '!')) => self.aliases_and_params(offset, sigil, typed),
            Some('/' | '0'..='9') => Vec::new(),
            Some('"') if at_op_name => self
                .op_names(&view, offset, &typed[1..])
                .into_iter()
                .map(|op| Completion { label: format!("\"{}", op.label), snippet: None, ..op })
                .collect(),
            Some('"') => Vec::new(),
            _ if at_op_name => self.op_names(&view, offset, typed),
            _ => self.within_op(&view, offset, &before),
        };
        items.retain(|item| fits(&item.label, typed));
        items.sort_by_key(|item| !item.label.starts_with(typed));
        let is_incomplete = items.len() >= MOST || (at_op_name && !typed.contains('.'));
        items.truncate(if typed.contains('.') { usize::MAX } else { MOST });
        Completions { span, items, is_incomplete }
    }

    /// The nearest first, and of those, the ones of a fitting type.
    fn values(&self, view: &View, offset: u32, typed: &str) -> Vec<Completion> {
        let (op, mut dominance) = (self.op_being_written(view, offset), Dominance::default());
        let wanted = op.map(|op| self.wanted_type(view, op, offset));
        let mut found = Vec::new();
        let stem = typed.split('#').next().unwrap_or(typed);
        let is_fitting = |&key: &EventKey| self.parse.is_spelled(self.parse.event(key).name, |name| fits(name, stem));
        for key in self.visible_at(offset, false).into_iter().rev().filter(is_fitting) {
            let name = self.slice(self.parse.event(key).span);
            let values: Vec<_> = self.values_of(view, key).take(MOST).collect();
            for (index, &value) in values.iter().enumerate() {
                let is_own = op.is_some_and(|op| value.defining_op() == Some(op));
                let is_nearby = |op: &Op| value.block().is_some_and(|home| home.is_entry() || Some(home) == op.block());
                if !is_own && op.filter(|op| !is_nearby(op)).is_none_or(|op| dominance.value_dominates(value, op)) {
                    let label = if values.len() > 1 { format!("{name}#{index}") } else { name.to_string() };
                    found.push((
                        wanted.as_ref().is_some_and(|fits| !fits(value.ty())),
                        item(CompletionKind::Value, label, value.ty()),
                    ));
                }
            }
            if found.len() >= 2 * MOST {
                break;
            }
        }
        found.sort_by_key(|(misfits, _)| *misfits);
        found.into_iter().map(|(_, item)| item).collect()
    }

    fn wanted_type<'v>(&self, view: &'v View, op: Op<'v>, offset: u32) -> impl Fn(Type) -> bool + use<'v> {
        let (def, index, group) =
            (op.def().declared(), self.mention_index(op, offset), self.operand_group_at(op, offset));
        let from_callee = self.callee_of(view, op).and_then(|(_, (inputs, _))| inputs.get(index).copied());
        let from_function = || op.parent().filter(|_| def.has(Traits::RETURN_LIKE))?.signature()?.1.get(index).copied();
        let like = |other: usize| {
            let tied = |rule: &Rule| matches!(rule, Rule::SameType(slots) if slots.contains(&Slot::Operand(other)) && group.is_some_and(|own| slots.contains(&Slot::Operand(own))));
            def.traits.intersects(Traits::SAME_TYPE | Traits::SAME_OPERAND_TYPE)
                || def.relations.iter().any(|relation| tied(&relation.rule))
        };
        let from_sibling = || {
            op.operands()
                .enumerate()
                .take(index)
                .find(|(other, _)| like(*other))
                .map(|(_, value)| value.resolved().ty())
        };
        let exact = from_callee.or_else(from_function).or_else(from_sibling);
        move |ty| {
            exact.is_none_or(|exact| !exact.surely_differs(ty))
                && group.is_none_or(|group| def.operands[group].constraint.allows(ty) != Some(false))
        }
    }

    fn blocks(&self, view: &View, offset: u32) -> Vec<Completion> {
        let region = self.op_being_written(view, offset).and_then(Op::parent_region);
        let blocks = region.into_iter().flat_map(|region| region.blocks().skip(1));
        let detail =
            |block: mlir_core::Block| block.args().types().map(|ty| ty.to_string()).collect::<Vec<_>>().join(", ");
        blocks
            .filter_map(|block| Some(item(CompletionKind::Block, self.slice(self.label_of(block)?), detail(block))))
            .collect()
    }

    fn symbols(&self, view: &View, offset: u32, before: &[Token]) -> Vec<Completion> {
        let around = self.op_on_line(offset).into_iter().flat_map(|op| view.op(op).ancestors());
        let table = { around }.find(|op| op.def().declared().has(Traits::SYMBOL_TABLE));
        let is_qualifier =
            |three: &&[Token]| three[0].kind == Kind::Symbol && three[1].text == ":" && three[2].text == ":";
        let outer_names: Vec<_> =
            before.rchunks_exact(3).take_while(is_qualifier).map(|three| unquote(three[0].text)).collect();
        let table = outer_names.iter().rev().fold(table, |table, name| {
            table?.region(0).ops().find(|op| op.symbol_name().and_then(Attr::as_bytes) == Some(name))
        });
        let named =
            table.into_iter().flat_map(|table| table.region(0).ops()).filter_map(|op| Some((op, op.symbol_name()?)));
        let detail = |op: Op| op.attr("function_type").map_or(op.name().to_owned(), ToString::to_string);
        named
            .map(|(op, name)| {
                item(CompletionKind::Symbol, mlir_core::render::Writer::default().symbol(name).out.as_str(), detail(op))
            })
            .collect()
    }

    fn aliases_and_params(&self, offset: u32, sigil: char, typed: &str) -> Vec<Completion> {
        let kind = if sigil == '!' { CompletionKind::Type } else { CompletionKind::Attribute };
        if let Some((name, _)) = typed[1..].split_once('.') {
            let dialect = self.dialects().whole(name);
            let defs =
                dialect.iter().flat_map(|dialect| if sigil == '!' { &dialect.types } else { &dialect.attrs }.values());
            return sorted(defs.map(|def| item(kind, format!("{sigil}{}", def.name), &def.docs.summary)));
        }
        let wants_locations = typed.starts_with("#lo");
        let aliases = self
            .parse
            .aliases(self.parse.section_at(offset))
            .filter(|(alias, _)| wants_locations || !alias.is_location);
        let aliases = aliases
            .filter(|(alias, _)| self.parse.is_spelled(alias.name, |name| name.starts_with(sigil) && fits(name, typed)))
            .take(MOST)
            .map(|(alias, start)| item(kind, self.slice(alias.name_span.shifted(start)), &alias.value));
        aliases.chain(self.dialect_names(&sigil.to_string())).collect()
    }

    fn dialect_names(&self, prefix: &str) -> Vec<Completion> {
        sorted(
            self.dialects()
                .names()
                .into_iter()
                .map(|name| item(CompletionKind::Dialect, format!("{prefix}{name}"), "dialect")),
        )
    }

    fn op_names(&self, view: &View, offset: u32, typed: &str) -> Vec<Completion> {
        let ops_of = |dialect: &str, skip: usize| {
            let dialect = self.dialects().whole(dialect);
            let op = |def: &OpDef| Completion {
                snippet: snippet(&def.name[skip..], def),
                ..item(CompletionKind::Op, &def.name[skip..], &def.docs.summary)
            };
            sorted(
                dialect
                    .iter()
                    .flat_map(|dialect| dialect.ops.values())
                    .filter(|def| skip == 0 || !def.name[skip..].contains('.'))
                    .map(|def| op(def)),
            )
        };
        if let Some((dialect, _)) = typed.split_once('.') {
            return ops_of(dialect, 0);
        }
        let encloses =
            |op: &Op| op.regions().filter_map(|region| self.region_span(region)).any(|span| span.touches(offset));
        let around = self
            .op_at(offset)
            .map(|op| view.op(op))
            .and_then(|op| std::iter::once(op).chain(op.ancestors()).find(encloses));
        let default = around.map_or(Some("builtin"), |op| op.def().declared().default_dialect);
        default
            .map_or(Vec::new(), |dialect| ops_of(dialect, dialect.len() + 1))
            .into_iter()
            .chain(self.dialect_names(""))
            .collect()
    }

    fn within_op(&self, view: &View, offset: u32, before: &[Token]) -> Vec<Completion> {
        let op = self.op_being_written(view, offset);
        let attrs = op.into_iter().flat_map(|op| &op.def().declared().attrs);
        let mut open = Vec::new();
        for (index, token) in before.iter().enumerate() {
            match token.text {
                "{" | "(" | "[" | "<" => {
                    open.push((token.text, index.checked_sub(1).map_or("", |word| before[word].text)))
                }
                "}" | ")" | "]" | ">" => _ = open.pop(),
                _ => {}
            }
        }
        let cases = |def: &EnumDef| {
            def.cases.iter().map(|case| item(CompletionKind::EnumCase, case.keyword, &def.name)).collect::<Vec<_>>()
        };
        match (open.last(), before.last().map_or("", |token| token.text)) {
            (Some(("{", _)), "{" | ",") => {
                attrs.map(|attr| item(CompletionKind::Property, attr.name, &attr.constraint.summary)).collect()
            }
            (Some(("<", name)), _)
                if let Some((dialect, _)) = name.strip_prefix('#').and_then(|name| name.split_once('.')) =>
            {
                let def = self.dialects().get(dialect).and_then(|dialect| dialect.attrs.get(&name[1..]).cloned());
                def.iter()
                    .flat_map(|def| &def.params)
                    .filter_map(|param| enum_of(&param.constraint.form))
                    .flat_map(cases)
                    .collect()
            }
            (Some(("<", name)), _) if mlir_syntax::is_type_keyword(name) => types(None),
            (None, "=") if before[0].kind == Kind::Bang => types(None),
            (Some(("(", _)), "(" | ",") if op.is_some_and(|op| op.def().declared().has(Traits::FUNCTION)) => {
                types(None)
            }
            (_, ":" | "->" | "to") => types(op),
            _ if before.iter().any(|token| token.text == ":")
                && open.last().is_none_or(|(bracket, _)| *bracket != "<") =>
            {
                types(op)
            }
            (bracket, _) => {
                let is_wrapped = bracket.is_some_and(|(bracket, _)| *bracket == "<");
                let forms = attrs
                    .map(|attr| &attr.constraint.form)
                    .filter(|form| !is_wrapped || matches!(form, Form::Instance(_)));
                forms.filter_map(enum_of).flat_map(cases).collect()
            }
        }
    }
}

fn sorted(items: impl Iterator<Item = Completion>) -> Vec<Completion> {
    let mut items: Vec<Completion> = items.collect();
    items.sort_by(|a, b| a.label.cmp(&b.label));
    items
}

fn enum_of(form: &Form) -> Option<&EnumDef> {
    match form {
        Form::Enum(def) => Some(def),
        Form::Instance(def) => enum_of(&def.params.first()?.constraint.form),
        _ => None,
    }
}

/// The types of the op's operands, and then the builtin ones.
fn types(op: Option<Op>) -> Vec<Completion> {
    let mut seen = rustc_hash::FxHashSet::default();
    let own =
        op.into_iter().flat_map(Op::operands).map(|operand| operand.resolved().ty()).filter(|&ty| ty != Type::UNKNOWN);
    let scalars = ["i1", "i8", "i16", "i32", "i64", "index", "none"]
        .into_iter()
        .chain(FloatFormat::ALL.iter().map(|format| format.name()));
    let plain = own.map(|ty| ty.to_string()).chain(scalars.map(str::to_owned)).filter(|name| seen.insert(name.clone()));
    let container =
        |name: &str| Completion { snippet: Some(format!("{name}<$1>")), ..item(CompletionKind::Type, name, "") };
    plain
        .map(|name| item(CompletionKind::Type, name, ""))
        .chain(["tensor", "memref", "vector", "complex", "tuple"].map(container))
        .collect()
}

/// The op's typical use, with a tab stop for each hole and a choice for each enum.
fn snippet(name: &str, def: &OpDef) -> Option<String> {
    let usage = mlir_syntax::usage(def).filter(|_| def.standing == Standing::Defined)?;
    let escape = |text: &str| text.replace('\\', "\\\\").replace('}', "\\}");
    let mut pieces = usage.split('$');
    let start = name.replace('$', "\\$") + &escape(pieces.next()?);
    Some(pieces.zip(1..).fold(start, |snippet, (piece, stop)| {
        let (hole, rest) =
            piece.split_at(piece.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(piece.len()));
        match def.attr_def(hole).map(|attr| &attr.constraint.form) {
            Some(Form::Enum(cases)) => {
                let keywords = cases
                    .cases
                    .iter()
                    .map(|case| case.keyword)
                    .filter(|keyword| mlir_core::render::is_identifier(keyword));
                format!("{snippet}${{{stop}|{}|}}{}", keywords.collect::<Vec<_>>().join(","), escape(rest))
            }
            _ => format!("{snippet}${{{stop}:{hole}}}{}", escape(rest)),
        }
    }))
}
