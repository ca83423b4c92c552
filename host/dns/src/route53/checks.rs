//! Creates and removes a zone's health checks at Route53.
//!
//! A check is ours by its caller reference, which Route53 stores as it creates the check, so none is lost in a crash.
//! Checks are never edited: another setting is another check. A check that cannot be made keeps no record from being written.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use super::READ_AGAIN_AFTER;
use super::api::Api;
use super::sets::Snapshot;
use crate::desired::Desired;
use crate::ownership::Zone;
use crate::provider_check::ProviderCheck;
use crate::{Error, Report, Result, State};

/// Route53 takes five requests a second, and a failover must not wait behind hundreds of them.
const MAX_CHANGES_IN_SYNC: usize = 4;

/// What is known of one zone's checks.
#[derive(Default)]
pub(super) struct Checks {
    /// The key of each check, by its id.
    keys: BTreeMap<String, String>,
    /// Why Route53 has refused a check, by its key. It is asked again after the next listing.
    refused: BTreeMap<String, String>,
    listed: Option<Instant>,
}

fn reference_prefix(zone: &Zone) -> String {
    format!("pilotage-{}-", &zone.digest()[..20])
}

impl Checks {
    /// Creates the missing checks, and puts their ids in the desired sets. A set whose check does not exist gets none.
    pub(super) async fn provide(&mut self, api: &Api, zone: &Zone, desired: &mut Desired) -> Result<()> {
        if desired.checks.is_empty() {
            return Ok(());
        }
        // Until the checks have been listed once, a write would take those that exist off their records.
        if self.listed.is_none()
            && self.keys.is_empty()
            && let Err(error) = self.list(api, zone).await
            && error.is_transient()
        {
            return Err(error);
        }
        let created = self.create_missing(api, zone, &desired.checks).await;
        desired.report.is_unfinished = created.as_ref().map_or_else(Error::is_transient, |is_done| !is_done);
        let ids: BTreeMap<_, _> = self.keys.iter().map(|(id, key)| (key, id)).collect();
        for (name, wanted) in &mut desired.names {
            let mut problems = BTreeSet::new();
            for set in &mut wanted.sets {
                let Some(key) = set.check.take() else { continue };
                set.check = ids.get(&key).map(|id| (*id).clone());
                let why = self.refused.get(&key).cloned().or(created.as_ref().err().map(Error::to_string));
                if let (None, Some(why)) = (&set.check, why) {
                    problems.insert(format!("{} has no health check at Route53: {why}", desired.checks[&key].address));
                }
            }
            if let Some(status) = desired.report.hosts.get_mut(name) {
                status.notes.extend(problems.into_iter().take(3));
            }
        }
        Ok(())
    }

    /// Returns whether no check is left to create.
    async fn create_missing(
        &mut self,
        api: &Api,
        zone: &Zone,
        wanted: &BTreeMap<String, ProviderCheck>,
    ) -> Result<bool> {
        if self.listed.is_none_or(|listed| listed.elapsed() > READ_AGAIN_AFTER) {
            self.list(api, zone).await?;
        }
        let known: BTreeSet<_> = self.keys.values().chain(self.refused.keys()).cloned().collect();
        let mut missing = wanted.iter().filter(|(key, _)| !known.contains(*key));
        for (key, check) in missing.by_ref().take(MAX_CHANGES_IN_SYNC) {
            // Route53 never accepts a reference twice, even after its check is deleted.
            let reference = format!("{}{key}-{:08x}", reference_prefix(zone), fastrand::u32(..));
            match api.create_check(&reference, check, zone).await {
                Ok(id) => {
                    self.keys.insert(id, key.clone());
                }
                Err(Error::Permanent(why)) => {
                    self.refused.insert(key.clone(), why);
                }
                Err(error) => {
                    // The request may have taken effect.
                    self.listed = None;
                    return Err(error);
                }
            }
        }
        Ok(missing.next().is_none())
    }

    async fn list(&mut self, api: &Api, zone: &Zone) -> Result<()> {
        let prefix = reference_prefix(zone);
        let ours =
            api.checks().await?.into_iter().filter_map(|(id, reference)| {
                Some((id, reference.strip_prefix(&prefix)?.split('-').next()?.to_owned()))
            });
        *self = Self { keys: ours.collect(), refused: BTreeMap::new(), listed: Some(Instant::now()) };
        Ok(())
    }

    /// Removes the checks that no record set of the zone names. With `is_in_sync` false, some of Route53's servers
    /// may still have the earlier sets, and the checks are left for a later sync.
    pub(super) async fn remove_unused(
        &mut self,
        (api, zone): (&Api, &Zone),
        snapshot: &Snapshot,
        desired: &Desired,
        is_in_sync: bool,
        report: &mut Report,
    ) {
        // A hub that died after removing the last checked record has left its checks behind. Most zones never had any
        // and may lack the right to list them, so a refusal is no error.
        if self.listed.is_none() && desired.checks.is_empty() {
            let listed = self.list(api, zone).await;
            self.listed = (!listed.is_err_and(|error| error.is_transient())).then(Instant::now);
        }
        let sets = snapshot.records.values().chain(desired.names.values().flat_map(|wanted| &wanted.sets));
        let used: BTreeSet<_> = sets.filter_map(|set| set.check.as_ref()).collect();
        let unused = Vec::from_iter(self.keys.keys().filter(|id| !used.contains(id)).cloned());
        let (now, later) = unused.split_at(if is_in_sync { unused.len().min(MAX_CHANGES_IN_SYNC) } else { 0 });
        report.is_unfinished |= !later.is_empty();
        for id in now {
            match api.delete_check(id).await {
                Ok(()) => {
                    self.keys.remove(id);
                }
                Err(error) if error.is_transient() => report.is_unfinished = true,
                Err(error) => {
                    report
                        .removals
                        .insert(format!("the health check {id}"), State::Failed { message: error.to_string() });
                }
            }
        }
    }
}
