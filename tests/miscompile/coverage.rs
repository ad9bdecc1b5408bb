//! Measures which folds and patterns the generated programs fire.

use std::collections::{BTreeSet, HashSet};

use mlir_core::Module;
use mlir_core::def::Dialects;
use mlir_dialects::Builtins;
use mlir_passes::{Journal, PassManager, Rule, rules_in};
use mlir_syntax::ModuleText;

use crate::programs::{Kind, program};

/// Each dialect, with the least percentage of its rules that the default number of programs must fire.
const FLOORS: [(&str, usize); 5] = [("vector", 60), ("tensor", 65), ("memref", 45), ("affine", 65), ("linalg", 50)];

fn fired_by(text: &str) -> Vec<Rule> {
    let mut module = Module::parse(text, &Builtins).unwrap_or_else(|errors| panic!("{errors:?} in\n{text}"));
    let pipeline = mlir_dialects::passes().pipeline("canonicalize,cse,inline,canonicalize").unwrap();
    let mut manager = PassManager::new(&mut module.ir, &Builtins);
    manager.editor.journal = Some(Journal::default());
    manager.run(&pipeline, module.root).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    manager.editor.journal.take().unwrap().fired.into_iter().map(|fired| fired.rule).collect()
}

fn rules_of(dialect: &str) -> HashSet<Rule> {
    let dialect = Builtins.get(dialect).unwrap();
    let of_ops = dialect.ops.values().flat_map(|def| rules_in(&def.extensions));
    of_ops.chain(rules_in(&dialect.extensions)).collect()
}

/// With `--nocapture`, it lists the rules that no program fires.
#[test]
fn programs_stay_valid_and_fire_the_rules() {
    let mut fired = HashSet::new();
    for kind in Kind::SHAPED {
        for seed in crate::seeds(crate::SHAPED_PROGRAMS) {
            fired.extend(fired_by(&program(kind, seed)));
        }
    }
    for (dialect, floor) in FLOORS {
        let rules = rules_of(dialect);
        let idle: Vec<&Rule> = rules.difference(&fired).collect();
        let fired_count = rules.len() - idle.len();
        println!("{dialect}: {fired_count} of {} rules fire, but not", rules.len());
        for line in idle.iter().map(|rule| format!("  {}: {}", rule.origin, rule.name)).collect::<BTreeSet<_>>() {
            println!("{line}");
        }
        assert!(100 * fired_count >= floor * rules.len(), "under {floor}% of the rules of {dialect} fire");
    }
}
