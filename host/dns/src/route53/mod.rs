//! Amazon Route53.

mod api;
mod config;
mod sets;

use std::collections::VecDeque;
use std::time::Duration;

use async_trait::async_trait;
use aws_sdk_route53::types::HostedZone;
use pilotage_crds::Abilities;
use tokio::sync::Mutex;

use self::api::{Api, Submitted};
pub use self::config::Route53Config;
use self::sets::{Size, Snapshot, from_aws, pack};
use crate::desired::Desired;
use crate::edits::{Edit, Survey};
use crate::ownership::Zone;
use crate::text::{excerpt, some_of};
use crate::{AddressPolicy, Content, Error, Provider, Report, Result, State, ZoneInfo, name};

/// How long a zone of several pages may go unread while its content keeps changing.
const READ_AGAIN_AFTER: Duration = Duration::from_secs(120);

/// A hosted zone.
pub struct Route53 {
    zone: Zone,
    api: Api,
    memory: Mutex<Option<Memory>>,
}

/// What we know of the hosted zone, once it has been found.
struct Memory {
    id: String,
    snapshot: Option<Snapshot>,
    /// Changes that are not yet in sync, oldest first, and the names in each.
    pending: VecDeque<(String, Vec<String>)>,
}

impl Route53 {
    /// Uses these credentials and no others. It connects to nothing yet.
    pub fn new(domain: &str, owner: &str, config: &Route53Config, policy: AddressPolicy) -> Result<Self> {
        let zone = Zone::new(domain, owner)?;
        let api = Api { client: config.client(&zone, policy)?, secrets: config.secrets() };
        Ok(Self { zone, api, memory: Mutex::default() })
    }

    /// Uses the hub's own credentials, from the SDK's usual chain. Only the admin's zones may do this.
    pub async fn with_ambient_credentials(domain: &str, owner: &str) -> Result<Self> {
        let zone = Zone::new(domain, owner)?;
        let api = Api { client: config::ambient_client(&zone).await, secrets: Vec::new() };
        Ok(Self { zone, api, memory: Mutex::default() })
    }

    /// Starts the caller reference of each zone that we create. Route53 stores that with the zone in one
    /// step, so a crash cannot lose it.
    fn reference_prefix(zone: &Zone) -> String {
        format!("pilotage-v1-{}-", zone.digest())
    }

