//! Reads Plugin objects, which say where a plugin's file is. Other crates fetch and load the file.

mod reference;
mod version;

use std::ops::RangeInclusive;
use std::time::Duration;

use pilotage_crds::{Key, Kind, LocalReference, ObjectId, PluginSpec};
use pilotage_model::hostname::is_subdomain;
use pilotage_model::text::{did_you_mean, quote, some_of};
use serde_json::Value;

pub use self::reference::{OciPrefix, OciReference};
pub use self::version::{PluginError, PluginPin, PluginVersion};
use crate::crd::{duration_within, parse_spec};
use crate::object_data::ObjectData;
use crate::problem::{Problem, ProblemExt};

const INTERVALS: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_secs(365 * 24 * 3600);

/// Where a Plugin's file is, and how it is checked.
#[derive(Clone, Debug, PartialEq)]
pub struct PluginDefinition {
    /// Where the file is.
    pub origin: PluginOrigin,
    /// The digest that the file must have.
    pub digest: Option<String>,
    /// The Secret with the registry's credentials.
    pub pull_secret: Option<ObjectId>,
    /// The Secret with further CA certificates.
    pub ca_secret: Option<ObjectId>,
    /// If there are any public keys, the file must be signed with one of them.
    pub public_keys: Vec<String>,
    /// How often the tag is looked up again.
    pub interval: Option<Duration>,
}

/// The places that a Plugin's file can be in.
#[derive(Clone, Debug, PartialEq)]
pub enum PluginOrigin {
    /// The file is in a ConfigMap.
    ConfigMap(ConfigMapEntry),
    /// The file is in an OCI registry.
    Oci(OciReference),
    /// The file is on a web server.
    Url(String),
}

/// The entry of a ConfigMap that holds a Plugin's file.
#[derive(Clone, Debug, PartialEq)]
pub struct ConfigMapEntry {
    /// The ConfigMap.
    pub config_map: ObjectId,
    key: Option<String>,
}

impl PluginDefinition {
    pub(crate) fn of(object: &Value) -> Result<Self, Problem> {
        let id = ObjectId::new(Kind::Plugin, Key::of(object));
        let spec: PluginSpec = parse_spec(&id, object)?;
        let sibling = |kind, field: &str, name: String| match is_subdomain(&name) {
            true => Ok(ObjectId::new(kind, Key::new(&id.key.namespace, name))),
            false => Err(id.error(field, format!("{} is not the name of a {kind} in this namespace", quote(&name)))),
        };
        let origin = match (spec.source.config_map, spec.source.oci, spec.source.url) {
            (Some(entry), None, None) => PluginOrigin::ConfigMap(ConfigMapEntry {
                config_map: sibling(Kind::ConfigMap, "spec.source.configMap.name", entry.name)?,
                key: entry.key,
            }),
            (None, Some(text), None) => {
                PluginOrigin::Oci(text.parse().map_err(|why: String| id.error("spec.source.oci", why))?)
            }
            (None, None, Some(_)) if spec.digest.is_none() => {
                return Err(id.error("spec.digest", "is required with source.url; `pilotage plugin inspect` shows it"));
            }
            (None, None, Some(url)) => PluginOrigin::Url(url),
            _ => return Err(id.error("spec.source", "set exactly one of configMap, oci and url")),
        };
        let for_registries = [
            ("spec.verify", spec.verify.is_some(), "only source.oci has signatures; pin spec.digest instead"),
            ("spec.pullSecretRef", spec.pull_secret_ref.is_some(), "only source.oci takes credentials; remove it"),
            ("spec.interval", spec.interval.is_some(), "only source.oci has a tag to look up; remove it"),
        ];
        if let Some((field, _, why)) = for_registries.into_iter().find(|(_, is_set, _)| *is_set)
            && !matches!(origin, PluginOrigin::Oci(_))
        {
            return Err(id.error(field, why));
        }
        let interval = |text: String| {
            duration_within(&text, INTERVALS)
                .ok_or_else(|| id.error("spec.interval", "must be from 1s to 8760h, as in 5m"))
        };
        let secret =
            |field, given: Option<LocalReference>| given.map(|reference| sibling(Kind::Secret, field, reference.name));
        Ok(Self {
            origin,
            digest: spec.digest,
            pull_secret: secret("spec.pullSecretRef.name", spec.pull_secret_ref).transpose()?,
            ca_secret: secret("spec.caSecretRef.name", spec.ca_secret_ref).transpose()?,
            public_keys: spec.verify.unwrap_or_default().public_keys,
            interval: spec.interval.map(interval).transpose()?,
        })
    }

    /// The ConfigMap and the Secrets that the Plugin names.
    pub fn sources(&self) -> impl Iterator<Item = &ObjectId> {
        let config_map = match &self.origin {
            PluginOrigin::ConfigMap(entry) => Some(&entry.config_map),
            _ => None,
        };
        config_map.into_iter().chain(&self.pull_secret).chain(&self.ca_secret)
    }
}

impl ConfigMapEntry {
    /// The plugin's file, out of its ConfigMap.
    pub fn file<'a>(&self, config_map: Option<&'a ObjectData>) -> Result<&'a [u8], PluginError> {
        let name = &self.config_map.key.name;
        let refuse = |field: &str, why: String| PluginError::Invalid(format!("spec.source.configMap.{field}: {why}"));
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
