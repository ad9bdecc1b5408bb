//! Reads a huge file through a mapping, so that only the part that is being parsed takes memory.
//!
//! Another program must not change the file meanwhile, as with `mlir-opt`. So this is for a short run, not a server.
#![expect(unsafe_code, reason = "there is no safe way to map a file")]
#![expect(clippy::disallowed_methods, reason = "this is where the disk is read")]

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use memmap2::Mmap;
use mlir_syntax::{Source, Text, limits};

const HUGE: usize = 1 << 24;
/// Bytes are given back this many at a time.
const STRIDE: usize = 1 << 20;

/// Valid UTF-8.
struct Mapped {
    bytes: Mmap,
    released: AtomicUsize,
}

/// `None` unless it is huge, and plain UTF-8.
pub fn map_text(path: &Path) -> Option<Text> {
    let size = usize::try_from(path.metadata().ok()?.len()).ok()?;
    if !(HUGE..limits::FILE_BYTES).contains(&size) {
        return None;
    }
    let file = std::fs::File::open(path).ok()?;
    // SAFETY: see the head of this file.
    let bytes = unsafe { memmap2::MmapOptions::new().len(size).map(&file) }.ok()?;
    let mut checked = 0;
    while checked < size {
        // It may end within a character.
        checked += match str::from_utf8(&bytes[checked..size.min(checked + STRIDE)]) {
            Ok(text) => text.len(),
            Err(error) if error.valid_up_to() > 0 => error.valid_up_to(),
            Err(_) => return None,
        };
        release(&bytes, checked);
    }
    let mapped = Mapped { bytes, released: AtomicUsize::new(0) };
    (!mapped.starts_with('\u{feff}')).then(|| Text::of(mapped))
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn release(bytes: &Mmap, end: usize) {
    // SAFETY: the mapping is shared and read-only, so a page that is read again comes back as it was.
    #[cfg(unix)]
    let _ = unsafe { bytes.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, 0, end) };
}

impl std::ops::Deref for Mapped {
    type Target = str;

    fn deref(&self) -> &str {
        // SAFETY: `map_text` checked it.
        unsafe { str::from_utf8_unchecked(&self.bytes) }
    }
}

impl Source for Mapped {
    fn release_until(&self, offset: usize) {
        if self.released.fetch_max(offset / STRIDE, Ordering::Relaxed) < offset / STRIDE {
            release(&self.bytes, offset);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plain_utf8_is_mapped_and_it_reads_the_same_once_released() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let text = "€".repeat(HUGE / 3 + 1);
        let map = |before: &[u8], after: &[u8]| {
            std::fs::write(file.path(), [before, text.as_bytes(), after].concat()).unwrap();
            map_text(file.path()).map(|mapped| mapped.slice(mapped.span()) == text)
        };
        assert_eq!(
            [map(b"", b""), map(b"", b"\xe2\x82"), map(b"\xe9", b""), map(b"\xef\xbb\xbf", b"")],
            [Some(true), None, None, None]
        );
    }
}
