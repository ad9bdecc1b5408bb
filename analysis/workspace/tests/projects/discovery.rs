use expect_test::expect;

use super::*;
use mlir_workspace::Position;

#[test]
fn each_language_is_found() {
    let a = tablegen("a", &["x"]);
    let b = irdl("b", "x");
    let c = python("c", "x");
    let workspace = Workspace::new(&[("lib/A.td", &a), ("defs/b.mlir", &b), ("tools/c.py", &c)]);
    for dialect in ["a", "b", "c"] {
        assert!(workspace.knows("test/t.mlir", &format!("{dialect}.x")));
        assert!(!workspace.knows("test/t.mlir", &format!("{dialect}.y")));
    }
}

#[test]
fn a_file_of_built_in_dialects_loads_nothing() {
    let ir = "%0 = arith.constant 1 : i32\n%1 = llvm.add %0, %0 : i32";
    let workspace = Workspace::new(&[("A.td", &tablegen("a", &["x"])), ("t.mlir", ir)]);
    assert_eq!((workspace.errors("t.mlir"), workspace.loads()), (String::new(), Vec::new()));
}

#[test]
fn a_dialect_is_the_union_of_its_roots_and_fragments() {
    let base = tablegen("a", &[]) + "class A_Op<string name> : Op<a_Dialect, name>;";
    let workspace = Workspace::new(&[
        ("lib/A/Dialect.td", &base),
        ("lib/A/Ops.td", "include \"lib/A/Dialect.td\"\ninclude \"Fragment.td\""),
        ("lib/A/Fragment.td", "def X : A_Op<\"x\">;"),
        ("plugin/Classes.td", "include \"A/Dialect.td\"\nmulticlass Both { def Y : A_Op<\"y\">; }"),
        ("plugin/Ops.td", "include \"Classes.td\"\ndefm Plugin : Both;"),
    ]);
    assert_eq!(["a.x", "a.y", "a.z"].map(|op| workspace.knows("t.mlir", op)), [true, true, false]);
    assert_eq!(workspace.errors("lib/A/Fragment.td"), "");
}

#[test]
fn a_name_that_must_be_evaluated_is_found() {
    let source = "include \"ods/Base.td\"\nclass Ours<string own> : Dialect { let name = \"our_\" # own; }\n\
                  def A : Ours<\"a\">;\ndef X : Op<A, \"x\">;";
    assert!(Workspace::new(&[("A.td", source)]).knows("t.mlir", "our_a.x"));
}

#[test]
fn of_two_definitions_the_nearer_wins_and_a_named_one_wins_everywhere() {
    let left = tablegen("a", &["left"]);
    let right = tablegen("a", &["right"]);
    let mut workspace = Workspace::new(&[("left/lib/A.td", &left), ("right/lib/A.td", &right)]);
    let known = |workspace: &Workspace, file| ["a.left", "a.right"].map(|op| workspace.knows(file, op));
    assert_eq!(known(&workspace, "left/test/t.mlir"), [true, false]);
    assert_eq!(known(&workspace, "right/test/t.mlir"), [false, true]);
    let entry = workspace.host.snapshot().dialect_entry(&workspace.path("left"), "a");
    assert_eq!(
        [entry.sources, entry.unused_sources],
        ["left/lib/A.td", "right/lib/A.td"].map(|name| [workspace.path(name)])
    );

    let named = vec![workspace.path("right/lib/A.td")];
    workspace.host.set_options(|options| options.dialects = named);
    assert_eq!(known(&workspace, "left/test/t.mlir"), [false, true]);
}

