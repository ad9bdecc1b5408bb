//! Folds: rewrites that create no ops.

use std::sync::Arc;

use mlir_core::def::Traits;
use mlir_core::{Attr, AttrKind, Dense, Float, Int, Name, Op, Scalar, Type, Value, ValueId, Values};
use smallvec::SmallVec;

use crate::rules::{Folds, Rule};

pub const MAX_FOLDED_BYTES: usize = 1 << 28;

pub type Fold = Arc<dyn Fn(Op, &Constants) -> Option<Folded> + Send + Sync>;

/// The value of each operand that is known to be constant. Constant propagation knows more than defining ops show.
pub struct Constants {
    operands: SmallVec<[ValueId; 4]>,
    values: SmallVec<[Option<Attr>; 4]>,
}

impl Constants {
    pub fn of(op: Op) -> Self {
        Self::known(op, op.operands().map(|operand| operand.constant().cloned()).collect())
    }

    /// There is an entry for each operand.
    pub(crate) fn known(op: Op, values: SmallVec<[Option<Attr>; 4]>) -> Self {
        Self { operands: op.operands().ids(), values }
    }

    /// An entry for each operand.
    pub fn all(&self) -> &[Option<Attr>] {
        &self.values
    }

    pub fn get(&self, operand: Value) -> Option<&Attr> {
        let position = self.operands.iter().position(|&own| own == operand.id)?;
        self.values[position].as_ref()
    }

    /// An integer, or a splat of one.
    pub fn int(&self, operand: Value) -> Option<Int> {
        match self.get(operand)?.as_splat()? {
            Scalar::Int(value) => Some(value),
            Scalar::Float(_) => None,
        }
    }

    /// A float, or a splat of one.
    pub fn float(&self, operand: Value) -> Option<Float> {
        self.get(operand)?.as_splat()?.as_float()
    }

    /// A scalar integer that fits.
    pub fn i64(&self, operand: Value) -> Option<i64> {
        self.get(operand)?.as_i64()
    }

    /// A constant of type `ty`, computed element by element from the first `N` operands, which are all scalars or all
    /// dense constants. If any element gives `None`, so does the whole.
    pub fn elementwise<const N: usize>(
        &self,
        ty: Type,
        compute: impl Fn([Scalar; N]) -> Option<Scalar>,
    ) -> Option<Attr> {
        let operands: SmallVec<[&Attr; 3]> = self.values.get(..N)?.iter().map(Option::as_ref).collect::<Option<_>>()?;
        crate::require((!ty.is_shaped() || ty.has_static_shape()) && ty.is_computable())?;
        if let Some(splats) = operands.iter().map(|attr| attr.as_splat()).collect::<Option<SmallVec<[Scalar; N]>>>() {
            return Some(Attr::splat(ty, compute(splats.into_inner().ok()?)?));
        }

        let dense: SmallVec<[&Dense; 3]> = operands.iter().map(|attr| attr.as_dense()).collect::<Option<_>>()?;
        crate::require(
            dense.iter().all(|dense| !dense.ty().element().is_complex() && dense.ty().shape() == ty.shape()),
        )?;
        let count = dense.first()?.scalars()?.len();
        let size = Dense::scalar_size(ty);
        let mut bytes = Vec::new();
        crate::require(count * size <= MAX_FOLDED_BYTES)?;
        for index in 0..count {
            let inputs = std::array::from_fn(|operand| dense[operand].get(index));
            compute(inputs)?.write_le_bytes(size, &mut bytes);
        }
        Some(Attr::new(AttrKind::Dense(Dense::from_bytes(ty, bytes))))
    }
}

/// What one result folds to.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// A value that exists already.
    Value(ValueId),
    Constant(Attr),
}

/// Made with `.into()` from a value, an attribute or an [`Update`], or collected from one of either for each result.
pub enum Folded {
    Results(SmallVec<[Outcome; 1]>),
    InPlace(Box<Update>),
}

/// A change to the folded op itself.
#[derive(Default)]
pub struct Update {
    pub(crate) operands: Vec<(usize, ValueId)>,
    pub(crate) named_operands: Vec<(Name, ValueId)>,
    pub(crate) groups: Vec<(Name, Vec<ValueId>)>,
    pub(crate) attrs: Vec<(Name, Option<Attr>)>,
}

impl Update {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn operand(mut self, index: usize, value: impl Into<ValueId>) -> Self {
        self.operands.push((index, value.into()));
        self
    }

    /// Sets the one operand that the definition calls `name`.
    pub fn set(mut self, name: Name, value: impl Into<ValueId>) -> Self {
        self.named_operands.push((name, value.into()));
        self
    }

    /// Replaces the operands that the definition calls `name`, after single operands are set.
    pub fn group(mut self, name: Name, values: impl IntoIterator<Item = impl Into<ValueId>>) -> Self {
        self.groups.push((name, values.into_iter().map(Into::into).collect()));
        self
    }

