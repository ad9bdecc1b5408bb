//! How `vector` differs in later versions of MLIR.

use mlir_core::Version;
use mlir_core::def::{AttrConstraint, Dialect};
use mlir_passes::Unmodelled;
use mlir_syntax::{DeclareVersions, ResultNamesSince};

use crate::arith::attributes::{FAST_MATH, flags_attr};
use crate::common::versions;

pub(super) fn declare(dialect: &mut Dialect) {
    for name in ["vector.load", "vector.store"] {
        dialect
            .extend(name)
            .spells_since(Version::V24, "oilist(`alignment` `=` $alignment | `nontemporal` `=` $nontemporal)");
    }
    for name in [
        "vector.maskedload",
        "vector.maskedstore",
        "vector.expandload",
        "vector.compressstore",
        "vector.gather",
        "vector.scatter",
    ] {
        dialect.extend(name).spells_since(Version::V24, "(`alignment` `=` $alignment^)?");
    }
    dialect
        .extend("vector.extract_strided_slice")
        .spells_since(Version::V24, "`offsets` `=` $offsets `,` `sizes` `=` $sizes `,` `strides` `=` $strides");
    dialect
        .extend("vector.insert_strided_slice")
        .spells_since(Version::V24, "`offsets` `=` $offsets `,` `strides` `=` $strides");
    dialect
        .extend("vector.scan")
        .spells_since(Version::V24, "`reduction_dim` `=` $reduction_dim `,` `inclusive` `=` $inclusive")
        .with(ResultNamesSince(Version::V24, &["result", "accumulated_value"]));
    dialect.extend("vector.deinterleave").with(ResultNamesSince(Version::V24, &["resultEven", "resultOdd"]));
    dialect
        .extend("vector.multi_reduction")
        .newer_attr("fastmath", AttrConstraint::instance(&FAST_MATH))
        .defaulting_to(flags_attr(&FAST_MATH, 0))
        .with(Unmodelled(&["fastmath"]))
        .spells_since(Version::V24, "(`fastmath` `` $fastmath^)?");
    versions::make_strict(dialect);
}
