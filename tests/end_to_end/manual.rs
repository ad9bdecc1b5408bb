//! What the manual shows is what the binary does.

use mlir_core::Code;

use crate::client::{Client, editor_capabilities};
use crate::project::Project;

#[test]
fn each_code_has_an_example_that_raises_it_and_a_fix_that_does_not() {
    for code in Code::ALL.iter().map(|code| code.name()) {
        let explanation = Project::new(&[]).run(&format!("explain {code}")).out;
        let blocks: Vec<_> =
            explanation.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect();
        assert!(blocks.len() >= 2, "docs/diagnostics.md needs a part `### {code}`, with an example and its fix");
        let lint = |(language, text): (&str, &str)| {
            let project = Project::new(&[
                ("a.mlir", ""),
                (if language == "toml" { "mlir-analyzer.toml" } else { "a.mlir" }, text),
            ]);
            project.run(&format!("lint --llvm 24 --verify-diagnostics --deny {code} --format json a.mlir"))
        };
        let broken = lint(blocks[0]);
        let fixed = lint(blocks[1]);
        assert!(
            if blocks[0].0 == "toml" { broken.status != 0 } else { broken.codes() == [code] },
            "the example of {code} must raise it, and nothing else: {}",
            broken.out
        );
        assert_eq!(fixed.status, 0, "the fixed example of {code} must be clean: {}", fixed.out);
    }
}

#[test]
fn the_examples_are_clean() {
    let output = Project::new(&[])
        .command()
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
        .args(["lint", "examples"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn the_code_in_the_guide_to_adding_things_is_the_real_code() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let blocks: Vec<_> = include_str!("../../docs/extending.md").split("```rust").skip(1).collect();
    assert!(blocks.len() >= 5);
    for block in blocks {
        let (path, code) = block.trim_start().strip_prefix("// ").unwrap().split_once('\n').unwrap();
        let source = std::fs::read_to_string(format!("{}/../{}", env!("CARGO_MANIFEST_DIR"), path.trim())).unwrap();
        let quoted = words(code.split("```").next().unwrap());
        assert!(words(&source).contains(&quoted), "docs/extending.md quotes code that is not in {path}");
    }
}

#[test]
fn the_things_that_the_guide_adds_work() {
    let text = "func.func @f(%c: i1) {\n  %t = arith.constant true\n  cf.assert %t, \"sure\"\n  cf.assert %c, \"unsure\" loc(\"here\")\n  return\n}\n";
    let out = Project::new(&[]).pipe("opt --canonicalize --strip-debuginfo --mlir-print-debuginfo -", text).out;
    assert_eq!(["\"sure", "\"unsure", "here"].map(|part| out.contains(part)), [false, true, false], "{out}");

    let mut client = Client::start(Project::new(&[]), &editor_capabilities());
    assert_eq!(client.open("a.mlir", &text.replace("return", "call @g(%c) : (i1) -> ()\n  return")).len(), 1);
    assert!(client.pick(client.at("@g"), "Declare @g").is_empty());
}
