//! Reconciles GatewayClasses: accepts ours, and keeps them from being deleted while Gateways use them.

use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::{Class, Stored, status};

use crate::context::Context;
use crate::error::ReconcileResult;
use crate::sources::Reader;
use crate::work::Work;

/// The finalizer that a GatewayClass of ours has while Gateways use it.
pub const CLASS_FINALIZER: &str = "gateway-exists-finalizer.gateway.networking.k8s.io";

pub(crate) struct ClassController {
    context: Arc<Context>,
}

impl ClassController {
    pub(crate) fn new(context: Arc<Context>) -> Self {
        Self { context }
    }

    pub(crate) async fn reconcile(&self, name: &str) -> ReconcileResult {
        let Context { cache, sources, writer, .. } = &*self.context;
        let id = ObjectId::new(Kind::GatewayClass, Key::global(name));
        let class = self.our_class(name);
        // This comes first, because it also releases the parameters of a class that is gone.
        let reader = Reader::Reconciler(Work::GatewayClass(name.to_owned()));
        let config_map = class.as_ref().and_then(|class| class.item.config_map());
        let parameters = sources.fetch_only(&reader, config_map.as_ref()).await?;
        let Some(class) = class else { return Ok(None) };
        let status = status::class(&class, class.item.check(&|_| parameters.clone()), Timestamp::now());
        writer.update_status(&id, &class.meta, &class.status, status).await?;

        // The status write has changed the resource version.
        let Some(class) = self.our_class(name) else { return Ok(None) };
        let is_in_use = cache.catalog().gateways().values().any(|gateway| gateway.item.class_name() == name);
        writer.set_finalizer(&id, &class.meta, CLASS_FINALIZER, is_in_use).await?;
        Ok(None)
    }

    fn our_class(&self, name: &str) -> Option<Stored<Arc<Class>>> {
        let class = self.context.cache.catalog().classes().get(name).cloned()?;
        (class.item.controller() == self.context.settings.controller_name).then_some(class)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::{NO_WRITES, TestHub, global, in_tenant};

    #[tokio::test]
    async fn our_class_is_accepted_and_has_a_finalizer_while_a_gateway_uses_it() {
        let hub = TestHub::leader();
        let (id, work) = (global(Kind::GatewayClass, "pilotage"), Work::GatewayClass("pilotage".into()));
        hub.add_gateway();
        assert_eq!(hub.reconcile(&work).await, ["status GatewayClass", "patch GatewayClass"]);
        assert_eq!(hub.condition(&id, "Accepted"), "True/Accepted");
        assert_eq!(hub.get(&id)["metadata"]["finalizers"], json!([CLASS_FINALIZER]));
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);

        hub.delete(&in_tenant(Kind::Gateway, "web"));
        assert_eq!(hub.reconcile(&work).await, ["patch GatewayClass"]);
        assert_eq!(hub.get(&id)["metadata"]["finalizers"], json!([]));
    }

    #[tokio::test]
    async fn another_controllers_class_is_left_alone() {
        let hub = TestHub::leader();
        hub.apply(&global(Kind::GatewayClass, "other"), json!({"spec": {"controllerName": "example.com/other"}}));
        assert_eq!(hub.reconcile(&Work::GatewayClass("other".into())).await, NO_WRITES);
    }
}
