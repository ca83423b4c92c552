//! Tenants on shared clusters: hostnames and quotas under random input, and the guardrails that we publish.

use std::collections::BTreeSet;

use crate::*;

const ADMIN: &str = "pilotage-system";

/// The shared cluster `a`, the shared zone `apps.com`, and the tenants `bank` and `shop`, with these objects.
fn with_shared_cluster(objects: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let tenants = ["bank", "shop"].map(|name| namespace(name).label(names::TENANT, "true"));
    let admins = [cluster("a", "").in_namespace(ADMIN), zone("apps.com").in_namespace(ADMIN)];
    tenants.into_iter().chain(admins).chain(objects).collect()
}

/// The hostnames that a namespace's gateway brings to the cluster `a`, in all its objects.
fn delivered_hosts<'a>(planned: &'a PlanOutput, namespace: &str) -> Vec<&'a str> {
    let gateways = items(&planned.json["gateways"]).iter().filter(|it| it["namespace"] == namespace);
    let objects = gateways.flat_map(|it| items(&it["clusters"])).flat_map(|it| items(&it["objects"]));
    objects.flat_map(|it| items(&it["spec"]["listeners"])).map(|it| text(&it["hostname"])).collect()
}

#[test]
fn no_two_tenants_ever_have_overlapping_names_on_a_shared_cluster() {
    let names = ["a.org", "*.a.org", "x.a.org", "*.x.a.org", "y.x.a.org", "b.org", "*.b.org", "x.b.org"];
    let overlap = |one: &str, other: &str| one == other || one.strip_prefix('*').is_some_and(|it| other.ends_with(it));
    let (mut random, mut refused) = (fastrand::Rng::with_seed(15), 0);
    for _ in 0..30 {
        let wanted = ["bank", "shop"].map(|tenant| (tenant, random.choose_multiple(names, 3)));
        let gateways = wanted
            .iter()
            .map(|(tenant, hosts)| created_in(gateway_with_hosts(hosts).in_namespace(tenant), random.u16(2000..2020)));
        let planned = plan(&with_shared_cluster(gateways.collect::<Vec<_>>()));
        let [bank, shop] = ["bank", "shop"].map(|tenant| delivered_hosts(&planned, tenant));
        for (one, other) in bank.iter().flat_map(|one| shop.iter().map(move |other| (one, other))) {
            assert!(!overlap(one, other) && !overlap(other, one), "{bank:?} and {shop:?}");
        }
        assert_eq!(bank.len().max(shop.len()), 3, "the first has all that it asked for");
        refused += 6 - bank.len() - shop.len();
    }
    assert!(refused > 30);
}

fn residency(selector: &str) -> Value {
    let spec = format!(
        "namespaceSelector: {{matchLabels: {{residency: {selector:?}}}}}, clusterSelector: {{matchLabels: {{region: eu}}}}"
    );
    policy("PlacementPolicy", "residency", &spec).in_namespace(ADMIN)
}

fn plan_for_eu_tenant(gateway: Value, guardrail: Value) -> PlanOutput {
    let clusters = [cluster("eu-1", "region=eu"), cluster("us-1", "region=us")];
    plan(&[&clusters[..], &[namespace("shop").label("residency", "eu"), gateway, guardrail]].concat())
}

#[test]
fn selecting_only_an_excluded_cluster_does_not_keep_it() {
    let planned = plan_for_eu_tenant(gateway_selecting("region=us").placed_on(&["us-1"]), residency("eu"));
    assert_eq!((planned.clusters(), &planned.gateway()["draining"]), (vec![], &json!([])));
}

#[test]
fn no_guardrail_of_the_library_or_the_manual_can_be_dodged() {
    let manual = include_str!("../../docs/tenancy.md").split("```yaml\n").nth(1).unwrap().split("```").next().unwrap();
    for guardrail in [include_str!("../../policies/data-residency.yaml"), manual] {
        let clusters = [
            cluster("frankfurt", "jurisdiction=eu region=eu").in_namespace(ADMIN),
            cluster("virginia", "jurisdiction=us region=us").in_namespace(ADMIN),
            cluster("basement", "jurisdiction=eu region=eu"),
        ];
        let tenant = namespace("shop").label(names::TENANT, "true").label("residency", "eu");
        plan(&[&clusters[..], &[tenant, gateway_selecting("!none"), yaml(guardrail)]].concat())
            .assert_chosen(&["frankfurt"]);
    }
}

#[test]
fn whatever_the_order_of_arrival_the_same_newest_objects_are_over_the_quota() {
    let mut random = fastrand::Rng::with_seed(16);
    for _ in 0..20 {
        let sized = |year: u16| {
            let params = json!({"text": "x".repeat(random.usize(..4000))});
            created_in(policy("PlacementPolicy", &format!("p{year}"), "").with("spec/params", params), year)
        };
        let mut policies: Vec<Value> = (2000..2012).map(sized).collect();
        let mut outcomes = BTreeSet::new();
        for _ in 0..5 {
            random.shuffle(&mut policies);
            let settings =
                pilotage_planner::Settings { max_tenant_bytes: 16_000, ..pilotage_planner::Settings::default() };
            let mut hub = hub::Hub::with(settings, &policies);
            // This older policy pushes others over the quota. Once it is deleted and they are read again, it must leave
            // no trace.
            let passing =
                created_in(policy("PlacementPolicy", "old", "").with("spec/params/text", "x".repeat(9000)), 1999);
            hub.apply(&passing);
            hub.delete(&passing);
            let is_unread = |it: &&Value| hub.catalog.is_unread(&pilotage_crds::ObjectId::of(it).unwrap());
            let unread: Vec<&Value> = policies.iter().filter(is_unread).collect();
            for policy in unread {
                hub.apply(policy);
            }
            outcomes.insert(Vec::from_iter(hub.catalog.over_quota().keys().map(|id| id.key.name.clone())));
        }
        let refused = outcomes.first().unwrap();
        let newest = Vec::from_iter((2012 - refused.len()..2012).map(|year| format!("p{year}")));
        assert!((1..12).contains(&refused.len()) && outcomes.len() == 1 && *refused == newest, "{outcomes:?}");
    }
}
