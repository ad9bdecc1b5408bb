//! Ends a block that has no terminator with the one that its op takes, passing on the latest values that fit.

use mlir_core::def::{Dialects, OpDef, Standing, Traits};
use mlir_core::{Block, Code, Op, Type, Types};
use mlir_syntax::Span;

use super::{Offers, Selection};
use crate::{Document, TextEdit};

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    for error in selection.errors().filter(|error| error.code == Code::Terminator) {
        let Some(op) = selection.op_of(error) else { continue };
        let Some(block) = open_block(op, &error.message) else { continue };
        let Some(end) = end_of(document, block) else { continue };
        let Some(text) = terminator_text(selection, block, end.offset) else { continue };

        // A comment stays with the op before it, but the closing brace must come after the terminator.
        let is_before_brace = document.line_goes_on_with(end.offset, "}");
        let offset = if is_before_brace { end.offset } else { document.line_at(end.offset).end };
        let edit = TextEdit::new(Span::empty(offset), format!("\n{}{text}", end.indent));
        offers.add_fix(error, format!("Add '{text}'"), || document.checked_fix(vec![edit], error));
    }
}

/// The error is on the block's last op, or else on the op that holds the block.
fn open_block<'v>(op: Op<'v>, message: &str) -> Option<Block<'v>> {
    if message.starts_with("block with no terminator") {
        return op.block();
    }
    op.regions().flat_map(|region| region.blocks()).find(|block| block.terminator().is_none())
}

/// Where a block's next op would go.
struct BlockEnd {
    offset: u32,
    indent: String,
}

fn end_of(document: &Document, block: Block) -> Option<BlockEnd> {
    if let Some(last) = block.last_op() {
        let last = document.span_of(last);
        return Some(BlockEnd { offset: last.end, indent: document.indent_at(last.start) });
    }
    let label_or_brace = document.label_of(block).or_else(|| document.region_span(block.region()?))?;
    let owner = document.span_of(block.parent()?);
    Some(BlockEnd { offset: label_or_brace.start + 1, indent: document.indent_at(owner.start) + "  " })
}

fn terminator_text(selection: &Selection, block: Block, offset: u32) -> Option<String> {
    let owner = block.parent()?;
    let full_name = terminator_for(selection.document, owner)?;
    let name = match full_name.split_once('.') {
        Some((dialect, mnemonic)) if Some(dialect) == owner.def().default_dialect => mnemonic,
        _ => full_name,
    };

    let types: Types = match owner.signature() {
        Some((_, results)) => results,
        None => owner.results().types().collect(),
    };
    if types.is_empty() {
        return Some(name.to_owned());
    }
    let values: Vec<String> = types.iter().map(|&ty| latest_value(selection, ty, offset)).collect::<Option<_>>()?;
    let types: Vec<String> = types.iter().map(Type::to_string).collect();
    Some(format!("{name} {} : {}", values.join(", "), types.join(", ")))
}

/// The name of the last value of this type that is defined by this offset.
fn latest_value(selection: &Selection, ty: Type, offset: u32) -> Option<String> {
    let document = selection.document;
    let latest_first = document.visible_at(offset + 1, false).into_iter().rev();
    let mut values = latest_first.flat_map(|key| document.values_of(selection.view, key));
    document.name_of(values.find(|value| value.ty() == ty)?)
}

fn terminator_for(document: &Document, owner: Op) -> Option<&'static str> {
    if owner.def().standing != Standing::Defined {
        return None;
    }
    let dialect = document.dialects().get(owner.def().dialect())?;
    if let Some(implicit) = owner.def().implicit_terminator {
        return Some(implicit);
    }
    let fits = |def: &OpDef| {
        let may_be_in_owner = def.parents.is_empty() || def.parents.contains(&owner.name());
        def.has(Traits::TERMINATOR) && def.successors.is_empty() && may_be_in_owner
    };
    // Best is one that returns, and then one that is made for this op.
    let rank = |def: &OpDef| (!def.has(Traits::RETURN_LIKE), def.parents.is_empty(), def.name);
    let best = dialect.ops.values().filter(|def| fits(def)).min_by_key(|def| rank(def))?;
    Some(best.name)
}
