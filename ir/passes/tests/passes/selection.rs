use mlir_passes::Journal;

use super::*;

fn run_on(pipeline: &str, text: &str, select: impl Fn(&Module) -> Vec<OpId>) -> (Module, Journal) {
    let mut module = parse(text);
    let selected = select(&module);
    let mut manager = PassManager::new(&mut module.ir, &Builtins);
    manager.editor.select(selected);
    manager.editor.journal = Some(Journal::default());
    manager.run(&mlir_dialects::passes().pipeline(pipeline).unwrap(), module.root).unwrap();
    let journal = manager.editor.journal.unwrap();
    (module, journal)
}

#[test]
fn only_uses_change_outside_and_constants_stay_put() {
    let with = |middle: &str| {
        format!(
            "func.func @f(%x: i8) -> i8 {{
              %dead = arith.subi %x, %x : i8
              %two = arith.constant 2 : i8
              %four = arith.constant 4 : i8
              {middle}
              %product = arith.muli %sum, %two : i8
              return %product : i8 }}"
        )
    };
    for pipeline in ["canonicalize,cse", "sccp"] {
        let (module, journal) =
            run_on(pipeline, &with("%sum = arith.addi %two, %two : i8"), |module| find(module, "arith.addi"));
        assert_is(&module, &with("%sum = arith.constant 4 : i8"));
        assert_eq!(journal.replaced.len(), 1);
    }
}

#[test]
fn a_pattern_that_would_touch_an_unselected_op_does_not_fire() {
    let text = r#"func.func @f(%c: i1) {
        scf.if %c { "ext.a"() : () -> () }
        scf.if %c { "ext.b"() : () -> () }
        return }"#;
    let (module, journal) = run_on("canonicalize", text, |module| find(module, "scf.if")[1..].to_vec());
    assert_is(&module, text);
    assert_eq!(journal.fired, []);
    let (_, journal) = run_on("canonicalize", text, |module| find(module, "scf.if"));
    assert_eq!(journal.fired[0].rule.name, "CombineIfs");
}

#[test]
fn callees_are_neither_deleted_nor_simplified() {
    let callee = "func.func private @f(%x: i8) -> i8 { %0 = arith.andi %x, %x : i8 return %0 : i8 }";
    let text = format!("{callee} func.func @main(%x: i8) -> i8 {{ %0 = call @f(%x) : (i8) -> i8 return %0 : i8 }}");
    let (module, _) = run_on("inline", &text, |module| find(module, "func.call"));
    assert_is(&module, &format!("{callee} func.func @main(%x: i8) -> i8 {{ return %x : i8 }}"));
}

#[test]
fn an_attribute_that_a_rewrite_drops_is_recorded() {
    let text = r#"func.func @f(%n: index, %c: i1) {
        %zero = arith.constant 0 : index
        %one = arith.constant 1 : index
        %dead = arith.addi %n, %n {team.dead} : index
        scf.parallel (%i, %j) = (%zero, %zero) to (%one, %n) step (%one, %one) {
          scf.if %c { "ext.use"(%i, %j) : (index, index) -> () } else { } {team.kept}
          scf.reduce
        } {team.schedule = "static"}
        return }"#;
    let (module, journal) = run_on("canonicalize", text, |module| vec![module.root]);
    assert_eq!(journal.dropped_attrs.iter().map(|dropped| dropped.name).collect::<Vec<_>>(), ["team.schedule"]);
    assert!(print(&module).contains("team.kept") && !print(&module).contains("else"));
}
