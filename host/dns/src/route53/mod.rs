//! The provider for Amazon Route53.

mod api;
mod checks;
mod config;
mod sets;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use async_trait::async_trait;
use aws_sdk_route53::types::HostedZone;
use pilotage_crds::Abilities;
use tokio::sync::Mutex;

use self::api::{Api, Submitted};
use self::checks::Checks;
pub use self::config::Route53Config;
use self::sets::{Size, Snapshot, from_aws, pack};
use crate::desired::Desired;
use crate::edits::{Edit, ZoneInventory};
use crate::ownership::Zone;
use crate::text::{excerpt, some_of};
use crate::{AddressPolicy, Content, Error, Provider, Report, Result, State, ZoneInfo, name};

/// The longest time for which a snapshot of a zone is reused in place of reading the zone again.
const READ_AGAIN_AFTER: Duration = Duration::from_secs(120);

/// The provider for one hosted zone.
pub struct Route53 {
    zone: Zone,
    api: Api,
    state: Mutex<Option<HostedZoneState>>,
}

/// What the provider remembers of the hosted zone between calls.
struct HostedZoneState {
    id: String,
    snapshot: Option<Snapshot>,
    /// The changes that are not yet in sync, oldest first. Each has its id and the names that it affects.
    pending: VecDeque<(String, Vec<String>)>,
    checks: Checks,
}

impl HostedZoneState {
    fn new(id: String) -> Self {
        Self { id, snapshot: None, pending: VecDeque::new(), checks: Checks::default() }
    }
}

impl Route53 {
    /// Creates a provider that uses only these credentials. No connection is made yet.
    pub async fn new(domain: &str, owner: &str, config: &Route53Config, policy: AddressPolicy) -> Result<Self> {
        let zone = Zone::new(domain, owner)?;
        let api = Api { client: config.client(&zone, policy).await?, secrets: config.secrets() };
        Ok(Self { zone, api, state: Mutex::default() })
    }

    /// Uses the hub's own credentials, from the SDK's usual chain. Only the admin's zones may do this. If the `secret`
    /// names a role, they are used to assume it.
    pub async fn with_ambient_credentials(
        domain: &str,
        owner: &str,
        secret: &BTreeMap<String, Vec<u8>>,
    ) -> Result<Self> {
        let zone = Zone::new(domain, owner)?;
        let api = Api { client: config::ambient_client(&zone, secret).await?, secrets: Vec::new() };
        Ok(Self { zone, api, state: Mutex::default() })
    }

    /// The prefix of the caller reference of each hosted zone that we create. Route53 stores the reference as it
    /// creates the zone, so we can recognise our zone even after a crash.
    fn reference_prefix(zone: &Zone) -> String {
        format!("pilotage-v1-{}-", zone.digest())
    }

    /// The prefixes that mark a hosted zone as ours: the current owner's, then the legacy owner's.
    fn reference_prefixes(&self) -> Vec<String> {
        [&self.zone].into_iter().chain(&self.zone.legacy()).map(Self::reference_prefix).collect()
    }

    fn check_created_by_us(&self, hosted: &HostedZone, id: &str) -> Result<()> {
        if self.reference_prefixes().iter().any(|prefix| hosted.caller_reference.starts_with(prefix)) {
            return Ok(());
        }
        Err(Error::Permanent(format!(
            "the hosted zone {id} was not created for this zone; adopt it by its id to use it"
        )))
    }

    async fn adopt(&self, id: Option<&str>) -> Result<ZoneInfo> {
        let id = id.ok_or_else(|| Error::Permanent("give the id of the hosted zone to adopt".into()))?;
        let domain = &self.zone.domain;
        match self.api.zone(id).await? {
            Some((hosted, info)) if name::normal(&hosted.name) == *domain => Ok(info),
            Some((_, info)) => {
                Err(Error::Permanent(format!("the hosted zone {} is not for {domain}; correct the id", info.id)))
            }
            None => Err(Error::Permanent(format!(
                "these credentials see no hosted zone {:?}; correct the id or the credentials",
                excerpt(id)
            ))),
        }
    }

