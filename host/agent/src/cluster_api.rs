//! The requests that the reconcilers make to the agent's own cluster, as a trait that tests can fake.

#[cfg(test)]
pub(crate) mod fake;

use pilotage_client::{Client, Error, NewEvent, Query};
use pilotage_crds::{Cause, Kind, ObjectId};
use serde_json::Value;

/// How many objects a reconciler works on at the same time.
pub(crate) const MAX_CONCURRENT_WRITES: usize = 8;

/// A subset of [`Client`], whose methods of the same names describe each request.
pub(crate) trait ClusterApi {
    /// Returns a connection to the same cluster that writes as this field manager.
    fn managed_by(&self, field_manager: &str) -> Self;
    async fn get(&self, id: &ObjectId) -> Result<Option<Value>, Error>;

    /// Passes each object of a kind in one namespace to `take`.
    async fn for_each(&self, kind: Kind, namespace: &str, take: impl FnMut(Value)) -> Result<(), Error>;
    async fn create(&self, manifest: &Value) -> Result<Value, Error>;
    async fn apply(&self, manifest: &Value, force: bool) -> Result<Value, Error>;
    async fn set_field(&self, id: &ObjectId, version: &str, field: &str, value: &Value) -> Result<Value, Error>;
    /// Deletes an object, provided that its resource version is still `version`.
    async fn remove(&self, id: &ObjectId, version: &str, cause: Cause) -> Result<(), Error>;
    async fn record_event(&self, event: NewEvent<'_>);
}

impl ClusterApi for Client {
    fn managed_by(&self, field_manager: &str) -> Self {
        Client::managed_by(self, field_manager)
    }

    async fn get(&self, id: &ObjectId) -> Result<Option<Value>, Error> {
        Client::get(self, id).await
    }

    async fn for_each(&self, kind: Kind, namespace: &str, take: impl FnMut(Value)) -> Result<(), Error> {
        Client::for_each(self, &Query::all(kind).within(Some(namespace)), take).await
    }

    async fn create(&self, manifest: &Value) -> Result<Value, Error> {
        Client::create(self, manifest).await
    }

    async fn apply(&self, manifest: &Value, force: bool) -> Result<Value, Error> {
        Client::apply(self, manifest, force).await
    }

    async fn set_field(&self, id: &ObjectId, version: &str, field: &str, value: &Value) -> Result<Value, Error> {
        Client::set_field(self, id, version, field, value).await
    }

    async fn remove(&self, id: &ObjectId, version: &str, cause: Cause) -> Result<(), Error> {
        Client::remove(self, id, Some(version), cause).await
    }

    async fn record_event(&self, event: NewEvent<'_>) {
        Client::record_event(self, event).await;
    }
}
