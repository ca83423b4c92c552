//! A client for one namespace of one API server, with one user's credentials.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use pilotage_client::{Client, Query};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_sandbox::Sandbox;
use serde_json::{Value, json};

use super::{CommandOutput, World, block_on, command, condition, eventually, flag, has, items, run, text};

/// Reads and writes the objects of one namespace. Any client can also reach cluster-scoped objects.
#[derive(Clone)]
pub struct NamespaceClient {
    /// The sandbox that the API server belongs to.
    pub world: &'static World,
    /// The user's connection.
    pub client: Client,
    /// The user's kubeconfig.
    pub kubeconfig: PathBuf,
    /// The name.
    pub namespace: String,
}

impl NamespaceClient {
    /// A client for another namespace, with the same server and user.
    pub fn in_namespace(&self, namespace: &str) -> Self {
        Self { namespace: namespace.to_owned(), ..self.clone() }
    }

    /// A client for the same namespace, with the credentials of one of its ServiceAccounts.
    pub fn as_account(&self, name: &str) -> Self {
        let account = self.id(Kind::ServiceAccount, name);
        let token = block_on(self.client.request_token(&account, Duration::from_secs(3600)));
        self.with_token(&token.expect("the account exists"))
    }

    /// A client for the same namespace, with this bearer token.
    pub fn with_token(&self, token: &str) -> Self {
        let (endpoint, name) = (self.client.endpoint(), pilotage_crds::names::digest([token]));
        Self {
            kubeconfig: self.world.file(&name, endpoint.kubeconfig(token).to_string()),
            client: block_on(Client::with_token(endpoint, token)).expect("the token is text"),
            ..self.clone()
        }
    }

    /// The id of an object in this namespace.
    pub fn id(&self, kind: Kind, name: &str) -> ObjectId {
        ObjectId::new(kind, if kind.is_namespaced() { Key::new(&self.namespace, name) } else { Key::global(name) })
    }

    /// A manifest with these top-level fields, which may add to its metadata.
    pub fn manifest(&self, kind: Kind, name: &str, fields: Value) -> Value {
        crate::fixtures::object(kind, &self.id(kind, name).key.namespace, name, fields)
    }

    /// An object, or null if there is none.
    #[track_caller]
    pub fn get(&self, kind: Kind, name: &str) -> Value {
        let mut object = block_on(self.client.get(&self.id(kind, name))).expect("the server answers");
        if let Some(metadata) = object.as_mut().and_then(|object| object["metadata"].as_object_mut()) {
            metadata.remove("managedFields");
        }
        object.unwrap_or_default()
    }

    /// Every object of a kind.
    #[track_caller]
    pub fn list(&self, kind: Kind) -> Vec<Value> {
        block_on(self.client.list(&self.all(kind))).expect("the server answers")
    }

    /// The query for every object of a kind.
    pub fn all(&self, kind: Kind) -> Query {
        Query::all(kind).within(kind.is_namespaced().then_some(&*self.namespace))
    }

    /// Applies a [`manifest`](Self::manifest) server-side, which removes the fields that only an earlier call had.
    #[track_caller]
    pub fn apply(&self, kind: Kind, name: &str, fields: Value) -> Value {
        block_on(self.client.apply(&self.manifest(kind, name, fields), true)).expect("the server takes the object")
    }

    /// Applies a JSON merge patch.
    #[track_caller]
    pub fn patch(&self, kind: Kind, name: &str, patch: Value) -> Value {
        block_on(self.client.merge(&self.id(kind, name), &patch)).expect("the server takes the patch")
    }

    /// Sets a label, or with null removes it.
    #[track_caller]
    pub fn label(&self, kind: Kind, name: &str, key: &str, value: impl Into<Value>) -> Value {
        self.patch(kind, name, json!({"metadata": {"labels": {key: value.into()}}}))
    }

    /// Sets an annotation, or with null removes it.
    #[track_caller]
    pub fn annotate(&self, kind: Kind, name: &str, key: &str, value: impl Into<Value>) -> Value {
        self.patch(kind, name, json!({"metadata": {"annotations": {key: value.into()}}}))
    }

    /// Waits until an object exists, and writes its status in place of its controller.
    #[track_caller]
    pub fn set_status(&self, kind: Kind, name: &str, status: Value) {
        let version = self.until_has(kind, name, json!({}))["metadata"]["resourceVersion"].take();
        block_on(self.client.set_field(&self.id(kind, name), text(&version), "status", &status))
            .expect("the status is taken");
    }

