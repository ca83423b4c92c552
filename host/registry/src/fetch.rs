//! Fetches, verifies and loads the file that a Plugin names.

use std::borrow::Cow;
use std::cell::OnceCell;

use pilotage_engine::wasm::{LoadError, Loader};
use pilotage_model::text::some_of;
use pilotage_planner::PluginError::{self, Download, Invalid, NotAllowed};
use pilotage_planner::{Lookup, OciPrefix, OciReference, PluginDefinition, PluginOrigin, PluginPin, PluginVersion};
use serde_json::json;
use url::Url;

use crate::Result;
use crate::credentials::Credentials;
use crate::ecr::Ecr;
use crate::http::Http;
use crate::keys::PublicKey;
use crate::network::Network;
use crate::repository::Repository;

/// The admin's requirements for every plugin. Only a plugin from a registry can meet them, so setting either one rules
/// out ConfigMaps and URLs.
#[derive(Clone, Default)]
pub struct PluginRules {
    /// If this is not empty, a plugin's reference must start with one of these prefixes.
    pub allowed: Vec<OciPrefix>,
    /// If this is not empty, one of these keys must have signed the plugin, whatever keys the Plugin itself lists.
    pub keys: Vec<PublicKey>,
}

impl PluginRules {
    fn check(&self, origin: &PluginOrigin) -> Result<()> {
        let is_listed = |reference| self.allowed.iter().any(|prefix| prefix.covers(reference));
        let why = match origin {
            PluginOrigin::Oci(reference) if self.allowed.is_empty() || is_listed(reference) => return Ok(()),
            _ if !self.allowed.is_empty() => format!("plugins from {} (--allow-registry)", some_of(&self.allowed)),
            _ if !self.keys.is_empty() => "signed plugins from registries (--require-signatures)".to_owned(),
            _ => return Ok(()),
        };
        Err(NotAllowed(format!("spec.source: this hub loads only {why}; push it there, and name it in source.oci")))
    }
}

/// On whose behalf a plugin is fetched.
#[derive(Clone, Copy)]
pub enum Requester<'a> {
    /// The hub, for the Plugin with this UID. It may use only that Plugin's own Secrets and cached downloads.
    Hub(&'a str),
    /// The hub, for the admin's Plugin with this UID. Without a pull Secret it may also use the hub's own identity.
    Admin(&'a str),
    /// The person who runs a command. Their Docker credentials are used if the pull Secret is not available.
    Local,
}

/// One attempt to fetch a Plugin's file.
pub struct PluginFetcher<'a> {
    definition: &'a PluginDefinition,
    lookup: &'a Lookup<'a>,
    network: &'a Network,
    requester: Requester<'a>,
    /// The admin's keys and the Plugin's keys. Each list that is not empty must have a key that signed the file.
    keys: [Vec<PublicKey>; 2],
    repository: OnceCell<Result<Repository>>,
}

/// A `.wasm` that has passed every check except compilation.
pub struct FetchedPlugin {
    wasm: Vec<u8>,
    manifest: Option<String>,
    /// The key under which to cache the file, if it was just downloaded.
    cache_key: Option<String>,
}

impl<'a> PluginFetcher<'a> {
    /// Checks the definition against the rules. No connection is made yet.
    pub fn new(
        definition: &'a PluginDefinition,
        lookup: &'a Lookup<'a>,
        network: &'a Network,
        rules: &PluginRules,
        requester: Requester<'a>,
    ) -> Result<Self> {
        rules.check(&definition.origin)?;
        let mut own = Vec::new();
        for (index, pem) in definition.public_keys.iter().enumerate() {
            let keys = PublicKey::all_in(pem.as_bytes());
            own.extend(keys.map_err(|why| Invalid(format!("spec.verify.publicKeys[{index}]: {why}")))?);
        }
        Ok(Self {
            definition,
            lookup,
            network,
            requester,
            keys: [rules.keys.clone(), own],
            repository: OnceCell::new(),
        })
    }

    /// Returns the digest of the manifest that the Plugin's reference points to, or `None` if the plugin is not in a
    /// registry.
    pub fn resolve(&self) -> Result<Option<String>> {
        let PluginOrigin::Oci(reference) = &self.definition.origin else { return Ok(None) };
        match reference.digest() {
            Some(digest) => Ok(Some(digest.to_owned())),
            None => self.repository(reference)?.resolve().map(Some),
        }
    }

