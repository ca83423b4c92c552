//! GatewayClasses and their parameters.

use pilotage_crds::{Key, Kind, ObjectId, names};
use serde_json::Value;

use crate::meta::{is_dns_label, is_subdomain};
use crate::problem::{Blame, Problem, field_path};
use crate::source::{Lookup, Source};
use crate::text::{closest, did_you_mean, quote};

const PLACEHOLDER: &str = "{namespace}";
const KEYS: [&str; 5] = ["downstreamClass", "downstreamNamespace", "listenerSets", "ingressClass", "localSecrets"];

/// A GatewayClass.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    id: ObjectId,
    controller: String,
    parameters_ref: Value,
    /// A field that looks like `parametersRef`. An API server would have refused it.
    misspelt: Option<String>,
}

/// How a class's Gateways appear in the clusters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parameters {
    pub(crate) downstream_class: String,
    namespace_template: String,
    /// Whether ListenerSets are folded into the Gateway. A virtual Gateway's always are.
    pub(crate) merges_sets: bool,
    /// The class that a virtual Gateway's Ingresses are delegated to.
    pub(crate) ingress_class: Option<String>,
    /// Whether a listener on a shared cluster may name a Secret that the hub does not deliver.
    pub(crate) local_secrets: bool,
    pub(crate) warnings: Vec<Problem>,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            downstream_class: "istio".into(),
            namespace_template: PLACEHOLDER.into(),
            merges_sets: false,
            ingress_class: None,
            local_secrets: false,
            warnings: Vec::new(),
        }
    }
}

impl Class {
    pub(crate) fn of(object: &Value) -> Self {
        let mut fields = object["spec"].as_object().into_iter().flat_map(|spec| spec.keys());
        Self {
            misspelt: fields.find(|key| *key != "parametersRef" && closest(key, ["parametersRef"]).is_some()).cloned(),
            id: ObjectId::new(Kind::GatewayClass, Key::global(Key::of(object).name)),
            controller: object["spec"]["controllerName"].as_str().unwrap_or_default().to_owned(),
            parameters_ref: object["spec"]["parametersRef"].clone(),
        }
    }

    /// The controller that it names.
    pub fn controller(&self) -> &str {
        &self.controller
    }

    /// The ConfigMap with its parameters, if it names one properly.
    pub fn config_map(&self) -> Option<ObjectId> {
        let field = |name: &str| self.parameters_ref[name].as_str();
        let is_config_map = field("kind") == Some("ConfigMap") && field("group").unwrap_or_default().is_empty();
        is_config_map.then_some(ObjectId::new(Kind::ConfigMap, Key::new(field("namespace")?, field("name")?)))
    }

    /// Says why the class cannot be accepted, if it cannot.
    pub fn check(&self, lookup: &Lookup<'_>) -> Result<(), Problem> {
        self.parameters(lookup).map(drop)
    }

    pub(crate) fn parameters(&self, lookup: &Lookup<'_>) -> Result<Parameters, Problem> {
        if let Some(field) = &self.misspelt {
            let message = format!("unknown field {}{}", quote(field), did_you_mean(field, ["parametersRef"]));
            return Err(self.id.error(field_path("spec", field), message));
        }
        if self.parameters_ref.is_null() {
            return Ok(Parameters::default());
        }
        let refuse = |message: String| self.id.error("spec.parametersRef", message);
        let id = self.config_map().ok_or_else(|| {
            refuse(r#"must name a ConfigMap: set group: "", kind: ConfigMap, namespace and name"#.into())
        })?;
        let source =
            lookup(&id).ok_or_else(|| refuse(format!("the ConfigMap {} does not exist; create it", id.key)))?;
        let parameters = Parameters::read(&id, &source)?;
        if parameters.ingress_class.as_ref() == Some(&self.id.key.name) {
            let message =
                "ingressClass is this class's own name, so copies would be delegated again; rename the GatewayClass";
            return Err(id.error("data", message));
        }
        Ok(parameters)
    }
}

impl Parameters {
    fn read(id: &ObjectId, source: &Source) -> Result<Self, Problem> {
        let mut entries: Vec<(String, String, Value)> = Vec::new();
        if let Some(json) = source.get("params") {
            let map: serde_json::Map<String, Value> = serde_json::from_slice(json)
                .map_err(|error| id.error("data.params", format!("must be a JSON object: {error}")))?;
            entries.extend(map.into_iter().map(|(key, value)| ("data.params".to_owned(), key, value)));
        }
        // Plain keys come last, so they win.
        for key in source.keys().filter(|key| *key != "params") {
            let value = String::from_utf8_lossy(source.get(key).unwrap_or_default());
            entries.push((field_path("data", key), key.to_owned(), value.trim().into()));
        }

        let mut parameters = Self::default();
        for (field, key, value) in entries {
            let text = value.as_str().unwrap_or_default();
            let refuse = |message: &str| Err(id.error(&field, format!("{key} {message}")));
            match key.as_str() {
                "downstreamClass" if is_subdomain(text) => parameters.downstream_class = text.to_owned(),
                "downstreamClass" => return refuse("must be the name of a GatewayClass in the clusters"),
                "downstreamNamespace" if is_dns_label(&text.replace(PLACEHOLDER, "a")) => {
                    parameters.namespace_template = text.to_owned();
                }
                "downstreamNamespace" => return refuse("must be a namespace's name, which may contain {namespace}"),
                "listenerSets" if ["Deliver", "Merge"].contains(&text) => parameters.merges_sets = text == "Merge",
                "listenerSets" => return refuse("must be Deliver or Merge"),
                "localSecrets" if value == true || text == "true" => parameters.local_secrets = true,
                "localSecrets" if value == false || text == "false" => parameters.local_secrets = false,
                "localSecrets" => return refuse(r#"must be "true" or "false""#),
                "ingressClass" if is_subdomain(text) => parameters.ingress_class = Some(text.to_owned()),
                "ingressClass" => return refuse("must be the name of one IngressClass in the clusters"),
                _ => {
                    let message = format!("unknown parameter {} is ignored{}", quote(&key), did_you_mean(&key, KEYS));
                    parameters.warnings.push(id.warning(field, message));
                }
            }
        }
        parameters.merges_sets |= parameters.ingress_class.is_some();
        Ok(parameters)
    }

    /// The namespace in the clusters that stands for this one on the hub.
    pub(crate) fn namespace(&self, on_hub: &str) -> String {
        names::shorten(&self.namespace_template.replace(PLACEHOLDER, on_hub), 63)
    }
}
