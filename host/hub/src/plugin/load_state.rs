//! What the hub remembers of one Plugin, so that it fetches and compiles nothing twice.

use std::time::{Duration, Instant};

use pilotage_crds::names;
use pilotage_engine::wasm::Loader;
use pilotage_planner::evaluator::PluginState;
use pilotage_planner::{PluginDefinition, PluginError, PluginOrigin, PluginPin, PluginVersion};
use pilotage_registry::PluginFetcher;

use super::quota::PluginQuota;
use crate::metered;
use crate::sources::FetchedSources;

const MIN_RETRY_DELAY: Duration = Duration::from_secs(1);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(60);
/// Each look for a signature fetches manifests, which registries count against a quota.
const MAX_UNVERIFIED_RETRY_DELAY: Duration = Duration::from_secs(3600);

pub(super) type LoadResult = Result<PluginVersion, PluginError>;

#[derive(Clone)]
pub(super) struct LoadState {
    /// Identifies the spec that this state is for. An edited Plugin starts with a new state.
    pub(super) spec_digest: String,
    pub(super) serving: Option<PluginVersion>,
    /// Why the latest attempt failed.
    pub(super) failure: Option<PluginError>,
    /// The results for the pinned manifest and for the latest one, which comes last. A plugin that is not from a
    /// registry has one entry, without a manifest.
    results: Vec<(Option<String>, LoadResult)>,
    /// A digest of the Secrets and the pin at the latest attempt. When they change, a failed load may succeed.
    inputs_digest: String,
    next_attempt: Option<Instant>,
    retry_delay: Duration,
}

impl LoadState {
    pub(super) fn new(spec_digest: String) -> Self {
        Self {
            spec_digest,
            serving: None,
            failure: None,
            results: Vec::new(),
            inputs_digest: String::new(),
            next_attempt: Some(Instant::now()),
            retry_delay: MIN_RETRY_DELAY,
        }
    }

    pub(super) fn for_planner(&self) -> PluginState {
        match (&self.serving, &self.failure) {
            (Some(version), _) => PluginState::Ready(version.plugin.clone()),
            (None, None | Some(PluginError::Machine(_))) => PluginState::Pending,
            (None, Some(failure)) => PluginState::Failed(failure.to_string()),
        }
    }

    pub(super) fn next_attempt_in(&self) -> Option<Duration> {
        self.next_attempt.map(|time| time.saturating_duration_since(Instant::now()))
    }

    pub(super) fn is_due(&self) -> bool {
        self.next_attempt_in() == Some(Duration::ZERO)
    }

    /// The plugin's size, if only the tenant's quota keeps it from being served.
    pub(super) fn bytes_over_quota(&self) -> Option<usize> {
        match (&self.serving, &self.failure) {
            (None, Some(PluginError::OverQuota(_, bytes))) => Some(*bytes),
            _ => None,
        }
    }

    /// Makes the next attempt due at once if the pin, the Secrets or the quota have changed in a way that matters.
    pub(super) fn refresh(&mut self, pin: Option<&PluginPin>, sources: &FetchedSources, quota: &PluginQuota) {
        let pinned = pin.map(|pin| pin.manifest.as_str());
        let latest = self.results.last().map(|(manifest, _)| manifest.clone());
        self.results.retain(|(manifest, _)| manifest.as_deref() == pinned || Some(manifest) == latest.as_ref());

        let data = sources.values().flatten().flat_map(|source| source.data());
        let data = data.flat_map(|(key, value)| [key.as_bytes(), value]);
        let inputs_digest = names::digest(data.chain(pinned.map(str::as_bytes)));
        let may_recover = (self.failure.is_some() && inputs_digest != self.inputs_digest)
            || self.bytes_over_quota().is_some_and(|bytes| quota.check(bytes).is_ok());
        self.inputs_digest = inputs_digest;

        // Another hub process may have moved the pin, or given the quota to another plugin.
        let is_outdated = self.serving.as_ref().is_some_and(|version| {
            (pinned.is_some() && version.manifest.as_deref() != pinned) || quota.check(version.bytes).is_err()
        });
        if is_outdated {
            self.serving = None;
        }
        if is_outdated || may_recover {
            self.next_attempt = Some(Instant::now());
        }
    }

    /// Loads the version to serve: the pinned one if nothing is served yet, and otherwise the tag's. This blocks.
    pub(super) fn load(
        &mut self,
        origin: &PluginFetcher<'_>,
        pin: Option<&PluginPin>,
        follows_tag: bool,
        quota: &PluginQuota,
        loader: &Loader,
    ) -> LoadResult {
        // A tenant that has no plugins left in its quota causes no download.
        quota.check(0)?;
        if let (Some(pin), None) = (pin, &self.serving) {
            let pinned = self.load_manifest(origin, Some(pin.manifest.clone()), Some(pin), quota, loader);
            if pinned.is_ok() || !follows_tag {
                return pinned;
            }
        }
        self.load_manifest(origin, origin.resolve()?, None, quota, loader)
    }

