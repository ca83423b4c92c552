//! Compares the desired records with the contents of a zone that others write to as well, and lists the changes to
//! make. This module does no I/O.
//!
//! An ownership record gives us the record sets of its role at its name and at that name's helper names. An edit never
//! touches any other record set.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use pilotage_crds::names::digest;

use crate::desired::{Desired, DesiredName};
use crate::ownership::Zone;
use crate::record::{RecordSet, Role, SetKey, Type};
use crate::text::some_of;
use crate::{Report, State, name};

/// Every record set of a zone.
pub(crate) type Records = BTreeMap<SetKey, RecordSet>;

/// The changes for one name, which a provider should make atomically.
pub(crate) struct Edit {
    pub(crate) name: String,
    pub(crate) role: Role,
    /// The existing ownership record that permits this edit. If there is none, the edit claims the name, and must fail
    /// if someone else has taken the name in the meantime.
    pub(crate) ownership_record: Option<RecordSet>,
    /// Sets to delete. The ownership record comes last.
    pub(crate) remove: Vec<SetKey>,
    /// Sets to create or replace. The ownership record comes first.
    pub(crate) put: Vec<RecordSet>,
}

impl Edit {
    pub(crate) fn apply_to(&self, records: &mut Records) {
        for key in &self.remove {
            records.remove(key);
        }
        records.extend(self.put.iter().map(|set| (set.key.clone(), set.clone())));
    }
}

/// A zone's record sets, divided into those that we own and those that belong to others.
pub(crate) struct ZoneInventory<'a> {
    zone: &'a Zone,
    records: &'a Records,
    ours: BTreeMap<String, OwnedName<'a>>,
    /// The record sets of others, by name.
    foreign: BTreeMap<&'a str, Vec<&'a SetKey>>,
    /// The helper record sets that none of our ownership records covers, by the digest of their host.
    foreign_helpers: HashMap<&'a str, &'a SetKey>,
}

/// A name that we own, with its ownership record and its other record sets.
struct OwnedName<'a> {
    role: Role,
    ownership_record: &'a RecordSet,
    sets: Vec<&'a RecordSet>,
    /// Whether the ownership record has the legacy form, which names no installation. Such a name may belong to another
    /// installation, so we take it over only if we want it, and never delete it.
    is_legacy: bool,
}

impl<'a> ZoneInventory<'a> {
    pub(crate) fn of(zone: &'a Zone, records: &'a Records) -> Self {
        let mut inventory =
            Self { zone, records, ours: BTreeMap::new(), foreign: BTreeMap::new(), foreign_helpers: HashMap::new() };
        let mut by_digest = HashMap::new();
        let mut others = Vec::new();
        for set in records.values() {
            match zone.parse_ownership_record(set) {
                Some((name, role, is_legacy)) => {
                    by_digest.insert(digest([&name]), name.clone());
                    inventory.ours.insert(name, OwnedName { role, ownership_record: set, sets: Vec::new(), is_legacy });
                }
                None => others.push(set),
            }
        }
        for set in others {
            let host_digest = zone.helper_host_digest(&set.key.name);
            let name = host_digest.and_then(|digest| by_digest.get(digest)).unwrap_or(&set.key.name);
            match inventory.ours.get_mut(name).filter(|owned| owned.role.types().contains(&set.key.kind)) {
                Some(owned) => owned.sets.push(set),
                None => {
                    inventory.foreign.entry(&set.key.name).or_default().push(&set.key);
                    inventory.foreign_helpers.extend(host_digest.map(|digest| (digest, &set.key)));
                }
            }
        }
        inventory
    }

    pub(crate) fn record_count(&self) -> usize {
        self.ours.values().filter(|owned| !owned.is_legacy).map(|owned| owned.sets.len()).sum()
    }

    /// The record sets that belong to others, apart from the SOA and NS records that every zone has.
    pub(crate) fn foreign(&self) -> impl Iterator<Item = &SetKey> {
        let is_apex_record = |key: &SetKey| key.name == self.zone.domain && matches!(key.kind, Type::Soa | Type::Ns);
        let legacy = self.ours.values().filter(|owned| owned.is_legacy).map(|owned| &owned.ownership_record.key);
        self.foreign.values().flatten().copied().filter(move |key| !is_apex_record(key)).chain(legacy)
    }

