//! These read MLIR's own `.td` files.

mod checks;
mod headers;
mod support;

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;

use expect_test::expect;
use headers::{Files, installed};
use mlir_core::def::{Dialect, Dialects, Effects, OpDef, Traits, ValueDef};
use mlir_core::{Attr, Module, Version};
use mlir_dialects::Builtins;
use mlir_import::ods::Ods;
use mlir_import::{Declares, Precedence, overlay};
use mlir_syntax::{Availability, ModuleText, NewerAttributes, PrintOptions};
use mlir_tablegen::SourceFile;
use support::{Loaded, unchecked_ops};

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
    let ods = installed();
    let mut differences = Vec::new();
    for name in Builtins.names().into_iter().filter(|name| !["stablehlo", "chlo", "sdy"].contains(name)) {
        let builtin = Builtins.get(name).unwrap();
        let imported = ods.dialect(name).unwrap();
        let missing = imported.ops.keys().filter(|op| !builtin.has_unlisted_ops && !builtin.ops.contains_key(*op));
        differences.extend(missing.map(|op| format!("{op} is not built in")));
        let params = |dialect: &Dialect| dialect.types.keys().chain(dialect.attrs.keys()).copied().collect::<Vec<_>>();
        let missing =
            params(&imported).into_iter().filter(|own| !builtin.has_unlisted_params && !params(&builtin).contains(own));
        if name != "builtin" {
            differences.extend(missing.map(|param| format!("{param} is not built in")));
        }
        let joined = overlay(&builtin, imported.clone(), Precedence::Headers);
        // MLIR defines those two in C++ alone.
        for (op, own) in builtin.ops.iter().filter(|(op, _)| !["affine.dma_start", "affine.dma_wait"].contains(op)) {
            if own.get().is_some_and(|Availability(versions)| !versions.contains(Version::BUILT_IN)) {
                assert!(!imported.ops.contains_key(op), "{op} is in LLVM 22");
                continue;
            }
            let Some(theirs) = imported.ops.get(op) else {
                differences.push(format!("{op} is not installed"));
                continue;
            };
            let own = facts(own, theirs);
            let theirs = facts(theirs, theirs);
            differences
                .extend(own.iter().zip(&theirs).filter(|(a, b)| a != b).map(|(a, b)| format!("{op}: {a} is not {b}")));
            assert!(joined.ops[op].docs.origin.is_some());
        }
    }
    differences.sort();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// What must be the same in both. ODS may leave a value or a region without a name.
fn facts(def: &OpDef, installed: &OpDef) -> [String; 6] {
    let values = |own: &[ValueDef], theirs: &[ValueDef]| {
        let is_named = |index: usize| theirs.get(index).is_none_or(|value| !value.name.is_empty());
        let all = own.iter().enumerate().map(|(index, value)| (is_named(index).then_some(value.name), value.arity));
        format!("{:?}", all.collect::<Vec<_>>())
    };
    let is_newer = |name| def.get().is_some_and(|NewerAttributes(newer)| newer.contains(&name));
    let attrs = def.attrs.iter().filter(|attr| !is_newer(attr.name));
    let attrs = attrs.map(|attr| (attr.name, attr.optional || attr.default.is_some()));
    // Ours may know more of effects, which upstream often computes in C++.
    let unchecked = Traits::PURE | Traits::RECURSIVE_EFFECTS | Traits::RECURSIVELY_SPECULATABLE;
    [
        values(&def.operands, &installed.operands),
        values(&def.results, &installed.results),
        format!("{:?}", attrs.collect::<std::collections::BTreeMap<_, _>>()),
        format!("regions {:?}", def.regions.iter().map(|region| region.variadic).collect::<Vec<_>>()),
        format!("{:?}", def.successors),
        format!("{:?}", def.traits - unchecked),
    ]
}

/// The built-in dialects, and all the others in MLIR's headers.
fn upstream() -> Loaded {
    let ods = installed();
    let load = |name| match (Builtins.get(name), ods.dialect(name).unwrap()) {
        (Some(builtin), imported) => overlay(&builtin, imported, Precedence::Builtin),
        (None, imported) => imported,
    };
    Loaded(ods.names().map(|name| Arc::new(load(name))).collect())
}

fn parse_checked(text: &str, dialects: &Loaded) -> Module {
    let module = Module::parse(text, dialects).unwrap_or_else(|errors| panic!("{text}\n{errors:#?}"));
    assert_eq!(unchecked_ops(&module), [""; 0], "in\n{text}");
    module
}

const GENERIC: PrintOptions = PrintOptions {
    generic: true,
    locations: false,
    local_scope: false,
    versions: mlir_core::Versions::only(mlir_core::Version::BUILT_IN),
};

