//! The LLVM type for each builtin one.

use mlir_core::{Attr, FloatFormat, Type, TypeKind};

use crate::common::strided::is_strided;
use crate::llvm::types::{POINTER, array, is_compatible, is_float, structure};

pub(super) struct Converter {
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
            TypeKind::Vector { shape, scalable, element } => {
                let element = self.convert(*element)?;
                let Some((&last, outer)) = shape.split_last() else { return Some(Type::vector(&[1], element)) };
                let row = Type::new(TypeKind::Vector {
                    shape: [last].into(),
                    scalable: [scalable[outer.len()]].into(),
                    element,
                });
                (!scalable[..outer.len()].contains(&true))
                    .then(|| outer.iter().rfold(row, |inner, &size| array(inner, size)))
            }
            TypeKind::MemRef { shape: None, .. } => Some(structure([self.index, POINTER.ty([])])),
            TypeKind::MemRef { shape: Some(shape), space, .. } if is_strided(ty) == Some(true) => {
                let space = space.as_ref().map_or(Some(0), |space| space.as_i64())?;
                let pointer = POINTER.ty([Attr::int(Type::I32, space)]);
                let sizes_and_strides =
                    [array(self.index, shape.len() as i64); 2].into_iter().filter(|_| !shape.is_empty());
                Some(structure([pointer, pointer, self.index].into_iter().chain(sizes_and_strides)))
            }
            _ => is_compatible(ty).then_some(ty),
        }
    }
}
