//! What one decision is made from.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use pilotage_crds::{GatewayPlacement, Key, Kind, ObjectId, PolicyKind, Trouble, names};
use pilotage_model::text::{did_you_mean, quote};

use super::reservations::Reservations;
use super::{CandidateRoutes, Catalog};
use crate::attached::Attachment;
use crate::class::{Class, delivers_routes};
use crate::evaluator::PluginState;
use crate::fleet::Fleet;
use crate::gate::RolloutGate;
use crate::gateway::{AllowedDomains, CandidateSet, Gateway, Grant, Resolver};
use crate::hold::Hold;
use crate::policy::Policy;
use crate::problem::{Problem, ProblemExt, field_path};
use crate::settings::Settings;
use crate::zone::TenantZones;

/// Everything that a gateway's plan depends on, except its stored state and the Secrets and ConfigMaps that it names.
/// While the inputs stay equal there is nothing new to decide.
#[derive(Clone, PartialEq)]
pub struct Inputs {
    pub(crate) settings: Arc<Settings>,
    pub(crate) gateway: Arc<Gateway>,
    pub(crate) class: Option<Arc<Class>>,
    pub(crate) fleet: Arc<Fleet>,
    pub(crate) policies: Vec<Arc<Policy>>,
    pub(crate) plugins: BTreeMap<Key, PluginState>,
    pub(crate) grants: Vec<Grant>,
    pub(crate) sets: Vec<CandidateSet>,
    pub(crate) attached: Vec<Attachment>,
    /// These count only for a plan that delivers routes.
    pub(crate) routes: Arc<CandidateRoutes>,
    pub(crate) tenant_zones: TenantZones,
    /// The hosts that other gateways get, each with that gateway.
    pub(crate) claimed: BTreeMap<String, Key>,
    /// The entries of `pilotage.dev/requires` that are not met, each with the kind of policy that it names. A hold
    /// without a kind, such as for an invalid annotation, blocks every hook.
    pub(crate) unmet: Vec<(Option<PolicyKind>, Hold)>,
    /// Whether there are shared clusters that the namespace is not labelled for.
    pub(crate) lacks_tenant_label: bool,
    /// Whether the gateway is still on shared clusters from when its namespace had the label.
    pub(crate) has_lost_tenancy: bool,
    pub(crate) reservations: Reservations,
    /// The stages read the next two fields from the last decision. They are here so that a change makes a new plan.
    pub(crate) gate: RolloutGate,
    pub(crate) replaced: Vec<(String, Trouble)>,
    /// The hosts of the earlier revision that no other gateway has or wants, and that can thus be published again.
    pub(crate) free_hosts: BTreeSet<String>,
    /// A digest of the states in the gateway's status. It counts only for a plan that has read them.
    pub(crate) standings: u64,
}

impl Inputs {
    /// The Secrets and ConfigMaps that a plan is sure to look up. A transform can name more.
    pub fn sources(&self) -> BTreeSet<ObjectId> {
        let class = self.class.as_ref().and_then(|class| class.config_map());
        let params = self.policies.iter().flat_map(|policy| policy.config_maps().cloned());
        permitted(&self.gateway, &self.grants).chain(self.named_by_sets()).chain(class).chain(params).collect()
    }

    /// The Gateway, and then its ListenerSets.
    pub(crate) fn listener_objects(&self) -> impl Iterator<Item = &Arc<Gateway>> {
        [&self.gateway].into_iter().chain(self.sets.iter().map(|candidate| &candidate.set.object))
    }

    /// Whether a Secret is in the Gateway's namespace or named by the Gateway, rather than named only by a ListenerSet.
    pub(crate) fn names_itself(&self, secret: &Key) -> bool {
        secret.namespace == self.gateway.key().namespace
            || permitted(&self.gateway, &self.grants).any(|id| id.key == *secret)
    }

    /// The Secrets that the allowed ListenerSets name and are permitted to use.
    pub(crate) fn named_by_sets(&self) -> impl Iterator<Item = ObjectId> {
        self.sets
            .iter()
            .filter(|candidate| candidate.is_allowed)
            .flat_map(|candidate| permitted(&candidate.set.object, &candidate.grants))
    }
}

fn digest_of_states(placement: &GatewayPlacement) -> u64 {
    let mut hasher = DefaultHasher::new();
    for report in placement.status.iter().flat_map(|status| &status.clusters) {
        (&report.name, report.state as u8, &report.since).hash(&mut hasher);
    }
    hasher.finish()
}

fn permitted<'a>(object: &'a Gateway, grants: &'a [Grant]) -> impl Iterator<Item = ObjectId> + 'a {
    let named = object.references().into_iter().map(|reference| reference.target);
    named.filter(move |target| Resolver::new(&object.id, grants, &|_| None).permits(target))
}

impl Catalog {
    /// The inputs of a gateway, if it is ours.
    ///
    /// ListenerSets and routes that the Gateway does not allow are left out, so that no other namespace can make the hub
    /// plan the gateway again. They get their status without a plan.
    pub fn inputs(&self, key: &Key) -> Option<Inputs> {
        self.inputs_of(key, |is_allowed| is_allowed)
    }

