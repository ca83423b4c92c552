//! Turns a core module into a component.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_planner::evaluator::Hook;
use wasmparser::types::{EntityType, Types};
use wasmparser::{FuncType, Validator, WasmFeatures};
use wit_component::{ComponentEncoder, StringEncoding, embed_component_metadata};
use wit_parser::Resolve;

use crate::wasm::contract::{self, interface};
use crate::wasm::error::{LoadError, quote};
use crate::wasm::wasi::{missing, preview1};

pub(super) struct Wrapped {
    pub(super) component: Vec<u8>,
    /// Whether the module exports `_initialize`, which runs when the component is instantiated.
    pub(super) has_initialiser: bool,
}

/// Uses the WIT that is embedded in the module, or else the contract's interfaces that its exports are named after.
pub(super) fn wrap(mut module: Vec<u8>) -> Result<Wrapped, LoadError> {
    let types = Validator::new_with_features(WasmFeatures::all()).validate_all(&module).map_err(invalid)?;
    let (stripped, embedded) = wit_component::metadata::decode(&module).map_err(|error| invalid(error.root_cause()))?;
    if stripped.is_none() {
        embed(&mut module, &wit_of_exports(&types)?, "inferred")?;
    }
    let imports = embedded.resolve.worlds[embedded.world].imports.keys();
    let declared: BTreeSet<String> =
        imports.map(|key| without_version(&embedded.resolve.name_world_key(key)).to_owned()).collect();
    // wit-component's own names for imports begin with one of these two signs.
    let is_in_wit = |name: &str| {
        name.starts_with(contract::PACKAGE) || name.starts_with(['$', '[']) || declared.contains(without_version(name))
    };

    let mut encoder = ComponentEncoder::default().module(&module);
    for (name, functions) in imported_functions(&types).into_iter().filter(|(name, _)| !is_in_wit(name)) {
        let adapter = adapter(name, functions)?;
        encoder = encoder.and_then(|encoder| encoder.adapter(name, &adapter));
    }
    let component = encoder.and_then(|mut encoder| encoder.encode()).map_err(|error| {
        // wit-component's errors have no types, so they can be told apart only by their text.
        let cause = error.root_cause().to_string();
        if let Some(name) = cause.strip_prefix("module requires an import interface named ") {
            LoadError::UnknownImport(quote(name.trim_matches('`')))
        } else if cause.starts_with("type mismatch for function") || cause.starts_with("failed to find export") {
            LoadError::WrongSignature(quote(cause))
        } else {
            LoadError::Invalid(quote(cause))
        }
    })?;
    let has_initialiser = types.as_ref().core_exports().into_iter().flatten().any(|(name, _)| name == "_initialize");
    Ok(Wrapped { component, has_initialiser })
}

fn without_version(name: &str) -> &str {
    name.split_once('@').map_or(name, |(name, _)| name)
}

fn invalid(error: impl ToString) -> LoadError {
    LoadError::Invalid(quote(error))
}

fn wit_of_exports(types: &Types) -> Result<String, LoadError> {
    let is_exported = |name: &String| {
        let (prefix, mut exports) = (interface(name) + "#", types.as_ref().core_exports().into_iter().flatten());
        exports.any(|(export, _)| export.starts_with(&prefix))
    };
    let interfaces = Hook::ALL.iter().map(Hook::to_string).chain(["params".to_owned()]);
    let exports: String = interfaces.filter(is_exported).map(|name| format!("export {name};")).collect();
    if exports.is_empty() {
        return Err(LoadError::NoWit);
    }
    Ok(format!("{}\nworld inferred {{ import host; import fleet; {exports} }}", contract::WIT))
}

/// The functions that a module imports, by the name of their module and then by their own.
fn imported_functions(types: &Types) -> BTreeMap<&str, BTreeMap<&str, &FuncType>> {
    let mut modules: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for (module, name, entity) in types.as_ref().core_imports().into_iter().flatten() {
        if let EntityType::Func(id) = entity {
            modules.entry(module).or_default().insert(name, types[id].unwrap_func());
        }
    }
    modules
}

/// The core module that provides the functions of a module that no WIT describes.
fn adapter(module: &str, functions: BTreeMap<&str, &FuncType>) -> Result<Vec<u8>, LoadError> {
    if module != preview1::MODULE {
        return wat::parse_str(missing::adapter(module, functions)).map_err(invalid);
    }
    let mut adapter = wat::parse_str(preview1::adapter(functions.into_iter())).map_err(invalid)?;
    embed(&mut adapter, preview1::WIT, "adapter")?;
    Ok(adapter)
}

fn embed(module: &mut Vec<u8>, wit: &str, world: &str) -> Result<(), LoadError> {
    let mut resolve = Resolve::new();
    let package = resolve.push_str("plugin.wit", wit).map_err(invalid)?;
    let world = resolve.select_world(&[package], Some(world)).map_err(invalid)?;
    embed_component_metadata(module, &resolve, world, StringEncoding::UTF8).map_err(invalid)
}
