//! These read MLIR's own `.td` files.

mod support;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use expect_test::expect;
use mlir_core::def::{Dialects, Effects, Traits};
use mlir_dialects::Builtins;
use mlir_import::ods::Ods;
use mlir_import::{Declares, Precedence, overlay};
use mlir_tablegen::{Records, SourceFile, evaluate};
use support::Loaded;

const HEADERS: &str = "/usr/lib/llvm-22/include";

#[derive(Default)]
struct Files(RefCell<HashMap<PathBuf, Option<Arc<SourceFile>>>>);

impl Files {
    fn open(&self, path: PathBuf) -> Option<Arc<SourceFile>> {
        let parse = |path: &PathBuf| Some(SourceFile::parse(path, fs::read_to_string(path).ok()?));
        self.0.borrow_mut().entry(path).or_insert_with_key(parse).clone()
    }

    fn include(&self, path: &str, from: &SourceFile) -> Option<Arc<SourceFile>> {
        self.open(Path::new(HEADERS).join(path)).or_else(|| self.open(from.path().parent()?.join(path)))
    }

    fn evaluate(&self, root: &Arc<SourceFile>) -> Arc<Records> {
        Arc::new(evaluate(root, &|path: &str, from: &SourceFile| self.include(path, from)))
    }
}

fn td_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { td_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "td")).collect()
}

fn installed() -> Ods {
    let files = Files::default();
    let all: Vec<_> =
        td_files(&Path::new(HEADERS).join("mlir")).into_iter().map(|path| files.open(path).unwrap()).collect();
    let included = all.iter().flat_map(|file| file.includes().filter_map(|path| files.include(path, file)));
    let included: HashSet<_> = included.map(|file| file.path().to_owned()).collect();
    Ods::new(all.iter().filter(|file| !included.contains(file.path())).map(|root| files.evaluate(root)).collect())
}

const TOY: &str = include_str!("toy.td");

fn toy_with(more: &str) -> (Ods, String) {
    let text = format!("{TOY}{more}");
    (Ods::new(vec![Files::default().evaluate(&SourceFile::parse("toy.td", &*text))]), text)
}

fn toy() -> Loaded {
    Loaded(vec![Arc::new(toy_with("").0.dialect("toy").unwrap())])
}

const VALUES: &str = r#"%0:4 = "test.values"() : () -> (i32, f32, !toy.box<i32, 4>, tensor<2x3xf32>)"#;

#[test]
#[ignore = "needs LLVM 22"]
fn all_of_upstream_imports_and_every_format_compiles() {
    let ods = installed();
    let ops: usize = ods.names().map(|name| ods.dialect(name).unwrap().ops.len()).sum();
    assert!(ops >= 2633, "{ops}");
    assert_eq!(ods.names().flat_map(|name| ods.check(name)).collect::<Vec<_>>(), []);
}

#[test]
#[ignore = "needs LLVM 22"]
fn built_in_ops_have_the_parts_and_traits_of_the_installed_ones() {
    let (ods, mut differences) = (installed(), Vec::new());
    for builtin in Builtins.names().into_iter().map(|name| Builtins.get(name).unwrap()) {
        let imported = ods.dialect(builtin.name).unwrap();
        let joined = overlay(&builtin, imported.clone(), Precedence::Headers);
        for (name, own, theirs) in
            builtin.ops.iter().filter_map(|(name, own)| Some((name, own, imported.ops.get(name)?)))
        {
            // Ours may know more of effects, which upstream often computes in C++.
            let unchecked = Traits::PURE | Traits::RECURSIVE_EFFECTS | Traits::RECURSIVELY_SPECULATABLE;
            if Arc::ptr_eq(&joined.ops[name], theirs) {
                differences.push(format!("{name} has other parts"));
            } else if !((own.traits ^ theirs.traits) - unchecked).is_empty() {
                differences.push(format!("{name} differs in {:?}", (own.traits ^ theirs.traits) - unchecked));
            }
            assert!(joined.ops[name].docs.origin.is_some());
        }
    }
    differences.sort();
    assert_eq!(differences, Vec::<String>::new());
}

#[test]
#[ignore = "needs LLVM 22"]
fn formats_read_and_print_the_same_text() {
    let ops = [
        "%1 = toy.unbox %0#2 : <i32, 4>",
        "%2 = toy.box %0#0 : i32",
        "%3 = toy.add %0#0, %1 mode <fast, exact> : i32",
        "%4 = toy.add %3, %3 : i32",
        "%5 = toy.compare less %0#3, %0#3 : tensor<2x3xf32>",
        "toy.store %0#0 in %0#2 align 8 : i32, <i32, 4>",
        "toy.scope @inner {",
        "  store %0#0 in %2 : i32, <i32>",
        "}",
        "%6 = toy.secret <<anything>> %0#1",
    ];
    let text = format!("module {{\n  {VALUES}\n{}}}", ops.map(|op| format!("  {op}\n")).concat());
    assert_eq!(toy().run(&text).unwrap().trim(), text);
}

