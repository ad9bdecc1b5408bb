//! Typed views of the ops, and accessors that suit any of them.

use mlir_core::{Name, Op, views};

use super::attributes::{CONV, DOT, GATHER};

views! {
    /// An op on two operands, such as `stablehlo.compare`.
    pub struct Binary { operand lhs, operand rhs }
    pub struct Select { operand pred, operand on_true, operand on_false }
    pub struct Clamp { operand min, operand operand, operand max }
    pub struct While { region cond, region body }
    /// `stablehlo.reduce` or `stablehlo.reduce_window`.
    pub struct Reduce { variadic_operand inputs, variadic_operand init_values, region body }
    pub struct Sort { region comparator }
    pub struct SelectAndScatter { region select, region scatter }
    pub struct Scatter { variadic_operand inputs, region update_computation }
    /// A collective that combines the tensors of its devices, such as `stablehlo.all_reduce`.
    pub struct ReducingCollective { region computation }
    pub struct Gather {}
    pub struct DotGeneral {}
    pub struct Convolution {}
}

/// The shape of the first operand or result that the definition calls `name`.
pub(super) fn shape_of(op: Op, name: &str) -> Option<&'static [i64]> {
    op.group(name).get(0)?.ty().shape()
}

/// The integers of the attribute `name`.
pub(super) fn list<'a>(op: Op<'a>, name: &str) -> Option<&'a [i64]> {
    op.attr(name)?.as_i64_array()
}

/// The fields of the dimension numbers in the attribute `name`. A single dimension is a list of one.
fn fields<const N: usize>(op: Op, name: &str, kind: Name) -> Option<[Vec<i64>; N]> {
    let params = op.attr(name)?.as_instance(kind)?.params.iter().flatten();
    let lists: Option<Vec<_>> = params.map(|field| field.to_i64s().or_else(|| Some(vec![field.as_i64()?]))).collect();
    lists?.try_into().ok()
}

pub struct GatherDims {
    pub offsets: Vec<i64>,
    /// The dimensions of a slice that the result lacks: the collapsed ones, then the batching ones.
    pub dropped: Vec<i64>,
    /// The one dimension of the indices that holds the parts of an index.
    pub index_vector: Vec<i64>,
}

impl Gather<'_> {
    pub fn dims(self) -> Option<GatherDims> {
        let [offsets, collapsed, batching, _, _, index_vector] = fields(self.0, "dimension_numbers", GATHER.name)?;
        Some(GatherDims { offsets, dropped: [collapsed, batching].concat(), index_vector })
    }
}

#[derive(Default)]
pub struct ProductDims {
    pub lhs_batch: Vec<i64>,
    pub rhs_batch: Vec<i64>,
    pub lhs_summed: Vec<i64>,
    pub rhs_summed: Vec<i64>,
}

impl DotGeneral<'_> {
    pub fn dims(self) -> Option<ProductDims> {
        let [lhs_batch, rhs_batch, lhs_summed, rhs_summed] = fields(self.0, "dot_dimension_numbers", DOT.name)?;
        Some(ProductDims { lhs_batch, rhs_batch, lhs_summed, rhs_summed })
    }
}

/// The dimensions of each tensor of a convolution, in the order of the parts that they play.
pub struct Layouts {
    /// The batch, the features, and the spatial dimensions.
    pub input: Vec<i64>,
    /// The input's features, the output's features, and the spatial dimensions.
    pub kernel: Vec<i64>,
    /// The batch, the features, and the spatial dimensions.
    pub output: Vec<i64>,
}

impl Convolution<'_> {
    pub fn layouts(self) -> Option<Layouts> {
        let fields: [_; 9] = fields(self.0, "dimension_numbers", CONV.name)?;
        Some(Layouts { input: fields[..3].concat(), kernel: fields[3..6].concat(), output: fields[6..].concat() })
    }
}
