//! Reads MLIR's installed `.td` files.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mlir_import::ods::Ods;
use mlir_tablegen::{Records, SourceFile, evaluate};

const HEADERS: &str = "/usr/lib/llvm-22/include";

#[derive(Default)]
pub struct Files(RefCell<HashMap<PathBuf, Option<Arc<SourceFile>>>>);

impl Files {
    fn open(&self, path: PathBuf) -> Option<Arc<SourceFile>> {
        let parse = |path: &PathBuf| Some(SourceFile::parse(path, fs::read_to_string(path).ok()?));
        self.0.borrow_mut().entry(path).or_insert_with_key(parse).clone()
    }

    fn include(&self, path: &str, from: &SourceFile) -> Option<Arc<SourceFile>> {
        self.open(Path::new(HEADERS).join(path)).or_else(|| self.open(from.path().parent()?.join(path)))
    }

    pub fn evaluate(&self, root: &Arc<SourceFile>) -> Arc<Records> {
        Arc::new(evaluate(root, &|path: &str, from: &SourceFile| self.include(path, from)))
    }
}

fn td_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { td_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "td")).collect()
}

pub fn installed() -> Ods {
    let files = Files::default();
    let all: Vec<_> =
        td_files(&Path::new(HEADERS).join("mlir")).into_iter().map(|path| files.open(path).unwrap()).collect();
    let included = all.iter().flat_map(|file| file.includes().filter_map(|path| files.include(path, file)));
    let included: HashSet<_> = included.map(|file| file.path().to_owned()).collect();
    Ods::new(all.iter().filter(|file| !included.contains(file.path())).map(|root| files.evaluate(root)).collect())
}
