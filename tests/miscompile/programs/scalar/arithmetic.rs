//! Generates arith ops, with guards where an operand could make one undefined.

use super::{FLOATS, INTEGERS, least_signed, width};
use crate::programs::generator::{Generator, Value, is_float, list};

#[derive(Clone, Copy)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    fn choose(self, signed: &'static str, unsigned: &'static str) -> &'static str {
        match self {
            Self::Signed => signed,
            Self::Unsigned => unsigned,
        }
    }
}

impl Generator {
    pub(super) fn arithmetic(&mut self) {
        let ty = self.ty();
        let a = self.value(ty);
        let b = self.value(ty);
        if self.one_in(10) {
            let condition = self.value("i1");
            self.select(&condition, &a, &b);
        } else if is_float(ty) {
            self.on_floats(&a, &b);
        } else {
            self.on_integers(&a, &b);
        }
    }

    pub(super) fn resize(&mut self, value: &Value, to: &'static str, sign: Sign) -> Value {
        if value.ty == to {
            return value.clone();
        }
        let name = if value.ty == "index" || to == "index" {
            sign.choose("index_cast", "index_castui")
        } else if width(value.ty) > width(to) {
            "trunci"
        } else {
            sign.choose("extsi", "extui")
        };
        self.cast(name, value, to)
    }

    pub(super) fn compare(&mut self, predicate: &str, a: &Value, b: &Value) -> Value {
        let name = if is_float(a.ty) { "cmpf" } else { "cmpi" };
        self.emit("i1", format!("arith.{name} {predicate}, {a}, {b} : {}", a.ty))
    }

    pub(super) fn select(&mut self, condition: &Value, a: &Value, b: &Value) -> Value {
        self.emit(a.ty, format!("arith.select {condition}, {a}, {b} : {}", a.ty))
    }

    fn one_binary_of(&mut self, names: &[&str], a: &Value, b: &Value) -> Value {
        let name = self.pick(names);
        self.binary(name, a, b)
    }

    fn on_integers(&mut self, a: &Value, b: &Value) -> Value {
        let bits = width(a.ty);
        let is_machine_integer = a.ty != "index" && bits <= 64;
        let sign = self.pick(&[Sign::Signed, Sign::Unsigned]);
        match self.below(20) {
            0..3 => {
                let predicate = self.pick(&["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]);
                self.compare(predicate, a, b)
            }
            3..6 => {
                let to = self.pick(INTEGERS);
                if self.one_in(2) {
                    self.resize(b, to, sign);
                }
                self.resize(a, to, sign)
            }
            6 | 7 if (2..=64).contains(&bits) => self.divide(a, b),
            8 if bits > 1 => self.shift(a, b),
            9 if is_machine_integer => self.extended(a, b),
            10 if is_machine_integer => {
                let to = self.pick(FLOATS);
                self.cast(sign.choose("sitofp", "uitofp"), a, to)
            }
            11 if bits <= 16 => self.without_wrapping(a, b, sign),
            12 => self.one_binary_of(&["maxsi", "maxui", "minsi", "minui"], a, b),
            _ => self.one_binary_of(&["addi", "addi", "subi", "subi", "muli", "andi", "ori", "xori", "xori"], a, b),
        }
    }

    fn divide(&mut self, a: &Value, b: &Value) -> Value {
        let [zero, one, minus_one, least] = [0, 1, -1, least_signed(a.ty)].map(|value| self.number(a.ty, value));
        let by_zero = self.compare("eq", b, &zero);
        let by_minus_one = self.compare("eq", b, &minus_one);
        let of_least = self.compare("eq", a, &least);
        let overflows = self.binary("andi", &by_minus_one, &of_least);
        let is_undefined = self.binary("ori", &by_zero, &overflows);
        let divisor = self.select(&is_undefined, &one, b);
        self.one_binary_of(&["divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"], a, &divisor)
    }

    fn shift(&mut self, a: &Value, b: &Value) -> Value {
        let amount = if width(a.ty) > 64 {
            self.number(a.ty, 63)
        } else {
            let limit = self.number(a.ty, width(a.ty).into());
            self.binary("remui", b, &limit)
        };
        self.one_binary_of(&["shli", "shrui", "shrsi"], a, &amount)
    }

    fn extended(&mut self, a: &Value, b: &Value) -> Value {
        let name = self.pick(&["addui", "mului", "mulsi"]);
        let high_type = if name == "addui" { "i1" } else { a.ty };
        let written_types = if name == "addui" { list([a.ty, high_type]) } else { a.ty.to_owned() };
        let low = self.fresh(a.ty);
        let high = self.fresh(high_type);
        self.line(format!("{low}, {high} = arith.{name}_extended {a}, {b} : {written_types}"));
        self.scope.scalars.extend([low, high.clone()]);
        high
    }

    /// With room to spare, the promise not to wrap is kept.
    fn without_wrapping(&mut self, a: &Value, b: &Value, sign: Sign) -> Value {
        let a = self.resize(a, "i64", sign);
        let b = self.resize(b, "i64", sign);
        let name = self.pick(&["addi", "muli"]);
        let flag = sign.choose("nsw", "nuw");
        let first = self.emit("i64", format!("arith.{name} {a}, {b} overflow<{flag}> : i64"));
        self.emit("i64", format!("arith.{name} {first}, {b} overflow<{flag}> : i64"))
    }

    fn on_floats(&mut self, a: &Value, b: &Value) -> Value {
        let ty = a.ty;
        match self.below(12) {
            0..3 => {
                let predicate = self.float_predicate();
                self.compare(&predicate, a, b)
            }
            3 => self.emit(ty, format!("arith.negf {a} : {ty}")),
            4 if ty == "f32" => self.cast("extf", a, "f64"),
            4 => self.cast("truncf", a, "f32"),
            5 => self.float_to_byte(a),
            // These may give either zero, and adding 0.0 makes both the same.
            6 => {
                let name = self.pick(&["maxnumf", "minnumf"]);
                let either = self.temporary(ty, format!("arith.{name} {a}, {b} : {ty}"));
                let zero = self.literal(ty, "0.0");
                self.binary("addf", &either, &zero)
            }
            _ => self.one_binary_of(&["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf"], a, b),
        }
    }

    fn float_predicate(&mut self) -> String {
        if self.one_in(6) {
            return self.pick(&["ord", "uno", "true", "false"]).to_owned();
        }
        let order = self.pick(&["o", "u"]);
        let relation = self.pick(&["eq", "ne", "lt", "le", "gt", "ge"]);
        format!("{order}{relation}")
    }

    fn float_to_byte(&mut self, value: &Value) -> Value {
        let (name, low, high) = self.pick(&[("fptosi", "-129.0", "128.0"), ("fptoui", "-1.0", "256.0")]);
        let [low, high, zero] = [low, high, "0.0"].map(|text| self.literal(value.ty, text));
        let above = self.compare("ogt", value, &low);
        let below = self.compare("olt", value, &high);
        let fits = self.binary("andi", &above, &below);
        let guarded = self.select(&fits, value, &zero);
        self.cast(name, &guarded, "i8")
    }
}
