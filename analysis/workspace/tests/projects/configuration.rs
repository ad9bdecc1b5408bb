use expect_test::expect;

use super::*;
use mlir_workspace::CONFIG_FILE;

const PARSED_IN_CPP: &str = r#"include "ods/Base.td"
    def A : Dialect { let name = "a"; }
    class Unary<string name> : Op<A, name> { let arguments = (ins Any:$input); }
    class InCpp<string name> : Unary<name> { let hasCustomAssemblyFormat = 1; }
    def X : InCpp<"x">;
    def Y : InCpp<"y">;
    def Z : Unary<"z"> { let assemblyFormat = "custom<Typed>($input, type($input)) attr-dict"; }"#;

#[test]
fn paths_and_excludes_win_over_discovery() {
    let config = "dialects = ['.hidden/A.td']\ninclude = ['.hidden/more']\nexclude = ['old/']";
    let workspace = Workspace::new(&[
        (CONFIG_FILE, config),
        ("A.td", &tablegen("a", &["found"])),
        (".hidden/A.td", &(tablegen("a", &[]) + "include \"Ops.td\"")),
        (".hidden/more/Ops.td", "def X : Op<a_Dialect, \"named\">;"),
        ("old/B.td", &tablegen("b", &["x"])),
        ("old/t.mlir", ""),
    ]);
    assert_eq!(["a.named", "a.found", "b.x"].map(|op| workspace.knows("t.mlir", op)), [true, false, false]);
    assert_eq!(workspace.host.snapshot().ir_files(workspace.folder.path()).count(), 0);
}

#[test]
fn each_fault_is_named_at_its_place() {
    let faults = |config: &str| {
        let workspace = Workspace::new(&[(CONFIG_FILE, config), ("A.td", PARSED_IN_CPP)]);
        let found = workspace.host.snapshot().config_diagnostics(&workspace.path(CONFIG_FILE));
        let line = |fault: Diagnostic| format!("{} {}", &config[fault.span.range()], workspace.describe(vec![fault]));
        found.into_iter().map(line).collect::<String>()
    };
    let configs = [
        "includes = []",
        "include = 'a'",
        "include = ['gone']\ndialects = ['Gone.td']\npatterns = ['gone.mlir']",
        "exclude = ['[z-a]']",
        "severity.unused-valeu = 'error'",
        "severity.unused-value = 'fatal'",
        "pipelines = ['cze']",
        "canonicalize = { max-iterations = 'many' }",
        "[assembly-format]\nop.'a.x' = '$nothing attr-dict'\nclass.Nowhere = 'attr-dict'",
    ];
    expect![[r#"
        includes error: unknown field `includes`, expected one of `dialects`, `include`, `llvm`, `exclude`, `ir-extensions`, `allow-unregistered`, `severity`, `assembly-format`, `canonicalize`, `pipelines`, `passes`, `patterns`
        'a' error: invalid type: string "a", expected a sequence
        'Gone.td' error: there is no file or folder ROOT/Gone.td
        'gone' error: there is no folder ROOT/gone
        'gone.mlir' error: there is no file ROOT/gone.mlir
        '[z-a]' error: error parsing glob '[z-a]': invalid range; 'z' > 'a'
        unused-valeu error: there is no diagnostic code 'unused-valeu'; did you mean 'unused-value'?
        'fatal' error: unknown variant `fatal`, expected one of `allow`, `hint`, `warning`, `error`
        'cze' error: 'cze' does not refer to a registered pass or pass pipeline; did you mean 'cse'?
        { max-iterations = 'many' } error: canonicalize: 'many' is no value for max-iterations: expected a count, or -1
        'a.x' error: for 'a.x': expected variable to refer to an argument, region, result, or successor, but 'nothing' is none
        Nowhere error: no loaded op takes the format for 'Nowhere': it names no op, C++-parsed class or directive
    "#]].assert_eq(&configs.map(faults).concat());
}

#[test]
fn formats_are_supplied_for_ops_classes_and_directives() {
    let ir = "%0 = arith.constant 1 : i32\na.x of %0 : i32\na.y %0 : i32\na.z %0 as i32\n";
    let mut workspace = Workspace::new(&[("A.td", PARSED_IN_CPP), ("t.mlir", ir)]);
    let opaque = |workspace: &Workspace| {
        let ops = Document::of_file(&workspace.host.snapshot(), &workspace.path("t.mlir")).opaque_ops();
        ops.into_iter().map(|op| format!("{}: {}\n", op.name, op.reason)).collect::<String>()
    };
    expect![[r#"
        a.x: its syntax is written in C++, and this use does not fit our guess at it
        a.y: its syntax is written in C++, and this use does not fit our guess at it
        a.z: custom<Typed> is written in C++
    "#]]
    .assert_eq(&opaque(&workspace));
    let config = "[assembly-format]
        op.'a.x' = '`of` $input attr-dict `:` type($input)'
        class.InCpp = '$input attr-dict `:` type($input)'
        directive.Typed = '$0 `as` $1'";
    workspace.open(CONFIG_FILE, config);
    assert_eq!(opaque(&workspace) + &workspace.errors("t.mlir") + &workspace.errors(CONFIG_FILE), "");
    workspace.replace("t.mlir", "as i32", "as i64");
    assert!(workspace.errors("t.mlir").contains("i64"));
}

#[test]
fn a_missing_registration_is_mended_in_the_configuration() {
    let fixed = |config: Option<&str>, title: &str| {
        let mut workspace =
            Workspace::new(&[(".gitignore", "build"), ("build/a.irdl", &irdl("a", "x")), ("t.mlir", &generic("a.x"))]);
        config.iter().for_each(|config| workspace.write(CONFIG_FILE, config));
        let snapshot = workspace.host.snapshot();
        let at = Span::empty(2);
        let document = Document::of_file(&snapshot, &workspace.path("t.mlir"));
        let action = document.actions(at).into_iter().find(|action| action.title.starts_with(title)).unwrap();
        let change = document.resolve_action(at, &action.id).unwrap().other_file.unwrap();
        assert_eq!((change.path, change.is_new), (workspace.path(CONFIG_FILE), config.is_none()));
        drop(document);
        drop(snapshot);
        let text = mlir_ide::apply(config.unwrap_or_default(), 0, &[change.edit]);
        workspace.open(CONFIG_FILE, &text);
        assert_eq!(workspace.errors("t.mlir") + &workspace.errors(CONFIG_FILE), "");
        text
    };
    assert_eq!(fixed(None, "Use the definition"), "dialects = [\"build/a.irdl\"]\n");
    assert_eq!(fixed(Some("[severity]\r\n"), "Allow"), "allow-unregistered = [\"a\"]\r\n[severity]\r\n");
    assert_eq!(fixed(Some("allow-unregistered = []"), "Allow"), "allow-unregistered = [\"a\"]");
    assert_eq!(
        fixed(Some("allow-unregistered = ['b', # why\n]"), "Allow"),
        "allow-unregistered = ['b', \"a\", # why\n]"
    );
}
