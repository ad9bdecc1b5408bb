//! Edits in tests and around opaque ops: what comments and unread text say must still hold afterwards.

use serde_json::json;

use crate::client::{Client, editor_capabilities};
use crate::project::Project;

const RUN: &str = "// RUN: mlir-opt --allow-unregistered-dialect %s\n";

fn open(text: &str) -> Client {
    let mut client = Client::start(Project::new(&[]), &editor_capabilities());
    client.open("a.mlir", &format!("{RUN}{text}"));
    client
}

fn picked(text: &str, place: &str, title: &str) -> String {
    let mut client = open(text);
    let errors = client.pick(client.at(place), title);
    assert!(errors.is_empty(), "{errors:?}");
    client.text[RUN.len()..].to_owned()
}

fn renamed(text: &str, place: &str) -> String {
    let mut client = open(text);
    let mut params = client.at(place);
    params["newName"] = json!("new");
    let edit = client.request("textDocument/rename", params);
    client.apply_workspace_edit(&edit);
    client.text[RUN.len()..].to_owned()
}

#[test]
fn a_symbol_in_unread_text_is_in_use_and_is_renamed() {
    for mention in ["my.launch @g()", "my.loop {\n  my.call @g()\n}", "\"my.op\"() {a = #my.ref<@g>} : () -> ()"] {
        let text = format!(
            "func.func private @g() {{\n  return\n}}\nfunc.func @f() {{\n  call @g() : () -> ()\n  {mention}\n  return\n}}\n"
        );
        assert_eq!(picked(&text, "@g", "Inline every call"), text.replace("  call @g() : () -> ()\n", ""));
        assert_eq!(renamed(&text, "@g"), text.replace("@g", "@new"));
        assert_eq!(renamed(&format!("{mention}\n{text}"), "@g"), format!("{mention}\n{text}").replace("@g", "@new"));
    }
}

#[test]
fn a_check_line_is_renamed_only_for_its_own_symbol() {
    let text = "// CHECK: @OUTER, @m::@INNER\nfunc.func private @OUTER(i1)\nmodule @m {\n  // CHECK: @INNER\n  func.func private @INNER(i8)\n}\n";
    let named = |outer, inner| text.replace("OUTER", outer).replace("INNER", inner);
    assert_eq!(renamed(&named("f", "f"), "@f(i1"), named("new", "f"));
    assert_eq!(renamed(&named("f", "f"), "@f(i8"), named("f", "new"));
}

#[test]
fn an_expectation_stays_on_its_line() {
    let declaration = "// expected-error @+1 {{public visibility}}\nfunc.func @f(tensor<4xf32>)\n";
    assert!(picked(declaration, "tensor", "Extract the type").starts_with("!tensor = tensor<4xf32>\n// expected"));
    let function = |distance, dead| {
        format!("func.func @f() {{\n  // expected-remark @+{distance} {{{{here}}}}\n{dead}  return\n}}\n")
    };
    assert_eq!(
        picked(&function(2, "  %dead = arith.constant 0 : i8\n"), "%dead", "Remove the unused"),
        function(1, "")
    );
}

#[test]
fn expectations_are_written_and_read_in_upstreams_words() {
    let text = "func.func @f() -> i8 {\n  return %gone : i8\n}\n";
    assert!(picked(text, "%gone", "Expect this error").contains("{{use of undeclared SSA value name}}"));
    let text = "func.func @f() {\n  // expected-error @+1 {{block with no terminator, has %0 = \"arith.constant\"}}\n  %0 = arith.constant 0 : i8\n}";
    assert_eq!(Project::new(&[]).pipe("lint -", text).status, 0);
}

#[test]
fn a_comment_in_text_that_goes_is_kept() {
    let located = "%a = arith.constant 0 : i8 loc( // why\n  \"a\")\n";
    assert_eq!(picked(located, "%a", "Strip locations").trim_end(), "%a = arith.constant 0 : i8  // why");
    let large = format!("%a = arith.constant dense<[ // row\n{}1]> : tensor<201xi8>\n", "0, ".repeat(200));
    assert!(picked(&large, "%a", "Elide").contains("dense_resource<__elided__>  // row\n"));
}

#[test]
fn fix_guesses_at_no_dialect_negation_or_other_error() {
    for op in [
        "\"mhlo.add\"(%x, %x) : (i8, i8) -> i8",
        "arith.nandi %x, %x : i8",
        "arith.xnori %x, %x : i8",
        "arith.floordivui %x, %x : i8",
        "arith.negi %x : i8",
    ] {
        let text = format!("%x = arith.constant 0 : i8\n%y = {op}\n");
        let project = Project::new(&[("a.mlir", &text)]);
        assert_eq!((project.run("lint --fix a.mlir").status, project.read("a.mlir")), (1, text));
    }
}

#[test]
fn what_is_not_the_ir_of_a_unit_raises_no_error() {
    let dump = "#map = affine_map<(d0) -> (d0)>\nmodule attributes {a.b = #map} {\n}\n\n";
    for text in [
        format!("// -----// IR Dump After A (a) //----- //\n{dump}{dump}"),
        "// RUN: split-file %s %t\n//--- Makefile\nall: a b\n//--- input\nmodule {}\n".to_owned(),
    ] {
        assert_eq!(Project::new(&[]).pipe("lint -", &text).status, 0, "{text}");
    }
}

