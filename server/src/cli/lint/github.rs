//! `--format github`: workflow commands that GitHub Actions shows as annotations.

use std::path::Path;

use super::{Finding, Report, Spot};

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

pub(super) fn report(report: &Report, root: &Path) -> String {
    let command = |finding: &Finding| {
        let (Spot { start, end, .. }, file) = (&finding.spot, property(&finding.spot.relative_to(root)));
        // GitHub takes columns only within one line.
        let columns = if start.0 == end.0 { format!(",col={},endColumn={}", start.1, end.1) } else { String::new() };
        let notes: String = finding
            .notes
            .iter()
            .map(|(spot, note)| format!("\n{}:{}: {note}", spot.relative_to(root), spot.start.0))
            .collect();
        let (level, code, message) =
            (finding.level.name(), finding.code.name(), data(&format!("{}{notes}", finding.message)));
        format!("::{level} file={file},line={},endLine={}{columns},title={code}::{message}\n", start.0, end.0)
    };
    report.findings.iter().map(command).collect()
}
