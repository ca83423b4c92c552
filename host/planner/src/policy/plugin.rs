//! Plugin objects: where the file is. Loading it is the engine's job.

use pilotage_crds::{Key, Kind, ObjectId, PluginSpec};
use serde_json::Value;

use super::{admit, typed};
use crate::problem::{Blame, Problem};
use crate::source::Source;
use crate::text::{did_you_mean, quote, some_of};

/// Where a Plugin's file is, and the digest that it must have.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PluginDefinition {
    /// The ConfigMap that holds the file.
    pub config_map: ObjectId,
    /// The digest that the file must have.
    pub digest: Option<String>,
    id: ObjectId,
    key: Option<String>,
}

impl PluginDefinition {
    pub(crate) fn of(object: &Value) -> Result<Self, Problem> {
        let id = ObjectId::new(Kind::Plugin, Key::of(object));
        let mut object = object.clone();
        if let Some(problem) = admit(&id, &mut object).into_iter().next() {
            return Err(problem);
        }
        let spec: PluginSpec = typed(&id, "spec", &object["spec"])?;
        let source = match (spec.source.config_map, spec.source.oci, spec.source.url) {
            (Some(source), None, None) => source,
            (None, Some(_), None) | (None, None, Some(_)) => {
                return Err(
                    id.error("spec.source", "this version loads plugins only from a ConfigMap; use source.configMap")
                );
            }
            _ => return Err(id.error("spec.source", "set exactly one of configMap, oci and url")),
        };
        if spec.verify.is_some() {
            return Err(id.error("spec.verify", "a ConfigMap has no signature to verify; pin spec.digest instead"));
        }
        let config_map = ObjectId::new(Kind::ConfigMap, Key::new(&id.key.namespace, source.name));
        Ok(Self { config_map, digest: spec.digest, key: source.key, id })
    }

    /// The plugin's file, out of its ConfigMap.
    pub fn file<'a>(&self, config_map: Option<&'a Source>) -> Result<&'a [u8], Problem> {
        let name = &self.config_map.key.name;
        let refuse = |field: &str, why: String| self.id.error(format!("spec.source.configMap.{field}"), why);
        let source = config_map.ok_or_else(|| {
            refuse(
                "name",
                format!("the ConfigMap {name} does not exist; create it with `kubectl create configmap --from-file`"),
            )
        })?;
        let keys: Vec<&str> = source.keys().collect();
        let key = match (&self.key, &keys[..]) {
            (Some(key), _) => key,
            (None, [only]) => *only,
            (None, _) => {
                return Err(refuse("key", format!("is required unless the ConfigMap {name} has exactly one key")));
            }
        };
        source.get(key).ok_or_else(|| {
            let hint = did_you_mean(key, keys.iter().copied());
            refuse("key", format!("the ConfigMap {name} has no key {}, only [{}]{hint}", quote(key), some_of(&keys)))
        })
    }
}
