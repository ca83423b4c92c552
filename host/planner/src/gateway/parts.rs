//! A gateway as a whole: the Gateway, then its ListenerSets by precedence. A later part never displaces an earlier one.

use std::collections::HashSet;
use std::sync::Arc;

use pilotage_crds::{Kind, names};
use serde_json::Value;

use super::admission::MAX_LISTENERS;
use super::conflicts::{Taken, refusals, refusals_unless};
use super::{Applicant, Domains, Fault, Gateway, Grant, Resolver};
use crate::catalog::Inputs;
use crate::meta::{items, json_size};
use crate::source::Lookup;
use crate::text::some_of;

/// What a set takes of a Delivery besides its listeners and its metadata: its grant, and the marks on both.
const SET_BYTES: usize = 600;
/// What a Secret takes besides its name, which stands in the listener, the Secret, its mark and its grant.
const SECRET_BYTES: usize = 260;

/// A listener that takes more than this, with its set's metadata, is the first to go when room runs out.
const BLOATED_BYTES: usize = 4096;

/// The Gateway, or one of its sets.
pub(crate) struct Part {
    pub(crate) object: Arc<Gateway>,
    pub(crate) grants: Vec<Grant>,
    /// Why the whole of a set is refused.
    pub(crate) refusal: Option<Fault>,
    /// For each listener, why it is refused.
    pub(crate) refusals: Vec<Option<Fault>>,
    /// The place of its first listener among all of the gateway's.
    pub(crate) offset: usize,
}

impl Part {
    pub(crate) const NOT_ALLOWED: &str = "NotAllowed";

    /// `incumbents` are the names of the listeners that some cluster has. They keep their room, whoever else grows.
    pub(crate) fn all(inputs: &Inputs, merges: bool, incumbents: impl FnOnce() -> HashSet<String>) -> Vec<Self> {
        let (gateway, settings) = (&inputs.gateway, &inputs.settings);
        let own = Self {
            object: gateway.clone(),
            grants: inputs.grants.clone(),
            refusal: None,
            refusals: refusals(gateway.spec()),
            offset: 0,
        };
        if inputs.sets.is_empty() {
            return vec![own];
        }
        let mut taken = Taken::default();
        let accepted = gateway.listeners().iter().zip(&own.refusals).filter(|(_, refusal)| refusal.is_none());
        let count = accepted.map(|(listener, _)| taken.add(&gateway.id, listener)).count();
        let mut doorman = Doorman {
            taken,
            // One that cannot be read holds the gateway, so nothing comes of what is let in meanwhile.
            domains: Domains::of(gateway).unwrap_or_default(),
            names: gateway.listeners().iter().filter_map(|listener| listener["name"].as_str()).collect(),
        };
        let mut offset = own.refusals.len();
        let judge = |applicant| {
            let part = doorman.judge(applicant, offset);
            offset += part.refusals.len();
            part
        };
        let mut sets: Vec<Self> = inputs.sets.iter().map(judge).collect();
        let room = Room {
            places: if merges { MAX_LISTENERS.saturating_sub(count) } else { settings.max_set_listeners },
            // The rest is for attached policies, and for what transforms add.
            bytes: (settings.max_delivery_bytes / 16 * 13).saturating_sub(json_size(&gateway.variable)),
            merges,
        };
        room.share(&mut sets, &incumbents());
        [own].into_iter().chain(sets).collect()
    }

    pub(crate) fn resolver<'a>(&'a self, lookup: &'a Lookup<'a>) -> Resolver<'a> {
        Resolver::new(&self.object.id, &self.grants, lookup)
    }

    /// What one of its listeners is called among all of the gateway's.
    pub(crate) fn name_of(&self, listener: &Value) -> String {
        name_of(&self.object, listener)
    }

    pub(crate) fn not_allowed() -> Fault {
        let message =
            "the Gateway's spec.allowedListeners does not let in the ListenerSets of this namespace; ask its owner";
        Fault::new(Self::NOT_ALLOWED, "spec.parentRef", message)
    }
}

fn name_of(object: &Gateway, listener: &Value) -> String {
    let name = listener["name"].as_str().unwrap_or_default();
    if object.id.kind == Kind::ListenerSet { names::set_listener(object.key(), name) } else { name.to_owned() }
}

/// What the parts so far have left for the next.
struct Doorman<'a> {
    taken: Taken<'a>,
    domains: Domains<'a>,
    /// Those of the Gateway's own listeners.
    names: HashSet<&'a str>,
}

