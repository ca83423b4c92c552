//! The flags that say where the hub may load plugins from.

use std::path::PathBuf;

use pilotage_hub::PluginOptions;
use pilotage_planner::OciPrefix;

use super::plugin_transfer::{Registries, read_keys};
use super::size;

#[derive(clap::Args)]
#[command(next_help_heading = "Plugin sources")]
pub(crate) struct PluginSources {
    /// Load plugins only from this registry or path in one, as in ghcr.io/shop. Repeatable [default: from anywhere]
    #[arg(long = "allow-registry", value_name = "PREFIX")]
    allowed: Vec<OciPrefix>,
    /// Load plugins only from registries, and only if a --plugin-key has signed them
    #[arg(long, requires = "keys")]
    require_signatures: bool,
    /// A cosign public key for --require-signatures. Repeatable
    #[arg(long = "plugin-key", value_name = "FILE", requires = "require_signatures")]
    keys: Vec<PathBuf>,
    /// The most plugins that one tenant can have loaded
    #[arg(long, value_name = "N", default_value_t = PluginOptions::default().max_plugins)]
    max_plugins: usize,
    /// The most that one tenant's plugins can have together
    #[arg(long, value_name = "SIZE", default_value_t = PluginOptions::default().max_total_bytes, value_parser = size)]
    max_plugin_total_bytes: usize,
    #[command(flatten)]
    registries: Registries,
}

impl PluginSources {
    pub(crate) fn options(&self) -> anyhow::Result<PluginOptions> {
        let mut options = PluginOptions::default();
        options.network = self.registries.apply_to(options.network)?;
        options.rules.allowed.clone_from(&self.allowed);
        options.rules.keys = read_keys("--plugin-key", &self.keys)?;
        options.max_plugins = self.max_plugins;
        options.max_total_bytes = self.max_plugin_total_bytes;
        Ok(options)
    }
}
