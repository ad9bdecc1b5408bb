//! Typed views of the ops.

use mlir_core::{AffineExpr, AffineMap, Attr, DYNAMIC, Name, Op, Type, Value, Values, views};
use mlir_passes::require;

use super::attributes::ITERATORS;
use super::support::{Dim, dims, rank};
use crate::common::index_list::{self, Mixed};

views! {
    pub struct Reduction = "vector.reduction" { operand vector, optional_operand acc }
    pub struct MultiReduction = "vector.multi_reduction" { operand source, operand acc }
    pub struct Scan = "vector.scan" { operand source, operand initial_value, result dest }
    pub struct OuterProduct = "vector.outerproduct" { operand lhs, operand rhs, optional_operand acc }
    pub struct Contract = "vector.contract" { operand lhs, operand rhs, operand acc }

    pub struct Extract = "vector.extract" { operand source }
    pub struct Insert = "vector.insert" { operand value_to_store, operand dest }
    pub struct FromElements = "vector.from_elements" { variadic_operand elements }
    pub struct ToElements = "vector.to_elements" { operand source }
    pub struct Shuffle = "vector.shuffle" { operand first = "v1", operand second = "v2" }

    pub struct Broadcast = "vector.broadcast" { operand source }
    pub struct ShapeCast = "vector.shape_cast" { operand source }
    pub struct Transpose = "vector.transpose" { operand source = "vector" }
    pub struct ExtractSlice = "vector.extract_strided_slice" { operand source }
    pub struct InsertSlice = "vector.insert_strided_slice" { operand value_to_store, operand dest }

    pub struct ConstantMask = "vector.constant_mask" {}
    pub struct CreateMask = "vector.create_mask" { variadic_operand bounds = "operands" }
    pub struct Mask = "vector.mask" { operand mask, optional_operand passthru, region body = "maskRegion" }

    pub struct TransferRead = "vector.transfer_read" { operand base, variadic_operand indices, operand padding }
    pub struct TransferWrite = "vector.transfer_write" { operand value_to_store, operand base }

    /// Any op that moves the lanes of its first operand into its result, such as `vector.transpose`.
    pub struct Rearrangement { operand source = "vector" | "valueToStore" }
    /// `vector.insert` or `vector.insert_strided_slice`.
    pub struct AnyInsert { operand value_to_store, operand dest }
    /// `vector.extract` or `vector.insert`.
    pub struct Positioned {}
    /// A load or a store: plain, masked, compressed or scattered.
    pub struct Access {}
    /// `vector.transfer_read` or `vector.transfer_write`.
    pub struct Transfer {}
}

/// The integers of an attribute, whether it is written `array<i64: 1>` or `[1]`.
fn integers(op: Op, name: &str) -> Option<Vec<i64>> {
    op.attr(name).and_then(Attr::to_i64s)
}

impl MultiReduction<'_> {
    pub fn reduction_dims(self) -> Option<Vec<i64>> {
        integers(self.0, "reduction_dims")
    }
}

impl<'a> Contract<'a> {
    /// The maps of `lhs`, `rhs` and `acc`.
    pub fn indexing_maps(self) -> Option<&'a [Attr]> {
        self.0.attr("indexing_maps")?.as_array()
    }

    /// The keyword of each loop's kind.
    pub fn iterators(self) -> impl Iterator<Item = Name> {
        let all = self.0.attr("iterator_types").and_then(Attr::as_array).unwrap_or_default();
        all.iter().filter_map(|item| ITERATORS.get(item.enum_value()? as usize).copied())
    }
}

impl<'a> Positioned<'a> {
    pub fn position(self) -> Vec<Mixed<'a>> {
        index_list::mixed(self.0, "static_position", "dynamic_position")
    }

    /// The position, with [`DYNAMIC`] where an operand gives the index.
    pub fn static_position(self) -> &'a [i64] {
        self.0.attr("static_position").and_then(Attr::as_i64_array).unwrap_or_default()
    }

    pub fn dynamic_position(self) -> Values<'a> {
        self.0.group("dynamic_position")
    }

    /// The position, if no part of it is dynamic or poison.
    pub fn known_position(self) -> Option<&'a [i64]> {
        let position = self.static_position();
        require(self.has_exact_rank() && position.iter().all(|&index| index >= 0))?;
        Some(position)
    }

    /// The vector that the position is in.
    pub fn whole_type(self) -> Type {
        Extract::of(self.0).map_or_else(|| self.result_type(), |extract| extract.source().ty())
    }

    /// What is taken or put.
    pub fn part_type(self) -> Type {
        Insert::of(self.0).map_or_else(|| self.result_type(), |insert| insert.value_to_store().ty())
    }

    /// Whether the part has just the dimensions that the position leaves. An `extract` may give one lane as a scalar
    /// or as a vector, and the verifier holds an `insert` only to the rank of its value.
    pub fn has_exact_rank(self) -> bool {
        dims(self.whole_type()).get(self.static_position().len()..) == Some(&dims(self.part_type()))
    }
}

impl<'a> Extract<'a> {
    pub fn place(self) -> Positioned<'a> {
        Positioned(self.0)
    }
}

impl<'a> Insert<'a> {
    pub fn place(self) -> Positioned<'a> {
        Positioned(self.0)
    }
}

