//! DNS in a preview, where `--address` and `--unhealthy` stand in for agents' reports and for probes.

use pilotage_tests::guests::built;

use crate::*;

const ADDRESSES: [&str; 3] = ["--address=a=192.0.2.1", "--address=b=192.0.2.2", "--address=c=192.0.2.3"];

fn objects_with(more: &[Value]) -> Vec<Value> {
    let clusters = [
        cluster("a", "priority=1 weight=100"),
        cluster("b", "priority=2 weight=50"),
        cluster("c", "priority=2 weight=0"),
    ];
    [&clusters[..], &[zone("b.com"), gateway_with_hosts(&["x.b.com"])], more].concat()
}

fn check(spec: &str) -> Value {
    policy("DNSHealthCheck", "rule", spec).with("spec/path", "/healthz")
}

fn weighted() -> Value {
    placement("cel: {weight: 'int(cluster.labels.weight)'}")
}

fn plan_unhealthy(more: &[Value], unhealthy: &str, flags: &[&str]) -> PlanOutput {
    let unhealthy: Vec<_> = unhealthy.split_whitespace().map(|cluster| format!("--unhealthy={cluster}")).collect();
    plan_with(
        &objects_with(more),
        &[&ADDRESSES[..], &unhealthy.iter().map(String::as_str).collect::<Vec<_>>(), flags].concat(),
    )
}

/// The published clusters of the first listener with their weights, as in `a=100 b=50`.
fn targets(planned: &PlanOutput) -> String {
    let target = |target: &Value| format!("{}={}", text(&target["cluster"]), target["weight"]);
    items(&planned.listener("l0")["targets"]).iter().map(target).collect::<Vec<_>>().join(" ")
}

/// A stored DNSRecord of `x.b.com` with these endpoints.
fn record(endpoints: Value) -> Value {
    let name = names::Instance::new(names::DEFAULT_CONTROLLER).record("x.b.com");
    pilotage_object("DNSRecord", &name, "host: x.b.com, zone: b-com, gateway: shop/web, ttl: 60")
        .with("spec/endpoints", endpoints)
}

fn published(cluster: &str, address: &str, weight: u8) -> Value {
    json!({"cluster": cluster, "address": address, "weight": weight, "healthy": true})
}

#[test]
fn keep_last_and_min_records_prefer_the_published_address() {
    let last = record(json!([published("b", "192.0.2.2", 7)]));
    assert_eq!(targets(&plan_unhealthy(&[last.clone(), check("whenAllUnhealthy: KeepLast")], "a b c", &[])), "b=7");
    assert_eq!(targets(&plan_unhealthy(&[last.clone(), check("minRecords: 2")], "a b", &[])), "b=1 c=100");
    assert_eq!(targets(&plan_unhealthy(&[last, check("minRecords: 2, cel: {weight: '0'}")], "a b", &[])), "b=1 c=1");
}

#[test]
fn a_clusters_weight_is_split_among_its_addresses() {
    let addresses =
        ["a=2001:DB8::1", "a=192.0.2.1", "a=192.0.2.2", "b=LB.Example.com."].map(|it| format!("--address={it}"));
    let flags = addresses.each_ref().map(String::as_str);
    let expected = "[{cluster: a, address: 192.0.2.1, weight: 50, share: 0.25}, \
                    {cluster: a, address: 192.0.2.2, weight: 50, share: 0.25}, \
                    {cluster: a, address: '2001:db8::1', weight: 100, share: 0.5}, \
                    {cluster: b, address: lb.example.com, weight: 100, share: 0.5}]";
    assert_eq!(plan_with(&objects_with(&[]), &flags).listener("l0")["targets"], yaml(expected));
    assert_eq!(targets(&plan_with(&objects_with(&[]), &[])), "");
}

