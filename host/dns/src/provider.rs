//! The trait that every DNS provider implements, and the report of a sync.

use std::collections::BTreeMap;

use async_trait::async_trait;

use crate::record::Role;
use crate::{Content, Result};

/// One zone at one provider, as seen by one owner.
///
/// Keep the value between calls: it remembers the zone's id, the unconfirmed changes, and the records that it last
/// read.
#[async_trait]
pub trait Provider: Send + Sync {
    /// Finds or creates the zone. Call it before the first [`sync`](Self::sync).
    ///
    /// `known_id` is the id from an earlier call or, with `adopt`, that of an existing zone with this
    /// domain. Without `adopt`, only a zone that this owner created is ever used.
    async fn ensure_zone(&self, known_id: Option<&str>, adopt: bool) -> Result<ZoneInfo>;

    /// Makes this owner's records equal to `content`, and touches no others. It writes nothing if nothing
    /// differs. Call it again while the report is [pending](Report::is_pending).
    async fn sync(&self, content: &Content) -> Result<Report>;

    /// Deletes a zone that this owner created, unless others have records in it. It is no error if the
    /// zone is gone. A provider that creates no zones removes this owner's records.
    async fn delete_zone(&self, id: &str) -> Result<()>;
}

/// A zone that exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ZoneInfo {
    /// The zone's id at the provider, or the domain if the provider has no ids.
    pub id: String,
    /// The zone's name servers, sorted, in lower case and with no trailing dot. The list is empty if the provider does
    /// not report them.
    pub name_servers: Vec<String>,
}

/// The result of a [`Provider::sync`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The status of each host of the content, by name.
    pub hosts: BTreeMap<String, NameStatus>,
    /// The status of each delegation of the content, by name.
    pub delegations: BTreeMap<String, NameStatus>,
    /// The names that have left the content and are not yet known to be gone. Each is `Pending` or `Failed`.
    pub removals: BTreeMap<String, State>,
    /// The number of this owner's record sets, not counting ownership records.
    pub record_count: usize,
    /// Whether the provider has work left that concerns no name's records, such as health checks to remove.
    pub is_unfinished: bool,
}

/// The status of one name after a sync.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameStatus {
    /// Whether the name's records are as desired.
    pub state: State,
    /// Messages about the parts of the request that could not be honoured, such as weights.
    pub notes: Vec<String>,
}

/// Whether a name's records are as desired.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    /// The provider has confirmed that the records are as desired.
    Published,
    /// The provider has yet to confirm the records, or they are being left unchanged for now.
    Pending,
    /// The name belongs to someone else.
    Conflict {
        /// A message that says how to hand the name over.
        message: String,
    },
    /// The records are not valid, or the provider refused them.
    Failed {
        /// The reason.
        message: String,
    },
}

impl Report {
    /// Whether the provider has yet to confirm anything.
    pub fn is_pending(&self) -> bool {
        let states = self.hosts.values().chain(self.delegations.values()).map(|status| &status.state);
        self.is_unfinished || states.chain(self.removals.values()).any(|state| *state == State::Pending)
    }

    pub(crate) fn statuses(&mut self, role: Role) -> &mut BTreeMap<String, NameStatus> {
        match role {
            Role::Host => &mut self.hosts,
            Role::Delegation => &mut self.delegations,
        }
    }

    /// Sets a worse state for a name, or for its removal if the name has left the content. An earlier failure or
    /// conflict is never overwritten.
    pub(crate) fn downgrade(&mut self, name: &str, state: State) {
        let current = match self.delegations.get_mut(name).or(self.hosts.get_mut(name)) {
            Some(status) => &mut status.state,
            None => self.removals.entry(name.to_owned()).or_insert(State::Pending),
        };
        if matches!(current, State::Published | State::Pending) {
            *current = state;
        }
    }
}
