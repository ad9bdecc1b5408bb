//! Generates ops on tensors, and moves between tensors and buffers.

use super::operands::{Entry, arith_op, entry_list};
use super::types::{Container, Extent, Shaped, ShapedType};
use crate::programs::Kind;
use crate::programs::generator::{Generator, Value, list, parameters};

impl Generator {
    pub(super) fn new_tensor(&mut self, ty: &ShapedType) -> Shaped {
        if self.kind == Kind::Linalg && self.one_in(2) {
            let element = self.element(ty.element);
            return self.filled(&element, ty);
        }
        let static_type = ty.with_shape(&ty.shape());
        let tensor = match self.below(8) {
            0 => {
                let element = self.element(ty.element);
                let sizes = self.dynamic_sizes(ty);
                let sizes = if sizes.is_empty() { sizes } else { format!("[{sizes}]") };
                self.define(ty.clone(), format!("tensor.splat {element}{sizes} : {ty}"))
            }
            1 | 2 => self.generate(ty),
            3 | 4 if (1..=6).contains(&ty.count()) => {
                let elements = self.elements(ty);
                self.define(static_type.clone(), format!("tensor.from_elements {elements} : {static_type}"))
            }
            _ => self.shaped_constant(&static_type),
        };
        let tensor = if tensor.ty == *ty { tensor } else { self.tensor_cast(&tensor, ty.clone()) };
        if self.wants_constant() || self.one_in(2) { tensor } else { self.hide(&tensor) }
    }

    pub(super) fn tensor_step(&mut self, tensor: &Shaped) -> Shaped {
        let has_elements = !tensor.ty.is_empty();
        match self.below(26) {
            0..3 if has_elements => self.extract_slice(tensor),
            3..5 if has_elements => self.overwrite_slice(tensor),
            5 => self.embed(tensor, Self::make),
            6 | 7 if has_elements => self.read_and_write_elements(tensor),
            8 | 9 => self.concat(tensor),
            10 | 11 => {
                let padding = self.element(tensor.ty.element);
                let once = self.pad(tensor, &padding);
                if self.one_in(3) { self.pad(&once, &padding) } else { once }
            }
            12 => self.tensor_reshape(tensor),
            13 => self.loop_of_same_size(tensor),
            14 | 15 => self.loop_of_changing_size(tensor),
            16 if has_elements => self.forall_over_rows(tensor),
            17 if has_elements => self.write_to_own_buffer(tensor),
            18 => self.through_buffer(tensor),
            19..22 => {
                let ty = self.restyled(&tensor.ty);
                self.tensor_cast(tensor, ty)
            }
            _ => self.regroup(tensor),
        }
    }

    pub(super) fn tensor_cast(&mut self, tensor: &Shaped, to: ShapedType) -> Shaped {
        self.convert(format!("tensor.cast {tensor}"), tensor, to)
    }

    /// On a tensor or a vector.
    pub(super) fn elementwise(&mut self, value: &Shaped) -> Shaped {
        let other = self.same_or_other(value);
        let name = arith_op(self.pick(&["add", "add", "sub", "mul"]), value.ty.element);
        self.define(value.ty.clone(), format!("{name} {value}, {other} : {}", value.ty))
    }

    /// Its elements must not be read.
    pub(super) fn empty_tensor(&mut self, ty: &ShapedType) -> Shaped {
        let made_type = if self.one_in(4) { self.restyled(ty) } else { ty.clone() };
        let sizes = self.dynamic_sizes(&made_type);
        let name = self.pick(&["tensor.empty", "tensor.empty", "bufferization.alloc_tensor"]);
        let empty = self.define(made_type.clone(), format!("{name}({sizes}) : {made_type}"));
        if self.one_in(6) {
            self.print_sizes(&empty);
        }
        if made_type == *ty { empty } else { self.tensor_cast(&empty, ty.clone()) }
    }

    fn generate(&mut self, ty: &ShapedType) -> Shaped {
        let sizes = self.dynamic_sizes(ty);
        let tensor = self.define(ty.clone(), format!("tensor.generate {sizes} {{"));
        self.yield_for_each_place(ty, None);
        self.line(format!("}} : {ty}"));
        tensor
    }

    /// The body of a `generate` or a `pad`. Without `uniform`, the element depends on its place.
    fn yield_for_each_place(&mut self, ty: &ShapedType, uniform: Option<&Value>) {
        let indices = self.fresh_values(&vec!["index"; ty.rank()]);
        self.line(format!("^bb0({}):", parameters(&indices)));
        let element = match uniform {
            Some(element) => element.clone(),
            None => self.scoped(|this| this.element_from_indices(&indices, ty.element)),
        };
        self.line(format!("tensor.yield {element} : {}", ty.element));
    }

