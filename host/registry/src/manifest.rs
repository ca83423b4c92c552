//! OCI manifests, and the media types by which a plugin is recognised in one.

use std::collections::BTreeMap;

use pilotage_planner::OciReference;
use serde::{Deserialize, Deserializer};

pub(crate) const MANIFEST_TYPE: &str = "application/vnd.oci.image.manifest.v1+json";
pub(crate) const MANIFEST_TYPES: [&str; 4] = [
    MANIFEST_TYPE,
    "application/vnd.oci.image.index.v1+json",
    "application/vnd.docker.distribution.manifest.v2+json",
    "application/vnd.docker.distribution.manifest.list.v2+json",
];
pub(crate) const CONFIG_TYPE: &str = "application/vnd.wasm.config.v0+json";
pub(crate) const LAYER_TYPE: &str = "application/wasm";
/// The layer types that count as a plugin: the CNCF's, Kubewarden's, and that of the older Wasm image specification.
const LAYER_TYPES: [&str; 3] =
    [LAYER_TYPE, "application/vnd.wasm.content.layer.v1+wasm", "application/vnd.module.wasm.content.layer.v1+wasm"];
pub(crate) const TITLE_ANNOTATION: &str = "org.opencontainers.image.title";

/// An image manifest or an image index.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Manifest {
    #[serde(deserialize_with = "descriptors")]
    pub(crate) layers: Vec<Descriptor>,
    #[serde(deserialize_with = "descriptors")]
    pub(crate) manifests: Vec<Descriptor>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Descriptor {
    pub(crate) media_type: String,
    pub(crate) artifact_type: String,
    pub(crate) digest: String,
    pub(crate) size: usize,
    pub(crate) annotations: BTreeMap<String, String>,
    platform: Option<Platform>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Platform {
    architecture: String,
}

/// Deserializes a list of descriptors. A digest becomes part of a URL, so a descriptor with an invalid digest is
/// skipped.
fn descriptors<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Descriptor>, D::Error> {
    let all = Option::<Vec<Descriptor>>::deserialize(deserializer)?.unwrap_or_default();
    Ok(all.into_iter().filter(|descriptor| OciReference::is_digest(&descriptor.digest)).collect())
}

impl Manifest {
    /// Parses a manifest. One that cannot be parsed counts as empty.
    pub(crate) fn of(bytes: &[u8]) -> Self {
        serde_json::from_slice(bytes).unwrap_or_default()
    }

    /// The entry of an index that has the plugin: the only one for WebAssembly, or else the only one for no platform.
    pub(crate) fn plugin_entry(&self) -> Option<&Descriptor> {
        let built_for = |wanted: &[&str]| -> Vec<&Descriptor> {
            let architecture = |entry: &Descriptor| entry.platform.clone().unwrap_or_default().architecture;
            self.manifests.iter().filter(|entry| wanted.contains(&&*architecture(entry))).collect()
        };
        match (&built_for(&["wasm", "wasm32"])[..], &built_for(&[""])[..]) {
            ([entry], _) | ([], [entry]) => Some(entry),
            _ => None,
        }
    }

    /// Finds the one layer that is the plugin. The error completes a sentence about the reference.
    pub(crate) fn plugin(&self) -> Result<&Descriptor, &'static str> {
        let is_named = |layer: &&Descriptor| {
            layer
                .annotations
                .get(TITLE_ANNOTATION)
                .is_some_and(|title| title.ends_with(".wasm") || title.ends_with(".wasm.gz"))
        };
        let mut layers: Vec<_> = self.layers.iter().filter(|layer| LAYER_TYPES.contains(&&*layer.media_type)).collect();
        if layers.is_empty() {
            // `oras push` labels a file as a tar archive by default, so fall back on the file's name.
            layers.extend(self.layers.iter().filter(is_named));
        }
        match layers[..] {
            [layer] => Ok(layer),
            [] if !self.manifests.is_empty() => Err("is an index without exactly one manifest for WebAssembly"),
            [] => Err("has no layer of the type application/wasm"),
            _ => Err("has more than one WebAssembly layer"),
        }
    }
}
