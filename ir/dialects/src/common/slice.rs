//! Ops that pick out a part of a shape by offsets, sizes and strides: upstream's `OffsetSizeAndStrideOpInterface`.

use mlir_core::def::{OpDef, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Name, Op, Type};
use mlir_passes::OpBuilder;
use smallvec::SmallVec;

use super::index_list::{self, Mixed};
use super::{attrs, types};

pub const OFFSETS: (Name, Name) = ("static_offsets", "offsets");
pub const SIZES: (Name, Name) = ("static_sizes", "sizes");
pub const STRIDES: (Name, Name) = ("static_strides", "strides");

/// The three lists in a format, which needs [`index_list::DYNAMIC_INDEX_LIST`].
pub const FORMAT: &str = "custom<DynamicIndexList>($offsets, $static_offsets) \
    custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)";

/// Adds the three lists, after the op's other operands. Its first verifier should be [`verify`].
pub fn declare(op: &mut OpDef) -> &mut OpDef {
    for (statics, dynamics) in [OFFSETS, SIZES, STRIDES] {
        op.variadic_operand(dynamics, types::index()).attr(statics, attrs::dense_array(Type::I64));
    }
    op.traits(Traits::OPERAND_SEGMENTS).tag("OffsetSizeAndStrideOpInterface")
}

/// The attribute of one list.
pub fn statics<'a>(op: Op<'a>, (name, _): (Name, Name)) -> &'a [i64] {
    op.attr(name).and_then(|attr| attr.as_i64_array()).unwrap_or_default()
}

/// That the lists have these lengths, and no negative offset or size.
pub fn verify(op: Op, v: &mut Verifier, [offsets, sizes, strides]: [usize; 3]) -> Option<()> {
    let lists = [("offset", offsets, OFFSETS), ("size", sizes, SIZES), ("stride", strides, STRIDES)];
    for (_, _, list @ (name, values)) in [lists[1], lists[2], lists[0]] {
        let (given, wanted) = (op.group(values).len(), super::dynamic_count(statics(op, list)));
        if given != wanted {
            let subject = format_args!("expected the number of '{values}' to match the number of dynamic entries");
            return v.error(format_args!("{subject} in '{name}' ({given} vs {wanted})")).stop();
        }
    }
    let [a, b, c] = [OFFSETS, SIZES, STRIDES].map(|list| statics(op, list).len());
    let unequal = match () {
        () if a != b && (a, offsets) != (1, 1) => Some(("offsets", "sizes", a, b)),
        () => (b != c).then_some(("sizes", "strides", b, c)),
    };
    if let Some((first, second, a, b)) = unequal {
        let subject = format_args!("expected mixed {first} rank to match mixed {second} rank ({a} vs {b})");
        return v.error(format_args!("{subject} so the rank of the result type is well-formed.")).stop();
    }
    for (noun, count, list) in lists {
        index_list::verify(op, v, noun, count, list)?;
    }
    for list @ (_, noun) in [OFFSETS, SIZES] {
        if let Some(negative) = statics(op, list).iter().find(|&&value| value < 0 && value != DYNAMIC) {
            return v.error(format_args!("expected {noun} to be non-negative, but got {negative}")).stop();
        }
    }
    Some(())
}

/// That the slice lies within the shape, as far as both are static.
pub fn verify_in_bounds(op: Op, v: &mut Verifier, shape: &[i64]) -> Option<()> {
    let lists @ [offsets, sizes, _] = [OFFSETS, SIZES, STRIDES].map(|list| statics(op, list));
    // Other versions of MLIR allow an empty slice of an empty dimension, so that is no error, but we write none.
    let is_empty = |dim| [shape, offsets, sizes].iter().all(|list| list.get(dim) == Some(&0));
    let shape: SmallVec<[i64; 6]> =
        (0..shape.len()).map(|dim| if is_empty(dim) { DYNAMIC } else { shape[dim] }).collect();
    match out_of_bounds(&shape, lists) {
        Some(message) => v.error(message).stop(),
        None => Some(()),
    }
}

