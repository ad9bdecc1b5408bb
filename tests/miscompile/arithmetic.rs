//! Generates arith ops, with guards where an operand could make one undefined.

use super::programs::{Generator, Value, width};

impl Generator {
    pub fn arithmetic(&mut self) {
        let ty = self.ty();
        let (a, b) = (self.value(ty), self.value(ty));
        match self.below(10) {
            0 => {
                let condition = self.value("i1");
                self.select(&condition, &a, &b);
            }
            _ if ty.starts_with('f') => self.on_floats(&a, &b),
            _ => self.on_integers(&a, &b),
        }
    }

    pub fn resize(&mut self, value: &Value, to: &'static str, signed: bool) -> Value {
        let name = match (value.ty, to) {
            (from, to) if from == to => return value.clone(),
            ("index", _) | (_, "index") => ["index_castui", "index_cast"][usize::from(signed)],
            (from, to) if width(from) > width(to) => "trunci",
            _ => ["extui", "extsi"][usize::from(signed)],
        };
        self.cast(name, value, to)
    }

    pub fn compare(&mut self, predicate: &str, a: &Value, b: &Value) -> Value {
        let name = if a.ty.starts_with('f') { "cmpf" } else { "cmpi" };
        self.emit("i1", format!("arith.{name} {predicate}, {a}, {b} : {}", a.ty))
    }

    fn on_integers(&mut self, a: &Value, b: &Value) {
        let (ty, bits, signed) = (a.ty, width(a.ty), self.one_in(2));
        match self.below(20) {
            0..3 => {
                let predicate = self.pick(&["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]);
                self.compare(predicate, a, b);
            }
            3..6 => {
                let to = self.integer_type();
                self.resize(a, to, signed);
                if self.one_in(2) {
                    self.resize(b, to, signed);
                }
            }
            6 | 7 if (2..=64).contains(&bits) => self.divide(a, b),
            8 if bits > 1 => {
                let limit = self.number(ty, bits.into());
                let amount = if bits > 64 { self.number(ty, 63) } else { self.binary("remui", b, &limit) };
                let name = self.pick(&["shli", "shrui", "shrsi"]);
                self.binary(name, a, &amount);
            }
            9 if ty != "index" && bits <= 64 => {
                let (name, high) = self.pick(&[("addui", "i1"), ("mului", ty), ("mulsi", ty)]);
                let halves = self.fresh(&[ty, high]);
                let types = if name == "addui" { format!("{ty}, i1") } else { ty.to_owned() };
                self.line(format!("{}, {} = arith.{name}_extended {a}, {b} : {types}", halves[0], halves[1]));
                self.scope.extend(halves);
            }
            10 if ty != "index" && bits <= 64 => {
                let to = self.pick(&["f32", "f64"]);
                self.cast(if signed { "sitofp" } else { "uitofp" }, a, to);
            }
            // With room to spare, the promise not to wrap is kept.
            11 if bits <= 16 => {
                let (a, b) = (self.resize(a, "i64", signed), self.resize(b, "i64", signed));
                let (name, flag) = (self.pick(&["addi", "muli"]), if signed { "nsw" } else { "nuw" });
                let first = self.emit("i64", format!("arith.{name} {a}, {b} overflow<{flag}> : i64"));
                self.emit("i64", format!("arith.{name} {first}, {b} overflow<{flag}> : i64"));
            }
            12 => {
                let name = self.pick(&["maxsi", "maxui", "minsi", "minui"]);
                self.binary(name, a, b);
            }
            _ => {
                let name = self.pick(&["addi", "addi", "subi", "subi", "muli", "andi", "ori", "xori", "xori"]);
                self.binary(name, a, b);
            }
        }
    }

    fn divide(&mut self, a: &Value, b: &Value) {
        let [zero, one, minus_one, least] = [0, 1, -1, -1 << (width(a.ty) - 1)].map(|value| self.number(a.ty, value));
        let tests = [(b, &zero), (b, &minus_one), (a, &least)].map(|(value, wanted)| self.compare("eq", value, wanted));
        let overflows = self.binary("andi", &tests[1], &tests[2]);
        let is_undefined = self.binary("ori", &tests[0], &overflows);
        let divisor = self.select(&is_undefined, &one, b);
        let name = self.pick(&["divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"]);
        self.binary(name, a, &divisor);
    }

    fn on_floats(&mut self, a: &Value, b: &Value) {
        let ty = a.ty;
        let literal = |generator: &mut Self, text: &str| generator.hidden(ty, format!("arith.constant {text} : {ty}"));
        match self.below(12) {
            0..3 => {
                let (order, relation) = (self.pick(&["o", "u"]), self.pick(&["eq", "ne", "lt", "le", "gt", "ge"]));
                let predicate = if self.one_in(6) {
                    self.pick(&["ord", "uno", "true", "false"]).into()
                } else {
                    format!("{order}{relation}")
                };
                self.compare(&predicate, a, b);
            }
            3 => _ = self.emit(ty, format!("arith.negf {a} : {ty}")),
            4 if ty == "f32" => _ = self.cast("extf", a, "f64"),
            4 => _ = self.cast("truncf", a, "f32"),
            5 => {
                let (name, low, high) = self.pick(&[("fptosi", "-129.0", "128.0"), ("fptoui", "-1.0", "256.0")]);
                let [low, high, zero] = [low, high, "0.0"].map(|text| literal(self, text));
                let (above, below) = (self.compare("ogt", a, &low), self.compare("olt", a, &high));
                let fits = self.binary("andi", &above, &below);
                let guarded = self.select(&fits, a, &zero);
                self.cast(name, &guarded, "i8");
            }
            // These may give either zero, and adding 0.0 makes both the same.
            6 => {
                let name = self.pick(&["maxnumf", "minnumf"]);
                let (either, zero) = (self.hidden(ty, format!("arith.{name} {a}, {b} : {ty}")), literal(self, "0.0"));
                self.binary("addf", &either, &zero);
            }
            _ => {
                let name = self.pick(&["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf"]);
                self.binary(name, a, b);
            }
        }
    }
}
