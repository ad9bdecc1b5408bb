//! Affine expressions together with the values that they are over.
//!
//! A leaf is a dimension or a symbol within an expression, and an input is the value that it stands for.

use mlir_core::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use mlir_core::{AffineMap, AffineOp, Attr, Op, Value, ValueId};
use mlir_passes::require;
use smallvec::SmallVec;

use super::scope::{is_dim, is_only_dim, is_symbol};
use super::{divisor_of, evaluate};
use crate::affine::views::map_of;
use crate::common::affine_sum::size_within;

pub type Results = SmallVec<[AffineExpr; 4]>;
type Inputs<'a> = SmallVec<[Value<'a>; 4]>;

/// The most operators, constants, inputs and uses of inputs in a map that is rewritten, before and after. Rebuilding
/// an expression takes the square of its size, and without a bound each link of a chain would repeat all before it.
pub const MAX_MAP_SIZE: usize = 256;

#[derive(Clone, Default, PartialEq)]
pub struct Applied<'a> {
    pub results: Results,
    pub dims: Inputs<'a>,
    pub symbols: Inputs<'a>,
}

/// Adds the value to the inputs, and returns its number.
fn append<'a>(inputs: &mut Inputs<'a>, value: Value<'a>) -> u32 {
    inputs.push(value);
    inputs.len() as u32 - 1
}

fn find_or_append<'a>(inputs: &mut Inputs<'a>, value: Value<'a>) -> u32 {
    match inputs.iter().position(|&input| input == value) {
        Some(index) => index as u32,
        None => append(inputs, value),
    }
}

/// The size of a map, if it is within [`MAX_MAP_SIZE`].
fn map_size(results: &[AffineExpr], input_count: usize) -> Option<usize> {
    require(input_count <= MAX_MAP_SIZE)?;
    let mut size = input_count;
    for result in results {
        size += size_within(result, MAX_MAP_SIZE - size)?;
    }
    Some(size)
}

