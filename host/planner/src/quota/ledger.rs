//! Decides which of a tenant's objects fit its quota. They are admitted in order of precedence until one does not fit.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::Timestamp;
use pilotage_crds::{Kind, ObjectId};
use pilotage_model::StatusExt;
use serde_json::Value;

use super::stub::Stub;

/// An object's position in that order. The greatest is refused first.
type Position = (u8, Timestamp, ObjectId);

/// One object's size, and the stub that replaces it if it is refused.
pub(crate) struct Entry {
    pub(crate) bytes: usize,
    pub(crate) stub: Stub,
}

#[derive(Default)]
struct Account {
    admitted: BTreeMap<Position, Entry>,
    refused: BTreeMap<Position, Entry>,
    /// The total size of the admitted objects.
    bytes: usize,
}

#[derive(Default)]
pub(crate) struct Ledger {
    accounts: HashMap<String, Account>,
    positions: HashMap<ObjectId, Position>,
}

/// Objects that are in service and could not be held in their last good form come first. Gateways in service come next,
/// and then everything else.
fn rank(kind: Kind, status: &Value) -> u8 {
    let is_accepted = |status: &Value| status.is_condition_true("Accepted");
    match kind {
        Kind::Secret | Kind::ClusterProfile | Kind::HTTPRoute | Kind::GRPCRoute | Kind::ReferenceGrant => 0,
        Kind::ManagedZone if status["id"].is_string() => 0,
        Kind::Gateway if is_accepted(status) => 1,
        _ if kind.policy().is_some() => 2,
        _ if is_accepted(status) || status.ancestors().iter().any(is_accepted) => 0,
        _ => 2,
    }
}

impl Ledger {
    /// Adds an object with its creation time and status, or removes it. Returns the other objects that are admitted or
    /// refused as a result.
    pub(crate) fn set(
        &mut self,
        id: &ObjectId,
        new: Option<(Option<Timestamp>, &Value, Entry)>,
        quota: usize,
    ) -> BTreeSet<ObjectId> {
        let mut changed = BTreeSet::new();
        let old = self.positions.remove(id);
        if old.is_none() && new.is_none() {
            return changed;
        }
        let account = self.accounts.entry(id.key.namespace.clone()).or_default();
        if let Some(position) = old {
            account.bytes -= account.admitted.remove(&position).map_or(0, |entry| entry.bytes);
            account.refused.remove(&position);
        }
        if let Some((created, status, entry)) = new {
            let position = (rank(id.kind, status), created.unwrap_or(Timestamp::MAX), id.clone());
            self.positions.insert(id.clone(), position.clone());
            if account.refused.first_key_value().is_some_and(|(first, _)| *first < position) {
                account.refused.insert(position, entry);
            } else {
                account.bytes += entry.bytes;
                account.admitted.insert(position, entry);
            }
        }
        while account.bytes > quota
            && let Some((position, entry)) = account.admitted.pop_last()
        {
            account.bytes -= entry.bytes;
            changed.insert(position.2.clone());
            account.refused.insert(position, entry);
        }
        while let Some(first) = account.refused.first_entry().filter(|first| account.bytes + first.get().bytes <= quota)
        {
            let (position, entry) = first.remove_entry();
            account.bytes += entry.bytes;
            changed.insert(position.2.clone());
            account.admitted.insert(position, entry);
        }
        if account.admitted.is_empty() && account.refused.is_empty() {
            self.accounts.remove(&id.key.namespace);
        }
        changed.remove(id);
        changed
    }

    /// The stub of an object that does not fit.
    pub(crate) fn refused(&self, id: &ObjectId) -> Option<&Stub> {
        Some(&self.accounts.get(&id.key.namespace)?.refused.get(self.positions.get(id)?)?.stub)
    }

    /// Whether this size would grow the object, and leave some object of its tenant refused.
    pub(crate) fn would_exceed(&self, id: &ObjectId, bytes: usize, quota: usize) -> bool {
        let Some(account) = self.accounts.get(&id.key.namespace) else { return bytes > quota };
        let stored = self
            .positions
            .get(id)
            .and_then(|position| account.admitted.get(position).or(account.refused.get(position)));
        let growth = bytes.saturating_sub(stored.map_or(0, |entry| entry.bytes));
        growth > 0 && (!account.refused.is_empty() || account.bytes + growth > quota)
    }
}
