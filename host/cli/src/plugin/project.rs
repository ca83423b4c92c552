//! A plugin's project folder, and the file that is built in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::ValueEnum;
use pilotage_engine::wasm::Inspected;

use crate::flags::PluginLimits;
use crate::output::{eprint, shell_quote};

/// The name of the file that `plugin build` writes in a project.
pub(super) const PLUGIN_FILE: &str = "plugin.wasm";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Language {
    /// Built by cargo; the smallest and fastest
    Rust,
    /// Built by go, 1.24 or later
    Go,
    /// Built by componentize-py
    Python,
    /// JavaScript, built by componentize-js
    #[value(alias = "javascript")]
    Js,
}

impl Language {
    /// Detects the language of the project in `dir`.
    pub(super) fn of(dir: &Path) -> anyhow::Result<Self> {
        ensure!(dir.is_dir(), "{} is no folder; give the folder of a plugin's project", dir.display());
        let marks =
            [("Cargo.toml", Self::Rust), ("go.mod", Self::Go), ("plugin.py", Self::Python), ("plugin.js", Self::Js)];
        let found: Vec<_> = marks.into_iter().filter(|(mark, _)| dir.join(mark).is_file()).collect();
        match found[..] {
            [(_, language)] => Ok(language),
            [] => bail!(
                "{} has no Cargo.toml, go.mod, plugin.py or plugin.js; give a project's folder, or start one with `pilotage \
                 plugin new NAME`",
                dir.display()
            ),
            [(one, _), (other, _), ..] => bail!("{} has both {one} and {other}; keep one language", dir.display()),
        }
    }
}

/// Returns `path` if it is a file, or the built plugin inside it if it is a project folder.
pub(super) fn built_file(path: &Path) -> anyhow::Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let file = path.join(PLUGIN_FILE);
    ensure!(
        file.exists(),
        "{} has no {PLUGIN_FILE}; run `pilotage plugin build {}`",
        path.display(),
        shell_quote(path)
    );
    Ok(file)
}

/// Loads a file as the hub would. If the hub would refuse the file, prints why and returns `None`.
pub(super) fn load(bytes: &[u8], path: &Path, limits: &PluginLimits) -> anyhow::Result<Option<Inspected>> {
    match limits.loader()?.inspect(bytes) {
        Ok(plugin) => Ok(Some(plugin)),
        Err(error) if error.is_transient() => Err(error).with_context(|| format!("cannot load {}", path.display())),
        Err(error) => {
            eprint(format_args!("error: {}: {error}", path.display()));
            Ok(None)
        }
    }
}
