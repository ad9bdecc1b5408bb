//! Clients differ in what they can do, and in how they read the protocol.

use serde_json::{Value, json};

use crate::client::{Client, editor_capabilities};
use crate::project::Project;

const TEXT: &str = "func.func @f() {\n  %dead = arith.constant 1 : i8\n  return\n}\n";
const CANONICAL: &str = "func.func @f() {\n  return\n}\n";

fn open(capabilities: &Value, text: &str) -> Client {
    let mut client = Client::start(Project::new(&[]), capabilities);
    client.open("a.mlir", text);
    client
}

#[test]
fn a_selection_of_one_character_is_a_cursor() {
    for newline in ["\n", "\r\n"] {
        let mut client = open(&editor_capabilities(), &TEXT.replace('\n', newline));
        for character in ["f", "@", "%", "r", newline] {
            let at_cursor = client.request("textDocument/codeAction", client.at(character));
            let selected = client.request("textDocument/codeAction", client.over(character));
            let offered = |actions: &Value| -> Vec<_> {
                actions.as_array().unwrap().iter().map(|own| (own["title"].clone(), own["disabled"].clone())).collect()
            };
            assert_eq!(offered(&selected), offered(&at_cursor), "{character:?}");
        }
        client.pick(client.over("@"), "Canonicalize");
        assert_eq!(client.text, CANONICAL.replace('\n', newline));
    }
}

#[test]
fn a_word_that_selects_no_op_is_a_cursor() {
    let mut client = open(&editor_capabilities(), TEXT);
    client.pick(client.over("func.func"), "Canonicalize");
    assert_eq!(client.text, CANONICAL);
}

#[test]
fn a_client_that_knows_only_commands_is_asked_to_apply_the_edit() {
    let mut client = open(&json!({"workspace": {"applyEdit": true}}), TEXT);
    let command = client.action(client.at("return"), "Canonicalize");
    client
        .request("workspace/executeCommand", json!({"command": command["command"], "arguments": command["arguments"]}));
    let edit = client.next("workspace/applyEdit")["edit"].take();
    client.apply(&edit["changes"][client.uri.as_str().unwrap()]);
    assert_eq!(client.text, CANONICAL);
}

#[test]
fn notes_and_tags_come_as_the_client_can_show_them() {
    let diagnostics = |capabilities: Value, text: &str| {
        let mut client = open(&json!({"textDocument": {"publishDiagnostics": capabilities}}), "");
        let change = json!({"textDocument": {"uri": client.uri, "version": 2}, "contentChanges": [{"text": text}]});
        client.notify("textDocument/didChange", change);
        client.next("textDocument/publishDiagnostics")["diagnostics"][0].take()
    };
    let twice = "%a = ub.poison : i1\n%a = ub.poison : i1\n";
    assert!(diagnostics(json!({"relatedInformation": true}), twice)["relatedInformation"].is_array());
    let plain = diagnostics(json!({"relatedInformation": false}), twice);
    assert!(plain["relatedInformation"].is_null() && plain["message"].to_string().contains("a.mlir:1: "), "{plain}");
    assert_eq!(diagnostics(json!({"tagSupport": {"valueSet": [1]}}), TEXT)["tags"], json!([1]));
    assert_eq!(diagnostics(json!({}), TEXT)["tags"], Value::Null);
}

#[test]
fn a_plain_hover_has_no_markdown() {
    let mut client = open(&json!({"textDocument": {"hover": {"contentFormat": ["plaintext"]}}}), TEXT);
    let contents = client.request("textDocument/hover", client.at("arith.constant"))["contents"].take();
    let text = contents["value"].as_str().unwrap();
    assert!(contents["kind"] == "plaintext" && text.starts_with("arith.constant") && !text.contains("**"), "{text}");
}

#[test]
fn the_longest_folds_fill_the_clients_limit() {
    let capabilities = json!({"textDocument": {"foldingRange": {"rangeLimit": 1}}});
    let mut client = open(&capabilities, &format!("{}{TEXT}", CANONICAL.replace("@f", "@g")));
    assert_eq!(client.request("textDocument/foldingRange", client.document()), json!([{"startLine": 3, "endLine": 5}]));
}

#[test]
fn there_are_many_ways_to_have_no_root_and_no_parameters() {
    for mut params in [
        json!({"rootUri": ""}),
        json!({"rootUri": null, "rootPath": "", "processId": -1}),
        json!({"workspaceFolders": [{"uri": "", "name": ""}]}),
    ] {
        params["capabilities"] = json!({});
        let project = Project::new(&[("robot.irdl", "irdl.dialect @robot { irdl.operation @twist }")]);
        let mut client = Client::initialize(project, params);
        assert!(client.open("sub/a.mlir", "\"robot.twist\"() : () -> ()").is_empty());
        assert_eq!(client.request("shutdown", json!({})), Value::Null);
        client.notify("exit", json!({}));
        assert_eq!(client.wait_for_exit(), Some(0));
    }
}

#[test]
fn the_server_ends_with_the_editors_process() {
    let project = Project::new(&[]);
    // Any process will do that ends when we say.
    let mut editor = project.command().args(["fmt", "-"]).spawn().unwrap();
    let mut client = Client::initialize(project, json!({"processId": editor.id(), "capabilities": {}}));
    assert!(client.open("a.mlir", TEXT).is_empty());
    editor.wait().unwrap();
    drop(editor);
    assert_eq!(client.wait_for_exit(), Some(1));
}

#[test]
fn a_process_that_the_server_never_saw_does_not_end_it() {
    let mut client = Client::initialize(Project::new(&[]), json!({"processId": i32::MAX, "capabilities": {}}));
    assert!(client.open("a.mlir", TEXT).is_empty());
    client.request("shutdown", Value::Null);
    assert_eq!(client.hang_up(), Some(0));
}
