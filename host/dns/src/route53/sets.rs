//! Converts between our record sets and Route53's, and splits changes into batches within Route53's limits.

use std::collections::BTreeMap;
use std::net::Ipv6Addr;
use std::time::Instant;

use aws_sdk_route53::types::{AliasTarget, Change, ChangeAction, GeoLocation, ResourceRecord, ResourceRecordSet};
use pilotage_crds::Location;

use crate::edits::{Edit, Records};
use crate::name;
use crate::record::{RecordSet, Routing, SetKey, Type};

const MAX_VALUES: usize = 1_000;
const MAX_CHARACTERS: usize = 32_000;

/// A zone as it was last read, with our later changes applied.
pub(super) struct Snapshot {
    pub(super) records: Records,
    /// The record sets exactly as Route53 returned them, because a deletion must repeat that form.
    stored: BTreeMap<SetKey, ResourceRecordSet>,
    pub(super) pages: usize,
    pub(super) read: Instant,
}

impl Snapshot {
    pub(super) fn new(sets: Vec<ResourceRecordSet>, pages: usize) -> Self {
        let mut snapshot = Self { records: Records::new(), stored: BTreeMap::new(), pages, read: Instant::now() };
        for mut stored in sets {
            let set = from_aws(&stored);
            stored.name.clone_from(&set.key.name);
            snapshot.stored.insert(set.key.clone(), stored);
            snapshot.records.insert(set.key.clone(), set);
        }
        snapshot
    }

    pub(super) fn apply(&mut self, edit: &Edit) {
        edit.apply_to(&mut self.records);
        for key in &edit.remove {
            self.stored.remove(key);
        }
        self.stored.extend(edit.put.iter().map(|set| (set.key.clone(), to_aws(set))));
    }

    /// The Route53 changes for an edit. A claim of a new name uses CREATE, which fails if someone else has taken the
    /// name.
    pub(super) fn changes(&self, edit: &Edit) -> Vec<Change> {
        let action = if edit.ownership_record.is_some() { ChangeAction::Upsert } else { ChangeAction::Create };
        self.deletions(&edit.remove).chain(edit.put.iter().map(|set| change(action.clone(), to_aws(set)))).collect()
    }

    /// Splits an edit that is too large for one batch. The ownership record is written first and deleted last, and old
    /// sets are deleted before new ones are created, so the name is valid and ours after every batch.
    pub(super) fn changes_in_steps(&self, edit: &Edit) -> Vec<Vec<Change>> {
        let old = edit.put.iter().map(|set| &set.key).chain(&edit.remove);
        let (ownership_records, sets): (Vec<_>, Vec<_>) = edit.put.iter().partition(|set| set.key.kind == Type::Txt);
        let ownership_action =
            if edit.ownership_record.is_some() { ChangeAction::Upsert } else { ChangeAction::Create };
        let changes = (ownership_records.iter().map(|set| change(ownership_action.clone(), to_aws(set))))
            .chain(self.deletions(
                old.filter(|key| ownership_records.iter().all(|ownership_record| ownership_record.key != **key)),
            ))
            .chain(sets.iter().map(|set| change(ChangeAction::Create, to_aws(set))));
        pack(changes, |change| Size::of(std::slice::from_ref(change)))
    }

    fn deletions<'a>(&self, keys: impl IntoIterator<Item = &'a SetKey>) -> impl Iterator<Item = Change> {
        keys.into_iter().filter_map(|key| self.stored.get(key)).map(|set| change(ChangeAction::Delete, set.clone()))
    }
}

/// The size of some changes, as Route53 counts it against the limits of a batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    values: usize,
    characters: usize,
}

impl Size {
    pub(super) fn of(changes: &[Change]) -> Self {
        changes.iter().fold(Self::default(), |size, change| {
            // Route53 counts an UPSERT twice.
            let times = if change.action == ChangeAction::Upsert { 2 } else { 1 };
            let records = change.resource_record_set.as_ref().map_or(&[][..], |set| set.resource_records());
            let characters = times * records.iter().map(|record| record.value.len()).sum::<usize>();
            size.plus(Self { values: times * records.len().max(1), characters })
        })
    }

    fn plus(self, other: Self) -> Self {
        Self { values: self.values + other.values, characters: self.characters + other.characters }
    }

