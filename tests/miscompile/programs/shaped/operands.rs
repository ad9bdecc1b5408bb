//! Makes operands, which are now constants and now hidden from the passes, and prints results.

use super::types::{Container, Extent, Layout, Shaped, ShapedType};
use crate::programs::generator::{Generator, Value, is_float, list};

/// A small number is lost in a sum with a large one, so the order of additions shows.
const FLOATS: &[&str] = &["0.0", "-0.0", "1.0", "1.0", "-1.0", "3.0", "0.5", "1.0e9", "-1.0e9", "1.0e9", "-1.0e9"];

/// An index whose value the generator knows, and the passes may not.
#[derive(Clone)]
pub struct KnownIndex {
    pub value: Value,
    pub number: i64,
}

/// An entry of a list that may mix numbers and values, as the sizes of a slice do.
#[derive(Clone)]
pub struct Entry {
    pub text: String,
    pub extent: Extent,
}

pub fn entry_list(entries: &[Entry]) -> String {
    list(entries.iter().map(|entry| &entry.text))
}

pub fn extents(entries: &[Entry]) -> Vec<Extent> {
    entries.iter().map(|entry| entry.extent).collect()
}

/// `addi` or `addf` for `add`.
pub fn arith_op(operation: &str, element: &str) -> String {
    format!("arith.{operation}{}", if is_float(element) { 'f' } else { 'i' })
}

pub fn zero_literal(element: &str) -> &'static str {
    if is_float(element) { "0.0" } else { "0" }
}

impl Generator {
    /// A call that returns its argument. The callee is public, so that `sccp` does not see through it either.
    fn identity_call(&mut self, argument: &str, ty: &str) -> String {
        let name = format!("@hide_{}", ty.replace('?', "D").replace(|c: char| !c.is_alphanumeric(), "_"));
        self.declare(format!("func.func {name}(%v1: {ty}) -> {ty} attributes {{no_inline}} {{\nreturn %v1 : {ty}\n}}"));
        format!("func.call {name}({argument}) : ({ty}) -> {ty}")
    }

    pub fn hidden_scalar(&mut self, ty: &'static str, literal: &str) -> Value {
        let constant = self.name("%c");
        let call = self.identity_call(&constant, ty);
        let value = self.fresh(ty);
        self.body.prologue += &format!("{constant} = arith.constant {literal} : {ty}\n{value} = {call}\n");
        value
    }

    pub fn hide(&mut self, value: &Shaped) -> Shaped {
        let call = self.identity_call(&value.name, &value.ty.to_string());
        self.define(value.ty.clone(), call)
    }

    /// Mostly the same value each time that the function needs this number.
    pub fn hidden_index(&mut self, number: i64) -> Value {
        let known = self.body.known_indices.iter().filter(|known| known.number == number);
        let known: Vec<Value> = known.map(|known| known.value.clone()).collect();
        if !known.is_empty() && !self.one_in(8) {
            return self.pick(&known);
        }
        let value = self.hidden_scalar("index", &number.to_string());
        self.body.known_indices.push(KnownIndex { value: value.clone(), number });
        value
    }

    /// The result may be a symbol of an affine map.
    pub fn index(&mut self, number: i64) -> Value {
        if self.wants_constant() { self.number("index", number.into()) } else { self.hidden_index(number) }
    }

    pub fn index_between(&mut self, least: i64, most: i64) -> Value {
        let number = self.between(least, most);
        self.index(number)
    }

    pub fn index_list(&mut self, numbers: &[i64]) -> String {
        list(numbers.iter().map(|&number| self.index(number)))
    }

    pub fn condition(&mut self, holds: bool) -> Value {
        if self.wants_constant() {
            self.number("i1", holds.into())
        } else {
            self.hidden_scalar("i1", if holds { "1" } else { "0" })
        }
    }

    pub fn extent(&mut self, value: i64) -> Extent {
        Extent { value, is_static: self.one_in(2) }
    }

    pub fn entry_as(&mut self, extent: Extent) -> Entry {
        let text = if extent.is_static { extent.value.to_string() } else { self.index(extent.value).name };
        Entry { text, extent }
    }

    pub fn entries_as(&mut self, extents: &[Extent]) -> Vec<Entry> {
        extents.iter().map(|&extent| self.entry_as(extent)).collect()
    }

