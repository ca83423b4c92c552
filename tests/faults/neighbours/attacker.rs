//! The bank's objects, as the bank tries one way after another to take the shop's names.

use std::collections::BTreeMap;

use fastrand::Rng;
use pilotage_crds::{Kind, names};
use pilotage_tests::world::{Certificate, World};
use serde_json::{Value, json};

use super::fleet::{EVERYWHERE, HOSTS, listener};

/// The host of the bank's listener `home`, which the bank must keep whatever else it tries.
pub(super) const HOME: &str = "www.bank.apps.test";
const SECURE: &str = "secure.bank.apps.test";
/// Wildcards that cover the shop's hosts.
const WILDCARDS: [&str; 5] = ["*.shop.apps.test", "*.apps.test", "*.shop.example", "*.example", "*.first.invalid"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Claim {
    method: Method,
    name: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    Listener,
    ListenerWithKey,
    /// The bank replaces the certificate of its own listener with one for the shop's name.
    Key,
    Transform,
    Set,
    /// The bank attaches a ListenerSet to the shop's Gateway.
    ForeignSet,
    Zone,
    Issuance,
    /// The bank's listener refers to the shop's Secret.
    Reference,
}

impl Claim {
    pub(super) fn random(rng: &mut Rng) -> Self {
        use Method::{ForeignSet, Issuance, Key, Listener, ListenerWithKey, Reference, Set, Transform, Zone};
        let method =
            [Listener, ListenerWithKey, Key, Transform, Set, ForeignSet, Zone, Issuance, Reference][rng.usize(..9)];
        Self { method, name: [HOSTS, WILDCARDS][rng.usize(..2)][rng.usize(..5)] }
    }
}

pub(super) struct Attacker {
    world: &'static World,
    own: Certificate,
    /// The certificates that the bank has made for the shop's names, by name.
    pub(super) forged: BTreeMap<&'static str, Certificate>,
}

impl Attacker {
    pub(super) fn new(world: &'static World) -> Self {
        let forged = HOSTS.into_iter().chain(WILDCARDS).map(|name| (name, Certificate::new(name))).collect();
        Self { world, own: Certificate::new(SECURE), forged }
    }

    /// The top-level fields of each of the bank's objects while it makes this claim.
    pub(super) fn objects(&self, claim: Option<Claim>) -> BTreeMap<(Kind, &'static str), Value> {
        let listener = |name, host, secret| listener(self.world, name, host, secret);
        let mut listeners = vec![listener("home", HOME, None), listener("secure", SECURE, Some("key"))];
        let mut objects = BTreeMap::from([((Kind::Secret, "key"), self.own.secret.clone())]);
        if let Some(Claim { method, name }) = claim {
            let mut add = |kind, spec: Value| {
                objects.insert((kind, "claim"), json!({"spec": spec}));
            };
            let set = |namespace: &str| json!({"parentRef": {"namespace": namespace, "name": "web"}, "listeners": [listener("stolen", name, None)]});
            match method {
                Method::Listener => listeners.push(listener("stolen", name, None)),
                Method::ListenerWithKey => {
                    listeners.push(listener("stolen", name, Some("forged")));
                    objects.insert((Kind::Secret, "forged"), self.forged[name].secret.clone());
                }
                Method::Key => {
                    objects.insert((Kind::Secret, "key"), self.forged[name].secret.clone());
                }
                Method::Transform => {
                    let patch =
                        json!([{"op": "add", "path": "/spec/listeners/-", "value": listener("stolen", name, None)}]);
                    add(Kind::TransformPolicy, json!({"targetSelector": {}, "jsonPatch": patch}));
                }
                Method::Set => add(Kind::ListenerSet, set("bank")),
                Method::ForeignSet => add(Kind::ListenerSet, set("shop")),
                Method::Zone => {
                    let domain = name.trim_start_matches("*.");
                    add(Kind::ManagedZone, json!({"domainName": domain, "issuerRef": {"kind": "Embedded"}}));
                    listeners.push(listener("stolen", name, Some("issued")));
                }
                Method::Issuance => {
                    let select = format!("{{'issue': [host, '{name}']}}");
                    add(Kind::CertificatePolicy, json!({"targetSelector": {}, "cel": {"select": select}}));
                    listeners.push(listener("issued", "issued.bank.apps.test", Some("issued")));
                }
                Method::Reference => listeners[1]["tls"]["certificateRefs"][0]["namespace"] = json!("shop"),
            }
        }
        let allowed = json!({"namespaces": {"from": "Same"}});
        let spec = json!({"gatewayClassName": "pilotage", "listeners": listeners, "allowedListeners": allowed});
        objects.insert(
            (Kind::Gateway, "web"),
            json!({"metadata": {"annotations": {names::PLACEMENT: EVERYWHERE}}, "spec": spec}),
        );
        objects
    }
}
