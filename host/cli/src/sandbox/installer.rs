//! Installs a release in a sandbox, either directly or with Helm.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use pilotage_client::Client;
use pilotage_sandbox::Sandbox;
use tokio::process::Command;

use crate::install::{Release, namespace};

pub(super) enum Installer {
    /// Applies what `pilotage manifests` prints.
    Plain,
    /// Runs `helm install` on this chart.
    Helm(PathBuf),
}

impl Installer {
    pub(super) fn new(chart: Option<&Path>) -> anyhow::Result<Self> {
        let Some(chart) = chart else { return Ok(Self::Plain) };
        // Pass an absolute path, because Helm would look up any other name in its repositories.
        chart.canonicalize().map(Self::Helm).with_context(|| format!("cannot find the chart {}", chart.display()))
    }

    /// Installs the release on the sandbox's API server called `server`, to which `client` is connected.
    pub(super) async fn install(
        &self,
        sandbox: &Sandbox,
        server: &str,
        client: &Client,
        release: &Release,
    ) -> anyhow::Result<()> {
        let Self::Helm(chart) = self else {
            for object in [vec![namespace(&release.namespace)], release.objects()].concat() {
                client.apply(&object, true).await?;
            }
            return Ok(());
        };
        let mut helm = Command::new("helm");
        // Clear the environment, because the user's settings could point Helm at a real cluster.
        helm.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default()).env("HOME", sandbox.state_dir());
        helm.args(["install", &release.name]).arg(chart).args([
            "--namespace",
            &release.namespace,
            "--create-namespace",
        ]);
        helm.env("KUBECONFIG", "/dev/null").arg("--kubeconfig").arg(sandbox.kubeconfig(server));
        for (index, layer) in release.layers.iter().enumerate() {
            // The path is relative, because Helm would split it at any comma in the folder's name.
            let file = format!("{server}.values-{index}.json");
            fs::write(sandbox.state_dir().join(&file), layer.to_string())?;
            helm.args(["--values", &file]);
        }
        let ran = helm.current_dir(sandbox.state_dir()).kill_on_drop(true).output().await;
        let ran = ran.context("cannot run helm; put it on PATH, or leave out --chart")?;
        ensure!(ran.status.success(), "helm failed on {server}: {}", String::from_utf8_lossy(&ran.stderr).trim());
        Ok(())
    }
}
