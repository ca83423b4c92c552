//! Applies the objects of all Deliveries, kind by kind, and keeps an object back until its dependencies are applied.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use futures::future::join_all;
use pilotage_client::Update;
use pilotage_crds::{Key, Kind, ObjectId};

use super::apply::Applier;
use super::backends::{BackendState, Backends};
use super::cache::{Cache, Watch};
use super::claims::{Claim, Claims, collect_claims};
use super::ownership::Marks;
use super::parsed::ParsedDelivery;
use crate::apply_result::ApplyResult;
use crate::cluster_api::{ClusterApi, MAX_CONCURRENT_WRITES};
use crate::kinds;
use crate::references::{needed_services, parents_of, referenced_by};

/// For the name of each Delivery that is not virtual, the results of its objects, in the Delivery's order.
pub(crate) type ApplyResults = BTreeMap<String, Vec<ApplyResult>>;

/// Objects above this weight are written one at a time, because a write keeps several parsed copies in memory.
const LARGE_OBJECT_BYTES: usize = 64 << 10;

const GATEWAY: usize = ParsedDelivery::GATEWAY_INDEX;

/// The state of one pass.
struct ApplyPass<'a> {
    cache: &'a Cache,
    marks: &'a Marks,
    backends: &'a Backends,
    claims: &'a BTreeMap<&'a ObjectId, Claims<'a>>,
    /// The Secrets of Limitadors that do not exist. A cluster that cannot use Redis does not get its password.
    unused_redis_secrets: BTreeSet<ObjectId>,
    /// The Gateways that do not exist yet and that come with AuthPolicies.
    new_gateways_with_auth: BTreeSet<&'a ObjectId>,
    /// The results so far.
    results: HashMap<&'a ObjectId, ApplyResult>,
}

pub(super) async fn apply_all(
    cache: &mut Cache,
    applier: &mut Applier<impl ClusterApi>,
    marks: &Marks,
    backends: &Backends,
) -> ApplyResults {
    let claims = collect_claims(cache);
    applier.retain(|id| claims.contains_key(id));
    let mut pass = ApplyPass::new(cache, marks, backends, &claims);
    pass.find_new_gateways_with_auth(applier).await;

    let mut written = Vec::new();
    for &kind in &cache.kinds {
        let (large, small): (Vec<_>, Vec<_>) = pass
            .ready_objects(kind, applier)
            .await
            .into_iter()
            .partition(|id| claims[id].winner().object.weight() > LARGE_OBJECT_BYTES);
        for batch in small.chunks(MAX_CONCURRENT_WRITES).chain(large.chunks(1)) {
            let attempts = batch.iter().map(|id| applier.attempt(id, &claims[id], cache.objects.get(id), marks));
            for (attempt, id) in join_all(attempts).await.into_iter().zip(batch) {
                let (result, stored) = applier.record(id, attempt);
                pass.results.insert(id, result);
                if let Some(stored) = stored {
                    written.push((kind, stored));
                }
            }
        }
    }

    let results = pass.results_by_delivery();
    for (kind, object) in written {
        cache.observe(Watch::Cluster(kind), Update::Written(object.unpack()));
    }
    results
}

impl<'a> ApplyPass<'a> {
    fn new(
        cache: &'a Cache,
        marks: &'a Marks,
        backends: &'a Backends,
        claims: &'a BTreeMap<&'a ObjectId, Claims<'a>>,
    ) -> Self {
        let mut unused_redis_secrets = BTreeSet::new();
        for (id, claims) in claims {
            if id.kind == Kind::Limitador && !cache.objects.contains_key(id) {
                unused_redis_secrets.extend(referenced_by(&claims.winner().object.unpack()));
            }
        }
        let (new_gateways_with_auth, results) = (BTreeSet::new(), HashMap::new());
        Self { cache, marks, backends, claims, unused_redis_secrets, new_gateways_with_auth, results }
    }

