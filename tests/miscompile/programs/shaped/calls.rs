//! Generates callees, each for the arguments of its one caller, and blocks whose names they share.

use super::operands::KnownIndex;
use super::types::{Container, Shaped};
use crate::programs::generator::{Generator, list};

impl Generator {
    pub(super) fn call_new_function(&mut self, depth: usize) {
        let name = self.symbol("f");
        let numbers: Vec<i64> = (0..3).map(|_| self.between(0, 3)).collect();
        let container = self.container();
        let argument = self.any_shaped(container);
        let mut result_type = None;
        self.function(|this| {
            let mut parameters = Vec::new();
            for &number in &numbers {
                let value = this.fresh("index");
                parameters.push(format!("{value}: index"));
                this.body.known_indices.push(KnownIndex { value, number });
            }
            let parameter = this.fresh_shaped(argument.ty.clone());
            parameters.push(format!("{parameter}: {}", parameter.ty));
            result_type = this.callee_body(&parameter, depth).map(|result| result.ty);
            let signature = format!("{name}({}) -> ({})", list(parameters), list(&result_type));
            if this.one_in(4) {
                format!("{signature} attributes {{no_inline}}")
            } else {
                format!("private {signature}")
            }
        });
        let indices = self.index_list(&numbers);
        let types = format!("(index, index, index, {}) -> ({})", argument.ty, list(&result_type));
        let call = format!("func.call {name}({indices}, {argument}) : {types}");
        match result_type {
            Some(ty) => {
                let result = self.define(ty, call);
                self.print(&result);
            }
            None => self.line(call),
        }
    }

    fn callee_body(&mut self, parameter: &Shaped, depth: usize) -> Option<Shaped> {
        self.scope.shaped.push(parameter.clone());
        self.function_statements(1, depth);
        // A memref may be on this function's stack.
        if parameter.ty.container == Container::Memref {
            self.line("return");
            return None;
        }
        let result = self.step(parameter);
        self.line(format!("return {}", result.typed()));
        Some(result)
    }

    /// The stack overflows unless each call's allocation is freed, or all share one.
    pub(super) fn many_calls_with_stack_allocation(&mut self) {
        let name = self.symbol("scratch");
        self.function(|this| {
            let counter = this.fresh("index");
            let size = this.entry(50_000);
            let ty = format!("memref<{}xindex>", size.extent);
            let operand = if size.extent.is_static { "" } else { &size.text };
            let place = this.number("index", 7);
            this.line(format!("%m1 = memref.alloca({operand}) : {ty}"));
            this.line(format!("memref.store {counter}, %m1[{place}] : {ty}"));
            if this.one_in(3) {
                this.diamond();
            }
            let loaded = this.temporary("index", format!("memref.load %m1[{place}] : {ty}"));
            this.line(format!("return {loaded} : index"));
            format!("private {name}({counter}: index) -> index")
        });
        let zero = self.number("index", 0);
        let range = self.range(1_000);
        let [counter, sum] = ["index"; 2].map(|ty| self.fresh(ty));
        let total =
            self.temporary("index", format!("scf.for {counter} = {range} iter_args({sum} = {zero}) -> index {{"));
        let term = self.temporary("index", format!("func.call {name}({counter}) : (index) -> index"));
        let next = self.temporary("index", format!("arith.addi {sum}, {term} : index"));
        self.line(format!("scf.yield {next} : index\n}}"));
        self.print_scalar(&total);
    }

    /// Two paths to a new block, in which the function goes on.
    pub(super) fn diamond(&mut self) {
        let holds = self.one_in(2);
        let condition = self.condition(holds);
        let direct = self.element("i32");
        let [detour, join] = ["^b"; 2].map(|stem| self.name(stem));
        self.line(format!("cf.cond_br {condition}, {detour}, {join}({direct} : i32)"));
        self.line(format!("{detour}:"));
        let doubled = self.temporary("i32", format!("arith.addi {direct}, {direct} : i32"));
        self.line(format!("cf.br {join}({doubled} : i32)"));
        let joined = self.fresh("i32");
        self.line(format!("{join}({joined}: i32):"));
        self.scope.scalars.push(joined);
    }
}
