//! A dialect that builds on a submodule which is not checked out. These hold with MLIR's headers and without.

use crate::project::Project;

const DIALECT: &str = r#"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "submodule/Base.td"
def A_Dialect : Dialect { let name = "a"; }
def A_MixOp : Op<A_Dialect, "mix", [Sub_Trait, Sub_TraitWith<1>]> {
  let arguments = (ins Sub_Value:$first, I32:$second, Variadic<Sub_Tensor>:$rest, Sub_ModeAttr:$mode,
                       OptionalAttr<Sub_Size>:$size);
  let results = (outs Sub_Result:$result);
  let assemblyFormat = "$first `,` $second `(` $rest `)` attr-dict `:` type($first) `(` type($rest) `)` type($result)";
}
def A_UnclearOp : Op<A_Dialect, "unclear"> { let arguments = (ins Sub_Thing:$thing); }
def A_ReadOp : Op<A_Dialect, "read", [MemoryEffects<[MemRead]>]>;
def A_EffectOp : Op<A_Dialect, "effect", [MemoryEffects<[Sub_Effect]>]>;
def A_TraitOp : Op<A_Dialect, "trait", [MemoryEffects<[MemRead]>, Sub_Effects]>;
"#;

fn function(body: &str) -> String {
    format!("func.func @f(%int: i32, %float: f32) {{\n  {body}\n  return\n}}\n")
}

fn project() -> Project {
    let valid = function("%0 = a.mix %float, %int (%int) {mode = 1, size = [2]} : f32 (i32) i1");
    Project::new(&[("A.td", DIALECT), ("one.mlir", &valid), ("two.mlir", &valid)])
}

#[test]
fn the_include_is_reported_once_for_a_run() {
    for paths in [".", "one.mlir two.mlir"] {
        let run = project().run(&format!("lint --format json {paths}"));
        assert_eq!(run.codes(), ["definition"], "{}", run.out);
        assert!(run.out.contains("submodule/Base.td"));
        assert_eq!(run.json()["opaque_ops"], 0);
    }
}

#[test]
fn the_rest_of_an_op_is_still_checked() {
    let project = project();
    let wrong = project.pipe("lint -", &function(r#"%0 = "a.mix"(%int, %float) : (i32, f32) -> i1"#));
    assert!(wrong.out.contains("operand #1 must be 32-bit signless integer"), "{}", wrong.out);
    // Nothing tells whether this one has an operand or an attribute.
    for unclear in [r#""a.unclear"() {thing = 1} : () -> ()"#, r#""a.unclear"(%int) : (i32) -> ()"#] {
        assert_eq!(project.pipe("lint --format json --allow definition -", &function(unclear)).json()["opaque_ops"], 1);
    }
}

#[test]
fn what_is_missing_may_be_an_effect() {
    let ops = ["a.read", "a.effect", "a.trait"];
    let body = ops.map(|op| format!("\"{op}\"() : () -> ()\n")).concat();
    let run = project().pipe("opt --canonicalize -", &function(&body));
    assert_eq!(ops.map(|op| run.out.contains(op)), [false, true, true], "{}", run.err);
}
