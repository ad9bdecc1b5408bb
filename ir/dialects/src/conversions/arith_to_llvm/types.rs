//! The LLVM type for each builtin one.

use mlir_core::{Attr, FloatFormat, Type, TypeKind};
use mlir_passes::require;

use crate::common::strided::is_strided;
use crate::llvm::types::{POINTER, array, is_compatible, is_float, structure};

pub(super) struct Converter {
    /// The integer that stands for `index`.
    pub index: Type,
}

impl Converter {
    pub fn convert(&self, ty: Type) -> Option<Type> {
        match ty.kind() {
            TypeKind::Index => Some(self.index),
            TypeKind::Float(FloatFormat::TF32) => None,
            TypeKind::Float(_) if is_float(ty) => Some(ty),
            TypeKind::Integer { .. } | TypeKind::Float(_) => Some(Type::int(ty.width()?)),
            TypeKind::Complex(part) => Some(structure([self.convert(*part)?; 2])),
            TypeKind::Function { .. } => Some(POINTER.ty([])),
            TypeKind::Vector { shape, scalable, element } => self.convert_vector(shape, scalable, *element),
            // The rank, and a pointer to the descriptor.
            TypeKind::MemRef { shape: None, .. } => Some(structure([self.index, POINTER.ty([])])),
            TypeKind::MemRef { shape: Some(shape), space, .. } if is_strided(ty) == Some(true) => {
                self.descriptor(shape.len(), space.as_ref())
            }
            _ => is_compatible(ty).then_some(ty),
        }
    }

    /// LLVM's vectors have one dimension, so the others become arrays around it.
    fn convert_vector(&self, shape: &[i64], scalable: &[bool], element: Type) -> Option<Type> {
        let element = self.convert(element)?;
        let Some((&row_size, outer_sizes)) = shape.split_last() else { return Some(Type::vector(&[1], element)) };
        let (&row_is_scalable, outer_scalable) = scalable.split_last()?;
        require(!outer_scalable.contains(&true))?;

        let row = Type::new(TypeKind::Vector { shape: [row_size].into(), scalable: [row_is_scalable].into(), element });
        Some(outer_sizes.iter().rfold(row, |inner, &size| array(inner, size)))
    }

    /// What stands for a ranked memref: the allocated and the aligned pointer, the offset, the sizes and the strides.
    fn descriptor(&self, rank: usize, space: Option<&Attr>) -> Option<Type> {
        let space = space.map_or(Some(0), Attr::as_i64)?;
        let pointer = POINTER.ty([Attr::int(Type::I32, space)]);
        if rank == 0 {
            return Some(structure([pointer, pointer, self.index]));
        }
        let per_dimension = array(self.index, rank as i64);
        Some(structure([pointer, pointer, self.index, per_dimension, per_dimension]))
    }
}
