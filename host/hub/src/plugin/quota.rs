//! The limits on each tenant's plugins. A plugin that is loaded keeps its share, also across a restart.

use std::collections::HashMap;

use pilotage_crds::Key;
use pilotage_model::text::counted;
use pilotage_planner::{Catalog, PluginError};

use super::load_state::LoadState;
use super::{PluginController, StoredPlugin};

/// A tenant's limits, and how much of them its plugins use.
pub(super) struct PluginQuota {
    max_plugins: usize,
    max_bytes: usize,
    used_plugins: usize,
    used_bytes: usize,
}

impl PluginQuota {
    /// Checks whether one more plugin of this size fits.
    pub(super) fn check(&self, bytes: usize) -> Result<(), PluginError> {
        let why = if self.used_plugins >= self.max_plugins {
            format!("a tenant can have {} loaded (--max-plugins)", counted(self.max_plugins, "plugin"))
        } else if self.used_bytes.saturating_add(bytes) > self.max_bytes {
            let limit = self.max_bytes;
            format!("it has {bytes} bytes, and a tenant's plugins can have {limit} in all (--max-plugin-total-bytes)")
        } else {
            return Ok(());
        };
        Err(PluginError::OverQuota(format!("{why}; delete another Plugin, or ask the admin for more"), bytes))
    }
}

impl PluginController {
    /// The quota that the tenant's other plugins leave for this one.
    pub(super) fn quota_for(&self, plugin: &Key) -> PluginQuota {
        let catalog = self.context.cache.catalog();
        self.quota(&catalog, &self.states.lock(), &plugin.namespace, Some(plugin))
    }

    /// Another Plugin of the same tenant that was over the quota and fits now.
    pub(super) fn next_that_fits(&self, reconciled: &Key) -> Option<Key> {
        let catalog = self.context.cache.catalog();
        let states = self.states.lock();
        let quota = self.quota(&catalog, &states, &reconciled.namespace, None);
        for (key, _) in plugins_in(&catalog, &reconciled.namespace) {
            let needed_bytes = states.get(key).and_then(LoadState::bytes_over_quota);
            if key != reconciled && needed_bytes.is_some_and(|bytes| quota.check(bytes).is_ok()) {
                return Some(key.clone());
            }
        }
        None
    }

    fn quota(
        &self,
        catalog: &Catalog,
        states: &HashMap<Key, LoadState>,
        namespace: &str,
        except: Option<&Key>,
    ) -> PluginQuota {
        let settings = &self.context.settings;
        let mut quota = PluginQuota { max_plugins: usize::MAX, max_bytes: usize::MAX, used_plugins: 0, used_bytes: 0 };
        // Shared plugins are the admin's, and have no limit.
        if namespace == settings.hub_namespace {
            return quota;
        }
        (quota.max_plugins, quota.max_bytes) = (self.options.max_plugins, self.options.max_total_bytes);
        for (key, stored) in plugins_in(catalog, namespace).filter(|(key, _)| Some(*key) != except) {
            // After a restart, only our own status says that a plugin was loaded.
            let is_our_status = stored.status["controllerName"] == settings.controller_name;
            let reported =
                if is_our_status { stored.status["size"].as_u64().map(|bytes| bytes as usize) } else { None };
            let loaded = states.get(key).and_then(|state| Some(state.serving.as_ref()?.bytes));
            if let Some(bytes) = reported.max(loaded) {
                quota.used_plugins += 1;
                quota.used_bytes = quota.used_bytes.saturating_add(bytes);
            }
        }
        quota
    }
}

fn plugins_in<'a>(catalog: &'a Catalog, namespace: &'a str) -> impl Iterator<Item = (&'a Key, &'a StoredPlugin)> {
    catalog.plugins().range(Key::new(namespace, "")..).take_while(move |(key, _)| key.namespace == namespace)
}
