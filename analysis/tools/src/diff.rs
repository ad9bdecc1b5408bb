//! Differences that take a bounded time to find.

use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp};

/// After this long, a diff settles for a result that is right but not the shortest.
pub const DIFF_PATIENCE: Duration = Duration::from_millis(500);

/// It can be cancelled.
pub fn diff_slices<T: Hash + Ord + Send + 'static>(old: Vec<T>, new: Vec<T>) -> Vec<DiffOp> {
    let deadline = Instant::now() + DIFF_PATIENCE;
    mlir_core::cancel::abandonable(move || {
        similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(deadline))
    })
}
