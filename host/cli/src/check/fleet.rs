//! Checks that the hub's zones are ready and its agents are alive.

use std::collections::HashMap;

use pilotage_agent::VERSION_ANNOTATION;
use pilotage_client::{Client, Query};
use pilotage_crds::{Key, Kind, names};
use pilotage_model::text::{counted, some_of};
use serde_json::Value;

use super::{CheckResults, State};
use crate::fields::{condition, items, text};
use crate::install::InstalledHub;

pub(super) async fn own_zones(client: &Client, hub: &InstalledHub) -> anyhow::Result<Vec<Value>> {
    let settings = hub.settings();
    let instance = settings.instance();
    let mut zones = client.list(&Query::all(Kind::ManagedZone)).await?;
    zones.retain(|zone| {
        zone["spec"]["controllerName"].as_str().is_none_or(|name| name == settings.controller_name)
            && !items(&zone["metadata"]["finalizers"])
                .iter()
                .any(|finalizer| instance.is_other_finalizer(text(finalizer)))
    });
    Ok(zones)
}

pub(super) async fn zones(client: &Client, hub: &InstalledHub, results: &mut CheckResults) -> anyhow::Result<String> {
    let zones = own_zones(client, hub).await?;
    for zone in &zones {
        let (key, ready) = (Key::of(zone), condition(zone, "Ready"));
        let is_shared = key.namespace == hub.key().namespace;
        let (state, fix) = match text(&ready["reason"]) {
            _ if ready["status"] == "True" => continue,
            "" => (State::Warning, "wait for the hub to take it up"),
            "InUse" => (State::Warning, "delete or move the gateways that have hosts in it"),
            // A tenant's own mistake does not mean that the install is broken.
            "Refused" | "Held" if !is_shared => (State::Warning, "have its tenant correct it, or grant the domain"),
            "Refused" | "Held" => (State::Failed, "correct the zone"),
            _ => (State::Failed, "check its provider, and the credentials in spec.provider.secretRef"),
        };
        let why = ready["message"].as_str().unwrap_or("it has no status");
        results.add(state, format_args!("the zone {key} is not ready: {why}"), fix);
    }
    Ok(format!("{} ready", counted(zones.len(), "zone")))
}

pub(super) async fn agents(client: &Client, hub: &InstalledHub, results: &mut CheckResults) -> anyhow::Result<String> {
    let own = |kind| Query::all(kind).labelled(hub.settings().instance().selector());
    let leases = client.list(&own(Kind::Lease).named(names::AGENT)).await?;
    let leases: HashMap<_, _> = leases.iter().map(|lease| (Key::of(lease).namespace, lease)).collect();
    let mut mailboxes = client.list(&own(Kind::Namespace).metadata()).await?;
    mailboxes.retain(|mailbox| mailbox["metadata"]["deletionTimestamp"].is_null());

    let [mut missing, mut silent, mut unseen, mut other_version] = [const { Vec::new() }; 4];
    for mailbox in &mailboxes {
        let cluster = text(&mailbox["metadata"]["annotations"][names::SOURCE]).to_owned();
        let lease = leases.get(&Key::of(mailbox).name).copied().unwrap_or(&Value::Null);
        let annotations = &lease["metadata"]["annotations"];
        if mailbox["metadata"]["annotations"][names::MISSING_SINCE].is_string() {
            missing.push(cluster);
        } else if lease["spec"]["renewTime"].is_null() {
            unseen.push(cluster);
        } else if annotations[names::SILENT].is_string() {
            silent.push(cluster);
        } else if annotations[VERSION_ANNOTATION] != hub.version() {
            other_version
                .push(format!("{cluster} ({})", annotations[VERSION_ANNOTATION].as_str().unwrap_or("unknown")));
        }
    }
    let groups = [
        (
            State::Warning,
            "have lost their cluster's Secret",
            missing,
            "put it back before --deregistration-grace is over, or run `pilotage cluster remove`",
        ),
        (
            State::Failed,
            "have fallen silent",
            silent,
            "see the agent's log in the cluster; if its token has expired, run `pilotage cluster register` again",
        ),
        // This is only a warning, because a cluster that Argo CD or another hub registered may be meant to have no
        // agent.
        (
            State::Warning,
            "have never called",
            unseen,
            "install the agent with `pilotage cluster register`, with a --hub-url that the cluster can reach",
        ),
        (
            State::Warning,
            "are not of the hub's version",
            other_version,
            "upgrade the agent, with `pilotage cluster register` or `helm upgrade`",
        ),
    ];
    for (state, what, mut clusters, fix) in groups {
        if clusters.is_empty() {
            continue;
        }
        clusters.sort();
        results.add(state, format_args!("these agents {what}: {}", some_of(clusters)), fix);
    }
    Ok(format!("{} alive", counted(mailboxes.len(), "agent")))
}
