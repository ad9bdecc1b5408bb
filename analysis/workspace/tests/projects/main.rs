//! Each test lays out a project in a temporary folder. None needs MLIR's headers, since `BASE` stands in for them.

mod configuration;
mod discovery;
mod live;
mod packages;

use std::path::PathBuf;
use std::sync::Arc;

use mlir_ide::{AnyFile, Document};
use mlir_syntax::{Parse, Span, Text};
use parking_lot::Mutex;

use mlir_workspace::{Diagnostic, Host, Loading, Options};

const BASE: &str = r#"
#ifndef BASE
#define BASE
def ins; def outs;
class Dialect { string name = ?; string summary = ""; }
class TypeConstraint;
def Any : TypeConstraint;
class Op<Dialect dialect, string mnemonic> {
  Dialect opDialect = dialect; string opName = mnemonic; string summary = "";
  dag arguments = (ins); dag results = (outs);
  string assemblyFormat = ?; bit hasCustomAssemblyFormat = 0; bit hasFolder = 0;
}
#endif
"#;

/// A dialect whose ops have no parts.
fn tablegen(dialect: &str, ops: &[&str]) -> String {
    let op = |op| {
        format!("def {dialect}_{op} : Op<{dialect}_Dialect, \"{op}\"> {{ let assemblyFormat = \"attr-dict\"; }}\n")
    };
    let ops: String = ops.iter().map(op).collect();
    format!("include \"ods/Base.td\"\ndef {dialect}_Dialect : Dialect {{ let name = \"{dialect}\"; }}\n{ops}")
}

fn irdl(dialect: &str, op: &str) -> String {
    format!("irdl.dialect @{dialect} {{\n  irdl.operation @{op}\n}}\n")
}

fn python(dialect: &str, op: &str) -> String {
    format!(
        "from mlir.dialects.ext import *\nclass D(Dialect, name=\"{dialect}\"): pass\n\
         class O(D.Operation, name=\"{op}\"): pass\n"
    )
}

fn generic(op: &str) -> String {
    format!("\"{op}\"() : () -> ()\n")
}

struct Workspace {
    folder: tempfile::TempDir,
    host: Host,
    loads: Arc<Mutex<Vec<String>>>,
}

impl Workspace {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let loads = Arc::<Mutex<Vec<_>>>::default();
        let host = Host::new(Options { folders: vec![folder.path().into()], is_editor: true, ..Options::default() });
        let noted = loads.clone();
        host.on_loading(move |event| {
            if let Loading::Began(what) = event {
                noted.lock().push(what);
            }
        });
        let workspace = Self { folder, host, loads };
        [("include/ods/Base.td", BASE)].iter().chain(files).for_each(|(name, text)| workspace.write(name, text));
        workspace
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn open(&mut self, name: &str, text: &str) {
        self.host.open(&self.path(name), Text::new(text));
    }

    /// In the editor, without saving.
    fn replace(&mut self, name: &str, old: &str, new: &str) {
        let path = self.path(name);
        let text = self.host.text(&self.path(name));
        let start = text.slice(text.span()).find(old).unwrap();
        self.host.open(&path, text);
        self.host.edit(&path, (start..start + old.len()).into(), new);
    }

    fn describe(&self, diagnostics: Vec<Diagnostic>) -> String {
        let line = |found: Diagnostic| format!("{}: {}\n", found.level.name(), found.message);
        diagnostics
            .into_iter()
            .map(line)
            .collect::<String>()
            .replace(self.folder.path().to_str().unwrap(), "ROOT")
            .replace(std::path::MAIN_SEPARATOR, "/")
    }

    fn errors(&self, name: &str) -> String {
        let snapshot = self.host.snapshot();
        let path = self.path(name);
        let file = AnyFile::new(&snapshot, &path);
        self.describe(if file.is_ir() {
            Document::of_file(&snapshot, &path).diagnostics(&|_| None)
        } else {
            file.diagnostics(mlir_workspace::Level::Hint)
        })
    }

    /// Whether a file of this name would have no error with this op, in generic form.
    fn knows(&self, name: &str, op: &str) -> bool {
        Document::detached(&self.host.snapshot(), &self.path(name), Text::new(generic(op)))
            .diagnostics(&|_| None)
            .is_empty()
    }

    fn parse(&self, name: &str) -> Arc<Parse> {
        Document::of_file(&self.host.snapshot(), &self.path(name)).parse
    }

    /// Since it was last asked.
    fn loads(&self) -> Vec<String> {
        std::mem::take(&mut self.loads.lock())
    }

    fn text_at(&self, path: &std::path::Path, span: Span) -> String {
        self.host.text(path).slice(span).into_owned()
    }
}
