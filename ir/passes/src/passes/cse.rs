//! Replaces an op by an equivalent one that has surely run.

use std::hash::{BuildHasher, Hash, Hasher};

use mlir_core::def::{EffectKind, Traits};
use mlir_core::verify::Dominance;
use mlir_core::{BlockId, Location, Op, OpId, RegionId};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};

use crate::effects::all_effects;
use crate::equivalence::{interchangeable, telling_attrs};
use crate::{AltersBody, Editor, PassError, is_effect_free, is_removable};

/// Returns whether anything changed.
pub(crate) fn run(editor: &mut Editor, root: OpId) -> Result<bool, PassError> {
    let mut cse = Cse::default();
    editor.regions(root).into_iter().try_for_each(|region| cse.region(editor, region))?;
    // Erasing them sooner would make their operands look dead too, which upstream leaves for the next run.
    for &op in &cse.doomed {
        editor.erase(op);
    }
    Ok(!cse.doomed.is_empty())
}

struct Known {
    op: OpId,
    hash: u64,
    /// The earlier entry with the same hash.
    shadowed: Option<usize>,
    /// How many ops that may write came before it in its block.
    writes: usize,
}

#[derive(Default)]
struct Cse {
    /// The ops that dominate the present one, outermost first.
    known: Vec<Known>,
    latest: FxHashMap<u64, usize>,
    /// Entries before this one are outside an op that is isolated or alters its body.
    floor: usize,
    /// In a graph region an op may come after its users, which must not change once they are known.
    known_in_graphs: FxHashSet<OpId>,
    doomed: Vec<OpId>,
}

impl Cse {
    fn region(&mut self, editor: &mut Editor, id: RegionId) -> Result<(), PassError> {
        let region = editor.ir.region(id);
        let base = self.known.len();
        let has_dominance = region.has_dominance();
        let mut children: FxHashMap<BlockId, Vec<BlockId>> = FxHashMap::default();
        if region.only_block().is_none() {
            for (block, dominator) in Dominance::default().blocks(region).into_iter().skip(1).rev() {
                children.entry(dominator.id).or_default().push(block.id);
            }
        }
        let mut pending = smallvec::SmallVec::<[_; 4]>::from_iter(region.entry().map(|entry| (entry.id, base)));
        while let Some((block, dominating)) = pending.pop() {
            self.forget_from(dominating);
            self.block(editor, block, has_dominance)?;
            pending.extend(children.remove(&block).into_iter().flatten().map(|child| (child, self.known.len())));
        }
        self.forget_from(base);
        Ok(())
    }

    fn forget_from(&mut self, count: usize) {
        for Known { hash, shadowed, .. } in self.known.drain(count..).rev() {
            match shadowed {
                Some(index) => self.latest.insert(hash, index),
                None => self.latest.remove(&hash),
            };
        }
    }

    fn block(&mut self, editor: &mut Editor, block: BlockId, has_dominance: bool) -> Result<(), PassError> {
        editor.check_cancelled()?;
        let mut next = editor.ir.block(block).first_op().map(|op| op.id);
        let mut writes = 0;
        while let Some(id) = next {
            if editor.op(id).regions().len() > 0 {
                let floor = self.floor;
                let def = editor.op(id).def();
                if def.might_have(Traits::ISOLATED) || def.get::<AltersBody>().is_some() {
                    self.floor = self.known.len();
                }
                editor.regions(id).into_iter().try_for_each(|region| self.region(editor, region))?;
                self.floor = floor;
            }
            self.op(editor, id, writes, has_dominance);
            let op = editor.op(id);
            if !all_effects(op, &mut |_, effect| effect.kind != EffectKind::Write) {
                writes += 1;
            }
            next = op.next().map(|op| op.id);
        }
        Ok(())
    }

    fn op(&mut self, editor: &mut Editor, id: OpId, writes: usize, has_dominance: bool) {
        let op = editor.op(id);
        if op.def().might_have(Traits::TERMINATOR) || op.has(Traits::SYMBOL) || !editor.may_move(id) {
            return;
        }
        if op.is_unused() && is_removable(op) {
            return self.doomed.push(id);
        }
        let reads = !is_effect_free(op);
        let only_reads =
            || !op.has(Traits::RECURSIVE_EFFECTS) && all_effects(op, &mut |_, effect| effect.kind == EffectKind::Read);
        if (reads && !only_reads()) || op.regions().any(|region| region.blocks().nth(1).is_some()) {
            return;
        }
        let hash = hash_of(op);
        let shadowed = self.latest.get(&hash).copied();
        // A read sees the same memory only if nothing may have written since.
        let is_current =
            |known: &&Known| !reads || (known.writes == writes && editor.op(known.op).block() == op.block());
        if let Some(known) = self.find_equivalent(editor, op, shadowed).filter(is_current) {
            return self.merge(editor, id, known.op, has_dominance);
        }

        self.latest.insert(hash, self.known.len());
        self.known.push(Known { op: id, hash, shadowed, writes });
        if !has_dominance {
            self.known_in_graphs.insert(id);
        }
    }

    /// The latest known op that equals this one. `latest` is the last entry with its hash.
    fn find_equivalent(&self, editor: &Editor, op: Op, latest: Option<usize>) -> Option<&Known> {
        let depends_on_parent = op.def().get::<crate::DependsOnParent>().is_some();
        let can_replace =
            |other: Op| (!depends_on_parent || other.parent() == op.parent()) && interchangeable(other, op);
        let same_hash = std::iter::successors(latest, |&index| self.known[index].shadowed);
        let mut visible = same_hash.take_while(|&index| index >= self.floor).map(|index| &self.known[index]);
        visible.find(|known| can_replace(editor.op(known.op)))
    }

    fn merge(&mut self, editor: &mut Editor, op: OpId, earlier: OpId, has_dominance: bool) {
        for (old, new) in editor.op(op).results().ids().into_iter().zip(editor.op(earlier).results().ids()) {
            if has_dominance {
                editor.replace_uses(old, new);
            } else {
                let uses = editor.ir.value(old).uses().map(|found| (found.op.id, found.index));
                let free: Vec<_> = uses.filter(|(user, _)| !self.known_in_graphs.contains(user)).collect();
                for (user, index) in free {
                    editor.set_operand(user, index, new);
                }
            }
        }
        if editor.op(earlier).location().and_then(|location| location.as_location()) == Some(&Location::Unknown) {
            editor.ir.set_location(earlier, editor.op(op).location().cloned());
        }
        if editor.op(op).is_unused() {
            editor.note_replaced(op, Some(earlier));
            self.doomed.push(op);
        }
    }
}

fn hash_of(op: Op) -> u64 {
    let mut hasher = FxHasher::default();
    let mut add = |op: Op, inside: Option<mlir_core::Block>| {
        op.name().hash(&mut hasher);
        for (_, value) in telling_attrs(op) {
            value.hash(&mut hasher);
        }
        for ty in op.results().types() {
            ty.hash(&mut hasher);
        }
        // A sum, so that the order of commutative operands does not count.
        let operands = op.operands().filter(|operand| inside.is_none() || operand.block() != inside);
        let hashes = operands.map(|operand| FxBuildHasher.hash_one(operand.id));
        hasher.write_u64(hashes.fold(0, |sum: u64, hash| sum.wrapping_add(hash.wrapping_mul(hash | 1))));
    };
    add(op, None);
    for inner in op.regions().flat_map(|region| region.ops()) {
        add(inner, inner.block());
    }
    hasher.finish()
}
