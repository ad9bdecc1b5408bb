//! Inlines one call.

use std::sync::Arc;

use mlir_core::def::{BlockCount, Call, OpDef, Standing, Traits};
use mlir_core::{Attr, Location, Name, NewOp, Op, OpId, Position, Region, RegionId, Template, Type, ValueId, Values};

use super::graph::CallGraph;
use super::{Inliner, MAX_DEPTH, Refusal};
use crate::symbols::is_function;
use crate::{Editor, Inlining, Site, is_effect_free};

/// Whether the op's region cannot take more blocks.
pub fn must_stay_one_block(op: Op) -> bool {
    let Some((region, parent)) = op.parent_region().zip(op.parent()) else { return true };
    let declared = parent.def().regions.get(region.index()).or(parent.def().regions.last());
    parent.def().might_have(Traits::SINGLE_BLOCK)
        || parent.has(Traits::GRAPH_REGIONS)
        || declared.is_some_and(|def| matches!(def.blocks, BlockCount::Exactly(_) | BlockCount::AtMost(_)))
}

/// The return of a body that is one block.
fn only_return(body: Region<'_>) -> Option<Op<'_>> {
    body.only_block()?.last_op().filter(|last| last.has(Traits::RETURN_LIKE))
}

fn returns(body: Region<'_>) -> impl Iterator<Item = Op<'_>> {
    body.blocks().filter_map(|block| block.last_op()).filter(|last| last.has(Traits::RETURN_LIKE))
}

fn depth(region: Region) -> usize {
    1 + region.ops().flat_map(Op::regions).map(depth).max().unwrap_or(0)
}

fn rules(editor: &Editor, op: Op) -> Option<Inlining> {
    editor.dialect(op.def().dialect())?.extensions.get().copied()
}

/// The branch that takes the place of this return in a body of several blocks.
fn branch_for(editor: &Editor, exit: Op) -> Option<Arc<OpDef>> {
    editor.def(rules(editor, exit)?.branch?)
}

/// The name of the first op in the body that may not go to the site.
fn first_refused_op(editor: &Editor, site: &Site) -> Option<Name> {
    let Site { call, body, .. } = *site;
    let table = |op: Op| op.ancestors().find(|op| op.has(Traits::SYMBOL_TABLE)).map(|table| table.id);
    let changes_table = body.op().is_some_and(|callee| table(callee) != table(call));
    let mut refused = None;
    body.walk(&mut |op| {
        let is_allowed = match rules(editor, op) {
            _ if op.def().standing != Standing::Defined => false,
            // Its symbols would mean something else, or nothing.
            _ if changes_table && op.attrs().iter().any(|(_, attr)| attr.contents().symbols) => false,
            Some(rules) => (rules.op)(op, site),
            None => is_effect_free(op) && op.regions().len() == 0 && op.def().parents.is_empty(),
        };
        let needs_branch =
            op.has(Traits::RETURN_LIKE) && op.parent_region() == Some(body) && only_return(body).is_none();
        if !is_allowed || (needs_branch && branch_for(editor, op).is_none()) {
            refused.get_or_insert(op.name());
        }
    });
    refused
}

/// Puts the blocks of `body` in place of the call, which it erases. Returns become branches where they must.
pub fn splice_body(editor: &mut Editor, call: OpId, body: RegionId) -> Result<(), Refusal> {
    let op = editor.op(call);
    let region = editor.ir.region(body);
    let entry = region.entry().ok_or(Refusal::NoBody)?.id;
    if let Some(exit) = only_return(region) {
        let results = exit.operands().ids();
        editor.erase(exit.id);
        editor.inline_block(entry, Position::Before(call), &[]);
        editor.replace(call, &results);
        return Ok(());
    }
    let mut exits = Vec::new();
    for exit in returns(region) {
        exits.push((exit.id, branch_for(editor, exit).ok_or(Refusal::Op(exit.name()))?));
    }

    // The ops after the call move to a new block, whose arguments stand for the results.
    let head = op.block().ok_or(Refusal::NotACall)?.id;
    let home = op.parent_region().ok_or(Refusal::NotACall)?.id;
    let location = op.location().cloned();
    let types: Vec<Type> = op.results().types().collect();
    let rest = editor.split_block(call);
    let results: Vec<ValueId> =
        types.into_iter().map(|ty| editor.ir.add_argument(rest, ty, location.clone())).collect();
    editor.replace(call, &results);
    for (exit, branch) in exits {
        let operands = editor.op(exit).operands().ids();
        let location = editor.op(exit).location().cloned();
        editor.set_cursor(Position::Before(exit));
        editor.create(
            &branch,
            &mut NewOp { operands, successors: [rest].into_iter().collect(), location, ..NewOp::default() },
        );
        editor.erase(exit);
    }
    editor.inline_block(entry, Position::End(head), &[]);
    editor.move_blocks(body, home, Some(rest));
    Ok(())
}

/// The calls of the whole IR that the op is in.
fn graph_around(op: Op) -> CallGraph {
    let mut graph = CallGraph::new(op.ancestors().last().unwrap_or(op));
    graph.bottom_up();
    graph
}

/// Where the inlined ops come from.
pub(super) enum Source<'a> {
    Copy(&'a Template),
    /// The body itself, which is not needed again.
    Original,
}

impl Inliner {
    /// Inlines these calls, and none of those that come with the bodies. The callees are left as they are.
    pub fn inline_calls(&self, editor: &mut Editor, calls: &[OpId]) -> Vec<Result<(), Refusal>> {
        let Some(&first) = calls.first() else { return Vec::new() };
        let mut graph = graph_around(editor.op(first));
        calls.iter().map(|&call| self.inline_call(editor, &mut graph, call)).collect()
    }

    fn inline_call(&self, editor: &mut Editor, graph: &mut CallGraph, call: OpId) -> Result<(), Refusal> {
        let op = editor.op(call);
        let interface = op.def().get::<Call>().ok_or(Refusal::NotACall)?;
        op.attr(interface.callee).ok_or(Refusal::Indirect)?;
        let callee = editor.op(graph.tables.callee(op).ok_or(Refusal::CalleeNotFound)?);
        if !is_function(callee) {
            return Err(Refusal::NoBody);
        }
        let body = callee.body().id;
        let arguments = op.group_range(interface.arguments);
        self.inline_copy(editor, graph, call, body, arguments)
    }

    /// Replaces any op by a copy of any region, whose arguments are those of the op's operands.
    pub fn inline_region(
        &self,
        editor: &mut Editor,
        call: OpId,
        body: RegionId,
        arguments: std::ops::Range<usize>,
    ) -> Result<(), Refusal> {
        let graph = graph_around(editor.op(call));
        self.inline_copy(editor, &graph, call, body, arguments)
    }

    fn inline_copy(
        &self,
        editor: &mut Editor,
        graph: &CallGraph,
        call: OpId,
        body: RegionId,
        arguments: std::ops::Range<usize>,
    ) -> Result<(), Refusal> {
        let site = Site {
            call: editor.op(call),
            arguments: editor.op(call).operands().slice(arguments),
            body: editor.ir.region(body),
            is_in_recursion: graph.is_in_recursion(editor.op(call)),
        };
        self.check(editor, &site)?;
        let template = Template::of_region(site.body);
        let arguments = site.arguments.ids();
        self.inline(editor, call, body, &arguments, Source::Copy(&template)).map(|_| ())
    }

    pub(super) fn check(&self, editor: &Editor, site: &Site) -> Result<(), Refusal> {
        let Site { call, body, .. } = *site;
        let parent = call.parent().ok_or(Refusal::NotACall)?;
        let refuse_if = |condition: bool, refusal| if condition { Err(refusal) } else { Ok(()) };
        let differ = |a: Values, b: Values| {
            a.len() != b.len() || a.types().zip(b.types()).any(|(a, b)| a != b && a != Type::UNKNOWN)
        };
        refuse_if(body.is_empty(), Refusal::NoBody)?;
        refuse_if(!editor.may_move(call.id), Refusal::NotSelected)?;
        refuse_if(call.has(Traits::TERMINATOR), Refusal::Terminator)?;
        let returns_differ = returns(body).any(|exit| differ(exit.operands(), call.results()));
        refuse_if(differ(site.arguments.clone(), body.args()) || returns_differ, Refusal::SignatureMismatch)?;
        // That can be in a graph region or an unreachable block.
        let feeds_itself = site.arguments.clone().any(|argument| argument.defining_op() == Some(call));
        refuse_if(feeds_itself, Refusal::Op(call.name()))?;
        let is_call = call.def().get::<Call>().is_some();
        refuse_if(is_call && !rules(editor, call).is_some_and(|rules| (rules.call)(site)), Refusal::Forbidden)?;
        let has_room = only_return(body).is_some() || self.can_handle_multiple_blocks || !must_stay_one_block(call);
        refuse_if(!has_room, Refusal::MultipleBlocks(parent.name()))?;
        refuse_if(!rules(editor, parent).is_some_and(|rules| (rules.into)(site)), Refusal::Destination(parent.name()))?;
        refuse_if(call.ancestors().count() + depth(body) > MAX_DEPTH, Refusal::TooDeep)?;

        match first_refused_op(editor, site) {
            Some(name) => Err(Refusal::Op(name)),
            None => Ok(()),
        }
    }

    /// Inlines a call that passed [`check`](Self::check), and returns the ops that came in.
    pub(super) fn inline(
        &self,
        editor: &mut Editor,
        call: OpId,
        body: RegionId,
        arguments: &[ValueId],
        source: Source,
    ) -> Result<Vec<OpId>, Refusal> {
        let copy = editor.ir.create_region();
        let substitutions: Vec<_> =
            editor.ir.region(body).args().ids().into_iter().zip(arguments.iter().copied()).collect();
        match source {
            Source::Copy(template) => editor.instantiate(template, copy, &substitutions),
            Source::Original => {
                for (old, new) in substitutions {
                    editor.replace_uses(old, new);
                }
                editor.move_blocks(body, copy, None);
            }
        }
        let mut ops = Vec::new();
        editor.ir.region(copy).walk(&mut |op| ops.push(op.id));
        if let Some(caller) = editor.op(call).location().filter(|at| at.as_location() != Some(&Location::Unknown)) {
            mark_call_site(editor, &ops, &caller.clone());
        }
        let placed = match &self.clone {
            Some(clone) => clone(editor, call, copy),
            None => splice_body(editor, call, copy),
        };
        if let Err(refusal) = placed {
            for &op in ops.iter().rev() {
                editor.erase(op);
            }
            return Err(refusal);
        }
        editor.note_replaced(call, None);
        Ok(ops)
    }
}

fn mark_call_site(editor: &mut Editor, ops: &[OpId], caller: &Attr) {
    let called = |callee: Option<&Attr>| {
        callee.map(|callee| Location::CallSite { callee: callee.clone(), caller: caller.clone() }.into())
    };
    for &id in ops {
        let op = editor.op(id);
        // Each block's arguments are marked once, with its last op.
        let args: Vec<_> = match op.block() {
            Some(block) if op.next().is_none() => block.args().map(|arg| (arg.id, called(arg.location()))).collect(),
            _ => Vec::new(),
        };
        editor.ir.set_location(id, called(op.location()));
        for (arg, location) in args {
            editor.ir.set_argument_location(arg, location);
        }
    }
}
