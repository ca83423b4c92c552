//! GatewayClasses and their parameters.

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::hostname::{is_dns_label, is_subdomain};
use pilotage_model::json::entries;
use pilotage_model::text::{closest, did_you_mean, quote};
use pilotage_model::{ManifestExt, ObjectRef};
use serde_json::Value;

use crate::object_data::{Lookup, ObjectData};
use crate::problem::{Problem, ProblemExt, field_path};

const PLACEHOLDER: &str = "{namespace}";
const KEYS: [&str; 6] =
    ["downstreamClass", "downstreamNamespace", "listenerSets", "routes", "ingressClass", "localSecrets"];

/// Reads the parameter `routes`, or the annotation for it, as whether the routes are delivered.
pub(crate) fn delivers_routes(value: &str) -> Result<bool, &'static str> {
    match value.trim() {
        "Deliver" => Ok(true),
        "Ignore" => Ok(false),
        _ => Err("must be Deliver or Ignore"),
    }
}

/// A GatewayClass.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    id: ObjectId,
    controller: String,
    parameters_ref: Value,
    /// A field whose name is close to `parametersRef`. Only a file can have one, since an API server refuses it.
    misspelt: Option<String>,
}

/// A GatewayClass's parameters, which say how its Gateways appear in the clusters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parameters {
    pub(crate) downstream_class: String,
    namespace_template: String,
    /// Whether the listeners of ListenerSets are merged into the Gateway. A virtual Gateway always merges them.
    pub(crate) merges_sets: bool,
    /// Whether the routes on the hub go to the clusters, if the class says.
    pub(crate) delivers_routes: Option<bool>,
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
            delivers_routes: None,
            ingress_class: None,
            local_secrets: false,
            warnings: Vec::new(),
        }
    }
}

impl Class {
    pub(crate) fn of(object: &Value) -> Self {
        let mut fields = entries(object.spec()).map(|(field, _)| field);
        Self {
            misspelt: fields.find(|key| *key != "parametersRef" && closest(key, ["parametersRef"]).is_some()).cloned(),
            id: ObjectId::new(Kind::GatewayClass, Key::global(Key::of(object).name)),
            controller: object.spec()["controllerName"].as_str().unwrap_or_default().to_owned(),
            parameters_ref: object.spec()["parametersRef"].clone(),
        }
    }

    /// The controller that the class names.
    pub fn controller(&self) -> &str {
        &self.controller
    }

    /// The ConfigMap with the class's parameters, if `parametersRef` names one correctly.
    pub fn config_map(&self) -> Option<ObjectId> {
        let reference = ObjectRef(&self.parameters_ref);
        if reference.kind() != Some("ConfigMap") || !reference.group().unwrap_or_default().is_empty() {
            return None;
        }
        Some(ObjectId::new(Kind::ConfigMap, Key::new(reference.namespace()?, reference.name()?)))
    }

    /// Checks that the class and its parameters are valid.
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
    fn read(id: &ObjectId, source: &ObjectData) -> Result<Self, Problem> {
        let mut settings: Vec<(String, String, Value)> = Vec::new();
        if let Some(json) = source.get("params") {
            let map: serde_json::Map<String, Value> = serde_json::from_slice(json)
                .map_err(|error| id.error("data.params", format!("must be a JSON object: {error}")))?;
            settings.extend(map.into_iter().map(|(key, value)| ("data.params".to_owned(), key, value)));
        }
        // Plain keys are read last, so they override the same keys in `params`.
        for key in source.keys().filter(|key| *key != "params") {
            let value = String::from_utf8_lossy(source.get(key).unwrap_or_default());
            settings.push((field_path("data", key), key.to_owned(), value.trim().into()));
        }

        let mut parameters = Self::default();
        for (field, key, value) in settings {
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
                "routes" => match delivers_routes(text) {
                    Ok(delivers) => parameters.delivers_routes = Some(delivers),
                    Err(why) => return refuse(why),
                },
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

    /// A digest of the downstream class, the namespace template, the merging of ListenerSets and the ingress class.
    pub(crate) fn version(&self) -> String {
        let merges = self.merges_sets.to_string();
        let parts = [&self.downstream_class, &self.namespace_template, &merges];
        names::digest(parts.into_iter().chain(&self.ingress_class))[..8].to_owned()
    }

    /// Maps a namespace on the hub to its namespace in the clusters.
    pub(crate) fn namespace(&self, on_hub: &str) -> String {
        names::shorten(&self.namespace_template.replace(PLACEHOLDER, on_hub), 63)
    }
}
