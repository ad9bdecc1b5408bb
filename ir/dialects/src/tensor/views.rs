//! Typed views of the ops.

use mlir_core::{Value, views};

use crate::common::asked_dim;
use crate::common::index_list::{self, Mixed};

views! {
    pub struct Empty = "tensor.empty" { variadic_operand dynamic_sizes }
    pub struct FromElements = "tensor.from_elements" { variadic_operand elements }
    pub struct Splat = "tensor.splat" { operand input, variadic_operand dynamic_sizes }
    pub struct Generate = "tensor.generate" { variadic_operand dynamic_extents, region body }
    pub struct Pad = "tensor.pad" { operand source, region body = "region" }
    pub struct Concat = "tensor.concat" { variadic_operand inputs }
    pub struct Dim = "tensor.dim" { operand source, operand index }
    pub struct Extract = "tensor.extract" { operand tensor, variadic_operand indices }
    pub struct Insert = "tensor.insert" { operand scalar, operand dest, variadic_operand indices }
    pub struct Cast = "tensor.cast" { operand source }
    pub struct Bitcast = "tensor.bitcast" { operand source }
    pub struct Reshape = "tensor.reshape" { operand source, operand shape }
    pub struct ExpandShape = "tensor.expand_shape" { operand source = "src" }
    pub struct CollapseShape = "tensor.collapse_shape" { operand source = "src" }
    pub struct ExtractSlice = "tensor.extract_slice" { operand source }
    /// It fits `tensor.parallel_insert_slice` too.
    pub struct InsertSlice = "tensor.insert_slice" {
        operand source,
        operand dest,
        variadic_operand dynamic_offsets = "offsets",
        variadic_operand dynamic_sizes = "sizes",
    }
    pub struct Gather = "tensor.gather" { operand source, operand indices }
    pub struct Scatter = "tensor.scatter" { operand source, operand dest, operand indices }
}

impl<'a> Empty<'a> {
    pub fn sizes(self) -> Option<Vec<Mixed<'a>>> {
        Some(index_list::sizes(self.result_type().shape()?, self.dynamic_sizes()))
    }
}

impl<'a> Generate<'a> {
    pub fn sizes(self) -> Option<Vec<Mixed<'a>>> {
        Some(index_list::sizes(self.result_type().shape()?, self.dynamic_extents()))
    }
}

impl<'a> Pad<'a> {
    /// How many elements are added before each dimension.
    pub fn low(self) -> Vec<Mixed<'a>> {
        index_list::mixed(self.0, "static_low", "low")
    }

    /// How many elements are added after each dimension.
    pub fn high(self) -> Vec<Mixed<'a>> {
        index_list::mixed(self.0, "static_high", "high")
    }

    pub fn may_fold(self) -> bool {
        self.attr("nofold").is_none()
    }

    /// The element that is added, if it is the same everywhere and the body does nothing else.
    pub fn padding_value(self) -> Option<Value<'a>> {
        let value = self.body().entry()?.last_op()?.only_operand();
        let is_uniform = !self.body().defines(value) && mlir_passes::is_effect_free(self.0);
        is_uniform.then_some(value)
    }
}

impl Concat<'_> {
    pub fn dim(self) -> Option<usize> {
        usize::try_from(self.attr("dim")?.as_i64()?).ok()
    }
}

impl Dim<'_> {
    /// The dimension that it asks for, if that is a constant within the rank.
    pub fn asked(self) -> Option<usize> {
        asked_dim(self.0)
    }
}

impl<'a> Gather<'a> {
    /// The dimensions of the source that the coordinates are in.
    pub fn dims(self) -> Option<&'a [i64]> {
        self.0.attr("gather_dims")?.as_i64_array()
    }
}

impl<'a> Scatter<'a> {
    /// The dimensions of the destination that the coordinates are in.
    pub fn dims(self) -> Option<&'a [i64]> {
        self.0.attr("scatter_dims")?.as_i64_array()
    }
}
