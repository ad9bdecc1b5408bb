//! Generates reshapes of tensors, and of memrefs that have no layout.

use super::operands::entry_list;
use super::types::{Extent, Shaped, collapsed};
use crate::programs::generator::{Generator, list};

/// `[[0], [1, 2]]`: the groups of a reshape in which only `dim` and the next belong together.
fn groups(collapsed_rank: usize, dim: usize) -> String {
    let group = |own: usize| match own.cmp(&dim) {
        std::cmp::Ordering::Less => format!("[{own}]"),
        std::cmp::Ordering::Equal => format!("[{own}, {}]", own + 1),
        std::cmp::Ordering::Greater => format!("[{}]", own + 1),
    };
    format!("[{}]", list((0..collapsed_rank).map(group)))
}

impl Generator {
    /// One reshape, or two that may undo each other.
    pub(super) fn regroup(&mut self, value: &Shaped) -> Shaped {
        let rank = value.ty.rank();
        if rank > 2 || (rank == 2 && !self.one_in(3)) {
            let dim = self.below(rank - 1);
            let joined = self.collapse(value, dim);
            match self.below(4) {
                0 => self.expand_into(&joined, dim, [value.ty.sizes[dim], value.ty.sizes[dim + 1]]),
                1 => self.expand_like(&joined, dim, [value.ty.sizes[dim], value.ty.sizes[dim + 1]]),
                _ => joined,
            }
        } else {
            let dim = self.below(rank);
            let split = self.expand(value, dim);
            let dim = self.below(rank);
            if self.one_in(3) { self.collapse(&split, dim) } else { split }
        }
    }

    fn collapse(&mut self, value: &Shaped, dim: usize) -> Shaped {
        let mut sizes = value.ty.sizes.clone();
        sizes[dim] = collapsed(&sizes[dim..dim + 2]);
        sizes.remove(dim + 1);
        let ty = value.ty.with_sizes(sizes);
        let op = format!("{}.collapse_shape {value} {} : {} into {ty}", ty.container, groups(ty.rank(), dim), value.ty);
        self.define(ty, op)
    }

    fn expand(&mut self, value: &Shaped, dim: usize) -> Shaped {
        let whole = value.ty.sizes[dim];
        let factors = self.factors(whole.value, 2);
        let mut parts = [factors[0], factors[1]].map(Extent::fixed);
        if !whole.is_static {
            parts[self.below(2)].is_static = false;
            parts[self.below(2)].is_static = false;
        }
        self.expand_into(value, dim, parts)
    }

    /// Gives the type that `parts` would, with other dynamic sizes where the number of elements allows.
    fn expand_like(&mut self, value: &Shaped, dim: usize, mut parts: [Extent; 2]) -> Shaped {
        match parts {
            [first, second] if !first.is_static && second.value == 0 => parts[0].value += 2,
            [first, second] if !second.is_static && first.value == 0 => parts[1].value += 2,
            [first, second] if first.is_static == second.is_static => parts.reverse(),
            _ => {}
        }
        self.expand_into(value, dim, parts)
    }

    fn expand_into(&mut self, value: &Shaped, dim: usize, parts: [Extent; 2]) -> Shaped {
        let mut sizes = value.ty.sizes.clone();
        sizes.splice(dim..=dim, parts);
        let shape = entry_list(&self.entries_as(&sizes));
        let ty = value.ty.with_sizes(sizes);
        let groups = groups(value.ty.rank(), dim);
        let op =
            format!("{}.expand_shape {value} {groups} output_shape [{shape}] : {} into {ty}", ty.container, value.ty);
        self.define(ty, op)
    }

    /// A reshape to sizes that are in a tensor.
    pub(super) fn tensor_reshape(&mut self, tensor: &Shaped) -> Shaped {
        let rank = self.pick(&[1, 2, 2]);
        let shape = self.factors(tensor.ty.count(), rank);
        let ty = self.restyled(&tensor.ty.with_shape(&shape));
        let sizes = self.index_list(&shape);
        let shape = self.name("%shape");
        self.line(format!("{shape} = tensor.from_elements {sizes} : tensor<{rank}xindex>"));
        let op = format!("tensor.reshape {tensor}({shape}) : ({}, tensor<{rank}xindex>) -> {ty}", tensor.ty);
        self.define(ty, op)
    }
}
