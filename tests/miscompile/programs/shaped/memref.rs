//! Generates buffers, views that alias them, and accesses through both.

use super::operands::{Entry, entry_list, extents};
use super::types::{Extent, Layout, Shaped, ShapedType, dim_names, permuted};
use crate::programs::generator::{Generator, Value, list};

impl Generator {
    /// Its elements must be written before they are read.
    pub(super) fn allocate(&mut self, ty: &ShapedType) -> Shaped {
        let op = self.pick(&["memref.alloc", "memref.alloca"]);
        self.allocate_by(op, ty)
    }

    pub(super) fn allocate_by(&mut self, op: &str, ty: &ShapedType) -> Shaped {
        let ty = ty.with_sizes(ty.sizes.clone());
        let sizes = self.dynamic_sizes(&ty);
        self.define(ty.clone(), format!("{op}({sizes}) : {ty}"))
    }

    pub(super) fn new_memref(&mut self, ty: &ShapedType) -> Shaped {
        let made_type = if self.one_in(3) { self.restyled(ty) } else { ty.clone() };
        let buffer = self.allocate(&made_type);
        if !ty.is_empty() {
            let constant = self.constant_global(ty);
            self.copy(&constant, &buffer);
        }
        if made_type.sizes == ty.sizes { buffer } else { self.memref_cast(&buffer, ty.with_sizes(ty.sizes.clone())) }
    }

    /// It must not be written.
    pub(super) fn constant_global(&mut self, like: &ShapedType) -> Shaped {
        let ty = like.with_shape(&like.shape());
        let name = self.symbol("data");
        let dense = self.dense(&ty);
        self.declare(format!("memref.global \"private\" constant {name} : {ty} = {dense}"));
        self.define(ty.clone(), format!("memref.get_global {name} : {ty}"))
    }

    pub(super) fn memref_step(&mut self, memref: &Shaped) -> Shaped {
        let has_elements = !memref.ty.is_empty();
        let is_contiguous = memref.ty.layout.is_none();
        match self.below(22) {
            0..5 if has_elements => self.subview(memref),
            5..8 if has_elements => self.write_through_alias(memref),
            8 | 9 => self.memref_transpose(memref),
            10 | 11 if has_elements => self.rebuild_from_metadata(memref),
            12 if has_elements && is_contiguous => self.reinterpret(memref),
            13 if has_elements => self.copy_back_and_forth(memref),
            14 if has_elements => self.scoped_scratch(memref),
            15..19 if is_contiguous => self.regroup(memref),
            19 => self.hide(memref),
            _ => self.any_memref_cast(memref),
        }
    }

    pub(super) fn load(&mut self, memref: &Shaped, indices: &str) -> Value {
        self.emit(memref.ty.element, format!("memref.load {memref}[{indices}] : {}", memref.ty))
    }

    pub(super) fn store(&mut self, element: &Value, memref: &Shaped, indices: &str) {
        self.line(format!("memref.store {element}, {memref}[{indices}] : {}", memref.ty));
    }

    pub(super) fn print_an_element(&mut self, memref: &Shaped) {
        let place = self.position(&memref.ty.shape());
        let indices = self.index_list(&place);
        let element = self.load(memref, &indices);
        self.print_scalar(&element);
    }

    pub(super) fn copy(&mut self, from: &Shaped, to: &Shaped) {
        self.line(format!("memref.copy {from}, {to} : {} to {}", from.ty, to.ty));
    }

    fn copy_to_new(&mut self, memref: &Shaped, ty: &ShapedType) -> Shaped {
        let copy = self.allocate(ty);
        self.copy(memref, &copy);
        copy
    }

    fn memref_cast(&mut self, memref: &Shaped, to: ShapedType) -> Shaped {
        self.convert(format!("memref.cast {memref}"), memref, to)
    }

    fn any_memref_cast(&mut self, memref: &Shaped) -> Shaped {
        let mut ty = self.restyled(&memref.ty);
        if !ty.is_empty() && (memref.ty.layout.is_some() || self.one_in(3)) {
            let Layout { strides, offset } = memref.ty.strided();
            let strides = strides.iter().map(|stride| self.extent(stride.value)).collect();
            ty.layout = Some(Layout { strides, offset: self.extent(offset.value) });
        } else {
            ty.layout = memref.ty.layout.clone();
        }
        self.memref_cast(memref, ty)
    }

