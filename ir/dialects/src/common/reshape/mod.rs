//! `expand_shape` and `collapse_shape`, on tensors and memrefs alike. Each dimension of the collapsed type stands for
//! a group of neighbouring dimensions of the expanded one.

mod groups;
mod rewrites;

use std::ops::Range;

use mlir_core::def::{AttrConstraint, Dialect, Traits, TypeConstraint};
use mlir_core::verify::Verifier;
use mlir_core::{Name, Op, Type, ValueId, ensure, views};
use mlir_passes::{OpBuilder, Rewriter};
use mlir_syntax::DeclareSyntax;

use self::groups::groups_attr;
pub use self::groups::{Groups, collapsed_shape, groups, product, reassociation};
use super::index_list::{self, DYNAMIC_INDEX_LIST, Entry, Mixed};
use super::{attrs, dynamic_count, types};

pub const OUTPUT_SHAPE: (Name, Name) = ("static_output_shape", "output_shape");

views! {
    /// An `expand_shape` or a `collapse_shape` of either dialect.
    pub struct Regroup { operand source = "src" }
}

/// The names of one dialect's ops.
#[derive(Clone, Copy)]
pub struct Reshapes {
    pub expand: Name,
    pub collapse: Name,
    pub cast: Name,
    /// The op that multiplies two sizes.
    pub multiply: Name,
}

impl Reshapes {
    /// Declares both ops with their syntax, folds and the patterns that merge them. Result names and verifiers are
    /// the dialect's to add.
    pub fn declare(self, dialect: &mut Dialect, reshaped: &TypeConstraint) {
        dialect
            .op(self.collapse, "Merges groups of neighbouring dimensions")
            .operand("src", reshaped)
            .attr("reassociation", reassociation_constraint())
            .result("result", reshaped)
            .traits(Traits::NO_EFFECTS)
            .format("$src $reassociation attr-dict `:` type($src) `into` type($result)");

        dialect
            .op(self.expand, "Splits each dimension into a group of them")
            .operand("src", reshaped)
            .attr("reassociation", reassociation_constraint())
            .variadic_operand("output_shape", types::index())
            .attr("static_output_shape", attrs::dense_array(Type::I64))
            .result("result", reshaped)
            .traits(Traits::NO_EFFECTS)
            .format_with(
                "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) \
                 attr-dict `:` type($src) `into` type($result)",
                [DYNAMIC_INDEX_LIST],
            );

        self.attach_rewrites(dialect);
    }

    /// Starts to build a collapse, which still needs its result type.
    pub fn collapse<'r, 'a>(
        self,
        source: impl Into<ValueId>,
        groups: &[Range<usize>],
        rw: &'r mut Rewriter<'a>,
    ) -> OpBuilder<'r, 'a> {
        rw.op(self.collapse).operand(source).attr("reassociation", groups_attr(groups))
    }

    /// Starts to build an expansion, which still needs its result type.
    pub fn expand<'r, 'a>(
        self,
        source: impl Into<ValueId>,
        groups: &[Range<usize>],
        sizes: impl IntoIterator<Item = impl Into<Entry>>,
        rw: &'r mut Rewriter<'a>,
    ) -> OpBuilder<'r, 'a> {
        let expand = rw.op(self.expand).operand(source).attr("reassociation", groups_attr(groups));
        index_list::set(expand, OUTPUT_SHAPE, sizes)
    }
}

fn reassociation_constraint() -> AttrConstraint {
    attrs::array_of("Array of 64-bit integer array attributes", attrs::i64_array())
}

pub fn output_shape(expand: Op<'_>) -> Vec<Mixed<'_>> {
    index_list::mixed(expand, "static_output_shape", "output_shape")
}

/// That `output_shape` has an entry for each dimension of the result, and an operand for each that is dynamic.
pub fn verify_output_shape(op: Op, verifier: &mut Verifier) -> Option<()> {
    let statics = op.attr("static_output_shape")?.as_i64_array()?;
    let rank = op.result_type().rank()?;
    let listed = statics.len();
    ensure!(
        verifier,
        listed == rank,
        "expected number of static shape {} to be equal to the output rank ({rank}) but found {listed} inputs instead",
        if op.result_type().is_memref() { "bounds" } else { "dims" }
    );

    let wanted = dynamic_count(statics);
    let given = op.group("output_shape").len();
    ensure!(
        verifier,
        wanted == given,
        "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has {wanted} dynamic \
         dims while output_shape has {given} values"
    );
    Some(())
}
