//! Runs a Deployment's container as a local process, with the Deployment's ServiceAccount and arguments.

use std::fs;
use std::net::SocketAddr;

use anyhow::Context;
use pilotage_agent::TOKEN_LIFETIME;
use pilotage_client::Client;
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_sandbox::Sandbox;
use serde_json::{Value, json};

use crate::fields::{items, text};

pub(super) struct Pod<'a> {
    pub(super) sandbox: &'a Sandbox,
    /// The name of the process.
    pub(super) name: &'a str,
    pub(super) metrics: SocketAddr,
}

impl Pod<'_> {
    /// Starts the process. Each of `flags` replaces the Deployment's flag of the same name. The final arguments are
    /// written to `NAME.args.json`.
    pub(super) async fn start(&self, client: &Client, id: &ObjectId, flags: &[String]) -> anyhow::Result<()> {
        let deployment = client.get(id).await?.with_context(|| format!("the install has no {id}"))?;
        let (spec, namespace) = (&deployment["spec"]["template"]["spec"], &id.key.namespace);
        let container = &spec["containers"][0];
        for name in items(&spec["volumes"]).iter().filter_map(|volume| volume["configMap"]["name"].as_str()) {
            let found = client.get(&ObjectId::new(Kind::ConfigMap, Key::new(namespace, name))).await?;
            for (file, content) in found.unwrap_or_default()["data"].as_object().into_iter().flatten() {
                self.write(file, text(content))?;
            }
        }
        let account = ObjectId::new(Kind::ServiceAccount, Key::new(namespace, text(&spec["serviceAccountName"])));
        let kubeconfig = client.endpoint().kubeconfig(&client.request_token(&account, TOKEN_LIFETIME).await?);
        let kubeconfig = self.write(&format!("{}.account.kubeconfig", self.name), &kubeconfig.to_string())?;

        let mut args: Vec<_> = items(&container["args"])
            .iter()
            .map(|arg| self.rewrite_argument(text(arg), &container["volumeMounts"]))
            .collect();
        args.retain(|arg| flags.iter().all(|flag| flag.split('=').next() != arg.split('=').next()));
        args.extend(flags.iter().cloned().chain([format!("--kubeconfig={kubeconfig}")]));
        self.write(&format!("{}.args.json", self.name), &json!(args).to_string())?;
        Ok(self.sandbox.spawn(self.name, std::env::current_exe()?, args)?)
    }

    /// Rewrites an argument so that a listen address is on loopback, and a mounted path is in the sandbox's folder.
    fn rewrite_argument(&self, arg: &str, mounts: &Value) -> String {
        let Some((flag, value)) = arg.split_once('=') else { return arg.to_owned() };
        let mounted = items(mounts).iter().find_map(|mount| value.strip_prefix(text(&mount["mountPath"])));
        match (flag, mounted) {
            ("--dns-listen", _) => format!("{flag}={}", self.sandbox.dns_address()),
            ("--metrics-listen", _) => format!("{flag}={}", self.metrics),
            ("--webhook-listen", _) => format!("{flag}={}", self.sandbox.webhook_address()),
            ("--webhook-service", _) => format!("--webhook-url=https://{}", self.sandbox.webhook_address()),
            (_, Some(rest)) => format!("{flag}={}{rest}", self.sandbox.state_dir().display()),
            _ => arg.replace("$(POD_NAME)", self.name),
        }
    }

    /// Writes a file in the sandbox's state folder, and returns its path.
    fn write(&self, name: &str, content: &str) -> anyhow::Result<String> {
        let path = self.sandbox.state_dir().join(name);
        fs::write(&path, content).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path.display().to_string())
    }
}
