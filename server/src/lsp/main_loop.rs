//! The thread that owns the database. It applies changes in order, and hands snapshots to the pool.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use mlir_analysis::{Analysis, Host, Place, Position, Text};
use tokio::runtime::Handle;
use tokio::sync::mpsc::UnboundedSender;
use tower_lsp_server::ls_types::{self as lsp, Uri};

use super::capabilities::Abilities;
use super::convert::{Lines, path_of, uri_of};
use super::publish::{Depth, Publisher};
use super::status::Event;
use super::tokens::SentTokens;

/// What is slow to find and merely a hint waits for this long a pause in the typing.
const PAUSE: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub struct OpenFile {
    pub uri: Uri,
    pub version: i32,
    pub sent_tokens: Arc<SentTokens>,
}

/// All that a request is answered from.
pub struct Snapshot {
    pub analysis: Analysis,
    pub abilities: Abilities,
    pub open: Arc<HashMap<PathBuf, OpenFile>>,
}

pub enum Message {
    Change(Box<dyn FnOnce(&mut State) + Send>),
    Read(Box<dyn FnOnce(Snapshot) + Send>),
}

pub struct State {
    pub host: Host,
    pub abilities: Abilities,
    open: Arc<HashMap<PathBuf, OpenFile>>,
    publisher: Publisher,
    status: UnboundedSender<Event>,
    pool: Handle,
    last_changed: Option<PathBuf>,
}

impl Snapshot {
    pub fn lines(&self, text: &Text) -> Lines {
        Lines::new(text.clone(), self.abilities.encoding)
    }

    /// An open file keeps the spelling that the client gave it.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        self.open.get(path).map(|file| file.uri.clone()).or_else(|| uri_of(path))
    }

    /// The places are grouped by file, so that each is read once.
    pub fn locations<'a>(&self, places: impl IntoIterator<Item = &'a Place>) -> Vec<lsp::Location> {
        let mut current: Option<(&Path, Option<Lines>)> = None;
        let location = |place: &'a Place| {
            let range = match place.at {
                Position::LineAndColumn(line, column) => {
                    let position = lsp::Position::new(line.saturating_sub(1), column.saturating_sub(1));
                    lsp::Range::new(position, position)
                }
                Position::Span(span) => {
                    current.take_if(|(path, _)| *path != place.path);
                    let (_, lines) = current.get_or_insert_with(|| {
                        (&place.path, self.analysis.text(&place.path).map(|text| self.lines(&text)))
                    });
                    lines.as_ref()?.range(span)
                }
            };
            Some(lsp::Location::new(self.uri(&place.path)?, range))
        };
        places.into_iter().filter_map(location).collect()
    }
}

impl State {
    pub fn new(host: Host, status: UnboundedSender<Event>) -> Self {
        let (publisher, pool) = (Publisher::new(status.clone()), Handle::current());
        Self {
            host,
            abilities: Abilities::default(),
            open: Arc::default(),
            publisher,
            status,
            pool,
            last_changed: None,
        }
    }

    pub fn open(&mut self, item: lsp::TextDocumentItem) {
        let path = path_of(&item.uri);
        self.host.open(&path, Text::new(item.text));
        self.note_version(path, OpenFile { uri: item.uri, version: item.version, sent_tokens: Arc::default() });
    }

    pub fn change(&mut self, params: lsp::DidChangeTextDocumentParams) {
        let (lsp::VersionedTextDocumentIdentifier { uri, version }, changes) =
            (params.text_document, params.content_changes);
        let path = path_of(&uri);
        let Some(file) = self.open.get(&path).cloned() else {
            return tracing::warn!("ignored a change to {}, which is not open", uri.as_str());
        };
        for change in changes {
            let lines = Lines::new(self.host.text(&path), self.abilities.encoding);
            match change.range {
                Some(range) => self.host.edit(&path, lines.span(range), &change.text),
                None => self.host.open(&path, Text::new(change.text)),
            }
        }
        self.note_version(path, OpenFile { uri, version, ..file });
    }

    fn note_version(&mut self, path: PathBuf, file: OpenFile) {
        if mlir_analysis::is_definition(&path) {
            self.publisher.forget_inputs();
        }
        Arc::make_mut(&mut self.open).insert(path.clone(), file);
        self.last_changed = Some(path);
    }

    pub fn close(&mut self, uri: Uri) {
        let path = path_of(&uri);
        self.host.close(&path);
        Arc::make_mut(&mut self.open).remove(&path);
        self.publisher.forget_inputs();
        self.publisher.clear(&path, uri);
    }

    pub fn changed_on_disk(&mut self, events: Vec<lsp::FileEvent>) {
        let paths: Vec<PathBuf> = events.iter().map(|event| path_of(&event.uri)).collect();
        if self.host.changed_on_disk(&paths, events.iter().any(|event| event.typ != lsp::FileChangeType::CHANGED)) {
            self.publisher.forget_inputs();
        }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { analysis: self.host.snapshot(), abilities: self.abilities, open: self.open.clone() }
    }

    /// Until the sender is dropped.
    pub fn run(mut self, messages: &Receiver<Message>) {
        let mut owed = None;
        loop {
            let patience = match owed {
                Some(Depth::Errors) => Duration::ZERO,
                Some(Depth::Hints) => PAUSE,
                None => Duration::MAX,
            };
            match messages.recv_timeout(patience) {
                Ok(Message::Change(change)) => {
                    // The panic is logged by its hook, and the other files can still be served.
                    _ = std::panic::catch_unwind(AssertUnwindSafe(|| change(&mut self)));
                    owed = Some(Depth::Errors);
                }
                Ok(Message::Read(read)) => {
                    let snapshot = self.snapshot();
                    self.pool.spawn_blocking(move || read(snapshot));
                }
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    let Some(depth) = owed else { continue };
                    self.publisher.request(self.snapshot(), self.last_changed.clone(), depth);
                    if depth == Depth::Hints && self.host.take_definitions_changed() {
                        _ = self.status.send(Event::DefinitionsChanged);
                    }
                    owed = (depth == Depth::Errors).then_some(Depth::Hints);
                }
            }
        }
    }
}
