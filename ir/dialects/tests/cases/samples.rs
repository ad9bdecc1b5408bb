//! What reaches the verifier's messages that no built-in op in a text can.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{BlockCount, Dialect, Dialects, InferResults, Traits, TypeConstraint};
use mlir_core::verify::Fault;
use mlir_core::{Name, Types};
use mlir_dialects::Builtins;

use crate::run;

/// The built-in dialects, and `sample`, whose ops have what only imported ops otherwise do.
pub struct WithSamples;

impl Dialects for WithSamples {
    fn get(&self, name: &str) -> Option<Arc<Dialect>> {
        static SAMPLE: LazyLock<Arc<Dialect>> = LazyLock::new(|| Arc::new(sample_dialect()));
        if name == SAMPLE.name { Some(SAMPLE.clone()) } else { Builtins.get(name) }
    }

    fn names(&self) -> Vec<Name> {
        Builtins.names()
    }
}

/// LLVM does not have the dialect, and so cannot judge such a text.
pub fn uses_samples(text: &str) -> bool {
    text.contains("\"sample.")
}

fn sample_dialect() -> Dialect {
    let mut dialect = Dialect::new("sample", "Ops for the verifier's cases");
    let any = TypeConstraint::any();
    for (name, type_trait) in [
        ("sample.same_shape", Traits::SAME_SHAPE),
        ("sample.same_operand_shape", Traits::SAME_OPERAND_SHAPE),
        ("sample.same_element_type", Traits::SAME_ELEMENT_TYPE),
        ("sample.same_rank", Traits::SAME_RANK),
        ("sample.elementwise", Traits::ELEMENTWISE),
        ("sample.broadcast", Traits::BROADCASTABLE),
    ] {
        let op = dialect.op(name, "Has a trait that relates its types");
        op.variadic_operand("inputs", &any).variadic_result("outputs", &any).traits(type_trait);
    }
    dialect
        .op("sample.inferred", "Gives the type that it takes")
        .operand("input", &any)
        .result("output", &any)
        .with(InferResults(|operands, _| Some(Types::from_slice(operands))));
    dialect
        .op("sample.result_segments", "Has two groups of results")
        .variadic_result("first", &any)
        .variadic_result("second", &any)
        .traits(Traits::RESULT_SEGMENTS);
    dialect.op("sample.at_least_one_block", "Needs a block").region("body", BlockCount::AtLeast(1));
    dialect.op("sample.at_most_one_block", "Allows one block").region("body", BlockCount::AtMost(1));
    dialect.op("sample.graph", "Holds a graph").region("body", BlockCount::Any).traits(Traits::GRAPH_REGIONS);
    dialect.op("sample.child", "Has a choice of parents").inside(&["sample.graph", "builtin.module"]);
    dialect.op("sample.table", "Holds symbols").variadic_region("bodies", BlockCount::Any).traits(Traits::SYMBOL_TABLE);
    dialect
}

/// The fault of IR that only a wrong rewrite leaves: an op was taken out, and its result is still used.
pub fn fault_of_a_lost_definition() -> Fault {
    let mut module = run::parse("func.func @f() -> i8 {\n%0 = ub.poison : i8\nreturn %0 : i8\n}").unwrap();
    let mut definition = None;
    module.ir.op(module.root).walk(&mut |op| {
        if op.is("ub.poison") {
            definition = Some(op.id);
        }
    });
    module.ir.detach(definition.unwrap());
    let mut faults = mlir_core::verify::verify(module.ir.op(module.root));
    assert_eq!(faults.len(), 1);
    faults.remove(0)
}

#[test]
fn a_lost_definition_is_reported() {
    let message = fault_of_a_lost_definition().message;
    assert_eq!(message, "'func.return' op operand #0 is a result of an op that is in no block");
}
