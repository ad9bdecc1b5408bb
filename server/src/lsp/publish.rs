//! Pushes the diagnostics of open files, whenever they change.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use mlir_core::Code;
use mlir_ide::{AnyFile, Revision};
use mlir_workspace::{Cancelled, Diagnostic, Level};
use parking_lot::Mutex;
use tokio::sync::mpsc::UnboundedSender;
use tower_lsp_server::ls_types::notification::PublishDiagnostics;
use tower_lsp_server::ls_types::{self as lsp, DiagnosticSeverity, PublishDiagnosticsParams, Uri};

use super::convert::Lines;
use super::main_loop::{OpenFile, Snapshot};
use super::status::Event;
use super::transport::notify;

/// A file with less text than this gets its hints along with its errors.
const SMALL_FILE: u32 = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Depth {
    Errors,
    Hints,
}

struct Published {
    version: i32,
    diagnostics: Vec<lsp::Diagnostic>,
    /// `None` if they may be out of date.
    inputs: Option<Inputs>,
}

/// What a file's diagnostics were found from, and how thoroughly.
struct Inputs {
    revision: Revision,
    depth: Depth,
}

struct Job {
    snapshot: Snapshot,
    /// The file that the user is waiting for.
    first: Option<PathBuf>,
    depth: Depth,
}

/// It works on one thread of its own, so that a file's parse stays in one heap and one processor's cache.
pub struct Publisher {
    jobs: Sender<Job>,
    /// Of the jobs since the last change.
    cancellers: Vec<Box<dyn Fn() + Send>>,
    published: Arc<Mutex<HashMap<PathBuf, Published>>>,
}

struct Worker {
    status: UnboundedSender<Event>,
    published: Arc<Mutex<HashMap<PathBuf, Published>>>,
}

impl Publisher {
    pub fn new(status: UnboundedSender<Event>) -> Self {
        let (jobs, inbox) = std::sync::mpsc::channel::<Job>();
        let worker = Worker { status, published: Arc::default() };
        let published = worker.published.clone();
        super::spawn_or_log(move || {
            for job in inbox {
                // The panic is logged by its hook, and no other thread would take this one's place.
                _ = std::panic::catch_unwind(AssertUnwindSafe(|| worker.publish(&job)));
            }
        });
        Self { jobs, cancellers: Vec::new(), published }
    }

    /// For all open files, and before the others for `first`.
    pub fn request(&mut self, snapshot: Snapshot, first: Option<PathBuf>, depth: Depth) {
        if depth == Depth::Errors {
            for cancel in self.cancellers.drain(..) {
                cancel();
            }
        }
        self.cancellers.push(Box::new(snapshot.workspace.canceller()));
        _ = self.jobs.send(Job { snapshot, first, depth });
    }

    /// For when something other than a file's own parse may have changed its diagnostics.
    pub fn forget_inputs(&self) {
        for published in self.published.lock().values_mut() {
            published.inputs = None;
        }
    }

    pub fn clear(&self, path: &Path, uri: Uri) {
        self.published.lock().remove(path);
        notify::<PublishDiagnostics>(&PublishDiagnosticsParams::new(uri, Vec::new(), None));
    }
}

impl Worker {
    /// A change waits for the snapshot, so nothing stale is sent after it. If that cancels this, it is run again.
    fn publish(&self, Job { snapshot, first, depth }: &Job) {
        let mut files: Vec<_> = snapshot.open.iter().collect();
        files.sort_by_key(|(path, _)| Some(*path) != first.as_ref());
        for &(path, file) in &files {
            if persevere(snapshot, || self.publish_file(snapshot, path, file, *depth)).is_err() {
                return;
            }
        }
        files.sort_by_key(|(path, _)| *path);
        _ = persevere(snapshot, || {
            let problem = files.iter().find_map(|(path, _)| AnyFile::new(&snapshot.workspace, path).problem());
            snapshot.workspace.note_settled();
            // The definitions are loaded now, so it is known where they are.
            if let Some(watcher) = &snapshot.watcher
                && *depth == Depth::Hints
            {
                watcher.cover(snapshot);
            }
            let shown = first.as_ref().filter(|path| snapshot.open.contains_key(*path));
            let version = shown.and_then(|path| AnyFile::new(&snapshot.workspace, path).describe_version());
            _ = self.status.send(Event::Settled { problem, version });
        });
    }

