//! Has a gateway's addresses probed, by the hub or by each cluster's agent, and reads the verdicts.

use std::collections::{BTreeMap, HashMap, HashSet};

use futures::FutureExt;
use pilotage_crds::{AgentProbe, Cause, Key, Kind, ObjectId, ProbeSetSpec, ProbeSocket, names};
use pilotage_dns::Prober;
use pilotage_model::text::printable;
use pilotage_planner::{Observed, Plan, Probe, ProbeResult, Progress, Routing, route};
use serde_json::json;

use super::GatewayController;
use crate::api::Spec;
use crate::context::Context;
use crate::error::Error;
use crate::plans::{ProbeRef, ProbeRefs, Sender};
use crate::writer::run_all;

/// What each agent is to probe, by its mailbox.
pub(super) type ProbeSets = BTreeMap<String, ProbeSetSpec>;

impl GatewayController {
    /// Replaces the hub's own probes of the gateway. Returns where to find each result, and what is left to the agents.
    ///
    /// Duplicates run only once. Several clusters can report the same address, and a probe that only connects serves
    /// for all hosts on its port.
    pub(super) fn set_probes(&self, gateway: &Key, probes: Vec<Probe>) -> (ProbeRefs, ProbeSets) {
        let (mut own, mut indexes) = (Vec::new(), HashMap::new());
        let (mut refs, mut sets, mut assigned) = (ProbeRefs::new(), ProbeSets::new(), HashSet::new());
        for wanted in probes.into_iter().rev() {
            let socket = ProbeSocket { port: wanted.port, https: wanted.https };
            let Some(probe) = pilotage_dns::Probe::of(&wanted.check, &wanted.host, &wanted.address, socket) else {
                continue;
            };
            let connect_port = probe.path.is_none().then_some(probe.port);
            let sender = if wanted.check.is_by_agent() {
                let (host, address, timed) = (probe.host, probe.address, wanted.is_timed);
                let id = names::digest([json!([host, address, socket, wanted.check, wanted.since]).to_string()]);
                let new = || ProbeSetSpec { gateway: gateway.to_string(), check: wanted.check, probes: Vec::new() };
                let set = sets.entry(wanted.mailbox.clone()).or_insert_with(new);
                if assigned.insert((wanted.mailbox.clone(), id.clone())) {
                    set.probes.push(AgentProbe { id: id.clone(), host, address, socket, timed });
                }
                Sender::Agent { mailbox: wanted.mailbox, id }
            } else {
                let identity = (probe.host.clone(), probe.address.clone(), connect_port);
                Sender::Hub(*indexes.entry(identity).or_insert_with(|| {
                    let Probe { headers, last: initial, is_timed, since: epoch, .. } = wanted;
                    own.push(pilotage_dns::Probe { headers, initial, is_timed, epoch, ..probe });
                    own.len() - 1
                }))
            };
            refs.insert((wanted.host, wanted.cluster, wanted.address), ProbeRef { sender, connect_port });
        }
        self.prober.set(&gateway.namespace, gateway.clone(), own);
        (refs, sets)
    }

    /// Makes the gateway's ProbeSets equal to `wanted`.
    pub(super) async fn write_probe_sets(&self, gateway: &Key, wanted: &ProbeSets, cause: Cause) -> Result<(), Error> {
        let Context { cache, writer, .. } = &*self.context;
        let id = |mailbox: &str| ObjectId::new(Kind::ProbeSet, Key::new(mailbox, names::delivery(gateway)));
        let (mut stored, mut writes) = (cache.lock().probe_sets.of(gateway), Vec::new());
        for (mailbox, spec) in wanted {
            let old = stored.remove(mailbox);
            if old.as_ref().is_none_or(|old| old.spec != *spec)
                && cache.lock().mailboxes.is_open_or_subscribe(mailbox, gateway)
            {
                let (id, metadata) = (id(mailbox), old.map(|old| old.metadata.clone()));
                writes.push(async move { writer.write_spec(&id, metadata, &[], Spec::Probes(spec)).await }.boxed());
            }
        }
        for id in stored.keys().map(|mailbox| id(mailbox)) {
            writes.push(async move { writer.remove(&id, cause).await }.boxed());
        }
        run_all(writes).await
    }
}

pub(super) fn route_by_probes(context: &Context, prober: &Prober<Key>, plan: &Plan, observed: &Observed) -> Routing {
    let gateway = plan.gateway.key();
    let probes = context.plans.lock().routed.get(gateway).map(|routed| routed.probes.clone()).unwrap_or_default();
    let (results, reports) = (prober.health(gateway), context.cache.lock().probe_sets.of(gateway));
    let verdict = |host: &str, cluster: &str, address: &str| {
        let probe = probes.get(&(host.to_owned(), cluster.to_owned(), address.to_owned()))?;
        let (is_healthy, message, latency) = match &probe.sender {
            Sender::Hub(index) => {
                let health = results.get(*index)?;
                if health.is_out_of_reach {
                    return Some(ProbeResult::OutOfReach);
                }
                (health.healthy?, health.message.clone(), health.latency_millis)
            }
            Sender::Agent { mailbox, id } => {
                let verdict = reports.get(mailbox)?.verdicts.get(id)?;
                (verdict.healthy, printable(&verdict.message), verdict.latency_millis)
            }
        };
        Some(match (is_healthy, probe.connect_port) {
            (true, None) => ProbeResult::Passes(latency),
            (false, None) => ProbeResult::Fails(message),
            (true, Some(port)) => ProbeResult::Connects(port, latency),
            (false, Some(port)) => ProbeResult::CannotConnect(port, message),
        })
    };
    route(&Progress::new(plan, observed), &verdict, &context.cel)
}