    /// Fetches the file. For a registry, `manifest` selects a version in place of the reference's tag.
    ///
    /// The cache is used if `pin` or the spec gives the file's digest, and the same requester has already fetched it
    /// from the same place with the same keys.
    pub fn fetch(&self, manifest: Option<&str>, pin: Option<&PluginPin>, loader: &Loader) -> Result<FetchedPlugin> {
        let expected = self.definition.digest.as_deref();
        let read = |file: &[u8]| loader.read(file, expected).map(Cow::into_owned);
        let limit = loader.limits().file_bytes;
        let cached_or = |place: &str, manifest: Option<String>, download: &dyn Fn() -> Result<Vec<u8>>| {
            let cache_key = self.cache_key(place);
            let known = expected.or(pin.map(|pin| pin.digest.as_str()));
            Ok(match known.and_then(|digest| loader.cached_download(digest, &cache_key)) {
                Some(file) => FetchedPlugin { wasm: read(&file).map_err(to_plugin_error)?, manifest, cache_key: None },
                None => FetchedPlugin { wasm: download()?, manifest, cache_key: Some(cache_key) },
            })
        };
        match &self.definition.origin {
            PluginOrigin::ConfigMap(entry) => {
                let wasm = read(entry.file((self.lookup)(&entry.config_map).as_deref())?).map_err(to_plugin_error)?;
                Ok(FetchedPlugin { wasm, manifest: None, cache_key: None })
            }
            PluginOrigin::Url(text) => cached_or(text, None, &|| {
                let url = Url::parse(text).map_err(|error| {
                    Invalid(format!("spec.source.url: {error}; give one like https://example.com/plugin.wasm"))
                })?;
                let file = Http::new(&self.network_with_ca()?).download(url, limit)?;
                // Report this as a download error, which is retried: unlike a registry's blob, the file at a URL can be
                // replaced.
                let wasm = file.ok_or(LoadError::TooLarge { limit }).and_then(|file| read(&file));
                wasm.map_err(|error| Download(error.to_string()))
            }),
            PluginOrigin::Oci(reference) => {
                let manifest = match manifest {
                    Some(digest) => digest.to_owned(),
                    None => self.repository(reference)?.resolve()?,
                };
                cached_or(&format!("{reference} {manifest}"), Some(manifest.clone()), &|| {
                    let repository = self.repository(reference)?;
                    let artifact = repository.artifact(&manifest, limit)?;
                    let [admins, own] = &self.keys;
                    repository.verify(&manifest, &[("the hub's --plugin-key", admins), ("spec.verify", own)])?;
                    read(&artifact.download(None)?).map_err(to_plugin_error)
                })
            }
        }
    }

    /// The cache key of a download from `place`. It leaves out the credentials, so that a rotated or expired login does
    /// not unload a plugin.
    fn cache_key(&self, place: &str) -> String {
        let requester = match self.requester {
            Requester::Hub(uid) | Requester::Admin(uid) => Some(uid),
            Requester::Local => None,
        };
        let keys = self.keys.each_ref().map(|keys| keys.iter().map(|key| hex::encode(&key.bytes)).collect::<Vec<_>>());
        json!([requester, place, keys]).to_string()
    }

    fn repository(&self, reference: &OciReference) -> Result<&Repository> {
        let open = || Repository::open(&self.network_with_ca()?, reference, self.credentials(reference)?);
        self.repository.get_or_init(open).as_ref().map_err(Clone::clone)
    }

    fn credentials(&self, reference: &OciReference) -> Result<Credentials> {
        match (self.pull_secret(reference), self.requester) {
            (Ok(Some(credentials)), _) => Ok(credentials),
            (_, Requester::Local) => Ok(Credentials::of_user(reference)),
            (Ok(None), Requester::Hub(_)) => Ok(Credentials::none()),
            (Ok(None), Requester::Admin(_)) => match Ecr::at(reference.registry()) {
                Some(ecr) => Ok(ecr.log_in(self.network)?.unwrap_or_else(Credentials::none)),
                None => Ok(Credentials::none()),
            },
            (Err(error), _) => Err(error),
        }
    }

    /// Reads the credentials in the Plugin's pull Secret, if it names one.
    fn pull_secret(&self, reference: &OciReference) -> Result<Option<Credentials>> {
        let Some(id) = &self.definition.pull_secret else { return Ok(None) };
        let name = &id.key.name;
        let refuse = |why: &str| Download(format!("spec.pullSecretRef: the Secret {name} {why}"));
        let Some(secret) = (self.lookup)(id) else {
            return Err(refuse("does not exist; create it with `kubectl create secret docker-registry`"));
        };
        Credentials::of_secret(name, &secret, reference).map(Some).map_err(|why| refuse(&why))
    }

    /// The network settings, with the CA from the Plugin's Secret added.
    fn network_with_ca(&self) -> Result<Network> {
        let mut network = self.network.clone();
        let Some(id) = &self.definition.ca_secret else { return Ok(network) };
        let refuse = |why: &str| Download(format!("spec.caSecretRef: the Secret {} {why}", id.key.name));
        match ((self.lookup)(id), self.requester) {
            (None, Requester::Local) => {}
            (None, _) => return Err(refuse("does not exist; create it, with the CA in its ca.crt")),
            (Some(secret), _) => {
                let pem = secret.get("ca.crt").ok_or_else(|| refuse("has no ca.crt; put the CA there"))?;
                network.trust(pem).map_err(|why| refuse(&format!("has a ca.crt that {why}")))?;
            }
        }
        Ok(network)
    }
}

impl FetchedPlugin {
    /// The size of the `.wasm`.
    pub fn bytes(&self) -> usize {
        self.wasm.len()
    }

    /// Compiles the file. A download that loads is cached, so that a restart does not depend on its server.
    pub fn load(self, loader: &Loader) -> Result<PluginVersion> {
        let plugin = loader.load(&self.wasm, None).map_err(to_plugin_error)?;
        if let Some(cache_key) = &self.cache_key {
            loader.cache_download(plugin.digest(), cache_key, &self.wasm);
        }
        Ok(PluginVersion { plugin, bytes: self.wasm.len(), manifest: self.manifest })
    }
}

/// Converts the loader's error for a file into the error to report on its Plugin.
pub fn to_plugin_error(error: LoadError) -> PluginError {
    if error.is_transient() { PluginError::Machine(error.to_string()) } else { Invalid(error.to_string()) }
}
