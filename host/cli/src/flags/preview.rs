//! The flags that say what to preview, and how they become a [`SimulationLoader`].

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use jiff::Timestamp;
use pilotage_crds::Key;
use pilotage_preview::manifests::Limits;
use pilotage_preview::{HubConnection, PluginOptions, Simulation, SimulationLoader, Simulator, WhatIf};

use super::{Connection, DecisionFlags, between, pair, size};
use crate::output::eprint;
use crate::runtime::{block_on, runtime};

#[derive(clap::Args, Clone)]
pub(crate) struct PreviewFlags {
    /// A file, a folder, or - for standard input. Repeatable
    #[arg(short = 'f', long = "filename", value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// The namespace of objects that name none, and the one that --live reads [default: default; with --live, the context's]
    #[arg(short, long)]
    pub(crate) namespace: Option<String>,
    /// Read the hub's objects, and lay the files over them. Nothing is written
    #[arg(long)]
    pub(crate) live: bool,
    /// With --live, read every namespace
    #[arg(short = 'A', long)]
    pub(crate) all_namespaces: bool,
    #[command(flatten)]
    pub(crate) simulator: SimulatorFlags,
    #[command(flatten)]
    pub(crate) what_if: WhatIfFlags,
    #[command(flatten)]
    connection: Connection,
}

impl PreviewFlags {
    /// Reads the files and the hub that the flags name.
    pub(crate) fn load(&self) -> anyhow::Result<Simulation> {
        ensure!(self.live || !self.paths.is_empty(), "give --filename (-f), --live or both");
        self.loader()?.load()
    }

    /// Like [`Self::load`], and finds the gateway that `NAME` or `NAMESPACE/NAME` refers to.
    pub(crate) fn load_gateway(mut self, wanted: &str) -> anyhow::Result<(Simulation, Key)> {
        if self.paths.is_empty() && !self.all_namespaces {
            self.namespace = Key::parse(wanted).map(|key| key.namespace).or(self.namespace);
        }
        let simulation = self.load()?;
        let gateway = simulation.find_gateway(wanted).inspect_err(|_| {
            simulation.findings(&[], |_| false).iter().for_each(eprint);
        })?;
        Ok((simulation, gateway))
    }

    /// Returns a loader for the flags. With `--live`, this connects to the hub.
    pub(crate) fn loader(&self) -> anyhow::Result<SimulationLoader> {
        // If --live were forgotten, a result for the files alone could be mistaken for one about the hub.
        let means_hub =
            self.all_namespaces || self.connection.kubeconfig.is_some() || self.connection.context.is_some();
        ensure!(self.live || !means_hub, "--all-namespaces, --kubeconfig and --context need --live");
        let hub = if self.live {
            Some(HubConnection { client: block_on(self.connection.connect())?, runtime: runtime()?.handle().clone() })
        } else {
            None
        };
        Ok(SimulationLoader {
            simulator: self.simulator.build(),
            paths: self.paths.clone(),
            namespace: self.namespace.clone(),
            hub,
            all_namespaces: self.all_namespaces,
            allow_poor_visibility: false,
            what_if: self.what_if.assumptions(),
        })
    }
}

/// The flags that say how to read files and make decisions, whichever objects are previewed.
#[derive(clap::Args, Clone)]
pub(crate) struct SimulatorFlags {
    /// A .wasm file that stands for the Plugin of that name. Repeatable
    #[arg(long = "plugin", value_name = "NAME=FILE", value_parser = pair)]
    pub(crate) plugins: Vec<(String, String)>,
    /// The most input, over all files
    #[arg(long, help_heading = "Limits", value_name = "SIZE", default_value_t = Limits::default().bytes as usize, value_parser = size)]
    max_input_bytes: usize,
    /// The most documents, over all files
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Limits::default().documents)]
    max_documents: usize,
    /// The deepest document, up to 500
    #[arg(long, help_heading = "Limits", value_name = "N", default_value_t = Limits::default().nesting, value_parser = between(1, 500))]
    max_input_nesting: usize,
    #[command(flatten)]
    pub(crate) decisions: DecisionFlags,
}

impl SimulatorFlags {
    pub(crate) fn limits(&self) -> Limits {
        Limits { bytes: self.max_input_bytes as u64, documents: self.max_documents, nesting: self.max_input_nesting }
    }

    pub(crate) fn build(&self) -> Arc<Simulator> {
        let plugins = PluginOptions {
            files: self.plugins.clone(),
            limits: self.decisions.plugins.limits(),
            cache_dir: self.decisions.plugins.cache_dir(),
            warn: |message| eprint(format_args!("warning: {message}")),
        };
        Simulator::new(self.decisions.settings(), self.decisions.cel.engine(), self.limits(), plugins)
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "What if")]
pub(crate) struct WhatIfFlags {
    /// The cluster is deregistered. Repeatable
    #[arg(long, value_name = "CLUSTER")]
    pub(crate) without: Vec<String>,
    /// The cluster serves its gateways at this IP address or hostname, and certificates are ready. Repeatable
    #[arg(long = "address", value_name = "CLUSTER=ADDR", value_parser = cluster_address)]
    addresses: Vec<(String, String)>,
    /// The cluster fails its health checks. Repeatable
    #[arg(long, value_name = "CLUSTER")]
    pub(crate) unhealthy: Vec<String>,
    /// It is this time, as in 2030-01-01T09:00:00Z
    #[arg(long, value_name = "TIME")]
    pub(crate) now: Option<Timestamp>,
}

impl WhatIfFlags {
    fn assumptions(&self) -> WhatIf {
        let mut what_if = WhatIf { now: self.now, ..WhatIf::default() };
        what_if.without.extend(self.without.iter().cloned());
        what_if.unhealthy.extend(self.unhealthy.iter().cloned());
        for (cluster, address) in self.addresses.iter().cloned() {
            what_if.addresses.entry(cluster).or_default().push(address);
        }
        what_if
    }

    pub(crate) fn changes_clusters(&self) -> bool {
        !(self.without.is_empty() && self.addresses.is_empty() && self.unhealthy.is_empty())
    }
}

fn cluster_address(text: &str) -> Result<(String, String), String> {
    let (cluster, address) = pair(text)?;
    WhatIf::check_address(&address)?;
    Ok((cluster, address))
}
