//! A Gateway as the catalog keeps it.
//!
//! Parsed, a Gateway takes about ten times the memory of its text. So it is parsed only while a plan or its inputs
//! exist, which in a preview is for one gateway at a time, and for another controller's gateway never.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;
use pilotage_crds::{Kind, names, reads_back};
use serde_json::Value;

use super::Gateway;

/// A Gateway as text, with the fields that the catalog reads of all gateways.
pub struct PackedGateway {
    class_name: String,
    hosts: Box<[String]>,
    /// The annotation `pilotage.dev/requires`.
    pub(crate) requires: Option<String>,
    /// The Gateway with null in place of its JSON.
    shell: Gateway,
    json: Box<str>,
    in_use: Mutex<Weak<Gateway>>,
    kept: OnceLock<Arc<Gateway>>,
}

impl PackedGateway {
    pub(crate) fn of(object: &Value) -> Self {
        let mut shell = Gateway::of(Kind::Gateway, object);
        let json = shell.json.to_string();
        let kept = if reads_back(&json) { OnceLock::new() } else { Arc::new(shell.clone()).into() };
        let (class_name, hosts) = (shell.class_name().to_owned(), shell.hosts().map(str::to_owned).collect());
        let requires = shell.annotation(names::REQUIRES).map(str::to_owned);
        shell.json = Value::Null;
        Self { class_name, hosts, requires, shell, json: json.into(), in_use: Mutex::default(), kept }
    }

    /// The parsed Gateway. All callers share it, and it is freed when the last has dropped it.
    pub fn unpack(&self) -> Arc<Gateway> {
        let mut in_use = self.in_use.lock();
        self.kept.get().cloned().or_else(|| in_use.upgrade()).unwrap_or_else(|| {
            let json = serde_json::from_str(&self.json).expect("a Gateway whose text does not read back is kept");
            let gateway = Arc::new(Gateway { json, ..self.shell.clone() });
            *in_use = Arc::downgrade(&gateway);
            gateway
        })
    }

    /// The parsed Gateway, which stays in memory from now on. This is for the parent of ListenerSets or routes, since
    /// each of those asks for it.
    pub(crate) fn keep_unpacked(&self) -> &Gateway {
        self.kept.get_or_init(|| self.unpack())
    }

    /// The name of the GatewayClass.
    pub fn class_name(&self) -> &str {
        &self.class_name
    }

    /// The hostnames of the listeners.
    pub(crate) fn hosts(&self) -> &[String] {
        &self.hosts
    }

    /// The labels, without the decision labels.
    pub(crate) fn labels(&self) -> &BTreeMap<String, String> {
        &self.shell.labels
    }
}

impl PartialEq for PackedGateway {
    fn eq(&self, other: &Self) -> bool {
        self.json == other.json && self.shell == other.shell
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn gateway(spec: Value) -> Value {
        json!({"metadata": {"namespace": "shop", "name": "web", "generation": 3}, "spec": spec})
    }

    #[test]
    fn a_gateway_is_parsed_once_for_all_its_users_and_freed_after_the_last() {
        let listener = json!({"name": "http", "protocol": "HTTP", "port": 80, "hostname": "shop.example.com"});
        let object = gateway(json!({"gatewayClassName": "pilotage", "listeners": [listener]}));
        let packed = PackedGateway::of(&object);
        let (one, other) = (packed.unpack(), packed.unpack());
        assert!(Arc::ptr_eq(&one, &other));
        assert_eq!(*one, Gateway::of(Kind::Gateway, &object));
        drop((one, other));
        assert!(packed.in_use.lock().upgrade().is_none());
    }

    #[test]
    fn a_gateway_whose_text_would_not_read_back_is_unpacked_whole() {
        let deep = (0..200).fold(json!(1), |inner, _| json!([inner]));
        for odd in [deep, json!({"$serde_json::private::RawValue": 1})] {
            let object = gateway(json!({"gatewayClassName": "pilotage", "listeners": odd}));
            assert_eq!(*PackedGateway::of(&object).unpack(), Gateway::of(Kind::Gateway, &object));
        }
    }
}
