//! The agent's Lease in its mailbox. Besides the heartbeat, its annotations carry messages between agent and hub.

use std::collections::BTreeMap;

use jiff::Timestamp;
use k8s_openapi::api::coordination::v1::LeaseSpec;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::MicroTime;
use pilotage_client::{Client, Error};
use pilotage_crds::{Key, Kind, LeaderBeat, ObjectId, names};
use pilotage_model::ManifestExt;
use pilotage_model::properties::{Properties, parse_report};
use serde_json::{Value, json};

/// The annotation on an agent's Lease that gives the agent's version.
pub const VERSION_ANNOTATION: &str = "pilotage.dev/version";

/// The annotations of the Lease that the agent reads.
#[derive(Default)]
pub(crate) struct LeaseState {
    /// Whether the hub is about to delete the mailbox, because the cluster was removed.
    pub(crate) is_closing: bool,
    /// The agent's question, in the format of [`names::UNDELIVERED`].
    pub(crate) undelivered: Option<String>,
    /// The hub's answer, in the format of [`names::WITHDRAWN`].
    pub(crate) withdrawn: Option<String>,
    /// The addresses at which the agent has said that it is a name server.
    pub(crate) name_server: Option<String>,
    /// The leader's last sign of life.
    pub(crate) beat: Option<LeaderBeat>,
    /// The agent's last report.
    pub(crate) properties: Option<Properties>,
}

impl LeaseState {
    pub(crate) fn of(lease: &Value) -> Self {
        Self {
            name_server: lease.annotation(names::NAME_SERVER).map(str::to_owned),
            beat: lease.annotation(names::LEADER).and_then(|json| serde_json::from_str(json).ok()),
            is_closing: lease.annotation(names::CLOSING).is_some(),
            undelivered: lease.annotation(names::UNDELIVERED).map(str::to_owned),
            withdrawn: lease.annotation(names::WITHDRAWN).map(str::to_owned),
            properties: lease.annotation(names::PROPERTIES).and_then(|json| parse_report(json).ok()),
        }
    }
}

/// Reads and patches the Lease. The hub creates it.
pub(crate) struct AgentLease<'a> {
    hub: &'a Client,
    id: ObjectId,
}

impl<'a> AgentLease<'a> {
    pub(crate) fn new(hub: &'a Client, mailbox: &str) -> Self {
        Self { hub, id: ObjectId::new(Kind::Lease, Key::new(mailbox, names::AGENT)) }
    }

    pub(crate) async fn get(&self) -> Result<Option<LeaseState>, Error> {
        Ok(self.hub.get(&self.id).await?.as_ref().map(LeaseState::of))
    }

    /// Sends a heartbeat. Where `is_occupied` or `properties` is `None`, the Lease keeps what it has.
    pub(crate) async fn renew(
        &self,
        is_occupied: Option<bool>,
        properties: Option<&Properties>,
    ) -> Result<LeaseState, Error> {
        let mut patch = renewal_patch(is_occupied, Timestamp::now());
        if let Some(properties) = properties {
            patch["metadata"]["annotations"][names::PROPERTIES] = json!(json!(properties).to_string());
        }
        self.patch(&patch).await
    }

    /// Replaces the agent's question, and removes the hub's answer to the previous one.
    pub(crate) async fn set_undelivered(&self, gateways: Option<&str>) -> Result<LeaseState, Error> {
        self.patch(&json!({"metadata": {"annotations": {names::UNDELIVERED: gateways, names::WITHDRAWN: null}}})).await
    }

    /// Says where the agent is a name server, or that it is none.
    pub(crate) async fn set_name_server(&self, addresses: Option<&str>) -> Result<LeaseState, Error> {
        self.patch(&json!({"metadata": {"annotations": {names::NAME_SERVER: addresses}}})).await
    }

    async fn patch(&self, patch: &Value) -> Result<LeaseState, Error> {
        Ok(LeaseState::of(&self.hub.merge(&self.id, patch).await?))
    }
}

fn renewal_patch(is_occupied: Option<bool>, now: Timestamp) -> Value {
    // In a merge patch, `None` removes the annotation.
    let mut annotations =
        BTreeMap::from([(names::SILENT, None), (VERSION_ANNOTATION, Some(env!("CARGO_PKG_VERSION")))]);
    if let Some(is_occupied) = is_occupied {
        annotations.insert(names::OCCUPIED, is_occupied.then_some("true"));
    }
    let spec = LeaseSpec {
        holder_identity: Some(names::AGENT.to_owned()),
        renew_time: Some(MicroTime(now)),
        ..LeaseSpec::default()
    };
    json!({"metadata": {"annotations": annotations}, "spec": spec})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heartbeat_changes_the_occupied_annotation_only_when_occupancy_is_known() {
        let patch = |is_occupied| renewal_patch(is_occupied, Timestamp::UNIX_EPOCH);
        let version = env!("CARGO_PKG_VERSION");
        let expected = json!({
            "metadata": {"annotations": {"pilotage.dev/silent": null, "pilotage.dev/version": version}},
            "spec": {"holderIdentity": "pilotage-agent", "renewTime": "1970-01-01T00:00:00.000000Z"},
        });
        assert_eq!(patch(None), expected);
        assert_eq!(patch(Some(true)).annotation(names::OCCUPIED), Some("true"));
        assert_eq!(patch(Some(false)).annotations().get(names::OCCUPIED), Some(&Value::Null));
    }
}
