//! Gives a file new contents, and changes nothing else about it.
//!
//! The contents go to a draft first, so that a write that fails has not touched the file. The draft then takes the
//! file's place in one step. Where it could not be the same file to everyone, as when there is another hard link, it is
//! copied over the old contents instead.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use parking_lot::RwLock;
use tempfile::TempPath;

/// Another thread may be working on the same file under another name.
static OVERWRITING: RwLock<()> = RwLock::new(());

pub(super) fn while_none_is_overwritten<T>(read: impl FnOnce() -> T) -> T {
    let _shared = OVERWRITING.read();
    read()
}

/// If this fails, the file is as it was. It need not exist.
pub fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    // A symbolic link stays one.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    replace_target(&target, fill).with_context(|| format!("cannot write {}", path.display()))
}

fn replace_target(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let Ok(metadata) = path.metadata() else {
        let mut draft = Draft::within(folder)?;
        fill(&mut draft.file)?;
        return Ok(draft.rename_to(path)?);
    };
    if !metadata.is_file() {
        // A device or a pipe has nothing to lose.
        return Ok(fill(&mut File::create(path)?)?);
    }
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    if let Ok(mut draft) = Draft::within(folder)
        && make_alike(&draft.file, path).unwrap_or(false)
    {
        fill(&mut draft.file)?;
        // A write clears the set-user-ID bit.
        draft.file.set_permissions(metadata.permissions())?;
        return Ok(draft.rename_to(path)?);
    }
    // One may be allowed to write a file, and not its folder.
    let mut draft = tempfile::tempfile_in(folder).or_else(|_| tempfile::tempfile())?;
    fill(&mut draft)?;
    overwrite(path, &contents_of(draft)?)
}

/// A new file that is gone again unless it is renamed.
struct Draft {
    file: File,
    /// On Linux it has none until it is complete, so that not even a kill leaves it behind.
    name: Option<TempPath>,
}

impl Draft {
    fn within(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = nameless::create(folder) {
            return Ok(Self { file, name: None });
        }
        let (file, name) = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?.into_parts();
        Ok(Self { file, name: Some(name) })
    }

    fn rename_to(self, path: &Path) -> io::Result<()> {
        let name = match self.name {
            Some(name) => name,
            #[cfg(target_os = "linux")]
            None => nameless::name_within(&self.file, path.parent().unwrap_or(path))?,
            #[cfg(not(target_os = "linux"))]
            None => unreachable!("only Linux makes a draft with no name"),
        };
        drop(self.file);
        Ok(name.persist(path)?)
    }
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};
    use tempfile::TempPath;

    /// The only way to such a file that needs no privilege.
    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    /// `None` if the file system cannot make one, or it could not be given a name later.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        handle(&file).exists().then_some(file)
    }

    pub fn name_within(file: &File, folder: &Path) -> std::io::Result<TempPath> {
        let link = |name: &Path| Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        Ok(tempfile::Builder::new().make_in(folder, link)?.into_temp_path())
    }
}

/// Gives the draft the file's owner, mode and extended attributes. Returns whether it can then take the file's place.
#[cfg(unix)]
fn make_alike(draft: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;

    use xattr::FileExt;

    let metadata = path.metadata()?;
    if metadata.nlink() > 1 {
        return Ok(false);
    }
    std::os::unix::fs::fchown(draft, Some(metadata.uid()), Some(metadata.gid()))?;
    draft.set_permissions(metadata.permissions())?;
    let names: Vec<_> = match xattr::list(path) {
        Ok(names) => names.collect(),
        Err(error) => return Ok(error.kind() == io::ErrorKind::Unsupported),
    };
    for name in &names {
        draft.set_xattr(name, &xattr::get(path, name)?.unwrap_or_default())?;
    }
    // It may have got an access list from its folder.
    Ok(draft.list_xattr()?.count() == names.len())
}

/// The standard library shows neither a file's links nor its access list here.
#[cfg(not(unix))]
fn make_alike(_draft: &File, _path: &Path) -> io::Result<bool> {
    Ok(false)
}

fn contents_of(mut file: impl Read + Seek) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut contents)?;
    Ok(contents)
}

fn overwrite(path: &Path, new: &[u8]) -> Result<()> {
    let _exclusive = OVERWRITING.write();
    let mut file = File::options().read(true).write(true).open(path)?;
    let old = contents_of(&file)?;
    let Err(error) = write_over(&mut file, old.len(), new) else { return Ok(()) };
    if write_over(&mut file, old.len(), &old).is_ok() {
        return Err(error.into());
    }
    let (mut rescue, rescue_path) = tempfile::NamedTempFile::with_prefix("mlir-analyzer-")?.keep()?;
    rescue.write_all(&old)?;
    Err(anyhow!(error).context(format!("it may be damaged, and its old contents are in {}", rescue_path.display())))
}

/// What needs new room on the disk is written first, since that is what is likely to fail.
fn write_over(file: &mut File, old_length: usize, new: &[u8]) -> io::Result<()> {
    let (within, beyond) = new.split_at(old_length.min(new.len()));
    file.seek(SeekFrom::Start(within.len() as u64))?;
    file.write_all(beyond)?;
    file.rewind()?;
    file.write_all(within)?;
    file.set_len(new.len() as u64)?;
    file.sync_data()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_changes_nothing_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let [alone, linked, link, new] = ["alone", "linked", "link", "new"].map(|name| folder.path().join(name));
        std::fs::write(&alone, "old").unwrap();
        std::fs::write(&linked, "old").unwrap();
        std::fs::hard_link(&linked, link).unwrap();
        for path in [&alone, &linked, &new] {
            let fails_midway = |file: &mut File| file.write_all(b"half").and(Err(io::ErrorKind::StorageFull.into()));
            assert!(replace(path, fails_midway).is_err());
        }
        assert_eq!([alone, linked].map(|path| std::fs::read_to_string(path).unwrap()), ["old"; 2]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }
}
