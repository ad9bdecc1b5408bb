//! Runs the greedy driver with the patterns that ops and dialects offer.

use std::sync::Arc;

use mlir_core::{Name, OpId, intern};

use crate::OptionKind::{Choice, Flag, Limit, List};
use crate::{
    Greedy, OptionInfo, Options, Pass, PassError, PassInfo, PassManager, Pattern, PatternSet, RegionSimplification,
};

#[derive(Clone, Debug, Default)]
pub struct Canonicalize {
    pub driver: Greedy,
    /// Fail unless the IR settles within the limits.
    pub test_convergence: bool,
    pub disable_patterns: Vec<Name>,
    /// If there are any, no other pattern is used.
    pub enable_patterns: Vec<Name>,
    /// If there are any, only these dialects' patterns are used. Folds are never filtered.
    pub filter_dialects: Vec<Name>,
}

pub(super) const INFO: PassInfo = PassInfo {
    argument: "canonicalize",
    name: "Canonicalizer",
    summary: "Fold constants, simplify, and delete dead code",
    options: &[
        OptionInfo { name: "top-down", kind: Flag, default: "true", summary: "Visit ops in the order of the text" },
        OptionInfo {
            name: "region-simplify",
            kind: Choice(&["disabled", "normal", "aggressive"]),
            default: "normal",
            summary: "Remove dead blocks and arguments; when aggressive, also merge identical blocks",
        },
        OptionInfo { name: "max-iterations", kind: Limit, default: "10", summary: "The most rounds over the IR" },
        OptionInfo {
            name: "max-num-rewrites",
            kind: Limit,
            default: "-1",
            summary: "The most patterns to fire in a round",
        },
        OptionInfo {
            name: "cse-between-iterations",
            kind: Flag,
            default: "false",
            summary: "Run CSE after each round",
        },
        OptionInfo { name: "test-convergence", kind: Flag, default: "false", summary: "Fail unless the IR settles" },
        OptionInfo { name: "disable-patterns", kind: List, default: "", summary: "Leave out these patterns" },
        OptionInfo { name: "enable-patterns", kind: List, default: "", summary: "Use only these patterns" },
        OptionInfo { name: "filter-dialects", kind: List, default: "", summary: "Use only these dialects' patterns" },
    ],
    create: |options, _| Ok(Arc::new(Canonicalize::from_options(options)?)),
};

impl Canonicalize {
    fn from_options(options: &Options) -> Result<Self, String> {
        // Upstream's labels are C++ class names, with their namespaces.
        let label = |text: &str| intern(text.rsplit("::").next().unwrap_or(text));
        let names = |option| options.list(option).map(|names| names.into_iter().map(label).collect());
        Ok(Self {
            driver: Greedy {
                top_down: options.flag("top-down"),
                region_simplify: match options.text("region-simplify") {
                    "disabled" => RegionSimplification::Disabled,
                    "normal" => RegionSimplification::Normal,
                    _ => RegionSimplification::Aggressive,
                },
                max_iterations: options.limit("max-iterations"),
                max_num_rewrites: options.limit("max-num-rewrites"),
                cse_between_iterations: options.flag("cse-between-iterations"),
            },
            test_convergence: options.flag("test-convergence"),
            disable_patterns: names("disable-patterns")?,
            enable_patterns: names("enable-patterns")?,
            filter_dialects: names("filter-dialects")?,
        })
    }

    fn keeps(&self, dialect: Option<Name>, pattern: &Pattern) -> bool {
        let admits = |list: &[Name], name| list.is_empty() || list.contains(&name);
        dialect.is_none_or(|dialect| admits(&self.filter_dialects, dialect))
            && admits(&self.enable_patterns, pattern.name)
            && !self.disable_patterns.contains(&pattern.name)
    }
}

impl Pass for Canonicalize {
    fn run(&self, manager: &mut PassManager, op: OpId) -> Result<(), PassError> {
        let editor = &mut manager.editor;
        let loaded = self.filter_dialects.iter().copied();
        let keeps = |dialect, pattern: &Pattern| self.keeps(dialect, pattern);
        let mut patterns = PatternSet::canonical(editor, op, loaded, &manager.extra_patterns, keeps);
        if self.driver.run(editor, op, &mut patterns)? || !self.test_convergence {
            return Ok(());
        }
        Err(PassError::Failed { op, message: "canonicalization did not converge".into() })
    }

    fn dialects(&self) -> Vec<Name> {
        self.filter_dialects.clone()
    }
}

/// Folds, and applies these patterns and no others.
pub struct ApplyPatterns(pub Vec<Pattern>);

impl Pass for ApplyPatterns {
    fn run(&self, manager: &mut PassManager, op: OpId) -> Result<(), PassError> {
        Greedy::default().run(&mut manager.editor, op, &mut PatternSet::only(self.0.iter().cloned())).map(|_| ())
    }
}
