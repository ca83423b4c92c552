//! A host goes to only one gateway and one tenant, although a preview plans all gateways at once.

use crate::*;

#[test]
fn one_of_two_gateways_keeps_a_host_and_the_other_is_told() {
    let (young, old) = (
        created_in(gateway_with_hosts(&["x.b.com"]), 2021),
        created_in(gateway_with_hosts(&["x.b.com"]).with("metadata/name", "zoo"), 2020),
    );
    let planned = plan_with(&[cluster("a", ""), zone("b.com"), young, old], &["--address=a=192.0.2.1"]);
    planned.assert_problem(
        "Gateway/shop/web: spec.listeners[0].hostname: gets no DNS record: the Gateway zoo has x.b.com",
    );
    let targets = |index: usize| items(&planned.json["gateways"][index]["listeners"][0]["targets"]).len();
    assert_eq!([targets(0), targets(1)], [0, 1]);
}

#[test]
fn no_two_tenants_ever_get_one_host() {
    let mut random = fastrand::Rng::with_seed(4);
    let domains = ["b.com", "x.b.com", "y.x.b.com", "t0.b.com", "t1.b.com", "x.t1.b.com", "c.com"];
    let hosts = domains.map(|domain| format!("www.{domain}"));
    let mut served = 0;
    for _ in 0..20 {
        let mut objects = Vec::new();
        for owner in ["t0", "t1", "t2", "pilotage-system"] {
            let picks = random.choose_multiple(domains, if owner.starts_with('t') { 2 } else { 1 });
            objects.extend(
                picks.into_iter().map(|domain| created_in(zone(domain).in_namespace(owner), random.u16(2000..2020))),
            );
        }
        for tenant in ["t0", "t1", "t2"] {
            objects.extend([
                namespace(tenant).label(names::TENANT, "true"),
                gateway_with_hosts(&hosts.each_ref().map(String::as_str)).in_namespace(tenant),
            ]);
        }
        let planned = plan(&objects);
        for index in 0..hosts.len() {
            let owners =
                items(&planned.json["gateways"]).iter().filter(|it| it["listeners"][index]["zone"].is_string()).count();
            assert!(owners <= 1, "{} in {objects:?}", hosts[index]);
            served += owners;
        }
    }
    assert!(served > 20);
}
