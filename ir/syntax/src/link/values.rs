//! Links the uses of values to their definitions.

use mlir_core::{BlockId, Key, Type, ValueId};

use super::{EventKey, Linker, NOWHERE, OpenUse};
use crate::NameId;
use crate::segment::EventKind;

/// A use that came before any definition.
#[derive(Clone, Copy)]
pub(super) struct ForwardUse {
    pub(super) event: EventKey,
    /// Of the latest scope to have opened. The use is within each scope that is still open and no younger.
    serial: u32,
    block: Option<Key<BlockId>>,
    /// Of the isolated scope that it is in.
    pub(super) isolated_serial: u32,
}

impl Linker<'_> {
    /// Returns the definition, if that is known by now.
    #[inline]
    pub(super) fn use_value(&mut self, key: EventKey, used: OpenUse) -> EventKey {
        let Some((binding, defining_scope)) = self.visible(used.name) else {
            self.wait_for_definition(key, used.name);
            return NOWHERE;
        };
        let respects_isolation = u32::from(binding.depth) >= self.scope().isolated_depth;
        let surely_dominates =
            binding.block_number == 0 || u32::from(binding.block_number) == defining_scope.block_number;
        if !(used.soft || (respects_isolation && surely_dominates)) {
            self.links.suspects.push(key);
        }
        if self.check_use(key, binding.definition, used.ty, used.number) { binding.definition } else { NOWHERE }
    }

    fn wait_for_definition(&mut self, key: EventKey, name: NameId) {
        let forward = ForwardUse {
            event: key,
            serial: self.last_serial,
            block: self.current_block(),
            isolated_serial: self.scopes[self.scope().isolated_depth as usize].serial,
        };
        self.forward_uses.entry(name).or_default().push(forward);
    }

    /// Checks a use of `%name#number` against its definition. Returns whether that has such a result at all.
    #[inline]
    fn check_use(&mut self, key: EventKey, definition: EventKey, used_type: Type, number: u16) -> bool {
        let number = u32::from(number);
        // A name in the text of an opaque op says nothing of its type.
        let EventKind::Define { first, count } = self.event(definition).kind else { return true };
        if number >= count {
            self.report_invalid_result_number(key, definition);
            return false;
        }
        let value = ValueId::from_u32(first.as_u32() + number);
        let defined_type = self.data[definition.segment as usize].ir.value(value).ty();
        if used_type.surely_differs(defined_type) {
            self.report_mismatch(key, definition, used_type, defined_type, number);
        }
        true
    }

    #[inline]
    pub(super) fn define(&mut self, key: EventKey, name: NameId) {
        if let Some((earlier, _)) = self.visible(name) {
            self.hidden.push((name, earlier));
            self.check_redefinition(key, earlier);
        }
        self.bind(name, key);
        if !self.forward_uses.is_empty() {
            self.link_forward_uses(key, name);
        }
    }

    /// Links the earlier uses that are within the region of this definition.
    fn link_forward_uses(&mut self, definition: EventKey, name: NameId) {
        let serial = self.scope().serial;
        let Some(waiting) = self.forward_uses.get_mut(&name) else { return };
        let first_inside = waiting.partition_point(|forward| forward.serial < serial);
        let inside = waiting.split_off(first_inside);
        if waiting.is_empty() {
            self.forward_uses.remove(&name);
        }

        for forward in inside {
            let EventKind::Use { value, number, user, soft, .. } = self.event(forward.event).kind else { continue };
            let ir = &self.data[forward.event.segment as usize].ir;
            // Before its definition in one block, a name in the header of a region is that region's argument.
            let may_declare_argument = soft && ir.op(user).regions().len() > 0;
            if may_declare_argument && (forward.block == self.current_block() || forward.serial > serial) {
                continue;
            }
            if self.check_use(forward.event, definition, ir.value(value).ty(), number) {
                self.set_target(forward.event, definition);
                if !soft {
                    self.links.suspects.push(forward.event);
                }
            }
        }
    }
}
