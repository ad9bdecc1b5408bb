//! Links branches to labels.

use mlir_core::{BlockId, Key};
use rustc_hash::FxHashSet;

use super::scopes::Binding;
use super::{EventKey, Linker};

impl Linker<'_> {
    /// The block that the linker is in.
    pub(super) fn current_block(&self) -> Option<Key<BlockId>> {
        let scope = self.scope();
        scope.labelled_block.or_else(|| {
            let Key { segment, id: region } = scope.region;
            let entry = self.data[segment as usize].ir.region(region).entry()?;
            Some(Key { segment, id: entry.id })
        })
    }

    pub(super) fn begin_block(&mut self, label: EventKey, id: BlockId) {
        let block = Some(Key { segment: label.segment, id });
        // The entry block may have a label too.
        if self.current_block() != block {
            self.scope_mut().block_number += 1;
        }
        self.scope_mut().labelled_block = block;
        self.labels.push(label);
    }

    /// Links one region's branches. A block's name is that region's alone, so its binding gets a serial that no
    /// scope has, and counts only in here.
    pub(super) fn link_blocks(&mut self, labels: &[EventKey], branches: &[EventKey]) {
        let serial = self.next_serial();
        for &label in labels {
            let name = self.event(label).name;
            let earlier = self.bindings[name.index()];
            if earlier.serial == serial {
                self.report_redefined_block(label, earlier.definition);
            } else {
                self.bindings[name.index()] = Binding { definition: label, serial, ..Binding::default() };
            }
        }

        let mut reported = FxHashSet::default();
        for &branch in branches {
            let name = self.event(branch).name;
            let binding = self.bindings[name.index()];
            if binding.serial == serial {
                self.set_target(branch, binding.definition);
            } else if reported.insert(name) {
                self.report_undefined_block(branch, labels);
            }
        }
    }
}
