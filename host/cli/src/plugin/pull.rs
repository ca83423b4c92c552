//! `pilotage plugin pull`: downloads a plugin from an OCI registry.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use pilotage_planner::{OciReference, PluginError};
use pilotage_registry::{Credentials, Network, Repository};

use super::progress::with_progress;
use crate::flags::PluginLimits;
use crate::flags::plugin_transfer::{Registries, read_keys};
use crate::output::{Exit, eprint, print, print_refusal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The plugin, as in ghcr.io/shop/cheapest:1.2
    reference: OciReference,
    /// The file to write [default: the repository's last name and .wasm, unless another file has that name]
    file: Option<PathBuf>,
    /// Demand a cosign signature by this public key. Repeatable; any one will do
    #[arg(long = "key", value_name = "FILE")]
    keys: Vec<PathBuf>,
    #[command(flatten)]
    registries: Registries,
    #[command(flatten)]
    limits: PluginLimits,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { reference, file, keys, registries, limits } = args;
    let (keys, loader) = (read_keys("--key", &keys)?, limits.loader()?);
    let network = registries.apply_to(Network::of_user())?;
    let repository = Repository::open(&network, &reference, Credentials::of_user(&reference))?;
    let digest = repository.resolve()?;
    let downloaded = repository.artifact(&digest, limits.max_plugin_bytes).and_then(|artifact| {
        repository.verify(&digest, &[("--key", &keys)])?;
        let file = with_progress("pulling", artifact.bytes(), |progress| artifact.download(progress))?;
        Ok(loader.read(&file, None).map_err(|error| PluginError::Invalid(error.to_string()))?.into_owned())
    });
    let wasm = match downloaded {
        Ok(wasm) => wasm,
        Err(error @ (PluginError::Invalid(_) | PluginError::Unverified(_))) => return Ok(print_refusal(error)),
        Err(error) => return Err(error.into()),
    };

    let name = reference.repository().rsplit('/').next().unwrap_or_default();
    let path = file.clone().unwrap_or_else(|| format!("{name}.wasm").into());
    let is_in_the_way = file.is_none() && path.exists() && fs::read(&path).ok().as_ref() != Some(&wasm);
    ensure!(!is_in_the_way, "{name}.wasm exists and differs; to replace it, give its name after the reference");
    write(&path, &wasm).with_context(|| format!("cannot write {}", path.display()))?;
    eprint(format_args!("wrote {}", path.display()));
    print(&if reference.digest().is_some() { format!("{reference}\n") } else { format!("{reference}@{digest}\n") })?;
    Ok(Exit::Success)
}

/// Replaces a regular file atomically. Anything else, such as a device or a pipe, is written to in place.
fn write(path: &Path, content: &[u8]) -> io::Result<()> {
    if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, content);
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    file.write_all(content)?;
    Ok(file.persist(path).map(drop)?)
}
