//! Reads how a hub is installed from its Deployment and its leader Lease.

use jiff::{SignedDuration, Timestamp};
use pilotage_client::{Client, Query};
use pilotage_crds::{Key, Kind};
use pilotage_planner::Settings;
use serde_json::{Value, json};

use super::Release;
use super::release::{HUB_SELECTOR, VERSION_LABEL};
use crate::fields::{items, text};

pub(crate) struct InstalledHub {
    pub(crate) deployment: Value,
}

impl InstalledHub {
    /// Lists the hubs in one namespace, or in all namespaces.
    pub(crate) async fn list(client: &Client, namespace: Option<&str>) -> anyhow::Result<Vec<Self>> {
        let deployments = client.list(&Query::all(Kind::Deployment).within(namespace).labelled(HUB_SELECTOR)).await?;
        Ok(deployments.into_iter().map(|deployment| Self { deployment }).collect())
    }

    pub(crate) fn key(&self) -> Key {
        Key::of(&self.deployment)
    }

    pub(crate) fn version(&self) -> &str {
        text(&self.deployment["metadata"]["labels"][VERSION_LABEL])
    }

    pub(crate) fn account(&self) -> &str {
        text(&self.pod()["serviceAccountName"])
    }

    /// Returns every value that the hub's container passes for the flag `name`.
    pub(crate) fn flag<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let args = items(&self.pod()["containers"][0]["args"]).iter().map(text);
        args.filter_map(move |arg| arg.strip_prefix("--")?.strip_prefix(name)?.strip_prefix('='))
    }

    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.hub_namespace = self.key().namespace;
        settings.controller_name = self.flag("controller-name").next().map_or(settings.controller_name, str::to_owned);
        settings
    }

    /// Returns the release that this version would install, with those of the hub's values that affect its RBAC roles.
    pub(crate) fn release(&self) -> anyhow::Result<Release> {
        let values = json!({
            "instance": self.settings().controller_name.splitn(3, '/').nth(2).unwrap_or_default(),
            "attachedKinds": self.flag("attached-kind").collect::<Value>(),
            "webhook": {"enabled": self.flag("webhook-listen").next().is_some()},
        });
        Release::new(&self.key().namespace, vec![values])
    }

    fn pod(&self) -> &Value {
        &self.deployment["spec"]["template"]["spec"]
    }
}

/// Returns a query for the leader Leases of this controller name, in all namespaces.
pub(crate) fn leader_leases(settings: &Settings) -> Query {
    Query::all(Kind::Lease).named(&pilotage_hub::leader_lease(settings).key.name)
}

/// Returns the holder of a leader Lease, or `None` if the Lease had expired at the time `at`.
pub(crate) fn leader(lease: &Value, at: Timestamp) -> Option<&str> {
    let spec = &lease["spec"];
    let age = at.duration_since(text(&spec["renewTime"]).parse().ok()?);
    let is_live = age < SignedDuration::from_secs(spec["leaseDurationSeconds"].as_i64()?);
    spec["holderIdentity"].as_str().filter(|holder| is_live && !holder.is_empty())
}
