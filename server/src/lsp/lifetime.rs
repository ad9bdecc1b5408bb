//! When the server ends: at `exit`, at the end of its input, or when the editor's process is gone.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Lifetime {
    ended: OnceLock<()>,
    was_shut_down: AtomicBool,
}

pub struct EndOnDrop<'a>(&'a Lifetime);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        _ = self.0.ended.set(());
    }
}

impl Lifetime {
    /// For a thread that the server cannot do without, whether it returns or panics.
    pub fn end_on_drop(&self) -> EndOnDrop<'_> {
        EndOnDrop(self)
    }

    pub fn end_with_process(self: Arc<Self>, id: u32) {
        // From within a container the editor's process cannot be seen at all.
        if !is_running(id) {
            return;
        }
        super::spawn_or_log(move || {
            let _end = self.end_on_drop();
            while is_running(id) {
                std::thread::sleep(LOOK_EVERY);
            }
        });
    }

    pub fn wait_for_end(&self) {
        self.ended.wait();
    }

    pub fn note_shutdown(&self) {
        self.was_shut_down.store(true, Ordering::Relaxed);
    }

    pub fn was_shut_down(&self) -> bool {
        self.was_shut_down.load(Ordering::Relaxed)
    }
}

#[cfg(unix)]
fn is_running(id: u32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    let pid = i32::try_from(id).ok().and_then(Pid::from_raw);
    // Another user's process is there, though we may not signal it.
    pid.is_some_and(|pid| test_kill_process(pid) != Err(rustix::io::Errno::SRCH))
}

#[cfg(windows)]
fn is_running(id: u32) -> bool {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
    let pid = Pid::from_u32(id);
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, ProcessRefreshKind::nothing());
    system.process(pid).is_some()
}
