//! Turns a core module into a component.

use std::collections::BTreeMap;

use pilotage_planner::evaluator::Hook;
use wasmparser::types::{EntityType, Types};
use wasmparser::{Validator, WasmFeatures};
use wit_component::{ComponentEncoder, StringEncoding, embed_component_metadata};
use wit_parser::Resolve;

use crate::wasm::contract::{self, interface};
use crate::wasm::error::{LoadError, quote};
use crate::wasm::wasi::preview1;

/// Uses the WIT that is embedded in the module, or else the contract's interfaces that its exports are named after.
pub(super) fn wrap(mut module: Vec<u8>) -> Result<Vec<u8>, LoadError> {
    let types = Validator::new_with_features(WasmFeatures::all()).validate_all(&module).map_err(invalid)?;
    if matches!(wit_component::metadata::decode(&module), Ok((None, _))) {
        embed(&mut module, &wit_of_exports(&types)?, "inferred")?;
    }
    let mut encoder = ComponentEncoder::default().module(&module);
    if let Some(adapter) = wasi_adapter(&types)? {
        encoder = encoder.and_then(|encoder| encoder.adapter(preview1::MODULE, &adapter));
    }
    encoder.and_then(|mut encoder| encoder.encode()).map_err(|error| {
        // wit-component's errors have no types, so they can be told apart only by their text.
        let cause = error.root_cause().to_string();
        if let Some(name) = cause.strip_prefix("module requires an import interface named ") {
            LoadError::UnknownImport(quote(name.trim_matches('`')))
        } else if cause.starts_with("type mismatch for function") || cause.starts_with("failed to find export") {
            LoadError::WrongSignature(quote(cause))
        } else {
            LoadError::Invalid(quote(cause))
        }
    })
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

/// The adapter for the functions of WASI 0.1 that the module imports, if there are any.
fn wasi_adapter(types: &Types) -> Result<Option<Vec<u8>>, LoadError> {
    let mut functions = BTreeMap::new();
    for (module, name, entity) in types.as_ref().core_imports().into_iter().flatten() {
        if let (preview1::MODULE, EntityType::Func(id)) = (module, entity) {
            functions.insert(name, types[id].unwrap_func());
        }
    }
    if functions.is_empty() {
        return Ok(None);
    }
    let mut adapter = wat::parse_str(preview1::adapter(functions.into_iter())).map_err(invalid)?;
    embed(&mut adapter, preview1::WIT, "adapter")?;
    Ok(Some(adapter))
}

fn embed(module: &mut Vec<u8>, wit: &str, world: &str) -> Result<(), LoadError> {
    let mut resolve = Resolve::new();
    let package = resolve.push_str("plugin.wit", wit).map_err(invalid)?;
    let world = resolve.select_world(&[package], Some(world)).map_err(invalid)?;
    embed_component_metadata(module, &resolve, world, StringEncoding::UTF8).map_err(invalid)
}
