//! Manages an agent's ServiceAccount on the hub. Each registration gets a new account, so that an old token can never
//! read a new mailbox.

use std::time::Duration;

use anyhow::Context;
use pilotage_agent::{TOKEN_LIFETIME, token_lifetime};
use pilotage_client::{Client, Error, Query};
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::ObjectData;
use serde_json::{Value, json};

use super::ClusterHandle;
use crate::poll::poll;

/// The label that selects a cluster's accounts, including those of earlier registrations.
const ACCOUNT_OF: &str = "pilotage.dev/account-of";

/// The shortest lifetime that an API server accepts for a token.
const MIN_TOKEN_LIFETIME: Duration = Duration::from_secs(600);

const TOKEN_CONTROLLER_TIME: Duration = Duration::from_secs(30);

pub(super) fn lease(mailbox: &str) -> ObjectId {
    ObjectId::new(Kind::Lease, Key::new(mailbox, names::AGENT))
}

/// Whether the Lease says that the agent still has objects in its cluster, and the agent is not silent.
pub(super) fn has_objects_in_cluster(lease: &Value) -> bool {
    let annotations = &lease["metadata"]["annotations"];
    annotations[names::OCCUPIED].is_string() && annotations[names::SILENT].is_null()
}

impl ClusterHandle {
    fn account_label(&self) -> String {
        names::digest([&self.settings.controller_name, &self.key.name])
    }

    /// Returns the ID of the Lease that the cluster's agent renews.
    pub(crate) async fn lease(&self) -> anyhow::Result<ObjectId> {
        Ok(lease(&self.get().await?.1.mailbox))
    }

    pub(super) fn account(&self, mailbox: &str) -> ObjectId {
        ObjectId::new(Kind::ServiceAccount, Key::new(&self.key.namespace, mailbox))
    }

    /// Creates the account, and permits it to renew its own token. The hub itself gives the account access to the
    /// mailbox.
    pub(super) async fn create_account(&self, mailbox: &str) -> anyhow::Result<()> {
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

    /// Returns a token for the account. Where the API server cuts tokens short, as EKS does to a day, an outage of one
    /// night would lock an agent out. The token then comes from a Secret, and lasts until the account is deleted.
    pub(super) async fn agent_token(&self, mailbox: &str) -> anyhow::Result<String> {
        let account = self.account(mailbox);
        let token = self.hub.request_token(&account, TOKEN_LIFETIME).await?;
        let Some(lifetime) = token_lifetime(&token).filter(|lifetime| *lifetime < TOKEN_LIFETIME) else {
            return Ok(token);
        };
        let id = ObjectId::new(Kind::Secret, account.key);
        let mut secret = id.manifest_with(json!({"type": "kubernetes.io/service-account-token"}));
        secret["metadata"]["labels"] = json!({ACCOUNT_OF: self.account_label()});
        secret["metadata"]["annotations"] = json!({"kubernetes.io/service-account.name": mailbox});
        self.hub.apply(&secret, true).await?;
        let lasting = poll(TOKEN_CONTROLLER_TIME, async || {
            let data = ObjectData::of(&self.hub.get(&id).await?.unwrap_or_default());
            Ok(data.get("token").and_then(|token| str::from_utf8(token).ok()).map(str::to_owned))
        });
        lasting.await?.with_context(|| {
            let lifetime = humantime::format_duration(lifetime);
            format!(
                "the hub's tokens last only {lifetime}, and its token controller has not filled {id}; run this again"
            )
        })
    }

    fn accounts(&self, kind: Kind) -> Query {
        Query::all(kind).within(Some(&self.key.namespace)).labelled(format!("{ACCOUNT_OF}={}", self.account_label()))
    }

    /// Returns the mailboxes for which the cluster has an account.
    pub(super) async fn mailboxes_with_accounts(&self) -> anyhow::Result<Vec<String>> {
        Ok(self
            .hub
            .list(&self.accounts(Kind::ServiceAccount))
            .await?
            .iter()
            .map(|account| Key::of(account).name)
            .collect())
    }

    /// Records on the mailbox's Lease that the cluster is removed, so that the agent learns of it even while the hub is
    /// down. If the user may not write to the Lease, this uses a token of the agent's account.
    pub(super) async fn mark_closing(&self, mailbox: &str) -> Result<(), Error> {
        let patch = json!({"metadata": {"annotations": {names::CLOSING: "true"}}});
        match self.hub.merge(&lease(mailbox), &patch).await {
            Err(error) if error.is_denied() => {
                let token = self.hub.request_token(&self.account(mailbox), MIN_TOKEN_LIFETIME).await?;
                Client::with_token(self.hub.endpoint(), &token).await?.merge(&lease(mailbox), &patch).await.map(drop)
            }
            closed => closed.map(drop),
        }
    }

    /// Deletes the cluster's accounts, which invalidates their tokens. The account of the mailbox `keep` is left alone.
    pub(super) async fn delete_accounts(&self, keep: Option<&str>) -> anyhow::Result<()> {
        for kind in [Kind::ServiceAccount, Kind::RoleBinding, Kind::Role] {
            let objects = self.hub.list(&self.accounts(kind)).await?;
            for key in objects.iter().map(Key::of).filter(|key| Some(key.name.as_str()) != keep) {
                self.hub.delete(&ObjectId::new(kind, key), None).await?;
            }
        }
        Ok(())
    }

    /// Returns a client that can read the mailbox. If the user cannot, as is usual for a tenant, the client has a token
    /// of the agent's account that is valid for longer than `needed_for`.
    pub(super) async fn mailbox_reader(&self, mailbox: &str, needed_for: Duration) -> anyhow::Result<Client> {
        match self.hub.get(&lease(mailbox)).await {
            Err(error) if error.is_denied() => {
                let token = self.hub.request_token(&self.account(mailbox), MIN_TOKEN_LIFETIME + needed_for).await?;
                Ok(Client::with_token(self.hub.endpoint(), &token).await?)
            }
            other => Ok(other.map(|_| self.hub.clone())?),
        }
    }
}
