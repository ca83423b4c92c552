//! Which zone a host belongs to, and which zones stand.

use super::*;

pub(super) fn zone(domain: &str) -> Value {
    ours("ManagedZone", &domain.replace('.', "-"), &format!("domainName: {domain}"))
}

/// The gateway `web` on every cluster, with an HTTP listener for each host.
pub(super) fn serving(hosts: &[&str]) -> Value {
    let listener =
        |(index, host)| json!({"name": format!("l{index}"), "protocol": "HTTP", "port": 80, "hostname": host});
    selecting("!none").with("spec/listeners", hosts.iter().enumerate().map(listener).collect::<Value>())
}

pub(super) fn namespace(name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
}

fn zones_of(planned: &Planned) -> Vec<&str> {
    items(&planned.gateway()["listeners"]).iter().map(|listener| text(&listener["zone"])).collect()
}

pub(super) fn created(object: Value, year: u16) -> Value {
    object.with("metadata/creationTimestamp", format!("{year}-01-01T00:00:00Z"))
}

#[test]
fn a_host_belongs_to_the_longest_suffix_on_a_label_boundary() {
    let hosts = ["x.a.b.com", "a.b.com", "*.a.b.com", "xa.b.com", "b.com", "ab.com"];
    let planned =
        plan(&[cluster("a", ""), zone("b.com"), zone("A.b.com.").with("metadata/name", "a"), serving(&hosts)]);
    assert_eq!(zones_of(planned.chooses(&["a"])), ["a.b.com", "a.b.com", "a.b.com", "b.com", "b.com", ""]);
}

#[test]
fn a_shared_zone_gives_a_tenant_its_subdomain_alone() {
    let hosts = ["shop.apps.com", "*.shop.apps.com", "x.bank.apps.com", "*.apps.com", "xshop.apps.com"];
    let objects = [cluster("a", ""), zone("apps.com").within("pilotage-system"), serving(&hosts)];
    assert_eq!(zones_of(plan(&objects).says("needs the label pilotage.dev/tenant")), [""; 5]);
    let planned = plan(&[&objects[..], &[namespace("shop").label(names::TENANT, "true")]].concat());
    assert_eq!(zones_of(planned.says("owns only shop.apps.com")), ["apps.com", "apps.com", "", "", ""]);
}

#[test]
fn another_tenants_zone_serves_no_host() {
    let planned =
        plan_with(&[cluster("a", ""), zone("b.com").within("bank"), serving(&["x.b.com"])], &["--address=a=192.0.2.1"]);
    assert_eq!((zones_of(&planned), &planned.listener("l0")["targets"]), (vec![""], &json!([])));
}

#[test]
fn a_tenant_cannot_claim_what_is_not_its_own() {
    let others = [created(zone("x.bank.com").within("bank"), 2020), zone("apps.com").within("pilotage-system")];
    for (domain, why) in [
        ("com", "public suffix"),
        ("co.uk", "public suffix"),
        ("github.io", "public suffix"),
        ("bank.com", "overlaps a zone of another tenant"),
        ("x.bank.com", "overlaps a zone of another tenant"),
        ("y.x.bank.com", "overlaps a zone of another tenant"),
        ("apps.com", "owns only shop.apps.com"),
        ("bank.apps.com", "owns only shop.apps.com"),
        ("a_b.com", "is not a domain"),
    ] {
        let own =
            [created(zone(domain).with("metadata/name", "own"), 2021), namespace("shop").label(names::TENANT, "true")];
        let planned = plan(&[&others[..], &own, &[serving(&[&format!("www.{}", domain.replace('_', "-"))])]].concat());
        assert_eq!((planned.says(why).code, zones_of(&planned)), (1, vec![""]), "{domain}");
        assert!(!planned.problems().contains("ManagedZone/bank"), "{}", planned.problems());
    }
    let own = [zone("shop.apps.com"), namespace("shop").label(names::TENANT, "true"), serving(&["x.shop.apps.com"])];
    assert_eq!(zones_of(&plan(&[&others[..], &own].concat())), ["shop.apps.com"]);
}

#[test]
fn only_the_admin_has_the_hubs_credentials() {
    let route53 = zone("b.com").with("spec/provider/type", "Route53");
    assert_eq!(plan(std::slice::from_ref(&route53)).says("only the admin's zones").code, 1);
    assert_eq!(plan(&[route53.clone().within("pilotage-system")]).code, 0);
    assert_eq!(plan(&[route53.with("spec/provider/secretRef/name", "aws")]).code, 0);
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
fn one_of_two_gateways_keeps_a_host_and_the_other_is_told() {
    let (young, old) =
        (created(serving(&["x.b.com"]), 2021), created(serving(&["x.b.com"]).with("metadata/name", "zoo"), 2020));
    let planned = plan_with(&[cluster("a", ""), zone("b.com"), young, old], &["--address=a=192.0.2.1"]);
    planned.says("Gateway/shop/web: spec.listeners[0].hostname: gets no DNS record: the Gateway zoo has x.b.com");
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
            objects.extend(picks.into_iter().map(|domain| created(zone(domain).within(owner), random.u16(2000..2020))));
        }
        for tenant in ["t0", "t1", "t2"] {
            objects.extend([
                namespace(tenant).label(names::TENANT, "true"),
                serving(&hosts.each_ref().map(String::as_str)).within(tenant),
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
