//! Keeps tenants apart on a shared cluster, where all their listeners and keys end up in one data plane.
//!
//! The filter removes the listeners, keys and routes that name another tenant's hosts. It reads the objects as the cluster
//! would get them, so that no transform can get round it.

mod routes;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use pilotage_crds::{DeliverySpec, Key, Kind, ObjectId, PackedObject};
use pilotage_model::{GatewaySpec, Listener, ObjectRef, ReferencesExt};
use serde_json::Value;

use crate::catalog::Inputs;
use crate::gateway::DeliveredListener;
use crate::hold::{Blocker, Hold};
use crate::hostnames::{ClaimRequest, Denial};
use crate::object_data::TLS_SECRET;
use crate::problem::{FieldError, ProblemExt};
use crate::stages::certificates::{Certificates, Issuance};
use crate::stages::context::Context;
use crate::stages::listeners::Listeners;
use crate::stages::render::{RenderedDelivery, SecretCopy, without_routes};

/// The most bytes that the names in one Delivery can have. A single certificate can have thousands of names.
const MAX_NAMES_BYTES: usize = 128 << 10;

pub(crate) struct TenantFilter<'a> {
    context: &'a Context<'a>,
    /// For each hostname, the namespaces of the ListenerSets that have it on the hub.
    set_namespaces: HashMap<&'a str, BTreeSet<&'a String>>,
    issuances: &'a BTreeMap<String, Issuance>,
    answers: BTreeMap<ClaimRequest, Option<Denial>>,
    /// The listeners that were removed or lost a key, by name.
    denied: BTreeMap<String, FieldError>,
    /// The routes that were removed, or kept in their last version, by the id of their originals.
    denied_routes: BTreeMap<ObjectId, FieldError>,
    /// The last input and its result, if that result did not depend on the cluster's stored Delivery. Most clusters
    /// share one rendering.
    last: Option<(Arc<RenderedDelivery>, Arc<RenderedDelivery>)>,
}

/// What the filter has done to all of a gateway's renderings.
pub(crate) struct Filtered {
    /// The answers to the claims that were made.
    pub(crate) answers: BTreeMap<ClaimRequest, Option<Denial>>,
    /// The reason for each listener that lost something.
    pub(crate) listeners: BTreeMap<String, FieldError>,
    pub(crate) routes: BTreeMap<ObjectId, FieldError>,
}

/// The state of the filter while it works through one rendering.
struct FilterState<'a> {
    rendered: &'a RenderedDelivery,
    stored: Option<&'a DeliverySpec>,
    /// The rendering's key pairs, by the id of their Secret in the cluster.
    keys: HashMap<&'a ObjectId, &'a SecretCopy>,
    names: BTreeSet<String>,
    names_bytes: usize,
    /// The Secrets that some remaining listener names.
    used: HashSet<ObjectId>,
    /// The Secrets on the hub whose new key must not replace the cluster's copy.
    withheld: HashSet<Key>,
    depends_on_stored: bool,
}

impl FilterState<'_> {
    fn claim(&mut self, name: String) {
        let bytes = name.len();
        if self.names.insert(name) {
            self.names_bytes += bytes;
        }
    }
}

impl<'a> TenantFilter<'a> {
    pub(crate) fn new(context: &'a Context<'a>, listeners: &'a Listeners, certificates: &'a Certificates) -> Self {
        let issuances = &certificates.issuances;
        let mut set_namespaces: HashMap<_, BTreeSet<_>> = HashMap::new();
        for listener in listeners.all.iter().filter(|listener| listener.is_from_set() && listener.is_accepted()) {
            set_namespaces
                .entry(listener.hostname.as_deref().unwrap_or_default())
                .or_default()
                .insert(&listener.origin.key.namespace);
        }
        Self {
            context,
            set_namespaces,
            issuances,
            answers: BTreeMap::new(),
            denied: BTreeMap::new(),
            denied_routes: BTreeMap::new(),
            last: None,
        }
    }

    pub(crate) fn finish(self) -> Filtered {
        Filtered { answers: self.answers, listeners: self.denied, routes: self.denied_routes }
    }