    /// AuthPolicies are applied ahead of a new Gateway, so the agent must first know that no one else's Gateway has
    /// that name. The cache cannot tell, because it has only labelled objects.
    async fn find_new_gateways_with_auth(&mut self, applier: &Applier<impl ClusterApi>) {
        for (&id, claims) in self.claims {
            let is_uncached_gateway = id.kind == Kind::Gateway && !self.cache.objects.contains_key(id);
            let objects = claims.winner().delivery.objects();
            if !is_uncached_gateway || !objects.iter().any(|object| object.is(Kind::AuthPolicy)) {
                continue;
            }
            match applier.exists(id).await {
                Ok(true) => {}
                Ok(false) => {
                    self.new_gateways_with_auth.insert(id);
                }
                Err(error) => {
                    self.results.insert(id, ApplyResult::refused(id.kind, error.to_string()));
                }
            }
        }
    }

    /// Returns the objects of this kind that may be applied now, and records why the others may not.
    async fn ready_objects(&mut self, kind: Kind, applier: &Applier<impl ClusterApi>) -> Vec<&'a ObjectId> {
        let (mut ready, mut refusals) = (Vec::new(), HashMap::new());
        for (&id, claims) in self.claims.iter().filter(|(id, _)| id.kind == kind) {
            if let Some(result) = self.blocked_by(id, claims) {
                self.results.insert(id, result);
            } else if let Some(result) = self.missing_backend(id, claims.winner()) {
                // A tenant must not learn which Services there are in a namespace that is closed to it.
                let key = (&id.key.namespace, claims.winner().tenant());
                if let Entry::Vacant(unknown) = refusals.entry(key) {
                    let refusal = applier.closed_namespace(id, claims.winner()).await;
                    unknown.insert(refusal.unwrap_or_else(|error| Some(ApplyResult::pending(error.to_string()))));
                }
                self.results.insert(id, refusals[&key].clone().unwrap_or(result));
            } else {
                claims.merge_parents(|claim| {
                    self.may_attach(kind, claim.delivery) && self.unmet_dependency(claim).is_none()
                });
                ready.push(id);
            }
        }
        ready
    }

    fn results_by_delivery(&self) -> ApplyResults {
        let mut results = ApplyResults::new();
        for (name, delivery) in self.cache.deliveries.iter().filter(|(_, delivery)| !delivery.is_virtual()) {
            let of_objects = (0..delivery.entries.len()).map(|index| self.result(delivery, index));
            results.insert(name.clone(), of_objects.collect());
        }
        results
    }

    /// Returns the result so far of the Delivery's object at `index`.
    fn result(&self, delivery: &ParsedDelivery, index: usize) -> ApplyResult {
        let Some(id) = &delivery.entries[index].id else {
            return ApplyResult::failed(
                "this agent does not apply that kind; register the cluster again, with --attached-kind",
            );
        };
        let (claims, object) = (&self.claims[id], &delivery.objects()[index]);
        if !claims.satisfies(object) {
            if claims.is_same_route(object) {
                let other = claims.winner().delivery.gateway_key();
                return ApplyResult::conflict(format!("the cluster has the version that the Gateway {other} delivers"));
            }
            return ApplyResult::owned_by_other_gateway();
        }
        self.results.get(id).cloned().unwrap_or_else(|| ApplyResult::pending("its turn has not come"))
    }

    /// Returns the result to report for an object that must not be tried in this pass.
    fn blocked_by(&self, id: &ObjectId, claims: &Claims<'_>) -> Option<ApplyResult> {
        let delivery = claims.winner().delivery;
        let is_limitador = id.kind == Kind::Limitador;
        if is_limitador && !self.cache.objects.contains_key(id) {
            return Some(ApplyResult::failed(
                "the agent finds no such Limitador; install Kuadrant, or name its Limitador with the hub's --limitador",
            ));
        }
        if self.unused_redis_secrets.contains(id) {
            return Some(ApplyResult::pending("it waits for its Limitador"));
        }
        if let Some(result) = self.results.get(id) {
            return Some(result.clone());
        }
        // ListenerSets and policies attach to a Gateway by its name, so they must not meet someone else's Gateway.
        let attaches_to_gateway = !is_limitador && !kinds::is_core(id.kind);
        let may_attach = |claim: &Claim<'_>| claims.satisfies(claim.object) && self.may_attach(id.kind, claim.delivery);
        if attaches_to_gateway && !claims.iter().any(may_attach) {
            return waiting_for(delivery, GATEWAY);
        }
        if self.new_gateways_with_auth.contains(id)
            && let Some(result) = self.missing_auth_policy(delivery)
        {
            return Some(result);
        }
        self.unmet_dependency(claims.winner()).or_else(|| self.would_detach(id, claims))
    }

    /// Keeps a route of several gateways as it is while one that it is attached to has an unmet dependency. Writing it
    /// without that gateway's parents would take that gateway's traffic away.
    fn would_detach(&self, id: &ObjectId, claims: &Claims<'_>) -> Option<ApplyResult> {
        let others = claims.iter().skip(1).filter(|claim| claims.is_same_route(claim.object));
        others.filter_map(|claim| Some((claim, self.unmet_dependency(claim)?))).find_map(|(claim, result)| {
            let attached: BTreeSet<ObjectId> = parents_of(&self.cache.objects.get(id)?.unpack()).collect();
            parents_of(&claim.object.unpack()).any(|parent| attached.contains(&parent)).then_some(result)
        })
    }

    fn unmet_dependency(&self, claim: &Claim<'_>) -> Option<ApplyResult> {
        // A Gateway can use a Secret that someone else has made, but these kinds need the very objects that were delivered.
        let is_strict = claim.object.is(Kind::Limitador) || claim.object.is_route();
        let is_unmet = |dependency: &&usize| {
            let result = self.result(claim.delivery, **dependency);
            result.blocks_dependents || (is_strict && !result.is_applied())
        };
        waiting_for(claim.delivery, *claim.delivery.entries[claim.index].dependencies.iter().find(is_unmet)?)
    }

    /// Keeps back a new route if none of its Services exists, and an edit if it adds a missing Service. Either would
    /// turn working requests into errors.
    fn missing_backend(&self, id: &ObjectId, claim: &Claim<'_>) -> Option<ApplyResult> {
        let services = &claim.delivery.entries[claim.index].services;
        let is_absent =
            |service: &&Key| matches!(self.backends.state(service), BackendState::Missing | BackendState::Unknown);
        let mut absent = services.iter().filter(is_absent).peekable();
        let first = *absent.peek()?;
        let service = match self.cache.objects.get(id) {
            Some(current) => {
                let named = needed_services(&current.unpack());
                absent.find(|service| !named.contains(*service))?
            }
            None => Some(first).filter(|_| absent.count() == services.len())?,
        };
        Some(match self.backends.state(service) {
            BackendState::Missing => ApplyResult::missing_backend(service),
            _ => ApplyResult::pending(format!("the agent has yet to find the Service {service}")),
        })
    }

    /// Whether an object of this kind would attach to the Delivery's own Gateway.
    fn may_attach(&self, kind: Kind, delivery: &ParsedDelivery) -> bool {
        (kind == Kind::AuthPolicy && self.will_create_gateway(delivery))
            || self.result(delivery, GATEWAY).is_applied()
            || self.cache.applied_object(self.marks, delivery, GATEWAY).is_some()
    }

    /// Whether this Delivery's Gateway will be created once its AuthPolicies are applied.
    fn will_create_gateway(&self, delivery: &ParsedDelivery) -> bool {
        let Some(gateway) = &delivery.entries[GATEWAY].id else { return false };
        self.new_gateways_with_auth.contains(gateway) && std::ptr::eq(self.claims[gateway].winner().delivery, delivery)
    }

    /// Returns the result for a new Gateway that lacks one of its AuthPolicies. Only the policies from the Gateway's
    /// own namespace on the hub count, so that another namespace cannot keep the Gateway from being created.
    fn missing_auth_policy(&self, delivery: &ParsedDelivery) -> Option<ApplyResult> {
        let namespace = &delivery.resource.spec.gateway.namespace;
        for (index, object) in delivery.objects().iter().enumerate() {
            if !object.is(Kind::AuthPolicy) || object.source().is_none_or(|source| source.namespace != *namespace) {
                continue;
            }
            let result = self.result(delivery, index);
            if !result.is_applied() {
                let policy = &delivery.entries[index].key;
                let message = format!("it is not made without its AuthPolicy {policy}: {}", result.message);
                return Some(ApplyResult::not_applied(result.state, message));
            }
        }
        None
    }
}

fn waiting_for(delivery: &ParsedDelivery, index: usize) -> Option<ApplyResult> {
    let dependency = delivery.entries[index].id.as_ref()?;
    Some(ApplyResult::pending(format!("it waits for {dependency}")))
}
