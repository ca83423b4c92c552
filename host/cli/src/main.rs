//! The `pilotage` command.

mod cluster;
mod daemons;
mod eval;
mod flags;
mod init;
mod manifests;
mod output;
mod preview;
mod sandbox;
mod status;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::output::Answer;

/// Places Gateway API Gateways on a fleet of clusters, by selector, CEL or WebAssembly plugin.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 fine, perhaps with warnings; 1 something is held, refused or failed; 2 no answer."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a starter fleet, gateway and policies
    Init(init::Args),
    /// Show where every gateway in the files would go
    Plan(preview::PlanArgs),
    /// Show why a gateway goes where it does, cluster by cluster
    Explain(preview::ExplainArgs),
    /// Evaluate a CEL expression within the hub's limits
    Eval(eval::Args),
    /// Show every gateway on the hub against its clusters
    Status(status::Args),
    /// Manage the fleet
    #[command(subcommand)]
    Cluster(cluster::Command),
    /// Run the hub
    Hub(daemons::HubArgs),
    /// Run a cluster's agent
    Agent(daemons::AgentArgs),
    /// Run a hub and clusters on this machine, without containers
    #[command(subcommand)]
    Sandbox(sandbox::Command),
}

fn main() -> ExitCode {
    pilotage_engine::wasm::run_compiler_if_asked();
    let command = Cli::parse().command;
    // Previews run tenants' code, which needs more stack than a main thread has.
    let thread = std::thread::Builder::new().stack_size(pilotage_engine::STACK_BYTES).spawn(|| run(command));
    let answer = thread.map_err(anyhow::Error::from).and_then(|thread| thread.join().unwrap_or(Ok(Answer::None)));
    answer.unwrap_or_else(|error| output::fail(&error)).into()
}

fn run(command: Command) -> anyhow::Result<Answer> {
    match command {
        Command::Init(args) => init::run(&args),
        Command::Plan(args) => preview::plan(&args),
        Command::Explain(args) => preview::explain(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Status(args) => block_on("warn", status::run(args)),
        Command::Cluster(command) => block_on("warn", cluster::run(command)),
        Command::Hub(args) => block_on("info", daemons::hub(args)),
        Command::Agent(args) => block_on("info", daemons::agent(args)),
        Command::Sandbox(command) => block_on("warn", sandbox::run(command)),
    }
}

fn block_on(log_level: &str, command: impl Future<Output = anyhow::Result<Answer>>) -> anyhow::Result<Answer> {
    output::start_logging(log_level);
    tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?.block_on(command)
}
