//! `--format json`

use serde_json::{Value, json};

use super::{Finding, Report, Spot};
use crate::files::display_name;

fn located(spot: &Spot, message: &str) -> Value {
    let Spot { path, start, end } = spot;
    json!({"path": display_name(path), "line": start.0, "column": start.1, "end_line": end.0, "end_column": end.1, "message": message})
}

pub(super) fn report(report: &Report) -> String {
    let diagnostic = |finding: &Finding| {
        let mut entry = located(&finding.spot, &finding.message);
        (entry["severity"], entry["code"]) = (finding.level.name().into(), finding.code.name().into());
        entry["notes"] = finding.notes.iter().map(|(spot, message)| located(spot, message)).collect();
        entry
    };
    let diagnostics: Vec<Value> = report.findings.iter().map(diagnostic).collect();
    format!(
        "{}\n",
        json!({"files": report.files, "ops": report.ops.all, "opaque_ops": report.ops.opaque, "diagnostics": diagnostics})
    )
}
