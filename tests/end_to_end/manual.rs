//! What the manual shows is what the binary does.

use mlir_core::Code;

use crate::project::Project;

#[test]
fn each_code_has_an_example_that_raises_it_and_a_fix_that_does_not() {
    for code in Code::ALL.iter().map(|code| code.name()) {
        let explanation = Project::new(&[]).run(&format!("explain {code}")).out;
        let blocks: Vec<_> =
            explanation.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect();
        let lint = |(language, text): (&str, &str)| {
            let project = Project::new(&[
                ("a.mlir", ""),
                (if language == "toml" { "mlir-analyzer.toml" } else { "a.mlir" }, text),
            ]);
            project.run(&format!("lint --verify-diagnostics --deny {code} --format json a.mlir"))
        };
        let (broken, fixed) = (lint(blocks[0]), lint(blocks[1]));
        assert!(
            if blocks[0].0 == "toml" { broken.status != 0 } else { broken.codes() == [code] },
            "{code}: {}",
            broken.out
        );
        assert_eq!(fixed.status, 0, "{code}: {}", fixed.out);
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
