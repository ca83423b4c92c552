//! The host functions that a plugin can call.
//!
//! Each charges fuel for the work that it may do. The charge depends only on the arguments and the fleet, so that it is
//! deterministic: a column costs the same whether or not it was cached.

use pilotage_model::text::did_you_mean;
use pilotage_planner::fleet::{Field, FleetView};
use wasmtime::component::{Linker, WasmStr};
use wasmtime::{Engine, Result, StoreContextMut, Trap};

use super::contract::{Column, interface};
use super::error::clip;
use super::failure::AbortReason;
use super::state::{MAX_REASON_BYTES, State};
use super::wasi::preview1;

const FUEL_PER_CALL: usize = 4_000;
/// The fuel for each cluster in a column.
const FUEL_PER_CLUSTER: usize = 300;
/// The fuel for each string that is passed to the plugin, which needs a call of the plugin's allocator.
const FUEL_PER_STRING: usize = 600;
pub(super) const FUEL_PER_BYTE: usize = 2;
/// The fuel for each byte of a log line or rejection reason that is escaped and kept.
pub(super) const FUEL_PER_KEPT_BYTE: usize = 50;

pub(super) type Context<'a> = StoreContextMut<'a, State>;

pub(super) fn linker(engine: &Engine) -> Result<Linker<State>> {
    let mut linker = Linker::new(engine);
    linker.instance(&interface("host"))?.func_wrap("log", log)?;
    let mut fleet = linker.instance(&interface("fleet"))?;
    fleet.func_wrap("read-column", read_column)?;
    fleet.func_wrap("read-value", read_value)?;
    fleet.func_wrap("label-keys", label_keys)?;
    fleet.func_wrap("reject", reject)?;
    preview1::define(&mut linker)?;
    Ok(linker)
}

fn log(mut store: Context<'_>, (message,): (WasmStr,)) -> Result<()> {
    let message = message.to_str(&store)?;
    let (read, line) = (message.len(), store.data().log.prepare(&message));
    charge(&mut store, read, line.as_ref().map_or(0, String::len) * FUEL_PER_KEPT_BYTE)?;
    store.data_mut().log.push(line);
    Ok(())
}

fn read_column(mut store: Context<'_>, (name, key): (WasmStr, WasmStr)) -> Result<(Column,)> {
    let key = key.to_str(&store)?;
    let column = fleet(&store)?.column(field(&name.to_str(&store)?, &key)?);
    let (read, bytes) = (key.len(), column.values.iter().map(String::len).sum::<usize>());
    // Stop before copying a column that cannot fit in the plugin, since the copy would use the host's memory.
    if bytes > store.data().memory_limit {
        return Err(AbortReason::Memory.into());
    }
    charge(&mut store, read + bytes, column.codes.len() * FUEL_PER_CLUSTER + column.values.len() * FUEL_PER_STRING)?;
    Ok((Column { values: column.values.clone(), codes: column.codes.clone() },))
}

fn read_value(mut store: Context<'_>, (cluster, name, key): (u32, WasmStr, WasmStr)) -> Result<(Option<String>,)> {
    let key = key.to_str(&store)?;
    let value = fleet(&store)?.value(cluster, field(&name.to_str(&store)?, &key)?).map(str::to_owned);
    let bytes = key.len() + value.as_ref().map_or(0, String::len);
    charge(&mut store, bytes, FUEL_PER_STRING)?;
    Ok((value,))
}

fn label_keys(mut store: Context<'_>, (): ()) -> Result<(Vec<String>,)> {
    let keys = fleet(&store)?.label_keys().to_vec();
    charge(&mut store, keys.iter().map(String::len).sum(), keys.len() * FUEL_PER_STRING)?;
    Ok((keys,))
}

/// Records why a cluster was left out. The first reason for each cluster is kept. An invalid index is ignored, so that
/// asking for reasons cannot change a decision.
fn reject(mut store: Context<'_>, (cluster, reason): (u32, WasmStr)) -> Result<()> {
    let known = (cluster as usize) < fleet(&store)?.fleet().clusters().len();
    let reason = reason.to_str(&store)?;
    let read = reason.len();
    let kept = (known && !store.data().rejections.contains_key(&cluster)).then(|| clip(&reason, MAX_REASON_BYTES));
    charge(&mut store, read, kept.as_ref().map_or(0, String::len) * FUEL_PER_KEPT_BYTE)?;
    if let Some(reason) = kept {
        store.data_mut().rejections.insert(cluster, reason);
    }
    Ok(())
}

/// Charges the fuel for one host call that transfers `bytes`, plus `more` fuel.
pub(super) fn charge(store: &mut Context<'_>, bytes: usize, more: usize) -> Result<()> {
    burn(store, (FUEL_PER_CALL + bytes * FUEL_PER_BYTE + more) as u64)
}

pub(super) fn burn(store: &mut Context<'_>, fuel: u64) -> Result<()> {
    let left = store.get_fuel()?.checked_sub(fuel);
    store.set_fuel(left.unwrap_or(0))?;
    if left.is_some() { Ok(()) } else { Err(Trap::OutOfFuel.into()) }
}

fn fleet<'a>(store: &'a Context<'_>) -> Result<&'a FleetView, AbortReason> {
    let misuse =
        || AbortReason::Misuse("used the fleet outside the placement hook; read input.cluster instead".to_owned());
    store.data().fleet.as_ref().ok_or_else(misuse)
}

fn field<'a>(name: &str, key: &'a str) -> Result<Field<'a>, AbortReason> {
    let fields = [
        ("labels", Field::Label(key)),
        ("annotations", Field::Annotation(key)),
        ("properties", Field::Property(key)),
        ("name", Field::Name),
        ("shared", Field::Shared),
        ("placed", Field::Placed),
        ("ready", Field::Ready),
        ("state", Field::State),
        ("since", Field::Since),
        ("gateways", Field::Gateways),
    ];
    fields.iter().find(|(known, _)| *known == name).map(|(_, field)| *field).ok_or_else(|| {
        let (name, known) = (clip(name, 64), fields.map(|(known, _)| known));
        let hint = did_you_mean(&name, known);
        AbortReason::Misuse(format!("read the field \"{name}\", but a cluster has only {}{hint}", known.join(", ")))
    })
}