    /// Reads an element before and after a write through another name for it, perhaps in a loop.
    fn write_through_alias(&mut self, memref: &Shaped) -> Shaped {
        let alias = match self.below(3) {
            0 => self.hide(memref),
            1 => self.any_memref_cast(memref),
            _ => self.rebuild_from_metadata(memref),
        };
        let place = self.position(&memref.ty.shape());
        let indices = self.index_list(&place);
        let increment = self.element(memref.ty.element);
        let update = |this: &mut Self| {
            let old = this.load(memref, &indices);
            let new = this.combine("add", &old, &increment);
            this.store(&new, &alias, &indices);
            let reloaded = this.load(memref, &indices);
            this.print_scalar(&reloaded);
        };
        if self.one_in(2) {
            self.counted_loop(|this, _| update(this));
        } else {
            update(self);
        }
        memref.clone()
    }

    fn memref_transpose(&mut self, memref: &Shaped) -> Shaped {
        if memref.ty.is_empty() {
            return memref.clone();
        }
        let rank = memref.ty.rank();
        let order = self.permutation(rank);
        let Layout { strides, offset } = memref.ty.strided();
        let mut ty = memref.ty.with_sizes(permuted(&memref.ty.sizes, &order));
        ty.layout = Some(Layout { strides: permuted(&strides, &order), offset });
        self.convert(
            format!("memref.transpose {memref} ({}) -> ({})", dim_names(0..rank), dim_names(order)),
            memref,
            ty,
        )
    }

    /// The same view, from its base and from numbers that are now its own metadata and now other values.
    fn rebuild_from_metadata(&mut self, memref: &Shaped) -> Shaped {
        let rank = memref.ty.rank();
        let base = self.fresh_shaped(memref.ty.with_shape(&[]));
        let metadata = self.fresh_values(&vec!["index"; 1 + 2 * rank]);
        let types = format!("{} -> {}, {}", memref.ty, base.ty, list(vec!["index"; metadata.len()]));
        self.line(format!("{base}, {} = memref.extract_strided_metadata {memref} : {types}", list(&metadata)));

        let layout = memref.ty.strided();
        let numbers = [vec![layout.offset], memref.ty.sizes.clone(), layout.strides].concat();
        let mut entries = Vec::new();
        for (own, number) in metadata.into_iter().zip(numbers) {
            entries.push(if self.one_in(4) {
                self.entry(number.value)
            } else {
                Entry { text: own.name, extent: Extent::dynamic(number.value) }
            });
        }
        let (sizes, strides) = entries[1..].split_at(rank);
        self.reinterpret_cast(&base, &entries[0], sizes, strides)
    }

    /// A matrix whose rows may have gaps between them, within a contiguous buffer.
    fn reinterpret(&mut self, memref: &Shaped) -> Shaped {
        let count = memref.ty.count();
        let offset = self.between(0, (count - 1).min(2));
        let columns = self.between(1, (count - offset).min(3));
        let row_stride = self.between(columns, columns + 1);
        let rows = ((count - offset - columns) / row_stride + 1).min(3);
        let offset = self.entry(offset);
        let sizes = [rows, columns].map(|size| self.entry(size));
        let strides = [row_stride, 1].map(|stride| self.entry(stride));
        self.reinterpret_cast(memref, &offset, &sizes, &strides)
    }

    fn reinterpret_cast(&mut self, source: &Shaped, offset: &Entry, sizes: &[Entry], strides: &[Entry]) -> Shaped {
        let mut ty = source.ty.with_sizes(extents(sizes));
        ty.layout = Some(Layout { strides: extents(strides), offset: offset.extent });
        let lists =
            format!("offset: [{}], sizes: [{}], strides: [{}]", offset.text, entry_list(sizes), entry_list(strides));
        self.convert(format!("memref.reinterpret_cast {source} to {lists}"), source, ty)
    }

    /// The copy keeps the old elements. It is sometimes never read.
    fn copy_back_and_forth(&mut self, memref: &Shaped) -> Shaped {
        let ty = self.restyled(&memref.ty);
        let copy = self.copy_to_new(memref, &ty);
        let other = self.make(&ty);
        self.copy(&other, memref);
        let unread = self.allocate(&ty);
        let element = self.element(ty.element);
        let origin = self.index_list(&vec![0; ty.rank()]);
        self.store(&element, &unread, &origin);
        if self.one_in(2) { copy } else { memref.clone() }
    }

    fn scoped_scratch(&mut self, memref: &Shaped) -> Shaped {
        let scopes = self.between(1, 2);
        for _ in 0..scopes {
            self.line("memref.alloca_scope {");
        }
        self.scoped(|this| {
            let ty = this.restyled(&memref.ty);
            let scratch = this.copy_to_new(memref, &ty);
            this.print_an_element(&scratch);
        });
        for _ in 0..scopes {
            self.line("}");
        }
        memref.clone()
    }
}
