//! Times whole plans with `count: 3`, with the rule as a selector, as CEL and as a plugin, and compares them with a
//! native loop.
//!
//! A plan gathers its inputs, filters, ranks and picks clusters, formats the rejections that a status shows, and
//! renders the objects. Only the fleet's columns and the compiled code are kept from one plan to the next.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use pilotage_crds::names;
use pilotage_planner::fleet::Cluster;
use pilotage_tests::bench::{
    FILTER, FLEET_SIZES, PlanFixture, SELECTOR, Target, clusters, gateway, measure, print_heading, print_ratio,
    print_row, wanted_region,
};
use pilotage_tests::guests::{FILTER_PLUGIN, built, built_from, built_in_go, loader};
use serde_json::{Value, json};

const COUNT: usize = 3;

fn main() -> Result<()> {
    let loader = loader();
    let (in_rust, in_go) = (loader.load(&built(FILTER_PLUGIN), None)?, loader.load(&built_in_go("filter"), None)?);
    let in_python =
        loader.load(&built_from("python", "plugin.py", include_str!("../authoring/guests/filter.py")), None)?;
    let in_js = loader.load(&built_from("js", "plugin.js", include_str!("../authoring/guests/filter.js")), None)?;
    let mut times: [Vec<Duration>; 8] = Default::default();
    for size in FLEET_SIZES {
        let clusters = clusters(size);
        let with_properties = |cluster: &Cluster| {
            let is_read = |(key, _): &(String, String)| FILTER.contains(&format!("labels.{key} "));
            let (properties, labels) = cluster.labels.clone().into_iter().partition(is_read);
            Cluster { properties, labels, ..cluster.clone() }
        };
        let reporting = Vec::from_iter(clusters.iter().map(with_properties));
        let fixture = |clusters: &[Cluster], annotations: Value, mut spec: Value, plugin| {
            let mut gateway = gateway(1);
            gateway["metadata"]["annotations"] = annotations;
            spec["count"] = json!(COUNT);
            PlanFixture::new(clusters, gateway, &[("PlacementPolicy", spec)], plugin)
        };
        let by_properties = FILTER.replace("labels", "properties");
        let fixtures = [
            fixture(&clusters, json!({names::PLACEMENT: SELECTOR}), json!({}), &in_rust),
            fixture(&clusters, json!({}), json!({"cel": {"filter": FILTER}}), &in_rust),
            fixture(&clusters, json!({}), json!({"plugin": {"name": "plugin"}}), &in_rust),
            fixture(&reporting, json!({}), json!({"cel": {"filter": by_properties}}), &in_rust),
            fixture(&clusters, json!({}), json!({"plugin": {"name": "plugin"}}), &in_go),
            fixture(&clusters, json!({}), json!({"plugin": {"name": "plugin"}}), &in_python),
            fixture(&clusters, json!({}), json!({"plugin": {"name": "plugin"}}), &in_js),
        ];
        let hashes: Vec<_> = clusters.iter().map(|cluster| fnv(&cluster.name)).collect();
        let expected = native(&clusters, &hashes);
        for (fixture, times) in fixtures.iter().zip(&mut times) {
            let plan = fixture.plan(&|_| None);
            ensure!(
                plan.placement.moves.added.len() == COUNT && plan.placement.moves.added == expected,
                "the forms disagree at {size}: {:?}",
                plan.diagnostics.problems
            );
            times.push(measure(|| fixture.plan(&|_| None)));
        }
        times[7].push(measure(|| native(black_box(&clusters), &hashes)));
    }

    print_heading("Whole decision, count: 3");
    let names = [
        "selector",
        "CEL that reads labels",
        "Rust plugin",
        "CEL that reads properties",
        "Go plugin",
        "Python plugin",
        "JavaScript plugin",
        "native: only filter maps and pick",
    ];
    for (name, times) in names.iter().zip(&times) {
        print_row(name, times);
    }
    for (name, form) in names.iter().zip(&times[..3]) {
        print_ratio(&format!("{name} / native, at 10,000"), form[2], times[7][2], Target::AtMost(2.0));
    }
    print_ratio("Go / Rust, at 10,000", times[4][2], times[2][2], Target::AtMost(10.0));
    print_ratio("properties / labels, at 10,000", times[3][2], times[1][2], Target::AtMost(1.5));
    Ok(())
}

/// The native baseline. It ranks as the planner does, from precomputed hashes, so that it picks the same clusters.
fn native<'a>(clusters: &'a [Cluster], hashes: &[u64]) -> Vec<&'a str> {
    let seed = fnv("shop/web");
    let wanted = clusters.iter().zip(hashes).filter(|(cluster, _)| {
        let label = |key| cluster.labels.get(key).map(String::as_str);
        wanted_region(label("region")) && label("tier") != Some("tier-0") && label("env") == Some("env-1")
    });
    let mut ranked: Vec<_> = wanted.map(|(cluster, hash)| (split_mix(seed ^ hash), cluster.name.as_str())).collect();
    if ranked.len() > COUNT {
        ranked.select_nth_unstable(COUNT);
    }
    let mut picks: Vec<_> = ranked.into_iter().take(COUNT).map(|(_, name)| name).collect();
    picks.sort_unstable();
    picks
}

fn fnv(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn split_mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
