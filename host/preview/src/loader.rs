//! Reads files and a running hub into simulations.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use jiff::Timestamp;

use crate::live::{HubConnection, LiveHub, Scope};
use crate::manifests;
use crate::objects::Objects;
use crate::simulation::{Simulation, SimulationInput};
use crate::simulator::Simulator;
use crate::visibility::check_visibility;
use crate::what_if::WhatIf;

/// Says where a simulation's objects come from. Each load reads the files and the hub again.
pub struct SimulationLoader {
    /// The settings of the simulated hub.
    pub simulator: Arc<Simulator>,
    /// Files, folders, or `-` for standard input.
    pub paths: Vec<PathBuf>,
    /// The namespace of objects that name none. Without it, that is the connection's namespace, or else `default`.
    pub namespace: Option<String>,
    /// The hub whose objects are read first. The files are applied on top of them.
    pub hub: Option<HubConnection>,
    /// Whether to read every namespace of the hub.
    pub all_namespaces: bool,
    /// Whether loading succeeds even if the user can read too little of the hub for its plans to be trusted. The
    /// simulation then has a [`Simulation::visibility_error`].
    pub allow_poor_visibility: bool,
    /// What to assume in addition to the objects.
    pub what_if: WhatIf,
}

/// The objects of each source, before they are combined.
struct Layers {
    /// The hub as it is. Without a hub, this has no objects.
    base: SimulationInput,
    files: Objects,
    /// The files before the change.
    from: Objects,
}

impl SimulationLoader {
    /// Loads the hub's objects with the files applied on top of them.
    pub fn load(&self) -> anyhow::Result<Simulation> {
        let Layers { mut base, files, .. } = self.read(&[])?;
        base.objects.overlay(&files);
        self.simulate_with_what_ifs(base)
    }

    /// Loads the simulations before and after a change.
    ///
    /// `from` are the files before the change, and `from_plugins` their plugin files. With a hub, the hub is the state
    /// before, and `from` only tells which objects the change deletes.
    pub fn load_change(&self, from: &[PathBuf], from_plugins: &[(String, String)]) -> anyhow::Result<[Simulation; 2]> {
        let Layers { base, files, from } = self.read(from)?;
        // Without new files, the change consists of the what-ifs and the plugin files alone.
        let files = if self.paths.is_empty() { &from } else { &files };
        let (mut before, mut after) = (base.clone(), base);
        if self.hub.is_some() {
            after.objects.prune(&from, files);
        } else {
            before.objects.overlay(&from);
            before.plugin_files.clone_from(&self.simulator.plugins.files);
        }
        before.plugin_files.extend_from_slice(from_plugins);
        before.what_if.addresses.clone_from(&self.what_if.addresses);
        before.what_if.now = self.what_if.now.filter(|_| !self.paths.is_empty());
        after.objects.overlay(files);
        if self.hub.is_none() {
            let now = Timestamp::now();
            before.objects.set_creation_times(&from, now);
            after.objects.set_creation_times(&from, now);
        }
        Ok([Simulation::new(&self.simulator, before)?, self.simulate_with_what_ifs(after)?])
    }

    /// Lists the manifests and plugin files that a load would open now.
    pub fn files(&self) -> Vec<PathBuf> {
        let plugins = self.simulator.plugins.files.iter().map(|(_, path)| path.into());
        manifests::files_in(&self.paths).into_iter().chain(plugins).collect()
    }

    fn read(&self, from: &[PathBuf]) -> anyhow::Result<Layers> {
        let Simulator { settings, limits, .. } = &*self.simulator;
        let context_namespace = self.hub.as_ref().map(|hub| hub.client.default_namespace());
        let namespace = self.namespace.as_deref().or(context_namespace).unwrap_or("default");
        let read_files = |paths| Objects::from_manifests(manifests::read(paths, limits), namespace, settings);
        let (files, from) = (read_files(&self.paths), read_files(from));

        let mut base = SimulationInput::new(Objects::default(), namespace);
        if let Some(connection) = &self.hub {
            let scope = Scope { namespace, is_explicit: self.namespace.is_some(), all_namespaces: self.all_namespaces };
            let reading = LiveHub::read(connection.clone(), scope, [&from, &files], settings);
            let (hub, objects) = connection.runtime.block_on(reading)?;
            let hub = Arc::new(hub);
            (base.hub, base.objects) = (Some(hub.clone()), objects);
            match check_visibility(&hub, &self.simulator, &base) {
                Ok(()) => {}
                Err(error) if self.allow_poor_visibility => base.visibility_error = Some(format!("{error:#}")),
                Err(error) => return Err(error),
            }
        }
        Ok(Layers { base, files, from })
    }

    fn simulate_with_what_ifs(&self, mut input: SimulationInput) -> anyhow::Result<Simulation> {
        input.plugin_files.clone_from(&self.simulator.plugins.files);
        input.what_if = self.what_if.clone();
        let simulation = Simulation::new(&self.simulator, input)?;
        if simulation.is_complete {
            self.check_cluster_names(&simulation)?;
        }
        Ok(simulation)
    }

    /// Refuses a what-if about an unknown cluster. A misspelt name would otherwise give a plausible but wrong plan.
    fn check_cluster_names(&self, simulation: &Simulation) -> anyhow::Result<()> {
        for cluster in &self.what_if.without {
            simulation.check_cluster(cluster).context("--without")?;
        }
        for cluster in self.what_if.addresses.keys() {
            simulation.check_cluster(cluster).context("--address")?;
        }
        for cluster in &self.what_if.unhealthy {
            simulation.check_cluster(cluster).context("--unhealthy")?;
        }
        Ok(())
    }
}
