//! Generates slices of tensors and subviews of memrefs.

use std::fmt;

use super::operands::{Entry, entry_list, extents};
use super::types::{Extent, Layout, Shaped, ShapedType};
use crate::programs::generator::Generator;

#[derive(Default)]
struct Slice {
    offsets: Vec<Entry>,
    sizes: Vec<Entry>,
    strides: Vec<Entry>,
}

impl fmt::Display for Slice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}] [{}] [{}]", entry_list(&self.offsets), entry_list(&self.sizes), entry_list(&self.strides))
    }
}

impl Generator {
    /// A slice of a value that is not empty. It may be empty itself.
    fn slice_of(&mut self, whole: &ShapedType) -> Slice {
        let mut slice = Slice::default();
        let takes_all = self.one_in(5);
        for whole_size in whole.shape() {
            let mut offset = 0;
            let mut stride = 1;
            let mut size = whole_size;
            if !takes_all && !self.one_in(3) {
                offset = self.between(0, whole_size - 1);
                stride = self.pick(&[1, 1, 2]);
                let most = (whole_size - 1 - offset) / stride + 1;
                size = if self.one_in(10) { 0 } else { self.between(1, most) };
            }
            slice.offsets.push(self.entry(offset));
            slice.sizes.push(self.entry(size));
            slice.strides.push(self.entry(stride));
        }
        slice
    }

    /// A dimension of size one that the slice's type leaves out, if any does.
    fn dropped_dim(&mut self, slice: &Slice) -> Option<usize> {
        if slice.sizes.len() == 1 || self.one_in(2) {
            return None;
        }
        slice.sizes.iter().position(|size| size.extent == Extent::fixed(1))
    }

    fn part_type(&mut self, whole: &ShapedType, slice: &Slice) -> ShapedType {
        let mut sizes = extents(&slice.sizes);
        if let Some(dim) = self.dropped_dim(slice) {
            sizes.remove(dim);
        }
        whole.with_sizes(sizes)
    }

    fn extract_slice_at(&mut self, whole: &Shaped, slice: &Slice, ty: ShapedType) -> Shaped {
        self.convert(format!("tensor.extract_slice {whole}{slice}"), whole, ty)
    }

    fn insert_slice_at(&mut self, part: &Shaped, whole: &Shaped, slice: &Slice) -> Shaped {
        let op = format!("tensor.insert_slice {part} into {whole}{slice} : {} into {}", part.ty, whole.ty);
        self.define(whole.ty.clone(), op)
    }

    pub(super) fn extract_slice(&mut self, whole: &Shaped) -> Shaped {
        let slice = self.slice_of(&whole.ty);
        let ty = self.part_type(&whole.ty, &slice);
        self.extract_slice_at(whole, &slice, ty)
    }

    /// Writes a slice once or twice, perhaps with what was there, and perhaps reads it back.
    pub(super) fn overwrite_slice(&mut self, whole: &Shaped) -> Shaped {
        let slice = self.slice_of(&whole.ty);
        let ty = self.part_type(&whole.ty, &slice);
        let mut result = whole.clone();
        for _ in 0..self.pick(&[1, 1, 2]) {
            let part = if self.one_in(4) { self.extract_slice_at(whole, &slice, ty.clone()) } else { self.make(&ty) };
            result = self.insert_slice_at(&part, &result, &slice);
        }
        if self.one_in(4) { self.extract_slice_at(&result, &slice, ty) } else { result }
    }

    /// Puts the tensor into a larger one, which `make_whole` makes.
    pub(super) fn embed(&mut self, part: &Shaped, make_whole: impl FnOnce(&mut Self, &ShapedType) -> Shaped) -> Shaped {
        let mut slice = Slice::default();
        let mut sizes = Vec::new();
        for &size in &part.ty.sizes {
            let offset = self.between(0, 1);
            slice.offsets.push(self.entry(offset));
            slice.sizes.push(self.entry_as(size));
            slice.strides.push(self.entry(1));
            sizes.push(self.extent(offset + size.value.max(1)));
        }
        let whole = make_whole(self, &part.ty.with_sizes(sizes));
        self.insert_slice_at(part, &whole, &slice)
    }

    pub(super) fn subview(&mut self, whole: &Shaped) -> Shaped {
        let slice = self.slice_of(&whole.ty);
        let Layout { mut strides, mut offset } = whole.ty.strided();
        for (dim, stride) in strides.iter_mut().enumerate() {
            offset = offset + slice.offsets[dim].extent * *stride;
            *stride = *stride * slice.strides[dim].extent;
        }
        let mut ty = whole.ty.with_sizes(extents(&slice.sizes));
        if let Some(dim) = self.dropped_dim(&slice) {
            ty.sizes.remove(dim);
            strides.remove(dim);
        }
        ty.layout = Some(Layout { strides, offset });
        self.convert(format!("memref.subview {whole}{slice}"), whole, ty)
    }
}
