//! Runs a child process on some text, and leaves nothing of it behind.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use mlir_core::cancel;
use mlir_syntax::Text;

const POLL: Duration = Duration::from_millis(2);
/// How much of the end of its standard error a failure shows.
const SHOWN_BYTES: usize = 4096;

/// Ends the child, and what it started, when it is dropped, as it is by a cancel too.
struct Running {
    child: Child,
    /// Windows ends every process of a job when the job is closed.
    #[cfg(windows)]
    _job: win32job::Job,
}

impl Running {
    #[cfg(unix)]
    fn start(command: &mut Command) -> std::io::Result<Self> {
        use std::os::unix::process::CommandExt;
        Ok(Self { child: command.process_group(0).spawn()? })
    }

    #[cfg(windows)]
    fn start(command: &mut Command) -> std::io::Result<Self> {
        use std::os::windows::io::AsRawHandle;
        let mut limits = win32job::ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        let job = win32job::Job::create_with_limit_info(&limits).map_err(std::io::Error::other)?;
        let child = command.spawn()?;
        // This fails if the child has ended already.
        _ = job.assign_process(child.as_raw_handle() as isize);
        Ok(Self { child, _job: job })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Returns its standard output.
pub(super) fn run(mut command: Command, input: String, timeout: Duration) -> Result<Text, String> {
    let name = command.get_program().to_string_lossy().into_owned();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut running = Running::start(&mut command).map_err(|error| format!("cannot start {name}: {error}"))?;
    let mut stdin = running.child.stdin.take().expect("it is piped");
    let stdout = running.child.stdout.take().expect("it is piped");
    let stderr = running.child.stderr.take().expect("it is piped");
    // A child that stops reading has its say through its exit status.
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = std::thread::spawn(move || Text::read(stdout, 0));
    let errors = std::thread::spawn(move || tail(stderr));

    let start = Instant::now();
    let wait_a_little = || {
        cancel::poll();
        if start.elapsed() > timeout {
            return Err(format!("{name} did not finish within {} s", timeout.as_secs()));
        }
        std::thread::sleep(POLL);
        Ok(())
    };
    let status = loop {
        match running.child.try_wait() {
            Ok(Some(status)) => break status,
            _ => wait_a_little()?,
        }
    };
    // Whatever it left running would keep the pipes open.
    drop(running);
    while !output.is_finished() || !errors.is_finished() {
        wait_a_little()?;
    }

    if !status.success() {
        return Err(format!("{name} failed ({status}): {}", errors.join().unwrap_or_default().trim()));
    }
    match output.join() {
        Ok(Ok(text)) if !text.is_empty() => Ok(text),
        Ok(Err(error)) => Err(format!("cannot read the output of {name}: {error}")),
        _ => Err(format!("{name} printed no IR")),
    }
}

fn tail(mut stream: impl Read) -> String {
    let mut kept = Vec::new();
    let mut chunk = [0; SHOWN_BYTES];
    while let Ok(length @ 1..) = stream.read(&mut chunk) {
        kept.extend_from_slice(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(SHOWN_BYTES));
    }
    String::from_utf8_lossy(&kept).into_owned()
}
