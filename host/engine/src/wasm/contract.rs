//! Checks a compiled plugin against the WIT contract, without running any of it.

use pilotage_planner::evaluator::Hook;
use semver::Version;
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{Component, ComponentExportIndex, ComponentNamedList, InstancePre, Lift, Linker, Lower};

use super::error::{LoadError, quote};
use super::state::State;
use super::wasi::{self, preview1};

mod generated {
    wasmtime::component::bindgen!("placement-plugin");
}
pub(super) use generated::exports::pilotage::policy::placement::Choice;
pub(super) use generated::pilotage::policy::fleet::Column;

pub(super) const WIT: &str = include_str!("../../wit/policy.wit");
pub(super) const PACKAGE: &str = "pilotage:policy";
pub(super) const VERSION: Version = Version::new(0, 1, 0);

pub(super) type PlaceParams<'a> = (&'a str, &'a [u32]);
/// The return type of every export.
pub(super) type Returned<T> = (Result<T, String>,);

/// The full name of one of the contract's interfaces.
pub(super) fn interface(name: &str) -> String {
    format!("{PACKAGE}/{name}@{VERSION}")
}

/// A plugin that matches the contract and is ready to be instantiated.
pub(super) struct Linked {
    pub(super) pre: InstancePre<State>,
    pub(super) check: Option<ComponentExportIndex>,
    pub(super) hooks: Vec<(Hook, ComponentExportIndex)>,
    /// The highest version of the contract among the plugin's imports and exports.
    pub(super) version: Version,
    /// The export that sets the clock of WASI 0.1, if the plugin uses that.
    pub(super) set_clock: Option<ComponentExportIndex>,
    /// Whether it imports more than the contract, and so may read a clock.
    pub(super) has_other_imports: bool,
}

impl Linked {
    pub(super) fn new(component: &Component, linker: &Linker<State>) -> Result<Self, LoadError> {
        let (engine, ty) = (component.engine(), component.component_type());
        let imports: Vec<_> = ty.imports(engine).map(|(name, _)| name).collect();
        let names = imports.iter().copied().chain(ty.exports(engine).map(|(name, _)| name));
        let version = names.filter_map(|name| Some(parse(name)?.1)).max().unwrap_or(VERSION);
        let linked = Self::link(component, linker, &imports, version.clone());
        // The contract grows only by addition, so a plugin for a later patch version works if it uses nothing new.
        if version > VERSION && (linked.is_err() || !is_compatible(&version)) {
            return Err(LoadError::NewerContract(quote(version)));
        }
        linked
    }

    pub(super) fn hook(&self, hook: Hook) -> Option<&ComponentExportIndex> {
        self.hooks.iter().find(|(exported, _)| *exported == hook).map(|(_, index)| index)
    }

    fn link(
        component: &Component,
        linker: &Linker<State>,
        imports: &[&str],
        version: Version,
    ) -> Result<Self, LoadError> {
        let offered = |name| matches!(parse(name), Some(("host" | "fleet", version)) if is_compatible(&version));
        let is_ours = |name: &str| name.starts_with(PACKAGE);
        if let Some(unknown) = imports.iter().find(|name| is_ours(name) && !offered(name)) {
            return Err(LoadError::UnknownImport(quote(unknown)));
        }
        let mismatch = |error| LoadError::WrongSignature(quote(format!("{error:#}")));
        let (engine, mut linker) = (component.engine(), linker.clone());
        let is_defined = |name: &str| is_ours(name) || name == preview1::INTERFACE;
        for (name, import) in component.component_type().imports(engine).filter(|(name, _)| !is_defined(name)) {
            wasi::define(&mut linker.root(), name, &import.ty, engine).map_err(mismatch)?;
        }
        let pre = linker.instantiate_pre(component).map_err(mismatch)?;
        let set_clock = component.get_export_index(None, preview1::SET_CLOCK);
        let has_other_imports = set_clock.is_some() || !imports.iter().all(|name| is_ours(name));

        let mut hooks = Vec::new();
        for hook in Hook::ALL {
            if let Some(index) = find_hook(&pre, hook)? {
                hooks.push((hook, index));
            }
        }
        if hooks.is_empty() {
            return Err(LoadError::NoHook);
        }
        Ok(Self {
            check: export::<(&str,), ()>(&pre, "params", "check")?,
            pre,
            hooks,
            version,
            set_clock,
            has_other_imports,
        })
    }
}

/// Splits a name from our WIT package into its interface and version.
fn parse(name: &str) -> Option<(&str, Version)> {
    let (interface, version) = name.strip_prefix(PACKAGE)?.strip_prefix('/')?.split_once('@')?;
    Some((interface, version.parse().ok()?))
}

fn is_compatible(version: &Version) -> bool {
    (version.major, version.minor) == (VERSION.major, VERSION.minor)
}

/// Finds a hook's function and checks its type, if the plugin exports the hook. A new hook must also be added to
/// the list in [`Linked::link`].
fn find_hook(pre: &InstancePre<State>, hook: Hook) -> Result<Option<ComponentExportIndex>, LoadError> {
    let interface = hook.to_string();
    match hook {
        Hook::Placement => export::<PlaceParams<'_>, Vec<Choice>>(pre, &interface, "place"),
        Hook::Transform => export::<(&str,), String>(pre, &interface, "transform"),
        Hook::Certificate => export::<(&str,), String>(pre, &interface, "select"),
        Hook::Health => export::<(&str,), String>(pre, &interface, "weigh"),
    }
}

/// Finds a function of an interface and checks its type. Returns `None` if the plugin does not export the interface.
fn export<P, R>(pre: &InstancePre<State>, name: &str, function: &str) -> Result<Option<ComponentExportIndex>, LoadError>
where
    P: ComponentNamedList + Lower,
    R: Lift,
{
    let component = pre.component();
    let Some(instance) = component.get_export_index(None, interface(name).as_str()) else {
        return Ok(None);
    };
    let Some((ComponentItem::ComponentFunc(ty), index)) = component.get_export(Some(&instance), function) else {
        return Err(LoadError::WrongSignature(format!("{name} has no function {function}")));
    };
    ty.typecheck::<P, Returned<R>>(&pre.instance_type())
        .map_err(|error| LoadError::WrongSignature(quote(format!("{name}.{function}: {error:#}"))))?;
    Ok(Some(index))
}
