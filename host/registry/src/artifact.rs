//! Pushes and pulls a plugin as an OCI artifact. Plugins are written in the CNCF Wasm layout, and read in that layout
//! and in older ones.

use std::sync::Arc;

use pilotage_engine::wasm::LoadError;
use pilotage_planner::PluginError::Invalid;
use serde_json::json;

use crate::http::Progress;
use crate::manifest::{CONFIG_TYPE, Descriptor, LAYER_TYPE, MANIFEST_TYPE, Manifest, TITLE_ANNOTATION};
use crate::repository::Repository;
use crate::{Result, digest_of};

/// The four bytes that follow the magic number in a core module. A component has different ones.
const CORE_MODULE: [u8; 4] = [1, 0, 0, 0];

/// A plugin in a registry.
pub struct Artifact<'a> {
    repository: &'a Repository,
    layer: Descriptor,
}

impl Artifact<'_> {
    /// The size of the download.
    pub fn bytes(&self) -> usize {
        self.layer.size
    }

    /// Downloads the file, and checks it against the digest in the manifest.
    pub fn download(&self, progress: Option<Progress>) -> Result<Vec<u8>> {
        self.repository.blob(&self.layer, progress)
    }
}

/// A plugin to push.
pub struct Upload {
    /// The `.wasm`, not gzipped.
    pub wasm: Arc<[u8]>,
    /// The names of the interfaces that the plugin imports.
    pub imports: Vec<String>,
    /// The names of the interfaces that the plugin exports.
    pub exports: Vec<String>,
}

impl Repository {
    /// Finds the plugin in the manifest with this digest. A plugin of more than `limit` bytes is refused.
    pub fn artifact(&self, digest: &str, limit: usize) -> Result<Artifact<'_>> {
        let read = |digest: &str| -> Result<Manifest> {
            Ok(Manifest::of(&self.manifest(digest)?.ok_or_else(|| self.not_found(&format!("manifest {digest}")))?))
        };
        let mut manifest = read(digest)?;
        // An index names its manifests by digest, so its signature covers them too.
        if let Some(entry) = manifest.plugin_entry() {
            manifest = read(&entry.digest)?;
        }
        let layer = manifest
            .plugin()
            .map_err(|why| Invalid(format!("{} {why}; push the .wasm with `pilotage plugin push`", self.reference)))?;
        if layer.size > limit {
            return Err(Invalid(LoadError::TooLarge { limit }.to_string()));
        }
        Ok(Artifact { repository: self, layer: layer.clone() })
    }

    /// Uploads a plugin under the reference's tag, and returns the digest of its manifest.
    ///
    /// That digest depends only on the file, so a signature stays valid when the same file is pushed again.
    pub fn push(&self, upload: Upload, progress: Option<Progress>) -> Result<String> {
        self.is_pushing.set(true);
        let Upload { wasm, imports, exports } = upload;
        let digest = digest_of(&wasm);
        let mut config = json!({"created": "1970-01-01T00:00:00Z", "architecture": "wasm", "os": "wasip1", "layerDigests": [digest]});
        // The layout tells a component from a core module by its `os`, whether or not it uses WASI.
        if wasm.get(4..8) != Some(&CORE_MODULE) {
            config["os"] = json!("wasip2");
            config["component"] = json!({"imports": imports, "exports": exports});
        }
        let config = config.to_string().into_bytes();
        let manifest = json!({
            "schemaVersion": 2,
            "mediaType": MANIFEST_TYPE,
            "config": {"mediaType": CONFIG_TYPE, "digest": digest_of(&config), "size": config.len()},
            "layers": [{
                "mediaType": LAYER_TYPE,
                "digest": digest,
                "size": wasm.len(),
                "annotations": {TITLE_ANNOTATION: "plugin.wasm"},
            }],
        });
        let manifest = manifest.to_string();
        self.put_blob(wasm, progress)?;
        self.put_blob(config.into(), None)?;
        self.put_manifest(&manifest)?;
        Ok(digest_of(manifest.as_bytes()))
    }
}
