//! Compiles a plugin in a child process, since nothing inside ours can bound a compilation.
//!
//! The child is this binary run again. It reads a [`Request`] and the `.wasm` from its stdin, and
//! writes to its stdout either code or, with the exit code [`REFUSED`], a [`LoadError`] as JSON.
//! Its stdin then stays open: the end of it means that the parent is gone.

mod child;
mod turns;

use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use rustix::process::Signal;
use serde::{Deserialize, Serialize};

pub(super) use self::turns::Turns;
use super::error::{LoadError, quote};
use super::limits::Limits;

const ARGUMENT: &str = "--internal-compile-plugin";
const REFUSED: i32 = 3;

/// Whether this binary answers to [`ARGUMENT`]. One that does not would run its own `main` instead.
static HOOKED: AtomicBool = AtomicBool::new(false);

/// One line of JSON, ahead of the `.wasm`.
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
    HOOKED.store(true, Ordering::Relaxed);
}

/// Native code for `wasm`, for `Component::deserialize`.
pub(super) fn compile(wasm: &[u8], limits: &Limits) -> Result<Vec<u8>, LoadError> {
    let request = Request {
        wasm_bytes: wasm.len(),
        cpu_seconds: (limits.compile_time.as_secs_f64().ceil() as u64).clamp(1, u32::MAX.into()),
        memory_bytes: limits.compile_memory_bytes,
    };
    // The child yields to other work, so it needs far more wall time than CPU time.
    let patience = Duration::from_secs(request.cpu_seconds * 10 + 120);
    let (status, output, complaint) = spawn()
        .and_then(|child| converse(child, &request, wasm, patience))
        .map_err(|error| LoadError::machine("run the plugin compiler", error))?;

    let signal = status.signal().and_then(Signal::from_named_raw);
    Err(match status.code() {
        Some(0) => return Ok(output),
        Some(REFUSED) => serde_json::from_slice(&output)
            .unwrap_or_else(|error| LoadError::machine("read the plugin compiler's answer", error)),
        _ if signal == Some(Signal::XCPU) => LoadError::CompileTime { limit: limits.compile_time },
        // What Rust's runtime prints as it aborts.
        _ if complaint.contains("memory allocation of") => LoadError::CompileMemory { limit: request.memory_bytes },
        _ if matches!(signal, Some(Signal::ABORT | Signal::SEGV | Signal::ILL)) => LoadError::crash(),
        _ => LoadError::machine("finish compiling", format!("{status} {}", quote(complaint.trim())).trim_end()),
    })
}

fn spawn() -> io::Result<Child> {
    if !HOOKED.load(Ordering::Relaxed) {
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

/// Feeds the child and collects its status, stdout and stderr. It is reaped whatever happens.
fn converse(
    mut child: Child,
    request: &Request,
    wasm: &[u8],
    patience: Duration,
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
            // A child that stops reading has ended, and its status says why.
            let _ = stdin.write_all(header.as_bytes()).and_then(|()| stdin.write_all(wasm));
            let (mut output, mut complaint) = (Vec::new(), Vec::new());
            stdout.read_to_end(&mut output)?;
            stderr.read_to_end(&mut complaint)?;
            Ok((output, complaint))
        };
        let exchange = move || sender.send(exchange());
        let answer = std::thread::Builder::new().spawn_scoped(scope, exchange).and_then(|_| {
            let late = |_| Err(io::Error::other(format!("it got too little CPU time to finish in {patience:?}")));
            receiver.recv_timeout(patience).unwrap_or_else(late)
        });
        if answer.is_err() {
            let _ = child.kill();
        }
        answer
    });
    let status = child.wait()?;
    let (output, complaint) = answer?;
    Ok((status, output, String::from_utf8_lossy(&complaint).into_owned()))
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
        let error = converse(child.unwrap(), &request, &vec![0; 1 << 20], Duration::from_millis(10)).unwrap_err();
        assert_eq!(error.to_string(), "it got too little CPU time to finish in 10ms");
    }
}
