//! Gives the embedded zones to the agents that are name servers, and lists those agents in the zones.
//!
//! An agent is listed once it serves the zone. A change counts as published only once every listed agent has it, because a
//! drain waits for a TTL from then. A silent agent is passed over, or one dead cluster would stop every move.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;

use pilotage_crds::{Cause, Key, Kind, ObjectId, ZoneCopySpec, names};
use pilotage_dns::{Content, NameServer, Report, State, ZoneFile, ZoneInfo};
use pilotage_model::text::some_of;
use pilotage_planner::{Zone, ZoneContent};
use serde_json::json;

use super::{ZoneController, is_embedded};
use crate::context::Context;
use crate::error::Error;

/// A zone can have 20 name servers, which leaves 8 for the hub. Further agents serve the zones, and are not listed.
const MAX_LISTED_AGENTS: usize = 12;

/// What became of a zone's copies.
#[derive(Default)]
pub(super) struct Copied {
    /// The clusters whose agents resolvers may ask, and that have yet to confirm the content.
    behind: Vec<String>,
    pub(super) is_too_large: bool,
}

impl Copied {
    /// Keeps back the confirmation of each record that has changed.
    pub(super) fn amend(&self, report: &mut Arc<Report>, content: &ZoneContent) {
        for record in content.records.iter().filter(|record| !self.behind.is_empty() && !record.is_published()) {
            let status = Arc::make_mut(report).hosts.get_mut(&record.spec.host);
            if let Some(status) = status.filter(|status| status.state == State::Published) {
                status.state = State::Pending;
                status.notes.push(format!("it waits for the name server of {}", some_of(&self.behind)));
            }
        }
    }
}

impl ZoneController {
    /// The agents that belong in a zone's NS records, in the order of their clusters.
    pub(super) fn peers(&self, zone: &Zone) -> Vec<NameServer> {
        let contents = self.context.cache.lock();
        let copies = contents.zone_copies.of(&zone.key);
        let serving = copies.iter().filter(|(_, copy)| copy.was_served && copy.digest.is_some());
        let mut agents: Vec<_> = serving.filter_map(|(mailbox, _)| contents.name_server(mailbox)).collect();
        agents.sort_by_key(|(cluster, _)| *cluster);
        let agents = agents.into_iter().take(MAX_LISTED_AGENTS);
        agents.filter_map(|(cluster, lease)| name_server(&cluster.name, zone, lease.name_server.as_ref()?)).collect()
    }

    /// Writes the zone to the mailbox of each agent that is a name server, and takes it from any other.
    pub(super) async fn copy(&self, zone: &Zone, info: &ZoneInfo, content: &Content) -> (Copied, Result<(), Error>) {
        let Context { cache, writer, .. } = &*self.context;
        let (mut stored, mut agents) = (cache.lock().zone_copies.of(&zone.key), Vec::new());
        if is_embedded(zone) {
            let contents = cache.lock();
            for mailbox in &contents.mailboxes.name_servers {
                let agent = contents.name_server(mailbox);
                agents.extend(agent.map(|(cluster, lease)| (mailbox.clone(), cluster.name.clone(), lease.is_silent)));
            }
        }
        let file = (!agents.is_empty()).then(|| ZoneFile {
            domain: zone.domain().to_owned(),
            name_servers: info.name_servers.clone(),
            addresses: self.options.name_server_addresses.clone(),
            content: content.clone(),
        });
        let spec = ZoneCopySpec { domain: zone.domain().to_owned(), content: file.as_ref().and_then(ZoneFile::pack) };
        let digest = spec.content.as_ref().map(|content| names::digest([content]));
        let mut copied = Copied { behind: Vec::new(), is_too_large: file.is_some() && digest.is_none() };
        let mut result = Ok(());
        for (mailbox, cluster, is_silent) in agents {
            let old = stored.remove(&mailbox);
            let current = old.as_ref().filter(|old| old.digest == digest);
            if !is_silent && old.as_ref().is_some_and(|old| old.was_served) && !current.is_some_and(|it| it.is_served) {
                copied.behind.push(cluster);
            }
            if current.is_none() {
                let id = copy_id(&mailbox, &zone.key);
                let mut manifest = writer.manifest(&id);
                manifest["metadata"]["annotations"] = json!({names::SOURCE: zone.key.to_string()});
                manifest["metadata"] = old.map_or(manifest["metadata"].take(), |old| old.metadata.clone());
                manifest["spec"] = json!(spec);
                result = result.and(writer.write(&id, &manifest).await);
            }
        }
        for mailbox in stored.keys() {
            result = result.and(writer.remove(&copy_id(mailbox, &zone.key), Cause::Unused).await);
        }
        (copied, result)
    }

    pub(super) async fn remove_copies(&self, zone: &Key, cause: Cause) -> Result<(), Error> {
        let stored = self.context.cache.lock().zone_copies.of(zone);
        for mailbox in stored.keys() {
            self.context.writer.remove(&copy_id(mailbox, zone), cause).await?;
        }
        Ok(())
    }
}

/// An agent with IP addresses gets a name in the zone. One behind a load balancer's hostname goes by that.
fn name_server(cluster: &str, zone: &Zone, reported: &BTreeSet<String>) -> Option<NameServer> {
    let addresses: Vec<IpAddr> = reported.iter().filter_map(|address| address.parse().ok()).collect();
    if addresses.is_empty() {
        return Some(NameServer { name: reported.first()?.clone(), addresses });
    }
    // A dot becomes two hyphens, so that `a.b` and `a-b` get different names.
    let label = names::shorten(&format!("pilotage-ns-{}", cluster.replace('.', "--")), 60);
    Some(NameServer { name: format!("{label}.{}", zone.domain()), addresses })
}

fn copy_id(mailbox: &str, zone: &Key) -> ObjectId {
    ObjectId::new(Kind::ZoneCopy, Key::new(mailbox, names::delivery(zone)))
}
