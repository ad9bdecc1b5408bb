//! The enums, which have the cases of StableHLO's, and the dimensions of a ragged product.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{Dialect, ParamDef};

use crate::stablehlo::{DIRECTIONS, Field, ORDERINGS, PRECISIONS, dimension_numbers, keyword_enum};

type Def = LazyLock<Arc<ParamDef>>;

pub(super) static DIRECTION: Def =
    Def::new(|| keyword_enum("chlo.comparison_direction", "Which comparison to make", DIRECTIONS));
pub(super) static ORDERING: Def =
    Def::new(|| keyword_enum("chlo.comparison_type", "How values are ordered", ORDERINGS));
static PRECISION: Def = Def::new(|| keyword_enum("chlo.precision", "How exact a product must be", PRECISIONS));

pub(super) static RAGGED_DOT: Def = Def::new(|| {
    let fields = &[
        Field::List("lhs_batching_dimensions"),
        Field::List("rhs_batching_dimensions"),
        Field::List("lhs_contracting_dimensions"),
        Field::List("rhs_contracting_dimensions"),
        Field::List("lhs_ragged_dimensions"),
        Field::List("rhs_group_dimensions"),
    ];
    dimension_numbers("chlo.ragged_dot", "The dimensions that a ragged product batches, contracts and groups", fields)
});

pub(super) fn declare(dialect: &mut Dialect) {
    dialect.add_attr(&DIRECTION).add_attr(&ORDERING).add_attr(&PRECISION).add_attr(&RAGGED_DOT);
}
