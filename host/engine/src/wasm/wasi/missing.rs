//! Imports that neither the contract nor the world has. They trap when they are called, so that a plugin is not refused
//! for what a library imports and never uses.

use std::collections::BTreeMap;

use wasmparser::{FuncType, ValType};
use wasmtime::component::LinkerInstance;
use wasmtime::component::types::ComponentItem;
use wasmtime::{Result, WasmBacktrace};

use super::preview2;
use crate::wasm::error::quote;
use crate::wasm::failure::AbortReason;
use crate::wasm::state::State;

/// What the name of each function of an [`adapter`] begins with. The name of the import follows.
const PREFIX: &str = "the missing import ";

/// Defines an item that a component imports as `path`.
pub(super) fn define(
    instance: &mut LinkerInstance<'_, State>,
    name: &str,
    item: &ComponentItem,
    path: &str,
) -> Result<()> {
    let what = complaint(path);
    match item {
        ComponentItem::ComponentFunc(_) => {
            instance.func_new(name, move |_, _, _, _| Err(AbortReason::Misuse(what.clone()).into()))
        }
        ComponentItem::Resource(_) => preview2::define_resource(instance, name),
        _ => Ok(()),
    }
}

/// The text of a core module whose functions all trap. An adapter can hold no data, so the name of each import is kept
/// as the name of its function, where [`called_in`] finds it.
pub(in crate::wasm) fn adapter(module: &str, functions: BTreeMap<&str, &FuncType>) -> String {
    let escaped = |text: &str| text.bytes().map(|byte| format!("\\{byte:02x}")).collect::<String>();
    let listed = |types: &[ValType]| types.iter().map(|ty| format!(" {ty}")).collect::<String>();
    let function = |(name, signature): (&str, &FuncType)| {
        let (label, name) = (escaped(&quote(format!("{PREFIX}{module}#{name}"))), escaped(name));
        let (params, results) = (listed(signature.params()), listed(signature.results()));
        format!("(func (@name \"{label}\") (export \"{name}\") (param{params}) (result{results}) unreachable)")
    };
    format!("(module {})", functions.into_iter().map(function).collect::<String>())
}

/// Says what the plugin did, if this error is the trap of an [`adapter`].
pub(in crate::wasm) fn called_in(error: &wasmtime::Error) -> Option<String> {
    let innermost = error.downcast_ref::<WasmBacktrace>()?.frames().first()?;
    innermost.func_name()?.strip_prefix(PREFIX).map(complaint)
}

fn complaint(path: &str) -> String {
    // wasm-bindgen's imports stand for JavaScript, which crates such as chrono call unless the target is WASI.
    let fix = if path.starts_with("__wbindgen") { "build it for wasm32-wasip1" } else { "drop what needs it" };
    format!("called {}, which plugins do not have; {fix}", quote(path))
}
