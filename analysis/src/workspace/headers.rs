//! Finds MLIR's own `.td` files, and the include folders that a build left word of. It looks at fixed places only.

use std::path::{Path, PathBuf};

use super::project::Project;
use super::{options, paths};
use crate::db::{self, Db};

/// Where checkouts keep LLVM's sources.
const SUBMODULES: &[&str] = &[
    "",
    "llvm",
    "llvm-project",
    "third_party/llvm-project",
    "third-party/llvm-project",
    "thirdparty/llvm-project",
    "third_party/llvm",
    "externals/llvm-project",
    "external/llvm-project",
    "deps/llvm-project",
];

fn holds_headers(folder: &Path) -> bool {
    folder.join("mlir/IR/OpBase.td").is_file()
}

/// The folders from the options and the configuration, and then those that a build used.
#[salsa::tracked]
pub(super) fn include_folders<'db>(db: &'db dyn Db, project: Project<'db>) -> Vec<PathBuf> {
    let (config, given) = (project.config(db), options(db).include.iter().map(|folder| paths::absolute(folder)));
    let mut folders: Vec<PathBuf> = given.chain(config.paths(&config.include)).collect();
    for commands in build_files(db, project, "tablegen_compile_commands.yml") {
        let lists = commands.lines().filter_map(|line| line.trim().strip_prefix("includes:"));
        let listed = lists.flat_map(|list| list.trim().trim_matches('"').split(';')).map(Path::new);
        for folder in listed.filter(|folder| folder.is_absolute()).map(paths::absolute) {
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
    }
    folders
}

/// The text of each file of this name in the root or in a build folder.
fn build_files(db: &dyn Db, project: Project, name: &str) -> Vec<String> {
    let files = build_folders(db, project).iter().map(|folder| folder.join(name)).filter(|path| db::is_file(db, path));
    files.map(|path| db.file(&path).text(db)).map(|text| text.slice(text.span()).into_owned()).collect()
}

#[salsa::tracked]
fn build_folders<'db>(db: &'db dyn Db, project: Project<'db>) -> Vec<PathBuf> {
    db::depend_on_listing(db);
    let root = project.root(db);
    if options(db).builtin_only || project.is_lone(db) {
        return Vec::new();
    }
    let is_build = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        (name.contains("build") || name == "out") && path.is_dir()
    };
    [root.clone()].into_iter().chain(paths::entries(root, "").into_iter().filter(is_build)).collect()
}

/// The include folders of the MLIR that the project names, holds or builds against. The first has the `.td` files
/// that people write, and the others those that a build generates.
#[salsa::tracked]
pub(super) fn own<'db>(db: &'db dyn Db, project: Project<'db>) -> Vec<PathBuf> {
    db::depend_on_listing(db);
    let root = project.root(db);
    if let Some(named) = include_folders(db, project).iter().find(|folder| holds_headers(folder)) {
        return vec![named.clone()];
    } else if options(db).builtin_only || project.is_lone(db) {
        return Vec::new();
    }
    let built_against = build_files(db, project, "CMakeCache.txt").into_iter().map(|cache| {
        let setting = cache.lines().find_map(|line| Some(line.strip_prefix("MLIR_DIR:")?.split_once('=')?.1));
        setting.map(|folder| of_cmake_package(Path::new(folder.trim()))).unwrap_or_default()
    });
    let held = SUBMODULES.iter().map(|folder| root.join(folder).join("mlir/include")).chain([root.join("include")]);
    let packages = [".venv", "venv"].into_iter().flat_map(|environment| site_packages(&root.join(environment)));
    let packages = packages.flat_map(|folder| paths::entries(&folder, "mlir"));
    let fetched =
        paths::entries(root, "bazel-").into_iter().flat_map(|link| paths::entries(&link.join("external"), ""));
    let fetched = fetched.filter(|repository| repository.to_string_lossy().ends_with("llvm-project"));
    let held = held.chain(fetched.map(|repository| repository.join("mlir/include")));
    let single = held.chain(packages.map(|package| package.join("include"))).map(|folder| vec![folder]);
    built_against
        .chain(single)
        .find(|folders| folders.first().is_some_and(|first| holds_headers(first)))
        .unwrap_or_default()
}