    fn read_and_write_elements(&mut self, tensor: &Shaped) -> Shaped {
        let ty = &tensor.ty;
        let mut result = tensor.clone();
        let mut place = self.position(&ty.shape());
        for _ in 0..self.between(0, 2) {
            let element = self.element(ty.element);
            let indices = self.index_list(&place);
            result = self.define(ty.clone(), format!("tensor.insert {element} into {result}[{indices}] : {ty}"));
            if self.one_in(2) {
                place = self.position(&ty.shape());
            }
        }
        let indices = self.index_list(&place);
        let element = self.emit(ty.element, format!("tensor.extract {result}[{indices}] : {ty}"));
        self.print_scalar(&element);
        result
    }

    fn concat(&mut self, tensor: &Shaped) -> Shaped {
        let dim = self.below(tensor.ty.rank());
        let mut inputs = vec![tensor.clone()];
        for _ in 0..self.pick(&[0, 1, 1, 1, 2]) {
            let mut ty = tensor.ty.clone();
            ty.sizes[dim].value = self.between(0, 2);
            let ty = self.restyled(&ty);
            let other = if self.one_in(4) { tensor.clone() } else { self.make(&ty) };
            inputs.insert(self.below(2), other);
        }
        self.concat_of(&inputs, dim)
    }

    pub(super) fn concat_of(&mut self, inputs: &[Shaped], dim: usize) -> Shaped {
        let mut ty = inputs[0].ty.clone();
        ty.sizes[dim].value = inputs.iter().map(|input| input.ty.sizes[dim].value).sum();
        let ty = self.restyled(&ty);
        let types = list(inputs.iter().map(|input| &input.ty));
        self.define(ty.clone(), format!("tensor.concat dim({dim}) {} : ({types}) -> {ty}", list(inputs)))
    }

    fn pad_amounts(&mut self, rank: usize, most: i64) -> Vec<Entry> {
        let amounts: Vec<i64> = (0..rank).map(|_| self.between(0, most)).collect();
        amounts.into_iter().map(|amount| self.entry(amount)).collect()
    }

    pub(super) fn pad(&mut self, tensor: &Shaped, padding: &Value) -> Shaped {
        let rank = tensor.ty.rank();
        let most = self.pick(&[0, 1, 1, 1]);
        let low = self.pad_amounts(rank, most);
        let high = self.pad_amounts(rank, most);
        let sizes: Vec<Extent> =
            (0..rank).map(|dim| low[dim].extent + tensor.ty.sizes[dim] + high[dim].extent).collect();
        let ty = tensor.ty.with_sizes(sizes);
        let header = format!("tensor.pad {tensor} low[{}] high[{}] {{", entry_list(&low), entry_list(&high));
        let padded = self.define(ty.clone(), header);
        let uniform = if self.one_in(5) { None } else { Some(padding) };
        self.yield_for_each_place(&ty, uniform);
        self.line(format!("}} : {} to {ty}", tensor.ty));
        padded
    }

    /// Each iteration writes to a buffer of the tensor, which neither the next nor the tensor's other users see.
    fn write_to_own_buffer(&mut self, tensor: &Shaped) -> Shaped {
        let place = self.position(&tensor.ty.shape());
        let indices = self.index_list(&place);
        let increment = self.element(tensor.ty.element);
        self.counted_loop(|this, _| {
            let ty = tensor.ty.with_container(Container::Memref);
            let buffer = this.convert(format!("bufferization.to_buffer {tensor}"), tensor, ty);
            let old = this.load(&buffer, &indices);
            let new = this.combine("add", &old, &increment);
            this.store(&new, &buffer, &indices);
            this.print_scalar(&new);
        });
        tensor.clone()
    }

    /// Makes a tensor of a buffer that nothing writes any more.
    fn through_buffer(&mut self, tensor: &Shaped) -> Shaped {
        let ty = tensor.ty.with_container(Container::Memref);
        let mut buffer = self.convert(format!("bufferization.to_buffer {tensor} read_only"), tensor, ty.clone());
        self.print_sizes(&buffer);
        if !ty.is_empty() {
            self.print_an_element(&buffer);
        }
        if self.one_in(2) {
            // The tensor may be returned, so this is not on the stack.
            let copy = self.allocate_by("memref.alloc", &ty);
            self.copy(&buffer, &copy);
            buffer = copy;
        }
        self.convert(format!("bufferization.to_tensor {buffer} restrict"), &buffer, tensor.ty.clone())
    }
}