    fn publish_file(&self, snapshot: &Snapshot, path: &Path, file: &OpenFile, depth: Depth) {
        let Some(text) = snapshot.workspace.text(path) else { return };
        let subject = AnyFile::new(&snapshot.workspace, path);
        let depth = if text.len() < SMALL_FILE { Depth::Hints } else { depth };
        let inputs = subject.revision().map(|revision| Inputs { revision, depth });
        if inputs.as_ref().is_some_and(|inputs| self.is_published(path, file.version, inputs)) {
            return;
        }
        let found = subject.diagnostics(if depth == Depth::Hints { Level::Hint } else { Level::Warning });
        let lines = snapshot.lines(&text);
        let diagnostics = found.into_iter().map(|diagnostic| to_lsp(snapshot, &lines, diagnostic)).collect();
        self.send_if_new(path, file, diagnostics, inputs);
        // The next edit needs it, and now nobody is waiting.
        text.rope();
    }

    fn is_published(&self, path: &Path, version: i32, current: &Inputs) -> bool {
        let is_enough = |inputs: &Inputs| inputs.revision == current.revision && inputs.depth >= current.depth;
        let published = self.published.lock();
        published.get(path).is_some_and(|last| last.version == version && last.inputs.as_ref().is_some_and(is_enough))
    }

    fn send_if_new(&self, path: &Path, file: &OpenFile, diagnostics: Vec<lsp::Diagnostic>, inputs: Option<Inputs>) {
        let params = PublishDiagnosticsParams::new(file.uri.clone(), diagnostics, Some(file.version));
        let mut published = self.published.lock();
        let is_same = |last: &Published| last.version == file.version && last.diagnostics == params.diagnostics;
        if !published.get(path).is_some_and(is_same) {
            notify::<PublishDiagnostics>(&params);
        }
        published.insert(path.to_owned(), Published { version: file.version, diagnostics: params.diagnostics, inputs });
    }
}

/// Fails only if the snapshot itself is cancelled. Work is also cut short when it waits for a query of a request that
/// is then withdrawn, and nothing else would start it again.
fn persevere(snapshot: &Snapshot, work: impl Fn()) -> Result<(), Cancelled> {
    // A panic is logged by its hook, and costs only this piece of work.
    while let Ok(Err(Cancelled)) = std::panic::catch_unwind(AssertUnwindSafe(|| snapshot.workspace.run(|_| work()))) {
        if snapshot.workspace.is_cancelled() {
            return Err(Cancelled);
        }
    }
    Ok(())
}

fn to_lsp(snapshot: &Snapshot, lines: &Lines, diagnostic: Diagnostic) -> lsp::Diagnostic {
    let mut message = diagnostic.message;
    let mut related = Vec::new();
    for (place, note) in diagnostic.notes {
        let Some(location) = snapshot.locations([&place]).pop() else { continue };
        if snapshot.abilities.related_information {
            related.push(lsp::DiagnosticRelatedInformation { location, message: note });
        } else {
            let file = place.path.file_name().unwrap_or_default().to_string_lossy();
            message += &format!("\n{file}:{}: {note}", location.range.start.line + 1);
        }
    }
    let severity = match diagnostic.level {
        Level::Error => DiagnosticSeverity::ERROR,
        Level::Warning => DiagnosticSeverity::WARNING,
        Level::Hint | Level::Allow => DiagnosticSeverity::HINT,
    };
    let is_unused = matches!(diagnostic.code, Code::UnusedValue | Code::UnreachableBlock);
    lsp::Diagnostic {
        range: lines.range(diagnostic.span),
        severity: Some(severity),
        code: Some(lsp::NumberOrString::String(diagnostic.code.name().to_owned())),
        source: Some(env!("CARGO_PKG_NAME").to_owned()),
        message,
        related_information: (!related.is_empty()).then_some(related),
        tags: (is_unused && snapshot.abilities.fades_unused_code).then(|| vec![lsp::DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    }
}
