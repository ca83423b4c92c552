//! The stage that decides which routes go to the clusters with a gateway, and to which listeners they attach.
//!
//! A route that is refused disturbs no other. If the clusters have an earlier version of it they keep that, unless the
//! route is another namespace's and the Gateway no longer lets it in.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Kind, ObjectId, PackedObject, names};
use pilotage_model::{AllowedNamespaces, Backend, Listener};

use crate::class::delivers_routes;
use crate::gateway::{AllowedDomains, Grant};
use crate::problem::{FieldError, Problem, ProblemExt};
use crate::route::{MAX_PARENTS, Parent, Route, is_open_to_many_hosts, served_hosts};
use crate::stages::context::Context;
use crate::stages::listeners::Listeners;
use crate::stages::sources::ListenerSource;

/// A gateway's routes can have this many times `--max-delivery-bytes` together.
const BUDGET_FACTOR: usize = 4;
/// The most grants for backends in one Delivery.
const MAX_GRANTS: usize = 256;

/// The result of the route stage.
#[derive(Default)]
pub(crate) struct Routes {
    /// Whether the gateway delivers routes. If not, it has none.
    pub(crate) are_delivered: bool,
    /// Sorted by id.
    pub(crate) all: Vec<CheckedRoute>,
    /// The routes that some cluster had when the plan was made.
    pub(crate) delivered: HashSet<ObjectId>,
}

/// One route, with the result of the hub's checks.
pub(crate) struct CheckedRoute {
    pub(crate) route: Arc<Route>,
    /// One for each of the route's parents that is the Gateway or one of its sets.
    pub(crate) parents: Vec<CheckedParent>,
    /// Why this version is not delivered, if that concerns every parent.
    pub(crate) refusal: Option<FieldError>,
    /// Whether the clusters may have the route in any version.
    pub(crate) is_let_in: bool,
}

pub(crate) struct CheckedParent {
    pub(crate) parent: Parent,
    /// The positions, among all the listeners of the gateway, of those that the route attaches to.
    pub(crate) listeners: Result<Vec<usize>, FieldError>,
    /// Whether the clusters' copy has to name each of those listeners. A transform may change a port, and a Gateway that
    /// has merged its sets has more listeners than its own.
    pub(crate) names_each_listener: bool,
}

impl CheckedRoute {
    /// The positions of the listeners that the route attaches to.
    pub(crate) fn listeners(&self) -> impl Iterator<Item = usize> {
        self.parents.iter().flat_map(|parent| parent.listeners.iter().flatten().copied())
    }

    /// Whether this version of the route goes to the clusters.
    pub(crate) fn is_admitted(&self) -> bool {
        self.refusal.is_none() && self.listeners().next().is_some()
    }
}

impl Routes {
    pub(crate) fn get(&self, id: &ObjectId) -> Option<&CheckedRoute> {
        self.all.binary_search_by(|checked| checked.route.id.cmp(id)).ok().map(|index| &self.all[index])
    }

    /// `denied` are the routes that the shared clusters do not get.
    pub(crate) fn problems(&self, denied: &BTreeMap<ObjectId, FieldError>) -> Vec<Problem> {
        let mut problems = Vec::new();
        for CheckedRoute { route, parents, refusal, .. } in &self.all {
            let of_parents = parents.iter().filter_map(|parent| parent.listeners.as_ref().err());
            let errors = refusal.iter().chain(of_parents).chain(denied.get(&route.id));
            problems.extend(errors.map(|error| route.id.error(&error.field, &error.message)));
            problems.extend_from_slice(&route.warnings);
        }
        problems
    }
}

