//! Makes our IR equal to what a child process printed, reusing each op that the child left as it was. Those then keep
//! their text, names and comments.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use mlir_core::def::Traits;
use mlir_core::{Attr, AttrKind, BlockId, NewOp, Op, OpId, Part, Position, Region, RegionId, Types, ValueId};
use mlir_passes::{DroppedAttr, Editor};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// The child saw all of `top`. What it did to `op` is taken, or with a selection, what it did to the functions around that.
pub(super) fn take_back(editor: &mut Editor, top: OpId, op: OpId, output: Op) -> Result<(), String> {
    let mut targets = Vec::new();
    selected_units(editor, editor.op(op), &mut targets);
    if targets.is_empty() {
        return Err("select a function, since this pass cannot be restricted to less".into());
    }
    for target in targets {
        let source =
            counterpart(editor.op(target), top, output).ok_or("its output no longer has the selected function")?;
        if target != top && holds_distinct(source) {
            return Err("run it on the whole module, since its output numbers `distinct` attributes anew".into());
        }
        Graft::new(editor, target, source).run(target, source);
        if target != top {
            add_new_symbols(editor, target, source);
        }
    }
    Ok(())
}

fn holds_distinct(root: Op) -> bool {
    fn search(part: Part, found: &mut bool) {
        *found |= matches!(part, Part::Attr(attr) if matches!(attr.kind(), AttrKind::Distinct { .. }));
        if !*found && part.contents().aliased {
            part.for_each_part(&mut |inner| search(inner, found));
        }
    }
    let mut found = false;
    root.walk(&mut |op| op.attrs().iter().for_each(|(_, value)| search(Part::Attr(value), &mut found)));
    found
}

fn selected_units(editor: &Editor, op: Op, units: &mut Vec<OpId>) {
    let inner = || op.regions().flat_map(|region| region.ops());
    if editor.is_selected(op.id)
        || (!op.has(Traits::SYMBOL_TABLE)
            && inner().next().is_some()
            && inner().all(|inner| editor.is_selected(inner.id)))
    {
        units.push(op.id);
    } else if op.def().might_have(Traits::SYMBOL_TABLE) {
        inner().filter(|inner| inner.regions().len() > 0).for_each(|inner| selected_units(editor, inner, units));
    }
}

fn counterpart<'o>(op: Op, top: OpId, output: Op<'o>) -> Option<Op<'o>> {
    if op.id == top {
        return Some(output);
    }
    let is_like = |other: &Op| other.symbol_name() == op.symbol_name();
    let position = op.parent_region()?.ops().filter(is_like).position(|other| other == op)?;
    counterpart(op.parent()?, top, output)?.region(0).ops().filter(is_like).nth(position)
}

/// Copies the symbols that the function now names and the child made, such as an outlined function.
fn add_new_symbols(editor: &mut Editor, function: OpId, source: Op) {
    fn named(part: Part, names: &mut Vec<Attr>) {
        match part {
            Part::Attr(attr) if let Some(path) = attr.as_symbol_path() => names.extend(path.first().cloned()),
            _ if part.contents().symbols => part.for_each_part(&mut |inner| named(inner, names)),
            _ => {}
        }
    }
    let siblings = editor.op(function).parent_region().into_iter().flat_map(|table| table.ops());
    let (mut known, mut pending): (FxHashSet<Attr>, _) =
        (siblings.filter_map(|op| op.symbol_name().cloned()).collect(), vec![source]);
    while let Some(op) = pending.pop() {
        let mut names = Vec::new();
        op.walk(&mut |op| op.attrs().iter().for_each(|(_, value)| named(Part::Attr(value), &mut names)));
        for name in names.into_iter().filter(|name| known.insert(name.clone())) {
            let Some(symbol) =
                source.parent_region().and_then(|table| table.ops().find(|op| op.symbol_name() == Some(&name)))
            else {
                continue;
            };
            let copy = editor.ir_mut().import_op(symbol, &mut Default::default());
            editor.ir_mut().insert(copy, Position::Before(function));
            pending.push(symbol);
        }
    }
}

