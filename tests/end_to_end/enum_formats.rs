//! `EnumAttr` has had two default formats. This holds with LLVM 22's headers and with none.

use crate::project::Project;

const DIALECT: &str = r#"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
def A_Dialect : Dialect { let name = "a"; let useDefaultAttributePrinterParser = 1; }
def A_Default : EnumAttr<A_Dialect, I32Enum<"Default", "", [I32EnumCase<"x", 0>]>, "default">;
def A_Bare : EnumAttr<A_Dialect, I32Enum<"Bare", "", [I32EnumCase<"x", 0>]>, "bare"> { let assemblyFormat = "$value"; }
def A_Op : Op<A_Dialect, "op"> { let arguments = (ins A_Default:$kind); let assemblyFormat = "$kind attr-dict"; }
"#;

#[test]
fn an_enum_with_the_default_format_may_be_in_brackets() {
    let project = Project::new(&[("A.td", DIALECT)]);
    for valid in ["a.op x", "a.op <x>", "a.op x {other = #a.default<x>}", "a.op x {other = #a<default x>}"] {
        let run = project.pipe("opt -", valid);
        assert_eq!(run.status, 0, "{}", run.err);
        assert_eq!(project.pipe("opt -", &run.out).out, run.out);
        assert_eq!(run.out.contains("<x>"), valid.contains("<x>"), "{}", run.out);
    }
    for wrong in ["a.op y", "a.op x {other = #a.bare<x>}"] {
        assert_eq!(project.pipe("lint -", wrong).status, 1, "{wrong}");
    }
}
