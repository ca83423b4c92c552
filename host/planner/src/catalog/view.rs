//! What a tenant may see of the objects outside its namespace, so that its previews agree with the hub.
//!
//! The view has what the tenant's plans are made from, and no more: the shared objects that can apply to it, its own
//! Deliveries and records, and what its gateways let in from other namespaces. It has no Secret's data. Where another
//! tenant's object has a say, the view has only the hub's verdict.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Delivery, Key, Kind, ObjectId, RefusedZone, TenantViewStatus, names};
use pilotage_model::ManifestExt;
use serde_json::{Value, json};

use super::changes::Change;
use super::{Catalog, in_namespace};
use crate::fleet::{Absence, Cluster};
use crate::gateway::{Grant, Resolver};
use crate::hostnames::Denial;
use crate::object_data::{ObjectData, SECRET_FACTS};
use crate::plugin::PluginOrigin;
use crate::policy::Policy;
use crate::problem::ProblemExt;

/// The Namespace that stands for all the other tenants with a grant inside the tenant's zones. None can have this name.
const OTHER_TENANTS: &str = "other.tenants";

/// One object of a view.
pub enum ViewItem {
    /// The object's manifest.
    Manifest(Value),
    /// A Delivery, which is made a manifest only when its turn comes, since it can be large.
    Delivery(Arc<Delivery>),
    /// An object that the catalog does not keep whole. The hub fetches it, and shows [`Catalog::shown_part`] of it.
    Stored,
}

#[derive(Default)]
struct View(BTreeMap<ObjectId, ViewItem>);

impl View {
    fn add(&mut self, id: ObjectId, fields: Value) {
        let mut manifest = id.manifest();
        json_patch::merge(&mut manifest, &fields);
        self.0.insert(id, ViewItem::Manifest(manifest));
    }

    /// Adds an object that a gateway lets in, unless it is the tenant's own.
    fn add_guest(
        &mut self,
        tenant: &str,
        id: &ObjectId,
        mut object: Value,
        generation: i64,
        created: Option<Timestamp>,
    ) {
        if id.key.namespace != tenant {
            json_patch::merge(object.metadata_mut(), &json!({"generation": generation, "creationTimestamp": created}));
            self.add(id.clone(), object);
        }
    }
}

impl Catalog {
    /// The objects outside a namespace that its gateways' plans depend on.
    pub fn view(&self, tenant: &str) -> BTreeMap<ObjectId, ViewItem> {
        let (mut view, hub) = (View::default(), &self.settings.hub_namespace);
        let mut stored: Vec<ObjectId> = self.shared_policies_for(tenant).map(|policy| policy.id.clone()).collect();
        stored.extend(self.classes.keys().map(|name| ObjectId::new(Kind::GatewayClass, Key::global(name))));
        stored.extend(in_namespace(&self.plugins, hub).map(|(key, _)| ObjectId::new(Kind::Plugin, key.clone())));
        stored.extend(in_namespace(&self.dns.zones, hub).map(|(key, _)| ObjectId::new(Kind::ManagedZone, key.clone())));
        view.0.extend(stored.into_iter().map(|id| (id, ViewItem::Stored)));

        let gateways = || in_namespace(&self.gateways, tenant).map(|(key, _)| key);
        let uses_shared = self.is_tenant(tenant) || gateways().any(|gateway| self.has_lost_tenancy(gateway));
        for namespace in [tenant].into_iter().chain(uses_shared.then_some(self.settings.shared_cluster_namespace())) {
            for (key, registration) in in_namespace(self.registrations(), namespace) {
                if let Some(cluster) = &registration.cluster {
                    self.add_cluster(&mut view, key, cluster);
                }
            }
        }
        for gateway in gateways() {
            self.add_gateway(&mut view, gateway);
        }
        for grant in self.grants.values().flatten().filter(|grant| grant.from == tenant) {
            add_grant(&mut view, grant);
        }

        let guests = view.0.keys().filter(|id| id.kind == Kind::ListenerSet || id.kind.is_route());
        let namespaces: BTreeSet<String> =
            guests.map(|id| id.key.namespace.clone()).chain([tenant.to_owned()]).collect();
        for meta in namespaces.iter().filter_map(|name| self.namespaces.get(name)) {
            let annotations = json!({names::DOMAINS: meta.annotations.get(names::DOMAINS)});
            let metadata = json!({"labels": meta.labels, "annotations": annotations});
            view.add(ObjectId::new(Kind::Namespace, meta.key.clone()), json!({"metadata": metadata}));
        }
        let granted = self.tenant_zones(tenant).granted_to_others;
        if !granted.is_empty() {
            let metadata = json!({"annotations": {names::DOMAINS: granted.join(",")}});
            view.add(ObjectId::new(Kind::Namespace, Key::global(OTHER_TENANTS)), json!({"metadata": metadata}));
        }
        view.0
    }

