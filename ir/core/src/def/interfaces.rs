//! What the verifier and the passes ask of any op. Each interface is an extension of a definition.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Instance, Slot, Traits};
use crate::verify::Verifier;
use crate::{Attr, Name, NamedAttr, Op, Type, Types, Value, Values};

/// A terminator that passes operands to the arguments of its successors.
pub struct Branch {
    /// The operands that go to a successor.
    pub operands: fn(Op, successor: usize) -> Range<usize>,
    /// The successor that is taken, given each operand's constant value where it has one.
    pub taken: fn(Op, constants: &[Option<Attr>]) -> Option<usize>,
}

/// Where control is within an op that has regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Point {
    /// Before the op or after it.
    Parent,
    Region(usize),
}

pub type Points = SmallVec<[Point; 2]>;

/// An op whose regions run in a known order: upstream's `RegionBranchOpInterface`.
pub struct RegionFlow {
    /// Where control can go from a point. `constants` has an entry for each operand of the op, or of the terminator
    /// when leaving a region, or is empty.
    pub successors: fn(Op, from: Point, constants: &[Option<Attr>]) -> Points,
    /// The op's operands that go to the first point.
    pub entry_operands: fn(Op, to: Point) -> Range<usize>,
    /// The entry arguments or results that receive them, and what terminators pass.
    pub inputs: for<'a> fn(Op<'a>, at: Point) -> Values<'a>,
}

/// A terminator that leaves a region of a [`RegionFlow`] op with these operands. `RETURN_LIKE` implies all of them.
pub struct RegionExit(pub fn(Op) -> Range<usize>);

pub struct Call {
    /// The attribute that names the callee. Without it, the callee is the first operand.
    pub callee: Name,
    /// The operand group that holds the arguments.
    pub arguments: Name,
}

/// The inputs and results of a function whose `function_type` is not a builtin function type.
pub struct Signature(pub fn(Op) -> Option<(Types, Types)>);

/// The result types that follow from the operand types and attributes: upstream's `InferTypeOpInterface`.
pub struct InferResults(pub fn(operands: &[Type], attrs: &[NamedAttr]) -> Option<Types>);

/// Whether a result may have this type, though another is inferred.
pub struct CompatibleResults(pub fn(inferred: Type, actual: Type) -> bool);

/// Why an attribute cannot be the encoding of a tensor of this shape: upstream's `VerifiableTensorEncoding`.
pub struct TensorEncoding(pub fn(&Instance, shape: &[i64]) -> Option<String>);

/// What the language that an op is defined in cannot say, as notes on the errors that follow from it.
pub struct Notes {
    pub missing_attribute: &'static str,
    pub no_terminator: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EffectKind {
    Allocate,
    Free,
    Read,
    Write,
}

/// An effect on memory: through `on`, or anywhere.
#[derive(Clone, Copy, Debug)]
pub struct Effect<On> {
    pub kind: EffectKind,
    pub on: Option<On>,
}

pub type ValueEffects<'a> = SmallVec<[Effect<Value<'a>>; 2]>;

#[derive(Clone, Default)]
pub enum Effects {
    /// Any at all, unless a trait says `NO_EFFECTS` or `RECURSIVE_EFFECTS`.
    #[default]
    Unknown,
    Listed(Vec<Effect<Slot>>),
    Computed(for<'a> fn(Op<'a>) -> ValueEffects<'a>),
}

impl<'a> Op<'a> {
    /// Its own effects, without those of its regions. `None` if it may have any.
    pub fn effects(self) -> Option<ValueEffects<'a>> {
        match &self.def().effects {
            Effects::Unknown => {
                self.def().traits.intersects(Traits::NO_EFFECTS | Traits::RECURSIVE_EFFECTS).then(SmallVec::new)
            }
            Effects::Computed(compute) => Some(compute(self)),
            Effects::Listed(listed) => {
                let mut effects = SmallVec::new();
                for &Effect { kind, on } in listed {
                    match on.filter(|slot| !matches!(slot, Slot::Attr(_))) {
                        Some(slot) => {
                            effects.extend(self.slot_values(slot).map(|value| Effect { kind, on: Some(value) }))
                        }
                        None => effects.push(Effect { kind, on: None }),
                    }
                }
                Some(effects)
            }
        }
    }

    /// The inputs and results of a function.
    pub fn signature(self) -> Option<(Types, Types)> {
        match self.def().get::<Signature>() {
            Some(Signature(signature)) => signature(self),
            None => {
                let (inputs, results) = self.attr("function_type")?.as_type()?.signature()?;
                Some((inputs.into(), results.into()))
            }
        }
    }

    /// The operands that a terminator passes out of its region, if it is known to.
    pub fn exit_operands(self) -> Option<Range<usize>> {
        match self.def().get::<RegionExit>() {
            Some(RegionExit(operands)) => Some(operands(self)),
            None => self.has(Traits::RETURN_LIKE).then(|| 0..self.operands().len()),
        }
    }
}

/// Says which of the types that we keep as text an op's verifiers read for themselves, so that their faults stand.
pub struct ReadsTypes(pub fn(Type) -> bool);

/// Marks a dialect's attribute that other ops may carry, and functions on their arguments and results. It checks such an
/// op, along with the op's symbols.
pub struct CarrierCheck(pub fn(Op, &mut Verifier) -> Option<()>);