#[test]
#[ignore = "needs LLVM 22"]
fn predicates_are_three_valued() {
    let cases = r#"
        %a = toy.add %0#1, %0#1 : f32
        toy.store %0#0 in %0#2 align 3 : i32, <i32, 4>
        toy.store %0#1 in %0#2 : f32, <i32, 4>
        "test.make"() : () -> !toy.box<index>
        "test.make"() : () -> !toy.bxo<i32>
        toy.done
        toy.picky %0#0 : i32
        toy.picky %0#1 : f32
        toy.picky %0#3 : tensor<2x3xf32>"#;
    expect![[r#"
        'toy.add' op operand #0 must be signless-integer, but got 'f32'
        'toy.store' op attribute 'align' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0
        'toy.store' op failed to verify that the box holds the item
        failed to verify 'item_type': integer or floating-point
        unknown type `bxo` in dialect `toy`; did you mean 'toy.box'?
        'toy.done' op expects parent op 'toy.scope'
        ok
        'toy.picky' op operand #0 must be no float, but got 'f32'
        ok
    "#]].assert_eq(&toy().verdicts(VALUES, cases));
}

#[test]
#[ignore = "needs LLVM 22"]
fn declarations_carry_over() {
    let toy = toy();
    let (add, store) = (toy.op("toy.add").unwrap(), toy.op("toy.store").unwrap());
    assert_eq!(add.traits, Traits::PURE | Traits::COMMUTATIVE);
    assert_eq!(add.get(), Some(&Declares { folder: true, canonicalize_method: true, ..Declares::default() }));
    assert_eq!(add.docs.description, "Adds.\n\n    indented");
    let range = &add.docs.origin.as_ref().unwrap().range;
    assert_eq!(&TOY[range.start as usize..range.end as usize], "Toy_AddOp");
    assert!(matches!(&store.effects, Effects::Listed(effects) if effects.len() == 1));
}

#[test]
#[ignore = "needs LLVM 22"]
fn faults_in_definitions_have_their_place() {
    let (ods, text) = toy_with(
        r#"
        def Again : Toy_Op<"add">;
        def Unknown : Toy_Op<"a"> { let assemblyFormat = [{ $missing attr-dict }]; }
        def Omitted : Toy_Op<"b"> { let arguments = (ins I32:$x); let assemblyFormat = "attr-dict"; }
        def Untyped : Toy_Op<"c"> { let arguments = (ins AnyType:$x); let assemblyFormat = "$x attr-dict"; }
        def Odd : TypeDef<Toy, "T"> { let mnemonic = "t"; let assemblyFormat = "`<` $nope `>`"; }"#,
    );
    let show = |it: mlir_import::Remark| {
        format!("{}: {}\n", &text[it.origin.range.start as usize..it.origin.range.end as usize], it.message)
    };
    expect![[r#"
        Again: the op 'toy.add' is already defined
        $missing: expected variable to refer to an argument, region, result, or successor, but 'missing' is none
        attr-dict: operand #0, named 'x', not found in custom assembly format
        $x attr-dict: type of operand #0, named 'x', is not buildable and a buildable type cannot be inferred
        $nope: toy.t has no parameter named 'nope'
    "#]]
    .assert_eq(&ods.check("toy").into_iter().map(show).collect::<String>());
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_definition_with_errors_makes_no_errors_in_ir() {
    let (ods, _) = toy_with(r#"def Bad : Toy_Op<"bad"> { let arguments = (ins Gone:$x); } def Lost : Gone<"lost">;"#);
    let cases = "toy.bad %0#0\n\"toy.bad\"(%0#0) : (i32) -> ()\ntoy.lost %0#0";
    assert_eq!(Loaded(vec![Arc::new(ods.dialect("toy").unwrap())]).verdicts(VALUES, cases), "ok\nok\nok\n");
}

#[test]
#[ignore = "needs LLVM 22"]
fn hooks_stand_in_for_the_parsers_of_known_projects() {
    let (ods, _) = toy_with(include_str!("projects.td"));
    let dialects = Loaded(ods.names().map(|name| Arc::new(ods.dialect(name).unwrap())).collect());
    let ops = [
        "%1 = stablehlo.constant dense<true> : tensor<2x3xi1>",
        "%2 = stablehlo.select %1, %0#3, %0#3 : tensor<2x3xi1>, tensor<2x3xf32>",
        "%3 = stablehlo.select %1, %0#3, %2 : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>",
        "%4 = stablehlo.slice %2 [0:1, 0:3:2] : (tensor<2x3xf32>) -> tensor<1x2xf32>",
        "%5 = torch.aten.mul %0#0, %0#1 : i32, f32 -> f32",
        "%6 = secret.generic(%5: f32 {level = 1 : i64}) {",
        "^bb0(%arg0: f32):",
        "  secret.yield %arg0 : f32",
        "} -> f32",
        "util.global private @g : f32 = 1 : i32",
    ];
    let text = format!("module {{\n  {VALUES}\n{}}}", ops.map(|op| format!("  {op}\n")).concat());
    assert_eq!(dialects.run(&text).unwrap().trim(), text);
    // An opaque op would print as itself too, but could not see this.
    for op in ["%a = stablehlo.slice %0#0 [0:1] : (f32) -> f32", "%a = torch.aten.mul %0#0, %0#0 : i32, f32 -> f32"] {
        assert!(dialects.run(&format!("{VALUES}\n{op}")).unwrap_err().contains("expects different type"), "{op}");
    }
    assert_eq!(dialects.verdicts(VALUES, "%a = torch.aten.mul %0#0 in some newer syntax"), "ok\n");
}
