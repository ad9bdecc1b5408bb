//! Programs of integers from 1 to 128 bits and of floats, with their extreme values.

mod arithmetic;
mod branches;
mod control_flow;

use super::generator::{Generator, Value, is_float, list, parameters};

const INTEGERS: &[&str] =
    &["i1", "i1", "i2", "i7", "i8", "i8", "i16", "i32", "i32", "i33", "i64", "i65", "i128", "index"];
const FLOATS: &[&str] = &["f32", "f64"];

/// NaN, both infinities, and the least and the greatest positive number.
const SPECIAL_F32: &str = "0x7FC00000 0x7F800000 0xFF800000 0x00000001 0x7F7FFFFF";
const SPECIAL_F64: &str =
    "0x7FF8000000000000 0x7FF0000000000000 0xFFF0000000000000 0x0000000000000001 0x7FEFFFFFFFFFFFFF";
const PLAIN_FLOATS: &str = "0.0 -0.0 0.0 -0.0 1.0 1.0 -1.0 0.3 2.5 -2.5 -0.5 127.0 128.0 255.5 16777216.0 4.3e9 1.0e19";

#[derive(Clone)]
pub struct Function {
    name: String,
    inputs: Vec<&'static str>,
    results: Vec<&'static str>,
}

fn width(ty: &str) -> u32 {
    if ty == "index" { 64 } else { ty[1..].parse().unwrap() }
}

fn least_signed(ty: &str) -> i128 {
    -1 << (width(ty) - 1)
}

impl Generator {
    pub fn scalar_program(&mut self) {
        self.declare("func.func private @printI64(i64)");
        self.declare("func.func private @printComma()");
        for _ in 0..3 {
            self.function(Self::scalar_function);
        }
        self.function(|this| {
            for callee in [0, 1, 2, 2] {
                for result in this.call(callee) {
                    this.print_bits(&result);
                }
            }
            this.line("return");
            "@main()".to_owned()
        });
    }

    fn scalar_function(&mut self) -> String {
        let function = Function { name: self.symbol("f"), inputs: self.types(2), results: self.types(1) };
        self.scope.scalars = self.fresh_values(&function.inputs);
        let signature =
            format!("{}({}) -> ({})", function.name, parameters(&self.scope.scalars), list(&function.results));
        self.blocks("return", &function.results, 2);
        self.functions.push(function);
        if self.one_in(3) { format!("{signature} attributes {{no_inline}}") } else { format!("private {signature}") }
    }

    /// Mostly that of a recent value, so that ops feed each other.
    fn ty(&mut self) -> &'static str {
        let back = self.below(4);
        let recent = self.scope.scalars.iter().rev().nth(back).map(|value| value.ty);
        match (recent, self.below(8)) {
            (Some(ty), 2..) => ty,
            (_, 0) => self.pick(FLOATS),
            _ => self.pick(INTEGERS),
        }
    }

    fn types(&mut self, least: usize) -> Vec<&'static str> {
        (0..least + self.below(3)).map(|_| self.ty()).collect()
    }

    fn literal(&mut self, ty: &'static str, text: &str) -> Value {
        self.temporary(ty, format!("arith.constant {text} : {ty}"))
    }

    /// The number, wrapped to fit the type.
    pub fn number(&mut self, ty: &'static str, value: i128) -> Value {
        let unused_bits = 128 - width(ty);
        let wrapped = (value << unused_bits) >> unused_bits;
        self.literal(ty, &wrapped.to_string())
    }

    fn constant(&mut self, ty: &'static str) -> Value {
        if is_float(ty) {
            let special = if ty == "f32" { SPECIAL_F32 } else { SPECIAL_F64 };
            let literals: Vec<&str> = special.split(' ').chain(PLAIN_FLOATS.split(' ')).collect();
            let literal = self.pick(&literals);
            return self.literal(ty, literal);
        }
        let least = least_signed(ty);
        let any = self.any_integer();
        let value = self.pick(&[0, 0, 1, 1, -1, -1, 2, 3, -2, 7, least, !least, least + 1, any, any]);
        self.number(ty, value)
    }

    /// A recent value of this type, or a constant.
    fn value(&mut self, ty: &'static str) -> Value {
        let visible = self.scalars_of(ty);
        if visible.is_empty() || self.one_in(4) { self.constant(ty) } else { self.pick_recent(&visible) }
    }

    fn values(&mut self, types: &[&'static str]) -> Vec<Value> {
        types.iter().map(|ty| self.value(ty)).collect()
    }

    fn print_bits(&mut self, value: &Value) {
        self.scoped(|this| {
            for word in this.words(value) {
                let wide = this.resize(&word, "i64", arithmetic::Sign::Signed);
                this.line(format!("func.call @printI64({wide}) : (i64) -> ()"));
                this.line("func.call @printComma() : () -> ()");
            }
        });
    }

    /// Integers whose low 64 bits together tell the value.
    fn words(&mut self, value: &Value) -> Vec<Value> {
        if is_float(value.ty) {
            // The sign and payload of a NaN are not defined.
            let is_nan = self.compare("uno", value, value);
            let stand_in = self.literal(value.ty, "4242.0");
            let plain = self.select(&is_nan, &stand_in, value);
            let integer = if value.ty == "f32" { "i32" } else { "i64" };
            vec![self.cast("bitcast", &plain, integer)]
        } else if width(value.ty) > 64 {
            let shift = self.number(value.ty, 64);
            vec![value.clone(), self.binary("shrui", value, &shift)]
        } else {
            vec![value.clone()]
        }
    }
}
