//! The code actions, a file each.
//!
//! Each file has a function that offers its actions after cheap checks. An offer comes with the closure that computes
//! it, which runs when the user picks it. Every result is parsed and verified before it is returned.

mod add_terminator;
mod canonicalize;
mod checks;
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
mod migrate;
mod name_values;
mod offers;
mod parameters;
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
pub use migrate::Migration;
use mlir_core::Code;
use mlir_syntax::Span;
pub use run_pipeline::PassSnapshot;

use self::offers::Offers;
use self::selection::Selection;
use crate::edit::KeptOp;
use crate::{Document, TextEdit};

const OFFERERS: &[fn(&Selection, &mut Offers)] = &[
    fix_name::offer,
    fix_type::offer,
    add_terminator::offer,
    declare_callee::offer,
    register_dialect::offer,
    migrate::offer,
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

impl Document<'_> {
    fn offers<'p>(&self, span: Span, picked: Option<&'p str>) -> Offers<'p> {
        let view = self.parse.view();
        let selection = Selection::new(self, &view, span);
        let mut offers = Offers::new(picked);
        for offer in OFFERERS {
            offer(&selection, &mut offers);
            if offers.computed.is_some() {
                break;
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
}
