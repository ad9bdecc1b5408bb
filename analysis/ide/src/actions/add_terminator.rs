//! Ends a block that has no terminator with the one that its op takes, passing on the latest values that fit.

use mlir_core::def::{Dialects, Standing, Traits};
use mlir_core::{Block, Code, Op, Type, Types};
use mlir_syntax::Span;

use super::{Offers, Selection};
use crate::{Document, TextEdit};

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    for error in selection.errors().filter(|error| error.code == Code::Terminator) {
        let Some(op) = selection.op_of(error) else { continue };
        let is_open = |block: &Block| block.terminator().is_none();
        let block = if error.message.starts_with("block with no terminator") {
            op.block()
        } else {
            op.regions().flat_map(|region| region.blocks()).find(is_open)
        };
        let Some((title, edit)) = block.and_then(|block| completion(selection, block)) else { continue };
        offers.add_fix(error, format!("Add '{title}'"), || document.checked_fix(vec![edit], error));
    }
}

fn completion(selection: &Selection, block: Block) -> Option<(String, TextEdit)> {
    let (document, owner) = (selection.document, block.parent()?);
    let name = terminator_for(document, owner)?;
    let (at, indent) = match block.last_op().map(|last| document.span_of(last)) {
        Some(last) => (last.end, document.indent_at(last.start)),
        None => (
            document.label_of(block).or_else(|| document.region_span(block.region()?))?.start + 1,
            document.indent_at(document.span_of(owner).start) + "  ",
        ),
    };
    let types: Types = owner.signature().map_or_else(|| owner.results().types().collect(), |(_, results)| results);
    let latest = |&ty: &Type| {
        let mut visible = document
            .visible_at(at + 1, false)
            .into_iter()
            .rev()
            .flat_map(|key| document.values_of(selection.view, key));
        document.name_of(visible.find(|value| value.ty() == ty)?)
    };
    let (values, types): (Vec<String>, Vec<String>) =
        types.iter().map(|ty| Some((latest(ty)?, ty.to_string()))).collect::<Option<_>>()?;
    let short = name
        .split_once('.')
        .filter(|(dialect, _)| Some(*dialect) == owner.def().default_dialect)
        .map_or(name, |(_, short)| short);
    let text = if values.is_empty() {
        short.to_owned()
    } else {
        format!("{short} {} : {}", values.join(", "), types.join(", "))
    };
    let line_end = document.line_at(at).end;
    let is_last_on_line = !document.excerpt(Span::new(at, line_end), 256).trim_start().starts_with('}');
    let edit = TextEdit::new(Span::empty(if is_last_on_line { line_end } else { at }), format!("\n{indent}{text}"));
    Some((text, edit))
}

fn terminator_for(document: &Document, owner: Op) -> Option<&'static str> {
    let dialect =
        document.dialects().get(owner.def().dialect()).filter(|_| owner.def().standing == Standing::Defined)?;
    let fitting = dialect.ops.values().filter(|def| def.has(Traits::TERMINATOR) && def.successors.is_empty());
    let fitting = fitting.filter(|def| def.parents.is_empty() || def.parents.contains(&owner.name()));
    owner.def().implicit_terminator.or_else(|| {
        Some(fitting.min_by_key(|def| (!def.has(Traits::RETURN_LIKE), def.parents.is_empty(), def.name))?.name)
    })
}
