//! Joins a built-in dialect with the definitions that MLIR's headers give the same dialect.

use std::sync::Arc;

use mlir_core::def::{Dialect, Docs, OpDef, ValueDef};
use mlir_syntax::NewerAttributes;

use crate::Declares;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Precedence {
    /// The headers are merely installed. They add documentation, and what the built-in dialect lacks.
    Builtin,
    /// The headers are the user's version. An op keeps its built-in hooks only if it has the same parts in both.
    Headers,
}

/// A built-in type or attribute always stays as it is, since hooks build and compare its instances.
pub fn overlay(builtin: &Dialect, imported: Dialect, precedence: Precedence) -> Dialect {
    let mut joined = Dialect { docs: joined_docs(&builtin.docs, imported.docs), ..builtin.clone() };
    if precedence == Precedence::Headers {
        joined.has_unlisted_params |= imported.has_unlisted_params;
    }
    for (name, def) in imported.types {
        joined.types.entry(name).or_insert(def);
    }
    for (name, def) in imported.attrs {
        joined.attrs.entry(name).or_insert(def);
    }
    for (name, def) in imported.ops {
        match joined.ops.get_mut(name) {
            Some(own) if precedence == Precedence::Builtin || has_same_parts(own, &def) => {
                let own = Arc::make_mut(own);
                own.docs = joined_docs(&own.docs, def.docs.clone());
                if let Some(&declares) = def.get::<Declares>() {
                    own.with(declares);
                }
            }
            _ => _ = joined.ops.insert(name, def),
        }
    }
    joined
}

fn joined_docs(builtin: &Docs, imported: Docs) -> Docs {
    if imported.summary.is_empty() { Docs { summary: builtin.summary.clone(), ..imported } } else { imported }
}

fn has_same_parts(builtin: &OpDef, imported: &OpDef) -> bool {
    // ODS lets a result go without a name.
    let same_value = |(own, other): (&ValueDef, &ValueDef)| {
        own.arity == other.arity && (own.name == other.name || other.name.is_empty())
    };
    let same_values =
        |own: &[ValueDef], other: &[ValueDef]| own.len() == other.len() && own.iter().zip(other).all(same_value);
    let is_newer = |name| builtin.get().is_some_and(|NewerAttributes(newer)| newer.contains(&name));
    same_values(&builtin.operands, &imported.operands)
        && same_values(&builtin.results, &imported.results)
        && imported.attrs.iter().all(|attr| builtin.attr_def(attr.name).is_some())
        && builtin.attrs.iter().all(|attr| imported.attr_def(attr.name).is_some() || is_newer(attr.name))
        && builtin.regions.len() == imported.regions.len()
        && builtin.successors.len() == imported.successors.len()
}
