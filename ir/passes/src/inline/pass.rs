//! Inlines bottom-up over the call graph.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use mlir_core::def::{Call, Traits};
use mlir_core::{Name, Op, OpId, Template};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Inliner;
use super::call::Source;
use super::graph::CallGraph;
use crate::OptionKind::{Limit, List, Text};
use crate::symbols::is_function;
use crate::{Editor, OptionInfo, Options, Pass, PassError, PassInfo, PassManager, Profitability, Registry, Site};

pub(crate) const INFO: PassInfo = PassInfo {
    argument: "inline",
    name: "Inliner",
    summary: "Replace calls by the bodies of their callees",
    options: &[
        OptionInfo {
            name: "default-pipeline",
            kind: Text,
            default: "canonicalize",
            summary: "Simplifies each function",
        },
        OptionInfo {
            name: "op-pipelines",
            kind: List,
            default: "",
            summary: "Pipelines for particular kinds of function, as `dialect.op(pipeline)`",
        },
        OptionInfo { name: "max-iterations", kind: Limit, default: "4", summary: "The most rounds for a function" },
        OptionInfo {
            name: "inlining-threshold",
            kind: Limit,
            default: "-1",
            summary: "Keep a call whose callee has more than this percentage of the caller's ops",
        },
    ],
    create: |options, registry| Ok(Arc::new(Inliner::from_options(options, registry)?)),
};

/// Calls that fan out grow the IR exponentially. The pass fails once it has copied this many ops, plus
/// [`GROWTH`] times those that there were.
const COPIES_IN_ANY_CASE: usize = 1_000_000;
const GROWTH: usize = 20;

impl Inliner {
    fn from_options(options: &Options, registry: &Registry) -> Result<Self, String> {
        let op_pipelines = options.list("op-pipelines")?.into_iter().map(|text| registry.anchored_pipeline(text));
        Ok(Self {
            default_pipeline: registry.pipeline(options.text("default-pipeline"))?,
            op_pipelines: op_pipelines.collect::<Result<_, _>>()?,
            max_iterations: options.limit("max-iterations").unwrap_or(usize::MAX),
            profitability: options.limit("inlining-threshold").map(within_percentage),
            ..Self::default()
        })
    }
}

/// The ops inside, counted no further than needed to pass `enough`.
fn size(op: Op, enough: usize) -> usize {
    let mut inner = op.regions().flat_map(|region| region.ops());
    let mut count = 0;
    while count <= enough
        && let Some(op) = inner.next()
    {
        count += 1 + size(op, enough - count);
    }
    count
}

fn within_percentage(threshold: usize) -> Profitability {
    Arc::new(move |call, callee| {
        let too_small = size(callee, usize::MAX) * 100 / threshold.saturating_add(1);
        let caller = call.ancestors().find(|&op| is_function(op));
        threshold > 0 && caller.is_some_and(|caller| size(caller, too_small) > too_small)
    })
}

impl Pass for Inliner {
    fn run(&self, manager: &mut PassManager, id: OpId) -> Result<(), PassError> {
        let root = manager.editor.op(id);
        if !root.has(Traits::SYMBOL_TABLE) {
            let message = format!(
                "'{}' op was scheduled to run under the inliner, but does not define a symbol table",
                root.name()
            );
            return Err(PassError::Failed { op: id, message });
        }
        let most_ops = COPIES_IN_ANY_CASE + (GROWTH + 1) * manager.editor.ir.op_count();
        let mut run = Run {
            inliner: self,
            root: id,
            graph: CallGraph::new(root),
            templates: FxHashMap::default(),
            dead: FxHashSet::default(),
            most_ops,
        };
        // The whole is verified after the pass.
        let verify_each = std::mem::replace(&mut manager.verify_each, false);
        let outcome = run.graph.bottom_up().into_iter().try_for_each(|function| run.function(manager, function));
        manager.verify_each = verify_each;
        for function in run.dead {
            manager.editor.erase(function);
        }
        outcome
    }

    fn dialects(&self) -> Vec<Name> {
        self.op_pipelines.iter().chain([&self.default_pipeline]).flat_map(|pipeline| pipeline.dialects()).collect()
    }
}

struct Run<'a> {
    inliner: &'a Inliner,
    root: OpId,
    graph: CallGraph,
    templates: FxHashMap<OpId, Template>,
    dead: FxHashSet<OpId>,
    most_ops: usize,
}

/// The callees through whose bodies a call has come.
struct History {
    callee: OpId,
    earlier: Option<Rc<History>>,
}

