//! What users of other MLIR tools ran into. The inputs are in `tests/reports`.

use serde_json::{Value, json};

use crate::client::{Client, editor_capabilities};
use crate::project::{Project, Run};

fn report(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../tests/reports/{name}.mlir", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn run(arguments: &str, name: &str) -> Run {
    Project::new(&[]).pipe(&format!("{arguments} -"), &report(name))
}

fn open(name: &str) -> (Client, Vec<Value>) {
    let mut client = Client::start(Project::new(&[]), &editor_capabilities());
    let errors = client.open("a.mlir", &report(name));
    (client, errors)
}

#[test]
fn a_memory_space_of_an_unknown_dialect_is_only_a_missing_registration() {
    assert_eq!(run("lint --format json", "custom-memory-space").codes(), ["unregistered-dialect"]);
    assert_eq!(run("lint --allow-unregistered-dialect", "custom-memory-space").status, 0);
}

#[test]
fn unknown_custom_syntax_leaves_every_feature_working() {
    let (mut client, errors) = open("downstream-custom-syntax");
    assert_eq!(errors.iter().map(|error| &error["code"]).collect::<Vec<_>>(), ["unregistered-dialect"]);
    assert_eq!(client.request("textDocument/documentSymbol", client.document()).as_array().unwrap().len(), 2);
    for (place, name) in [("%n : i16\n}", "first"), ("%n : i16\n  return", "second"), ("%m : i16", "third")] {
        assert!(client.request("textDocument/hover", client.at(place)).is_object());
        let mut params = client.at(place);
        params["newName"] = json!(name);
        let edit = client.request("textDocument/rename", params);
        assert_eq!((client.apply_workspace_edit(&edit).len(), client.text.matches(name).count()), (1, 2));
    }
}

#[test]
fn formatting_changes_only_the_layout() {
    let before = report("format-keeps-names");
    let after = run("fmt", "format-keeps-names").out;
    assert!(before != after && before.split_whitespace().eq(after.split_whitespace()), "{after}");
}

#[test]
fn an_error_with_a_location_elsewhere_stays_on_its_op() {
    let (mut client, errors) = open("diagnostic-in-other-file");
    assert!(errors.is_empty());
    let error = client.replace("expected-error", "").remove(0);
    let origin = &error["relatedInformation"][0]["location"];
    assert_eq!(error["range"]["start"]["line"], 2);
    assert!(origin["uri"].as_str().unwrap().ends_with("/model.py"));
    assert_eq!(origin["range"]["start"], json!({"line": 39, "character": 2}));
}

#[test]
fn a_loop_that_goes_dead_is_removed() {
    for pass in ["canonicalize", "inline"] {
        let output = run(&format!("opt --{pass}"), "loop-goes-dead-hang").out;
        assert!(output.contains("-> i64 {\n    return %arg0 : i64\n  }"), "{output}");
    }
}

#[test]
fn a_dropped_attribute_is_named_first() {
    let (mut client, _) = open("attribute-dropped");
    let action = client.action(client.at("%zero"), "Canonicalize");
    assert!(action["title"].as_str().unwrap().contains("team.schedule"), "{action}");
}

#[test]
fn only_an_exact_truncation_folds() {
    let output = run("opt --canonicalize", "inexact-truncf").out;
    assert!(output.contains("2.500000e-01 : f16") && output.matches("arith.truncf").count() == 1, "{output}");
}

#[test]
fn mutual_recursion_is_not_unrolled() {
    let ticks = |text: &str| text.matches("call @tick").count();
    let (mut client, _) = open("mutual-recursion");
    assert!(client.pick(client.at("func.call @pong"), "Inline call").is_empty());
    assert_eq!(ticks(&client.text), 3);
    let output = run("opt --inline", "mutual-recursion").out;
    assert!((2..=4).contains(&ticks(&output)), "{output}");
}

#[test]
fn several_blocks_are_wrapped_to_go_into_a_loop() {
    let (mut client, _) = open("multiblock-into-loop");
    assert!(client.pick(client.at("func.call @maybe"), "Inline call").is_empty());
    assert!(client.text.contains("scf.execute_region") && !client.text.contains("call @maybe"), "{}", client.text);
}

#[test]
fn what_irdl_cannot_say_is_explained() {
    for (name, note) in [("irdl-optional-attr", "always required"), ("irdl-terminator", "cannot declare")] {
        let project = Project::new(&[("shop.irdl.mlir", &report(&format!("{name}.irdl"))), ("a.mlir", &report(name))]);
        let found = project.run("lint --format json a.mlir").json()["diagnostics"].take();
        assert_eq!((found.as_array().unwrap().len(), &found[0]["line"]), (1, &json!(2)));
        assert!(found[0]["notes"].to_string().contains(note), "{found}");
    }
}

#[test]
fn a_name_that_may_be_newer_is_changed_only_if_the_user_picks_that() {
    let project = Project::new(&[("a.mlir", &report("fix-guesses"))]);
    assert_eq!(project.run("lint --fix a.mlir").status, 1);
    assert_eq!(project.read("a.mlir"), report("fix-guesses"));

    let (mut client, _) = open("fix-guesses");
    // An editor may apply a preferred fix on saving.
    assert_eq!(client.action(client.at("%r ="), "Change to 'arith.maximumf'").get("isPreferred"), None);
    assert!(client.pick(client.at("%r ="), "Change to 'arith.maximumf'").is_empty());
}

