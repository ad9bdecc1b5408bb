//! Each feature through the protocol, in a file with CRLF, non-ASCII text, an imported dialect and a broken neighbour.

use serde_json::{Value, json};

use crate::client::{Client, editor_capabilities};
use crate::project::Project;

const DIALECT: &str = "irdl.dialect @robot {
  irdl.operation @twist {
    %0 = irdl.is i32
    irdl.operands(angle: %0)
    irdl.results(reached: %0)
  }
}";

const TEXT: &str = r#"// Größe 🙂
!word = i32
func.func private @double(%v: i32) -> i32 {
  %sum = arith.addi %v, %v : i32
  return %sum : i32
}
func.func @main(%x: i32) -> i1 {
  %zero = arith.constant {note = "é🙂"} 0 : i32 loc("model.py":2:5)
  %same = arith.addi %x, %zero {note = "🙂é"} : !word  // inchangé
  %y = call @double(%same) : (i32) -> i32
  %turned = "robot.twist"(%y) {note = "🙂"} : (i32) -> i32
  %less = arith.cmpi slt, %turned, %x : i32
  return %less : i1
}
func.func @neighbour(%x: i32) {
  %oops = arith.addi %x
  return
}
"#;

fn open(encoding: &str) -> Client {
    let mut capabilities = editor_capabilities();
    capabilities["general"] = json!({"positionEncodings": [encoding]});
    let files = [
        ("robot.irdl.mlir", DIALECT),
        ("model.py", "x = 1\n"),
        ("other.mlir", "func.func private @doubled_elsewhere()"),
    ];
    let mut client = Client::start(Project::new(&files), &capabilities);
    let errors = client.open("a.mlir", &TEXT.replace('\n', "\r\n"));
    assert_eq!(errors.iter().map(|error| &error["range"]["start"]["line"]).collect::<Vec<_>>(), [15], "{errors:#?}");
    client
}

fn texts(client: &Client, items: &Value) -> Vec<String> {
    items.as_array().unwrap().iter().map(|item| client.slice(&item["range"]).to_owned()).collect()
}

fn field(items: &Value, name: &str) -> Vec<String> {
    items.as_array().unwrap().iter().map(|item| item[name].as_str().unwrap().to_owned()).collect()
}

#[test]
fn errors_follow_the_typing_in_both_encodings() {
    for encoding in ["utf-8", "utf-16"] {
        let mut client = open(encoding);
        let errors = client.replace("!word  //", "!wörd  //");
        assert_eq!((errors.len(), &errors[0]["range"]["start"]), (2, &client.range("örd")["start"]), "{errors:#?}");
        assert_eq!(client.replace("!wörd", "!word").len(), 1);
        let errors = client.replace("\"🙂\"} : (i32) -> i32", "\"🙂\"} : (i32) -> i64");
        assert_eq!(client.slice(&errors[0]["range"]), "\"robot.twist\"");
    }
}

#[test]
fn an_error_stays_on_its_op_and_points_to_where_that_came_from() {
    let mut client = open("utf-16");
    let error = client.replace("0 : i32 loc", "0 : si32 loc").remove(0);
    let origin = &error["relatedInformation"][0]["location"];
    assert_eq!(client.slice(&error["range"]), "arith.constant");
    assert!(origin["uri"].as_str().unwrap().ends_with("/model.py"));
    assert_eq!(origin["range"]["start"], json!({"line": 1, "character": 4}));
}

