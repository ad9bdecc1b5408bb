mod support;

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;

use expect_test::expect;
use mlir_core::Module;
use mlir_dialects::Builtins;
use mlir_import::irdl;
use mlir_syntax::ModuleText;
use support::Loaded;

const SHOP: &str = r##"irdl.dialect @shop {
  irdl.type @box {
    %0 = irdl.is i32
    %1 = irdl.is f32
    %2 = irdl.any_of(%0, %1)
    irdl.parameters(item: %2)
  }
  irdl.type @pair {
    %0 = irdl.any
    %1 = irdl.any
    irdl.parameters(first: %0, second: %1)
  }
  irdl.attribute @tag {
    %0 = irdl.base "#builtin.string"
    irdl.parameters(text: %0)
  }
  irdl.operation @close
  irdl.operation @open {
    %0 = irdl.any
    %1 = irdl.parametric @shop::@box<%0>
    irdl.operands(box: %1)
    irdl.results(item: %0)
  }
  irdl.operation @same {
    %0 = irdl.base "!builtin.integer"
    irdl.operands(all: variadic %0)
    irdl.results(one: optional %0)
  }
  irdl.operation @groups {
    %0 = irdl.any
    %1 = irdl.is i32
    irdl.operands(some: variadic %0, maybe: optional %1)
  }
  irdl.operation @twin {
    %0 = irdl.base @shop::@pair
    %1 = irdl.any
    %2 = irdl.parametric @shop::@pair<%1, %1>
    %3 = irdl.all_of(%0, %2)
    irdl.operands(pair: %3)
  }
  irdl.operation @item {
    %0 = irdl.any
    irdl.operands(value: %0)
    %1 = irdl.base @shop::@tag
    irdl.attributes {"label" = %1, "type" = %0}
  }
  irdl.operation @day {
    %0 = irdl.any
    irdl.operands(value: %0)
    %1 = irdl.region(%0, %0) with size 1
    irdl.regions(body: %1)
  }
}
"##;

const TYPES: [&str; 7] =
    ["i32", "i64", "f32", "!shop.box<i32>", "!shop.box<f32>", "!shop.pair<i32, i32>", "!shop.pair<i32, 1>"];

fn load(text: &str) -> Loaded {
    let module = Module::parse(text, &Builtins).unwrap();
    Loaded(irdl::read(module.ir.op(module.root), &|_| None).into_iter().map(|spec| Arc::new(spec.define())).collect())
}

fn prelude() -> String {
    format!("%v:7 = \"test.values\"() : () -> ({})", TYPES.join(", "))
}

#[test]
fn emitting_gives_the_definition_back() {
    assert_eq!(irdl::emit(&load(SHOP).0[0]), SHOP);
}

#[test]
fn every_built_in_dialect_emits_valid_irdl() {
    use mlir_core::def::Dialects;
    for name in Builtins.names() {
        assert_eq!(load(&irdl::emit(&Builtins.get(name).unwrap())).0[0].name, name);
    }
}

#[test]
fn variables_bind_once() {
    let cases = r#"
        "shop.open"(%v#3) : (!shop.box<i32>) -> i32
        "shop.open"(%v#3) : (!shop.box<i32>) -> f32
        "shop.open"(%v#0) : (i32) -> i32
        "shop.same"(%v#0, %v#1) : (i32, i64) -> ()
        "shop.twin"(%v#6) : (!shop.pair<i32, 1>) -> ()
        "test.make"() : () -> !shop.box<i64>
        "test.make"() : () -> !shop.box
        "shop.item"(%v#0) {label = #shop.tag<"tea">, type = i32} : (i32) -> ()
        "shop.item"(%v#0) {type = i32} : (i32) -> ()
        "shop.day"(%v#0) ({ ^b(%a: i32, %b: i32): "shop.close"() : () -> () }) : (i32) -> ()
        shop.close"#;
    expect![[r#"
        ok
        expected 'i32' but got 'f32'
        expected base type 'shop.box' but got 'builtin.integer'
        expected 'i32' but got 'i64'
        expected 'i32' but got '1 : i64'
        'i64' does not satisfy the constraint
        expected 1 type arguments, but had 0
        ok
        'shop.item' op requires attribute 'label' (IRDL attributes are always required)
        block with no terminator, has 'shop.close' (IRDL in MLIR 22 cannot declare an op to be a terminator)
        custom op 'shop.close' has no custom assembly form
    "#]]
    .assert_eq(&load(SHOP).verdicts(&prelude(), cases));
}

#[test]
fn attributes_stay_out_of_the_properties() {
    let op = r#""shop.item"(%0#0) {label = #shop.tag<"tea">, type = i32} : (i32) -> ()"#;
    assert!(load(SHOP).run(&format!("{}\n{op}", prelude().replace("%v", "%0"))).unwrap().contains(op));
}

/// Each op over each few types, in each way to group and label them.
fn generated_uses() -> Vec<String> {
    let pairs = (0..7).flat_map(|first| (0..7).map(move |second| vec![first, second]));
    let operand_lists = [vec![]].into_iter().chain((0..7).map(|only| vec![only])).chain(pairs);
    let mut uses = Vec::new();
    for operands in operand_lists {
        let values = operands.iter().map(|index| format!("%v#{index}")).collect::<Vec<_>>().join(", ");
        let types = operands.iter().map(|&index| TYPES[index]).collect::<Vec<_>>().join(", ");
        let mut add = |name, extra: &str, results| {
            uses.push(format!("\"shop.{name}\"({values}) {extra} : ({types}) -> ({results})"))
        };
        for results in ["", "i32", "f32", "i32, i32"] {
            for name in ["open", "same", "twin"] {
                add(name, "", results);
            }
        }
        for sizes in ["0, 0", "1, 0", "0, 1", "1, 1", "2, 0", "0, 2", "2"] {
            add("groups", &format!("{{operandSegmentSizes = array<i32: {sizes}>}}"), "");
        }
        add("groups", "", "");
        for attrs in
            ["label = #shop.tag<\"a\">, type = i32", "label = \"a\", type = i32", "label = #shop.tag<1>, type = f32"]
        {
            add("item", &format!("{{{attrs}}}"), "");
        }
        for arguments in ["%a: i32, %b: i32", "%a: i32, %b: f32", "%a: i32"] {
            add("day", &format!("({{ ^b({arguments}): \"test.end\"() : () -> () }})"), "");
        }
        add("day", "({})", "");
    }
    uses
}

#[test]
#[ignore = "needs LLVM 22"]
fn verdicts_equal_upstreams() {
    let dialects = load(SHOP);
    let uses = generated_uses();
    let definition = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("shop.irdl.mlir");
    let input = definition.with_file_name("shop-uses.mlir");
    std::fs::write(&definition, SHOP).unwrap();
    let mut file = std::fs::File::create(&input).unwrap();
    for (index, case) in uses.iter().enumerate() {
        writeln!(file, "\"test.case_{index}_\"() : () -> ()\n{}\n{case}\n// -----", prelude()).unwrap();
    }
    let mut command = Command::new("mlir-opt-22");
    command.args(["--allow-unregistered-dialect", "--split-input-file", "--irdl-file"]).args([definition, input]);
    let accepted = String::from_utf8(command.stderr(Stdio::null()).output().unwrap().stdout).unwrap();
    assert!(accepted.matches("test.case_").count() > 30);
    for (index, case) in uses.iter().enumerate() {
        let ours = dialects.run(&format!("{}\n{case}", prelude()));
        assert_eq!(ours.is_ok(), accepted.contains(&format!("test.case_{index}_")), "{case}: {ours:?}");
    }
}
