//! WASI 0.1: the adapter that a core module is linked to, and the few host functions behind it.

use std::fmt::Write;

use wasmparser::{FuncType, ValType};
use wasmtime::Result;
use wasmtime::component::{Linker, WasmList};

use super::{exit, sleep, write};
use crate::wasm::imports::{Context, charge};
use crate::wasm::state::State;

/// The name under which a module imports WASI 0.1.
pub(in crate::wasm) const MODULE: &str = "wasi_snapshot_preview1";
pub(in crate::wasm) const INTERFACE: &str = "pilotage:host/preview1";
/// The adapter's export by which the host sets the wall clock before a hook runs.
pub(in crate::wasm) const SET_CLOCK: &str = "pilotage-set-clock";
/// The adapter's own imports and exports.
pub(in crate::wasm) const WIT: &str = "package pilotage:host;
    interface preview1 {
        write: func(bytes: list<u8>);
        sleep: func(nanos: u64);
        exit: func(code: u32);
    }
    world adapter {
    import preview1;
    export pilotage-set-clock: func(nanos: u64);
}";

const FUNCTIONS: &str = include_str!("preview1.wat");
const BAD_DESCRIPTOR: i32 = 8;

/// The text of the adapter for a module that imports these functions.
pub(in crate::wasm) fn adapter<'a>(imports: impl Iterator<Item = (&'a str, &'a FuncType)>) -> String {
    let mut text = format!("(module {FUNCTIONS}");
    for (name, signature) in imports {
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let export = format!("(export \"{name}\")");
        if is_plain && signature.results() == [ValType::I32] && !FUNCTIONS.contains(&export) {
            let params: Vec<String> = signature.params().iter().map(ToString::to_string).collect();
            let _ =
                write!(text, "(func {export} (param {}) (result i32) (i32.const {BAD_DESCRIPTOR}))", params.join(" "));
        }
    }
    text + ")"
}

/// Defines the functions of [`INTERFACE`].
pub(in crate::wasm) fn define(linker: &mut Linker<State>) -> Result<()> {
    let mut instance = linker.instance(INTERFACE)?;
    instance.func_wrap("write", |mut store: Context<'_>, (bytes,): (WasmList<u8>,)| {
        charge(&mut store, 0, 0)?;
        write(&mut store, &bytes)
    })?;
    instance.func_wrap("sleep", |mut store: Context<'_>, (nanos,): (u64,)| {
        charge(&mut store, 0, 0)?;
        sleep(&mut store, nanos)
    })?;
    instance.func_wrap("exit", |_, (code,): (u32,)| exit(code))
}