#[test]
fn the_root_on_the_command_line_is_marked_or_given_and_a_lone_file_sees_its_folder() {
    let mut workspace = Workspace::new(&[("p/a.irdl", &irdl("a", "x")), ("p/below/b.irdl", &irdl("b", "x"))]);
    let known = |workspace: &Workspace, file| ["a.x", "b.x"].map(|op| workspace.knows(file, op));
    workspace.host.set_options(|options| *options = Options::default());
    assert_eq!(known(&workspace, "p/t.mlir"), [true, false]);
    assert_eq!(known(&workspace, "p/test/t.mlir"), [false, false]);

    workspace.write("p/.git/HEAD", "");
    workspace.host.changed_on_disk(&[workspace.path("p")], true);
    assert_eq!(known(&workspace, "p/test/t.mlir"), [true, true]);
}

#[test]
fn ignored_files_and_tests_are_passed_over_unless_a_run_line_names_them() {
    let workspace = Workspace::new(&[
        (".gitignore", "build/"),
        ("build/a.irdl.mlir", &irdl("a", "x")),
        ("test/B.td", &format!("// RUN: tblgen %s\n{}", tablegen("b", &["x"]))),
        ("t.mlir", &format!("// RUN: opt --irdl-file=%S/build/a.irdl.mlir %s\n{}", generic("a.x"))),
    ]);
    assert_eq!(["a.x", "b.x"].map(|op| workspace.knows("t.mlir", op)), [false, false]);
    assert_eq!(workspace.errors("t.mlir"), "");
}

#[test]
fn the_headers_of_a_package_that_is_unpacked_in_the_project_are_not_the_projects() {
    let workspace = Workspace::new(&[
        ("tools/share/mlir-analyzer/llvm-22/include/A.td", &tablegen("a", &["x"])),
        ("tools/share/other/B.td", &tablegen("b", &["x"])),
    ]);
    assert_eq!(["a.x", "b.x"].map(|op| workspace.knows("t.mlir", op)), [false, true]);
}

#[test]
fn a_fragment_is_read_within_a_file_that_lacks_an_include() {
    let workspace = Workspace::new(&[
        ("A.td", &(tablegen("a", &[]) + "include \"Gone.td\"\ninclude \"Fragment.td\"")),
        ("Fragment.td", "def More { int size = !size(a_Dialect.name); }"),
    ]);
    assert_eq!(workspace.errors("Fragment.td"), "");
}

#[test]
fn a_build_says_which_of_two_includes_is_meant() {
    let ops = |op| format!("def X : Op<a_Dialect, \"{op}\">;");
    let workspace = Workspace::new(&[
        (".gitignore", "build/"),
        ("A.td", &(tablegen("a", &[]) + "include \"Generated.td\"")),
        ("stale/Generated.td", &ops("stale")),
        ("build/gen/Generated.td", &ops("fresh")),
    ]);
    let commands =
        format!("--- !FileInfo:\n  filepath: \"A.td\"\n  includes: \"{}\"\n", workspace.path("build/gen").display());
    workspace.write("build/tablegen_compile_commands.yml", commands);
    assert_eq!(["a.fresh", "a.stale"].map(|op| workspace.knows("t.mlir", op)), [true, false]);
}

#[test]
fn an_include_beside_the_file_wins_over_a_namesake_below() {
    let ops = |op| format!("def X : Op<a_Dialect, \"{op}\">;");
    let workspace = Workspace::new(&[
        ("a/A.td", &(tablegen("a", &[]) + "include \"Ops.td\"")),
        ("a/Ops.td", &ops("beside")),
        ("a/Below/Ops.td", &ops("below")),
    ]);
    assert_eq!(["a.beside", "a.below"].map(|op| workspace.knows("t.mlir", op)), [true, false]);
}

#[test]
fn what_a_project_may_mean_otherwise_is_no_error() {
    let launch = "def region; class Region; def AnyRegion : Region;
        def Launch : Op<a_Dialect, \"launch\"> { dag regions = (region AnyRegion:$body); let hasCustomAssemblyFormat = 1; }";
    let workspace = Workspace::new(&[
        ("A.td", &(tablegen("a", &[]) + launch)),
        ("elided.mlir", "%token = a.launch (%x) in (%size = %x)"),
        ("older.mlir", "%0 = arith.constant 1 : i32\n%1 = arith.addi %0, %0 : i32 %0, %0 : i32"),
    ]);
    assert_eq!(workspace.errors("elided.mlir") + &workspace.errors("older.mlir"), "");
}

