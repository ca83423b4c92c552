//! The requests that controllers make of the API server, behind a trait so that tests can do without one.

use async_trait::async_trait;
use pilotage_client::{Client, NewEvent, Query};
use pilotage_crds::{
    Cause, DNSRecordSpec, DeliveryPartSpec, DeliverySpec, GatewayPlacementSpec, Kind, ObjectId, ProbeSetSpec,
};
use serde::Serialize;
use serde_json::Value;

use crate::error::Error;

/// Each write returns the object as it was stored. Controllers write through [`crate::writer::Writer`], which puts
/// that answer into the cache.
#[async_trait]
pub(crate) trait Api: Send + Sync {
    /// Reads an object, bypassing the cache.
    async fn get(&self, id: &ObjectId) -> Result<Option<Value>, Error>;

    /// Passes each TLS Secret of a namespace to `visit`, without keeping the whole list in memory.
    async fn for_each_tls_secret(&self, namespace: &str, visit: &mut (dyn FnMut(Value) + Send)) -> Result<(), Error>;

    /// Replaces an object that `exists`, and otherwise creates it.
    async fn store(&self, id: &ObjectId, manifest: &Manifest<'_>, exists: bool) -> Result<Value, Error>;

    /// Applies a manifest on the server, and takes over fields that others have set.
    async fn apply(&self, manifest: &Value) -> Result<Value, Error>;

    /// Sends a JSON merge patch.
    async fn merge(&self, id: &ObjectId, patch: &Value) -> Result<Value, Error>;

    /// Replaces the status, provided that `resource_version` is still current.
    async fn set_status(&self, id: &ObjectId, resource_version: &str, status: &Value) -> Result<Value, Error>;

    /// Deletes an object if it exists. A `resource_version` must still be current.
    async fn remove(&self, id: &ObjectId, resource_version: Option<&str>, cause: Cause) -> Result<(), Error>;

    /// Records an Event. A failure is only logged.
    async fn emit(&self, event: NewEvent<'_>);
}

/// An object to store.
#[derive(Serialize)]
pub(crate) struct Manifest<'a> {
    /// Every top-level field, except a typed `spec`.
    #[serde(flatten)]
    pub(crate) fields: &'a Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) spec: Option<Spec<'a>>,
}

/// The spec of an object of Pilotage's own kinds. It is serialized straight into the request, because a Delivery
/// takes many times its size in memory once it is a [`Value`].
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Spec<'a> {
    Placement(&'a GatewayPlacementSpec),
    Record(&'a DNSRecordSpec),
    Delivery(&'a DeliverySpec),
    Part(&'a DeliveryPartSpec),
    Probes(&'a ProbeSetSpec),
}

#[async_trait]
impl Api for Client {
    async fn get(&self, id: &ObjectId) -> Result<Option<Value>, Error> {
        Ok(Client::get(self, id).await?)
    }

    async fn for_each_tls_secret(&self, namespace: &str, visit: &mut (dyn FnMut(Value) + Send)) -> Result<(), Error> {
        let query = Query::all(Kind::Secret).within(Some(namespace)).with_field("type", "kubernetes.io/tls");
        Ok(self.for_each(&query, visit).await?)
    }

    async fn store(&self, id: &ObjectId, manifest: &Manifest<'_>, exists: bool) -> Result<Value, Error> {
        Ok(Client::store(self, id, manifest, exists).await?)
    }

    async fn apply(&self, manifest: &Value) -> Result<Value, Error> {
        Ok(Client::apply(self, manifest, true).await?)
    }

    async fn merge(&self, id: &ObjectId, patch: &Value) -> Result<Value, Error> {
        Ok(Client::merge(self, id, patch).await?)
    }

    async fn set_status(&self, id: &ObjectId, resource_version: &str, status: &Value) -> Result<Value, Error> {
        Ok(self.set_field(id, resource_version, "status", status).await?)
    }

    async fn remove(&self, id: &ObjectId, resource_version: Option<&str>, cause: Cause) -> Result<(), Error> {
        Ok(Client::remove(self, id, resource_version, cause).await?)
    }

    async fn emit(&self, event: NewEvent<'_>) {
        self.record_event(event).await;
    }
}