    pub fn entry(&mut self, value: i64) -> Entry {
        let extent = self.extent(value);
        self.entry_as(extent)
    }

    /// The operands that stand for the type's `?`s.
    pub fn dynamic_sizes(&mut self, ty: &ShapedType) -> String {
        list(ty.sizes.iter().filter(|size| !size.is_static).map(|size| self.index(size.value)))
    }

    /// A place in a shape that is not empty.
    pub fn position(&mut self, shape: &[i64]) -> Vec<i64> {
        shape.iter().map(|size| self.between(0, size - 1)).collect()
    }

    /// Some sizes whose product is `count`.
    pub fn factors(&mut self, count: i64, rank: usize) -> Vec<i64> {
        if count == 0 {
            let mut sizes: Vec<i64> = (0..rank).map(|_| self.between(0, 3)).collect();
            sizes[self.below(rank)] = 0;
            return sizes;
        }
        let mut rest = count;
        let mut sizes = Vec::new();
        for _ in 1..rank {
            let divisors: Vec<i64> = (1..=rest).filter(|divisor| rest % divisor == 0).collect();
            let size = self.pick(&divisors);
            rest /= size;
            sizes.push(size);
        }
        sizes.push(rest);
        sizes
    }

    pub fn element_type(&mut self) -> &'static str {
        self.pick(&["i32", "f32"])
    }

    fn element_literal(&mut self, ty: &str) -> String {
        match ty {
            "f32" => self.pick(FLOATS).to_owned(),
            "i1" => self.between(0, 1).to_string(),
            _ => self.between(-3, 20).to_string(),
        }
    }

    /// A recent scalar of this type, a constant or a hidden one.
    pub fn element(&mut self, ty: &'static str) -> Value {
        let visible = self.scalars_of(ty);
        if !visible.is_empty() && self.one_in(2) {
            return self.pick_recent(&visible);
        }
        let literal = self.element_literal(ty);
        let value = if self.wants_constant() {
            self.temporary(ty, format!("arith.constant {literal} : {ty}"))
        } else {
            self.hidden_scalar(ty, &literal)
        };
        self.scope.scalars.push(value.clone());
        value
    }

    pub fn elements(&mut self, ty: &ShapedType) -> String {
        list((0..ty.count()).map(|_| self.element(ty.element)))
    }

    pub fn combine(&mut self, operation: &str, a: &Value, b: &Value) -> Value {
        self.emit(a.ty, format!("{} {a}, {b} : {}", arith_op(operation, a.ty), a.ty))
    }

    /// An element that differs from place to place.
    pub fn element_from_indices(&mut self, indices: &[Value], ty: &'static str) -> Value {
        let radix = self.number("index", 7);
        let mut total = self.index_between(0, 4);
        for index in indices {
            let shifted = self.binary("muli", &total, &radix);
            total = self.binary("addi", &shifted, index);
        }
        let integer = self.cast("index_cast", &total, "i32");
        if is_float(ty) { self.cast("sitofp", &integer, ty) } else { integer }
    }

    /// `dense<…>`, for a static type.
    pub fn dense(&mut self, ty: &ShapedType) -> String {
        if ty.is_empty() {
            "dense<>".to_owned()
        } else if self.one_in(3) {
            format!("dense<{}>", self.element_literal(ty.element))
        } else {
            format!("dense<{}>", self.nested_literals(&ty.shape(), ty.element))
        }
    }

    fn nested_literals(&mut self, shape: &[i64], element: &str) -> String {
        match shape.split_first() {
            Some((&size, inner)) => format!("[{}]", list((0..size).map(|_| self.nested_literals(inner, element)))),
            None => self.element_literal(element),
        }
    }

    pub fn shaped_constant(&mut self, ty: &ShapedType) -> Shaped {
        let dense = self.dense(ty);
        self.define(ty.clone(), format!("arith.constant {dense} : {ty}"))
    }

    pub fn any_type(&mut self, container: Container) -> ShapedType {
        let rank = self.pick(&[1, 1, 2, 2, 2, 3]);
        let mut shape: Vec<i64> = (0..rank).map(|_| self.pick(&[1, 1, 2, 2, 3, 4])).collect();
        if container != Container::Vector && self.one_in(7) {
            shape[self.below(rank)] = 0;
        }
        let ty = ShapedType::fixed(container, self.element_type(), &shape);
        if container == Container::Vector { ty } else { self.restyled(&ty) }
    }

    /// The same sizes, with others of them dynamic.
    pub fn restyled(&mut self, ty: &ShapedType) -> ShapedType {
        ty.with_sizes(ty.sizes.iter().map(|size| self.extent(size.value)).collect())
    }

    pub fn fresh_shaped(&mut self, ty: ShapedType) -> Shaped {
        let stem = match ty.container {
            Container::Vector => "%v",
            Container::Tensor => "%t",
            Container::Memref => "%m",
        };
        Shaped { name: self.name(stem), ty }
    }

    /// Writes an op, or its first line. Later ops do not pick up the result unasked.
    pub fn define(&mut self, ty: ShapedType, op: impl AsRef<str>) -> Shaped {
        let value = self.fresh_shaped(ty);
        self.line(format!("{value} = {}", op.as_ref()));
        value
    }

    /// Writes an op of the form `… %source … : source type to result type`.
    pub fn convert(&mut self, op: impl AsRef<str>, source: &Shaped, to: ShapedType) -> Shaped {
        let op = format!("{} : {} to {to}", op.as_ref(), source.ty);
        self.define(to, op)
    }

    /// A new value, all of whose elements are defined. A memref has no layout.
    pub fn make(&mut self, ty: &ShapedType) -> Shaped {
        match ty.container {
            Container::Vector => self.new_vector(ty),
            Container::Tensor => self.new_tensor(ty),
            Container::Memref => self.new_memref(ty),
        }
    }

    /// A recent value in this container, or a new one.
    pub fn any_shaped(&mut self, container: Container) -> Shaped {
        let visible = self.scope.shaped.iter().filter(|value| value.ty.container == container);
        let visible: Vec<Shaped> = visible.cloned().collect();
        if !visible.is_empty() && self.one_in(2) {
            return self.pick_recent(&visible);
        }
        let ty = self.any_type(container);
        let value = self.make(&ty);
        self.scope.shaped.push(value.clone());
        value
    }

    /// The value again, or another of its type.
    pub fn same_or_other(&mut self, value: &Shaped) -> Shaped {
        if self.one_in(3) { value.clone() } else { self.make(&value.ty) }
    }

    pub fn size_of(&mut self, value: &Shaped, dim: usize) -> Value {
        let dim = self.index(dim as i64);
        self.temporary("index", format!("{}.dim {value}, {dim} : {}", value.ty.container, value.ty))
    }

    pub fn print_scalar(&mut self, value: &Value) {
        self.line(format!("vector.print {value} : {}", value.ty));
    }

    pub fn print_sizes(&mut self, value: &Shaped) {
        for dim in 0..value.ty.rank() {
            if value.ty.is_empty() || self.one_in(2) {
                let size = self.size_of(value, dim);
                self.print_scalar(&size);
            }
        }
    }

    pub fn print(&mut self, value: &Shaped) {
        let ShapedType { container, element, .. } = value.ty;
        if container == Container::Vector {
            self.line(format!("vector.print {}", value.typed()));
            return;
        }
        self.print_sizes(value);
        // LLVM's printer reads the first element even if there is none.
        if value.ty.is_empty() {
            return;
        }
        let buffer = if container == Container::Tensor { self.read_only_buffer(value) } else { value.clone() };
        let printer = format!("@printMemref{}", element.to_uppercase());
        self.declare(format!("func.func private {printer}(memref<*x{element}>)"));
        let unranked = self.name("%any");
        self.line(format!("{unranked} = memref.cast {} to memref<*x{element}>", buffer.typed()));
        self.line(format!("func.call {printer}({unranked}) : (memref<*x{element}>) -> ()"));
    }

    /// Its layout is left open, so that any buffer will do.
    fn read_only_buffer(&mut self, tensor: &Shaped) -> Shaped {
        let mut ty = tensor.ty.with_container(Container::Memref);
        let unknown = Extent::dynamic(0);
        ty.layout = Some(Layout { strides: vec![unknown; ty.rank()], offset: unknown });
        self.convert(format!("bufferization.to_buffer {tensor} read_only"), tensor, ty)
    }
}