    /// The UID of an object that must exist.
    #[track_caller]
    pub fn uid(&self, kind: Kind, name: &str) -> String {
        self.get(kind, name)["metadata"]["uid"].as_str().expect("the object exists").to_owned()
    }

    /// Gives the cluster a GatewayClass that no data plane serves. An agent refuses a class that does not exist.
    pub fn unserved_class(&self, name: &str) {
        self.apply(Kind::GatewayClass, name, json!({"spec": {"controllerName": "example.test/nobody"}}));
    }

    /// Waits for an Event in this namespace with this reason, and with these words in its message.
    #[track_caller]
    pub fn until_event(&self, reason: &str, words: &str) {
        let is_it = |event: &Value| event["reason"] == reason && text(&event["message"]).contains(words);
        eventually(|| Value::from(self.list(Kind::Event)), |events| items(events).iter().any(is_it));
    }

    /// Deletes an object, if it exists, and removes its finalizers.
    #[track_caller]
    pub fn force_delete(&self, kind: Kind, name: &str) {
        self.delete(kind, name);
        let patched = block_on(self.client.merge(&self.id(kind, name), &json!({"metadata": {"finalizers": null}})));
        assert!(patched.as_ref().err().is_none_or(pilotage_client::Error::is_not_found), "{patched:?}");
    }

    /// Asks for an object's deletion.
    #[track_caller]
    pub fn delete(&self, kind: Kind, name: &str) {
        block_on(self.client.delete(&self.id(kind, name), None)).expect("the server deletes the object");
    }

    /// Waits until `is_wanted` accepts an object, and returns the object. A missing object is null.
    #[track_caller]
    pub fn until(&self, kind: Kind, name: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        eventually(|| self.get(kind, name), is_wanted)
    }

    /// Waits until an object exists and [`has`] this part.
    #[track_caller]
    pub fn until_has(&self, kind: Kind, name: &str, part: Value) -> Value {
        self.until(kind, name, |object| has(object, &part))
    }

    /// Waits until an object does not exist.
    #[track_caller]
    pub fn until_gone(&self, kind: Kind, name: &str) {
        self.until(kind, name, Value::is_null);
    }

    /// Waits for a condition of an object's present generation, given as `Type=Status` or
    /// `Type=Status/Reason`, whose message has these `words`. Returns the object.
    #[track_caller]
    pub fn until_condition(&self, kind: Kind, name: &str, wanted: &str, words: &str) -> Value {
        self.until(kind, name, |object| has_condition(object, &object["status"], wanted, words))
    }

    /// Like [`until_condition`](Self::until_condition), for every entry in the status of a route.
    #[track_caller]
    pub fn until_route(&self, kind: Kind, name: &str, wanted: &str, words: &str) -> Value {
        self.until(kind, name, |route| {
            let parents = items(&route["status"]["parents"]);
            !parents.is_empty() && parents.iter().all(|entry| has_condition(route, entry, wanted, words))
        })
    }

    /// Runs kubectl in this namespace. The arguments are split at spaces.
    pub fn kubectl(&self, args: &str, input: &str) -> CommandOutput {
        let mut kubectl = command(Sandbox::kubectl().expect("kubectl comes with the sandbox"));
        let cache = self.world.sandbox.state_dir().join("kubectl-cache");
        kubectl.args([flag("kubeconfig", &self.kubeconfig), flag("cache-dir", &cache)]);
        if !self.namespace.is_empty() {
            kubectl.args(["-n", &self.namespace]);
        }
        run(kubectl.args(args.split(' ')), input)
    }

    /// A `pilotage` command that talks to this server. The arguments are split at spaces.
    pub fn pilotage_command(&self, args: &str) -> Command {
        let mut pilotage = command(self.world.program());
        pilotage.args(args.split(' ')).arg(flag("kubeconfig", &self.kubeconfig));
        if !self.namespace.is_empty() {
            pilotage.args(["-n", &self.namespace]);
        }
        pilotage
    }

    /// Runs a [`pilotage_command`](Self::pilotage_command).
    pub fn pilotage(&self, args: &str) -> CommandOutput {
        run(&mut self.pilotage_command(args), "")
    }
}

/// Whether `status`, which is the object's own or an entry of it, has a condition of the object's present generation.
fn has_condition(object: &Value, status: &Value, wanted: &str, words: &str) -> bool {
    let (condition_type, wanted) = wanted.split_once('=').expect("a condition is given as Type=Status");
    let found = condition(status, condition_type);
    found["observedGeneration"] == object["metadata"]["generation"]
        && text(&found["message"]).contains(words)
        && wanted.split('/').zip([&found["status"], &found["reason"]]).all(|(wanted, found)| found == wanted)
}