#[test]
fn what_mlir_prints_is_laid_out_already() {
    for name in ["fmt-printer-output", "fmt-printer-layouts"] {
        let checked = run("fmt --builtin-only --check", name);
        assert_eq!(checked.status, 0, "{}", checked.out);
    }
}

#[test]
fn a_stray_space_stays_only_where_the_printer_writes_one() {
    let printed = report("fmt-printer-output");
    let untidy = printed.replace("return", "return ").replace(" to ", "  to ").replace("i32 {", "i32  { ");
    assert_eq!(Project::new(&[]).pipe("fmt -", &untidy).out, printed);
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_layouts_are_those_that_mlir_prints() {
    let path = format!("{}/../tests/reports/fmt-printer-layouts.mlir", env!("CARGO_MANIFEST_DIR"));
    let output = std::process::Command::new("mlir-opt-22").args(["--allow-unregistered-dialect", &path]).output();
    assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), report("fmt-printer-layouts"));
}

#[test]
fn every_trait_of_a_python_op_is_checked() {
    let definitions = include_str!("../reports/python-traits/cell.py");
    let project = Project::new(&[("cell.py", definitions), ("use.mlir", &report("python-traits/use"))]);
    let found = project.run("lint --format json .").json();
    let errors = found["diagnostics"].as_array().unwrap().iter();
    let errors: Vec<_> =
        errors.map(|error| (error["line"].as_u64().unwrap(), error["code"].as_str().unwrap())).collect();
    assert_eq!(errors, [(3, "isolation"), (10, "terminator")]);
}

#[test]
#[ignore = "needs LLVM 22"]
fn an_attribute_that_an_imported_syntax_has_no_place_for_is_kept() {
    let output = run("opt", "spec-constant-attr").out;
    assert!(output.contains(r#""spirv.SpecConstant"()"#) && output.contains(r#"{team.owner = "audio"}"#), "{output}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_tile_with_a_negative_multiple_is_an_error() {
    let found = run("lint --format json", "tosa-bad-tile").json();
    let errors = found["diagnostics"].as_array().unwrap();
    let message = "'tosa.tile' op expect element of 'multiples' to be positive integer or -1.";
    assert_eq!(errors.iter().map(|error| &error["message"]).collect::<Vec<_>>(), [message]);
}

#[test]
fn a_typo_in_a_syntax_that_we_know_is_an_error() {
    let typos = report("typos-go-opaque");
    // With TableGen in it, a project may use another version of MLIR. StableHLO's syntax is the same in all.
    let own_dialect = "class Dialect { string name = ?; }\ndef My_Dialect : Dialect { let name = \"my\"; }\n";
    for files in [&[("a.mlir", &*typos)][..], &[("a.mlir", &typos), ("my.td", own_dialect)]] {
        let found = Project::new(files).run("lint --format json a.mlir").json();
        let errors = found["diagnostics"].as_array().unwrap().iter().filter(|own| own["severity"] == "error");
        assert_eq!(errors.map(|error| error["line"].as_u64().unwrap()).collect::<Vec<_>>(), [2, 3, 4, 5, 6]);
    }
}

#[test]
fn an_op_that_is_not_checked_says_so_once_in_each_section_and_can_be_denied() {
    let project = Project::new(&[("a.mlir", "my.a 1\nmy.a 2\nmy.b\n// -----\nmy.a 3\n")]);
    assert_eq!(project.run("lint --allow-unregistered-dialect a.mlir").status, 0);
    let denied = project.run("lint --allow-unregistered-dialect --deny unchecked-op --format json a.mlir");
    assert_eq!(denied.status, 1);
    let found = denied.json();
    let found = found["diagnostics"].as_array().unwrap();
    assert_eq!(found.iter().map(|own| own["line"].as_u64().unwrap()).collect::<Vec<_>>(), [1, 3, 5]);
    assert_eq!(found[0]["message"], "'my.a' is not checked: no definition of its dialect was found");
}

#[test]
fn an_edit_in_place_leaves_an_op_alone_rather_than_lose_its_attribute() {
    let text = "\
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %plain = arith.addi %x, %zero : i32
  %marked = arith.addi %plain, %zero {team.owner = \"audio\"} : i32
  return %marked : i32
}
";
    let project = Project::new(&[("a.mlir", text)]);
    let run = project.run("opt --canonicalize --in-place a.mlir");
    assert_eq!(
        run.err,
        "a.mlir:4:13: note: 'arith.addi' is left in place, so as not to lose its attribute 'team.owner'\n"
    );
    let without_plain = text.replace("  %plain = arith.addi %x, %zero : i32\n", "").replace("%plain", "%x");
    assert_eq!(project.read("a.mlir"), without_plain);
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_type_of_another_dialect_keeps_its_prefix_within_an_llvm_type() {
    let ty = "!llvm.struct<(!ptr.ptr<#ptr.generic_space>, ptr)>";
    let output = Project::new(&[]).pipe("opt -", &format!("func.func private @f({ty})")).out;
    assert!(output.contains(ty), "{output}");
}

#[test]
fn the_newest_tablegen_is_read() {
    let definition = include_str!("../reports/newer-tablegen/Newer.td");
    let uses = include_str!("../reports/newer-tablegen/use.mlir");
    let linted =
        Project::new(&[("Newer.td", definition), ("a.mlir", uses)]).run("lint --deny unchecked-op --deny warnings .");
    assert_eq!(linted.status, 0, "{}", linted.out);
}
