//! Times each form of a transform on a Gateway with eight listeners, and compares it with native code that parses,
//! patches and serialises the Gateway.
//!
//! A form's time is that of a whole plan, divided by the number of clusters. It covers the patch, the host's checks,
//! and the eight Secrets that go with the Gateway. The transform runs for every cluster.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pilotage_engine::wasm::{Limits, Loader};
use pilotage_planner::ObjectData;
use pilotage_planner::fleet::Cluster;
use pilotage_tests::bench::{PlanFixture, Target, clusters, gateway, measure, print_ratio, print_row};
use pilotage_tests::guests::built;
use serde_json::{Value, json};

const CLUSTERS: u32 = 100;
const LISTENERS: u16 = 8;
const NOTE: &str = "example.com/cluster";

fn main() -> Result<()> {
    let plugin = Loader::new(Limits::default(), None)?.load(&built("set-class"), None)?;
    let mut clusters = clusters(CLUSTERS as usize);
    for cluster in &mut clusters {
        cluster.labels.insert("class".into(), "traefik".into());
    }
    let pair = rcgen::generate_simple_self_signed(["*.example.com".to_owned()])?;
    let data = json!({"tls.crt": pair.cert.pem(), "tls.key": pair.signing_key.serialize_pem()});
    let secret = Arc::new(ObjectData::of(&json!({"kind": "Secret", "stringData": data})));

    // A fixed patch cannot read the cluster, so it writes what the other forms write for the first cluster.
    let first = &clusters[0];
    let forms = [
        json!({"jsonPatch": [
            {"op": "replace", "path": "/spec/gatewayClassName", "value": "traefik"},
            {"op": "add", "path": "/metadata/annotations/example.com~1cluster", "value": first.name},
        ]}),
        json!({"mergePatch": {"metadata": {"annotations": {NOTE: first.name}}, "spec": {"gatewayClassName": "traefik"}}}),
        json!({"cel": {"mergePatch": r#"{
            "metadata": {"annotations": {"example.com/cluster": cluster.name}},
            "spec": {"gatewayClassName": cluster.labels.class}}"#}}),
        json!({"plugin": {"name": "plugin"}}),
    ];
    let fixtures = forms.map(|form| {
        let policies = [("PlacementPolicy", json!({})), ("TransformPolicy", form)];
        PlanFixture::new(&clusters, gateway(LISTENERS), &policies, &plugin)
    });
    let plan = |fixture: &PlanFixture| fixture.plan(&|_| Some(secret.clone()));

    let text = gateway(LISTENERS).to_string();
    let expected: Value = serde_json::from_str(&native(&text, first)?)?;
    for plan in fixtures.iter().map(plan) {
        ensure!(
            plan.diagnostics.problems.is_empty() && plan.targets.chosen.len() == clusters.len(),
            "{:?}",
            plan.diagnostics.problems
        );
        let objects = &plan.targets.chosen[0].rendered.as_ref().context("the first cluster gets nothing")?.objects;
        ensure!(objects.len() == 1 + usize::from(LISTENERS), "Secrets are missing");
        for path in ["/spec", "/metadata/annotations/example.com~1cluster"] {
            ensure!(objects[0].unpack().pointer(path) == expected.pointer(path), "the forms disagree on {path}");
        }
    }

    // The forms are measured in turns, so that a busy spell on the machine does not affect only one of them.
    let (mut times, mut baseline) = ([Duration::MAX; 4], Duration::MAX);
    for _ in 0..3 {
        for (fixture, best) in fixtures.iter().zip(&mut times) {
            *best = (measure(|| plan(fixture)) / CLUSTERS).min(*best);
        }
        baseline = measure(|| native(black_box(&text), first)).min(baseline);
    }
    println!("\nTransform of a Gateway with eight listeners, host checks included (µs per cluster)");
    for (name, time) in ["jsonPatch", "mergePatch", "CEL", "SDK plugin"].iter().zip(times) {
        print_row(name, &[time]);
    }
    print_row("native: parse, patch, serialise", &[baseline]);
    print_ratio("CEL / native", times[2], baseline, Target::AtMost(5.0));
    print_ratio("SDK plugin / native", times[3], baseline, Target::AtMost(5.0));
    Ok(())
}

fn native(text: &str, cluster: &Cluster) -> Result<String> {
    let mut object: Value = serde_json::from_str(text)?;
    object["spec"]["gatewayClassName"] = json!(cluster.labels["class"]);
    object["metadata"]["annotations"][NOTE] = json!(cluster.name);
    Ok(serde_json::to_string(&object)?)
}
