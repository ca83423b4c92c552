//! The kinds that the hub watches, and what reconciles each.

use std::sync::Arc;

use pilotage_client::Query;
use pilotage_crds::{Kind, ObjectId, names};
use pilotage_planner::Settings;

use crate::gateway::followers;
use crate::{Error, Hub, Outcome, class, gateway, issuer, mailbox, plugin, policy, tenant, zone};

const WATCHED: [Kind; 20] = [
    Kind::Namespace,
    Kind::Secret,
    Kind::ConfigMap,
    Kind::Lease,
    Kind::RoleBinding,
    Kind::GatewayClass,
    Kind::Gateway,
    Kind::ListenerSet,
    Kind::HTTPRoute,
    Kind::ReferenceGrant,
    Kind::PlacementPolicy,
    Kind::TransformPolicy,
    Kind::CertificatePolicy,
    Kind::DNSHealthCheck,
    Kind::Plugin,
    Kind::ManagedZone,
    Kind::DNSRecord,
    Kind::Certificate,
    Kind::GatewayPlacement,
    Kind::Delivery,
];

pub(crate) fn watched(settings: &Settings) -> Vec<Kind> {
    WATCHED.iter().chain(&settings.attached_kinds).copied().collect()
}

pub(crate) async fn reconcile(hub: Arc<Hub>, id: ObjectId) -> Outcome {
    reread(&hub, &id).await?;
    match id.kind {
        Kind::Gateway => gateway::reconcile(&hub, &id).await,
        Kind::GatewayClass => class::reconcile(&hub, &id).await,
        Kind::Namespace if names::is_mailbox(&id.key.name) => mailbox::reconcile(&hub, &id).await,
        Kind::Namespace => tenant::reconcile(&hub, &id).await,
        Kind::ManagedZone => zone::reconcile(&hub, &id).await,
        Kind::Certificate => issuer::reconcile(&hub, &id).await,
        Kind::Secret => mailbox::registration::reconcile(&hub, &id).await,
        Kind::HTTPRoute | Kind::ReferenceGrant => Ok(None),
        Kind::Plugin => plugin::reconcile(&hub, &id).await,
        Kind::ListenerSet => followers::reconcile_set(&hub, &id).await,
        kind if Kind::POLICIES.contains(&kind) => policy::reconcile(&hub, &id).await,
        _ => followers::reconcile_policy(&hub, &id).await,
    }
}

/// Reads an object that fits its quota again, of which only a stub was kept.
async fn reread(hub: &Hub, id: &ObjectId) -> Result<(), Error> {
    if hub.state.lock().catalog.is_unread(id)
        && let Some(object) = hub.client.get(id).await?
    {
        let affected = hub.state.lock().reread(id, object);
        hub.enqueue(affected);
    }
    Ok(())
}

impl Hub {
    pub(crate) fn query(&self, kind: Kind) -> Query {
        let all = Query::all(kind);
        match kind {
            // The data of these is fetched only for the few that something names.
            Kind::Secret | Kind::ConfigMap | Kind::Namespace => all.metadata(),
            Kind::Delivery | Kind::DNSRecord | Kind::GatewayPlacement | Kind::Lease | Kind::RoleBinding => {
                all.labelled(self.instance.selector())
            }
            Kind::ReferenceGrant | Kind::ListenerSet | Kind::HTTPRoute => all.optional(),
            _ if self.options.settings.attached_kinds.contains(&kind) => all.optional(),
            Kind::Certificate => all.labelled(self.instance.selector()).optional(),
            _ => all,
        }
    }
}
