use mlir_passes::{Pattern, PdlError, pdl_patterns};

use super::*;

fn compile(text: &str) -> Result<Vec<Pattern>, PdlError> {
    let module = parse(text);
    pdl_patterns(module.ir.op(module.root))
}

fn apply(patterns: &str, pipeline: &str, text: &str) -> Module {
    let mut module = parse(text);
    let mut manager = PassManager::new(&mut module.ir, &Builtins);
    manager.extra_patterns = compile(patterns).unwrap();
    manager.run(&mlir_dialects::passes().pipeline(pipeline).unwrap(), module.root).unwrap();
    module
}

fn replacing_addi(benefit: u32, by: &str) -> String {
    format!(
        r#"pdl.pattern : benefit({benefit}) {{
          %type = type : i64
          %a = operand : %type
          %b = operand
          %add = operation "arith.addi"(%a, %b : !pdl.value, !pdl.value) -> (%type : !pdl.type)
          rewrite %add {{
            %new = operation "{by}"(%a, %b : !pdl.value, !pdl.value)
            replace %add with %new
          }}
        }}"#
    )
}

const ADD: &str = "func.func @f(%x: i64, %y: i64) -> i64 { %0 = arith.addi %x, %y : i64 return %0 : i64 }";

#[test]
fn the_greater_benefit_wins_where_the_types_match() {
    let patterns = replacing_addi(1, "arith.subi") + &replacing_addi(2, "arith.muli");
    assert_is(&apply(&patterns, "canonicalize", ADD), &ADD.replace("addi", "muli"));
    let narrow = ADD.replace("i64", "i32");
    assert_is(&apply(&patterns, "canonicalize", &narrow), &narrow);
}

#[test]
fn ranges_and_attributes_pass_into_an_op_with_no_definition() {
    let pattern = r#"pdl.pattern : benefit(1) {
          %first = operand
          %rest = operands
          %types = types
          %mode = attribute = "fast"
          %size = attribute
          %old = operation "ext.old"(%first, %rest : !pdl.value, !pdl.range<value>) {"mode" = %mode, "size" = %size} -> (%types : !pdl.range<type>)
          rewrite %old {
            %new = operation "ext.new"(%rest, %first : !pdl.range<value>, !pdl.value) {"n" = %size} -> (%types : !pdl.range<type>)
            %results = results of %new
            replace %old with (%results : !pdl.range<value>)
          }
        }"#;
    let with = |op: &str| {
        format!(
            r#"func.func @f(%a: i1, %b: i1, %c: i1) -> i8 {{
              %0:2 = {op} : (i1, i1, i1) -> (f32, i8)
              "ext.old"(%a) {{mode = "slow", size = 3}} : (i1) -> ()
              return %0#1 : i8 }}"#
        )
    };
    let before = with(r#""ext.old"(%a, %b, %c) {mode = "fast", size = 3}"#);
    assert_is(&apply(pattern, "canonicalize", &before), &with(r#""ext.new"(%b, %c, %a) {n = 3}"#));
}

#[test]
fn a_second_root_is_found_among_the_users_of_a_shared_value() {
    let pattern = r#"pdl.pattern : benefit(1) {
          %type = type
          %source = operation "ext.source" -> (%type : !pdl.type)
          %value = result 0 of %source
          %lock = operation "ext.lock"(%value : !pdl.value)
          %unlock = operation "ext.unlock"(%value : !pdl.value)
          rewrite { erase %lock erase %unlock }
        }"#;
    let rest = r#"%a = "ext.source"() : () -> i1 %b = "ext.source"() : () -> i1 "ext.lock"(%b) : (i1) -> ()"#;
    let text = format!(r#"{rest} "ext.lock"(%a) : (i1) -> () "ext.unlock"(%a) : (i1) -> ()"#);
    assert_is(&apply(pattern, "canonicalize", &text), rest);
}

#[test]
fn an_op_that_is_used_is_not_erased() {
    let pattern = r#"pdl.pattern : benefit(1) {
          %operands = operands
          %types = types
          %add = operation "arith.addi"(%operands : !pdl.range<value>) -> (%types : !pdl.range<type>)
          rewrite %add { erase %add }
        }"#;
    assert_is(&apply(pattern, "canonicalize", ADD), ADD);
}

#[test]
fn native_functions_are_refused() {
    let error =
        compile(r#"pdl.pattern : benefit(1) { %op = operation "a.b" rewrite %op with "helper" }"#).err().unwrap();
    assert_eq!(error.message, r#"the native function "helper" is C++, which cannot be run"#);
}

#[test]
fn a_pattern_goes_ahead_of_the_conversion_to_llvm() {
    let converted = apply(&replacing_addi(1, "arith.muli"), "canonicalize,convert-arith-to-llvm", ADD);
    assert_is(&converted, &ADD.replace("arith.addi", "llvm.mul"));
}
