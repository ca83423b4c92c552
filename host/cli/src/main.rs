//! The `pilotage` command.

mod check;
mod cluster;
mod completions;
mod daemons;
mod diff;
mod eval;
mod fields;
mod flags;
mod init;
mod install;
mod manifests;
mod output;
mod plugin;
mod poll;
mod preview;
#[cfg(test)]
mod reference;
mod sandbox;
mod status;
mod test;
mod ui;

use std::io;
use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::Context;
use clap::{Parser, Subcommand};
use tokio::runtime::{Builder, Runtime};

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
#[expect(clippy::large_enum_variant, reason = "a process has one")]
enum Command {
    /// Write a starter fleet, gateway, policies and test
    Init(init::Args),
    /// Show where every gateway in the files would go
    Plan(preview::PlanArgs),
    /// Show why a gateway goes where it does, cluster by cluster
    Explain(preview::ExplainArgs),
    /// Show what the files would change, against other files or the hub
    Diff(diff::Args),
    /// Run policy test files
    Test(test::Args),
    /// Evaluate a CEL expression within the hub's limits
    Eval(eval::Args),
    /// Write and ship plugins
    #[command(subcommand)]
    Plugin(plugin::Command),
    /// Show every gateway on the hub against its clusters
    Status(status::Args),
    /// Show the gateways in a browser, and try policies on them
    Ui(ui::Args),
    /// Test an install, and give each failure's fix
    Check(check::Args),
    /// Manage the fleet
    #[command(subcommand)]
    Cluster(cluster::Command),
    /// Run the hub
    Hub(daemons::HubArgs),
    /// Run a cluster's agent
    Agent(daemons::AgentArgs),
    /// Print the YAML that installs the hub
    Manifests(install::Args),
    /// Remove what an uninstalled hub left: finalizers, mailboxes and accounts
    Cleanup(install::CleanupArgs),
    /// Print completions for a shell
    Completions(completions::Args),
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
        Command::Hub(_) | Command::Agent(_) => {}
        // In an outage each of its watches would warn, and the page already shows the cause.
        Command::Ui(_) => output::start_logging("error"),
        _ => output::start_logging("warn"),
    }
    match command {
        Command::Init(args) => init::run(&args),
        Command::Plan(args) => preview::plan(&args),
        Command::Explain(args) => preview::explain(&args),
        Command::Diff(args) => diff::run(args),
        Command::Test(args) => test::run(args),
        Command::Eval(args) => eval::run(&args),
        Command::Plugin(command) => plugin::run(command),
        Command::Status(args) => block_on(status::run(args)),
        Command::Ui(args) => ui::run(args),
        Command::Check(args) => check::run(args),
        Command::Cluster(command) => block_on(cluster::run(command)),
        Command::Hub(args) => daemons::hub(args),
        Command::Agent(args) => daemons::agent(args),
        Command::Manifests(args) => install::run(args),
        Command::Cleanup(args) => block_on(install::cleanup(args)),
        Command::Completions(args) => completions::run(args),
        Command::Sandbox(command) => block_on(sandbox::run(command)),
    }
}

/// Runs a future on the process's one runtime, from a thread that is not the runtime's.
fn block_on<T>(future: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    static RUNTIME: LazyLock<io::Result<Runtime>> =
        LazyLock::new(|| Builder::new_multi_thread().worker_threads(2).enable_all().build());
    RUNTIME.as_ref().context("cannot start the runtime")?.block_on(future)
}