    /// Ours, then that of the zone's former owner.
    fn reference_prefixes(&self) -> Vec<String> {
        [&self.zone].into_iter().chain(&self.zone.former()).map(Self::reference_prefix).collect()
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
            id = if id.is_some() { id } else { self.api.find_zone(domain, &prefix).await? };
        }
        if id.is_none() {
            // A reference cannot be used again, even after its zone is deleted.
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

    /// The last snapshot, if using it saves requests and is safe: the edits are to names whose ownership
    /// records are still there. A pass with nothing to do or await reads afresh, which is how drift is found.
    async fn reusable(&self, memory: &mut Memory, desired: &Desired) -> Result<Option<Snapshot>> {
        let is_recent = |snapshot: &Snapshot| snapshot.pages > 1 && snapshot.read.elapsed() < READ_AGAIN_AFTER;
        let Some(snapshot) = memory.snapshot.take().filter(is_recent) else { return Ok(None) };
        let (edits, _) = Survey::of(&self.zone, &snapshot.records).plan(desired);
        if edits.len() >= snapshot.pages || (edits.is_empty() && memory.pending.is_empty()) {
            return Ok(None);
        }
        for edit in &edits {
            let Some(mark) = &edit.held else { return Ok(None) };
            if self.api.text_from(&memory.id, &mark.key.name).await?.is_none_or(|set| from_aws(&set) != *mark) {
                return Ok(None);
            }
        }
        Ok(Some(snapshot))
    }

    /// Brings the zone to `desired`, and says whether Route53 took every edit.
    async fn write(&self, memory: &mut Memory, snapshot: &mut Snapshot, desired: &Desired) -> Result<(Report, bool)> {
        let (edits, mut report) = Survey::of(&self.zone, &snapshot.records).plan(desired);
        let mut batches = VecDeque::from(pack(&edits, |edit| Size::of(&snapshot.changes(edit))));
        let mut all_taken = true;
        while let Some(mut batch) = batches.pop_front() {
            match self.submit(memory, snapshot, &batch).await? {
                None => batch.iter().for_each(|edit| snapshot.apply(edit)),
                // A batch is all or nothing, so halve it until the bad edit is alone.
                Some(_) if batch.len() > 1 => {
                    batches.push_front(batch.split_off(batch.len() / 2));
                    batches.push_front(batch);
                }
                Some(message) => {
                    report.set_back(&batch[0].name, State::Failed { message });
                    all_taken = false;
                }
            }
        }
        report.record_count = Survey::of(&self.zone, &snapshot.records).record_count();
        Ok((report, all_taken))
    }

    /// Returns Route53's objection, if it has one.
    async fn submit(&self, memory: &mut Memory, snapshot: &Snapshot, edits: &[&Edit]) -> Result<Option<String>> {
        let changes: Vec<_> = edits.iter().flat_map(|edit| snapshot.changes(edit)).collect();
        let steps = match edits {
            [edit] if !Size::of(&changes).fits() => snapshot.changes_in_steps(edit),
            _ => vec![changes],
        };
        for step in steps {
            match self.api.submit(&memory.id, step).await? {
                Submitted::Accepted(change) => {
                    memory.pending.extend(change.map(|id| (id, edits.iter().map(|edit| edit.name.clone()).collect())));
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
        let mut memory = self.memory.lock().await;
        let info = if adopt { self.adopt(known_id).await? } else { self.find_or_create(known_id).await? };
        if memory.as_ref().is_none_or(|memory| memory.id != info.id) {
            *memory = Some(Memory { id: info.id.clone(), snapshot: None, pending: VecDeque::new() });
        }
        Ok(info)
    }

    async fn sync(&self, content: &Content) -> Result<Report> {
        let desired = Desired::of(&self.zone, content, Abilities::Full);
        let mut memory = self.memory.lock().await;
        let memory = memory.as_mut().ok_or_else(|| self.zone.not_ensured())?;
        let mut earlier_changes = memory.pending.len();
        let mut reused = self.reusable(memory, &desired).await?;
        let mut report = loop {
            let is_fresh = reused.is_none();
            let mut snapshot = match reused.take() {
                Some(snapshot) => snapshot,
                None => self.read(&memory.id).await?,
            };
            let (report, all_taken) = self.write(memory, &mut snapshot, &desired).await?;
            memory.snapshot = all_taken.then_some(snapshot);
            if all_taken || is_fresh {
                break report;
            }
        };
        while let Some((change, _)) = memory.pending.front().filter(|_| earlier_changes > 0)
            && self.api.is_in_sync(change).await?
        {
            memory.pending.pop_front();
            earlier_changes -= 1;
        }
        for name in memory.pending.iter().flat_map(|(_, names)| names).filter(|name| !desired.keep.contains(*name)) {
            report.set_back(name, State::Pending);
        }
        Ok(report)
    }

    async fn delete_zone(&self, id: &str) -> Result<()> {
        let mut known = self.memory.lock().await;
        let Some((hosted, ZoneInfo { id, .. })) = self.api.zone(id).await? else { return Ok(()) };
        self.check_created_by_us(&hosted, &id)?;
        let mut snapshot = self.read(&id).await?;
        let foreign: Vec<_> = Survey::of(&self.zone, &snapshot.records).foreign().map(ToString::to_string).collect();
        if !foreign.is_empty() {
            return Err(Error::Permanent(format!(
                "the hosted zone {id} has records that are not ours ({}); delete them, and the zone will be deleted",
                some_of(foreign)
            )));
        }
        *known = None;
        let mut memory = Memory { id, snapshot: None, pending: VecDeque::new() };
        self.write(&mut memory, &mut snapshot, &Desired::default()).await?;
        self.api.delete_zone(&memory.id).await
    }
}