    fn shared_policies_for(&self, tenant: &str) -> impl Iterator<Item = &Arc<Policy>> {
        let labels = self.namespace_labels(tenant);
        let policies = self.policies.by_id.values().map(|stored| &stored.item);
        policies.filter(move |policy| policy.shared && policy.targets.may_include(&labels))
    }

    /// Adds the objects from which a catalog would make this cluster.
    fn add_cluster(&self, view: &mut View, key: &Key, cluster: &Cluster) {
        let registration = &self.registrations()[key];
        if cluster.absence == Some(Absence::Missing) {
            let annotations = json!({
                names::SOURCE: key.to_string(),
                names::REGISTRATION: registration.snapshot(),
                names::MISSING_SINCE: "",
            });
            view.add(
                ObjectId::new(Kind::Namespace, Key::global(&cluster.mailbox)),
                json!({"metadata": {"annotations": annotations}}),
            );
        } else {
            let metadata =
                json!({"uid": registration.origin, "labels": cluster.labels, "annotations": cluster.annotations});
            view.add(ObjectId::new(Kind::Secret, key.clone()), json!({"metadata": metadata}));
        }
        let lease = self.clusters.lease(&cluster.mailbox);
        let report = lease.report.as_ref().and_then(|report| Some(json!(report.as_ref().ok()?).to_string()));
        let annotations = json!({names::PROPERTIES: report, names::SILENT: lease.is_silent.then_some("true")});
        let spec = json!({"renewTime": lease.has_called.then_some(Timestamp::UNIX_EPOCH)});
        let id = ObjectId::new(Kind::Lease, Key::new(&cluster.mailbox, names::AGENT));
        view.add(id, json!({"metadata": {"annotations": annotations}, "spec": spec}));
        if let Some(profile) = self.clusters.profiles.get(key) {
            let properties =
                Value::from_iter(profile.properties.iter().map(|(name, value)| json!({"name": name, "value": value})));
            let fields = json!({"metadata": {"labels": profile.labels}, "status": {"properties": properties}});
            view.add(ObjectId::new(Kind::ClusterProfile, key.clone()), fields);
        }
    }

    /// Adds what the hub has stored for a gateway, and what the gateway lets in.
    fn add_gateway(&self, view: &mut View, gateway: &Key) {
        let (observed, tenant) = (self.observed(gateway), &gateway.namespace);
        for (mailbox, delivery) in observed.deliveries {
            let id = ObjectId::new(Kind::Delivery, Key::new(mailbox, names::delivery(gateway)));
            view.0.insert(id, ViewItem::Delivery(delivery));
        }
        for (key, record) in observed.records {
            view.add(ObjectId::new(Kind::DNSRecord, key), json!(*record));
        }
        let Some(inputs) = self.inputs(gateway) else { return };
        for candidate in &inputs.sets {
            let set = &candidate.set;
            view.add_guest(tenant, &set.object.id, set.object.json.clone(), set.object.generation, set.created);
        }
        for route in &inputs.routes.routes {
            if route.id.key.namespace != *tenant {
                view.add_guest(tenant, &route.id, route.object.unpack(), route.generation, route.created);
            }
        }
        for policy in inputs.attached.iter().map(|attachment| &attachment.policy) {
            view.add_guest(tenant, &policy.id, policy.object.clone(), policy.generation, policy.created);
        }
        let grants = inputs.sets.iter().flat_map(|candidate| &candidate.grants).chain(&inputs.routes.grants);
        for grant in grants.filter(|grant| grant.namespace != *tenant) {
            add_grant(view, grant);
        }
    }

