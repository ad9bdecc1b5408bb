//! Runs any pass or pipeline on the selection, or on the function around the cursor.

use mlir_passes::{Pattern, Pipeline, Step};
use mlir_syntax::{SectionKind, Span};

use super::selection::keys;
use super::{Offers, Outcome, Refusal, Selection};
use crate::Document;
use crate::edit::{Reach, Workpiece};
use mlir_workspace::UNTRUSTED;

/// Offered everywhere, beside the pipelines of the configuration.
const EVERYDAY: [&str; 1] = ["cse"];
/// These passes look no further than an op's surroundings, so a huge file need not be copied for them.
const LOCAL: [&str; 2] = ["canonicalize", "cse"];

/// The text that a pipeline works on, after one of its passes.
#[derive(Clone, Debug, PartialEq)]
pub struct PassSnapshot {
    /// Empty for the text before any pass.
    pub pass: String,
    pub text: String,
    /// The patterns that fired, each with how often.
    pub patterns: Vec<(String, usize)>,
}

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    if selection.extent().is_err() {
        return;
    }
    let document = selection.document;
    let config = document.config();
    let configured = config.pipelines.iter().map(|pipeline| pipeline.get_ref()).chain(config.passes.keys());
    for pipeline in EVERYDAY.into_iter().chain(configured.map(String::as_str)) {
        let runs_code = pipeline.split(|c: char| ",(){}= ".contains(c)).any(|word| config.passes.contains_key(word));
        let ready = if runs_code && !document.workspace.options().trusted { Err(UNTRUSTED.into()) } else { Ok(()) };
        let run = |()| document.run_pipeline(selection.span, pipeline);
        offers.add_if("refactor.rewrite.pipeline", format!("Run {pipeline}"), ready, run).runs_code = runs_code;
    }
}

impl Workpiece<'_> {
    pub(super) fn run(&mut self, pipeline: &Pipeline) -> Result<(), Refusal> {
        self.run_with(pipeline, self.document().workspace.patterns(&self.document().path)?)
    }

    fn run_with(&mut self, pipeline: &Pipeline, patterns: Vec<Pattern>) -> Result<(), Refusal> {
        let outcome = self.change(|manager, root| {
            manager.extra_patterns = patterns;
            // The text's own module is the one that a pipeline means, as in `mlir-opt`.
            let top: Vec<_> = manager.editor.op(root).body().ops().take(2).collect();
            let module = match top[..] {
                [only] if only.is("builtin.module") => only.id,
                _ => root,
            };
            manager.run(pipeline, module)
        });
        outcome.map_err(|error| error.to_string().into())
    }
}

impl Document<'_> {
    /// With or without `builtin.module(…)` around it. Any passes at its top run on the section's module.
    pub(super) fn pipeline(&self, text: &str) -> Result<Pipeline, Refusal> {
        let pipeline = mlir_tools::passes(self.workspace, &self.path).pipeline(text.trim())?;
        Ok(match &pipeline.steps[..] {
            [Step::Nested(inner)] if inner.anchor == Some("builtin.module") => inner.clone(),
            _ => pipeline,
        })
    }

    /// With the text that a preview shows. With an empty selection outside any function, the whole section is selected.
    fn workpiece_for(&self, span: Span, pipeline: &Pipeline) -> Result<(Workpiece<'_>, Span), Refusal> {
        let is_local = single_passes(pipeline).iter().all(|(pass, _)| LOCAL.contains(pass));
        let view = self.parse.view();
        let selection = Selection::new(self, &view, span);
        if span.is_empty() && selection.function().is_none() {
            let section = &self.parse.sections[self.parse.section_at(span.start) as usize];
            return Ok((Workpiece::new(self, &[self.parse.root(section)], Reach::Whole)?, section.span));
        }
        let ops = selection.ops_or_function()?;
        let extent = selection.extent()?;
        let shown = match selection.function().map(|function| self.span_of(function)) {
            Some(function) if function.contains(extent) => self.whole_lines(function),
            _ => selection.section(),
        };
        let reach = if is_local { Reach::Near } else { Reach::Whole };
        Ok((Workpiece::new(self, &keys(&ops), reach)?, shown))
    }

    pub fn run_pipeline(&self, span: Span, pipeline: &str) -> Result<Outcome, Refusal> {
        let pipeline = self.pipeline(pipeline)?;
        let (mut piece, _) = self.workpiece_for(span, &pipeline)?;
        piece.run(&pipeline)?;
        let canonicalizes = single_passes(&pipeline).iter().any(|(pass, _)| *pass == "canonicalize");
        if canonicalizes
            && !piece.is_changed()
            && let Some(reason) = piece.unknown_rewrites()
        {
            return Err(reason);
        }
        piece.finish().map(|outcome| self.completed(outcome))
    }

    /// The function or section before the pipeline, and after each of its passes.
    pub fn trace_pipeline(&self, span: Span, pipeline: &str) -> Result<Vec<PassSnapshot>, Refusal> {
        let pipeline = self.pipeline(pipeline)?;
        let (mut piece, shown) = self.workpiece_for(span, &pipeline)?;
        let mut snapshots =
            vec![PassSnapshot { pass: String::new(), text: self.slice(shown).into_owned(), patterns: Vec::new() }];
        for (pass, single) in single_passes(&pipeline) {
            piece.run(&single)?;
            let mut fired: Vec<&str> = piece.journal.fired.drain(..).map(|fired| fired.rule.name).collect();
            fired.sort_unstable();
            let patterns = fired.chunk_by(|a, b| a == b).map(|same| (same[0].to_owned(), same.len())).collect();
            snapshots.push(PassSnapshot { pass: pass.to_owned(), text: self.applied(shown, &piece.edits()), patterns });
        }
        Ok(snapshots)
    }

    /// The edits that run a pipeline on each whole section. The patterns join canonicalization. Nobody is asked, so an op
    /// that would lose an attribute of the user's is left alone.
    pub fn transform(&self, pipeline: &Pipeline, patterns: &[Pattern]) -> Result<Outcome, Refusal> {
        let mut outcome = Outcome::default();
        let mut changed = Vec::new();
        for section in self.parse.sections.iter().filter(|section| section.kind != SectionKind::Foreign) {
            let (piece, kept) = Workpiece::keeping_attributes(self, self.parse.root(section), |piece| {
                piece.run_with(pipeline, patterns.to_vec())
            })?;
            let edits = piece.edits();
            outcome.edits.extend_from_slice(&edits);
            outcome.kept_ops.extend(kept);
            if !edits.is_empty() {
                changed.push((piece, edits));
            }
        }
        if !changed.is_empty() {
            let edited = self.checked_after(&outcome.edits)?;
            for (piece, edits) in &changed {
                piece.confirm(&edited, edits)?;
            }
        }
        Ok(self.completed(outcome))
    }
}

/// A pipeline for each of its passes, nested as that pass is.
fn single_passes(pipeline: &Pipeline) -> Vec<(&'static str, Pipeline)> {
    let alone = |step| Pipeline { anchor: pipeline.anchor, steps: vec![step] };
    let of_step = |step: &Step| match step {
        Step::Pass { argument, .. } => vec![(*argument, alone(step.clone()))],
        Step::Nested(inner) => {
            single_passes(inner).into_iter().map(|(pass, single)| (pass, alone(Step::Nested(single)))).collect()
        }
    };
    pipeline.steps.iter().flat_map(of_step).collect()
}
