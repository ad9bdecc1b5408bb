//! Finds what a Python file imports: another of the files that are being read, or a library.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use ruff_python_ast::{StmtImport, StmtImportFrom};

use super::expressions::Object;
use super::read::Walk;

/// Whether this part of a module's name marks `mlir` or the standard library. A project builds the bindings under a
/// package name of its own.
fn is_library(part: &str) -> bool {
    matches!(part, "typing" | "typing_extensions" | "collections" | "ir" | "ext" | "dialects") || part.ends_with("mlir")
}

/// The last part of the name that a file is imported by.
fn module_name(path: &str) -> &str {
    let path = path.trim_end_matches(".py").trim_end_matches("/__init__").trim_end_matches("\\__init__");
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

fn shared_folders(one: &str, other: &str) -> usize {
    Path::new(one).iter().zip(Path::new(other)).take_while(|(one, other)| one == other).count()
}

impl Walk<'_, '_> {
    pub(super) fn import(&mut self, import: &StmtImport) {
        for alias in &import.names {
            // `import a.b` binds `a`, and `import a.b as c` binds `a.b`.
            let path = match alias.asname {
                Some(_) => &alias.name,
                None => alias.name.split('.').next().unwrap_or_default(),
            };
            let module = self.module(path);
            self.scopes.bind(alias.asname.as_deref().unwrap_or(path), module);
        }
    }

    pub(super) fn import_from(&mut self, import: &StmtImportFrom) {
        let module = match &import.module {
            Some(module) => self.module(module),
            None => self.package(import.level).unwrap_or(Object::Unknown),
        };
        for alias in &import.names {
            let name = alias.name.as_str();
            if name == "*"
                && let Object::Module(names) = &module
            {
                for (name, object) in names.iter() {
                    self.scopes.bind(name, object.clone());
                }
                continue;
            }
            let object = match module.clone().member(name) {
                // It may be a module of that package.
                Object::Unknown => self.module(name),
                object => object,
            };
            self.scopes.bind(alias.asname.as_deref().unwrap_or(name), object);
        }
    }

    fn module(&mut self, name: &str) -> Object {
        let last_part = name.rsplit('.').next().unwrap_or_default();
        let others = self.reader.sources.iter().enumerate().filter(|(_, source)| *source.path != *self.path);
        let named = others.filter(|(_, source)| module_name(source.path) == last_part);
        let nearest = named.min_by_key(|(_, source)| Reverse(shared_folders(source.path, &self.path)));
        match nearest {
            Some((file, _)) if !name.ends_with("dialects.ext") => self.enter(file),
            _ if name.split('.').any(is_library) => Object::Library(""),
            _ => Object::Unknown,
        }
    }

    /// The `__init__.py` that this many dots name.
    fn package(&mut self, dots: u32) -> Option<Object> {
        let wanted = Path::new(&*self.path).ancestors().nth(dots as usize)?.join("__init__.py");
        let file = self.reader.sources.iter().position(|source| Path::new(source.path) == wanted)?;
        Some(self.enter(file))
    }

    /// If that file imports this one in turn, it sees the names that are bound so far.
    fn enter(&mut self, file: usize) -> Object {
        if self.reader.modules[file].is_none() {
            self.reader.modules[self.scopes.file] = self.scopes.stack.first().cloned().map(Arc::new);
        }
        Object::Module(self.reader.module(file))
    }
}
