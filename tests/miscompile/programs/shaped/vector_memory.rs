//! Generates moves of vectors to and from tensors and memrefs.

use super::types::{Container, Shaped, ShapedType, permuted, projection};
use crate::programs::generator::{Generator, list};

/// Where a transfer reads or writes, and which of its lanes do.
#[derive(Clone)]
struct Transfer {
    indices: String,
    /// `, %mask`, or nothing.
    mask: String,
    attributes: String,
    vector_type: ShapedType,
}

impl Generator {
    pub(super) fn through_memory(&mut self, vector: &Shaped) -> Shaped {
        match self.below(6) {
            0 | 1 if vector.ty.count() <= 8 => self.masked_accesses(vector),
            2 => self.transfers(vector, Container::Memref),
            _ => self.transfers(vector, Container::Tensor),
        }
    }

    /// Writes and reads that often have the same place, or nearly.
    fn transfers(&mut self, vector: &Shaped, container: Container) -> Shaped {
        let rank = vector.ty.rank();
        let order: Vec<usize> = if self.one_in(4) { self.permutation(rank) } else { (0..rank).collect() };
        let mut shape = vec![0; rank];
        let is_exact_fit = self.one_in(2);
        for (&dim, size) in order.iter().zip(vector.ty.shape()) {
            shape[dim] = if is_exact_fit { size } else { size + self.between(-1, 2) }.max(1);
        }
        let mut base_type = ShapedType::fixed(container, vector.ty.element, &shape);
        if self.one_in(3) {
            base_type = self.restyled(&base_type);
        }
        let mut base = self.make(&base_type);
        let mut transfer = self.transfer(&base_type, &vector.ty, &order);
        for _ in 0..self.pick(&[0, 1, 1, 2, 2, 3]) {
            let written = match self.below(4) {
                0 => self.transfer_read(&base, &transfer),
                1 => {
                    let other = self.make(&base_type);
                    self.transfer_read(&other, &transfer)
                }
                _ => self.same_or_other(vector),
            };
            base = self.transfer_write(&written, &base, &transfer);
            if self.one_in(3) {
                transfer = self.transfer(&base_type, &vector.ty, &order);
            }
        }
        if self.one_in(2) {
            self.print(&base);
        }
        if self.one_in(5) {
            let order = self.permutation(rank);
            let ty = vector.ty.with_shape(&permuted(&shape, &order));
            transfer = self.transfer(&base_type, &ty, &order);
        }
        self.transfer_read(&base, &transfer)
    }

    /// `order` has the dimension of the base that each of the vector's lies along.
    fn transfer(&mut self, base: &ShapedType, vector: &ShapedType, order: &[usize]) -> Transfer {
        let shape = base.shape();
        let start = if self.one_in(2) { vec![0; shape.len()] } else { self.position(&shape) };
        let mut mask_shape = vec![0; shape.len()];
        let mut in_bounds = Vec::new();
        for (&dim, size) in order.iter().zip(vector.shape()) {
            mask_shape[dim] = size;
            in_bounds.push(start[dim] + size <= shape[dim] && !self.one_in(4));
        }
        let map = projection(shape.len(), order.iter().copied());
        Transfer {
            indices: self.index_list(&start),
            mask: if self.one_in(4) { format!(", {}", self.mask(&mask_shape)) } else { String::new() },
            attributes: format!("{{in_bounds = [{}], permutation_map = {map}}}", list(in_bounds)),
            vector_type: vector.clone(),
        }
    }

    fn transfer_read(&mut self, base: &Shaped, transfer: &Transfer) -> Shaped {
        let Transfer { indices, mask, attributes, vector_type } = transfer;
        let padding = self.element(vector_type.element);
        let op = format!(
            "vector.transfer_read {base}[{indices}], {padding}{mask} {attributes} : {}, {vector_type}",
            base.ty
        );
        self.define(vector_type.clone(), op)
    }

    fn transfer_write(&mut self, vector: &Shaped, base: &Shaped, transfer: &Transfer) -> Shaped {
        let Transfer { indices, mask, attributes, vector_type } = transfer;
        let op = format!(
            "vector.transfer_write {vector}, {base}[{indices}]{mask} {attributes} : {vector_type}, {}",
            base.ty
        );
        if base.ty.container == Container::Tensor {
            return self.define(base.ty.clone(), op);
        }
        self.line(op);
        base.clone()
    }

    /// A write of some lanes to a buffer, and a read of some.
    fn masked_accesses(&mut self, vector: &Shaped) -> Shaped {
        let lanes = vector.ty.count();
        let vector = self.shape_cast_to(vector, &[lanes]);
        let ty = &vector.ty;
        let buffer_type = self.restyled(&ShapedType::fixed(Container::Memref, ty.element, &[lanes + 2]));
        let buffer = self.make(&buffer_type);
        let mask_type = ty.with_element("i1");

        let place = format!("{buffer}[{}]", self.index_between(0, 2));
        let mask = self.mask(&[lanes]);
        let write = match self.below(4) {
            0 => format!("store {vector}, {place} : {buffer_type}, {ty}"),
            1 => {
                let offsets = self.lane_offsets(ty);
                format!(
                    "scatter {place} [{offsets}], {mask}, {vector} : {buffer_type}, {}, {mask_type}, {ty}",
                    offsets.ty
                )
            }
            _ => {
                let name = self.pick(&["maskedstore", "compressstore"]);
                format!("{name} {place}, {mask}, {vector} : {buffer_type}, {mask_type}, {ty}")
            }
        };
        self.line(format!("vector.{write}"));
        self.print(&buffer);

        let place = format!("{buffer}[{}]", self.index_between(0, 2));
        let mask = self.mask(&[lanes]);
        let read = match self.below(4) {
            0 => format!("load {place} : {buffer_type}, {ty}"),
            1 => {
                let offsets = self.lane_offsets(ty);
                let types = format!("{buffer_type}, {}, {mask_type}, {ty} into {ty}", offsets.ty);
                format!("gather {place} [{offsets}], {mask}, {vector} : {types}")
            }
            _ => {
                let name = self.pick(&["maskedload", "expandload"]);
                format!("{name} {place}, {mask}, {vector} : {buffer_type}, {mask_type}, {ty} into {ty}")
            }
        };
        self.define(ty.clone(), format!("vector.{read}"))
    }

    /// Each lane's own number, or another's.
    fn lane_offsets(&mut self, vector: &ShapedType) -> Shaped {
        let count = vector.count() as usize;
        let offsets = if self.one_in(2) { self.permutation(count) } else { (0..count).collect() };
        let ty = vector.with_element("i32");
        self.define(ty.clone(), format!("arith.constant dense<[{}]> : {ty}", list(offsets)))
    }
}
