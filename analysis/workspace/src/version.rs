//! Which version of MLIR a file is for, as far as its project says.

use std::path::Path;

use mlir_core::{Version, Versions};

use crate::db::{self, Db};
use crate::project::Project;
use crate::{Workspace, headers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VersionSource {
    Flag,
    Configuration,
    /// The project's own. They may be of any commit in that version's half year, so they guide what is written, but make
    /// no text an error.
    Headers,
}

/// The one that the user has set.
pub(crate) fn set_for(db: &dyn Db, project: Project) -> Option<(Version, VersionSource)> {
    let by_flag = db::options(db).llvm.map(|version| (version, VersionSource::Flag));
    by_flag.or_else(|| Some((project.config(db).llvm()?, VersionSource::Configuration)))
}

impl Workspace {
    /// For a file or a folder.
    pub fn version(&self, path: &Path) -> Option<(Version, VersionSource)> {
        let project = Project::of(&self.db, path);
        let by_headers =
            || Some((Version::new(headers::own_version(&self.db, project)?).ok()?, VersionSource::Headers));
        set_for(&self.db, project).or_else(by_headers)
    }

    /// The same in words.
    pub fn describe_version(&self, path: &Path) -> Option<String> {
        let (version, source) = self.version(path)?;
        let source = match source {
            VersionSource::Flag => "--llvm",
            VersionSource::Configuration => crate::CONFIG_FILE,
            VersionSource::Headers => "the project's headers",
        };
        Some(format!("LLVM {version}, from {source}"))
    }

    /// The versions that must read what is written into a file, given those that read it now.
    pub fn versions_to_write(&self, path: &Path, reading: Versions) -> Versions {
        match self.version(path) {
            Some((version, VersionSource::Headers)) if !reading.is_empty() && !reading.contains(version) => reading,
            Some((version, _)) => Versions::only(version),
            // It mixes versions, and so shows none.
            None if reading.is_empty() => Versions::ALL,
            None => reading,
        }
    }
}
