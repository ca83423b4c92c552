//! `pilotage plugin push`: uploads a plugin to an OCI registry.

use std::path::PathBuf;

use anyhow::ensure;
use pilotage_planner::OciReference;
use pilotage_preview::read_plugin_file;
use pilotage_registry::{Credentials, Network, Repository, Upload};

use super::progress::with_progress;
use crate::flags::PluginLimits;
use crate::flags::plugin_transfer::Registries;
use crate::output::{Exit, print, print_refusal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The .wasm, plain or gzipped
    file: PathBuf,
    /// Where it goes, as in ghcr.io/shop/cheapest:1.2
    reference: OciReference,
    #[command(flatten)]
    registries: Registries,
    #[command(flatten)]
    limits: PluginLimits,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { file: path, reference, registries, limits } = args;
    ensure!(reference.digest().is_none(), "push to a tag, as in REGISTRY/NAME:1.2; the digest follows from the file");
    let (file, loader) = (read_plugin_file(&path, &limits.limits())?, limits.loader()?);
    let upload = loader.read(&file, None).and_then(|wasm| {
        let (imports, exports) = loader.imports_and_exports(&wasm)?;
        Ok(Upload { wasm: wasm.into(), imports, exports })
    });
    let upload = match upload {
        Ok(upload) => upload,
        Err(error) if error.is_transient() => return Err(error.into()),
        Err(error) => return Ok(print_refusal(format_args!("a hub would refuse {}: {error}", path.display()))),
    };
    let network = registries.apply_to(Network::of_user())?;
    let repository = Repository::open(&network, &reference, Credentials::of_user(&reference))?;
    let digest = with_progress("pushing", upload.wasm.len(), |progress| repository.push(upload, progress))?;
    print(&format!("{reference}@{digest}\n"))?;
    Ok(Exit::Success)
}
