//! A hub on a fake API server, for the controllers' unit tests.
//!
//! No queue runs here. A test reconciles one piece of work at a time, and gets the writes that it made.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use pilotage_client::{Deadline, Fence, NewEvent, Update};
use pilotage_crds::{Cause, Key, Kind, ObjectId, names};
use pilotage_engine::cel::{self, Cel};
use pilotage_engine::wasm::{self, Loader};
use pilotage_planner::Settings;
use serde_json::{Value, json};

use crate::api::{Api, Manifest};
use crate::error::Error;
use crate::hub::Hub;
use crate::kinds;
use crate::options::Options;
use crate::work::Work;

/// The tenant that the fixtures are in.
pub(crate) const TENANT: &str = "shop";
pub(crate) const NO_WRITES: [&str; 0] = [];

pub(crate) struct TestHub {
    pub(crate) hub: Hub,
    api: Arc<FakeApi>,
}

impl TestHub {
    pub(crate) fn leader() -> Self {
        Self::leader_with(|_| {})
    }

    /// A leader that has listed its own Namespace, the tenant's Namespace and the GatewayClass `pilotage`.
    pub(crate) fn leader_with(configure: impl FnOnce(&mut Options)) -> Self {
        let loader = Loader::new(wasm::Limits::default(), None).unwrap();
        let mut options = Options::new(Settings::default(), Cel::new(cel::Limits::default()), loader);
        // The addresses in the fixtures are made up, and must not be dialled.
        options.settings.default_probes = false;
        configure(&mut options);
        let api = Arc::new(FakeApi::default());
        let no_external_dns =
            Box::new(|_: &_, _: &_, _| Err(pilotage_dns::Error::Permanent("there is no client".into())));
        let test = Self { hub: Hub::new(api.clone(), Fence::default(), no_external_dns, options), api };

        test.hub.begin_term(Deadline::after(Duration::from_secs(3600)), false);
        for (kind, _) in kinds::watches(&test.hub.context.settings) {
            if kind == Kind::PlacementDecision {
                test.hub.handle_update(kind, Update::NoCrd);
            }
            test.hub.handle_update(kind, Update::Listed(HashSet::new()));
        }
        test.apply(&global(Kind::Namespace, names::DEFAULT_HUB_NAMESPACE), json!({}));
        test.apply(&global(Kind::Namespace, TENANT), json!({"metadata": {"labels": {names::TENANT: "true"}}}));
        let class = json!({"spec": {"controllerName": names::DEFAULT_CONTROLLER}});
        test.apply(&global(Kind::GatewayClass, "pilotage"), class);
        test
    }

    /// Creates or patches an object as a user or an agent would, and delivers the watch event.
    pub(crate) fn apply(&self, id: &ObjectId, patch: Value) {
        let object = self.api.state.lock().patch(id, &patch);
        self.hub.handle_update(id.kind, Update::Written(object));
    }

    /// Deletes an object as a user would, and delivers the watch event.
    pub(crate) fn delete(&self, id: &ObjectId) {
        let object = self.api.state.lock().objects.remove(id).unwrap();
        self.hub.handle_update(id.kind, Update::Deleted(object));
    }

    pub(crate) fn get(&self, id: &ObjectId) -> Value {
        self.api.state.lock().objects[id].clone()
    }

    /// The one object of this kind in a namespace.
    pub(crate) fn only(&self, kind: Kind, namespace: &str) -> ObjectId {
        let state = self.api.state.lock();
        let ids: Vec<_> = state.objects.keys().filter(|id| id.kind == kind && id.key.namespace == namespace).collect();
        assert_eq!(ids.len(), 1, "{ids:?}");
        ids[0].clone()
    }

    /// A condition in an object's status, as `True/Reason`.
    pub(crate) fn condition(&self, id: &ObjectId, condition_type: &str) -> String {
        condition_in(&self.get(id)["status"], condition_type)
    }

    /// Makes every creation or replacement of this kind fail, or with `None` lets them all succeed again.
    pub(crate) fn fail_to_store(&self, kind: Option<Kind>) {
        self.api.state.lock().failing_kind = kind;
    }

