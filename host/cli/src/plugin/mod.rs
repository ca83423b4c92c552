//! `pilotage plugin`: the commands for writing and shipping plugins.

mod bench;
mod build;
mod inspect;

mod new;
mod progress;
mod project;
mod pull;
mod push;
mod template;
mod toolchain;

use crate::output::Exit;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write a project with the SDK, an example to start from, its tests and its manifests
    New(new::Args),
    /// Compile a project to its plugin.wasm, and check that the hub would load it
    Build(build::Args),
    /// Show a plugin's hooks, contract version, size and digest
    Inspect(inspect::Args),
    /// Show a plugin's time, fuel and memory against the limits, on fleets of several sizes
    Bench(Box<bench::Args>),
    /// Upload a plugin to an OCI registry
    Push(push::Args),
    /// Download a plugin from an OCI registry
    Pull(pull::Args),
}

pub(crate) fn run(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::New(args) => new::run(&args),
        Command::Build(args) => build::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Push(args) => push::run(args),
        Command::Pull(args) => pull::run(args),
    }
}
