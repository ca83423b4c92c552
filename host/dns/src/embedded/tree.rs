//! The records of one zone, and the look-up algorithm of RFC 1034, section 4.3.2.

use std::collections::HashMap;
use std::time::SystemTime;

use hickory_proto::op::{Message, ResponseCode};
use hickory_proto::rr::rdata::SOA;
use hickory_proto::rr::{Name, RData, Record, RecordType};

use super::zones::Sets;
use crate::name;
use crate::record::{RecordSet, Routing, Type};
use crate::wire::{records, wire_name, wire_type};

/// The TTL of negative answers. It is short, so that a name that was withdrawn, or was asked for too early, resolves
/// again soon.
const NEGATIVE_TTL: u32 = 10;
const MAX_CNAMES: usize = 8;

pub(super) struct Tree {
    pub(super) name_servers: RecordSet,
    /// The record sets, by the host or delegation that they belong to.
    pub(super) sets: Sets,
    /// The same record sets, by their own name.
    pub(super) nodes: HashMap<String, Node>,
    pub(super) serial: u32,
}

/// A name that exists. An empty non-terminal has no sets of its own.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Node {
    sets: Vec<RecordSet>,
    /// How many sets are at or below the name. The apex counts only its own.
    users: usize,
}

impl Tree {
    pub(super) fn new(name_servers: RecordSet) -> Self {
        // Serial numbers wrap around (RFC 1982), so the first one can be the low bits of the clock.
        let serial = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as u32;
        let mut tree = Self { name_servers: name_servers.clone(), sets: Sets::new(), nodes: HashMap::new(), serial };
        tree.add(&name_servers);
        tree
    }

    /// Replaces the sets of these hosts and delegations. One that is given no sets is removed.
    pub(super) fn update(&mut self, name_servers: RecordSet, mut changes: Sets) {
        changes.retain(|owner, sets| self.sets.get(owner).map_or(&[][..], Vec::as_slice) != *sets);
        if changes.is_empty() && self.name_servers == name_servers {
            return;
        }
        self.serial = self.serial.wrapping_add(1);
        self.add(&name_servers);
        let old = std::mem::replace(&mut self.name_servers, name_servers);
        self.remove(&old);
        for (owner, sets) in changes {
            for old in self.sets.remove(&owner).unwrap_or_default() {
                self.remove(&old);
            }
            for set in &sets {
                self.add(set);
            }
            if !sets.is_empty() {
                self.sets.insert(owner, sets);
            }
        }
    }

