//! The verifier. It reports at most one fault for each op, in upstream's words, and none that it cannot be sure of.

mod control_flow;
mod declared;
mod dominance;
mod structure;
mod symbols;
mod type_traits;
mod whole;

use std::fmt::Display;

pub use dominance::Dominance;
pub use symbols::{Lookup, Symbols};
pub use whole::verify;

use crate::def::{CarrierCheck, Notes, ReadsTypes, Standing, Traits};
use crate::{Attr, AttrKind, Code, Key, Name, Op, OpId, SourceLine, Type};

/// What a fault points at within its op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Name,
    Operand(usize),
    Result(usize),
    Successor(usize),
    Attr(Name),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub code: Code,
    pub message: String,
    pub op: Key<OpId>,
    pub target: Target,
    pub notes: Vec<(Key<OpId>, String)>,
    pub origin: SourceLine,
    /// It stands whatever is meant by the types and attributes that we cannot read.
    pub is_sure: bool,
}

impl Fault {
    pub fn code(&mut self, code: Code) -> &mut Self {
        self.code = code;
        self
    }

    pub fn at(&mut self, target: Target) -> &mut Self {
        self.target = target;
        self
    }

    pub fn note(&mut self, op: Op, message: impl Display) -> &mut Self {
        self.notes.push((op.key(), message.to_string()));
        self
    }

    /// Adds one of the [`Notes`] of the op's definition, if it has them.
    fn explain(&mut self, op: Op, which: fn(&Notes) -> &'static str) -> &mut Self {
        if let Some(notes) = op.def().get() {
            self.note(op, which(notes));
        }
        self
    }

    /// Ends the check that found it.
    pub fn stop<T>(&self) -> Option<T> {
        None
    }
}

/// Unless the condition holds, reports `'dialect.op' op <message>` and ends the check.
#[macro_export]
macro_rules! ensure {
    ($verifier:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return $verifier.op_error(format_args!($($message)+)).stop();
        }
    };
}

/// The check of the first attribute that has one, of those on the op or on a function's arguments and results.
fn carrier_check(op: Op<'_>) -> Option<&CarrierCheck> {
    fn check_of(attr: &Attr) -> Option<&CarrierCheck> {
        let AttrKind::Dialect(instance) = attr.kind() else { return None };
        instance.def.extensions.get()
    }

    if !op.has(Traits::FUNCTION) {
        return op.attrs().iter().find_map(|(_, attr)| check_of(attr));
    }
    let dictionaries = ["arg_attrs", "res_attrs"].into_iter().filter_map(|name| op.stored_attr(name)?.as_array());
    dictionaries.flatten().filter_map(Attr::as_dictionary).flatten().find_map(|(_, attr)| check_of(attr))
}

/// Runs the checks of one op after another, and keeps their faults.
pub struct Verifier<'a> {
    op: Op<'a>,
    pub faults: Vec<Fault>,
    symbols: Symbols<'a>,
    dominance: Dominance,
    /// The IR is cut out of a larger whole, so a symbol that is not found may still exist.
    pub is_excerpt: bool,
}

impl<'a> Verifier<'a> {
    pub fn new(first: Op<'a>) -> Self {
        Self {
            op: first,
            faults: Vec::new(),
            symbols: Symbols::default(),
            dominance: Dominance::default(),
            is_excerpt: false,
        }
    }

    /// Checks all that holds of an op itself, but not the ops in its regions, its operands' definitions, or symbols.
    pub fn check_op(&mut self, op: Op<'a>) {
        crate::cancel::poll();
        self.op = op;
        let def = op.def();
        if def.standing != Standing::Defined {
            if def.standing == Standing::Unregistered {
                structure::check_blocks(op, self);
            }
            return;
        }
        // Each step relies on those before it, so the first fault ends the checks.
        let count = self.faults.len();
        let _ = declared::check_counts(op, self)
            .and_then(|()| structure::check_placement(op, self))
            .and_then(|()| declared::check_constraints(op, self));
        if self.faults.len() == count {
            self.check_rules(op, count);
        }
        if self.faults.len() == count {
            structure::check_blocks(op, self);
        }
        if self.faults.len() == count && (op.regions().len() > 0 || op.successors().len() > 0) {
            control_flow::check(op, self);
        }
    }

