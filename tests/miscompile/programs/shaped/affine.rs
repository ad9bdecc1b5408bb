//! Generates affine maps, the loops and accesses that hold them, and splits of an index into digits.

use super::types::{Container, Shaped, dim_names};
use crate::programs::generator::{Generator, Value, list};

/// The operands of a map or a set. The same value may be several of them.
struct Inputs {
    dims: Vec<Value>,
    symbols: Vec<Value>,
}

impl Inputs {
    /// The last symbol is positive, so that it may divide.
    fn divisor(&self) -> String {
        format!("s{}", self.symbols.len() - 1)
    }

    fn header(&self) -> String {
        let symbols = list((0..self.symbols.len()).map(|symbol| format!("s{symbol}")));
        format!("({})[{symbols}]", dim_names(0..self.dims.len()))
    }

    fn operands(&self) -> String {
        format!("({})[{}]", list(&self.dims), list(&self.symbols))
    }

    fn map(&self, results: &[String]) -> String {
        format!("affine_map<{} -> ({})>{}", self.header(), list(results), self.operands())
    }
}

impl Generator {
    pub(super) fn affine_statement(&mut self, depth: usize) {
        match self.below(14) {
            0..3 if depth > 0 => self.affine_for(depth - 1),
            3 | 4 => self.affine_parallel(),
            5 | 6 if depth > 0 => self.affine_if(depth - 1),
            7 => self.extremes(),
            8 | 9 => self.affine_accesses(),
            10 | 11 => self.digits(),
            _ => {
                let value = self.applies();
                self.print_scalar(&value);
            }
        }
    }

    /// Often a parameter of the function.
    fn any_symbol(&mut self) -> Value {
        let small = self.body.known_indices.iter().filter(|known| (0..=4).contains(&known.number));
        let small: Vec<Value> = small.map(|known| known.value.clone()).collect();
        if !small.is_empty() && self.one_in(2) { self.pick(&small) } else { self.index_between(-2, 4) }
    }

    fn affine_inputs(&mut self) -> Inputs {
        let visible = self.scope.affine_dims.clone();
        let mut dims = Vec::new();
        for _ in 0..self.between(1, 2) {
            dims.push(if visible.is_empty() || self.one_in(5) {
                self.any_symbol()
            } else {
                self.pick_recent(&visible)
            });
        }
        Inputs { dims, symbols: vec![self.any_symbol(), self.index_between(1, 4)] }
    }

    fn expression(&mut self, inputs: &Inputs, depth: usize) -> String {
        if depth == 0 {
            return match self.below(6) {
                0 => self.between(-4, 8).to_string(),
                1 | 2 => format!("s{}", self.below(inputs.symbols.len())),
                _ => format!("d{}", self.below(inputs.dims.len())),
            };
        }
        let left = self.expression(inputs, depth - 1);
        let constant = self.pick(&[1, 2, 2, 3, 4, 4, 6, 8]);
        let divisor = if self.one_in(4) { inputs.divisor() } else { constant.to_string() };
        match self.below(12) {
            0..3 => format!("({left} + {})", self.expression(inputs, depth - 1)),
            3 => format!("({left} - {})", self.expression(inputs, depth - 1)),
            4 => format!("({left} * {})", self.pick(&[-2, -1, 0, constant])),
            5 => format!("({left} * {divisor} + {})", self.expression(inputs, 0)),
            6 | 7 => format!("({left} floordiv {divisor})"),
            8 => format!("({left} ceildiv {divisor})"),
            9 => format!("({left} mod {divisor})"),
            10 => format!("({left} - ({left} floordiv {divisor}) * {})", self.pick(&[divisor.clone(), "2".to_owned()])),
            _ => left,
        }
    }

    fn any_expression(&mut self, inputs: &Inputs) -> String {
        let depth = self.pick(&[0, 1, 1, 2, 2, 3]);
        self.expression(inputs, depth)
    }

