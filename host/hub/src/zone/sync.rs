//! Sends a zone's content to its provider.

use std::sync::Arc;
use std::time::Instant;

use pilotage_crds::{DNSRecord, Withheld};
use pilotage_dns::{Content, Delegation, Error, Report, State};
use pilotage_planner::{Zone, ZoneContent};

use super::connection::{Connection, LastSync, measured};
use super::{ZoneController, ZoneRef, is_embedded};

impl ZoneController {
    /// What the provider should have.
    pub(super) fn desired_content(&self, zone: &Zone, content: &ZoneContent) -> Content {
        // If somebody has deleted a DNSRecord, its gateway is about to write it again, and the name must stay
        // meanwhile. So must any host of a gateway that has not been routed yet.
        let keep = {
            let plans = self.context.plans.lock();
            let expected = content.unrecorded.iter().filter(|(host, gateway)| {
                plans.routed.get(gateway).is_none_or(|routed| routed.hosts.get(host) == Some(&zone.key))
            });
            expected.map(|(host, _)| host.clone()).collect()
        };
        let partial = content.records.iter().filter(|record| is_incomplete(record)).map(|record| {
            let probed = record.spec.endpoints.iter().filter(|endpoint| endpoint.withheld != Some(Withheld::Unprobed));
            (record.spec.host.clone(), probed.map(|endpoint| endpoint.address.clone()).collect())
        });
        let children = content.children.iter().cloned();
        let hosts = self.hosts.lock().entry(zone.key.clone()).or_default().update(&content.records);
        Content {
            hosts,
            delegations: children.map(|(name, name_servers)| Delegation { name, name_servers }).collect(),
            partial: partial.collect(),
            peers: self.peers(zone),
            keep,
        }
    }

    /// Skips the call if the provider has confirmed the same content within the resync period.
    pub(super) async fn sync(&self, zone: ZoneRef<'_>, content: &Content) -> Result<(Connection, Arc<Report>), Error> {
        let mut connection = self.connect(zone).await?;
        if let Some(last) = connection.last_sync.clone()
            && last.content == *content
            && last.at.elapsed() < self.options.resync
        {
            return Ok((connection, last.report.clone()));
        }
        let report = measured(connection.kind, "sync", connection.provider.sync(content)).await.map(Arc::new);
        connection.last_sync = match &report {
            Ok(report) if !report.is_pending() => {
                Some(Arc::new(LastSync { content: content.clone(), at: Instant::now(), report: report.clone() }))
            }
            _ => None,
        };
        self.connections.lock().insert(zone.meta.key.clone(), connection.clone());
        Ok((connection, report?))
    }

    /// Removes our records from the provider, and with `delete_zone` the zone too.
    pub(super) async fn clear(&self, zone: ZoneRef<'_>, delete_zone: bool) -> Result<(), Error> {
        // The embedded server keeps its zones only in memory, and disconnecting drops them.
        if is_embedded(zone.zone) {
            return Ok(());
        }
        let (connection, report) = self.sync(zone, &Content::default()).await?;
        match report.removals.iter().next() {
            Some((name, State::Failed { message })) => {
                Err(Error::Permanent(format!("{name} cannot be removed: {message}")))
            }
            Some((name, _)) => Err(Error::Transient(format!("the provider has yet to confirm that {name} is gone"))),
            None if report.is_unfinished => Err(Error::Transient("the provider has yet to remove its checks".into())),
            None if delete_zone => {
                measured(connection.kind, "delete", connection.provider.delete_zone(&connection.info.id)).await
            }
            None => Ok(()),
        }
    }
}

/// Whether a record may lack addresses that the provider rightly serves. A record that was created afresh, as after a
/// restore, is incomplete until every cluster has reported and been probed.
fn is_incomplete(record: &DNSRecord) -> bool {
    let is_new = record.status.as_ref().is_none_or(|status| status.published.is_empty() && status.withdrawn.is_empty());
    let has_unprobed = record.spec.endpoints.iter().any(|endpoint| endpoint.withheld == Some(Withheld::Unprobed));
    is_new && (record.spec.partial || has_unprobed)
}
