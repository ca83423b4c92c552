//! Reads the objects of a running hub, as far as the user may.
//!
//! A tenant usually cannot read the shared objects, and asks the hub for its view of them. If it may not ask either, the
//! plan is made without them, and a warning says so. The `visibility` module checks that such a plan can be trusted.

mod lists;
mod view;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Context;
use parking_lot::Mutex;
use pilotage_client::{Client, Query};
use pilotage_crds::{ClusterState, GatewayPlacement, Key, Kind, ObjectId, TenantViewStatus};
use pilotage_model::hostname::is_hostname;
use pilotage_model::text::some_of;
use pilotage_model::{GatewaySpec, Listener, ReferencesExt, RouteSpec};
use pilotage_planner::{Catalog, ObjectData, Registration, Settings};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::runtime::Handle;

use self::lists::{Gap, Listed, Lister};
pub use self::view::Viewer;
use crate::finding::Finding;
use crate::kinds::Role;
use crate::objects::Objects;

/// A connection to a hub's API server.
#[derive(Clone)]
pub struct HubConnection {
    /// The client, with the user's credentials.
    pub client: Client,
    /// The multi-threaded runtime on which the client was made. Requests block on it.
    pub runtime: Handle,
}

/// The namespaces that the user asked about.
pub(crate) struct Scope<'a> {
    pub(crate) namespace: &'a str,
    /// Whether the user named `namespace`. If not, it is read only when the files name no tenant.
    pub(crate) is_explicit: bool,
    pub(crate) all_namespaces: bool,
}

/// What is known about a hub that has been read, and the way to fetch more from it.
pub(crate) struct LiveHub {
    connection: HubConnection,
    queries: Vec<Query>,
    /// The namespaces whose gateways are planned. `None` means all namespaces.
    tenants: Option<BTreeSet<String>>,
    gaps: BTreeSet<Gap>,
    settings: Settings,
    /// The hub's verdicts for each tenant whose view has been read.
    verdicts: BTreeMap<String, TenantViewStatus>,
    fetched: Mutex<HashMap<ObjectId, Arc<Vec<Value>>>>,
}

impl LiveHub {
    /// Reads the namespaces that `scope` and the files name, or all namespaces if the files can affect other tenants.
    /// `files` are the objects before and after the change.
    pub(crate) async fn read(
        connection: HubConnection,
        scope: Scope<'_>,
        files: [&Objects; 2],
        settings: &Settings,
    ) -> anyhow::Result<(Self, Objects)> {
        let Scope { namespace, is_explicit, all_namespaces } = scope;
        let (mut tenants, mut affects_all) = affected_tenants(files, settings);
        if tenants.is_empty() || is_explicit {
            tenants.insert(namespace.to_owned());
            affects_all |= is_shared(namespace, settings);
        }
        // A Secret or ConfigMap can change the gateways in its namespace, so that namespace is read too. It is added
        // only here, so that it does not displace the default namespace above.
        let sources = files
            .into_iter()
            .flat_map(Objects::iter)
            .filter(|(id, _)| [Kind::Secret, Kind::ConfigMap].contains(&id.kind));
        tenants.extend(
            sources.map(|(id, _)| id.key.namespace.clone()).filter(|namespace| !is_shared(namespace, settings)),
        );
        let mut objects = Objects::default();
        let list = async |tenants| Lister { client: &connection.client, settings, tenants }.list_all().await;
        let everything = if all_namespaces || affects_all { Some(list(None).await) } else { None };
        let (listed, is_everything) = match everything {
            Some(Err(error)) if error.is_denied() && !all_namespaces => {
                let message = format!("other namespaces may change too, but only {} could be read", some_of(&tenants));
                objects.findings.push(Finding::warning(message));
                (list(Some(&tenants)).await, false)
            }
            Some(listed) => (listed, true),
            None => (list(Some(&tenants)).await, false),
        };
        let Listed { objects: stored, queries, gaps } = listed.map_err(|error| {
            let advice = if error.is_not_found() {
                "is this the hub, with Pilotage installed?"
            } else if error.is_denied() {
                "no plan is made from a partial list; check -n and your access"
            } else {
                "the hub cannot be read"
            };
            anyhow::Error::from(error).context(advice)
        })?;
        for (id, object) in stored.into_iter().filter_map(|object| Some((ObjectId::of(&object)?, object))) {
            objects.store(id, object);
        }
        let tenants = (!is_everything).then_some(tenants);
        let (verdicts, fetched) = Default::default();
        let mut hub = Self { connection, queries, tenants, gaps, settings: settings.clone(), verdicts, fetched };
        hub.read_views(&mut objects, files).await?;
        if hub.verdicts.is_empty() {
            hub.read_class_parameters(&mut objects, files, settings).await?;
        }
        hub.fill_gaps(&mut objects, files, settings);
        Ok((hub, objects))
    }