pub(crate) fn admit(context: &Context<'_>, listeners: &Listeners) -> Routes {
    let (inputs, parameters) = (context.inputs, context.parameters.as_ref().ok());
    let annotation = inputs.gateway.annotation(names::ROUTES).and_then(|value| delivers_routes(value).ok());
    // An annotation or a parameter that goes missing must not take the routes away. Only `Ignore` does.
    let setting = annotation.or(parameters.and_then(|parameters| parameters.delivers_routes));
    if !setting.unwrap_or_else(|| context.delivered_objects().any(PackedObject::is_route)) {
        return Routes::default();
    }
    let has_sets = inputs.gateway.spec().listener_set_namespaces() != AllowedNamespaces::None;
    let checker = RouteChecker {
        context,
        listeners,
        sources: listeners.sources.iter().map(|source| (&source.object.id, source)).collect(),
        domains: AllowedDomains::of(&inputs.gateway).unwrap_or_default(),
        merges_sets: has_sets && parameters.is_some_and(|parameters| parameters.merges_sets),
        is_virtual: parameters.is_some_and(|parameters| parameters.ingress_class.is_some()),
    };
    let mut all: Vec<CheckedRoute> = inputs.routes.routes.iter().map(|route| checker.check(route)).collect();
    let distinct: HashSet<&PackedObject> = context.delivered_objects().filter(|object| object.is_route()).collect();
    let delivered = distinct.into_iter().filter_map(PackedObject::original).collect();
    apply_budget(context, &delivered, &mut all);
    Routes { are_delivered: true, all, delivered }
}

/// The grant that lets a route name a backend in another namespace.
pub(crate) fn grant_for<'a>(grants: &'a [Grant], route: &ObjectId, backend: &Backend) -> Result<&'a Grant, FieldError> {
    let opens = |grant: &&Grant| grant.is_for(route) && grant.opens(&backend.group, &backend.kind, &backend.key);
    grants.iter().filter(opens).min().ok_or_else(|| {
        let message = format!(
            "the {} {} is in another namespace; add a ReferenceGrant there for {}s from {}",
            backend.kind, backend.key, route.kind, route.key.namespace
        );
        FieldError::new(FieldError::REF_NOT_PERMITTED, backend.field(), message)
    })
}

struct RouteChecker<'a> {
    context: &'a Context<'a>,
    listeners: &'a Listeners,
    sources: HashMap<&'a ObjectId, &'a ListenerSource>,
    domains: AllowedDomains<'a>,
    merges_sets: bool,
    is_virtual: bool,
}

impl RouteChecker<'_> {
    fn check(&self, route: &Arc<Route>) -> CheckedRoute {
        let inputs = self.context.inputs;
        let labels = || inputs.routes.labels.get(&route.id.key.namespace).cloned().unwrap_or_default();
        let (mut parents, mut is_let_in) = (Vec::new(), route.id.key.namespace == inputs.gateway.key().namespace);
        for parent in &route.parents {
            let Some(source) = self.sources.get(&parent.id) else { continue };
            let allows = |listener: Listener<'_>| parent.allows(listener, &route.id, labels);
            is_let_in |= source.object.listeners().any(allows);
            parents.push(CheckedParent {
                parent: parent.clone(),
                listeners: self.attach(route, parent, source, allows),
                names_each_listener: parent.port.is_some() || parent.listener.is_some() || self.merges_sets,
            });
        }
        let references = parents.iter().map(|checked| match &checked.listeners {
            Ok(listeners) if checked.names_each_listener => listeners.len(),
            listeners => listeners.is_ok().into(),
        });
        let refusal = if self.is_virtual {
            let message = "the gateway is virtual, so its clusters have no Gateway to attach to";
            Some(FieldError::new("UnsupportedValue", "spec.parentRefs", message))
        } else if references.sum::<usize>() > MAX_PARENTS {
            let message =
                format!("select more than {MAX_PARENTS} listeners by port or among merged ones; split the route");
            Some(FieldError::new("LimitExceeded", "spec.parentRefs", message))
        } else {
            let is_forbidden = |backend| grant_for(&inputs.routes.grants, &route.id, backend).err();
            route.refusal.clone().or_else(|| route.foreign_backends.iter().find_map(is_forbidden))
        };
        CheckedRoute { route: route.clone(), parents, refusal, is_let_in }
    }

    /// Applies Gateway API's rules of attachment, in the order that decides which reason a route is given.
    fn attach(
        &self,
        route: &Route,
        parent: &Parent,
        source: &ListenerSource,
        allows: impl Fn(Listener<'_>) -> bool,
    ) -> Result<Vec<usize>, FieldError> {
        let checked = self.listeners.of_source(source);
        let mut listeners: Vec<(usize, Listener<'_>)> = source.object.listeners().enumerate().collect();
        listeners.retain(|(index, listener)| {
            let is_usable = checked.get(*index).is_some_and(|checked| checked.is_accepted());
            is_usable && parent.selects(*listener)
        });
        if listeners.is_empty() {
            let message = format!("{} has no valid listener that fits its sectionName and port", parent.id);
            return Err(FieldError::new("NoMatchingParent", parent.field(), message));
        }
        listeners.retain(|(_, listener)| allows(*listener));
        if listeners.is_empty() {
            return Err(parent.not_allowed());
        }
        listeners.retain(|(_, listener)| !served_hosts(*listener, &route.hostnames).is_empty());
        if listeners.is_empty() {
            let message = format!("none is a host of the listeners of {} that it may attach to", parent.id);
            return Err(FieldError::new("NoMatchingListenerHostname", "spec.hostnames", message));
        }
        // The hosts of a namespace's own set have been checked already.
        let namespace = &route.id.key.namespace;
        let is_guest = parent.id.kind == Kind::Gateway || parent.id.key.namespace != *namespace;
        for (_, listener) in listeners.iter().filter(|(_, listener)| is_guest && is_open_to_many_hosts(*listener)) {
            let checked = served_hosts(*listener, &route.hostnames)
                .into_iter()
                .try_for_each(|host| self.domains.check(namespace, host));
            checked.map_err(|why| FieldError::new(FieldError::HOSTNAME_NOT_PERMITTED, "spec.hostnames", why))?;
        }
        Ok(listeners.into_iter().map(|(index, _)| source.offset + index).collect())
    }
}

/// The bytes and the grants that some routes have together.
#[derive(Default)]
struct Usage<'a> {
    bytes: usize,
    grants: BTreeSet<&'a Grant>,
}

