//! Compares what programs print before and after they are changed, and keeps the score.

use std::collections::BTreeSet;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use crate::changes::Change;
use crate::llvm::{self, Failure, Lowering, Outcome};
use crate::programs::{Kind, program};
use crate::refactorings::Counts;

const PROGRAMS_IN_A_PROCESS: usize = 5;
/// The share of the shaped programs that LLVM may fail on by itself.
const MAX_PERCENT_UNCHECKED: usize = 5;

/// One of the programs, after one change.
struct Changed {
    seed: u64,
    change: Change,
    text: String,
}

pub struct Comparison {
    kind: Kind,
    programs: usize,
    /// The seeds whose programs LLVM cannot lower as they were generated.
    unchecked: BTreeSet<u64>,
    /// Those that run into a known crash of LLVM only after some change.
    partly_checked: BTreeSet<u64>,
    failed: BTreeSet<u64>,
    pub actions: Counts,
}

impl Comparison {
    /// `changes` says what is done to the program of each seed.
    pub fn run(kind: Kind, seeds: Range<u64>, changes: impl Fn(u64) -> Vec<Change>) -> Self {
        let seeds: Vec<u64> = seeds.collect();
        let mut comparison = Self {
            kind,
            programs: seeds.len(),
            unchecked: BTreeSet::new(),
            partly_checked: BTreeSet::new(),
            failed: BTreeSet::new(),
            actions: Counts::new(),
        };
        for batch in seeds.chunks(PROGRAMS_IN_A_PROCESS) {
            comparison.compare(batch, &changes);
        }
        comparison
    }

    fn compare(&mut self, seeds: &[u64], changes: impl Fn(u64) -> Vec<Change>) {
        let mut texts: Vec<String> = seeds.iter().map(|&seed| program(self.kind, seed)).collect();
        let mut all_changed = Vec::new();
        for (&seed, text) in seeds.iter().zip(&texts) {
            for change in changes(seed) {
                let applied = catch_unwind(AssertUnwindSafe(|| change.apply(text, seed, &mut self.actions)));
                match applied.unwrap_or_else(|_| Err("it panics".to_owned())) {
                    Ok(text) => all_changed.push(Changed { seed, change, text }),
                    Err(error) => self.fail(seed, &format!("{change}: {error}")),
                }
            }
        }

        texts.extend(all_changed.iter().map(|changed| changed.text.clone()));
        let lowering = if self.kind == Kind::Scalar { Lowering::Scalar } else { Lowering::Shaped };
        let outcomes = llvm::run(&texts, lowering);
        let (originals, after_changes) = outcomes.split_at(seeds.len());
        for (&seed, original) in seeds.iter().zip(originals) {
            match original {
                Ok(expected) => {
                    for (changed, got) in all_changed.iter().zip(after_changes) {
                        if changed.seed == seed {
                            self.check(changed, expected, got);
                        }
                    }
                }
                Err(failure @ Failure::NotLowered(_)) => {
                    let path = self.keep(seed, "before", &program(self.kind, seed));
                    println!("UNCHECKED {}: {failure}", path.display());
                    self.unchecked.insert(seed);
                }
                // The generator has made a program that is invalid, or whose behaviour is undefined.
                Err(failure) => self.fail(seed, &format!("as generated, {failure}")),
            }
        }
    }

    fn check(&mut self, changed: &Changed, expected: &str, got: &Outcome) {
        if got.as_deref() == Ok(expected) {
            return;
        }
        let Changed { seed, change, ref text } = *changed;
        let path = self.keep(seed, change.name(), text);
        match got {
            Ok(got) => self.fail(seed, &format!("after {change}, {}", first_difference(expected, got))),
            Err(failure) if failure.is_known_crash_of_llvm() => {
                println!("UNCHECKED {}: {failure}", path.display());
                self.partly_checked.insert(seed);
            }
            Err(failure) => self.fail(seed, &format!("after {change}, {failure}")),
        }
    }

    fn fail(&mut self, seed: u64, fault: &str) {
        let path = self.keep(seed, "before", &program(self.kind, seed));
        println!("FAILED {}: {fault}", path.display());
        self.failed.insert(seed);
    }

    /// Saves a version of a program, to be looked into.
    fn keep(&self, seed: u64, version: &str, text: &str) -> PathBuf {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{:?}-{seed}-{version}.mlir", self.kind));
        std::fs::write(&path, text).unwrap();
        path
    }

    pub fn assert_all_agree(&self) {
        let Self { kind, programs, unchecked, partly_checked, failed, actions } = self;
        for (action, count) in actions {
            println!("{action}: {} of {} made an edit", count.made_an_edit, count.tried);
        }
        println!(
            "{kind:?}: of {programs} programs {} failed. LLVM cannot lower {} as generated, and {} after a change",
            failed.len(),
            unchecked.len(),
            partly_checked.len()
        );
        assert!(failed.is_empty(), "the {kind:?} programs of these seeds failed: {failed:?}");
        let allowed = if *kind == Kind::Scalar { 0 } else { programs * MAX_PERCENT_UNCHECKED / 100 };
        let not_lowered = unchecked | partly_checked;
        assert!(not_lowered.len() <= allowed, "LLVM fails on too many {kind:?} programs: {not_lowered:?}");
    }
}

fn first_difference(expected: &str, got: &str) -> String {
    let same = expected.lines().zip(got.lines()).take_while(|(expected, got)| expected == got).count();
    let [expected, got] = [expected, got].map(|output| output.lines().nth(same).unwrap_or("nothing"));
    format!("line {} of its output is `{got}` and not `{expected}`", same + 1)
}
