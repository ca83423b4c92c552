//! Follows the ZoneCopies in the mailbox, and the leader's beat in the Lease.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use pilotage_client::{Client, Error, Query, Update, Versions};
use pilotage_crds::{Cause, Key, Kind, LeaderBeat, ObjectId, ZoneCopy, ZoneCopyStatus, names};
use pilotage_dns::ZoneFile;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::mpsc;

use super::NameServer;
use crate::apply_result::RETRY_DELAY;
use crate::lease::LeaseState;

/// What the agent knows of its mailbox.
#[derive(Default)]
struct Mailbox {
    versions: Versions,
    /// The domain of each copy, by its name. A copy without content has none.
    domains: BTreeMap<String, Option<String>>,
    /// The copies that are yet to be served, stored and confirmed.
    new: BTreeMap<Key, ZoneCopy>,
    lease: LeaseState,
    /// Whether the beat has come since the last copy went. An earlier one may date from before that copy's zone.
    is_beat_current: bool,
}

impl NameServer<'_> {
    /// Runs until the future is dropped.
    pub(crate) async fn pull(&self, hub: &Client, namespace: &str) {
        let (sender, mut updates) = mpsc::channel(16);
        hub.watch(Query::all(Kind::ZoneCopy).within(Some(namespace)), Kind::ZoneCopy, sender.clone());
        hub.watch(Query::all(Kind::Lease).within(Some(namespace)).named(names::AGENT), Kind::Lease, sender);
        let (mut mailbox, mut batch, mut has_failed) = (Mailbox::default(), Vec::new(), false);
        loop {
            tokio::select! {
                _ = updates.recv_many(&mut batch, 64) => {}
                () = tokio::time::sleep(RETRY_DELAY), if has_failed => {}
            }
            for (kind, update) in batch.drain(..) {
                self.observe(&mut mailbox, kind, update);
            }
            let result = self.catch_up(hub, &mut mailbox).await;
            if let (Err(error), false) = (&result, has_failed) {
                tracing::warn!(%error, "the name server's zones are not up to date; trying again");
            }
            has_failed = result.is_err();
        }
    }

    fn observe(&self, mailbox: &mut Mailbox, kind: Kind, update: Update) {
        if matches!(update, Update::Lost) {
            self.server.lose_leader();
        }
        match (kind, update) {
            (Kind::Lease, Update::Found(lease)) => {
                (mailbox.lease, mailbox.is_beat_current) = (LeaseState::of(&lease), false)
            }
            (Kind::Lease, Update::Written(lease)) => {
                let earlier = std::mem::replace(&mut mailbox.lease, LeaseState::of(&lease));
                mailbox.is_beat_current |= earlier.beat != mailbox.lease.beat;
            }
            (Kind::Lease, _) => {}
            (_, update) => {
                for (key, object) in mailbox.versions.admit(update) {
                    mailbox.is_beat_current &= object.is_some();
                    mailbox.domains.remove(&key.name);
                    mailbox.new.remove(&key);
                    if let Some(copy) = object.and_then(|object| ZoneCopy::deserialize(object).ok()) {
                        let domain = copy.spec.content.as_ref().map(|_| copy.spec.domain.clone());
                        mailbox.domains.insert(key.name.clone(), domain);
                        mailbox.new.insert(key, copy);
                    }
                }
            }
        }
        // A leader whose changes do not arrive is as good as none.
        if let Some(beat) = mailbox.lease.beat.as_ref().filter(|_| mailbox.versions.is_live())
            && let Ok(time) = beat.time.parse()
        {
            self.server.hear_leader(time, Duration::from_millis(beat.patience_millis));
        }
    }

    async fn catch_up(&self, hub: &Client, mailbox: &mut Mailbox) -> Result<(), Error> {
        if mailbox.lease.is_closing {
            return self.retain(|_| false, Cause::ClusterRemoved).await;
        }
        // Every zone is served before any is stored, so that trouble with either API server delays no answer.
        let mut served = Vec::new();
        for (key, copy) in &mailbox.new {
            served.push((key.clone(), self.serve_copy(copy).await));
        }
        let mut result = Ok(());
        for (key, zone) in served {
            let Some(copy) = mailbox.new.get(&key) else { continue };
            match zone {
                // A zone that cannot be stored is tried again, and must not keep the others from being confirmed.
                Some(zone) => {
                    if let Err(error) = self.store.save(&zone).await {
                        result = Err(error);
                        continue;
                    }
                }
                // A copy that cannot be served is never confirmed.
                None if copy.spec.content.is_some() => continue,
                None => {}
            }
            let status = ZoneCopyStatus { observed_generation: copy.metadata.generation.unwrap_or_default() };
            if copy.status.as_ref() != Some(&status) {
                let version = copy.metadata.resource_version.as_deref().unwrap_or_default();
                match hub
                    .set_field(&ObjectId::new(Kind::ZoneCopy, key.clone()), version, "status", &json!(status))
                    .await
                {
                    // The watch brings whatever has replaced this copy.
                    Err(error) if error.is_conflict() || error.is_not_found() => {}
                    // Recording the answer keeps the watch from bringing it back as a change.
                    written => drop(mailbox.versions.admit(Update::Written(written?))),
                }
            }
            mailbox.new.remove(&key);
        }
        let listed = LeaderBeat::digest_of(mailbox.domains.keys().cloned());
        let beat = mailbox.lease.beat.as_ref().filter(|_| mailbox.is_beat_current && mailbox.versions.is_live());
        if beat.is_some_and(|beat| beat.zones == listed) {
            let wanted: BTreeSet<&String> = mailbox.domains.values().flatten().collect();
            self.retain(|domain| wanted.contains(domain), Cause::ZoneDeleted).await?;
        }
        result
    }

    /// Returns the zone as it is now served, if the copy has one.
    async fn serve_copy(&self, copy: &ZoneCopy) -> Option<ZoneFile> {
        let packed = copy.spec.content.as_ref()?;
        let served = async {
            let mut zone = ZoneFile::unpack(packed)?;
            zone.content = self.serve(&zone).await?.content()?;
            Ok::<_, pilotage_dns::Error>(zone)
        };
        served.await.inspect_err(|error| tracing::error!(domain = copy.spec.domain, %error, "is not served")).ok()
    }
}