    /// `count` is how many faults there were before this op.
    fn check_rules(&mut self, op: Op<'a>, count: usize) {
        let own_checks = &op.def().checks;
        // A cast's own check names both types, which says more than a trait's does.
        let own_come_first = !own_checks.is_empty() && op.has_tag("CastOpInterface");
        let (early, late) = own_checks.split_at(if own_come_first { own_checks.len() } else { 0 });

        let mut passes = |check: &dyn Fn(Op, &mut Verifier) -> Option<()>| {
            check(op, self);
            self.faults.len() == count
        };
        let is_valid = early.iter().all(|check| passes(&**check))
            && passes(&declared::check_relations)
            && passes(&type_traits::check)
            && passes(&symbols::check_definition)
            && late.iter().all(|check| passes(&**check));
        if is_valid {
            declared::check_inferred_results(op, self);
        }
        self.drop_unsure(op, count);
    }

    /// Whether [`check_symbols`](Self::check_symbols) has anything to do for this op.
    pub fn involves_symbols(op: Op) -> bool {
        op.def().symbol_check.is_some() || op.has(Traits::SYMBOL_TABLE) || carrier_check(op).is_some()
    }

    /// Checks the symbols that a valid op names, or holds as a table.
    pub fn check_symbols(&mut self, op: Op<'a>) {
        crate::cancel::poll();
        self.op = op;
        if op.has(Traits::SYMBOL_TABLE) {
            symbols::check_table(op, self);
        }
        let count = self.faults.len();
        if let Some(check) = &op.def().symbol_check {
            check(op, self);
        }
        if self.faults.len() == count
            && let Some(CarrierCheck(check)) = carrier_check(op)
        {
            check(op, self);
        }
        self.drop_unsure(op, count);
    }

    /// Checks that an operand's definition is visible and has run.
    pub fn check_use(&mut self, op: Op<'a>, operand: usize) {
        crate::cancel::poll();
        self.op = op;
        dominance::check_use(op, operand, self);
    }

    /// Rules compare types and attributes, and two that we cannot read may be the same however they are spelled.
    fn drop_unsure(&mut self, op: Op, count: usize) {
        if self.faults[count..].iter().all(|fault| fault.is_sure) {
            return;
        }
        let blocks = op.regions().flat_map(|region| region.blocks());
        let inner = blocks.flat_map(|block| block.args().chain(block.last_op().into_iter().flat_map(Op::operands)));
        let mut values = op.operands().chain(op.results()).chain(inner);
        let mut inherent =
            op.attrs().iter().filter(|(name, _)| op.def().is_inherent(name) && !name.ends_with("_attrs"));
        let reads = op.def().get::<ReadsTypes>();
        let is_unread = |ty: Type| ty.contents().inexact && !reads.is_some_and(|ReadsTypes(reads)| reads(ty));
        if values.any(|value| is_unread(value.ty())) || inherent.any(|(_, attr)| attr.contents().inexact) {
            self.faults.truncate(count);
        }
    }

    /// Reports `'dialect.op' op <message>` on the op that is being checked.
    #[track_caller]
    pub fn op_error(&mut self, message: impl Display) -> &mut Fault {
        self.op_error_on(self.op, message)
    }

    #[track_caller]
    pub fn op_error_on(&mut self, op: Op, message: impl Display) -> &mut Fault {
        self.error_on(op, format_args!("'{}' op {message}", op.name()))
    }

    /// Reports the message as it is on the op that is being checked.
    #[track_caller]
    pub fn error(&mut self, message: impl Display) -> &mut Fault {
        self.error_on(self.op, message)
    }

    #[cold]
    #[track_caller]
    pub fn error_on(&mut self, op: Op, message: impl Display) -> &mut Fault {
        self.faults.push_mut(Fault {
            code: Code::InvalidOp,
            message: message.to_string(),
            op: op.key(),
            target: Target::Name,
            notes: Vec::new(),
            origin: std::panic::Location::caller(),
            is_sure: false,
        })
    }

    /// What a symbol reference names, as seen from the op that is being checked. The outer `None`, for `?`, is where we
    /// cannot know, and the inner where it surely names nothing.
    pub fn symbol(&mut self, reference: &Attr) -> Option<Option<Op<'a>>> {
        self.symbol_around(self.op, reference)
    }

    /// Likewise, but as seen from the nearest op of that name around it.
    pub fn symbol_outside(&mut self, ancestor: &str, reference: &Attr) -> Option<Option<Op<'a>>> {
        self.symbol_around(self.op.ancestors().find(|op| op.is(ancestor))?, reference)
    }

    fn symbol_around(&mut self, op: Op<'a>, reference: &Attr) -> Option<Option<Op<'a>>> {
        match self.symbols.lookup(op, reference) {
            Lookup::Found(op) if op.def().standing == Standing::Defined => Some(Some(op)),
            Lookup::Missing if !self.is_excerpt => Some(None),
            _ => None,
        }
    }
}
