//! Finds out whether the Services that routes name exist, and have a ready endpoint.
//!
//! A data plane accepts a route long before its application can answer. Only the wait for an application is followed:
//! a Service that has been ready once is left to the hub's health checks, so the agent need not watch every endpoint.

use std::collections::{BTreeSet, HashMap, HashSet};

use pilotage_client::Error;
use pilotage_crds::{Key, Kind};
use pilotage_model::ManifestExt;
use pilotage_model::json::items;
use serde_json::Value;

use crate::cluster_api::ClusterApi;

const SERVICE_NAME: &str = "kubernetes.io/service-name";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BackendState {
    Missing,
    NotReady,
    Ready,
    /// The cluster has not answered yet.
    Unknown,
}

#[derive(Default)]
pub(super) struct Backends(HashMap<Key, BackendState>);

impl Backends {
    pub(super) fn state(&self, service: &Key) -> BackendState {
        self.0.get(service).copied().unwrap_or(BackendState::Unknown)
    }

    /// Whether any Service is still awaited, and has to be looked at again.
    pub(super) fn awaits_any(&self) -> bool {
        self.0.values().any(|state| *state != BackendState::Ready)
    }

    /// Looks at those of these Services that have yet to be ready, with two requests for each of their namespaces, and
    /// forgets all others.
    pub(super) async fn refresh(&mut self, cluster: &impl ClusterApi, wanted: HashSet<&Key>) {
        self.0 = wanted.into_iter().map(|service| (service.clone(), self.state(service))).collect();
        let awaited = self.0.iter().filter(|(_, state)| **state != BackendState::Ready);
        for namespace in awaited.map(|(service, _)| service.namespace.clone()).collect::<BTreeSet<_>>() {
            let found = match states_in(cluster, &namespace).await {
                Ok(found) => Some(found),
                // An agent whose role lacks the right to look leaves the backends to the data plane.
                Err(error) if error.is_denied() => None,
                Err(error) => {
                    tracing::warn!(%error, "trying again");
                    continue;
                }
            };
            for (service, state) in &mut self.0 {
                if service.namespace == namespace && *state != BackendState::Ready {
                    let of_service =
                        |found: &HashMap<String, _>| found.get(&service.name).copied().unwrap_or(BackendState::Missing);
                    *state = found.as_ref().map_or(BackendState::Ready, of_service);
                }
            }
        }
    }
}

/// The state of each Service in a namespace, by name.
async fn states_in(cluster: &impl ClusterApi, namespace: &str) -> Result<HashMap<String, BackendState>, Error> {
    let mut states = HashMap::new();
    let add_service = |service: Value| {
        let has_no_endpoints = service.spec()["type"] == "ExternalName";
        states.insert(
            Key::of(&service).name,
            if has_no_endpoints { BackendState::Ready } else { BackendState::NotReady },
        );
    };
    cluster.for_each(Kind::Service, namespace, add_service).await?;
    let add_slice = |slice: Value| {
        // Kubernetes treats an endpoint without a `ready` condition as ready.
        if items(&slice["endpoints"]).iter().any(|endpoint| endpoint["conditions"]["ready"] != false)
            && let Some(state) = slice.label(SERVICE_NAME).and_then(|service| states.get_mut(service))
        {
            *state = BackendState::Ready;
        }
    };
    cluster.for_each(Kind::EndpointSlice, namespace, add_slice).await?;
    Ok(states)
}
