//! Affine expressions together with the values that they are over.

use mlir_core::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use mlir_core::{AffineMap, AffineOp, Attr, Op, Value, ValueId};
use mlir_passes::require;
use smallvec::SmallVec;

use super::rules::evaluate;
use super::scope::{is_dim, is_symbol};
use crate::common::affine_sum::{simplify, size_within};

type Inputs<'a> = SmallVec<[Value<'a>; 4]>;

/// How many definitions are composed in one go. In a graph region they could go round for ever.
const MAX_COMPOSED: usize = 32;

/// The most operators, constants, inputs and uses of inputs in a map that is rewritten, before and after. Rebuilding
/// an expression takes the square of its size, and without a bound each link of a chain would repeat all before it.
pub(super) const MAX_MAP_SIZE: usize = 256;

#[derive(Clone, PartialEq)]
pub struct Applied<'a> {
    pub results: SmallVec<[AffineExpr; 4]>,
    pub dims: Inputs<'a>,
    pub symbols: Inputs<'a>,
}

/// The place of the value among the inputs, which it joins if it is new.
fn place<'a>(inputs: &mut Inputs<'a>, value: Value<'a>) -> u32 {
    let index = inputs.iter().position(|&own| own == value).unwrap_or(inputs.len());
    inputs.extend((index == inputs.len()).then_some(value));
    index as u32
}

fn append<'a>(inputs: &mut Inputs<'a>, value: Value<'a>) -> u32 {
    inputs.push(value);
    inputs.len() as u32 - 1
}

/// The size of a map, if it is within [`MAX_MAP_SIZE`].
fn map_size(results: &[AffineExpr], inputs: usize) -> Option<usize> {
    require(inputs <= MAX_MAP_SIZE)?;
    results.iter().try_fold(inputs, |size, result| Some(size + size_within(result, MAX_MAP_SIZE - size)?))
}

/// Whether it could be read back, having no product or quotient of dimensions.
fn is_affine(expr: &AffineExpr) -> bool {
    let is_nonlinear = |part: &AffineExpr| match part {
        Binary(AffineOp::Add, _) => false,
        Binary(op, sides) => !sides.1.is_symbolic() && (*op != AffineOp::Mul || !sides.0.is_symbolic()),
        _ => false,
    };
    !expr.any(&mut { is_nonlinear })
}

impl<'a> Applied<'a> {
    /// `None` unless there is a value for each input, and the map is small enough to rewrite.
    pub fn new(map: &AffineMap, inputs: impl IntoIterator<Item = Value<'a>>) -> Option<Self> {
        map_size(&map.results, map.inputs())?;
        let mut dims: Inputs = inputs.into_iter().collect();
        require(dims.len() == map.inputs())?;
        let symbols = dims.drain(map.dims as usize..).collect();
        Some(Self { results: map.results.iter().cloned().collect(), dims, symbols })
    }

    /// The `map` of an `affine.apply`, `min` or `max`, over its operands.
    pub fn of(op: Op<'a>) -> Option<Self> {
        Self::new(super::map_of(op, "map")?, op.operands())
    }

    fn size(&self) -> Option<usize> {
        map_size(&self.results, self.dims.len() + self.symbols.len())
    }

    /// Whether it is still small enough to rewrite.
    pub fn fits(&self) -> bool {
        self.size().is_some()
    }

    pub fn map(&self) -> AffineMap {
        AffineMap::new(self.dims.len() as u32, self.symbols.len() as u32, self.results.iter().cloned())
    }

    pub fn attr(&self) -> Attr {
        Attr::affine_map(self.map())
    }