#[test]
fn a_nested_reference_in_unread_text_is_in_use_and_is_renamed() {
    let text = "module @m {\n  func.func private @f()\n}\nmy.launch @m::@f\n";
    assert_eq!(renamed(text, "@f"), text.replace("@f", "@new"));
    assert!(Project::new(&[]).pipe("opt --allow-unregistered-dialect --symbol-dce -", text).out.contains("private @f"));
}

#[test]
fn what_only_looks_like_a_location_stays() {
    let text = "#l = loc(unknown)\nmy.place at loc(3, 4) : i32 loc(\"a\")\nmy.near at #l\n";
    assert_eq!(picked(text, "my.place", "Strip locations"), text.replace(" loc(\"a\")", ""));
    assert!(picked(text, "#l", "Inline #l").ends_with("my.near at loc(unknown)\n"));
    let wrapped = "#l = loc(unknown)\nmodule {} loc(fused[\n  #l, \"b\"])\n";
    assert!(picked(wrapped, "#l", "Inline #l").ends_with("  unknown, \"b\"])\n"));
}

#[test]
fn strip_debuginfo_edits_the_text() {
    let project = Project::new(&[("a.mlir", "// Kept.\nfunc.func private @f(i1) loc(#l)\n#l = loc(unknown)\n")]);
    assert_eq!(project.run("opt --in-place --strip-debuginfo a.mlir").status, 0);
    assert_eq!(project.read("a.mlir"), "// Kept.\nfunc.func private @f(i1)\n");
}

#[test]
fn strip_debuginfo_edits_in_any_pipeline() {
    let located = "\
func.func @f(%a: i32 loc(#a), %b: tuple<i1, i1> {my.at = loc(#kept)} loc(#b)) -> i32 {
  %x = arith.addi %a, %a : i32 loc(#x)  // Kept.
  %y = arith.addi %a, %a : i32 loc(\"y\")
  cf.br ^next(%x, %y : i32, i32) loc(#x)
^next(%v: i32, %z: i32 loc(\"z\":1:2)):
  my.op(%w: i32 loc(#a)) { my.end %w loc(#b) } loc(#b)
  return %z : i32 loc(#x)
} loc(#a)
";
    let before = format!("#kept = loc(\"k\")\n#a = loc(\"a\")\n{located}#b = loc(\"b\")\n#x = loc(\"x\"(#a))\n");
    let after = "\
#kept = loc(\"k\")
func.func @f(%a: i32, %b: tuple<i1, i1> {my.at = loc(#kept)}) -> i32 {
  %x = arith.addi %a, %a : i32  // Kept.
  cf.br ^next(%x, %x : i32, i32)
^next(%v: i32, %z: i32):
  my.op(%w: i32) { my.end %w }
  return %z : i32
}
";
    for passes in ["--cse --strip-debuginfo", "-p builtin.module(func.func(strip-debuginfo,cse))"] {
        let project = Project::new(&[("a.mlir", &before)]);
        assert_eq!(project.run(&format!("opt --in-place --allow-unregistered-dialect {passes} a.mlir")).err, "");
        assert_eq!(project.read("a.mlir"), after);
    }
}

#[test]
fn an_argument_that_is_printed_anew_keeps_its_location() {
    let text = "func.func @f(%a: i32 loc(#l)) {\n  return\n}\n#l = loc(\"here\")\n";
    assert!(picked(text, "func.func", "Switch to generic").contains("^bb0(%a: i32 loc(\"here\"))"));
}

#[test]
fn comments_keep_their_order() {
    let text = "func.func @f(%a: i8) -> i8 {\n  %t = arith.constant true\n  %r = scf.if %t -> i8 {\n    // one\n    \
        %b = arith.muli %a, %a : i8\n    // two\n    scf.yield %b : i8\n  } else {\n    // three\n    \
        scf.yield %a : i8\n  }\n  return %r : i8\n}\n";
    let folded = picked(text, "%t", "Canonicalize");
    assert!(["one", "muli", "two", "three"].map(|word| folded.find(word).unwrap()).is_sorted(), "{folded}");
}

#[test]
fn fix_leaves_the_type_of_an_attribute() {
    let op = |ty| format!("%x = arith.constant 0 : i32\n\"my.op\"(%x, %x) {{n = 1 : i64}} : ({ty}, {ty}) -> ()\n");
    let project = Project::new(&[("a.mlir", &op("i64"))]);
    project.run("lint --allow-unregistered-dialect --fix a.mlir");
    assert_eq!(project.read("a.mlir"), op("i32"));
}

#[test]
fn an_edit_that_may_change_which_symbol_is_meant_is_refused() {
    let mut client = open("#a = @f\nfunc.func private @f()\nmodule @m {\n  func.func private @f(i1)\n}\nmy.op #a\n");
    let mut params = client.at("@f(i1");
    params["newName"] = json!("new");
    assert!(client.refusal("textDocument/rename", params).contains("an alias names it"));

    let mut client =
        open("func.func @f() {\n  \"my.kernel\"() ({\n    %a = ub.poison : i1\n  }) : () -> ()\n  return\n}\n");
    let action = client.action(client.over("%a = ub.poison : i1"), "Extract into");
    assert!(action["disabled"]["reason"].as_str().unwrap().contains("can reach"));

    let body = "{\n  return\n}\n";
    let calls = format!(
        "func.func private @f() {body}func.func @g() {body}func.func @h() {{\n  call @g() {{my.next = @f}} : () -> ()\n  return\n}}\n"
    );
    let mut client = open(&calls);
    let action = client.action(client.at("@f"), "Inline every call");
    assert!(client.refusal("codeAction/resolve", action).contains("nothing calls"));
}
