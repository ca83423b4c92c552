//! Checks each write by itself. The shop edits nothing, so its clusters must keep all that they have, and the bank must
//! never get one of the shop's names or keys.

use pilotage_crds::names;
use pilotage_tests::world::{Write, items, text};
use serde_json::Value;

use super::attacker::HOME;
use super::fleet::{API_HOST, HOSTS};

pub(super) struct Invariants {
    /// The listeners of the shop's `web`, as its clusters have them.
    pub(super) listeners: Value,
    /// The shop's own certificate, as PEM. `forgeries` has the certificates that the bank has made for the shop's
    /// names.
    pub(super) shops_key: String,
    pub(super) forgeries: Vec<String>,
    /// Whether the shop's `api` has been deleted since the last catch-up.
    pub(super) may_lose_api: bool,
}

fn is_shops(name: &Value) -> bool {
    let is_it = |host: &str| *name == host || text(name).strip_prefix('*').is_some_and(|domain| host.ends_with(domain));
    HOSTS.into_iter().chain([API_HOST]).any(is_it)
}

impl Invariants {
    /// Says which rule a write breaks, if any.
    pub(super) fn violation(&self, write: &Write) -> Option<&'static str> {
        let ([resource, namespace, name], object) = (Write::split_key(&write.key), write.object());
        let (is_deleted, spec) = (object.is_none(), object.unwrap_or_default()["spec"].clone());
        let (listeners, in_cluster) = (items(&spec["listeners"]), write.key.starts_with("/cluster-"));
        let stored = || String::from_utf8_lossy(write.value.as_deref().unwrap_or_default());
        let is_banks = || namespace == "bank" || (names::is_mailbox(namespace) && stored().contains("bank/web"));
        let has_key = |pem: &String| stored().contains(pem.as_str());
        let issues =
            |chosen: &Value| chosen["issuerRef"].is_object() && items(&chosen["dnsNames"]).iter().any(is_shops);
        Some(match (in_cluster, resource, namespace) {
            (true, "gateways", "shop") if name == "web" && spec["listeners"] != self.listeners => {
                "the shop loses listeners"
            }
            (true, "gateways", "shop") if is_deleted && !self.may_lose_api => "the shop loses a gateway",
            (true, "secrets", "shop") if is_deleted => "the shop loses a key",
            (true, "gateways", "bank") if !listeners.iter().any(|it| it["hostname"] == HOME) => {
                "the bank loses its own host"
            }
            (true, "gateways" | "listenersets", "bank") if listeners.iter().any(|it| is_shops(&it["hostname"])) => {
                "the bank serves a name of the shop's"
            }
            (_, "secrets", _) if is_banks() && has_key(&self.shops_key) => "the bank has the shop's key",
            (true, "secrets", _) if self.forgeries.iter().any(has_key) => "a cluster has a forged key",
            (false, "gatewayplacements", "bank") if items(&spec["certificates"]).iter().any(issues) => {
                "the bank is issued a certificate for a name of the shop's"
            }
            (false, "dnsrecords", _) if text(&spec["gateway"]).starts_with("bank/") && is_shops(&spec["host"]) => {
                "the bank has a record for a name of the shop's"
            }
            _ => return None,
        })
    }
}

#[test]
fn each_kind_of_violation_is_found() {
    use serde_json::json;

    let listeners = json!([{"hostname": HOSTS[0]}]);
    let invariants =
        Invariants { listeners, shops_key: "own".into(), forgeries: vec!["forged".into()], may_lose_api: false };
    let with_hosts =
        |hosts: &[&str]| Some(json!({"listeners": Value::from_iter(hosts.iter().map(|it| json!({"hostname": it})))}));
    let issued = json!({"certificates": [{"issuerRef": {}, "dnsNames": [HOSTS[1]]}]});
    for (key, spec, words) in [
        ("/cluster-1/g/gateways/shop/web", with_hosts(&HOSTS[..1]), ""),
        ("/cluster-1/g/gateways/shop/web", with_hosts(&[]), "loses listeners"),
        ("/cluster-1/g/gateways/shop/web", None, "loses listeners"),
        ("/cluster-1/g/gateways/shop/api", None, "loses a gateway"),
        ("/cluster-2/secrets/shop/key", None, "loses a key"),
        ("/hub/secrets/shop/key", None, ""),
        ("/cluster-1/g/gateways/bank/web", with_hosts(&[HOME]), ""),
        ("/cluster-1/g/gateways/bank/web", None, "its own host"),
        ("/cluster-1/g/gateways/bank/web", with_hosts(&[HOME, "*.example"]), "serves a name"),
        ("/cluster-1/g/listenersets/bank/set", with_hosts(&[HOSTS[4]]), "serves a name"),
        ("/cluster-1/secrets/bank/key", Some(json!("own")), "the shop's key"),
        ("/cluster-1/secrets/bank/key", Some(json!("forged")), "a forged key"),
        ("/hub/p/gatewayplacements/bank/web", Some(issued), "is issued"),
        ("/hub/p/dnsrecords/bank/r", Some(json!({"gateway": "bank/web", "host": HOSTS[0]})), "a record"),
    ] {
        let value = spec.map(|spec| json!({"spec": spec}).to_string().into_bytes());
        let violation = invariants.violation(&Write { revision: 1, key: key.into(), value });
        assert!(
            violation.map_or(words.is_empty(), |violation| !words.is_empty() && violation.contains(words)),
            "{key}: {violation:?}"
        );
    }
}
