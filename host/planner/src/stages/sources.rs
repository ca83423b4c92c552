//! The stage that decides which listeners a gateway has: the Gateway's own, and then those of its ListenerSets.
//!
//! A conflict goes to the set that has precedence. When room runs out, the listeners that are already delivered go first.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use pilotage_crds::names::is_from_set;
use pilotage_model::json::json_size;
use pilotage_model::{Listener, ManifestExt};

use crate::catalog::Inputs;
use crate::gateway::{
    AllowedDomains, CandidateSet, DeliveredListener, Gateway, Grant, MAX_LISTENERS, Resolver, UsedPorts,
    listener_refusals, listener_refusals_with,
};
use crate::object_data::Lookup;
use crate::problem::FieldError;
use crate::stages::context::Context;

/// The bytes that a set takes in a Delivery besides its listeners and its metadata: its grant, and the marks on both.
const SET_BYTES: usize = 600;
/// The bytes that a Secret takes in a Delivery besides its name, which is repeated in the listener, the Secret, its
/// mark and its grant.
const SECRET_BYTES: usize = 260;
/// A listener that takes more than this, with its set's metadata, is among the first to be refused in a full Delivery.
const OVERSIZED_BYTES: usize = 4096;

/// An object that gives a gateway listeners: the Gateway itself, or one of its ListenerSets.
pub(crate) struct ListenerSource {
    pub(crate) object: Arc<Gateway>,
    pub(crate) grants: Vec<Grant>,
    /// Why a whole set is refused.
    pub(crate) refusal: Option<FieldError>,
    /// For each listener, why it is refused.
    pub(crate) refusals: Vec<Option<FieldError>>,
    /// The position of the first listener among all the listeners of the gateway.
    pub(crate) offset: usize,
}

impl ListenerSource {
    pub(crate) fn resolver<'a>(&'a self, lookup: &'a Lookup<'a>) -> Resolver<'a> {
        Resolver::new(&self.object.id, &self.grants, lookup)
    }

    /// The positions of the source's listeners among all the listeners of the gateway.
    pub(crate) fn positions(&self) -> Range<usize> {
        self.offset..self.offset + self.refusals.len()
    }

    /// The listeners that are not refused, each with its index in the source.
    pub(crate) fn accepted(&self) -> impl Iterator<Item = (usize, Listener<'_>)> {
        self.object.listeners().enumerate().filter(|(index, _)| self.refusals[*index].is_none())
    }

    /// The refusal of a set whose namespace the Gateway does not allow.
    pub(crate) fn not_allowed() -> FieldError {
        let message =
            "the Gateway's spec.allowedListeners does not let in the ListenerSets of this namespace; ask its owner";
        FieldError::new("NotAllowed", "spec.parentRef", message)
    }
}

/// Returns the Gateway, and then its sets in order of precedence.
pub(crate) fn admit(context: &Context<'_>) -> Vec<ListenerSource> {
    let Inputs { gateway, settings, sets, grants, .. } = context.inputs;
    let refusals = listener_refusals(gateway.spec());
    let own = ListenerSource { object: gateway.clone(), grants: grants.clone(), refusal: None, refusals, offset: 0 };
    if sets.is_empty() {
        return vec![own];
    }

    let mut validator = ListenerSetValidator::new(&own);
    let mut sets: Vec<ListenerSource> = sets.iter().map(|candidate| validator.admit(candidate)).collect();
    let merges = context.parameters.as_ref().is_ok_and(|parameters| parameters.merges_sets);
    let budget = ListenerBudget {
        listeners: if merges {
            MAX_LISTENERS.saturating_sub(own.accepted().count())
        } else {
            settings.max_set_listeners
        },
        // The rest of the Delivery is kept for attached policies, and for what transforms add.
        bytes: (settings.max_delivery_bytes / 16 * 13).saturating_sub(json_size(&gateway.json)),
        merges,
    };
    budget.divide(&mut sets, &delivered_listener_names(context));
    [own].into_iter().chain(sets).collect()
}

fn delivered_listener_names(context: &Context<'_>) -> HashSet<String> {
    // Most clusters share the same packed objects, so each is parsed only once.
    let mut seen = HashSet::new();
    let distinct = context.delivered_objects().filter(|object| seen.insert(object.json().as_ptr()));
    distinct.flat_map(DeliveredListener::all_in).map(|(_, listener)| listener.name).collect()
}

/// Checks each set against the Gateway's rules, and against the listeners that were accepted before it.
struct ListenerSetValidator<'a> {
    used_ports: UsedPorts<'a>,
    domains: AllowedDomains<'a>,
    /// The names of the Gateway's own listeners.
    gateway_names: HashSet<&'a str>,
    /// The Gateway's namespace.
    namespace: &'a str,
    next_offset: usize,
}

