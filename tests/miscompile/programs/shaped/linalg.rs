//! Generates structured ops, on tensors and on memrefs.

use super::operands::arith_op;
use super::types::{Container, Shaped, ShapedType, permuted, projection};
use crate::programs::generator::{Generator, Value, list, parameters};

/// Whether an op on tensors has `-> type` at its end.
#[derive(PartialEq)]
enum ResultType {
    Written,
    Implied,
}

fn inputs(values: &[&Shaped]) -> String {
    format!("ins({} : {})", list(values), list(values.iter().map(|value| &value.ty)))
}

impl Generator {
    pub(super) fn linalg_step(&mut self, value: &Shaped) -> Shaped {
        let rank = value.ty.rank();
        match self.below(16) {
            0..3 => {
                let once = self.linalg_transpose(value);
                if self.one_in(3) { self.linalg_transpose(&once) } else { once }
            }
            3..6 if rank < 4 => self.linalg_broadcast(value),
            6 if rank > 1 => self.linalg_reduce(value),
            7 | 8 if rank == 2 => self.matmul(value),
            9 | 10 => self.linalg_copy(value),
            11 => self.named_elementwise(value),
            12 if value.ty.container == Container::Tensor => self.among_fills(&value.ty),
            _ => self.generic(value),
        }
    }

    /// Writes `start outs(destination) rest`, and returns what holds the result.
    fn structured(&mut self, start: String, destination: &Shaped, rest: &str, result_type: ResultType) -> Shaped {
        let ty = &destination.ty;
        let op = format!("linalg.{start} outs({}){rest}", destination.typed());
        if ty.container == Container::Memref {
            self.line(op);
            return destination.clone();
        }
        self.define(ty.clone(), if result_type == ResultType::Written { format!("{op} -> {ty}") } else { op })
    }

    /// For an op that writes every element and reads none.
    fn destination(&mut self, ty: &ShapedType) -> Shaped {
        match ty.container {
            Container::Memref => self.allocate(ty),
            _ if self.one_in(4) => self.make(ty),
            _ => self.empty_tensor(ty),
        }
    }

    pub(super) fn filled(&mut self, element: &Value, ty: &ShapedType) -> Shaped {
        let destination = self.destination(ty);
        self.structured(format!("fill ins({element} : {})", element.ty), &destination, "", ResultType::Written)
    }

    /// Joins, pads and embeds tensors that are filled with one element, or nearly so.
    fn among_fills(&mut self, ty: &ShapedType) -> Shaped {
        let element = self.element(ty.element);
        let second = if self.one_in(4) { self.element(ty.element) } else { element.clone() };
        match self.below(3) {
            0 => {
                let parts = [self.filled(&element, ty), self.filled(&second, ty)];
                let dim = self.below(ty.rank());
                self.concat_of(&parts, dim)
            }
            1 => {
                let filled = self.filled(&element, ty);
                self.pad(&filled, &second)
            }
            _ => {
                let inner = self.make(ty);
                let padded = self.pad(&inner, &element);
                self.embed(&padded, |this, whole| this.filled(&second, whole))
            }
        }
    }

    fn linalg_copy(&mut self, value: &Shaped) -> Shaped {
        let ty = self.restyled(&value.ty);
        let destination = if self.one_in(4) { value.clone() } else { self.destination(&ty) };
        self.structured(format!("copy {}", inputs(&[value])), &destination, "", ResultType::Written)
    }

    fn linalg_transpose(&mut self, value: &Shaped) -> Shaped {
        let order = self.permutation(value.ty.rank());
        let destination = self.destination(&value.ty.with_sizes(permuted(&value.ty.sizes, &order)));
        let rest = format!(" permutation = [{}]", list(order));
        self.structured(format!("transpose {}", inputs(&[value])), &destination, &rest, ResultType::Implied)
    }

    fn linalg_broadcast(&mut self, value: &Shaped) -> Shaped {
        let mut sizes = value.ty.sizes.clone();
        let mut added = None;
        if !self.one_in(8) {
            let dim = self.below(sizes.len() + 1);
            let size = self.pick(&[0, 1, 2, 2, 2, 3]);
            sizes.insert(dim, self.extent(size));
            added = Some(dim);
        }
        let destination = self.destination(&value.ty.with_sizes(sizes));
        let rest = format!(" dimensions = [{}]", list(added));
        self.structured(format!("broadcast {}", inputs(&[value])), &destination, &rest, ResultType::Implied)
    }

