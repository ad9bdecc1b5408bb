use crate::testing::transforms;

fn function(body: &str) -> String {
    format!("func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {{ {body} }}")
}

#[track_caller]
fn becomes(before: &str, after: &str) {
    transforms("canonicalize{test-convergence}", &function(before), &function(after));
}

#[test]
fn trips_are_counted_without_wrapping() {
    let counted = |sign, lower, upper, step| {
        format!(
            "%l = arith.constant {lower} : i8 %u = arith.constant {upper} : i8 %s = arith.constant {step} : i8
             %r = scf.for {sign} %i = %l to %u step %s iter_args(%a = %x) -> i8 : i8 {{ scf.yield %y : i8 }}
             return %r : i8"
        )
    };
    becomes(&counted("", -128, 127, 1), "return %y : i8");
    becomes(&counted("", 0, -1, 1), "return %x : i8");
    becomes(&counted("unsigned", 0, -1, -1), "return %y : i8");
}

#[test]
fn a_loop_carries_only_what_changes() {
    becomes(
        "%r:3 = scf.for %i = %x to %y step %y iter_args(%a = %x, %b = %y, %twin = %x) -> (i8, i8, i8) : i8 {
           %p = arith.muli %twin, %b : i8
           scf.yield %p, %b, %p : i8, i8, i8
         }
         return %r#2 : i8",
        "%r = scf.for %i = %x to %y step %y iter_args(%a = %x) -> i8 : i8 {
           %p = arith.muli %a, %y : i8
           scf.yield %p : i8
         }
         return %r : i8",
    );
}

#[test]
fn an_if_moves_into_the_loop_body_for_each_place_that_forwards_it() {
    becomes(
        r#"%r:2 = scf.while () : () -> (i8, i8) {
             %more = "ext.more"() : () -> i1
             %v = scf.if %more -> i8 { %0 = "ext.next"() : () -> i8 scf.yield %0 : i8 } else { scf.yield %x : i8 }
             scf.condition(%more) %v, %v : i8, i8
           } do { ^bb0(%a: i8, %b: i8):
             "ext.use"(%a, %b) : (i8, i8) -> ()
             scf.yield
           }
           return %r#1 : i8"#,
        r#"scf.while () : () -> () {
             %more = "ext.more"() : () -> i1
             scf.condition(%more)
           } do {
             %0 = "ext.next"() : () -> i8
             "ext.use"(%0, %0) : (i8, i8) -> ()
             scf.yield
           }
           return %x : i8"#,
    );
}

#[test]
fn converts_nested_ops_to_branches() {
    let before = r#"scf.for %i = %x to %y step %y : i8 { scf.if %c { "ext.use"(%i) : (i8) -> () } } return %x : i8"#;
    let after = r#"cf.br ^head(%x : i8)
        ^head(%i: i8): %more = arith.cmpi slt, %i, %y : i8 cf.cond_br %more, ^body, ^done
        ^body: cf.cond_br %c, ^then, ^latch
        ^then: "ext.use"(%i) : (i8) -> () cf.br ^latch
        ^latch: %next = arith.addi %i, %y : i8 cf.br ^head(%next : i8)
        ^done: return %x : i8"#;
    transforms("convert-scf-to-cf", &function(before), &function(after));
}