/// Where a Python environment may keep its packages: in a folder for each version of Python, or on Windows in `Lib`.
fn site_packages(environment: &Path) -> Vec<PathBuf> {
    let mut libraries = paths::entries(&environment.join("lib"), "python");
    libraries.push(environment.join("Lib"));
    libraries.iter().map(|library| library.join("site-packages")).collect()
}

/// From `lib/cmake/mlir`, in an installation or in a build of LLVM.
fn of_cmake_package(folder: &Path) -> Vec<PathBuf> {
    let package = std::fs::read_to_string(folder.join("MLIRConfig.cmake")).unwrap_or_default();
    let listed =
        package.lines().find_map(|line| line.trim().strip_prefix("set(MLIR_INCLUDE_DIRS \"")?.split('"').next());
    match listed.filter(|listed| !listed.contains('$')) {
        Some(listed) => listed.split(';').map(|folder| paths::absolute(Path::new(folder))).collect(),
        None => vec![paths::absolute(&folder.join("../../../include"))],
    }
}

/// The include folders of the MLIR that the environment names, or else of the newest on this machine.
#[salsa::tracked]
pub(super) fn installed(db: &dyn Db) -> Vec<PathBuf> {
    db::depend_on_listing(db);
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let named = variable("MLIR_DIR").map(|folder| of_cmake_package(&folder));
    if let Some(named) = named.filter(|folders| folders.first().is_some_and(|first| holds_headers(first))) {
        return named;
    }
    let versioned =
        [("/usr/lib", "llvm"), ("/usr/lib64", "llvm"), ("/opt/homebrew/opt", "llvm"), ("/usr/local/opt", "llvm")];
    let prefixes = versioned.into_iter().flat_map(|(folder, prefix)| paths::entries(Path::new(folder), prefix));
    let prefixes = prefixes.chain(["/usr", "/usr/local"].map(PathBuf::from)).chain(variable("CONDA_PREFIX"));
    let found = prefixes.map(|prefix| prefix.join("include")).filter(|folder| holds_headers(folder));
    found.max_by_key(|folder| major_version(folder)).into_iter().collect()
}

fn major_version(include: &Path) -> Option<u32> {
    let header = std::fs::read_to_string(include.join("llvm/Config/llvm-config.h")).unwrap_or_default();
    let stated = header.lines().find_map(|line| line.strip_prefix("#define LLVM_VERSION_MAJOR ")?.trim().parse().ok());
    stated.or_else(|| {
        include.parent()?.file_name()?.to_str()?.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok()
    })
}

/// Whether the project is or holds a checkout of StableHLO.
#[salsa::tracked(returns(copy))]
pub(super) fn holds_stablehlo<'db>(db: &'db dyn Db, project: Project<'db>) -> bool {
    let holds = |folder| db::is_file(db, &project.root(db).join(folder).join("stablehlo/dialect/StablehloOps.td"));
    ["", "third_party/stablehlo", "externals/stablehlo"].into_iter().any(holds)
}

/// Whether the headers in use are of the LLVM that the built-in dialects follow.
#[salsa::tracked(returns(copy))]
pub(super) fn match_builtins<'db>(db: &'db dyn Db, project: Project<'db>) -> bool {
    in_use(db, project).first().and_then(|folder| major_version(folder)) == Some(mlir_dialects::LLVM_VERSION)
}

/// The project's own, or else those that are installed.
pub(super) fn in_use<'db>(db: &'db dyn Db, project: Project<'db>) -> &'db [PathBuf] {
    Some(own(db, project)).filter(|own| !own.is_empty()).unwrap_or_else(|| installed(db))
}

/// Whether it is one of MLIR's own files.
pub(super) fn holds(db: &dyn Db, project: Project, path: &Path) -> bool {
    let is_in = |folder: &PathBuf| path.strip_prefix(folder).is_ok_and(|rest| rest.starts_with("mlir"));
    in_use(db, project).iter().any(is_in)
}
