//! Reconciles Plugins: loads each one's file, and offers it to the planner as ready, pending or failed.
//!
//! The queue runs one Plugin of a tenant at a time, so tenants take turns at downloading and compiling. A version from
//! a registry reaches the planner only once the Plugin's status pins it. A restarted hub, a standby and a preview all
//! follow that pin, and so agree on what a tag means.

mod load_state;
mod quota;

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;

use jiff::Timestamp;
use parking_lot::Mutex;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_dns::AddressPolicy;
use pilotage_engine::wasm::Loader;
use pilotage_planner::evaluator::PluginState;
use pilotage_planner::{PluginDefinition, PluginError, PluginOrigin, PluginVersion, Problem, Stored, status};
use pilotage_registry::{Network, PluginFetcher, PluginRules, Requester};
use serde_json::json;
use tokio::sync::Semaphore;

use self::load_state::{LoadResult, LoadState};
use self::quota::PluginQuota;
use crate::context::Context;
use crate::error::{Error, ReconcileResult};
use crate::queue::without_permit;
use crate::runner::on_own_thread;
use crate::sources::{FetchedSources, Reader};
use crate::work::Work;

/// The most plugin files that are in memory at once. The loader lets fewer of them compile at once.
const MAX_CONCURRENT_LOADS: usize = 32;

/// Where plugins may come from, and how many a tenant can have.
pub struct PluginOptions {
    /// How registries are reached. Its address policy is replaced by [`crate::Options::addresses`].
    pub network: Network,
    /// The rules that every plugin must meet.
    pub rules: PluginRules,
    /// The most plugins that one tenant can have loaded.
    pub max_plugins: usize,
    /// The most bytes that one tenant's plugins can have together.
    pub max_total_bytes: usize,
}

impl Default for PluginOptions {
    fn default() -> Self {
        Self { network: Network::default(), rules: PluginRules::default(), max_plugins: 50, max_total_bytes: 256 << 20 }
    }
}

type StoredPlugin = Stored<Result<PluginDefinition, Problem>>;

pub(crate) struct PluginController {
    context: Arc<Context>,
    options: Arc<PluginOptions>,
    loader: Arc<Loader>,
    states: Mutex<HashMap<Key, LoadState>>,
    load_permits: Semaphore,
}

impl PluginController {
    pub(crate) fn new(
        context: Arc<Context>,
        mut options: PluginOptions,
        addresses: AddressPolicy,
        loader: Loader,
    ) -> Self {
        options.network.addresses = addresses;
        Self {
            context,
            options: Arc::new(options),
            loader: Arc::new(loader),
            states: Mutex::default(),
            load_permits: Semaphore::new(MAX_CONCURRENT_LOADS),
        }
    }

    pub(crate) async fn reconcile(&self, key: &Key) -> ReconcileResult {
        let stored = self.context.cache.catalog().plugins().get(key).cloned();
        let sources = self.fetch_sources(key, stored.as_ref().and_then(|stored| stored.item.as_ref().ok())).await?;
        let result = match stored {
            Some(stored) => self.load(&stored, sources).await,
            None => {
                self.states.lock().remove(key);
                Ok(None)
            }
        };
        // This run may have freed some of the tenant's quota.
        if let Some(next) = self.next_that_fits(key) {
            self.context.queues.add(Work::Plugin(next));
        }
        result
    }

    async fn fetch_sources(&self, key: &Key, definition: Option<&PluginDefinition>) -> Result<FetchedSources, Error> {
        let reader = Reader::Reconciler(Work::Plugin(key.clone()));
        let needed: Vec<&ObjectId> = definition.iter().flat_map(|definition| definition.sources()).collect();
        self.context.sources.retain(&reader, |source| needed.contains(&source));
        let mut fetched = FetchedSources::new();
        for source in needed {
            fetched.insert(source.clone(), self.context.sources.fetch(&reader, source).await?);
        }
        Ok(fetched)
    }

