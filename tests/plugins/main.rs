//! The plugin engine, the SDK and the example plugins, with real guests.

mod bounds;
mod compiler;
mod docs;
mod examples;
mod loading;
mod sdk;
mod wasi;

use std::sync::Arc;

use pilotage_engine::wasm::{Limits, LoadError, Loader};
use pilotage_planner::evaluator::{Called, Placed, Plugin};
use pilotage_planner::fleet::{Cluster, Fleet, FleetView};
use pilotage_tests::guests;
use serde_json::{Value, json};

fn load(file: &[u8]) -> Arc<dyn Plugin> {
    guests::loader().load(file, None).unwrap_or_else(|error| panic!("{error}"))
}

fn cluster(name: &str, labels: &[(&str, &str)]) -> Cluster {
    let labels = labels.iter().map(|(key, value)| ((*key).to_owned(), (*value).to_owned())).collect();
    Cluster { name: name.to_owned(), labels, ready: true, ..Cluster::default() }
}

fn view(clusters: impl IntoIterator<Item = Cluster>, placed: &[u32]) -> FleetView {
    FleetView::new(Arc::new(Fleet::new(clusters.into_iter().map(Arc::new))), placed.iter().copied())
}

/// Calls the placement hook with every cluster as a candidate, and asks for reasons.
fn place(plugin: &dyn Plugin, fleet: &FleetView, params: Value) -> Called<Placed> {
    let input = json!({"gateway": {"metadata": {"name": "web"}}, "params": params, "explain": true});
    let candidates: Vec<_> = (0..fleet.fleet().clusters().len() as u32).collect();
    plugin.place(&input.to_string(), fleet, &candidates)
}

fn chosen(placed: &Placed) -> Vec<u32> {
    placed.choices.iter().map(|choice| choice.cluster).collect()
}

fn transform_input(object: &Value, params: Value) -> String {
    let cluster = json!({
        "name": "eu-1", "labels": {"class": "traefik"}, "annotations": {"note": "n"},
        "shared": true, "placed": false, "ready": true,
    });
    json!({"object": object, "cluster": cluster, "gateway": {"kind": "Gateway"}, "params": params}).to_string()
}

#[track_caller]
fn assert_says(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "expected {part:?} in {text:?}");
}

/// A loader with the tests' limits, as `change` edits them.
fn loader_with(change: impl FnOnce(&mut Limits)) -> Loader {
    let mut limits = guests::limits();
    change(&mut limits);
    Loader::new(limits, None).expect("the engine starts")
}

#[track_caller]
fn refusal(loader: &Loader, file: &[u8]) -> LoadError {
    let error = loader.load(file, None).err().expect("the file is refused");
    assert!(!error.is_transient(), "{error}");
    error
}
