//! Stops work whose result nobody wants any more, by unwinding.
//!
//! The steps that all long work is made of call [`poll`]: going to the next op, use, element of a constant or node of
//! an affine expression, and parsing or printing one. So a pass, a fold or a feature seldom has to think of it. What
//! must is a long loop over something else, and state that outlives the work, which has to be whole at each poll.
//! Nothing that polls may run in a `LazyLock`, since unwinding would poison it.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// How many signals are raised, in the whole process. Mostly none is, and then a poll is this one load.
static RAISED: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static HEEDED: RefCell<Vec<Signal>> = const { RefCell::new(Vec::new()) };
}

/// The work was stopped before it had a result.
#[derive(Debug, PartialEq, Eq)]
pub struct Cancelled;

/// Any thread can raise it, and it stays raised. Its clones are the same signal.
#[derive(Clone, Default)]
pub struct Signal(Arc<Flag>);

#[derive(Default)]
struct Flag(AtomicBool);

impl Signal {
    pub fn raise(&self) {
        if !self.0.0.swap(true, Ordering::Relaxed) {
            RAISED.fetch_add(1, Ordering::Relaxed);
        }
    }

    pub fn is_raised(&self) -> bool {
        self.0.0.load(Ordering::Relaxed)
    }
}

impl Drop for Flag {
    fn drop(&mut self) {
        if *self.0.get_mut() {
            RAISED.fetch_sub(1, Ordering::Relaxed);
        }
    }
}

/// Does the work on this thread, until it ends or polls with one of the signals raised.
pub fn run<T>(signals: &[Signal], work: impl FnOnce() -> T) -> Result<T, Cancelled> {
    let outer = HEEDED.replace(signals.to_vec());
    let outcome = catch_unwind(AssertUnwindSafe(work));
    HEEDED.set(outer);
    outcome.map_err(|payload| if payload.is::<Cancelled>() { Cancelled } else { resume_unwind(payload) })
}

/// The signals that stop this thread's work, for a thread that helps with it.
pub fn heeded() -> Vec<Signal> {
    HEEDED.with_borrow(Vec::clone)
}

/// For a library's call that takes long and cannot poll. A cancel does not wait for it, so it must soon end by itself.
pub fn abandonable<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    const POLL_EVERY: Duration = Duration::from_millis(2);
    let (sender, result) = mpsc::channel();
    std::thread::spawn(move || sender.send(work()));
    loop {
        match result.recv_timeout(POLL_EVERY) {
            Ok(result) => return result,
            Err(mpsc::RecvTimeoutError::Timeout) => poll(),
            Err(mpsc::RecvTimeoutError::Disconnected) => panic!("the thread that did the work has panicked"),
        }
    }
}

/// Unwinds to [`run`] if the work is cancelled. Outside `run` it does nothing.
#[inline]
pub fn poll() {
    if RAISED.load(Ordering::Relaxed) != 0 {
        unwind_if_cancelled();
    }
}

#[cold]
fn unwind_if_cancelled() {
    let is_cancelled = HEEDED.with_borrow(|signals| signals.iter().any(Signal::is_raised));
    // A destructor may poll, and to unwind twice would abort.
    if is_cancelled && !std::thread::panicking() {
        // Unlike a panic, this prints nothing.
        resume_unwind(Box::new(Cancelled));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signal_stops_only_the_work_that_heeds_it() {
        let raised = Signal::default();
        raised.raise();
        assert_eq!(run(&[Signal::default()], poll), Ok(()));
        assert_eq!(run(&[Signal::default(), raised.clone()], poll), Err(Cancelled));
        assert!(heeded().is_empty());
    }

    #[test]
    fn a_cancel_does_not_wait_for_abandonable_work() {
        let signal = Signal::default();
        let (_release, released) = mpsc::channel::<()>();
        let raiser = signal.clone();
        let endless = move || {
            raiser.raise();
            released.recv()
        };
        assert_eq!(run(&[signal], || abandonable(endless)), Err(Cancelled));
    }

    #[test]
    fn a_panic_is_not_taken_for_a_cancellation() {
        assert!(catch_unwind(|| run(&[], || panic!("a bug"))).is_err());
    }
}
