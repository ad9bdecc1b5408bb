//! Typed views of the ops.

use mlir_core::{Attr, Type, Value, Values, views};

use crate::common::destination::inits;

views! {
    /// Any structured op. Its destinations are [`inits`].
    pub struct Structured { variadic_operand inputs = "input", region body = "region" | "mapper" | "combiner" }
    pub struct Fill = "linalg.fill" { operand element = "inputs", operand init = "outputs" }
    /// It fits only a copy that [`Structured::has_one_input_and_init`]. In generic form one may have more, or fewer.
    pub struct CopyOp = "linalg.copy" { operand input = "inputs", operand init = "outputs" }
    pub struct Map = "linalg.map" { variadic_operand inputs, operand init, region mapper }
    pub struct Reduce = "linalg.reduce" { variadic_operand inputs, variadic_operand inits, region combiner }
    pub struct Transpose = "linalg.transpose" { operand input, operand init }
    pub struct Broadcast = "linalg.broadcast" { operand input, operand init }
    pub struct Pack = "linalg.pack" { operand source, operand dest, optional_operand padding_value }
    pub struct Unpack = "linalg.unpack" { operand source, operand dest }
    pub struct PackOrUnpack { operand source, operand dest }
    pub struct Index = "linalg.index" {}
    /// An op that computes one destination from one source.
    pub struct Transform {
        operand source = "input" | "inputs" | "filter" | "value",
        operand dest = "output" | "outputs" | "init",
    }
}

impl<'a> Structured<'a> {
    pub fn is_on_tensors(self) -> bool {
        self.operands().types().any(Type::is_tensor) && !self.operands().types().any(Type::is_memref)
    }

    pub fn is_on_memrefs(self) -> bool {
        self.operands().types().any(Type::is_memref) && !self.operands().types().any(Type::is_tensor)
    }

    pub fn has_one_input_and_init(self) -> bool {
        self.inputs().len() == 1 && inits(self.0).len() == 1
    }

    /// The operand that an argument of the body is an element of.
    pub fn operand_behind(self, element: Value<'a>) -> Option<Value<'a>> {
        self.0.operands().get(self.body().args().position(|arg| arg == element)?)
    }

    /// The operands of the terminator, if the body holds nothing else.
    pub fn only_yields(self) -> Option<Values<'a>> {
        let first = self.body().entry()?.first_op()?;
        first.is("linalg.yield").then(|| first.operands())
    }

    /// Whether the body only passes on the element of its input. A named op in generic form may have any body.
    pub fn passes_input(self) -> bool {
        self.only_yields().is_some_and(|yielded| yielded.eq(self.body().args().take(1)))
    }

    /// The destination of an op that has one.
    pub fn init(self) -> Option<Value<'a>> {
        inits(self.0).next()
    }
}

impl<'a> PackOrUnpack<'a> {
    pub fn is_pack(self) -> bool {
        self.is(Pack::NAME)
    }

    /// The operand that is in tiles.
    pub fn packed(self) -> Value<'a> {
        if self.is_pack() { self.dest() } else { self.source() }
    }

    pub fn unpacked(self) -> Value<'a> {
        if self.is_pack() { self.source() } else { self.dest() }
    }
}

impl Index<'_> {
    /// The position of the loop whose counter it gives.
    pub fn dim(self) -> Option<i64> {
        self.attr("dim")?.as_i64()
    }
}

impl<'a> Reduce<'a> {
    pub fn dimensions(self) -> Option<&'a [i64]> {
        self.0.attr("dimensions").and_then(Attr::as_i64_array)
    }
}

impl<'a> Transpose<'a> {
    /// For each dimension of the result, that of the input.
    pub fn permutation(self) -> Option<&'a [i64]> {
        self.0.attr("permutation").and_then(Attr::as_i64_array)
    }
}

impl<'a> Broadcast<'a> {
    /// The dimensions of the result that the input lacks.
    pub fn added_dims(self) -> Option<&'a [i64]> {
        self.0.attr("dimensions").and_then(Attr::as_i64_array)
    }

    /// The dimensions of the result that the input has too.
    pub fn kept_dims(self) -> Option<Vec<i64>> {
        let added = self.added_dims()?;
        let kept: Vec<i64> = (0..self.init().ty().rank()? as i64).filter(|dim| !added.contains(dim)).collect();
        (Some(kept.len()) == self.input().ty().rank()).then_some(kept)
    }
}
