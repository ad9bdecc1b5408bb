//! What users of installed compilers have: definitions in packages, and IR under other names.

use crate::client::{Client, editor_capabilities};
use crate::project::Project;

const DIALECT: &str = r#"def ins; def outs;
class Dialect { string name = ?; }
class Op<Dialect dialect, string mnemonic> {
  Dialect opDialect = dialect; string opName = mnemonic; dag arguments = (ins); dag results = (outs);
}
def Kern_Dialect : Dialect { let name = "kern"; }
def Load : Op<Kern_Dialect, "load">;
"#;
const USE: &str = "\"kern.load\"() : () -> ()\n";
const BROKEN: &str = "%a = arith.constant 1 : i32\n%b = arith.addi %a, %a : i64\n";
const FIRRTL: &str = "; RUN: firtool %s\nFIRRTL version 4.0.0\ncircuit Top :\n  public module Top :\n";
const SPICE: &str = "divider.cir {draft}\nR1 in out 1k\nR2 out 0 1k\n.end\n";

fn install(environment: &Project, packages: &str, definition: &str) {
    environment.write(&format!("{packages}/kernels/Kern.td"), definition);
    environment.write(&format!("{packages}/kernels-1.0.dist-info/RECORD"), "kernels/Kern.td,,\n");
}

/// Whether `kern.load` is known with this variable naming that folder.
fn is_found(variable: &str, folder: &std::path::Path, flags: &[&str]) -> bool {
    let project = Project::new(&[("a.mlir", USE)]);
    let mut command = project.command();
    command.env_remove("VIRTUAL_ENV").env_remove("CONDA_PREFIX").env(variable, folder);
    command.args(["lint", "--deny", "unchecked-op", "a.mlir"]).args(flags).output().unwrap().status.success()
}

#[test]
fn the_active_environment_is_searched() {
    let environment = Project::new(&[("bin/python3", "")]);
    assert!(!is_found("VIRTUAL_ENV", environment.root(), &[]));
    install(&environment, "lib/python3.13/site-packages", DIALECT);
    assert!(is_found("VIRTUAL_ENV", environment.root(), &[]));
    assert!(is_found("CONDA_PREFIX", environment.root(), &[]));
    assert!(is_found("PATH", &environment.path("bin"), &[]));
    assert!(!is_found("VIRTUAL_ENV", environment.root(), &["--builtin-only"]));
}

/// CI runs this with MLIR's headers and without.
#[test]
fn a_package_may_include_the_bases_of_mlir() {
    let definition = r#"include "mlir/IR/OpBase.td"
        def Kern_Dialect : Dialect { let name = "kern"; }
        def Load : Op<Kern_Dialect, "load">;"#;
    let environment = Project::new(&[]);
    install(&environment, "lib/python3.13/site-packages", definition);
    assert!(is_found("VIRTUAL_ENV", environment.root(), &[]));
}

#[test]
fn the_headers_of_flang_are_searched() {
    let prefix = Project::new(&[
        ("include/flang/Optimizer/Kern.td", DIALECT),
        ("include/llvm/Config/llvm-config.h", "#define LLVM_VERSION_MAJOR 99\n"),
        ("include/mlir/IR/OpBase.td", ""),
    ]);
    assert!(is_found("CONDA_PREFIX", prefix.root(), &[]));
}

