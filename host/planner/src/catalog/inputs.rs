//! What one decision is made from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, names};

use super::{Catalog, Settings};
use crate::attached::Attachment;
use crate::catalog::Commons;
use crate::class::Class;
use crate::evaluator::PluginState;
use crate::fleet::Fleet;
use crate::gateway::{Applicant, Domains, Gateway, Grant, Resolver, references};
use crate::hold::Hold;
use crate::policy::Policy;
use crate::problem::{Blame, Problem, field_path};
use crate::text::{did_you_mean, quote};
use crate::zone::Estate;

/// All that one gateway's plan depends on, but for its past and the Secrets and ConfigMaps that it
/// names. While these stay equal there is nothing new to decide.
#[derive(Clone, PartialEq)]
pub struct Inputs {
    pub(crate) settings: Arc<Settings>,
    pub(crate) gateway: Arc<Gateway>,
    pub(crate) class: Option<Arc<Class>>,
    pub(crate) fleet: Arc<Fleet>,
    pub(crate) policies: Vec<Arc<Policy>>,
    pub(crate) plugins: BTreeMap<Key, PluginState>,
    pub(crate) grants: Vec<Grant>,
    pub(crate) sets: Vec<Applicant>,
    pub(crate) attached: Vec<Attachment>,
    pub(crate) estate: Estate,
    /// The hosts that go to other gateways.
    pub(crate) claimed: BTreeMap<String, Key>,
    /// The entries of `pilotage.dev/requires` that are not met, with the kind that each names; and with
    /// no kind, an annotation that cannot be read or a label that is missing.
    pub(crate) unmet: Vec<(Option<Kind>, Hold)>,
    /// Whether there are shared clusters that the namespace is not labelled for.
    pub(crate) lacks_tenant_label: bool,
    /// Whether it is on some of them all the same, from when it was.
    pub(crate) has_lost_tenancy: bool,
    pub(crate) commons: Commons,
}

impl Inputs {
    /// The Secrets and ConfigMaps that a plan is sure to look up. A transform can name more.
    pub fn sources(&self) -> BTreeSet<ObjectId> {
        let class = self.class.as_ref().and_then(|class| class.config_map());
        permitted(&self.gateway, &self.grants).chain(self.named_by_sets()).chain(class).collect()
    }

    /// Whether a Secret is in the Gateway's namespace or named by it, rather than only by a set.
    pub(crate) fn names_itself(&self, secret: &Key) -> bool {
        secret.namespace == self.gateway.key().namespace
            || permitted(&self.gateway, &self.grants).any(|id| id.key == *secret)
    }

    /// The Secrets that the sets that are let in name, and may have.
    pub(crate) fn named_by_sets(&self) -> impl Iterator<Item = ObjectId> {
        self.sets.iter().filter(|it| it.is_allowed).flat_map(|it| permitted(&it.set.object, &it.grants))
    }
}

fn permitted<'a>(object: &'a Gateway, grants: &'a [Grant]) -> impl Iterator<Item = ObjectId> + 'a {
    let named = references(object.spec(), &object.key().namespace).into_iter().map(|reference| reference.target);
    named.filter(move |target| Resolver::new(&object.id, grants, &|_| None).permits(target))
}

impl Catalog {
    /// The inputs of a gateway, if it is ours.
    pub fn inputs(&self, key: &Key) -> Option<Inputs> {
        let gateway = self.gateways.get(key).filter(|_| self.is_ours(key))?.item.clone();
        let policies = self.policies.near(key, &self.settings.hub_namespace);
        let policies: Vec<_> = policies.filter(|policy| self.applies(policy, key)).cloned().collect();
        let plugins = policies.iter().filter_map(|policy| self.plugin_states.get_key_value(policy.plugin()?));
        let shared = self.settings.shared_cluster_namespace();
        let (estate, has_lost_tenancy) = (self.estate_of(key), self.has_lost_tenancy(key));
        let sets = self.applicants(key);
        let hosts = gateway.hosts().chain(sets.iter().flat_map(|applicant| applicant.set.object.hosts()));
        Some(Inputs {
            claimed: self.claimed_hosts(key, hosts, &estate),
            sets,
            attached: self.attachments_of(key),
            estate,
            settings: self.settings.clone(),
            class: self.classes.get(gateway.class_name()).map(|stored| stored.item.clone()),
            fleet: if has_lost_tenancy {
                self.clusters.fleet(&[&key.namespace, shared])
            } else {
                self.fleet(&key.namespace)
            },
            has_lost_tenancy,
            commons: self.commons(),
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
    ) -> Vec<(Option<Kind>, Hold)> {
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
            (!exists).then(|| (Some(kind), Hold { reason: Hold::MISSING_POLICY, problem: problem(message) }))
        };
        let entries = gateway.annotation(names::REQUIRES).unwrap_or_default().split(',').map(str::trim);
        let domains =
            Domains::of(gateway).err().map(|problem| (None, Hold { reason: Hold::INVALID_ANNOTATION, problem }));
        let unselected = self.unselected(gateway).map(|hold| (None, hold));
        entries.filter(|entry| !entry.is_empty()).filter_map(unmet).chain(domains).chain(unselected).collect()
    }
}
