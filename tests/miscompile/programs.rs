//! Seeded programs that print what they compute and have no undefined behaviour.

use std::fmt::Write;

const INTEGERS: &[&str] =
    &["i1", "i1", "i2", "i7", "i8", "i8", "i16", "i32", "i32", "i33", "i64", "i65", "i128", "index"];
const FLOATS: &[&str] = &["f32", "f64"];

#[derive(Clone)]
pub struct Value {
    pub name: String,
    pub ty: &'static str,
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

pub struct Function {
    pub name: String,
    pub inputs: Vec<&'static str>,
    pub results: Vec<&'static str>,
}

pub struct Generator {
    state: u64,
    pub text: String,
    names: usize,
    /// The values that are visible here.
    pub scope: Vec<Value>,
    pub functions: Vec<Function>,
}

pub fn width(ty: &str) -> u32 {
    ty[1..].parse().unwrap_or(64)
}

pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `%a, %b : i8, f32`, or nothing.
pub fn typed(values: &[Value]) -> String {
    if values.is_empty() {
        String::new()
    } else {
        format!("{} : {}", list(values), list(values.iter().map(|value| value.ty)))
    }
}

pub fn parameters(values: &[Value]) -> String {
    list(values.iter().map(|value| format!("{value}: {}", value.ty)))
}

/// A module whose `main` runs the program of each seed, and prints that seed and its numbers on one line.
pub fn module(seeds: std::ops::Range<u64>) -> String {
    let mut text =
        "func.func private @printI64(i64)\nfunc.func private @printComma()\nfunc.func private @printNewline()\n"
            .to_owned();
    let mut main = "func.func @main() {\n".to_owned();
    for seed in seeds {
        let mut generator = Generator { state: seed, text, names: 0, scope: Vec::new(), functions: Vec::new() };
        (0..3).for_each(|number| generator.function(format!("@f{seed}_{number}")));
        generator.entry(seed);
        text = generator.text;
        writeln!(main, "func.call @program{seed}() : () -> ()\nfunc.call @printNewline() : () -> ()").unwrap();
    }
    text + &main + "return\n}\n"
}

impl Generator {
    /// SplitMix64.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e3779b97f4a7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58476d1ce4e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d049bb133111eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.bits() as usize % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Mostly that of a recent value, so that ops feed each other.
    pub fn ty(&mut self) -> &'static str {
        let back = self.below(4);
        match (self.scope.iter().rev().nth(back).map(|value| value.ty), self.below(8)) {
            (Some(ty), 2..) => ty,
            (_, 0) => self.pick(FLOATS),
            _ => self.pick(INTEGERS),
        }
    }

