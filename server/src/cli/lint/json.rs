//! `--format json`

use serde_json::{Value, json};

use super::report::{Finding, Report, Spot};
use crate::files::display_name;

fn located(spot: &Spot, message: &str) -> Value {
    json!({
        "path": display_name(&spot.path),
        "line": spot.start.line,
        "column": spot.start.column,
        "end_line": spot.end.line,
        "end_column": spot.end.column,
        "message": message,
    })
}

fn diagnostic(finding: &Finding) -> Value {
    let mut entry = located(&finding.spot, &finding.message);
    entry["severity"] = finding.level.name().into();
    entry["code"] = finding.code.name().into();
    entry["notes"] = finding.notes.iter().map(|(spot, message)| located(spot, message)).collect();
    entry
}

pub(super) fn report(report: &Report) -> String {
    let whole = json!({
        "files": report.files,
        "ops": report.ops.all,
        "opaque_ops": report.ops.opaque,
        "diagnostics": report.findings.iter().map(diagnostic).collect::<Value>(),
    });
    format!("{whole}\n")
}
