//! The enums, which have the cases of StableHLO's.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{Dialect, ParamDef};

use crate::stablehlo::{DIRECTIONS, ORDERINGS, PRECISIONS, keyword_enum};

type Def = LazyLock<Arc<ParamDef>>;

pub(super) static DIRECTION: Def =
    Def::new(|| keyword_enum("chlo.comparison_direction", "Which comparison to make", DIRECTIONS));
pub(super) static ORDERING: Def =
    Def::new(|| keyword_enum("chlo.comparison_type", "How values are ordered", ORDERINGS));
static PRECISION: Def = Def::new(|| keyword_enum("chlo.precision", "How exact a product must be", PRECISIONS));

pub(super) fn declare(dialect: &mut Dialect) {
    dialect.add_attr(&DIRECTION).add_attr(&ORDERING).add_attr(&PRECISION);
}