    fn load_manifest(
        &mut self,
        origin: &PluginFetcher<'_>,
        manifest: Option<String>,
        pin: Option<&PluginPin>,
        quota: &PluginQuota,
        loader: &Loader,
    ) -> LoadResult {
        let earlier = self.results.extract_if(.., |(other, _)| *other == manifest).last().map(|(_, result)| result);
        let result = match earlier {
            Some(Ok(version)) => quota.check(version.bytes).map(|()| version),
            Some(Err(refusal @ PluginError::Invalid(_))) => Err(refusal),
            Some(Err(refusal @ PluginError::OverQuota(_, bytes))) if quota.check(bytes).is_err() => Err(refusal),
            _ => fetch_and_compile(origin, manifest.as_deref(), pin, quota, loader),
        };
        self.results.push((manifest, result.clone()));
        result
    }

    /// Stores the result of an attempt, and schedules the next. A failure leaves the version that is served in place.
    pub(super) fn record_attempt(&mut self, result: LoadResult, definition: Option<&PluginDefinition>) {
        let is_remote = definition.is_some_and(|definition| !matches!(definition.origin, PluginOrigin::ConfigMap(_)));
        let should_retry = match &result {
            Ok(_) | Err(PluginError::NotAllowed(_)) => false,
            Err(PluginError::Machine(_)) => true,
            // Nothing tells the hub when a server is back, a tag is pushed again or a signature is added.
            Err(_) => is_remote,
        };
        let (shortest, longest) = match &result {
            Err(PluginError::Throttled(_, pause)) => (*pause, MAX_RETRY_DELAY),
            Err(PluginError::Unverified(_)) => (Duration::ZERO, MAX_UNVERIFIED_RETRY_DELAY),
            _ => (Duration::ZERO, MAX_RETRY_DELAY),
        };
        let retry_delay = self.retry_delay.min(longest);
        let delays = [should_retry.then_some(retry_delay), definition.and_then(|definition| definition.interval)];
        self.next_attempt = delays.into_iter().flatten().min().map(|delay| Instant::now() + delay.max(shortest));
        match result {
            Ok(version) => {
                (self.serving, self.failure) = (Some(version), None);
                self.retry_delay = MIN_RETRY_DELAY;
            }
            Err(error) => {
                self.failure = Some(error);
                self.retry_delay = retry_delay * 2;
            }
        }
    }
}

fn fetch_and_compile(
    origin: &PluginFetcher<'_>,
    manifest: Option<&str>,
    pin: Option<&PluginPin>,
    quota: &PluginQuota,
    loader: &Loader,
) -> LoadResult {
    let file = origin.fetch(manifest, pin, loader)?;
    quota.check(file.bytes())?;
    let version = file.load(loader)?;
    Ok(PluginVersion { plugin: metered::plugin(version.plugin), ..version })
}

#[cfg(test)]
mod tests {
    use pilotage_crds::{Key, Kind, ObjectId};
    use pilotage_planner::{Catalog, Settings};
    use serde_json::json;

    use super::*;

    /// The pause in whole minutes after each of these failures of a Plugin in a registry.
    fn pauses(failures: Vec<PluginError>) -> Vec<u64> {
        let (id, mut catalog) =
            (ObjectId::new(Kind::Plugin, Key::new("shop", "rule")), Catalog::new(Settings::default()));
        catalog.set(&id, Some(&id.manifest_with(json!({"spec": {"source": {"oci": "registry.test/rule:1"}}}))));
        let (definition, mut state) = (catalog.plugins()[&id.key].item.clone().unwrap(), LoadState::new(String::new()));
        let pause = |failure| {
            state.record_attempt(Err(failure), Some(&definition));
            (state.next_attempt_in().unwrap().as_secs() + 30) / 60
        };
        failures.into_iter().map(pause).collect()
    }

    #[test]
    fn an_unsigned_plugin_is_tried_ever_more_seldom_and_a_busy_server_gets_its_pause() {
        let mut failures = vec![PluginError::Unverified(String::new()); 14];
        failures.push(PluginError::Download(String::new()));
        failures.push(PluginError::Throttled(String::new(), Duration::from_secs(600)));
        assert_eq!(pauses(failures)[6..], [1, 2, 4, 9, 17, 34, 60, 60, 1, 10]);
    }
}
