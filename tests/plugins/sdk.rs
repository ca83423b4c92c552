//! What a plugin sees through the SDK, and what the host gets back.

use pilotage_planner::evaluator::{Choice, Failure, FailureKind, Hook};
use pilotage_planner::fleet::{Cluster, FleetView};
use pilotage_tests::bench;
use pilotage_tests::guests::{FILTER_PLUGIN, built};
use serde_json::{Value, json};

use crate::{assert_says, chosen, cluster, load, place, transform_input, view};

fn fleet() -> FleetView {
    let annotations = [("note".to_owned(), "héllo".to_owned())].into();
    let b = Cluster { annotations, shared: true, ready: false, ..cluster("b", &[("tier", "")]) };
    view([cluster("a", &[("region", "eu"), ("tier", "gold")]), b], &[0])
}

fn transform(name: &str, object: &Value, params: Value) -> Value {
    let output = load(&built(name)).call(Hook::Transform, &transform_input(object, params)).result;
    serde_json::from_str(&output.expect("the call succeeds")).expect("the output is JSON")
}

#[test]
fn a_plugin_sees_every_field_of_its_candidates() {
    let placed = place(&*load(&built("probe")), &fleet(), json!({})).result.unwrap();
    let a = json!(["web", "a", [["region", "eu"], ["tier", "gold"]], null, [false, true, true]]);
    let b = json!(["web", "b", [["tier", ""]], "héllo", [true, false, false]]);
    assert_eq!(placed.rejections, [(0, a.to_string()), (1, b.to_string())]);
}

#[test]
fn each_call_is_the_first_of_its_instance_and_gives_reasons_only_when_asked() {
    let plugin = load(&built("probe"));
    for _ in 0..3 {
        let placed = plugin.place(r#"{"gateway": {}, "params": {}, "explain": false}"#, &fleet(), &[1]).result.unwrap();
        assert_eq!(placed.choices, [Choice { cluster: 1, score: 1.5, weight: Some(1) }]);
        assert_eq!(placed.rejections, []);
    }
}

#[test]
fn errors_panics_and_logs_reach_the_author() {
    let plugin = load(&built("probe"));
    let called = place(&*plugin, &fleet(), json!({"log": 2, "fail": "no\u{1b}[2J"}));
    assert_eq!(called.logs, ["line 0", "line 1"]);
    assert_eq!(called.result.unwrap_err(), Failure::new(FailureKind::Error, r"no\u{1b}[2J"));

    for lines in [0, 500] {
        let failure = place(&*plugin, &fleet(), json!({"log": lines, "panic": "oh dear"})).result.unwrap_err();
        assert_eq!(failure.kind, FailureKind::Error);
        assert_says(failure, "the plugin panicked: oh dear (fixtures/probe/src/lib.rs:");
    }
}

#[test]
fn freed_memory_is_reused_and_too_much_names_the_limit() {
    let plugin = load(&built("probe"));
    place(&*plugin, &fleet(), json!({"churn": 1000, "hold": 50 << 20})).result.unwrap();
    assert_says(place(&*plugin, &fleet(), json!({"hold": 64 << 20})).result.unwrap_err(), "64 MiB (--plugin-memory)");
}

#[test]
fn params_are_checked_against_their_type() {
    let plugin = load(&built("cheapest"));
    let check = |params| plugin.check_params(params).result.map_err(|failure| failure.message);
    assert_eq!(check(r#"{"regions": ["eu"]}"#), Ok(()));
    assert_eq!(check("{}").unwrap_err(), "params: missing field `regions`");
    assert_eq!(check(r#"{"region": []}"#).unwrap_err(), "params.region: unknown field `region`, expected `regions`");
    assert_eq!(check(r#"{"regions": []}"#).unwrap_err(), "params.regions: list from 1 to 128 regions, not 0");
}

#[test]
fn a_plugin_exports_just_its_hooks_and_takes_the_params_of_any() {
    let exports = |name| [Hook::Placement, Hook::Transform, Hook::Health].map(|hook| load(&built(name)).exports(hook));
    assert_eq!(exports("cheapest"), [true, false, false]);
    assert_eq!(exports("identity"), [false, true, false]);

    let both = load(&built("probe"));
    let accepts = |params| both.check_params(params).result.is_ok();
    assert_eq!([r#"{"log": 1}"#, r#"{"echo": true}"#, r#"{"other": 1}"#].map(accepts), [true, true, false]);
}

#[test]
fn a_transform_sees_its_variables() {
    let object = json!({"kind": "ListenerSet", "spec": {}});
    assert_eq!(transform("probe", &object, json!({"echo": false})), json!({}));
    let cluster = json!(["eu-1", {"class": "traefik"}, "n", true, false, true]);
    assert_eq!(
        transform("probe", &object, json!({"echo": true})),
        json!({"mergePatch": {"kind": "ListenerSet", "gateway": {"kind": "Gateway"}, "cluster": cluster}})
    );
}

fn random_value(random: &mut fastrand::Rng, depth: usize) -> Value {
    let text = |random: &mut fastrand::Rng| (0..random.usize(..4)).map(|_| random.char(..)).collect::<String>();
    match random.usize(..if depth == 0 { 5 } else { 9 }) {
        0 => json!(random.bool().then_some(random.bool())),
        1 => json!(random.i64(..)),
        2 => json!(random.u64(..)),
        3 => json!(f64::from_bits(random.u64(..))),
        4 => json!(text(random)),
        5 | 6 => (0..random.usize(..4)).map(|_| random_value(random, depth - 1)).collect(),
        _ => (0..random.usize(..4)).map(|_| (text(random), random_value(random, depth - 1))).collect(),
    }
}

#[test]
fn an_identity_transform_changes_nothing() {
    let _held = load(&built("identity"));
    let edges = json!({"list": [], "map": {}, "null": null, "text": "\"\\\n", "": "", "n": [u64::MAX, i64::MIN, 1.0]});
    let mut random = fastrand::Rng::with_seed(1);
    for object in (0..300).map(|_| json!({"spec": random_value(&mut random, 4)})).chain([edges]) {
        let patch = json!({"jsonPatch": [{"op": "replace", "path": "", "value": object}]});
        assert_eq!(transform("identity", &object, json!({})), patch);
    }
}

#[test]
fn the_benchmarks_plugin_agrees_with_the_labels() {
    let fleet = FleetView::new(bench::fleet(10_000), []);
    let wanted = |cluster: &Cluster| {
        (1..=5).any(|n| cluster.labels["region"] == format!("region-{n}"))
            && cluster.labels["tier"] != "tier-0"
            && cluster.labels["env"] == "env-1"
    };
    let expected: Vec<u32> = (0..).zip(fleet.fleet().clusters()).filter(|(_, c)| wanted(c)).map(|(i, _)| i).collect();
    assert_eq!(chosen(&place(&*load(&built(FILTER_PLUGIN)), &fleet, json!({})).result.unwrap()), expected);
}

#[test]
fn a_plugin_sees_properties_and_the_time() {
    let fleet = view([Cluster { properties: [("nodes".to_owned(), "3".to_owned())].into(), ..cluster("a", &[]) }], &[]);
    let input = json!({"gateway": {}, "params": {"observe": true}, "explain": false, "now": "2030-01-01T00:00:00Z"});
    let logs = load(&built("probe")).place(&input.to_string(), &fleet, &[0]).logs;
    assert_eq!(logs, [json!(["3", "", "1970-01-01T00:00:00Z", [], "2030-01-01T00:00:00Z"]).to_string()]);
}
