//! Generates reductions and contractions of vectors, with and without masks.

use super::operands::{arith_op, zero_literal};
use super::types::{Shaped, projection};
use crate::programs::generator::{Generator, is_float, list};

fn contraction_attributes(maps: &[String], iterators: &str) -> String {
    format!("{{indexing_maps = [{}], iterator_types = [{iterators}]}}", list(maps))
}

impl Generator {
    pub(super) fn vector_reduction(&mut self, vector: &Shaped) -> Shaped {
        match vector.ty.rank() {
            1 if self.one_in(2) => self.reduce_to_scalar(vector),
            1 => self.dot_product(vector),
            2 if self.one_in(2) => self.matrix_product(vector),
            _ => self.multi_reduction(vector),
        }
    }

    fn combining_kind(&mut self, element: &str) -> &'static str {
        if is_float(element) {
            self.pick(&["add", "add", "mul", "minimumf", "maximumf"])
        } else {
            self.pick(&["add", "mul", "minsi", "maxui", "and", "or", "xor"])
        }
    }

    /// The op, sometimes within a `vector.mask` over these loops.
    fn perhaps_masked(&mut self, op: String, loops: &[i64], result_type: &str) -> String {
        if !self.one_in(3) {
            return op;
        }
        let mask = self.mask(loops);
        format!("vector.mask {mask} {{ {op} }} : {} -> {result_type}", mask.ty)
    }

    fn reduce_to_scalar(&mut self, vector: &Shaped) -> Shaped {
        let element = vector.ty.element;
        let kind = self.combining_kind(element);
        // Without an accumulator, LLVM starts a sum at 0.0, and so loses the sign of -0.0.
        let needs_accumulator = is_float(element) && kind == "add";
        let accumulator =
            if needs_accumulator || self.one_in(2) { format!(", {}", self.element(element)) } else { String::new() };
        let mut op = format!("vector.reduction <{kind}>, {vector}{accumulator} : {} into {element}", vector.ty);
        if !accumulator.is_empty() {
            op = self.perhaps_masked(op, &vector.ty.shape(), element);
        }
        let result = self.emit(element, op);
        self.print_scalar(&result);
        vector.clone()
    }

    fn multi_reduction(&mut self, vector: &Shaped) -> Shaped {
        let dim = self.below(vector.ty.rank());
        let mut shape = vector.ty.shape();
        shape.remove(dim);
        let ty = vector.ty.with_shape(&shape);
        let accumulator = self.make(&ty);
        let kind = self.combining_kind(ty.element);
        let op = format!("vector.multi_reduction <{kind}>, {vector}, {accumulator} [{dim}] : {} to {ty}", vector.ty);
        let op = self.perhaps_masked(op, &vector.ty.shape(), &ty.to_string());
        self.define(ty, op)
    }

    /// a · b, from zero or not, plus c
    fn dot_product(&mut self, a: &Shaped) -> Shaped {
        let element = a.ty.element;
        let b = self.same_or_other(a);
        let start = if self.one_in(4) {
            self.element(element)
        } else {
            self.temporary(element, format!("arith.constant {} : {element}", zero_literal(element)))
        };
        let maps = [projection(1, [0]), projection(1, [0]), projection(1, [])];
        let attributes = contraction_attributes(&maps, "\"reduction\"");
        let op = format!("vector.contract {attributes} {a}, {b}, {start} : {}, {} into {element}", a.ty, b.ty);
        let product = self.temporary(element, op);
        let c = self.element(element);
        let sum = self.combine("add", &product, &c);
        self.print_scalar(&sum);
        a.clone()
    }

    /// a × b, from zero or not, plus c
    fn matrix_product(&mut self, a: &Shaped) -> Shaped {
        let shape = a.ty.shape();
        let columns = self.between(1, 2);
        let b = self.make(&a.ty.with_shape(&[shape[1], columns]));
        let ty = a.ty.with_shape(&[shape[0], columns]);
        let start = if self.one_in(4) {
            self.make(&ty)
        } else {
            self.define(ty.clone(), format!("arith.constant dense<{}> : {ty}", zero_literal(ty.element)))
        };
        let maps = [projection(3, [0, 2]), projection(3, [2, 1]), projection(3, [0, 1])];
        let attributes = contraction_attributes(&maps, "\"parallel\", \"parallel\", \"reduction\"");
        let op = format!("vector.contract {attributes} {a}, {b}, {start} : {}, {} into {ty}", a.ty, b.ty);
        let product = self.define(ty.clone(), op);
        let c = self.make(&ty);
        let terms = if self.one_in(2) { list([product, c]) } else { list([c, product]) };
        self.define(ty.clone(), format!("{} {terms} : {ty}", arith_op("add", ty.element)))
    }
}