    /// Returns the edits that lead to `desired`, and the report to give if all of them succeed.
    pub(crate) fn plan(&self, desired: &Desired) -> (Vec<Edit>, Report) {
        let mut report = desired.report.clone();
        let mut edits = Vec::new();
        for (name, wanted) in &desired.names {
            let values = self.ours.get(name).into_iter().flat_map(|owned| &owned.sets).flat_map(|set| &set.values);
            if desired.must_leave_unchanged(self.zone, name, values.map(String::as_str)) {
                report.downgrade(name, State::Pending);
            } else if let Some(state) = self.blocked_by(name, wanted) {
                report.downgrade(name, state);
            } else {
                edits.extend(self.edit_for(name, wanted));
            }
        }
        for (name, owned) in &self.ours {
            if !desired.names.contains_key(name) && !desired.keep.contains(name) && !owned.is_legacy {
                edits.push(Edit {
                    name: name.clone(),
                    role: owned.role,
                    ownership_record: Some(owned.ownership_record.clone()),
                    remove: owned.sets.iter().chain([&owned.ownership_record]).map(|set| set.key.clone()).collect(),
                    put: Vec::new(),
                });
            }
        }
        (edits, report)
    }

    fn foreign_at(&self, name: &str) -> impl Iterator<Item = &'a SetKey> + use<'a, '_> {
        self.foreign.get(name).into_iter().flatten().copied()
    }

    /// Returns the conflict or failure to report, if records of others prevent us from publishing `name`.
    fn blocked_by(&self, name: &str, wanted: &DesiredName) -> Option<State> {
        if wanted.sets.is_empty() {
            return None;
        }
        let failed = |message| Some(State::Failed { message });
        let above = name::suffixes(name).skip(usize::from(wanted.role == Role::Delegation));
        let mut above = above.take_while(|suffix| suffix.len() > self.zone.domain.len());
        if let Some(cut) = above.find(|suffix| self.foreign_at(suffix).any(|key| key.kind == Type::Ns)) {
            return failed(format!("{cut} is delegated to other servers; remove its NS records, or use another name"));
        }

        if self.ours.get(name).is_none_or(|owned| owned.role != wanted.role) {
            let ownership_record = self.zone.ownership_record(name, wanted.role);
            let mut conflicting: BTreeSet<_> = match wanted.role {
                Role::Host => self.foreign_at(name).filter(|key| Role::Host.types().contains(&key.kind)).collect(),
                // A delegation would hide every record below it.
                Role::Delegation => self.foreign().filter(|key| name::is_within(&key.name, name)).collect(),
            };
            conflicting.extend(self.foreign_at(&ownership_record.key.name));
            conflicting.extend(self.foreign_helpers.get(digest([name]).as_str()));
            if !conflicting.is_empty() {
                let whose =
                    match self.records.get(&ownership_record.key).and_then(|other| self.zone.other_installation(other))
                    {
                        Some(other) => format!("records of the installation {other}, which has this ManagedZone too,"),
                        None => "records that are not ours".to_owned(),
                    };
                let message = format!(
                    "{whose} are in the way ({}); remove them, or hand the name over by setting \
                     this record: {}. {} IN TXT {}",
                    some_of(conflicting.iter().map(ToString::to_string)),
                    ownership_record.key.name,
                    ownership_record.ttl,
                    ownership_record.values.first()?
                );
                return Some(State::Conflict { message });
            }
        }

        let wants_cname = wanted.sets.iter().any(|set| set.key.name == name && set.key.kind == Type::Cname);
        let clash = self.foreign_at(name).find(|key| wants_cname || key.kind == Type::Cname)?;
        failed(format!("a CNAME cannot stand beside other records, and {clash} is not ours; remove it"))
    }

    /// Returns the edit that gives `name` its desired records, or `None` if it has them already.
    fn edit_for(&self, name: &str, wanted: &DesiredName) -> Option<Edit> {
        let owned = self.ours.get(name);
        if owned.is_none() && wanted.sets.is_empty() {
            return None;
        }
        let mut old: BTreeMap<_, _> = owned.iter().flat_map(|owned| &owned.sets).map(|set| (&set.key, *set)).collect();
        let mut put = Vec::new();
        if owned.is_none_or(|owned| owned.role != wanted.role || owned.is_legacy) {
            put.push(self.zone.ownership_record(name, wanted.role));
        }
        for set in &wanted.sets {
            if old.remove(&set.key) != Some(set) {
                put.push(set.clone());
            }
        }
        (!put.is_empty() || !old.is_empty()).then(|| Edit {
            name: name.to_owned(),
            role: wanted.role,
            ownership_record: owned.map(|owned| owned.ownership_record.clone()),
            remove: old.into_keys().cloned().collect(),
            put,
        })
    }
}
