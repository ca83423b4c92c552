//! Runs a plugin's initialisation once, and makes the state that it leaves the plugin's initial state.
//!
//! It runs under the default limits and not the admin's, so that the compiled code depends on the file alone.

use futures::FutureExt;
use wasmtime::component::{Component, Instance, Lift, WasmList};
use wasmtime::{Engine, OptLevel, Result, Store};
use wasmtime_wizer::{ComponentInstanceState, Wizer};

use crate::wasm::error::{LoadError, is_machine_fault};
use crate::wasm::imports;
use crate::wasm::limits::Limits;
use crate::wasm::runtime::code_config;
use crate::wasm::state::State;
use crate::wasm::wasi::World;

/// A snapshot may add as much as the file's own size, or this if it is more. Quotas count files, so a small file must
/// not turn into much compiled code.
const ALLOWED_GROWTH_BYTES: usize = 1 << 20;

/// Returns the component as it is after its initialisation. Where that fails or cannot be recorded, the component is
/// returned unchanged. Its initialisation then runs in every call, which reports a failure with the plugin's log.
pub(super) fn initialised(component: Vec<u8>) -> Result<Vec<u8>, LoadError> {
    let largest = component.len() + component.len().max(ALLOWED_GROWTH_BYTES);
    match take(&component) {
        Ok(snapshot) if snapshot.len() <= largest => Ok(snapshot),
        Err(error) if is_machine_fault(&error) => Err(LoadError::machine("initialise the plugin", error.root_cause())),
        _ => Ok(component),
    }
}

fn take(component: &[u8]) -> Result<Vec<u8>> {
    let wizer = Wizer::new();
    let (context, instrumented) = wizer.instrument_component(component)?;
    // This code runs once, so optimising it would cost more than it saves.
    let engine = Engine::new(code_config().cranelift_opt_level(OptLevel::None))?;
    let mut store = State::new(&Limits::default(), None, World::default()).into_store(&engine, &Limits::default());
    // The linker lacks WASI 0.2, whose handles belong to one store and so cannot be part of a snapshot.
    let instance = imports::linker(&engine)?.instantiate(&mut store, &Component::new(&engine, instrumented)?)?;
    store.set_fuel(u64::MAX)?;
    store.set_hostcall_fuel(usize::MAX);
    let mut state = Initialised { store, instance };
    wizer.snapshot_component(&context, &mut state).now_or_never().expect("reading the state never waits")
}

/// An instance with the accessors that Wizer has added for its globals and memories.
struct Initialised {
    store: Store<State>,
    instance: Instance,
}

impl Initialised {
    fn read<T: Lift + 'static>(&mut self, interface: &str, accessor: &str) -> T {
        let Self { store, instance } = self;
        let interface = instance.get_export_index(&mut *store, None, interface);
        let index = instance.get_export_index(&mut *store, interface.as_ref(), accessor).expect("Wizer has added it");
        let function = instance.get_typed_func::<(), (T,)>(&mut *store, index);
        function.and_then(|function| function.call(store, ())).expect("an accessor runs none of the plugin's code").0
    }
}

impl ComponentInstanceState for Initialised {
    async fn call_func_ret_list_u8(&mut self, interface: &str, accessor: &str, contents: impl FnOnce(&[u8]) + Send) {
        let memory: WasmList<u8> = self.read(interface, accessor);
        contents(memory.as_le_slice(&self.store));
    }

    async fn call_func_ret_s32(&mut self, interface: &str, accessor: &str) -> i32 {
        self.read(interface, accessor)
    }

    async fn call_func_ret_s64(&mut self, interface: &str, accessor: &str) -> i64 {
        self.read(interface, accessor)
    }

    async fn call_func_ret_f32(&mut self, interface: &str, accessor: &str) -> u32 {
        self.read::<f32>(interface, accessor).to_bits()
    }

    async fn call_func_ret_f64(&mut self, interface: &str, accessor: &str) -> u64 {
        self.read::<f64>(interface, accessor).to_bits()
    }
}
