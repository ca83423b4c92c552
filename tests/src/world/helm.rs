//! Runs Helm with the repository's chart.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{CommandOutput, NamespaceClient, command, flag, run};

/// The chart's folder.
pub fn chart() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../host/chart")
}

/// A `helm` that keeps its files in `home`, and has none of the user's settings or clusters.
pub fn helm(home: &Path) -> Command {
    let mut helm = command("helm");
    helm.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default());
    helm.env("HOME", home).env("KUBECONFIG", "/dev/null");
    helm
}

impl NamespaceClient {
    /// Runs Helm in this namespace. The arguments are split at spaces, and `CHART` stands for the chart's folder.
    pub fn helm(&self, args: &str) -> CommandOutput {
        let mut helm = helm(&self.world.sandbox.state_dir());
        helm.args(args.split(' ').map(|arg| if arg == "CHART" { chart() } else { arg.into() }));
        run(helm.args([&flag("kubeconfig", &self.kubeconfig), "-n", &self.namespace]), "")
    }
}
