//! Adds up where the time goes, for `--mlir-timing`.

use std::fmt::Write as _;
use std::time::{Duration, Instant};

use mlir_core::Name;

/// Each phase under the names of those around it and its own, in the order that they first began.
#[derive(Default)]
pub struct Timing {
    phases: Vec<(Vec<Name>, Duration)>,
    running: Vec<Name>,
}

impl Timing {
    pub(super) fn begin(&mut self, name: Name) {
        self.running.push(name);
        self.add(&self.running.clone(), Duration::ZERO);
    }

    pub(super) fn end(&mut self, spent: Duration) {
        self.add(&self.running.clone(), spent);
        self.running.pop();
    }

    pub(super) fn measure<T>(&mut self, name: Name, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.add(&[name], start.elapsed());
        result
    }

    fn add(&mut self, path: &[Name], spent: Duration) {
        match self.phases.iter_mut().find(|(own, _)| own == path) {
            Some((_, total)) => *total += spent,
            None => self.phases.push((path.to_vec(), spent)),
        }
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        for (path, spent) in &other.phases {
            self.add(path, *spent);
        }
    }

    pub fn report(&self) -> String {
        let total: f64 =
            self.phases.iter().filter(|(path, _)| path.len() == 1).map(|(_, spent)| spent.as_secs_f64()).sum();
        let rule = format!("==={:-<73}===", "");
        let mut out = format!("{rule}\n{:25}... Execution time report ...\n{rule}\n", "");
        _ = writeln!(out, "  Total Execution Time: {total:.4} seconds\n\n  ----Wall Time----  ----Name----");
        let rows = self.phases.iter().map(|(path, spent)| (spent.as_secs_f64(), path.len() - 1, path[path.len() - 1]));
        for (seconds, depth, name) in rows.chain([(total, 0, "Total")]) {
            _ = writeln!(out, "  {seconds:8.4} ({:5.1}%)  {}{name}", 100.0 * seconds / total, "  ".repeat(depth));
        }
        out
    }
}
