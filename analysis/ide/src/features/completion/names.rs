//! Completes the names of blocks, symbols, aliases, and dialects' types and attributes.

use mlir_core::def::{Dialects, Traits};
use mlir_core::{Attr, Block, Op};
use mlir_syntax::{Kind, Token, View, unquote};

use super::{Completion, CompletionKind, MOST, fits, item, sorted};
use crate::Document;
use crate::features::rename::reference_to;

impl Document<'_> {
    pub(super) fn blocks(&self, view: &View, offset: u32) -> Vec<Completion> {
        let Some(region) = self.op_being_written(view, offset).and_then(Op::parent_region) else { return Vec::new() };
        let completion = |block: Block| {
            let label = self.slice(self.label_of(block)?);
            let types: Vec<String> = block.args().types().map(|ty| ty.to_string()).collect();
            Some(item(CompletionKind::Block, label, types.join(", ")))
        };
        // Nothing may branch to the entry block.
        region.blocks().skip(1).filter_map(completion).collect()
    }

    pub(super) fn symbols(&self, view: &View, offset: u32, before: &[Token]) -> Vec<Completion> {
        let Some(table) = self.table_meant(view, offset, before) else { return Vec::new() };
        let completion = |op: Op| {
            let label = reference_to(op.symbol_name()?);
            let detail = op.attr("function_type").map_or(op.name().to_owned(), ToString::to_string);
            Some(item(CompletionKind::Symbol, label, detail))
        };
        table.body().ops().filter_map(completion).collect()
    }

    /// The nearest symbol table, or the one in it that `@outer::@inner::` before the cursor names.
    fn table_meant<'v>(&self, view: &'v View, offset: u32, before: &[Token]) -> Option<Op<'v>> {
        let mut outer_names = Vec::new();
        let mut rest = before;
        while let [earlier @ .., name, Token { text: ":", .. }, Token { text: ":", .. }] = rest
            && name.kind == Kind::Symbol
        {
            outer_names.push(unquote(name.text));
            rest = earlier;
        }

        let user = view.op(self.op_on_line(offset)?);
        let mut table = user.ancestors().find(|op| op.def().declared().has(Traits::SYMBOL_TABLE))?;
        for name in outer_names.iter().rev() {
            table = table.body().ops().find(|op| op.symbol_name().and_then(Attr::as_bytes) == Some(name))?;
        }
        Some(table)
    }

    /// After `!` or `#`: aliases and dialects, and after a dialect's dot, its types or attributes.
    pub(super) fn aliases_and_params(&self, offset: u32, sigil: char, typed: &str) -> Vec<Completion> {
        let kind = if sigil == '!' { CompletionKind::Type } else { CompletionKind::Attribute };
        if let Some((dialect, _)) = typed[1..].split_once('.') {
            let Some(dialect) = self.dialects().whole(dialect) else { return Vec::new() };
            let defs = if kind == CompletionKind::Type { &dialect.types } else { &dialect.attrs };
            return sorted(defs.values().map(|def| item(kind, format!("{sigil}{}", def.name), &def.docs.summary)));
        }

        // Locations come by the thousand, and would crowd out the rest.
        let wants_locations = typed.starts_with("#lo");
        let is_wanted_name = |name: &str| name.starts_with(sigil) && fits(name, typed);
        let aliases = self
            .parse
            .aliases(self.parse.section_at(offset))
            .filter(|(alias, _)| wants_locations || !alias.is_location)
            .filter(|(alias, _)| self.parse.is_spelled(alias.name, is_wanted_name))
            .take(MOST)
            .map(|(alias, start)| item(kind, self.slice(alias.name_span.shifted(start)), &alias.value));
        aliases.chain(self.dialect_names(&sigil.to_string())).collect()
    }

    pub(super) fn dialect_names(&self, prefix: &str) -> Vec<Completion> {
        let names = self.dialects().names();
        sorted(names.into_iter().map(|name| item(CompletionKind::Dialect, format!("{prefix}{name}"), "dialect")))
    }
}
