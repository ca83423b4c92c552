//! Single requests. Each has a deadline, and each write returns the object as it was stored.

use std::time::Duration;

use k8s_openapi::api::authentication::v1::{TokenRequest, TokenRequestSpec};
use kube::Resource;
use kube::api::{DeleteParams, GetParams, Patch, PatchParams, PostParams, Preconditions};
use kube::core::Request;
use kube::core::request::Error as RequestError;
use pilotage_crds::{Cause, ObjectId};
use serde::Serialize;
use serde_json::{Value, json};
use tracing::{Instrument, Span};

use crate::object::Object;
use crate::{Client, Error};

const DEADLINE: Duration = Duration::from_secs(30);

type BuiltRequest = Result<http::Request<Vec<u8>>, RequestError>;

impl Client {
    /// Reads an object. Returns `None` if it does not exist.
    pub async fn get(&self, id: &ObjectId) -> Result<Option<Value>, Error> {
        // Tenants write the names that we look up, so a name that no object can have must not reach a URL.
        let is_name = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphanumeric())
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.:".contains(&byte))
        };
        if !is_name(&id.key.name) || (id.kind.is_namespaced() && !is_name(&id.key.namespace)) {
            return Ok(None);
        }
        absent_if_not_found(self.send("read", id, collection(id).get(&id.key.name, &GetParams::default())).await)
    }

    /// The API server's version, such as `v1.34.1`.
    pub async fn server_version(&self) -> Result<String, Error> {
        const STEP: &str = "read the API server's version";
        match tokio::time::timeout(DEADLINE, self.kube.apiserver_version()).await {
            Ok(answer) => {
                answer.map(|info| info.git_version).map_err(|error| Error::from_kube(STEP.to_owned(), &error))
            }
            Err(_) => Err(Error::new(STEP, format!("no answer in {DEADLINE:?}"))),
        }
    }

    /// Creates an object. It is a conflict if the object exists.
    pub async fn create(&self, object: &Value) -> Result<Value, Error> {
        self.store(&id_of(object)?, object, false).await
    }

    /// Creates an object as a dry run, and returns it as it would be stored.
    pub async fn create_dry_run(&self, object: &Value) -> Result<Value, Error> {
        let (id, params) = (id_of(object)?, PostParams { dry_run: true, ..self.post_params() });
        self.send("create", &id, collection(&id).create(&params, body(object))).await
    }

    /// Replaces an object, provided that its `resourceVersion` is still current.
    pub async fn replace(&self, object: &Value) -> Result<Value, Error> {
        self.store(&id_of(object)?, object, true).await
    }

    /// Replaces the object if `exists` is true, and otherwise creates it. The object is serialized directly, so raw
    /// JSON inside it is never parsed.
    pub async fn store(&self, id: &ObjectId, object: &impl Serialize, exists: bool) -> Result<Value, Error> {
        if exists {
            self.send("update", id, collection(id).replace(&id.key.name, &self.post_params(), body(object))).await
        } else {
            self.send("create", id, collection(id).create(&self.post_params(), body(object))).await
        }
    }

    /// Writes an object by server-side apply. With `force`, fields that other managers have set are taken over.
    pub async fn apply(&self, object: &Value, force: bool) -> Result<Value, Error> {
        let id = id_of(object)?;
        let params = PatchParams { force, ..self.patch_params() };
        self.send("apply", &id, collection(&id).patch(&id.key.name, &params, &Patch::Apply(object))).await
    }

    /// Sends a JSON merge patch. If the patch has a `metadata.resourceVersion`, that must still be current.
    pub async fn merge(&self, id: &ObjectId, patch: &Value) -> Result<Value, Error> {
        self.send("patch", id, collection(id).patch(&id.key.name, &self.patch_params(), &Patch::Merge(patch))).await
    }

    /// Replaces one top-level field, such as `status`, provided that `resource_version` is still current.
    pub async fn set_field(
        &self,
        id: &ObjectId,
        resource_version: &str,
        field: &str,
        value: &Value,
    ) -> Result<Value, Error> {
        let operations = json!([
            {"op": "replace", "path": "/metadata/resourceVersion", "value": resource_version},
            {"op": "add", "path": format!("/{field}"), "value": value},
        ]);
        let (params, patch) = (self.patch_params(), Patch::Merge(operations));
        let request = match field {
            "status" => collection(id).patch_subresource("status", &id.key.name, &params, &patch),
            _ => collection(id).patch(&id.key.name, &params, &patch),
        };
        // kube builds a JSON patch only with a feature that we do not enable, so correct the content type by hand.
        let request = request.map(|mut request| {
            let json_patch = http::HeaderValue::from_static("application/json-patch+json");
            request.headers_mut().insert(http::header::CONTENT_TYPE, json_patch);
            request
        });
        self.send(&format!("write the {field} of"), id, request).await
    }

    /// Deletes an object, if it exists. If a `resource_version` is given, that must still be current.
    pub async fn delete(&self, id: &ObjectId, resource_version: Option<&str>) -> Result<(), Error> {
        let preconditions = Preconditions { resource_version: resource_version.map(str::to_owned), uid: None };
        let request = collection(id).delete(&id.key.name, &DeleteParams::default().preconditions(preconditions));
        absent_if_not_found(self.send("delete", id, request).await).map(drop)
    }

    /// Like [`delete`](Self::delete), and logs the cause. The hub and the agent may delete only through this method,
    /// which their `clippy.toml` enforces.
    pub async fn remove(&self, id: &ObjectId, resource_version: Option<&str>, cause: Cause) -> Result<(), Error> {
        self.delete(id, resource_version).await?;
        tracing::info!(object = %id, %cause, "removed");
        Ok(())
    }

    /// Requests a token for a ServiceAccount. The API server may give it a shorter life than `lifetime`.
    pub async fn request_token(&self, account: &ObjectId, lifetime: Duration) -> Result<String, Error> {
        let expiration_seconds = Some(lifetime.as_secs().try_into().unwrap_or(i64::MAX));
        let spec = TokenRequestSpec { expiration_seconds, ..TokenRequestSpec::default() };
        let wanted = TokenRequest { spec, ..TokenRequest::default() };
        let request =
            collection(account).create_subresource("token", &account.key.name, &PostParams::default(), body(&wanted));
        let answer = self.send("get a token for", account, request).await?;
        let token = answer["status"]["token"].as_str().map(str::to_owned);
        token.ok_or_else(|| Error::new(format!("get a token for {account}"), "the answer has none"))
    }

    async fn send(&self, verb: &str, id: &ObjectId, request: BuiltRequest) -> Result<Value, Error> {
        let step = || format!("{verb} {id}");
        let request = request.map_err(|error| Error::new(step(), error))?;
        let is_write = request.method() != http::Method::GET;
        // A request outside any span, such as a heartbeat, does not start a trace of its own.
        let span =
            if Span::current().is_none() { Span::none() } else { tracing::info_span!("request", verb, object = %id) };
        let answer = tokio::time::timeout(DEADLINE, self.kube.request::<Object<false>>(request)).instrument(span);
        let answer = match &self.fence {
            Some(fence) if is_write => fence.guard(answer).await.ok_or_else(|| Error::fenced(step()))?,
            _ => answer.await,
        };
        match answer {
            Ok(Ok(object)) => Ok(object.into_json(id.kind, self.bounds_parsing)),
            Ok(Err(error)) => Err(Error::from_kube(step(), &error)),
            Err(_) => Err(Error::new(step(), format!("no answer in {DEADLINE:?}"))),
        }
    }

    fn post_params(&self) -> PostParams {
        PostParams { field_manager: Some(self.field_manager.to_string()), ..PostParams::default() }
    }

    fn patch_params(&self) -> PatchParams {
        PatchParams { field_manager: Some(self.field_manager.to_string()), ..PatchParams::default() }
    }
}

fn collection(id: &ObjectId) -> Request {
    Request::new(Object::<false>::url_path(&id.kind, id.kind.is_namespaced().then_some(&id.key.namespace)))
}

fn id_of(object: &Value) -> Result<ObjectId, Error> {
    ObjectId::of(object)
        .ok_or_else(|| Error::new(format!("write a {}", object["kind"]), "Pilotage does not handle that kind"))
}

fn body(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("an object is JSON")
}

fn absent_if_not_found(result: Result<Value, Error>) -> Result<Option<Value>, Error> {
    match result {
        Err(error) if error.is_not_found() => Ok(None),
        other => other.map(Some),
    }
}
