//! What every kind of program is written with: random choices, names, functions, and the values in scope.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use rand::prelude::*;

use super::Kind;
use super::scalar::Function;
use super::shaped::{KnownIndex, Shaped};

/// An integer, a float or an index.
#[derive(Clone)]
pub struct Value {
    pub name: String,
    pub ty: &'static str,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// The values that later ops may pick up, the most recent last.
#[derive(Clone, Default)]
pub struct Scope {
    pub scalars: Vec<Value>,
    pub shaped: Vec<Shaped>,
    /// The indices that an affine map may take as its dimensions.
    pub affine_dims: Vec<Value>,
}

/// The function that is being written.
#[derive(Default)]
pub struct Body {
    /// Ops that go first, so that their results are visible everywhere and are the same in every iteration.
    pub prologue: String,
    pub text: String,
    /// The indices among the parameters and in the prologue.
    pub known_indices: Vec<KnownIndex>,
    /// Each function counts from one, so callers share names with their callees.
    name_counts: BTreeMap<&'static str, usize>,
}

pub struct Generator {
    random: SmallRng,
    pub kind: Kind,
    /// How likely an operand is to be a constant, as against hidden from the passes.
    constant_share: f64,
    pub body: Body,
    pub scope: Scope,
    /// The functions that scalar programs may call.
    pub functions: Vec<Function>,
    top_level: BTreeSet<String>,
    symbol_count: usize,
}

pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `%a, %b : i8, f32`, or nothing.
pub fn typed(values: &[Value]) -> String {
    if values.is_empty() {
        return String::new();
    }
    format!("{} : {}", list(values), list(values.iter().map(|value| value.ty)))
}

/// `%a: i8, %b: f32`
pub fn parameters(values: &[Value]) -> String {
    list(values.iter().map(|value| format!("{value}: {}", value.ty)))
}

/// `%a = %x, %b = %y`
pub fn assignments(arguments: &[Value], values: &[Value]) -> String {
    list(arguments.iter().zip(values).map(|(argument, value)| format!("{argument} = {value}")))
}

pub fn is_float(ty: &str) -> bool {
    ty.starts_with('f')
}

impl Generator {
    pub fn new(kind: Kind, seed: u64) -> Self {
        let mut random = SmallRng::seed_from_u64(seed ^ ((kind as u64) << 56));
        let constant_share = *[0.15, 0.5, 0.85].choose(&mut random).unwrap();
        Self {
            random,
            kind,
            constant_share,
            body: Body::default(),
            scope: Scope::default(),
            functions: Vec::new(),
            top_level: BTreeSet::new(),
            symbol_count: 0,
        }
    }

    pub fn finish(self) -> String {
        self.top_level.into_iter().map(|op| op + "\n").collect()
    }

    pub fn any_integer(&mut self) -> i128 {
        self.random.random()
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.random.random_range(0..count)
    }

    /// Both ends are included.
    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        self.random.random_range(least..=most)
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn wants_constant(&mut self) -> bool {
        self.random.random_bool(self.constant_share)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// One of the last few, mostly, so that ops feed each other.
    pub fn pick_recent<T: Clone>(&mut self, choices: &[T]) -> T {
        let reach = self.pick(&[1, 2, 3, 20]);
        self.pick(&choices[choices.len().saturating_sub(reach)..])
    }

    pub fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        order.shuffle(&mut self.random);
        order
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        self.body.text += line.as_ref();
        self.body.text.push('\n');
    }

    pub fn name(&mut self, stem: &'static str) -> String {
        let count = self.body.name_counts.entry(stem).or_default();
        *count += 1;
        format!("{stem}{count}")
    }

    pub fn symbol(&mut self, stem: &str) -> String {
        self.symbol_count += 1;
        format!("@{stem}{}", self.symbol_count)
    }

    /// A name for a value. Indices have a stem of their own, so that a name that two functions share has one type.
    pub fn fresh(&mut self, ty: &'static str) -> Value {
        let stem = if ty == "index" { "%n" } else { "%v" };
        Value { name: self.name(stem), ty }
    }

    pub fn fresh_values(&mut self, types: &[&'static str]) -> Vec<Value> {
        types.iter().map(|ty| self.fresh(ty)).collect()
    }

    /// Writes an op with one result, which later ops do not pick up unasked.
    pub fn temporary(&mut self, ty: &'static str, op: impl AsRef<str>) -> Value {
        let value = self.fresh(ty);
        self.line(format!("{value} = {}", op.as_ref()));
        value
    }

    /// Writes an op with one result, and puts that in scope.
    pub fn emit(&mut self, ty: &'static str, op: impl AsRef<str>) -> Value {
        let value = self.temporary(ty, op);
        self.scope.scalars.push(value.clone());
        value
    }

    pub fn binary(&mut self, name: &str, a: &Value, b: &Value) -> Value {
        self.emit(a.ty, format!("arith.{name} {a}, {b} : {}", a.ty))
    }

    pub fn cast(&mut self, name: &str, value: &Value, to: &'static str) -> Value {
        self.emit(to, format!("arith.{name} {value} : {} to {to}", value.ty))
    }

    pub fn scalars_of(&self, ty: &str) -> Vec<Value> {
        self.scope.scalars.iter().filter(|value| value.ty == ty).cloned().collect()
    }

    /// What `write` puts in scope is gone afterwards.
    pub fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        let result = write(self);
        self.scope = outer;
        result
    }

    /// Adds an op to the module, unless it is there.
    pub fn declare(&mut self, op: impl Into<String>) {
        self.top_level.insert(op.into());
    }

    /// Adds a function. `write` writes its body, and returns what stands between `func.func` and that.
    pub fn function(&mut self, write: impl FnOnce(&mut Self) -> String) {
        let outer_body = std::mem::take(&mut self.body);
        let outer_scope = std::mem::take(&mut self.scope);
        let signature = write(self);
        self.declare(format!("func.func {signature} {{\n{}{}}}", self.body.prologue, self.body.text));
        self.body = outer_body;
        self.scope = outer_scope;
    }
}
