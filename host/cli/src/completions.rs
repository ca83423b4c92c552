//! `pilotage completions`: prints a shell's completion script.

use clap_complete::Shell;

use crate::output::{Exit, print};

#[derive(clap::Args)]
#[command(after_help = "To load them now:\n  \
    bash, zsh:   source <(pilotage completions SHELL)\n  \
    fish:        pilotage completions fish | source\n  \
    powershell:  pilotage completions powershell | Out-String | Invoke-Expression\n\
    To keep them, put that line in the shell's start-up file.")]
pub(crate) struct Args {
    /// The shell
    #[arg(value_enum)]
    shell: Shell,
}

pub(crate) fn run(args: Args, mut command: clap::Command) -> anyhow::Result<Exit> {
    // Generate into a buffer, because clap_complete panics if stdout is a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "pilotage", &mut script);
    print(&String::from_utf8(script)?)?;
    Ok(Exit::Success)
}