    /// A few, each of which may take the one before.
    fn applies(&mut self) -> Value {
        loop {
            let inputs = self.affine_inputs();
            let result = self.any_expression(&inputs);
            let value = self.temporary("index", format!("affine.apply {}", inputs.map(&[result])));
            self.scope.affine_dims.push(value.clone());
            if self.one_in(2) {
                return value;
            }
        }
    }

    fn extremes(&mut self) {
        let mut previous = self.applies();
        for _ in 0..self.between(1, 2) {
            let mut inputs = self.affine_inputs();
            inputs.dims[0] = previous;
            let mut results: Vec<String> = (0..self.between(0, 2)).map(|_| self.any_expression(&inputs)).collect();
            results.push(self.pick(&["d0", "d0", "d0 + 1", "-d0"]).to_owned());
            let name = self.pick(&["min", "max"]);
            previous = self.temporary("index", format!("affine.{name} {}", inputs.map(&results)));
        }
        self.print_scalar(&previous);
    }

    /// A bound that is a number, a symbol, or an expression that `extreme` keeps within `limit`.
    fn loop_bound(&mut self, extreme: &str, limit: i64) -> String {
        match self.below(3) {
            0 => self.pick(&[0, 1, limit, limit]).to_string(),
            1 => self.any_symbol().name,
            _ => {
                let inputs = self.affine_inputs();
                let result = self.expression(&inputs, 1);
                format!("{extreme} {}", inputs.map(&[result, limit.to_string()]))
            }
        }
    }

    fn affine_for(&mut self, depth: usize) {
        let least = self.pick(&[-2, 0, 0]);
        let lower = self.loop_bound("max", least);
        let upper = self.loop_bound("min", 5);
        let step = self.pick(&[1, 1, 2, 3]);
        let initial = [self.any_symbol(), self.any_symbol()];
        let [counter, first, second, first_result, second_result] = ["index"; 5].map(|ty| self.fresh(ty));
        let carried = format!("iter_args({first} = {}, {second} = {}) -> (index, index)", initial[0], initial[1]);
        let range = format!("{counter} = {lower} to {upper} step {step}");
        self.line(format!("{first_result}, {second_result} = affine.for {range} {carried} {{"));
        self.scoped(|this| {
            let mut choices = vec![first.clone(), second, initial[0].clone(), counter.clone()];
            this.scope.affine_dims.push(counter);
            if !this.one_in(4) {
                this.statement(depth);
                let term = this.applies();
                choices = vec![this.binary("addi", &first, &term), this.pick(&choices)];
            }
            let yielded = [this.pick(&choices), this.pick(&choices)];
            this.line(format!("affine.yield {} : index, index", list(yielded)));
        });
        self.line("}");
        self.print_scalar(&first_result);
        self.print_scalar(&second_result);
    }

    /// Its iterations have no order, so it only sums.
    fn affine_parallel(&mut self) {
        let first_symbol = self.any_symbol();
        let second_symbol = if self.one_in(2) { first_symbol.clone() } else { self.any_symbol() };
        let lower = self.pick(&["0".to_owned(), "0".to_owned(), format!("symbol({second_symbol}) - 2")]);
        let upper = format!("symbol({first_symbol}) + {}, symbol({second_symbol})", self.between(0, 2));
        let step = self.pick(&[1, 1, 2]);
        let counters = self.fresh_values(&["index"; 2]);
        let range = format!("({}) = (0, {lower}) to ({upper}) step ({step}, 1)", list(&counters));
        let sum = self.temporary("i64", format!("affine.parallel {range} reduce (\"addi\") -> i64 {{"));
        self.scoped(|this| {
            this.scope.affine_dims.extend(counters);
            let term = this.applies();
            let one = this.number("index", 1);
            let odd = this.binary("ori", &term, &one);
            let term = this.cast("index_cast", &odd, "i64");
            this.line(format!("affine.yield {term} : i64"));
        });
        self.line("}");
        self.print_scalar(&sum);
    }