impl Run<'_> {
    fn function(&mut self, manager: &mut PassManager, function: OpId) -> Result<(), PassError> {
        for _ in 0..self.inliner.max_iterations.max(1) {
            if self.may_delete(&manager.editor, function, 0) {
                self.dead.insert(function);
            }
            if self.dead.contains(&function) {
                break;
            }
            self.simplify(manager, function)?;
            if !self.inline_calls(&mut manager.editor, function)? {
                break;
            }
        }
        self.templates.remove(&function);
        Ok(())
    }

    /// Whether the function may go, and has just this many references left.
    fn may_delete(&self, editor: &Editor, function: OpId, references: isize) -> bool {
        self.graph.references_to(function) == Some(references) && !editor.has_selection() && editor.may_move(function)
    }

    fn simplify(&mut self, manager: &mut PassManager, id: OpId) -> Result<(), PassError> {
        let function = manager.editor.op(id);
        let own = self.inliner.op_pipelines.iter().find(|pipeline| pipeline.anchor == Some(function.name()));
        let pipeline = own.unwrap_or(&self.inliner.default_pipeline);
        if pipeline.steps.is_empty() || !function.has(Traits::ISOLATED) {
            return Ok(());
        }
        self.graph.count_within(function, -1);
        manager.run_steps(pipeline, id)?;
        self.graph.count_within(manager.editor.op(id), 1);
        Ok(())
    }

    fn inline_calls(&mut self, editor: &mut Editor, function: OpId) -> Result<bool, PassError> {
        let calls_among = |editor: &Editor, mut ops: Vec<OpId>, history: Option<Rc<History>>| {
            ops.retain(|&op| editor.op(op).def().get::<Call>().is_some());
            ops.into_iter().map(move |call| (call, history.clone()))
        };
        let calls = calls_among(editor, editor.ops_within(function), None);
        // A callee of several blocks splits the caller's, and from the end backward each split moves few ops.
        let mut splits = |call| {
            let callee = self.graph.tables.callee(editor.op(call));
            callee.is_some_and(|callee| editor.op(callee).body().blocks().nth(1).is_some())
        };
        let (splitting, mut calls): (VecDeque<_>, VecDeque<_>) = calls.partition(|(call, _)| splits(*call));
        calls.extend(splitting.into_iter().rev());
        let mut changed = false;
        while let Some((call, history)) = calls.pop_front() {
            editor.check_cancelled()?;
            let Some(callee) = self.graph.tables.callee(editor.op(call)) else { continue };
            let mut past = std::iter::successors(history.as_deref(), |entry| entry.earlier.as_deref());
            if past.any(|entry| entry.callee == callee) {
                continue;
            }
            let Some(ops) = self.inline_call(editor, call, callee) else { continue };
            calls.extend(calls_among(editor, ops, Some(Rc::new(History { callee, earlier: history }))));
            changed = true;
            if editor.ir.op_count() > self.most_ops {
                let message = format!("inlining makes more than {} ops; set inlining-threshold", self.most_ops);
                return Err(PassError::Failed { op: function, message });
            }
        }
        Ok(changed)
    }

    fn inline_call(&mut self, editor: &mut Editor, id: OpId, callee_id: OpId) -> Option<Vec<OpId>> {
        let call = editor.op(id);
        let callee = editor.op(callee_id);
        // Inlining part of a cycle only unrolls it.
        let is_cyclic = self.graph.recursive.contains(&callee_id) || callee.contains(call);
        crate::require(is_function(callee) && !is_cyclic && editor.op(self.root).contains(callee))?;
        let site = Site {
            call,
            arguments: call.group(call.def().get::<Call>()?.arguments),
            body: callee.body(),
            is_in_recursion: self.graph.is_in_recursion(call),
        };
        self.inliner.check(editor, &site).ok()?;
        crate::require(self.inliner.profitability.as_ref().is_none_or(|is_profitable| is_profitable(call, callee)))?;
        let body = site.body;
        let arguments = site.arguments.ids();
        let is_last = self.may_delete(editor, callee_id, 1);
        let source = match self.inliner.clone {
            None if is_last => Source::Original,
            _ => Source::Copy(self.templates.entry(callee_id).or_insert_with(|| Template::of_region(body))),
        };
        let named = self.graph.named_by(call);
        let ops = self.inliner.inline(editor, id, body.id, &arguments, source).ok()?;
        self.graph.add_references(&named, -1);
        if is_last {
            self.dead.insert(callee_id);
        } else {
            for &op in &ops {
                self.graph.count(editor.op(op), 1);
            }
        }
        Some(ops)
    }
}
