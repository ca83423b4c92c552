//! Tenants side by side on the shared clusters.

use pilotage_crds::Kind::{DNSHealthCheck, Gateway, Namespace, Secret, TransformPolicy};
use pilotage_crds::names;
use pilotage_tests::world::{Backend, Certificate, Cluster, Tenant, eventually, items, text};
use serde_json::{Value, json};

use crate::{BOTH, make_tenant, serve, shared_clusters, tenant};

/// Waits until the cluster has the present generation of the gateway `web`, and returns its listeners' names there.
fn delivered_listeners(t: &Tenant, cluster: &Cluster) -> Vec<String> {
    let round = fastrand::u64(..).to_string();
    t.label(Gateway, "web", "round", round.as_str());
    let gateway = cluster.downstream.until_has(Gateway, "web", json!({"metadata": {"labels": {"round": round}}}));
    items(&gateway["spec"]["listeners"]).iter().map(|listener| text(&listener["name"]).to_owned()).collect()
}

#[test]
fn no_listener_key_or_transform_brings_another_tenants_host_to_a_shared_cluster() {
    let (_guard, shop) = tenant("victim");
    let traffic = serve(&shop, BOTH, &shared_clusters(&shop));
    let attacker = make_tenant("thief");
    let ([a, _], host) = (shared_clusters(&attacker), shop.host("web"));
    attacker.apply(Secret, "forged", Certificate::new(&host).secret);
    attacker.apply(Secret, "wide", Certificate::new(&shop.host("*")).secret);
    let with_host = |mut listener: Value, host: &str| {
        listener["hostname"] = json!(host);
        listener
    };
    let attempts = [
        with_host(attacker.https("stolen", "forged"), &host),
        with_host(attacker.http("stolen"), &shop.host("*")),
        attacker.https("stolen", "forged"),
        attacker.https("stolen", "wide"),
    ];
    for stolen in attempts {
        attacker.gateway_with("web", BOTH, json!({"listeners": [attacker.http("home"), stolen]}));
        assert_eq!(delivered_listeners(&attacker, &a), ["home"], "{stolen}");
        assert_eq!(a.downstream.list(Secret), [] as [Value; 0]);
        let refused = json!({"name": "stolen", "conditions": [{"reason": "HostnameNotPermitted"}]});
        attacker.until_has(Gateway, "web", json!({"status": {"listeners": [refused]}}));
    }

    attacker.gateway_with(
        "web",
        BOTH,
        json!({"listeners": [attacker.http("home"), with_host(attacker.http("stolen"), "thief.in-no-zone.invalid")]}),
    );
    assert_eq!(delivered_listeners(&attacker, &a), ["home", "stolen"]);
    let rename = json!([{"op": "replace", "path": "/spec/listeners/1/hostname", "value": host}]);
    attacker.policy(TransformPolicy, "web", json!({"jsonPatch": rename}));
    attacker.until_condition(TransformPolicy, "web", "Accepted=True", "");
    assert_eq!(delivered_listeners(&attacker, &a), ["home"]);
    traffic.assert_unbroken();
}

#[test]
fn a_host_in_no_zone_belongs_to_its_first_claimant_until_that_releases_it() {
    let (_guard, first) = tenant("first");
    let second = make_tenant("second");
    let claim = |t: &Tenant| {
        let mut listener = t.http("claimed");
        listener["hostname"] = json!("www.unzoned.invalid");
        t.gateway_with("web", BOTH, json!({"listeners": [t.http("home"), listener]}));
        delivered_listeners(t, &shared_clusters(t)[0])
    };
    assert_eq!(claim(&first), ["home", "claimed"]);
    assert_eq!(claim(&second), ["home"]);
    first.delete(Gateway, "web");
    shared_clusters(&second)[0].downstream.until_has(
        Gateway,
        "web",
        json!({"spec": {"listeners": [{"name": "claimed"}]}}),
    );
}

#[test]
fn a_secret_that_only_the_cluster_has_serves_only_where_the_class_allows_it() {
    let (_guard, t) = tenant("borrower");
    let [a, _] = shared_clusters(&t);
    a.downstream.apply(Namespace, "borrower", json!({}));
    a.downstream.apply(Secret, "theirs", Certificate::new(&t.host("borrowed")).secret);
    let mut borrowed = t.https("borrowed", "theirs");
    borrowed["tls"]["options"] = json!({names::CERTIFICATE: "Own"});
    t.class(json!({"downstreamClass": "traefik"}));
    t.gateway_with("web", BOTH, json!({"gatewayClassName": "borrower", "listeners": [t.http("home"), borrowed]}));
    assert_eq!(delivered_listeners(&t, &a), ["home"]);
    let said = t.pilotage("plan --live");
    assert!(format!("{said:?}").contains("localSecrets"), "{said:?}");

    t.class(json!({"downstreamClass": "traefik", "localSecrets": "true"}));
    a.downstream.until_has(Gateway, "web", json!({"spec": {"listeners": [{"name": "borrowed"}]}}));
}

#[test]
fn a_shared_health_check_sends_no_headers_to_a_tenants_backend() {
    let (_guard, t) = tenant("probed");
    let (admin, backend) = (t.world.admin(), Backend::on(&["127.0.1.1"]));
    admin.apply(Secret, "headers", json!({"stringData": {"authorization": "the-admins-token"}}));
    let only_probed = json!({"matchLabels": {"kubernetes.io/metadata.name": "probed"}});
    let more = json!({"targetSelector": {}, "namespaceSelector": only_probed, "headersSecretRef": {"name": "headers"}});
    admin.health_check("probed", &backend, more);
    let own = t.cluster("own", "");
    t.gateway("web", "name=own");
    own.report_served("web", &["127.0.1.1"]);
    let is_refused = || admin.get(DNSHealthCheck, "probed")["status"].to_string().contains("headersSecretRef");
    eventually(|| is_refused() || backend.probed(1) > 0, |has_acted| *has_acted);
    assert_eq!(backend.requests("127.0.1.1", &t.host("web")), (0, String::new()));

    admin.patch(DNSHealthCheck, "probed", json!({"spec": {"headersSecretRef": null}}));
    eventually(|| backend.probed(1), |probed| *probed > 0);
    admin.delete(DNSHealthCheck, "probed");
}
