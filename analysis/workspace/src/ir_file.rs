//! The queries that parse and verify a file of IR.

use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::{Arc, Weak};

use mlir_syntax::{Change, Checking, Diagnostic, Parse, ParseOptions, SegmentData, Verdict};
use parking_lot::Mutex;

use crate::db::{Db, Shared};
use crate::fs::File;
use crate::{FileDialects, RunFlags, Workspace, dialects};

/// A file of IR whose parse and errors the database remembers.
#[derive(Clone, Copy)]
pub struct IrFile<'a> {
    db: &'a dyn Db,
    file: File,
}

impl Workspace {
    pub fn ir_file(&self, path: &Path) -> IrFile<'_> {
        IrFile { db: &self.db, file: File::at(&self.db, path) }
    }
}

impl<'a> IrFile<'a> {
    pub fn run_flags(self) -> &'a RunFlags {
        run_flags(self.db, self.file)
    }

    pub fn parse(self) -> Arc<Parse> {
        parsed(self.db, self.file).parse(self.db).0.clone()
    }

    /// One for each segment of the parse.
    pub fn verdicts(self) -> Vec<&'a Verdict> {
        verdicts(self.db, self.file)
    }

    /// Before expectations and severities are applied.
    pub fn errors(self) -> &'a [Diagnostic] {
        errors(self.db, self.file)
    }
}

/// A file's last parse and the changes since. It only saves time: the result is the same without it.
#[derive(Default)]
pub(crate) struct LastParse(Mutex<Option<(Arc<Parse>, Vec<Change>)>>);

impl LastParse {
    pub(crate) fn note(&self, change: Change) {
        if let Some((_, changes)) = &mut *self.0.lock() {
            changes.push(change);
        }
    }

    pub(crate) fn forget(&self) {
        *self.0.lock() = None;
    }
}

/// Salsa keeps the fields of a struct that it has deleted, so this holds on to nothing but an address.
#[derive(Clone)]
struct SegmentRef(Weak<SegmentData>);

impl PartialEq for SegmentRef {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for SegmentRef {}

impl Hash for SegmentRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

#[salsa::tracked]
struct Segment<'db> {
    data: SegmentRef,
}

#[salsa::tracked]
struct Parsed<'db> {
    #[tracked]
    parse: Shared<Parse>,
    #[tracked]
    segments: Vec<Segment<'db>>,
}

#[salsa::tracked]
fn run_flags(db: &dyn Db, file: File) -> RunFlags {
    RunFlags::of(&file.text(db), file.path(db))
}

#[salsa::tracked(returns(copy))]
fn parsed(db: &dyn Db, file: File) -> Parsed<'_> {
    let text = file.text(db);
    let flags = run_flags(db, file);
    let dialects = FileDialects::new(db, file.path(db), flags);
    let options = ParseOptions { splitting: flags.splitting, ..ParseOptions::default() };

    let last_parse = &file.last_parse(db).0;
    let earlier = last_parse.lock().clone();
    let parse = Arc::new(match earlier {
        Some((earlier, changes)) => earlier.after(text, &changes, &dialects, options),
        None => Parse::new(text, &dialects, options),
    });
    *last_parse.lock() = Some((parse.clone(), Vec::new()));

    let segments =
        parse.segments.iter().map(|placed| Segment::new(db, SegmentRef(Arc::downgrade(&placed.data)))).collect();
    Parsed::new(db, Shared(parse), segments)
}

#[salsa::tracked]
fn verdict<'db>(db: &'db dyn Db, segment: Segment<'db>) -> Verdict {
    segment.data(db).0.upgrade().expect("the parse that lists it holds it").verify()
}

fn verdicts(db: &dyn Db, file: File) -> Vec<&Verdict> {
    parsed(db, file).segments(db).iter().map(|&segment| verdict(db, segment)).collect()
}

#[salsa::tracked]
pub(crate) fn errors(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let path = file.path(db);
    let flags = run_flags(db, file);
    let verdicts = verdicts(db, file);
    let checking = Checking {
        dialects: &FileDialects::new(db, path, flags),
        allows_unregistered: &|dialect| dialects::allows_unregistered(db, path, flags, dialect),
    };
    parsed(db, file).parse(db).diagnostics(&|segment| verdicts[segment as usize], checking)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::{Host, Options, Text};

    #[test]
    fn an_edit_in_one_function_does_not_verify_the_others_again() {
        let verified = Arc::new(AtomicUsize::new(0));
        let counter = verified.clone();
        let count = move |event: salsa::Event| {
            if let salsa::EventKind::WillExecute { database_key } = event.kind
                && format!("{database_key:?}").starts_with("verdict")
            {
                counter.fetch_add(1, Ordering::Relaxed);
            }
        };
        let options = Options { builtin_only: true, ..Options::default() };
        let mut host = Host::with_storage(salsa::Storage::new(Some(Box::new(count))), options);

        let path = Path::new("/nowhere/test.mlir");
        let ops: String = (0..300).map(|number| format!("  %{number} = arith.addi %x, %x : i32\n")).collect();
        let function = |number| format!("func.func @f{number}(%x: i32) {{\n{ops}  return\n}}\n");
        let text: String = (0..40).map(function).collect();
        let at = text.find("@f20").unwrap() + "@f20(%x: i32) {\n  %0 = arith.add".len();
        host.open(path, Text::new(text));
        assert_eq!(host.snapshot().ir_file(path).errors(), []);
        assert!(verified.swap(0, Ordering::Relaxed) >= 40);

        host.edit(path, (at..at + 1).into(), "f");
        assert_eq!(host.snapshot().ir_file(path).errors().len(), 1);
        // The edited segment, and the first of the file, which holds the list of the others.
        assert_eq!(verified.load(Ordering::Relaxed), 2);
    }
}
