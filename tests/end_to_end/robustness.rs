//! The server goes on, whatever its client does.

use serde_json::{Value, json};

use crate::client::{Client, editor_capabilities};
use crate::project::Project;

const TEXT: &str = "func.func @f() {\n  %dead = arith.constant 1 : i8\n  return\n}\n";

fn open() -> Client {
    let mut client = Client::start(Project::new(&[("closed.mlir", TEXT)]), &editor_capabilities());
    client.open("a b é.mlir", TEXT);
    client
}

#[track_caller]
fn assert_answers(client: &mut Client) {
    assert!(client.request("textDocument/hover", client.at("arith.constant")).is_object());
}

#[test]
fn malformed_messages_fail_alone() {
    let mut client = open();
    for body in [
        &b"{not json"[..],
        b"[]",
        b"\xff\xfe",
        br#"{"jsonrpc": "2.0", "method": "textDocument/didChange", "params": 1}"#,
    ] {
        client.send_bytes(body);
        assert_answers(&mut client);
    }
    assert!(client.refusal("textDocument/hover", json!({"position": 3})).contains("invalid"));
    assert!(client.refusal("no/such", json!({})).contains("not found"));
    assert_answers(&mut client);
}

#[test]
fn a_range_past_the_end_means_the_end() {
    let mut client = open();
    let range = json!({"start": {"line": 99, "character": 99}, "end": {"line": u32::MAX, "character": u32::MAX}});
    client.version += 1;
    client.notify(
        "textDocument/didChange",
        json!({"textDocument": {"uri": client.uri, "version": 2}, "contentChanges": [{"range": range, "text": "}"}]}),
    );
    assert_eq!(client.errors()[0]["range"]["start"], json!({"line": 4, "character": 0}));
    assert_eq!(
        client.request("textDocument/inlayHint", json!({"textDocument": {"uri": client.uri}, "range": range})),
        json!([])
    );
}

#[test]
fn files_that_are_closed_deleted_or_no_files() {
    let mut client = open();
    let mut params = client.at("arith.constant");
    params["textDocument"]["uri"] = client.uri.as_str().unwrap().replace("a%20b%20%C3%A9", "closed").into();
    assert!(client.request("textDocument/hover", params.clone()).is_object());
    std::fs::remove_file(client.project.path("closed.mlir")).unwrap();
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({"changes": [{"uri": params["textDocument"]["uri"], "type": 3}]}),
    );
    assert!(client.refusal("textDocument/hover", params).contains("cannot be read"));

    client.uri = "untitled:Untitled-1".into();
    client.notify(
        "textDocument/didOpen",
        json!({"textDocument": {"uri": client.uri, "languageId": "mlir", "version": 1, "text": TEXT}}),
    );
    assert!(client.errors().is_empty());
    assert_answers(&mut client);
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_not_followed() {
    let mut client = open();
    std::os::unix::fs::symlink(client.project.root(), client.project.path("loop")).unwrap();
    assert_eq!(client.request("workspace/symbol", json!({"query": "f"})).as_array().unwrap().len(), 2);
    assert_eq!(client.replace("arith.constant", "robot.constant").len(), 1);
}

#[test]
fn an_edit_is_never_made_for_an_older_version() {
    let mut client = open();
    let action = client.action(client.at("return"), "Canonicalize");
    client.replace("return", "return  // typed since");
    assert!(client.refusal("codeAction/resolve", action).contains("modified"));
}

#[test]
fn a_cancelled_request_is_answered() {
    let mut client = open();
    let ops: String = (0..20_000).map(|number| format!("  %{number} = arith.constant {number} : i32\n")).collect();
    client.replace("  return", &format!("{ops}  return"));
    let argument = json!({"uri": client.uri, "pipeline": "canonicalize"});
    let id = client
        .ask("workspace/executeCommand", json!({"command": "mlir-analyzer.tracePipeline", "arguments": [argument]}));
    client.notify("$/cancelRequest", json!({"id": id}));
    assert_eq!(client.reply(id)["error"]["code"], -32800);
    assert_answers(&mut client);
}

#[test]
fn the_exit_status_says_whether_it_was_shut_down() {
    let mut client = open();
    client.request("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    assert_eq!((client.hang_up(), open().hang_up()), (Some(0), Some(1)));
}
