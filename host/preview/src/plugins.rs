//! Loads the plugins of a simulation as the hub would, at the versions that the hub has pinned.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_engine::wasm;
use pilotage_model::text::did_you_mean;
use pilotage_planner::evaluator::PluginState;
use pilotage_planner::{Catalog, Lookup, PluginError, PluginOrigin, Problem, Severity};
use pilotage_registry::{Network, PluginFetcher, PluginRules, Requester};
use serde_json::Value;

/// How simulations load plugins.
#[derive(Clone)]
pub struct PluginOptions {
    /// The name of each Plugin that a local file replaces, and the path of that file.
    pub files: Vec<(String, String)>,
    /// The limits on compiling and calling a plugin.
    pub limits: wasm::Limits,
    /// The folder in which compiled and downloaded plugins are kept.
    pub cache_dir: Option<PathBuf>,
    /// Receives a warning for each file that no policy calls.
    pub warn: fn(&str),
}

/// The plugins of the latest simulation. The next simulation usually needs the same ones.
pub(crate) type PluginCache = Option<(PluginInputs, Arc<LoadedPlugins>)>;

/// Everything that decides which plugins are loaded.
#[derive(PartialEq)]
pub(crate) struct PluginInputs {
    pub(crate) files: Vec<(String, String)>,
    /// The Plugins that policies call.
    pub(crate) called: Vec<Key>,
    /// The Plugins and ConfigMaps, which say where each plugin's code is.
    pub(crate) objects: Vec<Value>,
}

/// The state of each Plugin, and the problems of those that failed to load.

#[derive(Default)]
pub(crate) struct LoadedPlugins {
    pub(crate) states: Vec<(Key, PluginState)>,
    pub(crate) problems: Vec<Problem>,
}

/// Loads the plugins that the catalog's policies call. `given` has the name of each Plugin that a local file replaces,
/// and the path of that file. This blocks.
pub(crate) fn load(
    catalog: &Catalog,
    given: &[(String, String)],
    options: &PluginOptions,
    lookup: &Lookup<'_>,
) -> anyhow::Result<LoadedPlugins> {
    let called: BTreeSet<&Key> = catalog.policies().values().filter_map(|policy| policy.item.plugin()).collect();
    // A Plugin that no policy calls is checked too, unless it would have to be downloaded.
    let local_plugins = catalog.plugins().iter().filter(|(_, stored)| {
        stored.item.as_ref().ok().is_none_or(|definition| matches!(definition.origin, PluginOrigin::ConfigMap(_)))
    });
    let keys: BTreeSet<Key> = called.into_iter().chain(local_plugins.map(|(key, _)| key)).cloned().collect();
    let names_plugin = |name: &str, key: &Key| name == key.name || name == key.to_string();
    let mut files = Vec::new();
    for (name, path) in given {
        let file = read_plugin_file(Path::new(path), &options.limits).with_context(|| format!("--plugin {name}"))?;
        if !keys.iter().any(|key| names_plugin(name, key)) {
            (options.warn)(&format!(
                "--plugin {name}: no policy calls it{}",
                did_you_mean(name, keys.iter().map(|key| key.name.as_str()))
            ));
        }
        files.push((name, file));
    }
    let mut loaded = LoadedPlugins::default();
    if keys.is_empty() {
        return Ok(loaded);
    }

    let loader = wasm::Loader::new(options.limits.clone(), options.cache_dir.clone())?;
    let network = Network::of_user();
    for key in keys {
        let id = ObjectId::new(Kind::Plugin, key.clone());
        let plugin_error = |message: String| Problem::new(Severity::Error, id.clone(), "", message);
        let given = files.iter().rev().find(|(name, _)| names_plugin(name, &key));
        let found = match (given, catalog.plugins().get(&key)) {
            (Some((_, file)), _) => Ok(loader.load(file, None).map_err(pilotage_registry::to_plugin_error)),
            (None, Some(stored)) => stored.item.clone().and_then(|definition| {
                let is_from_our_hub = stored.reporter().as_ref() == Some(&catalog.settings().controller_name);
                if is_from_our_hub && let Some(why) = stored.refusal_by_hub() {
                    return Err(plugin_error(why));
                }
                let (pin, rules) = (stored.pin(), PluginRules::default());
                let manifest = pin.as_ref().map(|pin| pin.manifest.as_str());
                Ok(PluginFetcher::new(&definition, lookup, &network, &rules, Requester::Local)
                    .and_then(|origin| origin.fetch(manifest, pin.as_ref(), &loader))
                    .and_then(|file| Ok(file.load(&loader)?.plugin)))
            }),
            (None, None) => continue,
        };
        let result = match found {
            Ok(Err(error @ PluginError::Machine(_))) => return Err(error).context(format!("cannot load {id}")),
            Ok(Err(PluginError::Download(why) | PluginError::Throttled(why, _))) => {
                Err(plugin_error(format!("{why}, or pass --plugin {}=FILE", key.name)))
            }
            found => found.and_then(|loaded| loaded.map_err(|error| plugin_error(error.to_string()))),
        };
        let state = match result {
            Ok(plugin) => PluginState::Ready(plugin),
            Err(problem) => {
                let state = PluginState::Failed(problem.detail());
                loaded.problems.push(problem);
                state
            }
        };
        loaded.states.push((key, state));
    }
    Ok(loaded)
}

/// Reads a plugin's file. At most one byte past the limit is read, which is enough for the loader to refuse the file.
pub fn read_plugin_file(path: &Path, limits: &wasm::Limits) -> anyhow::Result<Vec<u8>> {
    let (mut file, limit) = (Vec::new(), (limits.file_bytes as u64).saturating_add(1));
    File::open(path)
        .and_then(|opened| opened.take(limit).read_to_end(&mut file))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(file)
}
