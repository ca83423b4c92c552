//! Writes a gateway's DNSRecords and keeps its health probes running. The zone controller takes the records to the
//! DNS providers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use pilotage_crds::{Cause, DNSRecordSpec, Key, Kind, ObjectId};
use pilotage_planner::{Effect, Observed, Routing};
use serde_json::json;

use super::probes::{ProbeSets, route_by_probes};
use super::{GatewayController, log_plugin_output};
use crate::api::Spec;
use crate::context::Context;
use crate::error::Error;
use crate::kinds::{PolicyStage, policy_stage};
use crate::plans::{HealthCheckEffect, Planned, Routed};
use crate::time::until;
use crate::work::Work;

/// How soon a health strategy that missed its deadline runs again.
const RETRY_DELAY: Duration = Duration::from_secs(10);

pub(super) struct Published {
    /// Whether a DNSRecord has changed.
    pub(super) has_written: bool,
    /// When to route again, if nothing changes before.
    pub(super) retry_in: Option<Duration>,
}

impl GatewayController {
    pub(super) async fn publish(
        &self,
        gateway: &Key,
        planned: &Arc<Planned>,
        observed: &Observed,
    ) -> Result<Published, Error> {
        let plan = &planned.plan;
        let zones = plan.listeners().iter().filter_map(|listener| plan.zone_of(listener.hostname.as_ref()?));
        let zones: BTreeSet<Key> = zones.map(|zone| zone.key.clone()).collect();
        let has_check =
            plan.diagnostics.effects.keys().any(|policy| policy_stage(policy.kind) == Some(PolicyStage::Routing));
        let routing = if zones.is_empty() && observed.records.is_empty() && !has_check {
            Routing::default()
        } else if plan.routes_by_tenant_code() {
            let (context, prober) = (self.context.clone(), self.prober.clone());
            let (planned, observed) = (planned.clone(), observed.clone());
            let job = move || route_by_probes(&context, &prober, &planned.plan, &observed);
            self.context.runner.run(&gateway.namespace, job).await?
        } else {
            route_by_probes(&self.context, &self.prober, plan, observed)
        };
        let Routing { records, pending_hosts, probes, effect, logs, expiry, .. } = routing;
        log_plugin_output(gateway, &logs);

        let missed_deadline = matches!(&effect, Some((_, Effect::FellBack(hold))) if hold.is_transient());
        let health_check = effect.and_then(|(policy, effect)| {
            let (generation, _) = plan.diagnostics.effects.get(&policy)?;
            Some(HealthCheckEffect { generation: *generation, policy, effect })
        });
        let recorded = records.iter().map(|(key, spec)| (spec.host.clone(), Key::new(&key.namespace, &spec.zone)));
        let hosts = recorded.chain(pending_hosts).collect();
        let (probes, probe_sets) = self.set_probes(gateway, probes);
        // After a restart the agents' verdicts are there before the references by which a routing finds them.
        let knew_probes = self.context.plans.lock().routed.get(gateway).is_some_and(|old| *old.probes == probes);
        if !knew_probes && !probe_sets.is_empty() {
            self.context.queues.add(Work::Gateway(gateway.clone()));
        }
        self.replace_routing(gateway, Some(Routed { hosts, health_check, probes: Arc::new(probes) }), zones);

        let has_written = self.write_records(&records, observed, |record| plan.cause_to_unpublish(record)).await?;
        if has_written {
            self.emit_health_changes(gateway, observed, &records).await;
        }
        self.write_probe_sets(gateway, &probe_sets, Cause::Unused).await?;
        Ok(Published {
            has_written,
            retry_in: missed_deadline.then_some(RETRY_DELAY).into_iter().chain(expiry.map(until)).min(),
        })
    }

    /// Stops probing a gateway, and deletes its records.
    pub(super) async fn unpublish(&self, gateway: &Key, observed: &Observed, cause: Cause) -> Result<(), Error> {
        self.set_probes(gateway, Vec::new());
        self.replace_routing(gateway, None, BTreeSet::new());
        self.write_records(&BTreeMap::new(), observed, |_| cause).await?;
        self.write_probe_sets(gateway, &ProbeSets::new(), cause).await
    }

    /// Stores or removes a gateway's routing, and queues the health checks and zones that the change affects.
    ///
    /// Those include `listener_zones`, even if the gateway has no host in them: a zone keeps a host that has no
    /// DNSRecord until it has seen the gateway's first routing.
    fn replace_routing(&self, gateway: &Key, new: Option<Routed>, listener_zones: BTreeSet<Key>) {
        let queues = &self.context.queues;
        // The lock is kept to the end, so that what is queued here cannot read the table without the gateway's entry.
        let mut plans = self.context.plans.lock();
        let old = plans.routed.remove(gateway);
        if old.as_ref().map(|old| &old.health_check) != new.as_ref().map(|new| &new.health_check) {
            for check in old.iter().chain(&new).filter_map(|routed| routed.health_check.as_ref()) {
                queues.add(Work::Policy(check.policy.clone()));
            }
        }
        if old.as_ref().map(|old| &old.hosts) != new.as_ref().map(|new| &new.hosts) {
            let host_zones = old.iter().chain(&new).flat_map(|routed| routed.hosts.values().cloned());
            queues.add_all(host_zones.chain(listener_zones).map(Work::Zone));
        }
        if let Some(new) = new {
            plans.routed.insert(gateway.clone(), new);
        }
    }

    /// Returns whether any record has changed. Writes go before removals, so that a host that moves to another zone is
    /// always in at least one. A failure does not stop the remaining writes.
    async fn write_records(
        &self,
        wanted: &BTreeMap<Key, DNSRecordSpec>,
        observed: &Observed,
        cause_to_remove: impl Fn(&DNSRecordSpec) -> Cause,
    ) -> Result<bool, Error> {
        let Context { cache, writer, .. } = &*self.context;
        let mut results = Vec::new();
        for (key, spec) in wanted {
            // `observed` would lack a record that still names the gateway that had this host before.
            let stored = cache.catalog().record(key).cloned();
            if stored.as_ref().is_none_or(|stored| stored.spec != *spec) {
                let metadata = stored.map(|stored| json!(stored.metadata));
                results.push(writer.write_spec(&record_id(key), metadata, &[], Spec::Record(spec)).await);
            }
        }
        for (key, record) in observed.records.iter().filter(|(key, _)| !wanted.contains_key(*key)) {
            // Another gateway may have taken the record over since `observed` was read.
            let is_still_ours = cache.catalog().record(key).is_some_and(|now| now.spec.gateway == record.spec.gateway);
            if is_still_ours {
                results.push(writer.remove(&record_id(key), cause_to_remove(&record.spec)).await);
            }
        }
        let has_written = !results.is_empty();
        results.into_iter().collect::<Result<(), Error>>()?;
        Ok(has_written)
    }
}

fn record_id(key: &Key) -> ObjectId {
    ObjectId::new(Kind::DNSRecord, key.clone())
}
