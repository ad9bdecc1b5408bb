//! The documentation of definitions. That of a built-in one is in MLIR's headers, which are read only now.

use std::borrow::Cow;
use std::sync::Arc;

use mlir_core::def::{Dialect, Dialects, Docs, OpDef, ParamDef, Standing, dialect_of};
use mlir_import::Declares;

use crate::Document;

impl Document<'_> {
    /// The dialect as MLIR's headers define it, if these docs do not come from a file already.
    fn headers_for(&self, docs: &Docs, dialect: &str) -> Option<Arc<Dialect>> {
        if docs.origin.is_some() {
            return None;
        }
        self.dialects().documented(dialect)
    }

    pub(super) fn documented<'d>(&self, def: &'d OpDef) -> Cow<'d, OpDef> {
        let headers = self.headers_for(&def.docs, def.dialect());
        let Some(upstream) = headers.as_ref().and_then(|dialect| dialect.ops.get(def.name)) else {
            return Cow::Borrowed(def);
        };
        let mut def = OpDef { docs: joined(&def.docs, &upstream.docs), ..def.clone() };
        if let Some(&declares) = upstream.get::<Declares>() {
            def.with(declares);
        }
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
        let headers = self.headers_for(&def.docs, dialect_of(def.name));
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
    let mut lines = String::new();
    let is_partly_verified = declares.is_partly_verified && !has_builtin_verifier(def);
    if is_partly_verified {
        lines += "\n- `hasVerifier`: C++, some of whose checks are made here";
    }
    let mut add = |hook: &str, runs_here: bool| {
        let status = if runs_here { "a built-in version runs here" } else { "C++, which does not run here" };
        lines += &format!("\n- `{hook}`: {status}");
    };
    if declares.verifier && !is_partly_verified {
        add("hasVerifier", has_builtin_verifier(def));
    }
    if declares.folder {
        add("hasFolder", mlir_passes::has_folds(def));
    }
    if declares.canonicalizer {
        add("hasCanonicalizer", mlir_passes::has_patterns(def));
    }
    if declares.canonicalize_method {
        add("hasCanonicalizeMethod", mlir_passes::has_patterns(def));
    }
    if lines.is_empty() { lines } else { format!("**Declares**{lines}") }
}

/// An imported op has checks too, but those come from its traits.
fn has_builtin_verifier(def: &OpDef) -> bool {
    let Some(check) = def.checks.last() else { return false };
    let Some(builtin) = mlir_dialects::Builtins.op(def.name) else { return false };
    builtin.checks.last().is_some_and(|builtin_check| Arc::ptr_eq(builtin_check, check))
}