struct Graft<'g, 'e> {
    editor: &'g mut Editor<'e>,
    /// By the output's ids: our op, value and block for each.
    reused: FxHashMap<OpId, OpId>,
    values: FxHashMap<ValueId, ValueId>,
    blocks: FxHashMap<BlockId, BlockId>,
}

/// All that must be equal for one op to become another by a change of operands and regions.
fn shape(op: Op) -> u64 {
    FxBuildHasher.hash_one((
        op.name(),
        op.def().standing,
        op.attrs(),
        op.results().types().collect::<Types>(),
        op.regions().len(),
        op.successors().len(),
    ))
}

/// The ops inside, in order, each with a hash of its shape and of all that it is computed from.
fn fingerprints(root: Op) -> Vec<(Op, u64)> {
    let (mut all, mut values) = (Vec::new(), FxHashMap::<ValueId, u64>::default());
    root.walk(&mut |op| {
        let operands: Vec<_> = op.operands().map(|operand| values.get(&operand.id)).collect();
        let own = if op == root { 0 } else { FxBuildHasher.hash_one((shape(op), operands)) };
        let args = op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.args());
        values.extend(
            op.results().chain(args).enumerate().map(|(index, value)| (value.id, FxBuildHasher.hash_one((own, index)))),
        );
        all.extend((op != root).then_some((op, own)));
    });
    all
}

impl<'g, 'e> Graft<'g, 'e> {
    /// Ops that compute the same are paired first, wherever they moved, and the rest by their shapes, in order.
    fn new(editor: &'g mut Editor<'e>, target: OpId, source: Op) -> Self {
        let (ours, theirs) = (fingerprints(editor.op(target)), fingerprints(source));
        let mut waiting = FxHashMap::<u64, VecDeque<Op>>::default();
        ours.iter().for_each(|&(op, print)| waiting.entry(print).or_default().push_back(op));
        let mut pairs: Vec<(Op, Op)> =
            theirs.iter().filter_map(|&(op, print)| Some((op, waiting.get_mut(&print)?.pop_front()?))).collect();
        let (paired, taken): (FxHashSet<OpId>, FxHashSet<OpId>) =
            pairs.iter().map(|(theirs, ours)| (theirs.id, ours.id)).unzip();
        let rest = |all: Vec<_>, done: &FxHashSet<OpId>| {
            all.into_iter()
                .map(|(op, _): (Op, u64)| op)
                .filter(|op| !done.contains(&op.id))
                .map(|op| (op, shape(op)))
                .unzip()
        };
        let (old, old_shapes): (Vec<Op>, Vec<u64>) = rest(ours, &taken);
        let (new, new_shapes): (Vec<Op>, Vec<u64>) = rest(theirs, &paired);
        for run in crate::diff_slices(old_shapes, new_shapes) {
            let is_equal = run.tag() == similar::DiffTag::Equal;
            pairs.extend(
                run.new_range()
                    .zip(run.old_range())
                    .filter(|_| is_equal)
                    .map(|(theirs, ours)| (new[theirs], old[ours])),
            );
        }
        // Hashes may collide.
        let is_alike = |(a, b): &(Op, Op)| {
            a.name() == b.name() && a.attrs() == b.attrs() && a.results().types().eq(b.results().types())
        };
        let reused = pairs.into_iter().filter(is_alike).map(|(theirs, ours)| (theirs.id, ours.id)).collect();
        Self { editor, reused, values: FxHashMap::default(), blocks: FxHashMap::default() }
    }

