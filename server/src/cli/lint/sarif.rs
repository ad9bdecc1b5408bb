//! `--format sarif`: SARIF 2.1.0.

use std::cmp::Reverse;
use std::path::Path;

use mlir_core::Code;
use serde_json::{Value, json};

use super::report::{Finding, Report, Spot};
use crate::cli::explain::explanation;
use crate::uri;

/// GitHub refuses a whole run that has more results than this, or a result with more places.
const MOST_RESULTS: usize = 25_000;
const MOST_LOCATIONS: usize = 1000;

/// Braces would make placeholders, and `[text](place)` a link.
fn message(text: &str) -> Value {
    json!({"text": text.replace("](", "\\](").replace('{', "{{").replace('}', "}}")})
}

fn location(spot: &Spot, root: &Path) -> Value {
    let path = spot.relative_to(root);
    let artifact = if Path::new(&path).is_absolute() {
        json!({"uri": uri::uri_of(Path::new(&path))})
    } else {
        json!({"uri": uri::encoded(&path), "uriBaseId": "%SRCROOT%"})
    };
    let region = json!({
        "startLine": spot.start.line,
        "startColumn": spot.start.column,
        "endLine": spot.end.line,
        "endColumn": spot.end.column,
    });
    json!({"physicalLocation": {"artifactLocation": artifact, "region": region}})
}

fn result(finding: &Finding, root: &Path) -> Value {
    let related = finding.notes.iter().take(MOST_LOCATIONS - 1).enumerate().map(|(id, (spot, note))| {
        let mut related = location(spot, root);
        related["id"] = id.into();
        related["message"] = message(note);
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

fn rule(code: Code) -> Value {
    json!({
        "id": code.name(),
        "shortDescription": {"text": code.summary()},
        "fullDescription": {"text": code.summary()},
        "help": {"text": code.summary(), "markdown": explanation(code)},
    })
}

/// What to tell the user if the report cannot hold all that was found.
pub(super) fn omission(report: &Report) -> Option<String> {
    let found = report.findings.len();
    (found > MOST_RESULTS).then(|| {
        format!("the report has only {MOST_RESULTS} of {found} results, errors first, since GitHub takes no more")
    })
}

pub(super) fn report(report: &Report, root: &Path) -> String {
    let mut findings: Vec<&Finding> = report.findings.iter().collect();
    findings.sort_by_key(|finding| Reverse(finding.level));
    findings.truncate(MOST_RESULTS);
    let driver = json!({
        "name": env!("CARGO_PKG_NAME"),
        "semanticVersion": env!("CARGO_PKG_VERSION"),
        "rules": Code::ALL.iter().copied().map(rule).collect::<Value>(),
    });
    let mut run = json!({
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\r", "\n"],
    });
    run["results"] = findings.iter().map(|finding| result(finding, root)).collect();
    if let Some(omission) = omission(report) {
        let warning = json!({"level": "warning", "message": message(&omission)});
        run["invocations"] = json!([{"executionSuccessful": true, "toolExecutionNotifications": [warning]}]);
    }
    let mut log = json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0"});
    log["runs"] = vec![run].into();
    format!("{log:#}\n")
}
