//! The engine's settings, and what all the plugins of one loader share.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicUsize;

use wasmtime::component::Linker;
use wasmtime::{Config, Enabled, Engine, OperatorCost, PoolingAllocationConfig};

use super::call_limiter::CallLimiter;
use super::error::LoadError;
use super::imports;
use super::limits::Limits;
use super::state::State;

/// The number of calls that run at once. Further calls wait, so the pool never runs out.
pub(super) const CONCURRENT_CALLS: u32 = 16;
/// The size of the native stack of one call.
pub(super) const STACK_BYTES: usize = 1 << 20;
/// The most elements in all the tables of one call.
pub(super) const TABLE_ELEMENTS: usize = 200_000;
/// The most resource handles of one call. The contract has no resources, but a plugin's inner components may.
pub(super) const HANDLES: usize = 10_000;

// Limits on the parts of one plugin. A Python plugin links several dozen modules to one memory.
pub(super) const MEMORIES: u32 = 2;
pub(super) const TABLES: u32 = 8;
pub(super) const CORE_INSTANCES: u32 = 200;
const INSTANCE_BYTES: usize = 16 << 20;
const BACKTRACE_FRAMES: usize = 16;

/// The most memory that a free slot keeps resident. A slot that was never used keeps none.
const KEEP_RESIDENT_BYTES: usize = 512 << 10;

pub(super) struct Runtime {
    pub(super) engine: Engine,
    pub(super) linker: Linker<State>,
    pub(super) call_limiter: CallLimiter,
    pub(super) limits: Limits,
    /// The size of the linear memory of the call that ended last.
    pub(super) last_memory_bytes: AtomicUsize,
}

impl Runtime {
    pub(super) fn new(limits: Limits) -> Result<Self, LoadError> {
        let failed = |error| LoadError::machine("start the plugin engine", format_args!("{error:#}"));
        // The pool reserves 129 GiB of address space. Where a process may not have so much, each call reserves its own.
        let engine = Engine::new(code_config().allocation_strategy(pool()))
            .or_else(|_| Engine::new(&code_config()))
            .map_err(failed)?;
        let linker = imports::linker(&engine).map_err(failed)?;
        let call_limiter = CallLimiter::new(engine.clone(), limits.deadline).map_err(|error| failed(error.into()))?;
        Ok(Self { engine, linker, call_limiter, limits, last_memory_bytes: AtomicUsize::new(0) })
    }
}

/// The settings that affect compiled code. The compiler's process and ours must use the same ones.
pub(super) fn code_config() -> Config {
    // These operators call into the runtime, which takes far longer than an instruction.
    let mut cost = OperatorCost::new();
    for slow in [&mut cost.MemoryGrow, &mut cost.TableGrow, &mut cost.TableInit, &mut cost.RefFunc] {
        *slow = 200;
    }
    for bulk in [&mut cost.MemoryCopy, &mut cost.MemoryFill, &mut cost.MemoryInit, &mut cost.TableCopy] {
        *bulk = 20;
    }
    let mut config = Config::new();
    config
        .consume_fuel(true)
        .operator_cost(cost)
        .epoch_interruption(true)
        .max_wasm_stack(STACK_BYTES)
        .cranelift_nan_canonicalization(true)
        .relaxed_simd_deterministic(true)
        .wasm_memory64(false)
        // A backtrace has only the names of functions, which needs none of the data that is turned off below.
        .wasm_backtrace_max_frames(NonZeroUsize::new(BACKTRACE_FRAMES))
        .generate_address_map(false)
        .debug_symbols(false)
        .native_unwind_info(false);
    config
}

/// The settings of the instance pool. Each memory slot reserves 4 GiB of address space, so that compiled code needs no
/// bounds checks.
fn pool() -> PoolingAllocationConfig {
    // Without a scan for dirty pages, every call would have to clear all the resident memory.
    let keep_resident = if PoolingAllocationConfig::is_pagemap_scan_available() { KEEP_RESIDENT_BYTES } else { 0 };
    let mut pool = PoolingAllocationConfig::new();
    pool.total_component_instances(CONCURRENT_CALLS)
        .total_core_instances(CONCURRENT_CALLS * CORE_INSTANCES)
        .total_memories(CONCURRENT_CALLS * MEMORIES)
        .total_tables(CONCURRENT_CALLS * TABLES)
        .max_core_instances_per_component(CORE_INSTANCES)
        .max_memories_per_component(MEMORIES)
        .max_memories_per_module(MEMORIES)
        .max_tables_per_component(TABLES)
        .max_tables_per_module(TABLES)
        .max_component_instance_size(INSTANCE_BYTES)
        .max_core_instance_size(INSTANCE_BYTES)
        .table_elements(TABLE_ELEMENTS)
        .max_unused_warm_slots(CONCURRENT_CALLS)
        .pagemap_scan(Enabled::Auto)
        .linear_memory_keep_resident(keep_resident)
        .table_keep_resident(16 << 10);
    pool
}
