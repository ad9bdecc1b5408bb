//! How `memref` differs in later versions of MLIR.

use mlir_core::Version;
use mlir_core::def::Dialect;
use mlir_syntax::DeclareVersions;

use crate::common::{attrs, versions};

const ACCESS_CLAUSES: &str = "`alignment` `(` $alignment `)` | `nontemporal` `(` $nontemporal `)`";

pub(super) fn declare(dialect: &mut Dialect) {
    for name in ["memref.alloc", "memref.alloca", "memref.realloc", "memref.global"] {
        dialect.extend(name).spells_since(Version::V24, "(`alignment` `=` $alignment^)?");
    }
    dialect
        .extend("memref.load")
        .newer_attr("invariant", attrs::bool())
        .spells_since(Version::V24, &format!("oilist({ACCESS_CLAUSES} | `invariant` `(` $invariant `)`)"));
    dialect.extend("memref.store").spells_since(Version::V24, &format!("oilist({ACCESS_CLAUSES})"));
    versions::make_strict(dialect);
}