    pub(super) fn fits(self) -> bool {
        self.values <= MAX_VALUES && self.characters <= MAX_CHARACTERS
    }
}

/// Packs items into batches, in order. An item that exceeds the limits gets a batch to itself.
pub(super) fn pack<T>(items: impl IntoIterator<Item = T>, size_of: impl Fn(&T) -> Size) -> Vec<Vec<T>> {
    let mut batches = Vec::<Vec<T>>::new();
    let mut filled = Size::default();
    for item in items {
        let size = size_of(&item);
        filled = filled.plus(size);
        match batches.last_mut() {
            Some(batch) if filled.fits() => batch.push(item),
            _ => {
                filled = size;
                batches.push(vec![item]);
            }
        }
    }
    batches
}

fn change(action: ChangeAction, set: ResourceRecordSet) -> Change {
    Change::builder().action(action).resource_record_set(set).build().expect("the action is set")
}

fn to_aws(set: &RecordSet) -> ResourceRecordSet {
    let record = |value: &String| ResourceRecord::builder().value(value).build().expect("the value is set");
    let builder = ResourceRecordSet::builder()
        .name(&set.key.name)
        .r#type(set.key.kind.as_str().into())
        .set_set_identifier(set.key.id.clone())
        .set_health_check_id(set.check.clone());
    let builder = match set.alias() {
        // Route53 must not evaluate the target's health. The planner decides what is healthy, and its shares would
        // otherwise differ from what clients get.
        Some((hostname, zone)) => {
            let target = AliasTarget::builder().dns_name(hostname).hosted_zone_id(zone).evaluate_target_health(false);
            builder.alias_target(target.build().expect("the name and the zone are set"))
        }
        None => builder.ttl(set.ttl.into()).set_resource_records(Some(set.values.iter().map(record).collect())),
    };
    let geo = GeoLocation::builder();
    let builder = match &set.routing {
        Routing::Weighted(weight) => builder.weight((*weight).into()),
        Routing::Geo(Location::Default) => builder.geo_location(geo.country_code("*").build()),
        Routing::Geo(Location::Country(code)) => builder.geo_location(geo.country_code(code).build()),
        Routing::Geo(Location::Continent(code)) => builder.geo_location(geo.continent_code(code).build()),
        Routing::Simple | Routing::Other => builder,
    };
    builder.build().expect("the name and type are set")
}

pub(super) fn from_aws(set: &ResourceRecordSet) -> RecordSet {
    let kind = Type::parse(set.r#type.as_str());
    let value = |record: &ResourceRecord| match kind {
        Type::Cname | Type::Ns => name::normal(&record.value),
        Type::Aaaa => record.value.parse::<Ipv6Addr>().map_or_else(|_| record.value.clone(), |ip| ip.to_string()),
        _ => record.value.clone(),
    };
    let alias = set.alias_target.iter().map(|target| name::normal(&target.dns_name));
    let values = set.resource_records().iter().map(value).chain(alias).collect();
    let name = name::normal(&set.name).replace("\\052", "*");
    RecordSet {
        key: SetKey { name, kind, id: set.set_identifier.clone() },
        ttl: set.ttl.and_then(|ttl| ttl.try_into().ok()).unwrap_or_default(),
        routing: routing(set).unwrap_or(Routing::Other),
        check: set.health_check_id.clone(),
        values,
    }
}

fn routing(set: &ResourceRecordSet) -> Option<Routing> {
    if set.alias_target.as_ref().is_some_and(|target| target.evaluate_target_health) {
        return None;
    }
    match (set.weight, &set.geo_location) {
        (Some(weight), _) => weight.try_into().ok().map(Routing::Weighted),
        (_, Some(geo)) => match (geo.continent_code(), geo.country_code(), geo.subdivision_code()) {
            (Some(code), None, None) => Some(Routing::Geo(Location::Continent(code.to_owned()))),
            (None, Some("*"), None) => Some(Routing::Geo(Location::Default)),
            (None, Some(code), None) => Some(Routing::Geo(Location::Country(code.to_owned()))),
            _ => None,
        },
        _ => set.set_identifier.is_none().then_some(Routing::Simple),
    }
}
