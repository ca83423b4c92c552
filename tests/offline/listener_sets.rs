//! ListenerSets: who is let in, and what the clusters get of them.

use crate::hub::Hub;
use crate::*;

fn open_gateway() -> Value {
    selecting("region").with("spec/allowedListeners/namespaces/from", "All")
}

fn http(name: &str) -> Value {
    json!({"name": name, "protocol": "HTTP", "port": 80, "hostname": format!("{name}.example.com")})
}

fn set(namespace: &str, name: &str, listeners: impl IntoIterator<Item = Value>) -> Value {
    let spec = json!({"parentRef": {"namespace": "shop", "name": "web"}, "listeners": Value::from_iter(listeners)});
    object("gateway.networking.k8s.io/v1", "ListenerSet", name).within(namespace).with("spec", spec)
}

fn planned(mode: &str, objects: impl IntoIterator<Item = Value>) -> Planned {
    let class = class(json!({"listenerSets": mode, "downstreamNamespace": "gw-{namespace}"}));
    plan(&class.into_iter().chain([cluster("a", "region=eu")]).chain(objects).collect::<Vec<_>>())
}

/// `name=Reason` of the sets' listeners, by precedence.
fn reasons(planned: &Planned) -> Vec<String> {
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
            tls_secret("tls", "blog.example.com").within("blog"),
            set("stranger", "www", [http("theirs")]),
        ],
    );
    assert_eq!(reasons(&planned), ["secure=Accepted", "keyless=InvalidCertificateRef", "theirs=NotAllowed"]);
    assert_eq!(planned.listener("secure")["source"], "ListenerSet/blog/www");
    assert_eq!(planned.ids("a"), ["Gateway/gw-shop/web", "Secret/gw-blog/tls", "ListenerSet/gw-blog/www"]);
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
fn merging_keeps_the_meaning_of_allowed_routes_and_of_references() {
    let everyone = http("open").with("allowedRoutes/namespaces/from", "All");
    let planned = planned(
        "Merge",
        [
            open_gateway(),
            set("blog", "www", [https("secure", "blog.example.com", "tls"), everyone]),
            tls_secret("tls", "blog.example.com").within("blog"),
            set("shop", "more", [http("own")]),
        ],
    );
    let spec = &planned.chooses(&["a"]).objects("a")[0]["spec"];
    assert_eq!(names_in(&spec["listeners"]), ["http", "secure.www.blog", "open.www.blog", "own.more.shop"]);
    let routes = |index: usize| &spec["listeners"][index]["allowedRoutes"]["namespaces"];
    assert_eq!(
        *routes(1),
        json!({"from": "Selector", "selector": {"matchLabels": {"kubernetes.io/metadata.name": "gw-blog"}}})
    );
    assert_eq!([&routes(2)["from"], &routes(3)["from"]], ["All", "Same"]);
    assert_eq!(spec["listeners"][1]["tls"]["certificateRefs"][0]["namespace"], "gw-blog");
    assert!(spec["allowedListeners"].is_null());
    let [_, secret, grant] = planned.objects("a") else { panic!("{:?}", planned.ids("a")) };
    assert_eq!([&secret["metadata"]["namespace"], &grant["spec"]["from"][0]["namespace"]], ["gw-blog", "gw-shop"]);
}

#[test]
fn past_64_a_merge_refuses_the_surplus_by_name() {
    let many = |prefix: &'static str| (0..40).map(move |index| http(&format!("{prefix}{index}")));
    let objects = || [open_gateway(), set("blog", "a", many("a")), set("blog", "b", many("b"))];
    let merged = planned("Merge", objects());
    assert_eq!(items(&merged.objects("a")[0]["spec"]["listeners"]).len(), 64);
    assert_eq!(reasons(&merged)[62..64], ["b22=Accepted", "b23=TooManyListeners"]);
    merged.says("ListenerSet/blog/b: spec.listeners[23]: the gateway has no room for the listener b23");
    assert!(reasons(planned("Deliver", objects()).chooses(&["a"])).iter().all(|it| it.ends_with("=Accepted")));
}

#[test]
fn the_older_set_wins_and_a_stranger_is_not_named() {
    let dated = |set: Value, year: u32| set.with("metadata/creationTimestamp", format!("{year}-01-01T00:00:00Z"));
    let planned = planned(
        "Deliver",
        [
            open_gateway(),
            dated(set("a-team", "new", [http("www")]), 2026),
            dated(set("z-team", "old", [http("www")]), 2025),
        ],
    );
    assert_eq!(reasons(&planned), ["www=Accepted", "www=HostnameConflict"]);
    assert!(
        !planned
            .says("ListenerSet/a-team/new: spec.listeners[0].port: a listener from another namespace")
            .problems()
            .contains("z-team")
    );
}

#[test]
fn the_owner_says_which_domains_each_namespace_may_claim() {
    let restricted = |list: &str| open_gateway().placed_on(&["a"]).annotate(names::LISTENER_DOMAINS, list);
    let host = |name: &str, host: &str| http(name).with("hostname", host);
    let catch_all = json!({"name": "any", "protocol": "HTTP", "port": 81});
    let blog = set(
        "blog",
        "www",
        [host("own", "*.blog.example.com"), host("extra", "news.org"), host("theirs", "xblog.example.com"), catch_all],
    );
    let judged = planned(
        "Deliver",
        [restricted("*={namespace}.example.com, blog=News.org."), blog.clone(), set("shop", "own", [http("free")])],
    );
    assert_eq!(
        reasons(&judged),
        ["own=Accepted", "extra=Accepted", "theirs=HostnameNotPermitted", "any=HostnameNotPermitted", "free=Accepted"]
    );
    judged.says("only hostnames within blog.example.com, news.org");
    let unreadable = planned("Deliver", [restricted("blog:news.org"), blog]);
    assert!(unreadable.holds(&["a"], "is not NAMESPACE=DOMAIN").objects("a").is_empty());
}