impl<'a> ListenerSetValidator<'a> {
    fn new(gateway: &'a ListenerSource) -> Self {
        let mut used_ports = UsedPorts::default();
        for (_, listener) in gateway.accepted() {
            used_ports.add(&gateway.object.id, listener);
        }
        Self {
            used_ports,
            // An invalid annotation holds the gateway, so the sets that this lets in meanwhile reach no cluster.
            domains: AllowedDomains::of(&gateway.object).unwrap_or_default(),
            gateway_names: gateway.object.listeners().map(Listener::name).collect(),
            namespace: &gateway.object.key().namespace,
            next_offset: gateway.positions().end,
        }
    }

    fn admit(&mut self, candidate: &'a CandidateSet) -> ListenerSource {
        let set = &candidate.set.object;
        let refusal = if candidate.is_allowed {
            set.refusal().map(|problem| FieldError::new("Invalid", &problem.field, &problem.message))
        } else {
            Some(ListenerSource::not_allowed())
        };
        let refusals = match &refusal {
            Some(error) => vec![Some(error.clone()); set.listeners().len()],
            None => listener_refusals_with(set.spec(), |index, listener| self.check_listener(set, index, listener)),
        };
        for (listener, _) in set.listeners().zip(&refusals).filter(|(_, refusal)| refusal.is_none()) {
            self.used_ports.add(&set.id, listener);
        }
        let offset = self.next_offset;
        self.next_offset += refusals.len();
        ListenerSource { object: set.clone(), grants: candidate.grants.clone(), refusal, refusals, offset }
    }

    fn check_listener(&self, set: &Gateway, index: usize, listener: Listener<'_>) -> Option<FieldError> {
        let field = |name: &str| format!("spec.listeners[{index}].{name}");
        if let Err(message) = self.domains.check(&set.key().namespace, listener.hostname()) {
            return Some(FieldError::new(FieldError::HOSTNAME_NOT_PERMITTED, field("hostname"), message));
        }
        if self.gateway_names.contains(&*set.qualified_name(listener)) {
            let message =
                "with its set's name and namespace, this is the name of one of the Gateway's listeners; rename it";
            return Some(FieldError::new("UnsupportedValue", field("name"), message));
        }
        // The end of the name is what tells a neighbour's listener from the owner's, in rollouts and in revocations.
        if set.key().namespace != self.namespace && !is_from_set(&set.qualified_name(listener), set.key()) {
            let message = "with its set's name and namespace, this is longer than 253 characters; shorten it";
            return Some(FieldError::new("UnsupportedValue", field("name"), message));
        }
        self.used_ports.conflict(&set.id, index, listener)
    }
}

/// How many more listeners and bytes a gateway's sets can have.
struct ListenerBudget {
    listeners: usize,
    bytes: usize,
    merges: bool,
}

impl ListenerBudget {
    /// Refuses the listeners that do not fit. Those that a cluster already has go first, so that they stay when another
    /// set grows.
    fn divide(mut self, sets: &mut [ListenerSource], already_delivered: &HashSet<String>) {
        // A set's own bytes are charged to the first of its listeners that fits.
        let mut overheads: Vec<usize> =
            sets.iter().map(|set| SET_BYTES + json_size(set.object.json.metadata())).collect();
        let mut queue = Vec::new();
        for (position, set) in sets.iter().enumerate() {
            for (index, listener) in set.accepted() {
                let is_new = !already_delivered.contains(&set.object.qualified_name(listener));
                let is_oversized = overheads[position] + estimate_bytes(listener) > OVERSIZED_BYTES;
                queue.push((is_new, is_oversized, position, index));
            }
        }
        queue.sort_unstable();
        for (.., position, index) in queue {
            let ListenerSource { object, refusals, .. } = &mut sets[position];
            let listener = object.spec().listener(index);
            match self.take(overheads[position] + estimate_bytes(listener), index, listener) {
                Ok(()) => overheads[position] = 0,
                Err(error) => refusals[index] = Some(error),
            }
        }
    }

    fn take(&mut self, bytes: usize, index: usize, listener: Listener<'_>) -> Result<(), FieldError> {
        let limit = match (self.listeners.checked_sub(1), self.bytes.checked_sub(bytes)) {
            (Some(listeners), Some(bytes)) => {
                (self.listeners, self.bytes) = (listeners, bytes);
                return Ok(());
            }
            (None, _) if self.merges => {
                format!("its class merges sets into the Gateway, which holds {MAX_LISTENERS} listeners")
            }
            (None, _) => "its sets have all the listeners that --max-set-listeners allows".to_owned(),
            (Some(_), None) => "its Delivery is full (--max-delivery-bytes)".to_owned(),
        };
        let name = listener.name();
        let message = format!("the gateway has no room for the listener {name}: {limit}; use another Gateway");
        Err(FieldError::new("TooManyListeners", format!("spec.listeners[{index}]"), message))
    }
}

/// Estimates the bytes that a listener takes in a Delivery, with the Secrets that it names or that will be issued.
fn estimate_bytes(listener: Listener<'_>) -> usize {
    if !listener.terminates_tls() {
        return json_size(listener.0);
    }
    let named: usize = listener.certificate_refs().map(|reference| SECRET_BYTES + 2 * json_size(reference.0)).sum();
    let issued = SECRET_BYTES + 5 * listener.hostname().map_or(0, str::len);
    json_size(listener.0) + named.max(issued)
}
