//! `pilotage plugin new`: writes a new project from the templates.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use pilotage_planner::OciReference;

use super::project::{Language, PLUGIN_FILE};
use super::template::{self, HookChoice};
use crate::flags::dns_label;
use crate::output::{Exit, eprint};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The name of the project's folder, its Plugin and its policy
    #[arg(value_parser = name)]
    name: String,
    /// The decision that the plugin takes over
    #[arg(long, value_enum, default_value_t = HookChoice::Placement)]
    hook: HookChoice,
    /// The language
    #[arg(long, value_enum, default_value_t = Language::Rust)]
    lang: Language,
    /// Where you will push it, without its name and tag, as in ghcr.io/shop
    #[arg(long, value_name = "PREFIX", default_value = "registry.example.com/plugins")]
    registry: String,
}

/// Parses a project name that is valid for Kubernetes, OCI registries, cargo and npm alike.
fn name(text: &str) -> Result<String, String> {
    let fix = "give up to 63 lower-case letters, digits and inner dashes, starting with a letter, as in near-customers";
    dns_label(text).ok().filter(|name| name.starts_with(|c: char| c.is_ascii_lowercase())).ok_or_else(|| fix.to_owned())
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let Args { name, hook, lang, registry } = args;
    let reference = format!("{}/{name}:0.1.0", registry.trim_end_matches('/'));
    reference.parse::<OciReference>().map_err(|why| anyhow!("--registry: {reference}: {why}"))?;
    match fs::read_dir(name).map(|mut entries| entries.next().is_none()) {
        Ok(true) => {}
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        _ => bail!("{name} already exists and is no empty folder, so nothing was written; choose another name"),
    }
    for (path, content) in template::files(name, *hook, *lang, &reference) {
        let path = Path::new(name).join(path);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, content))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    eprint(format_args!(
        "wrote {name}; next:\n\
         pilotage plugin build {name}\n\
         pilotage test {name}\n\
         pilotage plugin push {name}/{PLUGIN_FILE} {reference}\n\
         kubectl apply -f {name}/deploy"
    ));
    Ok(Exit::Success)
}
