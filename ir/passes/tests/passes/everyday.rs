use super::*;

#[test]
fn cse_follows_dominance_and_commutes() {
    let with = |second: &str, inner: &str| {
        format!(
            r#"func.func @f(%c: i1, %x: i8, %y: i8) {{
              %a = arith.addi %x, %y : i8
              cf.cond_br %c, ^left, ^right
            ^left:
              {second}
              %l = arith.subi %x, %y : i8
              "ext.use"(%a, {inner}, %l) : (i8, i8, i8) -> ()
              return
            ^right:
              %r = arith.subi %x, %y : i8
              "ext.use"(%r) : (i8) -> ()
              return }}"#
        )
    };
    check("cse", &with("%b = arith.addi %y, %x overflow<none> : i8", "%b"), &with("", "%a"));
    let flagged = with("%b = arith.addi %y, %x overflow<nsw> : i8", "%b");
    check("cse", &flagged, &flagged);
}

#[test]
fn sccp_sees_through_loops_and_private_calls() {
    let text = "
        func.func private @twice(%x: i8) -> i8 { %0 = arith.addi %x, %x : i8 return %0 : i8 }
        func.func @f(%more: i1) -> i8 {
          %one = arith.constant 1 : i8
          cf.br ^loop(%one : i8)
        ^loop(%n: i8):
          %square = arith.muli %n, %n : i8
          cf.cond_br %more, ^loop(%square : i8), ^done
        ^done:
          %0 = call @twice(%n) : (i8) -> i8
          return %0 : i8 }";
    let returned = |text: &str| {
        let module = run("sccp", text);
        module.ir.op(find(&module, "func.return")[1]).operand(0).constant_i64()
    };
    assert_eq!(returned(text), Some(2));
    assert_eq!(returned(&text.replace("private ", "")), None);
    assert_eq!(returned(&format!("{text} ext.table [@twice]")), None);
}

#[test]
fn licm_leaves_what_may_trap_or_varies() {
    let with = |outside: &str, inside: &str| {
        format!(
            r#"func.func @f(%n: i32, %x: i32) {{
              {outside}
              scf.for %i = %x to %n step %n : i32 {{
                {inside}
                %varies = arith.addi %i, %square : i32
                %quotient = arith.divsi %square, %x : i32
                %rest = arith.remui %square, %x : i32
              }}
              return }}"#
        )
    };
    let square = "%square = arith.muli %x, %x : i32";
    check("loop-invariant-code-motion", &with("", square), &with(square, ""));
}

#[test]
fn symbol_dce_keeps_what_anything_may_name() {
    let kept = r#"
        func.func private @called()
        func.func private @in_text()
        func.func private @"in \"quotes\""()
        func.func private @in_attribute()
        module @inner { func.func nested @by_path() }
        func.func @main() attributes {ext.a = #ext.ref<@in_attribute>, ext.b = @inner::@by_path} {
          call @called() : () -> ()
          ext.launch @in_text then @"in \"quotes\""
          return
        }"#;
    let cycle =
        "func.func private @a() { call @b() : () -> () return } func.func private @b() { call @a() : () -> () return }";
    check("symbol-dce", &format!("{cycle}{kept}"), kept);
}

#[test]
fn opaque_ops_are_not_moved_merged_or_deleted() {
    let text = "func.func @f(%x: i32) {
          %never = arith.constant false
          %a = ext.thing %x
          %b = ext.thing %x
          scf.if %never {
            ext.thing %x
          }
          return
        }";
    check("canonicalize,cse,loop-invariant-code-motion", text, text);
}

#[test]
fn casts_that_cancel_out_go() {
    let cast = "builtin.unrealized_conversion_cast";
    check(
        "reconcile-unrealized-casts",
        &format!(
            "func.func @f(%x: i8) -> (i8, f32) {{
              %a = {cast} %x : i8 to f32 %b = {cast} %a : f32 to i1 %c = {cast} %b : i1 to i8
              return %c, %a : i8, f32 }}"
        ),
        &format!("func.func @f(%x: i8) -> (i8, f32) {{ %a = {cast} %x : i8 to f32 return %x, %a : i8, f32 }}"),
    );
}

#[test]
fn strip_debuginfo_reaches_block_arguments() {
    let text = r#"func.func @f(%x: i8 loc("a.py":1:2)) { return loc("a.py":3:4) }"#;
    let mentions = |pipeline| {
        run(pipeline, text).print(PrintOptions { locations: true, ..PrintOptions::default() }).contains("a.py")
    };
    assert_eq!((mentions(""), mentions("strip-debuginfo")), (true, false));
}
