//! Which symbols an op refers to, by id so that the IR can change meanwhile.

use mlir_core::def::{OPAQUE_TEXT, Traits};
use mlir_core::{Attr, AttrKind, Op, OpId, OpaquePiece, Part, TypeKind};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// A use of a symbol.
pub(crate) enum Reference<'a> {
    /// The names of `@a::@b`.
    Path(&'a [Attr]),
    /// A name after an `@` in text that we cannot read. It may mean any symbol of that name.
    Mention(Attr),
}

/// Visits the references of the op itself, not those in its regions.
pub(crate) fn references<'a>(op: Op<'a>, visit: &mut impl FnMut(Reference<'a>)) {
    let attrs = op.attrs().iter().map(|(name, value)| (Part::Attr(value), *name == OPAQUE_TEXT));
    let types = op.results().types().map(|ty| (Part::Type(ty), false));
    for (part, is_text) in attrs.chain(types) {
        if is_text || may_refer(part) {
            search(part, is_text, &mut FxHashSet::default(), visit);
        }
    }
}

/// `is_text` says that the part is within an opaque op's text, where any string may name a symbol.
fn search<'a>(part: Part<'a>, is_text: bool, seen: &mut FxHashSet<usize>, visit: &mut dyn FnMut(Reference<'a>)) {
    let address = match part {
        Part::Attr(attr) if let Some(path) = attr.as_symbol_path() => return visit(Reference::Path(path)),
        Part::Attr(attr) => std::ptr::from_ref(attr.kind()).addr(),
        Part::Type(ty) => std::ptr::from_ref(ty.kind()).addr(),
    };
    // Aliases can share one part exponentially often.
    if part.contents().depth > 1 && !seen.insert(address) {
        return;
    }
    match part {
        Part::Attr(attr) => match attr.kind() {
            AttrKind::OpaqueOpText(pieces) => return search_pieces(pieces, seen, visit),
            AttrKind::String { bytes, .. } if is_text => search_text(bytes, visit),
            AttrKind::Opaque { body, .. } => search_text(body.as_bytes(), visit),
            _ => {}
        },
        Part::Type(ty) if let TypeKind::Opaque { body, .. } = ty.kind() => search_text(body.as_bytes(), visit),
        Part::Type(_) => {}
    }
    part.for_each_part(&mut |inner| {
        if is_text || may_refer(inner) {
            search(inner, is_text, seen, visit);
        }
    });
}

fn may_refer(part: Part) -> bool {
    part.contents().symbols || part.contents().inexact
}

fn search_pieces<'a>(pieces: &'a [OpaquePiece], seen: &mut FxHashSet<usize>, visit: &mut dyn FnMut(Reference<'a>)) {
    for piece in pieces {
        match piece {
            OpaquePiece::Text(text) => search_text(text.as_bytes(), visit),
            OpaquePiece::Attr(attr) => search(Part::Attr(attr), true, seen, visit),
            OpaquePiece::Operand | OpaquePiece::Region | OpaquePiece::Successor => {}
        }
    }
}

fn search_text<'a>(text: &[u8], visit: &mut dyn FnMut(Reference<'a>)) {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$.".contains(byte);
    for at in (0..text.len()).filter(|&at| text[at] == b'@') {
        let name = match &text[at + 1..] {
            [b'"', rest @ ..] => unquote(rest),
            rest => rest.iter().copied().take_while(is_in_name).collect(),
        };
        visit(Reference::Mention(Attr::string(name)));
    }
}

fn unquote(mut text: &[u8]) -> Vec<u8> {
    let mut name = Vec::new();
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    loop {
        let (byte, length) = match text {
            [] | [b'"', ..] => return name,
            [b'\\', high, low, ..] if let (Some(high), Some(low)) = (digit(high), digit(low)) => {
                ((high * 16 + low) as u8, 3)
            }
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', escaped, ..] => (*escaped, 2),
            [byte, ..] => (*byte, 1),
        };
        name.push(byte);
        text = &text[length..];
    }
}

/// Symbol tables, each built when it is first looked into.
#[derive(Default)]
pub(crate) struct Tables(FxHashMap<OpId, FxHashMap<Attr, OpId>>);

impl Tables {
    fn get(&mut self, table: Op, name: &Attr) -> Option<OpId> {
        let symbols = || table.body().ops().filter_map(|op| Some((op.symbol_name()?.clone(), op.id))).collect();
        self.0.entry(table.id).or_insert_with(symbols).get(name).copied()
    }

    /// The op that each name of the path stands for. An op with no definition may be a table or not, so past one of
    /// those the search goes on.
    pub fn resolve(&mut self, from: Op, path: &[Attr]) -> SmallVec<[OpId; 2]> {
        let mut found = SmallVec::new();
        let own = Some(from).filter(|op| op.block().is_none());
        for table in own.into_iter().chain(from.ancestors()).filter(|op| op.def().might_have(Traits::SYMBOL_TABLE)) {
            let mut owner = table;
            found.extend(path.iter().map_while(|name| {
                owner = from.segment.op(self.get(owner, name)?);
                Some(owner.id)
            }));
            if table.def().declared().has(Traits::SYMBOL_TABLE) {
                break;
            }
        }
        found
    }

    /// The op that the reference surely names.
    pub fn target(&mut self, from: Op, reference: &Attr) -> Option<OpId> {
        let path = reference.as_symbol_path()?;
        let found = self.resolve(from, path);
        crate::require(found.len() == path.len())?;
        found.last().copied()
    }

    /// The function that a direct call names.
    pub fn callee(&mut self, call: Op) -> Option<OpId> {
        self.target(call, call.attr(call.def().get::<mlir_core::def::Call>()?.callee)?)
    }
}

pub(crate) fn is_symbol(op: Op) -> bool {
    op.has(Traits::SYMBOL) && op.symbol_name().is_some()
}

/// Whether every reference to this symbol must be inside `root`.
pub(crate) fn is_hidden(symbol: Op, root: Op) -> bool {
    let is_private = |op: Op| op.stored_attr("sym_visibility").and_then(Attr::as_str) == Some("private");
    let closes = |table: Op| table.block().is_none() || !is_symbol(table) || is_private(table);
    let mut tables = symbol.ancestors().take_while(|table| root.contains(*table));
    is_symbol(symbol) && symbol != root && !symbol.is_public() && (is_private(symbol) || tables.any(closes))
}

pub(crate) fn is_function(op: Op) -> bool {
    op.has(Traits::FUNCTION) && !op.body().is_empty()
}
