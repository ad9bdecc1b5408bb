//! Finds the patterns to try on an op.

use std::cmp::Reverse;
use std::sync::Arc;

use mlir_core::def::{OpDef, Standing};
use mlir_core::{Name, OpId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::Patterns;
use crate::{Editor, Pattern, Rule};

type Filter<'a> = Box<dyn Fn(Option<Name>, &Pattern) -> bool + 'a>;

pub struct PatternSet<'a> {
    /// Those that belong to no op's definition.
    loose: Vec<Pattern>,
    /// Chooses among the patterns of ops' definitions.
    keeps: Filter<'a>,
    by_def: FxHashMap<*const OpDef, Vec<Pattern>>,
}

impl<'a> PatternSet<'a> {
    /// These patterns and no others.
    pub fn only(patterns: impl IntoIterator<Item = Pattern>) -> Self {
        Self { loose: patterns.into_iter().collect(), keeps: Box::new(|_, _| false), by_def: FxHashMap::default() }
    }

    /// The patterns of all ops, those of the dialects that are used within `root` or `loaded`, and the `extra` ones.
    /// The filter gets the dialect that offers each.
    pub(crate) fn canonical(
        editor: &Editor,
        root: OpId,
        loaded: impl Iterator<Item = Name>,
        extra: &[Pattern],
        keeps: impl Fn(Option<Name>, &Pattern) -> bool + 'a,
    ) -> Self {
        let mut seen = FxHashSet::default();
        let mut names = Vec::from_iter(loaded);
        editor.op(root).walk(&mut |op| {
            if seen.insert(Arc::as_ptr(op.def())) {
                names.push(op.def().dialect());
            }
        });
        names.sort_unstable();
        names.dedup();
        let mut loose: Vec<Pattern> = extra.iter().filter(|pattern| keeps(None, pattern)).cloned().collect();
        for dialect in names.into_iter().filter_map(|name| editor.dialect(name)) {
            let offered = dialect.extensions.get::<Patterns>().into_iter().flat_map(|patterns| &patterns.0);
            loose.extend(offered.filter(|pattern| keeps(Some(dialect.name), pattern)).cloned());
        }
        Self { loose, keeps: Box::new(keeps), by_def: FxHashMap::default() }
    }

    /// Applies the first pattern that matches, and says which it was.
    pub fn apply(&mut self, editor: &mut Editor, op: OpId) -> Option<Rule> {
        let def = editor.op(op).def();
        let patterns = self.by_def.entry(Arc::as_ptr(def)).or_insert_with(|| {
            if !matches!(def.standing, Standing::Defined | Standing::Unregistered) {
                return Vec::new();
            }
            let own = def.get::<Patterns>().into_iter().flat_map(|patterns| &patterns.0);
            let own = own.filter(|pattern| (self.keeps)(Some(def.dialect()), pattern));
            let loose = self.loose.iter().filter(|pattern| pattern.root.is_none_or(|root| root == def.name));
            let mut patterns: Vec<Pattern> = own.chain(loose).cloned().collect();
            patterns.sort_by_key(|pattern| Reverse(pattern.benefit));
            patterns
        });
        patterns.iter().find(|pattern| editor.rewrite(op, &*pattern.rewrite)).map(Pattern::rule)
    }
}
