//! Measures what only the wide run has: a rollout to every cluster of every gateway, and the loss of many clusters.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use pilotage_client::Query;
use pilotage_crds::{Kind, names};
use pilotage_tests::bench::{Target, print_ratio};
use pilotage_tests::world::{Backend, block_on, eventually, text};

use crate::admission::shared_transform;
use crate::fleet::Fleet;

/// Threshold × interval + interval + timeout, with a DNSHealthCheck's defaults.
const PROBES_BOUND: Duration = Duration::from_secs(3 * 10 + 10 + 2);
const ALLOWANCE: Duration = Duration::from_secs(5);

pub(crate) fn roll_out(fleet: &Fleet) {
    let (started, cpu_time) = (Instant::now(), fleet.cpu_time("hub"));
    let decisions = || fleet.metric("pilotage_decisions_total");
    let planned = decisions() + fleet.scale_gateways.len() as f64;
    fleet.create(&[shared_transform(fleet)]);
    eventually(decisions, |count| *count >= planned);
    fleet.until_idle();
    fleet.until_served();
    let (took, cpu_time) = (started.elapsed(), fleet.cpu_time("hub") - cpu_time);

    let deliveries = block_on(fleet.home.client.list(&Query::all(Kind::Delivery))).expect("the server answers");
    let label = |delivery: &&serde_json::Value| {
        text(&delivery["spec"]["objects"][0]["metadata"]["labels"]["billing"]) == "shared"
    };
    let changed = deliveries.iter().filter(label).count();
    assert_eq!(changed, fleet.scale_gateways.iter().map(|web| web.clusters.len()).sum::<usize>());
    println!("  a shared transform reaches {changed} Deliveries in stages: {took:.1?}; the hub's CPU {cpu_time:.1?}");
}

/// Every tenth cluster stops answering probes and renewing its Lease. They come back once the hub has noticed both.
pub(crate) fn lose_a_tenth(fleet: &mut Fleet) {
    let backend = fleet.backend.clone().expect("the wide run has health checks");
    let lost: Vec<usize> = (0..fleet.stand_ins.len()).step_by(10).collect();
    let dead: HashSet<String> = lost.iter().map(|index| fleet.stand_ins[*index].0.address.to_string()).collect();
    let mut hosts: Vec<String> = fleet.scale_gateways.iter().map(|web| web.host()).collect();
    let world = fleet.home.world;
    let leads_to_the_dead = |host: &String| {
        let answer = world.dig(&format!("+tcp {host}"));
        assert!(!answer.is_empty(), "{host} has no address");
        answer.split(' ').any(|address| dead.contains(address))
    };
    eventually(|| hosts.iter().filter(|host| leads_to_the_dead(host)).count(), |affected| *affected == hosts.len());

    let died = Instant::now();
    for index in &lost {
        let (agent, task) = &fleet.stand_ins[*index];
        backend.answer(&agent.address.to_string(), "", Backend::NO_ANSWER);
        task.abort();
    }
    let count_left = || {
        while hosts.last().is_some_and(|host| !leads_to_the_dead(host)) {
            hosts.pop();
        }
        hosts.len()
    };
    eventually(count_left, |left| *left == 0);
    let (took, bound) = (died.elapsed(), PROBES_BOUND + ALLOWANCE);
    let name = format!("{} clusters die: every host has failed over after {took:.1?} / {bound:?}", lost.len());
    print_ratio(&name, took, bound, Target::AtMost(1.0));

    let count_silent = |fleet: &Fleet| {
        let leases = block_on(fleet.home.client.list(&Query::all(Kind::Lease).named(names::AGENT).metadata()));
        let leases = leases.expect("the server answers");
        leases.iter().filter(|lease| lease["metadata"]["annotations"][names::SILENT].is_string()).count()
    };
    eventually(|| count_silent(fleet), |count| *count == lost.len());
    fleet.until_idle();
    for index in lost {
        let agent = fleet.stand_ins[index].0.clone();
        backend.answer(&agent.address.to_string(), "", 200);
        fleet.stand_ins[index].1 = fleet.start_stand_in(agent);
    }
    fleet.until_served();
}
