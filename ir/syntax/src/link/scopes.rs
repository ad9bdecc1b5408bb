//! Which names are in scope.

use mlir_core::{BlockId, Key, RegionId};

use super::local::RegionEntry;
use super::{EventKey, Linker};
use crate::NameId;

/// What a name stands for, as long as the scope that it was made in is open.
#[derive(Clone, Copy, Default)]
pub(super) struct Binding {
    pub(super) definition: EventKey,
    /// The serial and the depth of that scope.
    pub(super) serial: u32,
    pub(super) depth: u16,
    /// Which of the region's blocks; zero for the entry, which dominates the others. All later ones share the highest.
    pub(super) block_number: u16,
}

/// A region that the linker is in.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    /// Unique, and higher for a scope that opens later.
    pub(super) serial: u32,
    pub(super) region: Key<RegionId>,
    /// The block of its latest label.
    pub(super) labelled_block: Option<Key<BlockId>>,
    pub(super) block_number: u32,
    /// The depth of the nearest region that is isolated from above.
    pub(super) isolated_depth: u32,
    /// The depth of the nearest region whose names may hide those around it.
    pub(super) shadowing_depth: u32,
    pub(super) last_piece: Key<RegionId>,
    /// Where its own entries begin in the linker's stacks.
    first_label: usize,
    first_branch: usize,
    first_hidden: usize,
}

impl Linker<'_> {
    #[inline]
    pub(super) fn scope(&self) -> &Scope {
        self.scopes.last().expect("a section opens a scope")
    }

    pub(super) fn scope_mut(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("a section opens a scope")
    }

    #[inline]
    pub(super) fn next_serial(&mut self) -> u32 {
        self.last_serial += 1;
        self.last_serial
    }

    /// What the name stands for here, and the scope that defines it.
    #[inline]
    pub(super) fn visible(&self, name: NameId) -> Option<(Binding, &Scope)> {
        let binding = self.bindings[name.index()];
        let scope = self.scopes.get(binding.depth as usize)?;
        (scope.serial == binding.serial).then_some((binding, scope))
    }

    #[inline]
    pub(super) fn bind(&mut self, name: NameId, definition: EventKey) {
        let scope = self.scope();
        self.bindings[name.index()] = Binding {
            definition,
            serial: scope.serial,
            depth: self.scopes.len() as u16 - 1,
            block_number: scope.block_number.try_into().unwrap_or(u16::MAX),
        };
    }

    #[inline]
    pub(super) fn enter(&mut self, segment: u32, entry: RegionEntry) {
        let region = Key { segment, id: entry.region };
        let depth = self.scopes.len() as u32;
        let serial = self.next_serial();
        let outer = self.scopes.last();
        let shadows = entry.shadows || (entry.isolated && self.is_unbalanced);
        self.scopes.push(Scope {
            serial,
            region,
            labelled_block: None,
            block_number: 0,
            isolated_depth: if entry.isolated { depth } else { outer.map_or(0, |outer| outer.isolated_depth) },
            shadowing_depth: if shadows { depth } else { outer.map_or(0, |outer| outer.shadowing_depth) },
            last_piece: region,
            first_label: self.labels.len(),
            first_branch: self.branches.len(),
            first_hidden: self.hidden.len(),
        });
        if entry.unread {
            self.bind_mentions(region);
        }
    }

    /// Any name in the text of an op that we cannot read may declare an argument of its region.
    fn bind_mentions(&mut self, Key { segment, id }: Key<RegionId>) {
        let data = self.data[segment as usize];
        let Some(op) = data.ir.region(id).op() else { return };
        for index in op.operands().filter_map(|operand| operand.placeholder_tag()) {
            let name = data.events[index as usize].name;
            if let Some((outer, _)) = self.visible(name) {
                self.hidden.push((name, outer));
            }
            self.bind(name, EventKey { segment, index });
        }
    }

    pub(super) fn exit(&mut self) {
        let scope = self.scopes.pop().expect("each region is entered first");
        for (name, binding) in self.hidden.drain(scope.first_hidden..).rev() {
            self.bindings[name.index()] = binding;
        }
        if self.labels.len() > scope.first_label || self.branches.len() > scope.first_branch {
            let labels = self.labels.split_off(scope.first_label);
            let branches = self.branches.split_off(scope.first_branch);
            self.link_blocks(&labels, &branches);
        }
    }
}
