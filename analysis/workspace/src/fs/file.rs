//! A file's text, from the editor or else from the disk.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use mlir_syntax::Text;
use salsa::Durability;

use super::{FileKind, disk};
use crate::db::Db;
use crate::declarations;
use crate::ir_file::LastParse;

/// A file's text, or why that cannot be read.
pub(crate) type Contents = Result<Text, String>;

#[salsa::input]
pub(crate) struct File {
    pub(crate) path: PathBuf,
    /// The editor's text if the file is open. The disk's is read when it is first needed.
    pub(crate) held: OnceLock<Contents>,
    pub(crate) last_parse: LastParse,
}

impl File {
    /// Nothing need be there.
    pub(crate) fn at(db: &dyn Db, path: &Path) -> Self {
        Self::at_or_with(db, path, OnceLock::new())
    }

    /// `held` is for a file that was not known yet.
    pub(crate) fn at_or_with(db: &dyn Db, path: &Path, held: OnceLock<Contents>) -> Self {
        db.fs().files.get_or_create(path, || {
            // A keystroke in IR then need not visit the queries on definitions, to see that they still hold.
            let durability = if FileKind::of(path) == FileKind::Ir { Durability::LOW } else { Durability::MEDIUM };
            Self::builder(path.to_owned(), held, LastParse::default()).durability(durability).new(db)
        })
    }

    pub(crate) fn contents(self, db: &dyn Db) -> &Contents {
        self.held(db).get_or_init(|| self.on_disk(db))
    }

    /// Empty if it cannot be read.
    pub(crate) fn text(self, db: &dyn Db) -> Text {
        self.contents(db).clone().unwrap_or_default()
    }

    /// Its contents, which are not kept if they were not already. A later read may differ, so no span may come of this.
    pub(crate) fn glance(self, db: &dyn Db) -> Contents {
        self.held(db).get().cloned().unwrap_or_else(|| self.on_disk(db))
    }

    /// Likewise, for what `read` makes of the text. That is empty if it cannot be read.
    pub(crate) fn glance_with<T>(self, db: &dyn Db, read: impl FnOnce(&str) -> T) -> T {
        let text = self.glance(db).unwrap_or_default();
        read(&text.slice(text.span()))
    }

    pub(crate) fn on_disk(self, db: &dyn Db) -> Contents {
        let path = self.path(db);
        match declarations::text(path) {
            Some(text) => Ok(Text::new(text)),
            None => disk::read_text(path).map_err(|error| error.to_string()),
        }
    }
}
