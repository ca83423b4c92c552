//! The functions of WASI 0.2 that a plugin can call.
//!
//! It has no folder to open a file in, and is refused every socket. So the methods of those resources are left out.

use pilotage_model::hash::scramble;
use wasmtime::Result;
use wasmtime::component::{
    ComponentNamedList, ComponentType, Lift, LinkerInstance, Lower, Resource, ResourceType, Val, WasmList,
};

use super::{World, exit, sleep, write};
use crate::wasm::failure::AbortReason;
use crate::wasm::imports::{Context, charge};
use crate::wasm::state::State;

const MAX_WRITE_BYTES: u64 = 64 << 10;

/// The type of every resource. None has any state.
struct Stateless;
type Handle = Resource<Stateless>;

#[derive(ComponentType, Lower, Clone, Copy)]
#[component(record)]
struct Datetime {
    seconds: u64,
    nanoseconds: u32,
}

#[derive(ComponentType, Lower)]
#[component(variant)]
enum StreamError {
    #[component(name = "last-operation-failed")]
    #[expect(dead_code, reason = "WASI's type has this case, but no stream of ours fails")]
    Failed(Handle),
    #[component(name = "closed")]
    Closed,
}

pub(super) fn define_resource(instance: &mut LinkerInstance<'_, State>, name: &str) -> Result<()> {
    instance.resource(name, ResourceType::host::<Stateless>(), |mut store, _| charge(&mut store, 0, 0))
}

/// Defines a function of an interface such as `cli/stdout`. Returns false if the world has no such function.
pub(super) fn define(instance: &mut LinkerInstance<'_, State>, interface: &str, name: &str) -> Result<bool> {
    let function = Function { instance, name };
    match (interface, name) {
        ("cli/environment", "get-environment") => function.answers(|_, (): ()| Vec::<(String, String)>::new()),
        ("cli/environment", "get-arguments") => function.answers(|_, (): ()| Vec::<String>::new()),
        ("cli/environment", "initial-cwd") => function.answers(|_, (): ()| None::<String>),
        ("cli/exit", "exit") => function.does(|_, (status,): (Result<(), ()>,)| exit(status.is_err().into())),
        ("cli/stdin", "get-stdin")
        | ("cli/stdout", "get-stdout")
        | ("cli/stderr", "get-stderr")
        | ("sockets/instance-network", "instance-network") => function.answers(|_, (): ()| handle()),
        ("cli/terminal-stdin", "get-terminal-stdin")
        | ("cli/terminal-stdout", "get-terminal-stdout")
        | ("cli/terminal-stderr", "get-terminal-stderr") => function.answers(|_, (): ()| None::<Handle>),
        ("filesystem/preopens", "get-directories") => function.answers(|_, (): ()| Vec::<(Handle, String)>::new()),
        ("sockets/tcp-create-socket", "create-tcp-socket")
        | ("sockets/udp-create-socket", "create-udp-socket")
        | ("sockets/ip-name-lookup", "resolve-addresses") => function.denies(),
        _ => return define_io(function, interface),
    }?;
    Ok(true)
}

fn define_io(function: Function<'_, '_>, interface: &str) -> Result<bool> {
    let done = || Ok::<(), StreamError>(());
    match (interface, function.name.trim_start_matches("[method]")) {
        ("io/streams", "input-stream.read" | "input-stream.blocking-read") => {
            function.answers(|_, _: (Handle, u64)| Err::<Vec<u8>, _>(StreamError::Closed))
        }
        ("io/streams", "input-stream.subscribe" | "output-stream.subscribe") => {
            function.answers(|_, _: (Handle,)| handle())
        }
        ("io/streams", "output-stream.check-write") => {
            function.answers(|_, _: (Handle,)| Ok::<_, StreamError>(MAX_WRITE_BYTES))
        }
        ("io/streams", "output-stream.flush" | "output-stream.blocking-flush") => {
            function.answers(move |_, _: (Handle,)| done())
        }
        ("io/streams", "output-stream.write" | "output-stream.blocking-write-and-flush") => {
            function.does(move |store, (_, bytes): (Handle, WasmList<u8>)| write(store, &bytes).map(|()| (done(),)))
        }
        // A wait for a clock is slept when it is subscribed to, so everything is always ready.
        ("io/poll", "pollable.ready") => function.answers(|_, _: (Handle,)| true),
        ("io/poll", "pollable.block") => function.does(|_, _: (Handle,)| Ok(())),
        ("io/poll", "poll") => function.does(|store, (all,): (WasmList<Handle>,)| {
            charge(store, 4 * all.len(), 0).map(|()| (Vec::from_iter(0..all.len() as u32),))
        }),
        _ => return define_clock_or_random(function, interface),
    }?;
    Ok(true)
}