impl<'a> Doorman<'a> {
    fn judge(&mut self, applicant: &'a Applicant, offset: usize) -> Part {
        let set = &*applicant.set.object;
        let invalid = set.refusal().map(|problem| Fault::new("Invalid", &problem.field, &problem.message));
        let refusal = (!applicant.is_allowed).then(Part::not_allowed).or(invalid);
        let refusals = match &refusal {
            Some(fault) => vec![Some(fault.clone()); set.listeners().len()],
            None => refusals_unless(set.spec(), |index, listener| self.bar(set, index, listener)),
        };
        let accepted = set.listeners().iter().zip(&refusals).filter(|(_, refusal)| refusal.is_none());
        accepted.for_each(|(listener, _)| self.taken.add(&set.id, listener));
        Part { object: applicant.set.object.clone(), grants: applicant.grants.clone(), refusal, refusals, offset }
    }

    fn bar(&self, set: &Gateway, index: usize, listener: &Value) -> Option<Fault> {
        let field = |name: &str| format!("spec.listeners[{index}].{name}");
        if let Some(domains) = self.domains.refuses(&set.key().namespace, listener["hostname"].as_str()) {
            let allowed = if domains.is_empty() {
                "no hostname".to_owned()
            } else {
                format!("only hostnames within {}", some_of(domains))
            };
            let message =
                format!("the Gateway's owner lets this namespace claim {allowed} ({})", names::LISTENER_DOMAINS);
            return Some(Fault::new(Fault::HOSTNAME_NOT_PERMITTED, field("hostname"), message));
        }
        if self.names.contains(&*name_of(set, listener)) {
            let message =
                "with its set's name and namespace, this is the name of one of the Gateway's listeners; rename it";
            return Some(Fault::new("UnsupportedValue", field("name"), message));
        }
        self.taken.conflict(&set.id, index, listener)
    }
}

/// What a gateway has left for the listeners of its sets.
struct Room {
    places: usize,
    bytes: usize,
    merges: bool,
}

impl Room {
    fn share(mut self, sets: &mut [Part], incumbents: &HashSet<String>) {
        let mut overheads: Vec<_> =
            sets.iter().map(|set| SET_BYTES + json_size(&set.object.variable["metadata"])).collect();
        let mut queue = Vec::new();
        for (position, set) in sets.iter().enumerate() {
            for (index, listener) in
                set.object.listeners().iter().enumerate().filter(|(it, _)| set.refusals[*it].is_none())
            {
                let is_bloated = overheads[position] + estimate(listener) > BLOATED_BYTES;
                queue.push((!incumbents.contains(&set.name_of(listener)), is_bloated, position, index));
            }
        }
        queue.sort_unstable();
        for (.., position, index) in queue {
            let Part { object, refusals, .. } = &mut sets[position];
            let listener = &object.listeners()[index];
            match self.take(overheads[position] + estimate(listener), index, listener) {
                Ok(()) => overheads[position] = 0,
                Err(fault) => refusals[index] = Some(fault),
            }
        }
    }

    fn take(&mut self, bytes: usize, index: usize, listener: &Value) -> Result<(), Fault> {
        let limit = match (self.places.checked_sub(1), self.bytes.checked_sub(bytes)) {
            (Some(places), Some(bytes)) => {
                (self.places, self.bytes) = (places, bytes);
                return Ok(());
            }
            (None, _) if self.merges => {
                format!("its class merges sets into the Gateway, which holds {MAX_LISTENERS} listeners")
            }
            (None, _) => "its sets have all the listeners that --max-set-listeners allows".to_owned(),
            (Some(_), None) => "its Delivery is full (--max-delivery-bytes)".to_owned(),
        };
        let name = listener["name"].as_str().unwrap_or_default();
        let message = format!("the gateway has no room for the listener {name}: {limit}; use another Gateway");
        Err(Fault::new("TooManyListeners", format!("spec.listeners[{index}]"), message))
    }
}

/// About how much of a Delivery a listener takes, with the Secrets that it names or will be issued.
fn estimate(listener: &Value) -> usize {
    let host = listener["hostname"].as_str().map_or(0, str::len);
    let named: usize =
        items(&listener["tls"]["certificateRefs"]).iter().map(|it| SECRET_BYTES + 2 * json_size(it)).sum();
    let terminates = listener["protocol"] == "HTTPS" || listener["tls"]["mode"] == "Terminate";
    json_size(listener) + if terminates { named.max(SECRET_BYTES + 5 * host) } else { 0 }
}
