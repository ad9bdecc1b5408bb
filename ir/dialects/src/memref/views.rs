//! The ops' parts, by name.

use mlir_core::{AffineExpr, views};

views! {
    /// It fits `memref.alloca` too.
    pub struct Alloc = "memref.alloc" { variadic_operand dynamic_sizes, variadic_operand symbol_operands }
    pub struct Realloc = "memref.realloc" { operand source, optional_operand new_size = "dynamicResultSize" }
    pub struct AllocaScope = "memref.alloca_scope" { region body = "bodyRegion" }

    /// It fits `memref.prefetch` too.
    pub struct Load = "memref.load" { operand memref, variadic_operand indices }
    pub struct Store = "memref.store" { operand stored = "value", operand memref, variadic_operand indices }
    pub struct CopyBuffer = "memref.copy" { operand source, operand target }
    pub struct DmaWait = "memref.dma_wait" { operand tag = "tagMemRef", variadic_operand tag_indices }
    pub struct AtomicRmw = "memref.atomic_rmw" { operand given = "value", operand memref, variadic_operand indices }
    pub struct GenericAtomicRmw = "memref.generic_atomic_rmw" {
        operand memref,
        variadic_operand indices,
        region body = "atomic_body",
    }

    pub struct Cast = "memref.cast" { operand source }
    pub struct Subview = "memref.subview" { operand source }
    pub struct ReinterpretCast = "memref.reinterpret_cast" { operand source }
    pub struct Reshape = "memref.reshape" { operand source, operand shape }
    pub struct Transpose = "memref.transpose" { operand source = "in" }
    pub struct View = "memref.view" { operand source, operand byte_shift, variadic_operand sizes }

    pub struct Dim = "memref.dim" { operand source, operand index }
    pub struct Metadata = "memref.extract_strided_metadata" {
        operand source,
        result base_buffer,
        result offset,
        variadic_result sizes,
        variadic_result strides,
    }
}

impl Transpose<'_> {
    /// The source's dimension for each of the result's, if the map is a permutation.
    pub fn order(self) -> Option<Vec<usize>> {
        let map = self.attr("permutation")?.as_affine_map()?;
        let mut is_taken = vec![false; map.dims as usize];
        let mut order = Vec::new();
        for result in &map.results {
            let AffineExpr::Dim(dim) = *result else { return None };
            let dim = dim as usize;
            if *is_taken.get(dim)? {
                return None;
            }
            is_taken[dim] = true;
            order.push(dim);
        }
        (order.len() == is_taken.len()).then_some(order)
    }
}
