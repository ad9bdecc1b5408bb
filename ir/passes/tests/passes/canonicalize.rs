use mlir_passes::{ApplyPatterns, Pattern, Pipeline};

use super::*;

/// Two patterns fire on it, one of arith and one of scf.
const TWO_PATTERNS: &str = "
    func.func @f(%x: i32) -> i32 {
      %one = arith.constant 1 : i32
      %a = arith.addi %x, %one : i32
      %b = arith.addi %a, %one : i32
      %c = scf.execute_region -> i32 {
        %square = arith.muli %b, %b : i32
        scf.yield %square : i32
      }
      return %c : i32
    }";

/// Whether the additions were combined, and whether the region was inlined.
fn fired(options: &str) -> (bool, bool) {
    let module = run(&format!("canonicalize{{{options}}}"), TWO_PATTERNS);
    (find(&module, "arith.addi").len() == 1, find(&module, "scf.execute_region").is_empty())
}

#[test]
fn patterns_can_be_disabled_or_enabled() {
    assert_eq!(fired(""), (true, true));
    assert_eq!(fired("disable-patterns=AddIAddConstant"), (false, true));
    assert_eq!(fired("disable-patterns='(anonymous namespace)::AddIAddConstant'"), (false, true));
    assert_eq!(fired("enable-patterns=AddIAddConstant,CombineIfs"), (true, false));
}

#[test]
fn filter_dialects_keeps_only_their_patterns() {
    assert_eq!(fired("filter-dialects=arith"), (true, false));
    assert_eq!(fired("filter-dialects=cf,scf"), (false, true));
    let error = try_run("canonicalize{filter-dialects=nowhere}", "").err().unwrap();
    assert_eq!(error.to_string(), "can't load dialect 'nowhere': missing registration?");
}

#[test]
fn limits_and_direction_decide_what_fires_first() {
    assert_eq!(fired("max-iterations=1 max-num-rewrites=1"), (true, false));
    assert_eq!(fired("max-iterations=1 max-num-rewrites=1 top-down=false"), (false, true));
    assert_eq!(fired("max-iterations=2 max-num-rewrites=1"), (true, true));
    assert_eq!(fired("max-iterations=1"), (true, true));
}

#[test]
fn test_convergence_fails_where_the_limits_cut_it_short() {
    assert!(try_run("canonicalize{max-iterations=1}", TWO_PATTERNS).is_ok());
    assert!(try_run("canonicalize{test-convergence}", TWO_PATTERNS).is_ok());
    let error = try_run("canonicalize{max-iterations=1 test-convergence}", TWO_PATTERNS).err().unwrap();
    assert_eq!(error.to_string(), "canonicalization did not converge");
}

#[test]
fn cse_between_iterations_uncovers_folds() {
    let text = "func.func @f(%x: i32) -> i32 {
        %a = arith.muli %x, %x : i32
        %b = arith.muli %x, %x : i32
        %c = arith.subi %a, %b : i32
        return %c : i32 }";
    check("canonicalize", text, text);
    let zero = "func.func @f(%x: i32) -> i32 { %0 = arith.constant 0 : i32 return %0 : i32 }";
    check("canonicalize{cse-between-iterations}", text, zero);
}

#[test]
fn region_simplify_has_three_levels() {
    let text = r#"func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
          cf.cond_br %c, ^a(%x : i32), ^b
        ^a(%unused: i32):
          return %x : i32
        ^b:
          return %y : i32 }"#;
    check("canonicalize{region-simplify=disabled}", text, text);
    check("canonicalize", text, &text.replace("(%x : i32)", "").replace("(%unused: i32)", ""));
    let merged = "func.func @f(%c: i1, %x: i32, %y: i32) -> i32 { %0 = arith.select %c, %x, %y : i32 return %0 : i32 }";
    check("canonicalize{region-simplify=aggressive}", text, merged);
}

#[test]
fn merged_blocks_get_their_values_from_each_case_of_a_switch() {
    check(
        "canonicalize{region-simplify=aggressive}",
        r#"func.func @f(%flag: i32, %x: i8, %y: i8) -> i8 {
             cf.switch %flag : i32, [default: ^other, 1: ^a, 2: ^b]
           ^a: return %x : i8
           ^b: return %y : i8
           ^other: "ext.trap"() : () -> () }"#,
        r#"func.func @f(%flag: i32, %x: i8, %y: i8) -> i8 {
             cf.switch %flag : i32, [default: ^other, 1: ^a(%x : i8), 2: ^a(%y : i8)]
           ^a(%z: i8): return %z : i8
           ^other: "ext.trap"() : () -> () }"#,
    );
}

#[test]
fn a_loop_that_becomes_unreachable_is_removed() {
    let text = "func.func @count(%from: i64, %more: i1) -> i64 {
          %no = arith.constant false
          %by = arith.constant 5 : i64
          cf.cond_br %no, ^head(%from : i64), ^done
        ^head(%n: i64):
          cf.cond_br %more, ^step, ^done
        ^step:
          %next = arith.addi %n, %by : i64
          cf.br ^head(%next : i64)
        ^done:
          return %from : i64 }";
    for pipeline in ["canonicalize{test-convergence}", "canonicalize{top-down=false max-iterations=-1}", "inline"] {
        check(pipeline, text, "func.func @count(%from: i64, %more: i1) -> i64 { return %from : i64 }");
    }
}

#[test]
fn ops_that_feed_themselves_in_a_graph_stay() {
    let text = r#"%zero = arith.constant 0 : i32
        %a = arith.addi %a, %zero : i32
        "ext.use"(%a) : (i32) -> ()"#;
    check("canonicalize{test-convergence}", text, text);
}

#[test]
fn patterns_that_never_settle_are_stopped() {
    let swap = Pattern::new("Swap", Some("arith.subi"), 1, |op, rw| {
        rw.op("arith.subi").operands(op.operands().rev()).replace(op)
    });
    let mut module = parse("func.func @f(%x: i8, %y: i8) -> i8 { %0 = arith.subi %x, %y : i8 return %0 : i8 }");
    let mut pipeline = Pipeline::default();
    pipeline.add("Swapping", ApplyPatterns(vec![swap]));
    PassManager::new(&mut module.ir, &Builtins).run(&pipeline, module.root).unwrap();
    assert_eq!(find(&module, "arith.subi").len(), 1);
}

#[test]
fn a_pattern_that_gives_up_late_changes_nothing() {
    let mut module = parse(TWO_PATTERNS);
    let add = find(&module, "arith.addi")[0];
    let matched = PassManager::new(&mut module.ir, &Builtins).editor.rewrite(add, |op, rw| {
        let product = rw.op("arith.muli").operands(op.operands()).value();
        rw.replace(op, [product]);
        None
    });
    assert!(!matched);
    assert_is(&module, TWO_PATTERNS);
}
