use std::sync::Arc;

use mlir_passes::{Editor, Inliner, Journal, Pipeline, Refusal};

use super::*;

const CHAIN: &str = "
    func.func private @add(%x: i8, %y: i8) -> i8 { %0 = arith.addi %x, %y : i8 return %0 : i8 }
    func.func private @double(%x: i8) -> i8 { %0 = call @add(%x, %x) : (i8, i8) -> i8 return %0 : i8 }
    func.func @main() -> i8 { %0 = arith.constant 4 : i8 %1 = call @double(%0) : (i8) -> i8 return %1 : i8 }";

const BRANCHES_IN_A_LOOP: &str = "
    func.func private @pick(%c: i1, %a: index, %b: index) -> index {
      cf.cond_br %c, ^yes, ^no
    ^yes: return %a : index
    ^no: return %b : index
    }
    func.func @main(%c: i1, %n: index) {
      scf.for %i = %n to %n step %n { %0 = func.call @pick(%c, %i, %n) : (i1, index, index) -> index }
      return
    }";

const PING_PONG: &str = "
    func.func private @tick()
    func.func @ping() { call @tick() : () -> () call @pong() : () -> () return }
    func.func @pong() { call @ping() : () -> () return }
    func.func @main() { call @ping() : () -> () return }";

fn run_inliner(inliner: Inliner, text: &str) -> Module {
    let mut module = parse(text);
    let mut pipeline = Pipeline::default();
    PassManager::new(&mut module.ir, &Builtins).run(pipeline.add("Inliner", inliner), module.root).unwrap();
    module
}

fn inline_last(inliner: &Inliner, text: &str) -> Result<Module, Refusal> {
    let mut module = parse(text);
    let call = find(&module, "func.call").pop().unwrap();
    inliner.inline_calls(&mut Editor::new(&mut module.ir, &Builtins), &[call]).remove(0)?;
    assert_eq!(mlir_core::verify::verify(module.ir.op(module.root)), []);
    Ok(module)
}

#[test]
fn inlines_bottom_up_and_deletes_private_callees() {
    let unfolded = "func.func @main() -> i8 { %0 = arith.constant 4 : i8 %1 = arith.addi %0, %0 : i8 return %1 : i8 }";
    let folded = "func.func @main() -> i8 { %0 = arith.constant 8 : i8 return %0 : i8 }";
    check("inline", CHAIN, folded);
    check("inline{default-pipeline=}", CHAIN, unfolded);
    check("inline{default-pipeline= op-pipelines=func.func(cse,canonicalize)}", CHAIN, folded);
    check("inline{max-iterations=1}", CHAIN, unfolded);
}

#[test]
fn the_threshold_compares_callee_and_caller() {
    let calls = |percent| find(&run(&format!("inline{{inlining-threshold={percent}}}"), CHAIN), "func.call").len();
    assert_eq!([0, 60, 70].map(calls), [2, 2, 0]);
}

#[test]
fn the_profitability_callback_chooses_calls() {
    let profitability: mlir_passes::Profitability = Arc::new(|_, callee| callee.body().args().len() == 2);
    let module = run_inliner(Inliner { profitability: Some(profitability), ..Inliner::default() }, CHAIN);
    assert_eq!((find(&module, "func.func").len(), find(&module, "func.call").len()), (2, 1));
}

#[test]
fn the_clone_callback_wraps_several_blocks_once_it_says_that_it_can() {
    let mut inliner = Inliner { clone: Some(Arc::new(mlir_dialects::scf::splice_or_wrap)), ..Inliner::default() };
    assert_eq!(inline_last(&inliner, BRANCHES_IN_A_LOOP).err(), Some(Refusal::MultipleBlocks("scf.for")));
    inliner.can_handle_multiple_blocks = true;
    assert_is(
        &run_inliner(inliner, BRANCHES_IN_A_LOOP),
        "func.func @main(%c: i1, %n: index) {
          scf.for %i = %n to %n step %n {
            %0 = scf.execute_region -> index {
              cf.cond_br %c, ^yes, ^no
            ^yes: scf.yield %i : index
            ^no: scf.yield %n : index
            }
          }
          return }",
    );
}