    fn affine_if(&mut self, depth: usize) {
        let inputs = self.affine_inputs();
        let mut constraints = Vec::new();
        for _ in 0..self.between(1, 2) {
            let expression = self.any_expression(&inputs);
            constraints.push(format!("{expression} {} 0", self.pick(&[">=", ">=", "=="])));
        }
        let set = format!("affine_set<{} : ({})>{}", inputs.header(), list(constraints), inputs.operands());
        let result = self.temporary("index", format!("affine.if {set} -> index {{"));
        for end in ["} else {", "}"] {
            self.scoped(|this| {
                if this.one_in(3) {
                    this.statement(depth);
                }
                let value = this.applies();
                this.line(format!("affine.yield {value} : index"));
            });
            self.line(end);
        }
        self.print_scalar(&result);
    }

    /// `%m[(…) mod 3, …] : type`, for a memref that is not empty.
    fn affine_place(&mut self, memref: &Shaped) -> String {
        let mut subscripts = Vec::new();
        for size in memref.ty.shape() {
            let subscript = if self.one_in(3) {
                let index = self.index_between(0, size - 1);
                format!("symbol({index})")
            } else {
                let dim = self.applies();
                let symbol = self.any_symbol();
                format!("({dim} + symbol({symbol})) mod {size}")
            };
            subscripts.push(subscript);
        }
        format!("{memref}[{}] : {}", list(subscripts), memref.ty)
    }

    fn affine_accesses(&mut self) {
        let memref = self.any_shaped(Container::Memref);
        if memref.ty.is_empty() {
            return self.print(&memref);
        }
        let memref = if self.one_in(3) { self.memref_step(&memref) } else { memref };
        if !memref.ty.is_empty() {
            let source = if self.one_in(3) { self.constant_global(&memref.ty) } else { memref.clone() };
            let place = self.affine_place(&source);
            let loaded = self.emit(memref.ty.element, format!("affine.load {place}"));
            let doubled = self.combine("add", &loaded, &loaded);
            let place = self.affine_place(&memref);
            self.line(format!("affine.store {doubled}, {place}"));
        }
        self.print(&memref);
    }

    /// Joins digits into an index, splits that by the same radices or by others, and joins some of the new digits.
    fn digits(&mut self) {
        let count = self.pick(&[2, 3, 3]);
        let radices: Vec<i64> = (0..count).map(|_| self.pick(&[1, 2, 2, 3, 4, 6])).collect();
        let digits = self.position(&radices);
        let digits: Vec<Value> = digits.into_iter().map(|digit| self.index(digit)).collect();
        let basis = self.basis(&radices);
        let joined = self.linearize(&digits, &basis);

        let basis = match self.below(3) {
            0 => basis,
            1 => {
                let last = self.factors(radices[count - 1], 2);
                [&basis[..count - 1], &self.basis(&last)].concat()
            }
            _ => {
                let others = self.factors(radices.iter().product(), count);
                self.basis(&others)
            }
        };
        let digits = self.fresh_values(&vec!["index"; basis.len()]);
        let written = list(&basis[self.below(2)..]);
        let types = list(vec!["index"; digits.len()]);
        self.line(format!("{} = affine.delinearize_index {joined} into ({written}) : {types}", list(&digits)));
        let start = self.below(digits.len());
        let end = self.pick(&[start + 1, digits.len(), digits.len()]);
        let rejoined = self.linearize(&digits[start..end], &basis[start..end]);
        self.print_scalar(&rejoined);
        let digit = self.pick(&digits);
        self.print_scalar(&digit);
    }

    fn basis(&mut self, radices: &[i64]) -> Vec<String> {
        radices.iter().map(|&radix| self.entry(radix).text).collect()
    }

    /// The first radix may be left out.
    fn linearize(&mut self, digits: &[Value], basis: &[String]) -> Value {
        let disjoint = self.pick(&["", "disjoint ", "disjoint "]);
        let written = list(&basis[self.below(2)..]);
        self.temporary("index", format!("affine.linearize_index {disjoint}[{}] by ({written}) : index", list(digits)))
    }
}
