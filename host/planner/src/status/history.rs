//! The history in a GatewayPlacement's status, and each cluster's place in DNS, whose changes are part of it.

use std::collections::HashMap;

use jiff::Timestamp;
use pilotage_crds::{
    ClusterReport, ClusterState, Endpoint, GatewayPlacementStatus, HistoryEntry, HistoryKind, Withheld,
};
use pilotage_model::text::{printable, some_of, truncate};

use crate::progress::{Progress, leads_to};
use crate::stages::targets::Target;
use crate::time::stamp;

const MAX_ENTRIES: usize = 20;

/// The place in DNS of a cluster that every record of it leads to.
const PUBLISHED: &str = "Published";
/// The place in DNS of a cluster that should be out, and that some host cannot do without.
pub const IRREPLACEABLE: &str = "Irreplaceable";
/// The place in DNS of a drained cluster that resolvers may still lead to.
pub const LEAVING: &str = "Leaving";
/// The place in DNS of a drained cluster that nothing leads to.
pub const DRAINED: &str = "Drained";

/// The endpoints of each cluster, with their hosts.
pub(super) struct DnsPlaces<'a>(HashMap<&'a str, Vec<(&'a str, &'a Endpoint)>>);

impl<'a> DnsPlaces<'a> {
    pub(super) fn of(progress: &Progress<'a>) -> Self {
        let mut places: HashMap<_, Vec<_>> = HashMap::new();
        for record in progress.observed.records.values().map(|record| &record.spec) {
            for endpoint in &record.endpoints {
                places.entry(endpoint.cluster.as_str()).or_default().push((record.host.as_str(), endpoint));
            }
        }
        Self(places)
    }

    /// The hosts whose answers have no address of this cluster, each with the first address that is withheld.
    fn withheld(&self, cluster: &str) -> impl Iterator<Item = (&'a str, &'a Endpoint)> {
        let by_host = self.0.get(cluster).into_iter().flat_map(|endpoints| endpoints.chunk_by(|a, b| a.0 == b.0));
        by_host
            .filter(|endpoints| endpoints.iter().all(|(_, endpoint)| endpoint.weight == 0))
            .map(|endpoints| endpoints[0])
    }

    /// Sums up a cluster's place in one word.
    pub(super) fn word(&self, progress: &Progress<'_>, target: &Target) -> String {
        let (name, observed) = (&target.cluster.name, progress.observed);
        let is_cached = || observed.records.values().any(|record| leads_to(record, name, observed.now));
        let Some(endpoints) = self.0.get(name.as_str()) else {
            // A full record drops a drained cluster's addresses, which resolvers may still have.
            return if target.cluster.is_drained() && is_cached() { LEAVING.to_owned() } else { String::new() };
        };
        if endpoints.iter().any(|(_, endpoint)| endpoint.irreplaceable && endpoint.weight > 0) {
            return IRREPLACEABLE.to_owned();
        }
        if target.cluster.is_drained() {
            return if is_cached() { LEAVING } else { DRAINED }.to_owned();
        }
        let reason = self.withheld(name).find_map(|(_, endpoint)| endpoint.withheld);
        reason.map_or_else(|| PUBLISHED.to_owned(), |reason| format!("{reason:?}"))
    }

    fn why_out(&self, cluster: &ClusterReport) -> String {
        let Some((_, endpoint)) = self.withheld(&cluster.name).next() else {
            let is_draining = cluster.state == ClusterState::Draining;
            return if is_draining { "it is no longer chosen" } else { "it no longer has the host, or an address" }
                .to_owned();
        };
        let why = match endpoint.withheld {
            Some(Withheld::Unhealthy) => "it is unhealthy",
            Some(Withheld::Rollout) => "it is to try a new revision",
            Some(Withheld::Drained) => "its traffic is being drained",
            Some(Withheld::NoRoute) => "it lacks routes",
            Some(Withheld::Unenforced) => "it does not enforce an AuthPolicy",
            Some(Withheld::Unprobed | Withheld::Settling) => "it has yet to be proven",
            Some(Withheld::Unpublishable | Withheld::Displaced) => "its address cannot be published",
            Some(Withheld::Standby) | None => "its weight is 0",
        };
        match endpoint.message.as_str() {
            "" => why.to_owned(),
            message => format!("{why}: {}", truncate(&printable(message), 256)),
        }
    }

    /// What has changed in DNS between two lists of clusters.
    fn changes(&self, old: &[ClusterReport], new: &[ClusterReport], now: Timestamp) -> Vec<HistoryEntry> {
        let is_in = |cluster: &ClusterReport| [PUBLISHED, IRREPLACEABLE].contains(&cluster.dns.as_str());
        let old: HashMap<&str, bool> = old.iter().map(|cluster| (cluster.name.as_str(), is_in(cluster))).collect();
        let changed =
            new.iter().filter(|cluster| old.get(cluster.name.as_str()).copied().unwrap_or(false) != is_in(cluster));
        let (entered, mut left): (Vec<_>, Vec<_>) = changed.partition(|cluster| is_in(cluster));
        let entry = |message, cause| HistoryEntry {
            time: stamp(now),
            kind: HistoryKind::DNS,
            message,
            cause,
            edits: Vec::new(),
        };
        let names = |clusters: &[&ClusterReport]| some_of(clusters.iter().map(|cluster| &cluster.name));
        let mut entries = Vec::new();
        if !entered.is_empty() {
            entries.push(entry(format!("{} entered DNS", names(&entered)), String::new()));
        }
        // A cluster that waits to enter a new host's record has left none.
        let is_entering = |(_, endpoint): (&str, &Endpoint)| {
            matches!(endpoint.withheld, Some(Withheld::Unprobed | Withheld::Settling))
        };
        left.retain(|cluster| !self.withheld(&cluster.name).next().is_some_and(is_entering));
        for group in left.chunk_by(|a, b| a.dns == b.dns) {
            let hosts = some_of(self.withheld(&group[0].name).map(|(host, _)| host));
            let scope = if hosts.is_empty() { hosts } else { format!(" for {hosts}") };
            entries.push(entry(format!("{} left DNS{scope}", names(group)), self.why_out(group[0])));
        }
        entries
    }
}

/// The stored history, with what the stored decision and the records add to it.
pub(super) fn history(
    progress: &Progress<'_>,
    before: &GatewayPlacementStatus,
    places: &DnsPlaces<'_>,
    clusters: &[ClusterReport],
    now: Timestamp,
) -> Vec<HistoryEntry> {
    let mut history = before.history.clone();
    // An entry that is missing and older than a full history has dropped out of it.
    let oldest = history.first().filter(|_| history.len() >= MAX_ENTRIES).map(|entry| entry.time.clone());
    let recent = progress.observed.placement.iter().flat_map(|placement| &placement.spec.recent);
    for entry in recent.filter(|entry| oldest.as_ref().is_none_or(|oldest| entry.time > *oldest)) {
        if !history.contains(entry) {
            history.push(entry.clone());
        }
    }
    history.extend(places.changes(&before.clusters, clusters, now));
    history.split_off(history.len().saturating_sub(MAX_ENTRIES))
}
