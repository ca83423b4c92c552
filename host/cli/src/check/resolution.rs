//! Checks that clients can find the zones, and would still find them if one cluster were lost.

use std::collections::BTreeSet;
use std::net::SocketAddr;

use futures::StreamExt;
use pilotage_client::{Client, Query};
use pilotage_crds::{Key, Kind};
use pilotage_dns::Resolver;
use pilotage_model::ManifestExt;
use pilotage_model::hostname::{is_within, normalise};
use pilotage_model::text::{counted, some_of};
use serde_json::Value;

use super::CheckResults;
use super::fleet::own_zones;
use crate::fields::{condition, items, text};
use crate::install::InstalledHub;

/// No public resolver knows the names below these (RFC 2606).
const RESERVED: [&str; 7] = ["test", "example", "invalid", "localhost", "example.com", "example.net", "example.org"];
const CONCURRENT_QUERIES: usize = 16;

pub(super) async fn zones(
    client: &Client,
    hub: &InstalledHub,
    resolver: Option<SocketAddr>,
    results: &mut CheckResults,
) -> anyhow::Result<String> {
    let mut zones = own_zones(client, hub).await?;
    zones.retain(|zone| condition(zone, "Ready")["status"] == "True");
    let copies = Query::all(Kind::ZoneCopy).labelled(hub.settings().instance().selector());
    let mut on_agents = BTreeSet::new();
    let note = |copy: Value| {
        let is_served = copy.spec()["content"].is_string() && copy.status()["observedGeneration"].is_number();
        on_agents.extend(copy.source().filter(|_| is_served).map(|zone| (zone, Key::of(&copy).namespace)));
    };
    client.for_each(&copies, note).await?;
    let beside_hub = mailboxes_of_hub_cluster(client, hub).await?;
    let elsewhere: BTreeSet<_> =
        on_agents.iter().filter(|(_, it)| !beside_hub.contains(it)).map(|(zone, _)| zone).collect();
    let embedded = zones.iter().filter(|zone| zone.status()["provider"] == "Embedded").map(Key::of);
    let alone = Vec::from_iter(embedded.filter(|zone| !elsewhere.contains(zone)).map(|zone| zone.to_string()));
    if !alone.is_empty() {
        results.warn(
            format_args!(
                "all name servers of {} are in the hub's cluster, so its loss would end their DNS",
                some_of(alone)
            ),
            "set agent.dns.enabled on another shared cluster, and add its name server to the delegation",
        );
    }

    zones.retain(|zone| resolver.is_some() || !RESERVED.iter().any(|reserved| is_within(&domain(zone), reserved)));
    if zones.is_empty() {
        return Ok("no zone has a public domain".into());
    }
    let resolver = resolver.map_or_else(Resolver::of_system, |address| Ok(Resolver(vec![address])));
    let resolver = resolver.map_err(|why| anyhow::anyhow!("there is no resolver to ask: {why}"))?;
    let answers = futures::stream::iter(&zones).map(|zone| trouble(&resolver, zone)).buffered(CONCURRENT_QUERIES);
    for (zone, trouble) in zones.iter().zip(answers.collect::<Vec<_>>().await) {
        if let Some(trouble) = trouble {
            // A private zone, or this machine's own resolver, can be the cause, so this is no failure.
            let fix = condition(zone, "Delegable")["message"].as_str().map(str::to_owned);
            let fix = fix.unwrap_or_else(|| "delegate the domain to the zone's status.nameServers".to_owned());
            results.warn(format_args!("clients may not find {}: {trouble}", domain(zone)), fix);
        }
    }
    Ok(format!("a resolver finds {}", counted(zones.len(), "zone")))
}

/// The mailboxes of the agents that run in the hub's own cluster, by their credentials there.
async fn mailboxes_of_hub_cluster(client: &Client, hub: &InstalledHub) -> anyhow::Result<BTreeSet<String>> {
    let selector = "app.kubernetes.io/name=pilotage,app.kubernetes.io/component=agent";
    let secrets = client.list(&Query::all(Kind::Secret).labelled(selector)).await?;
    let credentials = secrets.iter().filter_map(pilotage_agent::Credentials::from_secret);
    let controller_name = hub.settings().controller_name;
    Ok(credentials.filter(|it| it.controller_name == controller_name).map(|it| it.mailbox).collect())
}

fn domain(zone: &Value) -> String {
    normalise(text(&zone.spec()["domainName"]))
}

/// Says why clients may not find a zone. If the resolver returns the zone's own NS records, the delegation works.
async fn trouble(resolver: &Resolver, zone: &Value) -> Option<String> {
    let own: BTreeSet<_> = items(&zone.status()["nameServers"]).iter().map(|it| text(it).to_owned()).collect();
    match resolver.name_servers(&domain(zone)).await {
        Err(why) => Some(format!("the resolver {why}")),
        // A provider that names no servers may keep the domain within a parent zone.
        Ok(_) if own.is_empty() => None,
        Ok(found) if found.is_empty() => Some("it has no NS records".into()),
        Ok(found) if found.is_disjoint(&own) => Some(format!("it is delegated to {}", some_of(found))),
        Ok(_) => None,
    }
}
