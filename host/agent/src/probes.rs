//! Sends the probes of the ProbeSets in the mailbox, and reports their verdicts.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use pilotage_client::{Client, Query, Update, Versions};
use pilotage_crds::{AgentVerdict, Key, Kind, ObjectId, ProbeSet, ProbeSetStatus};
use pilotage_dns::{AddressPolicy, Probe, Prober};
use pilotage_model::text::truncate;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::mpsc;

use crate::apply_result::RETRY_DELAY;
use crate::options::MAX_PROBES;

/// Runs until the future is dropped.
pub(crate) async fn run(hub: &Client, cluster: &Client, mailbox: &str, addresses: AddressPolicy) {
    let (sender, mut updates) = mpsc::channel(16);
    hub.watch(Query::all(Kind::ProbeSet).within(Some(mailbox)).optional(), (), sender);
    // Most agents never probe, and those need neither a prober nor to know their cluster's addresses.
    let mut next = loop {
        match updates.recv().await {
            Some(((), update @ (Update::Found(_) | Update::Written(_)))) => break Some(update),
            Some(_) => {}
            None => return,
        }
    };
    addresses.learn(cluster).await;
    let (prober, mut changes) = Prober::new(addresses, MAX_PROBES);
    let (mut versions, mut sets, mut unreported) = (Versions::default(), BTreeMap::new(), BTreeSet::new());
    loop {
        for (key, object) in next.take().into_iter().flat_map(|update| versions.admit(update)) {
            let set = object.and_then(|object| ProbeSet::deserialize(object).ok());
            let tenant = key.name.split('.').next().unwrap_or_default();
            prober.set(tenant, key.clone(), set.as_ref().and_then(probes_of).unwrap_or_default());
            sets.remove(&key);
            sets.extend(set.map(|set| (key.clone(), set)));
            unreported.insert(key);
        }
        while let Ok(key) = changes.try_recv() {
            unreported.insert(key);
        }
        for key in std::mem::take(&mut unreported) {
            if let Some(set) = sets.get(&key)
                && !report(hub, &prober, &key, set).await
            {
                unreported.insert(key);
            }
        }
        tokio::select! {
            Some(((), update)) = updates.recv() => next = Some(update),
            Some(key) = changes.recv() => {
                unreported.insert(key);
            }
            () = tokio::time::sleep(RETRY_DELAY), if !unreported.is_empty() => {}
        }
    }
}

/// Each probe starts from the last report, so that a restart of the agent changes no verdict.
fn probes_of(set: &ProbeSet) -> Option<Vec<Probe>> {
    let reported: HashMap<_, _> = reported(set).iter().map(|verdict| (&verdict.id, verdict.healthy)).collect();
    let probes = set.spec.probes.iter().map(|wanted| {
        let probe = Probe::of(&set.spec.check, &wanted.host, &wanted.address, wanted.socket)?;
        let (initial, epoch) = (reported.get(&wanted.id).copied(), Some(wanted.id.clone()));
        Some(Probe { initial, epoch, is_timed: wanted.timed, ..probe })
    });
    probes.collect()
}

fn reported(set: &ProbeSet) -> &[AgentVerdict] {
    set.status.as_ref().map_or(&[], |status| &status.verdicts)
}

/// Writes the verdicts if they have changed. Returns false if that has to be tried again.
async fn report(hub: &Client, prober: &Prober<Key>, key: &Key, set: &ProbeSet) -> bool {
    let earlier: HashMap<_, _> = reported(set).iter().map(|verdict| (&verdict.id, verdict)).collect();
    let verdicts = set.spec.probes.iter().zip(prober.health(key)).filter_map(|(probe, health)| {
        let healthy = health.healthy?;
        // The message changes only with the verdict, or a failure whose text varies would be written again and again.
        let same = earlier.get(&probe.id).filter(|earlier| earlier.healthy == healthy);
        let new = || if healthy { String::new() } else { truncate(&health.message, 200) };
        let message = same.map_or_else(new, |same| same.message.clone());
        Some(AgentVerdict { id: probe.id.clone(), healthy, message, latency_millis: health.latency_millis })
    });
    let status = ProbeSetStatus { verdicts: verdicts.collect() };
    if status.verdicts == reported(set) {
        return true;
    }
    let version = set.metadata.resource_version.as_deref().unwrap_or_default();
    let written = hub.set_field(&ObjectId::new(Kind::ProbeSet, key.clone()), version, "status", &json!(status)).await;
    written.inspect_err(|error| tracing::debug!(%error, "cannot report verdicts")).is_ok()
}
