//! What the webhook refuses, and what it never refuses.

use pilotage_crds::Kind::{CertificatePolicy, DNSHealthCheck, Namespace, PlacementPolicy, TransformPolicy};
use pilotage_tests::world::eventually;
use serde_json::json;

use crate::*;

#[test]
fn a_policy_that_does_not_compile_is_refused_with_a_caret_and_not_stored() {
    let (t, _hub) = tenant("caret");
    let manifest = filter(&t, "cluster.name == 'a' && clustr.ready");
    let apply = || {
        t.delete(PlacementPolicy, "rule");
        kubectl_says(&t, "apply -f -", &manifest)
    };
    let output = eventually(apply, |output| output.starts_with("refused"));
    assert!(output.contains(&format!("{DENIED}: spec.cel.filter: ")) && output.contains("did you mean"), "{output}");
    assert!(output.ends_with("\n  cluster.name == 'a' && clustr.ready\n                         ^"), "{output}");
    assert!(t.get(PlacementPolicy, "rule").is_null());
}

#[test]
fn every_kind_is_checked_and_every_mistake_is_told() {
    let (t, _hub) = tenant("kinds");
    let cases = [
        (PlacementPolicy, json!({"cel": {"filter": "1 +", "score": "host"}}), "^\nspec.cel.score: "),
        (PlacementPolicy, json!({"spreadBy": "no key"}), "spec.spreadBy: "),
        (PlacementPolicy, json!({"cel": {"score": "cluster.placed ? 1 + 'a' : 1"}}), "cannot apply \"+\""),
        (PlacementPolicy, json!({"cel": {"filter": "gateway.metadata.?lables.hasValue()"}}), "did you mean \"labels\""),
        (
            PlacementPolicy,
            json!({"params": {"blocked": [1]}, "cel": {"filter": "!(cluster.labels.cost in params.blocked)"}}),
            "this is never true",
        ),
        (TransformPolicy, json!({"cel": {"mergePatch": "{'a': objct}"}}), "spec.cel.mergePatch: "),
        (TransformPolicy, json!({"jsonPatch": [{"op": "move", "path": "/a"}]}), "spec.jsonPatch: "),
        (CertificatePolicy, json!({"cel": {"select": "{'issue': [hosts]}"}}), "spec.cel.select: "),
        (DNSHealthCheck, json!({"cel": {"weight": "endpoint.healthy ? 100"}}), "spec.cel.weight: "),
    ];
    for (kind, spec, words) in cases {
        until_refused(&t, &policy(&t, kind, "rule", spec), words);
    }
}

#[test]
fn a_forced_apply_that_is_refused_leaves_the_policy_in_force() {
    let (t, _hub) = tenant("forced");
    let attempt = || {
        t.kubectl("apply -f -", &filter(&t, "true").to_string()).ok();
        let before = t.get(PlacementPolicy, "rule");
        let output = kubectl_says(&t, "apply --force -f -", &broken(&t));
        assert_eq!(t.get(PlacementPolicy, "rule")["metadata"]["uid"], before["metadata"]["uid"]);
        output
    };
    eventually(attempt, |output| output.contains(DENIED));
    assert_eq!(t.get(PlacementPolicy, "rule")["spec"]["cel"]["filter"], "true");
}

#[test]
fn the_label_lets_a_broken_policy_in_and_only_a_change_of_its_spec_is_refused_later() {
    let (t, _hub) = tenant("opt-out");
    t.kubectl("apply -f -", &filter(&t, "true").to_string()).ok();
    let mut labelled = broken(&t);
    labelled["metadata"]["labels"] = json!({OPT_OUT: "skip"});
    assert_eq!(kubectl_says(&t, "apply -f -", &labelled), "accepted");
    t.until_condition(PlacementPolicy, "rule", "Accepted=False/Invalid", "clustr");

    assert_eq!(kubectl_says(&t, "apply -f -", &broken(&t)), "accepted");
    assert!(t.get(PlacementPolicy, "rule")["metadata"]["labels"][OPT_OUT].is_null());
    t.annotate(PlacementPolicy, "rule", "note", "still broken");
    let other = filter(&t, "gatewy");
    until_refused(&t, &other, "gatewy");

    t.label(Namespace, "opt-out", OPT_OUT, "skip");
    until_warned(&t, &other, &[]);
    t.label(Namespace, "opt-out", OPT_OUT, Value::Null);
    until_refused(&t, &other, "gatewy");
    t.kubectl("delete placementpolicy rule", "").ok();
}

#[test]
fn params_nested_past_all_limits_get_an_answer() {
    let (t, _hub) = tenant("nested");
    let nested = |depth| {
        let params = (0..depth).fold(json!(1), |inner, _| json!({"a": inner}));
        policy(&t, PlacementPolicy, "rule", json!({"params": params}))
    };
    until_refused(&t, &nested(105), "nested more than 100 levels");
    until_refused(&t, &nested(200), "nested more than 100 levels");
}