    pub fn integer_type(&mut self) -> &'static str {
        self.pick(INTEGERS)
    }

    pub fn types(&mut self, least: usize) -> Vec<&'static str> {
        (0..least + self.below(3)).map(|_| self.ty()).collect()
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        writeln!(self.text, "{}", line.as_ref()).unwrap();
    }

    pub fn name(&mut self, sigil: char) -> String {
        self.names += 1;
        format!("{sigil}v{}", self.names)
    }

    pub fn fresh(&mut self, types: &[&'static str]) -> Vec<Value> {
        types.iter().map(|&ty| Value { name: self.name('%'), ty }).collect()
    }

    /// Writes an op with one result, which later ops do not pick up unasked.
    pub fn hidden(&mut self, ty: &'static str, op: String) -> Value {
        let value = Value { name: self.name('%'), ty };
        self.line(format!("{value} = {op}"));
        value
    }

    pub fn emit(&mut self, ty: &'static str, op: String) -> Value {
        let value = self.hidden(ty, op);
        self.scope.push(value.clone());
        value
    }

    pub fn binary(&mut self, name: &str, a: &Value, b: &Value) -> Value {
        self.emit(a.ty, format!("arith.{name} {a}, {b} : {}", a.ty))
    }

    pub fn cast(&mut self, name: &str, value: &Value, to: &'static str) -> Value {
        self.emit(to, format!("arith.{name} {value} : {} to {to}", value.ty))
    }

    pub fn select(&mut self, condition: &Value, a: &Value, b: &Value) -> Value {
        self.emit(a.ty, format!("arith.select {condition}, {a}, {b} : {}", a.ty))
    }

    pub fn number(&mut self, ty: &'static str, value: i128) -> Value {
        let wrapped = value << (128 - width(ty)) >> (128 - width(ty));
        self.hidden(ty, format!("arith.constant {wrapped} : {ty}"))
    }

    pub fn constant(&mut self, ty: &'static str) -> Value {
        if ty.starts_with('f') {
            let specials = if ty == "f32" {
                ["0x7FC00000", "0x7F800000", "0xFF800000", "0x00000001", "0x7F7FFFFF"]
            } else {
                [
                    "0x7FF8000000000000",
                    "0x7FF0000000000000",
                    "0xFFF0000000000000",
                    "0x0000000000000001",
                    "0x7FEFFFFFFFFFFFFF",
                ]
            };
            let plain = [
                "0.0",
                "-0.0",
                "0.0",
                "-0.0",
                "1.0",
                "1.0",
                "-1.0",
                "0.3",
                "2.5",
                "-2.5",
                "-0.5",
                "127.0",
                "128.0",
                "255.5",
                "16777216.0",
                "4.3e9",
                "1.0e19",
            ];
            let literal = self.pick(&[&specials[..], &plain].concat());
            return self.hidden(ty, format!("arith.constant {literal} : {ty}"));
        }
        let (least, any) = (-1i128 << (width(ty) - 1), i128::from(self.bits()) << 64 | i128::from(self.bits()));
        let value = self.pick(&[0, 0, 1, 1, -1, -1, 2, 3, -2, 7, least, !least, least + 1, any, any]);
        self.number(ty, value)
    }

    /// A recent value of this type, or a constant.
    pub fn value(&mut self, ty: &'static str) -> Value {
        let reach = self.pick(&[1, 2, 3, 20]);
        let recent: Vec<Value> = self.scope.iter().rev().filter(|value| value.ty == ty).take(reach).cloned().collect();
        if recent.is_empty() || self.one_in(4) { self.constant(ty) } else { self.pick(&recent) }
    }

    pub fn values(&mut self, types: &[&'static str]) -> Vec<Value> {
        types.iter().map(|ty| self.value(ty)).collect()
    }

    pub fn print(&mut self, value: &Value) {
        let visible = self.scope.len();
        let parts = match width(value.ty) {
            bits if value.ty.starts_with('f') => {
                // The sign and payload of a NaN are not defined.
                let is_nan = self.hidden("i1", format!("arith.cmpf uno, {value}, {value} : {}", value.ty));
                let stand_in = self.hidden(value.ty, format!("arith.constant 4242.0 : {}", value.ty));
                let plain = self.select(&is_nan, &stand_in, value);
                vec![self.cast("bitcast", &plain, if bits == 32 { "i32" } else { "i64" })]
            }
            65.. => {
                let shift = self.number(value.ty, 64);
                vec![value.clone(), self.binary("shrui", value, &shift)]
            }
            _ => vec![value.clone()],
        };
        for part in parts {
            let wide = self.resize(&part, "i64", true);
            self.line(format!("func.call @printI64({wide}) : (i64) -> ()\nfunc.call @printComma() : () -> ()"));
        }
        self.scope.truncate(visible);
    }

    fn function(&mut self, name: String) {
        self.scope.clear();
        let (inputs, results) = (self.types(2), self.types(1));
        self.scope = self.fresh(&inputs);
        let (visibility, attributes) = self.pick(&[("private", ""), ("private", ""), ("", "attributes {no_inline}")]);
        self.line(format!(
            "func.func {visibility} {name}({}) -> ({}) {attributes} {{",
            parameters(&self.scope),
            list(&results)
        ));
        self.blocks("return", &results, 2);
        self.line("}");
        self.functions.push(Function { name, inputs, results });
    }

    fn entry(&mut self, seed: u64) {
        self.scope.clear();
        self.line(format!("func.func @program{seed}() attributes {{no_inline}} {{"));
        let label = self.number("i64", seed.into());
        self.print(&label);
        for index in [0, 1, 2, 2] {
            self.call(index).iter().for_each(|result| self.print(result));
        }
        self.line("return\n}");
    }
}