    fn viewer<'a>(&'a self, tenant: &'a str) -> Viewer<'a> {
        Viewer { client: &self.connection.client, settings: &self.settings, tenant }
    }

    /// Fills the gaps from the tenants' views, provided that the user may have all of them.
    async fn read_views(&mut self, objects: &mut Objects, files: [&Objects; 2]) -> anyhow::Result<()> {
        let (mut viewed, mut verdicts) = (Vec::new(), BTreeMap::new());
        for tenant in self.tenants().filter(|_| !self.gaps.is_empty()) {
            let own = [&*objects]
                .into_iter()
                .chain(files)
                .flat_map(Objects::iter)
                .filter(|(id, _)| id.key.namespace == *tenant);
            let hostnames: BTreeSet<&str> = own.flat_map(|(_, object)| hostnames(object)).collect();
            let view = self.viewer(tenant).read(hostnames.into_iter().map(str::to_owned).collect()).await?;
            let Some((objects, status)) = view else { return Ok(()) };
            viewed.extend(objects);
            verdicts.insert(tenant.clone(), status);
        }
        for (id, object) in viewed.into_iter().filter_map(|object| Some((ObjectId::of(&object)?, object))) {
            if objects.get(&id).is_none() {
                objects.store(id, object);
            }
        }
        if !verdicts.is_empty() {
            self.gaps.retain(|(kind, namespace)| verdicts.contains_key(namespace) && *kind != Kind::ClusterProfile);
        }
        self.verdicts = verdicts;
        Ok(())
    }

    pub(crate) fn verdicts(&self) -> &BTreeMap<String, TenantViewStatus> {
        &self.verdicts
    }