fn define_clock_or_random(function: Function<'_, '_>, interface: &str) -> Result<bool> {
    match (interface, function.name) {
        ("clocks/wall-clock", "now") => function
            .answers(|world, (): ()| Datetime { seconds: world.now.as_secs(), nanoseconds: world.now.subsec_nanos() }),
        ("clocks/wall-clock", "resolution") => function.answers(|_, (): ()| Datetime { seconds: 0, nanoseconds: 1 }),
        ("clocks/monotonic-clock", "now") => function.answers(|world, (): ()| world.slept_nanos),
        ("clocks/monotonic-clock", "resolution") => function.answers(|_, (): ()| 1_u64),
        ("clocks/monotonic-clock", "subscribe-duration") => {
            function.does(|store, (nanos,): (u64,)| sleep(store, nanos).map(|()| (handle(),)))
        }
        ("clocks/monotonic-clock", "subscribe-instant") => function.does(|store, (instant,): (u64,)| {
            let nanos = instant.saturating_sub(store.data().world.slept_nanos);
            sleep(store, nanos).map(|()| (handle(),))
        }),
        ("random/random", "get-random-u64") | ("random/insecure", "get-insecure-random-u64") => {
            function.answers(|world, (): ()| draw(world))
        }
        ("random/insecure-seed", "insecure-seed") => function.answers(|world, (): ()| (draw(world), draw(world))),
        ("random/random", "get-random-bytes") | ("random/insecure", "get-insecure-random-bytes") => {
            function.does(|store, (count,): (u64,)| {
                let count = usize::try_from(count).ok().filter(|count| *count <= store.data().memory_limit);
                let count = count.ok_or(AbortReason::Memory)?;
                charge(store, count, count)?;
                let numbers = std::iter::repeat_with(|| draw(&mut store.data_mut().world));
                Ok((numbers.flat_map(u64::to_le_bytes).take(count).collect::<Vec<u8>>(),))
            })
        }
        _ => return Ok(false),
    }?;
    Ok(true)
}

fn handle() -> Handle {
    Resource::new_own(0)
}

/// The next number of the generator SplitMix64.
fn draw(world: &mut World) -> u64 {
    world.draws += 1;
    scramble(world.draws.wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// An import that is about to be defined. Every way of defining it charges fuel for the call.
struct Function<'a, 'b> {
    instance: &'a mut LinkerInstance<'b, State>,
    name: &'a str,
}

impl Function<'_, '_> {
    fn does<P, R>(self, work: impl Fn(&mut Context<'_>, P) -> Result<R> + Send + Sync + 'static) -> Result<()>
    where
        P: ComponentNamedList + Lift + 'static,
        R: ComponentNamedList + Lower + 'static,
    {
        self.instance.func_wrap(self.name, move |mut store: Context<'_>, params: P| {
            charge(&mut store, 0, 0)?;
            work(&mut store, params)
        })
    }

    fn answers<P, R>(self, answer: impl Fn(&mut World, P) -> R + Send + Sync + 'static) -> Result<()>
    where
        P: ComponentNamedList + Lift + 'static,
        R: Lower + 'static,
    {
        self.does(move |store, params| Ok((answer(&mut store.data_mut().world, params),)))
    }

    /// Answers with the sockets' error `access-denied`.
    fn denies(self) -> Result<()> {
        self.instance.func_new(self.name, |mut store, _, params, results| {
            for param in params {
                match param {
                    Val::Resource(borrowed) => borrowed.resource_drop(&mut store)?,
                    Val::String(text) => charge(&mut store, text.len(), 0)?,
                    // Any other value could be a large one, for which no fuel would be charged.
                    Val::Enum(_) => {}
                    _ => {
                        return Err(
                            AbortReason::Misuse("imports a function of WASI with another type".to_owned()).into()
                        );
                    }
                }
            }
            results.fill(Val::Result(Err(Some(Box::new(Val::Enum("access-denied".to_owned()))))));
            charge(&mut store, 0, 0)
        })
    }
}
