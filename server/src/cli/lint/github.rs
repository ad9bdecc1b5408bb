//! `--format github`: workflow commands that GitHub Actions shows as annotations.

use std::path::Path;

use super::report::{Finding, Report, Spot};

fn escape_data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}

fn command(finding: &Finding, root: &Path) -> String {
    let Spot { start, end, .. } = finding.spot;
    let file = escape_property(&finding.spot.relative_to(root));
    let mut place = format!("file={file},line={},endLine={}", start.line, end.line);
    // GitHub takes columns only within one line.
    if start.line == end.line {
        place += &format!(",col={},endColumn={}", start.column, end.column);
    }
    let mut message = finding.message.clone();
    for (spot, note) in &finding.notes {
        message += &format!("\n{}:{}: {note}", spot.relative_to(root), spot.start.line);
    }
    format!("::{} {place},title={}::{}\n", finding.level.name(), finding.code.name(), escape_data(&message))
}

pub(super) fn report(report: &Report, root: &Path) -> String {
    report.findings.iter().map(|finding| command(finding, root)).collect()
}
