//! The settings and caches that all simulations of one command share.

use std::sync::Arc;

use parking_lot::Mutex;
use pilotage_engine::cel::{Cel, Coverage};
use pilotage_planner::Settings;

use crate::manifests::Limits;
use crate::plugins::{PluginCache, PluginOptions};

/// The settings of the simulated hub, and the compiled policies that its simulations share.
pub struct Simulator {
    /// The hub's settings.
    pub settings: Settings,
    /// The limits on reading manifests.
    pub limits: Limits,
    /// How plugins are loaded.
    pub plugins: PluginOptions,
    pub(crate) cel: Cel,
    pub(crate) plugin_cache: Mutex<PluginCache>,
}

impl Simulator {
    /// Makes a simulator. Its plans match a hub's only if `settings`, `cel` and the plugins' limits do.
    pub fn new(settings: Settings, cel: Cel, limits: Limits, plugins: PluginOptions) -> Arc<Self> {
        Arc::new(Self { settings, limits, plugins, cel, plugin_cache: Mutex::default() })
    }

    /// A simulator with the same settings, whose policies record which of their branches run.
    pub(crate) fn recording(&self, coverage: Arc<Coverage>) -> Arc<Self> {
        Self::new(self.settings.clone(), self.cel.recording(coverage), self.limits.clone(), self.plugins.clone())
    }
}
