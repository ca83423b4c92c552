//! `pilotage ui`: serves a read-only page on loopback. The page's own files are in `../../ui`.
//!
//! `changes` detects a change to the files or the hub, and `run` then loads a new `Snapshot`. `server` answers the page
//! from the latest snapshot, behind the checks in `guard`. `fleet`, `gateway` and `playground` each build the data of
//! one view.

mod attention;
mod changes;
mod fleet;
mod gateway;
mod guard;
mod playground;
mod rollout;
mod server;
mod unreadable;

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use pilotage_preview::Simulation;
use tokio::net::TcpListener;
use tokio::sync::watch;

use self::changes::Changes;
use self::fleet::Fleet;
use self::guard::Token;
use crate::flags::PreviewFlags;
use crate::output::{Exit, eprint, print};
use crate::runtime::block_on;

/// After a reload the loop pauses for this many times its duration, so that a busy hub cannot keep it running.
const PAUSE_FACTOR: u32 = 3;
const RETRY: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[command(
    after_help = "Without -f it shows the hub, as if --live were given. It prints an address, and runs until Ctrl-C."
)]
pub(crate) struct Args {
    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "PORT")]
    port: Option<u16>,
    #[command(flatten)]
    input: PreviewFlags,
}

/// Everything that the page can ask about, as of one moment.
#[derive(Clone)]
struct Snapshot {
    revision: u64,
    simulation: Arc<Simulation>,
    fleet: Arc<Fleet>,
    /// Why the latest reload failed, if it did. The other fields then hold the last good state.
    stale: Option<String>,
}

pub(crate) fn run(Args { port, mut input }: Args) -> anyhow::Result<Exit> {
    input.live |= input.paths.is_empty();

    let port = port.unwrap_or_default();
    let listener = block_on(async {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
        bound.with_context(|| format!("cannot listen on port {port}; give another --port, or none"))
    })?;
    let address = listener.local_addr()?;

    let mut loader = input.loader()?;
    // Without files the page shows what the hub reports, which is right even if a plan made here would not be.
    loader.allow_poor_visibility = input.paths.is_empty();
    // The plans of the files as they were last read, which a gateway keeps if an edit holds it.
    let mut previews = Vec::new();
    let mut load = || {
        let mut simulation = loader.load()?;
        ensure!(simulation.is_complete, "the files cannot be read:\n{}", unreadable(&simulation));
        if !input.paths.is_empty() {
            (simulation, previews) = simulation.previews_holding(&previews)?;
        }
        Ok((Arc::new(Fleet::of(&simulation, &previews, &input.paths)), Arc::new(simulation)))
    };
    let mut changes = Changes::since_now(&loader);
    let (fleet, simulation) = load()?;
    changes.watch_hub(&simulation)?;
    let (snapshots, latest) = watch::channel(Snapshot { revision: 1, simulation, fleet, stale: None });
    let token = Token::new()?;
    let url = format!("http://{address}/#token={}\n", token.reveal());
    block_on(async {
        tokio::spawn(axum::serve(listener, server::router(token, latest)).into_future());
        Ok(())
    })?;
    eprint("Open this address, and keep it to yourself. Ctrl-C ends the page.");
    print(&url)?;

    if input.paths.iter().any(|path| path.as_os_str() == "-" || !(path.is_file() || path.is_dir())) {
        eprint("warning: a pipe can be read only once, so the page will not follow changes");
        return block_on(std::future::pending());
    }
    let mut retry = None;
    loop {
        changes.wait(retry.take());
        let mut next = snapshots.borrow().clone();
        let began = Instant::now();
        match load() {
            Ok((fleet, simulation)) => (next.fleet, next.simulation, next.stale) = (fleet, simulation, None),
            Err(error) => {
                next.stale = Some(format!("This is the last good state, because {error:#}"));
                retry = input.live.then_some(RETRY);
            }
        }
        next.revision += 1;
        snapshots.send_replace(next);
        std::thread::sleep(began.elapsed().min(RETRY) * PAUSE_FACTOR);
    }
}

fn unreadable(simulation: &Simulation) -> String {
    let findings = simulation.findings(&[], |_| false);
    findings.iter().take(10).map(ToString::to_string).collect::<Vec<_>>().join("\n")
}
