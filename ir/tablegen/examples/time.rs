//! Times the evaluation of some roots: `cargo run --release -p mlir-tablegen --example time -- -IFOLDER... ROOT...`

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use mlir_tablegen::{SourceFile, evaluate};

fn main() {
    let (folders, roots): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|argument| argument.starts_with("-I"));
    let files = RefCell::new(HashMap::new());
    let parse = |path: &PathBuf| Some(SourceFile::parse(path, std::fs::read_to_string(path).ok()?));
    let open = |path: PathBuf| files.borrow_mut().entry(path).or_insert_with_key(parse).clone();
    let includes = |path: &str, from: &SourceFile| {
        let mut folders = folders.iter().map(|folder| Path::new(&folder[2..])).chain(from.path().parent());
        folders.find_map(|folder| open(folder.join(path)))
    };
    for round in ["reading and parsing too", "already parsed"] {
        let start = Instant::now();
        let mut defs = 0;
        for root in &roots {
            let records = evaluate(&open(root.into()).expect("a readable root"), &includes);
            if let Some(first) = records.diagnostics().first() {
                eprintln!("{first}");
            }
            defs += records.defs().count();
        }
        println!("{} roots, {defs} defs, {round}: {:.1?}", roots.len(), start.elapsed());
    }
}
