//! The outline of a file: its symbols and aliases, under the dumps of a pass log.

use mlir_core::Op;
use mlir_core::def::Traits;
use mlir_syntax::{AliasDef, Section, SectionKind, Span};

use super::markdown::elided;
use super::pass_log::dump_title;
use crate::Document;
use crate::locate::ops_directly_in;

#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub detail: String,
    pub kind: SymbolKind,
    pub span: Span,
    pub name_span: Span,
    pub children: Vec<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Dump,
    Module,
    Function,
    Global,
    TypeAlias,
    AttributeAlias,
}

impl Symbol {
    /// Itself and all below it, each with no children.
    pub fn flattened(mut self) -> Vec<Self> {
        let children = std::mem::take(&mut self.children);
        [self].into_iter().chain(children.into_iter().flat_map(Self::flattened)).collect()
    }
}

impl Document<'_> {
    pub fn outline(&self) -> Vec<Symbol> {
        let view = self.parse.view();
        let mut all = Vec::new();
        for (section, index) in self.parse.sections.iter().zip(0..) {
            // Locations come by the thousand, and name nothing that people look for.
            let aliases = self.parse.aliases(index).filter(|(alias, _)| alias.value.as_location().is_none());
            let mut symbols: Vec<Symbol> = aliases.map(|(alias, start)| self.alias_symbol(alias, start)).collect();
            self.symbols_in(view.op(self.parse.root(section)), &mut symbols);
            symbols.sort_by_key(|symbol| symbol.span);
            if section.kind == SectionKind::Dump {
                all.push(self.dump_symbol(section, symbols));
            } else {
                all.append(&mut symbols);
            }
        }
        all
    }

    fn dump_symbol(&self, dump: &Section, children: Vec<Symbol>) -> Symbol {
        Symbol {
            name: dump_title(&self.slice(dump.header)).to_owned(),
            detail: String::new(),
            kind: SymbolKind::Dump,
            span: dump.header.to(dump.span),
            name_span: dump.header,
            children,
        }
    }

    fn alias_symbol(&self, alias: &AliasDef, segment_start: u32) -> Symbol {
        let span = alias.whole.shifted(segment_start);
        let name_span = alias.name_span.shifted(segment_start);
        let name = self.slice(name_span).into_owned();
        let kind = if name.starts_with('!') { SymbolKind::TypeAlias } else { SymbolKind::AttributeAlias };
        Symbol { name, detail: elided(&alias.value, 80), kind, span, name_span, children: Vec::new() }
    }

    fn symbols_in(&self, parent: Op, symbols: &mut Vec<Symbol>) {
        for op in ops_directly_in(parent) {
            let holds_symbols = op.def().might_have(Traits::SYMBOL_TABLE) || !op.def().declared().has(Traits::FUNCTION);
            match self.symbol(op) {
                Some(mut symbol) => {
                    if holds_symbols {
                        self.symbols_in(op, &mut symbol.children);
                    }
                    symbols.push(symbol);
                }
                None if holds_symbols => self.symbols_in(op, symbols),
                None => {}
            }
        }
    }

    /// With no children. `None` unless the op is a symbol or a table of them.
    pub(crate) fn symbol(&self, op: Op) -> Option<Symbol> {
        let def = op.def().declared();
        let name = match op.symbol_name() {
            Some(name) => elided(format_args!("@{}", String::from_utf8_lossy(name.as_bytes()?)), 400),
            None if def.has(Traits::SYMBOL_TABLE) => op.name().trim_start_matches("builtin.").to_owned(),
            None => return None,
        };
        let kind = if def.has(Traits::SYMBOL_TABLE) {
            SymbolKind::Module
        } else if def.has(Traits::FUNCTION) || op.regions().len() > 0 {
            SymbolKind::Function
        } else {
            SymbolKind::Global
        };
        let detail = op.attr("function_type").map_or(op.name().to_owned(), |ty| elided(ty, 200));
        Some(Symbol {
            name,
            detail,
            kind,
            span: self.span_of(op),
            name_span: self.parse.symbol_name_span(op.key()),
            children: Vec::new(),
        })
    }
}
