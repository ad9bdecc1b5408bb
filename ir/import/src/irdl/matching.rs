//! Matches types and attributes against constraint variables, by upstream's rules and in its words.

use mlir_core::{Attr, Part, Type};
use smallvec::SmallVec;

use super::{Base, Constraint, Variable};
use crate::classes::{Provenance, registered_name};

/// Past these, a match is unknown.
const MAX_DEPTH: usize = 200;
const MAX_STEPS: usize = 1 << 16;

/// A type, with no type attribute made for it, or any other attribute.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Term<'a> {
    Type(Type),
    Attr(&'a Attr),
}

impl<'a> Term<'a> {
    pub fn of(attr: &'a Attr) -> Self {
        attr.as_type().map_or(Self::Attr(attr), Self::Type)
    }

    fn part(self) -> Part<'a> {
        match self {
            Self::Type(ty) => Part::Type(ty),
            Self::Attr(attr) => Part::Attr(attr),
        }
    }
}

impl std::fmt::Display for Term<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Type(ty) => ty.fmt(f),
            Self::Attr(attr) => attr.fmt(f),
        }
    }
}

pub(super) enum Mismatch<'a> {
    /// We cannot tell, and so cannot tell what later variables are bound to either.
    Unknown,
    Differs {
        expected: Term<'a>,
        got: Term<'a>,
    },
    Base {
        expected: Base,
        got: Term<'a>,
    },
    Count {
        base: Base,
        expected: usize,
        got: usize,
    },
    NoneOf(Term<'a>),
}

impl Mismatch<'_> {
    pub fn message(&self) -> Option<String> {
        let noun = |base: &Base| if base.is_type { "type" } else { "attribute" };
        Some(match self {
            Self::Unknown => return None,
            Self::Differs { expected, got } => format!("expected '{expected}' but got '{got}'"),
            Self::Base { expected, got: Term::Attr(got) } if expected.is_type => {
                format!("expected type, got attribute '{got}'")
            }
            Self::Base { expected, got } => {
                let is_wrapped = !expected.is_type && matches!(got, Term::Type(_));
                let name = if is_wrapped { Some("builtin.type".into()) } else { registered_name(got.part()) };
                let got = name.unwrap_or_else(|| got.to_string());
                format!("expected base {} '{}' but got '{got}'", noun(expected), expected.name)
            }
            Self::Count { base, expected, got } => {
                format!("{} '{}' expects {got} parameters but got {expected}", noun(base), base.name)
            }
            Self::NoneOf(got) => format!("'{got}' does not satisfy the constraint"),
        })
    }
}

pub(super) struct Matcher<'a> {
    variables: &'a [Constraint],
    bound: SmallVec<[Option<Term<'a>>; 8]>,
    steps_left: usize,
    /// How many `any_of` constraints are being tried.
    open_choices: usize,
}

type Matched<'a> = Result<(), Mismatch<'a>>;

fn same<'a>(expected: Term<'a>, got: Term<'a>) -> Matched<'a> {
    match (expected, got) {
        _ if expected == got => Ok(()),
        (Term::Type(one), Term::Type(other)) if one.surely_differs(other) => Err(Mismatch::Differs { expected, got }),
        _ if expected.part().contents().inexact || got.part().contents().inexact => Err(Mismatch::Unknown),
        _ => Err(Mismatch::Differs { expected, got }),
    }
}

fn has_base(expected: Base, got: Term<'_>) -> Matched<'_> {
    let holds = match (got, Provenance::of(got.part())) {
        (Term::Type(_), _) if !expected.is_type => Some(expected.name == "builtin.type"),
        (Term::Attr(_), _) if expected.is_type => Some(false),
        (_, Provenance::Builtin) => registered_name(got.part()).map(|name| name == expected.name),
        (_, provenance) => provenance.is(expected.name),
    };
    if holds.ok_or(Mismatch::Unknown)? { Ok(()) } else { Err(Mismatch::Base { expected, got }) }
}

impl<'a> Matcher<'a> {
    pub fn new(variables: &'a [Constraint]) -> Self {
        Self { variables, bound: SmallVec::from_elem(None, variables.len()), steps_left: MAX_STEPS, open_choices: 0 }
    }

    pub fn bind(&mut self, variable: Variable, term: Term<'a>) -> Matched<'a> {
        self.bind_within(variable, term, MAX_DEPTH)
    }

    fn bind_within(&mut self, variable: Variable, term: Term<'a>, depth: usize) -> Matched<'a> {
        if let Some(bound) = self.bound[variable] {
            return same(bound, term);
        }
        let depth = depth.checked_sub(1).ok_or(Mismatch::Unknown)?;
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Mismatch::Unknown)?;
        match &self.variables[variable] {
            Constraint::Any => {}
            // It binds nothing, so what follows can still be judged. Only a choice must know whether it held.
            Constraint::Unknown if self.open_choices == 0 => return Ok(()),
            Constraint::Unknown => return Err(Mismatch::Unknown),
            Constraint::Is(expected) => same(Term::of(expected), term)?,
            Constraint::Base(base) => has_base(*base, term)?,
            Constraint::Parametric(base, arguments) => {
                has_base(*base, term)?;
                let Provenance::Instance(instance) = Provenance::of(term.part()) else { return Err(Mismatch::Unknown) };
                if arguments.len() != instance.params.len() {
                    return Err(Mismatch::Count { base: *base, expected: arguments.len(), got: instance.params.len() });
                }
                for (&argument, param) in arguments.iter().zip(&instance.params) {
                    self.bind_within(argument, Term::of(param.as_ref().ok_or(Mismatch::Unknown)?), depth)?;
                }
            }
            Constraint::AllOf(all) => all.iter().try_for_each(|&each| self.bind_within(each, term, depth))?,
            Constraint::AnyOf(choices) => {
                // What a choice binds before it fails stays bound.
                self.open_choices += 1;
                let mut outcomes = choices.iter().map(|&choice| self.bind_within(choice, term, depth));
                let decisive = outcomes.find(|outcome| matches!(outcome, Ok(()) | Err(Mismatch::Unknown)));
                self.open_choices -= 1;
                decisive.unwrap_or(Err(Mismatch::NoneOf(term)))?;
            }
        }
        self.bound[variable] = Some(term);
        Ok(())
    }
}