    /// Sets the attribute, or with `None` removes it.
    pub fn attr(mut self, name: Name, value: impl Into<Option<Attr>>) -> Self {
        self.attrs.push((name, value.into()));
        self
    }

    /// `None` if it holds no change.
    pub fn if_any(self) -> Option<Folded> {
        let count = self.operands.len() + self.named_operands.len() + self.groups.len() + self.attrs.len();
        (count > 0).then(|| self.into())
    }
}

impl From<Value<'_>> for Outcome {
    fn from(value: Value) -> Self {
        Self::Value(value.id)
    }
}

impl From<ValueId> for Outcome {
    fn from(value: ValueId) -> Self {
        Self::Value(value)
    }
}

impl From<Attr> for Outcome {
    fn from(value: Attr) -> Self {
        Self::Constant(value)
    }
}

impl From<&Attr> for Outcome {
    fn from(value: &Attr) -> Self {
        Self::Constant(value.clone())
    }
}

impl<T: Into<Outcome>> From<T> for Folded {
    fn from(outcome: T) -> Self {
        Self::Results([outcome.into()].into())
    }
}

impl From<Values<'_>> for Folded {
    fn from(values: Values) -> Self {
        values.collect()
    }
}

impl From<Update> for Folded {
    fn from(update: Update) -> Self {
        Self::InPlace(Box::new(update))
    }
}

impl<T: Into<Outcome>> FromIterator<T> for Folded {
    fn from_iter<I: IntoIterator<Item = T>>(outcomes: I) -> Self {
        Self::Results(outcomes.into_iter().map(Into::into).collect())
    }
}

/// What the first fold that applies would do.
pub fn fold(op: Op, constants: &Constants) -> Option<Folded> {
    folds(op, constants).next().map(|(_, folded)| folded)
}

/// What each fold that applies would do: the op's own, then those that its traits imply.
pub(crate) fn folds(op: Op, constants: &Constants) -> impl Iterator<Item = (Rule, Folded)> {
    let own = match op.def().get::<Folds>() {
        Some(folds) if !crate::rules::has_unmodelled_attribute(op) => &folds.0[..],
        _ => &[],
    };
    let own = own.iter().map(move |(rule, fold)| Some((*rule, fold(op, constants)?)));
    let implied = std::iter::once_with(move || Some((Rule::fold(), fold_by_traits(op, constants)?)));
    own.chain(implied).flatten().filter(move |(_, folded)| fits(op, folded))
}

/// In a graph region or an unreachable block an op can feed itself, and so fold to itself.
fn fits(op: Op, folded: &Folded) -> bool {
    let Folded::Results(outcomes) = folded else { return true };
    outcomes.len() == op.results().len()
        && outcomes.iter().zip(op.results()).all(|(outcome, result)| match *outcome {
            Outcome::Value(id) => {
                let value = op.segment.value(id);
                value.ty() == result.ty() && value.defining_op() != Some(op)
            }
            Outcome::Constant(_) => true,
        })
}

fn fold_by_traits(op: Op, constants: &Constants) -> Option<Folded> {
    if op.has(Traits::COMMUTATIVE) && !constants.all().is_sorted_by_key(Option::is_some) {
        return move_constants_last(op, constants);
    }
    if op.has(Traits::IDEMPOTENT)
        && let Some(value) = fold_idempotent(op)
    {
        return Some(value.into());
    }
    // f(f(x)) -> x
    crate::require(op.has(Traits::INVOLUTION))?;
    Some(inner_repeat(op)?.only_operand().into())
}

/// f(c, x) -> f(x, c)
fn move_constants_last(op: Op, constants: &Constants) -> Option<Folded> {
    let mut order: SmallVec<[usize; 4]> = (0..constants.all().len()).collect();
    order.sort_by_key(|&index| constants.all()[index].is_some());
    let mut update = Update::new();
    for (to, from) in order.into_iter().enumerate() {
        update = update.operand(to, op.operand(from));
    }
    update.if_any()
}

/// f(f(x)) -> f(x), and f(x, x) -> x
fn fold_idempotent(op: Op<'_>) -> Option<Value<'_>> {
    let mut operands = op.operands();
    match (operands.next()?, operands.next(), operands.next()) {
        (only, None, _) => inner_repeat(op).is_some().then_some(only),
        (lhs, Some(rhs), None) => (lhs == rhs).then_some(lhs),
        _ => None,
    }
}

/// The op that defines the first operand, if it is the same op with the same attributes.
fn inner_repeat(op: Op<'_>) -> Option<Op<'_>> {
    let inner = op.operands().next()?.defining_op()?;
    (inner.name() == op.name() && inner.attrs() == op.attrs()).then_some(inner)
}
