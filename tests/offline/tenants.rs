//! Whose a name is, on the shared clusters and in zones; and the guardrails that tenants cannot get round.

use std::collections::BTreeSet;

use super::zones::{created, namespace, serving, zone};
use super::*;

const ADMIN: &str = "pilotage-system";

/// The shared cluster `a`, the shared zone `apps.com`, and the tenants `bank` and `shop`, with these objects.
fn shared(objects: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let tenants = ["bank", "shop"].map(|name| namespace(name).label(names::TENANT, "true"));
    let admins = [cluster("a", "").within(ADMIN), zone("apps.com").within(ADMIN)];
    tenants.into_iter().chain(admins).chain(objects).collect()
}

/// The hostnames that a namespace's gateway brings to the cluster `a`, in all its objects.
fn delivered_hosts<'a>(planned: &'a Planned, namespace: &str) -> Vec<&'a str> {
    let gateways = items(&planned.json["gateways"]).iter().filter(|it| it["namespace"] == namespace);
    let objects = gateways.flat_map(|it| items(&it["clusters"])).flat_map(|it| items(&it["objects"]));
    objects.flat_map(|it| items(&it["spec"]["listeners"])).map(|it| text(&it["hostname"])).collect()
}

#[test]
fn a_listener_in_or_over_another_tenants_subdomain_zone_or_grant_is_not_delivered() {
    let granted = namespace("mint").annotate(names::DOMAINS, "eu.mint.org");
    let others = [zone("eu.bank.net").within("bank"), granted];
    for host in [
        "www.bank.apps.com",
        "*.bank.apps.com",
        "*.apps.com",
        "www.eu.bank.net",
        "*.bank.net",
        "eu.mint.org",
        "*.mint.org",
    ] {
        let planned = plan(&shared([&others[..], &[serving(&["www.shop.apps.com", host])]].concat()));
        assert_eq!(delivered_hosts(&planned, "shop"), ["www.shop.apps.com"], "{host}");
        assert!(!planned.says("is not delivered to shared clusters").problems().contains("Namespace/"));
    }
}

#[test]
fn a_tenants_own_cluster_takes_any_name() {
    let gateway = serving(&["www.bank.apps.com"]).annotate(names::PLACEMENT, "own");
    let planned = plan(&shared([cluster("mine", "own=yes"), gateway]));
    assert_eq!(delivered_hosts(&planned, "shop"), ["www.bank.apps.com"]);
}

#[test]
fn a_key_that_covers_another_tenants_host_is_not_delivered() {
    for name in ["www.bank.apps.com", "*.bank.apps.com", "*.apps.com", "WWW.Bank.Apps.Com"] {
        let gateway =
            serving(&["www.shop.apps.com", ""]).with("spec/listeners/1", https("tls", "tls.shop.apps.com", "key"));
        let planned = plan(&shared([gateway, tls_secret("key", name)]));
        assert_eq!(planned.says("on the certificate in the Secret key").ids("a"), ["Gateway/shop/web"], "{name}");
        assert_eq!(delivered_hosts(&planned, "shop"), ["www.shop.apps.com"]);
    }
}

#[test]
fn a_transform_or_a_set_cannot_bring_one() {
    let rename = transform("t", "jsonPatch: [{op: replace, path: /spec/listeners/1/hostname, value: x.bank.apps.com}]");
    let planned = plan(&shared([serving(&["a.shop.apps.com", "in-no-zone.example.com"]), rename]));
    assert_eq!(delivered_hosts(&planned, "shop"), ["a.shop.apps.com"]);

    let listeners = |host: &str| json!([{"name": "l", "protocol": "HTTP", "port": 80, "hostname": host}]);
    let set = |namespace: &str, host: &str| {
        let spec = json!({"parentRef": {"namespace": "shop", "name": "web"}, "listeners": listeners(host)});
        object("gateway.networking.k8s.io/v1", "ListenerSet", "set").within(namespace).with("spec", spec)
    };
    for mode in ["Deliver", "Merge"] {
        let open = serving(&["a.shop.apps.com"]).with("spec/allowedListeners/namespaces/from", "All");
        let sets = [open, set("shop", "stolen.bank.apps.com"), set("bank", "guest.bank.apps.com")];
        let planned = plan(&shared(class(json!({"listenerSets": mode})).into_iter().chain(sets)));
        assert_eq!(delivered_hosts(&planned, "shop"), ["a.shop.apps.com", "guest.bank.apps.com"], "{mode}");
    }
}

#[test]
fn a_virtual_gateway_cannot_take_every_host() {
    let hostless = json!({"name": "any", "protocol": "HTTP", "port": 80});
    let gateway = serving(&["*.shop.apps.com", "*.bank.apps.com", ""]).with("spec/listeners/2", hostless);
    let planned = plan(&shared(class(json!({"ingressClass": "nginx"})).into_iter().chain([gateway])));
    assert_eq!(delivered_hosts(planned.says("covers every tenant's"), "shop"), ["*.shop.apps.com"]);
}

#[test]
fn no_two_tenants_ever_have_overlapping_names_on_a_shared_cluster() {
    let names = ["a.org", "*.a.org", "x.a.org", "*.x.a.org", "y.x.a.org", "b.org", "*.b.org", "x.b.org"];
    let overlap = |one: &str, other: &str| one == other || one.strip_prefix('*').is_some_and(|it| other.ends_with(it));
    let (mut random, mut refused) = (fastrand::Rng::with_seed(15), 0);
    for _ in 0..30 {
        let wanted = ["bank", "shop"].map(|tenant| (tenant, random.choose_multiple(names, 3)));
        let gateways =
            wanted.iter().map(|(tenant, hosts)| created(serving(hosts).within(tenant), random.u16(2000..2020)));
        let planned = plan(&shared(gateways.collect::<Vec<_>>()));
        let [bank, shop] = ["bank", "shop"].map(|tenant| delivered_hosts(&planned, tenant));
        for (one, other) in bank.iter().flat_map(|one| shop.iter().map(move |other| (one, other))) {
            assert!(!overlap(one, other) && !overlap(other, one), "{bank:?} and {shop:?}");
        }
        assert_eq!(bank.len().max(shop.len()), 3, "the first has all that it asked for");
        refused += 6 - bank.len() - shop.len();
    }
    assert!(refused > 30);
}

