//! One zone's names, and the look-up of RFC 1034, section 4.3.2.

use std::collections::{BTreeMap, HashMap};
use std::time::SystemTime;

use hickory_proto::op::{Message, ResponseCode};
use hickory_proto::rr::rdata::SOA;
use hickory_proto::rr::{Name, RData, Record, RecordType};

use crate::name;
use crate::record::{RecordSet, Routing, Type};
use crate::wire::{records, wire_name, wire_type};

/// Short, so that a name that was withdrawn or asked for too early comes back soon.
const NEGATIVE_TTL: u32 = 10;
const MAX_CNAMES: usize = 8;

pub(super) struct Tree {
    pub(super) name_servers: RecordSet,
    /// By the host or delegation that they are for.
    pub(super) sets: BTreeMap<String, Vec<RecordSet>>,
    /// By their own name. An empty non-terminal has an empty entry.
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
        // Serials wrap (RFC 1982), so the clock's low bits will do for the first.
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

    /// Fills in `response`. CNAMEs are followed for as long as `is_here` says that this zone has their target.
    pub(super) fn answer<'a>(
        &'a self,
        (mut owner, mut name): (Name, &'a str),
        kind: RecordType,
        is_here: impl Fn(&str) -> bool,
        response: &mut Message,
    ) {
        let mut visited = Vec::new();
        loop {
            // The parent's side of a cut answers for DS (RFC 4035, section 3.1.4.1).
            if let Some(cut) = self.cut(name).filter(|cut| kind != RecordType::DS || cut.key.name != name) {
                response.authorities = records(&wire_name(&cut.key.name), cut);
                return;
            }
            response.metadata.authoritative = true;
            let Some(node) = self.node(name) else {
                response.metadata.response_code = ResponseCode::NXDomain;
                break;
            };
            if name == self.domain() && matches!(kind, RecordType::SOA | RecordType::ANY) {
                return response.answers.push(self.soa.clone());
            }
            // One type is answer enough to ANY (RFC 8482).
            let kind = node.first().filter(|_| kind == RecordType::ANY).map_or(kind, |set| wire_type(&set.key.kind));
            let Some(set) = choose(node, kind) else { break };
            let mut found = records(&owner, set);
            fastrand::shuffle(&mut found);
            response.answers.extend(found);
            if set.key.kind == Type::Ns {
                response.additionals = self.glue(set);
            }

            visited.push(name);
            let target = set.values.first().filter(|_| set.key.kind == Type::Cname && kind != RecordType::CNAME);
            match target.filter(|target| visited.len() < MAX_CNAMES && !visited.contains(&target.as_str())) {
                Some(target) if is_here(target) => (owner, name) = (wire_name(target), target),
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
    fn cut(&self, name: &str) -> Option<&RecordSet> {
        let below_apex = name::suffixes(name).take_while(|suffix| suffix.len() > self.domain().len());
        below_apex.filter_map(|suffix| self.nodes.get(suffix)?.iter().find(|set| set.key.kind == Type::Ns)).last()
    }

    /// A wildcard applies only directly below the closest name that exists (RFC 4592).
    fn node(&self, name: &str) -> Option<&Vec<RecordSet>> {
        self.nodes.get(name).or_else(|| {
            let encloser = name::suffixes(name).find(|suffix| self.nodes.contains_key(*suffix))?;
            self.nodes.get(&format!("*.{encloser}"))
        })
    }
}

/// One set of this type, or a CNAME, drawn by weight. Answering with the others too would undo the
/// weights, as resolvers reorder what they cache.
fn choose(node: &[RecordSet], kind: RecordType) -> Option<&RecordSet> {
    let weight = |set: &RecordSet| match set.routing {
        Routing::Weighted(weight) => u32::from(weight),
        _ => 1,
    };
    let mut candidates = node.iter().filter(|set| set.key.kind == Type::Cname || wire_type(&set.key.kind) == kind);
    let mut left = fastrand::u32(..candidates.clone().map(weight).sum::<u32>().max(1));
    candidates.find(|set| left.checked_sub(weight(set)).map(|rest| left = rest).is_none())
}