#[test]
#[ignore = "needs LLVM 22"]
fn hooks_read_and_print_upstream_dialects_as_mlir_opt_does() {
    let dialects = upstream();
    for case in include_str!("upstream.mlir").split("// -----") {
        let generic = mlir_opt(case, true);
        assert_eq!(mlir_opt(&parse_checked(case, &dialects).print(GENERIC), true), generic);
        let custom = parse_checked(&generic, &dialects).print(PrintOptions::default());
        assert_eq!(mlir_opt(&custom, true), generic);
        if !case.contains("We print this in generic form") {
            assert_eq!(custom.trim(), mlir_opt(case, false).trim());
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn an_attribute_on_any_upstream_op_survives_printing() {
    let dialects = upstream();
    for name in ["team.owner", "team.needs quotes"] {
        for case in include_str!("upstream.mlir").split("// -----") {
            let mut module = parse_checked(case, &dialects);
            let mut ops = Vec::new();
            module.ir.op(module.root).walk(&mut |op| ops.push(op.id));
            for op in ops {
                module.ir.set_attr(op, name, Some(Attr::i64(1)));
            }
            let custom = module.print(PrintOptions::default());
            assert_eq!(mlir_opt(&custom, true), mlir_opt(&module.print(GENERIC), true), "{custom}");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn what_a_custom_form_cannot_hold_is_printed_in_generic_form() {
    let dialects = upstream();
    for case in include_str!("inexpressible.mlir").split("// -----") {
        let printed = parse_checked(case, &dialects).print(PrintOptions::default());
        assert_eq!(mlir_opt(&printed, true), mlir_opt(case, true), "{printed}");
    }
}

fn mlir_opt(text: &str, generic: bool) -> String {
    let mut command = Command::new("mlir-opt-22");
    command.args(generic.then_some("--mlir-print-op-generic")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{text}");
    String::from_utf8(output.stdout).unwrap()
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
    assert_eq!(toy().run_with_unchecked(&text, &["toy.secret"]).unwrap().trim(), text);
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_format_is_used_only_where_it_holds_the_op() {
    let (ods, _) = toy_with(
        r#"
        def Rider : Toy_Op<"rider"> {
          let arguments = (ins Optional<I32>:$x, OptionalAttr<I64Attr>:$step);
          let assemblyFormat = "(`from` $x^ `by` $step)? attr-dict";
        }
        def Two : Toy_Op<"two", [AttrSizedOperandSegments]> {
          let arguments = (ins Optional<I32>:$x, Optional<I32>:$y);
          let assemblyFormat = "($x^)? ($y^)? attr-dict";
        }
        def List : Toy_Op<"list"> {
          let arguments = (ins Variadic<AnyType>:$all);
          let assemblyFormat = "$all attr-dict `:` type($all)";
        }
        def Body : Toy_Op<"body", [NoTerminator]> {
          let regions = (region AnyRegion:$body);
          let assemblyFormat = "($body^)? attr-dict";
        }"#,
    );
    let toy = Loaded(vec![Arc::new(ods.dialect("toy").unwrap())]);
    let held = ["toy.rider from %0#0 by 2", "toy.rider", "toy.two %0#0", "toy.list %0#0 : i32", "toy.body"];
    let not_held = [
        r#""toy.rider"() <{step = 2 : i64}> : () -> ()"#,
        r#""toy.rider"(%0#0) : (i32) -> ()"#,
        r#""toy.two"(%0#0) <{operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> ()"#,
        r#""toy.list"() : () -> ()"#,
        "\"toy.body\"() ({\n  }) {team.owner} : () -> ()",
    ];
    for op in held.into_iter().chain(not_held) {
        let printed = toy.run(&format!("{VALUES}\n{op}")).unwrap();
        assert!(printed.contains(&format!("\n  {op}")), "{printed}");
    }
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
    let add = toy.op("toy.add").unwrap();
    let store = toy.op("toy.store").unwrap();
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
    assert_eq!(
        Loaded(vec![Arc::new(ods.dialect("toy").unwrap())]).verdicts(VALUES, cases),
        "unchecked: toy.bad\nunchecked: toy.bad\nunchecked: toy.lost\n"
    );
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
    for op in ["%a = stablehlo.slice %0#0 [0:1] : (f32) -> f32", "%a = torch.aten.mul %0#0, %0#0 : i32, f32 -> f32"] {
        assert!(dialects.run(&format!("{VALUES}\n{op}")).unwrap_err().contains("expects different type"), "{op}");
    }
    let misused = "%a = other.constant dense<1> : tensor<i8>\n%b = other.sum %a : (i8) -> i8";
    assert!(dialects.run(misused).unwrap_err().contains("expects different type"));
    assert_eq!(
        dialects.verdicts(VALUES, "%a = torch.aten.mul %0#0 in some newer syntax"),
        "unchecked: torch.aten.mul\n"
    );
}

#[test]
#[ignore = "needs LLVM 22"]
fn what_a_syntax_implies_is_kept() {
    let (ods, _) = toy_with(include_str!("projects.td"));
    let dialects = Loaded(ods.names().map(|name| Arc::new(ods.dialect(name).unwrap())).collect());
    let text = "hw.module @top(in %a : i1, out b : i8) {
      %carry = sv.wire : i8
      %0 = other.sum %a, %carry : i1, i8 -> i8
      %1 = other.sum %a, %carry : i8
    }";
    let printed = expect![[r#"
        module {
          "hw.module"() <{module_type = !hw.modty<input a : i1, output b : i8>, parameters = [], sym_name = "top"}> ({
          ^bb0(%arg0: i1):
            %0 = sv.wire name "carry" : i8
            %1 = "other.sum"(%arg0, %0) : (i1, i8) -> i8
            %2 = other.sum %arg0, %0 : i8
          }) : () -> ()
        }
    "#]];
    printed.assert_eq(&format!("{}\n", dialects.run_with_unchecked(text, &["other.sum"]).unwrap().trim()));
}

/// The built-in dialects, in a project whose LLVM we do not have.
struct Pinned;

impl Dialects for Pinned {
    fn get(&self, name: &str) -> Option<Arc<mlir_core::def::Dialect>> {
        Builtins.get(name)
    }

    fn names(&self) -> Vec<mlir_core::Name> {
        Builtins.names()
    }

    fn may_be_newer(&self, _: &str) -> bool {
        true
    }
}

#[test]
fn a_newer_keyword_is_no_error_but_a_typo_is() {
    let is_valid = |op: &str, dialects: &dyn Dialects| {
        Module::parse(&format!("%a = arith.constant 1 : i32\n{op}"), dialects).is_ok()
    };
    for newer in [
        "%b = arith.addi %a, %a saturating : i32",
        "%b = arith.addi %a, %a : i32 exactly = true",
        "%b = arith.rotate %a : i32",
    ] {
        assert!(is_valid(newer, &Pinned) && !is_valid(newer, &Builtins), "{newer}");
    }
    for typo in ["%b = arith.addi %a, %a i32", "%b = arith.adi %a, %a : i32", "%b = arith.extsi %a : i32 too i64"] {
        assert!(!is_valid(typo, &Pinned), "{typo}");
    }
}

#[test]
fn an_opaque_op_may_imply_a_parent_of_its_own_dialect() {
    let within = |inner: &str| Module::parse(&format!("scf.newer_loop {{\n  {inner}\n}}"), &Pinned).is_ok();
    assert!(within("scf.yield"));
    assert!(!within("func.return"));
}

#[test]
fn an_opaque_op_may_bind_names() {
    let cases = "%b = test.fill %a -> %target as i32\n%b = test.fill %target -> i32";
    let verdicts = Loaded(Vec::new()).verdicts("%a = arith.constant 1 : i32", cases);
    assert!(verdicts.starts_with("ok\nuse of undeclared SSA value name"), "{verdicts}");
}

#[test]
fn an_op_may_follow_an_opaque_one_on_its_line() {
    let line = "%b = test.fill %a %c:2 = test.pair %b loc(unknown) %d = arith.addi %c#1, %b : i32 %e = arith.muli";
    let cases = format!("{line} %d, %d : i32\n{line} %d, %d : i8");
    let verdicts = Loaded(Vec::new()).verdicts("%a = arith.constant 1 : i32", &cases);
    assert!(verdicts.starts_with("ok\nuse of value '%d' expects different type"), "{verdicts}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn what_a_missing_verifier_lets_through_is_printed_whole() {
    let ods = headers::installed();
    let dialects = Loaded(["gpu", "tosa"].map(|name| Arc::new(ods.dialect(name).unwrap())).into());
    let print = |text: &str| Module::parse(text, &dialects).map(|module| module.print(PrintOptions::default()));
    let function = r#""gpu.func"() <{function_type = (i32) -> ()}> ({ gpu.return }) {sym_name = "f"} : () -> ()"#;
    assert!(print(&format!("gpu.module @m {{ {function} }}")).unwrap().contains("\"gpu.func\"()"));
    assert!(print("gpu.module @m { gpu.func @f(i32) { gpu.return } }").is_err());
}