impl Shuffle<'_> {
    /// The rows to pick. Those of the second operand are numbered after those of the first.
    pub fn mask(self) -> Option<Vec<i64>> {
        integers(self.0, "mask")
    }
}

impl Transpose<'_> {
    /// For each dimension of the result, the dimension of the source that it is.
    pub fn permutation(self) -> Option<Vec<i64>> {
        integers(self.0, "permutation")
    }

    /// Whether it moves only dimensions of one, and so no lane.
    pub fn keeps_order(self) -> bool {
        let source_dims = dims(self.source().ty());
        let permutation = self.permutation().unwrap_or_default();
        permutation.into_iter().filter(|&from| source_dims[from as usize] != Dim::UNIT).is_sorted()
    }
}

impl ExtractSlice<'_> {
    /// The offsets as they are written, which may leave out trailing dimensions.
    pub fn offsets(self) -> Option<Vec<i64>> {
        integers(self.0, "offsets")
    }

    /// An offset for every dimension.
    pub fn all_offsets(self) -> Option<Vec<i64>> {
        let mut offsets = self.offsets()?;
        offsets.resize(rank(self.result_type()), 0);
        Some(offsets)
    }

    pub fn sizes(self) -> Option<Vec<i64>> {
        integers(self.0, "sizes")
    }

    pub fn strides(self) -> Option<Vec<i64>> {
        integers(self.0, "strides")
    }
}

impl InsertSlice<'_> {
    /// An offset for every dimension of the destination.
    pub fn offsets(self) -> Option<Vec<i64>> {
        integers(self.0, "offsets")
    }

    pub fn strides(self) -> Option<Vec<i64>> {
        integers(self.0, "strides")
    }
}

impl ConstantMask<'_> {
    /// How many lanes are enabled along each dimension.
    pub fn bounds(self) -> Option<Vec<i64>> {
        integers(self.0, "mask_dim_sizes")
    }
}

impl<'a> Mask<'a> {
    /// The op that the mask applies to, unless the body only yields.
    pub fn masked_op(self) -> Option<Op<'a>> {
        self.body().ops().next().filter(|first| first.next().is_some())
    }
}

impl<'a> Access<'a> {
    pub fn base(self) -> Value<'a> {
        self.0.value("base")
    }

    /// A plain load or store has none.
    pub fn mask(self) -> Value<'a> {
        self.0.value("mask")
    }

    pub fn is_read(self) -> bool {
        self.def().slot("valueToStore").is_none()
    }

    /// What the definition calls the vector that is read or written.
    pub fn vector_name(self) -> Name {
        if self.is_read() { "result" } else { "valueToStore" }
    }

    pub fn vector_type(self) -> Type {
        self.value(self.vector_name()).ty()
    }
}

impl<'a> TransferRead<'a> {
    pub fn transfer(self) -> Transfer<'a> {
        Transfer(self.0)
    }
}

impl<'a> TransferWrite<'a> {
    pub fn transfer(self) -> Transfer<'a> {
        Transfer(self.0)
    }
}

impl<'a> Transfer<'a> {
    pub fn base(self) -> Value<'a> {
        self.0.value("base")
    }

    pub fn indices(self) -> Values<'a> {
        self.0.group("indices")
    }

    pub fn mask(self) -> Option<Value<'a>> {
        self.0.group("mask").next()
    }

    pub fn map(self) -> Option<&'a AffineMap> {
        self.0.attr("permutation_map")?.as_affine_map()
    }

    /// For each result of the map, whether the op promises to stay within its base.
    pub fn in_bounds(self) -> impl Iterator<Item = bool> {
        let flags = self.0.attr("in_bounds").and_then(Attr::as_array).unwrap_or_default();
        flags.iter().map(|flag| flag.as_bool() == Some(true))
    }

    pub fn is_in_bounds(self) -> bool {
        self.in_bounds().all(|flag| flag)
    }

    /// The type of the vector that is read or written.
    pub fn vector_type(self) -> Type {
        if self.is(TransferRead::NAME) { self.result_type() } else { TransferWrite(self.0).value_to_store().ty() }
    }

    /// The index along a dimension of the base, if it is a constant.
    pub fn start(self, dim: usize) -> Option<i64> {
        self.indices().get(dim)?.constant_i64()
    }

    /// How far the transfer reaches along a dimension of its base.
    pub fn extent(self, dim: usize) -> Option<Dim> {
        let vector = self.vector_type();
        // Lanes of another width do not count elements.
        require(self.base().ty().element().element().width() == vector.element().width())?;
        match result_position(self.map()?, dim as u32) {
            Some(along) => dims(vector).get(along).copied(),
            None => Some(Dim::UNIT),
        }
    }

    /// `Some` if a constant index keeps the vector within a static size along this dimension of the base.
    pub fn fits(self, dim: usize) -> Option<()> {
        let start = self.start(dim)?;
        let extent = self.extent(dim)?;
        let size = *self.base().ty().shape()?.get(dim)?;
        require(start >= 0 && !extent.scalable && size != DYNAMIC && start.checked_add(extent.size)? <= size)
    }
}

/// Which result of the map is this input.
pub fn result_position(map: &AffineMap, dim: u32) -> Option<usize> {
    map.results.iter().position(|result| *result == AffineExpr::Dim(dim))
}
