//! The `pilotage` command. It parses flags, calls the other crates and prints their results.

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
mod output;
mod plan;
mod plugin;
mod poll;

#[cfg(test)]
mod reference;
mod rollout;
mod runtime;
mod sandbox;
mod schema;
mod snapshot;
mod status;
mod test;
mod ui;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::output::Exit;
use crate::runtime::block_on;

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
#[expect(clippy::large_enum_variant, reason = "the process creates only one value of this type")]
enum Command {
    /// Write a starter fleet, gateway, policies and test
    Init(init::Args),
    /// Show where every gateway in the files would go
    Plan(plan::PlanArgs),
    /// Show why a gateway goes where it does, cluster by cluster
    Explain(plan::ExplainArgs),
    /// Show what the files would change, against other files or the hub
    Diff(diff::Args),
    /// Print the inputs of a gateway's decision, as manifests or as a test
    Snapshot(snapshot::Args),
    /// Run policy test files
    Test(test::Args),
    /// Evaluate a CEL expression within the hub's limits
    Eval(eval::Args),
    /// Print JSON Schemas of Pilotage's kinds and test files, for editors
    Schema(schema::Args),
    /// Write and ship plugins
    #[command(subcommand)]
    Plugin(plugin::Command),
    /// Show every gateway on the hub against its clusters
    Status(status::Args),
    /// Follow a gateway's rollout, go on with it, or take it back
    #[command(subcommand)]
    Rollout(rollout::Command),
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
    // Previews run tenants' code, which needs more stack than the main thread has.
    let thread = std::thread::Builder::new().stack_size(pilotage_engine::STACK_BYTES).spawn(|| run(command));
    let exit = thread.map_err(anyhow::Error::from).and_then(|thread| thread.join().unwrap_or(Ok(Exit::NoAnswer)));
    exit.unwrap_or_else(|error| output::print_error(&error)).into()
}

fn run(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Hub(_) | Command::Agent(_) => {}
        // During an outage every watch would log a warning, and the page already shows the cause.
        Command::Ui(_) => output::start_logging("error"),
        _ => output::start_logging("warn"),
    }
    match command {
        Command::Init(args) => init::run(&args),
        Command::Plan(args) => plan::plan(&args),
        Command::Explain(args) => plan::explain(&args),
        Command::Diff(args) => diff::run(args),
        Command::Snapshot(args) => snapshot::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::Test(args) => test::run(args),
        Command::Eval(args) => eval::run(&args),
        Command::Plugin(command) => plugin::run(command),
        Command::Status(args) => block_on(status::run(args)),
        Command::Rollout(command) => block_on(rollout::run(command)),
        Command::Ui(args) => ui::run(args),
        Command::Check(args) => check::run(args),
        Command::Cluster(command) => block_on(cluster::run(command)),
        Command::Hub(args) => daemons::hub(args),
        Command::Agent(args) => daemons::agent(args),
        Command::Manifests(args) => install::run(args),
        Command::Cleanup(args) => block_on(install::cleanup(args)),
        Command::Completions(args) => completions::run(args, Cli::command()),
        Command::Sandbox(command) => block_on(sandbox::run(command)),
    }
}
