//! `pilotage plugin build`: compiles a project to its `plugin.wasm`.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use pilotage_preview::read_plugin_file;

use super::project::{self, Language, PLUGIN_FILE};
use super::{inspect, toolchain};
use crate::flags::PluginLimits;
use crate::output::{Exit, Format, eprint};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The project's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    limits: PluginLimits,
}

/// Builds the project. The previous file is replaced only after the new one has loaded as it would in the hub.
pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let (language, path) = (Language::of(&args.dir)?, args.dir.join(PLUGIN_FILE));
    let dir = args.dir.canonicalize().with_context(|| format!("cannot read {}", args.dir.display()))?;
    let unwritable = || format!("cannot write {}", path.display());
    // The temporary folder is next to the destination, so that the rename is atomic.
    let folder = tempfile::Builder::new().prefix(".build-").tempdir_in(&dir).with_context(unwritable)?;
    let scratch = folder.path().join(PLUGIN_FILE);

    let Some(made) = toolchain::compile(language, &dir, &scratch)? else {
        eprint(format_args!("error: {} does not compile; the compiler's message is above", args.dir.display()));
        return Ok(Exit::Failure);
    };
    if matches!(language, Language::Python | Language::Js) {
        eprint("compiling the plugin's interpreter to native code, which takes some 20 s for each new build");
    }
    let bytes = read_plugin_file(&made, &args.limits.limits())?;
    let Some(plugin) = project::load(&bytes, &path, &args.limits)? else { return Ok(Exit::Failure) };
    fs::write(&scratch, &bytes).and_then(|()| fs::rename(&scratch, &path)).with_context(unwritable)?;
    inspect::print(&plugin, &path, args.output)?;
    Ok(Exit::Success)
}
