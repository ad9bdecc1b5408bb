//! The code actions, a file each.
//!
//! Each file has a function that offers its actions after cheap checks. An offer comes with the closure that computes
//! it, which runs when the user picks it. Every result is parsed and verified before it is returned.

mod add_terminator;
mod canonicalize;
mod declare_callee;
mod elide_constants;
mod expect_error;
mod extract_alias;
mod extract_function;
mod fix_all;
mod fix_name;
mod fix_type;
mod inline_alias;
mod inline_call;
mod inline_everywhere;
mod name_values;
mod register_dialect;
mod remove_dead_code;
mod reproducer;
mod run_pipeline;
mod selection;
mod strip_locations;
mod switch_form;
#[cfg(test)]
mod tests;

pub use fix_all::{Fix, Replacement};
use mlir_core::{Code, Op};
use mlir_syntax::{Diagnostic, Span};
pub use run_pipeline::PassSnapshot;
use rustc_hash::FxHashMap;

use self::selection::Selection;
use crate::edit::{KeptOp, Workpiece};
use crate::{Document, TextEdit};

const OFFERERS: &[fn(&Selection, &mut Offers)] = &[
    fix_name::offer,
    fix_type::offer,
    add_terminator::offer,
    declare_callee::offer,
    register_dialect::offer,
    remove_dead_code::offer,
    expect_error::offer,
    canonicalize::offer,
    inline_call::offer,
    inline_everywhere::offer,
    inline_alias::offer,
    extract_function::offer,
    extract_alias::offer,
    switch_form::offer,
    run_pipeline::offer,
    name_values::offer,
    strip_locations::offer,
    elide_constants::offer,
    reproducer::offer,
];

/// Why an edit is not made, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl<T: Into<String>> From<T> for Refusal {
    fn from(reason: T) -> Self {
        Self(reason.into())
    }
}

/// Dotted, from the general to the particular.
pub type ActionKind = &'static str;

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    /// What [`Document::resolve_action`] knows it by.
    pub id: String,
    pub title: String,
    pub kind: ActionKind,
    pub disabled: Option<Refusal>,
    /// The diagnostic that it mends.
    pub fixes: Option<(Code, Span)>,
    /// It is the one answer to that diagnostic, so it may be applied with nobody looking.
    pub is_preferred: bool,
    /// Resolving it runs the workspace's code, so only the user may ask for that.
    pub runs_code: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// In order.
    pub edits: Vec<TextEdit>,
    /// The attributes that are lost, which the user must be told of first.
    pub dropped_attrs: Vec<String>,
    /// The ops that were left alone, so as not to lose their attributes.
    pub kept_ops: Vec<KeptOp>,
    /// The text of a new file, instead of edits.
    pub new_file: Option<String>,
    /// A change to another file, instead of edits.
    pub other_file: Option<FileEdit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FileEdit {
    pub path: std::path::PathBuf,
    /// The file must be made first.
    pub is_new: bool,
    pub edit: TextEdit,
}

type Computed = Result<Outcome, Refusal>;

impl From<Vec<TextEdit>> for Outcome {
    fn from(edits: Vec<TextEdit>) -> Self {
        Self { edits, ..Self::default() }
    }
}

/// Collects the offers, or computes the one that was picked.
pub(crate) struct Offers<'a> {
    picked: Option<&'a str>,
    listed: Vec<Action>,
    computed: Option<Computed>,
}

impl Offers<'_> {
    fn add(&mut self, kind: ActionKind, title: impl Into<String>, compute: impl FnOnce() -> Computed) -> &mut Action {
        let title = title.into();
        let twins = self.listed.iter().filter(|other| other.title == title).count();
        let id = if twins == 0 { title.clone() } else { format!("{title} {twins}") };
        if self.picked == Some(&id) {
            self.computed = Some(compute());
        }
        self.listed.push_mut(Action {
            id,
            title,
            kind,
            disabled: None,
            fixes: None,
            is_preferred: false,
            runs_code: false,
        })
    }

    /// An action that is shown disabled, with the reason, unless `ready` has what it needs.
    fn add_if<T>(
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

    fn add_fix(
        &mut self,
        error: &Diagnostic,
        title: impl Into<String>,
        compute: impl FnOnce() -> Computed,
    ) -> &mut Action {
        let action = self.add("quickfix", title, compute);
        action.fixes = Some((error.code, error.span));
        action
    }

    /// An action that changes a workpiece. If that is cheap, it is tried at once, to say what it drops or why it cannot be.
    fn add_rewrite<'d>(
        &mut self,
        kind: ActionKind,
        title: &str,
        ready: Result<bool, Refusal>,
        rewrite: impl Fn() -> Result<Workpiece<'d>, Refusal>,
    ) {
        let is_listing = self.picked.is_none();
        let tried = ready
            .and_then(|is_cheap| if is_cheap && is_listing { Ok(rewrite()?.dropped_attrs()) } else { Ok(Vec::new()) });
        let dropped = tried.clone().unwrap_or_default();
        let action = self.add_if(kind, title, tried, |_| rewrite()?.finish());
        if !dropped.is_empty() {
            action.title = format!("{title} (drops {})", dropped.join(", "));
        }
    }
}

