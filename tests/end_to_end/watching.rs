//! The server sees the disk change, whoever watches it.

use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

use crate::client::Client;
use crate::project::Project;

const TEXT: &str = "\"robot.twist\"() : () -> ()\n";

fn dialect(op: &str) -> String {
    format!("irdl.dialect @robot {{\n  irdl.operation @{op}\n}}\n")
}

fn takes_watchers() -> Value {
    json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}})
}

fn wait_for_codes(client: &mut Client, codes: &[&str]) {
    while !client.errors().iter().map(|error| &error["code"]).eq(codes) {}
}

/// The client says nothing of any of this.
fn follows_the_disk(mut client: Client) {
    assert_eq!(client.open("a.mlir", TEXT).len(), 1);
    client.project.write("new/deep/robot.irdl", dialect("twist"));
    wait_for_codes(&mut client, &[]);
    client.project.write("new/deep/robot.irdl", dialect("turn"));
    wait_for_codes(&mut client, &["unknown-op"]);
    std::fs::remove_dir_all(client.project.path("new")).unwrap();
    wait_for_codes(&mut client, &["unregistered-dialect"]);
    client.project.write("mlir-analyzer.toml", "allow-unregistered = ['robot']");
    wait_for_codes(&mut client, &[]);
}

#[test]
fn the_server_watches_for_a_client_that_does_not() {
    follows_the_disk(Client::start(Project::new(&[]), &json!({})));
}

#[test]
fn the_server_watches_for_a_client_that_refuses_to() {
    let mut client = Client::start(Project::new(&[]), &takes_watchers());
    client.refuses = "client/registerCapability";
    follows_the_disk(client);
}

#[test]
fn the_server_watches_for_helix() {
    let project = Project::new(&[]);
    let root = Uri::from_file_path(project.root());
    let params = json!({"rootUri": root, "clientInfo": {"name": "helix"}, "capabilities": takes_watchers()});
    follows_the_disk(Client::initialize(project, params));
}

#[test]
fn a_definition_outside_the_workspace_is_watched_too() {
    let outside = Project::new(&[("robot.irdl", &dialect("turn"))]);
    let config = format!("dialects = ['{}']", outside.path("robot.irdl").display());
    let mut client = Client::start(Project::new(&[("mlir-analyzer.toml", &config)]), &json!({}));
    assert_eq!(client.open("a.mlir", TEXT).len(), 1);
    for (op, codes) in [("twist", &[][..]), ("turn", &["unknown-op"])] {
        // As many editors save.
        outside.write("draft", dialect(op));
        std::fs::rename(outside.path("draft"), outside.path("robot.irdl")).unwrap();
        wait_for_codes(&mut client, codes);
    }
}

#[test]
fn the_globs_are_ones_that_eglot_reads() {
    let mut client = Client::start(Project::new(&[]), &takes_watchers());
    let watchers = client.next("client/registerCapability")["registrations"][0]["registerOptions"]["watchers"].take();
    let globs: Vec<_> = watchers.as_array().unwrap().iter().map(|own| own["globPattern"].as_str().unwrap()).collect();
    assert!(globs.contains(&"**/*.td") && globs.iter().all(|glob| !glob.contains('{')), "{globs:?}");
}
