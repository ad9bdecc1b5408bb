use mlir_core::{Op, Type};
use mlir_passes::{Event, Pipeline, Step};

use super::*;

const FUNCTION: &str = "func.func @f(%x: i8) -> i8 { %0 = arith.andi %x, %x : i8 return %0 : i8 }";

#[test]
fn a_bad_pipeline_names_its_fault() {
    let error = |text: &str| mlir_dialects::passes().anchored_pipeline(text).err().unwrap();
    assert!(error("any(canonicalise)").ends_with("did you mean 'canonicalize'?"));
    assert_eq!(error("any(canonicalize{topdown=1})"), "canonicalize: no such option topdown; did you mean 'top-down'?");
    assert!(error("any(canonicalize{max-iterations=many})").contains("'many' is no value for max-iterations"));
    assert!(error("any(inline{default-pipeline=csr})").ends_with("did you mean 'cse'?"));
    assert!(error("any(cse").starts_with("missing closing )"));
    assert!(error("cse").contains("wrapped with the anchor"));
    assert!(error(&format!("{}{}", "any(".repeat(1000), ")".repeat(1000))).contains("nests more than"));
}

#[test]
fn nested_pipelines_run_on_matching_children_one_after_another() {
    let mut module = parse(&format!("{FUNCTION} module @inner {{ {FUNCTION} }}"));
    let pipeline = mlir_dialects::passes().anchored_pipeline("builtin.module(any(cse, sccp), func.func(canonicalize))");
    let mut seen = Vec::new();
    let mut observe = |event, step: &Step, op: Op| {
        if let (Event::Before, Step::Pass { argument, .. }) = (event, step) {
            seen.push(format!("{argument} {}", op.symbol_name().unwrap()));
        }
    };
    let mut manager = PassManager::new(&mut module.ir, &Builtins);
    manager.observer = Some(&mut observe);
    manager.run(&pipeline.unwrap(), module.root).unwrap();
    assert_eq!(seen.join(", "), r#"cse "f", sccp "f", cse "inner", sccp "inner", canonicalize "f""#);
}

#[test]
fn threads_give_the_same_result() {
    let text: String = (0..4000).map(|number| FUNCTION.replace("@f", &format!("@f{number}")) + "\n").collect();
    let mut module = parse(&text);
    let first = find(&module, "func.func")[0];
    let pipeline = mlir_dialects::passes().pipeline("func.func(canonicalize)");
    let mut manager = PassManager::new(&mut module.ir, &Builtins);
    manager.parallel = Some(&Builtins);
    manager.run(&pipeline.unwrap(), module.root).unwrap();
    assert_ne!(find(&module, "func.func")[0], first);
    assert_eq!(print(&module), print(&run("func.func(canonicalize)", &text)));
}

#[test]
fn a_closure_pass_that_breaks_the_ir_is_caught() {
    let mut nested = Pipeline { anchor: Some("func.func"), steps: Vec::new() };
    nested.add_fn("Breaker", |manager, function| {
        let and = manager.editor.op(function).body().ops().next().unwrap().id;
        manager.editor.rewrite(and, |op, rw| rw.like(op).result(Type::I1).replace(op));
        Ok(())
    });
    let mut module = parse(FUNCTION);
    let pipeline = Pipeline { anchor: None, steps: vec![Step::Nested(nested)] };
    let outcome = PassManager::new(&mut module.ir, &Builtins).run(&pipeline, module.root);
    assert!(matches!(outcome, Err(PassError::Invalid { pass: "Breaker", .. })), "{outcome:?}");
}

#[test]
fn cancellation_stops_a_pipeline() {
    let mut module = parse(FUNCTION);
    let mut manager = PassManager::new(&mut module.ir, &Builtins);
    manager.editor.cancelled = Some(&|| true);
    let outcome = manager.run(&mlir_dialects::passes().pipeline("canonicalize").unwrap(), module.root);
    assert_eq!(outcome, Err(PassError::Cancelled));
    assert_is(&module, FUNCTION);
}