    fn run(mut self, target: OpId, source: Op) {
        let (kept, old): (FxHashSet<OpId>, _) =
            (self.reused.values().copied().chain([target]).collect(), self.editor.ops_within(target));
        self.note_dropped(&old, source);
        for (name, _) in self.editor.op(target).attrs().to_vec() {
            self.editor.set_attr(target, name, None);
        }
        source.attrs().iter().for_each(|(name, value)| self.editor.set_attr(target, name, Some(value.clone())));
        old.iter().filter(|&&op| op != target).for_each(|&op| self.editor.ir_mut().detach(op));
        self.regions(target, source);
        old.into_iter().filter(|op| !kept.contains(op)).for_each(|op| self.editor.ir_mut().erase(op));
        source.regions().for_each(|region| region.walk(&mut |op| self.connect(op)));
    }

    fn note_dropped(&mut self, old: &[OpId], source: Op) {
        let mut present = FxHashSet::default();
        source.walk(&mut |op| present.extend(op.attrs().iter().map(|(name, _)| *name)));
        let attrs = old.iter().flat_map(|&op| {
            self.editor.op(op).discardable_attrs().map(move |(name, value)| DroppedAttr {
                op,
                name,
                value: value.clone(),
            })
        });
        let dropped: Vec<_> = attrs.filter(|attr| !present.contains(attr.name)).collect();
        self.editor.journal.iter_mut().for_each(|journal| journal.dropped_attrs.extend(dropped.clone()));
    }

    fn regions(&mut self, target: OpId, source: Op) {
        let ours: Vec<RegionId> = self.editor.op(target).regions().map(|region| region.id).collect();
        ours.into_iter().zip(source.regions()).for_each(|(ours, theirs)| self.region(ours, theirs));
    }

    fn region(&mut self, target: RegionId, source: Region) {
        let ir = self.editor.ir_mut();
        let mut old: VecDeque<BlockId> = ir.region(target).blocks().map(|block| block.id).collect();
        old.iter().for_each(|&block| ir.detach_block(block));
        for block in source.blocks() {
            let ours = old
                .pop_front()
                .filter(|&ours| ir.block(ours).args().types().eq(block.args().types()))
                .unwrap_or_else(|| {
                    let new = ir.create_block();
                    block.args().for_each(|argument| _ = ir.add_argument(new, argument.ty(), None));
                    new
                });
            ir.insert_block(ours, target, None);
            self.blocks.insert(block.id, ours);
            self.values.extend(block.args().ids().into_iter().zip(ir.block(ours).args().ids()));
        }
        source.blocks().for_each(|block| block.ops().for_each(|op| self.op(op, self.blocks[&block.id])));
    }

    fn op(&mut self, source: Op, block: BlockId) {
        let (ir, successors) = (self.editor.ir_mut(), source.successors().map(|next| self.blocks[&next.id]));
        let ours = *self.reused.entry(source.id).or_insert_with(|| {
            let (results, attrs) = (source.results().types().collect(), source.attrs().into());
            let regions = source.regions().map(|_| ir.create_region()).collect();
            ir.create_op(
                source.def(),
                &mut NewOp { results, attrs, regions, successors: successors.clone().collect(), ..NewOp::default() },
            )
        });
        successors.enumerate().for_each(|(index, next)| ir.set_successor(ours, index, next));
        ir.insert(ours, Position::End(block));
        self.values.extend(source.results().ids().into_iter().zip(ir.op(ours).results().ids()));
        self.regions(ours, source);
    }

    /// A value that takes another's place as an operand counts as its replacement, and may inherit its name.
    fn connect(&mut self, source: Op) {
        let (ours, ir) = (self.reused[&source.id], self.editor.ir_mut());
        let new: Vec<ValueId> = source
            .operands()
            .map(|operand| *self.values.entry(operand.id).or_insert_with(|| ir.placeholder_value(operand.ty(), 0)))
            .collect();
        let old = ir.op(ours).operands().ids();
        ir.set_operands(ours, &new);
        if let Some(journal) = self.editor.journal.as_mut().filter(|_| old.len() == new.len()) {
            journal.replaced.extend(old.into_iter().zip(new).filter(|(old, new)| old != new));
        }
    }
}