#[test]
fn credentials_do_not_make_up_for_a_grant() {
    let granted = namespace("shop").annotate(names::DOMAINS, "shop.org");
    let route53 = yaml("{type: Route53, secretRef: {name: nothing}}");
    let older = created(zone("x.shop.org").within("bank").with("spec/provider", route53), 2001);
    let objects = [granted, cluster("a", ""), older, created(zone("shop.org"), 2002), serving(&["www.shop.org"])];
    let planned = plan_with(&objects, &["--require-domain-grants"]);
    assert_eq!(planned.says("ManagedZone/bank/x-shop-org").listener("l0")["zone"], "shop.org");
}

#[test]
fn no_certificate_is_ordered_from_a_cluster_issuer_without_a_grant() {
    let outside = zone("corp.org").with("spec/provider", yaml("{type: RFC2136, secretRef: {name: nothing}}"));
    let ordering = outside.with("spec/issuerRef", yaml("{kind: ClusterIssuer, name: acme}"));
    let gateway = selecting("!none").with("spec/listeners/0", https("https", "*.corp.org", "tls"));
    let ordered = |granted: &str| {
        let objects =
            [namespace("shop").annotate(names::DOMAINS, granted), cluster("a", ""), ordering.clone(), gateway.clone()];
        plan_with(&objects, &["--require-domain-grants"]).listener("https")["certificate"].is_object()
    };
    assert_eq!(["shop.org", "corp.org"].map(ordered), [false, true]);
}

fn residency(selector: &str) -> Value {
    let spec = format!(
        "namespaceSelector: {{matchLabels: {{residency: {selector:?}}}}}, clusterSelector: {{matchLabels: {{region: eu}}}}"
    );
    policy("PlacementPolicy", "residency", &spec).within(ADMIN)
}

fn resident(gateway: Value, guardrail: Value) -> Planned {
    let clusters = [cluster("eu-1", "region=eu"), cluster("us-1", "region=us")];
    plan(&[&clusters[..], &[namespace("shop").label("residency", "eu"), gateway, guardrail]].concat())
}

#[test]
fn a_guardrail_whose_selector_cannot_be_read_admits_no_new_cluster() {
    resident(selecting("region"), residency("eu ")).holds(&[], "spec.namespaceSelector");
    resident(selecting("region").placed_on(&["eu-1"]), residency("eu ")).holds(&["eu-1"], "spec.namespaceSelector");
}

#[test]
fn selecting_only_an_excluded_cluster_does_not_keep_it() {
    let planned = resident(selecting("region=us").placed_on(&["us-1"]), residency("eu"));
    assert_eq!((planned.clusters(), &planned.gateway()["draining"]), (vec![], &json!([])));
}

#[test]
fn no_guardrail_of_the_library_or_the_manual_can_be_dodged() {
    let manual = include_str!("../../docs/sharing.md").split("```yaml\n").nth(1).unwrap().split("```").next().unwrap();
    for guardrail in [include_str!("../../policies/data-residency.yaml"), manual] {
        let clusters = [
            cluster("frankfurt", "jurisdiction=eu region=eu").within(ADMIN),
            cluster("virginia", "jurisdiction=us region=us").within(ADMIN),
            cluster("basement", "jurisdiction=eu region=eu"),
        ];
        let tenant = namespace("shop").label(names::TENANT, "true").label("residency", "eu");
        plan(&[&clusters[..], &[tenant, selecting("!none"), yaml(guardrail)]].concat()).chooses(&["frankfurt"]);
    }
}

#[test]
fn whatever_the_order_of_arrival_the_same_newest_objects_are_over_the_quota() {
    let mut random = fastrand::Rng::with_seed(16);
    for _ in 0..20 {
        let sized = |year: u16| {
            let params = json!({"text": "x".repeat(random.usize(..4000))});
            created(policy("PlacementPolicy", &format!("p{year}"), "").with("spec/params", params), year)
        };
        let mut policies: Vec<Value> = (2000..2012).map(sized).collect();
        let mut outcomes = BTreeSet::new();
        for _ in 0..5 {
            random.shuffle(&mut policies);
            let mut settings = pilotage_planner::Settings::default();
            settings.max_tenant_bytes = 16_000;
            let mut hub = hub::Hub::with(settings, &policies);
            // What only passes through changes nothing, once the hub has read again what it pushed out.
            let passing =
                created(policy("PlacementPolicy", "old", "").with("spec/params/text", "x".repeat(9000)), 1999);
            hub.apply(&passing);
            hub.delete(&passing);
            let is_unread = |it: &&Value| hub.catalog.is_unread(&pilotage_crds::ObjectId::of(it).unwrap());
            Vec::from_iter(policies.iter().filter(is_unread)).into_iter().for_each(|policy| hub.apply(policy));
            outcomes.insert(Vec::from_iter(hub.catalog.over_quota().keys().map(|id| id.key.name.clone())));
        }
        let refused = outcomes.first().unwrap();
        let newest = Vec::from_iter((2012 - refused.len()..2012).map(|year| format!("p{year}")));
        assert!((1..12).contains(&refused.len()) && outcomes.len() == 1 && *refused == newest, "{outcomes:?}");
    }
}
