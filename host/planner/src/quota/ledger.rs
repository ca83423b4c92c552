//! Which of a tenant's objects fit its quota: the longest run, in order of precedence, that does.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::Timestamp;
use pilotage_crds::{Kind, ObjectId};
use serde_json::Value;

use super::Stub;
use crate::meta::items;

/// The least is the last to be refused.
type Place = (u8, Timestamp, ObjectId);

/// One object's line in the ledger.
pub(crate) struct Entry {
    pub(crate) bytes: usize,
    pub(crate) stub: Stub,
}

#[derive(Default)]
struct Account {
    admitted: BTreeMap<Place, Entry>,
    refused: BTreeMap<Place, Entry>,
    /// Of those that are admitted.
    bytes: usize,
}

#[derive(Default)]
pub(crate) struct Ledger {
    accounts: HashMap<String, Account>,
    places: HashMap<ObjectId, Place>,
}

/// What is in service and could not be held in its last good form goes first, then gateways that are in service.
fn rank(kind: Kind, status: &Value) -> u8 {
    let is_accepted = |status: &Value| {
        items(&status["conditions"]).iter().any(|it| it["type"] == "Accepted" && it["status"] == "True")
    };
    match kind {
        Kind::Secret | Kind::HTTPRoute | Kind::ReferenceGrant => 0,
        Kind::ManagedZone if status["id"].is_string() => 0,
        Kind::Gateway if is_accepted(status) => 1,
        _ if Kind::POLICIES.contains(&kind) => 2,
        _ if is_accepted(status) || items(&status["ancestors"]).iter().any(is_accepted) => 0,
        _ => 2,
    }
}

impl Ledger {
    /// Enters an object with its age and status, or strikes it out. Returns the others whose verdict that changes.
    pub(crate) fn set(
        &mut self,
        id: &ObjectId,
        new: Option<(Option<Timestamp>, &Value, Entry)>,
        quota: usize,
    ) -> BTreeSet<ObjectId> {
        let mut flipped = BTreeSet::new();
        let old = self.places.remove(id);
        if old.is_none() && new.is_none() {
            return flipped;
        }
        let account = self.accounts.entry(id.key.namespace.clone()).or_default();
        if let Some(place) = old {
            account.bytes -= account.admitted.remove(&place).map_or(0, |entry| entry.bytes);
            account.refused.remove(&place);
        }
        if let Some((created, status, entry)) = new {
            let place = (rank(id.kind, status), created.unwrap_or(Timestamp::MAX), id.clone());
            self.places.insert(id.clone(), place.clone());
            if account.refused.first_key_value().is_some_and(|(first, _)| *first < place) {
                account.refused.insert(place, entry);
            } else {
                account.bytes += entry.bytes;
                account.admitted.insert(place, entry);
            }
        }
        while account.bytes > quota
            && let Some((place, entry)) = account.admitted.pop_last()
        {
            account.bytes -= entry.bytes;
            flipped.insert(place.2.clone());
            account.refused.insert(place, entry);
        }
        while let Some(first) = account.refused.first_entry().filter(|first| account.bytes + first.get().bytes <= quota)
        {
            let (place, entry) = first.remove_entry();
            account.bytes += entry.bytes;
            flipped.insert(place.2.clone());
            account.admitted.insert(place, entry);
        }
        if account.admitted.is_empty() && account.refused.is_empty() {
            self.accounts.remove(&id.key.namespace);
        }
        flipped.remove(id);
        flipped
    }

    /// The stub of an object that does not fit.
    pub(crate) fn refused(&self, id: &ObjectId) -> Option<&Stub> {
        Some(&self.accounts.get(&id.key.namespace)?.refused.get(self.places.get(id)?)?.stub)
    }

    /// Whether giving an object this size would grow it, and leave some object of its tenant refused.
    pub(crate) fn would_exceed(&self, id: &ObjectId, bytes: usize, quota: usize) -> bool {
        let Some(account) = self.accounts.get(&id.key.namespace) else { return bytes > quota };
        let stored = self.places.get(id).and_then(|place| account.admitted.get(place).or(account.refused.get(place)));
        let growth = bytes.saturating_sub(stored.map_or(0, |entry| entry.bytes));
        growth > 0 && (!account.refused.is_empty() || account.bytes + growth > quota)
    }
}
