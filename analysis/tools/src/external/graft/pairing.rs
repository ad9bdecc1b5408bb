//! Finds which ops of the child's output are ops of ours.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use mlir_core::{Op, OpId, Types, ValueId};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use similar::DiffTag;

struct Pair<'ours, 'theirs> {
    ours: Op<'ours>,
    theirs: Op<'theirs>,
}

impl Pair<'_, '_> {
    /// Hashes may collide.
    fn is_alike(&self) -> bool {
        let Self { ours, theirs } = self;
        ours.name() == theirs.name()
            && ours.attrs() == theirs.attrs()
            && ours.results().types().eq(theirs.results().types())
    }
}

/// For the ops inside `theirs`, the op inside `ours` that each can be made from.
///
/// Ops that compute the same are paired first, wherever they moved, and the rest by their shapes, in order.
pub(super) fn reusable_ops(ours: Op, theirs: Op) -> FxHashMap<OpId, OpId> {
    let ours = fingerprints(ours);
    let theirs = fingerprints(theirs);
    let mut pairs = pair_by_fingerprint(&ours, &theirs);

    let our_rest = unpaired(&ours, pairs.iter().map(|pair| pair.ours.id).collect());
    let their_rest = unpaired(&theirs, pairs.iter().map(|pair| pair.theirs.id).collect());
    pairs.extend(pair_by_shape(&our_rest, &their_rest));

    pairs.into_iter().filter(Pair::is_alike).map(|pair| (pair.theirs.id, pair.ours.id)).collect()
}

fn pair_by_fingerprint<'o, 't>(ours: &[(Op<'o>, u64)], theirs: &[(Op<'t>, u64)]) -> Vec<Pair<'o, 't>> {
    let mut waiting = FxHashMap::<u64, VecDeque<Op>>::default();
    for &(op, fingerprint) in ours {
        waiting.entry(fingerprint).or_default().push_back(op);
    }
    let mut pairs = Vec::new();
    for &(theirs, fingerprint) in theirs {
        if let Some(ours) = waiting.get_mut(&fingerprint).and_then(VecDeque::pop_front) {
            pairs.push(Pair { ours, theirs });
        }
    }
    pairs
}

fn unpaired<'a>(all: &[(Op<'a>, u64)], paired: FxHashSet<OpId>) -> Vec<Op<'a>> {
    all.iter().map(|&(op, _)| op).filter(|op| !paired.contains(&op.id)).collect()
}

fn pair_by_shape<'o, 't>(ours: &[Op<'o>], theirs: &[Op<'t>]) -> Vec<Pair<'o, 't>> {
    let shapes = |ops: &[Op]| ops.iter().map(|&op| shape(op)).collect::<Vec<u64>>();
    let mut pairs = Vec::new();
    for run in crate::diff_slices(shapes(ours), shapes(theirs)) {
        if run.tag() == DiffTag::Equal {
            let equal = ours[run.old_range()].iter().zip(&theirs[run.new_range()]);
            pairs.extend(equal.map(|(&ours, &theirs)| Pair { ours, theirs }));
        }
    }
    pairs
}

/// All that must be equal for one op to become another by a change of operands and regions.
fn shape(op: Op) -> u64 {
    let result_types: Types = op.results().types().collect();
    FxBuildHasher.hash_one((
        op.name(),
        op.def().standing,
        op.attrs(),
        result_types,
        op.regions().len(),
        op.successors().len(),
    ))
}

/// The ops inside, in order, each with a hash of its shape and of all that it is computed from.
fn fingerprints(root: Op) -> Vec<(Op, u64)> {
    let mut of_ops = Vec::new();
    let mut of_values = FxHashMap::<ValueId, u64>::default();
    root.walk(&mut |op| {
        // A change to the root's own attributes must not change all that is computed from its arguments.
        let mut fingerprint = 0;
        if op != root {
            let operands: Vec<_> = op.operands().map(|operand| of_values.get(&operand.id)).collect();
            fingerprint = FxBuildHasher.hash_one((shape(op), operands));
            of_ops.push((op, fingerprint));
        }
        let arguments = op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.args());
        for (index, value) in op.results().chain(arguments).enumerate() {
            of_values.insert(value.id, FxBuildHasher.hash_one((fingerprint, index)));
        }
    });
    of_ops
}
