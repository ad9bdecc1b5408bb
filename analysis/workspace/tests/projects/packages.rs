use super::*;

const PACKAGES: &str = ".venv/lib/python3.12/site-packages";

/// As pip would. The files are below the package's own folder.
fn install(workspace: &Workspace, environment: &str, package: &str, files: &[(&str, &str)]) {
    workspace.write(&format!("{environment}/pyvenv.cfg"), "");
    let packages = format!("{environment}/lib/python3.12/site-packages");
    let mut record = String::new();
    for (name, text) in [("include/ods/Base.td", BASE)].iter().chain(files) {
        workspace.write(&format!("{packages}/{package}/{name}"), text);
        record += &format!("{package}/{name},sha256=,{}\r\n", text.len());
    }
    workspace.write(&format!("{packages}/{package}-1.0.dist-info/RECORD"), record);
}

fn with_kernels() -> Workspace {
    let workspace = Workspace::new(&[]);
    let dialect = format!("#ifndef KERN\n#define KERN\n{}#endif\n", tablegen("kern", &["load"]));
    let more = "include \"kern/IR/Dialect.td\"\ndef More : Op<kern_Dialect, \"store\">;";
    let files = [("include/kern/IR/Dialect.td", &*dialect), ("include/kern/IR/More.td", more)];
    install(&workspace, ".venv", "kernels", &files);
    workspace
}

#[test]
fn a_package_gives_a_dialect_from_all_its_files() {
    let workspace = with_kernels();
    assert_eq!(["kern.load", "kern.store", "kern.stor"].map(|op| workspace.knows("t.mlir", op)), [true, true, false]);
}

#[test]
fn packages_are_read_only_for_what_is_found_nowhere_else() {
    let mut workspace = with_kernels();
    workspace.write("Own.td", tablegen("own", &["x"]));
    workspace.open("t.mlir", "%a = arith.constant 1 : i32\nown.x\n%b = arith.addi %a, %a i32");
    let read_packages = |workspace: &Workspace| workspace.loads().iter().any(|what| what.contains("packages"));
    assert_eq!(workspace.errors("t.mlir").lines().count(), 1);
    assert!(!read_packages(&workspace));
    assert!(workspace.knows("t.mlir", "kern.load") && read_packages(&workspace));
}

#[test]
fn the_workspace_wins_over_a_package_and_one_environment_over_the_next() {
    let workspace = with_kernels();
    install(&workspace, "other", "kernels", &[("include/Old.td", &tablegen("old", &["x"]))]);
    install(&workspace, "other", "extra", &[("extra.irdl", &irdl("extra", "x"))]);
    workspace.write(".gitignore", "other");
    workspace.write("Kern.td", tablegen("kern", &["mine"]));
    let ops = ["kern.mine", "kern.load", "old.x", "extra.x"];
    assert_eq!(ops.map(|op| workspace.knows("t.mlir", op)), [true, false, false, true]);
}

#[test]
fn a_project_may_include_a_package() {
    let workspace = with_kernels();
    let own = "include \"kern/IR/Dialect.td\"\ndef Own : Dialect { let name = \"own\"; }\ndef X : Op<Own, \"x\">;";
    workspace.write("Own.td", own);
    assert_eq!(workspace.errors("Own.td"), "");
    assert_eq!(["own.x", "own.y"].map(|op| workspace.knows("t.mlir", op)), [true, false]);
}

#[test]
fn a_list_of_files_cannot_lead_out_of_its_environment() {
    let workspace = with_kernels();
    workspace.write(".venv/Out.td", tablegen("out", &["x"]));
    workspace.write(&format!("{PACKAGES}/out-1.0.dist-info/RECORD"), "../../../Out.td,,\ngone/Gone.td,,\n");
    assert_eq!(["kern.load", "out.x"].map(|op| workspace.knows("t.mlir", op)), [true, false]);
}

#[test]
fn a_package_that_is_installed_later_is_seen() {
    let mut workspace = Workspace::new(&[]);
    workspace.open("t.mlir", "late.x");
    assert!(workspace.errors("t.mlir").contains("not found"));
    install(&workspace, ".venv", "late", &[("include/Late.td", &tablegen("late", &["x"]))]);
    let created = workspace.path(&format!("{PACKAGES}/late/include/Late.td"));
    workspace.host.changed_on_disk(&[created], true);
    assert_eq!(workspace.errors("t.mlir"), "");
}

#[test]
fn a_packaged_compiler_may_have_dialects_that_it_does_not_ship() {
    let mut workspace = with_kernels();
    workspace.open("t.mlir", "backend.wait\nkern.load\n%a = arth.constant 1 : i32");
    let errors = workspace.errors("t.mlir");
    assert!(errors.lines().count() == 1 && errors.contains("`arth'"), "{errors}");

    let snapshot = workspace.host.snapshot();
    let hints = AnyFile::new(&snapshot, &workspace.path("t.mlir")).diagnostics(mlir_workspace::Level::Hint);
    assert!(workspace.describe(hints).contains("'backend.wait' is not checked"));
    drop(snapshot);

    let start = "backend.wait\n".len();
    workspace.host.edit(&workspace.path("t.mlir"), (start..start).into(), "// ");
    assert!(workspace.errors("t.mlir").contains("`backend'"));
}

#[test]
fn upstream_ops_may_be_newer_but_those_of_a_package_are_exact() {
    let intrinsic = r#"def Mix : Op<chip_Dialect, "mix"> {
        let arguments = (ins Any:$a, Any:$b); let assemblyFormat = "$a `,` $b attr-dict `:` type($a) `,` type($b)"; }"#;
    let mut workspace = Workspace::new(&[
        (mlir_workspace::CONFIG_FILE, "include = ['.llvm']"),
        (".llvm/mlir/IR/OpBase.td", ""),
        (".llvm/mlir/Chip.td", &(tablegen("chip", &[]) + intrinsic)),
    ]);
    install(&workspace, ".venv", "kernels", &[("include/Kern.td", &tablegen("kern", &["load"]))]);
    workspace.open("t.mlir", "%a = arith.constant 1 : i32\nchip.mix %a, 0 : i32\nchip.fence\nkern.fence");
    assert_eq!(workspace.errors("t.mlir"), "error: custom op 'kern.fence' is unknown\n");
}

#[test]
fn generated_bindings_show_that_a_package_has_a_dialect() {
    let mut workspace = Workspace::new(&[]);
    install(&workspace, ".venv", "compiler", &[("dialects/_device_ops_gen.py", "")]);
    workspace.open("theirs.mlir", "device.wait\nbackend.fence\n%a = arth.constant 1 : i32");
    let errors = workspace.errors("theirs.mlir");
    assert!(errors.lines().count() == 1 && errors.contains("`arth'"), "{errors}");

    workspace.open("other.mlir", "backend.fence");
    assert!(workspace.errors("other.mlir").contains("`backend'"));
}
