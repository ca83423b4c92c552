//! Compares what is wanted with what a shared zone holds, and says what to change. No I/O.
//!
//! An ownership record gives us the sets of its role at its name, and that name's helpers. Nothing
//! else is ever in an edit.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use pilotage_crds::names::digest;

use crate::desired::{Desired, Wanted};
use crate::ownership::Zone;
use crate::record::{RecordSet, Role, SetKey, Type};
use crate::text::some_of;
use crate::{Report, State, name};

/// Every record set of a zone.
pub(crate) type Records = BTreeMap<SetKey, RecordSet>;

/// The changes for one name, which should be made together.
pub(crate) struct Edit {
    pub(crate) name: String,
    pub(crate) role: Role,
    /// The ownership record that allows this. With none, the edit claims a name that must still be free.
    pub(crate) held: Option<RecordSet>,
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

/// A zone's sets, sorted into ours and others'.
pub(crate) struct Survey<'a> {
    zone: &'a Zone,
    records: &'a Records,
    ours: BTreeMap<String, Holding<'a>>,
    /// By name.
    foreign: BTreeMap<&'a str, Vec<&'a SetKey>>,
    /// Helpers that no ownership record of ours covers, by their host's digest.
    foreign_helpers: HashMap<&'a str, &'a SetKey>,
}

struct Holding<'a> {
    role: Role,
    mark: &'a RecordSet,
    sets: Vec<&'a RecordSet>,
    /// Whether its ownership record names no installation. It may then be another's, unless we want it.
    is_former: bool,
}

impl<'a> Survey<'a> {
    pub(crate) fn of(zone: &'a Zone, records: &'a Records) -> Self {
        let mut survey =
            Self { zone, records, ours: BTreeMap::new(), foreign: BTreeMap::new(), foreign_helpers: HashMap::new() };
        let mut by_digest = HashMap::new();
        let mut others = Vec::new();
        for set in records.values() {
            match zone.read_mark(set) {
                Some((name, role, is_former)) => {
                    by_digest.insert(digest([&name]), name.clone());
                    survey.ours.insert(name, Holding { role, mark: set, sets: Vec::new(), is_former });
                }
                None => others.push(set),
            }
        }
        for set in others {
            let helped = zone.helped_digest(&set.key.name);
            let name = helped.and_then(|digest| by_digest.get(digest)).unwrap_or(&set.key.name);
            match survey.ours.get_mut(name).filter(|holding| holding.role.types().contains(&set.key.kind)) {
                Some(holding) => holding.sets.push(set),
                None => {
                    survey.foreign.entry(&set.key.name).or_default().push(&set.key);
                    survey.foreign_helpers.extend(helped.map(|digest| (digest, &set.key)));
                }
            }
        }
        survey
    }

    pub(crate) fn record_count(&self) -> usize {
        self.ours.values().filter(|holding| !holding.is_former).map(|holding| holding.sets.len()).sum()
    }

    /// The sets that are neither ours nor part of every zone.
    pub(crate) fn foreign(&self) -> impl Iterator<Item = &SetKey> {
        let is_furniture = |key: &SetKey| key.name == self.zone.domain && matches!(key.kind, Type::Soa | Type::Ns);
        let former = self.ours.values().filter(|holding| holding.is_former).map(|holding| &holding.mark.key);
        self.foreign.values().flatten().copied().filter(move |key| !is_furniture(key)).chain(former)
    }