#[test]
fn a_file_that_cannot_reach_its_dialect_is_named() {
    let workspace = Workspace::new(&[
        ("A.td", &tablegen("a", &["known"])),
        ("More.td", "include \"Aa.td\"\ndef More : Op<a_Dialect, \"more\">;"),
        ("t.mlir", "a.more : !a.type"),
    ]);
    let errors = workspace.errors("t.mlir");
    assert!(errors.starts_with("warning") && errors.contains("More.td:1") && errors.lines().count() == 1, "{errors}");
}

#[test]
fn a_hover_says_that_an_upstream_verifier_runs_in_part() {
    let tosa = r#"def Tosa : Dialect { let name = "tosa"; string cppNamespace = "mlir::tosa"; }
        def Tile : Op<Tosa, "tile"> { let assemblyFormat = "attr-dict"; bit hasVerifier = 1; }"#;
    let headers = "third_party/llvm-project/mlir/include/mlir";
    let workspace = Workspace::new(&[
        (&format!("{headers}/IR/OpBase.td"), BASE),
        (&format!("{headers}/Dialect/Tosa.td"), &format!("include \"mlir/IR/OpBase.td\"\n{tosa}")),
        ("t.mlir", "tosa.tile"),
    ]);
    let snapshot = workspace.host.snapshot();
    let (_, hover) = Document::of_file(&snapshot, &workspace.path("t.mlir")).hover(0).unwrap();
    assert!(hover.contains("`hasVerifier`: C++, some of whose checks are made here"), "{hover}");
}

#[test]
fn the_workspaces_own_headers_win_and_keep_the_hooks_that_fit() {
    let headers = "third_party/llvm-project/mlir/include/mlir";
    let arith = r#"include "mlir/IR/OpBase.td"
        def Arith : Dialect { let name = "arith"; }
        def AndI : Op<Arith, "andi"> {
          let arguments = (ins Any:$lhs, Any:$rhs); let results = (outs Any:$result); let hasFolder = 1;
        }
        def OrI : Op<Arith, "ori"> { let assemblyFormat = "`changed` attr-dict"; let hasFolder = 1; }"#;
    let ir = "%0 = arith.constant 1 : i32\n%1 = arith.andi %0, %0 : i32\narith.ori changed";
    let workspace = Workspace::new(&[
        (&format!("{headers}/IR/OpBase.td"), BASE),
        (&format!("{headers}/Dialect/Arith.td"), arith),
        ("t.mlir", ir),
    ]);
    assert_eq!((workspace.errors("t.mlir"), workspace.loads()), (String::new(), vec!["the arith dialect".to_owned()]));
    let snapshot = workspace.host.snapshot();
    let hover =
        |op| Document::of_file(&snapshot, &workspace.path("t.mlir")).hover(ir.find(op).unwrap() as u32).unwrap().1;
    assert!(hover("andi").contains("`hasFolder`: a built-in version runs here"), "{}", hover("andi"));
    assert!(hover("ori").contains("`hasFolder`: C++, which does not run here"), "{}", hover("ori"));
}

#[test]
fn headers_are_found_in_a_python_environment_of_any_system() {
    for packages in [".venv/lib/python3.12/site-packages", ".venv/Lib/site-packages"] {
        let headers = format!("{packages}/mlir/include/mlir");
        let workspace = Workspace::new(&[
            (&format!("{headers}/IR/OpBase.td"), BASE),
            (&format!("{headers}/A.td"), &tablegen("a", &["x"]).replace("ods/Base.td", "mlir/IR/OpBase.td")),
        ]);
        assert!(workspace.knows("t.mlir", "a.x"), "{packages}");
    }
}