    /// Gets a Secret or a ConfigMap. If the user may not, some tenant's view may have it.
    async fn get(&self, id: &ObjectId) -> anyhow::Result<Option<Value>> {
        match self.connection.client.get(id).await {
            Err(error)
                if error.is_denied() && !self.verdicts.is_empty() && !self.verdicts.contains_key(&id.key.namespace) => {
            }
            result => return Ok(result?),
        }
        for tenant in self.verdicts.keys() {
            if let Some(found) = self.viewer(tenant).source(id).await? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Fetches the ConfigMap of each of the hub's GatewayClasses. If the user may not read it, the class gets the
    /// default parameters instead. That is safe, because the parameters do not affect placement.
    async fn read_class_parameters(
        &mut self,
        objects: &mut Objects,
        files: [&Objects; 2],
        settings: &Settings,
    ) -> anyhow::Result<()> {
        let mut catalog = Catalog::new(settings.clone());
        for (id, class) in objects.of_kind(Kind::GatewayClass) {
            catalog.set(id, Some(class));
        }
        for (name, class) in
            catalog.classes().iter().filter(|(_, class)| class.item.controller() == settings.controller_name)
        {
            let Some(config_map) = class.item.config_map() else { continue };
            match self.connection.client.get(&config_map).await {
                Ok(found) => {
                    self.fetched.get_mut().insert(config_map, Arc::new(found.into_iter().collect()));
                }
                Err(error) if error.is_denied() => {
                    self.gaps.insert((Kind::ConfigMap, config_map.key.namespace.clone()));
                    let id = ObjectId::new(Kind::GatewayClass, Key::global(name));
                    let is_in_files = files[1].get(&config_map).is_some();
                    if !is_in_files && let Some(mut class) = objects.get(&id).cloned() {
                        class["spec"]["parametersRef"] = Value::Null;
                        objects.store(id, class);
                    }
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// Warns about the lists that were denied, and fills in what the files and the GatewayPlacements say about them.
    fn fill_gaps(&self, objects: &mut Objects, files: [&Objects; 2], settings: &Settings) {
        if self.gaps.is_empty() {
            return;
        }
        objects
            .findings
            .push(Finding::warning(format!("you cannot read {}; the plan does without them", self.describe_gaps())));
        for layer in files.into_iter().rev() {
            objects.overlay_matching(layer, |id| self.lacks(id.kind, &id.key.namespace));
        }
        let placements = objects.of_kind(Kind::GatewayPlacement);
        let placements: Vec<_> = placements
            .filter_map(|(id, object)| Some((id.key.clone(), GatewayPlacement::deserialize(object).ok()?)))
            .collect();
        if self.lacks(Kind::Lease, "") {
            mark_silent_agents(objects, &placements, settings);
        }
        if self.is_partial() {
            mark_unknown_classes_foreign(objects, &placements, self);
        }
    }

    /// Whether the user may not list `kind` in `namespace`. An empty namespace means all namespaces.
    pub(crate) fn lacks(&self, kind: Kind, namespace: &str) -> bool {
        self.gaps.contains(&(kind, namespace.to_owned()))
    }

    /// Whether the user cannot list GatewayClasses or Deliveries. As with files, an absent one may then exist anyway.
    pub(crate) fn is_partial(&self) -> bool {
        self.lacks(Kind::GatewayClass, "") || self.lacks(Kind::Delivery, "")
    }

    /// Whether the user may not list Namespaces, or some kind of shared object.
    pub(crate) fn hides_shared_objects(&self, settings: &Settings) -> bool {
        self.gaps.iter().any(|(kind, namespace)| *kind == Kind::Namespace || is_shared(namespace, settings))
    }

    /// Returns the namespaces that were read, or nothing if all namespaces were read at once.
    pub(crate) fn tenants(&self) -> impl Iterator<Item = &String> {
        self.tenants.iter().flatten()
    }

    /// Whether the gateways of this namespace are planned.
    pub(crate) fn covers(&self, namespace: &str) -> bool {
        self.tenants.as_ref().is_none_or(|tenants| tenants.contains(namespace))
    }

    pub(crate) fn lists(&self) -> (&Client, &[Query]) {
        (&self.connection.client, &self.queries)
    }

    /// Lists what the user may not read, as in `gatewayclasses, namespaces; plugins in pilotage-system`.
    pub(crate) fn describe_gaps(&self) -> String {
        let mut by_place: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for (kind, namespace) in &self.gaps {
            let place = match namespace.as_str() {
                "" if kind.is_namespaced() => " of other namespaces".to_owned(),
                "" => String::new(),
                namespace => format!(" in {namespace}"),
            };
            by_place.entry(place).or_default().push(if *kind == Kind::Secret {
                "cluster secrets"
            } else {
                kind.plural()
            });
        }
        by_place.iter().map(|(place, kinds)| kinds.join(", ") + place).collect::<Vec<_>>().join("; ")
    }

    /// Fetches a Secret or ConfigMap that a plan looks up, or all TLS Secrets for [`ObjectData::all_tls_in`]. This blocks.
    pub(crate) fn fetch(&self, id: &ObjectId) -> anyhow::Result<Arc<Vec<Value>>> {
        if let Some(fetched) = self.fetched.lock().get(id) {
            return Ok(fetched.clone());
        }
        let fetched = self.connection.runtime.block_on(async {
            if *id == ObjectData::all_tls_in(&id.key.namespace) {
                let secrets = Query::all(Kind::Secret).within(Some(&id.key.namespace));
                return Ok(self.connection.client.list(&secrets.with_field("type", "kubernetes.io/tls")).await?);
            }
            anyhow::Ok(self.get(id).await?.into_iter().collect())
        });
        let fetched = Arc::new(fetched.context("a plan depends on an object that cannot be read, and is in no file")?);
        Ok(self.fetched.lock().entry(id.clone()).or_insert(fetched).clone())
    }
}

/// The valid hostnames of a Gateway, a ListenerSet or a route.
fn hostnames(object: &Value) -> impl Iterator<Item = &str> {
    let of_listeners = GatewaySpec::of(object).listeners().filter_map(Listener::hostname);
    of_listeners.chain(RouteSpec::of(object).hostnames()).filter(|host| is_hostname(host))
}

fn is_shared(namespace: &str, settings: &Settings) -> bool {
    namespace == settings.hub_namespace || namespace == settings.shared_cluster_namespace()
}

/// Returns the tenants that the files are about, and whether the files can also change other tenants' gateways.
fn affected_tenants(files: [&Objects; 2], settings: &Settings) -> (BTreeSet<String>, bool) {
    let (mut tenants, mut affects_all) = (BTreeSet::new(), false);
    for (id, object) in files.into_iter().flat_map(Objects::iter) {
        let namespace = if id.kind == Kind::Namespace { &id.key.name } else { &id.key.namespace };
        affects_all |= is_shared(namespace, settings)
            || [Kind::GatewayClass, Kind::ReferenceGrant, Kind::ListenerSet].contains(&id.kind)
            || object.parent_refs().any(|parent| parent.namespace().is_some_and(|other| other != namespace));
        let names_tenant = match Role::of(id.kind) {
            Role::Gateway => true,
            Role::GatewayClass | Role::ConfigMap | Role::ReferenceGrant => false,
            Role::Secret => Registration::of(object, settings).is_some() && !is_shared(namespace, settings),
            Role::Namespace
            | Role::ClusterProfile
            | Role::Policy
            | Role::AttachedPolicy
            | Role::Plugin
            | Role::Zone
            | Role::ListenerSet
            | Role::Route
            | Role::Placement
            | Role::DnsRecord
            | Role::MailboxObject
            | Role::Unused => !is_shared(namespace, settings),
        };
        if names_tenant {
            tenants.insert(namespace.clone());
        }
    }
    (tenants, affects_all)
}

/// Marks the agents as silent that the GatewayPlacements report as such, for a user who cannot read Leases.
fn mark_silent_agents(objects: &mut Objects, placements: &[(Key, GatewayPlacement)], settings: &Settings) {
    for (gateway, status) in placements.iter().filter_map(|(key, placement)| Some((key, placement.status.as_ref()?))) {
        let unreachable = status
            .clusters
            .iter()
            .filter(|cluster| cluster.state == ClusterState::Unreachable)
            .map(|cluster| &cluster.name);
        let not_ready =
            status.rejected.iter().filter(|rejection| rejection.reason == "NotReady").map(|rejection| &rejection.name);
        for name in unreachable.chain(not_ready) {
            objects.mark_agent_silent(&Key::new(&gateway.namespace, name), settings);
            objects.mark_agent_silent(&Key::new(settings.shared_cluster_namespace(), name), settings);
        }
    }
}

/// Assumes that an unreadable GatewayClass belongs to another controller if the hub has placed none of its gateways.
fn mark_unknown_classes_foreign(objects: &mut Objects, placements: &[(Key, GatewayPlacement)], hub: &LiveHub) {
    let gateways = objects.of_kind(Kind::Gateway).filter(|(id, _)| hub.covers(&id.key.namespace));
    let used: BTreeSet<_> =
        gateways.filter_map(|(_, gateway)| gateway["spec"]["gatewayClassName"].as_str().map(Key::global)).collect();
    for class in used.into_iter().map(|key| ObjectId::new(Kind::GatewayClass, key)) {
        let is_placed = placements.iter().any(|(_, placement)| placement.spec.gateway_class_name == class.key.name);
        if !is_placed && objects.get(&class).is_none() {
            let spec = json!({"spec": {"controllerName": "(unknown; the hub has placed no gateway of that class)"}});
            objects.store(class.clone(), class.manifest_with(spec));
        }
    }
}