    /// Reconciles once, and returns the writes in order, such as `create Delivery` or `event Placed`.
    pub(crate) async fn reconcile(&self, work: &Work) -> Vec<String> {
        self.hub.reconcile(work).await.unwrap();
        self.take_writes()
    }

    pub(crate) fn take_writes(&self) -> Vec<String> {
        std::mem::take(&mut self.api.state.lock().writes)
    }

    /// Reconciles until a pass writes nothing.
    pub(crate) async fn settle(&self, work: &Work) {
        for _ in 0..5 {
            if self.reconcile(work).await.is_empty() {
                return;
            }
        }
        panic!("{work:?} keeps writing");
    }

    /// Registers a shared cluster, and returns the name of its mailbox, which is not opened yet.
    pub(crate) fn register_cluster(&self, name: &str) -> String {
        self.apply(&cluster_secret(name), json!({"metadata": {"labels": {names::CLUSTER: "true", "name": name}}}));
        let catalog = self.hub.context.cache.catalog();
        catalog.registrations()[&cluster_secret(name).key].cluster.as_ref().unwrap().mailbox.clone()
    }

    /// Registers a shared cluster whose agent has called, and returns the name of its mailbox.
    pub(crate) async fn add_cluster(&self, name: &str) -> String {
        let mailbox = self.register_cluster(name);
        self.settle(&Work::Mailbox(mailbox.clone())).await;
        self.apply(&agent_lease(&mailbox), json!({"spec": {"renewTime": "2026-01-01T00:00:00.000000Z"}}));
        mailbox
    }

    /// Creates the Gateway `web` for the cluster `eu`, with an HTTP listener for `www.example.com`.
    pub(crate) fn add_gateway(&self) -> Work {
        self.add_gateway_with(json!({"name": "http", "protocol": "HTTP", "port": 80, "hostname": "www.example.com"}))
    }

    pub(crate) fn add_gateway_with(&self, listener: Value) -> Work {
        let id = in_tenant(Kind::Gateway, "web");
        let spec = json!({"gatewayClassName": "pilotage", "listeners": [listener]});
        self.apply(&id, json!({"metadata": {"annotations": {names::PLACEMENT: "name=eu"}}, "spec": spec}));
        Work::Gateway(id.key)
    }
}

pub(crate) fn global(kind: Kind, name: &str) -> ObjectId {
    ObjectId::new(kind, Key::global(name))
}

pub(crate) fn in_tenant(kind: Kind, name: &str) -> ObjectId {
    ObjectId::new(kind, Key::new(TENANT, name))
}

pub(crate) fn in_hub_namespace(kind: Kind, name: &str) -> ObjectId {
    ObjectId::new(kind, Key::new(names::DEFAULT_HUB_NAMESPACE, name))
}

pub(crate) fn cluster_secret(name: &str) -> ObjectId {
    in_hub_namespace(Kind::Secret, name)
}

pub(crate) fn agent_lease(mailbox: &str) -> ObjectId {
    ObjectId::new(Kind::Lease, Key::new(mailbox, names::AGENT))
}

/// The `targetRefs` of a policy on the Gateway `web`.
pub(crate) fn target_refs() -> Value {
    json!([{"group": names::GATEWAY_GROUP, "kind": "Gateway", "name": "web"}])
}

/// One of the `conditions` of a status or of an entry in it, as `True/Reason`.
pub(crate) fn condition_in(status: &Value, condition_type: &str) -> String {
    let mut conditions = status["conditions"].as_array().into_iter().flatten();
    let Some(condition) = conditions.find(|condition| condition["type"] == condition_type) else {
        panic!("no condition {condition_type} in {status}");
    };
    format!("{}/{}", condition["status"].as_str().unwrap(), condition["reason"].as_str().unwrap())
}

/// Keeps objects in memory and logs the writes. Nothing races with the hub here, so where an API server would answer
/// with a conflict, this fails the test.
#[derive(Default)]
struct FakeApi {
    state: Mutex<FakeState>,
}

#[derive(Default)]
struct FakeState {
    objects: BTreeMap<ObjectId, Value>,
    last_version: u64,
    writes: Vec<String>,
    events: HashSet<[String; 4]>,
    failing_kind: Option<Kind>,
}

