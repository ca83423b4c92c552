use std::sync::LazyLock;

use serde_json::{Value, json};

use super::*;
use crate::ingress::gateway::AdmittedNamespaces;

fn listener(hostname: &str, port: u64, namespace: &str) -> VirtualListener {
    VirtualListener {
        name: format!("{hostname}:{port}"),
        hostname: hostname.to_owned(),
        port,
        is_managed_wildcard: hostname.ends_with(".zone.test") && hostname.starts_with('*'),
        namespaces: AdmittedNamespaces::One(namespace.to_owned()),
        certificate: (port == 443).then(|| Certificate { source: Key::new(namespace, hostname), data: None }),
        ..VirtualListener::default()
    }
}

static NO_LABELS: BTreeMap<String, String> = BTreeMap::new();
static INGRESS: LazyLock<Key> = LazyLock::new(|| Key::new("shop", "web"));

fn route<'a>(listeners: &'a [VirtualListener], spec: &Value) -> Routing<'a> {
    let router = Router { ingress: &INGRESS, namespace_labels: &NO_LABELS, listeners: listeners.iter().collect() };
    router.route(&IngressSpec::of(&json!({"spec": spec})))
}

fn rule(host: &str, path: &str, backend: &str) -> Value {
    json!({"host": host, "http": {"paths": [{"path": path, "pathType": "Prefix", "backend": backend}]}})
}

fn backends(host: &HostRouting<'_>) -> Value {
    host.paths.iter().map(|path| json!([path.path, path.backend])).collect()
}

#[test]
fn a_wildcard_does_not_open_a_host_that_another_listener_reserves() {
    let listeners = [listener("*.a.test", 443, "shop"), listener("pay.a.test", 443, "bank")];
    let routing =
        route(&listeners, &json!({"rules": [{"host": "pay.a.test"}, {"host": "x.y.a.test"}, {"host": "a.test"}]}));
    assert_eq!(Vec::from_iter(routing.hosts.keys()), ["x.y.a.test"]);
    assert_eq!(
        Vec::from_iter(routing.refusals.iter().map(|refusal| refusal.reason)),
        [NO_MATCHING_LISTENER, "NotAllowedByListeners"]
    );
}

#[test]
fn on_the_managed_host_a_rule_with_no_host_wins_and_the_default_backend_is_a_path() {
    let listeners = [listener("*.zone.test", 443, "shop")];
    let rules = [rule("a.zone.test", "/x", "own"), rule("a.zone.test", "/y", "own"), rule("", "/x", "any")];
    let routing = route(&listeners, &json!({"rules": rules, "defaultBackend": {}}));
    let managed = managed_host(&Key::new("shop", "web"), "*.zone.test").unwrap();
    assert_eq!(routing.hosts.len(), 2);
    assert_eq!(backends(&routing.hosts["a.zone.test"]), json!([["/x", "own"], ["/y", "own"], ["/", {}]]));
    assert_eq!(backends(&routing.hosts[&managed]), json!([["/x", "any"], ["/y", "own"], ["/", {}]]));
}

#[test]
fn managed_hosts_are_valid_distinct_and_never_change() {
    assert_eq!(managed_host(&Key::new("shop", "web"), "*.zone.test").unwrap(), "web-shop-7cb0d844a658.zone.test");
    let keys = [("a-b", "c"), ("b", "c-a"), ("b", "c.a"), ("n", &"x.".repeat(126)), ("m", &"x.".repeat(126))];
    for length in 2..250 {
        let wildcard = format!("*.{}", "z".repeat(length - 1));
        let hosts: BTreeSet<_> =
            keys.iter().filter_map(|key| managed_host(&Key::new(key.0, key.1), &wildcard)).collect();
        assert_eq!(hosts.len(), if length > 241 { 0 } else { keys.len() });
        for host in hosts {
            let (label, rest) = host.split_once('.').unwrap();
            assert!(
                host.len() <= 253 && label.len() <= 63 && !label.starts_with('-') && rest == &wildcard[2..],
                "{host}"
            );
        }
    }
}

#[test]
fn no_ingress_gets_an_empty_host_or_a_key_that_its_namespace_is_not_allowed() {
    let hostnames = ["", "*.zone.test", "*.a.zone.test", "a.zone.test", "b.a.zone.test", "*.test", "other.example"];
    let (mut served, mut refused) = (0, 0);
    for seed in 0..3000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut pick = |all: &[&'static str]| all[random.usize(..all.len())];
        let listeners = [80, 443, 443].map(|port| listener(pick(&hostnames), port, pick(&["shop", "bank"])));
        let rules = [(); 2].map(|()| rule(pick(&hostnames), "/", "web"));
        let routing = route(&listeners, &json!({"rules": rules}));
        for (host, route) in &routing.hosts {
            assert!(
                !host.is_empty() && route.listeners.iter().all(|listener| listener.specificity(host).is_some()),
                "seed {seed}"
            );
            assert!(
                route.certificate().is_none_or(|certificate| certificate.source.namespace == "shop"),
                "seed {seed}"
            );
        }
        assert!(!routing.hosts.is_empty() || !routing.refusals.is_empty(), "seed {seed}");
        (served, refused) = (served + routing.hosts.len(), refused + routing.refusals.len());
    }
    assert!(served > 500 && refused > 500);
}