    /// Like [`Self::inputs`], with the sets and routes that the Gateway does not allow too, so that the plan says why.
    pub fn inputs_with_refused(&self, key: &Key) -> Option<Inputs> {
        self.inputs_of(key, |_| true)
    }

    fn inputs_of(&self, key: &Key, includes: impl Fn(bool) -> bool) -> Option<Inputs> {
        if !self.is_ours(key) {
            return None;
        }
        let gateway = self.gateways.get(key)?.item.unpack();
        let policies = self.policies.possibly_targeting(key, &self.settings.hub_namespace);
        let policies: Vec<_> = policies.filter(|policy| self.applies(policy, key)).cloned().collect();
        let plugins = policies.iter().filter_map(|policy| self.plugin_states.get_key_value(policy.plugin()?));
        let shared = self.settings.shared_cluster_namespace();
        let (tenant_zones, has_lost_tenancy) = (self.zones_of_gateway(key), self.has_lost_tenancy(key));
        let sets = self.candidate_sets(key, |candidate| includes(candidate.is_allowed));
        let hosts = gateway.hosts().chain(sets.iter().flat_map(|candidate| candidate.set.object.hosts()));
        let last = self.placements.get(key).map(|last| &last.spec);
        let gate = last.map(RolloutGate::of).unwrap_or_default();
        let replaced = last.iter().flat_map(|last| &last.troubled).filter(|cluster| cluster.replaced);
        Some(Inputs {
            standings: self.placements.get(key).map_or(0, |placement| digest_of_states(placement)),
            free_hosts: self.free_hosts(key, &gate.earlier_hosts, &tenant_zones),
            gate,
            replaced: replaced.map(|cluster| (cluster.name.clone(), cluster.trouble)).collect(),
            claimed: self.claimed_hosts(key, hosts, &tenant_zones),
            sets,
            attached: self.attachments_of(key),
            routes: Arc::new(self.candidate_routes(key, includes)),
            tenant_zones,
            settings: self.settings.clone(),
            class: self.classes.get(gateway.class_name()).map(|stored| stored.item.clone()),
            fleet: if has_lost_tenancy {
                self.clusters.fleet(&[&key.namespace, shared])
            } else {
                self.fleet(&key.namespace)
            },
            has_lost_tenancy,
            reservations: self.reservations(),
            plugins: plugins.map(|(key, state)| (key.clone(), state.clone())).collect(),
            grants: self.grants_to(&gateway.id),
            unmet: self.unmet_requirements(&gateway, |policy| self.policies.by_id.contains_key(policy)),
            lacks_tenant_label: key.namespace != shared
                && !self.is_tenant(&key.namespace)
                && self.clusters.has_any(shared),
            policies,
            gateway,
        })
    }

    pub(super) fn unmet_requirements(
        &self,
        gateway: &Gateway,
        exists: impl Fn(&ObjectId) -> bool,
    ) -> Vec<(Option<PolicyKind>, Hold)> {
        let problem = |message: String| -> Problem {
            gateway.id.error(field_path("metadata.annotations", names::REQUIRES), message)
        };
        let unmet = |entry: &str| {
            let (kind_name, name) = entry.split_once('/').unwrap_or((entry, ""));
            let (kind_name, name) = (kind_name.trim(), name.trim());
            let Some(kind) = Kind::POLICIES.into_iter().find(|kind| kind.name() == kind_name && !name.is_empty())
            else {
                let hint = did_you_mean(
                    kind_name,
                    Kind::POLICIES.map(Kind::name).into_iter().filter(|kind| *kind != kind_name),
                );
                let message = format!("{} is not the Kind/name of a policy{hint}", quote(entry));
                return Some((None, Hold { reason: Hold::INVALID_ANNOTATION, problem: problem(message) }));
            };
            let exists = [&gateway.id.key.namespace, &self.settings.hub_namespace]
                .into_iter()
                .any(|namespace| exists(&ObjectId::new(kind, Key::new(namespace, name))));
            let message = format!("waiting for {kind}/{name}, which does not exist yet");
            (!exists).then(|| (kind.policy(), Hold { reason: Hold::MISSING_POLICY, problem: problem(message) }))
        };
        let entries = gateway.annotation(names::REQUIRES).unwrap_or_default().split(',').map(str::trim);
        let routes = gateway.annotation(names::ROUTES).and_then(|value| delivers_routes(value).err());
        let routes = routes.map(|why| gateway.id.error(field_path("metadata.annotations", names::ROUTES), why));
        let invalid = AllowedDomains::of(gateway).err().into_iter().chain(routes);
        let invalid = invalid.map(|problem| (None, Hold { reason: Hold::INVALID_ANNOTATION, problem }));
        let unselected = self.unselected(gateway).map(|hold| (None, hold));
        entries.filter(|entry| !entry.is_empty()).filter_map(unmet).chain(invalid).chain(unselected).collect()
    }
}