    /// The part of a [`ViewItem::Stored`] that a tenant is shown. The status of a policy or a zone names other tenants.
    pub fn shown_part(mut object: Value) -> Value {
        let status = match Kind::of(&object) {
            Some(Kind::Plugin) => object["status"].take(),
            Some(Kind::ManagedZone) => json!({"id": object["status"]["id"]}),
            _ => Value::Null,
        };
        json_patch::merge(&mut object, &json!({"status": null, "metadata": {"managedFields": null}}));
        json_patch::merge(&mut object, &json!({"status": status}));
        object
    }

    /// Whether a tenant's plans may look up this Secret or ConfigMap.
    fn may_look_up(&self, tenant: &str, id: &ObjectId) -> bool {
        let hub = &self.settings.hub_namespace;
        let is_class = || {
            self.classes.values().any(|class| {
                class.item.config_map().as_ref() == Some(id) && class.item.controller() == self.settings.controller_name
            })
        };
        let is_code = || {
            let mut definitions = in_namespace(&self.plugins, hub).filter_map(|(_, plugin)| plugin.item.as_ref().ok());
            definitions.any(|it| matches!(&it.origin, PluginOrigin::ConfigMap(entry) if entry.config_map == *id))
        };
        let is_params = || self.shared_policies_for(tenant).any(|policy| policy.config_maps().any(|named| named == id));
        let is_granted = || {
            let user = ObjectId::new(Kind::Gateway, Key::new(tenant, ""));
            Resolver::new(&user, &self.grants_to(&user), &|_| None).permits(id)
        };
        let is_named_by_set = || {
            let mut inputs = in_namespace(&self.gateways, tenant).filter_map(|(key, _)| self.inputs(key));
            inputs.any(|inputs| inputs.named_by_sets().any(|named| named == *id))
        };
        let is_redis =
            *id == ObjectId::new(Kind::Secret, Key::new(hub, &self.settings.redis_secret)) && self.is_tenant(tenant);
        id.key.namespace != tenant
            && (is_redis || is_class() || is_code() || is_params() || is_granted() || is_named_by_set())
    }

    /// What a tenant may see of a Secret, which is never its data, or of a ConfigMap, which is never its metadata.
    pub fn shown_source(&self, tenant: &str, object: &Value) -> Option<Value> {
        let (id, data) = (ObjectId::of(object)?, ObjectData::of(object));
        let is_offered = id.kind == Kind::ConfigMap
            && id.key.namespace == self.settings.hub_namespace
            && data.is_offered_as_params();
        let mut fields = match id.kind {
            Kind::Secret => json!({"type": object.secret_type(), SECRET_FACTS: data.facts()}),
            _ => json!({"data": object["data"], "binaryData": object["binaryData"]}),
        };
        fields["metadata"]["labels"] =
            json!({names::PARAMS: object.label(names::PARAMS), names::ISSUED: object.label(names::ISSUED)});
        let mut shown = id.manifest();
        json_patch::merge(&mut shown, &fields);
        (is_offered || self.may_look_up(tenant, &id)).then_some(shown)
    }

    /// Takes over the [verdicts](Self::verdicts) of a hub. A zone that `is_edited` is judged anew.
    pub fn suppose_verdicts(
        &mut self,
        tenant: &str,
        verdicts: &TenantViewStatus,
        is_edited: impl Fn(&ObjectId) -> bool,
    ) {
        let lists =
            [(&verdicts.owned_names, Denial::OwnedByAnother), (&verdicts.claimed_names, Denial::ClaimedByAnother)];
        for (names, denial) in lists {
            self.reservation_table.write().claims.supposed.extend(names.iter().map(|name| (name.clone(), denial)));
        }
        for RefusedZone { name, field, message } in &verdicts.refused_zones {
            let id = ObjectId::new(Kind::ManagedZone, Key::new(tenant, name));
            if let Some(mut zone) = self.dns.zones.get(&id.key).filter(|_| !is_edited(&id)).cloned() {
                zone.item = Err(id.error(field, message));
                self.set_zone(&id.key, Some(zone), &mut Change::default());
            }
        }
    }
}

/// A ReferenceGrant may also name third parties, so each of its grants is shown as an object of its own.
fn add_grant(view: &mut View, grant: &Grant) {
    let manifest = grant.manifest("granted-", str::to_owned);
    view.add(ObjectId::new(Kind::ReferenceGrant, Key::of(&manifest)), manifest);
}
