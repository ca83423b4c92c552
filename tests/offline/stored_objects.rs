//! Decisions one after another, and the status that they make.

use pilotage_crds::{ClusterState, Condition, Key};
use pilotage_planner::{Effect, Rollout, status};

use crate::hub::{CEL, Hub, web};
use crate::placement::on_fleet;
use crate::*;

/// The status of the Gateway, given the stored one, at this second.
fn gateway_status(hub: &Hub, stored: &Value, second: i64) -> Value {
    let now = format!("2026-01-01T00:00:{second:02}Z").parse().expect("the time is valid");
    status::gateway(&Rollout::new(&hub.plan(), &hub.catalog.observed(&web())), stored, now)
}

fn condition(status: &Value, kind: &str) -> Condition {
    let found = items(&status["conditions"]).iter().find(|condition| condition["type"] == kind);
    serde_json::from_value(found.cloned().unwrap_or_default()).expect("the condition is there")
}

fn moving_from_lab_to_us() -> Hub {
    let mut hub = Hub::new(&on_fleet([selecting("!region")]));
    hub.reconcile();
    hub.serve("lab", "192.0.2.1");
    hub.apply(&selecting("region=us"));
    hub.reconcile();
    hub
}

#[test]
fn a_cluster_drains_until_its_replacement_serves() {
    let mut hub = moving_from_lab_to_us();
    let stored = hub.reconcile();
    assert_eq!(hub.delivered(), ["lab", "us-1"]);
    let now = "2026-01-01T00:00:00Z".parse().unwrap();
    let placement = status::placement(&Rollout::new(&hub.plan(), &hub.catalog.observed(&web())), now);
    let states: Vec<_> = placement.clusters.iter().map(|cluster| (cluster.name.as_str(), cluster.state)).collect();
    assert_eq!(states, [("lab", ClusterState::Draining), ("us-1", ClusterState::Pending)]);
    let dumped = plan(&on_fleet(stored.into_iter().chain([selecting("region=us")])));
    assert_eq!(dumped.chooses(&["us-1"]).gateway()["draining"], json!(["lab"]));

    hub.serve("us-1", "192.0.2.2");
    hub.reconcile();
    assert_eq!(hub.delivered(), ["us-1"]);
}

#[test]
fn a_move_is_called_off_when_its_destination_is_deregistered() {
    let mut hub = moving_from_lab_to_us();
    hub.delete(&cluster("us-1", ""));
    hub.reconcile();
    assert_eq!(hub.delivered(), ["lab"]);
}

#[test]
fn a_failure_in_the_middle_of_a_move_keeps_both_ends() {
    let mut hub = moving_from_lab_to_us();
    hub.apply(&placement("cel: {filter: nope}"));
    hub.reconcile();
    assert_eq!(hub.delivered(), ["lab", "us-1"]);
    let held = condition(&gateway_status(&hub, &Value::Null, 0), "Held");
    assert!(held.holds() && held.reason == "InvalidPolicy" && held.message.contains("nope"), "{held:?}");
}

#[test]
fn a_policy_whose_targets_break_holds_what_it_placed() {
    let mut hub = Hub::new(&on_fleet([selecting("cost"), placement("clusterSelector: {matchLabels: {region: us}}")]));
    hub.reconcile();
    hub.apply(&placement("").with("spec/targetSelector/matchLabels/not a key", "a"));
    hub.reconcile();
    assert!(hub.plan().is_placement_held());
    assert_eq!(hub.delivered(), ["us-1"]);
}

#[test]
fn a_new_cluster_that_sorts_first_touches_no_other_delivery() {
    let fleet = (0..150).map(|index| cluster(&format!("m-{index}"), ""));
    let mut hub = Hub::new(&fleet.chain([gateway(), placement("")]).collect::<Vec<_>>());
    let before = hub.reconcile();
    hub.apply(&cluster("a", ""));
    let after = hub.reconcile();
    assert_eq!((before.len(), &after[1]["spec"]["cluster"], &after[2..]), (151, &json!("a"), &before[1..]));
}

#[test]
fn a_silent_cluster_keeps_its_gateways_takes_no_new_ones_and_can_be_emptied() {
    let mut hub = Hub::new(&on_fleet([selecting("region=eu")]));
    hub.reconcile();
    hub.silence("eu-1");
    hub.silence("us-1");
    hub.apply(&selecting("cost"));
    assert_eq!(hub.plan().rejected[0].reason, "NotReady");
    hub.reconcile();
    assert_eq!(hub.delivered(), ["eu-1", "eu-2", "lab"]);
    hub.apply(&placement("count: 0"));
    hub.reconcile();
    assert!(hub.delivered().is_empty());
}

#[test]
fn status_is_capped_says_so_and_settles() {
    let names: Vec<_> = (0..17).map(|index| format!("c-{index}")).collect();
    let fleet = names.iter().map(|name| cluster(name, ""));
    let mut hub = Hub::new(&fleet.chain([gateway(), placement("")]).collect::<Vec<_>>());
    hub.reconcile();
    names.iter().zip(1..).for_each(|(name, index)| hub.serve(name, &format!("192.0.2.{index}")));
    let first = gateway_status(&hub, &Value::Null, 0);
    let programmed = condition(&first, "Programmed");
    assert!(programmed.holds() && programmed.message.contains("16 of 17 addresses"), "{programmed:?}");
    assert_eq!(items(&first["addresses"]).len(), 16);
    assert_eq!(gateway_status(&hub, &first, 30), first);

    let policy = hub.catalog.policies().values().next().unwrap();
    let effects: Vec<_> =
        names.iter().map(|name| (Key::new("shop", name), status::Outcome::Effect(Effect::Enforced))).collect();
    let now = "2026-01-01T00:00:00Z".parse().unwrap();
    let status = status::policy(policy, &hub.catalog, &policy.item.check(&*CEL), &effects, now);
    assert_eq!(status.ancestors.len(), 16);
    assert!(status.ancestors[0].conditions[0].message.contains("1 more gateway not listed"));
}