impl Workpiece<'_> {
    fn finish(&self) -> Computed {
        let edits = self.edits();
        if edits.is_empty() {
            return Err("it changes nothing".into());
        }
        self.confirm(&self.document().checked_after(&edits)?, &edits)?;
        Ok(Outcome { edits, dropped_attrs: self.dropped_attrs(), ..Outcome::default() })
    }
}

impl<'a> Document<'a> {
    fn offers<'p>(&self, span: Span, picked: Option<&'p str>) -> Offers<'p> {
        let (view, mut offers) = (self.parse.view(), Offers { picked, listed: Vec::new(), computed: None });
        let selection = Selection::new(self, &view, span);
        for offer in OFFERERS {
            if offers.computed.is_none() {
                offer(&selection, &mut offers);
            }
        }
        offers
    }

    pub fn actions(&self, span: Span) -> Vec<Action> {
        self.offers(span, None).listed
    }

    pub fn resolve_action(&self, span: Span, id: &str) -> Result<Outcome, Refusal> {
        let computed = self.offers(span, Some(id)).computed.ok_or("this action does not apply here")?;
        computed.map(|outcome| self.completed(outcome))
    }

    fn completed(&self, outcome: Outcome) -> Outcome {
        Outcome { edits: self.keeping_expectations(outcome.edits), ..outcome }
    }

    /// An error that this document has more often than the old one. Ops of a missing dialect only come and go.
    pub(crate) fn new_error(&self, old: &Document) -> Option<&Diagnostic> {
        let mut counts = FxHashMap::<_, isize>::default();
        old.errors().iter().for_each(|error| *counts.entry(error.code).or_default() += 1);
        let is_surplus = |error: &&Diagnostic| {
            let count = counts.entry(error.code).or_default();
            *count -= 1;
            *count < 0
        };
        let surplus = self.errors().iter().find(is_surplus)?;
        let is_unseen = |error: &&Diagnostic| {
            error.code == surplus.code && old.errors().iter().all(|old| old.message != error.message)
        };
        self.errors().iter().find(is_unseen).or(Some(surplus))
    }

    /// The edited document, unless it has an error that this one does not.
    pub(crate) fn checked_after(&self, edits: &[TextEdit]) -> Result<Document<'a>, Refusal> {
        if edits.windows(2).any(|pair| pair[0].span.end > pair[1].span.start) {
            return Err("its changes overlap".into());
        }
        let edited = self.edited(edits);
        match edited.new_error(self) {
            Some(error) => Err(format!("the result would have an error: {}", error.message).into()),
            None => Ok(edited),
        }
    }

    /// For edits that are made on the text itself.
    fn checked(&self, edits: Vec<TextEdit>) -> Computed {
        let edits = self.tidy(edits);
        self.checked_after(&edits).map(|_| edits.into())
    }

    /// For edits that change how the section at this offset is written, but not what it means.
    fn checked_same(&self, edits: Vec<TextEdit>, offset: u32) -> Computed {
        let edits = self.tidy(edits);
        crate::edit::same_ir(self, &self.checked_after(&edits)?, offset).map(|()| edits.into())
    }

    /// For edits that must leave fewer errors of this one's kind. They may bring others to light.
    fn checked_fix(&self, edits: Vec<TextEdit>, error: &Diagnostic) -> Computed {
        let (edits, count) = (self.tidy(edits), |document: &Document| {
            document.errors().iter().filter(|own| own.code == error.code).count()
        });
        let edited = self.edited(&edits);
        if count(&edited) < count(self) && edited.errors().len() <= self.errors().len() {
            Ok(edits.into())
        } else {
            Err("it would not mend the error".into())
        }
    }

    /// The errors that overlap or touch the span.
    pub(crate) fn errors_in(&self, span: Span) -> impl Iterator<Item = &Diagnostic> {
        let before_end = &self.errors()[..self.errors().partition_point(|error| error.span.start <= span.end)];
        before_end.iter().filter(move |error| span.start <= error.span.end)
    }

    /// Where braces do not balance, recovery may have parted a name's uses from its definition.
    pub(crate) fn require_clear_scopes(&self, offset: u32) -> Result<(), Refusal> {
        let section = &self.parse.sections[self.parse.section_at(offset) as usize];
        let is_parted = |error: &Diagnostic| matches!(error.code, Code::UndefinedValue | Code::UndefinedBlock);
        if !self.parse.is_balanced(section) && self.errors_in(section.span).any(is_parted) {
            return Err("the braces do not balance, so it is not clear what each name means".into());
        }
        Ok(())
    }

    /// Rewrites trust the IR that they are given.
    pub(crate) fn require_valid(&self, op: Op) -> Result<(), Refusal> {
        let span = self.span_of(op);
        self.require_clear_scopes(span.start)?;
        match self.errors_in(span).find(|error| error.code != Code::UnregisteredDialect && !span.is_empty()) {
            Some(error) => {
                Err(format!("there is an error on line {}", self.text().line_of(error.span.start) + 1).into())
            }
            None => Ok(()),
        }
    }
}
