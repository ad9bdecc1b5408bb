//! How `llvm` differs in later versions of MLIR.

use mlir_core::def::{AttrConstraint, Dialect};
use mlir_core::{Name, Op, Version};
use mlir_syntax::{DeclareVersions, Respelled, written_attrs};

use super::attributes::FAST_MATH;
use crate::common::{attrs, versions};

const FAST_MATH_CLAUSE: &str = "(`fastmath` `` $fastmathFlags^)?";

const WITH_FAST_MATH: &[Name] = &[
    "llvm.fadd",
    "llvm.fsub",
    "llvm.fmul",
    "llvm.fdiv",
    "llvm.frem",
    "llvm.fneg",
    "llvm.select",
    "llvm.intr.maximum",
    "llvm.intr.minimum",
    "llvm.intr.maxnum",
    "llvm.intr.minnum",
];

pub(super) fn declare(dialect: &mut Dialect) {
    for name in WITH_FAST_MATH {
        dialect.extend(name).spells_since(Version::V24, FAST_MATH_CLAUSE);
    }
    for name in ["llvm.fpext", "llvm.fptrunc"] {
        dialect
            .extend(name)
            .newer_attr("fastmathFlags", AttrConstraint::instance(&FAST_MATH))
            .spells_since(Version::V23, FAST_MATH_CLAUSE);
    }
    dialect.extend("llvm.fcmp").with(Respelled(Version::V24, has_fast_math));

    for name in ["llvm.br", "llvm.cond_br"] {
        dialect.extend(name).spells_since(Version::V24, "(`loop_annotation` `=` $loop_annotation^)?");
    }
    dialect
        .extend("llvm.load")
        .newer_attr("noundef", attrs::unit())
        .newer_attr("range", attrs::any())
        .spells_since(Version::V24, "(`noundef` $noundef^)? (`range` `` $range^)? prop-dict");
    dialect.extend("llvm.store").spells_since(Version::V24, "prop-dict");
    dialect.extend("llvm.getelementptr").newer_attr("inrange", attrs::any()).spells_before(
        "$base",
        Version::V24,
        "(`inrange` $inrange^)?",
    );
    versions::make_strict(dialect);
}

pub(super) fn has_fast_math(op: Op) -> bool {
    written_attrs(op, &[]).any(|(name, _)| *name == "fastmathFlags")
}
