//! Fuzzes how taints are parsed and printed, and which gateways they keep off a cluster.

use fastrand::Rng;
use pilotage_crds::{TaintEffect, names};
use pilotage_model::label::check_label;
use pilotage_planner::Taint;
use serde_json::{Value, json};

use crate::fixture::{PlanFixture, cluster, gateway, http, policy};
use crate::rounds::{fuzz, mutate, pick};

const KEYS: [&str; 3] = ["gpu", "x.io/gpu", "NoExecute"];
const VALUES: [&str; 3] = ["", "a", "B.1"];
const EFFECTS: [TaintEffect; 2] = [TaintEffect::NoSchedule, TaintEffect::NoExecute];
const TOKENS: [&str; 12] = [",", ":", "=", " ", "\n", "\u{a0}", "/", "-", "é", "a", "Prefer", ":NoExecute"];

/// An annotation, and the taints in it.
fn random_taints(random: &mut Rng) -> (String, Vec<Taint>) {
    let (mut text, mut taints) = (String::new(), Vec::new());
    for _ in 0..random.usize(..4) {
        let (key, value, effect) = (pick(random, &KEYS), pick(random, &VALUES), pick(random, &EFFECTS));
        let equals = if value.is_empty() && random.bool() { "" } else { "=" };
        for part in [key, equals, value, ":", &format!("{effect:?}"), ","] {
            text.extend([part, pick(random, &["", "", "", " ", "\n"])]);
        }
        taints.push(Taint { key: key.to_owned(), value: value.to_owned(), effect });
    }
    (if random.bool() { text.trim_end().trim_end_matches(',').to_owned() } else { text }, taints)
}

#[test]
fn a_list_gives_its_taints_and_damage_to_one_entry_spares_the_others() {
    let generate = |random: &mut Rng| {
        let [before, (damaged, _), after] = [(); 3].map(|()| random_taints(random));
        (format!("{},{},{}", before.0, mutate(random, &damaged, &TOKENS), after.0), before.1, after.1)
    };
    let tally = fuzz(3_000, generate, |(text, before, after), tally| {
        let read: Vec<_> = Taint::parse_list(text).collect();
        let sound = |taints: &[Taint]| taints.iter().cloned().map(Ok).collect::<Vec<_>>();
        assert!(read.starts_with(&sound(before)) && read.ends_with(&sound(after)), "{read:?}");
        let entries: Vec<_> = text.split(',').filter(|entry| !entry.trim().is_empty()).collect();
        assert_eq!(read.len(), entries.len(), "no entry is dropped in silence");
        for (taint, entry) in read.into_iter().zip(entries) {
            tally.note(if taint.is_ok() { "read" } else { "refused" });
            let Ok(taint) = taint else { continue };
            assert_eq!(check_label(&taint.key, &taint.value), Ok(()));
            assert_eq!(taint.to_string(), entry.replace(char::is_whitespace, "").replace("=:", ":"));
            assert_eq!(Taint::parse_list(&taint.to_string()).collect::<Vec<_>>(), [Ok(taint)]);
        }
    });
    tally.expect(&["read", "refused"]);
}

/// A toleration, and every taint that it tolerates.
fn random_toleration(random: &mut Rng) -> (Value, Vec<String>) {
    let (mut toleration, mut keys, mut values, mut effects) =
        (json!({}), KEYS.to_vec(), VALUES.to_vec(), EFFECTS.to_vec());
    let is_exact = random.bool();
    toleration["operator"] = json!(if is_exact { "Equal" } else { "Exists" });
    if is_exact || random.u8(..4) > 0 {
        keys = vec![pick(random, &keys)];
        toleration["key"] = json!(keys[0]);
    }
    if is_exact {
        values = vec![pick(random, &values)];
        toleration["value"] = json!(values[0]);
    }
    if random.bool() {
        effects = vec![pick(random, &effects)];
        toleration["effect"] = json!(effects[0]);
    }
    let labels = keys.iter().flat_map(|key| values.iter().map(move |value| format!("{key}={value}")));
    (toleration, labels.flat_map(|label| effects.iter().map(move |effect| format!("{label}:{effect:?}"))).collect())
}

#[test]
fn a_cluster_is_chosen_unless_a_taint_that_is_not_tolerated_repels_it() {
    let generate = |random: &mut Rng| {
        let tolerations: (Vec<_>, Vec<_>) = (0..random.usize(..4)).map(|_| random_toleration(random)).unzip();
        (random_taints(random), tolerations, random.bool())
    };
    let tally = fuzz(200, generate, |((text, taints), (tolerations, tolerated), is_placed), tally| {
        let (mut tainted, mut gateway) = (cluster("a", json!({})), gateway(http()));
        tainted["metadata"]["annotations"] = json!({names::TAINTS: text});
        if *is_placed {
            gateway["metadata"]["labels"] = json!({names::decision_label("a"): "true"});
        }
        let rule = policy("PlacementPolicy", json!({"tolerations": tolerations, "minClusters": 0}));
        let plan = PlanFixture::new([tainted, gateway, rule]).plan();
        let is_repelled = taints.iter().any(|Taint { key, value, effect }| {
            let is_tolerated = tolerated.concat().contains(&format!("{key}={value}:{effect:?}"));
            !is_tolerated && (*effect == TaintEffect::NoExecute || !is_placed)
        });
        assert_eq!((plan.targets.chosen.is_empty(), &plan.diagnostics.holds), (is_repelled, &Vec::new()));
        tally.note(if is_repelled { "repelled" } else { "chosen" });
    });
    tally.expect(&["repelled", "chosen"]);
}
