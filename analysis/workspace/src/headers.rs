//! Finds MLIR's own `.td` files, and the include folders that a build left word of. It looks at fixed places only.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use mlir_core::Version;

use crate::db::{self, Db};
use crate::declarations;
use crate::fs::{self, File, disk, paths};
use crate::packages;
use crate::project::Project;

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

/// Where package managers put a folder for each version of LLVM.
const VERSIONED_INSTALLS: [&str; 4] = ["/usr/lib", "/usr/lib64", "/opt/homebrew/opt", "/usr/local/opt"];

/// Where our own packages keep them, with a folder for the version.
pub(crate) const PACKAGED_IN: &str = "share/mlir-analyzer";

/// The project's own, or else those that are installed. The first has the `.td` files that people write, and the
/// others those that a build generates.
pub(crate) fn in_use<'db>(db: &'db dyn Db, project: Project<'db>) -> &'db [PathBuf] {
    let own = own(db, project);
    if own.is_empty() { installed(db) } else { own }
}

/// Whether it is one of MLIR's own files, or one of ours that stands in for them.
pub(crate) fn holds(db: &dyn Db, project: Project, path: &Path) -> bool {
    let is_in = |folder: &PathBuf| path.strip_prefix(folder).is_ok_and(|rest| rest.starts_with("mlir"));
    declarations::holds(path) || in_use(db, project).iter().any(is_in)
}

/// Whether the headers in use are of the LLVM that the built-in dialects follow.
#[salsa::tracked(returns(copy))]
pub(crate) fn match_builtins<'db>(db: &'db dyn Db, project: Project<'db>) -> bool {
    in_use(db, project).first().and_then(|folder| major_version(db, folder)) == Some(Version::BUILT_IN.major())
}

/// The major version of the project's own headers.
#[salsa::tracked(returns(copy))]
pub(crate) fn own_version<'db>(db: &'db dyn Db, project: Project<'db>) -> Option<u32> {
    own(db, project).iter().find_map(|folder| major_version(db, folder))
}

/// Whether the project is or holds a checkout of StableHLO.
#[salsa::tracked(returns(copy))]
pub(crate) fn holds_stablehlo<'db>(db: &'db dyn Db, project: Project<'db>) -> bool {
    let holds = |folder| fs::is_file(db, &project.root(db).join(folder).join("stablehlo/dialect/StablehloOps.td"));
    ["", "third_party/stablehlo", "externals/stablehlo"].into_iter().any(holds)
}

/// The folders from the options and the configuration, and then those that a build used.
#[salsa::tracked]
pub(crate) fn include_folders<'db>(db: &'db dyn Db, project: Project<'db>) -> Vec<PathBuf> {
    let config = project.config(db);
    let given = db::options(db).include.iter().map(|folder| paths::absolute(folder));
    let mut folders: Vec<PathBuf> = given.chain(config.paths(&config.include)).collect();
    for commands in build_files(db, project, "tablegen_compile_commands.yml") {
        let commands = commands.text(db);
        let commands = commands.slice(commands.span());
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

/// The include folders of the MLIR that the project names, builds against or holds.
#[salsa::tracked]
pub(crate) fn own<'db>(db: &'db dyn Db, project: Project<'db>) -> Vec<PathBuf> {
    if let Some(named) = include_folders(db, project).iter().find(|folder| holds_headers(db, folder)) {
        return vec![named.clone()];
    }
    if db::options(db).builtin_only || project.is_lone(db) {
        return Vec::new();
    }
    if let Some(folders) = built_against(db, project) {
        return folders;
    }
    let root = project.root(db);
    let checked_out = SUBMODULES.iter().map(|folder| root.join(folder).join("mlir/include"));
    let mut candidates =
        checked_out.chain([root.join("include")]).chain(fetched_by_bazel(db, root)).chain(in_wheels(db, root));
    candidates.find(|folder| holds_headers(db, folder)).into_iter().collect()
}

/// The include folders of the MLIR that the environment names, or else of the newest on this machine.
#[salsa::tracked]
pub(crate) fn installed(db: &dyn Db) -> Vec<PathBuf> {
    if let Some(named) = disk::path_in_variable("MLIR_DIR").and_then(|folder| of_cmake_package(db, &folder)) {
        return named;
    }
    installed_includes(db).iter().find(|folder| holds_headers(db, folder)).cloned().into_iter().collect()
}