#[test]
fn a_failed_strategy_falls_back_to_the_built_in_one() {
    for (expression, why) in [
        ("256", "from 0 to 255"),
        ("int(endpoint.cluster.labels.none)", "no such key"),
        ("endpoint.helthy", "did you mean"),
    ] {
        let planned = plan_unhealthy(&[check("").with("spec/cel/weight", expression)], "a", &[]);
        assert_eq!(
            (planned.assert_problem(why).code, &planned.gateway()["held"], targets(&planned)),
            (1, &json!(false), "b=100 c=100".into())
        );
    }
}

#[test]
fn a_plugin_sets_the_weights() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("panic.wasm");
    std::fs::write(&file, built("panic-threshold")).unwrap();
    let (objects, flag) =
        ([check("plugin: {name: p}, params: {percent: 50}")], format!("--plugin=p={}", file.display()));
    assert_eq!(
        ["a", "a b"].map(|down| targets(&plan_unhealthy(&objects, down, &[&flag]))),
        ["b=100 c=100", "a=100 b=100 c=100"]
    );
}

#[test]
fn max_endpoints_keeps_the_highest_scores() {
    let scored = placement("cel: {score: 'int(cluster.labels.priority)'}");
    assert_eq!(targets(&plan_unhealthy(&[scored], "", &["--max-endpoints=2"])), "b=100 c=100");
}

#[test]
fn a_move_goes_through_dns_before_the_old_cluster_is_let_go() {
    let stage = |endpoints: Value, status: &str, flags: &[&str]| {
        let mut objects = objects_with(&[record(endpoints).with("status", yaml(status))]);
        objects[4] = objects[4].clone().annotate(names::PLACEMENT, "weight=50").placed_on(&["a"]);
        let planned = plan_with(&objects, flags);
        (targets(&planned), items(&planned.gateway()["draining"]).len())
    };
    let (a, b) = (published("a", "192.0.2.1", 100), published("b", "192.0.2.2", 100));
    assert_eq!(stage(json!([a]), "{published: [a]}", &ADDRESSES[..1]), ("a=100".into(), 1));
    assert_eq!(stage(json!([a, b]), "{published: [a]}", &ADDRESSES), ("a=100 b=100".into(), 1));
    assert_eq!(stage(json!([a, b]), "{published: [a, b]}", &ADDRESSES), ("b=100".into(), 1));
    let cached_until =
        |year| format!("{{published: [b], withdrawn: [{{cluster: a, cachedUntil: '{year}-01-01T00:00:00Z'}}]}}");
    assert_eq!(stage(json!([b]), &cached_until(9000), &ADDRESSES), ("b=100".into(), 1));
    assert_eq!(stage(json!([b]), &cached_until(2000), &ADDRESSES), ("b=100".into(), 0));
}

#[test]
fn the_table_has_shares_and_a_misspelt_what_if_exits_with_2() {
    let table = run_on(&objects_with(&[weighted()]), &[&["plan"], &ADDRESSES[..]].concat()).stdout;
    assert!(["66.7%", "33.3%", "0% (Standby)"].iter().all(|share| table.contains(share)), "{table}");
    assert_eq!(
        ["--unhealthy=z", "--address=a=192.0.2.999", "--address=a=x:80"].map(|flag| run_on(
            &objects_with(&[]),
            &["plan", flag]
        )
        .code),
        [2; 3]
    );
}

#[test]
fn a_health_plugin_that_refuses_its_params_is_an_error_before_any_cluster_has_an_address() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("panic.wasm");
    std::fs::write(&file, built("panic-threshold")).unwrap();
    let check = policy("DNSHealthCheck", "rule", "plugin: {name: p}, params: {percent: many}");
    let objects = [cluster("a", ""), zone("b.com"), gateway_with_hosts(&["x.b.com"]), check];
    let planned = plan_with(&objects, &[&format!("--plugin=p={}", file.display())]);
    assert_eq!(planned.assert_problem("error: DNSHealthCheck/shop/rule: spec.params").code, 1);
}
