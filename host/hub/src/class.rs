//! GatewayClasses: accepts ours, and keeps them from being deleted while Gateways use them.

use jiff::Timestamp;
use pilotage_crds::ObjectId;
use pilotage_planner::status;
use serde_json::Map;

use crate::{Hub, Outcome};

/// On a GatewayClass of ours, while Gateways use it.
pub const CLASS_FINALIZER: &str = "gateway-exists-finalizer.gateway.networking.k8s.io";

pub(crate) async fn reconcile(hub: &Hub, id: &ObjectId) -> Outcome {
    let current = || {
        let stored = hub.state.lock().catalog.classes().get(&id.key.name).cloned();
        stored.filter(|stored| stored.item.controller() == hub.options.settings.controller_name)
    };
    let stored = current();
    let parameters = hub.fetch_only(id, stored.as_ref().and_then(|stored| stored.item.config_map()).as_ref()).await?;
    let Some(stored) = stored else { return Ok(None) };
    let status = status::class(&stored, stored.item.check(&|_| parameters.clone()), Timestamp::now());
    hub.write_status(id, &stored.meta, &stored.status, status).await?;

    let Some(stored) = current() else { return Ok(None) };
    let in_use = hub.state.lock().catalog.gateways().values().any(|gateway| gateway.item.class_name() == id.key.name);
    hub.write_marks(id, &stored.meta, (CLASS_FINALIZER, in_use), Map::new()).await?;
    Ok(None)
}
