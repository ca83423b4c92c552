//! Reconciles Namespaces other than mailboxes: annotates a tenant's with its subdomains of the shared zones, and labels
//! the hub's own so that other instances leave it alone.

use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, names};
use serde_json::json;

use crate::context::Context;
use crate::error::ReconcileResult;

pub(crate) struct TenantController {
    context: Arc<Context>,
}

impl TenantController {
    pub(crate) fn new(context: Arc<Context>) -> Self {
        Self { context }
    }

    pub(crate) async fn reconcile(&self, namespace: &str) -> ReconcileResult {
        let Context { cache, writer, instance, .. } = &*self.context;
        let id = ObjectId::new(Kind::Namespace, Key::global(namespace));
        if let Some(subdomains) = self.changed_subdomains(namespace) {
            let annotation = if subdomains.is_empty() { None } else { Some(subdomains) };
            writer.annotate(&id, json!({names::SUBDOMAINS: annotation})).await?;
        }
        if cache.catalog().lacks_hub_label(namespace) {
            writer.merge(&id, &json!({"metadata": {"labels": {names::HUB: instance.id()}}})).await?;
        }
        Ok(None)
    }

    /// What the annotation should say, unless it says that already.
    fn changed_subdomains(&self, namespace: &str) -> Option<String> {
        let catalog = self.context.cache.catalog();
        let (wanted, stored) = catalog.subdomains(namespace)?;
        (wanted != stored).then_some(wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{NO_WRITES, TENANT, TestHub, global, in_hub_namespace};
    use crate::work::Work;

    #[tokio::test]
    async fn a_tenant_is_told_its_subdomain_of_a_shared_zone() {
        let (hub, work) = (TestHub::leader(), Work::Tenant(TENANT.into()));
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
        hub.apply(&in_hub_namespace(Kind::ManagedZone, "apps"), json!({"spec": {"domainName": "apps.example.com"}}));
        assert_eq!(hub.reconcile(&work).await, ["patch Namespace"]);
        let namespace = hub.get(&global(Kind::Namespace, TENANT));
        let subdomains = namespace["metadata"]["annotations"][names::SUBDOMAINS].as_str().unwrap();
        assert!(subdomains.ends_with(".apps.example.com"), "{subdomains}");
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }

    #[tokio::test]
    async fn the_hubs_own_namespace_is_labelled() {
        let (hub, work) = (TestHub::leader(), Work::Tenant(names::DEFAULT_HUB_NAMESPACE.into()));
        assert_eq!(hub.reconcile(&work).await, ["patch Namespace"]);
        assert_eq!(hub.get(&work.object())["metadata"]["labels"][names::HUB], hub.hub.context.instance.id());
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }
}
