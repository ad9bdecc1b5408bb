use crate::testing::{Function, round_trip};

const F: Function = Function { arguments: "" };

#[test]
fn prints_each_family() {
    round_trip(
        "func.func @f(%arg0: vector<2xf32>, %arg1: vector<2xi8>) {
           %0 = math.clampf %arg0 to [%arg0, %arg0] fastmath<nnan> : vector<2xf32>
           %1 = math.fpowi %arg0, %arg1 : vector<2xf32>, vector<2xi8>
           %2 = math.isnan %arg0 : vector<2xf32>
           %sin, %cos = math.sincos %arg0 : vector<2xf32>
           %3 = math.ctpop %arg1 : vector<2xi8>
           return
         }",
    );
}

#[test]
fn evaluates_constants() {
    for (op, ty, operand, result) in [
        ("sqrt %a", "f32", "6.25", "2.5"),
        ("roundeven %a", "f16", "2.5", "2.0"),
        ("absf %a", "vector<2xf64>", "dense<[-1.5, 2.0]>", "dense<[1.5, 2.0]>"),
        ("ctlz %a", "i8", "3", "6"),
        ("cttz %a", "i8", "0", "8"),
        ("ipowi %a, %a", "i8", "5", "53"),
        ("ipowi %a, %a", "i8", "-1", "-1"),
    ] {
        let before = format!("%a = arith.constant {operand} : {ty}\n%r = math.{op} : {ty}\n-> {ty}");
        F.canonicalizes(&[(&before, &format!("%r = arith.constant {result} : {ty}"))]);
    }
    F.keeps(&["%a = arith.constant -1.0 : f32\n%r = math.log %a : f32\n-> f32"]);
}
