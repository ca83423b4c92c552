//! What a plan says that clients get, by the zone's provider.

use super::zones::{serving, zone};
use super::*;

const RFC2136: &str = "{type: RFC2136, secretRef: {name: key}}";
const ROUTE53: &str = "{type: Route53, secretRef: {name: key}}";
const BALANCER: &str = "lb-1.elb.eu-west-1.amazonaws.com";

/// Plans a host on clusters given as `name:weight=address,address`, where a `!` before the name makes it unhealthy.
fn plan_on(provider: &str, host: &str, clusters: &str, more: &[Value]) -> Planned {
    let weighted = placement("cel: {weight: 'int(cluster.labels.weight)'}");
    let mut objects = vec![zone("b.com").with("spec/provider", yaml(provider)), serving(&[host]), weighted];
    let mut flags = Vec::new();
    for (name, rest) in clusters.split_whitespace().filter_map(|cluster| cluster.split_once(':')) {
        let (bare, (weight, addresses)) = (name.trim_start_matches('!'), rest.split_once('=').unwrap_or_default());
        objects.push(cluster(bare, &format!("weight={weight}")));
        flags.extend(addresses.split(',').map(|address| format!("--address={bare}={address}")));
        flags.extend((bare != name).then(|| format!("--unhealthy={bare}")));
    }
    objects.retain(|object| {
        more.iter()
            .all(|other| other["metadata"]["name"] != object["metadata"]["name"] || other["kind"] != object["kind"])
    });
    plan_with(&[&objects, more].concat(), &flags.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Each cluster's part of one family's answers, as in `a=80 b=20`.
fn shares(planned: &Planned, is_v6: bool) -> String {
    let mut sums = std::collections::BTreeMap::<_, f64>::new();
    for target in
        items(&planned.listener("l0")["targets"]).iter().filter(|it| text(&it["address"]).contains(':') == is_v6)
    {
        *sums.entry(text(&target["cluster"])).or_default() += target["share"].as_f64().expect("a target has a share");
    }
    sums.iter().map(|(cluster, share)| format!("{cluster}={:.0}", share * 100.0)).collect::<Vec<_>>().join(" ")
}

#[test]
fn shares_follow_the_weights_however_many_addresses_a_cluster_has() {
    let [three, others] = ["192.0.2.1,192.0.2.2,192.0.2.3", "192.0.2.11,192.0.2.12,192.0.2.13"];
    let echo = [policy("DNSHealthCheck", "echo", "cel: {weight: 'endpoint.weight'}")];
    for (big, expected) in [(4, "a=80 b=20"), (99, "a=99 b=1")] {
        for more in [&[][..], &echo] {
            assert_eq!(
                shares(&plan_on("{}", "x.b.com", &format!("a:{big}={three} b:1={others}"), more), false),
                expected
            );
        }
    }
}

#[test]
fn a_dual_stack_cluster_has_its_whole_weight_in_each_family() {
    let planned = plan_on("{}", "x.b.com", "a:100=192.0.2.1,2001:db8::1 b:100=192.0.2.2", &[]);
    assert_eq!([false, true].map(|is_v6| shares(&planned, is_v6)), ["a=50 b=50", "a=100"]);
}

#[test]
fn an_apex_leads_to_a_hostname_only_as_an_alias_on_route53() {
    let clusters = format!("aws:1={BALANCER} !gcp:1=192.0.2.2");
    assert_eq!(shares(&plan_on(ROUTE53, "b.com", &clusters, &[]), false), "aws=100");
    for (provider, clusters) in
        [("{}", &*clusters), (RFC2136, &clusters), (ROUTE53, "aws:1=lb.example.net !gcp:1=192.0.2.2")]
    {
        let planned = plan_on(provider, "b.com", clusters, &[]);
        assert_eq!(shares(planned.says("of aws is withheld: a zone's apex cannot"), false), "gcp=100");
    }
}

#[test]
fn a_provider_without_weights_gives_equal_shares_and_no_dead_address() {
    let clusters = "main:90=192.0.2.1 canary:10=192.0.2.2";
    for provider in [RFC2136, "{type: ExternalDNS}"] {
        assert_eq!(
            shares(plan_on(provider, "x.b.com", clusters, &[]).says("has no weights"), false),
            "canary=50 main=50"
        );
    }
    assert_eq!(
        shares(&plan_on("{type: ExternalDNS, awsWeights: true}", "x.b.com", clusters, &[]), false),
        "canary=10 main=90"
    );
    plan_on("{awsWeights: true}", "x.b.com", clusters, &[]).says("only ExternalDNS has awsWeights");

    let floor = [policy("DNSHealthCheck", "floor", "path: /, minRecords: 2")];
    let with_dead = |provider, dead| plan_on(provider, "x.b.com", &format!("a:100=192.0.2.1 !b:100={dead}"), &floor);
    assert_eq!([RFC2136, "{}"].map(|provider| shares(&with_dead(provider, "192.0.2.2"), false)), ["a=100", "a=99 b=1"]);
    assert_eq!(shares(&with_dead("{}", "2001:db8::2"), true), "", "it would have every IPv6 client");
}

#[test]
fn what_cannot_stand_beside_the_others_is_withheld() {
    for (provider, clusters, expected) in [
        (RFC2136, "a:1=192.0.2.1 b:9=lb.example.net", "a=100"),
        (RFC2136, "a:1=one.example.net b:9=two.example.net", "b=100"),
        ("{}", "a:9=2001:db8::1 b:1=lb.example.net", "b=100"),
    ] {
        assert_eq!(
            shares(plan_on(provider, "x.b.com", clusters, &[]).says("beside the host's other"), false),
            expected
        );
    }
}

#[test]
fn a_name_that_resolves_only_in_its_cluster_is_withheld_until_the_cluster_is_given_an_address() {
    for inner in ["web-istio.shop.svc.cluster.local", "web-istio.shop.svc.corp.example"] {
        let clusters = format!("a:1={inner} b:1=192.0.2.2");
        assert_eq!(shares(plan_on("{}", "x.b.com", &clusters, &[]).says("only inside the cluster"), false), "b=100");
        let annotated = |list| [cluster("a", "weight=1").annotate(names::ADDRESSES, list)];
        let planned = plan_on("{}", "x.b.com", &clusters, &annotated(" 192.0.2.7, 2001:DB8::7,"));
        assert_eq!([false, true].map(|is_v6| shares(&planned, is_v6)), ["a=50 b=50", "a=100"]);
        for wrong in ["192.0.2.777", "lb.example.net:443", " "] {
            assert_eq!(plan_on("{}", "x.b.com", &clusters, &annotated(wrong)).says("[pilotage.dev/addresses]").code, 1);
        }
    }
}

#[test]
fn a_geo_code_is_checked() {
    let problems = |code: &str| plan(&[cluster("a", "").label(names::GEO, code)]).problems();
    assert!(problems("UK").contains("\"UK\" is ignored") && problems("na").contains("write GEO-NA or COUNTRY-NA"));
    assert!(["GB", "geo-eu"].iter().all(|code| !problems(code).contains("geo code")));
}
