//! The thread that owns the database. It applies changes in order, and hands snapshots to the pool.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use mlir_ide::AnyFile;
use mlir_workspace::{Host, Place, Position, Text, Workspace};
use tokio::runtime::Handle;
use tokio::sync::mpsc::UnboundedSender;
use tower_lsp_server::ls_types::{self as lsp, Uri};

use super::capabilities::Abilities;
use super::convert::Lines;
use super::publish::{Depth, Publisher};
use super::status::Event;
use super::tokens::SentTokens;
use super::watcher::Watcher;
use crate::uri::{path_of, uri_of};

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
    pub workspace: Workspace,
    pub abilities: Abilities,
    pub open: Arc<HashMap<PathBuf, OpenFile>>,
    pub watcher: Option<Watcher>,
}

pub enum Message {
    Change(Box<dyn FnOnce(&mut State) + Send>),
    Disk(DiskChange),
    Read(Box<dyn FnOnce(Snapshot) + Send>),
}

pub struct DiskChange {
    pub paths: Vec<PathBuf>,
    /// Some of them were created or deleted, and not just written.
    pub came_or_went: bool,
}

pub struct State {
    pub host: Host,
    pub abilities: Abilities,
    /// Only if the client does not watch the disk.
    pub watcher: Option<Watcher>,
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
        match self.open.get(path) {
            Some(file) => Some(file.uri.clone()),
            None => uri_of(path),
        }
    }

    /// A run of places in one file reads it once.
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
                        (&place.path, self.workspace.text(&place.path).map(|text| self.lines(&text)))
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
        Self {
            host,
            abilities: Abilities::default(),
            open: Arc::default(),
            watcher: None,
            publisher: Publisher::new(status.clone()),
            status,
            pool: Handle::current(),
            last_changed: None,
        }
    }

    pub fn open(&mut self, item: lsp::TextDocumentItem) {
        let path = path_of(&item.uri);
        self.host.open(&path, Text::new(item.text));
        self.note_version(path, OpenFile { uri: item.uri, version: item.version, sent_tokens: Arc::default() });
    }

    pub fn change(&mut self, params: lsp::DidChangeTextDocumentParams) {
        let lsp::VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        let path = path_of(&uri);
        let Some(file) = self.open.get(&path).cloned() else {
            return tracing::warn!("ignored a change to {}, which is not open", uri.as_str());
        };
        for change in params.content_changes {
            let lines = Lines::new(self.host.text(&path), self.abilities.encoding);
            match change.range {
                Some(range) => self.host.edit(&path, lines.span(range), &change.text),
                None => self.host.open(&path, Text::new(change.text)),
            }
        }
        self.note_version(path, OpenFile { uri, version, ..file });
    }

    fn note_version(&mut self, path: PathBuf, file: OpenFile) {
        if !AnyFile::new(&self.host.snapshot(), &path).is_ir() {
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

    /// Returns whether it matters. Most of what a build writes does not, and must not start the diagnostics over.
    fn changed_on_disk(&mut self, change: &DiskChange) -> bool {
        let matters = self.host.changed_on_disk(&change.paths, change.came_or_went);
        if matters {
            self.collect_garbage();
            self.publisher.forget_inputs();
        }
        matters
    }

    /// Right after a change, since that has stopped all work already.
    #[expect(unsafe_code, reason = "only the whole program can know that no type is in use")]
    fn collect_garbage(&mut self) {
        // SAFETY: the server has one host. What it keeps of an answer is text and spans, and a revision is only compared.
        if unsafe { self.host.collect_garbage() } {
            // The allocator would keep the freed pages until it is next busy.
            // SAFETY: this has no preconditions.
            unsafe { libmimalloc_sys::mi_collect(true) };
        }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            workspace: self.host.snapshot(),
            abilities: self.abilities,
            open: self.open.clone(),
            watcher: self.watcher.clone(),
        }
    }

    /// Returns whether diagnostics may have changed.
    fn handle(&mut self, message: Message) -> bool {
        match message {
            Message::Change(change) => {
                change(self);
                self.collect_garbage();
                true
            }
            Message::Disk(change) => self.changed_on_disk(&change),
            Message::Read(read) => {
                let snapshot = self.snapshot();
                self.pool.spawn_blocking(move || read(snapshot));
                false
            }
        }
    }

    /// Until the senders are dropped.
    pub fn run(mut self, messages: &Receiver<Message>) {
        // The diagnostics that are yet to be asked for, and when. Errors wait only for the messages that are queued.
        let mut owed: Option<(Depth, Instant)> = None;
        loop {
            let patience = owed.map_or(Duration::MAX, |(_, due)| due.saturating_duration_since(Instant::now()));
            match messages.recv_timeout(patience) {
                Ok(message) => {
                    // A panic is logged by its hook, and the other files can still be served.
                    if std::panic::catch_unwind(AssertUnwindSafe(|| self.handle(message))).unwrap_or(true) {
                        owed = Some((Depth::Errors, Instant::now()));
                    }
                }
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    let Some((depth, _)) = owed.take() else { continue };
                    self.publisher.request(self.snapshot(), self.last_changed.clone(), depth);
                    if depth == Depth::Errors {
                        owed = Some((Depth::Hints, Instant::now() + PAUSE));
                    } else if self.host.take_definitions_changed() {
                        _ = self.status.send(Event::DefinitionsChanged);
                    }
                }
            }
        }
    }
}
