//! ListenerSets in a preview, which also lists the sets that are not allowed, and sets in large numbers.

use crate::hub::Hub;
use crate::*;

fn open_gateway() -> Value {
    gateway_selecting("region").with("spec/allowedListeners/namespaces/from", "All")
}

fn http(name: &str) -> Value {
    json!({"name": name, "protocol": "HTTP", "port": 80, "hostname": format!("{name}.example.com")})
}

fn set(namespace: &str, name: &str, listeners: impl IntoIterator<Item = Value>) -> Value {
    let spec = json!({"parentRef": {"namespace": "shop", "name": "web"}, "listeners": Value::from_iter(listeners)});
    object("gateway.networking.k8s.io/v1", "ListenerSet", name).in_namespace(namespace).with("spec", spec)
}

fn planned(mode: &str, objects: impl IntoIterator<Item = Value>) -> PlanOutput {
    let class = class(json!({"listenerSets": mode, "downstreamNamespace": "gw-{namespace}"}));
    plan(&class.into_iter().chain([cluster("a", "region=eu")]).chain(objects).collect::<Vec<_>>())
}

/// The listeners of all ListenerSets in order of precedence, each as `name=Reason`.
fn reasons(planned: &PlanOutput) -> Vec<String> {
    let listeners =
        items(&planned.gateway()["listeners"]).iter().filter(|it| text(&it["source"]).starts_with("ListenerSet/"));
    listeners.map(|it| format!("{}={}", text(&it["name"]), text(&it["reason"]))).collect()
}

#[test]
fn a_set_is_delivered_with_its_keys_into_its_own_namespace() {
    let selector = json!({"from": "Selector", "selector": {"matchLabels": {"team": "yes"}}});
    let planned = planned(
        "Deliver",
        [
            open_gateway().with("spec/allowedListeners/namespaces", selector),
            json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "blog", "labels": {"team": "yes"}}}),
            set(
                "blog",
                "www",
                [https("secure", "blog.example.com", "tls"), https("keyless", "new.example.com", "absent")],
            ),
            tls_secret("tls", "blog.example.com").in_namespace("blog"),
            set("stranger", "www", [http("theirs")]),
        ],
    );
    assert_eq!(reasons(&planned), ["secure=Accepted", "keyless=InvalidCertificateRef", "theirs=NotAllowed"]);
    assert_eq!(planned.listener("secure")["source"], "ListenerSet/blog/www");
    assert_eq!(planned.object_ids("a"), ["Gateway/gw-shop/web", "Secret/gw-blog/tls", "ListenerSet/gw-blog/www"]);
    let [gateway, _, set] = planned.objects("a") else { unreachable!() };
    assert_eq!(
        gateway["spec"]["allowedListeners"]["namespaces"]["selector"]["matchExpressions"][0]["values"],
        json!(["gw-blog"])
    );
    assert_eq!(
        (text(&set["spec"]["parentRef"]["namespace"]), names_in(&set["spec"]["listeners"])),
        ("gw-shop", vec!["secure"])
    );
}

#[test]
fn past_64_a_merge_refuses_the_surplus_by_name() {
    let many = |prefix: &'static str| (0..40).map(move |index| http(&format!("{prefix}{index}")));
    let objects = || [open_gateway(), set("blog", "a", many("a")), set("blog", "b", many("b"))];
    let merged = planned("Merge", objects());
    assert_eq!(items(&merged.objects("a")[0]["spec"]["listeners"]).len(), 64);
    assert_eq!(reasons(&merged)[62..64], ["b22=Accepted", "b23=TooManyListeners"]);
    merged.assert_problem("ListenerSet/blog/b: spec.listeners[23]: the gateway has no room for the listener b23");
    assert!(reasons(planned("Deliver", objects()).assert_chosen(&["a"])).iter().all(|it| it.ends_with("=Accepted")));
}

#[test]
fn a_sets_host_gets_dns_and_a_certificate_whose_key_stays_with_the_owner() {
    let zone = pilotage_object("ManagedZone", "zone", "domainName: example.com, issuerRef: {kind: Embedded}");
    let pick = policy("CertificatePolicy", "wild", r#"cel: {select: '{"use": "wild"}'}"#);
    let mut objects = vec![
        cluster("a", "region=eu"),
        open_gateway(),
        zone,
        set("blog", "www", [https("secure", "blog.example.com", "absent")]),
    ];
    let issued = plan_with(&objects, &["--address", "a=192.0.2.1"]);
    assert_eq!(issued.listener("secure")["certificate"]["dnsNames"], json!(["blog.example.com"]));
    objects.extend([pick, tls_secret("wild", "*.example.com")]);
    let used = plan_with(&objects, &["--address", "a=192.0.2.1"]);
    assert_eq!(used.assert_chosen(&["a"]).listener("secure")["targets"][0]["address"], "192.0.2.1");
    let [_, secret, grant, _] = used.objects("a") else { panic!("{:?}", used.object_ids("a")) };
    assert_eq!([&secret["metadata"]["namespace"], &grant["spec"]["from"][0]["kind"]], ["shop", "ListenerSet"]);
}

#[test]
fn a_set_that_is_not_let_in_takes_no_host_from_another_gateway() {
    let closed = gateway_selecting("region").with("metadata/creationTimestamp", "2020-01-01T00:00:00Z");
    let owner = gateway_selecting("region").with("metadata/name", "z").with("spec/listeners/0", http("www"));
    let others = [
        cluster("a", "region=eu"),
        pilotage_object("ManagedZone", "zone", "domainName: example.com"),
        owner,
        set("stranger", "grab", [http("www")]),
    ];
    let with = |gateway: Value| plan(&[&others[..], &[gateway]].concat()).problems();
    assert!(!with(closed.clone()).contains("gets no DNS record"));
    assert!(
        with(closed.with("spec/allowedListeners/namespaces/from", "All"))
            .contains("Gateway/shop/z: spec.listeners[0].hostname: gets no DNS record")
    );
}

#[test]
fn sets_that_would_overfill_the_delivery_are_refused_and_hold_nothing() {
    let sets = (0..200).map(|set_index| {
        let listeners =
            (0..5).map(move |index| https(&format!("l{index}"), &format!("h{index}.s{set_index}.example.com"), "tls"));
        set("blog", &format!("s{set_index:03}"), listeners)
    });
    let objects: Vec<_> = sets
        .chain([cluster("a", "region=eu"), open_gateway(), tls_secret("tls", "example.com").in_namespace("blog")])
        .collect();
    assert_eq!(plan(&objects).assert_chosen(&["a"]).objects("a").len(), 202);
    let cramped = plan_with(&objects, &["--max-delivery-bytes=64Ki"]);
    assert_eq!(cramped.assert_problem("its Delivery is full").gateway()["held"], false);
    assert_eq!(reasons(&cramped)[0], "l0=Accepted");
}

#[test]
fn a_set_that_is_not_allowed_causes_no_new_plan() {
    let mut hub = Hub::new(&[cluster("a", "region=eu"), gateway_selecting("region")]);
    let before = hub.catalog.inputs(&hub::web());
    hub.apply(&set("stranger", "www", [http("www")]));
    assert!(hub.catalog.inputs(&hub::web()) == before);
}
