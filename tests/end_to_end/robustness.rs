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

#[test]
fn a_client_that_dies_mid_message_ends_the_server() {
    let mut client = open();
    client.ask("textDocument/semanticTokens/full", client.document());
    client.write(b"Content-Length: 1000\r\n\r\n{\"jsonrpc\"");
    assert_eq!(client.hang_up(), Some(1));
}

#[cfg(unix)]
#[test]
fn what_cannot_be_read_is_passed_over() {
    use std::os::unix::fs::PermissionsExt;
    let mut client = open();
    client.project.write("locked/a.td", "def");
    std::os::unix::fs::symlink("nowhere", client.project.path("dangling.td")).unwrap();
    let lock = |client: &Client, mode| {
        std::fs::set_permissions(client.project.path("locked"), PermissionsExt::from_mode(mode))
    };
    lock(&client, 0o000).unwrap();
    assert_eq!(client.replace("arith.constant", "robot.constant").len(), 1);
    lock(&client, 0o755).unwrap();
}

#[test]
fn an_open_file_outlives_its_name_on_the_disk() {
    let mut client = open();
    client.open("closed.mlir", TEXT);
    std::fs::rename(client.project.path("closed.mlir"), client.project.path("renamed.mlir")).unwrap();
    let renamed = client.uri.as_str().unwrap().replace("closed", "renamed");
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({"changes": [{"uri": client.uri, "type": 3}, {"uri": renamed, "type": 1}]}),
    );
    assert_eq!(client.replace("1 : i8", "1 : f32").len(), 1);
}

#[test]
fn a_change_of_a_definition_has_the_client_ask_for_tokens_again() {
    let capabilities = json!({"workspace": {"semanticTokens": {"refreshSupport": true}}});
    let mut client = Client::start(Project::new(&[]), &capabilities);
    client.open("a.td", "def A;");
    while client.receive()["method"] != "workspace/semanticTokens/refresh" {}
    assert!(client.replace("A", "B").is_empty());
}

#[test]
fn very_many_edits_come_as_few() {
    let mut client = open();
    let ops =
        |indent: &str| (0..11_000).map(|number| format!("{indent}%{number} = ub.poison : i1\n")).collect::<String>();
    client.replace("  return", &format!("{}  return", ops("")));
    let mut params = client.document();
    params["options"] = json!({"tabSize": 2, "insertSpaces": true});
    let edits = client.request("textDocument/formatting", params);
    assert_eq!(edits.as_array().unwrap().len(), 1);
    client.apply(&edits);
    assert_eq!(client.text, TEXT.replace("  return", &format!("{}  return", ops("  "))));
}

#[test]
fn half_an_emoji_keeps_the_text_in_step() {
    let mut client = open();
    let change = json!({"range": client.at("func")["range"], "text": "// HALF \\ud83d\n"});
    let params = json!({"textDocument": {"uri": client.uri, "version": 2}, "contentChanges": [change]});
    let message = json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params});
    client.send_bytes(message.to_string().replace("HALF", r"\ud83d\ude42\ud83d").as_bytes());
    (client.text, client.version) = (format!("// 🙂\u{fffd} \\ud83d\n{TEXT}"), 2);
    assert_eq!(client.replace("83d\n", "83d\n}\n")[0]["range"], client.range("}"));
}

#[test]
fn every_request_is_answered_under_its_id() {
    let mut client = open();
    assert!(client.refusal("$/unknown", Value::Null).contains("not found"));
    client.send_bytes(br#"{"id": 77, "method": "textDocument/hover"}"#);
    assert_eq!(client.reply(77)["error"]["code"], -32600);
    client.send_bytes(br#"{"jsonrpc": "2.0", "id": 78, "method": "shutdown", "params": null}"#);
    assert_eq!(client.reply(78).get("result"), Some(&Value::Null));
}

#[test]
fn a_client_may_write_much_before_it_reads() {
    let mut client = open();
    let ids: Vec<_> = (0..5000).map(|_| client.ask("no/such", json!({}))).collect();
    assert!(client.reply(ids[4999])["error"].is_object());
}

#[test]
fn tokens_come_as_changes_to_the_last_ones() {
    let mut client = open();
    let mut last = client.request("textDocument/semanticTokens/full", client.document());
    let ask = |client: &mut Client, id: &Value| {
        let params = json!({"textDocument": {"uri": client.uri}, "previousResultId": id});
        client.request("textDocument/semanticTokens/full/delta", params)
    };
    for (old, new) in [("  return", "  %b = ub.poison : i1\n  return"), ("%dead = ", ""), ("@f", "@g")] {
        client.replace(old, new);
        let delta = ask(&mut client, &last["resultId"]);
        let edit = &delta["edits"][0];
        let numbers = last["data"].as_array_mut().unwrap();
        let [start, count] = ["start", "deleteCount"].map(|field| edit[field].as_u64().unwrap() as usize);
        numbers.splice(start..start + count, edit["data"].as_array().unwrap().clone());
        let whole = ask(&mut client, &"forgotten".into());
        assert_eq!(whole["data"], last["data"]);
        last = whole;
    }
}

#[test]
fn a_client_may_know_newer_values_and_leave_a_uri_unescaped() {
    let folding = json!({"foldingRangeKind": {"valueSet": ["custom"]}});
    let capabilities = json!({"textDocument": {"foldingRange": folding, "hover": {"contentFormat": ["html"]}}});
    let mut client = Client::start(Project::new(&[]), &capabilities);
    client.open("a[1] é.mlir", TEXT);
    client.uri = client.uri.as_str().unwrap().replace("a%5B1%5D%20%C3%A9", "a[1] é").into();
    assert!(client.uri.as_str().unwrap().contains('['));
    assert_answers(&mut client);
}