#[test]
fn a_package_has_its_own_version_of_the_installed_headers() {
    let prefix = Project::new(&[
        ("include/llvm/Config/llvm-config.h", "#define LLVM_VERSION_MAJOR 99\n"),
        ("include/mlir/IR/OpBase.td", &DIALECT.replace("\"kern\"", "\"chip\"")),
    ]);
    let project = Project::new(&[("a.mlir", "chip.newer_fence\n")]);
    let passes = || {
        project
            .command()
            .env("CONDA_PREFIX", prefix.root())
            .env_remove("VIRTUAL_ENV")
            .args(["lint", "a.mlir"])
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(!passes());
    install(&prefix, "lib/python3.13/site-packages", DIALECT);
    assert!(passes());
}

#[test]
fn an_error_in_a_package_does_not_fail_lint() {
    let faulty = format!("{DIALECT}def Newer : Op<Kern_Dialect, \"newer\"> {{ let fromTheFuture = 1; }}\n");
    let project = Project::new(&[("a.mlir", USE), (".venv/pyvenv.cfg", "")]);
    install(&project, ".venv/lib/python3.13/site-packages", &faulty);
    for call in ["lint --deny warnings .", "lint --dialects .venv/lib/python3.13/site-packages/kernels a.mlir"] {
        let run = project.run(call);
        assert_eq!(run.status, 0, "{}{}", run.out, run.err);
    }
    project.write("Kern.td", faulty);
    assert_eq!(project.run("lint .").status, 1);
}

#[test]
fn each_extension_of_ir_is_linted_in_a_folder() {
    let names = ["a.ttir", "a.ttgir", "a.ttsharedir", "a.fir", "a.cir", "a.qke", "a.linalg", "a.Mlir.in", "a.txt"];
    let project = Project::new(&names.map(|name| (name, BROKEN)));
    assert_eq!(project.run("lint --format json .").codes().len(), 6);
    project.write("mlir-analyzer.toml", "ir-extensions = ['linalg', '.mlir.in', 'xt']");
    assert_eq!(project.run("lint --format json .").codes().len(), 8);
    project.write("sub/mlir-analyzer.toml", "ir-extensions = ['txt']");
    project.write("sub/a.txt", BROKEN);
    project.write("sub/a.linalg", BROKEN);
    assert_eq!(project.run("lint --format json .").codes().len(), 9);

    let mut client = Client::start(project, &editor_capabilities());
    for (name, is_ir) in [("a.linalg", true), ("a.txt", false)] {
        client.open(name, "");
        assert_eq!(client.command("isNamedAsIr", serde_json::json!({"uri": client.uri})), is_ir);
    }
}

#[test]
fn an_extension_that_cannot_be_of_ir_is_an_error() {
    for (extension, cause) in [("*.x", "is not an extension"), ("", "is not an extension"), ("td", "is never IR")] {
        let config = format!("ir-extensions = ['{extension}']");
        let run = Project::new(&[("a.mlir", ""), ("mlir-analyzer.toml", &config)]).run("lint .");
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn other_languages_with_those_extensions_are_left_alone() {
    let marked = "\u{feff}\r\ncircuit Top :\r\n";
    let project = Project::new(&[("a.fir", FIRRTL), ("b.fir", marked), ("a.cir", SPICE), ("a.mlir", "")]);
    assert_eq!(project.run("lint --format json .").json()["files"], 1);
    for command in ["lint", "fmt"] {
        assert_eq!(project.run(&format!("{command} .")).status, 0);
        assert_eq!(project.run(&format!("{command} --force-exclude a.fir a.cir")).status, 0);
        assert_eq!(project.run(&format!("{command} a.fir")).status, 2);
    }
    assert!(project.run("lint a.cir").err.contains("it is SPICE"));
    assert_eq!([project.read("a.fir"), project.read("a.cir")], [FIRRTL, SPICE]);

    let mut client = Client::start(project, &editor_capabilities());
    assert!(client.open("a.fir", FIRRTL).is_empty());
    assert_eq!(client.replace(FIRRTL, BROKEN).len(), 1);
    assert!(client.replace(BROKEN, FIRRTL).is_empty());
}

#[test]
fn the_editors_and_hooks_know_each_extension_that_is_watched() {
    let places = [
        include_str!("../../editors/vscode/package.json"),
        include_str!("../../editors/nvim/plugin/mlir-analyzer.lua"),
        include_str!("../../docs/editors.md"),
        include_str!("../../.pre-commit-hooks.yaml"),
    ];
    let globs = mlir_workspace::watched_files();
    let extensions = globs.iter().filter_map(|glob| glob.strip_prefix("**/*."));
    for extension in extensions.filter(|extension| !["td", "py", "irdl"].contains(extension)) {
        for text in places {
            assert!(text.split(|c: char| !c.is_alphanumeric()).any(|word| word == extension), "{extension}");
        }
    }
}