    /// Returns the rendering without what the tenant may not serve. Fails if that leaves the Gateway with no listener.
    pub(crate) fn apply(
        &mut self,
        rendered: Arc<RenderedDelivery>,
        stored: Option<&DeliverySpec>,
    ) -> Result<Arc<RenderedDelivery>, Blocker> {
        if let Some((_, result)) = self.last.as_ref().filter(|(last, _)| Arc::ptr_eq(last, &rendered)) {
            return Ok(result.clone());
        }
        let pairs: HashMap<&Key, &SecretCopy> = rendered
            .secrets
            .iter()
            .filter(|secret| secret.kind == TLS_SECRET)
            .map(|secret| (&secret.key, secret))
            .collect();
        let secrets = rendered.objects.iter().filter(|object| object.is(Kind::Secret));
        let mut state = FilterState {
            keys: secrets.filter_map(|object| Some((object.id()?, *pairs.get(object.source()?)?))).collect(),
            rendered: &rendered,
            stored,
            names: BTreeSet::new(),
            names_bytes: 0,
            used: HashSet::new(),
            withheld: HashSet::new(),
            depends_on_stored: stored.is_some_and(|stored| stored.names.is_none()),
        };
        let mut objects = Vec::new();
        for object in without_routes(&rendered.objects) {
            if !object.is(Kind::Gateway) && !object.is(Kind::ListenerSet) {
                objects.push(object.clone());
            } else if let Some(filtered) = self.filter_object(object, &mut state) {
                objects.push(filtered);
            } else if object.is(Kind::Gateway) {
                let why = self.denied.values().next().map_or("", |fault| &fault.message);
                let problem = self.context.inputs.gateway.id.error("spec.listeners", format!("none is left: {why}"));
                return Err(Blocker::held(Hold::NOT_PERMITTED, problem));
            }
        }
        let routes = self.filter_routes(&objects, &mut state);
        objects.extend(routes);

        let FilterState { keys, used, withheld, names, depends_on_stored, .. } = state;
        let unused: HashMap<&ObjectId, &Key> =
            keys.iter().filter(|(id, _)| !used.contains(id)).map(|(id, secret)| (*id, &secret.key)).collect();
        if !unused.is_empty() {
            objects.retain(|object| {
                !object.id().is_some_and(|id| unused.contains_key(id)) && !opens_only(object, &unused)
            });
        }
        let unused: HashSet<&Key> = unused.into_values().collect();
        let secrets = rendered.secrets.iter().filter(|secret| !unused.contains(&secret.key)).cloned().collect();
        let mut result = rendered.with_contents(objects, secrets, names.into_iter().collect());
        result.withhold_secrets(|secret| withheld.contains(&secret.key));
        let result = Arc::new(result);
        self.last = (!depends_on_stored).then(|| (rendered.clone(), result.clone()));
        Ok(result)
    }

    /// Filters a Gateway or a ListenerSet. Returns `None` if no listener is left.
    fn filter_object(&mut self, packed: &PackedObject, state: &mut FilterState<'_>) -> Option<PackedObject> {
        let mut object = packed.unpack();
        let namespace = Key::of(&object).namespace;
        let mut names = DeliveredListener::all_of(&object).into_iter().map(|(_, listener)| listener.name);
        if let Some(backend) = object.pointer_mut("/spec/tls/backend").and_then(Value::as_object_mut) {
            // A client certificate serves no hostname, so it only has to be one that the hub delivers.
            let key = backend.get("clientCertificateRef").map(|reference| secret_of(ObjectRef(reference), &namespace));
            if key.as_ref().is_some_and(|key| !state.keys.contains_key(key) && state.rendered.delivered_secrets_only) {
                backend.remove("clientCertificateRef");
            }
            state.used.extend(key);
        }
        let listeners = GatewaySpec::listeners_mut(&mut object)?;
        listeners.retain_mut(|listener| {
            let (name, mut fault) = (names.next().unwrap_or_default(), None);
            let stays = self.admit(listener, &name, &namespace, state, &mut fault);
            self.denied.extend(fault.map(|fault| (name, fault)));
            stays
        });
        (!listeners.is_empty()).then(|| PackedObject::of(&object))
    }

    /// Whether a listener stays. One that stays may still lose some of its keys.
    fn admit(
        &mut self,
        listener: &mut Value,
        name: &str,
        namespace: &str,
        state: &mut FilterState<'_>,
        fault: &mut Option<FieldError>,
    ) -> bool {
        let host = Listener(listener).hostname().map(str::to_owned);
        let refusal = match &host {
            Some(host) => {
                let set_namespaces = self
                    .set_namespaces
                    .get(host.as_str())
                    .into_iter()
                    .flatten()
                    .map(|namespace| (*namespace).clone())
                    .collect();
                self.deny(host, set_namespaces, false)
            }
            // On a Gateway, every listener with a hostname takes precedence over one without. Ingresses have no such
            // rule.
            None if state.rendered.delegation.is_some() && !self.may_serve_any_host(name, state) => {
                Some("a virtual gateway's listener without a hostname covers every tenant's".to_owned())
            }
            None => None,
        };
        if let Some(why) = refusal {
            *fault = Some(not_permitted("hostname", &why));
            return false;
        }
        if Listener(listener).terminates_tls()
            && let Some(references) = Listener::certificate_refs_mut(listener)
            && !references.is_empty()
        {
            references.retain(|reference| self.admit_key(secret_of(ObjectRef(reference), namespace), state, fault));
            if references.is_empty() {
                return false;
            }
        }
        if let Some(host) = host {
            state.claim(host);
        }
        true
    }

