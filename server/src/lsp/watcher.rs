//! Watches the disk, for a client that does not.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, SystemTime};

use notify::event::ModifyKind;
use notify::{EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::main_loop::{DiskChange, Message, Snapshot};

/// One save is several events, and a checkout thousands. They are gathered for this long.
const GATHERING: Duration = Duration::from_millis(30);
/// A file's time may lag the clock's.
const TIMESTAMP_SLACK: Duration = Duration::from_millis(100);
/// Linux needs a watch for each folder, so we walk a tree ourselves, and spend none on what is ignored.
const WATCHES_EACH_FOLDER: bool = cfg!(target_os = "linux");
/// All of a user's programs share the system's watches.
const MOST_FOLDERS: usize = 10_000;

/// A handle on the thread that watches.
#[derive(Clone)]
pub struct Watcher(Sender<Input>);

enum Input {
    /// The folders that are searched to any depth, and those that files were read from.
    Cover {
        trees: BTreeSet<PathBuf>,
        folders: BTreeSet<PathBuf>,
    },
    Event(notify::Result<notify::Event>),
}

struct Worker {
    system: RecommendedWatcher,
    started: SystemTime,
    trees: BTreeSet<PathBuf>,
    /// Some may not exist now.
    wanted_folders: BTreeSet<PathBuf>,
    watched: BTreeSet<PathBuf>,
    /// Those of `watched` whose new subfolders are to be watched too.
    walked: BTreeSet<PathBuf>,
    /// Not yet reported.
    changed: BTreeSet<PathBuf>,
}

impl Watcher {
    /// It watches nothing until it is told what to [`cover`](Self::cover). Whatever changed after `started` is
    /// reported all the same.
    pub fn start(main_loop: Sender<Message>, started: SystemTime) -> notify::Result<Self> {
        let (sender, inbox) = channel();
        let events = sender.clone();
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let worker = Worker {
            system: RecommendedWatcher::new(move |event| _ = events.send(Input::Event(event)), config)?,
            started: started - TIMESTAMP_SLACK,
            trees: BTreeSet::new(),
            wanted_folders: BTreeSet::new(),
            watched: BTreeSet::new(),
            walked: BTreeSet::new(),
            changed: BTreeSet::new(),
        };
        super::spawn(move || worker.run(&inbox, &main_loop))?;
        Ok(Self(sender))
    }

    /// From now on it also watches all that the analysis of the open files depends on.
    pub fn cover(&self, snapshot: &Snapshot) {
        let trees = snapshot.open.keys().filter_map(|file| snapshot.workspace.search_root(file)).collect();
        _ = self.0.send(Input::Cover { trees, folders: snapshot.workspace.folders_in_use() });
    }
}

impl Worker {
    fn run(mut self, inbox: &Receiver<Input>, main_loop: &Sender<Message>) {
        while let Ok(first) = inbox.recv() {
            std::thread::sleep(GATHERING);
            let inputs: Vec<Input> = std::iter::once(first).chain(inbox.try_iter()).collect();
            for input in inputs {
                match input {
                    Input::Cover { trees, folders } => self.cover(trees, folders),
                    Input::Event(Ok(event)) => self.note(event),
                    Input::Event(Err(error)) => tracing::warn!("cannot watch the disk: {error}"),
                }
            }
            // Editors save by renaming, so only what is there now tells a change from a file that came or went.
            let (files, others) = std::mem::take(&mut self.changed).into_iter().partition(|path| path.is_file());
            for change in
                [DiskChange { paths: files, came_or_went: false }, DiskChange { paths: others, came_or_went: true }]
            {
                if !change.paths.is_empty() && main_loop.send(Message::Disk(change)).is_err() {
                    return;
                }
            }
        }
    }

    fn cover(&mut self, trees: BTreeSet<PathBuf>, folders: BTreeSet<PathBuf>) {
        let new_trees: Vec<PathBuf> = trees.difference(&self.trees).cloned().collect();
        self.trees.extend(trees);
        // First, since they matter most if watches run out.
        for folder in &folders {
            self.watch_folder(folder);
        }
        self.wanted_folders = folders;
        for tree in &new_trees {
            self.watch_tree(tree, tree);
        }
    }

    fn note(&mut self, event: notify::Event) {
        if event.need_rescan() {
            // Events were lost, so anything may have changed.
            self.changed.extend(self.trees.iter().chain(&self.wanted_folders).cloned());
            return;
        }
        let is_new_or_gone =
            matches!(event.kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        for path in event.paths {
            if is_new_or_gone {
                self.renew_watches_below(&path);
            }
            if is_new_or_gone || mlir_workspace::may_matter(&path) {
                self.changed.insert(path);
            }
        }
    }

    /// A watch is on a folder, and not on its name, which another folder may have now.
    fn renew_watches_below(&mut self, path: &Path) {
        for folder in below(&self.watched, path) {
            _ = self.system.unwatch(&folder);
            self.watched.remove(&folder);
            self.walked.remove(&folder);
        }
        if !path.is_dir() {
            self.trees.retain(|tree| !tree.starts_with(path));
            return;
        }
        for folder in below(&self.wanted_folders, path) {
            self.watch_folder(&folder);
        }
        for tree in below(&self.trees, path) {
            self.watch_tree(&tree, &tree);
        }
        if let Some(parent) = path.parent()
            && self.walked.contains(parent)
        {
            self.watch_tree(parent, path);
        }
    }

    /// The walk begins at `from`, which is `top` or its parent, so that ignore files have a say on `top` itself.
    fn watch_tree(&mut self, from: &Path, top: &Path) {
        if !WATCHES_EACH_FOLDER {
            self.watch(top, RecursiveMode::Recursive);
            return;
        }
        let top = top.to_owned();
        let is_folder_within = move |entry: &ignore::DirEntry| {
            entry.file_type().is_some_and(|kind| kind.is_dir()) && entry.path().starts_with(&top)
        };
        let walk = ignore::WalkBuilder::new(from).require_git(false).filter_entry(is_folder_within).build();
        for entry in walk.flatten() {
            if self.watched.len() >= MOST_FOLDERS {
                return tracing::warn!("{} has too many folders to watch them all", from.display());
            }
            self.watch_folder(entry.path());
            self.walked.insert(entry.into_path());
        }
    }

    fn watch_folder(&mut self, folder: &Path) {
        if self.watched.contains(folder) {
            return;
        }
        if !WATCHES_EACH_FOLDER && self.trees.iter().any(|tree| folder.starts_with(tree)) {
            // The tree's watch covers it. On Windows one of its own would keep the user from renaming its parents.
            self.watched.insert(folder.to_owned());
            self.catch_up(folder);
        } else {
            self.watch(folder, RecursiveMode::NonRecursive);
        }
    }

    fn watch(&mut self, folder: &Path, mode: RecursiveMode) {
        match self.system.watch(folder, mode) {
            Ok(()) => {
                self.watched.insert(folder.to_owned());
                self.catch_up(folder);
            }
            Err(error) if folder.is_dir() => tracing::warn!("cannot watch {}: {error}", folder.display()),
            Err(_) => {}
        }
    }

    /// Finds what changed after the server may have read it, and before the watch began.
    fn catch_up(&mut self, folder: &Path) {
        let started = self.started;
        let is_recent = |path: &PathBuf| {
            path.metadata().and_then(|metadata| metadata.modified()).is_ok_and(|modified| modified >= started)
        };
        let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let files = entries.filter(|path| mlir_workspace::may_matter(path));
        // The folder's own time tells of a file that is gone.
        self.changed.extend(files.chain([folder.to_owned()]).filter(is_recent));
    }
}

/// The path itself, if it is among them, and those below it.
fn below(paths: &BTreeSet<PathBuf>, top: &Path) -> Vec<PathBuf> {
    paths.range(top.to_owned()..).take_while(|path| path.starts_with(top)).cloned().collect()
}
