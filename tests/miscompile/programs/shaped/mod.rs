//! Programs of vectors, tensors, memrefs and affine maps.
//!
//! The generator knows every size and index that a program will have when it runs, so it keeps each access in range
//! without guards. Each kind has *steps*, which make one value from another. A statement chains a few steps, so that
//! folds and patterns find the pairs of ops that they look for, and prints the last value.

mod affine;
mod calls;
mod linalg;
mod loops;
mod memref;
mod operands;
mod reshapes;
mod slices;
mod tensor;
mod traps;
mod types;
mod vector;
mod vector_memory;
mod vector_reductions;

pub use operands::KnownIndex;
use types::Container;
pub use types::Shaped;

use super::Kind;
use super::generator::Generator;

/// A chain ends at a value with more elements, to keep LLVM quick.
const MAX_ELEMENTS: i64 = 64;

impl Generator {
    pub fn shaped_program(&mut self) {
        self.function(|this| {
            this.function_statements(2, 2);
            this.line("return");
            "@main()".to_owned()
        });
    }

    fn function_statements(&mut self, count: usize, depth: usize) {
        for _ in 0..count {
            if self.one_in(8) {
                self.diamond();
            }
            self.statement(depth);
        }
    }

    /// `depth` is how many more loops and calls may nest in it.
    fn statement(&mut self, depth: usize) {
        match self.below(20) {
            0..4 if depth > 0 => self.call_new_function(depth - 1),
            4 | 5 if depth > 0 => self.counted_loop(|this, _| this.statement(depth - 1)),
            6 if depth > 0 => self.guarded(|this| this.statement(depth - 1)),
            7 | 8 => self.trap_that_never_runs(),
            9 if self.kind == Kind::Memref => self.many_calls_with_stack_allocation(),
            _ if self.kind == Kind::Affine => self.affine_statement(depth),
            _ => self.chain(),
        }
    }

    fn container(&mut self) -> Container {
        match self.kind {
            Kind::Vector => Container::Vector,
            Kind::Tensor => Container::Tensor,
            Kind::Linalg => self.pick(&[Container::Tensor, Container::Tensor, Container::Tensor, Container::Memref]),
            _ => Container::Memref,
        }
    }

    fn chain(&mut self) {
        let container = self.container();
        let is_of_masks = container == Container::Vector && self.one_in(6);
        let first = if is_of_masks { self.any_mask() } else { self.any_shaped(container) };
        let mut value = first.clone();
        for _ in 0..self.between(2, 4) {
            if value.ty.count() > MAX_ELEMENTS {
                break;
            }
            value = self.step(&value);
        }
        self.print(&value);
        // Writes to a view show in its base, and writes to a tensor must not show in the one that it came from.
        if self.one_in(if container == Container::Memref { 2 } else { 6 }) {
            self.print(&first);
        }
        if !is_of_masks && value.ty.count() <= MAX_ELEMENTS {
            self.scope.shaped.push(value);
        }
    }

    fn step(&mut self, value: &Shaped) -> Shaped {
        if self.kind == Kind::Linalg && !self.one_in(3) {
            return self.linalg_step(value);
        }
        match value.ty.container {
            Container::Vector => self.vector_step(value),
            Container::Tensor => self.tensor_step(value),
            Container::Memref => self.memref_step(value),
        }
    }
}
