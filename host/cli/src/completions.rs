//! `pilotage completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::output::{Answer, print};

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

pub(crate) fn run(args: Args) -> anyhow::Result<Answer> {
    // Straight to stdout, clap_complete would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "pilotage", &mut script);
    print(&String::from_utf8(script)?)?;
    Ok(Answer::Yes)
}