    fn may_serve_any_host(&self, listener: &str, state: &mut FilterState<'_>) -> bool {
        let Inputs { gateway, settings, .. } = self.context.inputs;
        state.depends_on_stored = true;
        let mut served = state.stored.iter().flat_map(|stored| &stored.objects).flat_map(DeliveredListener::all_in);
        gateway.key().namespace == settings.hub_namespace
            || served.any(|(host, served)| host.is_empty() && served.name == listener)
    }

    /// Whether a listener may keep its reference to the Secret with this id in the cluster.
    fn admit_key(&mut self, id: ObjectId, state: &mut FilterState<'_>, fault: &mut Option<FieldError>) -> bool {
        let Some(secret) = state.keys.get(&id).copied() else {
            if !state.rendered.delivered_secrets_only || self.issuances.contains_key(&id.key.name) {
                return true;
            }
            let message = format!(
                "is not delivered to shared clusters, where the Secret {} could be another team's; create it on the \
                 hub, or have the admin give the class localSecrets: \"true\"",
                id.key.name
            );
            *fault = Some(FieldError::new("InvalidCertificateRef", "tls", message));
            return false;
        };
        let had_it = |stored: &&DeliverySpec| {
            stored.objects.iter().any(|object| object.id() == Some(&id) && object.source() == Some(&secret.key))
        };
        let is_served = state.stored.filter(|stored| stored.names.is_none()).filter(had_it).is_some();
        let owner = || BTreeSet::from([secret.key.namespace.clone()]);
        let is_admin_namespace = secret.key.namespace == self.context.inputs.settings.hub_namespace;
        let names: Vec<String> = if is_admin_namespace { Vec::new() } else { secret.names().collect() };
        let refusal = if state.names_bytes + names.iter().map(String::len).sum::<usize>() > MAX_NAMES_BYTES {
            Some(format!("a gateway's names can have {MAX_NAMES_BYTES} bytes together"))
        } else {
            names.iter().find_map(|name| self.deny(name, owner(), is_served))
        };
        if let Some(why) = &refusal {
            *fault =
                Some(not_permitted("tls", &format!("on the certificate in the Secret {}, {why}", secret.key.name)));
        }
        if refusal.is_none() && secret.is_valid() {
            for name in names {
                state.claim(name);
            }
        } else {
            // The new key cannot be sent. The cluster keeps its old key, as long as all the names that it has are still
            // the tenant's.
            state.depends_on_stored = true;
            let stored = state.stored.filter(had_it);
            let had = stored.and_then(|stored| stored.names.as_deref()).unwrap_or_default();
            let may_keep =
                stored.is_some() && !is_served && had.iter().all(|name| self.deny(name, owner(), false).is_none());
            if refusal.is_some() && !may_keep {
                return false;
            }
            if may_keep {
                for name in had {
                    state.claim(name.clone());
                }
            }
            if refusal.is_some() {
                state.withheld.insert(secret.key.clone());
            }
        }
        state.used.insert(id);
        true
    }

    /// Why the gateway may not have this name, if it may not. `namespaces` are the other namespaces that bring the
    /// name, through a ListenerSet or a key.
    fn deny(&mut self, name: &str, mut namespaces: BTreeSet<String>, is_served: bool) -> Option<String> {
        namespaces.insert(self.context.inputs.gateway.key().namespace.clone());
        self.ask(ClaimRequest { name: name.to_owned(), namespaces, is_served, is_guest: false })
    }

    fn ask(&mut self, request: ClaimRequest) -> Option<String> {
        let (Inputs { gateway, reservations, .. }, name) = (self.context.inputs, request.name.clone());
        let denial =
            self.answers.entry(request).or_insert_with_key(|request| reservations.deny(gateway.key(), request));
        denial.map(|denial| denial.describe(&name))
    }
}

fn not_permitted(field: &str, why: &str) -> FieldError {
    FieldError::new(
        FieldError::HOSTNAME_NOT_PERMITTED,
        field,
        format!("is not delivered to shared clusters: {why}; use a name of your own"),
    )
}

/// The Secret that a reference names, when it stands in a delivered object of `namespace`.
fn secret_of(reference: ObjectRef<'_>, namespace: &str) -> ObjectId {
    let key = Key::new(reference.namespace().unwrap_or(namespace), reference.name().unwrap_or_default());
    ObjectId::new(Kind::Secret, key)
}

/// Whether an object is a ReferenceGrant that covers nothing but these Secrets.
fn opens_only(object: &PackedObject, secrets: &HashMap<&ObjectId, &Key>) -> bool {
    let Some(id) = object.id().filter(|id| id.kind == Kind::ReferenceGrant) else { return false };
    let grant = object.unpack();
    grant.granted_to().all(|to| to.kind() == Some("Secret") && secrets.contains_key(&secret_of(to, &id.key.namespace)))
}
