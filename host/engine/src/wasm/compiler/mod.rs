//! Compiles a plugin in a child process, because a compilation inside our own process cannot be limited.
//!
//! The child is this same binary. It reads a [`Request`] and the `.wasm` from its stdin. It writes to its stdout either
//! the native code or, with the exit code [`REFUSED`], a [`LoadError`] as JSON. The parent keeps the child's stdin
//! open, so the child exits if that closes.

mod child;
mod queue;
mod snapshot;
mod wrap;

use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use rustix::process::Signal;
use serde::{Deserialize, Serialize};

pub(super) use self::queue::FifoQueue;
use super::error::{LoadError, quote};
use super::limits::Limits;

const ARGUMENT: &str = "--internal-compile-plugin";
const REFUSED: i32 = 3;

/// Whether this binary's `main` calls [`run_compiler_if_asked`]. If it does not, a child would run the whole program
/// and not the compiler.
static CAN_RUN_COMPILER: AtomicBool = AtomicBool::new(false);

/// The parent's request, which is sent as one line of JSON before the `.wasm`.
#[derive(Deserialize, Serialize)]
struct Request {
    wasm_bytes: usize,
    cpu_seconds: u64,
    memory_bytes: usize,
}

/// Call this first in the `main` of any binary that loads plugins.
///
/// In the child process that a [`Loader`](super::Loader) starts, it compiles one plugin and exits.
/// Anywhere else it returns at once.
pub fn run_compiler_if_asked() {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        child::main();
    }
    CAN_RUN_COMPILER.store(true, Ordering::Relaxed);
}

/// Compiles `wasm` to native code for `Component::deserialize`.
pub(super) fn compile(wasm: &[u8], limits: &Limits) -> Result<Vec<u8>, LoadError> {
    let request = Request {
        wasm_bytes: wasm.len(),
        cpu_seconds: (limits.compile_time.as_secs_f64().ceil() as u64).clamp(1, u32::MAX.into()),
        memory_bytes: limits.compile_memory_bytes,
    };
    // The child runs at a low priority, so it may need far more wall time than CPU time.
    let wall_time_limit = Duration::from_secs(request.cpu_seconds * 10 + 120);
    let (status, output, stderr_output) = spawn()
        .and_then(|child| run_child(child, &request, wasm, wall_time_limit))
        .map_err(|error| LoadError::machine("run the plugin compiler", error))?;

    let signal = status.signal().and_then(Signal::from_named_raw);
    Err(match status.code() {
        Some(0) => return Ok(output),
        Some(REFUSED) => serde_json::from_slice(&output)
            .unwrap_or_else(|error| LoadError::machine("read the plugin compiler's answer", error)),
        _ if signal == Some(Signal::XCPU) => LoadError::CompileTime { limit: limits.compile_time },
        // Rust's runtime prints this when it aborts on a failed allocation.
        _ if stderr_output.contains("memory allocation of") => LoadError::CompileMemory { limit: request.memory_bytes },
        _ if matches!(signal, Some(Signal::ABORT | Signal::SEGV | Signal::ILL)) => LoadError::crash(),
        _ => LoadError::machine("finish compiling", format!("{status} {}", quote(stderr_output.trim())).trim_end()),
    })
}

fn spawn() -> io::Result<Child> {
    if !CAN_RUN_COMPILER.load(Ordering::Relaxed) {
        return Err(io::Error::other("this program's main does not call run_compiler_if_asked"));
    }
    // This link leads to the running binary even after an upgrade has replaced the file.
    let running = PathBuf::from("/proc/self/exe");
    let binary = if running.exists() { running } else { std::env::current_exe()? };
    Command::new(binary)
        .arg0("pilotage")
        .arg(ARGUMENT)
        .env_clear()
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
}

/// Sends the request to the child, and returns its exit status, stdout and stderr. The child is always reaped.
fn run_child(
    mut child: Child,
    request: &Request,
    wasm: &[u8],
    wall_time_limit: Duration,
) -> io::Result<(ExitStatus, Vec<u8>, String)> {
    let (Some(mut stdin), Some(mut stdout), Some(mut stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three are piped");
    };
    let (sender, receiver) = mpsc::channel();
    let answer = std::thread::scope(|scope| {
        let mut exchange = || {
            let header = serde_json::to_string(request)? + "\n";
            // A failed write means that the child has ended, and its status says why.
            let _ = stdin.write_all(header.as_bytes()).and_then(|()| stdin.write_all(wasm));
            let (mut output, mut stderr_output) = (Vec::new(), Vec::new());
            stdout.read_to_end(&mut output)?;
            stderr.read_to_end(&mut stderr_output)?;
            Ok((output, stderr_output))
        };
        let exchange = move || sender.send(exchange());
        let answer = std::thread::Builder::new().spawn_scoped(scope, exchange).and_then(|_| {
            let late =
                |_| Err(io::Error::other(format!("it got too little CPU time to finish in {wall_time_limit:?}")));
            receiver.recv_timeout(wall_time_limit).unwrap_or_else(late)
        });
        if answer.is_err() {
            let _ = child.kill();
        }
        answer
    });
    let status = child.wait()?;
    let (output, stderr_output) = answer?;
    Ok((status, output, String::from_utf8_lossy(&stderr_output).into_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_binary_without_the_hook_is_not_run_again() {
        let error = compile(b"\0asm", &Limits::default()).unwrap_err();
        assert!(error.to_string().contains("does not call run_compiler_if_asked"), "{error}");
    }

    #[test]
    fn a_child_that_never_answers_is_killed() {
        let mut silent = Command::new("sleep");
        let child = silent.arg("600").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let request = Request { wasm_bytes: 1 << 20, cpu_seconds: 1, memory_bytes: 1 };
        let error = run_child(child.unwrap(), &request, &vec![0; 1 << 20], Duration::from_millis(10)).unwrap_err();
        assert_eq!(error.to_string(), "it got too little CPU time to finish in 10ms");
    }
}
