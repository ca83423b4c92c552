//! The compiler's child process. It limits its own resources, and then compiles one plugin.

use std::io::{self, BufRead, Read, Write};
use std::process::exit;

use rustix::process::{Resource, Rlimit, getpriority_process, getrlimit, setpriority_process, setrlimit};
use wasmtime::Engine;

use super::snapshot::initialised;
use super::wrap::wrap;
use super::{REFUSED, Request};
use crate::wasm::error::{LoadError, quote};
use crate::wasm::runtime::code_config;

const NICENESS: i32 = 10;
const CORE_MODULE_HEADER: &[u8] = b"\0asm\x01\0\0\0";

pub(super) fn main() -> ! {
    let (request, wasm) =
        receive().unwrap_or_else(|error| exit_with_error(&LoadError::machine("start the compiler", error)));
    let out_of_memory = LoadError::CompileMemory { limit: request.memory_bytes };
    let on_panic = out_of_memory.clone();
    std::panic::set_hook(Box::new(move |panic| match panic.payload_as_str().unwrap_or_default() {
        message if message.contains("out of memory") || message.contains("AllocError") => exit_with_error(&on_panic),
        _ => exit_with_error(&LoadError::crash()),
    }));
    match compile(wasm, out_of_memory) {
        Ok(code) => exit_with(&code, 0),
        Err(error) => exit_with_error(&error),
    }
}

fn exit_with_error(error: &LoadError) -> ! {
    exit_with(&serde_json::to_vec(error).unwrap_or_default(), REFUSED)
}

fn exit_with(bytes: &[u8], code: i32) -> ! {
    let mut stdout = io::stdout();
    exit(if stdout.write_all(bytes).and_then(|()| stdout.flush()).is_ok() { code } else { 1 })
}

/// Reads the request and the `.wasm`, and applies the request's limits to this process.
fn receive() -> io::Result<(Request, Vec<u8>)> {
    let mut header = String::new();
    io::stdin().lock().read_line(&mut header)?;
    let request: Request = serde_json::from_str(&header)?;
    let mut wasm = vec![0; request.wasm_bytes];
    io::stdin().read_exact(&mut wasm)?;

    // The parent sends nothing more, so this read returns only when the parent is gone.
    std::thread::Builder::new().stack_size(64 << 10).spawn(|| {
        let _ = io::stdin().read_exact(&mut [0]);
        exit(1)
    })?;

    set_limit(Resource::Core, 0, 0)?;
    // The soft limit sends SIGXCPU, which tells the parent why the process ended. The hard limit applies if that signal
    // is ignored.
    set_limit(Resource::Cpu, request.cpu_seconds, request.cpu_seconds + 5)?;
    // Unlike a limit on the address space, this does not count the binary or memory that malloc only reserves.
    let capped = set_limit(Resource::Data, request.memory_bytes as u64, request.memory_bytes as u64);
    if cfg!(target_os = "linux") {
        capped?;
        // If the container runs out of memory first, the kernel should kill this process and not the hub.
        let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    }
    let _ = getpriority_process(None).and_then(|now| setpriority_process(None, now.max(NICENESS)));
    Ok((request, wasm))
}

fn set_limit(resource: Resource, soft: u64, hard: u64) -> io::Result<()> {
    let ceiling = getrlimit(resource).maximum.unwrap_or(u64::MAX);
    Ok(setrlimit(resource, Rlimit { current: Some(soft.min(ceiling)), maximum: Some(hard.min(ceiling)) })?)
}

fn compile(mut wasm: Vec<u8>, out_of_memory: LoadError) -> Result<Vec<u8>, LoadError> {
    if wasm.starts_with(CORE_MODULE_HEADER) {
        let wrapped = wrap(wasm)?;
        wasm = if wrapped.has_initialiser { initialised(wrapped.component)? } else { wrapped.component };
    }
    let engine = Engine::new(&code_config()).map_err(|error| LoadError::machine("start the compiler", error))?;
    engine.precompile_component(&wasm).map_err(|error| {
        if error.is::<wasmtime::OutOfMemory>() { out_of_memory } else { LoadError::Invalid(quote(error.root_cause())) }
    })
}