impl FakeState {
    fn log(&mut self, verb: &str, id: &ObjectId, resource_version: Option<&str>) {
        if let Some(version) = resource_version {
            assert_eq!(self.objects[id]["metadata"]["resourceVersion"], version, "{verb} {id} from a stale cache");
        }
        self.writes.push(format!("{verb} {}", id.kind));
    }

    fn patch(&mut self, id: &ObjectId, patch: &Value) -> Value {
        let mut object = self.objects.get(id).cloned().unwrap_or_else(|| id.manifest());
        json_patch::merge(&mut object, patch);
        self.save(id, object)
    }

    /// Stores an object with the metadata that an API server maintains.
    fn save(&mut self, id: &ObjectId, mut object: Value) -> Value {
        self.last_version += 1;
        let old = self.objects.get(id).unwrap_or(&Value::Null);
        let old_generation = old["metadata"]["generation"].as_i64();
        let generation = old_generation.map_or(1, |generation| generation + i64::from(old["spec"] != object["spec"]));
        let metadata = &mut object["metadata"];
        metadata["generation"] = json!(generation);
        metadata["resourceVersion"] = json!(self.last_version.to_string());
        metadata["uid"] = json!(names::digest([id.to_string()]));
        self.objects.insert(id.clone(), object.clone());
        object
    }
}

#[async_trait]
impl Api for FakeApi {
    async fn get(&self, id: &ObjectId) -> Result<Option<Value>, Error> {
        Ok(self.state.lock().objects.get(id).cloned())
    }

    async fn for_each_tls_secret(&self, namespace: &str, visit: &mut (dyn FnMut(Value) + Send)) -> Result<(), Error> {
        for (id, object) in &self.state.lock().objects {
            if id.kind == Kind::Secret && id.key.namespace == namespace && object["type"] == "kubernetes.io/tls" {
                visit(object.clone());
            }
        }
        Ok(())
    }

    async fn store(&self, id: &ObjectId, manifest: &Manifest<'_>, exists: bool) -> Result<Value, Error> {
        let mut state = self.state.lock();
        if state.failing_kind == Some(id.kind) {
            return Err(Error::Other(format!("cannot store {id}")));
        }
        assert_eq!(state.objects.contains_key(id), exists, "whether {id} exists");
        let mut object = json!(manifest);
        state.log(if exists { "update" } else { "create" }, id, object["metadata"]["resourceVersion"].as_str());
        if let Some(status) = state.objects.get(id).and_then(|old| old.get("status")) {
            object["status"] = status.clone();
        }
        Ok(state.save(id, object))
    }

    async fn apply(&self, manifest: &Value) -> Result<Value, Error> {
        let (mut state, id) = (self.state.lock(), ObjectId::of(manifest).unwrap());
        state.log("apply", &id, None);
        Ok(state.patch(&id, manifest))
    }

    async fn merge(&self, id: &ObjectId, patch: &Value) -> Result<Value, Error> {
        let mut state = self.state.lock();
        assert!(state.objects.contains_key(id), "{id} does not exist");
        state.log("patch", id, patch["metadata"]["resourceVersion"].as_str());
        Ok(state.patch(id, patch))
    }

    async fn set_status(&self, id: &ObjectId, resource_version: &str, status: &Value) -> Result<Value, Error> {
        let mut state = self.state.lock();
        state.log("status", id, Some(resource_version));
        let mut object = state.objects[id].clone();
        object["status"] = status.clone();
        Ok(state.save(id, object))
    }

    async fn remove(&self, id: &ObjectId, resource_version: Option<&str>, _: Cause) -> Result<(), Error> {
        let mut state = self.state.lock();
        state.log("delete", id, resource_version);
        state.objects.remove(id);
        Ok(())
    }

    /// The real client names an Event after these four fields, so a repetition is refused as a duplicate.
    async fn emit(&self, event: NewEvent<'_>) {
        let mut state = self.state.lock();
        if state.events.insert([event.uid, event.reason, event.message, event.dedup_key].map(str::to_owned)) {
            state.writes.push(format!("event {}", event.reason));
        }
    }
}