    /// A set's own name, and the names above it that lie below the apex.
    fn names_needed_by<'a>(&self, set: &'a RecordSet) -> impl Iterator<Item = &'a str> + use<'a> {
        let (name, apex_length) = (set.key.name.as_str(), self.domain().len());
        [name].into_iter().chain(name::suffixes(name).skip(1).take_while(move |parent| parent.len() > apex_length))
    }

    fn add(&mut self, set: &RecordSet) {
        for name in self.names_needed_by(set) {
            self.nodes.entry(name.to_owned()).or_default().users += 1;
        }
        self.nodes.entry(set.key.name.clone()).or_default().sets.push(set.clone());
    }

    fn remove(&mut self, set: &RecordSet) {
        if let Some(node) = self.nodes.get_mut(&set.key.name)
            && let Some(position) = node.sets.iter().position(|other| other == set)
        {
            node.sets.remove(position);
        }
        for name in self.names_needed_by(set) {
            match self.nodes.get_mut(name) {
                Some(node) if node.users > 1 => node.users -= 1,
                _ => {
                    self.nodes.remove(name);
                }
            }
        }
    }

    fn soa(&self) -> Record {
        let domain = self.domain();
        let primary = wire_name(self.name_servers.values.first().map_or(domain, String::as_str));
        let contact = wire_name(&format!("hostmaster.{domain}"));
        let soa = SOA::new(primary, contact, self.serial, 3600, 600, 1_209_600, NEGATIVE_TTL);
        Record::from_rdata(wire_name(domain), NEGATIVE_TTL, RData::SOA(soa))
    }

    fn sets_at(&self, name: &str) -> Option<&[RecordSet]> {
        self.nodes.get(name).map(|node| node.sets.as_slice())
    }

    fn domain(&self) -> &str {
        &self.name_servers.key.name
    }

    /// Fills in `response`. A CNAME is followed if `is_in_zone` says that this zone serves its target.
    pub(super) fn answer<'a>(
        &'a self,
        (mut owner, mut name): (Name, &'a str),
        kind: RecordType,
        is_in_zone: impl Fn(&str) -> bool,
        response: &mut Message,
    ) {
        let mut visited = Vec::new();
        loop {
            // The parent zone answers a DS query for a delegated name (RFC 4035, section 3.1.4.1).
            if let Some(delegation) =
                self.delegation(name).filter(|delegation| kind != RecordType::DS || delegation.key.name != name)
            {
                response.authorities = records(&wire_name(&delegation.key.name), delegation);
                return;
            }
            response.metadata.authoritative = true;
            let Some(node) = self.node(name) else {
                response.metadata.response_code = ResponseCode::NXDomain;
                break;
            };
            if name == self.domain() && matches!(kind, RecordType::SOA | RecordType::ANY) {
                response.answers.push(self.soa());
                return;
            }
            // A query for ANY may be answered with a single type (RFC 8482).
            let kind = match node.first() {
                Some(first) if kind == RecordType::ANY => wire_type(&first.key.kind),
                _ => kind,
            };
            let Some(set) = choose_by_weight(node, kind) else { break };
            let mut found = records(&owner, set);
            fastrand::shuffle(&mut found);
            response.answers.extend(found);
            if set.key.kind == Type::Ns {
                response.additionals = self.glue(set);
            }

            visited.push(name);
            let follows_cname = set.key.kind == Type::Cname && kind != RecordType::CNAME && visited.len() < MAX_CNAMES;
            match set.values.first() {
                Some(target) if follows_cname && !visited.contains(&target.as_str()) && is_in_zone(target) => {
                    (owner, name) = (wire_name(target), target);
                }
                _ => return,
            }
        }
        response.authorities.push(self.soa());
    }

    /// The addresses that this zone has for these name servers.
    fn glue(&self, name_servers: &RecordSet) -> Vec<Record> {
        let sets = name_servers.values.iter().filter_map(|server| self.sets_at(server)).flatten();
        let addresses = sets.filter(|set| matches!(set.key.kind, Type::A | Type::Aaaa));
        addresses.flat_map(|set| records(&wire_name(&set.key.name), set)).collect()
    }

    /// The highest delegation at or above `name`.
    fn delegation(&self, name: &str) -> Option<&RecordSet> {
        let below_apex = name::suffixes(name).take_while(|suffix| suffix.len() > self.domain().len());
        below_apex.filter_map(|suffix| self.sets_at(suffix)?.iter().find(|set| set.key.kind == Type::Ns)).last()
    }

    /// The record sets at `name`, or those of the wildcard that covers it. A wildcard applies only directly below the
    /// closest name that exists (RFC 4592).
    fn node(&self, name: &str) -> Option<&[RecordSet]> {
        self.sets_at(name).or_else(|| {
            let encloser = name::suffixes(name).find(|suffix| self.nodes.contains_key(*suffix))?;
            self.sets_at(&format!("*.{encloser}"))
        })
    }
}

/// Picks one record set of this type, or a CNAME, at random by weight. Answering with all of the sets would defeat the
/// weights, because resolvers reorder the records that they cache.
fn choose_by_weight(node: &[RecordSet], kind: RecordType) -> Option<&RecordSet> {
    let weight = |set: &RecordSet| match set.routing {
        Routing::Weighted(weight) => u32::from(weight),
        _ => 1,
    };
    let candidates = node.iter().filter(|set| set.key.kind == Type::Cname || wire_type(&set.key.kind) == kind);
    let mut left = fastrand::u32(..candidates.clone().map(weight).sum::<u32>().max(1));
    for set in candidates {
        if left < weight(set) {
            return Some(set);
        }
        left -= weight(set);
    }
    None
}
