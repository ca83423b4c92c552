//! An agent's account on the hub. Each registration has its own, so an old token never reaches a new mailbox.

use std::time::Duration;

use pilotage_client::{Client, Error, Query};
use pilotage_crds::{Key, Kind, ObjectId, names};
use serde_json::{Value, json};

use super::Handle;

/// Label that finds a cluster's accounts, those of earlier registrations included.
const ACCOUNT_OF: &str = "pilotage.dev/account-of";

/// The shortest life that an API server gives a token.
const BRIEF: Duration = Duration::from_secs(600);

pub(super) fn lease(mailbox: &str) -> ObjectId {
    ObjectId::new(Kind::Lease, Key::new(mailbox, names::AGENT))
}

/// Whether an agent that is not known to be dead has objects in its cluster.
pub(super) fn is_occupied(lease: &Value) -> bool {
    let annotations = &lease["metadata"]["annotations"];
    annotations[names::OCCUPIED].is_string() && annotations[names::SILENT].is_null()
}

impl Handle {
    fn account_label(&self) -> String {
        names::digest([&self.settings.controller_name, &self.key.name])
    }

    /// The Lease of the cluster's agent.
    pub(crate) async fn lease(&self) -> anyhow::Result<ObjectId> {
        Ok(lease(&self.get().await?.1.mailbox))
    }

    pub(super) fn account(&self, mailbox: &str) -> ObjectId {
        ObjectId::new(Kind::ServiceAccount, Key::new(&self.key.namespace, mailbox))
    }

    /// Makes the account, and lets it renew its own token. The hub binds it within the mailbox.
    pub(super) async fn grant(&self, mailbox: &str) -> anyhow::Result<()> {
        let manifest = |kind| {
            let mut manifest = ObjectId::new(kind, self.account(mailbox).key).manifest();
            manifest["metadata"]["labels"] = json!({ACCOUNT_OF: self.account_label()});
            manifest["metadata"]["annotations"] = json!({names::SOURCE: self.key.to_string()});
            manifest
        };
        let (mut role, mut binding) = (manifest(Kind::Role), manifest(Kind::RoleBinding));
        role["rules"] = json!([{"apiGroups": [""], "resources": ["serviceaccounts/token"], "resourceNames": [mailbox], "verbs": ["create"]}]);
        binding["roleRef"] = json!({"apiGroup": Kind::Role.group(), "kind": "Role", "name": mailbox});
        binding["subjects"] = json!([{"kind": "ServiceAccount", "namespace": self.key.namespace, "name": mailbox}]);
        for object in [manifest(Kind::ServiceAccount), role, binding] {
            self.hub.apply(&object, true).await?;
        }
        Ok(())
    }

    fn accounts(&self, kind: Kind) -> Query {
        Query::all(kind).within(Some(&self.key.namespace)).labelled(format!("{ACCOUNT_OF}={}", self.account_label()))
    }

    /// The mailboxes that the cluster has an account for.
    pub(super) async fn granted(&self) -> anyhow::Result<Vec<String>> {
        Ok(self
            .hub
            .list(&self.accounts(Kind::ServiceAccount))
            .await?
            .iter()
            .map(|account| Key::of(account).name)
            .collect())
    }

    /// Says on a mailbox's Lease that its cluster is removed, so that this holds even while the hub is down.
    /// Few users may write there, but the agent may.
    pub(super) async fn close(&self, mailbox: &str) -> Result<(), Error> {
        let patch = json!({"metadata": {"annotations": {names::CLOSING: "true"}}});
        match self.hub.merge(&lease(mailbox), &patch).await {
            Err(error) if error.is_denied() => {
                let token = self.hub.request_token(&self.account(mailbox), BRIEF).await?;
                Client::with_token(self.hub.endpoint(), &token).await?.merge(&lease(mailbox), &patch).await.map(drop)
            }
            closed => closed.map(drop),
        }
    }

    /// Deletes the cluster's accounts, but for that of the mailbox to keep. Their tokens die with them.
    pub(super) async fn revoke(&self, keep: Option<&str>) -> anyhow::Result<()> {
        for kind in [Kind::ServiceAccount, Kind::RoleBinding, Kind::Role] {
            for key in self
                .hub
                .list(&self.accounts(kind))
                .await?
                .iter()
                .map(Key::of)
                .filter(|key| Some(key.name.as_str()) != keep)
            {
                self.hub.delete(&ObjectId::new(kind, key), None).await?;
            }
        }
        Ok(())
    }

    /// A client that can read the mailbox: the user's own, or else, for a tenant, the agent's,
    /// which outlasts `needed_for`.
    pub(super) async fn mailbox_reader(&self, mailbox: &str, needed_for: Duration) -> anyhow::Result<Client> {
        match self.hub.get(&lease(mailbox)).await {
            Err(error) if error.is_denied() => {
                let token = self.hub.request_token(&self.account(mailbox), BRIEF + needed_for).await?;
                Ok(Client::with_token(self.hub.endpoint(), &token).await?)
            }
            other => Ok(other.map(|_| self.hub.clone())?),
        }
    }
}
