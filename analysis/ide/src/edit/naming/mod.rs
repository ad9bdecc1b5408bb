//! Names the values and blocks of a changed workpiece.
//!
//! What stayed keeps its name, a replacement takes over the name of what it replaced, and a copy keeps its original's.
//! So each value first *claims* a name. Where claims collide, the one with the better right gets it, and the others get
//! fresh names.

mod claims;
mod taken;

use mlir_core::{Block, BlockId, Key, Region, Value, ValueId};
use mlir_syntax::{EventKind, PrintedNames, ResultNames, Span, View};
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use taken::TakenNames;

use super::Workpiece;
use super::align::{Alignment, Item};

/// `%name`, or `%name#1`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ValueName {
    name: String,
    /// Its position in a group of results that share the name.
    member: Option<u32>,
}

/// How the document spells one value, and where.
pub(super) struct Spelling {
    pub(super) name: ValueName,
    pub(super) span: Span,
}

pub(super) struct Names {
    /// Of the originals.
    pub(super) old_values: FxHashMap<ValueId, Spelling>,
    pub(super) old_labels: FxHashMap<BlockId, Span>,
    /// Of the values as they now are. A result that is never mentioned may have none.
    pub(super) values: FxHashMap<ValueId, ValueName>,
    /// The same for the printer, with the blocks'.
    pub(super) printed: PrintedNames,
}

/// The name that the op's dialect gives a result, with its `%`.
pub(crate) fn suggested_name(value: Value) -> Option<String> {
    let op = value.defining_op()?;
    let ResultNames(name_results) = op.def().get()?;
    let mut found = None;
    name_results(op, &mut |result, name| {
        if found.is_none() && result == value && !name.is_empty() {
            found = Some(format!("%{name}"));
        }
    });
    let is_one_token = |name: &String| mlir_syntax::tokens(name).next().is_some_and(|token| token.text == name);
    found.filter(is_one_token)
}

impl Names {
    pub(super) fn assign(piece: &Workpiece, view: &View, alignment: &Alignment) -> Self {
        let mut names = Self {
            old_values: FxHashMap::default(),
            old_labels: FxHashMap::default(),
            values: FxHashMap::default(),
            printed: PrintedNames::empty(&piece.ir),
        };
        let value_segments = piece.values.values().map(|key| key.segment);
        let segments: FxHashSet<u32> = value_segments.chain(piece.blocks.values().map(|key| key.segment)).collect();
        for segment in segments {
            names.read_old_names(piece, segment);
        }

        names.name_values(piece, view, alignment);
        piece.ir.op(piece.root).walk(&mut |op| {
            for region in op.regions() {
                names.name_blocks(piece, alignment, region);
            }
        });
        names
    }

    fn read_old_names(&mut self, piece: &Workpiece, segment: u32) {
        let Workpiece { document, mapping, .. } = piece;
        let placed = &document.parse.segments[segment as usize];
        for event in &placed.data.events {
            let span = event.span.shifted(placed.start);
            let spelling =
                |member| Spelling { name: ValueName { name: document.slice(span).into_owned(), member }, span };
            match event.kind {
                EventKind::Define { first, count } => {
                    for index in 0..count {
                        let key = Key { segment, id: ValueId::from_u32(first.as_u32() + index) };
                        if let Some(&copy) = mapping.values.get(&key).or_else(|| mapping.captured.get(&key)) {
                            self.old_values.insert(copy, spelling((count > 1).then_some(index)));
                        }
                    }
                }
                // A use that links to no definition stands for the value itself.
                EventKind::Use { value, number, .. } => {
                    if let Some(&copy) = mapping.captured.get(&Key { segment, id: value }) {
                        self.old_values.insert(copy, spelling((number > 0).then_some(number.into())));
                    }
                }
                EventKind::Label(id) | EventKind::Branch(id) => {
                    if let Some(&copy) = mapping.blocks.get(&Key { segment, id }) {
                        self.old_labels.insert(copy, span);
                    }
                }
                _ => {}
            }
        }
    }

    fn name_values(&mut self, piece: &Workpiece, view: &View, alignment: &Alignment) {
        // What is defined outside the workpiece cannot be renamed.
        for captured in piece.mapping.captured.values() {
            if let Some(old) = self.old_values.get(captured) {
                self.values.insert(*captured, old.name.clone());
            }
        }
        for claim in claims::settled(piece, view, alignment, &self.old_values) {
            for &twin in &claim.twins {
                self.values.insert(twin, ValueName { name: claim.name.clone(), member: None });
            }
            let is_group = claim.values.len() > 1;
            for (&value, index) in claim.values.iter().zip(0..) {
                self.values.insert(value, ValueName { name: claim.name.clone(), member: is_group.then_some(index) });
            }
        }
        for (&value, ValueName { name, member }) in &self.values {
            self.printed.set_value(value, name, *member);
        }
    }

    /// A block keeps its original's label unless another has that, and those that stayed choose first.
    fn name_blocks(&mut self, piece: &Workpiece, alignment: &Alignment, region: Region) {
        let is_undefined = |block: &Block| block.region().is_none();
        let undefined = region.blocks().flat_map(Block::successors).filter(is_undefined);
        let mut blocks: Vec<Block> = region.blocks().chain(undefined).collect();
        blocks.sort_by_key(|block| !alignment.stays(Item::Label(block.id)));

        let old_label = |block: &Block| {
            let span = self.old_labels.get(&alignment.origin_of_block(block.id)?)?;
            Some(piece.document.slice(*span).into_owned())
        };
        let old_labels: FxHashSet<String> = blocks.iter().filter_map(old_label).collect();
        let mut fresh = (0..).map(|number| format!("^bb{number}")).filter(|name| !old_labels.contains(name));
        let mut given = FxHashSet::default();
        for block in blocks {
            let label = match old_label(&block) {
                Some(old) if is_undefined(&block) || given.insert(old.clone()) => old,
                _ => fresh.next().expect("the numbers never end"),
            };
            self.printed.set_block(block.id, &label);
        }
    }
}
