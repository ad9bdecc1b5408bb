//! Keeps the text of other files on the machine out of reports.
//!
//! An `include` can name any file, and whoever can send a pull request can read the log of its CI.

use std::path::Path;

use crate::db::{self, Db};
use crate::discovery::{self, Tier};
use crate::fs::{self, File, FileKind, paths};
use crate::project::Project;
use crate::{CONFIG_FILE, Diagnostic, headers, packages};

/// Whether the file is the project's, is in one of its include folders or a package, or was named or opened by the user.
pub(crate) fn may_quote(db: &dyn Db, project: Project, path: &Path) -> bool {
    let is_named = || discovery::files(db, project, Tier::Named, FileKind::of(path)).contains(&File::at(db, path));
    if headers::holds(db, project, path) || db::open_definitions(db).contains(path) || is_named() {
        return true;
    }
    // A link within the project may lead out of it.
    let file = fs::real_path(db, path);
    // So may a link that poses as the project's Python environment.
    let installed = std::iter::once_with(|| packages::folders(db, project)).flatten();
    let installed_elsewhere = installed.filter(|folder| !folder.starts_with(project.root(db)));
    let mut folders = std::iter::once(project.root(db))
        .chain(headers::include_folders(db, project))
        .chain(headers::in_use(db, project))
        .chain(installed_elsewhere);
    folders.any(|folder| file.starts_with(fs::real_path(db, folder)))
}

/// What is said in place of an error in a file that may not be quoted.
pub(crate) fn withheld_message(db: &dyn Db, project: Project, path: &Path) -> String {
    format!(
        "{} has an error, which is not shown since that file is outside the project and its include folders; \
         name its folder with -I or under `include` in {CONFIG_FILE}",
        paths::shown(project.root(db), path)
    )
}

/// Without its messages, if the file that it is in, or one that it passes through, may not be quoted. `asked_of` is a
/// file that the user asked about, whose text is shown wherever it is.
pub(crate) fn screened(
    db: &dyn Db,
    project: Project,
    path: &Path,
    fault: &Diagnostic,
    asked_of: Option<&Path>,
) -> Diagnostic {
    let mut involved = std::iter::once(path).chain(fault.notes.iter().map(|(place, _)| place.path.as_path()));
    match involved.find(|&file| Some(file) != asked_of && !may_quote(db, project, file)) {
        Some(private) => {
            Diagnostic { message: withheld_message(db, project, private), notes: Vec::new(), ..fault.clone() }
        }
        None => fault.clone(),
    }
}
