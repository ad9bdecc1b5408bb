//! Pushes the diagnostics of open files, whenever they change.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Weak};

use mlir_analysis::{Diagnostic, Level};
use mlir_core::Code;
use mlir_syntax::Parse;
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
    /// What they were found from, and how thoroughly.
    inputs: Option<(Weak<Parse>, Depth)>,
}

/// It works on one thread of its own, so that a file's parse stays in one heap and one processor's cache.
pub struct Publisher {
    jobs: Sender<(Snapshot, Option<PathBuf>, Depth)>,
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
        let (jobs, inbox) = std::sync::mpsc::channel::<(Snapshot, Option<PathBuf>, Depth)>();
        let worker = Worker { status, published: Arc::default() };
        let published = worker.published.clone();
        super::spawn(move || {
            for (snapshot, first, depth) in inbox {
                // The panic is logged by its hook, and no other thread would take this one's place.
                _ = std::panic::catch_unwind(AssertUnwindSafe(|| worker.publish(&snapshot, first.as_deref(), depth)));
            }
        });
        Self { jobs, cancellers: Vec::new(), published }
    }

    /// For all open files, and before the others for `first`.
    pub fn request(&mut self, snapshot: Snapshot, first: Option<PathBuf>, depth: Depth) {
        if depth == Depth::Errors {
            self.cancellers.drain(..).for_each(|cancel| cancel());
        }
        self.cancellers.push(Box::new(snapshot.analysis.canceller()));
        _ = self.jobs.send((snapshot, first, depth));
    }

    /// For when something other than a file's own parse may have changed its diagnostics.
    pub fn forget_inputs(&self) {
        self.published.lock().values_mut().for_each(|published| published.inputs = None);
    }

    pub fn clear(&self, path: &Path, uri: Uri) {
        self.published.lock().remove(path);
        notify::<PublishDiagnostics>(&PublishDiagnosticsParams::new(uri, Vec::new(), None));
    }
}

impl Worker {
    /// A change waits for the snapshot, so nothing stale is sent after it. If that cancels this, it is run again.
    fn publish(&self, snapshot: &Snapshot, first: Option<&Path>, depth: Depth) {
        let mut files: Vec<_> = snapshot.open.iter().collect();
        files.sort_by_key(|(path, _)| Some(path.as_path()) != first);
        for &(path, file) in &files {
            let publish = || snapshot.analysis.run(|_| self.publish_file(snapshot, path, file, depth));
            // It is also cut short when a request that it shares a query with is withdrawn.
            while let Ok(Err(mlir_analysis::Cancelled)) = std::panic::catch_unwind(AssertUnwindSafe(publish)) {
                if snapshot.analysis.is_cancelled() {
                    return;
                }
            }
        }
        files.sort_by_key(|(path, _)| *path);
        if let Ok(problem) =
            snapshot.analysis.run(|analysis| files.iter().find_map(|(path, _)| analysis.problem_of(path)))
        {
            _ = self.status.send(Event::Settled(problem));
        }
    }

    fn publish_file(&self, snapshot: &Snapshot, path: &Path, file: &OpenFile, depth: Depth) {
        let Some(text) = snapshot.analysis.text(path) else { return };
        let (mut found, inputs) = if mlir_analysis::is_definition(path) {
            (snapshot.analysis.definition_diagnostics(path), None)
        } else {
            let (document, depth) =
                (snapshot.analysis.document(path), if text.len() < SMALL_FILE { Depth::Hints } else { depth });
            let is_current =
                |(parse, done): &(Weak<Parse>, Depth)| parse.as_ptr() == Arc::as_ptr(&document.parse) && *done >= depth;
            if self
                .published
                .lock()
                .get(path)
                .is_some_and(|last| last.version == file.version && last.inputs.as_ref().is_some_and(is_current))
            {
                return;
            }
            let least = if depth == Depth::Hints { Level::Hint } else { Level::Warning };
            (
                [document.diagnostics(&|_| None), document.lints(least, &|_| None)].concat(),
                Some((Arc::downgrade(&document.parse), depth)),
            )
        };
        found.extend(snapshot.analysis.config_warning(path));
        let lines = snapshot.lines(&text);
        let diagnostics = found.into_iter().map(|diagnostic| to_lsp(snapshot, &lines, diagnostic)).collect();
        let (params, mut published) =
            (PublishDiagnosticsParams::new(file.uri.clone(), diagnostics, Some(file.version)), self.published.lock());
        if published.get(path).is_none_or(|last| last.version != file.version || last.diagnostics != params.diagnostics)
        {
            notify::<PublishDiagnostics>(&params);
        }
        published.insert(path.to_owned(), Published { version: file.version, diagnostics: params.diagnostics, inputs });
        drop(published);
        // The next edit needs it, and now nobody is waiting.
        text.rope();
    }
}

fn to_lsp(snapshot: &Snapshot, lines: &Lines, diagnostic: Diagnostic) -> lsp::Diagnostic {
    let note = |(place, message): &(_, String)| {
        Some(lsp::DiagnosticRelatedInformation {
            location: snapshot.locations([place]).pop()?,
            message: message.clone(),
        })
    };
    let severity = match diagnostic.level {
        Level::Error => DiagnosticSeverity::ERROR,
        Level::Warning => DiagnosticSeverity::WARNING,
        Level::Hint | Level::Allow => DiagnosticSeverity::HINT,
    };
    lsp::Diagnostic {
        range: lines.range(diagnostic.span),
        severity: Some(severity),
        code: Some(lsp::NumberOrString::String(diagnostic.code.name().to_owned())),
        source: Some(env!("CARGO_PKG_NAME").to_owned()),
        message: diagnostic.message,
        related_information: Some(diagnostic.notes.iter().filter_map(note).collect::<Vec<_>>())
            .filter(|notes| !notes.is_empty()),
        tags: matches!(diagnostic.code, Code::UnusedValue | Code::UnreachableBlock)
            .then(|| vec![lsp::DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    }
}