    async fn load(&self, stored: &StoredPlugin, sources: FetchedSources) -> ReconcileResult {
        let key = &stored.meta.key;
        let (quota, spec_digest) = (self.quota_for(key), spec_digest(stored, &sources));
        let previous = self.states.lock().get(key).cloned();
        let is_edited = previous.as_ref().is_some_and(|previous| previous.spec_digest != spec_digest);
        let mut state = match &previous {
            Some(previous) if !is_edited => previous.clone(),
            _ => LoadState::new(spec_digest),
        };
        let definition = match &stored.item {
            Ok(definition) => definition,
            Err(problem) => {
                state.record_attempt(Err(PluginError::Invalid(problem.detail())), None);
                return self.commit(stored, state).await;
            }
        };
        state.refresh(stored.pin().as_ref(), &sources, &quota);
        if !state.is_due() {
            return self.commit(stored, state).await;
        }

        let mut unreported = None;
        if is_edited || stored.reporter().is_none() {
            if !self.context.leadership.is_leading() {
                unreported = Some(state.clone());
            }
            self.commit(stored, state.clone()).await?;
        } else {
            // After a restart the status is most likely still true, so it is left alone until the load has ended.
            self.offer_to_planner(stored, state.for_planner());
        }
        let (mut state, mut result) = tokio::select! {
            loaded = without_permit(self.fetch_and_compile(stored, definition, sources, quota, state)) => loaded?,
            never = self.report_once_leading(stored, unreported) => match never {},
        };

        if let (Some(old), Ok(new)) = (&state.serving, &result)
            && old.manifest != new.manifest
            && let Some(refusal) = self.check_upgrade(key, old, new).await?
        {
            result = Err(refusal);
        }
        match &result {
            Ok(_) if state.serving.is_some() => {}
            Ok(version) => tracing::info!(plugin = %key, digest = version.plugin.digest(), "loaded"),
            Err(error) if state.failure.as_ref() == Some(error) => {}
            Err(error) => tracing::info!(plugin = %key, %error, "not loaded"),
        }
        state.record_attempt(result, Some(definition));
        // Up to here `previous` has kept the old version compiled, so that the loader could reuse it for the same file.
        drop(previous);
        self.commit(stored, state).await
    }

    async fn fetch_and_compile(
        &self,
        stored: &StoredPlugin,
        definition: &PluginDefinition,
        sources: FetchedSources,
        quota: PluginQuota,
        mut state: LoadState,
    ) -> Result<(LoadState, LoadResult), Error> {
        let (options, loader) = (self.options.clone(), self.loader.clone());
        let (definition, uid, pin) = (definition.clone(), stored.meta.uid.clone(), stored.pin());
        let is_admins = stored.meta.key.namespace == self.context.settings.hub_namespace;
        let _permit = self.load_permits.acquire().await;
        on_own_thread(move || {
            let lookup = |id: &ObjectId| sources.get(id).cloned().flatten();
            let follows_tag = definition.interval.is_some();
            let requester = if is_admins { Requester::Admin(&uid) } else { Requester::Hub(&uid) };
            let mut network = options.network.clone();
            if is_admins {
                network.addresses = network.addresses.for_admin();
            }
            let result = PluginFetcher::new(&definition, &lookup, &network, &options.rules, requester)
                .and_then(|origin| state.load(&origin, pin.as_ref(), follows_tag, &quota, &loader));
            (state, result)
        })
        .await
    }

    /// If this replica becomes the leader during a long load, writes the status that it could not write as a standby.
    /// The reconcile that the new term queues cannot do that, because it has to wait for this one.
    async fn report_once_leading(&self, stored: &StoredPlugin, unreported: Option<LoadState>) -> Infallible {
        if let Some(state) = unreported {
            self.context.leadership.until_leader().await;
            // If this fails, the status is still written when the load ends.
            let _ = self.commit(stored, state).await;
        }
        std::future::pending().await
    }

    /// Refuses a tag's new version if it would break a policy that works with the old one. Only the policies in the
    /// Plugin's own namespace count, so that no tenant can block the upgrade of a shared plugin.
    async fn check_upgrade(
        &self,
        key: &Key,
        old: &PluginVersion,
        new: &PluginVersion,
    ) -> Result<Option<PluginError>, Error> {
        let callers: Vec<_> = {
            let catalog = self.context.cache.catalog();
            let policies = catalog.policies().values().map(|stored| &stored.item);
            let policies = policies.filter(|policy| policy.id().key.namespace == key.namespace);
            policies.filter(|policy| policy.plugin() == Some(key)).cloned().collect()
        };
        for policy in callers {
            let (old, new) = (old.clone(), new.clone());
            let new_objection = move || {
                let objection = policy.incompatibility_with(&new)?;
                policy.incompatibility_with(&old).is_none().then_some(objection)
            };
            if let Some(objection) = self.context.runner.run(&key.namespace, new_objection).await? {
                let message = format!("{objection}; push a version that suits it, or edit the policy");
                return Ok(Some(PluginError::Invalid(message)));
            }
        }
        Ok(None)
    }

