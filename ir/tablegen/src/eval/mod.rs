//! From syntax trees to records.
//!
//! Statements are interpreted. Each class or `def` that they meet is compiled to a recipe, in which all names are
//! resolved and all ancestors are flattened. Running a recipe computes each field on demand.

mod compile;
mod dags;
mod expressions;
mod instantiate;
mod lists;
mod missing;
mod multiclass;
mod operators;
mod recipe;
mod report;
mod statements;
mod types;

use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHashSet};

use self::compile::{Code, CodeId};
use self::instantiate::{Activation, Instance};
use self::multiclass::{Expansion, Multiclass};
use self::recipe::Class;
use self::statements::{Defset, Inclusion, Scope, Variable};
use self::types::Type;
use crate::limits::{MAX_ELEMENTS, MAX_STEPS, MAX_STRING_BYTES};
use crate::store::{Cell, Datum, Failure, Place, Run, Store, Symbol};
use crate::syntax::Macros;
use crate::syntax::ast::Span;
use crate::{Diagnostic, Includes, Records, SourceFile};

const STEPS_BETWEEN_CHECKS: usize = 1 << 16;

type Outcome<T = Datum> = Result<T, Failure>;

/// Evaluates `root` and all that it includes. Errors are among the result's diagnostics.
pub fn evaluate(root: &Arc<SourceFile>, includes: &dyn Includes) -> Records {
    let mut evaluator =
        Evaluator { includes: Some(includes), steps_left: MAX_STEPS, next_check: MAX_STEPS, ..Evaluator::default() };
    evaluator.run_file(root, None);
    Records { store: evaluator.store, diagnostics: evaluator.diagnostics }
}

#[derive(Default)]
struct Evaluator<'a> {
    includes: Option<&'a dyn Includes>,
    store: Store,

    // What statements have defined.
    macros: Macros,
    classes: FxHashMap<Symbol, Rc<Class>>,
    multiclasses: FxHashMap<Symbol, Rc<Multiclass>>,
    globals: FxHashMap<Symbol, Variable>,
    type_aliases: FxHashMap<Symbol, Type>,
    code: Vec<Code>,
    operands: Vec<CodeId>,
    instances: HashTable<Instance>,
    anonymous_count: usize,

    // What surrounds the current statement.
    scope: Scope,
    inclusions: Vec<Inclusion>,
    expansions: Vec<Expansion>,
    defsets: Vec<Defset>,

    // What surrounds the current expression.
    activations: Vec<Activation>,
    slots: Vec<Cell>,
    /// The variables of `!foreach`, `!filter`, `!sort` and `!foldl`.
    locals: Vec<Datum>,
    /// Whether the value can wait for records that are not defined yet.
    may_wait: bool,
    depth: usize,
    steps_left: usize,
    /// The steps that will be left when it next checks for cancellation.
    next_check: usize,
    is_exhausted: bool,

    diagnostics: Vec<Diagnostic>,
    reported: FxHashSet<(u32, u32, String)>,
    /// For each file, the `include` that first asked for it.
    included_at: Vec<Option<Place>>,
    file_ids: FxHashMap<*const SourceFile, u32>,
}

impl Evaluator<'_> {
    /// A span of the current statement's file.
    fn place(&self, span: Span) -> Place {
        Place { file: self.scope.file, span }
    }

    fn intern(&mut self, span: Span) -> Symbol {
        self.store.intern(self.place(span))
    }

    fn spelling(&self, span: Span) -> &str {
        self.store.text(self.place(span))
    }

    /// Counts work against the limit. A step is about the cost of running one piece of code.
    #[inline]
    fn spend(&mut self, steps: usize, place: Place) -> Outcome<()> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(|| self.exhaust(place))?;
        if self.steps_left < self.next_check {
            self.next_check = self.steps_left.saturating_sub(STEPS_BETWEEN_CHECKS);
            if let Some(includes) = self.includes {
                includes.check_cancelled();
            }
        }
        Ok(())
    }

    /// Checks that a list of `len` elements may be built, and pays for it.
    fn reserve(&mut self, len: usize, place: Place) -> Outcome<()> {
        if len > MAX_ELEMENTS {
            return Err(self.past_limit(place, format!("this has more than {MAX_ELEMENTS} elements")));
        }
        self.spend(len, place)
    }

    fn reserve_text(&mut self, len: usize, place: Place) -> Outcome<()> {
        if len > MAX_STRING_BYTES {
            return Err(self.past_limit(place, format!("this string is longer than {MAX_STRING_BYTES} bytes")));
        }
        self.spend(len / 16, place)
    }

    fn add_elements(&mut self, elements: &[Datum], place: Place) -> Outcome<Run> {
        self.reserve(elements.len(), place)?;
        Ok(Run::append(&mut self.store.elements, elements.iter().copied()))
    }

    fn add_string(&mut self, text: &str, place: Place) -> Outcome {
        self.reserve_text(text.len(), place)?;
        Ok(Datum::String(self.store.add_text(text)))
    }

    fn anonymous_name(&mut self) -> Place {
        let mut name = self.store.add_text("anonymous_");
        name.span.end = self.store.add_text(itoa::Buffer::new().format(self.anonymous_count)).span.end;
        self.anonymous_count += 1;
        name
    }
}
