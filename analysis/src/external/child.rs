//! Runs a child process on some text, and leaves nothing of it behind.

use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use mlir_syntax::Text;

const POLL: Duration = Duration::from_millis(2);
/// How much of the end of its standard error a failure shows.
const SHOWN_BYTES: usize = 4096;

/// Ends the child, and what it started, when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Returns its standard output.
pub(super) fn run(
    mut command: Command,
    input: String,
    timeout: Duration,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Text, String> {
    let name = command.get_program().to_string_lossy().into_owned();
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = Running(spawned.map_err(|error| format!("cannot start {name}: {error}"))?);
    let (stdin, stdout, stderr) = (child.0.stdin.take(), child.0.stdout.take(), child.0.stderr.take());
    // A child that stops reading has its say through its exit status.
    std::thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
    let output = std::thread::spawn(move || stdout.map(|stdout| crate::Text::read(stdout, 0)));
    let errors = std::thread::spawn(move || stderr.map(tail));
    let (start, mut child, mut status) = (Instant::now(), Some(child), None::<ExitStatus>);
    while status.is_none() || !output.is_finished() || !errors.is_finished() {
        if is_cancelled() || start.elapsed() > timeout {
            return Err(format!("{name} did not finish within {} s", timeout.as_secs()));
        }
        status = status.or_else(|| child.as_mut()?.0.try_wait().ok()?);
        // Whatever it left running would keep the pipes open.
        child.take_if(|_| status.is_some());
        std::thread::sleep(POLL);
    }
    match (status.filter(|status| !status.success()), output.join().ok().flatten()) {
        (Some(status), _) => {
            Err(format!("{name} failed ({status}): {}", errors.join().ok().flatten().unwrap_or_default().trim()))
        }
        (None, Some(Ok(text))) if !text.is_empty() => Ok(text),
        (None, Some(Err(error))) => Err(format!("cannot read the output of {name}: {error}")),
        (None, _) => Err(format!("{name} printed no IR")),
    }
}

fn tail(mut stream: impl Read) -> String {
    let (mut kept, mut chunk) = (Vec::new(), [0; SHOWN_BYTES]);
    while let Ok(length @ 1..) = stream.read(&mut chunk) {
        kept.extend_from_slice(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(SHOWN_BYTES));
    }
    String::from_utf8_lossy(&kept).into_owned()
}