#[test]
fn a_missing_dialect_says_what_would_bring_it() {
    let workspace = Workspace::new(&[
        ("llvm/mlir/include/mlir/IR/OpBase.td", BASE),
        ("A.td", &tablegen("a", &["x"]).replace("ods/Base.td", "gone/Base.td")),
        ("B.td", &(tablegen("b", &["x"]) + "include \"Generated.td\"")),
        ("t.mlir", &["a.x", "a.x", "b.x", "b.generated", "tosa.abs"].map(generic).concat()),
    ]);
    expect![[r#"
        error: unregistered dialect 'a': A.td:1 includes "gone/Base.td", which is not found; name the folder that holds it with -I or under `include` in mlir-analyzer.toml
        error: unregistered dialect 'tosa': it is an upstream dialect, but the MLIR headers in ROOT/llvm/mlir/include do not have it
        warning: the b dialect is checked only in part: B.td:4 includes "Generated.td", which is not found; name the folder that holds it with -I or under `include` in mlir-analyzer.toml
        warning: cannot find "gone/Base.td": name the folder that holds it with -I or under `include` in mlir-analyzer.toml
    "#]].assert_eq(&(workspace.errors("t.mlir") + &workspace.errors("A.td")));
}

#[test]
fn definition_files_get_their_own_errors() {
    let format = "def Y : Op<a_Dialect, \"y\"> { let assemblyFormat = \"$nothing attr-dict\"; }";
    let workspace = Workspace::new(&[
        ("A.td", &(tablegen("a", &["x"]) + format + "def Again : Op<a_Dialect, \"x\">;")),
        ("B.td", &(tablegen("b", &[]) + "def X : Nothing;")),
        ("Cycle.td", "include \"Cycle.td\""),
    ]);
    expect![[r#"
        error: the op 'a.x' is already defined
        error: expected variable to refer to an argument, region, result, or successor, but 'nothing' is none
        error: there is no class 'Nothing'
        error: 'ROOT/Cycle.td' includes itself, with no guard
    "#]]
    .assert_eq(&["A.td", "B.td", "Cycle.td"].map(|name| workspace.errors(name)).concat());
}

#[test]
fn definitions_and_uses_lead_to_each_other_in_any_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let definitions =
        [("A.td", tablegen("a", &["x"]), "a_x"), ("a.mlir", irdl("a", "x"), "@x"), ("a.py", python("a", "x"), "O")];
    for (encode, (name, text, spelled)) in
        encodings.iter().flat_map(|encode| definitions.iter().map(move |it| (encode, it)))
    {
        let workspace = Workspace::new(&[("t.mlir", &generic("a.x"))]);
        workspace.write(name, encode(text));
        assert_eq!(workspace.errors("t.mlir") + &workspace.errors(name), "");
        let snapshot = workspace.host.snapshot();
        let place = Document::of_file(&snapshot, &workspace.path("t.mlir")).definition(2).unwrap();
        let Position::Span(span) = place.at else { panic!("{place:?}") };
        assert_eq!((&place.path, &*workspace.text_at(&place.path, span)), (&workspace.path(name), *spelled));
        assert_eq!(snapshot.defined_at(&place.path, span.start), Some("a.x"));
    }
}

#[test]
#[expect(clippy::disallowed_methods, reason = "it looks at the real disk")]
fn python_is_never_run() {
    let workspace = Workspace::new(&[]);
    let witness = workspace.path("it ran");
    workspace.write("a.py", format!("open({witness:?}, 'w').close()\n{}", python("a", "x")));
    assert!(workspace.knows("t.mlir", "a.x"));
    assert_eq!(workspace.errors("a.py"), "");
    assert!(!witness.exists());
}

#[test]
fn python_files_that_import_each_other_make_one_dialect() {
    let more = "from .base import D\nclass More(D.Operation, name=\"y\"): pass\n";
    let workspace = Workspace::new(&[("a/base.py", &python("a", "x")), ("a/more.py", more)]);
    assert_eq!(["a.x", "a.y", "a.z"].map(|op| workspace.knows("t.mlir", op)), [true, true, false]);
}

#[test]
fn a_dialect_is_found_however_its_declaration_is_written() {
    let plain = tablegen("shop", &["buy"]);
    for text in [
        format!("/* old /* inner */ class Old is gone */\n{plain}"),
        plain.replace(": Dialect {", ": // Here it is.\n  Dialect {").replace("shop_Dialect", "Shop"),
        plain.replace(
            "let name = \"shop\";",
            "\n#ifdef OLD\nlet name = \"old\";\n#else\nlet name = \"shop\";\n#endif\n",
        ),
        plain.replace(": Dialect {", ": Mine {").replace("ods/Base.td", "Mine.td"),
    ] {
        let mine = "include \"ods/Base.td\"\nclass Mine : Dialect;";
        assert!(Workspace::new(&[("Shop.td", &text), ("Mine.td", mine)]).knows("a.mlir", "shop.buy"), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_reached_through_a_link_is_the_same_file() {
    let ops = "include \"Shop/Dialect.td\"\ndef Sell : Op<shop_Dialect, \"sell\">;";
    let dialect = tablegen("shop", &["buy"]);
    let files =
        [("src/Shop/Dialect.td", &*dialect), ("src/Shop/Ops.td", ops), ("mlir-analyzer.toml", "include = ['inc']")];
    let mut workspace = Workspace::new(&files);
    std::os::unix::fs::symlink("src", workspace.path("inc")).unwrap();
    std::os::unix::fs::symlink("src/Shop/Dialect.td", workspace.path("Dialect.td")).unwrap();
    assert!(workspace.knows("a.mlir", "shop.sell"));
    workspace.open("Dialect.td", &dialect);
    assert!(workspace.knows("a.mlir", "shop.sell"));
}

#[test]
fn a_python_package_is_read_as_one() {
    let op =
        |import: &str, name: &str| format!("from {import} import D\nclass S(D.Operation, name=\"{name}\"): pass\n");
    let workspace = Workspace::new(&[
        ("bank/dialect.py", &python("bank", "save")),
        ("bank/ops.py", &op(".dialect", "lend")),
        ("shop/__init__.py", "from .dialect import D\nfrom . import (\n  ops,\n)\n"),
        ("shop/dialect.py", &python("shop", "buy")),
        ("shop/ops.py", &op(".", "sell")),
        ("shop/more/ops.py", &op("..", "rent")),
    ]);
    let known =
        ["bank.lend", "shop.sell", "shop.rent", "shop.lend", "bank.sell"].map(|op| workspace.knows("a.mlir", op));
    assert_eq!(known, [true, true, true, false, false]);
}

#[test]
fn a_record_that_is_only_named_like_a_dialect_is_none() {
    let page = "class Page { string name; }\ndef ShopDialect : Page { let name = \"shop\"; }";
    assert!(Workspace::new(&[("Docs.td", page), ("Shop.td", &tablegen("shop", &["buy"]))]).knows("a.mlir", "shop.buy"));
}

#[test]
fn opening_an_ignored_definition_changes_nothing() {
    let current = tablegen("shop", &["buy"]);
    let outdated = tablegen("shop", &["rent"]);
    let mut workspace =
        Workspace::new(&[("src/Shop.td", &current), ("build/Old.td", &outdated), (".gitignore", "build")]);
    workspace.open("build/Old.td", &outdated);
    assert!(workspace.knows("a.mlir", "shop.buy"));
    workspace.write("src/New.td", tablegen("bank", &["lend"]));
    workspace.open("src/New.td", &tablegen("bank", &["lend"]));
    assert!(workspace.knows("a.mlir", "bank.lend"));
}
