//! `--format sarif`: SARIF 2.1.0.

use std::path::Path;

use mlir_core::Code;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

use super::{Finding, Report, Spot};
use crate::cli::explain::explanation;

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// Braces would make placeholders, and `[text](place)` a link.
fn message(text: &str) -> Value {
    json!({"text": text.replace("](", "\\](").replace('{', "{{").replace('}', "}}")})
}

fn location(spot: &Spot, root: &Path) -> Value {
    let path = spot.relative_to(root);
    let artifact = match Uri::from_file_path(&path).filter(|_| Path::new(&path).is_absolute()) {
        Some(uri) => json!({"uri": uri}),
        None => json!({"uri": utf8_percent_encode(&path, ESCAPED_IN_PATHS).to_string(), "uriBaseId": "%SRCROOT%"}),
    };
    let region =
        json!({"startLine": spot.start.0, "startColumn": spot.start.1, "endLine": spot.end.0, "endColumn": spot.end.1});
    json!({"physicalLocation": {"artifactLocation": artifact, "region": region}})
}

fn result(finding: &Finding, root: &Path) -> Value {
    let related = finding.notes.iter().enumerate().map(|(id, (spot, note))| {
        let mut related = location(spot, root);
        (related["id"], related["message"]) = (id.into(), message(note));
        related
    });
    json!({
        "ruleId": finding.code.name(),
        "ruleIndex": finding.code as usize,
        "level": finding.level.name(),
        "message": message(&finding.message),
        "locations": [location(&finding.spot, root)],
        "relatedLocations": related.collect::<Value>(),
    })
}

pub(super) fn report(report: &Report, root: &Path) -> String {
    let rule = |&code: &Code| {
        let summary = json!({"text": code.summary()});
        json!({"id": code.name(), "shortDescription": summary, "fullDescription": summary, "help": {"text": code.summary(), "markdown": explanation(code)}})
    };
    let driver = json!({"name": env!("CARGO_PKG_NAME"), "semanticVersion": env!("CARGO_PKG_VERSION"), "rules": Code::ALL.iter().map(rule).collect::<Value>()});
    let results: Value = report.findings.iter().map(|finding| result(finding, root)).collect();
    let run = json!({"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "newlineSequences": ["\r\n", "\r", "\n"], "results": results});
    format!(
        "{:#}\n",
        json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})
    )
}