    fn linalg_reduce(&mut self, value: &Shaped) -> Shaped {
        let dim = self.below(value.ty.rank());
        let mut sizes = value.ty.sizes.clone();
        sizes.remove(dim);
        let initial = self.make(&value.ty.with_sizes(sizes));
        let start = format!("reduce {{ {} }} {}", arith_op("add", value.ty.element), inputs(&[value]));
        self.structured(start, &initial, &format!(" dimensions = [{dim}]"), ResultType::Implied)
    }

    fn matmul(&mut self, left: &Shaped) -> Shaped {
        let shape = left.ty.shape();
        let columns = self.pick(&[0, 1, 2, 2, 3]);
        let right_type = self.restyled(&left.ty.with_shape(&[shape[1], columns]));
        let right = self.make(&right_type);
        let result_type = self.restyled(&left.ty.with_shape(&[shape[0], columns]));
        let initial = self.make(&result_type);
        self.structured(format!("matmul {}", inputs(&[left, &right])), &initial, "", ResultType::Written)
    }

    fn named_elementwise(&mut self, value: &Shaped) -> Shaped {
        let other = self.same_or_other(value);
        let destination = self.destination(&value.ty);
        let operation = self.pick(&["add", "sub", "mul"]);
        let inputs = inputs(&[value, &other]);
        if self.one_in(2) {
            self.structured(format!("{operation} {inputs}"), &destination, "", ResultType::Written)
        } else {
            let start = format!("map {{ {} }} {inputs}", arith_op(operation, value.ty.element));
            self.structured(start, &destination, "", ResultType::Implied)
        }
    }

    /// It may transpose or reduce, and may yield one of its arguments as it is.
    fn generic(&mut self, value: &Shaped) -> Shaped {
        let rank = value.ty.rank();
        let mut result_dims = if self.one_in(3) { self.permutation(rank) } else { (0..rank).collect() };
        let mut iterators = vec!["\"parallel\""; rank];
        if rank > 1 && self.one_in(4) {
            let reduced = result_dims.remove(self.below(rank));
            iterators[reduced] = "\"reduction\"";
        }
        let other_type = self.restyled(&value.ty);
        let other = if self.one_in(3) { value.clone() } else { self.make(&other_type) };
        let result_type = self.restyled(&value.ty.with_sizes(permuted(&value.ty.sizes, &result_dims)));
        let is_in_place = result_dims.iter().copied().eq(0..rank) && self.one_in(3);
        let destination = if is_in_place { value.clone() } else { self.make(&result_type) };

        let identity = projection(rank, 0..rank);
        let maps = list([&identity, &identity, &projection(rank, result_dims)]);
        let attributes = format!("{{indexing_maps = [{maps}], iterator_types = [{}]}}", list(iterators));
        let outer_text = std::mem::take(&mut self.body.text);
        self.scoped(|this| this.generic_body(&value.ty, &destination.ty));
        let body = std::mem::replace(&mut self.body.text, outer_text);
        let start = format!("generic {attributes} {}", inputs(&[value, &other]));
        self.structured(start, &destination, &format!(" {{\n{body}}}"), ResultType::Written)
    }

    fn generic_body(&mut self, ty: &ShapedType, result_type: &ShapedType) {
        let arguments = self.fresh_values(&[ty.element; 3]);
        self.line(format!("^bb0({}):", parameters(&arguments)));
        let mut result = self.pick(&arguments);
        // A reduction of nothing gives its destination, which LLVM loses unless the body reads it.
        if ty.is_empty() && !result_type.is_empty() {
            result = arguments[2].clone();
        }
        for _ in 0..self.between(0, 2) {
            let term = if self.one_in(3) {
                let dim = self.below(ty.rank());
                let counter = self.temporary("index", format!("linalg.index {dim} : index"));
                self.element_from_indices(&[counter], ty.element)
            } else {
                self.pick(&arguments)
            };
            result = self.combine("add", &result, &term);
        }
        self.line(format!("linalg.yield {result} : {}", ty.element));
    }
}