/// The folders that package managers put LLVM's headers in, those of the newest version first.
#[salsa::tracked]
pub(crate) fn installed_includes(db: &dyn Db) -> Vec<PathBuf> {
    let versioned = VERSIONED_INSTALLS.iter().flat_map(|folder| fs::entries(db, Path::new(folder), "llvm"));
    let unversioned = ["/usr", "/usr/local"].map(PathBuf::from);
    let prefixes =
        packaged(db).into_iter().chain(versioned).chain(unversioned).chain(disk::path_in_variable("CONDA_PREFIX"));
    let mut folders: Vec<PathBuf> = prefixes.map(|prefix| prefix.join("include")).collect();
    folders.retain(|folder| fs::is_folder(db, folder));
    // Of two with one version, the later wins.
    folders.reverse();
    folders.sort_by_cached_key(|folder| Reverse(major_version(db, folder)));
    folders
}

/// What our own packages carry: beside the binary, or in a wheel beside the folder that holds the binary.
fn packaged(db: &dyn Db) -> Vec<PathBuf> {
    let Some(folder) = disk::program_folder() else { return Vec::new() };
    folder.ancestors().take(2).flat_map(|prefix| fs::entries(db, &prefix.join(PACKAGED_IN), "llvm")).collect()
}

fn holds_headers(db: &dyn Db, folder: &Path) -> bool {
    fs::exists(db, &folder.join("mlir/IR/OpBase.td"))
}

/// Each file of this name in the root or in a build folder.
fn build_files(db: &dyn Db, project: Project, name: &str) -> Vec<File> {
    let paths = build_folders(db, project).iter().map(|folder| folder.join(name));
    paths.filter(|path| fs::is_file(db, path)).map(|path| File::at(db, &path)).collect()
}

#[salsa::tracked]
fn build_folders<'db>(db: &'db dyn Db, project: Project<'db>) -> Vec<PathBuf> {
    if db::options(db).builtin_only || project.is_lone(db) {
        return Vec::new();
    }
    let is_build = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        (name.contains("build") || name == "out") && fs::is_folder(db, path)
    };
    let root = project.root(db);
    let mut folders = vec![root.clone()];
    folders.extend(fs::entries(db, root, "").into_iter().filter(is_build));
    folders
}

/// Going by the `MLIR_DIR` that CMake was given.
fn built_against(db: &dyn Db, project: Project) -> Option<Vec<PathBuf>> {
    build_files(db, project, "CMakeCache.txt").into_iter().find_map(|cache| {
        let cache = cache.text(db);
        let cache = cache.slice(cache.span());
        let (_type, folder) = cache.lines().find_map(|line| line.strip_prefix("MLIR_DIR:")?.split_once('='))?;
        of_cmake_package(db, Path::new(folder.trim()))
    })
}

/// From `lib/cmake/mlir`, in an installation or in a build of LLVM.
fn of_cmake_package(db: &dyn Db, folder: &Path) -> Option<Vec<PathBuf>> {
    let folders: Vec<PathBuf> = File::at(db, &folder.join("MLIRConfig.cmake")).glance_with(db, |package| {
        let listed =
            package.lines().find_map(|line| line.trim().strip_prefix("set(MLIR_INCLUDE_DIRS \"")?.split('"').next());
        match listed {
            Some(listed) if !listed.contains('$') => listed.split(';').map(Path::new).map(paths::absolute).collect(),
            _ => vec![paths::absolute(&folder.join("../../../include"))],
        }
    });
    holds_headers(db, folders.first()?).then_some(folders)
}

fn fetched_by_bazel(db: &dyn Db, root: &Path) -> impl Iterator<Item = PathBuf> {
    let links = fs::entries(db, root, "bazel-").into_iter();
    let repositories = links.flat_map(|link| fs::entries(db, &link.join("external"), ""));
    let llvm = repositories.filter(|repository| repository.to_string_lossy().ends_with("llvm-project"));
    llvm.map(|repository| repository.join("mlir/include"))
}

fn in_wheels(db: &dyn Db, root: &Path) -> impl Iterator<Item = PathBuf> {
    let environments = packages::ENVIRONMENT_NAMES.map(|name| root.join(name));
    let folders = environments.into_iter().flat_map(|environment| packages::package_folders_of(db, &environment));
    folders.flat_map(|folder| fs::entries(db, &folder, "mlir")).map(|package| package.join("include"))
}

/// As LLVM's own header states it, or else as the folder is named: `llvm-22/include`.
fn major_version(db: &dyn Db, include: &Path) -> Option<u32> {
    let stated = File::at(db, &include.join("llvm/Config/llvm-config.h")).glance_with(db, |header| {
        header.lines().find_map(|line| line.strip_prefix("#define LLVM_VERSION_MAJOR ")?.trim().parse().ok())
    });
    stated.or_else(|| {
        let prefix = include.parent()?.file_name()?.to_str()?;
        prefix.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok()
    })
}
