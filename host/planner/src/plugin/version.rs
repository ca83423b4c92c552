//! The result of loading a Plugin, and what the Plugin's status records of it.

use std::sync::Arc;

use pilotage_crds::{Condition, PluginStatus};
use serde::Deserialize;

use super::reference::OciReference;
use super::{PluginDefinition, PluginOrigin};
use crate::evaluator::{Plugin, PluginState};
use crate::hold::Hold;
use crate::policy::Policy;
use crate::problem::Problem;
use crate::stored::Stored;

/// A Plugin's file, loaded.
#[derive(Clone)]
pub struct PluginVersion {
    /// The compiled plugin that policies call.
    pub plugin: Arc<dyn Plugin>,
    /// The size of the `.wasm`.
    pub bytes: usize,
    /// The digest of the OCI manifest, if the file came from a registry.
    pub manifest: Option<String>,
}

/// Why a Plugin has no new version. The text gives the cause and the fix, and never contains a credential.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PluginError {
    /// The spec or the file is wrong, so trying again would not help.
    #[error("{0}")]
    Invalid(String),
    /// The file could not be downloaded.
    #[error("{0}")]
    Download(String),
    /// The server is too busy, and asks to be left alone for this long.
    #[error("{0}")]
    Throttled(String, std::time::Duration),
    /// The file lacks a valid signature.
    #[error("{0}")]
    Unverified(String),
    /// The admin does not allow the file's source.
    #[error("{0}")]
    NotAllowed(String),
    /// One more plugin of this many bytes would exceed the tenant's quota.
    #[error("{0}")]
    OverQuota(String, usize),
    /// The failure lies with the machine that loads the plugin.
    #[error("{0}")]
    Machine(String),
}

impl PluginError {
    const NOT_ALLOWED: &str = "NotAllowed";
    const OVER_QUOTA: &str = "QuotaExceeded";
    pub(crate) const LOADING: &str = "Loading";

    /// The reason of the `Ready` condition.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Invalid(_) => "LoadFailed",
            Self::Download(_) | Self::Throttled(..) => "DownloadFailed",
            Self::Unverified(_) => "VerificationFailed",
            Self::NotAllowed(_) => Self::NOT_ALLOWED,
            Self::OverQuota(..) => Self::OVER_QUOTA,
            Self::Machine(_) => Self::LOADING,
        }
    }
}

/// The version that a tag resolved to. It stays in use until the Plugin's spec changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PluginPin {
    /// The digest of the manifest.
    pub manifest: String,
    /// The digest of the `.wasm`.
    pub digest: String,
}

impl Stored<Result<PluginDefinition, Problem>> {
    /// The Plugin's status and its `Ready` condition, if they are about the current spec.
    fn current_status(&self) -> Option<(PluginStatus, Condition)> {
        let status = PluginStatus::deserialize(&self.status).ok()?;
        let ready = Condition::find(&status.conditions, "Ready")?.clone();
        (ready.observed_generation == Some(self.meta.generation)).then_some((status, ready))
    }

    /// The controller that has reported on the current spec.
    pub fn reporter(&self) -> Option<String> {
        self.current_status()?.0.controller_name
    }

    /// The version that the Plugin's status pins.
    pub fn pin(&self) -> Option<PluginPin> {
        let PluginOrigin::Oci(reference) = &self.item.as_ref().ok()?.origin else { return None };
        let (status, _) = self.current_status()?;
        let manifest = status.manifest_digest.filter(|digest| OciReference::is_digest(digest))?;
        let agrees = reference.digest().is_none_or(|named| named == manifest);
        agrees.then_some(PluginPin { manifest, digest: status.digest? })
    }

    /// Why the hub has not loaded the Plugin, in the cases where a preview could not find out by loading the file
    /// itself.
    pub fn refusal_by_hub(&self) -> Option<String> {
        let (status, ready) = self.current_status().filter(|(_, ready)| ready.reason != PluginError::LOADING)?;
        let is_remote = !matches!(self.item.as_ref().ok()?.origin, PluginOrigin::ConfigMap(_));
        let is_by_rule = [PluginError::NOT_ALLOWED, PluginError::OVER_QUOTA].contains(&ready.reason.as_str());
        (!ready.is_true() && status.size.is_none() && (is_remote || is_by_rule)).then_some(ready.message)
    }
}

impl Policy {
    /// Why this policy could not call that version of its plugin. This runs the plugin's check of the `params`, unless
    /// some of them come from ConfigMaps.
    pub fn incompatibility_with(&self, version: &PluginVersion) -> Option<Hold> {
        let key = self.plugin()?;
        let states = [(key.clone(), PluginState::Ready(version.plugin.clone()))].into();
        let params = &self.body().ok()?.params;
        self.ready_plugin(key, &states, params.sources().is_empty().then_some(params)).err()?.into_hold()
    }
}
