//! The documentation of definitions. That of a built-in one is in MLIR's headers, which are read only now.

use std::borrow::Cow;

use mlir_core::def::{Dialects, Docs, OpDef, ParamDef, Standing, dialect_of};
use mlir_import::Declares;

use crate::Document;

impl Document<'_> {
    pub(super) fn documented<'d>(&self, def: &'d OpDef) -> Cow<'d, OpDef> {
        let headers = def.docs.origin.is_none().then(|| self.dialects().documented(def.dialect())).flatten();
        let Some(upstream) = headers.as_ref().and_then(|dialect| dialect.ops.get(def.name)) else {
            return Cow::Borrowed(def);
        };
        let mut def = OpDef { docs: joined(&def.docs, &upstream.docs), ..def.clone() };
        upstream.get::<Declares>().into_iter().for_each(|&declares| _ = def.with(declares));
        Cow::Owned(def)
    }

    /// Whether we have a version of each kind of rewrite that the op's own compiler has.
    pub(crate) fn knows_rewrites_of(&self, def: &OpDef) -> bool {
        let Some(declares) = def.get::<Declares>() else {
            return def.standing == Standing::Defined && !mlir_dialects::WITHOUT_REWRITES.contains(&def.dialect());
        };
        let declares_patterns = declares.canonicalizer || declares.canonicalize_method;
        (mlir_passes::has_folds(def) || !declares.folder) && (mlir_passes::has_patterns(def) || !declares_patterns)
    }

    pub(super) fn param_docs(&self, def: &ParamDef) -> Docs {
        let headers = def.docs.origin.is_none().then(|| self.dialects().documented(dialect_of(def.name))).flatten();
        let upstream = headers.as_ref().and_then(|dialect| dialect.types.get(def.name).or(dialect.attrs.get(def.name)));
        upstream.map_or_else(|| def.docs.clone(), |upstream| joined(&def.docs, &upstream.docs))
    }
}

fn joined(builtin: &Docs, upstream: &Docs) -> Docs {
    Docs { summary: builtin.summary.clone(), ..upstream.clone() }
}

/// What the op's definition says is written in C++, and which of that has a counterpart here.
pub(super) fn declared_hooks(def: &OpDef) -> String {
    let declares = def.get::<Declares>().copied().unwrap_or_default();
    let has_patterns = mlir_passes::has_patterns(def);
    // An imported op's checks come from its traits.
    let has_verifier = !def.checks.is_empty()
        && mlir_dialects::Builtins.op(def.name).is_some_and(|own| {
            own.checks.last().zip(def.checks.last()).is_some_and(|(own, other)| std::sync::Arc::ptr_eq(own, other))
        });
    let hooks = [
        ("hasVerifier", declares.verifier, has_verifier),
        ("hasFolder", declares.folder, mlir_passes::has_folds(def)),
        ("hasCanonicalizer", declares.canonicalizer, has_patterns),
        ("hasCanonicalizeMethod", declares.canonicalize_method, has_patterns),
    ];
    let line = |(name, _, runs)| {
        format!("\n- `{name}`: {}", if runs { "a built-in version runs here" } else { "C++, which does not run here" })
    };
    let lines: String = hooks.into_iter().filter(|(_, is_declared, _)| *is_declared).map(line).collect();
    if lines.is_empty() { lines } else { format!("**Declares**{lines}") }
}