fn out_of_bounds(shape: &[i64], [offsets, sizes, strides]: [&[i64]; 3]) -> Option<String> {
    shape.iter().enumerate().find_map(|(dim, &extent)| {
        let (offset, size, stride) = (*offsets.get(dim)?, *sizes.get(dim)?, *strides.get(dim)?);
        if extent == DYNAMIC || offset == DYNAMIC {
            return None;
        }
        if offset >= extent {
            return Some(format!("offset {dim} is out-of-bounds: {offset} >= {extent}"));
        }
        let last = offset.checked_add(size.checked_sub(1)?.checked_mul(stride)?)?;
        (stride != DYNAMIC && last >= extent)
            .then(|| format!("slice along dimension {dim} runs out-of-bounds: {last} >= {extent}"))
    })
}

/// Which dimensions of `full` are left out of `reduced`, if it is the same but for some of size one. Where there is
/// a choice, the later ones go. With `loosely`, a `?` matches any size but one.
pub fn dropped_dims(full: &[i64], reduced: &[i64], loosely: bool) -> Option<Vec<bool>> {
    let mut rest = reduced.iter().peekable();
    let is_dropped = |&size: &i64| {
        let matches = |&&kept: &&i64| kept == size || (loosely && size != 1 && (kept == DYNAMIC || size == DYNAMIC));
        if rest.next_if(matches).is_some() { Some(false) } else { (size == 1).then_some(true) }
    };
    full.iter().map(is_dropped).collect::<Option<_>>().filter(|_| rest.next().is_none())
}

/// The items whose dimensions are not dropped.
pub fn kept<T: Copy>(items: &[T], dropped: &[bool]) -> Vec<T> {
    items.iter().zip(dropped).filter(|(_, dropped)| !**dropped).map(|(item, _)| *item).collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice<'a> {
    pub offsets: Vec<Mixed<'a>>,
    pub sizes: Vec<Mixed<'a>>,
    pub strides: Vec<Mixed<'a>>,
}

impl<'a> Slice<'a> {
    pub fn of(op: Op<'a>) -> Self {
        let [offsets, sizes, strides] =
            [OFFSETS, SIZES, STRIDES].map(|(statics, dynamics)| index_list::mixed(op, statics, dynamics));
        Self { offsets, sizes, strides }
    }

    pub fn lists(&self) -> [&[Mixed<'a>]; 3] {
        [&self.offsets, &self.sizes, &self.strides]
    }

    /// What the three attributes hold for it.
    pub fn written(&self) -> [Vec<i64>; 3] {
        self.lists().map(|list| list.iter().map(|entry| entry.written()).collect())
    }

    /// Whether both surely pick the same elements.
    pub fn equals(&self, other: &Self) -> bool {
        let same =
            |(a, b): (&[Mixed<'a>], &[Mixed<'a>])| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.equals(*b));
        self.lists().into_iter().zip(other.lists()).all(same)
    }

    /// Whether it starts at the origin and skips nothing.
    pub fn is_leading(&self) -> bool {
        let all = |list: &[Mixed], value| list.iter().all(|entry| entry.constant() == Some(value));
        all(&self.offsets, 0) && all(&self.strides, 1)
    }

    /// Whether it is all of this static shape.
    pub fn covers(&self, shape: &[i64]) -> bool {
        self.is_leading() && self.sizes.iter().map(|size| size.constant()).eq(shape.iter().map(|&size| Some(size)))
    }

    pub fn is_in_bounds(&self, shape: &[i64]) -> bool {
        out_of_bounds(shape, self.written().each_ref().map(Vec::as_slice)).is_none()
    }

    /// The same with numbers in place of constant operands, if there are any that the verifier would allow.
    pub fn with_constants(&self) -> Option<Self> {
        let inline =
            |list: &[Mixed<'a>], allowed: fn(i64) -> bool| list.iter().map(|entry| entry.inlined(allowed)).collect();
        let [offsets, sizes] = [&self.offsets, &self.sizes].map(|list| inline(list, |value| value >= 0));
        Some(Self { offsets, sizes, strides: inline(&self.strides, |stride| stride != 0) }).filter(|new| new != self)
    }

    /// Gives a new op the three lists.
    pub fn set<'r, 'b>(&self, builder: OpBuilder<'r, 'b>) -> OpBuilder<'r, 'b> {
        let lists = [OFFSETS, SIZES, STRIDES].into_iter().zip(self.lists());
        lists.fold(builder, |builder, (names, list)| index_list::set(builder, names, list.iter().copied()))
    }
}