impl<'a> Usage<'a> {
    fn has_room(&self, route: &Usage<'a>, bytes: usize, grants: usize) -> bool {
        self.bytes + route.bytes <= bytes && self.grants.len() + route.grants.difference(&self.grants).count() <= grants
    }

    fn add(&mut self, route: &Usage<'a>) {
        self.bytes += route.bytes;
        self.grants.extend(&route.grants);
    }
}

/// Refuses the routes for which there is no room. Those that a cluster has go first, so that no new one pushes them out.
fn apply_budget(context: &Context<'_>, delivered: &HashSet<ObjectId>, routes: &mut [CheckedRoute]) {
    let (inputs, own) = (context.inputs, &context.inputs.gateway.key().namespace);
    let budget = inputs.settings.max_delivery_bytes.saturating_mul(BUDGET_FACTOR);

    let mut queue: Vec<&mut CheckedRoute> = routes.iter_mut().filter(|checked| checked.is_admitted()).collect();
    queue.sort_by_cached_key(|CheckedRoute { route, .. }| {
        (!delivered.contains(&route.id), route.id.key.namespace != *own, route.created.unwrap_or(Timestamp::MAX))
    });
    let (mut total, mut by_namespace) = (Usage::default(), HashMap::<String, Usage<'_>>::new());
    for CheckedRoute { route, refusal, .. } in queue {
        let grants = route
            .foreign_backends
            .iter()
            .filter_map(|backend| grant_for(&inputs.routes.grants, &route.id, backend).ok());
        let usage = Usage { bytes: route.object.weight(), grants: grants.collect() };
        let of_namespace = by_namespace.entry(route.id.key.namespace.clone()).or_default();
        let has_share = route.id.key.namespace == *own || of_namespace.has_room(&usage, budget / 4, MAX_GRANTS / 4);
        if has_share && total.has_room(&usage, budget, MAX_GRANTS) {
            total.add(&usage);
            of_namespace.add(&usage);
        } else {
            let message = format!(
                "a gateway's routes can have {budget} bytes together, {BUDGET_FACTOR} times --max-delivery-bytes, and use \
                 {MAX_GRANTS} grants; those of one other namespace can have a quarter of each"
            );
            *refusal = Some(FieldError::new("LimitExceeded", "spec", message));
        }
    }
}
