//! An index of what the issuer reads: our cert-manager Certificates, issued Secrets and the embedded CA.

use std::collections::{BTreeMap, HashMap, HashSet};

use pilotage_crds::{Key, names};
use pilotage_model::Meta;
use pilotage_model::text::{printable, truncate};
use pilotage_planner::Settings;
use serde_json::Value;

/// The key of the embedded CA's Secret.
pub(crate) fn authority_key(settings: &Settings) -> Key {
    Key::new(&settings.hub_namespace, names::CA_SECRET)
}

/// The installation's id in these annotations. The id goes into DNS records, so one that is unfit for them is ignored.
pub(crate) fn installation_id(annotations: &BTreeMap<String, String>) -> Option<&String> {
    let id = annotations.get(names::INSTALLATION)?;
    let is_valid = (1..=63).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    is_valid.then_some(id)
}

#[derive(Default)]
pub(crate) struct Certificates {
    /// The spec of each of our cert-manager Certificates.
    specs: HashMap<Key, Value>,
    /// cert-manager's message for each Certificate that it has failed to issue.
    failures: BTreeMap<Key, String>,
    /// The issued Secrets that are annotated as unused.
    unused: HashSet<Key>,
    /// The annotations of the embedded CA's Secret, if that exists.
    pub(crate) authority_annotations: Option<BTreeMap<String, String>>,
    /// The last installation id that the hub's Namespace had. It is kept if that annotation is removed.
    pub(crate) last_installation_id: Option<String>,
}

impl Certificates {
    pub(crate) fn spec(&self, certificate: &Key) -> Option<&Value> {
        self.specs.get(certificate)
    }

    pub(crate) fn failure(&self, certificate: &Key) -> Option<&String> {
        self.failures.get(certificate)
    }

    pub(crate) fn is_marked_unused(&self, secret: &Key) -> bool {
        self.unused.contains(secret)
    }

    /// The failures in one namespace, by the Certificate's name.
    pub(super) fn failures_in(&self, namespace: &str) -> BTreeMap<String, String> {
        let failures = self.failures.range(Key::new(namespace, "")..);
        let failures = failures.take_while(|(key, _)| key.namespace == namespace);
        failures.map(|(key, message)| (key.name.clone(), message.clone())).collect()
    }

    /// Returns whether the Certificate's failure has appeared, changed or gone.
    pub(super) fn set_certificate(&mut self, key: &Key, certificate: Option<&Value>) -> bool {
        match certificate {
            Some(certificate) => self.specs.insert(key.clone(), certificate["spec"].clone()),
            None => self.specs.remove(key),
        };
        let failure = certificate.and_then(failure_message);
        let has_changed = self.failures.remove(key) != failure;
        if let Some(failure) = failure {
            self.failures.insert(key.clone(), failure);
        }
        has_changed
    }

    pub(super) fn set_secret(&mut self, key: &Key, secret: Option<&Value>) {
        if secret.is_some_and(|secret| secret["metadata"]["annotations"][names::UNUSED_SINCE].is_string()) {
            self.unused.insert(key.clone());
        } else {
            self.unused.remove(key);
        }
    }

    pub(super) fn set_authority(&mut self, secret: Option<&Value>) {
        self.authority_annotations = secret.map(|secret| Meta::of(secret).annotations);
    }

    pub(super) fn set_hub_namespace(&mut self, namespace: Option<&Value>) {
        if let Some(namespace) = namespace
            && let Some(id) = installation_id(&Meta::of(namespace).annotations)
        {
            self.last_installation_id = Some(id.clone());
        }
    }
}

/// cert-manager marks a failed attempt with `Issuing=False`, and removes that condition when it tries again.
fn failure_message(certificate: &Value) -> Option<String> {
    let conditions = certificate["status"]["conditions"].as_array()?;
    let failed =
        conditions.iter().find(|condition| condition["type"] == "Issuing" && condition["status"] == "False")?;
    Some(truncate(&printable(failed["message"].as_str().unwrap_or("cert-manager does not say why")), 1024))
}