/// Whether it is a product of dimensions or divides by one, which could not be read back.
fn is_not_affine(part: &AffineExpr) -> bool {
    let Binary(op, sides) = part else { return false };
    let (lhs, rhs) = &**sides;
    match op {
        AffineOp::Add => false,
        AffineOp::Mul => !rhs.is_symbolic() && !lhs.is_symbolic(),
        AffineOp::FloorDiv | AffineOp::CeilDiv | AffineOp::Mod => !rhs.is_symbolic(),
    }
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
        Self::new(map_of(op, "map")?, op.operands())
    }

    pub(super) fn size(&self) -> Option<usize> {
        map_size(&self.results, self.dims.len() + self.symbols.len())
    }

    /// Whether it is still small enough to rewrite.
    pub fn fits(&self) -> bool {
        self.size().is_some()
    }

    pub(super) fn is_affine(&self) -> bool {
        !self.results.iter().any(|result| result.any(&mut is_not_affine))
    }

    /// Itself, if it fits and is an affine map.
    pub fn checked(self) -> Option<Self> {
        (self.fits() && self.is_affine()).then_some(self)
    }

    /// Whether each input may be what it is, for an op whose verifier asks that.
    pub fn has_valid_inputs(&self, user: Op) -> bool {
        self.dims.iter().all(|&dim| is_dim(dim, user) != Some(false))
            && self.symbols.iter().all(|&symbol| is_symbol(symbol, user) != Some(false))
    }

    pub fn map(&self) -> AffineMap {
        AffineMap::new(self.dims.len() as u32, self.symbols.len() as u32, self.results.iter().cloned())
    }

    pub fn attr(&self) -> Attr {
        Attr::affine_map(self.map())
    }

    fn inputs(&self) -> impl Iterator<Item = Value<'a>> {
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
    pub(super) fn leaves(&self) -> impl Iterator<Item = (AffineExpr, Value<'a>)> {
        let dims = (0..).map(Dim).zip(self.dims.iter().copied());
        let symbols = (0..).map(Symbol).zip(self.symbols.iter().copied());
        dims.chain(symbols)
    }

    pub(super) fn uses(&self, leaf: &AffineExpr) -> bool {
        self.results.iter().any(|result| result.any(&mut |part| part == leaf))
    }

    /// Adds the inputs of `other` after its own, and returns the results of `other` over those.
    pub fn import(&mut self, other: &Self) -> Results {
        let first_dim = self.dims.len() as u32;
        let first_symbol = self.symbols.len() as u32;
        self.dims.extend_from_slice(&other.dims);
        self.symbols.extend_from_slice(&other.symbols);
        let mut shift = |leaf: &AffineExpr| match *leaf {
            Dim(dim) => Dim(first_dim + dim),
            Symbol(symbol) => Symbol(first_symbol + symbol),
            _ => leaf.clone(),
        };
        other.results.iter().map(|result| result.map_leaves(&mut shift)).collect()
    }

    /// The same with each result once.
    pub fn deduplicated(mut self) -> Self {
        for result in std::mem::take(&mut self.results) {
            if !self.results.contains(&result) {
                self.results.push(result);
            }
        }
        self
    }

    /// The same for use at `user`, with constants written in, and no input that is unused or repeated.
    pub fn tidied(self, user: Op) -> Self {
        let old = self.reclassified(user).unwrap_or(self);
        let is_tidy = old.leaves().enumerate().all(|(index, (leaf, value))| {
            old.uses(&leaf) && value.constant().is_none() && old.inputs().take(index).all(|earlier| earlier != value)
        });
        if is_tidy {
            return old;
        }

        let takes_constants = !old.has_bad_divisor();
        old.renumbered(|new, leaf, value| match (&leaf, value.constant_i64()) {
            // Nothing will ask for it.
            _ if !old.uses(&leaf) => Constant(0),
            (Dim(_), _) => Dim(find_or_append(&mut new.dims, value)),
            (_, Some(constant)) if takes_constants && constant != i64::MIN => Constant(constant),
            _ => Symbol(find_or_append(&mut new.symbols, value)),
        })
    }

    /// Rebuilds the results with what `replace` gives for each input, in order, as it fills new lists of inputs.
    fn renumbered(&self, mut replace: impl FnMut(&mut Self, AffineExpr, Value<'a>) -> AffineExpr) -> Self {
        let mut new = Self::default();
        let replacements: SmallVec<[AffineExpr; 6]> =
            self.leaves().map(|(leaf, value)| replace(&mut new, leaf, value)).collect();
        let (for_dims, for_symbols) = replacements.split_at(self.dims.len());
        let mut replacement = |leaf: &AffineExpr| match *leaf {
            Dim(dim) => for_dims[dim as usize].clone(),
            Symbol(symbol) => for_symbols[symbol as usize].clone(),
            _ => leaf.clone(),
        };
        new.results.extend(self.results.iter().map(|result| result.map_leaves(&mut replacement)));
        new
    }

    /// Makes a symbol of each input that can be one at `user`, and a dimension of each that can only be that. Those
    /// that change their kind go to the end. `None` if none does.
    fn reclassified(&self, user: Op) -> Option<Self> {
        let changes_kind = |(leaf, value): (AffineExpr, Value)| match leaf {
            Dim(_) => is_symbol(value, user) == Some(true),
            _ => is_only_dim(value, user),
        };
        let changes: SmallVec<[bool; 8]> = self.leaves().map(changes_kind).collect();
        require(changes.contains(&true))?;
        let (dim_changes, symbol_changes) = changes.split_at(self.dims.len());
        let count_staying = |changes: &[bool]| changes.iter().filter(|&&changes| !changes).count() as u32;
        let staying_dims = count_staying(dim_changes);
        let staying_symbols = count_staying(symbol_changes);

        let mut former_dims = Inputs::new();
        let mut former_symbols = Inputs::new();
        let mut new = self.renumbered(|new, leaf, value| match leaf {
            Dim(dim) if dim_changes[dim as usize] => Symbol(staying_symbols + append(&mut former_dims, value)),
            Dim(_) => Dim(append(&mut new.dims, value)),
            Symbol(symbol) if symbol_changes[symbol as usize] => Dim(staying_dims + append(&mut former_symbols, value)),
            _ => Symbol(append(&mut new.symbols, value)),
        });
        new.dims.extend(former_symbols);
        new.symbols.extend(former_dims);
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
        self.results.iter().any(|result| result.any(&mut |part| divisor_of(part).is_some_and(is_bad)))
    }
}
