//! Decides when to free the types that edits have left behind.
//!
//! A type is `Copy`, so nothing tells when its last use ends. They are freed all at once, with the database that used
//! them. That costs a cold start, so it waits until the garbage is large beside what would have to be read again.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Less garbage than this is never worth it.
const ALLOWANCE_BYTES: usize = 1 << 20;
const UNKNOWN: usize = usize::MAX;

/// Takes the types that the open files had once they were first analysed to be in use, and all later ones for garbage.
pub(crate) struct Garbage {
    /// [`mlir_core::collectable_bytes`] at that time, less the garbage that there was already.
    in_use: AtomicUsize,
    /// Left behind before the last file was opened.
    earlier: AtomicUsize,
}

impl Default for Garbage {
    fn default() -> Self {
        Self { in_use: AtomicUsize::new(UNKNOWN), earlier: AtomicUsize::new(0) }
    }
}

impl Garbage {
    /// The types that appear from now until the analysis settles are needed.
    pub(crate) fn note_new_file(&self) {
        self.earlier.store(self.bytes(), Ordering::Relaxed);
        self.in_use.store(UNKNOWN, Ordering::Relaxed);
    }

    /// Which types were its own is not known, so all count.
    pub(crate) fn note_closed_file(&self) {
        self.in_use.store(0, Ordering::Relaxed);
    }

    pub(crate) fn note_settled(&self) {
        let in_use = mlir_core::collectable_bytes().saturating_sub(self.earlier.load(Ordering::Relaxed));
        _ = self.in_use.compare_exchange(UNKNOWN, in_use, Ordering::Relaxed, Ordering::Relaxed);
    }

    fn bytes(&self) -> usize {
        match self.in_use.load(Ordering::Relaxed) {
            UNKNOWN => self.earlier.load(Ordering::Relaxed),
            in_use => mlir_core::collectable_bytes().saturating_sub(in_use),
        }
    }

    /// `open_bytes` is the size of the open files.
    pub(crate) fn is_worth_collecting(&self, open_bytes: usize) -> bool {
        self.bytes() > ALLOWANCE_BYTES + open_bytes
    }
}
