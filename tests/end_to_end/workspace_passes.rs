//! A workspace's own passes. Here they are shell commands that leave a mark when they start.
#![cfg(unix)]

use serde_json::json;

use crate::client::{Client, editor_capabilities};
use crate::project::Project;

const TEXT: &str = "func.func @f(%x: i32) -> i32 {
  // First.
  %twice = arith.addi %x, %x : i32
  %out  =  arith.xori %twice, %x : i32  // Second.
  return %out : i32
}
func.func @g(%x: i32) -> i32 {
  %twice = arith.addi %x, %x : i32
  return %twice : i32
}
";

const CONFIG: &str = r#"
[passes]
square = { command = ["sh", "-c", "touch started; sed s/addi/muli/"] }
failing = { command = ["sh", "-c", "echo no luck >&2; exit 3"] }
garbling = { command = ["sed", "s/i32/i32,/"] }
hanging = { command = ["sh", "-c", "sleep 600 & sleep 600"], timeout-seconds = 1 }
endless = { command = ["sh", "-c", "sleep 86400 >pipe & wait"], timeout-seconds = 86400 }
packing = { command = ["sh", "-c", "cat; echo '{-# external_resources: {a: {b: true}} #-}'"] }
numbering = { command = ["sed", "s/return/return {a.b = distinct[0]<1>}/"] }
quoting = { command = ["cat", "$(touch started)"] }
"#;

fn project() -> Project {
    Project::new(&[("mlir-analyzer.toml", CONFIG), ("a.mlir", TEXT)])
}

fn open(capabilities: &serde_json::Value, trusted: bool) -> Client {
    let mut client = Client::start_with(project(), capabilities, &json!({"trusted": trusted}));
    assert!(client.open("a.mlir", TEXT).is_empty());
    client
}

#[test]
fn a_pass_rewrites_one_function_and_keeps_its_comments() {
    let mut client = open(&editor_capabilities(), true);
    client.action(client.at("%twice"), "Run square");
    assert!(!client.project.path("started").exists());
    assert!(client.pick(client.at("%twice"), "Run square").is_empty());
    assert_eq!(client.text, TEXT.replacen("addi", "muli", 1));
}

#[test]
fn nothing_starts_without_trust_or_from_a_list() {
    let mut client = open(&editor_capabilities(), false);
    let action = client.action(client.at("%twice"), "Run square");
    assert!(action["disabled"]["reason"].as_str().unwrap().contains("trusted"));
    assert!(client.refusal("codeAction/resolve", action).contains("trusted"));
    let run =
        json!({"command": "mlir-analyzer.runPipeline", "arguments": [{"uri": client.uri, "pipeline": "cse,square"}]});
    assert!(client.refusal("workspace/executeCommand", run).contains("trusted"));
    assert!(client.project.run("opt -p builtin.module(square) a.mlir").err.contains("trusted"));
    assert_eq!(client.project.run("lint --fix .").status, 0);

    let mut eager = open(&json!({}), true);
    eager.request("textDocument/codeAction", eager.at("%twice"));
    assert!(!client.project.path("started").exists() && !eager.project.path("started").exists());
}

#[test]
fn a_failure_says_why_and_changes_nothing() {
    let project = project();
    for (pass, cause) in [
        ("failing", "no luck"),
        ("garbling", "not valid IR"),
        ("hanging", "within 1 s"),
        ("packing", "has resources"),
        ("func.func(numbering)", "on the whole module"),
        ("quoting", "$(touch started)"),
    ] {
        let run = project.run(&format!("opt --trust --in-place -p builtin.module({pass}) a.mlir"));
        assert!(run.status == 1 && run.err.contains(cause) && project.read("a.mlir") == TEXT, "{pass}: {}", run.err);
    }
    assert!(!project.path("started").exists());
}

#[test]
fn a_pass_joins_pipelines_on_the_command_line() {
    let project = project();
    assert_eq!(
        project.run("opt --trust -p builtin.module(func.func(square),cse) a.mlir").out.matches("arith.muli").count(),
        2
    );
    assert_eq!(project.run("opt --trust --in-place -p builtin.module(square) a.mlir").status, 0);
    assert_eq!(project.read("a.mlir"), TEXT.replace("addi", "muli"));
}

#[test]
fn a_cancel_an_edit_and_the_servers_end_each_end_a_pass_and_what_it_started() {
    let stops: [fn(&mut Client, u64); 3] = [
        |client, id| client.notify("$/cancelRequest", json!({"id": id})),
        |client, _| _ = client.replace("First", "1st"),
        |client, _| _ = client.hang_up(),
    ];
    for stop in stops {
        let mut client = open(&editor_capabilities(), true);
        let pipe = client.project.path("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let argument = json!({"uri": client.uri, "pipeline": "endless"});
        let id = client
            .ask("workspace/executeCommand", json!({"command": "mlir-analyzer.runPipeline", "arguments": [argument]}));
        // This waits until the pass has opened the pipe, and the read until its own child has closed it.
        let pipe = std::fs::File::open(pipe).unwrap();
        stop(&mut client, id);
        assert_eq!(std::io::read_to_string(pipe).unwrap(), "");
    }
}
