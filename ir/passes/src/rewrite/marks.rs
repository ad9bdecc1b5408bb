//! A set of values that is emptied in constant time.

use mlir_core::ValueId;

#[derive(Default)]
pub(crate) struct Marks {
    generations: Vec<u32>,
    generation: u32,
}

impl Marks {
    /// Empties it, and makes room for this many values.
    pub fn reset(&mut self, count: usize) {
        self.generations.resize(count, 0);
        self.generation += 1;
    }

    /// Returns whether the value is new to it.
    pub fn insert(&mut self, value: ValueId) -> bool {
        std::mem::replace(&mut self.generations[value.as_u32() as usize], self.generation) != self.generation
    }

    pub fn contains(&self, value: ValueId) -> bool {
        self.generations[value.as_u32() as usize] == self.generation
    }
}
