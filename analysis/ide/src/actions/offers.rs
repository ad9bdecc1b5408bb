//! How an action is offered. The same code lists the actions and, run again, computes the one that was picked.

use mlir_syntax::Diagnostic;

use super::{Action, ActionKind, Computed, Refusal};
use crate::edit::Workpiece;

pub(super) struct Offers<'a> {
    /// The id of the action to compute. `None` while they are only listed.
    picked: Option<&'a str>,
    pub(super) listed: Vec<Action>,
    pub(super) computed: Option<Computed>,
}

/// When a rewrite is first run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trial {
    /// So that the list can say what it drops, or why it cannot be done.
    WhenListed,
    WhenPicked,
}

impl<'a> Offers<'a> {
    pub(super) fn new(picked: Option<&'a str>) -> Self {
        Self { picked, listed: Vec::new(), computed: None }
    }

    pub(super) fn add(
        &mut self,
        kind: ActionKind,
        title: impl Into<String>,
        compute: impl FnOnce() -> Computed,
    ) -> &mut Action {
        let title = title.into();
        let id = match self.listed.iter().filter(|other| other.title == title).count() {
            0 => title.clone(),
            with_same_title => format!("{title} {with_same_title}"),
        };
        if self.picked == Some(&id) {
            self.computed = Some(compute());
        }
        let action = Action { id, title, kind, disabled: None, fixes: None, is_preferred: false, runs_code: false };
        self.listed.push_mut(action)
    }

    /// An action that is shown disabled, with the reason, unless `ready` has what it needs.
    pub(super) fn add_if<T>(
        &mut self,
        kind: ActionKind,
        title: impl Into<String>,
        ready: Result<T, Refusal>,
        compute: impl FnOnce(T) -> Computed,
    ) -> &mut Action {
        let disabled = ready.as_ref().err().cloned();
        let action = self.add(kind, title, || compute(ready?));
        action.disabled = disabled;
        action
    }

    pub(super) fn add_fix(
        &mut self,
        error: &Diagnostic,
        title: impl Into<String>,
        compute: impl FnOnce() -> Computed,
    ) -> &mut Action {
        let action = self.add("quickfix", title, compute);
        action.fixes = Some((error.code, error.span));
        action
    }

    /// An action that changes a workpiece.
    pub(super) fn add_rewrite<'d>(
        &mut self,
        kind: ActionKind,
        title: &str,
        ready: Result<Trial, Refusal>,
        rewrite: impl Fn() -> Result<Workpiece<'d>, Refusal>,
    ) {
        let mut dropped = Vec::new();
        let ready = ready.and_then(|trial| {
            if trial == Trial::WhenListed && self.picked.is_none() {
                dropped = rewrite()?.dropped_attrs();
            }
            Ok(())
        });
        let action = self.add_if(kind, title, ready, |()| rewrite()?.finish());
        if !dropped.is_empty() {
            action.title = format!("{title} (drops {})", dropped.join(", "));
        }
    }
}