    /// The edits, and the report that holds if they all succeed.
    pub(crate) fn plan(&self, desired: &Desired) -> (Vec<Edit>, Report) {
        let mut report = desired.report.clone();
        let mut edits = Vec::new();
        for (name, wanted) in &desired.names {
            let values = self.ours.get(name).into_iter().flat_map(|holding| &holding.sets).flat_map(|set| &set.values);
            let spared = desired.spares(self.zone, name, values.map(String::as_str)).then_some(State::Pending);
            match spared.or_else(|| self.obstacle(name, wanted)) {
                Some(state) => report.set_back(name, state),
                None => edits.extend(self.change(name, wanted)),
            }
        }
        for (name, holding) in &self.ours {
            if !desired.names.contains_key(name) && !desired.keep.contains(name) && !holding.is_former {
                edits.push(Edit {
                    name: name.clone(),
                    role: holding.role,
                    held: Some(holding.mark.clone()),
                    remove: holding.sets.iter().chain([&holding.mark]).map(|set| set.key.clone()).collect(),
                    put: Vec::new(),
                });
            }
        }
        (edits, report)
    }

    fn foreign_at(&self, name: &str) -> impl Iterator<Item = &'a SetKey> + use<'a, '_> {
        self.foreign.get(name).into_iter().flatten().copied()
    }

    fn obstacle(&self, name: &str, wanted: &Wanted) -> Option<State> {
        if wanted.sets.is_empty() {
            return None;
        }
        let failed = |message| Some(State::Failed { message });
        let above = name::suffixes(name).skip(usize::from(wanted.role == Role::Delegation));
        let mut above = above.take_while(|suffix| suffix.len() > self.zone.domain.len());
        if let Some(cut) = above.find(|suffix| self.foreign_at(suffix).any(|key| key.kind == Type::Ns)) {
            return failed(format!("{cut} is delegated to other servers; remove its NS records, or use another name"));
        }

        if self.ours.get(name).is_none_or(|holding| holding.role != wanted.role) {
            let mark = self.zone.mark(name, wanted.role);
            let mut in_the_way: BTreeSet<_> = match wanted.role {
                Role::Host => self.foreign_at(name).filter(|key| Role::Host.types().contains(&key.kind)).collect(),
                // A delegation hides all that lies below it.
                Role::Delegation => self.foreign().filter(|key| name::is_within(&key.name, name)).collect(),
            };
            in_the_way.extend(self.foreign_at(&mark.key.name));
            in_the_way.extend(self.foreign_helpers.get(digest([name]).as_str()));
            if !in_the_way.is_empty() {
                let whose = match self.records.get(&mark.key).and_then(|other| self.zone.other_installation(other)) {
                    Some(other) => format!("records of the installation {other}, which has this ManagedZone too,"),
                    None => "records that are not ours".to_owned(),
                };
                let message = format!(
                    "{whose} are in the way ({}); remove them, or hand the name over by setting \
                     this record: {}. {} IN TXT {}",
                    some_of(in_the_way.iter().map(ToString::to_string)),
                    mark.key.name,
                    mark.ttl,
                    mark.values.first()?
                );
                return Some(State::Conflict { message });
            }
        }

        let wants_cname = wanted.sets.iter().any(|set| set.key.name == name && set.key.kind == Type::Cname);
        let clash = self.foreign_at(name).find(|key| wants_cname || key.kind == Type::Cname)?;
        failed(format!("a CNAME cannot stand beside other records, and {clash} is not ours; remove it"))
    }

    fn change(&self, name: &str, wanted: &Wanted) -> Option<Edit> {
        let holding = self.ours.get(name);
        if holding.is_none() && wanted.sets.is_empty() {
            return None;
        }
        let mut old: BTreeMap<_, _> = holding.iter().flat_map(|h| &h.sets).map(|set| (&set.key, *set)).collect();
        let mut put = Vec::new();
        if holding.is_none_or(|holding| holding.role != wanted.role || holding.is_former) {
            put.push(self.zone.mark(name, wanted.role));
        }
        put.extend(wanted.sets.iter().filter(|set| old.remove(&set.key) != Some(*set)).cloned());
        (!put.is_empty() || !old.is_empty()).then(|| Edit {
            name: name.to_owned(),
            role: wanted.role,
            held: holding.map(|holding| holding.mark.clone()),
            remove: old.into_keys().cloned().collect(),
            put,
        })
    }
}