    async fn find_or_create(&self, known_id: Option<&str>) -> Result<ZoneInfo> {
        if let Some(id) = known_id
            && let Some((hosted, info)) = self.api.zone(id).await?
        {
            return self.check_created_by_us(&hosted, &info.id).map(|()| info);
        }
        let (Zone { domain, owner }, prefix) = (&self.zone, Self::reference_prefix(&self.zone));
        let mut id = None;
        for prefix in self.reference_prefixes() {
            id = self.api.find_zone(domain, &prefix).await?;
            if id.is_some() {
                break;
            }
        }
        if id.is_none() {
            // Route53 never accepts a reference twice, even after its zone is deleted, so each gets a random suffix.
            let reference = format!("{prefix}{:016x}", fastrand::u64(..));
            id = self.api.create_zone(domain, &reference, &format!("Managed by Pilotage for {owner}")).await?;
        }
        let found = self.api.zone(&id.unwrap_or_default()).await?;
        found.map(|(_, info)| info).ok_or_else(|| self.zone.not_ensured())
    }

    async fn read(&self, id: &str) -> Result<Snapshot> {
        let (sets, pages) = self.api.sets(id).await?;
        Ok(Snapshot::new(sets, pages))
    }

    /// Returns the last snapshot if reusing it saves requests and is safe. It is safe if every edit is to a name whose
    /// ownership record is still in place. A sync with nothing to change or wait for always reads the zone again, which
    /// is how drift is found.
    async fn reusable(&self, state: &mut HostedZoneState, desired: &Desired) -> Result<Option<Snapshot>> {
        let is_recent = |snapshot: &Snapshot| snapshot.read.elapsed() < READ_AGAIN_AFTER;
        let Some(snapshot) = state.snapshot.take().filter(is_recent) else { return Ok(None) };
        let (edits, _) = ZoneInventory::of(&self.zone, &snapshot.records).plan(desired);
        if edits.len() >= snapshot.pages || (edits.is_empty() && state.pending.is_empty()) {
            return Ok(None);
        }
        for edit in &edits {
            let Some(ownership_record) = &edit.ownership_record else { return Ok(None) };
            if self
                .api
                .txt_set_at_or_after(&state.id, &ownership_record.key.name)
                .await?
                .is_none_or(|set| from_aws(&set) != *ownership_record)
            {
                return Ok(None);
            }
        }
        Ok(Some(snapshot))
    }

    /// Applies the edits that lead to `desired`. Returns the report, and whether Route53 accepted every edit.
    async fn write(
        &self,
        state: &mut HostedZoneState,
        snapshot: &mut Snapshot,
        desired: &Desired,
    ) -> Result<(Report, bool)> {
        let (edits, mut report) = ZoneInventory::of(&self.zone, &snapshot.records).plan(desired);
        let mut batches = VecDeque::from(pack(&edits, |edit| Size::of(&snapshot.changes(edit))));
        let mut all_accepted = true;
        while let Some(mut batch) = batches.pop_front() {
            match self.submit(state, snapshot, &batch).await? {
                None => {
                    for edit in batch {
                        snapshot.apply(edit);
                    }
                }
                // Route53 rejects a batch as a whole, so halve the batch until the bad edit is alone.
                Some(_) if batch.len() > 1 => {
                    batches.push_front(batch.split_off(batch.len() / 2));
                    batches.push_front(batch);
                }
                Some(message) => {
                    report.downgrade(&batch[0].name, State::Failed { message });
                    all_accepted = false;
                }
            }
        }
        report.record_count = ZoneInventory::of(&self.zone, &snapshot.records).record_count();
        Ok((report, all_accepted))
    }

