//! The records of one zone, and the look-up algorithm of RFC 1034, section 4.3.2.

use std::collections::{BTreeMap, HashMap};
use std::time::SystemTime;

use hickory_proto::op::{Message, ResponseCode};
use hickory_proto::rr::rdata::SOA;
use hickory_proto::rr::{Name, RData, Record, RecordType};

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
    pub(super) sets: BTreeMap<String, Vec<RecordSet>>,
    /// The same record sets, by their own name. An empty non-terminal has an empty entry.
    nodes: HashMap<String, Vec<RecordSet>>,
    serial: u32,
    soa: Record,
}

impl Tree {
    pub(super) fn new(name_servers: RecordSet, sets: BTreeMap<String, Vec<RecordSet>>, old: Option<&Self>) -> Self {
        let domain = &name_servers.key.name;
        let mut nodes = HashMap::<_, Vec<_>>::new();
        for set in sets.values().flatten().chain([&name_servers]) {
            nodes.entry(set.key.name.clone()).or_default().push(set.clone());
            for parent in name::suffixes(&set.key.name).skip(1).take_while(|parent| parent.len() > domain.len()) {
                nodes.entry(parent.to_owned()).or_default();
            }
        }
        // Serial numbers wrap around (RFC 1982), so the first one can be the low bits of the clock.
        let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as u32;
        let serial = old.map_or_else(now, |old| old.serial.wrapping_add(1));
        let primary = wire_name(name_servers.values.first().unwrap_or(domain));
        let contact = wire_name(&format!("hostmaster.{domain}"));
        let soa = SOA::new(primary, contact, serial, 3600, 600, 1_209_600, NEGATIVE_TTL);
        let soa = Record::from_rdata(wire_name(domain), NEGATIVE_TTL, RData::SOA(soa));
        Self { name_servers, sets, nodes, serial, soa }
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
                response.answers.push(self.soa.clone());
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
        response.authorities.push(self.soa.clone());
    }

    /// The addresses that this zone has for these name servers.
    fn glue(&self, name_servers: &RecordSet) -> Vec<Record> {
        let sets = name_servers.values.iter().filter_map(|server| self.nodes.get(server)).flatten();
        let addresses = sets.filter(|set| matches!(set.key.kind, Type::A | Type::Aaaa));
        addresses.flat_map(|set| records(&wire_name(&set.key.name), set)).collect()
    }

    /// The highest delegation at or above `name`.
    fn delegation(&self, name: &str) -> Option<&RecordSet> {
        let below_apex = name::suffixes(name).take_while(|suffix| suffix.len() > self.domain().len());
        below_apex.filter_map(|suffix| self.nodes.get(suffix)?.iter().find(|set| set.key.kind == Type::Ns)).last()
    }

    /// The record sets at `name`, or those of the wildcard that covers it. A wildcard applies only directly below the
    /// closest name that exists (RFC 4592).
    fn node(&self, name: &str) -> Option<&Vec<RecordSet>> {
        self.nodes.get(name).or_else(|| {
            let encloser = name::suffixes(name).find(|suffix| self.nodes.contains_key(*suffix))?;
            self.nodes.get(&format!("*.{encloser}"))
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
