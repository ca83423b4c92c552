//! The webhook while the hub is down, stuck, starting or busy, and while its certificate is rotated.

use std::collections::BTreeSet;

use futures::future::join_all;
use pilotage_crds::Kind::{PlacementPolicy, Role, RoleBinding, Secret, ServiceAccount, ValidatingWebhookConfiguration};
use pilotage_tests::world::eventually;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::*;

/// What the API server logs when it gets no answer.
const FAILED_CALL: &str = "Failed calling webhook";
const RUNAWAY: &str = "lists.range(1000).all(i, lists.range(1000).all(j, lists.range(1000).all(k, true)))";

#[test]
fn writes_go_through_while_the_hub_is_stuck_or_down() {
    let (t, _hub) = exclusive_tenant("down");
    WORLD.restart_hub(&[]);
    until_refusing(&t);
    let stored = || [admin().get(Secret, "pilotage-webhook"), t.get(ValidatingWebhookConfiguration, "pilotage")];
    let before = stored();

    let hub = Pid::from_raw(WORLD.sandbox.pid("hub").unwrap().cast_signed()).unwrap();
    kill_process(hub, Signal::STOP).unwrap();
    assert_eq!(kubectl_says(&t, DRY_APPLY, &broken(&t)), "accepted");
    WORLD.kill("hub");
    assert_eq!(kubectl_says(&t, "apply -f -", &broken(&t)), "accepted");

    WORLD.ensure_running("hub");
    t.until_condition(PlacementPolicy, "rule", "Accepted=False/Invalid", "clustr");
    until_refused(&t, &filter(&t, "gatewy"), "gatewy");
    assert!(stored() == before, "a restart has rewritten the Secret or the configuration");
}

#[test]
fn a_hub_that_has_not_listed_everything_refuses_nothing() {
    let (t, _hub) = tenant("starting");
    // This account can get the webhook's keys, and can list nothing.
    let admin = admin();
    admin.apply(ServiceAccount, "blind", json!({}));
    admin.apply(Role, "blind", json!({"rules": [{"apiGroups": [""], "resources": ["secrets"], "verbs": ["get"]}]}));
    let role = json!({"apiGroup": Role.group(), "kind": "Role", "name": "blind"});
    admin.apply(
        RoleBinding,
        "blind",
        json!({"roleRef": role, "subjects": [{"kind": "ServiceAccount", "name": "blind"}]}),
    );
    let (address, kubeconfig) = (free_address(), admin.as_account("blind").kubeconfig);
    let (listen, url) = (format!("--webhook-listen={address}"), format!("--webhook-url=https://{address}"));
    WORLD.spawn_hub("blind-hub", &[&listen, &url, &format!("--kubeconfig={}", kubeconfig.display())]);
    let answer = Caller::new(&entry(&t), address, None).until_answered(&broken(&t), "200 ");
    WORLD.kill("blind-hub");
    assert!(answer.contains(r#""allowed":true"#) && answer.contains("the hub is still starting"), "{answer}");
}

#[test]
fn runaway_cel_is_answered_in_time_and_a_flood_of_it_is_cut_short_for_that_tenant_alone() {
    let (t, _hub) = tenant("runaway");
    clusters(&t, &["a"]);
    for number in 0..40 {
        t.gateway(&format!("web-{number}"), "name");
    }
    t.until_placed("web-39", "a");
    // The API server passes an answer on only if it came in time.
    let is_partial =
        |output: &String| output.starts_with("accepted") && output.contains("of 40 gateways: the hub ran out of time");
    eventually(|| kubectl_says(&t, DRY_APPLY, &filter(&t, RUNAWAY)), is_partial);

    let (caller, neighbour) = (Caller::new(&entry(&t), *ADDRESS, None), WORLD.tenant_with_webhook("runaway-neighbour"));
    let flood = || {
        let reviews = std::iter::repeat_n(filter(&t, RUNAWAY), 30).chain([broken(&neighbour)]);
        block_on(join_all(reviews.map(|object| caller.post(review(&object))))).join("\n")
    };
    eventually(flood, |answers| answers.contains("too many checks") && answers.contains(r#""allowed":false"#));
}

#[test]
#[ignore = "needs ./dev test --all"]
fn a_thousand_gateways_are_answered_for_in_time() {
    let (t, _hub) = tenant("thousand");
    clusters(&t, &["a"]);
    for number in 0..1000 {
        t.gateway(&format!("web-{number}"), "");
    }
    let counts_all =
        |output: &String| output.contains("would move 1000 gateways") || output.contains("of 1000 gateways");
    eventually(|| kubectl_says(&t, DRY_APPLY, &filter(&t, "true")), counts_all);
}

#[test]
fn a_standby_answers_through_rotations_with_no_gap_in_trust() {
    let (t, _hub) = exclusive_tenant("rotation");
    // The API server reaches only the standby, and only the leader writes.
    let standby = free_address();
    let (url, lifetime) = (format!("--webhook-url=https://{standby}"), "--webhook-certificate-lifetime=20s");
    WORLD.restart_hub(&[&url, lifetime]);
    let first = eventually(|| entry(&t), |entry| text(&entry["clientConfig"]["url"]).contains(&standby.to_string()));
    let failed_call = || {
        kubectl_says(&t, DRY_APPLY, &broken(&t));
        WORLD.log("hub-apiserver").lines().any(|line| line.contains(FAILED_CALL) && line.contains(&standby.to_string()))
    };
    eventually(failed_call, |is_logged| *is_logged);
    WORLD.spawn_hub("standby", &[&format!("--webhook-listen={standby}"), &url, lifetime]);
    until_refusing(&t);

    // Deleting the Secret replaces all keys at once.
    admin().delete(Secret, "pilotage-webhook");
    let mut revoked = eventually(|| entry(&t), |entry| entry["clientConfig"]["url"] != first["clientConfig"]["url"]);
    revoked["clientConfig"]["url"] = first["clientConfig"]["url"].clone();
    Caller::new(&revoked, standby, None).until_answered(&broken(&t), "404 ");
    until_refusing(&t);

    let (log_start, mut served) = (WORLD.log("hub-apiserver").len(), BTreeSet::new());
    let watch = || {
        until_refusing(&t);
        served.insert(admin().get(Secret, "pilotage-webhook")["data"]["current.crt"].to_string());
        served.len()
    };
    eventually(watch, |count| *count > 3);
    until_refusing(&t);
    let log = WORLD.log("hub-apiserver");
    let is_gap = |line: &&str| line.contains(FAILED_CALL) && !line.contains("deadline exceeded");
    let gaps: Vec<&str> = log[log_start..].lines().filter(is_gap).collect();
    WORLD.kill("standby");
    assert_eq!(gaps, [""; 0]);

    // The hub reverts an edit of the configuration.
    let edit = r#"[{"op":"replace","path":"/webhooks/0/timeoutSeconds","value":30}]"#;
    t.kubectl(&format!("patch validatingwebhookconfiguration pilotage --type=json -p {edit}"), "").ok();
    eventually(|| entry(&t), |entry| entry["timeoutSeconds"] == 2);
    WORLD.kill("hub");
    admin().delete(Secret, "pilotage-webhook");
}
