//! Each of the hub's flags reaches the planner when it is given to `pilotage plan`.

use crate::*;

#[test]
fn a_policy_of_an_attached_kind_is_delivered() {
    let target = json!([{"group": names::GATEWAY_GROUP, "kind": "Gateway", "name": "web"}]);
    let objects = [
        cluster("a", ""),
        gateway_selecting("!none"),
        object("example.com/v2", "RetryPolicy", "rule").with("spec/targetRefs", target),
    ];
    assert_eq!(plan(&objects).object_ids("a").len(), 1);
    assert_eq!(
        plan_with(&objects, &["--attached-kind=RetryPolicy.v2.example.com/retrypolicies"]).object_ids("a")[1],
        "RetryPolicy/shop/rule"
    );
    for (kind, why) in
        [("RetryPolicy", "give Kind.version.group/plural"), ("Deployment.v1.apps/deployments", "is no policy")]
    {
        assert!(run_on(&objects, &["plan", "--attached-kind", kind]).stderr.contains(why), "{kind}");
    }
}

#[test]
fn another_controllers_gateway_is_reported_as_skipped() {
    let [class, map] = class(json!({}));
    let objects =
        [class.with("spec/controllerName", "example.com/other"), map, cluster("a", ""), gateway(), placement("")];
    let planned = plan(&objects);
    planned.assert_problem("skipped: its class belongs to the controller example.com/other");
    assert_eq!((planned.code, &planned.json["gateways"]), (0, &json!([])));
    plan_with(&objects, &["--controller-name", "example.com/other"]).assert_chosen(&["a"]);
}

#[test]
fn selectors_narrow_the_gateways_of_its_classes() {
    let objects = with_four_clusters([
        gateway_selecting("region=us").label("track", "stable"),
        namespace("shop").label("team", "a"),
    ]);
    for (flag, is_ours) in [
        ("--gateway-selector=track=stable", true),
        ("--gateway-selector=track=next", false),
        ("--namespace-selector=team in (a,b)", true),
        ("--namespace-selector=!team", false),
    ] {
        let planned = plan_with(&objects, &[flag]);
        assert_eq!(
            (items(&planned.json["gateways"]).len(), planned.problems().contains("skipped")),
            (usize::from(is_ours), !is_ours),
            "{flag}"
        );
    }
    assert!(run_on(&objects, &["plan", "--gateway-selector=a in"]).stderr.contains("values in parentheses"));
}

#[test]
fn the_admin_can_turn_off_tenants_own_clusters() {
    let tenant =
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}}).label(names::TENANT, "true");
    let objects = [
        gateway_selecting("region"),
        tenant,
        cluster("own", "region=eu"),
        cluster("ours", "region=eu").in_namespace("pilotage-system"),
    ];
    let planned = plan_with(&objects, &["--no-tenant-clusters"]);
    assert_eq!(
        planned.assert_problem("Secret/shop/own: metadata.namespace: this hub takes no clusters").clusters(),
        ["ours"]
    );
}

#[test]
fn grants_guard_every_provider_and_the_embedded_ca() {
    let outside = zone("b.com").with("spec/provider", yaml("{type: RFC2136, secretRef: {name: key}}"));
    let code = |zone: &Value, granted: &str| {
        let objects = [zone.clone(), namespace("shop").annotate(names::DOMAINS, granted)];
        plan_with(&objects, &["--require-domain-grants"]).code
    };
    let with_ca = outside.clone().with("spec/issuerRef/kind", "Embedded");
    assert_eq!([&zone("b.com"), &with_ca, &outside].map(|zone| code(zone, "x.b.com,ab.com")), [1, 1, 1]);
    assert_eq!([&zone("x.b.com"), &with_ca].map(|zone| code(zone, "a.com, B.com")), [0, 0]);
}

#[test]
fn each_limit_names_its_flag() {
    let rule = placement("cel: {filter: '[1, 2, 3].all(n, [n + 1].size() > 0) && cluster.name != \"\"'}");
    let objects = with_four_clusters([gateway().placed_on(&["lab"]), rule]);
    for (flag, value, code) in [
        ("--max-clusters", "3", 1),
        ("--max-cluster-name", "3", 1),
        ("--max-delivery-bytes", "100", 1),
        ("--max-expression-bytes", "10", 1),
        ("--max-expression-nesting", "1", 1),
        ("--cel-evaluation-budget", "2", 1),
        ("--cel-decision-budget", "2", 1),
        ("--max-input-bytes", "100", 2),
        ("--max-documents", "3", 2),
        ("--max-input-nesting", "2", 2),
    ] {
        assert_eq!(plan_with(&objects, &[flag, value]).assert_problem(flag).code, code, "{flag}");
    }
}