    /// Writes the status, offers the plugin to the planner if the status pins its version, and remembers the state.
    async fn commit(&self, seen: &StoredPlugin, state: LoadState) -> ReconcileResult {
        let Context { writer, settings, .. } = &*self.context;
        let Some(stored) = self.unless_edited(seen) else { return Ok(None) };
        let key = &seen.meta.key;
        // Several instances can load a tenant's Plugin. The first to report keeps the status.
        let owns_status = key.namespace == settings.hub_namespace
            || stored.reporter().is_none_or(|controller| controller == settings.controller_name);
        let (serving, failure) = (state.serving.as_ref(), state.failure.as_ref());
        let mut written = Ok(());
        if owns_status {
            let id = ObjectId::new(Kind::Plugin, key.clone());
            let status = json!(status::plugin(&stored, &settings.controller_name, serving, failure, Timestamp::now()));
            written = writer.replace_status(&id, &stored.meta.resource_version, &stored.status, &status).await;
        }
        let manifest = serving.and_then(|version| version.manifest.as_ref());
        let may_serve = match (manifest, self.unless_edited(seen).and_then(|stored| stored.pin())) {
            // Only versions from a registry are pinned.
            (None, _) => true,
            (Some(manifest), Some(pin)) => pin.manifest == *manifest,
            (Some(_), None) => !owns_status,
        };
        if may_serve {
            self.offer_to_planner(seen, state.for_planner());
        }
        let next_attempt = state.next_attempt_in();
        // A version whose pin could not be written is forgotten, so that the next attempt looks for it again.
        if may_serve || written.is_ok() {
            self.states.lock().insert(key.clone(), state);
        }
        written?;
        Ok(next_attempt)
    }

    /// The Plugin as it is now, or `None` if it has been edited or replaced since it was `seen`. Such a change has
    /// queued another reconcile.
    fn unless_edited(&self, seen: &StoredPlugin) -> Option<StoredPlugin> {
        let stored = self.context.cache.catalog().plugins().get(&seen.meta.key).cloned()?;
        (stored.meta.uid == seen.meta.uid && stored.meta.generation == seen.meta.generation).then_some(stored)
    }

    fn offer_to_planner(&self, seen: &StoredPlugin, plugin: PluginState) {
        let affected = {
            let mut catalog = self.context.cache.catalog();
            if catalog.plugins().get(&seen.meta.key).is_none_or(|stored| stored.meta.uid != seen.meta.uid) {
                return;
            }
            let change = catalog.set_plugin_state(&seen.meta.key, plugin);
            catalog.affected(&change)
        };
        self.context.queues.add_all(Work::for_objects(affected));
    }
}

/// A digest of everything that says which file is meant: the Plugin's spec, and the file itself if a ConfigMap has it.
fn spec_digest(stored: &StoredPlugin, sources: &FetchedSources) -> String {
    let mut file_digest = String::new();
    if let Ok(PluginOrigin::ConfigMap(entry)) = stored.item.as_ref().map(|definition| &definition.origin) {
        file_digest = match entry.file(sources.get(&entry.config_map).and_then(Option::as_deref)) {
            Ok(file) => names::digest([file]),
            Err(error) => error.to_string(),
        };
    }
    names::digest([&stored.meta.uid, &stored.meta.generation.to_string(), &file_digest])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::leadership::Role;
    use crate::testing::{NO_WRITES, TestHub, in_tenant};

    fn add_plugin(hub: &TestHub) -> Work {
        let id = in_tenant(Kind::Plugin, "nearest");
        hub.apply(&id, json!({"spec": {"source": {"configMap": {"name": "nearest", "key": "plugin.wasm"}}}}));
        Work::Plugin(id.key)
    }

    #[tokio::test]
    async fn a_plugin_reports_its_failure_once_and_is_tried_again_when_its_file_changes() {
        let hub = TestHub::leader();
        let work = add_plugin(&hub);
        let message = || hub.get(&work.object())["status"]["conditions"][0]["message"].as_str().unwrap().to_owned();
        // The first status says that the plugin is loading, and the second how that ended.
        assert_eq!(hub.reconcile(&work).await, ["status Plugin", "status Plugin"]);
        assert!(message().contains("does not exist"), "{}", message());
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);

        hub.apply(&in_tenant(Kind::ConfigMap, "nearest"), json!({"binaryData": {"plugin.wasm": "bm90IHdhc20="}}));
        assert_eq!(hub.reconcile(&work).await, ["status Plugin", "status Plugin"]);
        assert!(message().contains("WebAssembly"), "{}", message());
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
    }

    #[tokio::test]
    async fn a_standby_tries_to_load_a_plugin_and_writes_nothing() {
        let hub = TestHub::leader();
        hub.hub.set_role(Role::Standby);
        let work = add_plugin(&hub);
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);
        assert!(hub.hub.plugins.states.lock()[&work.object().key].failure.is_some());
    }
}