    /// Submits the edits. Returns Route53's message if it rejects them.
    async fn submit(
        &self,
        state: &mut HostedZoneState,
        snapshot: &Snapshot,
        edits: &[&Edit],
    ) -> Result<Option<String>> {
        let changes: Vec<_> = edits.iter().flat_map(|edit| snapshot.changes(edit)).collect();
        let steps = match edits {
            [edit] if !Size::of(&changes).fits() => snapshot.changes_in_steps(edit),
            _ => vec![changes],
        };
        for step in steps {
            match self.api.submit(&state.id, step).await? {
                Submitted::Accepted(change) => {
                    state.pending.extend(change.map(|id| (id, edits.iter().map(|edit| edit.name.clone()).collect())));
                }
                Submitted::Rejected(message) => return Ok(Some(message)),
            }
        }
        Ok(None)
    }
}

#[async_trait]
impl Provider for Route53 {
    async fn ensure_zone(&self, known_id: Option<&str>, adopt: bool) -> Result<ZoneInfo> {
        let mut state = self.state.lock().await;
        let info = if adopt { self.adopt(known_id).await? } else { self.find_or_create(known_id).await? };
        if state.as_ref().is_none_or(|state| state.id != info.id) {
            *state = Some(HostedZoneState::new(info.id.clone()));
        }
        Ok(info)
    }

    async fn sync(&self, content: &Content) -> Result<Report> {
        let mut desired = Desired::of(&self.zone, content, Abilities::Full);
        let mut state = self.state.lock().await;
        let state = state.as_mut().ok_or_else(|| self.zone.not_ensured())?;
        state.checks.provide(&self.api, &self.zone, &mut desired).await?;
        let mut earlier_changes = state.pending.len();
        let mut reused = self.reusable(state, &desired).await?;
        let (mut report, snapshot, all_accepted) = loop {
            let is_fresh = reused.is_none();
            let mut snapshot = match reused.take() {
                Some(snapshot) => snapshot,
                None => self.read(&state.id).await?,
            };
            let (report, all_accepted) = self.write(state, &mut snapshot, &desired).await?;
            // Ask only about the changes of earlier syncs, since those of this one cannot be in sync yet.
            while earlier_changes > 0
                && let Some((change, _)) = state.pending.front()
                && self.api.is_in_sync(change).await?
            {
                state.pending.pop_front();
                earlier_changes -= 1;
            }
            // A rejection may only mean that a reused snapshot is stale, so try once more after reading the zone. A zone
            // that takes one request to read is also read before its changes are confirmed.
            let is_worth_reading = !all_accepted || (state.pending.is_empty() && snapshot.pages == 1);
            if is_fresh || !is_worth_reading {
                break (report, snapshot, all_accepted);
            }
        };
        for name in state.pending.iter().flat_map(|(_, names)| names).filter(|name| !desired.keep.contains(*name)) {
            report.downgrade(name, State::Pending);
        }
        let is_in_sync = state.pending.is_empty();
        state.checks.remove_unused((&self.api, &self.zone), &snapshot, &desired, is_in_sync, &mut report).await;
        state.snapshot = all_accepted.then_some(snapshot);
        Ok(report)
    }

    async fn delete_zone(&self, id: &str) -> Result<()> {
        let mut remembered = self.state.lock().await;
        let Some((hosted, ZoneInfo { id, .. })) = self.api.zone(id).await? else { return Ok(()) };
        self.check_created_by_us(&hosted, &id)?;
        let mut snapshot = self.read(&id).await?;
        let foreign: Vec<_> =
            ZoneInventory::of(&self.zone, &snapshot.records).foreign().map(ToString::to_string).collect();
        if !foreign.is_empty() {
            return Err(Error::Permanent(format!(
                "the hosted zone {id} has records that are not ours ({}); delete them, and the zone will be deleted",
                some_of(foreign)
            )));
        }
        *remembered = None;
        let mut state = HostedZoneState::new(id);
        self.write(&mut state, &mut snapshot, &Desired::default()).await?;
        self.api.delete_zone(&state.id).await
    }
}
