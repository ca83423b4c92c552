//! Writes the status of routes.
//!
//! One piece of work covers all the routes of a gateway, since they share its reports. It is not part of the gateway's
//! own reconcile, so no number of routes delays a failover.

use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use jiff::Timestamp;
use pilotage_crds::{Kind, ObjectId};
use pilotage_planner::Progress;
use pilotage_planner::status::RouteStatuses;

use crate::context::Context;
use crate::error::ReconcileResult;
use crate::work::Work;
use crate::writer::run_all;

/// After this many writes the rest are worked out anew, since the clusters may have reported meanwhile.
const MAX_WRITES: usize = 200;

pub(crate) struct RouteController {
    context: Arc<Context>,
}

impl RouteController {
    pub(crate) fn new(context: Arc<Context>) -> Self {
        Self { context }
    }

    pub(crate) fn reconcile_route(&self, id: &ObjectId) -> ReconcileResult {
        let gateways = self.context.cache.catalog().gateways_reporting_on(id);
        self.context.queues.add_all(gateways.into_iter().map(Work::RouteStatuses));
        Ok(None)
    }

    pub(crate) async fn write_statuses(&self, parent: &ObjectId) -> ReconcileResult {
        let Context { cache, plans, writer, settings, .. } = &*self.context;
        let changed: Vec<_> = {
            let observed = cache.observed(&parent.key);
            let catalog = cache.catalog();
            let is_ours = parent.kind == Kind::Gateway && catalog.is_ours(&parent.key);
            let planned = if is_ours { plans.get(&parent.key) } else { None };
            // A gateway queues this again when it has a plan, or a newer one.
            let is_current =
                |inputs| planned.as_ref().is_some_and(|planned| planned.plan.has_routes_of(&planned.inputs(), &inputs));
            if catalog.gateway_of_parent(parent) != *parent
                || (is_ours && !catalog.inputs(&parent.key).is_some_and(is_current))
            {
                return Ok(None);
            }
            let progress = planned.as_ref().map(|planned| Progress::new(&planned.plan, &observed));
            let parents = catalog.with_sets(parent);
            let statuses = RouteStatuses::new(progress.as_ref(), parents, &settings.controller_name, Timestamp::now());
            let changed = catalog.routes_of(parent).filter_map(|route| Some((statuses.of(route)?, route.clone())));
            changed.take(MAX_WRITES).collect()
        };
        let has_more = changed.len() == MAX_WRITES;
        let writes = changed.into_iter().map(|(fields, route)| {
            async move { writer.update_status(route.item.id(), &route.meta, &route.status, fields).await }.boxed()
        });
        run_all(writes.collect()).await?;
        Ok(has_more.then_some(Duration::ZERO))
    }
}
