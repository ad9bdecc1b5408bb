//! Generates conditionals, loops that end, calls and memory accesses.

use crate::programs::generator::{Generator, Value, assignments, list, parameters, typed};

pub type Types = [&'static str];

impl Generator {
    pub(super) fn statements(&mut self, depth: usize) {
        for _ in 0..self.below(4 + 5 * depth) {
            match self.below(30) {
                0..3 if depth > 0 => self.conditionals(depth - 1),
                3 | 4 if depth > 0 => self.for_loop(depth - 1),
                5 if depth > 0 => self.while_loop(depth - 1),
                6 if depth > 0 => match self.below(3) {
                    0 => self.execute_region(depth - 1),
                    1 => self.index_switch(depth - 1),
                    _ => self.parallel_sum(),
                },
                7 if !self.functions.is_empty() => {
                    let callee = self.below(self.functions.len());
                    self.call(callee);
                }
                8 => self.memory_cell(),
                9..12 => {
                    if let Some(latest) = self.scope.scalars.last().cloned() {
                        self.print_bits(&latest);
                    }
                }
                _ => self.arithmetic(),
            }
        }
    }

    /// Statements that see `arguments`, and a terminator.
    pub(super) fn block(&mut self, arguments: &[Value], terminator: &str, types: &Types, depth: usize) {
        self.scoped(|this| {
            this.scope.scalars.extend_from_slice(arguments);
            this.statements(depth);
            let values = this.values(types);
            this.line(format!("{terminator} {}", typed(&values)));
        });
    }

    /// Writes the first line of an op. Its results are the caller's to put in scope.
    fn open(&mut self, types: &Types, op: String) -> Vec<Value> {
        let results = self.fresh_values(types);
        self.line(if results.is_empty() { op } else { format!("{} = {op}", list(&results)) });
        results
    }

    fn close(&mut self, results: Vec<Value>) {
        self.line("}");
        self.scope.scalars.extend(results);
    }

    pub(super) fn call(&mut self, callee: usize) -> Vec<Value> {
        let callee = self.functions[callee].clone();
        let arguments = list(self.values(&callee.inputs));
        let signature = format!("({}) -> ({})", list(&callee.inputs), list(&callee.results));
        let start = if self.one_in(6) {
            let pointer = self.name("%callee");
            self.line(format!("{pointer} = func.constant {} : {signature}", callee.name));
            format!("func.call_indirect {pointer}")
        } else {
            format!("func.call {}", callee.name)
        };
        let results = self.open(&callee.results, format!("{start}({arguments}) : {signature}"));
        self.scope.scalars.extend_from_slice(&results);
        results
    }

    /// A number from 0 to 3.
    pub(super) fn small(&mut self, ty: &'static str) -> Value {
        let any = self.value(ty);
        let mask = self.number(ty, 3);
        self.binary("andi", &any, &mask)
    }

    fn memory_cell(&mut self) {
        let ty = self.ty();
        let cell = self.name("%cell");
        self.line(format!("{cell} = memref.alloca() : memref<{ty}>"));
        for step in 0..4 {
            if step == 0 || self.one_in(2) {
                let value = self.value(ty);
                self.line(format!("memref.store {value}, {cell}[] : memref<{ty}>"));
            }
            self.emit(ty, format!("memref.load {cell}[] : memref<{ty}>"));
        }
    }

    /// One or two on the same condition.
    fn conditionals(&mut self, depth: usize) {
        let condition = self.value("i1");
        for _ in 0..self.between(1, 2) {
            let types = self.types(0);
            let results = self.open(&types, format!("scf.if {condition} -> ({}) {{", list(&types)));
            self.block(&[], "scf.yield", &types, depth);
            if !types.is_empty() || self.one_in(2) {
                self.line("} else {");
                self.block(&[], "scf.yield", &types, depth);
            }
            self.close(results);
        }
    }

    fn for_loop(&mut self, depth: usize) {
        let counter_type = self.pick(&["index", "i32"]);
        let lower = self.small(counter_type);
        let upper = self.small(counter_type);
        let step = self.pick(&[1, 1, 2]);
        let step = self.number(counter_type, step);
        let types = self.types(1);
        let initial = self.values(&types);
        let counter = self.fresh(counter_type);
        let carried = self.fresh_values(&types);
        let range = format!("{counter} = {lower} to {upper} step {step}");
        let iteration = format!("iter_args({}) -> ({})", assignments(&carried, &initial), list(&types));
        let results = self.open(&types, format!("scf.for {range} {iteration} : {counter_type} {{"));
        self.block(&[vec![counter], carried].concat(), "scf.yield", &types, depth);
        self.close(results);
    }

    /// The first value that it carries counts down.
    fn while_loop(&mut self, depth: usize) {
        let carried = [vec!["i32"], self.types(0)].concat();
        let forwarded = [vec!["i32"], self.types(0)].concat();
        let zero = self.number("i32", 0);
        let initial = [vec![self.small("i32")], self.values(&carried[1..])].concat();
        let arguments = self.fresh_values(&carried);
        let signature = format!("({}) -> ({})", list(&carried), list(&forwarded));
        let header = format!("scf.while ({}) : {signature} {{", assignments(&arguments, &initial));
        let results = self.open(&forwarded, header);
        self.scoped(|this| this.while_condition(&arguments, &zero, &forwarded[1..], depth));
        self.line("} do {");
        let arguments = self.fresh_values(&forwarded);
        self.scoped(|this| this.while_body(&arguments, &zero, &carried[1..], depth));
        self.close(results);
    }

    fn while_condition(&mut self, arguments: &[Value], zero: &Value, forwarded: &Types, depth: usize) {
        let counter = &arguments[0];
        self.scope.scalars.extend_from_slice(arguments);
        self.statements(depth);
        let goes_on = self.compare("sgt", counter, zero);
        if self.one_in(2) {
            let otherwise = self.values(forwarded);
            let guarded = self.open(forwarded, format!("scf.if {goes_on} -> ({}) {{", list(forwarded)));
            self.block(&[], "scf.yield", forwarded, depth);
            self.line("} else {");
            self.line(format!("scf.yield {}", typed(&otherwise)));
            self.close(guarded);
        }
        let passed = [vec![counter.clone()], self.values(forwarded)].concat();
        self.line(format!("scf.condition({goes_on}) {}", typed(&passed)));
    }

    fn while_body(&mut self, arguments: &[Value], zero: &Value, carried: &Types, depth: usize) {
        let counter = &arguments[0];
        self.line(format!("^bb0({}):", parameters(arguments)));
        self.scope.scalars.extend_from_slice(arguments);
        let predicate = self.pick(&["sgt", "sle", "ugt"]);
        self.compare(predicate, counter, zero);
        self.statements(depth);
        let one = self.number("i32", 1);
        let next = [vec![self.binary("subi", counter, &one)], self.values(carried)].concat();
        self.line(format!("scf.yield {}", typed(&next)));
    }

    fn execute_region(&mut self, depth: usize) {
        let types = self.types(1);
        let results = self.open(&types, format!("scf.execute_region -> ({}) {{", list(&types)));
        self.blocks("scf.yield", &types, depth);
        self.close(results);
    }

    fn index_switch(&mut self, depth: usize) {
        let types = self.types(1);
        let flag = self.small("index");
        let results = self.open(&types, format!("scf.index_switch {flag} -> {}", list(&types)));
        for label in ["case 0 {", "}\ncase 2 {", "}\ndefault {"] {
            self.line(label);
            self.block(&[], "scf.yield", &types, depth);
        }
        self.close(results);
    }

    fn parallel_sum(&mut self) {
        let rows = self.small("index");
        let columns = self.small("index");
        let zero = self.number("index", 0);
        let one = self.number("index", 1);
        let initial = self.value("index");
        let [row, column, left, right] = ["index"; 4].map(|ty| self.fresh(ty));
        let range = format!("({row}, {column}) = ({zero}, {zero}) to ({rows}, {columns}) step ({one}, {one})");
        let results = self.open(&["index"], format!("scf.parallel {range} init ({initial}) -> index {{"));
        let term = self.temporary("index", format!("arith.subi {row}, {column} : index"));
        self.line(format!("scf.reduce({term} : index) {{"));
        self.line(format!("^bb0({left}: index, {right}: index):"));
        let sum = self.temporary("index", format!("arith.addi {left}, {right} : index"));
        self.line(format!("scf.reduce.return {sum} : index"));
        self.line("}");
        self.close(results);
    }
}