#[test]
fn a_cycle_is_not_unrolled_but_one_call_can_be_inlined() {
    check("inline", PING_PONG, PING_PONG);
    let once = PING_PONG.replace("@main() { call @ping()", "@main() { call @tick() : () -> () call @pong()");
    assert_is(&inline_last(&Inliner::default(), PING_PONG).unwrap(), &once);
}

#[test]
fn a_refusal_says_why() {
    let refusal = |callee: &str| {
        inline_last(&Inliner::default(), &format!("{callee}\nfunc.func @main() {{ call @f() : () -> () return }}"))
            .err()
    };
    assert_eq!(refusal("func.func private @f()"), Some(Refusal::NoBody));
    assert_eq!(refusal("func.func @f() attributes {no_inline} { return }"), Some(Refusal::Forbidden));
    assert_eq!(refusal(r#"func.func @f() { "ext.op"() : () -> () return }"#), Some(Refusal::Op("ext.op")));
    assert_eq!(refusal("func.func @f() { return }"), None);
}

#[test]
fn a_region_needs_no_symbol() {
    let mut module = parse(
        r#"func.func @f(%x: i8) -> i8 {
          %0 = "ext.apply"(%x) : (i8) -> i8
          return %0 : i8 }
        func.func @holder(%a: i8) -> i8 { %0 = arith.muli %a, %a : i8 return %0 : i8 }"#,
    );
    let call = find(&module, "ext.apply")[0];
    let body = module.ir.op(find(&module, "func.func")[1]).body().id;
    Inliner::default().inline_region(&mut Editor::new(&mut module.ir, &Builtins), call, body, 0..1).unwrap();
    let returned = module.ir.op(find(&module, "func.return")[0]).operand(0).defined_by("arith.muli").unwrap();
    assert_eq!(returned.operand(0), returned.parent_region().unwrap().args().at(0));
}

#[test]
fn inlined_ops_remember_the_call_site() {
    let module = run(
        "inline{default-pipeline=}",
        r#"func.func private @f(%x: i8) -> i8 { %0 = arith.muli %x, %x : i8 loc("inner") return %0 : i8 }
           func.func @main(%x: i8) -> i8 { %0 = call @f(%x) : (i8) -> i8 loc("outer") return %0 : i8 }"#,
    );
    let location = module.ir.op(find(&module, "arith.muli")[0]).location().unwrap();
    assert_eq!(location.to_string(), r#"loc(callsite("inner" at "outer"))"#);
}

#[test]
fn the_journal_pairs_copies_with_their_originals() {
    let mut module = parse(CHAIN);
    let call = find(&module, "func.call")[0];
    let original = find(&module, "arith.addi")[0];
    let mut editor = Editor::new(&mut module.ir, &Builtins);
    editor.journal = Some(Journal::default());
    assert_eq!(Inliner::default().inline_calls(&mut editor, &[call]), [Ok(())]);
    let journal = editor.journal.unwrap();
    let copy = find(&module, "arith.addi")[1];
    let result = |op| module.ir.op(op).result(0).id;
    assert_eq!(journal.cloned_ops[0], (original, copy));
    assert_eq!(journal.cloned_values, [(result(original), result(copy))]);
    assert_eq!(journal.replaced, [(result(call), result(copy))]);
}

#[test]
fn a_chain_of_calls_does_not_nest_regions_without_end() {
    let link = |n| {
        format!("func.func private @f{n}(%c: i1) {{ scf.if %c {{ func.call @f{}(%c) : (i1) -> () }} return }}\n", n + 1)
    };
    let text = (0..300).map(link).collect::<String>() + "func.func private @f300(%c: i1)";
    let module = run("inline{default-pipeline=}", &text.replacen("private", "", 1));
    assert_eq!(find(&module, "func.func").len(), 3);
}
