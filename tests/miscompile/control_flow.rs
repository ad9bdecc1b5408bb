//! Generates branches, loops that end, calls and memory accesses.

use super::programs::{Generator, Value, list, parameters, typed};

type Types = [&'static str];

impl Generator {
    fn statements(&mut self, depth: usize) {
        for _ in 0..self.below(4 + 5 * depth) {
            match self.below(30) {
                0..3 if depth > 0 => self.conditional(depth - 1),
                3 | 4 if depth > 0 => self.for_loop(depth - 1),
                5 if depth > 0 => self.while_loop(depth - 1),
                6 if depth > 0 => self.other_regions(depth - 1),
                7 if !self.functions.is_empty() => {
                    let index = self.below(self.functions.len());
                    self.call(index);
                }
                8 => self.memory(),
                9..12 => self.scope.last().cloned().iter().for_each(|value| self.print(value)),
                _ => self.arithmetic(),
            }
        }
    }

    /// Statements that see `args`, and a terminator.
    fn body(&mut self, args: &[Value], terminator: &str, types: &Types, depth: usize) {
        let visible = self.scope.len();
        self.scope.extend_from_slice(args);
        self.statements(depth);
        let values = self.values(types);
        self.line(format!("{terminator} {}", typed(&values)));
        self.scope.truncate(visible);
    }

    /// Writes the first line of an op. Its results are the caller's to put in scope.
    fn open(&mut self, types: &Types, op: String) -> Vec<Value> {
        let results = self.fresh(types);
        self.line(if results.is_empty() { op } else { format!("{} = {op}", list(&results)) });
        results
    }

    fn close(&mut self, results: Vec<Value>) {
        self.line("}");
        self.scope.extend(results);
    }

    pub fn call(&mut self, index: usize) -> Vec<Value> {
        let function = &self.functions[index];
        let (name, inputs, results) = (function.name.clone(), function.inputs.clone(), function.results.clone());
        let (arguments, signature) =
            (list(self.values(&inputs)), format!("({}) -> ({})", list(&inputs), list(&results)));
        let callee = match self.one_in(6) {
            true => format!("_indirect {}", self.hidden("", format!("func.constant {name} : {signature}"))),
            false => format!(" {name}"),
        };
        let results = self.open(&results, format!("func.call{callee}({arguments}) : {signature}"));
        self.scope.extend_from_slice(&results);
        results
    }

    /// A number from 0 to 3.
    fn small(&mut self, ty: &'static str) -> Value {
        let (any, mask) = (self.value(ty), self.number(ty, 3));
        self.binary("andi", &any, &mask)
    }

    fn memory(&mut self) {
        let ty = self.ty();
        let cell = self.hidden("", format!("memref.alloca() : memref<{ty}>"));
        for step in 0..4 {
            if step == 0 || self.one_in(2) {
                let value = self.value(ty);
                self.line(format!("memref.store {value}, {cell}[] : memref<{ty}>"));
            }
            self.emit(ty, format!("memref.load {cell}[] : memref<{ty}>"));
        }
    }

    fn conditional(&mut self, depth: usize) {
        let condition = self.value("i1");
        for _ in 0..1 + self.below(2) {
            let types = self.types(0);
            let results = self.open(&types, format!("scf.if {condition} -> ({}) {{", list(&types)));
            self.body(&[], "scf.yield", &types, depth);
            if !types.is_empty() || self.one_in(2) {
                self.line("} else {");
                self.body(&[], "scf.yield", &types, depth);
            }
            self.close(results);
        }
    }

    fn for_loop(&mut self, depth: usize) {
        let (ty, types, step) = (self.pick(&["index", "i32"]), self.types(1), self.pick(&[1, 1, 2]));
        let (lower, upper, step) = (self.small(ty), self.small(ty), self.number(ty, step));
        let (inits, args) = (self.values(&types), self.fresh(&[&[ty][..], &types].concat()));
        let carried = list(args[1..].iter().zip(&inits).map(|(arg, init)| format!("{arg} = {init}")));
        let header = format!("scf.for {} = {lower} to {upper} step {step} iter_args({carried})", args[0]);
        let results = self.open(&types, format!("{header} -> ({}) : {ty} {{", list(&types)));
        self.body(&args, "scf.yield", &types, depth);
        self.close(results);
    }

    /// The first value that it carries counts down.
    fn while_loop(&mut self, depth: usize) {
        let (carried, forwarded, visible) = (self.types(0), self.types(0), self.scope.len());
        let [all_carried, all_forwarded] = [&carried, &forwarded].map(|types| [&["i32"][..], types].concat());
        let (zero, one) = (self.number("i32", 0), self.number("i32", 1));
        let (inits, args) = ([vec![self.small("i32")], self.values(&carried)].concat(), self.fresh(&all_carried));
        let assignments = list(args.iter().zip(&inits).map(|(arg, init)| format!("{arg} = {init}")));
        let signature = format!("({}) -> ({})", list(&all_carried), list(&all_forwarded));
        let results = self.open(&all_forwarded, format!("scf.while ({assignments}) : {signature} {{"));
        self.scope.extend_from_slice(&args);
        self.statements(depth);
        let goes_on = self.compare("sgt", &args[0], &zero);
        if self.one_in(2) {
            let otherwise = self.values(&forwarded);
            let guarded = self.open(&forwarded, format!("scf.if {goes_on} -> ({}) {{", list(&forwarded)));
            self.body(&[], "scf.yield", &forwarded, depth);
            self.line(format!("}} else {{\nscf.yield {}", typed(&otherwise)));
            self.close(guarded);
        }
        let (passed, args) = ([vec![args[0].clone()], self.values(&forwarded)].concat(), self.fresh(&all_forwarded));
        self.line(format!("scf.condition({goes_on}) {}\n}} do {{\n^bb0({}):", typed(&passed), parameters(&args)));
        self.scope.truncate(visible);
        self.scope.extend_from_slice(&args);
        let predicate = self.pick(&["sgt", "sle", "ugt"]);
        self.compare(predicate, &args[0], &zero);
        self.statements(depth);
        let next = [vec![self.binary("subi", &args[0], &one)], self.values(&carried)].concat();
        self.line(format!("scf.yield {}", typed(&next)));
        self.scope.truncate(visible);
        self.close(results);
    }

    fn other_regions(&mut self, depth: usize) {
        let (types, flag) = (self.types(1), self.small("index"));
        let results = match self.below(3) {
            0 => {
                let results = self.open(&types, format!("scf.execute_region -> ({}) {{", list(&types)));
                self.blocks("scf.yield", &types, depth);
                results
            }
            1 => {
                let results = self.open(&types, format!("scf.index_switch {flag} -> {}", list(&types)));
                for label in ["case 0 {", "}\ncase 2 {", "}\ndefault {"] {
                    self.line(label);
                    self.body(&[], "scf.yield", &types, depth);
                }
                results
            }
            _ => {
                let (other, zero, one) = (self.small("index"), self.number("index", 0), self.number("index", 1));
                let (init, names) = (self.value("index"), self.fresh(&["index"; 4]));
                let bounds = format!("({zero}, {zero}) to ({flag}, {other}) step ({one}, {one})");
                let results = self.open(
                    &["index"],
                    format!("scf.parallel ({}) = {bounds} init ({init}) -> index {{", list(&names[..2])),
                );
                let term = self.hidden("index", format!("arith.subi {} : index", list(&names[..2])));
                self.line(format!("scf.reduce({term} : index) {{\n^bb0({}):", parameters(&names[2..])));
                let sum = self.hidden("index", format!("arith.addi {} : index", list(&names[2..])));
                self.line(format!("scf.reduce.return {sum} : index\n}}"));
                results
            }
        };
        self.close(results);
    }

    /// The blocks of a region. They branch forward, apart from a counted loop.
    pub fn blocks(&mut self, terminator: &str, types: &Types, depth: usize) {
        let visible = self.scope.len();
        self.statements(depth);
        if self.one_in(4) {
            self.counted_blocks(depth);
        }
        let mut later = Vec::new();
        for _ in 0..self.pick(&[0, 0, 2, 3, 5]) {
            later.push((self.name('^'), self.types(0)));
        }
        let (dominating, start) = (self.scope.len(), self.text.len());
        while !later.is_empty() {
            // LLVM's lowering cannot take a block that nothing branches to.
            let is_reached =
                self.text[start..].split(|c: char| c != '^' && !c.is_alphanumeric()).any(|word| word == later[0].0);
            if is_reached && self.one_in(4) {
                self.body(&[], terminator, types, 0);
            } else {
                self.branch(&later, if is_reached { later.len() } else { 1 });
            }
            self.scope.truncate(dominating);
            let (label, types) = later.remove(0);
            let args = self.fresh(&types);
            self.line(format!("{label}({}):", parameters(&args)));
            self.scope.extend(args);
            if self.one_in(2) {
                self.statements(depth.min(1));
            }
        }
        self.body(&[], terminator, types, 0);
        self.scope.truncate(visible);
    }

    /// Its first successor is among the first `reach` targets.
    fn branch(&mut self, targets: &[(String, Vec<&'static str>)], reach: usize) {
        let [a, b, c] = [&targets[..reach], targets, targets].map(|targets| {
            let (label, types) = self.pick(targets);
            if types.is_empty() { label } else { format!("{label}({})", typed(&self.values(&types))) }
        });
        let line = match self.below(5) {
            0 => format!("cf.br {a}"),
            1 => format!("cf.switch {} : i8, [default: {a}, 1: {b}, -1: {c}]", self.value("i8")),
            _ => format!("cf.cond_br {}, {a}, {b}", self.value("i1")),
        };
        self.line(line);
    }

    fn counted_blocks(&mut self, depth: usize) {
        let (ty, [head, body, done]) = (self.ty(), [(); 3].map(|()| self.name('^')));
        let (inits, args) = ([self.small("i32"), self.value(ty)], self.fresh(&["i32", ty]));
        self.line(format!("cf.br {head}({})\n{head}({}):", typed(&inits), parameters(&args)));
        self.scope.extend_from_slice(&args);
        let (zero, one) = (self.number("i32", 0), self.number("i32", 1));
        let goes_on = self.compare("sgt", &args[0], &zero);
        let visible = self.scope.len();
        self.line(format!("cf.cond_br {goes_on}, {body}, {done}\n{body}:"));
        self.statements(depth.min(1));
        let next = [self.binary("subi", &args[0], &one), self.value(ty)];
        self.line(format!("cf.br {head}({})\n{done}:", typed(&next)));
        self.scope.truncate(visible);
    }
}