#[test]
fn navigation() {
    let mut client = open("utf-16");
    let hover = client.request("textDocument/hover", client.at("robot.twist"));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("`angle`"), "{hover}");
    let definition = client.request("textDocument/definition", client.at("robot.twist"));
    assert!(definition["uri"].as_str().unwrap().ends_with("robot.irdl.mlir"));
    let definition = client.request("textDocument/definition", client.at("!word  //"));
    assert_eq!(definition["range"], client.range("!word"));
    let references = client.request("textDocument/references", client.at("%x, %zero"));
    assert_eq!(texts(&client, &references), ["%x"; 3]);
    let highlights = client.request("textDocument/documentHighlight", client.at("@double(%same"));
    assert_eq!(texts(&client, &highlights), ["@double"; 2]);
    let outline = client.request("textDocument/documentSymbol", client.document());
    assert_eq!(field(&outline, "name"), ["!word", "@double", "@main", "@neighbour"]);
    let symbols = client.request("workspace/symbol", json!({"query": "DOUBLE"}));
    assert_eq!(field(&symbols, "name"), ["@double", "@doubled_elsewhere"]);
    let item = client.request("textDocument/prepareCallHierarchy", client.at("@double"))[0].clone();
    let caller = client.request("callHierarchy/incomingCalls", json!({"item": item}))[0]["from"].clone();
    assert_eq!(client.request("callHierarchy/outgoingCalls", json!({"item": caller}))[0]["to"], item);
    assert_eq!(
        client.request("textDocument/foldingRange", client.document())[1],
        json!({"startLine": 6, "endLine": 12})
    );
    let positions = json!({"textDocument": {"uri": client.uri}, "positions": [client.range("\"🙂é\"")["start"]]});
    let ranges = client.request("textDocument/selectionRange", positions);
    assert_eq!(client.slice(&ranges[0]["parent"]["range"]), "{note = \"🙂é\"}");
    let links = client.request("textDocument/documentLink", client.document());
    assert_eq!(texts(&client, &links), ["\"model.py\":2:5"]);
}

#[test]
fn writing() {
    let mut client = open("utf-16");
    let hints = client.request("textDocument/inlayHint", client.over("%less = arith.cmpi"));
    assert_eq!(field(&hints, "label"), [": i1"]);
    let tokens = client.request("textDocument/semanticTokens/range", client.over("Größe"));
    assert_eq!(tokens["data"].as_array().unwrap()[..3], [0, 0, 11]);
    assert!(
        client.request("textDocument/semanticTokens/full", client.document())["data"].as_array().unwrap().len() > 300
    );
    let help = client.request("textDocument/signatureHelp", client.at("%same) :"));
    assert_eq!(help["signatures"][0]["label"], "@double(%v: i32) -> i32");
    assert_eq!(help["signatures"][0]["parameters"][0]["label"], "%v: i32");

    let mut rename = client.at("%y) {");
    assert_eq!(
        client.request("textDocument/prepareRename", rename.clone()),
        client
            .range("%y) {")
            .as_object()
            .map(|range| json!({"start": range["start"], "end": client.range(") {note = \"🙂\"")["start"]}))
            .unwrap()
    );
    rename["newName"] = "x".into();
    assert!(client.refusal("textDocument/rename", rename.clone()).contains("already in use"));
    rename["newName"] = "twice".into();
    let edit = client.request("textDocument/rename", rename);
    assert_eq!((client.apply_workspace_edit(&edit).len(), client.text.matches("%twice").count()), (1, 2));

    let tidy = client.text.clone();
    client.replace("  %less = ", "%less  =  ");
    let mut formatting = client.over("%less");
    formatting["options"] = json!({"tabSize": 2, "insertSpaces": true});
    let edits = client.request("textDocument/formatting", formatting.clone());
    assert_eq!(client.request("textDocument/rangeFormatting", formatting), edits);
    client.apply(&edits);
    assert_eq!(client.text, tidy);

    client.replace("  return %less", "  robot.tw?\r\n  return %less");
    assert_eq!(field(&client.request("textDocument/completion", client.at("?"))["items"], "label"), ["robot.twist"]);
}

#[test]
fn both_actions_make_small_edits() {
    let mut client = open("utf-16");
    assert_eq!(client.action(client.at("%zero ="), "Inline call")["disabled"]["reason"], "the cursor is not on a call");
    assert_eq!(client.pick(client.at("call @double"), "Inline call").len(), 1);
    assert_eq!(client.pick(client.at("%zero ="), "Canonicalize selection").len(), 1);
    let expected = "func.func @main(%x: i32) -> i1 {\r\n  // inchangé\r\n  %y = arith.addi %x, %x : i32\r\n  %turned = \"robot.twist\"(%y)";
    assert!(client.text.contains(expected), "{}", client.text);
}

