//! The fixed world that a plugin sees through WASI, in which nothing of the machine can be reached.
//!
//! There are no files, sockets, arguments or variables. The wall clock stands at the hook's `now`, random numbers have a
//! fixed seed, and output goes to the log. Sleeping moves only the monotonic clock, and burns fuel instead of time.

pub(super) mod preview1;
mod preview2;

use std::time::Duration;

use jiff::Timestamp;
use serde::Deserialize;
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{LinkerInstance, WasmList};
use wasmtime::{Engine, Result};

use super::error::quote;
use super::failure::AbortReason;
use super::imports::{Context, FUEL_PER_KEPT_BYTE, burn, charge};
use super::state::State;

const FUEL_PER_LINE: usize = 50;

/// What one call has of the world.
#[derive(Default)]
pub(super) struct World {
    /// The wall clock, as the time since 1970.
    now: Duration,
    slept_nanos: u64,
    /// How many random numbers have been drawn.
    draws: u64,
}

impl World {
    /// The world of a hook with this input.
    pub(super) fn of(input: &str) -> Self {
        #[derive(Deserialize)]
        struct Input {
            now: Timestamp,
        }
        let now = serde_json::from_str::<Input>(input).ok().and_then(|input| input.now.as_duration().try_into().ok());
        Self { now: now.unwrap_or_default(), ..Self::default() }
    }
}

/// Defines an import that is not part of the contract. One that the world lacks too traps when it is called, so
/// that a plugin is not refused for what a library imports and never uses.
pub(super) fn define(
    root: &mut LinkerInstance<'_, State>,
    name: &str,
    item: &ComponentItem,
    engine: &Engine,
) -> Result<()> {
    let ComponentItem::ComponentInstance(interface) = item else { return define_missing(root, name, item, name) };
    let mut instance = root.instance(name)?;
    let of_preview2 = name.strip_prefix("wasi:").and_then(|name| name.split_once("@0.2.")).map(|(name, _)| name);
    for (function, export) in interface.exports(engine) {
        let is_defined = match of_preview2 {
            Some(interface) => preview2::define(&mut instance, interface, function)?,
            None => name == preview1::INTERFACE && preview1::define(&mut instance, function)?,
        };
        if !is_defined {
            define_missing(&mut instance, function, &export.ty, &format!("{name}#{function}"))?;
        }
    }
    Ok(())
}

fn define_missing(
    instance: &mut LinkerInstance<'_, State>,
    name: &str,
    item: &ComponentItem,
    path: &str,
) -> Result<()> {
    let what = format!("called {}, which plugins do not have; drop what needs it", quote(path));
    match item {
        ComponentItem::ComponentFunc(_) => {
            instance.func_new(name, move |_, _, _, _| Err(AbortReason::Misuse(what.clone()).into()))
        }
        ComponentItem::Resource(_) => preview2::define_resource(instance, name),
        _ => Ok(()),
    }
}

/// Adds what the plugin has written to its standard output or error to the log.
fn write(store: &mut Context<'_>, bytes: &WasmList<u8>) -> Result<()> {
    charge(store, bytes.len(), 0)?;
    let bytes = bytes.as_le_slice(&*store).to_vec();
    for part in bytes.split_inclusive(|byte| *byte == b'\n') {
        let kept = store.data_mut().log.write(part);
        burn(store, (FUEL_PER_LINE + kept * FUEL_PER_KEPT_BYTE) as u64)?;
    }
    Ok(())
}

/// A unit of fuel stands for about a nanosecond, so a plugin can sleep for as long as it could have worked.
fn sleep(store: &mut Context<'_>, nanos: u64) -> Result<()> {
    charge(store, 0, 0)?;
    burn(store, nanos).map_err(|_| AbortReason::Sleep)?;
    let slept = &mut store.data_mut().world.slept_nanos;
    *slept = slept.saturating_add(nanos);
    Ok(())
}

fn exit(code: u32) -> Result<()> {
    Err(AbortReason::Misuse(format!("exited with the code {code}; return a result or an error instead")).into())
}
