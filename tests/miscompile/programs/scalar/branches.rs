//! Generates regions of several blocks.

use super::control_flow::Types;
use crate::programs::generator::{Generator, parameters, typed};

/// A block that is yet to be written.
#[derive(Clone)]
struct Target {
    label: String,
    types: Vec<&'static str>,
}

impl Generator {
    /// The blocks of a region. They branch forward, apart from a counted loop.
    pub(super) fn blocks(&mut self, terminator: &str, types: &Types, depth: usize) {
        self.scoped(|this| {
            this.statements(depth);
            if this.one_in(4) {
                this.counted_blocks(depth);
            }
            this.forward_blocks(terminator, types, depth);
            this.block(&[], terminator, types, 0);
        });
    }

    /// Ends the present block, and leaves the last new one open.
    fn forward_blocks(&mut self, terminator: &str, types: &Types, depth: usize) {
        let count = self.pick(&[0, 0, 2, 3, 5]);
        let targets: Vec<Target> =
            (0..count).map(|_| Target { label: self.name("^b"), types: self.types(0) }).collect();
        let dominating = self.scope.clone();
        let mut reached = Vec::new();
        for (position, next) in targets.iter().enumerate() {
            let later = &targets[position..];
            if !reached.contains(&next.label) {
                // LLVM's lowering cannot take a block that nothing branches to.
                reached.extend(self.branch(next, later));
            } else if self.one_in(4) {
                self.block(&[], terminator, types, 0);
            } else {
                let first = self.pick(later);
                reached.extend(self.branch(&first, later));
            }
            self.scope = dominating.clone();
            let arguments = self.fresh_values(&next.types);
            self.line(format!("{}({}):", next.label, parameters(&arguments)));
            self.scope.scalars.extend(arguments);
            if self.one_in(2) {
                self.statements(depth.min(1));
            }
        }
    }

    /// Branches to `first`, and perhaps to some `others`. Returns the labels of all its successors.
    fn branch(&mut self, first: &Target, others: &[Target]) -> Vec<String> {
        let mut targets = vec![first.clone()];
        for _ in 0..self.pick(&[0, 1, 1, 1, 2]) {
            targets.push(self.pick(others));
        }
        let successors: Vec<String> = targets.iter().map(|target| self.successor(target)).collect();
        let line = match &successors[..] {
            [a, b, c] => format!("cf.switch {} : i8, [default: {a}, 1: {b}, -1: {c}]", self.value("i8")),
            [a, b] => format!("cf.cond_br {}, {a}, {b}", self.value("i1")),
            _ => format!("cf.br {}", successors[0]),
        };
        self.line(line);
        targets.into_iter().map(|target| target.label).collect()
    }

    fn successor(&mut self, target: &Target) -> String {
        if target.types.is_empty() {
            return target.label.clone();
        }
        format!("{}({})", target.label, typed(&self.values(&target.types)))
    }

    fn counted_blocks(&mut self, depth: usize) {
        let ty = self.ty();
        let [head, body, done] = ["^b"; 3].map(|stem| self.name(stem));
        let initial = [self.small("i32"), self.value(ty)];
        self.line(format!("cf.br {head}({})", typed(&initial)));

        let arguments = self.fresh_values(&["i32", ty]);
        let counter = &arguments[0];
        self.line(format!("{head}({}):", parameters(&arguments)));
        self.scope.scalars.extend_from_slice(&arguments);
        let zero = self.number("i32", 0);
        let one = self.number("i32", 1);
        let goes_on = self.compare("sgt", counter, &zero);
        self.line(format!("cf.cond_br {goes_on}, {body}, {done}"));

        self.line(format!("{body}:"));
        self.scoped(|this| {
            this.statements(depth.min(1));
            let next = [this.binary("subi", counter, &one), this.value(ty)];
            this.line(format!("cf.br {head}({})", typed(&next)));
        });
        self.line(format!("{done}:"));
    }
}