#[test]
fn refactorings_and_fixes() {
    let mut client = open("utf-8");
    for (place, title, result) in [
        (
            "%less = arith.cmpi slt, %turned, %x : i32",
            "Extract into a function",
            "%less = func.call @extracted(%turned, %x)",
        ),
        ("%sum = arith.addi", "Switch to generic", "%sum = \"arith.addi\"(%v, %v)"),
        ("%zero =", "Strip locations", "0 : i32\r\n"),
        ("!word  //", "Inline !word", ": i32  // inchangé"),
        ("@double", "Inline every call", "%y = \"arith.addi\"(%same, %same)"),
    ] {
        assert_eq!(client.pick(client.over(place), title).len(), 1);
        assert!(client.text.contains(result), "{title}: {}", client.text);
    }
    let listed = client.action(client.over("%y = "), "Copy into a reproducer");
    let created = client.request("codeAction/resolve", listed)["edit"]["documentChanges"].clone();
    assert!(
        created[0]["uri"].as_str().unwrap().ends_with("a.repro1.mlir")
            && created[1]["edits"][0]["newText"].as_str().unwrap().contains("@reproducer")
    );
    assert_eq!(client.replace("\"robot.twist\"", "\"robot.twit\"").len(), 2);
    assert_eq!(client.pick(client.at("%turned ="), "Change to 'robot.twist'").len(), 1);
    assert_eq!(client.pick(client.at("%oops"), "Expect this error").len(), 0);
}

#[test]
fn a_plain_client_gets_its_edits_with_the_list() {
    let mut client = Client::start(Project::new(&[]), &json!({}));
    client.open("a.mlir", "func.func @f() {\n  %dead = arith.constant 1 : i8\n  return\n}\n");
    let actions = client.request("textDocument/codeAction", client.at("return"));
    assert!(actions.as_array().unwrap().iter().all(|action| action.get("edit").is_some()), "{actions:#}");
    client.apply(&actions[0]["edit"]["changes"][client.uri.as_str().unwrap()]);
    assert_eq!(client.text, "func.func @f() {\n  return\n}\n");
}

#[test]
fn commands() {
    let mut client = open("utf-16");
    assert!(field(&client.command("passes", Value::Null), "name").contains(&"cse".to_owned()));
    let argument =
        json!({"uri": client.uri, "range": client.at("%zero =")["range"], "pipeline": "inline,canonicalize"});
    let trace = client.command("tracePipeline", argument.clone());
    assert_eq!(field(&trace, "pass"), ["", "inline", "canonicalize"]);
    assert!(client.command("genericForm", argument.clone()).as_str().unwrap().contains("\"arith.cmpi\"(%turned, %x)"));
    assert!(client.command("reproducer", argument.clone()).as_str().unwrap().contains("return %zero : i32"));
    assert_eq!(client.command("graphs", argument.clone())["dataFlow"]["nodes"].as_array().unwrap().len(), 7);
    let edit = client.command("runPipeline", argument)["edit"].clone();
    client.apply_workspace_edit(&edit);
    assert!(
        client.text.contains(trace[2]["text"].as_str().unwrap()) && !client.text.contains("call @"),
        "{}",
        client.text
    );
}

#[test]
fn a_pass_log_has_a_lens_on_each_later_dump() {
    let dump = |pass: &str, body: &str| {
        format!("// -----// IR Dump After {pass} //----- //\nfunc.func @f() {{\n{body}  return\n}}\n\n")
    };
    let mut client = Client::start(Project::new(&[]), &editor_capabilities());
    assert!(
        client
            .open("log.mlir", &[dump("A", "  call @elsewhere() : () -> ()\n"), dump("B", ""), dump("C", "")].concat())
            .is_empty()
    );
    let lenses = client.request("textDocument/codeLens", client.document());
    let commands: Value = lenses
        .as_array()
        .unwrap()
        .iter()
        .map(|lens| client.request("codeLens/resolve", lens.clone())["command"].clone())
        .collect();
    assert_eq!(field(&commands, "title"), ["Show changes: +0 −1", "No change"]);
    assert!(
        client.command("dumpChange", commands[0]["arguments"][0].clone())["before"]
            .as_str()
            .unwrap()
            .contains("@elsewhere")
    );
}