#[test]
fn a_sets_host_gets_dns_and_a_certificate_whose_key_stays_with_the_owner() {
    let zone = ours("ManagedZone", "zone", "domainName: example.com, issuerRef: {kind: Embedded}");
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
    assert_eq!(used.chooses(&["a"]).listener("secure")["targets"][0]["address"], "192.0.2.1");
    let [_, secret, grant, _] = used.objects("a") else { panic!("{:?}", used.ids("a")) };
    assert_eq!([&secret["metadata"]["namespace"], &grant["spec"]["from"][0]["kind"]], ["shop", "ListenerSet"]);
}

#[test]
fn a_set_that_is_not_let_in_takes_no_host_from_another_gateway() {
    let closed = selecting("region").with("metadata/creationTimestamp", "2020-01-01T00:00:00Z");
    let owner = selecting("region").with("metadata/name", "z").with("spec/listeners/0", http("www"));
    let others = [
        cluster("a", "region=eu"),
        ours("ManagedZone", "zone", "domainName: example.com"),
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
fn a_transform_can_shape_a_set_but_not_move_it() {
    let with = |patch: &str| {
        planned(
            "Deliver",
            [
                open_gateway(),
                set("blog", "www", [http("www")]),
                transform("t", &format!("kinds: [ListenerSet], {patch}")),
            ],
        )
    };
    let moved_port = with("jsonPatch: [{op: replace, path: /spec/listeners/0/port, value: 8080}]");
    assert_eq!(moved_port.chooses(&["a"]).objects("a")[1]["spec"]["listeners"][0]["port"], 8080);
    // The set is another namespace's, so it stays behind and holds nothing.
    let moved_away = with("mergePatch: {spec: {parentRef: {name: other}}}");
    assert_eq!(moved_away.says("may not change /spec/parentRef").chooses(&["a"]).objects("a").len(), 1);
}

#[test]
fn sets_that_would_overfill_the_delivery_are_refused_and_hold_nothing() {
    let sets = (0..200).map(|set_index| {
        let listeners =
            (0..5).map(move |index| https(&format!("l{index}"), &format!("h{index}.s{set_index}.example.com"), "tls"));
        set("blog", &format!("s{set_index:03}"), listeners)
    });
    let objects: Vec<_> = sets
        .chain([cluster("a", "region=eu"), open_gateway(), tls_secret("tls", "example.com").within("blog")])
        .collect();
    assert_eq!(plan(&objects).chooses(&["a"]).objects("a").len(), 202);
    let cramped = plan_with(&objects, &["--max-delivery-bytes=64Ki"]);
    assert_eq!(cramped.says("its Delivery is full").gateway()["held"], false);
    assert_eq!(reasons(&cramped)[0], "l0=Accepted");
}

#[test]
fn a_strangers_set_does_not_have_the_gateway_planned_again() {
    let mut hub = Hub::new(&[cluster("a", "region=eu"), selecting("region")]);
    let before = hub.catalog.inputs(&hub::web());
    hub.apply(&set("stranger", "www", [http("www")]));
    assert!(hub.catalog.inputs(&hub::web()) == before);
}

#[test]
fn a_set_cannot_serve_the_owners_key_beside_its_own() {
    let both = json!([{"namespace": "shop", "name": "owners"}, {"name": "tls"}]);
    for mode in ["Merge", "Deliver"] {
        let planned = planned(
            mode,
            [
                open_gateway(),
                set("blog", "www", [https("secure", "blog.example.com", "").with("tls/certificateRefs", both.clone())]),
                tls_secret("tls", "blog.example.com").within("blog"),
                tls_secret("owners", "*.example.com"),
            ],
        );
        let sent = Value::from(planned.objects("a")).to_string();
        assert!(sent.contains("blog.example.com") && !sent.contains("owners"), "{mode}: {sent}");
    }
}

#[test]
fn a_listener_that_is_delivered_keeps_its_room_when_an_older_set_grows() {
    let mut settings = pilotage_planner::Settings::default();
    settings.max_set_listeners = 2;
    let mut hub = Hub::with(
        settings,
        &[cluster("a", "region=eu"), open_gateway(), set("a", "old", [http("one")]), set("b", "new", [http("two")])],
    );
    let before = hub.reconcile();
    hub.apply(&set("a", "old", [http("one"), http("three")]));
    assert_eq!(hub.reconcile(), before);
    assert_eq!(
        hub.plan().listeners().iter().map(|it| it.reason()).collect::<Vec<_>>()[1..],
        ["Accepted", "TooManyListeners", "Accepted"]
    );
}

#[test]
fn a_transform_that_fails_on_a_guests_set_keeps_only_that_set_as_it_was() {
    let rule = transform(
        "t",
        r#"kinds: [ListenerSet], cel: {when: 'object.spec.listeners[0].hostname == ""', mergePatch: '{}'}"#,
    );
    let mut hub = Hub::new(&[cluster("a", "region=eu"), open_gateway(), rule, set("blog", "www", [http("blog")])]);
    let before = hub.reconcile()[1]["spec"]["objects"][1].clone();
    hub.apply(&set("blog", "www", [json!({"name": "any", "protocol": "HTTP", "port": 81})]));
    hub.apply(&set("news", "www", [http("news")]));
    let objects = hub.reconcile()[1]["spec"]["objects"].clone();
    assert_eq!((&objects[1], text(&objects[2]["metadata"]["namespace"])), (&before, "news"));
    let plan = hub.plan();
    assert!(plan.holds.is_empty() && plan.problems[0].message.contains("ListenerSet/blog/www, which stays as it was"));
}