    pub fn inputs(&self) -> impl Iterator<Item = Value<'a>> {
        self.dims.iter().chain(&self.symbols).copied()
    }

    pub fn ids(&self) -> impl Iterator<Item = ValueId> {
        self.inputs().map(|value| value.id)
    }

    /// The value that a dimension or a symbol stands for.
    pub fn value(&self, leaf: &AffineExpr) -> Option<Value<'a>> {
        match *leaf {
            Dim(dim) => self.dims.get(dim as usize).copied(),
            Symbol(symbol) => self.symbols.get(symbol as usize).copied(),
            _ => None,
        }
    }

    /// Each input as an expression, with its value.
    fn leaves(&self) -> impl Iterator<Item = (AffineExpr, Value<'a>)> {
        (0..).map(Dim).zip(self.dims.iter().copied()).chain((0..).map(Symbol).zip(self.symbols.iter().copied()))
    }

    fn uses(&self, leaf: &AffineExpr) -> bool {
        self.results.iter().any(|result| result.any(&mut |part| part == leaf))
    }

    /// Rebuilds the results with what `replace` gives for each input, in order, as it fills new lists of inputs.
    fn renumber(&self, mut replace: impl FnMut(&mut Self, AffineExpr, Value<'a>) -> AffineExpr) -> Self {
        let mut new = Self { results: SmallVec::new(), dims: Inputs::new(), symbols: Inputs::new() };
        let table: SmallVec<[_; 6]> = self.leaves().map(|(leaf, value)| replace(&mut new, leaf, value)).collect();
        new.results.extend(self.results.iter().map(|result| {
            result.map_leaves(&mut |leaf| match *leaf {
                Dim(dim) => table[dim as usize].clone(),
                Symbol(symbol) => table[self.dims.len() + symbol as usize].clone(),
                _ => leaf.clone(),
            })
        }));
        new
    }

    /// Adds the inputs of `other` after its own, and returns the results of `other` over those.
    pub fn import(&mut self, other: &Self) -> impl Iterator<Item = AffineExpr> {
        let (dims, symbols) = (self.dims.len() as u32, self.symbols.len() as u32);
        self.dims.extend_from_slice(&other.dims);
        self.symbols.extend_from_slice(&other.symbols);
        other.results.clone().into_iter().map(move |result| {
            result.map_leaves(&mut |leaf| match *leaf {
                Dim(dim) => Dim(dims + dim),
                Symbol(symbol) => Symbol(symbols + symbol),
                _ => leaf.clone(),
            })
        })
    }

    /// Makes a symbol of each input that can be one at `user`, and a dimension of each that can only be that. Those
    /// that change sides go to the end.
    fn sort_inputs(&self, user: Op) -> Option<Self> {
        let changes_side = |(leaf, value): (AffineExpr, Value)| match leaf {
            Dim(_) => is_symbol(value, user) == Some(true),
            _ => is_symbol(value, user) == Some(false) && is_dim(value, user) == Some(true),
        };
        let moving: SmallVec<[bool; 8]> = self.leaves().map(changes_side).collect();
        require(moving.contains(&true))?;
        let (promoted, demoted) = moving.split_at(self.dims.len());
        let staying = |moves: &[bool]| moves.iter().filter(|&&moves| !moves).count() as u32;
        let (mut next, mut flags) = ([staying(promoted), staying(demoted)], moving.iter());
        let mut moved = [Inputs::new(), Inputs::new()];
        let mut new = self.renumber(|new, leaf, value| match (leaf, flags.next() == Some(&true)) {
            (Dim(_), false) => Dim(append(&mut new.dims, value)),
            (_, false) => Symbol(append(&mut new.symbols, value)),
            (leaf, true) => {
                let side = usize::from(matches!(leaf, Dim(_)));
                moved[side].push(value);
                next[side] += 1;
                [Dim, Symbol][side](next[side] - 1)
            }
        });
        new.dims.extend_from_slice(&moved[0]);
        new.symbols.extend_from_slice(&moved[1]);
        Some(new)
    }

    /// Whether its constant inputs make a divisor zero or negative. With that written in it could not be lowered, even
    /// where it never runs.
    fn has_bad_divisor(&self) -> bool {
        let constant = |index| self.inputs().nth(index)?.constant_i64();
        let is_bad = |divisor: &AffineExpr| {
            divisor.as_constant().is_none()
                && evaluate(divisor, self.dims.len() as u32, &constant).is_ok_and(|value| value <= 0)
        };
        let divides_badly = |part: &AffineExpr| match part {
            Binary(AffineOp::FloorDiv | AffineOp::CeilDiv | AffineOp::Mod, sides) => is_bad(&sides.1),
            _ => false,
        };
        self.results.iter().any(|result| result.any(&mut { divides_badly }))
    }

    /// The same for use at `user`, with constants written in, and no input that is unused or repeated.
    pub fn tidied(self, user: Op) -> Self {
        let old = self.sort_inputs(user).unwrap_or(self);
        let is_needed = |(index, (leaf, value)): (usize, (AffineExpr, Value))| {
            old.uses(&leaf) && value.constant().is_none() && old.inputs().take(index).all(|earlier| earlier != value)
        };
        if old.leaves().enumerate().all(is_needed) {
            return old;
        }
        let takes_constants = !old.has_bad_divisor();
        old.renumber(|new, leaf, value| match (&leaf, value.constant_i64()) {
            _ if !old.uses(&leaf) => Constant(0),
            (Dim(_), _) => Dim(place(&mut new.dims, value)),
            (_, Some(constant)) if takes_constants && constant != i64::MIN => Constant(constant),
            _ => Symbol(place(&mut new.symbols, value)),
        })
    }

    /// The same with each `affine.apply` that it uses written into it, and simplified. `None` if that is no affine map.
    pub fn composed(&self, user: Op) -> Option<Self> {
        let mut new = self.clone();
        for _ in 0..MAX_COMPOSED {
            let is_composable = |op: &Op| op.is("affine.apply") || op.is("affine.delinearize_index");
            let defined =
                new.leaves().filter_map(|(leaf, value)| Some((leaf, value.defining_op().filter(is_composable)?)));
            let definitions: SmallVec<[_; 4]> = defined.filter(|(leaf, _)| new.uses(leaf)).collect();
            if !definitions.into_iter().any(|(leaf, op)| new.absorb(&leaf, op, user).is_some()) {
                break;
            }
            require(new.results.iter().all(is_affine))?;
        }
        new = new.tidied(user);
        new.results.iter_mut().for_each(|result| *result = simplify(result));
        new.checked()
    }

    /// Itself, if it is an affine map.
    pub fn checked(self) -> Option<Self> {
        (self.fits() && self.results.iter().all(is_affine)).then_some(self)
    }

    /// Writes the definition of one input into the results.
    fn absorb(&mut self, leaf: &AffineExpr, op: Op<'a>, user: Op) -> Option<()> {
        if op.is("affine.delinearize_index") {
            return self.join_digits(op);
        }
        let definition = Self::of(op)?;
        let mut uses = 0;
        for result in &self.results {
            result.any(&mut |part| {
                uses += usize::from(part == leaf);
                false
            });
        }
        require(self.size()? + uses * definition.size()? <= MAX_MAP_SIZE)?;
        let definition = self.import(&definition.tidied(user)).next()?;
        for result in &mut self.results {
            *result = result.map_leaves(&mut |own| if own == leaf { definition.clone() } else { own.clone() });
        }
        Some(())
    }

    /// Replaces each sum of all the digits of an index, at their place values, by that index.
    fn join_digits(&mut self, delinearize: Op<'a>) -> Option<()> {
        require(delinearize.operands().len() == 1 && self.size()? < MAX_MAP_SIZE)?;
        let mut sizes = delinearize.attr("static_basis")?.as_i64_array()?.iter().rev();
        let (mut terms, mut weight) = (Vec::new(), 1i64);
        for digit in delinearize.results().rev() {
            terms.push(self.leaves().find(|(_, value)| *value == digit)?.0 * weight);
            weight = weight.checked_mul(*sizes.next().unwrap_or(&1))?;
        }
        let is_dim = terms.iter().any(|term| !term.is_symbolic());
        let whole = if is_dim { Dim(self.dims.len() as u32) } else { Symbol(self.symbols.len() as u32) };
        let results: SmallVec<_> = self.results.iter().map(|result| replace_terms(result, &terms, &whole)).collect();
        require(results != self.results)?;
        self.results = results;
        if is_dim { &mut self.dims } else { &mut self.symbols }.push(delinearize.operand(0));
        Some(())
    }
}

fn summands<'e>(expr: &'e AffineExpr, found: &mut Vec<&'e AffineExpr>) {
    match expr.as_binary(AffineOp::Add) {
        Some((lhs, rhs)) => [lhs, rhs].into_iter().for_each(|side| summands(side, found)),
        None => found.push(expr),
    }
}

/// Puts `whole` in place of the terms, in each sum that has them all.
fn replace_terms(expr: &AffineExpr, terms: &[AffineExpr], whole: &AffineExpr) -> AffineExpr {
    let Binary(op, sides) = expr else { return expr.clone() };
    let mut rest = Vec::new();
    summands(expr, &mut rest);
    if terms.iter().all(|term| rest.iter().position(|own| *own == term).map(|index| rest.remove(index)).is_some()) {
        return rest.into_iter().fold(whole.clone(), |sum, term| sum + term.clone());
    }
    AffineExpr::binary(*op, replace_terms(&sides.0, terms, whole), replace_terms(&sides.1, terms, whole))
}
