//! The fixed world that a plugin sees through WASI, in which nothing of the machine can be reached.
//!
//! There are no files, sockets, arguments or variables. The wall clock stands at the hook's `now`, random numbers have a
//! fixed seed, and output goes to the log. Sleeping moves only the monotonic clock, and burns fuel instead of time.

pub(super) mod missing;
pub(super) mod preview1;
mod preview2;

use std::time::Duration;

use jiff::Timestamp;
use serde::Deserialize;
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{LinkerInstance, WasmList};
use wasmtime::{Engine, Result};

use super::failure::AbortReason;
use super::imports::{Context, FUEL_PER_BYTE, FUEL_PER_KEPT_BYTE, burn};
use super::state::State;

const FUEL_PER_LINE: usize = 50;

/// The clocks and the random numbers of one call.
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

    /// The wall clock, in nanoseconds since 1970.
    pub(super) fn now_nanos(&self) -> u64 {
        self.now.as_nanos().try_into().unwrap_or(u64::MAX)
    }
}

/// Defines an import that is neither part of the contract nor the interface behind WASI 0.1.
pub(super) fn define(
    root: &mut LinkerInstance<'_, State>,
    name: &str,
    item: &ComponentItem,
    engine: &Engine,
) -> Result<()> {
    let ComponentItem::ComponentInstance(interface) = item else { return missing::define(root, name, item, name) };
    let mut instance = root.instance(name)?;
    let of_preview2 = name.strip_prefix("wasi:").and_then(|name| name.split_once("@0.2.")).map(|(name, _)| name);
    for (function, export) in interface.exports(engine) {
        let is_defined = match of_preview2 {
            Some(interface) => preview2::define(&mut instance, interface, function)?,
            None => false,
        };
        if !is_defined {
            missing::define(&mut instance, function, &export.ty, &format!("{name}#{function}"))?;
        }
    }
    Ok(())
}

/// Adds what the plugin has written to its standard output or error to the log.
fn write(store: &mut Context<'_>, bytes: &WasmList<u8>) -> Result<()> {
    burn(store, (bytes.len() * FUEL_PER_BYTE) as u64)?;
    let bytes = bytes.as_le_slice(&*store).to_vec();
    for part in bytes.split_inclusive(|byte| *byte == b'\n') {
        let kept = store.data_mut().log.write(part);
        burn(store, (FUEL_PER_LINE + kept * FUEL_PER_KEPT_BYTE) as u64)?;
    }
    Ok(())
}

/// A unit of fuel stands for about a nanosecond, so a plugin can sleep for as long as it could have worked.
fn sleep(store: &mut Context<'_>, nanos: u64) -> Result<()> {
    burn(store, nanos).map_err(|_| AbortReason::Sleep)?;
    let slept = &mut store.data_mut().world.slept_nanos;
    *slept = slept.saturating_add(nanos);
    Ok(())
}

fn exit(code: u32) -> Result<()> {
    Err(AbortReason::Misuse(format!("exited with the code {code}; return a result or an error instead")).into())
}
