//! The flags that say how to reach OCI registries, and which signing keys to trust.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use pilotage_registry::{Network, PublicKey};

use crate::flags::time;

#[derive(clap::Args)]
#[command(next_help_heading = "Plugin sources")]
pub(crate) struct Registries {
    /// CA certificates to trust besides the system's, as PEM. Repeatable
    #[arg(long = "registry-ca", value_name = "FILE")]
    roots: Vec<PathBuf>,
    /// A registry that may lack TLS. Repeatable; those on loopback always may
    #[arg(long = "plain-http-registry", value_name = "HOST[:PORT]")]
    plain_http: Vec<String>,
    /// The time for one download or upload
    #[arg(long, value_name = "TIME", default_value_t = Network::default().timeout.into(), value_parser = time)]
    registry_timeout: humantime::Duration,
}

impl Registries {
    /// Returns `network` with these flags applied to it.
    pub(crate) fn apply_to(&self, mut network: Network) -> anyhow::Result<Network> {
        network.plain_http.clone_from(&self.plain_http);
        network.timeout = self.registry_timeout.into();
        for path in &self.roots {
            read("--registry-ca", path, |pem| network.trust(pem))?;
        }
        Ok(network)
    }
}

/// Reads the public keys in `paths`. Errors name `flag`.
pub(crate) fn read_keys(flag: &str, paths: &[PathBuf]) -> anyhow::Result<Vec<PublicKey>> {
    Ok(paths.iter().map(|path| read(flag, path, PublicKey::all_in)).collect::<Result<Vec<_>, _>>()?.concat())
}

fn read<T>(flag: &str, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, &'static str>) -> anyhow::Result<T> {
    let pem = std::fs::read(path).with_context(|| format!("{flag}: cannot read {}", path.display()))?;
    parse(&pem).map_err(|why| anyhow!("{flag}: {} {why}", path.display()))
}
