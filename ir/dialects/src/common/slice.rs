//! Ops that pick out a part of a shape by offsets, sizes and strides: upstream's `OffsetSizeAndStrideOpInterface`.

use mlir_core::def::{OpDef, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, Name, Op, Type};
use mlir_passes::{OpBuilder, require};
use smallvec::SmallVec;

use super::index_list::{self, Mixed};
use super::{attrs, dynamic_count, types};
use crate::require_that;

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
pub fn verify(op: Op, verifier: &mut Verifier, [offset_count, size_count, stride_count]: [usize; 3]) -> Option<()> {
    for list in [SIZES, STRIDES, OFFSETS] {
        check_operand_count(op, verifier, list)?;
    }

    // An op that takes one offset into a flat buffer may have any number of sizes.
    let has_flat_offset = offset_count == 1 && statics(op, OFFSETS).len() == 1;
    if !has_flat_offset {
        check_same_length(op, verifier, OFFSETS, SIZES)?;
    }
    check_same_length(op, verifier, SIZES, STRIDES)?;

    index_list::verify(op, verifier, "offset", offset_count, OFFSETS)?;
    index_list::verify(op, verifier, "size", size_count, SIZES)?;
    index_list::verify(op, verifier, "stride", stride_count, STRIDES)?;

    check_non_negative(op, verifier, OFFSETS)?;
    check_non_negative(op, verifier, SIZES)
}

fn check_operand_count(op: Op, verifier: &mut Verifier, list: (Name, Name)) -> Option<()> {
    let (attr_name, group_name) = list;
    let given = op.group(group_name).len();
    let wanted = dynamic_count(statics(op, list));
    require_that!(
        verifier,
        given == wanted,
        "expected the number of '{group_name}' to match the number of dynamic entries in '{attr_name}' \
         ({given} vs {wanted})"
    );
    Some(())
}

fn check_same_length(op: Op, verifier: &mut Verifier, first: (Name, Name), second: (Name, Name)) -> Option<()> {
    let (_, first_name) = first;
    let (_, second_name) = second;
    let first_length = statics(op, first).len();
    let second_length = statics(op, second).len();
    require_that!(
        verifier,
        first_length == second_length,
        "expected mixed {first_name} rank to match mixed {second_name} rank ({first_length} vs {second_length}) so \
         the rank of the result type is well-formed."
    );
    Some(())
}

fn check_non_negative(op: Op, verifier: &mut Verifier, list: (Name, Name)) -> Option<()> {
    let (_, name) = list;
    for &value in statics(op, list) {
        require_that!(verifier, value >= 0 || value == DYNAMIC, "expected {name} to be non-negative, but got {value}");
    }
    Some(())
}

/// That the slice lies within the shape, as far as both are static.
pub fn verify_in_bounds(op: Op, verifier: &mut Verifier, shape: &[i64]) -> Option<()> {
    let offsets = statics(op, OFFSETS);
    let sizes = statics(op, SIZES);
    // Other versions of MLIR allow an empty slice of an empty dimension, so that is no error, but we write none.
    let is_empty = |dim| [shape, offsets, sizes].iter().all(|list| list.get(dim) == Some(&0));
    let checked_shape: SmallVec<[i64; 6]> =
        (0..shape.len()).map(|dim| if is_empty(dim) { DYNAMIC } else { shape[dim] }).collect();
    match out_of_bounds(&checked_shape, offsets, sizes, statics(op, STRIDES)) {
        Some(message) => verifier.error(message).stop(),
        None => Some(()),
    }
}

/// The error for the first dimension in which the slice surely leaves the shape.
fn out_of_bounds(shape: &[i64], offsets: &[i64], sizes: &[i64], strides: &[i64]) -> Option<String> {
    shape.iter().enumerate().find_map(|(dim, &extent)| {
        let offset = *offsets.get(dim)?;
        let size = *sizes.get(dim)?;
        let stride = *strides.get(dim)?;
        require(extent != DYNAMIC && offset != DYNAMIC)?;
        if offset >= extent {
            return Some(format!("offset {dim} is out-of-bounds: {offset} >= {extent}"));
        }

        require(size != DYNAMIC && stride != DYNAMIC)?;
        let last = offset.checked_add((size - 1).checked_mul(stride)?)?;
        (last >= extent).then(|| format!("slice along dimension {dim} runs out-of-bounds: {last} >= {extent}"))
    })
}

/// Which dimensions of `full` are left out of `reduced`, if it is the same but for some of size one. Where there is
/// a choice, the later ones go.
pub fn dropped_dims(full: &[i64], reduced: &[i64]) -> Option<Vec<bool>> {
    let mut remaining = reduced.iter().copied().peekable();
    let mut dropped = Vec::new();
    for &size in full {
        let is_kept = remaining.next_if_eq(&size).is_some();
        require(is_kept || size == 1)?;
        dropped.push(!is_kept);
    }
    require(remaining.next().is_none())?;
    Some(dropped)
}

/// The items whose dimensions are not dropped.
pub fn kept<T: Copy>(items: &[T], dropped: &[bool]) -> Vec<T> {
    items.iter().zip(dropped).filter(|&(_, &is_dropped)| !is_dropped).map(|(&item, _)| item).collect()
}

/// The three lists of one op.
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
        self.lists().map(written)
    }

    pub fn written_sizes(&self) -> Vec<i64> {
        written(&self.sizes)
    }

    /// Whether both surely pick the same elements.
    pub fn equals(&self, other: &Self) -> bool {
        self.lists().into_iter().zip(other.lists()).all(|(own, others)| {
            own.len() == others.len() && own.iter().zip(others).all(|(own, &other)| own.equals(other))
        })
    }

    pub fn has_unit_strides(&self) -> bool {
        self.strides.iter().all(|stride| stride.constant() == Some(1))
    }

    /// Whether it starts at the origin and skips nothing.
    pub fn is_leading(&self) -> bool {
        self.offsets.iter().all(|offset| offset.constant() == Some(0)) && self.has_unit_strides()
    }

    /// Whether it is all of this static shape.
    pub fn covers(&self, shape: &[i64]) -> bool {
        self.is_leading() && self.sizes.iter().map(|size| size.constant()).eq(shape.iter().map(|&size| Some(size)))
    }

    /// Whether the verifier would accept it as a slice of this shape.
    pub fn is_in_bounds(&self, shape: &[i64]) -> bool {
        let [offsets, sizes, strides] = self.written();
        out_of_bounds(shape, &offsets, &sizes, &strides).is_none()
    }

    /// The same with numbers in place of constant operands, if there are any that the verifier would allow.
    pub fn with_constants(&self) -> Option<Self> {
        let inlined = Self {
            offsets: self.offsets.iter().map(|offset| offset.inlined(|offset| offset >= 0)).collect(),
            sizes: self.sizes.iter().map(|size| size.inlined(|size| size >= 0)).collect(),
            strides: self.strides.iter().map(|stride| stride.inlined(|stride| stride != 0)).collect(),
        };
        (inlined != *self).then_some(inlined)
    }

    /// Gives a new op the three lists.
    pub fn set<'r, 'b>(&self, builder: OpBuilder<'r, 'b>) -> OpBuilder<'r, 'b> {
        let builder = index_list::set(builder, OFFSETS, self.offsets.iter().copied());
        let builder = index_list::set(builder, SIZES, self.sizes.iter().copied());
        index_list::set(builder, STRIDES, self.strides.iter().copied())
    }
}

fn written(list: &[Mixed]) -> Vec<i64> {
    list.iter().map(|entry| entry.written()).collect()
}
